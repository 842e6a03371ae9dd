#include "config.h"

#include "ik-exporting.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "export/ik-csv.h"
#include "export/ik-figure-files.h"
#include "export/ik-output.h"
#include "export/ik-workbook.h"
#include "ik-background.h"
#include "ik-dialogs.h"

/* One export, as it passes from dialog to worker and back. Each step hands it on or frees it. */
typedef struct
{
  GWeakRef window;
  IkResult *result;
  const IkItem *item; /* NULL for the whole result */
  char *path;
  GBytes *bytes;
  GPtrArray *files;
} Export;

static Export *
export_new (GtkWindow *window, IkResult *result, const IkItem *item)
{
  Export *export = g_new0 (Export, 1);

  g_weak_ref_init (&export->window, window);
  export->result = ik_result_ref (result);
  export->item = item;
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
finish (void *data, const GError *error)
{
  Export *export = data;
  g_autoptr (GtkWindow) window = g_weak_ref_get (&export->window);
  g_autofree char *name = export->path != NULL ? g_filename_display_basename (export->path) : NULL;
  g_autofree char *message =
      name != NULL ? g_strdup_printf (_ ("Exported to “%s”"), name) : g_strdup (_ ("Copied"));

  if (window != NULL && error != NULL)
    ik_alert (window, _ ("The Export Failed"), error->message);
  else if (window != NULL)
    gtk_widget_activate_action (GTK_WIDGET (window), "win.notify", "s", message);
  export_free (export);
}

static gboolean
make_clipping (void *data, GError **error)
{
  Export *export = data;

  /* A spreadsheet reads what is pasted by the user's locale. */
  export->bytes = export->item->table != NULL
                      ? ik_table_to_delimited (export->item->table, '\t', ik_get_decimal_mark ())
                      : ik_figure_to_png (export->item->figure, error);
  return export->bytes != NULL;
}

static void
offer_clipping (void *data, const GError *error)
{
  const Export *export = data;
  GdkClipboard *clipboard = gdk_display_get_clipboard (gdk_display_get_default ());
  g_autofree char *text =
      error == NULL && export->item->table != NULL
          ? g_strndup (g_bytes_get_data (export->bytes, NULL), g_bytes_get_size (export->bytes))
          : NULL;
  g_autoptr (GdkContentProvider) image =
      error == NULL && text == NULL
          ? gdk_content_provider_new_for_bytes ("image/png", export->bytes)
          : NULL;

  if (text != NULL)
    gdk_clipboard_set_text (clipboard, text);
  else if (image != NULL)
    gdk_clipboard_set_content (clipboard, image);
  finish (data, error);
}

void
ik_copy_item (GtkWindow *window, IkResult *result, const IkItem *item)
{
  ik_background (NULL, make_clipping, offer_clipping, export_new (window, result, item));
}

static gboolean
write_out (void *data, GError **error)
{
  Export *export = data;

  if (export->files != NULL)
    return ik_output_write (export->files, export->path, error);
  if (export->item != NULL)
    export->bytes =
        ik_item_format_find (strrchr (export->path, '.') + 1)->write (export->item, error);
  else
    export->bytes = ik_result_to_workbook (export->result, IK_MOST_SHEET_ROWS, NULL, error);
  return export->bytes != NULL && ik_write_file (export->path, export->bytes, error);
}

static void
write_if (const char *response, void *export)
{
  if (g_str_equal (response, "replace"))
    ik_background (NULL, write_out, finish, export);
  else
    export_free (export);
}

static void
on_file_chosen (const char *const *paths, void *export)
{
  ((Export *) export)->path = paths != NULL ? g_strdup (paths[0]) : NULL;
  write_if (paths != NULL ? "replace" : "close", export);
}

/* An extension that is typed outranks the format that was chosen before. */
void
ik_export_item (GtkWindow *window, IkResult *result, const IkItem *item, const IkItemFormat *format)
{
  g_autofree char *stem = result->name != NULL ? g_strconcat (result->name, "-", item->name, NULL)
                                               : g_strdup (item->name);
  g_autoptr (GPtrArray) extensions = g_ptr_array_new ();

  g_ptr_array_add (extensions, (char *) format->extension);
  for (size_t i = 0; ik_item_format_get_nth (i) != NULL; i++)
    if (ik_item_format_suits (ik_item_format_get_nth (i), item))
      g_ptr_array_add (extensions, (char *) ik_item_format_get_nth (i)->extension);
  g_ptr_array_add (extensions, NULL);
  ik_choose_new_file (window,
                      &(IkNewFile){ _ ("Export"), stem, (const char *const *) extensions->pdata },
                      on_file_chosen, export_new (window, result, item));
}

void
ik_export_workbook (GtkWindow *window, IkResult *result)
{
  ik_choose_new_file (window,
                      &(IkNewFile){ _ ("Export"), "results", (const char *[]){ "xlsx", NULL } },
                      on_file_chosen, export_new (window, result, NULL));
}

static gboolean
make_files (void *data, GError **error)
{
  Export *export = data;
  IkOutputOptions options = { (const char *[]){ "pdf", NULL }, IK_USUAL_SHEET_ROWS };

  export->files = ik_output_new (export->result, &options, &(IkWork){ 0 }, error);
  return export->files != NULL;
}

static void
check_folder (void *data, const GError *error)
{
  Export *export = data;
  g_autoptr (GtkWindow) window = g_weak_ref_get (&export->window);
  g_autoptr (GPtrArray) names =
      error == NULL ? ik_output_list_existing (export->files, export->path) : NULL;
  g_autofree char *existing = names != NULL && names->len > 0
                                  ? ik_text_list ((const char *const *) names->pdata, names->len)
                                  : NULL;

  if (error != NULL)
    finish (export, error);
  else if (existing != NULL && window != NULL)
    ik_ask_to_replace (window, existing, write_if, export);
  else
    write_if (existing == NULL ? "replace" : "close", export);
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
  ik_background (NULL, make_files, check_folder, export);
}

void
ik_export_everything (GtkWindow *window, IkResult *result)
{
  ik_choose_folder (window, _ ("Export to a Folder"), _ ("_Export"), on_folder_chosen,
                    export_new (window, result, NULL));
}
