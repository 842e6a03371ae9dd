engine_sources += files(
  'ik-classify.c',
)
