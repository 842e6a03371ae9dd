/* The step that turns ratings into High and Low, by the affect paper's rules (section 4.3.2). */

#include "config.h"

#include "prepare/ik-classes.h"

#include "prepare/ik-step-private.h"
#include "stats/ik-order.h"

/* Codes for no answer are few, and further from the ratings than a few points. */
#define MOST_CODES 3
#define LEAST_GAP 3

enum
{
  NO_CLASS = -1,
  HIGH,
  LOW,
};

const IkChoice ik_class_rules[] = {
  { "L1", N_ ("L1: have no class"), N_ ("L1 (no class on the midpoint)") },
  { "L2", N_ ("L2: are Low"), N_ ("L2 (Low on the midpoint)") },
  { "L3", N_ ("L3: are High"), N_ ("L3 (High on the midpoint)") },
  { NULL },
};
static const gint32 class_of_midpoint[] = { NO_CLASS, LOW, HIGH };

const IkChoice ik_class_directions[] = {
  { "larger", N_ ("Larger"), N_ ("larger") },
  { "smaller", N_ ("Smaller"), N_ ("smaller") },
  { NULL },
};

static const IkSetting settings[] = {
  IK_CLASS_SETTINGS (IK_SETTING_NEEDED, IK_SETTING_EXPERT, 0),
  { .name = "guessed-from", .type = IK_SETTING_NUMBER, .flags = IK_SETTING_HIDDEN },
  { .name = "guessed-to", .type = IK_SETTING_NUMBER, .flags = IK_SETTING_HIDDEN },
  { NULL },
};

/* An end that was not given is NaN. */
typedef struct
{
  double from, to, midpoint;
  gboolean smaller_is_high, is_guessed;
} Scale;

static gboolean
read_scale (const IkSettings *values, Scale *scale, GError **error)
{
  *scale = (Scale){ ik_settings_get_number (values, "scale-from"),
                    ik_settings_get_number (values, "scale-to"),
                    ik_settings_get_number (values, "midpoint"),
                    ik_settings_get_choice (values, "high-is") == 1 };
  scale->is_guessed = scale->from == ik_settings_get_number (values, "guessed-from")
                      && scale->to == ik_settings_get_number (values, "guessed-to");
  if (isnan (scale->midpoint))
    scale->midpoint = scale->from / 2 + scale->to / 2;
  if (isnan (scale->midpoint))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Give both ends of the scale (--scale-from, --scale-to), or its midpoint."));
  if (scale->from >= scale->to)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("The scale must run from its smallest rating to its largest. If small "
                       "ratings are the high ones, say so under “High is” (--high-is)."));
  return !(scale->midpoint < scale->from || scale->midpoint > scale->to)
         || ik_fail (error, IK_ERROR_SETTING, _ ("The midpoint must lie on the scale."));
}

/* A code such as 99 for no answer would otherwise become a class. */
static gboolean
check_ratings (const IkColumn *ratings, const Scale *scale, GError **error)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (size_t row = 0; row < ratings->numbers->len; row++)
    if (ik_column_get_number (ratings, row) < scale->from
        || ik_column_get_number (ratings, row) > scale->to)
      return ik_fail (error, IK_ERROR_DATA,
                      _ ("Row %zu of “%s” holds %s, which is not on the scale. Change the scale, "
                         "or filter out such rows first."),
                      row + 1, ratings->field.name, ik_column_spell (ratings, row, buffer));
  return TRUE;
}

/* Narrows the sorted, distinct @values from *@first up to *@end by the few at one end that a wide
 * gap parts from the rest. FALSE if there are none. */
static gboolean
trim_codes (const double *values, size_t *first, size_t *end)
{
  for (size_t n = 1; n <= MOST_CODES && 2 * n + 1 < *end - *first; n++)
    {
      size_t low = *first + n, high = *end - 1 - n;
      double below = values[low] - values[low - 1], above = values[high + 1] - values[high];

      if (below >= LEAST_GAP && 2 * below > values[*end - 1] - values[low])
        *first = low;
      else if (above >= LEAST_GAP && 2 * above > values[high] - values[*first])
        *end = high + 1;
      else
        continue;
      return TRUE;
    }
  return FALSE;
}

