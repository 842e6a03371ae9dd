engine_sources += files(
  'ik-column-steps.c',
  'ik-combine-steps.c',
  'ik-filter-steps.c',
  'ik-formula-functions.c',
  'ik-formula.c',
  'ik-preparation.c',
  'ik-shape-steps.c',
  'ik-step.c',
  'ik-unmatched.c',
  'ik-writer-steps.c',
)
