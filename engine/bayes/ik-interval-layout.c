#include "config.h"

#include "bayes/ik-interval-layout.h"

#include <glib/gi18n.h>
#include <math.h>

static const struct
{
  const char *symbol, *title, *mixture_title;
  const char *scale; /* NULL: the model's own */
} names[IK_BLOCK_U] = {
  [IK_BLOCK_BETA] = { "beta", N_ ("Mean interval"), N_ ("Fluent interval"), NULL },
  [IK_BLOCK_DELTA] = { "delta", N_ ("Slowdown"), NULL, NULL },
  [IK_BLOCK_PHI] = { "phi", N_ ("Autocorrelation"), NULL, N_ ("slope") },
  [IK_BLOCK_FIRST] = { "first", N_ ("First of a sequence"), NULL, NULL },
  [IK_BLOCK_B] = { "b", N_ ("Covariate"), NULL, NULL },
  [IK_BLOCK_SIGMA] = { "sigma", N_ ("Spread"), N_ ("Average spread"), NULL },
  [IK_BLOCK_SD_ALPHA] = { "sd_alpha", N_ ("Writer SD of hesitation"), NULL, N_ ("logit") },
  [IK_BLOCK_SD_WRITER] = { "sd_writer", N_ ("Writer SD of speed"), NULL, NULL },
  [IK_BLOCK_SD_DELTA] = { "sd_delta", N_ ("Writer SD of slowdown"), NULL, N_ ("log delta") },
  [IK_BLOCK_SD_PHI] = { "sd_phi", N_ ("Writer SD of autocorrelation"), NULL, N_ ("slope") },
  [IK_BLOCK_SD_ITEM] = { "sd_item", N_ ("Item SD of speed"), NULL, NULL },
  [IK_BLOCK_SIGMA_FLUENT] = { "sigma_fluent", N_ ("Fluent spread"), NULL, NULL },
  [IK_BLOCK_SIGMA_DISFLUENT] = { "sigma_disfluent", N_ ("Hesitation spread"), NULL, NULL },
  [IK_BLOCK_THETA] = { "theta", N_ ("Hesitation probability"), NULL, N_ ("probability") },
};

static void
count_row_terms (IkIntervalLayout *self)
{
  const IkDesign *design = self->design;
  size_t *size = self->size;

  size[IK_BLOCK_W] = self->model->items ? design->n_items : 0;
  size[IK_BLOCK_SD_ITEM] = size[IK_BLOCK_W] > 0;
  size[IK_BLOCK_B] = design->n_covariates;
  if (self->model->lag && design->previous != NULL)
    {
      /* A lag of 0 is a previous interval of 1 ms, which only an item of its own can make up for.
       */
      gboolean absorbed = size[IK_BLOCK_W] > 0 && design->items_mark_firsts;

      size[IK_BLOCK_PHI] = 1;
      size[IK_BLOCK_SD_PHI] = design->n_writers > 0;
      size[IK_BLOCK_OWN_PHI] = design->n_writers;
      for (size_t i = 0; i < design->n_values && !absorbed; i++)
        size[IK_BLOCK_FIRST] |= isnan (design->previous[i]) != 0;
      self->first_lag = absorbed ? 0 : design->mean_previous;
    }
  self->n_regressors = size[IK_BLOCK_PHI] + size[IK_BLOCK_FIRST] + size[IK_BLOCK_B];
}

IkIntervalLayout
ik_interval_layout_make (const IkIntervalModel *model, const IkDesign *design)
{
  IkIntervalLayout self = { .model = model, .design = design };
  size_t *size = self.size;

  size[IK_BLOCK_BETA] = model->beta_by_cell ? design->n_cells : 1;
  size[IK_BLOCK_SIGMA] = model->sigma_by_cell ? design->n_cells : 1;
  size[IK_BLOCK_SD_WRITER] = design->n_writers > 0;
  size[IK_BLOCK_U] = design->n_writers;
  if (model->mixture)
    {
      size[IK_BLOCK_DELTA] = size[IK_BLOCK_THETA] = design->n_cells;
      size[IK_BLOCK_SIGMA_FLUENT] = size[IK_BLOCK_SIGMA_DISFLUENT] = size[IK_BLOCK_SIGMA];
      size[IK_BLOCK_SD_ALPHA] = model->theta_by_writer && design->n_writers > 0;
      size[IK_BLOCK_LOGIT] = design->n_groups;
      size[IK_BLOCK_SD_DELTA] = model->delta_by_writer && design->n_writers > 0;
      size[IK_BLOCK_OWN_DELTA] = size[IK_BLOCK_SD_DELTA] * design->n_groups;
    }
  count_row_terms (&self);
  for (size_t block = 0; block < IK_N_BLOCKS; block++)
    {
      self.start[block] = self.n_values;
      self.n_values += size[block];
    }
  self.n_population = self.start[IK_BLOCK_U];
  return self;
}

/* What stands in brackets after a symbol, or NULL. */
static const char *
name_index (const IkIntervalLayout *self, IkBlock block, size_t index)
{
  if (block == IK_BLOCK_B)
    return self->design->covariates[index].name;
  return self->size[block] > 1 ? self->design->cell_names[index] : NULL;
}

