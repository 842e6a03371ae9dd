#pragma once

#include <gio/gio.h>

#define IK_LARGEST_INPUT_MB 1000
/* The command line's record of what it wrote. A search does not enter folders that have one. */
#define IK_OUTPUT_LEDGER ".interkey-files"

typedef struct
{
  char *path;
  char *name;      /* for people: UTF-8, and relative to the folder that was given */
  gboolean listed; /* it was given itself, and not found in a folder */
  GError *error;   /* why it could not be read, or NULL */
} IkInputFile;

/* The files at and under @paths, each once, with every folder in order of name. Hidden files are
 * passed over. A path that does not exist is an error. */
GPtrArray *ik_input_files_list (const char *const *paths, GCancellable *cancellable,
                                GError **error);

/* Up to @n_most bytes from the start. */
GBytes *ik_input_file_read_head (const IkInputFile *self, size_t n_most, GError **error);

/* All of it, as UTF-8. */
GBytes *ik_input_file_read_text (const IkInputFile *self, const char *encoding, GError **error);

/* A title for the data that @paths hold. */
char *ik_input_files_name (const char *const *paths);
