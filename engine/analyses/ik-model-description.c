#include "config.h"

#include "analyses/ik-model-description.h"

#include <glib/gi18n.h>

static const char *
index_of (const IkIntervalLayout *layout, IkBlock block)
{
  return layout->size[block] > 1 ? "[k]" : "";
}

static char *
write_equation (const IkIntervalLayout *layout)
{
  const char *response = layout->model->logged ? "log y" : "y";
  const char *by_cell = index_of (layout, IK_BLOCK_THETA),
             *sigma = index_of (layout, IK_BLOCK_SIGMA);
  gboolean has_writers = layout->design->n_writers > 0;
  GString *text = g_string_new (NULL);

  if (layout->model->mixture)
    g_string_printf (
        text, "%s ~ (1 − θ) Normal(μ, sigma_fluent%s) + θ Normal(μ + delta%s, sigma_disfluent%s)\n",
        response, sigma, by_cell, sigma);
  else
    g_string_printf (text, "%s ~ Normal(μ, sigma%s)\n", response, sigma);
  g_string_append_printf (text, "μ = beta%s%s", index_of (layout, IK_BLOCK_BETA),
                          has_writers ? " + u[i],   u[i] ~ Normal(0, sd_writer)" : "");
  if (layout->model->mixture)
    g_string_append_printf (
        text, has_writers ? "\nlogit θ ~ Normal(logit theta%s, sd_alpha)" : "\nθ = theta%s",
        by_cell);
  return g_string_free (text, FALSE);
}

static char *
list_priors (const IkIntervalLayout *layout)
{
  const IkIntervalModel *model = layout->model;
  const struct
  {
    const char *name;
    const IkPrior *prior;
    IkBlock block;
    gboolean positive;
  } priors[] = {
    { "beta", &model->beta, IK_BLOCK_BETA, FALSE },
    { "delta", &model->delta, IK_BLOCK_DELTA, TRUE },
    { "logit theta", &model->alpha, IK_BLOCK_THETA, FALSE },
    { "sigma", &model->sigma, IK_BLOCK_SIGMA, TRUE },
    { "sigma_diff", &model->sigma_diff, IK_BLOCK_SIGMA_FLUENT, TRUE },
    { "sd_writer", &model->sd_writer, IK_BLOCK_SD_WRITER, TRUE },
    { "sd_alpha", &model->sd_alpha, IK_BLOCK_SD_ALPHA, TRUE },
  };
  GString *list = g_string_new (NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (priors); i++)
    {
      g_autofree char *prior = ik_prior_describe (priors[i].prior, priors[i].positive);

      if (layout->size[priors[i].block] > 0)
        g_string_append_printf (list, "%s%s ~ %s", list->len > 0 ? "; " : "", priors[i].name,
                                prior);
    }
  return g_string_free (list, FALSE);
}

void
ik_model_description_fill (IkResult *part, const IkIntervalLayout *layout)
{
  g_autofree char *priors = list_priors (layout);

  part->equation = write_equation (layout);
  if (layout->model->mixture)
    ik_result_explain (
        part,
        _ ("Each interval y was modelled as either fluent or, with probability θ, a hesitation "
           "that is slower by delta and more variable. Both kinds are log-normal, with SDs of "
           "sigma − sigma_diff (above %g) and sigma + sigma_diff."),
        IK_SIGMA_FLOOR);
  else
    ik_result_explain (part, "%s",
                       layout->model->logged ? _ ("Each interval y was modelled as log-normal.")
                                             : _ ("Each interval y was modelled as normal."));
  if (layout->design->n_cells > 1)
    ik_result_explain (part, _ ("Parameters marked k differ between conditions."));
  if (layout->design->n_writers > 0)
    ik_result_explain (part, "%s",
                       layout->model->mixture ? _ (
                           "Each writer i has their own speed, and their own θ in each condition.")
                                              : _ ("Each writer i has their own speed."));
  ik_result_explain (
      part, _ ("The priors were: %s. The second argument of a normal distribution is its SD."),
      priors);
}
