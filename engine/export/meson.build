engine_sources += files(
  'ik-csv.c',
  'ik-figure-files.c',
  'ik-item-format.c',
  'ik-output.c',
  'ik-plain-text.c',
  'ik-workbook.c',
)
