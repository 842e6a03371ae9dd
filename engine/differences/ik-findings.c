#include "config.h"

#include "differences/ik-findings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "differences/ik-false-discovery.h"

typedef struct
{
  IkFindings *findings;
  IkWork *work;
} Task;

static IkTestResult
run_test (const IkFindings *self, const IkObservations *samples)
{
  const double *first = samples->values[0], *second = samples->values[1];

  if (self->design->paired)
    return (self->options.by_ranks ? ik_test_wilcoxon : ik_test_paired_t) (
        first, second, samples->n[0], self->options.alternative);
  return (self->options.by_ranks ? ik_test_mann_whitney : ik_test_welch_t) (
      first, samples->n[0], second, samples->n[1], self->options.alternative);
}

static IkTestState
find_state (const IkFindings *self, const IkFinding *finding, const double *values)
{
  const IkMomentSummary *moments = finding->moments;
  gboolean has_values = FALSE;

  if (!isnan (finding->test.p))
    return IK_TESTED;
  if (finding->column->numbers == NULL && finding->column->levels->len > 0)
    return IK_UNTESTED_TEXT;
  for (size_t row = 0; row < self->design->n_rows && values != NULL; row++)
    has_values |= self->design->sides[row] >= 0 && isfinite (values[row]);
  if (!has_values)
    return IK_UNTESTED_EMPTY;
  if (self->levels[1] == NULL)
    return IK_UNTESTED_ONE_GROUP;
  if (moments[0].n < 2 || moments[1].n < 2)
    return self->design->paired ? IK_UNTESTED_FEW_PAIRS : IK_UNTESTED_FEW_VALUES;
  if (moments[0].sd == 0 && moments[1].sd == 0 && moments[0].mean == moments[1].mean)
    return IK_UNTESTED_CONSTANT;
  return self->design->paired ? IK_UNTESTED_EQUAL_DIFFERENCES : IK_UNTESTED_NO_SPREAD;
}

static void
examine (size_t index, void *data)
{
  const Task *task = data;
  const IkFindings *self = task->findings;
  const IkGroupDesign *design = self->design;
  IkFinding *finding = &self->all[index];
  const double *values =
      finding->column->numbers != NULL ? (const void *) finding->column->numbers->data : NULL;
  /* By name, so that a feature's figures do not depend on which others are chosen. */
  g_autoptr (IkRandom) random =
      ik_random_new (self->options.seed, g_str_hash (finding->column->field.name));

  if (values != NULL)
    finding->samples = ik_group_design_gather (design, values);
  for (size_t side = 0; side < 2; side++)
    finding->moments[side] =
        ik_moments_of (finding->samples.values[side], finding->samples.n[side]);
  finding->test = run_test (self, &finding->samples);
  finding->state = find_state (self, finding, values);
  finding->information = ik_mutual_information (
      &(IkLabelledValues){ values != NULL ? design->n_rows : 0, values, design->sides,
                           design->paired                   ? IK_SWAP_IN_BLOCKS
                           : design->unit == IK_UNIT_WRITER ? IK_PERMUTE_BLOCKS
                                                            : IK_PERMUTE_ROWS,
                           design->unit_of_row, design->cell_of_row },
      self->options.n_permutations, random, task->work);
}

gboolean
ik_findings_compute (IkFindings *self, const GPtrArray *columns, IkWork *work, GError **error)
{
  /* Progress is counted in permutations, as a single feature of a long table can take a while. */
  IkWork uncounted = { work->n_threads, work->cancellable };
  g_autofree double *p = g_new (double, columns->len);

  self->n = columns->len;
  self->all = g_new0 (IkFinding, self->n);
  self->adjusted = g_new (double, self->n);
  for (size_t i = 0; i < self->n; i++)
    self->all[i].column = columns->pdata[i];
  ik_work_restart_count (work, self->n * self->options.n_permutations);
  if (!ik_work_for_each (&uncounted, self->n, examine, &(Task){ self, work }, error))
    return FALSE;
  for (size_t i = 0; i < self->n; i++)
    {
      p[i] = self->all[i].test.p;
      self->n_tested += self->all[i].state == IK_TESTED;
    }
  ik_adjust_false_discovery (p, self->n, self->adjusted);
  self->order = ik_order_ascending (p, self->n);
  return TRUE;
}

void
ik_findings_clear (IkFindings *self)
{
  for (size_t i = 0; i < self->n; i++)
    ik_observations_clear (&self->all[i].samples);
  g_free (self->all);
  g_free (self->adjusted);
  g_free (self->order);
}

const char *
ik_findings_get_effect_symbol (const IkFindings *self)
{
  return self->options.by_ranks ? _ ("r") : self->design->paired ? _ ("dz") : _ ("d");
}

const char *
ik_findings_get_effect_name (const IkFindings *self)
{
  return self->options.by_ranks ? _ ("Rank-biserial correlation")
         : self->design->paired ? _ ("Cohen’s dz")
                                : _ ("Cohen’s d");
}

const char *
ik_test_state_get_reason (IkTestState self)
{
  static const char *const reasons[IK_N_TEST_STATES] = {
    [IK_UNTESTED_TEXT] = N_ ("text instead of numbers"),
    [IK_UNTESTED_EMPTY] = N_ ("no values"),
    [IK_UNTESTED_ONE_GROUP] = N_ ("only one condition"),
    [IK_UNTESTED_FEW_PAIRS] = N_ ("fewer than 2 complete pairs"),
    [IK_UNTESTED_FEW_VALUES] = N_ ("fewer than 2 observations in a condition"),
    [IK_UNTESTED_CONSTANT] = N_ ("a constant value"),
    [IK_UNTESTED_EQUAL_DIFFERENCES] = N_ ("the same difference in every pair"),
    [IK_UNTESTED_NO_SPREAD] = N_ ("no spread within the conditions"),
  };

  return reasons[self] != NULL ? _ (reasons[self]) : NULL;
}
