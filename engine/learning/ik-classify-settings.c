#include "config.h"

#include "learning/ik-classify-settings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-feature-roles.h"
#include "analyses/ik-fit-settings.h"
#include "base/ik-text.h"
#include "learning/ik-classifier.h"
#include "learning/ik-folds.h"

static IkChoice
get_classifier_choice (size_t index)
{
  const IkClassifier *classifier = ik_classifier_get_nth (index);

  return classifier != NULL ? (IkChoice){ classifier->name, classifier->title }
                            : (IkChoice){ NULL };
}

static const IkChoice protocols[] = {
  { "grouped", N_ ("By writer") },
  { "plain", N_ ("By row, as in the paper") },
  { NULL },
};

const IkSetting ik_classify_settings[] = {
  { .name = "label",
    .title = N_ ("Label"),
    .help = N_ ("The column of classes to predict; rows in which it is empty get a prediction"),
    .type = IK_SETTING_COLUMN },
  { .name = "writer",
    .title = N_ ("Writer"),
    .help = N_ ("The column that says who typed; classifiers are tested on unseen writers"),
    .type = IK_SETTING_COLUMN },
  { .name = "features",
    .title = N_ ("Features"),
    .help = N_ ("The columns of numbers to predict from"),
    .type = IK_SETTING_COLUMNS },
  IK_FOR_EACH_SETTING,
  { .name = "for-each-outcome",
    .title = N_ ("Repeat for labels"),
    .help = N_ ("Run once with each of these columns as the label, and set the results side by "
                "side"),
    .type = IK_SETTING_COLUMNS },
  { .name = "new-table",
    .title = N_ ("New sessions"),
    .help = N_ ("A further table to label"),
    .type = IK_SETTING_FILE },
  { .name = "as-published",
    .title = N_ ("As published"),
    .help = N_ ("Plain 10-fold validation on unscaled features"),
    .type = IK_SETTING_SWITCH,
    .initial = "no" },
  { .name = "classifiers",
    .title = N_ ("Classifiers"),
    .help = N_ ("The classifiers to compare"),
    .type = IK_SETTING_CHOICES,
    .flags = IK_SETTING_EXPERT,
    .get_choice = get_classifier_choice },
  { .name = "protocol",
    .title = N_ ("Split"),
    .help = N_ ("Whether a writer’s rows stay in one fold"),
    .type = IK_SETTING_CHOICE,
    .initial = "grouped",
    .flags = IK_SETTING_EXPERT,
    .choices = protocols },
  { .name = "folds",
    .title = N_ ("Folds"),
    .help = N_ ("Each is held out in turn"),
    .type = IK_SETTING_INTEGER,
    .initial = "5",
    .flags = IK_SETTING_EXPERT,
    .low = 2,
    .high = IK_MOST_FOLDS },
  { .name = "repeats",
    .title = N_ ("Repeats"),
    .help = N_ ("How often the folds are dealt anew"),
    .type = IK_SETTING_INTEGER,
    .initial = "3",
    .flags = IK_SETTING_EXPERT,
    .low = 1,
    .high = 50 },
  { .name = "scale",
    .title = N_ ("Standardise"),
    .help = N_ ("Give every feature an SD of 1"),
    .type = IK_SETTING_SWITCH,
    .initial = "yes",
    .flags = IK_SETTING_EXPERT },
  { .name = "balance",
    .title = N_ ("Balance classes"),
    .help = N_ ("Let a small class weigh as much as a large one"),
    .type = IK_SETTING_SWITCH,
    .initial = "yes",
    .flags = IK_SETTING_EXPERT },
  { .name = "least-variance",
    .title = N_ ("Least variance"),
    .help = N_ ("Drop features with no more variance than this, in their own units"),
    .type = IK_SETTING_NUMBER,
    .initial = "0",
    .flags = IK_SETTING_EXPERT },
  { .name = "most-constant",
    .title = N_ ("Largest share of one value"),
    .help = N_ ("Drop features with one value in a larger share of rows; 1 drops only constants"),
    .type = IK_SETTING_NUMBER,
    .initial = "0.98",
    .flags = IK_SETTING_EXPERT },
  { .name = "most-correlation",
    .title = N_ ("Highest correlation"),
    .help = N_ ("Drop features that correlate more with an earlier one; 1 drops none"),
    .type = IK_SETTING_NUMBER,
    .initial = "0.95",
    .flags = IK_SETTING_EXPERT },
  { .name = "trees",
    .title = N_ ("Trees"),
    .help = N_ ("The size of the random forest"),
    .type = IK_SETTING_INTEGER,
    .initial = "100",
    .flags = IK_SETTING_EXPERT,
    .low = 10,
    .high = 1000 },
  { .name = "importance",
    .title = N_ ("Importance"),
    .help = N_ ("Measure what shuffling each feature costs"),
    .type = IK_SETTING_SWITCH,
    .initial = "yes",
    .flags = IK_SETTING_EXPERT },
  IK_LETTER_CASE_SETTING,
  IK_WITHIN_SETTING,
  { .name = "seed",
    .title = N_ ("Seed"),
    .help = N_ ("The same seed gives the same folds and trees"),
    .type = IK_SETTING_INTEGER,
    .initial = "1",
    .flags = IK_SETTING_EXPERT,
    .high = G_MAXINT32 },
  { NULL },
};

