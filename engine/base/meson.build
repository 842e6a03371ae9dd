engine_sources += files(
  'ik-error.c',
  'ik-startup.c',
  'ik-text.c',
  'ik-work.c',
  'ik-xml.c',
)
