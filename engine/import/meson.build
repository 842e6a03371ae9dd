engine_sources += files(
  'ik-import.c',
  'ik-input-files.c',
  'ik-log-report.c',
  'ik-roster.c',
)
