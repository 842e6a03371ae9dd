input_tests = {
  'delimited': [],
  'essays': ['test-log.c'],
  'idfx': ['test-log.c'],
  'location': [],
  'table': [],
  'text': [],
  'timeline': ['test-log.c'],
  'typing': ['test-log.c'],
  'work': [],
}

foreach name, helpers : input_tests
  test(name, executable('test-' + name, ['test-' + name + '.c'] + helpers, dependencies: engine),
    env: test_environment,
    protocol: 'tap',
    suite: 'input',
    timeout: 180,
  )
endforeach
