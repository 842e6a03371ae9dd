engine_include = include_directories('.', '..')
engine_dependencies = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
  dependency('gsl'),
  dependency('expat'),
  dependency('json-glib-1.0', include_type: 'system'),
  dependency('libarchive'),
  dependency('xlsxwriter'),
  cc.find_library('readstat', has_headers: 'readstat.h'),
  cc.find_library('svm', has_headers: 'libsvm/svm.h'),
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

engine_sources = files('vector/ik-vector.c')
subdir('analyses')
subdir('base')
subdir('bayes')
subdir('differences')
subdir('export')
subdir('features')
subdir('figure')
subdir('import')
subdir('learning')
subdir('logs')
subdir('measures')
subdir('mixed')
subdir('planning')
subdir('prepare')
subdir('project')
subdir('stats')
subdir('table')

engine = declare_dependency(
  link_with: static_library('engine', engine_sources,
    include_directories: engine_include,
    dependencies: engine_dependencies,
    link_with: vector_kernels,
  ),
  include_directories: engine_include,
  dependencies: engine_dependencies,
)
