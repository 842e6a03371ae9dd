/* The copy paper's figures of the data, for the rows that a fit would take. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-column-guess.h"
#include "analyses/ik-fit-settings.h"
#include "analyses/ik-kind.h"
#include "analyses/ik-overview-figures.h"
#include "base/ik-text.h"
#include "stats/ik-descriptives.h"
#include "stats/ik-order.h"
#include "table/ik-reshape.h"

#define MOST_CHOSEN 6

static const IkSetting settings[] = {
  IK_INTERVAL_AND_WRITER_SETTINGS,
  { .name = "position",
    .title = N_ ("Positions"),
    .help = N_ ("The column of places in a copy task’s target"),
    .type = IK_SETTING_COLUMN },
  IK_BIGRAMS_SETTING,
  { .name = "show",
    .title = N_ ("Writers to show"),
    .help = N_ ("Up to 6; none takes the fastest, a middling one and the slowest"),
    .type = IK_SETTING_LEVELS,
    .levels_of = "writer" },
  IK_FOR_EACH_SETTING,
  IK_UNIT_SETTING,
  IK_LETTER_CASE_SETTING,
  { NULL },
};

static void
copy_shared_settings (const IkSettings *from, IkSettings *to)
{
  for (const IkSetting *setting = settings; setting->name != NULL; setting++)
    if (ik_settings_find (from, setting->name) != NULL
        && ik_settings_find (to, setting->name) != NULL
        && !ik_settings_is_open (from, setting->name))
      ik_settings_suggest_list (to, setting->name, ik_settings_get_list (from, setting->name));
}

static void
guess_position (IkSettings *values, const IkDataset *data)
{
  if (ik_table_find_numbers (data->table, "position", NULL) != NULL)
    ik_settings_suggest (values, "position", "position");
}

static void
guess (IkSettings *values, const IkDataset *data)
{
  g_autoptr (IkSettings) of_fit = ik_settings_new (ik_fit_settings);

  ik_fit_settings_guess (of_fit, data);
  copy_shared_settings (of_fit, values);
  guess_position (values, data);
}

static IkStudy *
select_rows (const IkSettings *values, const IkDataset *data, IkResult *result, GError **error)
{
  g_autoptr (IkSettings) of_fit = ik_settings_new (ik_fit_settings);
  g_autoptr (GArray) no_models = g_array_new (FALSE, FALSE, sizeof (IkIntervalModel));

  copy_shared_settings (values, of_fit);
  ik_settings_suggest (of_fit, "by", NULL);
  ik_settings_suggest (of_fit, "item", NULL);
  return ik_fit_settings_make_study (of_fit, no_models, data, result, error);
}

static int
compare_by_level (const void *a, const void *b, void *data)
{
  const double *levels = data;
  double first = levels[*(const guint32 *) a], second = levels[*(const guint32 *) b];

  return (first > second) - (first < second);
}

/* With one cell, a design's groups are its writers. */
static GArray *
choose_typical (const IkDesign *design)
{
  size_t n = design->n_groups;
  g_autoptr (GArray) order = ik_rows_new_all (n);
  g_autofree double *levels = g_new0 (double, n);
  GArray *chosen = ik_rows_new (0);

  for (const IkGroup *group = design->groups; group < design->groups + n; group++)
    for (size_t i = group->first; i < group->first + group->n_values; i++)
      levels[group->writer] += design->weight[i] * log (design->interval_ms[i]) / group->n_rows;
  g_array_sort_with_data (order, compare_by_level, levels);
  for (size_t i = 0; i < MIN (n, 3); i++)
    g_array_append_val (chosen, g_array_index (order, guint32, n < 3 ? i : i * (n - 1) / 2));
  return chosen;
}

