engine_sources += files(
  'ik-column-profile.c',
  'ik-column.c',
  'ik-delimited.c',
  'ik-factor.c',
  'ik-groups.c',
  'ik-join.c',
  'ik-numerals.c',
  'ik-records.c',
  'ik-reshape.c',
  'ik-row-query.c',
  'ik-table.c',
)
