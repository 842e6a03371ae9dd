#include "config.h"

#include "analyses/ik-model-description.h"

#include <glib/gi18n.h>

static const char *
index_of (const IkIntervalLayout *layout, IkBlock block)
{
  return layout->size[block] > 1 ? "[k]" : "";
}

/* A long mean has its effects' distributions on lines of their own. */
static void
write_mean (GString *text, const IkIntervalLayout *layout)
{
  const size_t *size = layout->size;
  const char *gap = ik_interval_layout_has_row_terms (layout) ? "\n" : ",   ";

  g_string_append_printf (text, "μ = beta%s%s%s", index_of (layout, IK_BLOCK_BETA),
                          size[IK_BLOCK_U] > 0 ? " + u[i]" : "",
                          size[IK_BLOCK_W] > 0 ? " + w[j]" : "");
  if (size[IK_BLOCK_PHI] > 0)
    g_string_append (text, size[IK_BLOCK_OWN_PHI] > 0 ? " + φ[i] × lag" : " + phi × lag");
  if (size[IK_BLOCK_FIRST] > 0)
    g_string_append (text, " + first × is_first");
  for (size_t c = 0; c < size[IK_BLOCK_B]; c++)
    g_string_append_printf (text, " + b[%s] × (%s − its mean)", layout->design->covariates[c].name,
                            layout->design->covariates[c].name);
  if (size[IK_BLOCK_U] > 0)
    g_string_append_printf (text, "%su[i] ~ Normal(0, sd_writer)", gap);
  if (size[IK_BLOCK_W] > 0)
    g_string_append (text, "\nw[j] ~ Normal(0, sd_item)");
  if (size[IK_BLOCK_OWN_PHI] > 0)
    g_string_append (text, "\nφ[i] ~ Normal(phi, sd_phi)");
}

static char *
write_equation (const IkIntervalLayout *layout)
{
  const char *response = layout->model->logged ? "log y" : "y";
  const char *by_cell = index_of (layout, IK_BLOCK_THETA),
             *sigma = index_of (layout, IK_BLOCK_SIGMA);
  gboolean own_delta = layout->size[IK_BLOCK_SD_DELTA] > 0;
  GString *text = g_string_new (NULL);

  if (layout->model->mixture)
    g_string_printf (
        text, "%s ~ (1 − θ) Normal(μ, sigma_fluent%s) + θ Normal(μ + %s%s, sigma_disfluent%s)\n",
        response, sigma, own_delta ? "δ" : "delta", own_delta ? "" : by_cell, sigma);
  else
    g_string_printf (text, "%s ~ Normal(μ, sigma%s)\n", response, sigma);
  write_mean (text, layout);
  if (layout->model->mixture)
    g_string_append_printf (text,
                            layout->size[IK_BLOCK_SD_ALPHA] > 0
                                ? "\nlogit θ ~ Normal(logit theta%s, sd_alpha)"
                                : "\nθ = theta%s",
                            by_cell);
  if (own_delta)
    g_string_append_printf (text, "\nlog δ ~ Normal(log delta%s, sd_delta)", by_cell);
  return g_string_free (text, FALSE);
}

static char *
list_priors (const IkIntervalLayout *layout)
{
  GString *list = g_string_new (NULL);

  for (IkPriorRole role = 0; role < IK_N_PRIORS; role++)
    {
      g_autofree char *prior =
          ik_prior_describe (&layout->model->priors[role], ik_prior_role_is_positive (role));

      if (ik_interval_layout_count_priors (layout, role) > 0)
        g_string_append_printf (list, "%s%s ~ %s", list->len > 0 ? "; " : "",
                                ik_prior_role_get_name (role), prior);
    }
  return g_string_free (list, FALSE);
}

static void
explain_terms (IkResult *part, const IkIntervalLayout *layout)
{
  const size_t *size = layout->size;
  const struct
  {
    gboolean applies;
    const char *sentence;
  } sentences[] = {
    { layout->design->n_cells > 1, N_ ("Parameters marked k differ between conditions.") },
    { size[IK_BLOCK_SD_ALPHA] > 0,
      N_ ("Each writer i has their own speed, and their own θ in each condition.") },
    { size[IK_BLOCK_U] > 0 && size[IK_BLOCK_SD_ALPHA] == 0,
      N_ ("Each writer i has their own speed.") },
    { size[IK_BLOCK_SD_DELTA] > 0, N_ ("Each has their own slowdown δ in each condition.") },
    { size[IK_BLOCK_W] > 0, N_ ("Each item j has its own speed.") },
    { size[IK_BLOCK_OWN_PHI] > 0, N_ ("An interval depends on the lag, the log of the one before "
                                      "it, with a slope φ for each writer.") },
    { size[IK_BLOCK_PHI] > size[IK_BLOCK_SD_PHI],
      N_ ("An interval depends on the lag, the log of the one before it.") },
    { size[IK_BLOCK_PHI] > 0 && layout->first_lag == 0,
      N_ ("The first interval of a sequence has a lag of 0, which its item makes up for.") },
    { size[IK_BLOCK_FIRST] > 0,
      N_ ("The first interval of a sequence has the mean lag, and an effect of its own.") },
    { size[IK_BLOCK_B] > 0, N_ ("Each covariate has a slope b per unit, whose prior is stated per "
                                "SD of the covariate.") },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (sentences); i++)
    if (sentences[i].applies)
      ik_result_explain (part, "%s", _ (sentences[i].sentence));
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
  explain_terms (part, layout);
  ik_result_explain (
      part, _ ("The priors were: %s. The second argument of a normal distribution is its SD."),
      priors);
}