static GArray *
choose_writers (const IkStudy *study, const char *const *names, IkResult *result)
{
  g_autoptr (GArray) chosen = ik_rows_new (0);

  if (g_strv_length ((GStrv) names) > MOST_CHOSEN)
    ik_result_note (result, _ ("Only the first %d of the chosen writers are shown."), MOST_CHOSEN);
  for (; *names != NULL && chosen->len < MOST_CHOSEN; names++)
    {
      guint32 writer = 0;

      while (writer < study->design->n_writers
             && !g_str_equal (ik_study_name_writer (study, writer), *names))
        writer++;
      if (writer < study->design->n_writers)
        g_array_append_val (chosen, writer);
      else
        ik_result_warn (result, _ ("There are no intervals of the writer “%s” to show."), *names);
    }
  if (chosen->len == 0 && study->design->n_writers > 3)
    ik_result_note (result, _ ("Shown are the fastest writer, a middling one and the slowest. "
                               "Choose others under “Writers to show” (--show)."));
  return chosen->len > 0 ? g_steal_pointer (&chosen) : choose_typical (study->design);
}

static char *
write_headline (const double *interval_ms, size_t n)
{
  g_autofree double *ms = g_memdup2 (interval_ms, n * sizeof (double));
  g_autofree char *count = ik_format_fixed ((double) n, 0);
  g_autofree char *mean = ik_format_fixed (ik_moments_of (ms, n).mean, 0);
  g_autofree char *median = ik_format_fixed (ik_select_quantile (ms, n, 0.5), 0);

  return g_strdup_printf (_ ("The %s intervals have a mean of %s ms and a median of %s ms."), count,
                          mean, median);
}

static void
warn_of_pooling (IkResult *result, const IkStudy *study, const IkDataset *data)
{
  if (ik_dataset_is_aligned (data) && g_str_equal (ik_guess_aligned_item (data->table), "bigram"))
    ik_result_note (result,
                    _ ("The sessions have different targets, so a position is not one bigram."));
  for (const char *const *name = (const char *[]){ "component", "task", NULL }; *name != NULL;
       name++)
    {
      const IkColumn *column = ik_table_find_column (study->table, *name, NULL);
      g_autoptr (IkFactor) tasks =
          column != NULL ? ik_factor_new (column, study->rows, IK_CASE_DIFFERENT, NULL) : NULL;

      if (tasks != NULL && tasks->levels->len > 1)
        ik_result_warn (result,
                        _ ("Each position pools the %u levels of “%s”. To keep their targets "
                           "apart, repeat for each (--for-each %s)."),
                        tasks->levels->len, *name, *name);
    }
}

static IkResult *
run (const IkSettings *given, const IkDataset *data, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new_from_data (_ (ik_kind_overview.title), data);
  g_autoptr (IkSettings) values = ik_settings_copy (given);
  g_autoptr (IkStudy) study = select_rows (values, data, result, error);
  const IkDesign *design = study != NULL ? study->design : NULL;
  g_autoptr (GArray) chosen = NULL;
  g_autofree double *interval_ms = NULL;
  g_autofree guint32 *writer = NULL;
  const IkColumn *positions;
  IkOverview overview;

  if (design == NULL)
    return NULL;
  interval_ms = g_new (double, design->n_rows);
  writer = g_new (guint32, design->n_rows);
  for (size_t row = 0; row < design->n_rows; row++)
    {
      interval_ms[row] = design->interval_ms[design->value_of_row[row]];
      writer[row] = design->groups[ik_design_find_group (design, design->value_of_row[row])].writer;
    }
  chosen = choose_writers (study, ik_settings_get_list (values, "show"), result);
  overview = (IkOverview){ study, interval_ms, writer, design->n_groups, chosen };
  result->headline = write_headline (interval_ms, design->n_rows);
  ik_overview_add_normals (result, &overview);
  ik_overview_add_centres (result, &overview);
  guess_position (values, data);
  if (ik_settings_get_text (values, "position") == NULL)
    return g_steal_pointer (&result);
  positions = ik_table_find_numbers (data->table, ik_settings_get_text (values, "position"), error);
  if (positions == NULL)
    return NULL;
  warn_of_pooling (result, study, data);
  ik_overview_add_positions (result, &overview, positions);
  return g_steal_pointer (&result);
}

const IkKind ik_kind_overview = {
  .name = "overview",
  .title = N_ ("Writers and positions"),
  .summary = N_ ("Plot single writers’ intervals, and those along a copy task’s target"),
  .settings = settings,
  .takes_data = TRUE,
  .is_quick = TRUE,
  .side_by_side = (const char *const[]){ NULL },
  .guess = guess,
  .run = run,
};
