#include "config.h"

#include "analyses/ik-comparison.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-quantity.h"
#include "base/ik-text.h"

#define CLEAR_RATIO 2
/* Below this the SE itself cannot be trusted (Sivula, Magnusson and Vehtari 2020). */
#define CLEAR_ELPD 4

typedef struct
{
  size_t index;
  const char *name, *title;
  const IkLoo *loo;
  gboolean reliable;
  IkEstimate difference; /* from the best */
} Rank;

gboolean
ik_difference_is_clear (IkEstimate difference)
{
  return fabs (difference.value) >= fmax (CLEAR_ELPD, CLEAR_RATIO * difference.se);
}

static int
compare_best_first (const void *a, const void *b, void *data)
{
  double first = ((const Rank *) a)->loo->elpd.value, second = ((const Rank *) b)->loo->elpd.value;

  return (first < second) - (first > second);
}

static char *
write_verdict (const Rank *rank, gboolean is_best, size_t n)
{
  const char *verdict =
      ik_difference_is_clear (rank->difference) ? _ ("clearly worse") : _ ("no clear difference");

  if (is_best)
    verdict = n > 1 ? _ ("best") : _ ("only model");
  return rank->reliable ? g_strdup (verdict) : g_strdup_printf (_ ("%s (unreliable fit)"), verdict);
}

