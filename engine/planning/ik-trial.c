#include "config.h"

#include "planning/ik-trial.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-fit-settings.h"
#include "analyses/ik-quantity.h"

typedef struct
{
  const IkScenario *truth; /* NULL under another model */
  const IkIntervalFit *fit;
  GArray *findings;
} Reading;

static void
finding_clear (void *data)
{
  g_free (((IkFinding *) data)->name);
  g_free (((IkFinding *) data)->title);
}

static void
add (const Reading *self, IkFinding finding, IkSummary summary)
{
  finding.mean = summary.mean;
  finding.lower = summary.lower;
  finding.upper = summary.upper;
  g_array_append_val (self->findings, finding);
}

static double
get_true_quantity (const Reading *self, IkQuantity quantity, size_t cell)
{
  IkCellSpan span = ik_design_get_cell (self->fit->layout.design, cell);
  IkComponents typical;

  if (self->truth == NULL)
    return NAN;
  typical = self->truth->cells[cell].typical;
  typical.mu +=
      self->truth->values.phi
      * ik_interval_layout_get_mean_lag (&self->fit->layout, span.first_value, span.n_values);
  return ik_quantity_compute (quantity, &self->fit->model, &typical, self->truth->values.phi);
}

/* In each condition, and then in each later one less the first. */
static void
read_quantity (const Reading *self, IkQuantity quantity)
{
  const IkIntervalFit *fit = self->fit;
  const IkField *field = ik_quantity_get_fields (quantity, &fit->model);
  char *const *cells = fit->layout.design->cell_names;
  gboolean is_shared =
      quantity == IK_QUANTITY_AUTOCORRELATION
      || (quantity == IK_QUANTITY_INTERVAL && fit->layout.size[IK_BLOCK_BETA] == 1);
  size_t n_cells = is_shared ? 1 : fit->layout.design->n_cells;
  size_t n = fit->posterior->n_chains * fit->posterior->n_draws;
  g_autofree double *first = ik_quantity_dup_draws (quantity, fit, 0, TRUE);

  for (size_t i = 0; i < 2 * n_cells - 1; i++)
    {
      gboolean is_contrast = i >= n_cells;
      size_t k = is_contrast ? i - n_cells + 1 : i;
      g_autofree double *draws = ik_quantity_dup_draws (quantity, fit, k, TRUE);
      g_autofree char *where = g_strjoin (" − ", cells[k], is_contrast ? cells[0] : NULL, NULL);

      for (size_t s = 0; s < n && is_contrast; s++)
        draws[s] -= first[s];
      add (self,
           (IkFinding){
               g_strconcat (field->name, n_cells > 1 ? "[" : NULL, cells[k], is_contrast ? "-" : "",
                            is_contrast ? cells[0] : "", "]", NULL),
               g_strjoin (", ", _ (field->title), n_cells > 1 ? where : NULL, NULL), is_contrast,
               get_true_quantity (self, quantity, k)
                   - (is_contrast ? get_true_quantity (self, quantity, 0) : 0) },
           ik_describe (draws, n));
    }
}

static void
read_spreads (const Reading *self)
{
  const IkIntervalLayout *layout = &self->fit->layout;
  const IkSimulation *values = &self->truth->values;
  const IkComponents *typical = &self->truth->cells[0].typical;
  const struct
  {
    IkBlock block;
    double truth;
  } all[] = {
    { layout->model->mixture ? IK_BLOCK_SIGMA_FLUENT : IK_BLOCK_SIGMA, typical->sigma_fluent },
    { IK_BLOCK_SIGMA_DISFLUENT, typical->sigma_disfluent },
    { IK_BLOCK_SD_WRITER, values->sd_writer },
    { IK_BLOCK_SD_ALPHA, values->sd_alpha },
    { IK_BLOCK_SD_DELTA, values->sd_delta },
    { IK_BLOCK_SD_PHI, values->sd_phi },
    { IK_BLOCK_SD_ITEM, values->sd_item },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (all); i++)
    for (size_t k = 0; k < layout->size[all[i].block]; k++)
      {
        size_t index = layout->start[all[i].block] + k;
        const IkParameter *parameter = ik_trace_get_parameter (self->fit->posterior->trace, index);

        add (self,
             (IkFinding){ g_strdup (parameter->symbol), g_strdup (parameter->title), FALSE,
                          all[i].truth },
             self->fit->posterior->summaries[index]);
      }
}

static GArray *
read_fit (const IkScenario *truth, const IkIntervalFit *fit)
{
  Reading self = { truth, fit, g_array_new (FALSE, FALSE, sizeof (IkFinding)) };

  g_array_set_clear_func (self.findings, finding_clear);
  for (IkQuantity quantity = 0; quantity < IK_N_QUANTITIES; quantity++)
    if (ik_quantity_applies (quantity, &fit->layout))
      read_quantity (&self, quantity);
  if (truth != NULL)
    read_spreads (&self);
  return self.findings;
}

static void
outcome_clear (void *data)
{
  g_clear_pointer (&((IkOutcome *) data)->findings, g_array_unref);
}

GArray *
ik_trial_run (const IkScenario *scenario, const IkSettings *fit_settings, size_t size,
              size_t repetition, IkWork *work, GError **error)
{
  g_autoptr (IkTable) table = ik_scenario_draw (scenario, size, repetition);
  g_autoptr (IkDataset) data = ik_dataset_new (table, FALSE, NULL, (const char *[]){ NULL });
  g_autoptr (IkResult) unread = ik_result_new (NULL, "");
  g_autoptr (GArray) models = ik_fit_settings_list_models (fit_settings, unread, error);
  g_autoptr (IkStudy) study =
      ik_fit_settings_make_study (fit_settings, models, data, unread, error);
  g_autoptr (GArray) outcomes = g_array_new (FALSE, TRUE, sizeof (IkOutcome));
  IkSampling sampling = ik_fit_settings_get_sampling (fit_settings);
  IkOutcome *best = NULL;
  double highest = -INFINITY;

  if (study == NULL)
    return NULL;
  g_array_set_clear_func (g_array_set_size (outcomes, models->len), outcome_clear);
  for (size_t m = 0; m < models->len; m++)
    {
      IkOutcome *outcome = &g_array_index (outcomes, IkOutcome, m);
      g_autoptr (IkIntervalFit) fit =
          study->design->n_cells == scenario->values.n_cells && study->design->n_writers > 0
              ? ik_interval_fit_new (&g_array_index (models, IkIntervalModel, m), study->design,
                                     &sampling, work, NULL)
              : NULL;
      g_autoptr (IkLoo) loo = fit != NULL && models->len > 1
                                  ? ik_loo_new (&fit->layout, fit->posterior, work, NULL)
                                  : NULL;

      if (g_cancellable_set_error_if_cancelled (work->cancellable, error))
        return NULL;
      if (fit == NULL)
        continue;
      *outcome = (IkOutcome){ read_fit (m == 0 ? scenario : NULL, fit),
                              ik_posterior_is_reliable (fit->posterior) };
      best = loo != NULL && loo->elpd.value > highest ? outcome : best;
      highest = loo != NULL ? fmax (highest, loo->elpd.value) : highest;
    }
  if (best != NULL)
    best->is_best = TRUE;
  return g_steal_pointer (&outcomes);
}
