test('classify', python,
  args: files('test_classify.py'),
  depends: [cli, project_tool],
  env: test_environment,
  protocol: 'tap',
  suite: 'cli',
  timeout: 900,
)

test('learning', executable('test-learning', 'test-learning.c', dependencies: engine),
  args: '--tap',
  env: test_environment,
  protocol: 'tap',
  suite: 'numerics',
  timeout: 300,
)

test('classify-window', headless,
  args: [python.full_path(), files('test_classify_window.py')],
  depends: gui,
  env: test_environment,
  protocol: 'tap',
  suite: 'window',
  timeout: 900,
  is_parallel: false,
)
