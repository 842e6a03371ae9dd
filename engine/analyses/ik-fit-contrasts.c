#include "config.h"

#include "analyses/ik-fit-contrasts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-quantity.h"
#include "base/ik-text.h"
#include "stats/ik-contrast.h"

#define MOST_CONTRASTS 200
#define MOST_PLOTTED 40
/* Each has two levels or more, and there are at most IK_MOST_CELLS cells. */
#define MOST_FACTORS 8

/* What each quantity is on the model's scale. */
static const IkPriorRole roles[IK_QUANTITY_AUTOCORRELATION] = {
  [IK_QUANTITY_INTERVAL] = IK_PRIOR_BETA,
  [IK_QUANTITY_SLOWDOWN] = IK_PRIOR_DELTA,
  [IK_QUANTITY_HESITATION] = IK_PRIOR_ALPHA,
};

typedef struct
{
  const IkIntervalFit *fit;
  const IkStudy *study;
  const IkContrastRequest *request;
  size_t n_draws;

  /* The factors that have several levels; the others do not change a combination's number. */
  size_t n_factors, n_levels[MOST_FACTORS], places[MOST_FACTORS];
  GArray *all;
  GPtrArray *contrasts, *labels; /* those that need no empty cell */

  IkTable *natural, *modelled;
  IkFigure *figure; /* may be NULL */
} Comparing;

static const GPtrArray *
get_levels (const Comparing *self, size_t factor)
{
  return ((const IkFactor *) self->study->factors->pdata[self->places[factor]])->levels;
}

/* A level that another factor also has, such as “yes”, goes with its factor's name. */
static char *
name_level (const Comparing *self, size_t factor, size_t level)
{
  const char *name = get_levels (self, factor)->pdata[level];

  for (size_t f = 0; f < self->n_factors; f++)
    if (f != factor
        && g_ptr_array_find_with_equal_func ((GPtrArray *) get_levels (self, f), name, g_str_equal,
                                             NULL))
      return g_strjoin (" ", self->study->factor_names[self->places[factor]], name, NULL);
  return g_strdup (name);
}

static char *
name_contrast (const Comparing *self, const IkContrast *contrast)
{
  g_autoptr (GString) differences = g_string_new (NULL), levels = g_string_new (NULL);

  for (size_t f = 0; f < self->n_factors; f++)
    {
      const IkFactorUse *use = &contrast->uses[f];
      g_autofree char *from = name_level (self, f, use->from), *to = name_level (self, f, use->to);

      if (use->from != use->to)
        g_string_append_printf (g_string_append (differences, differences->len > 0 ? " × " : ""),
                                contrast->kind == IK_EFFECT_INTERACTION ? "(%s − %s)" : "%s − %s",
                                to, from);
      else if (!use->averages)
        g_string_append_printf (levels, "%s%s", levels->len > 0 ? ":" : "", to);
    }
  /* Translators: a difference between two levels, at a level of another factor. */
  return levels->len > 0 ? g_strdup_printf (_ ("%s at %s"), differences->str, levels->str)
                         : g_strdup (differences->str);
}

static gboolean
has_every_cell (const Comparing *self, const IkContrast *contrast)
{
  size_t n = 0;

  for (size_t k = 0; k < self->study->design->n_cells; k++)
    n += contrast->weights[self->study->combinations[k]] != 0;
  return n == 2 * contrast->n_plus;
}

static void
choose_contrasts (Comparing *self, IkResult *part)
{
  for (size_t f = 0; self->study->factor_names[f] != NULL; f++)
    {
      self->n_levels[self->n_factors] =
          ((const IkFactor *) self->study->factors->pdata[f])->levels->len;
      self->places[self->n_factors] = f;
      self->n_factors += self->n_levels[self->n_factors] > 1;
    }
  self->all = ik_list_contrasts (self->n_levels, self->n_factors, FALSE, MOST_CONTRASTS);
  if (self->all == NULL)
    {
      self->all = ik_list_contrasts (self->n_levels, self->n_factors, TRUE, MOST_CONTRASTS);
      ik_result_note (part, "%s",
                      self->all != NULL ? _ (
                          "With so many conditions, levels are contrasted only with the first.")
                                        : _ ("There are too many conditions to list their "
                                             "contrasts. Choose fewer, or export the draws."));
    }
  for (size_t i = 0; self->all != NULL && i < self->all->len; i++)
    {
      IkContrast *contrast = &g_array_index (self->all, IkContrast, i);

      if (!has_every_cell (self, contrast))
        continue;
      g_ptr_array_add (self->contrasts, contrast);
      g_ptr_array_add (self->labels, name_contrast (self, contrast));
    }
  if (self->all != NULL && self->contrasts->len < self->all->len)
    ik_result_note (part, _ ("Contrasts that need an empty cell are left out."));
}

