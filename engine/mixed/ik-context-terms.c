/* From columns of categories and a choice of reference levels to the terms of a model. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "mixed/ik-context.h"

#define MOST_TERMS 100
#define MOST_NUMBERED_LEVELS 12
#define LONGEST_LABEL_CHARS 15
#define SHORTEST_WORD_CHARS 4

/* Lists the levels that @used has, and returns the place among those of each code. */
static size_t *
list_levels (IkContextFactor *factor, const IkFactor *source, const IkMixedDesign *used)
{
  g_autofree gboolean *is_used = g_new0 (gboolean, source->levels->len);
  size_t *place_of = g_new0 (size_t, source->levels->len);

  for (size_t i = 0; i < used->n_rows; i++)
    is_used[source->codes[used->rows[i]]] = TRUE;
  factor->levels = g_ptr_array_new ();
  for (size_t code = 0; code < source->levels->len; code++)
    if (is_used[code])
      {
        place_of[code] = factor->levels->len;
        g_ptr_array_add (factor->levels, source->levels->pdata[code]);
      }
  return place_of;
}

static char *
name_level (const IkContextFactor *factor, size_t level)
{
  return g_strdup_printf ("%s[%s]", factor->name, (const char *) factor->levels->pdata[level]);
}

/* Counts the levels that @text names, as factor[level] or alone, and gives the last of them. */
static size_t
match_reference (const IkContext *self, const char *text, gboolean exactly, size_t *factor,
                 size_t *level)
{
  size_t n = 0;

  for (size_t f = 0; f < self->layout.n_factors; f++)
    for (size_t l = 0; l < self->factors[f].levels->len; l++)
      {
        g_autofree char *name = name_level (&self->factors[f], l);
        const char *bare = self->factors[f].levels->pdata[l];

        if (exactly ? !g_str_equal (text, name) && !g_str_equal (text, bare)
                    : !ik_text_equal_folded (text, name) && !ik_text_equal_folded (text, bare))
          continue;
        *factor = f;
        *level = l;
        n++;
      }
  return n > 0 || !exactly ? n : match_reference (self, text, FALSE, factor, level);
}

/* A level may be missing from just one of several repeats, so that is no error. */
static gboolean
choose_references (IkContext *self, const char *const *references, IkResult *result, GError **error)
{
  g_autofree gboolean *is_chosen = g_new0 (gboolean, self->layout.n_factors + 1);

  for (; *references != NULL; references++)
    {
      size_t factor = 0, level = 0, n = match_reference (self, *references, TRUE, &factor, &level);

      if (n == 0)
        {
          ik_result_warn (result,
                          _ ("“%s” is no level of a factor in the sessions that are used, so it is "
                             "not a reference."),
                          *references);
          continue;
        }
      if (n > 1)
        return ik_fail (error, IK_ERROR_SETTING,
                        _ ("More than one factor has the level “%s”. Write it as in “%s[%s]”."),
                        *references, self->factors[factor].name, *references);
      if (is_chosen[factor]++)
        return ik_fail (error, IK_ERROR_SETTING, _ ("Choose only one reference level for “%s”."),
                        self->factors[factor].name);
      self->factors[factor].reference = level;
    }
  return TRUE;
}

static IkContextTerm
make_term (const IkContext *self, size_t factor, size_t level)
{
  char *name = name_level (&self->factors[factor], level);
  const char *bare = self->factors[factor].levels->pdata[level];
  size_t n_namesakes = 0;

  for (size_t f = 0; f < self->layout.n_factors; f++)
    n_namesakes +=
        g_ptr_array_find_with_equal_func (self->factors[f].levels, bare, g_str_equal, NULL);
  return (IkContextTerm){ name,
                          g_utf8_strlen (name, -1) > LONGEST_LABEL_CHARS
                                  && g_utf8_strlen (bare, -1) >= SHORTEST_WORD_CHARS
                                  && n_namesakes == 1
                              ? bare
                              : name,
                          factor };
}

static gboolean
number_terms (IkContext *self, IkResult *result, GError **error)
{
  size_t n_terms = 1;

  for (size_t f = 0; f < self->layout.n_factors; f++)
    {
      IkContextFactor *factor = &self->factors[f];

      factor->first_term = n_terms;
      factor->first_level = self->n_levels;
      n_terms += factor->levels->len - 1;
      self->n_levels += factor->levels->len;
      if (n_terms - 1 > MOST_TERMS)
        return ik_fail (
            error, IK_ERROR_LIMIT,
            _ ("“%s” has %u levels, and a model can have at most %d terms in all. Add a "
               "step that turns it into classes."),
            factor->name, factor->levels->len, MOST_TERMS);
      if (factor->levels->len == 1)
        ik_result_warn (result,
                        _ ("The factor “%s” has only the level “%s” in the sessions that are used, "
                           "and is left out."),
                        factor->name, (const char *) factor->levels->pdata[0]);
    }
  self->terms = g_new0 (IkContextTerm, n_terms);
  self->layout.n_terms = n_terms;
  for (size_t f = 0; f < self->layout.n_factors; f++)
    for (size_t level = 0; level < self->factors[f].levels->len; level++)
      if (level != self->factors[f].reference)
        self->terms[ik_context_factor_get_term (&self->factors[f], level)] =
            make_term (self, f, level);
  return TRUE;
}

