/* Reads a table's file and prints it as CSV, with what was understood and noted on standard error.
 */

#include "config.h"

#include <json-glib/json-glib.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>

#include "export/ik-csv.h"
#include "table/ik-table-file.h"

typedef struct
{
  char *encoding, *sheet, *separator, *decimal_mark;
  int header_line, most_rows;
  gboolean time, json, text, sheets;
} Arguments;

static void
arguments_clear (Arguments *self)
{
  g_free (self->encoding);
  g_free (self->sheet);
  g_free (self->separator);
  g_free (self->decimal_mark);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, arguments_clear)

static JsonArray *
list_texts (char **texts, size_t n)
{
  JsonArray *array = json_array_new ();

  for (size_t i = 0; i < n; i++)
    json_array_add_string_element (array, texts[i]);
  return array;
}

static JsonObject *
describe_column (const IkColumn *column)
{
  JsonObject *object = json_object_new ();
  JsonArray *values = json_array_new ();

  for (size_t row = 0; row < ik_column_get_n_rows (column); row++)
    if (ik_column_get_label (column, row) != NULL)
      json_array_add_string_element (values, ik_column_get_label (column, row));
    else if (column->numbers != NULL && !isnan (ik_column_get_number (column, row)))
      json_array_add_double_element (values, ik_column_get_number (column, row));
    else
      json_array_add_null_element (values);
  json_object_set_array_member (object, "values", values);
  json_object_set_string_member (object, "title", ik_column_get_title (column));
  if (column->field.flags & IK_COLUMN_ORDERED)
    json_object_set_array_member (
        object, "order", list_texts ((char **) column->levels->pdata, column->levels->len));
  if (column->why_text != NULL)
    json_object_set_string_member (object, "complaint", column->why_text->message);
  return object;
}

static void
print_json (const IkTableReading *reading)
{
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);
  g_autofree char *text = NULL;
  JsonObject *object = json_object_new (), *columns = json_object_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (reading->table); i++)
    {
      const IkColumn *column = ik_table_get_column (reading->table, i);

      json_object_set_object_member (columns, column->field.name, describe_column (column));
    }
  json_object_set_object_member (object, "columns", columns);
  json_object_set_array_member (object, "notes",
                                list_texts ((char **) reading->notes->pdata, reading->notes->len));
  json_object_set_array_member (object, "sheets",
                                list_texts (reading->sheets, g_strv_length (reading->sheets)));
  json_object_set_string_member (object, "understood", reading->understood);
  json_object_set_int_member (object, "passed_over", (gint64) reading->n_rows_passed_over);
  json_object_set_boolean_member (object, "partial", reading->is_partial);
  json_node_take_object (root, object);
  text = json_to_string (root, FALSE);
  puts (text);
}

static gboolean
print_bytes (GBytes *owned)
{
  g_autoptr (GBytes) bytes = owned;

  if (bytes != NULL)
    fwrite (g_bytes_get_data (bytes, NULL), 1, g_bytes_get_size (bytes), stdout);
  return bytes != NULL;
}

static gboolean
print_sheets (GBytes *bytes, GError **error)
{
  g_auto (GStrv) sheets = ik_workbook_list_sheets (bytes, error);

  for (size_t i = 0; sheets != NULL && sheets[i] != NULL; i++)
    puts (sheets[i]);
  return sheets != NULL;
}

static void
print_csv (const IkTableReading *reading)
{
  print_bytes (ik_table_to_delimited (reading->table, ',', '.'));
  fprintf (stderr, "%s\n", reading->understood);
  for (size_t i = 0; i < reading->notes->len; i++)
    fprintf (stderr, "%s\n", (const char *) reading->notes->pdata[i]);
  for (size_t i = 0; i < ik_table_get_n_columns (reading->table); i++)
    if (ik_table_get_column (reading->table, i)->why_text != NULL)
      fprintf (stderr, "%s\n", ik_table_get_column (reading->table, i)->why_text->message);
}

static gboolean
run (const char *path, const Arguments *arguments, GError **error)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, error);
  g_autoptr (IkTableReading) reading = NULL;
  IkTableOptions options = { arguments->encoding, arguments->sheet,
                             .header_line = arguments->header_line,
                             .most_rows = arguments->most_rows };

  if (bytes == NULL)
    return FALSE;
  if (arguments->sheets)
    return print_sheets (bytes, error);
  if (arguments->text)
    return print_bytes (ik_workbook_sheet_to_text (bytes, arguments->sheet, NULL, error));
  if (arguments->separator != NULL)
    options.separator = *arguments->separator;
  if (arguments->decimal_mark != NULL)
    options.decimal_mark = *arguments->decimal_mark;
  reading = ik_table_file_read (bytes, &options, NULL, error);
  if (reading == NULL)
    return FALSE;
  if (arguments->time)
    printf ("%.3f\n", (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC);
  else if (arguments->json)
    print_json (reading);
  else
    print_csv (reading);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_auto (Arguments) given = { 0 };
  const GOptionEntry entries[] = {
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &given.encoding, "Of a text file", "NAME" },
    { "sheet", 0, 0, G_OPTION_ARG_STRING, &given.sheet, "Of a workbook", "NAME" },
    { "separator", 0, 0, G_OPTION_ARG_STRING, &given.separator, "Between cells", "CHARACTER" },
    { "decimal", 0, 0, G_OPTION_ARG_STRING, &given.decimal_mark, "A point or a comma", "MARK" },
    { "header", 0, 0, G_OPTION_ARG_INT, &given.header_line, "The header's line", "N" },
    { "rows", 0, 0, G_OPTION_ARG_INT, &given.most_rows, "Read no more", "N" },
    { "time", 0, 0, G_OPTION_ARG_NONE, &given.time, "Print only the seconds, loading included" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &given.json, "Print all that was read as JSON" },
    { "text", 0, 0, G_OPTION_ARG_NONE, &given.text, "Print a sheet as untrimmed text" },
    { "sheets", 0, 0, G_OPTION_ARG_NONE, &given.sheets, "List a workbook's sheets" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("FILE");
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  g_option_context_add_main_entries (context, entries, NULL);
  if (g_option_context_parse (context, &argc, &argv, &error) && argc == 2
      && run (argv[1], &given, &error))
    return 0;
  fprintf (stderr, "%s\n", error != NULL ? error->message : "Name one file.");
  return 1;
}
