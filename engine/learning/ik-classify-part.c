#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-feature-roles.h"
#include "base/ik-text.h"
#include "features/ik-feature-set.h"
#include "figure/ik-heat-map.h"
#include "learning/ik-classify-report.h"
#include "stats/ik-descriptives.h"

#define MOST_PLOTTED_FEATURES 15

/* The layout of the paper's Tables 7, 9 and 10. */
static IkTable *
tabulate_classes (const IkClassifyData *data, const IkConfusion *confusion)
{
  static const IkField scores[] = {
    { "precision", N_ ("Precision"), IK_COLUMN_NUMBER, 2 },
    { "recall", N_ ("Recall"), IK_COLUMN_NUMBER, 2 },
    { "f1", N_ ("F1"), IK_COLUMN_NUMBER, 2 },
  };
  GArray *columns = ik_columns_new ();
  size_t n = confusion->n_classes;
  IkTable *table;

  ik_columns_add (columns, ik_column_make (&(IkField){ "class", N_ ("Class") }));
  ik_columns_add (columns, ik_column_make (&(IkField){ "n", N_ ("Rows"), IK_COLUMN_NUMBER }));
  for (size_t c = 0; c < n; c++)
    {
      const char *class = ik_classify_data_name_class (data, c);
      g_autofree char *name = g_strconcat ("predicted_", class, NULL),
                      *title = g_strdup_printf (_ ("As %s"), class);

      ik_columns_add_uniquely (
          columns, ik_column_make (&(IkField){ name, ik_text_intern (title), IK_COLUMN_NUMBER }));
    }
  for (size_t i = 0; i < G_N_ELEMENTS (scores); i++)
    ik_columns_add (columns, ik_column_make (&scores[i]));
  table = ik_table_new_from_columns (columns);
  for (size_t c = 0; c <= n; c++)
    {
      IkClassScores own =
          c < n ? ik_confusion_score_class (confusion, c) : ik_confusion_score_weighted (confusion);

      ik_table_push_text (table,
                          c < n ? ik_classify_data_name_class (data, c) : _ ("Weighted average"));
      ik_table_push_number (table, round (own.n));
      for (size_t given = 0; given < n; given++)
        ik_table_push_number (table, c < n ? confusion->counts[c][given] : NAN);
      ik_table_push_number (table, own.precision);
      ik_table_push_number (table, own.recall);
      ik_table_push_number (table, own.f1);
    }
  return table;
}

static IkFigure *
plot_confusion (const IkClassifyData *data, const IkConfusion *confusion)
{
  double counts[IK_MOST_CLASSES * IK_MOST_CLASSES], shares[IK_MOST_CLASSES * IK_MOST_CLASSES];
  const char *names[IK_MOST_CLASSES + 1] = { NULL };
  IkFigure *figure = ik_figure_new (1, 0);

  for (size_t c = 0, i = 0; c < confusion->n_classes; c++)
    {
      names[c] = ik_classify_data_name_class (data, c);
      for (size_t given = 0; given < confusion->n_classes; given++, i++)
        {
          counts[i] = confusion->counts[c][given];
          shares[i] = counts[i] / ik_confusion_score_class (confusion, c).n;
        }
    }
  ik_figure_add_heat_map (figure, &(IkHeatMap){ .x_title = _ ("Predicted class"),
                                                .y_title = _ ("True class"),
                                                .columns = names,
                                                .rows = names,
                                                .values = counts,
                                                .tones = shares,
                                                .key_title = _ ("Share of class"),
                                                .high = 1 });
  return figure;
}

typedef struct
{
  size_t feature;
  IkMomentSummary loss; /* over repeats */
  double kept;          /* the share of folds */
} Importance;

static int
compare_importances (const void *first, const void *second)
{
  const Importance *a = first, *b = second;

  if ((a->kept > 0) != (b->kept > 0))
    return a->kept > 0 ? -1 : 1;
  return (a->loss.mean < b->loss.mean) - (a->loss.mean > b->loss.mean);
}

static double
sum_losses (const IkTrial *trial, const IkValidation *validation, size_t feature, size_t repeat)
{
  size_t n_folds = trial->folds->n_folds;
  double sum = 0;

  for (size_t split = repeat * n_folds; split < (repeat + 1) * n_folds; split++)
    sum += validation->losses[split * trial->examples->n_features + feature];
  return sum;
}

