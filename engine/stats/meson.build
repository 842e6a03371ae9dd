engine_sources += files(
  'ik-contrast.c',
  'ik-density.c',
  'ik-descriptives.c',
  'ik-diagnostics.c',
  'ik-order.c',
  'ik-psis.c',
  'ik-random.c',
  'ik-sensitivity.c',
)
