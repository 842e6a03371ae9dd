test('differences', executable('test-differences', 'test-differences.c', dependencies: engine),
  env: test_environment,
  protocol: 'tap',
  suite: 'numerics',
  timeout: 180,
)

test('compare', python,
  args: files('test_compare.py'),
  depends: [cli, project_tool],
  env: test_environment,
  protocol: 'tap',
  suite: 'cli',
  timeout: 900,
)

test('compare-window', headless,
  args: [python.full_path(), files('test_compare_window.py')],
  depends: [gui, project_tool],
  env: test_environment,
  protocol: 'tap',
  suite: 'window',
  timeout: 900,
  is_parallel: false,
)
