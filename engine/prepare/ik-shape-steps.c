/* Steps that change what a row stands for. */

#include "config.h"

#include "prepare/ik-step-private.h"
#include "stats/ik-descriptives.h"
#include "stats/ik-order.h"

#define MOST_NEW_COLUMNS 1000
#define MOST_ROWS 200000000

/* The named columns, with a row for each group. */
static GArray *
take_keys (const IkTable *table, const char *const *names, const IkGroups *groups)
{
  g_autoptr (GArray) firsts = ik_groups_list_firsts (groups);
  GArray *columns = ik_columns_new ();

  for (; *names != NULL; names++)
    ik_columns_add (columns, ik_column_take (ik_table_find_column (table, *names, NULL), firsts));
  return columns;
}

typedef enum
{
  COUNT,
  MEAN,
  SD,
  SUM,
  MEDIAN,
  MINIMUM,
  MAXIMUM,
  N_STATISTICS
} Statistic;

static const IkChoice statistics[N_STATISTICS + 1] = {
  [COUNT] = { "n", N_ ("Count") },
  [MEAN] = { "mean", N_ ("Mean") },
  [SD] = { "sd", N_ ("SD") },
  [SUM] = { "sum", N_ ("Sum") },
  [MEDIAN] = { "median", N_ ("Median") },
  [MINIMUM] = { "min", N_ ("Minimum") },
  [MAXIMUM] = { "max", N_ ("Maximum") },
};

