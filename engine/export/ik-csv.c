#include "config.h"

#include "export/ik-csv.h"

static gboolean
could_be_formula (const char *text)
{
  char *end;

  if (*text == '\0' || strchr ("=+-@\t\r", *text) == NULL)
    return FALSE;
  g_ascii_strtod (text, &end);
  return *end != '\0';
}

static void
append_text (GString *out, const char *text)
{
  gboolean quoted = strpbrk (text, ",;\t\"\r\n") != NULL;

  if (quoted)
    g_string_append_c (out, '"');
  if (could_be_formula (text))
    g_string_append_c (out, '\'');
  for (; *text != '\0'; text++)
    {
      if (*text == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *text);
    }
  if (quoted)
    g_string_append_c (out, '"');
}

static void
append_cell (GString *out, const IkColumn *column, size_t row, char decimal_mark)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = ik_column_get_label (column, row);

  if (text != NULL)
    append_text (out, text);
  else if (column->numbers != NULL)
    for (const char *at = ik_number_spell (ik_column_get_number (column, row), buffer); *at != '\0';
         at++)
      g_string_append_c (out, *at == '.' ? decimal_mark : *at);
}

GBytes *
ik_table_to_delimited (const IkTable *table, char separator, char decimal_mark)
{
  size_t n_columns = ik_table_get_n_columns (table);
  GString *out = g_string_new (NULL);

  for (size_t line = 0; line <= ik_table_get_n_rows (table); line++)
    for (size_t i = 0; i < n_columns; i++)
      {
        if (line == 0)
          append_text (out, ik_table_get_column (table, i)->field.name);
        else
          append_cell (out, ik_table_get_column (table, i), line - 1, decimal_mark);
        g_string_append_c (out, i + 1 < n_columns ? separator : '\n');
      }
  return g_string_free_to_bytes (out);
}
