engine_sources += files(
  'ik-features.c',
)
