engine_sources += files(
  'ik-error.c',
  'ik-json.c',
  'ik-startup.c',
  'ik-text.c',
  'ik-work.c',
  'ik-xml.c',
)
