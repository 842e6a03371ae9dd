/* Steps that make or change one column. */

#include "config.h"

#include "analyses/ik-column-guess.h"
#include "prepare/ik-formula.h"
#include "prepare/ik-step-private.h"
#include "stats/ik-order.h"
#include "table/ik-numerals.h"

#define COLUMN_SETTING(help_text, more_flags)                                                      \
  {                                                                                                \
    .name = "column", .title = N_ ("Column"), .help = (help_text), .type = IK_SETTING_COLUMN,      \
    .flags = IK_SETTING_NEEDED | (more_flags)                                                      \
  }
#define NAME_SETTING(initial_name)                                                                 \
  {                                                                                                \
    .name = "name", .title = N_ ("New column"), .help = N_ ("A column of this name is replaced"),  \
    .type = IK_SETTING_TEXT, .initial = (initial_name), .flags = IK_SETTING_NEEDED                 \
  }

/* Takes @column. */
static IkTable *
put_column (const IkStepInput *input, IkColumn column, const char *name)
{
  column.field.name = ik_text_intern (name);
  column.field.title = NULL;
  column.field.flags &= IK_COLUMN_NATURE;
  return ik_table_with_column (input->table, column);
}

static const IkSetting compute_settings[] = {
  NAME_SETTING (NULL),
  { .name = "formula",
    .title = N_ ("Formula"),
    .help = N_ (
        "Such as log(interval), z(interval, writer) or if(interval > 2000, \"pause\", \"fluent\")"),
    .type = IK_SETTING_TEXT,
    .flags = IK_SETTING_NEEDED | IK_SETTING_CODE },
  { NULL },
};

static IkTable *
compute (const IkStepInput *input, GError **error)
{
  IkColumn column;

  if (!ik_formula_evaluate (ik_settings_get_text (input->settings, "formula"), input->table,
                            &column, error))
    return NULL;
  return put_column (input, column, ik_settings_get_text (input->settings, "name"));
}

const IkStepKind ik_step_compute = { "compute",
                                     N_ ("Compute a Column"),
                                     N_ ("Arithmetic, logs, comparisons, if-else and z-scores"),
                                     N_ ("Computed {name} as {formula}"),
                                     compute_settings,
                                     compute };

static const IkSetting recode_settings[] = {
  COLUMN_SETTING (N_ ("A column of conditions"), IK_SETTING_GUESS_FACTOR),
  { .name = "levels",
    .title = N_ ("Levels"),
    .help = N_ ("Levels that get one name are merged, and an empty name makes them missing. Tables "
                "and figures follow this order."),
    .type = IK_SETTING_RECODING },
  { NULL },
};

/* Levels that the setting does not mention keep their names, and come last. */
static IkTable *
recode (const IkStepInput *input, GError **error)
{
  const IkColumn *old = ik_step_find_column (input, "column", error);
  const char *const *pairs = ik_settings_get_list (input->settings, "levels");
  g_autoptr (GHashTable) new_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (IkFactor) factor = NULL;
  g_autofree gint32 *code_of = NULL;
  IkColumn column;

  if (old == NULL)
    return NULL;
  factor = ik_factor_new (old, NULL, IK_CASE_DIFFERENT, NULL);
  column = ik_column_make (&(IkField){
      old->field.name, .flags = IK_COLUMN_ORDERED | (old->field.flags & IK_COLUMN_NATURE) });
  for (; pairs[0] != NULL; pairs += 2)
    {
      g_hash_table_insert (new_names, (char *) pairs[0], (char *) pairs[1]);
      ik_column_add_level (&column, pairs[1]);
    }
  code_of = g_new (gint32, factor->levels->len + 1);
  code_of[0] = -1;
  for (size_t level = 0; level < factor->levels->len; level++)
    {
      const char *name = g_hash_table_lookup (new_names, factor->levels->pdata[level]);

      code_of[level + 1] =
          ik_column_add_level (&column, name != NULL ? name : factor->levels->pdata[level]);
    }
  for (size_t row = 0; row < ik_column_get_n_rows (old); row++)
    g_array_append_val (column.codes, code_of[factor->codes[row] + 1]);
  return ik_table_with_column (input->table, column);
}

const IkStepKind ik_step_recode = { "recode",
                                    N_ ("Recode Levels"),
                                    N_ ("Rename, merge and reorder a column’s levels"),
                                    N_ ("Ordered the levels of {column}[, and recoded {levels}]"),
                                    recode_settings,
                                    recode };

