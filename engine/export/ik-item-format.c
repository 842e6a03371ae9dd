#include "config.h"

#include "export/ik-item-format.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "export/ik-csv.h"
#include "export/ik-figure-files.h"
#include "export/ik-workbook.h"

static GBytes *
write_csv (const IkItem *item, GError **error)
{
  return ik_table_to_delimited (item->table, ',', '.');
}

static GBytes *
write_xlsx (const IkItem *item, GError **error)
{
  g_autoptr (IkResult) alone = ik_result_new (NULL, item->title);

  if (ik_table_get_n_rows (item->table) > IK_MOST_SHEET_ROWS)
    {
      ik_fail (error, IK_ERROR_LIMIT,
               _ ("A sheet holds at most %d rows. Export this table as CSV."), IK_MOST_SHEET_ROWS);
      return NULL;
    }
  alone->headline = g_strdup (item->caption);
  ik_result_add (alone, (IkItem){ item->name, item->title, .table = ik_table_ref (item->table) });
  return ik_result_to_workbook (alone, IK_MOST_SHEET_ROWS, NULL, error);
}

static GBytes *
write_pdf (const IkItem *item, GError **error)
{
  return ik_figure_to_pdf (item->figure, error);
}

static GBytes *
write_svg (const IkItem *item, GError **error)
{
  return ik_figure_to_svg (item->figure, error);
}

static GBytes *
write_png (const IkItem *item, GError **error)
{
  return ik_figure_to_png (item->figure, error);
}

static GBytes *
write_txt (const IkItem *item, GError **error)
{
  return g_bytes_new (item->text, strlen (item->text));
}

static const IkItemFormat formats[] = {
  { "csv", N_ ("CSV Table"), IK_CONTENT_TABLE, write_csv },
  { "xlsx", N_ ("Excel Workbook"), IK_CONTENT_TABLE, write_xlsx },
  { "pdf", N_ ("PDF Document"), IK_CONTENT_FIGURE, write_pdf },
  { "svg", N_ ("SVG Drawing"), IK_CONTENT_FIGURE, write_svg },
  { "png", N_ ("PNG Image"), IK_CONTENT_FIGURE, write_png },
  { "txt", N_ ("Plain Text"), IK_CONTENT_TEXT, write_txt },
};

const IkItemFormat *
ik_item_format_get_nth (size_t index)
{
  return index < G_N_ELEMENTS (formats) ? &formats[index] : NULL;
}

const IkItemFormat *
ik_item_format_find (const char *extension)
{
  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strcasecmp (formats[i].extension, extension) == 0)
      return &formats[i];
  return NULL;
}

gboolean
ik_item_format_suits (const IkItemFormat *self, const IkItem *item)
{
  const void *contents[] = { [IK_CONTENT_TABLE] = item->table,
                             [IK_CONTENT_FIGURE] = item->figure,
                             [IK_CONTENT_TEXT] = item->text };

  return contents[self->content] != NULL;
}
