example = custom_target(
  output: 'example.interkey',
  command: [executable('make-example', 'make-example.c', dependencies: engine), '@OUTPUT@'],
)

resources = gnome.compile_resources('resources', 'interkey.gresource.xml',
  c_name: 'ik',
  dependencies: example,
)

install_data(app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
install_data(app_id + '.desktop', install_dir: get_option('datadir') / 'applications')
