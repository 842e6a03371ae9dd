#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "differences/ik-false-discovery.h"
#include "differences/ik-findings.h"
#include "table/ik-reshape.h"

#define LONGEST_LEVEL_CHARS 12

static void
push_numbers (IkTable *table, const double *numbers, size_t n)
{
  for (size_t i = 0; i < n; i++)
    ik_table_push_number (table, numbers[i]);
}

static const char *
make_title (const char *format, const char *level)
{
  g_autofree char *shown = ik_text_shorten (level != NULL ? level : "", LONGEST_LEVEL_CHARS);
  g_autofree char *title = g_strdup_printf (format, shown);

  return ik_text_intern (title);
}

static double
count_observations (const IkFindings *self, const IkFinding *finding)
{
  return finding->moments[0].n + (self->design->paired ? 0 : finding->moments[1].n);
}

/* A statistic that is not the test's, or a second condition that there is not, stays off screen. */
static IkColumnFlags
show_if (gboolean is_shown)
{
  return is_shown ? 0 : IK_COLUMN_FILE_ONLY;
}

static gboolean
has_units (const IkFindings *self, IkValueScale scale)
{
  for (size_t i = 0; i < self->n; i++)
    if (ik_find_feature_unit (self->all[i].column->field.name, scale) != NULL)
      return TRUE;
  return FALSE;
}

