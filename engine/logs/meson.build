engine_sources += files(
  'ik-idfx.c',
  'ik-log-format.c',
  'ik-session.c',
  'ik-virtual-keys.c',
)
