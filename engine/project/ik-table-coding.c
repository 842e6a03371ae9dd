#include "config.h"

#include "project/ik-table-coding.h"

#include "base/ik-error.h"

/* Flags are written by name, so that their values are free to change. */
static const struct
{
  IkColumnFlags flag;
  const char *name;
} flag_names[] = {
  { IK_COLUMN_HEADING, "heading" },       { IK_COLUMN_FILE_ONLY, "file-only" },
  { IK_COLUMN_TIMING, "timing" },         { IK_COLUMN_BOUNDED, "bounded" },
  { IK_COLUMN_IDENTIFIER, "identifier" }, { IK_COLUMN_FREE_TEXT, "free-text" },
  { IK_COLUMN_ORDERED, "ordered" },       { IK_COLUMN_PERSONAL, "personal" },
};

static const char *
encode_levels (const GPtrArray *levels, IkArchive *archive)
{
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, 1);

  for (size_t i = 0; i < levels->len && ik_archive_recall (archive, levels) == NULL; i++)
    g_array_append_vals (texts, levels->pdata[i], strlen (levels->pdata[i]) + 1);
  return ik_archive_add_for (archive, levels, "txt", texts);
}

static void
encode_column (const IkColumn *column, JsonObject *object, IkArchive *archive)
{
  ik_json_put_text (object, "name", column->field.name);
  ik_json_put_text (object, "title", column->field.title);
  for (size_t i = 0; i < G_N_ELEMENTS (flag_names); i++)
    ik_json_put_flag (object, flag_names[i].name, (column->field.flags & flag_names[i].flag) != 0);
  ik_json_put_number (object, "decimals", column->field.decimals);
  if (column->numbers != NULL)
    ik_json_put_text (object, "numbers",
                      ik_archive_add_for (archive, column->numbers, "f64", column->numbers));
  if (column->codes != NULL)
    {
      ik_json_put_text (object, "codes",
                        ik_archive_add_for (archive, column->codes, "i32", column->codes));
      ik_json_put_text (object, "levels", encode_levels (column->levels, archive));
    }
  if (column->why_text != NULL)
    ik_json_put_text (object,
                      column->why_text->code == IK_ERROR_ASK_DECIMAL ? "ambiguous" : "not-numbers",
                      column->why_text->message);
}

void
ik_table_encode (const IkTable *table, JsonObject *object, IkArchive *archive)
{
  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    encode_column (ik_table_get_column (table, i), ik_json_append_object (object, "columns"),
                   archive);
}

static gboolean
decode_texts (IkColumn *column, JsonObject *object, const IkArchive *archive)
{
  GArray *codes = ik_archive_get (archive, ik_json_get_text (object, "codes"), sizeof (gint32));
  GArray *levels = ik_archive_get (archive, ik_json_get_text (object, "levels"), 1);
  gboolean valid = codes != NULL && levels != NULL;

  /* An entry always has a NUL after it. */
  for (size_t at = 0; valid && at < levels->len; at += strlen (levels->data + at) + 1)
    {
      gint32 expected = (gint32) column->levels->len;

      valid = g_utf8_validate (levels->data + at, -1, NULL)
              && ik_column_add_level (column, levels->data + at) == expected;
    }
  for (size_t row = 0; valid && row < codes->len; row++)
    valid = g_array_index (codes, gint32, row) >= -1
            && g_array_index (codes, gint32, row) < (gint32) column->levels->len;
  if (!valid)
    return FALSE;
  g_array_unref (column->codes);
  column->codes = g_array_ref (codes);
  return TRUE;
}

static gboolean
decode_column (GArray *columns, JsonObject *object, const IkArchive *archive)
{
  const char *numbers_name = ik_json_get_text (object, "numbers"),
             *ambiguity = ik_json_get_text (object, "ambiguous");
  const char *why_text = ambiguity != NULL ? ambiguity : ik_json_get_text (object, "not-numbers");
  GArray *numbers = ik_archive_get (archive, numbers_name, sizeof (double));
  double decimals = ik_json_get_number (object, "decimals");
  IkField field = { ik_json_get_text (object, "name"),
                    g_intern_string (ik_json_get_text (object, "title")), IK_COLUMN_TEXT,
                    decimals >= IK_DECIMALS_P_VALUE && decimals <= 15 ? (int) decimals : 0 };
  g_auto (IkColumn) column = { 0 };

  if (field.name == NULL || (numbers_name != NULL && numbers == NULL))
    return FALSE;
  for (size_t i = 0; i < G_N_ELEMENTS (flag_names); i++)
    field.flags |= ik_json_get_flag (object, flag_names[i].name) ? flag_names[i].flag : 0;
  column = ik_column_make (&field);
  if (numbers != NULL)
    {
      column.numbers = g_array_ref (numbers);
      column.field.type = IK_COLUMN_NUMBER;
    }
  if (numbers != NULL && ik_json_get_text (object, "codes") == NULL)
    ik_column_forget_spellings (&column);
  else if (!decode_texts (&column, object, archive)
           || column.codes->len != ik_column_get_n_rows (&column))
    return FALSE;
  if (why_text != NULL)
    ik_fail (&column.why_text, ambiguity != NULL ? IK_ERROR_ASK_DECIMAL : IK_ERROR_DATA, "%s",
             why_text);
  ik_columns_add (columns, ik_column_share (&column));
  return TRUE;
}

IkTable *
ik_table_decode (JsonObject *object, const IkArchive *archive)
{
  g_autoptr (GArray) columns = ik_columns_new ();
  size_t n = ik_json_count (object, "columns");

  for (size_t i = 0; i < n; i++)
    if (!decode_column (columns, ik_json_get_nth (object, "columns", i), archive))
      return NULL;
  for (size_t i = 0; i < n; i++)
    {
      const IkColumn *column = &g_array_index (columns, IkColumn, i);

      if (ik_column_get_n_rows (column) != ik_column_get_n_rows (column - i)
          || (column->field.flags & IK_COLUMN_BOUNDED
              && (i + 2 >= n || column[1].numbers == NULL || column[2].numbers == NULL)))
        return NULL;
    }
  return n > 0 ? ik_table_new_from_columns (g_steal_pointer (&columns)) : NULL;
}
