#include "config.h"

#include "bayes/ik-simulation.h"

#include <math.h>

#include "stats/ik-random.h"

static double
draw_interval (const IkIntervalModel *model, const IkComponents *components, IkRandom *random)
{
  gboolean hesitates = model->mixture && gsl_ran_logistic (random, 1) < components->logit;
  double x = hesitates ? ik_random_normal (random, components->mu + components->delta,
                                           components->sigma_disfluent)
                       : ik_random_normal (random, components->mu, components->sigma_fluent);

  return model->logged ? exp (x) : x;
}

GArray *
ik_simulate (const IkSimulation *simulation)
{
  /* A stream that no chain uses, so that a fit with the same seed is independent of its data. */
  g_autoptr (IkRandom) random = ik_random_new (simulation->seed, G_MAXUINT32);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (IkObservation));

  for (guint32 writer = 0; writer < simulation->n_writers; writer++)
    {
      double u = ik_random_normal (random, 0, simulation->sd_writer);

      for (guint32 cell = 0; cell < simulation->n_cells; cell++)
        {
          IkComponents own = simulation->cells[cell].typical;

          own.mu += u;
          own.logit = ik_random_normal (random, own.logit, simulation->sd_alpha);
          for (size_t i = 0; i < simulation->cells[cell].n_rows; i++)
            {
              IkObservation row = { draw_interval (simulation->model, &own, random), writer, cell };

              g_array_append_val (rows, row);
            }
        }
    }
  return rows;
}
