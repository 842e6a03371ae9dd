#include "config.h"

#include "stats/ik-random.h"
#include "test-support.h"
#include "vector/ik-vector.h"

#define N ((size_t) 200)
/* A few units in the last place, and what a sum of N such terms may gather. */
#define ONE_VALUE 2e-15
#define SUMMED 1e-12

typedef struct
{
  GPtrArray *arena;
  IkRandom *random;
} Inputs;

static Inputs
inputs_make (void)
{
  return (Inputs){ ik_arena_new (), ik_random_new (1, 0) };
}

static void
inputs_clear (Inputs *self)
{
  g_ptr_array_unref (self->arena);
  gsl_rng_free (self->random);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Inputs, inputs_clear)

/* N values. The arena keeps them, and so ends up with every input and output of a check. */
static double *
uniform (Inputs *inputs, double low, double high)
{
  double *x = ik_arena_doubles (inputs->arena, N);

  for (size_t i = 0; i < N; i++)
    x[i] = gsl_ran_flat (inputs->random, low, high);
  return x;
}

static double *
blank (Inputs *inputs)
{
  return ik_arena_doubles (inputs->arena, N);
}

static double
plain_softplus (double x)
{
  return fmax (x, 0) + log1p (exp (-fabs (x)));
}

static void
check_sums (const IkVector *vector, Inputs *inputs)
{
  double *x = uniform (inputs, -3, 3), *y = uniform (inputs, -3, 3);
  double *sums = blank (inputs), *dots = blank (inputs), *out = blank (inputs);
  double *quotients = blank (inputs);
  double sum = 0, dot = 0, low = INFINITY, high = -INFINITY;

  vector->add_scaled (N, y, 0.3, x, out);
  vector->divide (N, 0.3, x, quotients);
  for (size_t i = 0; i < N; i++)
    {
      double found_low, found_high;

      assert_close (out[i], y[i] + 0.3 * x[i], ONE_VALUE);
      assert_close (quotients[i], 0.3 / x[i], 0);
      sum += x[i];
      dot += x[i] * y[i];
      low = fmin (low, x[i]);
      high = fmax (high, x[i]);
      if ((i + 1) % IK_LANES != 0)
        continue;
      sums[i] = vector->sum (i + 1, x);
      dots[i] = vector->dot (i + 1, x, y);
      vector->range (i + 1, x, &found_low, &found_high);
      assert_close (sums[i], sum, SUMMED);
      assert_close (dots[i], dot, SUMMED);
      assert_close (found_low, low, 0);
      assert_close (found_high, high, 0);
    }
}

static void
check_transform (const IkVector *vector, Inputs *inputs)
{
  g_autoptr (IkDoubles) block = ik_doubles_new (4 * IK_LANES * IK_LANES);
  double *x = uniform (inputs, -3, 3), *diagonal = uniform (inputs, 0, 2);

  for (size_t i = 0; i < 4 * IK_LANES * IK_LANES; i++)
    block[i] = gsl_ran_flat (inputs->random, -1, 1);
  for (size_t n_dense = 0; n_dense <= 2 * IK_LANES; n_dense += IK_LANES)
    {
      double *out = blank (inputs);

      vector->transform (N, n_dense, block, diagonal, x, out);
      for (size_t i = 0; i < N; i++)
        {
          double expected = i < n_dense ? 0 : diagonal[i] * x[i];

          for (size_t j = 0; i < n_dense && j < n_dense; j++)
            expected += block[j * n_dense + i] * x[j];
          assert_close (out[i], expected, SUMMED);
        }
    }
}

static void
check_turns (const IkVector *vector, Inputs *inputs)
{
  size_t n_turned = 0;

  for (size_t trial = 0; trial < 30; trial++)
    {
      double *from = uniform (inputs, -1, 1), *to = uniform (inputs, -1, 1);
      double *p_from = uniform (inputs, -1, 1), *p_to = uniform (inputs, -1, 1);
      double at_from = 0, at_to = 0;

      for (size_t i = 0; i < N; i++)
        {
          at_from += (to[i] - from[i]) * p_from[i];
          at_to += (to[i] - from[i]) * p_to[i];
        }
      g_assert_cmpint (vector->turns (N, from, to, p_from, p_to), ==, at_from < 0 || at_to < 0);
      n_turned += at_from < 0 || at_to < 0;
    }
  g_assert_true (n_turned > 0 && n_turned < 30);
}

