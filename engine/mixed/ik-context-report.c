/* The sentences of an analysis of context. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-feature-roles.h"
#include "base/ik-text.h"
#include "mixed/ik-context.h"

static gboolean
depends_on (const IkContext *self, size_t feature, size_t factor)
{
  for (size_t f = 0; f < self->layout.n_factors; f++)
    if ((factor == G_MAXSIZE || f == factor) && ik_context_varies_with (self, feature, f))
      return TRUE;
  return FALSE;
}

static size_t
count_dependent (const IkContext *self, size_t factor)
{
  size_t n = 0;

  for (size_t i = 0; i < self->measures->features->len; i++)
    n += depends_on (self, i, factor);
  return n;
}

static void
append_clearest (const IkContext *self, GString *text)
{
  size_t feature = 0, term = 0;
  double largest = 0, value, percent;
  const IkContextFactor *factor;
  g_autofree char *number = NULL, *size = NULL, *name = NULL;

  for (size_t i = 0; i < self->measures->features->len; i++)
    for (size_t t = 1; t < self->layout.n_terms; t++)
      {
        const IkEffect *effect = &self->findings[i].effects[t];
        double z = fabs (effect->estimate.value / effect->estimate.se);

        if (effect->state != IK_EFFECT_ESTIMATED || !ik_context_is_significant (self, effect)
            || !depends_on (self, i, self->terms[t].factor) || z <= largest)
          continue;
        feature = i;
        term = t;
        largest = z;
      }
  if (term == 0)
    return;
  factor = &self->factors[self->terms[term].factor];
  name = ik_name_feature (ik_repeated_measures_name_feature (self->measures, feature));
  value = self->findings[feature].effects[term].estimate.value;
  percent = ik_context_get_percent (self, feature, value);
  number = isnan (percent) ? ik_format_number (fabs (value)) : ik_format_fixed (fabs (percent), 1);
  size = isnan (percent) ? g_strdup (number) : g_strdup_printf (_ ("%s%%"), number);
  g_string_append_printf (text,
                          value > 0 ? _ (" Most clearly, “%s” is %s higher at %s than at %s[%s].")
                                    : _ (" Most clearly, “%s” is %s lower at %s than at %s[%s]."),
                          name, size, self->terms[term].name, factor->name,
                          (const char *) factor->levels->pdata[factor->reference]);
}

static gboolean
is_tested (const IkContext *self, size_t feature)
{
  for (size_t f = 0; f < self->layout.n_factors; f++)
    if (!isnan (self->findings[feature].tests[f].p))
      return TRUE;
  return FALSE;
}

static char *
write_headline (const IkContext *self)
{
  size_t n_tested = 0, n = count_dependent (self, G_MAXSIZE);
  g_autoptr (GString) counts = g_string_new (NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;
  gboolean is_uniform = TRUE;
  GString *text;

  for (size_t i = 0; i < self->measures->features->len; i++)
    n_tested += is_tested (self, i);
  if (n_tested == 0)
    return g_strdup (_ ("No effect of context could be estimated."));
  if (n == 0)
    return g_strdup_printf (ngettext ("No effect of context was found, in %zu feature.",
                                      "No effect of context was found, in %zu features.", n_tested),
                            n_tested);
  for (size_t f = 0; f < self->layout.n_factors; f++)
    if (count_dependent (self, f) > 0)
      {
        is_uniform &= count_dependent (self, f) == n;
        g_ptr_array_add (names, (char *) self->factors[f].name);
        g_string_append (counts, counts->len > 0 ? ", " : "");
        g_string_append_printf (counts, _ ("%zu with “%s”"), count_dependent (self, f),
                                self->factors[f].name);
      }
  text = g_string_new (NULL);
  list = ik_text_list ((const char *const *) names->pdata, names->len);
  if (is_uniform)
    g_string_append_printf (
        text,
        ngettext ("%zu feature of %zu varies with %s.", "%zu features of %zu vary with %s.", n), n,
        n_tested, list);
  else
    g_string_append_printf (text,
                            ngettext ("%zu feature of %zu varies with context: %s.",
                                      "%zu features of %zu vary with context: %s.", n),
                            n, n_tested, counts->str);
  append_clearest (self, text);
  return g_string_free (text, FALSE);
}

static gboolean
is_always_aliased (const IkContext *self, size_t term)
{
  return self->design->column_of[term] == 0;
}

static void
warn_of_aliases (const IkContext *self, IkResult *result)
{
  size_t n_terms = self->layout.n_terms;

  for (size_t f = 0; f < self->layout.n_factors; f++)
    {
      g_autoptr (GPtrArray) aliased = g_ptr_array_new (), partners = g_ptr_array_new ();
      g_autofree char *own = NULL, *others = NULL;

      for (size_t term = 1; term < n_terms; term++)
        {
          if (self->terms[term].factor != f || !is_always_aliased (self, term))
            continue;
          g_ptr_array_add (aliased, self->terms[term].name);
          for (size_t other = 1; other < term; other++)
            if (ik_mixed_design_is_aliased_with (self->design, term, other)
                && !g_ptr_array_find (partners, self->terms[other].name, NULL))
              g_ptr_array_add (partners, self->terms[other].name);
        }
      if (aliased->len == 0)
        continue;
      own = ik_text_list ((const char *const *) aliased->pdata, aliased->len);
      others = ik_text_list ((const char *const *) partners->pdata, partners->len);
      ik_result_warn (result,
                      ngettext ("%s is aliased with %s: the data cannot tell their effects apart. "
                                "It is left out, and the estimates of the rest take in its effect.",
                                "%s are aliased with %s: the data cannot tell their effects apart. "
                                "They are left out, and the estimates of the rest take in their "
                                "effects.",
                                aliased->len),
                      own, others);
      ik_result_explain (result, _ ("Aliased terms were dropped: %s."), own);
    }
}

/* Gaps in a feature can take a level away from it, or leave two terms with the same rows. */
static void
note_lost_terms (const IkContext *self, IkResult *result)
{
  for (size_t term = 1; term < self->layout.n_terms; term++)
    {
      g_autoptr (GPtrArray) names = g_ptr_array_new ();
      g_autofree char *list = NULL;

      for (size_t i = 0; i < self->measures->features->len && !is_always_aliased (self, term); i++)
        if (self->fits[i].state == IK_FITTED && isnan (self->findings[i].effects[term].p))
          g_ptr_array_add (names, (char *) ik_repeated_measures_name_feature (self->measures, i));
      if (names->len == 0)
        continue;
      list = ik_text_list ((const char *const *) names->pdata, names->len);
      ik_result_note (result,
                      _ ("“%s” has no estimate for %s, where missing values leave it aliased, or "
                         "leave its level or the reference empty."),
                      self->terms[term].name, list);
    }
}

