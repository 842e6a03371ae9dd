# The distribution's own Python is the one that has pyatspi and openpyxl.
python = find_program('/usr/bin/python3', 'python3')

project_tool = executable('project-tool', 'project/project-tool.c', dependencies: engine)

test_environment = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GIO_USE_VFS': 'local',
  'INTERKEY': gui.full_path(),
  'INTERKEY_CLI': cli.full_path(),
  'INTERKEY_SHARED': meson.project_source_root() / '..' / 'shared',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'PROJECT_TOOL': project_tool.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': [meson.current_source_dir(), meson.current_source_dir() / 'logs'],
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

subdir('numerics')
subdir('input')
subdir('tables')
subdir('logs')
subdir('output')
subdir('project')
subdir('cli')
subdir('window')
subdir('models')
subdir('features')
subdir('differences')
subdir('learning')
subdir('mixed')
subdir('bench')