static IkTable *
tabulate (const Rank *ranks, size_t n)
{
  static const IkField fields[] = {
    { "model", .flags = IK_COLUMN_FILE_ONLY },
    { "n", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
    { "elpd_loo", N_ ("elpd"), IK_COLUMN_NUMBER, 1 },
    { "se_elpd_loo", N_ ("SE"), IK_COLUMN_NUMBER, 1 },
    { "p_loo", N_ ("p_loo"), IK_COLUMN_NUMBER, 1 },
    { "elpd_diff", N_ ("Difference"), IK_COLUMN_NUMBER, 1 },
    { "se_diff", N_ ("SE"), IK_COLUMN_NUMBER, 1 },
    { "diff_over_se", N_ ("Ratio"), IK_COLUMN_NUMBER, 1 },
    { "max_pareto_k", N_ ("Pareto k"), IK_COLUMN_NUMBER, 2 },
    { "n_high_pareto_k", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
    { "description", N_ ("Model"), .flags = IK_COLUMN_HEADING },
    { "verdict", N_ ("Verdict"), .flags = IK_COLUMN_HEADING },
    { "reliable", .flags = IK_COLUMN_FILE_ONLY },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (const Rank *rank = ranks; rank < ranks + n; rank++)
    {
      const IkLoo *loo = rank->loo;
      const double numbers[] = { (double) loo->design->n_rows,
                                 loo->elpd.value,
                                 loo->elpd.se,
                                 loo->p_loo,
                                 rank->difference.value,
                                 rank->difference.se,
                                 fabs (rank->difference.value / rank->difference.se),
                                 loo->highest_k,
                                 (double) loo->n_high_k };
      g_autofree char *verdict = write_verdict (rank, rank == ranks, n);

      ik_table_push_text (table, rank->name);
      for (size_t i = 0; i < G_N_ELEMENTS (numbers); i++)
        ik_table_push_number (table, numbers[i]);
      ik_table_push_text (table, rank->title);
      ik_table_push_text (table, verdict);
      ik_table_push_text (table, ik_spell_reliable (rank->reliable));
    }
  return table;
}

static IkFigure *
plot (const Rank *ranks, size_t n)
{
  IkFigure *figure = ik_figure_new (1, ik_figure_fit_categories (n));
  IkPanel *panel = ik_figure_add_panel (figure, NULL, _ ("Difference in elpd from the best model"));

  ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RULE, IK_INK_MUTED, 1 }, 1)->x[0] = 0;
  panel->y.categories = g_new0 (char *, n + 1);
  for (size_t i = 0; i < n; i++)
    {
      IkEstimate difference = ranks[i].difference;

      panel->y.categories[i] = g_strdup (ranks[i].title);
      ik_panel_add_range (panel, 0, i, difference.value,
                          difference.value - CLEAR_RATIO * difference.se,
                          difference.value + CLEAR_RATIO * difference.se);
      if (!ranks[i].reliable && figure->warning == NULL)
        figure->warning = g_strdup (_ ("Not all of these fits are reliable."));
    }
  return figure;
}

static char *
write_headline (const Rank *best, const Rank *second)
{
  g_autofree char *lead = ik_format_fixed (-second->difference.value, 1);
  g_autofree char *se = ik_format_fixed (second->difference.se, 1);

  if (!best->reliable || !second->reliable)
    return g_strdup_printf (
        _ ("The %s model is ahead of the %s model, but on a fit that is not reliable."),
        best->title, second->title);
  if (ik_difference_is_clear (second->difference))
    return g_strdup_printf (
        _ ("The %s model predicts these data best: it leads the %s model by %s elpd (SE %s)."),
        best->title, second->title, lead, se);
  return g_strdup_printf (_ ("There is no clear difference between the %s and %s models: they lie "
                             "%s elpd apart (SE %s)."),
                          best->title, second->title, lead, se);
}

/* High k flatters a model's elpd, so it matters unless the model has clearly lost all the same. */
static void
note_high_k (IkResult *result, const Rank *rank)
{
  size_t n = rank->loo->n_high_k;
  g_autofree char *count = ik_format_fixed ((double) n, 0);

  if (n > 0 && rank->reliable)
    (ik_difference_is_clear (rank->difference) ? ik_result_note : ik_result_warn) (
        result,
        ngettext ("The %s model’s elpd is approximate: %s interval sways its fit (Pareto k above "
                  "%.2g). Trimming extreme intervals usually mends that.",
                  "The %s model’s elpd is approximate: %s intervals sway its fit (Pareto k above "
                  "%.2g). Trimming extreme intervals usually mends that.",
                  n),
        rank->title, count, rank->loo->k_limit);
}

static IkTable *
tabulate_pairs (const Rank *ranks, size_t n)
{
  static const IkField fields[] = {
    { "better", N_ ("Ahead") },
    { "worse", N_ ("Behind") },
    { "elpd_diff", N_ ("Difference"), IK_COLUMN_NUMBER, 1 },
    { "se_diff", N_ ("SE"), IK_COLUMN_NUMBER, 1 },
    { "diff_over_se", N_ ("Ratio"), IK_COLUMN_NUMBER, 1 },
    IK_RELIABLE_FIELD,
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (const Rank *better = ranks; better < ranks + n; better++)
    for (const Rank *worse = better + 1; worse < ranks + n; worse++)
      {
        IkEstimate lead = ik_loo_subtract (better->loo, worse->loo);

        ik_table_push_text (table, better->title);
        ik_table_push_text (table, worse->title);
        ik_table_push_number (table, lead.value);
        ik_table_push_number (table, lead.se);
        ik_table_push_number (table, lead.value / lead.se);
        ik_table_push_text (table, ik_spell_reliable (better->reliable && worse->reliable));
      }
  return table;
}

static void
contender_clear (void *data)
{
  IkContender *self = data;

  g_clear_pointer (&self->loo, ik_loo_free);
  g_free (self->name);
  g_free (self->title);
}

GArray *
ik_contenders_new (void)
{
  GArray *contenders = g_array_new (FALSE, FALSE, sizeof (IkContender));

  g_array_set_clear_func (contenders, contender_clear);
  return contenders;
}

size_t
ik_comparison_fill (IkResult *result, const GArray *contenders)
{
  size_t n = contenders->len;
  g_autofree Rank *ranks = g_new (Rank, n);
  g_autoptr (GPtrArray) unreliable = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (size_t i = 0; i < n; i++)
    {
      const IkContender *own = &g_array_index (contenders, IkContender, i);

      ranks[i] = (Rank){ i, own->name, own->title, own->loo, own->reliable };
    }
  g_qsort_with_data (ranks, (int) n, sizeof *ranks, compare_best_first, NULL);
  for (size_t i = 0; i < n; i++)
    {
      ranks[i].difference = ik_loo_subtract (ranks[i].loo, ranks[0].loo);
      note_high_k (result, &ranks[i]);
      if (!ranks[i].reliable)
        g_ptr_array_add (unreliable, (char *) ranks[i].title);
    }

  ik_result_explain (result, _ ("Predictive accuracy (elpd) was estimated by Pareto-smoothed "
                                "leave-one-out cross-validation (Vehtari, Gelman and Gabry 2017), "
                                "with every model scored as a density of the interval in ms."));
  ik_result_add (
      result,
      (IkItem){
          "loo", _ ("Model comparison (LOO)"),
          _ ("A higher elpd predicts new intervals better. A difference is clear if it is at least "
             "4, and its ratio to its SE is at least 2. Pareto k is the highest of any interval."),
          .table = tabulate (ranks, n) });
  if (n == 1)
    return 0;
  result->headline = write_headline (&ranks[0], &ranks[1]);
  list = ik_text_list ((const char *const *) unreliable->pdata, unreliable->len);
  if (unreliable->len > 0)
    ik_result_warn (
        result,
        ngettext ("The fit of %s is not reliable, so neither is its place in the comparison.",
                  "The fits of %s are not reliable, so neither are their places in the comparison.",
                  unreliable->len),
        list);
  ik_result_add (result,
                 (IkItem){ "loo", _ ("Differences between models"),
                           _ ("Lines reach two SE to each side."), .figure = plot (ranks, n) });
  ik_result_add (result, (IkItem){ "loo-pairs", _ ("Every pair of models"),
                                   _ ("The lead in elpd, with its paired SE."), IK_ITEM_FOLDED,
                                   tabulate_pairs (ranks, n) });
  return ranks[0].index;
}
