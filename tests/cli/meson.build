foreach name : ['import', 'fit', 'export', 'repeat_and_roster', 'reference']
  test(name, python,
    args: files('test_' + name + '.py'),
    depends: cli,
    env: test_environment,
    protocol: 'tap',
    suite: name == 'reference' ? name : 'cli',
    timeout: 900,
  )
endforeach
