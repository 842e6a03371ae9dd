app_sources = files(
  'ik-adding-data.c',
  'ik-application.c',
  'ik-background.c',
  'ik-card-actions.c',
  'ik-dialogs.c',
  'ik-exporting.c',
  'ik-import-editor.c',
  'ik-keeper.c',
  'ik-node-actions.c',
  'ik-node-alerts.c',
  'ik-node-page.c',
  'ik-project-files.c',
  'ik-recent-list.c',
  'ik-recovery.c',
  'ik-sessions-tab.c',
  'ik-sidebar.c',
  'ik-step-editor.c',
  'ik-step-list.c',
  'ik-window.c',
  'ik-workspace.c',
)

app = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: widgets),
  sources: resources,
  include_directories: '.',
  dependencies: widgets,
)

subdir('cli')
