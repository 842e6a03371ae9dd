numerics_support = static_library('numerics-support', 'test-support.c', dependencies: engine)

foreach name : [
  'calibration',
  'checks',
  'contrast',
  'density',
  'diagnostics',
  'interval-fit',
  'interval-target',
  'likelihood',
  'loo',
  'metric',
  'order',
  'prior',
  'psis',
  'sampler',
  'simulation',
  'vector',
]
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: engine,
      link_with: numerics_support,
    ),
    env: test_environment,
    protocol: 'tap',
    suite: 'numerics',
    # Sanitizers slow the fits down about tenfold.
    timeout: 600,
  )
endforeach
