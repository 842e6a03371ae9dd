headless = find_program('headless')

test('widgets', headless,
  args: executable('test-widgets', 'test-widgets.c', resources, dependencies: widgets),
  env: test_environment,
  protocol: 'tap',
  suite: 'window',
  timeout: 300,
  is_parallel: false,
)

foreach name : ['window', 'projects', 'logs']
  test(name, headless,
    args: [python.full_path(), files('test_' + name + '.py')],
    depends: [gui, cli, project_tool],
    env: test_environment,
    protocol: 'tap',
    suite: 'window',
    timeout: 1500,
    is_parallel: false,
  )
endforeach
