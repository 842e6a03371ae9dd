read_table = executable('read-table', 'read-table.c', dependencies: engine)

foreach name : ['records']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: engine),
    env: test_environment,
    protocol: 'tap',
    suite: 'input',
    timeout: 180,
  )
endforeach
