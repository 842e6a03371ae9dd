#pragma once

#include "import/ik-log-report.h"

/* The tables that let people check an import, and the notes that sum them up. */
typedef struct
{
  IkTable *files;   /* a row for each log */
  IkTable *flags;   /* a row for each flag; NULL if there is none */
  IkTable *skipped; /* a row for each other file; the same */
  size_t n_failed;
} IkFileReport;

/* @writers is the sessions' column. The caller owns the tables. */
IkFileReport ik_report_files (IkResult *result, const IkMeasuredCorpus *measured,
                              const IkColumn *writers);
