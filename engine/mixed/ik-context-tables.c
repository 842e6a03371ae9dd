#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "differences/ik-false-discovery.h"
#include "mixed/ik-context.h"
#include "table/ik-reshape.h"

#define FEATURE_FIELD                                                                              \
  {                                                                                                \
    "feature", N_ ("Feature"), .flags = IK_COLUMN_HEADING                                          \
  }
#define REAL_FIELD(name, title, flags)                                                             \
  {                                                                                                \
    name, title, IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT, flags                                  \
  }

static void
push_feature (const IkContext *self, size_t feature, IkTable *table)
{
  ik_table_push_text (table, ik_repeated_measures_name_feature (self->measures, feature));
  ik_table_push_text (table, self->measures->families[feature]);
}

static void
push_bounded (IkTable *table, IkMixedEstimate estimate, double unit)
{
  IK_TABLE_PUSH_NUMBERS (table, estimate.value / unit,
                         ik_mixed_estimate_get_bound (estimate, -1) / unit,
                         ik_mixed_estimate_get_bound (estimate, 1) / unit);
}

static IkColumnFlags
show_if_logs (const IkContext *self)
{
  for (size_t i = 0; i < self->measures->features->len; i++)
    if (self->findings[i].is_log)
      return 0;
  return IK_COLUMN_FILE_ONLY;
}

static IkColumnFlags
show_if_remarks (const IkContext *self)
{
  for (size_t i = 0; i < self->measures->features->len; i++)
    if (self->findings[i].is_doubtful_log)
      return 0;
  return self->design->rank < self->layout.n_terms ? 0 : IK_COLUMN_FILE_ONLY;
}

static const char *
get_reference (const IkContext *self, size_t term)
{
  const IkContextFactor *factor = &self->factors[self->terms[term].factor];

  return factor->levels->pdata[factor->reference];
}

static void
push_effect (const IkContext *self, size_t feature, size_t term, IkTable *table)
{
  static const char *const remarks[IK_N_EFFECT_STATES] = {
    [IK_EFFECT_ENTANGLED] = N_ ("includes an aliased term"),
    [IK_EFFECT_ALIASED] = N_ ("aliased"),
    [IK_EFFECT_NO_LEVEL] = N_ ("no values at this level"),
    [IK_EFFECT_NO_REFERENCE] = N_ ("no values at the reference level"),
  };
  const IkRemlFit *fit = &self->fits[feature];
  const IkEffect *effect = &self->findings[feature].effects[term];
  IkMixedEstimate b = effect->estimate;
  const char *remark = remarks[effect->state] != NULL ? _ (remarks[effect->state])
                                                      : ik_fit_state_get_reason (fit->state);
  g_autofree char *with_doubt = NULL;

  if (self->findings[feature].is_doubtful_log && !isnan (b.value))
    with_doubt = g_strjoin ("; ", _ ("no percentage: values of 0 or less"), remark, NULL);
  push_feature (self, feature, table);
  ik_table_push_text (table, self->terms[term].name);
  ik_table_push_text (table, self->terms[term].label);
  ik_table_push_text (table, get_reference (self, term));
  push_bounded (table, b, 1);
  IK_TABLE_PUSH_NUMBERS (
      table, ik_context_get_percent (self, feature, b.value),
      ik_context_get_percent (self, feature, ik_mixed_estimate_get_bound (b, -1)),
      ik_context_get_percent (self, feature, ik_mixed_estimate_get_bound (b, 1)), b.se,
      b.value / b.se, effect->p, effect->p_adjusted);
  ik_table_push_text (table, isnan (effect->p)                          ? NULL
                             : ik_context_is_significant (self, effect) ? "yes"
                                                                        : "no");
  push_bounded (table, b, sqrt (fit->var_writer + fit->var_residual));
  IK_TABLE_PUSH_NUMBERS (table, fit->var_writer, fit->var_residual);
  ik_table_push_text (table, with_doubt != NULL ? with_doubt : remark);
}