static const IkSetting summarise_settings[] = {
  { .name = "by",
    .title = N_ ("Groups"),
    .help = N_ ("There will be a row for each combination of these"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_GUESS_WRITER },
  { .name = "columns",
    .title = N_ ("Values"),
    .help = N_ ("The columns of numbers to summarise"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_NEEDED | IK_SETTING_GUESS_INTERVAL },
  { .name = "statistics",
    .title = N_ ("Statistics"),
    .help = N_ ("Missing values are left out"),
    .type = IK_SETTING_CHOICES,
    .initial = "n,mean,sd",
    .choices = statistics },
  { NULL },
};

static void
add_statistics (GArray *columns, const IkColumn *values, const IkGroups *groups,
                const char *const *wanted)
{
  g_auto (IkGroupedValues) grouped = ik_groups_gather (groups, values);
  gboolean sorts = g_strv_contains (wanted, "median") || g_strv_contains (wanted, "min")
                   || g_strv_contains (wanted, "max");
  IkColumn made[N_STATISTICS];

  for (size_t s = 0; s < N_STATISTICS; s++)
    {
      g_autofree char *name = g_strconcat (values->field.name, "_", statistics[s].name, NULL);

      made[s] = ik_column_make (&(IkField){ name, NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL });
    }
  for (size_t g = 0; g < groups->n; g++)
    {
      double *own = grouped.values + grouped.starts[g];
      size_t n = grouped.starts[g + 1] - grouped.starts[g];
      IkMomentSummary moments = ik_moments_of (own, n);

      ik_sort (own, sorts ? n : 0);
      ik_column_append_number (&made[COUNT], moments.n);
      ik_column_append_number (&made[MEAN], moments.mean);
      ik_column_append_number (&made[SD], moments.sd);
      ik_column_append_number (&made[SUM], moments.sum);
      ik_column_append_number (&made[MEDIAN], ik_quantile (own, n, 0.5));
      ik_column_append_number (&made[MINIMUM], ik_quantile (own, n, 0));
      ik_column_append_number (&made[MAXIMUM], ik_quantile (own, n, 1));
    }
  for (size_t s = 0; s < N_STATISTICS; s++)
    if (g_strv_contains (wanted, statistics[s].name))
      ik_columns_add_uniquely (columns, made[s]);
    else
      ik_column_clear (&made[s]);
}

static IkTable *
summarise (const IkStepInput *input, GError **error)
{
  const char *const *by = ik_settings_get_list (input->settings, "by");
  g_autoptr (IkGroups) groups = ik_groups_new_by (input->table, by, error);
  g_autoptr (GArray) columns = groups != NULL ? take_keys (input->table, by, groups) : NULL;

  if (groups == NULL)
    return NULL;
  for (const char *const *name = ik_settings_get_list (input->settings, "columns"); *name != NULL;
       name++)
    {
      const IkColumn *values = ik_table_find_numbers (input->table, *name, error);

      if (values == NULL)
        return NULL;
      add_statistics (columns, values, groups,
                      ik_settings_get_list (input->settings, "statistics"));
    }
  return ik_table_new_from_columns (g_steal_pointer (&columns));
}

const IkStepKind ik_step_summarise = { "summarise",
                                       N_ ("Summarise by Group"),
                                       N_ ("Make one row for each writer or condition"),
                                       N_ ("Summarised {columns}[ by {by}] ({statistics})"),
                                       summarise_settings,
                                       summarise };

static const IkSetting lengthen_settings[] = {
  { .name = "columns",
    .title = N_ ("Columns to gather"),
    .help = N_ ("Each becomes a row"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_NEEDED },
  { .name = "names",
    .title = N_ ("Column for their names"),
    .help = N_ ("A new column"),
    .type = IK_SETTING_TEXT,
    .initial = "name",
    .flags = IK_SETTING_NEEDED },
  { .name = "values",
    .title = N_ ("Column for their values"),
    .help = N_ ("A new column"),
    .type = IK_SETTING_TEXT,
    .initial = "value",
    .flags = IK_SETTING_NEEDED },
  { NULL },
};

static IkTable *
lengthen (const IkStepInput *input, GError **error)
{
  const char *const *gathered = ik_settings_get_list (input->settings, "columns");
  size_t n_parts = g_strv_length ((GStrv) gathered), n_rows = ik_table_get_n_rows (input->table);
  g_autofree const IkColumn **parts = g_new (const IkColumn *, n_parts);
  g_autofree size_t *lengths = g_new (size_t, n_parts);
  g_autoptr (GArray) rows = ik_rows_new (0);
  g_auto (IkColumn) names = ik_column_make (
      &(IkField){ ik_settings_get_text (input->settings, "names"), .flags = IK_COLUMN_ORDERED });
  GArray *columns;
  IkColumn values;

  if (n_parts * n_rows > MOST_ROWS)
    {
      ik_fail (error, IK_ERROR_LIMIT, _ ("This would make %zu rows, and the limit is %d."),
               n_parts * n_rows, MOST_ROWS);
      return NULL;
    }
  for (size_t i = 0; i < n_parts; i++)
    {
      parts[i] = ik_table_find_column (input->table, gathered[i], error);
      lengths[i] = n_rows;
      if (parts[i] == NULL)
        return NULL;
      for (guint32 row = 0, code = ik_column_add_level (&names, parts[i]->field.name); row < n_rows;
           row++)
        {
          g_array_append_val (rows, row);
          g_array_append_val (names.codes, code);
        }
    }
  columns = ik_columns_new ();
  for (size_t i = 0; i < ik_table_get_n_columns (input->table); i++)
    if (!ik_column_is_among (ik_table_get_column (input->table, i), gathered))
      ik_columns_add (columns, ik_column_take (ik_table_get_column (input->table, i), rows));
  values = ik_columns_concatenate (parts, lengths, n_parts);
  values.field =
      (IkField){ ik_text_intern (ik_settings_get_text (input->settings, "values")), NULL,
                 values.field.type, IK_DECIMALS_ALL, values.field.flags & IK_COLUMN_NATURE };
  ik_columns_add_uniquely (columns, ik_column_share (&names));
  ik_columns_add_uniquely (columns, values);
  return ik_table_new_from_columns (columns);
}

const IkStepKind ik_step_lengthen = { "pivot-long",
                                      N_ ("Pivot to Long"),
                                      N_ ("Gather several columns into rows"),
                                      N_ ("Gathered {columns} into {names} and {values}"),
                                      lengthen_settings,
                                      lengthen };

static const IkSetting widen_settings[] = {
  { .name = "by",
    .title = N_ ("Rows"),
    .help = N_ ("There will be a row for each combination of these"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_NEEDED | IK_SETTING_GUESS_WRITER },
  { .name = "names",
    .title = N_ ("Names from"),
    .help = N_ ("Each of its levels becomes a column"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_NEEDED },
  { .name = "values",
    .title = N_ ("Values from"),
    .help = N_ ("What fills the new columns"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_NEEDED },
  { NULL },
};

/* For each level of @names, the row that each group has at it. */
static GPtrArray *
place_rows (const IkStepInput *input, const IkGroups *groups, const IkFactor *names, GError **error)
{
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  if (names->levels->len > MOST_NEW_COLUMNS || names->levels->len * groups->n > MOST_ROWS)
    {
      ik_fail (error, IK_ERROR_LIMIT,
               _ ("This would make %u columns of %zu rows, which is too many. Choose a column with "
                  "fewer levels."),
               names->levels->len, groups->n);
      return NULL;
    }
  for (size_t level = 0; level < names->levels->len; level++)
    {
      GArray *rows = g_array_set_size (ik_rows_new (groups->n), groups->n);

      memset (rows->data, 0xff, groups->n * sizeof (guint32));
      g_ptr_array_add (places, rows);
    }
  for (guint32 row = 0; row < groups->n_rows; row++)
    {
      guint32 *place = names->codes[row] >= 0
                           ? &g_array_index ((GArray *) places->pdata[names->codes[row]], guint32,
                                             groups->of_row[row])
                           : NULL;
      g_autofree char *key =
          place == NULL || *place != IK_NO_ROW
              ? ik_table_name_row (input->table, ik_settings_get_list (input->settings, "by"), row)
              : NULL;

      if (place == NULL)
        ik_fail (error, IK_ERROR_DATA,
                 _ ("A row of “%s” has no name for its column. Filter such rows out first."), key);
      else if (key != NULL)
        ik_fail (error, IK_ERROR_DATA,
                 _ ("“%s” has more than one row for “%s”. Summarise by group first."), key,
                 (const char *) names->levels->pdata[names->codes[row]]);
      if (key != NULL || place == NULL)
        return NULL;
      *place = row;
    }
  return g_steal_pointer (&places);
}

static IkTable *
widen (const IkStepInput *input, GError **error)
{
  const char *const *by = ik_settings_get_list (input->settings, "by");
  const IkColumn *name_column = ik_step_find_column (input, "names", error);
  const IkColumn *values =
      name_column != NULL ? ik_step_find_column (input, "values", error) : NULL;
  g_autoptr (IkGroups) groups = values != NULL ? ik_groups_new_by (input->table, by, error) : NULL;
  g_autoptr (IkFactor) names =
      groups != NULL ? ik_factor_new (name_column, NULL, IK_CASE_DIFFERENT, NULL) : NULL;
  g_autoptr (GPtrArray) places = groups != NULL ? place_rows (input, groups, names, error) : NULL;
  GArray *columns;

  if (places == NULL)
    return NULL;
  columns = take_keys (input->table, by, groups);
  for (size_t level = 0; level < places->len; level++)
    {
      IkColumn column = ik_column_take (values, places->pdata[level]);

      column.field.name = ik_text_intern (names->levels->pdata[level]);
      ik_columns_add_uniquely (columns, column);
    }
  return ik_table_new_from_columns (columns);
}

const IkStepKind ik_step_widen = { "pivot-wide",
                                   N_ ("Pivot to Wide"),
                                   N_ ("Spread a column’s levels into columns"),
                                   N_ ("Spread {values} into a column for each {names}, by {by}"),
                                   widen_settings,
                                   widen };
