project('interkey', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.interkey.Interkey'
cc = meson.get_compiler('c')
gnome = import('gnome')

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('RESOURCE_PATH', '/' + app_id.replace('.', '/'))
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
# The oldest releases we build on, which are Debian 12's. Anything newer is diagnosed.
foreach library, version : {'GLIB': '2_74', 'GDK': '4_8', 'ADW': '1_2'}
  config.set(library + '_VERSION_MIN_REQUIRED', library + '_VERSION_' + version)
  config.set(library + '_VERSION_MAX_ALLOWED', library + '_VERSION_' + version)
endforeach
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wfloat-conversion',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # A seed must give the same draws whatever the compiler could have fused.
    '-ffp-contract=off',
    '-fno-math-errno',
  ),
  language: 'c',
)

subdir('engine/mixed')
subdir('engine')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
subdir('po')
subdir('resources')
subdir('widgets')
subdir('app')

gui = executable('interkey', 'app/main.c', dependencies: app, install: true)
cli = executable('interkey-cli', cli_sources, dependencies: engine, install: true)

subdir('tests')