static const IkSetting cut_settings[] = {
  COLUMN_SETTING (N_ ("A column of numbers"), IK_SETTING_GUESS_INTERVAL),
  { .name = "breaks",
    .title = N_ ("Boundaries"),
    .help = N_ ("With spaces between. A value on a boundary goes to the higher class."),
    .type = IK_SETTING_TEXT,
    .initial = "200 2000",
    .flags = IK_SETTING_NEEDED | IK_SETTING_CODE },
  NAME_SETTING ("class"),
  { NULL },
};

static GArray *
read_breaks (const char *text, GError **error)
{
  g_auto (GStrv) words = g_regex_split_simple (",?\\s+|;", text, 0, 0);
  g_autoptr (GArray) breaks = g_array_new (FALSE, FALSE, sizeof (double));

  for (char **word = words; *word != NULL; word++)
    {
      char *end;
      double value = g_ascii_strtod (*word, &end);

      if (*end != '\0' || !isfinite (value)
          || (end > *word && breaks->len > 0
              && value <= g_array_index (breaks, double, breaks->len - 1)))
        {
          ik_fail (error, IK_ERROR_SETTING,
                   _ ("“%s” cannot be a boundary. Give rising numbers, with decimal points and "
                      "with spaces between."),
                   *word);
          return NULL;
        }
      if (end > *word)
        g_array_append_val (breaks, value);
    }
  if (breaks->len == 0)
    ik_fail (error, IK_ERROR_SETTING, _ ("Give at least one boundary."));
  return breaks->len > 0 ? g_steal_pointer (&breaks) : NULL;
}

static char *
name_class (const double *breaks, size_t n_breaks, size_t index)
{
  char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];

  if (index == 0)
    return g_strconcat ("< ", ik_number_spell (breaks[0], high), NULL);
  if (index == n_breaks)
    return g_strconcat ("≥ ", ik_number_spell (breaks[index - 1], low), NULL);
  return g_strconcat (ik_number_spell (breaks[index - 1], low), "–",
                      ik_number_spell (breaks[index], high), NULL);
}

static IkTable *
cut (const IkStepInput *input, GError **error)
{
  const IkColumn *numbers = ik_step_find_numbers (input, "column", error);
  g_autoptr (GArray) breaks =
      numbers != NULL ? read_breaks (ik_settings_get_text (input->settings, "breaks"), error)
                      : NULL;
  IkColumn column;

  if (breaks == NULL)
    return NULL;
  column = ik_column_make (&(IkField){ "", .flags = IK_COLUMN_ORDERED });
  for (size_t i = 0; i <= breaks->len; i++)
    {
      g_autofree char *name = name_class ((const void *) breaks->data, breaks->len, i);

      ik_column_add_level (&column, name);
    }
  for (size_t row = 0; row < numbers->numbers->len; row++)
    {
      double value = ik_column_get_number (numbers, row);
      gint32 code = isnan (value)
                        ? -1
                        : (gint32) ik_count_below ((const void *) breaks->data, breaks->len,
                                                   nextafter (value, INFINITY));

      g_array_append_val (column.codes, code);
    }
  return put_column (input, column, ik_settings_get_text (input->settings, "name"));
}

const IkStepKind ik_step_cut = { "cut",
                                 N_ ("Cut into Classes"),
                                 N_ ("Turn numbers into ordered classes"),
                                 N_ ("Cut {column} at {breaks} into {name}"),
                                 cut_settings,
                                 cut };

static IkChoice
get_type_choice (size_t index)
{
  static const IkChoice choices[IK_N_VARIABLE_TYPES + 1] = {
    [IK_VARIABLE_NUMBER] = { "number", N_ ("Number"), N_ ("numbers") },
    [IK_VARIABLE_CATEGORY] = { "category", N_ ("Category"), N_ ("categories") },
    [IK_VARIABLE_TEXT] = { "text", N_ ("Text"), N_ ("text") },
    [IK_VARIABLE_IDENTIFIER] = { "identifier", N_ ("Identifier"), N_ ("identifiers") },
  };

  return choices[index];
}

static const IkSetting type_settings[] = {
  COLUMN_SETTING (N_ ("The column to read differently"), 0),
  { .name = "type",
    .title = N_ ("Type"),
    .help = N_ ("Identifiers name people or sessions, and keep their spelling"),
    .type = IK_SETTING_CHOICE,
    .initial = "category",
    .get_choice = get_type_choice },
  { NULL },
};

static IkTable *
set_type (const IkStepInput *input, GError **error)
{
  const IkColumn *old = ik_step_find_column (input, "column", error);
  IkVariableType type = ik_settings_get_choice (input->settings, "type");
  IkColumn column;

  if (old == NULL)
    return NULL;
  if (type == IK_VARIABLE_NUMBER)
    {
      column = ik_column_to_numbers (old);
      if (column.why_text == NULL && column.numbers != NULL)
        return ik_table_with_column (input->table, column);
      ik_column_check_numbers (&column, error);
      ik_column_clear (&column);
      return NULL;
    }
  column = ik_column_to_text (old);
  ik_column_set_variable_type (&column, type);
  return ik_table_with_column (input->table, column);
}

