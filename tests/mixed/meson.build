test('mixed', executable('test-mixed', 'test-mixed.c', 'test-studies.c', dependencies: engine),
  env: test_environment,
  protocol: 'tap',
  suite: 'numerics',
  timeout: 180,
)

test('stability', python,
  args: files('test_stability.py'),
  depends: [cli, project_tool],
  env: test_environment,
  protocol: 'tap',
  suite: 'cli',
  timeout: 900,
)

test('stability-window', headless,
  args: [python.full_path(), files('test_stability_window.py')],
  depends: [gui, project_tool],
  env: test_environment,
  protocol: 'tap',
  suite: 'window',
  timeout: 900,
  is_parallel: false,
)

executable('bench-mixed', 'bench-mixed.c', 'test-studies.c', dependencies: engine)