static IkTable *
tabulate_effects (const IkContext *self, const size_t *order)
{
  const IkColumnFlags filed = IK_COLUMN_FILE_ONLY;
  const IkField fields[] = {
    FEATURE_FIELD,
    ik_repeated_measures_make_family_field (self->measures),
    { "term", N_ ("Term"), .flags = IK_COLUMN_ORDERED },
    { "label", .flags = filed },
    { "reference", .flags = filed },
    REAL_FIELD ("estimate", N_ ("Estimate"), 0),
    REAL_FIELD ("lower", NULL, filed),
    REAL_FIELD ("upper", NULL, filed),
    { "percent", N_ ("Change, %"), IK_COLUMN_NUMBER, 1, show_if_logs (self) },
    { "percent_lower", NULL, IK_COLUMN_NUMBER, 1, filed },
    { "percent_upper", NULL, IK_COLUMN_NUMBER, 1, filed },
    REAL_FIELD ("se", N_ ("SE"), 0),
    { "z", N_ ("z"), IK_COLUMN_NUMBER, 2 },
    { "p", N_ ("p"), IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
    { "p_bh", N_ ("p (BH)"), IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
    { "significant", .flags = filed },
    REAL_FIELD ("standardised", NULL, filed),
    REAL_FIELD ("standardised_lower", NULL, filed),
    REAL_FIELD ("standardised_upper", NULL, filed),
    REAL_FIELD ("var_writer", NULL, filed),
    REAL_FIELD ("var_residual", NULL, filed),
    { "remark", N_ ("Remark"), .flags = show_if_remarks (self) },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < self->measures->features->len; i++)
    for (size_t term = 1; term < self->layout.n_terms; term++)
      push_effect (self, order[i], term, table);
  return table;
}

/* Of the features of @family, or of all for NULL. */
static void
push_term_counts (const IkContext *self, size_t term, const char *family, IkTable *table)
{
  double n_tested = 0, n_higher = 0, n_lower = 0;

  for (size_t i = 0; i < self->measures->features->len; i++)
    {
      const IkEffect *effect = &self->findings[i].effects[term];

      if (family != NULL && self->measures->families[i] != family)
        continue;
      n_tested += !isnan (effect->p);
      n_higher += ik_context_is_significant (self, effect) && effect->estimate.value > 0;
      n_lower += ik_context_is_significant (self, effect) && effect->estimate.value < 0;
    }
  ik_table_push_text (table, self->terms[term].name);
  ik_table_push_text (table, get_reference (self, term));
  IK_TABLE_PUSH_NUMBERS (table, (double) self->design->counts[term], n_tested, n_higher, n_lower);
}

static IkTable *
tabulate_terms (const IkContext *self, gboolean by_family)
{
  static const IkField fields[] = {
    { "family", N_ ("Family"), .flags = IK_COLUMN_HEADING },
    { "term", N_ ("Term"), .flags = IK_COLUMN_HEADING },
    { "reference", N_ ("Against") },
    { "n_sessions", N_ ("Sessions"), IK_COLUMN_NUMBER },
    { "n_tested", N_ ("Features tested"), IK_COLUMN_NUMBER },
    { "n_higher", N_ ("Higher"), IK_COLUMN_NUMBER },
    { "n_lower", N_ ("Lower"), IK_COLUMN_NUMBER },
  };
  const GPtrArray *families = self->measures->family_names;
  IkTable *table = ik_table_new (fields + !by_family, G_N_ELEMENTS (fields) - !by_family);

  for (size_t f = 0; f < (by_family ? families->len : 1); f++)
    for (size_t term = 1; term < self->layout.n_terms; term++)
      {
        if (by_family)
          ik_table_push_text (table, families->pdata[f]);
        push_term_counts (self, term, by_family ? families->pdata[f] : NULL, table);
      }
  return table;
}

static IkTable *
tabulate_ranking (const IkContext *self, const size_t *order)
{
  const IkField fields[] = {
    FEATURE_FIELD,
    ik_repeated_measures_make_family_field (self->measures),
    { "term", N_ ("Clearest term") },
    IK_BOUNDED_FIELDS ("estimate", N_ ("Estimate"), IK_DECIMALS_SIGNIFICANT),
    { "percent", N_ ("Change, %"), IK_COLUMN_NUMBER, 1, show_if_logs (self) },
    { self->as_published ? "p" : "p_bh", self->as_published ? N_ ("p") : N_ ("p (BH)"),
      IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < self->measures->features->len; i++)
    {
      size_t term = ik_context_find_clearest_term (self, order[i]);
      const IkEffect *effect = &self->findings[order[i]].effects[term];

      push_feature (self, order[i], table);
      ik_table_push_text (table, self->terms[term].name);
      push_bounded (table, effect->estimate, 1);
      IK_TABLE_PUSH_NUMBERS (table, ik_context_get_percent (self, order[i], effect->estimate.value),
                             self->as_published ? effect->p : effect->p_adjusted);
    }
  return table;
}

static IkTable *
tabulate_tests (const IkContext *self, const size_t *order)
{
  const IkField fields[] = {
    FEATURE_FIELD,
    ik_repeated_measures_make_family_field (self->measures),
    { "factor", N_ ("Factor") },
    { "f", N_ ("F"), IK_COLUMN_NUMBER, 2 },
    { "df", N_ ("df"), IK_COLUMN_NUMBER },
    { "df_residual", N_ ("Residual df"), IK_COLUMN_NUMBER },
    { "p", N_ ("p"), IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
    { "p_bh", N_ ("p (BH)"), IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < self->measures->features->len; i++)
    for (size_t f = 0; f < self->layout.n_factors; f++)
      {
        const IkFactorTest *test = &self->findings[order[i]].tests[f];

        push_feature (self, order[i], table);
        ik_table_push_text (table, self->factors[f].name);
        IK_TABLE_PUSH_NUMBERS (table, test->f, test->df, test->df_residual, test->p,
                               test->p_adjusted);
      }
  return table;
}

static IkTable *
tabulate_models (const IkContext *self, const size_t *order)
{
  const IkField fields[] = {
    FEATURE_FIELD,
    ik_repeated_measures_make_family_field (self->measures),
    { "n_writers", N_ ("Writers"), IK_COLUMN_NUMBER },
    { "n_sessions", N_ ("Sessions"), IK_COLUMN_NUMBER },
    REAL_FIELD ("intercept", N_ ("Intercept"), 0),
    REAL_FIELD ("intercept_se", NULL, IK_COLUMN_FILE_ONLY),
    REAL_FIELD ("var_writer", N_ ("σ² writer"), 0),
    REAL_FIELD ("var_residual", N_ ("σ² residual"), 0),
    { "icc", N_ ("ICC"), IK_COLUMN_NUMBER, 2 },
    { "reml_criterion", NULL, IK_COLUMN_NUMBER, 2, IK_COLUMN_FILE_ONLY },
    { "not_fitted", .flags = IK_COLUMN_FILE_ONLY },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < self->measures->features->len; i++)
    {
      const IkRemlFit *fit = &self->fits[order[i]];
      IkMixedEstimate intercept = self->findings[order[i]].intercept;

      push_feature (self, order[i], table);
      IK_TABLE_PUSH_NUMBERS (table, (double) fit->n_writers, (double) fit->n_rows, intercept.value,
                             intercept.se, fit->var_writer, fit->var_residual, fit->icc,
                             fit->criterion);
      ik_table_push_text (table, ik_fit_state_get_reason (fit->state));
    }
  return table;
}

static IkTable *
tabulate_means (const IkContext *self, const size_t *order)
{
  const IkField fields[] = {
    FEATURE_FIELD,
    ik_repeated_measures_make_family_field (self->measures),
    { "factor", N_ ("Factor") },
    { "level", N_ ("Level") },
    IK_BOUNDED_FIELDS ("mean", N_ ("Marginal mean"), IK_DECIMALS_SIGNIFICANT),
    REAL_FIELD ("se", N_ ("SE"), 0),
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < self->measures->features->len; i++)
    for (size_t f = 0; f < self->layout.n_factors; f++)
      for (size_t level = 0; level < self->factors[f].levels->len; level++)
        {
          IkMixedEstimate mean =
              self->findings[order[i]].means[self->factors[f].first_level + level];

          push_feature (self, order[i], table);
          ik_table_push_text (table, self->factors[f].name);
          ik_table_push_text (table, self->factors[f].levels->pdata[level]);
          push_bounded (table, mean, 1);
          ik_table_push_number (table, mean.se);
        }
  return table;
}

/* The paper's Tables 6 to 8. */
static void
add_significant (const IkContext *self, const size_t *order, size_t factor, const IkTable *effects,
                 IkResult *result)
{
  const IkContextFactor *own = &self->factors[factor];
  g_autoptr (GArray) rows = ik_rows_new (0);
  g_autofree char *name = g_strconcat ("significant-", own->name, NULL),
                  *title = g_strdup_printf (_ ("Significant effects of %s"), own->name),
                  *caption = g_strdup_printf (
                      _ ("Against “%s”. BH is Benjamini and Hochberg’s adjustment."),
                      (const char *) own->levels->pdata[own->reference]);
  const IkColumn *p = ik_table_find_column (effects, "p", NULL);
  size_t n_each = self->layout.n_terms - 1;
  g_autofree size_t *by_p = ik_order_ascending ((const void *) p->numbers->data, p->numbers->len);

  for (guint32 i = 0; n_each > 0 && i < p->numbers->len; i++)
    {
      guint32 row = self->measures->by_family ? i : (guint32) by_p[i];
      size_t term = 1 + row % n_each;

      if (self->terms[term].factor == factor
          && ik_context_is_significant (self, &self->findings[order[row / n_each]].effects[term]))
        g_array_append_val (rows, row);
    }
  if (rows->len > 0)
    ik_result_add (result,
                   (IkItem){ name, title, caption, .table = ik_table_take (effects, rows) });
}

static size_t *
order_features (const IkContext *self)
{
  g_autofree double *keys = g_new0 (double, self->measures->features->len);

  for (size_t i = 0; i < self->measures->features->len; i++)
    {
      IkMixedEstimate b =
          self->findings[i].effects[ik_context_find_clearest_term (self, i)].estimate;

      keys[i] = -fabs (b.value / b.se);
    }
  return ik_repeated_measures_order (self->measures, keys);
}

void
ik_context_add_tables (const IkContext *self, IkResult *result)
{
  const char *counted = _ ("The features that are significantly higher or lower at a level than at "
                           "its factor’s reference.");
  g_autofree size_t *order = order_features (self);
  IkTable *effects = tabulate_effects (self, order);

  ik_result_add (result, (IkItem){ "terms", _ ("Effects by term"), counted,
                                   self->layout.n_terms > 1 ? IK_ITEM_SHOWN : IK_ITEM_FILE_ONLY,
                                   tabulate_terms (self, FALSE) });
  if (self->measures->family_names->len > 0)
    ik_result_add (result, (IkItem){ "families", _ ("Effects by family"), counted,
                                     self->measures->by_family ? IK_ITEM_SHOWN : IK_ITEM_FOLDED,
                                     tabulate_terms (self, TRUE) });
  ik_result_add (result, (IkItem){ "ranking", _ ("Features, the clearest first"),
                                   _ ("Choose a row to see its marginal means."),
                                   .table = tabulate_ranking (self, order) });
  ik_context_add_grid_figures (effects, result);
  for (size_t f = 0; f < self->layout.n_factors; f++)
    add_significant (self, order, f, effects, result);
  ik_result_add (result, (IkItem){ "models", _ ("Variances and residuals"),
                                   _ ("The ICC is of the variance that the factors leave. Choose a "
                                      "row to see its residuals."),
                                   .table = tabulate_models (self, order) });
  ik_result_add (result, (IkItem){ "factor-tests", _ ("Tests of whole factors"),
                                   _ ("Wald F tests, adjusted across all features and factors."),
                                   IK_ITEM_FOLDED, tabulate_tests (self, order) });
  ik_result_add (result, (IkItem){ "effects", _ ("All effects"),
                                   _ ("Each level against its factor’s reference, in the feature’s "
                                      "own units."),
                                   IK_ITEM_FOLDED, effects });
  ik_result_add (result, (IkItem){ "marginal-means", _ ("Marginal means"),
                                   _ ("With 95% intervals. The levels of the other factors have "
                                      "equal weights."),
                                   IK_ITEM_FOLDED, tabulate_means (self, order) });
  ik_context_add_row_figures (self, order, result);
}
