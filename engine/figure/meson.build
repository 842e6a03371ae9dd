engine_sources += files(
  'ik-figure-drawing.c',
  'ik-figure.c',
  'ik-heat-map.c',
  'ik-histogram.c',
  'ik-lettering.c',
  'ik-marks.c',
  'ik-panel-drawing.c',
  'ik-scale.c',
  'ik-theme.c',
)