/* The largest first, and features that no fold kept last. */
static GArray *
rank_features (const IkTrial *trial, const IkValidation *validation)
{
  size_t n_splits = ik_folds_count_tests (trial->folds), n_repeats = trial->folds->n_repeats;
  g_autofree double *losses = g_new (double, n_repeats);
  GArray *ranking = g_array_new (FALSE, FALSE, sizeof (Importance));

  for (size_t f = 0; f < trial->examples->n_features; f++)
    {
      Importance importance = { f };

      for (size_t repeat = 0; repeat < n_repeats; repeat++)
        losses[repeat] = sum_losses (trial, validation, f, repeat);
      for (size_t split = 0; split < n_splits; split++)
        importance.kept += validation->is_kept[split * trial->examples->n_features + f];
      importance.kept /= (double) n_splits;
      importance.loss = ik_moments_of (losses, n_repeats);
      g_array_append_val (ranking, importance);
    }
  g_array_sort (ranking, compare_importances);
  return ranking;
}

static IkTable *
tabulate_importance (const IkClassifyData *data, const GArray *ranking)
{
  static const IkField fields[] = {
    { "feature", N_ ("Feature") },
    { "importance", N_ ("Importance"), IK_COLUMN_NUMBER, 3 },
    { "importance_sd", N_ ("SD"), IK_COLUMN_NUMBER, 3 },
    { "kept", N_ ("Kept"), IK_COLUMN_NUMBER, 2 },
    { "meaning", N_ ("Meaning"), .flags = IK_COLUMN_HEADING },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  IkColumn *meanings = ik_table_get_column (table, G_N_ELEMENTS (fields) - 1);

  for (size_t i = 0; i < ranking->len; i++)
    {
      const Importance *importance = &g_array_index (ranking, Importance, i);
      const char *name = ik_classify_data_name_feature (data, importance->feature);
      g_autofree char *meaning =
          ik_feature_find (name) != NULL ? ik_feature_dup_title (ik_feature_find (name)) : NULL;

      ik_table_push_text (table, name);
      ik_table_push_number (table, importance->kept > 0 ? importance->loss.mean : NAN);
      ik_table_push_number (table, importance->kept > 0 ? importance->loss.sd : NAN);
      ik_table_push_number (table, importance->kept);
      ik_table_push_text (table, meaning);
    }
  if (meanings->levels->len == 0)
    meanings->field.flags = IK_COLUMN_FILE_ONLY;
  return table;
}

/* NULL if no feature was kept. */
static IkFigure *
plot_importance (const IkClassifyReport *self, const IkValidation *validation,
                 const GArray *ranking)
{
  size_t n = 0, n_repeats = self->trial->folds->n_repeats;
  IkFigure *figure;
  IkPanel *panel;
  IkLayer *bars, *dots;

  while (n < MIN (ranking->len, MOST_PLOTTED_FEATURES)
         && g_array_index (ranking, Importance, n).kept > 0)
    n++;
  if (n == 0)
    return NULL;
  figure = ik_figure_new (1, ik_figure_fit_categories (n));
  panel = ik_figure_add_panel (figure, NULL, _ ("Balanced accuracy lost when shuffled"));
  panel->y.categories = g_new0 (char *, n + 1);
  bars = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_BARS }, n);
  dots = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS, IK_INK_TEXT },
                             n_repeats > 1 ? n * n_repeats : 0);
  ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RULE, IK_INK_MUTED }, 1)->x[0] = 0;
  for (size_t i = 0; i < n; i++)
    {
      const Importance *importance = &g_array_index (ranking, Importance, i);

      panel->y.categories[i] =
          ik_name_feature (ik_classify_data_name_feature (self->data, importance->feature));
      bars->x[i] = importance->loss.mean;
      bars->y[i] = (double) i;
      for (size_t repeat = 0; repeat < n_repeats && dots->n > 0; repeat++)
        {
          dots->x[i * n_repeats + repeat] =
              sum_losses (self->trial, validation, importance->feature, repeat);
          dots->y[i * n_repeats + repeat] = (double) i;
        }
    }
  return figure;
}

static void
add_importance (const IkClassifyReport *self, const IkValidation *validation, IkResult *part)
{
  g_autoptr (GArray) ranking = rank_features (self->trial, validation);
  IkFigure *figure = plot_importance (self, validation, ranking);

  if (figure != NULL)
    ik_result_add (part, (IkItem){ "importance", _ ("Most important features"),
                                   _ ("Bars are means, and dots are repeats. A feature can matter "
                                      "and score low, if others carry the same information."),
                                   .figure = figure });
  ik_result_add (part, (IkItem){ "importance", _ ("Importance of every feature"),
                                 _ ("The balanced accuracy that held-out rows lose when a feature "
                                    "is shuffled, with its SD over repeats, and the share of folds "
                                    "whose filters kept it."),
                                 IK_ITEM_FOLDED, tabulate_importance (self->data, ranking) });
}

