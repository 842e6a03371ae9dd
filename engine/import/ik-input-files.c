#include "config.h"

#include "import/ik-input-files.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdint.h>

#include "base/ik-error.h"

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
  g_clear_pointer (&file->contents, g_bytes_unref);
  g_clear_pointer (&file->archive, ik_zip_unref);
  g_free (file);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

gboolean
ik_name_has_extension (const char *name, const char *extensions)
{
  g_auto (GStrv) wanted = g_strsplit (extensions, "|", -1);
  g_autofree char *found =
      g_ascii_strdown (strrchr (name, '.') != NULL ? strrchr (name, '.') + 1 : "", -1);

  return g_strv_contains ((const char *const *) wanted, found);
}

static void add (Search *search, IkInputFile *file, size_t depth, double *n_unpacked);

static gboolean
add_entries (Search *search, const IkInputFile *file, size_t depth, double *n_unpacked,
             GError **error)
{
  g_autoptr (GBytes) bytes =
      depth < IK_MOST_ARCHIVE_DEPTH ? ik_input_file_read (file, error) : NULL;
  g_autoptr (IkZip) archive = bytes != NULL ? ik_zip_new (bytes) : NULL;
  g_autoptr (GArray) entries = archive != NULL ? ik_zip_list (archive, error) : NULL;

  if (depth >= IK_MOST_ARCHIVE_DEPTH)
    return ik_fail (error, IK_ERROR_LIMIT,
                    _ ("Archives are nested more than %d deep. Unpack the outer ones."),
                    IK_MOST_ARCHIVE_DEPTH);
  if (entries == NULL)
    return FALSE;
  for (size_t i = 0; i < entries->len; i++)
    *n_unpacked += (double) g_array_index (entries, IkZipEntry, i).size;
  if (*n_unpacked > IK_LARGEST_UNPACKED_MB * 1e6)
    return ik_fail (error, IK_ERROR_LIMIT,
                    _ ("The archive unpacks to over %.0f MB, and the limit is %d MB."),
                    *n_unpacked / 1e6, IK_LARGEST_UNPACKED_MB);

  for (size_t i = 0; i < entries->len && !g_cancellable_is_cancelled (search->cancellable); i++)
    {
      const IkZipEntry *entry = &g_array_index (entries, IkZipEntry, i);
      IkInputFile inner = { g_strconcat (file->path, "/", entry->name, NULL),
                            g_strconcat (file->name, "/", entry->name, NULL),
                            FALSE,
                            entry->size,
                            ik_zip_ref (archive),
                            entry->index };

      add (search, g_memdup2 (&inner, sizeof inner), depth + 1, n_unpacked);
    }
  return TRUE;
}

/* Takes @file. An archive that can be read gives way to its files. */
static void
add (Search *search, IkInputFile *file, size_t depth, double *n_unpacked)
{
  if (file->error == NULL && ik_name_has_extension (file->name, "zip")
      && add_entries (search, file, depth, n_unpacked, &file->error))
    input_file_free (file);
  else
    g_ptr_array_add (search->files, file);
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
  GStatBuf status = { 0 };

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
  file.path = g_canonicalize_filename (path, NULL);
  file.size = status.st_size;
  file.name = g_strdup (name);
  add (search, g_memdup2 (&file, sizeof file), 0, &(double){ 0 });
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

GPtrArray *
ik_input_files_new_from_text (const char *name, const char *text)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (input_file_free);
  /* The byte-order mark keeps the setting of an encoding from applying. */
  char *marked = g_strconcat ("\uFEFF", text, NULL);
  IkInputFile file = { g_strdup (""), g_strdup (name), TRUE, strlen (marked),
                       .contents = g_bytes_new_take (marked, strlen (marked)) };

  g_ptr_array_add (files, g_memdup2 (&file, sizeof file));
  return files;
}

GBytes *
ik_input_file_read_head (const IkInputFile *self, size_t n_most, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_autoptr (GFileInputStream) stream = NULL;

  if (self->contents != NULL)
    return g_bytes_new_from_bytes (self->contents, 0, MIN (self->size, n_most));
  if (self->archive != NULL)
    return ik_zip_read (self->archive, self->entry, n_most, error);
  stream = g_file_read (file, NULL, error);
  return stream != NULL ? g_input_stream_read_bytes (G_INPUT_STREAM (stream), n_most, NULL, error)
                        : NULL;
}

GBytes *
ik_input_file_read (const IkInputFile *self, GError **error)
{
  char *contents;
  size_t size;

  if (self->size > IK_LARGEST_INPUT_MB * G_GUINT64_CONSTANT (1000000))
    {
      ik_fail (error, IK_ERROR_LIMIT, _ ("The file has %.0f MB, and the limit is %d MB."),
               (double) self->size / 1e6, IK_LARGEST_INPUT_MB);
      return NULL;
    }
  if (self->archive != NULL || self->contents != NULL)
    return ik_input_file_read_head (self, self->size + 1, error);
  return g_file_get_contents (self->path, &contents, &size, error)
             ? g_bytes_new_take (contents, size)
             : NULL;
}

gboolean
ik_input_file_blame (const IkInputFile *self, const GError *cause, GError **error)
{
  g_set_error (error, cause->domain, cause->code, _ ("“%s” could not be read. %s"), self->name,
               cause->message);
  return FALSE;
}

char *
ik_input_files_name (const char *const *paths)
{
  guint n_paths = g_strv_length ((GStrv) paths);
  g_autofree char *whole = n_paths == 1 ? g_canonicalize_filename (paths[0], NULL) : NULL;

  return whole != NULL ? g_filename_display_basename (whole)
                       : g_strdup_printf (ngettext ("%u file", "%u files", n_paths), n_paths);
}
