#pragma once

#include "logs/ik-session.h"

/* What came of reading one file. It owns its fields, and is immutable once shared. */
typedef struct
{
  char *name;          /* for people: relative to the folder or archive that was given */
  char *path;          /* absolute, to know the file again */
  char *failure;       /* why it could not be read, or NULL */
  GPtrArray *sessions; /* empty if it failed or is no log */
  /* A row is an event, in whatever form the format has them. */
  size_t n_rows, n_rows_read;
  size_t n_rows_skipped;
  char *skipped;   /* how many for each reason; NULL if none */
  char *damage;    /* a sentence on rows that were lost, or NULL */
  char *remark;    /* a sentence on what had to be worked out, or NULL */
  size_t cut_line; /* where it breaks off, or 0 */
} IkLogFile;

IkLogFile *ik_log_file_new (const char *name, const char *path);
IkLogFile *ik_log_file_ref (IkLogFile *self);
void ik_log_file_unref (IkLogFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkLogFile, ik_log_file_unref)
