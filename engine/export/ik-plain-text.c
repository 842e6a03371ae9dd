#include "config.h"

#include "export/ik-plain-text.h"

#include <glib/gi18n.h>

static char *
format_cell (const IkColumn *column, size_t line)
{
  return line == 0 ? g_strdup (ik_column_get_title (column)) : ik_column_format (column, line - 1);
}

char *
ik_table_to_plain_text (const IkTable *table)
{
  g_autoptr (GPtrArray) columns = ik_table_list_shown_columns (table);
  g_autofree int *widths = g_new0 (int, columns->len + 1);
  size_t n_cells = (ik_table_get_n_rows (table) + 1) * columns->len;
  g_auto (GStrv) cells = g_new0 (char *, n_cells + 1);
  GString *out = g_string_new (NULL);

  for (size_t i = 0; i < n_cells; i++)
    {
      size_t place = i % columns->len;

      cells[i] = format_cell (columns->pdata[place], i / columns->len);
      widths[place] = MAX (widths[place], (int) g_utf8_strlen (cells[i], -1));
    }
  for (size_t i = 0; i < n_cells; i++)
    {
      size_t place = i % columns->len;
      int padding = widths[place] - (int) g_utf8_strlen (cells[i], -1);
      gboolean numeric = ((IkColumn *) columns->pdata[place])->numbers != NULL;
      gboolean last = place + 1 == columns->len;

      g_string_append_printf (out, "%*s%s%*s%s", numeric ? padding : 0, "", cells[i],
                              numeric || last ? 0 : padding, "", last ? "\n" : "  ");
    }
  return g_string_free (out, FALSE);
}

static void
append_line (GString *out, const char *text)
{
  if (text != NULL)
    g_string_append_printf (out, "%s\n", text);
}

static void
append_result (GString *out, const IkResult *result, gboolean with_methods)
{
  if (result->name != NULL)
    g_string_append_printf (out, "%s%s\n", out->len > 0 ? "\n" : "", result->title);
  append_line (out, result->headline);
  for (size_t i = 0; i < result->notes->len; i++)
    {
      const IkNote *note = result->notes->pdata[i];

      g_string_append_printf (out, note->warns ? _ ("Warning: %s\n") : "%s\n", note->text);
    }
  append_line (out, with_methods ? result->equation : NULL);
  append_line (out, with_methods ? result->methods : NULL);
  for (size_t i = 0; i < result->parts->len; i++)
    append_result (out, result->parts->pdata[i], with_methods);
}

char *
ik_result_to_plain_text (const IkResult *result, gboolean with_methods)
{
  GString *out = g_string_new (NULL);

  append_result (out, result, with_methods);
  return g_string_free (out, FALSE);
}
