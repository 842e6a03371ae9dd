#include "config.h"

#include "ik-out-folder.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "export/ik-output.h"
#include "ik-terminal.h"
#include "import/ik-input-files.h"

/* It has to notice edits, not forgeries. */
#define CHECKSUM G_CHECKSUM_MD5

/* A line for each file that we wrote: its checksum, a space and its name. */
static GHashTable *
read_ledger (const char *path)
{
  GHashTable *ledger = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines =
      g_strsplit (g_file_get_contents (path, &text, NULL, NULL) ? text : "", "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      const char *space = strchr (*line, ' ');

      if (space != NULL)
        g_hash_table_insert (ledger, g_strdup (space + 1), g_strndup (*line, space - *line));
    }
  return ledger;
}

static gboolean
write_ledger (const char *path, GHashTable *ledger, const GPtrArray *files, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  GHashTableIter entries;
  void *name, *checksum;

  for (size_t i = 0; i < files->len; i++)
    {
      const IkOutputFile *file = files->pdata[i];

      g_hash_table_insert (ledger, g_strdup (file->name),
                           g_compute_checksum_for_bytes (CHECKSUM, file->bytes));
    }
  g_hash_table_iter_init (&entries, ledger);
  while (g_hash_table_iter_next (&entries, &name, &checksum))
    g_string_append_printf (text, "%s %s\n", (const char *) checksum, (const char *) name);
  return g_file_set_contents (path, text->str, (gssize) text->len, error);
}

static gboolean
is_as_we_left_it (GHashTable *ledger, const char *folder, const char *name)
{
  const char *recorded = g_hash_table_lookup (ledger, name);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
  g_autoptr (GBytes) bytes = recorded != NULL ? g_file_load_bytes (file, NULL, NULL, NULL) : NULL;
  g_autofree char *checksum = bytes != NULL ? g_compute_checksum_for_bytes (CHECKSUM, bytes) : NULL;

  return checksum != NULL && g_str_equal (checksum, recorded);
}

static gboolean
may_replace (GHashTable *ledger, const char *folder, const GPtrArray *files, GError **error)
{
  g_autoptr (GPtrArray) names = ik_output_list_existing (files, folder);
  g_autofree char *list = NULL, *question = NULL;

  for (guint i = names->len; i-- > 0;)
    if (is_as_we_left_it (ledger, folder, names->pdata[i]))
      g_ptr_array_remove_index (names, i);
  if (names->len == 0)
    return TRUE;
  list = ik_text_list ((const char *const *) names->pdata, names->len);
  question = g_strdup_printf (_ ("The output folder already holds %s. Replace?"), list);
  return ik_terminal_confirm (question)
         || ik_fail (error, IK_ERROR_SETTING,
                     _ ("The output folder already holds %s, so nothing was written. Choose "
                        "another --out, or add --overwrite."),
                     list);
}

static void
point_out_leftovers (GHashTable *ledger, const char *folder, const GPtrArray *files)
{
  g_autoptr (GHashTable) written = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (ledger), (GCompareFunc) strcmp);
  g_autoptr (GPtrArray) left = g_ptr_array_new ();
  g_autofree char *list = NULL, *line = NULL;

  for (size_t i = 0; i < files->len; i++)
    g_hash_table_add (written, ((IkOutputFile *) files->pdata[i])->name);
  for (const GList *name = names; name != NULL; name = name->next)
    {
      g_autofree char *path = g_build_filename (folder, name->data, NULL);

      if (!g_hash_table_contains (written, name->data) && g_file_test (path, G_FILE_TEST_EXISTS))
        g_ptr_array_add (left, name->data);
    }
  list = ik_text_list ((const char *const *) left->pdata, left->len);
  line = g_strdup_printf (
      _ ("Warning: The output folder still holds files of an earlier run: %s.\n"), list);
  if (left->len > 0)
    ik_terminal_print (stderr, line);
}

gboolean
ik_out_folder_save (const char *folder, const GPtrArray *files, gboolean overwrite, GError **error)
{
  g_autofree char *path = g_build_filename (folder, IK_OUTPUT_LEDGER, NULL);
  g_autoptr (GHashTable) ledger = read_ledger (path);

  if (!(overwrite || may_replace (ledger, folder, files, error))
      || !ik_output_write (files, folder, error))
    return FALSE;
  point_out_leftovers (ledger, folder, files);
  return write_ledger (path, ledger, files, error);
}
