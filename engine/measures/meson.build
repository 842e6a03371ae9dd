engine_sources += files(
  'ik-location.c',
  'ik-replay.c',
  'ik-typing.c',
)