static void
check_exp (const IkVector *vector, Inputs *inputs)
{
  for (int width = 1; width <= 1024; width *= 2)
    {
      double *x = uniform (inputs, -width, width), *out = blank (inputs);

      x[0] = -INFINITY;
      x[1] = INFINITY;
      x[2] = 0;
      vector->exp (N, x, -1, 0, out);
      for (size_t i = 0; i < N; i++)
        assert_close (out[i] / exp (CLAMP (-x[i], -700, 700)), 1, ONE_VALUE);
      vector->exp (N, x, 0.5, 3, out);
      for (size_t i = 0; i < N; i++)
        assert_close (out[i] / exp (CLAMP (0.5 * x[i] + 3, -700, 700)), 1, ONE_VALUE);
    }
}

static void
check_log (const IkVector *vector, Inputs *inputs)
{
  for (int width = 1; width <= 512; width *= 2)
    {
      double *x = uniform (inputs, -width, width), *out = blank (inputs);

      for (size_t i = 0; i < N; i++)
        x[i] = exp (x[i]);
      x[0] = G_MINDOUBLE;
      x[1] = G_MAXDOUBLE;
      x[2] = 1;
      vector->log (N, x, out);
      for (size_t i = 0; i < N; i++)
        assert_close (out[i], log (x[i]), ONE_VALUE);
    }
}

static void
check_softplus (const IkVector *vector, Inputs *inputs)
{
  for (int width = 1; width <= 512; width *= 2)
    {
      double *x = uniform (inputs, -width, width);
      double *value = blank (inputs), *slope = blank (inputs);

      x[0] = 0;
      x[1] = 1e6;
      vector->softplus (N, x, value, slope);
      for (size_t i = 0; i < N; i++)
        {
          assert_close (value[i] / plain_softplus (x[i]), 1, ONE_VALUE);
          assert_close (slope[i] * (1 + exp (-x[i])), 1, ONE_VALUE);
        }
    }
}

static void
check_sum_log1m (const IkVector *vector, Inputs *inputs)
{
  const size_t lengths[] = { 0, 1, 6, 7, N };
  double *theta = uniform (inputs, -50, 1), *x = uniform (inputs, 0, 1);

  theta[0] = -1e150;
  for (size_t l = 0; l < G_N_ELEMENTS (lengths); l++)
    {
      double *out = blank (inputs);

      vector->sum_log1m (N, theta, lengths[l], x, out);
      for (size_t j = 0; j < N; j++)
        {
          double expected = 0;

          for (size_t i = 0; i < lengths[l]; i++)
            expected += log1p (-theta[j] * x[i]);
          assert_close (out[j], expected, SUMMED);
        }
    }
}

static void
assert_lane_sums (const IkMixtureBlock *block, size_t lane, const double *x, const double *weight,
                  const double *shares)
{
  double softplus = 0, p = 0, pr = 0, prr = 0;

  for (size_t i = lane; i < block->n_steps * IK_LANES; i += IK_LANES)
    {
      double r = x[i] - block->mu[lane];
      double d = block->c[lane] + block->b[lane] * r + block->a[lane] * r * r;
      double share = weight[i] / (1 + exp (-d));

      if (shares != NULL && weight[i] > 0)
        g_assert_cmpfloat_with_epsilon (shares[i], 1 / (1 + exp (-d)), 1e-12);
      softplus += weight[i] * plain_softplus (d);
      p += share;
      pr += share * r;
      prr += share * r * r;
    }
  assert_close (block->softplus[lane], softplus, SUMMED);
  assert_close (block->p[lane], p, SUMMED);
  assert_close (block->pr[lane], pr, SUMMED);
  assert_close (block->prr[lane], prr, SUMMED);
}

static void
check_mixture (const IkVector *vector, Inputs *inputs, gboolean with_shares)
{
  IkMixtureBlock blocks[] = { { .n_steps = 19 }, { .n_steps = 5 }, { .n_steps = 1 } };
  double *x = uniform (inputs, 2, 9), *weight = uniform (inputs, 0, with_shares ? 2 : 4);
  double *shares = with_shares ? blank (inputs) : NULL;

  /* Log odds far past the range of exp (). */
  x[3] = x[N / 2] = 100;
  for (size_t i = 0; i < N; i++)
    weight[i] = floor (weight[i]);
  for (size_t i = 0; i < G_N_ELEMENTS (blocks); i++)
    for (size_t lane = 0; lane < IK_LANES; lane++)
      {
        blocks[i].mu[lane] = gsl_ran_flat (inputs->random, 4, 6);
        blocks[i].a[lane] = gsl_ran_flat (inputs->random, 1, 5);
        blocks[i].b[lane] = gsl_ran_flat (inputs->random, 0, 2);
        blocks[i].c[lane] = gsl_ran_flat (inputs->random, -8, 1);
      }
  vector->mixture (G_N_ELEMENTS (blocks), blocks, x, weight, shares);
  for (size_t i = 0, offset = 0; i < G_N_ELEMENTS (blocks); i++)
    {
      for (size_t lane = 0; lane < IK_LANES; lane++)
        assert_lane_sums (&blocks[i], lane, x + offset, weight + offset,
                          with_shares ? shares + offset : NULL);
      memcpy (blank (inputs), &blocks[i], offsetof (IkMixtureBlock, n_steps));
      offset += blocks[i].n_steps * IK_LANES;
    }
}