/* Ends that the user gave have refused any codes already. */
static void
report_range (const IkColumn *ratings, const Scale *scale, IkResult *report)
{
  g_autofree double *values = g_new (double, ratings->numbers->len + 1);
  g_autoptr (GString) codes = g_string_new (NULL);
  size_t n_all = 0, n = 0, first = 0, end;

  for (size_t row = 0; row < ratings->numbers->len; row++)
    if (!isnan (ik_column_get_number (ratings, row)))
      values[n_all++] = ik_column_get_number (ratings, row);
  if (n_all == 0)
    return;
  ik_sort (values, n_all);
  for (size_t i = 0; i < n_all; i++)
    if (n == 0 || values[i] != values[n - 1])
      values[n++] = values[i];
  ik_result_note (report, _ ("“%s” runs from %g to %g."), ratings->field.name, values[0],
                  values[n - 1]);
  if (!scale->is_guessed && !isnan (scale->from) && !isnan (scale->to))
    return;
  end = n;
  while (trim_codes (values, &first, &end))
    continue;
  for (size_t i = 0; i < n; i++)
    if (i < first || i >= end)
      g_string_append_printf (codes, "%s%g", codes->len > 0 ? ", " : "", values[i]);
  if (codes->len > 0)
    ik_result_warn (report,
                    _ ("“%s” holds %s, far outside its other ratings of %g to %g. If that stands "
                       "for no answer, empty those cells or filter out their rows first, as they "
                       "now count as High or Low."),
                    ratings->field.name, codes->str, values[first], values[end - 1]);
}

static void
note_counts (const char *name, const double *n_of, IkResult *report)
{
  g_autofree char *high = ik_format_fixed (n_of[HIGH], 0), *low = ik_format_fixed (n_of[LOW], 0),
                  *none = ik_format_fixed (n_of[NO_CLASS], 0);

  ik_result_note (report, _ ("“%s” has %s High, %s Low and %s without a class."), name, high, low,
                  none);
}

static gint32
classify (double rating, const Scale *scale, size_t rule)
{
  if (isnan (rating))
    return NO_CLASS;
  /* The middle of 0.1 and 0.7 is not quite the 0.4 of a file. */
  if (fabs (rating - scale->midpoint) <= 1e-12 * fabs (scale->midpoint))
    return class_of_midpoint[rule];
  return (rating < scale->midpoint) == scale->smaller_is_high ? HIGH : LOW;
}

static IkColumn
make_classes (const IkColumn *ratings, const Scale *scale, size_t rule, IkTable *counts,
              IkResult *report)
{
  g_autofree char *name = g_strconcat (ratings->field.name, "_", ik_class_rules[rule].name, NULL);
  IkColumn column = ik_column_make (&(IkField){ name, .flags = IK_COLUMN_ORDERED });
  double tallies[3] = { 0 }, *n_of = tallies - NO_CLASS;

  ik_column_add_level (&column, "High");
  ik_column_add_level (&column, "Low");
  for (size_t row = 0; row < ratings->numbers->len; row++)
    {
      gint32 code = classify (ik_column_get_number (ratings, row), scale, rule);

      g_array_append_val (column.codes, code);
      n_of[code]++;
    }
  ik_table_push_text (counts, name);
  ik_table_push_number (counts, n_of[HIGH]);
  ik_table_push_number (counts, n_of[LOW]);
  ik_table_push_number (counts, n_of[NO_CLASS]);
  note_counts (name, n_of, report);
  if (n_of[HIGH] == 0 || n_of[LOW] == 0)
    ik_result_warn (report, _ ("In “%s”, no row is %s. Check the scale."), name,
                    n_of[HIGH] == 0 ? "High" : "Low");
  return column;
}

