widget_sources = files(
  'ik-choice-controls.c',
  'ik-columns-view.c',
  'ik-data-view.c',
  'ik-entry-controls.c',
  'ik-figure-view.c',
  'ik-hesitation-view.c',
  'ik-item-card.c',
  'ik-marked-text.c',
  'ik-process-graph.c',
  'ik-prose.c',
  'ik-replay-view.c',
  'ik-result-view.c',
  'ik-run-view.c',
  'ik-sessions-view.c',
  'ik-settings-form.c',
  'ik-statement-control.c',
  'ik-table-view.c',
  'ik-text-card.c',
)

widgets = declare_dependency(
  link_with: static_library('widgets', widget_sources, dependencies: [engine, adwaita]),
  
  include_directories: '.',
  dependencies: [engine, adwaita],
)
