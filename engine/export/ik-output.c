#include "config.h"

#include "export/ik-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/ik-text.h"
#include "export/ik-item-format.h"
#include "export/ik-plain-text.h"
#include "export/ik-workbook.h"

/* A file and how to make it. */
typedef struct
{
  IkOutputFile file;
  const IkItem *item; /* NULL for the workbook */
  const IkItemFormat *format;
  GError *error;
} Job;

typedef struct
{
  const IkResult *result;
  const IkOutputOptions *options;
  GCancellable *cancellable;
  GPtrArray *jobs;
  GHashTable *taken;
} Plan;

static void
job_free (void *data)
{
  Job *job = data;

  g_free (job->file.name);
  g_clear_pointer (&job->file.bytes, g_bytes_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static void
add_job (const Plan *plan, Job job)
{
  g_ptr_array_add (plan->jobs, g_memdup2 (&job, sizeof job));
}

/* Names come from users' levels and from project files, so none is trusted as a path. */
static char *
make_path (const Plan *plan, const char *folder, const char *name, const char *extension)
{
  const char *inner = g_str_has_prefix (name, "texts/")      ? "texts/"
                      : g_str_has_prefix (name, "features/") ? "features/"
                                                             : "";
  g_autofree char *portable = ik_text_to_file_name (name + strlen (inner));
  g_autofree char *wanted = g_strconcat (extension, "/", folder, inner, portable, NULL);
  g_autofree char *unique = ik_text_make_unique (wanted, plan->taken);

  return g_strconcat (unique + strlen (extension) + 1, *extension != '\0' ? "." : "/", extension,
                      NULL);
}

static void
plan_items (const Plan *plan, const IkResult *result, const char *folder)
{
  for (size_t i = 0; i < result->items->len; i++)
    {
      const IkItem *item = result->items->pdata[i];
      const char *const only[] = { item->table != NULL ? "csv" : "txt", NULL };

      for (const char *const *extension = item->figure != NULL ? plan->options->figure_formats
                                                               : only;
           *extension != NULL && item->prominence != IK_ITEM_KEPT; extension++)
        add_job (plan, (Job){ { make_path (plan, folder, item->name, *extension) },
                              item,
                              ik_item_format_find (*extension) });
    }
  for (size_t i = 0; i < result->parts->len; i++)
    {
      const IkResult *part = result->parts->pdata[i];
      /* A dot would let a folder take the name of a file beside it. */
      g_autofree char *name = g_strdelimit (g_strdup (part->name), ".", '_');
      g_autofree char *inner = make_path (plan, folder, name, "");

      plan_items (plan, part, inner);
    }
}

static void
do_job (size_t index, void *data)
{
  const Plan *plan = data;
  Job *job = plan->jobs->pdata[index];

  if (job->item != NULL)
    job->file.bytes = job->format->write (job->item, &job->error);
  else
    job->file.bytes = ik_result_to_workbook (plan->result, plan->options->most_sheet_rows,
                                             plan->cancellable, &job->error);
}

GPtrArray *
ik_output_new (const IkResult *result, const IkOutputOptions *options, IkWork *work, GError **error)
{
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func (job_free);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Plan plan = { result, options, work->cancellable, jobs, taken };
  char *report;

  add_job (&plan, (Job){ { g_strdup ("results.xlsx") } });
  plan_items (&plan, result, "");
  if (!ik_work_for_each (work, jobs->len, do_job, &plan, error))
    return NULL;
  for (size_t i = 0; i < jobs->len; i++)
    {
      Job *job = jobs->pdata[i];

      if (job->error != NULL)
        {
          g_propagate_error (error, g_steal_pointer (&job->error));
          return NULL;
        }
    }
  report = ik_result_to_plain_text (result, TRUE);
  add_job (&plan, (Job){ { g_strdup ("report.txt"), g_bytes_new_take (report, strlen (report)) } });
  return g_steal_pointer (&jobs);
}

GPtrArray *
ik_output_list_existing (const GPtrArray *files, const char *folder)
{
  GPtrArray *names = g_ptr_array_new ();

  for (size_t i = 0; i < files->len; i++)
    {
      const IkOutputFile *file = files->pdata[i];
      g_autofree char *path = g_build_filename (folder, file->name, NULL);
      GStatBuf status;

      if (g_lstat (path, &status) == 0)
        g_ptr_array_add (names, file->name);
    }
  return names;
}

gboolean
ik_make_folder (const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);
  int cause;

  if (g_mkdir_with_parents (path, 0777) == 0 && g_access (path, W_OK) == 0)
    return TRUE;
  cause = errno;
  g_set_error (error, G_FILE_ERROR, (int) g_file_error_from_errno (cause),
               _ ("Nothing can be saved in “%s”: %s. Choose another folder."), shown,
               g_strerror (cause));
  return FALSE;
}

/* Closes @descriptor. Returns 0, or the errno of what failed. */
static int
fill_draft (int descriptor, IkWriteFunc write, const void *data, gboolean is_durable)
{
  FILE *file = fdopen (descriptor, "wb");
  int cause = 0;

  errno = 0;
  if (file == NULL || !write (file, data) || fflush (file) != 0 || ferror (file)
      || (is_durable && g_fsync (descriptor) != 0))
    cause = errno != 0 ? errno : EIO;
  if ((file != NULL ? fclose (file) : close (descriptor)) != 0 && cause == 0)
    cause = errno;
  return cause;
}

/* Writes beside @path, under a name that it returns, and as private as @path is. */
static char *
write_draft (const char *path, IkWriteFunc write, const void *data, GError **error)
{
  g_autofree char *draft = g_strconcat (path, ".XXXXXX", NULL),
                  *shown = g_filename_display_name (path);
  GStatBuf status;
  gboolean replaces = g_stat (path, &status) == 0;
  int descriptor =
      g_mkstemp_full (draft, O_WRONLY, replaces ? (int) (status.st_mode & 0666) : 0666);
  int cause = descriptor < 0 ? errno : fill_draft (descriptor, write, data, replaces);

  if (cause == 0)
    return g_steal_pointer (&draft);
  if (descriptor >= 0)
    g_unlink (draft);
  g_set_error (error, G_FILE_ERROR, (int) g_file_error_from_errno (cause),
               _ ("“%s” could not be written: %s."), shown, g_strerror (cause));
  return NULL;
}

static gboolean
write_bytes (FILE *file, const void *bytes)
{
  size_t size;
  const void *data = g_bytes_get_data ((GBytes *) bytes, &size);

  return size == 0 || fwrite (data, 1, size, file) == size;
}

static gboolean
put_in_place (const char *draft, const char *path, GError **error)
{
  int cause = g_rename (draft, path) == 0 ? 0 : errno;
  g_autofree char *shown = g_filename_display_name (path);

  if (cause == 0)
    return TRUE;
  g_unlink (draft);
  g_set_error (error, G_FILE_ERROR, (int) g_file_error_from_errno (cause),
               _ ("“%s” could not be replaced: %s."), shown, g_strerror (cause));
  return FALSE;
}

gboolean
ik_write_file (const char *path, GBytes *bytes, GError **error)
{
  return ik_write_file_by (path, write_bytes, bytes, error);
}

gboolean
ik_write_file_by (const char *path, IkWriteFunc write, const void *data, GError **error)
{
  /* A link stays a link, and what it points to is replaced. */
  g_autofree char *target = realpath (path, NULL);
  g_autofree char *draft = write_draft (target != NULL ? target : path, write, data, error);

  return draft != NULL && put_in_place (draft, target != NULL ? target : path, error);
}

/* All are written before any is put in place, so that a full disk does not mix two results. */
gboolean
ik_output_write (const GPtrArray *files, const char *folder, GError **error)
{
  g_auto (GStrv) paths = g_new0 (char *, files->len + 1), drafts = g_new0 (char *, files->len + 1);
  gboolean going = TRUE;

  for (size_t i = 0; i < files->len && going; i++)
    {
      const IkOutputFile *file = files->pdata[i];
      g_autofree char *parent = NULL;

      paths[i] = g_build_filename (folder, file->name, NULL);
      parent = g_path_get_dirname (paths[i]);
      drafts[i] = ik_make_folder (parent, error)
                      ? write_draft (paths[i], write_bytes, file->bytes, error)
                      : NULL;
      going = drafts[i] != NULL;
    }
  for (size_t i = 0; drafts[i] != NULL; i++)
    if (going)
      going = put_in_place (drafts[i], paths[i], error);
    else
      g_unlink (drafts[i]);
  return going;
}
