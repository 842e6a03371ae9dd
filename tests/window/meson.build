headless = find_program('headless')

test('widgets', headless,
  args: executable('test-widgets', 'test-widgets.c', resources, dependencies: widgets),
  env: test_environment,
  protocol: 'tap',
  suite: 'window',
  timeout: 300,
  is_parallel: false,
)

test('window', headless,
  args: [python.full_path(), files('test_window.py')],
  depends: [gui, cli],
  env: test_environment,
  protocol: 'tap',
  suite: 'window',
  timeout: 1500,
  is_parallel: false,
)
