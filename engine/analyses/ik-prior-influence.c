#include "config.h"

#include "analyses/ik-prior-influence.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-quantity.h"
#include "base/ik-text.h"
#include "bayes/ik-predictive.h"
#include "bayes/ik-prior-draws.h"
#include "stats/ik-density.h"
#include "stats/ik-sensitivity.h"

#define N_POINTS 96
#define MOST_PANELS 24
#define PRIOR_STYLE ((IkStyle){ IK_MARK_LINE, IK_INK_TEXT, 1 })
#define POSTERIOR_STYLE ((IkStyle){ IK_MARK_AREA, 0 })

typedef struct
{
  const IkIntervalFit *fit;
  const double *log_prior, *log_likelihood;
  IkFigure *figure;
  IkTable *table;
  GPtrArray *conflicts, *dominated; /* names */
} Review;

static char *
name_parameter (const IkIntervalFit *fit, IkPriorRole role, size_t index)
{
  size_t place = fit->layout.start[ik_prior_role_get_block (role)] + index;

  return g_strconcat (ik_prior_role_get_name (role),
                      strchr (ik_trace_get_parameter (fit->posterior->trace, place)->symbol, '['),
                      NULL);
}

/* The axis takes in the posterior and the heart of the prior, unless the first would be a spike. */
static void
add_panel (IkFigure *figure, const char *name, const IkPrior *prior, gboolean positive,
           const double *draws, size_t n)
{
  IkPanel *panel = ik_figure_add_panel (figure, name, NULL);
  IkLayer *posterior = ik_panel_add_layer (panel, POSTERIOR_STYLE, N_POINTS);
  IkLayer *line = ik_panel_add_layer (panel, PRIOR_STYLE, N_POINTS);
  double low, high, width;

  panel->y.low = 0;
  panel->y.unlabelled = TRUE;
  if (!ik_kernel_density (draws, n, N_POINTS, posterior->x, posterior->y))
    {
      posterior->n = line->n = 0;
      return;
    }
  width = posterior->x[N_POINTS - 1] - posterior->x[0];
  low = CLAMP (prior->location - 2 * prior->scale, posterior->x[0] - 2 * width, posterior->x[0]);
  high = CLAMP (prior->location + 2 * prior->scale, posterior->x[N_POINTS - 1],
                posterior->x[N_POINTS - 1] + 2 * width);
  low = positive ? fmax (low, 0) : low;
  for (size_t i = 0; i < N_POINTS; i++)
    {
      line->x[i] = low + (high - low) * (double) i / (N_POINTS - 1);
      line->y[i] = ik_prior_density (prior, positive, line->x[i]);
    }
}

static void
review_parameter (const Review *self, IkPriorRole role, size_t index)
{
  const IkIntervalFit *fit = self->fit;
  size_t n = fit->posterior->n_kept;
  g_autofree char *name = name_parameter (fit, role, index);
  g_autofree double *draws = g_new (double, n);
  IkPrior prior = ik_interval_layout_get_prior (&fit->layout, role, index);
  double to_prior, to_likelihood;
  const char *diagnosis = NULL;

  for (size_t s = 0; s < n; s++)
    draws[s] = ik_prior_role_get_value (role, index, &fit->layout, fit->posterior->kept + s, n);
  if (self->figure->panels->len < MOST_PANELS)
    add_panel (self->figure, name, &prior, ik_prior_role_is_positive (role), draws, n);
  to_prior = ik_power_sensitivity (draws, self->log_prior, n);
  to_likelihood = ik_power_sensitivity (draws, self->log_likelihood, n);
  if (to_prior >= IK_SENSITIVITY_LIMIT)
    {
      gboolean conflicts = to_likelihood >= IK_SENSITIVITY_LIMIT;

      diagnosis = conflicts ? _ ("priors and data may conflict") : _ ("priors outweigh the data");
      g_ptr_array_add (conflicts ? self->conflicts : self->dominated, g_strdup (name));
    }
  ik_table_push_text (self->table, name);
  ik_table_push_number (self->table, to_prior);
  ik_table_push_number (self->table, to_likelihood);
  ik_table_push_text (self->table, diagnosis);
  ik_table_push_text (self->table, ik_fit_spell_reliable (fit));
}

static void
note_names (IkResult *part, const char *format, const GPtrArray *names)
{
  g_autofree char *list = ik_text_list ((const char *const *) names->pdata, names->len);

  if (names->len > 0)
    ik_result_note (part, format, list);
}

gboolean
ik_prior_influence_fill (IkResult *part, const IkIntervalFit *fit, IkWork *work, GError **error)
{
  static const IkField fields[] = {
    { "parameter", N_ ("Parameter") },
    { "prior", N_ ("To the priors"), IK_COLUMN_NUMBER, 3 },
    { "likelihood", N_ ("To the likelihood"), IK_COLUMN_NUMBER, 3 },
    { "diagnosis", N_ ("Diagnosis") },
    IK_RELIABLE_FIELD,
  };
  size_t n = fit->posterior->n_kept;
  g_autofree double *log_likelihood = ik_sum_log_likelihoods (fit, work, error),
                    *log_prior = g_new (double, n);
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free),
                        dominated = g_ptr_array_new_with_free_func (g_free);
  Review self = { fit, log_prior, log_likelihood, .conflicts = conflicts, .dominated = dominated };

  if (log_likelihood == NULL)
    return FALSE;
  for (size_t s = 0; s < n; s++)
    log_prior[s] = ik_sum_log_priors (&fit->layout, fit->posterior->kept + s, n);
  self.figure = ik_figure_new (0, 8.5);
  self.table = ik_table_new (fields, G_N_ELEMENTS (fields));
  ik_figure_add_key (self.figure, _ ("Prior"), PRIOR_STYLE);
  ik_figure_add_key (self.figure, _ ("Posterior"), POSTERIOR_STYLE);
  for (IkPriorRole role = 0; role < IK_N_PRIORS; role++)
    for (size_t i = 0; i < ik_interval_layout_count_priors (&fit->layout, role); i++)
      review_parameter (&self, role, i);
  ik_result_add (part, (IkItem){ "prior-posterior", _ ("Priors and posteriors"),
                                 _ ("Up to 24 parameters, on the model’s scale. A prior that is "
                                    "low and flat under its posterior has left it to the data."),
                                 IK_ITEM_FOLDED, .figure = self.figure });
  ik_result_add (
      part,
      (IkItem){
          "sensitivity", _ ("Sensitivity to the priors"),
          _ ("How far each posterior moves when the priors, or the likelihood, are raised to a "
             "power near 1 (Kallioinen et al. 2023). From 0.05 on, it counts as sensitive."),
          IK_ITEM_FOLDED, self.table });
  note_names (
      part,
      _ ("The priors and the data may disagree about %s. Fit again with wider priors, and see "
         "whether your conclusions hold."),
      conflicts);
  note_names (
      part,
      _ ("The priors say more than the data about %s. Report those priors, or collect more data."),
      dominated);
  return TRUE;
}