#define N_ITEMS 5

static void
check_terms (const IkVector *vector, Inputs *inputs)
{
  IkMixtureBlock block = { .n_steps = N / IK_LANES };
  guint32 item[N];
  guint8 is_one_item[N / IK_LANES];
  IkTermBlock terms = { .weight = uniform (inputs, 0, 1),
                        .lag = uniform (inputs, -2, 2),
                        .item = item,
                        .is_one_item = is_one_item,
                        .item_effects = uniform (inputs, -1, 1),
                        .item_lanes = blank (inputs) };
  double *x = uniform (inputs, 2, 9), *shares = uniform (inputs, 0, 1), *rest = blank (inputs),
         *scores = blank (inputs);
  double d_item[N_ITEMS] = { 0 }, r[IK_LANES] = { 0 }, rr[IK_LANES] = { 0 },
         d_slope[IK_LANES] = { 0 };
  double *coefficients[] = { block.mu, block.a, block.b, terms.slope, terms.precision };

  for (size_t i = 0; i < G_N_ELEMENTS (coefficients); i++)
    memcpy (coefficients[i], uniform (inputs, 0, 3), sizeof block.mu);
  for (size_t i = 0; i < N; i++)
    {
      is_one_item[i / IK_LANES] = i / IK_LANES % 2;
      item[i] = (is_one_item[i / IK_LANES] ? i / IK_LANES : i) % N_ITEMS;
    }
  vector->take_terms (block.n_steps, &terms, x, rest);
  vector->score_terms (&block, &terms, rest, shares, scores);
  for (size_t i = 0; i < N; i++)
    {
      size_t lane = i % IK_LANES;
      double own =
          x[i] - terms.item_effects[item[i]] - terms.slope[lane] * terms.lag[i] - block.mu[lane];
      double score =
          terms.weight[i]
          * (terms.precision[lane] * own - shares[i] * (block.b[lane] + 2 * block.a[lane] * own));

      assert_close (scores[i], score, SUMMED);
      d_item[item[i]] += score;
      d_slope[lane] += score * terms.lag[i];
      r[lane] += terms.weight[i] * own;
      rr[lane] += terms.weight[i] * own * own;
    }
  for (size_t lane = 0; lane < IK_LANES; lane++)
    {
      assert_close (terms.r[lane], r[lane], SUMMED);
      assert_close (terms.rr[lane], rr[lane], SUMMED);
      assert_close (terms.d_slope[lane], d_slope[lane], SUMMED);
    }
  for (size_t j = 0; j < N_ITEMS; j++)
    assert_close (vector->sum (IK_LANES, terms.item_lanes + j * IK_LANES), d_item[j], SUMMED);
  memcpy (blank (inputs), &terms, offsetof (IkTermBlock, weight));
}

static IkComponentDraws
random_component (Inputs *inputs)
{
  IkComponentDraws component;

  component.level = uniform (inputs, -5, 1);
  component.mu = uniform (inputs, 4, 7);
  component.steepness = uniform (inputs, 0.2, 200);
  return component;
}

static void
check_log_density (const IkVector *vector, Inputs *inputs)
{
  IkComponentDraws first = random_component (inputs), second = random_component (inputs);
  double *one = blank (inputs), *both = blank (inputs);
  double *one_unlogged = blank (inputs), *both_unlogged = blank (inputs);

  vector->log_density (N, 6.5, &first, NULL, one);
  vector->log_density (N, 6.5, &first, &second, both);
  vector->density (N, 6.5, &first, NULL, one_unlogged);
  vector->density (N, 6.5, &first, &second, both_unlogged);
  for (size_t i = 0; i < N; i++)
    {
      double a = first.level[i] - pow (6.5 - first.mu[i], 2) * first.steepness[i];
      double b = second.level[i] - pow (6.5 - second.mu[i], 2) * second.steepness[i];

      assert_close (one[i], a, SUMMED);
      assert_close (both[i], fmax (a, b) + log1p (exp (-fabs (a - b))), SUMMED);
      assert_close (one_unlogged[i] / exp (fmax (a, -700)), 1, SUMMED);
      assert_close (both_unlogged[i] / (exp (fmax (a, -700)) + exp (fmax (b, -700))), 1, SUMMED);
    }
}

