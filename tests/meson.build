test_environment = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GIO_USE_VFS': 'local',
  'INTERKEY_SHARED': meson.project_source_root() / '..' / 'shared',
  'LC_ALL': 'C.UTF-8',
})

subdir('numerics')
subdir('input')