static IkTable *
tabulate_tuning (const IkTrial *trial, const IkValidation *validation)
{
  const IkClassifier *classifier = validation->classifier;
  IkField fields[3 + IK_MOST_PARAMETERS] = { { "repeat", N_ ("Repeat"), IK_COLUMN_NUMBER },
                                             { "fold", N_ ("Fold"), IK_COLUMN_NUMBER },
                                             { "features", N_ ("Features"), IK_COLUMN_NUMBER } };
  size_t n_parameters = 0, n_tests = ik_folds_count_tests (trial->folds);
  IkTable *table;

  for (; n_parameters < IK_MOST_PARAMETERS && classifier->parameters[n_parameters] != NULL;
       n_parameters++)
    fields[3 + n_parameters] =
        (IkField){ classifier->parameters[n_parameters], NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL };
  table = ik_table_new (fields, 3 + n_parameters);
  for (size_t split = 0; split < n_tests + (trial->examples->n_new > 0); split++)
    {
      size_t repeat = split / trial->folds->n_folds, fold = split % trial->folds->n_folds;
      double n_kept = 0;

      for (size_t f = 0; f < trial->examples->n_features; f++)
        n_kept += validation->is_kept[split * trial->examples->n_features + f];
      ik_table_push_number (table, split < n_tests ? (double) repeat + 1 : NAN);
      ik_table_push_number (table, split < n_tests ? (double) fold + 1 : NAN);
      ik_table_push_number (table, n_kept);
      for (size_t i = 0; i < n_parameters; i++)
        ik_table_push_number (table, classifier->get_parameter (validation->candidates[split], i));
    }
  return table;
}

/* Names the class that was found most often, and the one that was found least. */
static char *
write_headline (const IkClassifyData *data, const IkConfusion *confusion)
{
  double recalls[IK_MOST_CLASSES] = { 0 };
  size_t easiest, hardest = 0;

  for (size_t c = 0; c < confusion->n_classes; c++)
    {
      recalls[c] = ik_confusion_score_class (confusion, c).recall;
      hardest = recalls[c] <= recalls[hardest] ? c : hardest;
    }
  easiest = ik_find_largest (recalls, confusion->n_classes);
  return g_strdup_printf (confusion->n_classes == 2
                              ? _ ("It recognised %.0f%% of “%s” and %.0f%% of “%s”.")
                              : _ ("It recognised from %.0f%% of “%s” down to %.0f%% of “%s”."),
                          100 * recalls[easiest], ik_classify_data_name_class (data, easiest),
                          100 * recalls[hardest], ik_classify_data_name_class (data, hardest));
}

IkResult *
ik_classify_make_part (const IkClassifyReport *self, const IkValidation *validation)
{
  IkResult *part = ik_result_new (validation->classifier->name, _ (validation->classifier->title));

  part->headline = write_headline (self->data, &validation->confusion);
  for (size_t c = 0; c < validation->confusion.n_classes; c++)
    if (isnan (ik_confusion_score_class (&validation->confusion, c).precision))
      ik_result_note (part,
                      _ ("It never predicted “%s”, whose precision counts as 0 in the average."),
                      ik_classify_data_name_class (self->data, c));
  ik_result_add (
      part,
      (IkItem){ "classes", _ ("Scores by class"),
                _ ("Counts are held-out rows, averaged over repeats and rounded. Precision is "
                   "the share of a class’s predictions that were right, and "
                   "recall the share of its rows that were found."),
                .table = tabulate_classes (self->data, &validation->confusion) });
  ik_result_add (part,
                 (IkItem){ "confusion", _ ("Confusion matrix"),
                           _ ("Held-out rows, averaged over repeats and rounded. Those on the "
                              "diagonal were right."),
                           .figure = plot_confusion (self->data, &validation->confusion) });
  if (self->trial->n_shuffles > 0)
    add_importance (self, validation, part);
  ik_result_add (part, (IkItem){ "tuning", _ ("Tuning"),
                                 _ ("What each fold’s training rows chose. A row without a fold is "
                                    "the classifier that labelled the new rows."),
                                 IK_ITEM_FOLDED, tabulate_tuning (self->trial, validation) });
  return part;
}