GArray *
ik_interval_layout_name_parameters (const IkIntervalLayout *self)
{
  GArray *parameters = ik_parameters_new ();
  const char *own_scale = self->model->logged ? N_ ("log ms") : N_ ("ms");

  for (size_t block = 0; block < G_N_ELEMENTS (names); block++)
    for (size_t i = 0; i < self->size[block]; i++)
      {
        gboolean renamed = self->model->mixture && names[block].mixture_title != NULL;
        const char *cell = name_index (self, block, i);
        IkParameter parameter = {
          .leads = block == IK_BLOCK_BETA || block == IK_BLOCK_DELTA || block == IK_BLOCK_THETA
                   || block == IK_BLOCK_PHI || block == IK_BLOCK_B,
          .family = _ (renamed ? names[block].mixture_title : names[block].title),
          .scale = _ (names[block].scale != NULL ? names[block].scale : own_scale),
        };

        parameter.symbol = cell != NULL ? g_strdup_printf ("%s[%s]", names[block].symbol, cell)
                                        : g_strdup (names[block].symbol);
        parameter.title = g_strjoin (", ", parameter.family, cell, NULL);
        g_array_append_val (parameters, parameter);
      }
  return parameters;
}

IkBlock
ik_prior_role_get_block (IkPriorRole role)
{
  static const IkBlock blocks[IK_N_PRIORS] = {
    [IK_PRIOR_BETA] = IK_BLOCK_BETA,           [IK_PRIOR_DELTA] = IK_BLOCK_DELTA,
    [IK_PRIOR_ALPHA] = IK_BLOCK_THETA,         [IK_PRIOR_PHI] = IK_BLOCK_PHI,
    [IK_PRIOR_FIRST] = IK_BLOCK_FIRST,         [IK_PRIOR_B] = IK_BLOCK_B,
    [IK_PRIOR_SIGMA] = IK_BLOCK_SIGMA,         [IK_PRIOR_SIGMA_DIFF] = IK_BLOCK_SIGMA_DISFLUENT,
    [IK_PRIOR_SD_WRITER] = IK_BLOCK_SD_WRITER, [IK_PRIOR_SD_ALPHA] = IK_BLOCK_SD_ALPHA,
    [IK_PRIOR_SD_DELTA] = IK_BLOCK_SD_DELTA,   [IK_PRIOR_SD_PHI] = IK_BLOCK_SD_PHI,
    [IK_PRIOR_SD_ITEM] = IK_BLOCK_SD_ITEM,
  };

  return blocks[role];
}

size_t
ik_interval_layout_count_priors (const IkIntervalLayout *self, IkPriorRole role)
{
  return self->size[ik_prior_role_get_block (role)];
}

IkPrior
ik_interval_layout_get_prior (const IkIntervalLayout *self, IkPriorRole role, size_t index)
{
  IkPrior prior = self->model->priors[role];

  if (role == IK_PRIOR_B)
    {
      prior.location /= self->design->covariates[index].sd;
      prior.scale /= self->design->covariates[index].sd;
    }
  return prior;
}

double
ik_interval_layout_get_regressor (const IkIntervalLayout *self, size_t regressor, size_t value)
{
  size_t index = self->start[IK_BLOCK_PHI] + regressor;
  double previous;

  if (index >= self->start[IK_BLOCK_B])
    return self->design->covariates[index - self->start[IK_BLOCK_B]].centred[value];
  previous = self->design->previous[value];
  if (regressor == 0)
    return isnan (previous) ? self->first_lag : previous;
  return isnan (previous) ? 1 : 0;
}

double
ik_interval_layout_get_mean_lag (const IkIntervalLayout *self, size_t first, size_t n)
{
  double total = 0;

  for (size_t i = first; i < first + n && self->size[IK_BLOCK_PHI] > 0; i++)
    total += ik_interval_layout_get_regressor (self, 0, i);
  return total / (double) n;
}

IkComponents
ik_interval_layout_get_components (const IkIntervalLayout *self, const double *values,
                                   size_t stride, size_t group)
{
#define VALUE(block, index)                                                                        \
  values[stride * ik_interval_layout_locate (self, IK_BLOCK_##block, index)]
  size_t cell = self->design->groups[group].cell;
  double u = self->design->n_writers > 0 ? VALUE (U, self->design->groups[group].writer) : 0;

  if (!self->model->mixture)
    return (IkComponents){ .mu = VALUE (BETA, cell) + u, .sigma_fluent = VALUE (SIGMA, cell) };
  return (IkComponents){
    .mu = VALUE (BETA, cell) + u,
    .sigma_fluent = VALUE (SIGMA_FLUENT, cell),
    .logit = VALUE (LOGIT, group),
    .delta = self->size[IK_BLOCK_OWN_DELTA] > 0 ? VALUE (OWN_DELTA, group) : VALUE (DELTA, cell),
    .sigma_disfluent = VALUE (SIGMA_DISFLUENT, cell),
  };
#undef VALUE
}

size_t
ik_interval_layout_list_terms (const IkIntervalLayout *self, size_t group, size_t value,
                               IkTerm terms[IK_MOST_TERMS])
{
  size_t n = 0;

  for (; n < self->n_regressors; n++)
    terms[n] = (IkTerm){ self->start[IK_BLOCK_PHI] + n,
                         ik_interval_layout_get_regressor (self, n, value) };
  if (self->size[IK_BLOCK_OWN_PHI] > 0)
    terms[0].index = self->start[IK_BLOCK_OWN_PHI] + self->design->groups[group].writer;
  if (self->size[IK_BLOCK_W] > 0)
    terms[n++] = (IkTerm){ self->start[IK_BLOCK_W] + self->design->item[value], 1 };
  return n;
}

IkComponents
ik_interval_layout_get_row (const IkIntervalLayout *self, const double *values, size_t stride,
                            size_t group, size_t value)
{
  IkComponents components = ik_interval_layout_get_components (self, values, stride, group);
  IkTerm terms[IK_MOST_TERMS];
  size_t n_terms = ik_interval_layout_list_terms (self, group, value, terms);

  for (size_t i = 0; i < n_terms; i++)
    components.mu += terms[i].factor * values[stride * terms[i].index];
  return components;
}
