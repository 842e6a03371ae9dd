engine_sources += files(
  'ik-file-report.c',
  'ik-import-preview.c',
  'ik-import-scopes.c',
  'ik-import-settings.c',
  'ik-import.c',
  'ik-input-files.c',
  'ik-log-loading.c',
  'ik-log-report.c',
  'ik-log-tables.c',
  'ik-mapping-settings.c',
  'ik-roster.c',
  'ik-zip.c',
)
