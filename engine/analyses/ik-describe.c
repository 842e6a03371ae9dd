#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-column-guess.h"
#include "analyses/ik-distribution-figures.h"
#include "analyses/ik-kind.h"
#include "analyses/ik-range-figure.h"
#include "base/ik-text.h"
#include "stats/ik-descriptives.h"
#include "stats/ik-order.h"
#include "table/ik-factor.h"

#define USUAL_THRESHOLD "2000"
#define MOST_GROUPS 10000
#define MOST_HISTOGRAMS 36

static const IkSetting settings[] = {
  { .name = "column",
    .title = N_ ("Values"),
    .help = N_ ("The column of numbers to describe"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_NEEDED | IK_SETTING_GUESS_INTERVAL },
  { .name = "by",
    .title = N_ ("Groups"),
    .help = N_ ("The columns whose levels are described apart"),
    .type = IK_SETTING_COLUMNS },
  { .name = "writer",
    .title = N_ ("Writers"),
    .help = N_ ("With this column, means and their intervals are over writers and not over rows"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_GUESS_WRITER },
  { .name = "threshold",
    .title = N_ ("Pause threshold"),
    .help = N_ ("Intervals of at least this many ms count as pauses"),
    .type = IK_SETTING_NUMBER,
    .initial = USUAL_THRESHOLD,
    .low = 50,
    .high = 10000 },
  IK_FOR_EACH_SETTING,
  IK_FOR_EACH_OUTCOME_SETTING,
  { NULL },
};

static void
guess (IkSettings *values, const IkDataset *data)
{
  g_autoptr (GPtrArray) by = NULL;

  ik_guess_flagged_settings (values, data->table);
  by = ik_guess_factor_columns (data->table, ik_settings_get_text (values, "column"),
                                ik_settings_get_text (values, "writer"));
  ik_settings_suggest (values, "by", data->from_logs ? "location" : by->pdata[0]);
}

static IkTable *
tabulate (const IkDistributions *self, const IkGroups *groups)
{
#define STATISTIC(name, title)                                                                     \
  {                                                                                                \
    name, title, IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT                                         \
  }
  static const IkField fields[] = {
    { "group", N_ ("Group"), .flags = IK_COLUMN_ORDERED },
    { "n", N_ ("n"), IK_COLUMN_NUMBER },
    { "missing", N_ ("Missing"), IK_COLUMN_NUMBER },
    STATISTIC ("mean", N_ ("Mean")),
    STATISTIC ("sd", N_ ("SD")),
    STATISTIC ("min", N_ ("Min")),
    STATISTIC ("q25", N_ ("25%")),
    STATISTIC ("median", N_ ("Median")),
    STATISTIC ("q75", N_ ("75%")),
    STATISTIC ("max", N_ ("Max")),
    { "pause_share", N_ ("Pause share"), IK_COLUMN_NUMBER, 3 },
  };
#undef STATISTIC
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields) - (isnan (self->threshold) ? 1 : 0));
  g_autofree double *sizes = g_new0 (double, groups->n + 1);

  for (size_t row = 0; row < groups->n_rows; row++)
    sizes[groups->of_row[row]]++;
  for (size_t g = 0; g < groups->n; g++)
    {
      const double *values = self->grouped.values + self->grouped.starts[g];
      size_t n = self->grouped.starts[g + 1] - self->grouped.starts[g];
      IkMomentSummary moments = ik_moments_of (values, n);

      ik_table_push_text (table, self->names[g]);
      ik_table_push_number (table, moments.n);
      ik_table_push_number (table, sizes[g] - moments.n);
      ik_table_push_number (table, moments.mean);
      ik_table_push_number (table, moments.sd);
      for (int quarter = 0; quarter <= 4; quarter++)
        ik_table_push_number (table, ik_quantile (values, n, quarter / 4.0));
      if (!isnan (self->threshold))
        ik_table_push_number (table, (double) (n - ik_count_below (values, n, self->threshold))
                                         / moments.n);
    }
  return table;
}

