engine_sources += files(
  'ik-scenario.c',
  'ik-simulate.c',
  'ik-trial-report.c',
  'ik-trial.c',
)
