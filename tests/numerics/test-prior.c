#include "config.h"

#include "base/ik-error.h"
#include "bayes/ik-prior-editing.h"
#include "test-support.h"

static void
test_densities_of_no_difference (void)
{
  const IkPrior normal = { 0, 0, 1 }, cauchy = { 1, 3, 2 }, t = { 7, 0, 2 };

  assert_close (ik_prior_density_of_no_difference (&normal, FALSE, 2), 1 / sqrt (8 * G_PI), 1e-12);
  assert_close (ik_prior_density_of_no_difference (&normal, TRUE, 1), 1 / sqrt (G_PI), 1e-5);
  /* Far from 0, the cut is nothing. */
  assert_close (ik_prior_density_of_no_difference (&(IkPrior){ 0, 9, 1 }, TRUE, 2),
                1 / sqrt (8 * G_PI), 1e-5);
  /* Sums of Cauchy variables are Cauchy, with the sum of their scales. */
  assert_close (ik_prior_density_of_no_difference (&cauchy, FALSE, 3) * G_PI * 12, 1, 1e-3);
  /* R's integrate (). */
  assert_close (ik_prior_density_of_no_difference (&t, TRUE, 1), 0.258064582, 1e-5);
  assert_close (ik_prior_density_of_no_difference (&t, TRUE, 2), 0.14937037, 1e-4);
}

static void
test_draws_follow_the_density (void)
{
  const IkPrior prior = { 3, 0.5, 2 };
  const int n = 20000;
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  double n_above = 0, integral = 0;

  for (int i = 0; i < n; i++)
    {
      n_above += ik_prior_draw (&prior, TRUE, random) > 2;
      integral += ik_prior_density (&prior, TRUE, 2 * (i + 0.5) / n) * 2 / n;
    }
  assert_close (ik_prior_share_above (&prior, TRUE, 2), 1 - integral, 1e-8);
  assert_close (n_above / n, 1 - integral, 0.012);
}

static void
test_every_description_reads_back (void)
{
  for (size_t m = 0; ik_interval_model_get_nth (m) != NULL; m++)
    for (IkPriorRole role = 0; role < IK_N_PRIORS; role++)
      {
        const IkPrior *prior = &ik_interval_model_get_nth (m)->priors[role];
        g_autofree char *described = ik_prior_describe (prior, ik_prior_role_is_positive (role));
        g_autofree char *text =
            g_strdup_printf (" %s~ %s ;", ik_prior_role_get_name (role), described);
        IkPriorEdits edits;

        if (prior->scale == 0)
          continue;
        g_assert_true (ik_prior_edits_parse (&edits, text, NULL));
        g_assert_true (edits.is_given[role]);
        assert_close (edits.priors[role].nu, prior->nu, 0);
        assert_close (edits.priors[role].location, prior->location, 0);
        assert_close (edits.priors[role].scale, prior->scale, 1e-3);
      }
}

static void
test_impossible_priors_are_refused (void)
{
  static const char *const cases[][2] = {
    { "beta", "is not a prior" },
    { "theta ~ Normal(0, 1)", "logit theta" },
    { "beta ~ Gamma(1, 1)", "Write Normal" },
    { "beta ~ Normal(5)", "Write Normal" },
    { "beta ~ Normal(5, 1", "Write Normal" },
    { "beta ~ Normal(5, 0,5)", "decimal points" },
    { "beta ~ Normal(nan, 1)", "Write Normal" },
    { "beta ~ Normal(5, 0)", "SD or scale" },
    { "beta ~ t(0, 5, 1)", "degree of freedom" },
    { "phi ~ half-Normal(0, 1)", "can be negative" },
    { "delta ~ Normal(-1, 1)", "is positive" },
    { "delta ~ half-Normal(1, 1)", "centred on 0" },
    { "phi ~ Normal(0, 1); PHI ~ Normal(0, 2)", "two priors" },
    { "beta ~ Normal(200, 50)", "log ms" },
    { "sigma ~ half-Normal(0, 0.01)", "rule out" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      IkIntervalModel model = *ik_interval_model_find ("copy-ar-mixture");
      g_autoptr (GError) error = NULL;
      IkPriorEdits edits;

      g_assert_false (ik_prior_edits_parse (&edits, cases[i][0], &error)
                      && ik_prior_edits_apply (&edits, &model, &error));
      g_assert_error (error, IK_ERROR, IK_ERROR_SETTING);
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  g_test_add_func ("/prior/densities-of-no-difference", test_densities_of_no_difference);
  g_test_add_func ("/prior/draws-follow-the-density", test_draws_follow_the_density);
  g_test_add_func ("/prior/every-description-reads-back", test_every_description_reads_back);
  g_test_add_func ("/prior/impossible-priors-are-refused", test_impossible_priors_are_refused);
  return g_test_run ();
}
