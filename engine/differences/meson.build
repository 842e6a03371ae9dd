engine_sources += files(
  'ik-compare.c',
)
