foreach name : ['analyses', 'csv', 'figure']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: engine),
    env: test_environment,
    protocol: 'tap',
    suite: 'output',
    timeout: 180,
  )
endforeach
