#pragma once

#include <gio/gio.h>

#include "import/ik-zip.h"

#define IK_LARGEST_INPUT_MB 1000
/* Of one archive, with those inside it. */
#define IK_LARGEST_UNPACKED_MB 8000
#define IK_MOST_ARCHIVE_DEPTH 3
/* The command line's record of what it wrote. A search does not enter folders that have one. */
#define IK_OUTPUT_LEDGER ".interkey-files"

typedef struct
{
  char *path;      /* absolute; in an archive, it goes on past the archive's */
  char *name;      /* for people: UTF-8, and relative to the folder that was given */
  gboolean listed; /* it was given itself, and not found in a folder or archive */
  guint64 size;
  IkZip *archive; /* that holds it as @entry, or NULL */
  size_t entry;
  GBytes *contents; /* of one that is only in memory, or NULL */
  GError *error;    /* why it could not be read, or NULL */
} IkInputFile;

/* The files at and under @paths, and in their zip archives, each once, with every folder in order
 * of name. Hidden files are passed over. A path that does not exist is an error. */
GPtrArray *ik_input_files_list (const char *const *paths, GCancellable *cancellable,
                                GError **error);

/* A list of one file, which holds @text. */
GPtrArray *ik_input_files_new_from_text (const char *name, const char *text);

/* Up to @n_most bytes from the start. */
GBytes *ik_input_file_read_head (const IkInputFile *self, size_t n_most, GError **error);
GBytes *ik_input_file_read (const IkInputFile *self, GError **error);

/* @extensions has | between them. */
gboolean ik_name_has_extension (const char *name, const char *extensions);
/* Says which file @cause is about. Returns FALSE. */
gboolean ik_input_file_blame (const IkInputFile *self, const GError *cause, GError **error);

/* A title for the data that @paths hold. */
char *ik_input_files_name (const char *const *paths);
