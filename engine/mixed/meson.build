mixed_sources = files(
  'ik-context.c',
  'ik-stability.c',
)
