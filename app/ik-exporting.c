#include "config.h"

#include "ik-exporting.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "export/ik-csv.h"
#include "export/ik-figure-files.h"
#include "export/ik-output.h"
#include "export/ik-workbook.h"
#include "ik-dialogs.h"

/* One export, as it passes from dialog to worker and back. Each step hands it on or frees it. */
typedef struct _Export Export;
typedef gboolean (*Work) (Export *export, GError **error);
typedef void (*Step) (Export *export);

struct _Export
{
  GWeakRef window;
  IkResult *result;
  const IkItem *item; /* NULL for the whole result */
  const IkItemFormat *format;
  char *path;
  GBytes *bytes;
  GPtrArray *files;
  Work work;
  Step next;
};

static Export *
export_new (GtkWindow *window, IkResult *result, const IkItem *item, const IkItemFormat *format)
{
  Export *export = g_new0 (Export, 1);

  g_weak_ref_init (&export->window, window);
  export->result = ik_result_ref (result);
  export->item = item;
  export->format = format;
  return export;
}

static void
export_free (Export *export)
{
  g_weak_ref_clear (&export->window);
  ik_result_unref (export->result);
  g_free (export->path);
  g_clear_pointer (&export->bytes, g_bytes_unref);
  g_clear_pointer (&export->files, g_ptr_array_unref);
  g_free (export);
}

static void
finish (Export *export, const char *message)
{
  g_autoptr (GtkWidget) window = g_weak_ref_get (&export->window);

  if (window != NULL)
    gtk_widget_activate_action (window, "win.notify", "s", message);
  export_free (export);
}

