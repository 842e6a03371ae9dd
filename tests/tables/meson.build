read_table = executable('read-table', 'read-table.c', dependencies: engine)
test_environment.set('READ_TABLE', read_table.full_path())

foreach name : ['records', 'table-file']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: engine),
    env: test_environment,
    protocol: 'tap',
    suite: 'input',
    timeout: 180,
  )
endforeach

test('workbooks', python,
  args: files('test_workbooks.py'),
  depends: read_table,
  env: test_environment,
  protocol: 'tap',
  suite: 'input',
  timeout: 300,
)
