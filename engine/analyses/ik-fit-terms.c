#include "config.h"

#include "analyses/ik-fit-terms.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-fit-lag.h"
#include "base/ik-error.h"
#include "base/ik-text.h"
#include "stats/ik-descriptives.h"
#include "table/ik-groups.h"

/* Below this share of its mean, a covariate's SD is rounding. */
#define LEAST_VARIATION 1e-12

void
ik_fit_terms_clear (IkFitTerms *self)
{
  g_clear_pointer (&self->owned, g_ptr_array_unref);
}

static void *
own (IkFitTerms *self, void *memory)
{
  if (self->owned == NULL)
    self->owned = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (self->owned, memory);
  return memory;
}

gboolean
ik_fit_terms_find_columns (IkFitTerms *self, const IkTable *table, const IkDesignRequest *request,
                           GError **error)
{
  if (request->item != NULL)
    {
      self->item = ik_table_find_column (table, request->item, error);
      if (self->item == NULL)
        return FALSE;
    }
  if (g_strv_length ((GStrv) request->covariates) > IK_MOST_COVARIATES)
    return ik_fail (error, IK_ERROR_LIMIT, _ ("A model takes at most %d covariates. Choose fewer."),
                    IK_MOST_COVARIATES);
  for (const char *const *name = request->covariates; *name != NULL; name++)
    {
      const IkColumn *column = ik_table_find_numbers (table, *name, error);

      if (column == NULL)
        return FALSE;
      self->covariates[self->terms.n_covariates++] = column;
    }
  return TRUE;
}

gboolean
ik_fit_terms_cover (const IkFitTerms *self, size_t row)
{
  for (size_t c = 0; c < self->terms.n_covariates; c++)
    if (!isfinite (ik_column_get_number (self->covariates[c], row)))
      return FALSE;
  return self->item == NULL || !ik_column_is_missing (self->item, row);
}

/* Position 3 of one component has nothing in common with position 3 of another. */
static gboolean
nest_in_components (IkGroups *items, const IkTable *table, const GArray *rows)
{
  const IkColumn *column = ik_table_find_column (table, "component", NULL);
  g_autoptr (IkFactor) components =
      column != NULL ? ik_factor_new (column, rows, IK_CASE_DIFFERENT, NULL) : NULL;
  size_t n_before = items->n;

  if (components != NULL)
    ik_groups_split_by_codes (items, components->codes, components->levels->len);
  return items->n > n_before;
}

static gboolean
read_items (IkFitTerms *self, const IkTable *table, const GArray *rows, IkResult *result,
            GError **error)
{
  /* Typing “Th” is not typing “th”. */
  g_autoptr (IkFactor) factor = ik_factor_new (self->item, rows, IK_CASE_DIFFERENT, NULL);
  g_autoptr (IkGroups) items = ik_groups_new (rows->len);
  const char *name = self->item->field.name;
  gboolean nested;

  if (factor->levels->len == 1)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("Column “%s” has a single level, so there are no differences between items "
                       "to estimate. Choose another column of items, or none."),
                    name);
  ik_groups_split_by_codes (items, factor->codes, factor->levels->len);
  nested = nest_in_components (items, table, rows);
  if (items->n == rows->len)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("No item of column “%s” has more than one interval, so its effect cannot be "
                       "told from chance. Choose another column of items, or none."),
                    name);
  /* Their SD would be its prior, and would swamp the typical interval. */
  if (items->n == 2)
    {
      ik_result_note (result,
                      _ ("Column “%s” has only two items here, too few to estimate how items vary, "
                         "so they get no effects."),
                      name);
      return TRUE;
    }
  self->terms.n_items = items->n;
  self->terms.item = own (self, g_memdup2 (items->of_row, rows->len * sizeof (guint32)));
  ik_result_explain (result,
                     nested ? _ ("The levels of “%s” within each component made %zu items.")
                            : _ ("The levels of “%s” made %zu items."),
                     name, items->n);
  return TRUE;
}

