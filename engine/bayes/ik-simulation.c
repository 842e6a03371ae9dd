#include "config.h"

#include "bayes/ik-simulation.h"

#include <math.h>

double
ik_components_draw (const IkComponents *self, const IkIntervalModel *model, IkRandom *random)
{
  gboolean hesitates = model->mixture && gsl_ran_logistic (random, 1) < self->logit;

  return hesitates ? ik_random_normal (random, self->mu + self->delta, self->sigma_disfluent)
                   : ik_random_normal (random, self->mu, self->sigma_fluent);
}

typedef struct
{
  const IkSimulation *simulation;
  IkRandom *random;
  GArray *rows;
  double *w;
} Drawing;

static void
draw_sequence (const Drawing *drawing, IkObservation row, double u, double phi)
{
  const IkSimulation *simulation = drawing->simulation;
  const IkIntervalModel *model = simulation->model;
  IkComponents own = simulation->cells[row.cell].typical;
  double level = own.mu + u, lag = 0;
  double logit = ik_random_normal (drawing->random, own.logit, simulation->sd_alpha);

  if (model->theta_by_writer)
    own.logit = logit;
  if (model->delta_by_writer)
    own.delta *= exp (ik_random_normal (drawing->random, 0, simulation->sd_delta));
  for (size_t i = 0; i < simulation->cells[row.cell].n_rows; i++)
    {
      own.mu = level + drawing->w[i] + phi * lag;
      for (size_t c = 0; c < simulation->n_covariates; c++)
        own.mu += simulation->b[c] * simulation->covariates[c][drawing->rows->len];
      lag = ik_components_draw (&own, model, drawing->random);
      row.interval_ms = model->logged ? exp (lag) : lag;
      g_array_append_val (drawing->rows, row);
    }
}

GArray *
ik_simulate (const IkSimulation *simulation)
{
  /* A stream that no chain uses, so that a fit with the same seed is independent of its data. */
  g_autoptr (IkRandom) random = ik_random_new (simulation->seed, G_MAXUINT32);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (IkObservation));
  g_autofree double *w = NULL;
  size_t n_items = 1;

  for (size_t k = 0; k < simulation->n_cells; k++)
    n_items = MAX (n_items, simulation->cells[k].n_rows);
  w = g_new0 (double, n_items);
  for (size_t j = 0; j < n_items && simulation->model->items; j++)
    w[j] = ik_random_normal (random, 0, simulation->sd_item);
  for (guint32 writer = 0; writer < simulation->n_writers; writer++)
    {
      double u = ik_random_normal (random, 0, simulation->sd_writer);
      double phi = simulation->model->lag
                       ? ik_random_normal (random, simulation->phi, simulation->sd_phi)
                       : 0;

      for (guint32 cell = 0; cell < simulation->n_cells; cell++)
        draw_sequence (&(Drawing){ simulation, random, rows, w },
                       (IkObservation){ 0, writer, cell }, u, phi);
    }
  return rows;
}
