#include "config.h"

#include "bayes/ik-interval-model.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name;
  gboolean is_positive;
} roles[IK_N_PRIORS] = {
  [IK_PRIOR_BETA] = { "beta" },
  [IK_PRIOR_DELTA] = { "delta", TRUE },
  [IK_PRIOR_ALPHA] = { "logit theta" },
  [IK_PRIOR_PHI] = { "phi" },
  [IK_PRIOR_FIRST] = { "first" },
  [IK_PRIOR_B] = { "b" },
  [IK_PRIOR_SIGMA] = { "sigma", TRUE },
  [IK_PRIOR_SIGMA_DIFF] = { "sigma_diff", TRUE },
  [IK_PRIOR_SD_WRITER] = { "sd_writer", TRUE },
  [IK_PRIOR_SD_ALPHA] = { "sd_alpha", TRUE },
  [IK_PRIOR_SD_DELTA] = { "sd_delta", TRUE },
  [IK_PRIOR_SD_PHI] = { "sd_phi", TRUE },
  [IK_PRIOR_SD_ITEM] = { "sd_item", TRUE },
};

#define LOGNORMAL_PRIORS                                                                           \
  {                                                                                                \
    [IK_PRIOR_BETA] = { 0, 5, G_SQRT2 }, [IK_PRIOR_B] = { 0, 0, 1 },                               \
    [IK_PRIOR_SIGMA] = { 7, 0, 2 }, [IK_PRIOR_SD_WRITER] = { 0, 0, 2.5 },                          \
  }

/* The copy paper's prior on beta has a variance of 5. */
#define ROOT_OF_5 2.23606797749979
#define COPY_TERMS                                                                                 \
  .logged = TRUE, .beta_by_cell = TRUE, .sigma_by_cell = TRUE, .items = TRUE,                      \
  .priors = {                                                                                      \
    [IK_PRIOR_BETA] = { 0, 5, ROOT_OF_5 }, [IK_PRIOR_DELTA] = { 0, 0, 1 },                         \
    [IK_PRIOR_ALPHA] = { 0, 0, 1 },        [IK_PRIOR_PHI] = { 0, 0, 1 },                           \
    [IK_PRIOR_FIRST] = { 0, 0, 1 },        [IK_PRIOR_B] = { 0, 0, 1 },                             \
    [IK_PRIOR_SIGMA] = { 1, 0, 2.5 },      [IK_PRIOR_SIGMA_DIFF] = { 0, 0, 1 },                    \
    [IK_PRIOR_SD_WRITER] = { 0, 0, 2.5 },  [IK_PRIOR_SD_ALPHA] = { 1, 0, 1 },                      \
    [IK_PRIOR_SD_DELTA] = { 0, 0, 1 },     [IK_PRIOR_SD_PHI] = { 1, 0, 1 },                        \
    [IK_PRIOR_SD_ITEM] = { 0, 0, 2.5 },                                                            \
  }

static const IkIntervalModel models[] = {
  {
      .name = "text-gaussian",
      .title = N_ ("Gaussian"),
      .description = N_ ("One bell curve, as ANOVA assumes"),
      .beta_by_cell = TRUE,
      .priors = { [IK_PRIOR_BETA] = { 0, 500, 2000 },
                  [IK_PRIOR_B] = { 0, 0, 1000 },
                  [IK_PRIOR_SIGMA] = { 7, 0, 2000 },
                  [IK_PRIOR_SD_WRITER] = { 0, 0, 1000 } },
  },
  {
      .name = "text-lognormal",
      .title = N_ ("Log-normal"),
      .description = N_ ("One process, with a long right tail"),
      .logged = TRUE,
      .beta_by_cell = TRUE,
      .priors = LOGNORMAL_PRIORS,
  },
  {
      .name = "text-lognormal-unequal",
      .title = N_ ("Unequal log-normal"),
      .description = N_ ("Each cell has its own spread"),
      .logged = TRUE,
      .beta_by_cell = TRUE,
      .sigma_by_cell = TRUE,
      .priors = LOGNORMAL_PRIORS,
  },
  {
      .name = "text-mixture",
      .title = N_ ("Mixture"),
      .description = N_ ("Fluent typing and hesitations"),
      .logged = TRUE,
      .mixture = TRUE,
      .sigma_by_cell = TRUE,
      .theta_by_writer = TRUE,
      .priors = { [IK_PRIOR_BETA] = { 0, 5, 1 },
                  [IK_PRIOR_DELTA] = { 0, 0, 1 },
                  [IK_PRIOR_ALPHA] = { 0, 0, 1.5 },
                  [IK_PRIOR_B] = { 0, 0, 1 },
                  [IK_PRIOR_SIGMA] = { 7, 0, 2 },
                  [IK_PRIOR_SIGMA_DIFF] = { 0, 0, 1 },
                  [IK_PRIOR_SD_WRITER] = { 0, 0, 2.5 },
                  [IK_PRIOR_SD_ALPHA] = { 7, 0, 1.5 } },
  },
  {
      .name = "copy-lmm",
      .title = N_ ("Copy log-normal"),
      .description = N_ ("One process, with item effects"),
      COPY_TERMS,
  },
  {
      .name = "copy-ar",
      .title = N_ ("Copy lag"),
      .description = N_ ("Each interval follows the last"),
      .lag = TRUE,
      COPY_TERMS,
  },
  {
      .name = "copy-mixture",
      .title = N_ ("Copy mixture"),
      .description = N_ ("Hesitations, with item effects"),
      .mixture = TRUE,
      .theta_by_writer = TRUE,
      COPY_TERMS,
  },
  {
      .name = "copy-ar-mixture",
      .title = N_ ("Copy lag mixture"),
      .description = N_ ("Hesitations, items and the lag"),
      .mixture = TRUE,
      .lag = TRUE,
      .theta_by_writer = TRUE,
      COPY_TERMS,
  },
  {
      .name = "copy-mixture-slowdown",
      .title = N_ ("Copy slowdown mixture"),
      .description = N_ ("Writers differ in how long they hesitate"),
      .mixture = TRUE,
      .delta_by_writer = TRUE,
      COPY_TERMS,
  },
  {
      .name = "copy-mixture-both",
      .title = N_ ("Copy full mixture"),
      .description = N_ ("Writers differ in how long and how often"),
      .mixture = TRUE,
      .theta_by_writer = TRUE,
      .delta_by_writer = TRUE,
      COPY_TERMS,
  },
};

const char *
ik_prior_role_get_name (IkPriorRole role)
{
  return roles[role].name;
}

gboolean
ik_prior_role_is_positive (IkPriorRole role)
{
  return roles[role].is_positive;
}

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
