foreach name : ['copying', 'formats', 'dialects', 'report', 'projects', 'samples']
  test('logs-' + name, python,
    args: files('test_' + name + '.py'),
    depends: [cli, project_tool],
    env: test_environment,
    protocol: 'tap',
    suite: 'input',
    timeout: 900,
  )
endforeach
