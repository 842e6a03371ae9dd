foreach name, suite : {'import': 'cli', 'fit': 'cli', 'export': 'cli', 'reference': 'reference'}
  test(name, python,
    args: files('test_' + name + '.py'),
    depends: cli,
    env: test_environment,
    protocol: 'tap',
    suite: suite,
    timeout: 900,
  )
endforeach