/* @cells has each cell's draws. */
static IkDifference
take_difference (const Comparing *self, const GPtrArray *cells, const IkContrast *contrast,
                 double rope)
{
  g_autofree double *draws = g_new0 (double, self->n_draws);

  for (size_t k = 0; k < cells->len; k++)
    {
      double weight = contrast->weights[self->study->combinations[k]];
      const double *own = cells->pdata[k];

      for (size_t s = 0; s < self->n_draws && weight != 0; s++)
        draws[s] += weight * own[s];
    }
  return ik_difference_of (draws, self->n_draws, self->fit->posterior->convergence.ess_tail, rope);
}

static void
start_row (const Comparing *self, IkTable *table, size_t index)
{
  static const char *const kinds[] = { [IK_EFFECT_MAIN] = "main",
                                       [IK_EFFECT_SIMPLE] = "simple",
                                       [IK_EFFECT_INTERACTION] = "interaction" };

  ik_table_push_text (table, kinds[((const IkContrast *) self->contrasts->pdata[index])->kind]);
  ik_table_push_text (table, self->labels->pdata[index]);
}

static IkPanel *
add_panel (const Comparing *self, const char *title)
{
  IkPanel *panel = ik_figure_add_panel (self->figure, NULL, title);

  panel->y.categories = g_strdupv ((GStrv) self->labels->pdata);
  panel->y.unlabelled = self->figure->n_columns++ > 0;
  ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RULE, IK_INK_MUTED, 1 }, 1)->x[0] = 0;
  return panel;
}

static void
compare_naturally (const Comparing *self, IkQuantity quantity)
{
  const IkField *field = ik_quantity_get_fields (quantity, &self->fit->model);
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  IkPanel *panel = self->figure != NULL ? add_panel (self, _ (field->title)) : NULL;

  for (size_t k = 0; k < self->study->design->n_cells; k++)
    g_ptr_array_add (cells, ik_quantity_dup_draws (quantity, self->fit, k, TRUE));
  for (size_t i = 0; i < self->contrasts->len; i++)
    {
      IkDifference difference = take_difference (self, cells, self->contrasts->pdata[i], 0);

      start_row (self, self->natural, i);
      ik_table_push_text (self->natural, field->name);
      ik_table_push_text (self->natural, _ (field->title));
      ik_table_push_bounded (self->natural, &difference.summary);
      ik_table_push_number (self->natural, difference.direction);
      ik_table_push_text (self->natural, ik_fit_spell_reliable (self->fit));
      if (panel != NULL)
        ik_panel_add_range (panel, ik_quantity_get_ink (quantity), i, difference.summary.mean,
                            difference.summary.lower, difference.summary.upper);
    }
}

/* For a model of ms, as much of the mean interval as it would be for one of logs. */
static double
find_rope (const Comparing *self)
{
  const IkIntervalLayout *layout = &self->fit->layout;
  double mean = 0;

  if (layout->model->logged)
    return self->request->rope;
  for (size_t k = 0; k < layout->size[IK_BLOCK_BETA]; k++)
    mean += self->fit->posterior->summaries[layout->start[IK_BLOCK_BETA] + k].mean;
  return self->request->rope * fabs (mean) / (double) layout->size[IK_BLOCK_BETA];
}

static GPtrArray *
list_draws (const Comparing *self, IkPriorRole role)
{
  GPtrArray *cells = g_ptr_array_new_with_free_func (g_free);

  for (size_t k = 0; k < self->study->design->n_cells; k++)
    {
      double *draws = ik_trace_dup_draws (
          self->fit->posterior->trace, self->fit->layout.start[ik_prior_role_get_block (role)] + k,
          self->fit->posterior->n_draws);

      for (size_t s = 0; s < self->n_draws && role == IK_PRIOR_ALPHA; s++)
        draws[s] = log (draws[s] / (1 - draws[s]));
      g_ptr_array_add (cells, draws);
    }
  return cells;
}

static void
compare_as_modelled (const Comparing *self, IkPriorRole role)
{
  static const IkPrior standard = { 0, 0, 1 };
  const IkPrior *prior = &self->fit->model.priors[role];
  gboolean positive = ik_prior_role_is_positive (role), is_standard = self->request->is_standard;
  g_autoptr (GPtrArray) cells = list_draws (self, role);
  g_autofree char *used =
      is_standard ? ik_prior_describe (&standard, FALSE) : ik_prior_describe (prior, positive);
  double rope = find_rope (self), known[IK_MOST_CELLS] = { 0 };

  for (size_t i = 0; i < self->contrasts->len; i++)
    {
      const IkContrast *contrast = self->contrasts->pdata[i];
      IkDifference difference = take_difference (self, cells, contrast, rope);
      double prior_density;

      if (known[contrast->n_plus] == 0)
        known[contrast->n_plus] =
            ik_prior_density_of_no_difference (prior, positive, contrast->n_plus);
      prior_density = is_standard ? ik_prior_density (&standard, FALSE, 0)
                                  : known[contrast->n_plus] / contrast->size;
      start_row (self, self->modelled, i);
      ik_table_push_text (self->modelled, ik_prior_role_get_name (role));
      ik_table_push_bounded (self->modelled, &difference.summary);
      ik_table_push_number (self->modelled, difference.direction);
      ik_table_push_number (self->modelled, rope);
      ik_table_push_number (self->modelled, difference.in_rope);
      ik_table_push_text (self->modelled, difference.is_bound ? "over" : "about");
      ik_table_push_number (self->modelled, prior_density / difference.density_at_0);
      ik_table_push_number (self->modelled, log (prior_density / difference.density_at_0));
      ik_table_push_number (self->modelled, prior_density);
      ik_table_push_text (self->modelled, used);
      ik_table_push_text (self->modelled, ik_fit_spell_reliable (self->fit));
    }
}

