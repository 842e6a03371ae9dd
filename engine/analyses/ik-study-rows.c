#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-fit-design.h"
#include "table/ik-reshape.h"

/* Items are not among them, as they may be what was typed. */
static void
add_log_columns (const IkStudy *self, const GArray *rows, GArray *columns)
{
  static const IkField fields[] = { { "session", N_ ("Session") },
                                    { "component", N_ ("Component") },
                                    { "repetition", N_ ("Repetition") },
                                    { "start_ms", N_ ("Start (ms)") } };

  for (size_t i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      const IkColumn *column = ik_table_find_column (self->table, fields[i].name, NULL);

      if (column == NULL)
        continue;
      ik_columns_add (columns, ik_column_take (column, rows));
      g_array_index (columns, IkColumn, columns->len - 1).field.title = fields[i].title;
    }
}

GArray *
ik_study_identify_rows (const IkStudy *self, const GArray *chosen)
{
  const IkDesign *design = self->design;
  IkColumn numbers = ik_column_make (&(IkField){ "row", N_ ("Row"), IK_COLUMN_NUMBER });
  IkColumn writers = ik_column_make (&(IkField){
      "writer", N_ ("Writer"),
      .flags = IK_COLUMN_IDENTIFIER | (design->n_writers > 0 ? 0 : IK_COLUMN_FILE_ONLY) });
  IkColumn cells = ik_column_make (&(IkField){
      "cell", N_ ("Condition"), .flags = design->n_cells > 1 ? 0 : IK_COLUMN_FILE_ONLY });
  IkColumn intervals = ik_column_make (
      &(IkField){ "interval_ms", N_ ("Interval (ms)"), IK_COLUMN_NUMBER, IK_DECIMALS_ALL });
  g_autoptr (GArray) rows = ik_rows_new (chosen->len);
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < chosen->len; i++)
    {
      guint32 own = g_array_index (chosen, guint32, i),
              row = g_array_index (self->rows, guint32, own);
      const IkGroup *group =
          &design->groups[ik_design_find_group (design, design->value_of_row[own])];

      g_array_append_val (rows, row);
      ik_column_append_number (&numbers, row + 1);
      ik_column_append_text (&writers, ik_study_name_writer (self, group->writer));
      ik_column_append_text (&cells, design->cell_names[group->cell]);
      ik_column_append_number (&intervals, design->interval_ms[design->value_of_row[own]]);
    }
  ik_columns_add (columns, numbers);
  ik_columns_add (columns, writers);
  add_log_columns (self, rows, columns);
  ik_columns_add (columns, cells);
  ik_columns_add (columns, intervals);
  return columns;
}
