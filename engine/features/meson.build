engine_sources += files(
  'ik-affect-set.c',
  'ik-feature-files.c',
  'ik-feature-glossary.c',
  'ik-feature-report.c',
  'ik-feature-set.c',
  'ik-feature-sharing.c',
  'ik-feature-values.c',
  'ik-features.c',
  'ik-key-diagram.c',
  'ik-presses.c',
  'ik-samples.c',
)
