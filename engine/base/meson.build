engine_sources += files(
  'ik-error.c',
  'ik-json.c',
  'ik-startup.c',
  'ik-text.c',
  'ik-work.c',
  'ik-xml.c',
)
engine_sources += files('../planning/ik-scenario.c', '../planning/ik-simulate.c', '../planning/ik-trial.c', '../planning/ik-trial-report.c')
engine_sources += mixed_sources