const IkStepKind ik_step_type = { "type",
                                  N_ ("Change a Column’s Type"),
                                  N_ ("Number, category, text or identifier"),
                                  N_ ("Read {column} as {type}"),
                                  type_settings,
                                  set_type };

static const IkSetting correct_settings[] = {
  COLUMN_SETTING (N_ ("The cell’s column"), 0),
  { .name = "row",
    .title = N_ ("Row"),
    .help = N_ ("As numbered after the steps before"),
    .type = IK_SETTING_INTEGER,
    .initial = "1",
    .low = 1,
    .high = G_MAXINT32 },
  { .name = "owner",
    .title = N_ ("The row’s writer"),
    .help = N_ (
        "If the data have a column of writers. Checked, in case an earlier step moves the rows."),
    .type = IK_SETTING_TEXT },
  { .name = "was",
    .title = N_ ("Present value"),
    .help = N_ ("Checked too"),
    .type = IK_SETTING_TEXT },
  { .name = "value",
    .title = N_ ("New value"),
    .help = N_ ("Empty makes it missing. Write decimals with a point."),
    .type = IK_SETTING_TEXT },
  { NULL },
};

const char *
ik_step_name_owner (const IkTable *table, size_t row, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  const char *name = ik_guess_person_column (table);

  return name != NULL ? ik_column_spell (ik_table_find_column (table, name, NULL), row, buffer)
                      : NULL;
}

static gboolean
check_place (const IkStepInput *input, const IkColumn *column, size_t row, GError **error)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *found;

  if (row >= ik_column_get_n_rows (column))
    return ik_fail (error, IK_ERROR_SETTING, _ ("There is no row %zu. The last is %zu."), row + 1,
                    ik_column_get_n_rows (column));
  found = ik_step_name_owner (input->table, row, buffer);
  if (g_strcmp0 (found, ik_settings_get_text (input->settings, "owner")) != 0)
    return ik_fail (
        error, IK_ERROR_SETTING,
        _ ("Row %zu belongs to “%s”. If it is the row to correct, give that as its writer."),
        row + 1, found != NULL ? found : "");
  found = ik_column_spell (column, row, buffer);
  return g_strcmp0 (found, ik_settings_get_text (input->settings, "was")) == 0
         || ik_fail (error, IK_ERROR_SETTING,
                     _ ("Row %zu holds “%s”. If that is the cell to correct, give it as the "
                        "present value."),
                     row + 1, found != NULL ? found : "");
}

static gboolean
correct_number (IkColumn *column, size_t row, const char *value, GError **error)
{
  g_autoptr (GArray) shared = column->numbers;
  char *end = NULL;

  column->numbers = g_array_copy (shared);
  ik_column_forget_spellings (column);
  g_array_index (column->numbers, double, row) = value != NULL ? g_ascii_strtod (value, &end) : NAN;
  return value == NULL || (*end == '\0' && isfinite (ik_column_get_number (column, row)))
         || ik_fail (error, IK_ERROR_SETTING,
                     _ ("“%s” is not a number, and column “%s” holds numbers."), value,
                     column->field.name);
}

/* Mending the one slip among numbers makes numbers of the column. */
static IkColumn
correct_text (const IkColumn *old, size_t row, const char *value)
{
  g_auto (IkColumn) text = ik_columns_concatenate (&old, (size_t[]){ old->codes->len }, 1);

  g_array_index (text.codes, gint32, row) = ik_column_add_level (&text, value);
  return old->why_text != NULL ? ik_column_to_numbers (&text) : ik_column_share (&text);
}

static IkTable *
correct (const IkStepInput *input, GError **error)
{
  const IkColumn *old = ik_step_find_column (input, "column", error);
  const char *value = ik_settings_get_text (input->settings, "value");
  size_t row = ik_settings_get_integer (input->settings, "row") - 1;
  g_auto (IkColumn) column = { 0 };

  if (old == NULL || !check_place (input, old, row, error))
    return NULL;
  if (ik_column_get_variable_type (old) != IK_VARIABLE_NUMBER)
    return ik_table_with_column (input->table, correct_text (old, row, value));
  column = ik_column_share (old);
  return correct_number (&column, row, value, error)
             ? ik_table_with_column (input->table, ik_column_share (&column))
             : NULL;
}

const IkStepKind ik_step_correct = {
  "correct",
  N_ ("Correct a Cell"),
  N_ ("Change one value, and keep a record of it"),
  N_ ("Corrected {column} in row {row}[ from {was}][ to {value}]"),
  correct_settings,
  correct
};
