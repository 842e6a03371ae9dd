/* A comparison in words: its headline, notes and methods. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "differences/ik-false-discovery.h"
#include "differences/ik-findings.h"

static char *
describe_clearest (const IkFindings *self)
{
  const IkFinding *finding = &self->all[self->order[0]];
  g_autofree char *name = ik_name_feature_in_full (finding->column->field.name);

  return g_strdup_printf (_ ("The clearest is “%s”, higher in “%s”."), name,
                          self->levels[finding->test.effect.value < 0]);
}

static char *
write_headline (const IkFindings *self)
{
  size_t n_found = ik_count_discoveries (self->adjusted, self->n, self->options.q);
  g_autofree char *count = NULL, *clearest = NULL;

  if (self->levels[1] == NULL)
    return g_strdup_printf (_ ("There is nothing to compare: “%s” has only the condition “%s”."),
                            self->group, self->levels[0]);
  if (self->n_tested == 0)
    return g_strdup_printf (_ ("No feature could be tested between “%s” and “%s”."),
                            self->levels[0], self->levels[1]);
  if (n_found == 0)
    return g_strdup_printf (
        _ ("No feature of the %zu tested differs clearly between “%s” and “%s”, "
           "at a false discovery rate of %g%%."),
        self->n_tested, self->levels[0], self->levels[1], 100 * self->options.q);
  count = g_strdup_printf (ngettext ("%zu feature of the %zu tested differs between “%s” and “%s”, "
                                     "at a false discovery rate of %g%%.",
                                     "%zu features of the %zu tested differ between “%s” and “%s”, "
                                     "at a false discovery rate of %g%%.",
                                     n_found),
                           n_found, self->n_tested, self->levels[0], self->levels[1],
                           100 * self->options.q);
  clearest = describe_clearest (self);
  return g_strjoin (" ", count, clearest, NULL);
}

static void
note_untested (const IkFindings *self, IkResult *result)
{
  g_autofree const char **names = g_new (const char *, self->n);

  for (IkTestState state = IK_TESTED + 1; state < IK_N_TEST_STATES; state++)
    {
      g_autofree char *list = NULL;
      size_t n = 0;

      for (size_t i = 0; i < self->n; i++)
        if (self->all[i].state == state)
          names[n++] = self->all[i].column->field.name;
      if (n == 0)
        continue;
      list = ik_text_list (names, n);
      (self->n_tested == 0 || state == IK_UNTESTED_TEXT ? ik_result_warn : ik_result_note) (
          result, _ ("Not tested, for having %s: %s."), ik_test_state_get_reason (state), list);
    }
  for (size_t i = 0; i < self->n; i++)
    if (self->all[i].state == IK_UNTESTED_TEXT && self->all[i].column->why_text != NULL)
      ik_result_note (result, "%s", self->all[i].column->why_text->message);
}

static void
explain_tests (const IkFindings *self, IkResult *result)
{
  static const char *const tests[2][2] = {
    { N_ ("Each feature was compared by Welch’s t test. Effect sizes are Cohen’s d, over the root "
          "of the mean of the two variances, with 95% intervals from the noncentral t "
          "distribution."),
      N_ ("Each feature was compared by a paired t test. Effect sizes are Cohen’s dz, with 95% "
          "intervals from the noncentral t distribution.") },
    { N_ ("Each feature was compared by a Mann-Whitney test: exact without ties where a group had "
          "at most 8 values, and otherwise by the normal approximation, corrected for ties and "
          "continuity. Effect sizes are rank-biserial correlations, with approximate 95% score "
          "intervals."),
      N_ ("Each feature was compared by a Wilcoxon signed-rank test, without differences of 0: "
          "exact up to 50 pairs, or 13 with ties or zeros, and otherwise by the normal "
          "approximation, corrected for ties. Effect sizes are rank-biserial correlations, with "
          "approximate 95% score intervals.") },
  };
  static const char *const alternatives[] = {
    [IK_TWO_SIDED] = N_ ("Tests were two-sided."),
    [IK_FIRST_GREATER] = N_ ("Tests were one-sided, for higher values in the first condition."),
    [IK_FIRST_LESS] = N_ ("Tests were one-sided, for lower values in the first condition."),
    [IK_AS_OBSERVED] = N_ ("Tests were one-sided, in the direction observed."),
  };

  ik_result_explain (result, "%s %s", _ (tests[self->options.by_ranks][self->design->paired]),
                     _ (alternatives[self->options.alternative]));
  ik_result_explain (result,
                     _ ("Differences are “%s” minus “%s”, and missing values were left out feature "
                        "by feature. The false discovery rate was held at %g over the features "
                        "that could be tested, %zu of %zu (Benjamini and Hochberg 1995)."),
                     self->levels[0], self->levels[1], self->options.q, self->n_tested, self->n);
}

static void
explain_information (const IkFindings *self, IkResult *result)
{
  static const char *const swaps[] = {
    [IK_UNIT_WRITER] = N_ ("Its p values are from %zu random swaps of the two conditions for whole "
                           "writers, on equally many of a writer’s first rows in each."),
    [IK_UNIT_PAIR] = N_ ("Its p values are from %zu random swaps of the two conditions within "
                         "pairs, on equally many of a pair’s first rows in each."),
  }, *const permutations[] = {
    [IK_UNIT_WRITER] = N_ ("Its p values are from %zu permutations of the conditions among whole "
                           "writers, on equally many of each writer’s first rows."),
    [IK_UNIT_ROW] = N_ ("Its p values are from %zu permutations of the conditions among rows."),
  };

  ik_result_explain (result,
                     _ ("Mutual information with the condition was estimated over rows, in nats, "
                        "from 3 nearest neighbours (Ross 2014), with ties broken by jitter (seed "
                        "%lu)."),
                     (unsigned long) self->options.seed);
  if (self->options.n_permutations > 0)
    ik_result_explain (result,
                       _ ((self->design->paired ? swaps : permutations)[self->design->unit]),
                       self->options.n_permutations);
}

void
ik_findings_report (const IkFindings *self, IkResult *result)
{
  result->headline = write_headline (self);
  if (self->design->has_repeats && self->levels[1] != NULL)
    ik_result_warn (result, _ ("Several observations of one writer count as independent, so the p "
                               "values may be too small."));
  if (self->options.alternative == IK_AS_OBSERVED)
    ik_result_warn (result, _ ("One-sided tests in the direction observed halve the p values, and "
                               "so find twice as many differences by chance."));
  else if (self->options.alternative != IK_TWO_SIDED)
    ik_result_note (result,
                    self->options.alternative == IK_FIRST_GREATER
                        ? _ ("The tests are one-sided, for higher values in “%s”.")
                        : _ ("The tests are one-sided, for lower values in “%s”."),
                    self->levels[0]);
  note_untested (self, result);
  if (self->levels[1] == NULL)
    return;
  explain_tests (self, result);
  explain_information (self, result);
}