gboolean
ik_context_lay_out (IkContext *self, const char *const *references, IkResult *result,
                    GError **error)
{
  const IkRepeatedMeasures *measures = self->measures;
  size_t n = measures->factors->len;
  IkMixedLayout plain = ik_repeated_measures_lay_out (measures, measures->rows);
  g_autoptr (IkMixedDesign) used = ik_mixed_design_new (&plain, NULL);
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func (g_free);
  guint32 *terms;

  if (!ik_repeated_measures_report_use (measures, used->n_rows, used->n_rows > used->n_writers,
                                        result, error))
    return FALSE;
  self->layout = plain;
  self->layout.n_factors = n;
  self->layout.terms = terms = g_new0 (guint32, ik_table_get_n_rows (measures->table) * n + 1);
  self->factors = g_new0 (IkContextFactor, n + 1);
  for (size_t f = 0; f < n; f++)
    {
      self->factors[f].name = ((const IkColumn *) measures->columns->pdata[f])->field.name;
      g_ptr_array_add (places, list_levels (&self->factors[f], measures->factors->pdata[f], used));
    }
  if (!choose_references (self, references, result, error) || !number_terms (self, result, error))
    return FALSE;
  for (size_t f = 0; f < n; f++)
    {
      const gint32 *codes = ((const IkFactor *) measures->factors->pdata[f])->codes;
      const size_t *place_of = places->pdata[f];

      for (size_t i = 0; i < used->n_rows; i++)
        terms[used->rows[i] * n + f] = (guint32) ik_context_factor_get_term (
            &self->factors[f], place_of[codes[used->rows[i]]]);
    }
  self->design = ik_mixed_design_new (&self->layout, NULL);
  return TRUE;
}

gboolean
ik_context_check_levels (const IkContext *self, IkResult *result, GError **error)
{
  gboolean any_fitted = FALSE, any_crowded = FALSE;

  for (size_t i = 0; i < self->measures->features->len; i++)
    {
      IkFitState state = self->fits[i].state;

      any_fitted |= state == IK_FITTED;
      any_crowded |= state == IK_UNFITTED_EXACT || state == IK_UNFITTED_CONFOUNDED;
    }
  for (size_t f = 0; f < self->layout.n_factors; f++)
    {
      const IkColumn *column = self->measures->columns->pdata[f];
      const GPtrArray *levels = self->factors[f].levels;
      gboolean is_cause = any_crowded && levels->len > 2 && levels->len >= self->design->n_writers;
      g_autofree char *list = NULL, *text = NULL;

      if (!is_cause && (column->numbers == NULL || levels->len <= MOST_NUMBERED_LEVELS))
        continue;
      list = ik_text_list ((const char *const *) levels->pdata, levels->len);
      text = g_strdup_printf (
          _ ("The factor “%s” has %u levels in %zu sessions of %zu writers: %s. Each counts as a "
             "category of its own. If it is a measurement, add a step that turns it into classes."),
          column->field.name, levels->len, self->design->n_rows, self->design->n_writers, list);
      if (is_cause && !any_fitted)
        return ik_fail (error, IK_ERROR_DATA, "%s", text);
      ik_result_warn (result, "%s", text);
    }
  return TRUE;
}

void
ik_context_clear (IkContext *self)
{
  for (size_t i = 0; self->findings != NULL && i < self->measures->features->len; i++)
    {
      g_free (self->findings[i].effects);
      g_free (self->findings[i].means);
      g_free (self->findings[i].tests);
      g_clear_pointer (&self->findings[i].residuals, ik_figure_unref);
    }
  for (size_t f = 0; f < self->layout.n_factors; f++)
    g_ptr_array_unref (self->factors[f].levels);
  for (size_t t = 0; self->terms != NULL && t < self->layout.n_terms; t++)
    g_free (self->terms[t].name);
  g_clear_pointer (&self->design, ik_mixed_design_free);
  g_free ((guint32 *) self->layout.terms);
  g_free (self->factors);
  g_free (self->terms);
  g_free (self->fits);
  g_free (self->findings);
}