/* The share of a covariate's variance that is left within the conditions. */
static double
measure_within (const double *values, const IkObservation *observations, size_t n, double sd)
{
  double counts[IK_MOST_CELLS] = { 0 }, means[IK_MOST_CELLS] = { 0 }, squares = 0;

  for (size_t i = 0; i < n; i++)
    {
      guint32 cell = observations[i].cell;
      double gap = values[i] - means[cell];

      means[cell] += gap / ++counts[cell];
      squares += gap * (values[i] - means[cell]);
    }
  return squares / (double) n / (sd * sd);
}

void
ik_fit_terms_warn_of_aliases (const IkFitTerms *self, const IkObservation *observations, size_t n,
                              IkResult *result)
{
  const IkRowTerms *terms = &self->terms;

  for (size_t c = 0; c < terms->n_covariates; c++)
    {
      if (measure_within (terms->covariates[c], observations, n,
                          ik_moments_of (terms->covariates[c], n).sd)
          < LEAST_VARIATION)
        ik_result_warn (result,
                        _ ("The covariate “%s” is constant within each condition, so the data "
                           "cannot tell its effect from theirs. Leave out one or the other."),
                        terms->covariate_names[c]);
      for (size_t other = 0; other < c; other++)
        if (1 - fabs (ik_correlate (terms->covariates[other], terms->covariates[c], n, FALSE).r)
            < LEAST_VARIATION)
          ik_result_warn (result,
                          _ ("The covariates “%s” and “%s” measure the same thing, so the data "
                             "cannot tell their effects apart. Leave one out."),
                          terms->covariate_names[other], terms->covariate_names[c]);
    }
}

static gboolean
read_covariates (IkFitTerms *self, const GArray *rows, IkResult *result, GError **error)
{
  size_t n = self->terms.n_covariates;
  const char **names = own (self, g_new0 (const char *, n + 1));
  const double **columns = own (self, g_new0 (const double *, n + 1));

  for (size_t c = 0; c < n; c++)
    {
      double *values = own (self, g_new (double, rows->len));
      g_autofree char *mean = NULL, *sd = NULL;
      IkMomentSummary moments;

      names[c] = self->covariates[c]->field.name;
      columns[c] = values;
      for (size_t i = 0; i < rows->len; i++)
        values[i] = ik_column_get_number (self->covariates[c], g_array_index (rows, guint32, i));
      moments = ik_moments_of (values, rows->len);
      if (!isfinite (moments.sd))
        return ik_fail (error, IK_ERROR_DATA,
                        _ ("The covariate “%s” has values too large to compute with. Rescale it."),
                        names[c]);
      if (moments.sd <= LEAST_VARIATION * fabs (moments.mean))
        return ik_fail (
            error, IK_ERROR_DATA,
            _ ("The covariate “%s” is %g in every interval that is fitted, so it has no "
               "effect to estimate. Leave it out."),
            names[c], values[0]);
      mean = ik_format_number (moments.mean);
      sd = ik_format_number (moments.sd);
      ik_result_explain (result, _ ("The covariate “%s” was centred on its mean of %s (SD %s)."),
                         names[c], mean, sd);
    }
  self->terms.covariate_names = names;
  self->terms.covariates = columns;
  return TRUE;
}

gboolean
ik_fit_terms_read (IkFitTerms *self, const IkTable *table, const IkDesignRequest *request,
                   const GArray *rows, IkResult *result, GError **error)
{
  if ((self->item != NULL && !read_items (self, table, rows, result, error))
      || !read_covariates (self, rows, result, error))
    return FALSE;
  if (request->lag == IK_LAG_NONE)
    return TRUE;
  self->terms.previous_ms = own (self, ik_find_previous (table, request, rows, result, error));
  return self->terms.previous_ms != NULL;
}
