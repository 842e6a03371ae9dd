foreach name : ['features', 'labels', 'process']
  test(name, python,
    args: files('test_' + name + '.py'),
    depends: [cli, project_tool],
    env: test_environment,
    protocol: 'tap',
    suite: 'cli',
    timeout: 900,
  )
endforeach

foreach name : ['features', 'process']
  test(name + '-window', headless,
    args: [python.full_path(), files('test_' + name + '_window.py')],
    depends: gui,
    env: test_environment,
    protocol: 'tap',
    suite: 'window',
    timeout: 900,
    is_parallel: false,
  )
endforeach

executable('bench-features', 'bench-features.c', dependencies: engine)