static IkTable *
apply (const IkStepInput *input, GError **error)
{
  static const IkField fields[] = { { "column", N_ ("Column") },
                                    { "high", N_ ("High"), IK_COLUMN_NUMBER },
                                    { "low", N_ ("Low"), IK_COLUMN_NUMBER },
                                    { "no_class", N_ ("No class"), IK_COLUMN_NUMBER } };
  g_autoptr (IkTable) counts = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (IkTable) table = ik_table_ref ((IkTable *) input->table);
  const char *const *rules = ik_settings_get_list (input->settings, "rules");
  g_autofree char *midpoint = NULL;
  Scale scale;

  if (!read_scale (input->settings, &scale, error))
    return NULL;
  if (scale.is_guessed)
    ik_result_note (input->report,
                    _ ("The scale from %g to %g was guessed from the ratings. Check it against the "
                       "questionnaire."),
                    scale.from, scale.to);
  for (const char *const *name = ik_settings_get_list (input->settings, "classes"); *name != NULL;
       name++)
    {
      const IkColumn *ratings = ik_table_find_numbers (input->table, *name, error);

      if (ratings == NULL || !check_ratings (ratings, &scale, error))
        return NULL;
      report_range (ratings, &scale, input->report);
      for (size_t rule = 0; rule < G_N_ELEMENTS (class_of_midpoint); rule++)
        if (g_strv_contains (rules, ik_class_rules[rule].name))
          {
            g_autoptr (IkTable) before = table;

            table = ik_table_with_column (
                before, make_classes (ratings, &scale, rule, counts, input->report));
          }
    }
  midpoint = g_strdup_printf ("%g", scale.midpoint);
  ik_result_note (input->report,
                  scale.smaller_is_high ? _ ("Ratings below %s are High, and those above are Low.")
                                        : _ ("Ratings above %s are High, and those below are Low."),
                  midpoint);
  ik_result_add (input->report, (IkItem){ "classes", _ ("Classes"), _ ("Rows in each class."),
                                          .table = g_steal_pointer (&counts) });
  return g_steal_pointer (&table);
}

/* Ratings by their names, and the shortest usual scale that holds them. */
static void
guess (IkSettings *values, const IkTable *table, const IkTable *other)
{
  static const char *const scales[][2] = { { "1", "5" },  { "1", "7" },  { "1", "9" },
                                           { "1", "10" }, { "0", "10" }, { "0", "100" },
                                           { "-2", "2" }, { "-3", "3" }, { "-4", "4" } };
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  double least = INFINITY, most = -INFINITY;

  if (!ik_settings_is_open (values, "classes"))
    return;
  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);

      if (column->numbers == NULL
          || !g_regex_match_simple ("valence|pleasure|arousal|dominance|mood|stress|rating",
                                    column->field.name, G_REGEX_CASELESS, 0))
        continue;
      g_ptr_array_add (names, (char *) column->field.name);
      for (size_t row = 0; row < column->numbers->len; row++)
        {
          least = fmin (least, ik_column_get_number (column, row));
          most = fmax (most, ik_column_get_number (column, row));
        }
    }
  if (names->len == 0)
    return;
  g_ptr_array_add (names, NULL);
  ik_settings_suggest_list (values, "classes", (const char *const *) names->pdata);
  for (size_t i = 0; i < G_N_ELEMENTS (scales); i++)
    if (g_ascii_strtod (scales[i][0], NULL) <= least && most <= g_ascii_strtod (scales[i][1], NULL))
      {
        if (ik_settings_is_open (values, "scale-from") || ik_settings_is_open (values, "scale-to"))
          {
            ik_settings_suggest (values, "guessed-from", scales[i][0]);
            ik_settings_suggest (values, "guessed-to", scales[i][1]);
          }
        ik_settings_suggest (values, "scale-from", scales[i][0]);
        ik_settings_suggest (values, "scale-to", scales[i][1]);
        return;
      }
}

const IkStepKind ik_step_classes = {
  "classes",
  N_ ("Ratings to Classes"),
  N_ ("Split ratings into High and Low at the midpoint of their scale"),
  N_ ("Split {classes}[, rated from {scale-from}][ to {scale-to},] into High and Low at the "
      "midpoint[ {midpoint}], with {high-is} ratings as High, by {rules}"),
  settings,
  apply,
  guess,
};