static IkTable *
make_tests (const IkFindings *self)
{
  gboolean by_ranks = self->options.by_ranks;
  const char *statistic = self->design->paired ? "W" : "U";
  const IkField fields[] = {
    { "feature", N_ ("Code"), .flags = show_if (has_units (self, IK_VALUES_ABSOLUTE)) },
    { "plain_name", N_ ("Feature"), .flags = IK_COLUMN_HEADING },
    { "unit", N_ ("Unit"), .flags = show_if (has_units (self, self->scale)) },
    { "first", .flags = IK_COLUMN_FILE_ONLY },
    { "second", .flags = IK_COLUMN_FILE_ONLY },
    { "n", N_ ("n"), IK_COLUMN_NUMBER, 0, show_if (self->design->paired) },
    { "n_first", make_title (_ ("n, %s"), self->levels[0]), IK_COLUMN_NUMBER, 0,
      show_if (!self->design->paired) },
    { "n_second", make_title (_ ("n, %s"), self->levels[1]), IK_COLUMN_NUMBER, 0,
      show_if (!self->design->paired && self->levels[1] != NULL) },
    { "mean_first", make_title (_ ("Mean, %s"), self->levels[0]), IK_COLUMN_NUMBER,
      IK_DECIMALS_SIGNIFICANT },
    { "sd_first", make_title (_ ("SD, %s"), self->levels[0]), IK_COLUMN_NUMBER,
      IK_DECIMALS_SIGNIFICANT },
    { "mean_second", make_title (_ ("Mean, %s"), self->levels[1]), IK_COLUMN_NUMBER,
      IK_DECIMALS_SIGNIFICANT, show_if (self->levels[1] != NULL) },
    { "sd_second", make_title (_ ("SD, %s"), self->levels[1]), IK_COLUMN_NUMBER,
      IK_DECIMALS_SIGNIFICANT, show_if (self->levels[1] != NULL) },
    IK_BOUNDED_FIELDS ("difference", N_ ("Difference"), IK_DECIMALS_SIGNIFICANT),
    IK_BOUNDED_FIELDS ("effect", ik_findings_get_effect_symbol (self), 2),
    { "t", N_ ("t"), IK_COLUMN_NUMBER, 2, show_if (!by_ranks) },
    { "df", N_ ("df"), IK_COLUMN_NUMBER, self->design->paired ? 0 : 1, show_if (!by_ranks) },
    { statistic, NULL, IK_COLUMN_NUMBER, 1, show_if (by_ranks) },
    { "p", N_ ("p"), IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
    { "rank", N_ ("Rank"), IK_COLUMN_NUMBER },
    { "p_bh", N_ ("Adjusted p"), IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
    { "mutual_information", N_ ("MI"), IK_COLUMN_NUMBER, 3 },
    { "mutual_information_chance", N_ ("MI by chance"), IK_COLUMN_NUMBER, 3 },
    { "mutual_information_p", N_ ("p of MI"), IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
    { "discovery", N_ ("Discovery") },
    { "not_tested", N_ ("Not tested for having") },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autofree double *ranks = g_new0 (double, self->n);

  for (size_t i = 0; i < self->n; i++)
    ranks[self->order[i]] = i < self->n_tested ? (double) i + 1 : NAN;
  for (size_t i = 0; i < self->n; i++)
    {
      const IkFinding *finding = &self->all[i];
      const IkMomentSummary *moments = finding->moments;
      const IkTestResult *test = &finding->test;
      g_autofree char *plain = ik_name_feature (finding->column->field.name);
      const double numbers[] = {
        count_observations (self, finding),
        moments[0].n,
        moments[1].n,
        moments[0].mean,
        moments[0].sd,
        moments[1].mean,
        moments[1].sd,
        test->difference.value,
        test->difference.lower,
        test->difference.upper,
        test->effect.value,
        test->effect.lower,
        test->effect.upper,
        by_ranks ? NAN : test->statistic,
        test->df,
        by_ranks ? test->statistic : NAN,
        test->p,
        ranks[i],
        self->adjusted[i],
        finding->information.nats,
        finding->information.chance,
        finding->information.p,
      };

      ik_table_push_text (table, finding->column->field.name);
      ik_table_push_text (table, plain);
      ik_table_push_text (table, ik_find_feature_unit (finding->column->field.name, self->scale));
      ik_table_push_text (table, self->levels[0]);
      ik_table_push_text (table, self->levels[1]);
      push_numbers (table, numbers, G_N_ELEMENTS (numbers));
      ik_table_push_text (table, finding->state != IK_TESTED                            ? NULL
                                 : ik_is_discovery (self->adjusted[i], self->options.q) ? "yes"
                                                                                        : "no");
      ik_table_push_text (table, ik_test_state_get_reason (finding->state));
    }
  return table;
}

void
ik_findings_add_ranking (const IkFindings *self, IkResult *result)
{
  static const char *const names[] = { "feature",      "plain_name",  "unit",   "n",
                                       "mean_first",   "mean_second", "effect", "effect_lower",
                                       "effect_upper", "p",           "p_bh" };
  g_autoptr (IkTable) tests = make_tests (self);
  g_autoptr (GArray) rows = ik_rows_new (self->n);
  g_autofree char *caption = g_strdup_printf (
      _ ("Choose a row to see its feature below. %s has its 95%% interval. A feature whose "
         "adjusted p is at most %g is a discovery."),
      ik_findings_get_effect_name (self), self->options.q);
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < self->n; i++)
    g_array_append_vals (rows, &(guint32){ self->order[i] }, 1);
  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      IkColumn column = ik_column_take (ik_table_find_column (tests, names[i], NULL), rows);

      column.field.flags = g_str_equal (names[i], "n") ? 0 : column.field.flags;
      /* The figure under the table gives the code and the unit, which leaves room for p. */
      column.field.flags |=
          show_if (!g_str_equal (names[i], "feature") && !g_str_equal (names[i], "unit"));
      ik_columns_add (columns, column);
    }
  ik_result_add (result, (IkItem){ "ranking", _ ("Features, the clearest first"), caption,
                                   .table = ik_table_new_from_columns (columns) });
}

static IkTable *
make_discoveries (const IkFindings *self)
{
  static const IkField fields[] = {
    { "q", N_ ("False discovery rate"), IK_COLUMN_NUMBER, IK_DECIMALS_ALL },
    { "discoveries", N_ ("Discoveries"), IK_COLUMN_NUMBER },
    { "tested", N_ ("Features tested"), IK_COLUMN_NUMBER },
    { "largest_p", N_ ("Largest p of a discovery"), IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < self->options.n_rates; i++)
    {
      size_t n = ik_count_discoveries (self->adjusted, self->n, self->options.rates[i]);

      push_numbers (table,
                    (const double[]){ self->options.rates[i], (double) n, (double) self->n_tested,
                                      n > 0 ? self->all[self->order[n - 1]].test.p : NAN },
                    G_N_ELEMENTS (fields));
    }
  return table;
}

void
ik_findings_add_tables (const IkFindings *self, IkResult *result)
{
  ik_result_add (result, (IkItem){ "discoveries", _ ("Discoveries"),
                                   _ ("By Benjamini and Hochberg’s procedure. The rate is the "
                                      "share of discoveries that can be expected to be false."),
                                   self->n_tested > 0 ? IK_ITEM_SHOWN : IK_ITEM_FILE_ONLY,
                                   make_discoveries (self) });
  ik_result_add (result,
                 (IkItem){ "tests", _ ("All statistics"),
                           _ ("Means and SDs are of the observations that were tested, and "
                              "intervals are of 95%. MI is mutual information, in nats; its p "
                              "values are not adjusted."),
                           IK_ITEM_FOLDED, make_tests (self) });
}
