engine_sources += files(
  'ik-archive.c',
  'ik-corpus-coding.c',
  'ik-document.c',
  'ik-figure-coding.c',
  'ik-hiding.c',
  'ik-job.c',
  'ik-project-file.c',
  'ik-project.c',
  'ik-result-coding.c',
  'ik-sharing-checks.c',
  'ik-sharing.c',
  'ik-table-coding.c',
)
