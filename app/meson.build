app_sources = files(
  'ik-analysis-page.c',
  'ik-analysis.c',
  'ik-application.c',
  'ik-dialogs.c',
  'ik-exporting.c',
  'ik-sidebar-row.c',
  'ik-window.c',
)

app = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: widgets),
  sources: resources,
  include_directories: '.',
  dependencies: widgets,
)

subdir('cli')
