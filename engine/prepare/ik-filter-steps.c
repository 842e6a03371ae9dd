/* Steps that keep rows by their own values. */

#include "config.h"

#include "prepare/ik-formula.h"
#include "prepare/ik-step-private.h"

static const IkChoice actions[] = { { "drop", N_ ("Drop them"), N_ ("Dropped") },
                                    { "keep", N_ ("Keep only them"), N_ ("Kept only") },
                                    { NULL } };

static const IkSetting level_settings[] = {
  { .name = "column",
    .title = N_ ("Column"),
    .help = N_ ("The column of writers or conditions"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_NEEDED | IK_SETTING_GUESS_WRITER },
  { .name = "action",
    .title = N_ ("Chosen levels"),
    .help = N_ ("What happens to their rows"),
    .type = IK_SETTING_CHOICE,
    .initial = "drop",
    .choices = actions },
  { .name = "levels",
    .title = N_ ("Levels"),
    .help = N_ ("The values to drop or keep"),
    .type = IK_SETTING_LEVELS,
    .flags = IK_SETTING_NEEDED },
  { NULL },
};

static IkTable *
filter_levels (const IkStepInput *input, GError **error)
{
  const IkColumn *column = ik_step_find_column (input, "column", error);
  const char *const *chosen = ik_settings_get_list (input->settings, "levels");
  gboolean keeps = ik_settings_get_choice (input->settings, "action") == 1;
  g_autoptr (IkFactor) factor =
      column != NULL ? ik_factor_new (column, NULL, IK_CASE_DIFFERENT, NULL) : NULL;
  g_autofree guint8 *is_chosen = NULL, *flags = NULL;

  if (column == NULL)
    return NULL;
  is_chosen = g_new0 (guint8, factor->levels->len + 1);
  flags = g_new (guint8, ik_column_get_n_rows (column) + 1);
  for (guint level; *chosen != NULL; chosen++)
    if (g_ptr_array_find_with_equal_func (factor->levels, *chosen, g_str_equal, &level))
      is_chosen[level + 1] = TRUE;
    else
      ik_result_warn (input->report, _ ("Column “%s” has no “%s”."), column->field.name, *chosen);
  for (size_t row = 0; row < ik_column_get_n_rows (column); row++)
    flags[row] = is_chosen[factor->codes[row] + 1] == keeps;
  return ik_table_keep (input->table, flags);
}

const IkStepKind ik_step_levels = { "filter-levels",
                                    N_ ("Filter by Level"),
                                    N_ ("Drop or keep chosen writers or conditions"),
                                    N_ ("{action} the rows whose {column} is {levels}"),
                                    level_settings,
                                    filter_levels };

/* With NaN for @high, a row is kept if it differs from @low; a missing value never is. */
static IkTable *
keep_between (const IkTable *table, const IkColumn *column, double low, double high)
{
  g_autofree guint8 *flags = g_new (guint8, column->numbers->len + 1);

  for (size_t row = 0; row < column->numbers->len; row++)
    {
      double value = ik_column_get_number (column, row);

      flags[row] = isnan (high) ? value < low || value > low : value >= low && value <= high;
    }
  return ik_table_keep (table, flags);
}

static const IkChoice tests[] = {
  { "at-least", N_ ("At least"), N_ ("at least") },
  { "above", N_ ("Above"), N_ ("above") },
  { "at-most", N_ ("At most"), N_ ("at most") },
  { "below", N_ ("Below"), N_ ("below") },
  { "equal", N_ ("Equal to"), N_ ("equal to") },
  { "unequal", N_ ("Other than"), N_ ("other than") },
  { NULL },
};

static const IkSetting filter_settings[] = {
  { .name = "column",
    .title = N_ ("Column"),
    .help = N_ ("A column of numbers"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_NEEDED | IK_SETTING_GUESS_INTERVAL },
  { .name = "test",
    .title = N_ ("Keep values"),
    .help = N_ ("Missing values are dropped"),
    .type = IK_SETTING_CHOICE,
    .initial = "at-least",
    .choices = tests },
  { .name = "value",
    .title = N_ ("Value"),
    .help = N_ ("The number to compare with"),
    .type = IK_SETTING_NUMBER,
    .flags = IK_SETTING_NEEDED },
  { NULL },
};

static IkTable *
filter (const IkStepInput *input, GError **error)
{
  const IkColumn *column = ik_step_find_numbers (input, "column", error);
  double value = ik_settings_get_number (input->settings, "value");
  const double bounds[][2] = { { value, INFINITY },  { nextafter (value, INFINITY), INFINITY },
                               { -INFINITY, value }, { -INFINITY, nextafter (value, -INFINITY) },
                               { value, value },     { value, NAN } };
  const double *chosen = bounds[ik_settings_get_choice (input->settings, "test")];

  return column != NULL ? keep_between (input->table, column, chosen[0], chosen[1]) : NULL;
}

const IkStepKind ik_step_filter = { "filter",
                                    N_ ("Filter by Value"),
                                    N_ ("Keep the rows whose number passes a test"),
                                    N_ ("Kept the rows whose {column} is {test} {value}"),
                                    filter_settings,
                                    filter };

static const IkSetting trim_settings[] = {
  { .name = "column",
    .title = N_ ("Column"),
    .help = N_ ("The column of intervals"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_NEEDED | IK_SETTING_GUESS_INTERVAL },
  { .name = "low",
    .title = N_ ("Shortest to keep"),
    .help = N_ ("In the column’s unit"),
    .type = IK_SETTING_NUMBER,
    .initial = "50",
    .flags = IK_SETTING_NEEDED },
  { .name = "high",
    .title = N_ ("Longest to keep"),
    .help = N_ ("In the column’s unit"),
    .type = IK_SETTING_NUMBER,
    .initial = "30000",
    .flags = IK_SETTING_NEEDED },
  { NULL },
};

static IkTable *
trim (const IkStepInput *input, GError **error)
{
  const IkColumn *column = ik_step_find_numbers (input, "column", error);

  return column != NULL
             ? keep_between (input->table, column, ik_settings_get_number (input->settings, "low"),
                             ik_settings_get_number (input->settings, "high"))
             : NULL;
}

const IkStepKind ik_step_trim = {
  "trim",
  N_ ("Trim"),
  N_ ("Drop very short and very long intervals; 50 ms to 30 s is usual"),
  N_ ("Kept the rows whose {column} is from {low} to {high}"),
  trim_settings,
  trim
};

static const IkSetting condition_settings[] = {
  { .name = "formula",
    .title = N_ ("Condition"),
    .help = N_ ("Such as: clean = 1 and not missing(score)"),
    .type = IK_SETTING_TEXT,
    .flags = IK_SETTING_NEEDED | IK_SETTING_CODE },
  { NULL },
};

static IkTable *
filter_by_formula (const IkStepInput *input, GError **error)
{
  g_auto (IkColumn) truth = { 0 };

  if (!ik_formula_evaluate (ik_settings_get_text (input->settings, "formula"), input->table, &truth,
                            error))
    return NULL;
  if (truth.numbers != NULL)
    return keep_between (input->table, &truth, 0, NAN);
  ik_fail (error, IK_ERROR_SETTING,
           _ ("The formula gives text. Compare it with something, as in task = \"copy\"."));
  return NULL;
}

const IkStepKind ik_step_condition = { "filter-formula",
                                       N_ ("Filter by Formula"),
                                       N_ ("Keep the rows for which a condition holds"),
                                       N_ ("Kept the rows where {formula}"),
                                       condition_settings,
                                       filter_by_formula };
