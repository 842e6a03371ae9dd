foreach name : ['steps', 'document']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: engine),
    env: test_environment,
    protocol: 'tap',
    suite: 'project',
    timeout: 300,
  )
endforeach

foreach name : ['project_files', 'against_pandas', 'labelling']
  test(name, python,
    args: files('test_' + name + '.py'),
    depends: [cli, project_tool],
    env: test_environment,
    protocol: 'tap',
    suite: 'project',
    timeout: 900,
  )
endforeach