/* Each writer's mean in each group, as if those were the rows. */
static IkGroupedValues
average_writers (const IkGroups *groups, const IkColumn *values, const IkColumn *writers)
{
  g_autoptr (IkGroups) cells = ik_groups_new (groups->n_rows);
  g_autoptr (GArray) firsts = NULL;
  g_auto (IkGroupedValues) by_cell = { 0 };
  IkGroupedValues means = { NULL, g_new0 (size_t, groups->n + 1) };
  size_t n = 0;

  ik_groups_split_by_codes (cells, (const gint32 *) groups->of_row, groups->n);
  ik_groups_split (cells, writers);
  firsts = ik_groups_list_firsts (cells);
  by_cell = ik_groups_gather (cells, values);
  means.values = g_new (double, cells->n + 1);
  for (size_t cell = 0; cell < cells->n; cell++)
    {
      guint32 row = g_array_index (firsts, guint32, cell);
      IkMomentSummary own = ik_moments_of (by_cell.values + by_cell.starts[cell],
                                           by_cell.starts[cell + 1] - by_cell.starts[cell]);

      if (own.n > 0 && !ik_column_is_missing (writers, row))
        means.values[n++] = own.mean;
      means.starts[groups->of_row[row] + 1] = n;
    }
  return means;
}

static void
add_means (IkResult *result, const IkDistributions *self, const IkGroupedValues *units,
           gboolean of_writers)
{
  const IkField fields[] = {
    { "group", N_ ("Group"), .flags = IK_COLUMN_ORDERED },
    { "n", of_writers ? N_ ("Writers") : N_ ("Rows"), IK_COLUMN_NUMBER },
    IK_BOUNDED_FIELDS ("mean", N_ ("Mean"), IK_DECIMALS_SIGNIFICANT),
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  const char *caption =
      of_writers
          ? _ ("The mean of the writers’ own means, with its 95% t interval.")
          : _ ("The mean of the rows, with a 95% t interval that takes them as independent.");
  IkFigure *figure;

  for (size_t g = 0; g < self->n_groups; g++)
    {
      IkMomentSummary moments =
          ik_moments_of (units->values + units->starts[g], units->starts[g + 1] - units->starts[g]);

      ik_table_push_text (table, self->names[g]);
      ik_table_push_number (table, moments.n);
      ik_table_push_number (table, moments.mean);
      ik_table_push_number (table, moments.mean - ik_moments_get_margin (&moments));
      ik_table_push_number (table, moments.mean + ik_moments_get_margin (&moments));
    }
  figure = self->n_groups > 1 ? ik_range_figure_new (table) : NULL;
  if (figure != NULL)
    ik_result_add (result, (IkItem){ "means", _ ("Means by group"), caption, .figure = figure });
  ik_result_add (result, (IkItem){ "means", _ ("Means"), caption,
                                   figure != NULL ? IK_ITEM_FOLDED : IK_ITEM_SHOWN, table });
}

static void
add_figures (IkResult *result, const IkDistributions *self)
{
  IkFigure *logged = self->n_groups <= MOST_HISTOGRAMS ? ik_distributions_plot (self, TRUE) : NULL;
  IkFigure *raw = self->n_groups <= MOST_HISTOGRAMS ? ik_distributions_plot (self, FALSE) : NULL;

  if (logged != NULL)
    ik_result_add (result,
                   (IkItem){ "histogram-log", _ ("Distribution on a log scale"),
                             _ ("Values of 0 or less have no place on this scale."),
                             self->are_ms ? IK_ITEM_SHOWN : IK_ITEM_FOLDED, .figure = logged });
  if (raw != NULL)
    ik_result_add (
        result,
        (IkItem){ "histogram", _ ("Distribution"),
                  self->are_ms ? _ ("The axis stops short of the longest intervals.") : NULL,
                  .figure = raw });
  if (self->n_groups > MOST_HISTOGRAMS)
    ik_result_note (result, _ ("Histograms are drawn for at most %d groups."), MOST_HISTOGRAMS);
  if (self->n_groups <= IK_MOST_RANGE_ROWS)
    ik_result_add (result, (IkItem){ "boxes", _ ("Box plot"),
                                     _ ("Boxes span the quartiles, and whiskers the values within "
                                        "1.5 box lengths. Of very many outliers, some are drawn."),
                                     .figure = ik_distributions_plot_boxes (self) });
}

static char *
write_headline (const IkDistributions *self)
{
  size_t n = self->grouped.starts[self->n_groups], n_pauses = 0;
  IkMomentSummary moments = ik_moments_of (self->grouped.values, n);
  g_autofree char *count = ik_format_fixed (moments.n, 0), *mean = ik_format_number (moments.mean),
                  *sd = ik_format_number (moments.sd);

  for (size_t i = 0; i < n; i++)
    n_pauses += self->grouped.values[i] >= self->threshold;
  if (isnan (self->threshold))
    return g_strdup_printf (_ ("The %s values of “%s” have a mean of %s (SD %s)."), count,
                            self->column, mean, sd);
  return g_strdup_printf (
      _ ("The %s values of “%s” have a mean of %s (SD %s), and %.1f%% are pauses."), count,
      self->column, mean, sd, 100 * (double) n_pauses / moments.n);
}

static IkResult *
describe (const IkSettings *values, const IkDataset *data, const IkGroups *groups,
          const IkColumn *column, const IkColumn *writers)
{
  const char *const *by = ik_settings_get_list (values, "by");
  IkResult *result = ik_result_new_from_data (_ (ik_kind_describe.title), data);
  g_autoptr (GArray) firsts = ik_groups_list_firsts (groups);
  g_auto (GStrv) names = g_new0 (char *, groups->n + 1);
  g_auto (IkGroupedValues) grouped = ik_groups_gather (groups, column);
  g_auto (IkGroupedValues) of_writers =
      writers != NULL ? average_writers (groups, column, writers) : (IkGroupedValues){ NULL };
  IkDistributions self = { column->field.name, grouped, groups->n, names,
                           ik_column_looks_like_intervals (column) };

  self.threshold = self.are_ms ? ik_settings_get_number (values, "threshold") : NAN;
  for (size_t g = 0; g < groups->n; g++)
    {
      names[g] = by[0] != NULL
                     ? ik_table_name_row (data->table, by, g_array_index (firsts, guint32, g))
                     : g_strdup (_ ("all"));
      ik_sort (grouped.values + grouped.starts[g], grouped.starts[g + 1] - grouped.starts[g]);
    }
  result->headline = write_headline (&self);
  if (!self.are_ms && g_strcmp0 (ik_settings_get_text (values, "threshold"), USUAL_THRESHOLD) != 0)
    ik_result_note (result, _ ("The pause threshold is for columns of ms that are named like "
                               "intervals, such as “interval” or “iki”."));
  if (data->from_logs)
    ik_result_note (
        result,
        _ ("Every row counts here, clean or not. To leave some out, add a step to the data."));
  if (!isnan (self.threshold))
    ik_result_explain (result, _ ("Intervals of at least %s ms counted as pauses."),
                       ik_settings_get_text (values, "threshold"));
  ik_result_add (
      result,
      (IkItem){ "descriptives", _ ("Descriptives"),
                isnan (self.threshold) ? NULL : _ ("Pauses are given as a share of the values."),
                .table = tabulate (&self, groups) });
  add_figures (result, &self);
  add_means (result, &self, writers != NULL ? &of_writers : &grouped, writers != NULL);
  return result;
}

static IkResult *
run (const IkSettings *given, const IkDataset *data, IkProgress *progress, GError **error)
{
  g_autoptr (IkSettings) values = ik_settings_copy (given);
  const char *writer;
  const IkColumn *column, *writers = NULL;
  g_autoptr (IkGroups) groups = NULL;

  ik_settings_suggest (values, "column", ik_guess_interval_column (data->table));
  ik_settings_suggest (values, "writer", data->from_logs ? "writer" : NULL);
  writer = ik_settings_get_text (values, "writer");
  column = ik_settings_check_needed (values, error)
               ? ik_table_find_numbers (data->table, ik_settings_get_text (values, "column"), error)
               : NULL;
  groups = column != NULL
               ? ik_groups_new_by (data->table, ik_settings_get_list (values, "by"), error)
               : NULL;
  if (groups != NULL && writer != NULL)
    writers = ik_table_find_column (data->table, writer, error);
  if (groups == NULL || (writer != NULL && writers == NULL))
    return NULL;
  if (groups->n > MOST_GROUPS)
    {
      ik_fail (error, IK_ERROR_LIMIT,
               _ ("These columns make %zu groups, and the limit is %d. Choose columns with fewer "
                  "levels."),
               groups->n, MOST_GROUPS);
      return NULL;
    }
  /* A group that is one writer has only its rows to vary over. */
  return describe (values, data, groups, column,
                   writers != NULL && ik_column_count_levels (writers) > 1
                           && !ik_column_is_among (writers, ik_settings_get_list (values, "by"))
                       ? writers
                       : NULL);
}

const IkKind ik_kind_describe = {
  .name = "describe",
  .title = N_ ("Descriptives"),
  .summary = N_ ("Summarise and plot a column, by group"),
  .settings = settings,
  .takes_data = TRUE,
  .is_quick = TRUE,
  .outcome = "column",
  .side_by_side = (const char *const[]){ "descriptives", "means", NULL },
  .guess = guess,
  .run = run,
};