static void
start_tables (Comparing *self)
{
#define LEADING_FIELDS                                                                             \
  { "effect", .flags = IK_COLUMN_FILE_ONLY },                                                      \
  {                                                                                                \
    "contrast", N_ ("Contrast"), .flags = IK_COLUMN_ORDERED                                        \
  }
  static const IkField natural[] = {
    LEADING_FIELDS,
    { "quantity", .flags = IK_COLUMN_FILE_ONLY },
    { "description", N_ ("Estimate") },
    IK_BOUNDED_FIELDS ("difference", N_ ("Difference"), IK_DECIMALS_SIGNIFICANT),
    { "p_direction", N_ ("P(direction)"), IK_COLUMN_NUMBER, 3 },
    IK_RELIABLE_FIELD,
  };
  const IkField modelled[] = {
    LEADING_FIELDS,
    { "parameter", N_ ("Parameter") },
    IK_BOUNDED_FIELDS ("difference", N_ ("Difference"), self->fit->model.logged ? 2 : 0),
    { "p_direction", NULL, IK_COLUMN_NUMBER, 3, IK_COLUMN_FILE_ONLY },
    { "rope", NULL, IK_COLUMN_NUMBER, 2, IK_COLUMN_FILE_ONLY },
    { "in_rope", N_ ("In ROPE"), IK_COLUMN_NUMBER, 2 },
    { "bf10_is", N_ ("BF₁₀ is") },
    { "bf10", N_ ("BF₁₀"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    { "log_bf10", NULL, IK_COLUMN_NUMBER, 2, IK_COLUMN_FILE_ONLY },
    { "prior_density", NULL, IK_COLUMN_NUMBER, 4, IK_COLUMN_FILE_ONLY },
    { "prior", N_ ("Prior") },
    IK_RELIABLE_FIELD,
  };
#undef LEADING_FIELDS

  self->natural = ik_table_new (natural, G_N_ELEMENTS (natural));
  self->modelled = ik_table_new (modelled, G_N_ELEMENTS (modelled));
  if (self->contrasts->len <= MOST_PLOTTED)
    self->figure = ik_figure_new (0, ik_figure_fit_categories (self->contrasts->len));
}

static void
add_items (const Comparing *self, IkResult *part)
{
  g_autofree char *rope = ik_format_number (find_rope (self));
  g_autofree char *caption = g_strdup_printf (
      _ ("In %s. The region of practical equivalence (ROPE) is ±%s. BF₁₀ is the Savage–Dickey "
         "Bayes factor for a difference; where the draws hardly reach 0, only a lower bound can be "
         "given. %s"),
      self->fit->model.mixture ? _ ("log ms, and logits for theta")
                               : ik_trace_get_parameter (self->fit->posterior->trace, 0)->scale,
      rope,
      self->request->is_standard ? _ ("The prior shown is that of the contrast.")
                                 : _ ("The prior shown is that of each condition."));

  if (self->figure != NULL)
    ik_result_add (part, (IkItem){ "contrasts", _ ("Differences between conditions"),
                                   _ ("Dots are posterior means, and lines are 95% intervals."),
                                   .figure = self->figure });
  ik_result_add (
      part,
      (IkItem){
          "contrasts", _ ("Contrasts"),
          _ ("Posterior means and 95% intervals for a typical writer, and the probability that the "
             "difference has that sign. Other factors are averaged over, unless a level is named."),
          IK_ITEM_FOLDED, self->natural });
  ik_result_add (part, (IkItem){ "bayes-factors",
                                 _ ("Contrasts on the model’s scale, with Bayes factors"), caption,
                                 IK_ITEM_FOLDED, self->modelled });
}

void
ik_fit_contrasts_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study,
                       const IkContrastRequest *request)
{
  g_autoptr (GPtrArray) contrasts = g_ptr_array_new ();
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  Comparing self = { fit,
                     study,
                     request,
                     fit->posterior->n_chains * fit->posterior->n_draws,
                     .contrasts = contrasts,
                     .labels = labels };

  if (study->design->n_cells < 2 || !(fit->model.beta_by_cell || fit->model.mixture))
    return;
  choose_contrasts (&self, part);
  if (contrasts->len > 0)
    {
      start_tables (&self);
      for (IkQuantity q = 0; q < G_N_ELEMENTS (roles); q++)
        if (ik_interval_layout_count_priors (&fit->layout, roles[q]) > 1)
          {
            compare_naturally (&self, q);
            compare_as_modelled (&self, roles[q]);
          }
      add_items (&self, part);
    }
  g_clear_pointer (&self.all, g_array_unref);
}
