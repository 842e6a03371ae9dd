#pragma once

#include <stdio.h>

#include "analyses/ik-result.h"
#include "base/ik-work.h"

/* A whole result as files. They are all made in memory before the first is written, so that the
 * caller can ask about those in the way, and a failure leaves none half done. */

#define IK_USUAL_SHEET_ROWS 100000

typedef struct
{
  char *name; /* relative to the output folder */
  GBytes *bytes;
} IkOutputFile;

typedef struct
{
  const char *const *figure_formats; /* extensions */
  size_t most_sheet_rows;
} IkOutputOptions;

/* An array of IkOutputFile. */
GPtrArray *ik_output_new (const IkResult *result, const IkOutputOptions *options, IkWork *work,
                          GError **error);

/* The names, borrowed, of those of @files that would replace something in @folder. */
GPtrArray *ik_output_list_existing (const GPtrArray *files, const char *folder);

gboolean ik_output_write (const GPtrArray *files, const char *folder, GError **error);

/* Replaces @path whole or not at all. */
gboolean ik_write_file (const char *path, GBytes *bytes, GError **error);
/* The same, for what is too large to hold in memory. On failure, @write leaves the cause in errno.
 */
typedef gboolean (*IkWriteFunc) (FILE *file, const void *data);
gboolean ik_write_file_by (const char *path, IkWriteFunc write, const void *data, GError **error);

/* Makes @path and its parents if they are missing, and checks that it can be written to. */
gboolean ik_make_folder (const char *path, GError **error);
