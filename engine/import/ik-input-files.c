#include "config.h"

#include "import/ik-input-files.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdint.h>

#include "base/ik-error.h"
#include "base/ik-text.h"

typedef struct
{
  GPtrArray *files;
  GHashTable *seen; /* by identity, which ends loops of links too */
  GCancellable *cancellable;
} Search;

static void
input_file_free (void *data)
{
  IkInputFile *file = data;

  g_free (file->path);
  g_free (file->name);
  g_clear_error (&file->error);
  g_free (file);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static void visit (Search *search, const char *path, const char *name, gboolean listed);

static void
visit_children (Search *search, const char *path, const char *name, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  g_autoptr (GPtrArray) children = g_ptr_array_new_with_free_func (g_free);
  const char *child;

  while (folder != NULL && (child = g_dir_read_name (folder)) != NULL)
    if (*child != '.')
      g_ptr_array_add (children, g_strdup (child));
  g_ptr_array_sort (children, compare_names);
  for (size_t i = 0; i < children->len && !g_cancellable_is_cancelled (search->cancellable); i++)
    {
      g_autofree char *child_path = g_build_filename (path, children->pdata[i], NULL);
      g_autofree char *shown = g_filename_display_name (children->pdata[i]);
      g_autofree char *child_name = g_build_filename (name, shown, NULL);
      g_autofree char *ledger = g_build_filename (child_path, IK_OUTPUT_LEDGER, NULL);

      if (!g_file_test (ledger, G_FILE_TEST_EXISTS))
        visit (search, child_path, child_name, FALSE);
    }
}

static void
visit (Search *search, const char *path, const char *name, gboolean listed)
{
  IkInputFile file = { .listed = listed };
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    ik_fail (&file.error, IK_ERROR_FORMAT, "%s.", g_strerror (errno));
  else if (!g_hash_table_add (search->seen, g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev,
                                                             (uintmax_t) status.st_ino)))
    return;
  else if (S_ISDIR (status.st_mode))
    {
      visit_children (search, path, listed ? "" : name, &file.error);
      if (file.error == NULL)
        return;
    }
  else if (!S_ISREG (status.st_mode))
    ik_fail (&file.error, IK_ERROR_FORMAT, _ ("This is not an ordinary file."));
  file.path = g_strdup (path);
  file.name = g_strdup (name);
  g_ptr_array_add (search->files, g_memdup2 (&file, sizeof file));
}

GPtrArray *
ik_input_files_list (const char *const *paths, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (input_file_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (; *paths != NULL; paths++)
    {
      g_autofree char *name = g_filename_display_basename (*paths);
      g_autofree char *shown = g_filename_display_name (*paths);

      if (!g_file_test (*paths, G_FILE_TEST_EXISTS))
        {
          ik_fail (error, IK_ERROR_SETTING, _ ("There is no file or folder “%s”."), shown);
          return NULL;
        }
      visit (&(Search){ files, seen, cancellable }, *paths, name, TRUE);
    }
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&files);
}

GBytes *
ik_input_file_read_head (const IkInputFile *self, size_t n_most, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);

  return stream != NULL ? g_input_stream_read_bytes (G_INPUT_STREAM (stream), n_most, NULL, error)
                        : NULL;
}

GBytes *
ik_input_file_read_text (const IkInputFile *self, const char *encoding, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  GStatBuf status;
  char *contents;
  size_t size;

  if (g_stat (self->path, &status) == 0
      && status.st_size > IK_LARGEST_INPUT_MB * G_GINT64_CONSTANT (1000000))
    {
      ik_fail (error, IK_ERROR_LIMIT, _ ("The file has %.0f MB, and the limit is %d MB."),
               (double) status.st_size / 1e6, IK_LARGEST_INPUT_MB);
      return NULL;
    }
  if (!g_file_get_contents (self->path, &contents, &size, error))
    return NULL;
  bytes = g_bytes_new_take (contents, size);
  return ik_text_decode (bytes, encoding, error);
}

char *
ik_input_files_name (const char *const *paths)
{
  guint n_paths = g_strv_length ((GStrv) paths);
  g_autofree char *whole = n_paths == 1 ? g_canonicalize_filename (paths[0], NULL) : NULL;

  return whole != NULL ? g_filename_display_basename (whole)
                       : g_strdup_printf (ngettext ("%u file", "%u files", n_paths), n_paths);
}