static void
work_in_thread (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  Export *export = data;
  GError *error = NULL;

  if (export->work (export, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_worked (GObject *application, GAsyncResult *outcome, void *data)
{
  Export *export = data;
  g_autoptr (GtkWindow) window = g_weak_ref_get (&export->window);
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (outcome), &error))
    export->next (export);
  else
    export_free (export);
  if (error != NULL && window != NULL)
    ik_alert (window, _ ("The Export Failed"), error->message);
  g_application_unmark_busy (G_APPLICATION (application));
  g_application_release (G_APPLICATION (application));
}

/* An export that has begun is finished, even if the window closes. */
static void
start (Export *export, Work work, Step next)
{
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (application, NULL, on_worked, export);

  export->work = work;
  export->next = next;
  g_application_hold (application);
  g_application_mark_busy (application);
  g_task_set_task_data (task, export, NULL);
  g_task_run_in_thread (task, work_in_thread);
}

static gboolean
make_clipping (Export *export, GError **error)
{
  /* A spreadsheet reads what is pasted by the user's locale. */
  export->bytes = export->item->table != NULL
                      ? ik_table_to_delimited (export->item->table, '\t', ik_get_decimal_mark ())
                      : ik_figure_to_png (export->item->figure, error);
  return export->bytes != NULL;
}

static void
offer_clipping (Export *export)
{
  size_t size;
  const char *data = g_bytes_get_data (export->bytes, &size);
  g_autofree char *text = export->item->table != NULL ? g_strndup (data, size) : NULL;
  g_autoptr (GdkContentProvider) content =
      text != NULL ? gdk_content_provider_new_typed (G_TYPE_STRING, text)
                   : gdk_content_provider_new_for_bytes ("image/png", export->bytes);

  gdk_clipboard_set_content (gdk_display_get_clipboard (gdk_display_get_default ()), content);
  finish (export, _ ("Copied"));
}

void
ik_copy_item (GtkWindow *window, IkResult *result, const IkItem *item)
{
  start (export_new (window, result, item, NULL), make_clipping, offer_clipping);
}

static void
announce (Export *export)
{
  g_autofree char *name = g_filename_display_basename (export->path);
  g_autofree char *message = g_strdup_printf (_ ("Exported to “%s”"), name);

  finish (export, message);
}

static gboolean
write_out (Export *export, GError **error)
{
  if (export->files != NULL)
    return ik_output_write (export->files, export->path, error);
  if (export->item != NULL)
    export->bytes = export->format->write (export->item, error);
  else
    export->bytes = ik_result_to_workbook (export->result, IK_MOST_SHEET_ROWS, NULL, error);
  return export->bytes != NULL && ik_write_file (export->path, export->bytes, error);
}

static void
write_if (gboolean confirmed, void *export)
{
  if (confirmed)
    start (export, write_out, announce);
  else
    export_free (export);
}

/* Takes @export. @existing is the list of names in the way, or NULL if there are none. */
static void
write_after_asking (Export *export, const char *existing)
{
  g_autoptr (GtkWindow) window = g_weak_ref_get (&export->window);
  g_autofree char *body =
      existing != NULL ? g_strdup_printf (
          _ ("The folder already holds %s. Its other files will stay."), existing)
                       : NULL;

  if (existing != NULL && window != NULL)
    ik_confirm (window, _ ("Replace Files?"), body, _ ("_Replace"), write_if, export);
  else
    write_if (existing == NULL, export);
}

/* The chooser has asked about the name as typed, but not about that name with its extension. */
static void
on_file_chosen (const char *const *paths, void *data)
{
  Export *export = data;
  const char *dot = paths != NULL ? strrchr (paths[0], '.') : NULL;
  const IkItemFormat *typed = dot != NULL ? ik_item_format_find (dot + 1) : NULL;
  g_autofree char *name = NULL, *existing = NULL;

  if (paths == NULL)
    {
      export_free (export);
      return;
    }
  /* The extension that was typed outranks the format that was chosen before. */
  if (typed != NULL
      && (typed == export->format
          || (export->item != NULL && ik_item_format_suits (typed, export->item))))
    export->format = typed;
  export->path =
      g_strconcat (paths[0], typed == export->format ? NULL : ".", export->format->extension, NULL);
  name = g_filename_display_basename (export->path);
  if (!g_str_equal (export->path, paths[0]) && g_file_test (export->path, G_FILE_TEST_EXISTS))
    existing = ik_text_list ((const char *[]){ name }, 1);
  write_after_asking (export, existing);
}

void
ik_export_item (GtkWindow *window, IkResult *result, const IkItem *item, const IkItemFormat *format)
{
  g_autofree char *name =
      g_strconcat (result->name != NULL ? result->name : "", result->name != NULL ? "-" : "",
                   item->name, ".", format->extension, NULL);

  ik_choose_new_file (window, name, on_file_chosen, export_new (window, result, item, format));
}

void
ik_export_workbook (GtkWindow *window, IkResult *result)
{
  ik_choose_new_file (window, "results.xlsx", on_file_chosen,
                      export_new (window, result, NULL, ik_item_format_find ("xlsx")));
}

static gboolean
make_files (Export *export, GError **error)
{
  IkOutputOptions options = { (const char *[]){ "pdf", NULL }, IK_USUAL_SHEET_ROWS };

  export->files = ik_output_new (export->result, &options, &(IkWork){ 0 }, error);
  return export->files != NULL;
}

static void
check_folder (Export *export)
{
  g_autoptr (GPtrArray) names = ik_output_list_existing (export->files, export->path);
  g_autofree char *existing =
      names->len > 0 ? ik_text_list ((const char *const *) names->pdata, names->len) : NULL;

  write_after_asking (export, existing);
}

static void
on_folder_chosen (const char *const *paths, void *data)
{
  Export *export = data;

  if (paths == NULL)
    {
      export_free (export);
      return;
    }
  export->path = g_strdup (paths[0]);
  start (export, make_files, check_folder);
}

void
ik_export_everything (GtkWindow *window, IkResult *result)
{
  ik_choose_folder (window, _ ("Export to a Folder"), _ ("_Export"), on_folder_chosen,
                    export_new (window, result, NULL, NULL));
}