void
ik_classify_guess (IkSettings *values, const IkDataset *data)
{
  g_autoptr (GPtrArray) features = NULL;

  ik_settings_suggest (values, "writer", ik_roles_guess_writer (values, "label", data->table));
  /* The numbers in a table of intervals are no features of sessions. */
  if (data->from_logs)
    return;
  if (ik_settings_is_open (values, "label"))
    ik_settings_suggest (values, "label", ik_roles_guess_outcome (values, data->table));
  features = ik_roles_guess_features (values, data->table);
  for (guint i = features->len; i-- > 0;)
    if (((const IkColumn *) features->pdata[i])->numbers == NULL)
      g_ptr_array_remove_index (features, i);
  ik_roles_suggest_features (values, features);
}

static void
note_guesses (const IkSettings *given, const IkSettings *values, const IkTable *table,
              IkResult *result)
{
  g_autoptr (GPtrArray) unused = g_ptr_array_new ();
  g_autofree char *list = NULL;

  if (ik_settings_is_open (given, "writer") && ik_settings_get_text (values, "writer") != NULL)
    ik_result_note (result, _ ("Column “%s” was taken as the writers."),
                    ik_settings_get_text (values, "writer"));
  for (size_t i = 0; i < ik_table_get_n_columns (table) && ik_settings_is_open (given, "features");
       i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);

      if (!ik_roles_allow_feature (values, column)
          || ik_column_is_among (column, ik_settings_get_list (values, "features")))
        continue;
      if (column->why_text != NULL)
        ik_result_warn (result, _ ("“%s” was not taken as a feature. %s"), column->field.name,
                        column->why_text->message);
      else if (column->numbers != NULL)
        g_ptr_array_add (unused, (char *) column->field.name);
    }
  if (unused->len == 0)
    return;
  list = ik_text_list ((const char *const *) unused->pdata, unused->len);
  ik_result_note (result, _ ("Only the keystroke features were used, and not %s."), list);
}

IkSettings *
ik_classify_settle (const IkSettings *given, const IkDataset *data, IkResult *result)
{
  static const char *const published[][2] = { { "protocol", "plain" },
                                              { "folds", "10" },
                                              { "repeats", "1" },
                                              { "scale", "no" },
                                              { "balance", "no" } };
  IkSettings *values = ik_settings_copy (given);

  ik_classify_guess (values, data);
  note_guesses (given, values, data->table, result);
  if (!ik_settings_get_switch (given, "as-published"))
    return values;
  for (size_t i = 0; i < G_N_ELEMENTS (published); i++)
    ik_settings_parse (values, published[i][0], published[i][1], NULL);
  ik_result_note (
      result, _ ("As published: one round of 10 folds that ignore writers, on unscaled features "
                 "and unweighted classes, whatever the other settings say. By default folds "
                 "are by writer and repeated, features are standardised, and classes weigh the "
                 "same."));
  return values;
}

/* An empty setting is a filter that drops as little as it can. */
static gboolean
read_limit (const IkSettings *values, const char *name, double low, double high, double *limit,
            GError **error)
{
  double number = ik_settings_get_number (values, name);

  *limit = !isnan (number) ? number : isinf (high) ? low : high;
  if (*limit >= low && *limit <= high)
    return TRUE;
  if (isinf (high))
    return ik_fail (error, IK_ERROR_SETTING, _ ("“%s” cannot be below %g."),
                    _ (ik_settings_find (values, name)->title), low);
  return ik_fail (error, IK_ERROR_SETTING, _ ("“%s” must lie between %g and %g."),
                  _ (ik_settings_find (values, name)->title), low, high);
}

gboolean
ik_classify_read_recipe (const IkSettings *values, IkRecipe *recipe, GError **error)
{
  *recipe = (IkRecipe){ .standardises = ik_settings_get_switch (values, "scale"),
                        .balances = ik_settings_get_switch (values, "balance"),
                        .n_trees = ik_settings_get_integer (values, "trees"),
                        .seed = ik_settings_get_integer (values, "seed") };
  return read_limit (values, "least-variance", 0, INFINITY, &recipe->least_variance, error)
         && read_limit (values, "most-constant", 0.5, 1, &recipe->most_constant, error)
         && read_limit (values, "most-correlation", 0, 1, &recipe->most_correlation, error);
}
