#include "config.h"

#include "differences/ik-compare-settings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-feature-roles.h"
#include "analyses/ik-fit-settings.h"
#include "stats/ik-order.h"

#define MOST_FEATURES 5000

static const IkChoice tests[] = { { "t", N_ ("t test") }, { "ranks", N_ ("Rank test") }, { NULL } };

static const IkChoice units[] = { [IK_UNIT_WRITER] = { "writer", N_ ("Writer") },
                                  [IK_UNIT_PAIR] = { "pair", N_ ("Pair") },
                                  [IK_UNIT_ROW] = { "row", N_ ("Independent row") },
                                  { NULL } };

static const IkChoice alternatives[] = {
  [IK_TWO_SIDED] = { "two-sided", N_ ("Two-sided") },
  [IK_FIRST_GREATER] = { "greater", N_ ("First is higher") },
  [IK_FIRST_LESS] = { "less", N_ ("First is lower") },
  [IK_AS_OBSERVED] = { "observed", N_ ("One-sided, as observed") },
  { NULL },
};

const IkSetting ik_compare_settings[] = {
  { .name = "group",
    .title = N_ ("Conditions"),
    .help = N_ ("The column whose levels are compared"),
    .type = IK_SETTING_COLUMN },
  { .name = "writer",
    .title = N_ ("Writer"),
    .help = N_ ("The column that says whose row it is; found by its name, if none is given"),
    .type = IK_SETTING_COLUMN },
  { .name = "features",
    .title = N_ ("Features"),
    .help = N_ ("The columns to test; all columns of numbers with no other role, if none is given"),
    .type = IK_SETTING_COLUMNS },
  { .name = "test",
    .title = N_ ("Test"),
    .help = N_ ("Paired t or Welch’s t, or by ranks Wilcoxon or Mann-Whitney, as the design needs"),
    .type = IK_SETTING_CHOICE,
    .initial = "t",
    .choices = tests },
  { .name = "q",
    .title = N_ ("False discovery rate"),
    .help = N_ ("The share of discoveries that may be false"),
    .type = IK_SETTING_NUMBER,
    .initial = "0.05" },
  IK_FOR_EACH_SETTING,
  { .name = "as-published",
    .title = N_ ("As published"),
    .help = N_ ("Follow the affect paper, which does not average within writer"),
    .type = IK_SETTING_SWITCH,
    .initial = "no" },
  { .name = "pair",
    .title = N_ ("Pairs"),
    .help = N_ ("The columns whose equal values make two rows a pair; otherwise the writer does"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_EXPERT },
  { .name = "unit",
    .title = N_ ("Count each"),
    .help = N_ ("What a test takes as one observation"),
    .type = IK_SETTING_CHOICE,
    .initial = "writer",
    .flags = IK_SETTING_EXPERT,
    .choices = units },
  { .name = "alternative",
    .title = N_ ("Alternative"),
    .help = N_ ("The direction of difference that is tested for"),
    .type = IK_SETTING_CHOICE,
    .initial = "two-sided",
    .flags = IK_SETTING_EXPERT,
    .choices = alternatives },
  { .name = "other-q",
    .title = N_ ("Other rates"),
    .help = N_ ("False discovery rates at which discoveries are counted too"),
    .type = IK_SETTING_TEXT,
    .initial = "0.05 0.12 0.2",
    .flags = IK_SETTING_EXPERT },
  { .name = "for-each-outcome",
    .title = N_ ("Repeat for groupings"),
    .help = N_ ("Run once with each of these columns as the conditions"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_EXPERT },
  { .name = "with-all",
    .title = N_ ("Also all rows"),
    .help = N_ ("Beside the repeats for each level, run on all rows together"),
    .type = IK_SETTING_SWITCH,
    .initial = "no",
    .flags = IK_SETTING_EXPERT },
  { .name = "permutations",
    .title = N_ ("Permutations"),
    .help = N_ ("For the p values of mutual information"),
    .type = IK_SETTING_INTEGER,
    .initial = "1000",
    .flags = IK_SETTING_EXPERT,
    .high = 1000000 },
  IK_LETTER_CASE_SETTING,
  IK_WITHIN_SETTING,
  { .name = "seed",
    .title = N_ ("Seed"),
    .help = N_ ("The same seed gives the same permutations"),
    .type = IK_SETTING_INTEGER,
    .initial = "1",
    .flags = IK_SETTING_EXPERT,
    .high = G_MAXINT32 },
  { NULL },
};

const char *
ik_compare_find_writer (const IkSettings *settings, const IkTable *table)
{
  return ik_settings_is_open (settings, "writer") ? ik_roles_guess_writer (settings, "group", table)
                                                  : ik_settings_get_text (settings, "writer");
}

GPtrArray *
ik_compare_find_features (const IkSettings *settings, const IkTable *table, GError **error)
{
  const char *const *names = ik_settings_get_list (settings, "features");
  g_autoptr (GPtrArray) columns =
      names[0] == NULL ? ik_roles_guess_features (settings, table) : g_ptr_array_new ();

  for (; *names != NULL; names++)
    {
      const IkColumn *column = ik_table_find_column (table, *names, error);

      if (column == NULL)
        return NULL;
      /* A condition that is a number would be the clearest discovery of all. */
      if (!g_ptr_array_find (columns, column, NULL)
          && !ik_column_is_among (column, ik_settings_get_list (settings, "group"))
          && !ik_column_is_among (column, ik_settings_get_list (settings, "writer")))
        g_ptr_array_add (columns, (void *) column);
    }
  if (columns->len > 0 && columns->len <= MOST_FEATURES)
    return g_steal_pointer (&columns);
  if (columns->len == 0)
    ik_fail (error, IK_ERROR_DATA, _ ("There is no column of numbers to compare."));
  else
    ik_fail (error, IK_ERROR_LIMIT, _ ("There are %u features, and at most %d can be compared."),
             columns->len, MOST_FEATURES);
  return NULL;
}

void
ik_compare_guess (IkSettings *settings, const IkDataset *data)
{
  g_autoptr (GPtrArray) features = NULL;

  ik_settings_suggest (settings, "writer", ik_compare_find_writer (settings, data->table));
  /* The numbers in a table of intervals are no features of sessions. */
  if (data->from_logs)
    return;
  ik_settings_suggest (settings, "group", ik_roles_guess_outcome (settings, data->table));
  features = ik_roles_guess_features (settings, data->table);
  ik_roles_suggest_features (settings, features);
}

static gboolean
add_rate (IkTestOptions *options, double rate, GError **error)
{
  if (!(rate > 0 && rate < 1))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("A false discovery rate is a number between 0 and 1, such as 0.05."));
  for (size_t i = 0; i < options->n_rates; i++)
    if (options->rates[i] == rate)
      return TRUE;
  if (options->n_rates == IK_MOST_RATES)
    return ik_fail (error, IK_ERROR_SETTING, _ ("Choose at most %d false discovery rates."),
                    IK_MOST_RATES);
  options->rates[options->n_rates++] = rate;
  ik_sort (options->rates, options->n_rates);
  return TRUE;
}

gboolean
ik_compare_read_options (const IkSettings *settings, IkTestOptions *options, GError **error)
{
  const char *others = ik_settings_get_text (settings, "other-q");
  g_auto (GStrv) words = g_strsplit_set (others != NULL ? others : "", " ,;", -1);

  *options = (IkTestOptions){
    .by_ranks = ik_settings_get_choice (settings, "test") == 1,
    .alternative = ik_settings_get_choice (settings, "alternative"),
    .n_permutations = ik_settings_get_integer (settings, "permutations"),
    .seed = ik_settings_get_integer (settings, "seed"),
    .q = ik_settings_get_number (settings, "q"),
  };
  for (char **word = words; *word != NULL; word++)
    {
      char *end;
      double rate = g_ascii_strtod (*word, &end);

      if (**word != '\0' && !add_rate (options, *end == '\0' ? rate : NAN, error))
        return FALSE;
    }
  return add_rate (options, options->q, error);
}
