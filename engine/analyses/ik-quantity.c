#include "config.h"

#include "analyses/ik-quantity.h"

#include <glib/gi18n.h>
#include <math.h>

#include "table/ik-reshape.h"

/* The quantities, and then what the interval is called without a mixture. */
enum
{
  MEDIAN = IK_N_QUANTITIES,
  MEAN,
  N_NAMES
};

static const IkField fields[N_NAMES][3] = {
  [IK_QUANTITY_INTERVAL] = { IK_BOUNDED_FIELDS ("fluent_ms", N_ ("Fluent interval (ms)"), 0) },
  [IK_QUANTITY_SLOWDOWN] = { IK_BOUNDED_FIELDS ("slowdown_ms", N_ ("Slowdown (ms)"), 0) },
  [IK_QUANTITY_HESITATION] = { IK_BOUNDED_FIELDS ("hesitation_probability",
                                                  N_ ("Hesitation probability"), 2) },
  [IK_QUANTITY_AUTOCORRELATION] = { IK_BOUNDED_FIELDS ("autocorrelation", N_ ("Autocorrelation"),
                                                       2) },
  [MEDIAN] = { IK_BOUNDED_FIELDS ("median_ms", N_ ("Median interval (ms)"), 0) },
  [MEAN] = { IK_BOUNDED_FIELDS ("mean_ms", N_ ("Mean interval (ms)"), 0) },
};

gboolean
ik_quantity_applies (IkQuantity self, const IkIntervalLayout *layout)
{
  if (self == IK_QUANTITY_AUTOCORRELATION)
    return layout->size[IK_BLOCK_PHI] > 0;
  return self == IK_QUANTITY_INTERVAL || layout->model->mixture;
}

int
ik_quantity_get_ink (IkQuantity self)
{
  /* Both things about hesitations have the colour of that component. */
  return ((int[IK_N_QUANTITIES]){ 0, 1, 1, 2 })[self];
}

const IkField *
ik_quantity_get_fields (IkQuantity self, const IkIntervalModel *model)
{
  if (self != IK_QUANTITY_INTERVAL || model->mixture)
    return fields[self];
  return fields[model->logged ? MEDIAN : MEAN];
}

const IkColumn *
ik_quantity_find_column (IkQuantity self, const IkTable *table)
{
  const IkColumn *column = ik_table_find_column (table, fields[self]->name, NULL);

  for (size_t i = MEDIAN; i < N_NAMES && column == NULL && self == IK_QUANTITY_INTERVAL; i++)
    column = ik_table_find_column (table, fields[i]->name, NULL);
  return column;
}

double
ik_quantity_compute (IkQuantity self, const IkIntervalModel *model, const IkComponents *components,
                     double phi)
{
  switch (self)
    {
    case IK_QUANTITY_INTERVAL:
      return model->logged ? exp (components->mu) : components->mu;
    case IK_QUANTITY_SLOWDOWN:
      return exp (components->mu) * expm1 (components->delta);
    case IK_QUANTITY_HESITATION:
      return 1 / (1 + exp (-components->logit));
    default:
      return phi;
    }
}

/* Zeros for a block that the model lacks. */
static double *
dup_block (const IkIntervalFit *fit, IkBlock block, size_t cell)
{
  const IkPosterior *posterior = fit->posterior;

  if (fit->layout.size[block] == 0)
    return g_new0 (double, posterior->n_chains * posterior->n_draws);
  return ik_trace_dup_draws (
      posterior->trace, ik_interval_layout_locate (&fit->layout, block, cell), posterior->n_draws);
}

double *
ik_quantity_dup_draws (IkQuantity self, const IkIntervalFit *fit, size_t cell, gboolean at_mean_lag)
{
  IkCellSpan span = ik_design_get_cell (fit->layout.design, cell);
  double lag = at_mean_lag
                   ? ik_interval_layout_get_mean_lag (&fit->layout, span.first_value, span.n_values)
                   : 0;
  g_autofree double *delta = NULL, *phi = NULL;
  double *draws;

  if (self == IK_QUANTITY_HESITATION)
    return dup_block (fit, IK_BLOCK_THETA, cell);
  draws = dup_block (fit, IK_BLOCK_BETA, cell);
  delta = dup_block (fit, IK_BLOCK_DELTA, cell);
  phi = dup_block (fit, IK_BLOCK_PHI, 0);
  for (size_t s = 0; s < fit->posterior->n_chains * fit->posterior->n_draws; s++)
    draws[s] = ik_quantity_compute (
        self, &fit->model, &(IkComponents){ .mu = draws[s] + phi[s] * lag, .delta = delta[s] },
        phi[s]);
  return draws;
}

void
ik_table_push_bounded (IkTable *table, const IkSummary *summary)
{
  ik_table_push_number (table, summary->mean);
  ik_table_push_number (table, summary->lower);
  ik_table_push_number (table, summary->upper);
}

const char *
ik_spell_reliable (gboolean is_reliable)
{
  return is_reliable ? "yes" : "no";
}

const char *
ik_fit_spell_reliable (const IkIntervalFit *fit)
{
  return ik_spell_reliable (ik_posterior_is_reliable (fit->posterior));
}

IkTable *
ik_fit_table_new (const IkIntervalFit *fit, GArray *columns)
{
  IkColumn column =
      ik_column_make_constant ("reliable", ik_fit_spell_reliable (fit),
                               ik_column_get_n_rows (&g_array_index (columns, IkColumn, 0)));

  column.field.flags |= IK_COLUMN_FILE_ONLY;
  ik_columns_add (columns, column);
  return ik_table_new_from_columns (columns);
}
