#include "config.h"

#include "analyses/ik-range-figure.h"

#include <glib/gi18n.h>

#include "table/ik-factor.h"
#include "table/ik-groups.h"

static GStrv
name_rows (const IkTable *table)
{
  g_autoptr (GPtrArray) shown = ik_table_list_shown_columns (table);
  g_autofree const char **naming = g_new0 (const char *, shown->len + 1);
  GStrv names = g_new0 (char *, ik_table_get_n_rows (table) + 1);

  for (size_t i = 0, n = 0; i < shown->len; i++)
    {
      const IkColumn *column = shown->pdata[i];

      if (column->numbers == NULL && (n == 0 || ik_column_count_levels (column) > 1))
        naming[n++] = column->field.name;
    }
  for (size_t row = 0; row < ik_table_get_n_rows (table); row++)
    names[row] = ik_table_name_row (table, naming, row);
  return names;
}

/* Rows that share their first name share a colour. */
static void
add_panel (IkFigure *figure, const IkTable *table, const IkColumn *column, GStrv names)
{
  IkPanel *panel = ik_figure_add_panel (figure, NULL, ik_column_get_title (column));
  const IkColumn *first = ik_table_get_column (table, 0);
  gboolean coloured = first->codes != NULL && first->levels->len < ik_table_get_n_rows (table);

  panel->y.categories = g_strdupv (names);
  panel->y.unlabelled = figure->n_columns++ > 0;
  for (size_t row = 0; row < ik_table_get_n_rows (table); row++)
    ik_panel_add_range (panel, coloured ? g_array_index (first->codes, gint32, row) : 0, row,
                        ik_column_get_number (column, row), ik_column_get_number (column + 1, row),
                        ik_column_get_number (column + 2, row));
}

IkFigure *
ik_range_figure_new (const IkTable *table)
{
  size_t n_rows = ik_table_get_n_rows (table);
  const IkColumn *reliable = ik_table_find_column (table, "reliable", NULL);
  g_autoptr (IkFigure) figure = ik_figure_new (0, ik_figure_fit_categories (n_rows));
  g_auto (GStrv) names = n_rows <= IK_MOST_RANGE_ROWS ? name_rows (table) : NULL;

  for (size_t i = 0; i < ik_table_get_n_columns (table) && names != NULL; i++)
    if (ik_table_get_column (table, i)->field.flags & IK_COLUMN_BOUNDED)
      add_panel (figure, table, ik_table_get_column (table, i), names);
  for (size_t row = 0; row < n_rows && reliable != NULL && figure->warning == NULL; row++)
    if (g_strcmp0 (ik_column_get_label (reliable, row), "no") == 0)
      figure->warning = g_strdup (_ ("Not all of these fits are reliable."));
  return figure->n_columns > 0 ? g_steal_pointer (&figure) : NULL;
}
