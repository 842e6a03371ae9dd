#include "config.h"

#include "learning/ik-feature-screening.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"

/* With fewer rows in a class, chance alone keeps classes apart too often. */
#define FEWEST_TELLING_ROWS 10

typedef enum
{
  FEATURE_EMPTY,
  FEATURE_CONSTANT,
  FEATURE_TELLING, /* no two classes overlap in it */
  FEATURE_ORDINARY,
  N_VERDICTS
} Verdict;

typedef struct
{
  double low, high;
  size_t n;
} Range;

static void
extend (Range *self, double value)
{
  self->low = self->n > 0 ? fmin (self->low, value) : value;
  self->high = self->n > 0 ? fmax (self->high, value) : value;
  self->n++;
}

static Verdict
judge (const IkExamples *examples, size_t feature, size_t *n_missing)
{
  Range all = { 0 }, ranges[IK_MOST_CLASSES] = { { 0 } };

  for (size_t row = 0; row < examples->n_labelled; row++)
    {
      double value = ik_examples_get_row (examples, row)[feature];

      if (isnan (value))
        continue;
      extend (&all, value);
      extend (&ranges[examples->classes[row]], value);
    }
  if (all.low == all.high)
    return all.n == 0 ? FEATURE_EMPTY : FEATURE_CONSTANT;
  *n_missing += examples->n_labelled - all.n;
  for (size_t a = 0; a < examples->n_classes; a++)
    for (size_t b = 0; b < a; b++)
      if (MIN (ranges[a].n, ranges[b].n) < FEWEST_TELLING_ROWS
          || (ranges[a].low <= ranges[b].high && ranges[b].low <= ranges[a].high))
        return FEATURE_ORDINARY;
  return FEATURE_TELLING;
}

static void
note_missing (size_t n_missing, size_t n_all, IkResult *result)
{
  g_autofree char *missing = ik_format_fixed ((double) n_missing, 0),
                  *all = ik_format_fixed ((double) n_all, 0);

  ik_result_note (result,
                  ngettext ("%s of %s values is missing or infinite, and was replaced by the "
                            "training rows’ median.",
                            "%s of %s values are missing or infinite, and were replaced by the "
                            "training rows’ median.",
                            n_missing),
                  missing, all);
}

gboolean
ik_screen_features (const IkClassifyData *data, IkResult *result, GError **error)
{
  static const char *const sentences[] = {
    [FEATURE_EMPTY] = N_ ("Left out for having no values: %s."),
    [FEATURE_CONSTANT] = N_ ("Left out for being constant: %s."),
    [FEATURE_TELLING] = N_ ("The classes do not overlap at all in %s. If the label was made from "
                            "that, or it numbers the rows, take it out of the features."),
  };
  const IkExamples *examples = &data->examples;
  const char *names[N_VERDICTS][IK_MOST_FEATURES];
  size_t counts[N_VERDICTS] = { 0 }, n_missing = 0, n_varying;

  for (size_t f = 0; f < examples->n_features; f++)
    {
      Verdict verdict = judge (examples, f, &n_missing);

      names[verdict][counts[verdict]++] = ik_classify_data_name_feature (data, f);
    }
  n_varying = counts[FEATURE_TELLING] + counts[FEATURE_ORDINARY];
  if (n_varying == 0)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("Every feature is constant or empty, so there is nothing to learn from."));
  for (size_t verdict = 0; verdict < G_N_ELEMENTS (sentences); verdict++)
    if (counts[verdict] > 0)
      {
        g_autofree char *list = ik_text_list (names[verdict], counts[verdict]);

        (verdict == FEATURE_TELLING ? ik_result_warn
                                    : ik_result_note) (result, _ (sentences[verdict]), list);
      }
  if (n_missing > 0)
    note_missing (n_missing, n_varying * examples->n_labelled, result);
  return TRUE;
}
