engine_include = include_directories('.', '..')
engine_dependencies = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
  dependency('gsl'),
  dependency('expat'),
  dependency('xlsxwriter'),
  cc.find_library('m', required: false),
]

vector_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  vector_sets += {'avx2': ['-mavx2', '-mfma'], 'avx512': ['-mavx512f', '-mavx512dq']}
endif
vector_kernels = []
foreach name, flags : vector_sets
  vector_kernels += static_library('vector-' + name, 'vector/ik-vector-kernels.c',
    c_args: flags + ['-DIK_VECTOR_SET=' + name, '-fno-trapping-math'],
    include_directories: engine_include,
    dependencies: engine_dependencies,
  )
endforeach

engine_sources = files(
  'base/ik-error.c',
  'base/ik-startup.c',
  'base/ik-text.c',
  'base/ik-work.c',
  'bayes/ik-chain.c',
  'bayes/ik-design.c',
  'bayes/ik-interval-fit.c',
  'bayes/ik-interval-layout.c',
  'bayes/ik-interval-model.c',
  'bayes/ik-interval-target.c',
  'bayes/ik-likelihood.c',
  'bayes/ik-loo.c',
  'bayes/ik-metric.c',
  'bayes/ik-nuts.c',
  'bayes/ik-pilot.c',
  'bayes/ik-pointwise.c',
  'bayes/ik-posterior.c',
  'bayes/ik-prior.c',
  'bayes/ik-sampler.c',
  'bayes/ik-simulation.c',
  'bayes/ik-trace.c',
  'logs/ik-idfx.c',
  'logs/ik-log-format.c',
  'logs/ik-session.c',
  'logs/ik-virtual-keys.c',
  'logs/ik-xml.c',
  'measures/ik-location.c',
  'measures/ik-replay.c',
  'measures/ik-typing.c',
  'stats/ik-density.c',
  'stats/ik-diagnostics.c',
  'stats/ik-order.c',
  'stats/ik-psis.c',
  'stats/ik-random.c',
  'table/ik-delimited.c',
  'table/ik-factor.c',
  'table/ik-numerals.c',
  'table/ik-records.c',
  'table/ik-table.c',
  'vector/ik-vector.c',
)

engine = declare_dependency(
  link_with: static_library('engine', engine_sources,
    include_directories: engine_include,
    dependencies: engine_dependencies,
    link_with: vector_kernels,
  ),
  include_directories: engine_include,
  dependencies: engine_dependencies,
)