/* The effect's prior, its Jacobian, and a likelihood that is linear in it with slope @score. */
static double
plain_effect (const IkEffects *effects, size_t i, double score, const double shift[3],
              double *value)
{
  double z = effects->z[i] + shift[0], mean = effects->mean[i] + shift[1];
  double sd = effects->sd + shift[2];
  double precision = effects->information[i] + 1 / (sd * sd);

  *value = (effects->pull[i] + mean / (sd * sd)) / precision + z / sqrt (precision);
  return score * *value - 0.5 * pow ((*value - mean) / sd, 2) - log (sd) - 0.5 * log (precision);
}

static double
plain_effect_slope (const IkEffects *effects, size_t i, double score, size_t which)
{
  double up[3] = { 0 }, down[3] = { 0 }, value;

  up[which] = 1e-5;
  down[which] = -1e-5;
  return (plain_effect (effects, i, score, up, &value)
          - plain_effect (effects, i, score, down, &value))
         / 2e-5;
}

static void
check_effects (const IkVector *vector, Inputs *inputs)
{
  double *score = uniform (inputs, -2, 2), *d_z = blank (inputs), *totals = blank (inputs);
  double *information = uniform (inputs, 0, 30);
  IkEffects effects = { .n = N, .sd = 0.7, .information = information };
  double prior = 0, d_sd = 0;

  information[0] = 0;
  effects.pull = uniform (inputs, -9, 9);
  effects.z = uniform (inputs, -2, 2);
  effects.mean = uniform (inputs, -1, 1);
  effects.value = blank (inputs);
  effects.score = memcpy (blank (inputs), score, N * sizeof *score);
  effects.shrink = blank (inputs);
  effects.deviate = blank (inputs);
  totals[0] = vector->place_effects (&effects);
  totals[1] = vector->differentiate_effects (&effects, d_z);

  for (size_t i = 0; i < N; i++)
    {
      double value;

      prior += plain_effect (&effects, i, 0, (const double[3]){ 0 }, &value);
      d_sd += plain_effect_slope (&effects, i, score[i], 2);
      assert_close (effects.value[i], value, SUMMED);
      assert_close (d_z[i], plain_effect_slope (&effects, i, score[i], 0), 1e-7);
      assert_close (effects.score[i], plain_effect_slope (&effects, i, score[i], 1), 1e-7);
    }
  assert_close (totals[0], prior, SUMMED);
  assert_close (totals[1], d_sd, 1e-7);
}

static void
check_kernels (const IkVector *vector, Inputs *inputs)
{
  check_sums (vector, inputs);
  check_transform (vector, inputs);
  check_turns (vector, inputs);
  check_exp (vector, inputs);
  check_log (vector, inputs);
  check_softplus (vector, inputs);
  check_sum_log1m (vector, inputs);
  check_mixture (vector, inputs, FALSE);
  check_mixture (vector, inputs, TRUE);
  check_terms (vector, inputs);
  check_log_density (vector, inputs);
  check_effects (vector, inputs);
}

static void
test_kernels_meet_plain_formulas (const void *vector)
{
  g_auto (Inputs) inputs = inputs_make ();

  check_kernels (vector, &inputs);
}

static void
test_avx2_and_avx512_give_the_same_bits (void)
{
  g_auto (Inputs) wide = inputs_make ();
  g_auto (Inputs) narrow = inputs_make ();

  if (!g_str_equal (ik_vector_get_nth (0)->name, "avx512"))
    {
      g_test_skip ("This processor has no AVX-512");
      return;
    }
  g_assert_cmpstr (ik_vector_get_nth (1)->name, ==, "avx2");
  check_kernels (ik_vector_get_nth (0), &wide);
  check_kernels (ik_vector_get_nth (1), &narrow);
  for (size_t i = 0; i < wide.arena->len; i++)
    g_assert_cmpmem (wide.arena->pdata[i], N * sizeof (double), narrow.arena->pdata[i],
                     N * sizeof (double));
}

static void
test_environment_chooses_the_set (void)
{
  g_setenv ("INTERKEY_VECTOR", "baseline", TRUE);
  g_assert_cmpstr (ik_vector_get ()->name, ==, "baseline");
  g_setenv ("INTERKEY_VECTOR", "unheard of", TRUE);
  g_assert_true (ik_vector_get () == ik_vector_get_nth (0));
  g_unsetenv ("INTERKEY_VECTOR");
  g_assert_true (ik_vector_get () == ik_vector_get_nth (0));
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_at_every_width ("/vector/kernels-meet-plain-formulas", test_kernels_meet_plain_formulas);
  g_test_add_func ("/vector/avx2-and-avx512-give-the-same-bits",
                   test_avx2_and_avx512_give_the_same_bits);
  g_test_add_func ("/vector/environment-chooses-the-set", test_environment_chooses_the_set);
  return g_test_run ();
}
