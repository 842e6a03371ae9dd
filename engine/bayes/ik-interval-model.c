#include "config.h"

#include "bayes/ik-interval-model.h"

#include <glib/gi18n.h>

static const IkIntervalModel models[] = {
  {
      .name = "text-gaussian",
      .title = N_ ("Gaussian"),
      .description = N_ ("One bell curve, as ANOVA assumes"),
      .beta_by_cell = TRUE,
      .beta = { 0, 500, 2000 },
      .sigma = { 7, 0, 2000 },
      .sd_writer = { 0, 0, 1000 },
  },
  {
      .name = "text-lognormal",
      .title = N_ ("Log-normal"),
      .description = N_ ("One process, with a long right tail"),
      .logged = TRUE,
      .beta_by_cell = TRUE,
      .beta = { 0, 5, G_SQRT2 },
      .sigma = { 7, 0, 2 },
      .sd_writer = { 0, 0, 2.5 },
  },
  {
      .name = "text-lognormal-unequal",
      .title = N_ ("Unequal log-normal"),
      .description = N_ ("Each cell has its own spread"),
      .logged = TRUE,
      .beta_by_cell = TRUE,
      .sigma_by_cell = TRUE,
      .beta = { 0, 5, G_SQRT2 },
      .sigma = { 7, 0, 2 },
      .sd_writer = { 0, 0, 2.5 },
  },
  {
      .name = "text-mixture",
      .title = N_ ("Mixture"),
      .description = N_ ("Fluent typing and hesitations"),
      .logged = TRUE,
      .mixture = TRUE,
      .sigma_by_cell = TRUE,
      .beta = { 0, 5, 1 },
      .sigma = { 7, 0, 2 },
      .sd_writer = { 0, 0, 2.5 },
      .delta = { 0, 0, 1 },
      .sigma_diff = { 0, 0, 1 },
      .alpha = { 0, 0, 1.5 },
      .sd_alpha = { 7, 0, 1.5 },
  },
};

const IkIntervalModel *
ik_interval_model_get_nth (size_t index)
{
  return index < G_N_ELEMENTS (models) ? &models[index] : NULL;
}

const IkIntervalModel *
ik_interval_model_find (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (models); i++)
    if (g_str_equal (models[i].name, name))
      return &models[i];
  return NULL;
}
