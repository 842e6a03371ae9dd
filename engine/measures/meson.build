engine_sources += files(
  'ik-activity.c',
  'ik-alignment.c',
  'ik-copying.c',
  'ik-corpus.c',
  'ik-event-table.c',
  'ik-flags.c',
  'ik-location.c',
  'ik-process-figure.c',
  'ik-replay.c',
  'ik-rules.c',
  'ik-timeline.c',
  'ik-typing.c',
)