static void
note_doubtful_logs (const IkContext *self, IkResult *result)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (size_t i = 0; i < self->measures->features->len; i++)
    if (self->findings[i].is_doubtful_log)
      g_ptr_array_add (names, (char *) ik_repeated_measures_name_feature (self->measures, i));
  if (names->len == 0)
    return;
  list = ik_text_list ((const char *const *) names->pdata, names->len);
  ik_result_note (result,
                  _ ("No percentages are given for %s: values of 0 or less suggest rescaling, or "
                     "zeros in place of gaps. For true natural logs, use “Other logs” (--logs)."),
                  list);
}

static void
note_lone_terms (const IkContext *self, IkResult *result)
{
  size_t n = 0;

  for (size_t i = 0; i < self->measures->features->len; i++)
    for (size_t term = 1; term < self->layout.n_terms; term++)
      n += ik_context_is_significant (self, &self->findings[i].effects[term])
           && !depends_on (self, i, self->terms[term].factor);
  if (n > 0)
    ik_result_note (result,
                    ngettext ("The headline goes by “Tests of whole factors”, which allows for the "
                              "number of terms. It does not count %zu effect that is significant "
                              "only for its own term, and may be chance.",
                              "The headline goes by “Tests of whole factors”, which allows for the "
                              "number of terms. It does not count %zu effects that are significant "
                              "only for their own terms, and may be chance.",
                              n),
                    n);
}

static void
explain (const IkContext *self, IkResult *result)
{
  g_autoptr (GString) references = g_string_new (NULL), sum = g_string_new (NULL);
  gboolean has_logs = FALSE;

  for (size_t f = 0; f < self->layout.n_factors; f++)
    {
      const IkContextFactor *factor = &self->factors[f];

      if (factor->levels->len < 2)
        continue;
      g_string_append (references, references->len > 0 ? ", " : "");
      g_string_append_printf (references, _ ("“%s” (reference “%s”)"), factor->name,
                              (const char *) factor->levels->pdata[factor->reference]);
      g_string_append_printf (sum, "%s + ", factor->name);
    }
  for (size_t i = 0; i < self->measures->features->len; i++)
    has_logs |= self->findings[i].is_log;
  result->equation = g_strdup_printf ("feature ~ %s(1 | %s)", sum->len > 0 ? sum->str : "1 + ",
                                      self->measures->writer->field.name);
  ik_result_explain (result,
                     _ ("Over %zu sessions of %zu writers, each feature was fitted by restricted "
                        "maximum likelihood (REML) with a random intercept for writer."),
                     self->design->n_rows, self->design->n_writers);
  if (references->len == 0)
    return;
  ik_result_explain (result,
                     _ ("The fixed effects were %s, in treatment coding. Intervals and two-sided p "
                        "values come from the normal approximation (Wald z)."),
                     references->str);
  ik_result_explain (result,
                     self->as_published
                         ? _ ("Effects were called significant at an unadjusted p of %g or less.")
                         : _ ("For each term, p values were adjusted across features by Benjamini "
                              "and Hochberg’s procedure, at a false discovery rate of %g."),
                     self->q);
  if (!self->as_published)
    ik_result_explain (result,
                       _ ("A feature was said to vary with a factor by one Wald F test of all "
                          "the factor’s terms, with between-within degrees of freedom, adjusted in "
                          "the same way across all features and factors."));
  if (has_logs)
    ik_result_explain (result, _ ("Effects on means, medians and totals of logs are also given as "
                                  "the percentage change exp(b) − 1."));
  ik_result_explain (result,
                     _ ("Marginal means give the levels of the other factors equal weights."));
}

void
ik_context_report (const IkContext *self, IkResult *result)
{
  result->headline = write_headline (self);
  explain (self, result);
  warn_of_aliases (self, result);
  if (self->as_published)
    ik_result_note (result, _ ("As published: an effect is significant by its unadjusted p value. "
                               "By default, p values are adjusted across features."));
  if (self->design->n_writers < IK_FEW_WRITERS && self->design->n_writers > 1)
    ik_result_note (
        result,
        _ ("With only %zu writers, z tests give p values that are too small for factors "
           "on which writers differ from each other."),
        self->design->n_writers);
  ik_repeated_measures_note_unfitted (self->measures, self->fits, NULL, result);
  note_lost_terms (self, result);
  note_lone_terms (self, result);
  note_doubtful_logs (self, result);
}
