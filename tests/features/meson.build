foreach name : ['features', 'labels']
  test(name, python,
    args: files('test_' + name + '.py'),
    depends: [cli, project_tool],
    env: test_environment,
    protocol: 'tap',
    suite: 'cli',
    timeout: 900,
  )
endforeach

test('features-window', headless,
  args: [python.full_path(), files('test_features_window.py')],
  depends: gui,
  env: test_environment,
  protocol: 'tap',
  suite: 'window',
  timeout: 900,
  is_parallel: false,
)

executable('bench-features', 'bench-features.c', dependencies: engine)
