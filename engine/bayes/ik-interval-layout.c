#include "config.h"

#include "bayes/ik-interval-layout.h"

#include <glib/gi18n.h>

static const struct
{
  const char *symbol, *title, *mixture_title;
  const char *scale; /* NULL: the model's own */
} names[IK_BLOCK_U] = {
  [IK_BLOCK_BETA] = { "beta", N_ ("Mean interval"), N_ ("Fluent interval"), NULL },
  [IK_BLOCK_DELTA] = { "delta", N_ ("Slowdown"), NULL, NULL },
  [IK_BLOCK_SIGMA] = { "sigma", N_ ("Spread"), N_ ("Average spread"), NULL },
  [IK_BLOCK_SD_ALPHA] = { "sd_alpha", N_ ("Writer SD of hesitation"), NULL, N_ ("logit") },
  [IK_BLOCK_SD_WRITER] = { "sd_writer", N_ ("Writer SD of speed"), NULL, NULL },
  [IK_BLOCK_SIGMA_FLUENT] = { "sigma_fluent", N_ ("Fluent spread"), NULL, NULL },
  [IK_BLOCK_SIGMA_DISFLUENT] = { "sigma_disfluent", N_ ("Hesitation spread"), NULL, NULL },
  [IK_BLOCK_THETA] = { "theta", N_ ("Hesitation probability"), NULL, N_ ("probability") },
};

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
      size[IK_BLOCK_SD_ALPHA] = design->n_writers > 0;
      size[IK_BLOCK_LOGIT] = design->n_groups;
    }
  for (size_t block = 0; block < IK_N_BLOCKS; block++)
    {
      self.start[block] = self.n_values;
      self.n_values += size[block];
    }
  self.n_population = self.start[IK_BLOCK_U];
  return self;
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
        const char *cell = self->size[block] > 1 ? self->design->cell_names[i] : NULL;
        IkParameter parameter = {
          .leads = block == IK_BLOCK_BETA || block == IK_BLOCK_DELTA || block == IK_BLOCK_THETA,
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
    .delta = VALUE (DELTA, cell),
    .sigma_disfluent = VALUE (SIGMA_DISFLUENT, cell),
  };
#undef VALUE
}
