cli_sources = files(
  'ik-options.c',
  'ik-out-folder.c',
  'ik-project-command.c',
  'ik-terminal.c',
  'main.c',
)
