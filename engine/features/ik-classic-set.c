/* Pauses, bursts, rates and revisions. A count falls in the slice in which its thing ends, and time
 * is shared out between the slices that it spans, so both add up to the whole. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "features/ik-feature-set.h"

/* Where a pause lies: at one of the locations, or at one of these. */
enum
{
  AT_REVISION = IK_N_LOCATIONS,
  ANYWHERE,
  N_PLACES
};

enum
{
  PROCESS_TIME,
  TYPED,
  PRODUCED,
  DELETED,
  PRODUCT,
  TYPED_PER_MINUTE,
  PRODUCT_PER_MINUTE,
  PRODUCT_RATIO,
  DELETIONS,
  DISTANT_DELETIONS,
  DISTANT_DELETED,
  DISTANT_INSERTIONS,
  DISTANT_INSERTED,
  AWAY_TIME,
  AWAY_VISITS,
  N_PLAIN
};

/* Those of one threshold. */
enum
{
  PAUSE_RATE = 3 * N_PLACES,
  PAUSE_SHARE,
  FIRST_OF_BURSTS,
  N_PER_THRESHOLD = FIRST_OF_BURSTS + 3 * IK_N_BURST_TYPES
};

/* clang-format off */
#define OF_PAUSES N_ ("After Wengelin (2006)")
#define OF_RATES N_ ("After Leijten and Van Waes (2013)")
#define OF_BURSTS N_ ("After Baaijen, Galbraith and de Glopper (2012)")
#define MEASURE(name, title, unit, definition, family, source) \
  { name, title, unit, definition, IK_STATISTIC_NONE, FALSE, IK_FAMILY_##family, source }
#define PAUSES(suffix, title, time_title, definition, family) \
  MEASURE ("pauses" suffix, title, N_ ("count"), definition, family, OF_PAUSES), \
  MEASURE ("pause_time" suffix, time_title, N_ ("s"), definition, family, OF_PAUSES), \
  { "mean_pause" suffix, title, N_ ("ms"), definition, IK_STATISTIC_MEAN, FALSE, IK_FAMILY_##family, OF_PAUSES }
#define BURSTS(prefix, title, length_title, time_title, definition, family) \
  MEASURE (prefix "_bursts", title, N_ ("count"), definition, family, OF_BURSTS), \
  { prefix "_burst_length", length_title, N_ ("characters"), definition, IK_STATISTIC_MEAN, FALSE, IK_FAMILY_##family, OF_BURSTS }, \
  { prefix "_burst_time", time_title, N_ ("s"), definition, IK_STATISTIC_MEAN, FALSE, IK_FAMILY_##family, OF_BURSTS }

static const IkFeature features[] = {
  MEASURE ("process_time", N_ ("Process time"), N_ ("s"),
           N_ ("From the first key to the last, without breaks of over an hour"), ENGAGEMENT, OF_RATES),
  MEASURE ("chars_typed", N_ ("Characters typed"), N_ ("characters"),
           N_ ("In the main window, with spaces, line breaks and auto-repeats"), FLUENCY, OF_RATES),
  MEASURE ("chars_produced", N_ ("Characters produced"), N_ ("characters"),
           N_ ("All that entered the text, by typing, pasting or replacing"), FLUENCY, OF_RATES),
  MEASURE ("chars_deleted", N_ ("Characters deleted"), N_ ("characters"),
           N_ ("All that left the text, by deleting, cutting or replacing"), REVISION, OF_RATES),
  MEASURE ("chars_product", N_ ("Growth of the text"), N_ ("characters"),
           N_ ("Characters produced less characters deleted"), FLUENCY, OF_RATES),
  MEASURE ("chars_per_minute", N_ ("Characters per minute"), N_ ("characters/min"),
           N_ ("Characters typed over process time, pauses included"), FLUENCY, OF_RATES),
  MEASURE ("product_per_minute", N_ ("Growth per minute"), N_ ("characters/min"),
           N_ ("Growth of the text over process time"), FLUENCY, OF_RATES),
  MEASURE ("product_process_ratio", N_ ("Product-to-process ratio"), N_ ("ratio"),
           N_ ("Growth of the text over characters produced; 1 if nothing was deleted"), REVISION, OF_RATES),
  MEASURE ("deletion_runs", N_ ("Deletions"), N_ ("count"),
           N_ ("Runs of actions that remove text at one place"), REVISION, OF_BURSTS),
  MEASURE ("distant_deletions", N_ ("Distant deletions"), N_ ("count"),
           N_ ("Runs of actions that remove text at one place before the leading edge, which is the "
               "end of all that is written"), REVISION, OF_BURSTS),
  MEASURE ("distant_chars_deleted", N_ ("Characters deleted distantly"), N_ ("characters"),
           N_ ("Removed before the leading edge, which is the end of all that is written"),
           REVISION, OF_BURSTS),
  MEASURE ("distant_insertions", N_ ("Distant insertions"), N_ ("count"),
           N_ ("Visits to a place before the leading edge in which text is added"), REVISION, OF_BURSTS),
  MEASURE ("distant_chars_inserted", N_ ("Characters inserted distantly"), N_ ("characters"),
           N_ ("Added before the leading edge, which is the end of all that is written"),
           REVISION, OF_BURSTS),
  MEASURE ("other_window_time", N_ ("Time in other windows"), N_ ("s"),
           N_ ("Process time in which the main window did not have the focus"), ENGAGEMENT, OF_RATES),
  MEASURE ("other_window_visits", N_ ("Visits to other windows"), N_ ("count"),
           N_ ("How often the main window lost the focus"), ENGAGEMENT, OF_RATES),

  PAUSES ("_within_word", N_ ("Pauses within words"), N_ ("Pause time within words"),
          N_ ("Gaps of at least the threshold before a letter or digit within a word"), FLUENCY),
  PAUSES ("_before_word", N_ ("Pauses before words"), N_ ("Pause time before words"),
          N_ ("Gaps of at least the threshold before a word that starts no sentence"), FLUENCY),
  PAUSES ("_before_sentence", N_ ("Pauses before sentences"), N_ ("Pause time before sentences"),
          N_ ("Gaps of at least the threshold before a sentence that starts no paragraph"), COMPLEXITY),
  PAUSES ("_before_paragraph", N_ ("Pauses before paragraphs"), N_ ("Pause time before paragraphs"),
          N_ ("Gaps of at least the threshold before the first word after a line break"), COMPLEXITY),
  PAUSES ("_after_word", N_ ("Pauses after words"), N_ ("Pause time after words"),
          N_ ("Gaps of at least the threshold before the space or mark that ends a word"), FLUENCY),
  PAUSES ("_other", N_ ("Other pauses"), N_ ("Other pause time"),
          N_ ("Gaps of at least the threshold before any other character, navigation, a command or a "
              "change of window"), ENGAGEMENT),
  PAUSES ("_before_revision", N_ ("Pauses before revisions"), N_ ("Pause time before revisions"),
          N_ ("Gaps of at least the threshold before a deletion, paste or replacement"), REVISION),
  PAUSES ("", N_ ("All pauses"), N_ ("All pause time"),
          N_ ("Gaps of at least the threshold between two actions in the main window"), FLUENCY),
  MEASURE ("pauses_per_minute", N_ ("Pauses per minute"), N_ ("pauses/min"),
           N_ ("All pauses over process time"), FLUENCY, OF_PAUSES),
  MEASURE ("pause_share", N_ ("Share of time in pauses"), N_ ("share"),
           N_ ("All pause time over process time"), FLUENCY, OF_PAUSES),
  BURSTS ("p", N_ ("P-bursts"), N_ ("P-burst length"), N_ ("P-burst time"),
          N_ ("Runs of typed characters that end in a pause, in leaving the window or with the session"),
          FLUENCY),
  BURSTS ("r", N_ ("R-bursts"), N_ ("R-burst length"), N_ ("R-burst time"),
          N_ ("Runs of typed characters that end, without a pause, in a deletion, paste, command or "
              "move of the caret"), REVISION),
};
/* clang-format on */

G_STATIC_ASSERT (G_N_ELEMENTS (features) == N_PLAIN + N_PER_THRESHOLD);

static const IkLack no_caret = {
  N_ ("The log has no usable caret, so the leading edge is unknown."), TRUE
};
static const IkLack no_windows = { N_ ("The log records no changes of window."), TRUE };
static const IkLack no_threshold = { N_ ("The writer has no threshold of their own."), TRUE };
static const IkLack no_time = { N_ ("The presses span no time.") };
static const IkLack no_text = { N_ ("No character was produced.") };
static const IkLack no_pause = { N_ ("There was no such pause to take the mean of.") };
static const IkLack no_burst = { N_ ("There was no such burst to take the mean of.") };

static double
overlap_ms (IkSlice slice, double from_ms, double to_ms)
{
  return MAX (0, MIN (to_ms, slice.to_ms) - MAX (from_ms, slice.from_ms));
}

/* The time that leads up to the first action after a slice can begin within it. */
static size_t
find_end_of_gaps (const IkActivity *activity, IkSlice slice)
{
  return MIN (slice.end + 1, activity->n_actions);
}

/* Whether text was added since the caret last came to a place before the edge. */
static gboolean
continues_insertion (const IkAction *first, const IkAction *action)
{
  for (const IkAction *at = action; at > first && !at->has_moved;)
    {
      at--;
      if (at->n_added + at->n_removed > 0 && (at->n_added > 0 || !at->is_distant))
        return at->is_distant;
    }
  return FALSE;
}

static void
count_changes (const IkActivity *activity, IkSlice slice, double *sums)
{
  for (size_t i = slice.first; i < slice.end; i++)
    {
      const IkAction *action = &activity->actions[i];
      gboolean starts_deletion =
          action->n_removed > 0
          && (i == 0 || action->has_moved || action[-1].n_removed == 0 || action[-1].n_added > 0);

      sums[TYPED] += action->type == IK_ACTION_TYPE;
      sums[PRODUCED] += action->n_added;
      sums[DELETED] += action->n_removed;
      sums[DELETIONS] += starts_deletion;
      sums[AWAY_VISITS] += action->type == IK_ACTION_LEAVE;
      if (!action->is_distant)
        continue;
      sums[DISTANT_DELETIONS] += starts_deletion;
      sums[DISTANT_DELETED] += action->n_removed;
      sums[DISTANT_INSERTIONS] +=
          action->n_added > 0 && !continues_insertion (activity->actions, action);
      sums[DISTANT_INSERTED] += action->n_added;
    }
}

static void
measure_plain (const IkActivity *activity, IkSlice slice, IkFeatureValue *values)
{
  double sums[N_PLAIN] = { 0 }, time_ms = slice.to_ms - slice.from_ms;

  count_changes (activity, slice, sums);
  for (size_t i = slice.first; i < find_end_of_gaps (activity, slice); i++)
    if (activity->actions[i].was_away)
      sums[AWAY_TIME] += overlap_ms (slice, ik_activity_get_gap_start_ms (activity, i),
                                     activity->actions[i].time_ms);
  sums[AWAY_TIME] /= 1000;
  sums[PROCESS_TIME] = time_ms / 1000;
  sums[PRODUCT] = sums[PRODUCED] - sums[DELETED];
  for (size_t i = 0; i < N_PLAIN; i++)
    values[i] = (IkFeatureValue){ sums[i] };
  values[TYPED_PER_MINUTE] = ik_feature_divide (60000 * sums[TYPED], time_ms, &no_time);
  values[PRODUCT_PER_MINUTE] = ik_feature_divide (60000 * sums[PRODUCT], time_ms, &no_time);
  values[PRODUCT_RATIO] = ik_feature_divide (sums[PRODUCT], sums[PRODUCED], &no_text);
  for (size_t i = DISTANT_DELETIONS; i <= DISTANT_INSERTED && !activity->typing->follows_caret; i++)
    values[i] = (IkFeatureValue){ NAN, &no_caret };
  for (size_t i = AWAY_TIME; i <= AWAY_VISITS && !activity->logs_windows; i++)
    values[i] = (IkFeatureValue){ NAN, &no_windows };
}

static void
measure_pauses (const IkActivity *activity, IkSlice slice, double threshold_ms,
                IkFeatureValue *values)
{
  double counts[N_PLACES] = { 0 }, within_ms[N_PLACES] = { 0 }, whole_ms[N_PLACES] = { 0 };

  for (size_t i = slice.first; i < find_end_of_gaps (activity, slice); i++)
    if (activity->actions[i].pause_ms >= threshold_ms)
      {
        const IkAction *action = &activity->actions[i];
        gboolean revises = action->type == IK_ACTION_DELETE || action->type == IK_ACTION_PASTE;
        size_t places[] = { revises ? AT_REVISION : action->location, ANYWHERE };
        double from_ms = ik_activity_get_gap_start_ms (activity, i);

        for (size_t k = 0; k < G_N_ELEMENTS (places); k++)
          {
            counts[places[k]] += i < slice.end;
            whole_ms[places[k]] += i < slice.end ? action->pause_ms : 0;
            within_ms[places[k]] += overlap_ms (slice, from_ms, from_ms + action->pause_ms);
          }
      }
  for (size_t place = 0; place < N_PLACES; place++)
    {
      values[3 * place] = (IkFeatureValue){ counts[place] };
      values[3 * place + 1] = (IkFeatureValue){ within_ms[place] / 1000 };
      values[3 * place + 2] = ik_feature_divide (whole_ms[place], counts[place], &no_pause);
    }
  values[PAUSE_RATE] =
      ik_feature_divide (60000 * counts[ANYWHERE], slice.to_ms - slice.from_ms, &no_time);
  values[PAUSE_SHARE] =
      ik_feature_divide (within_ms[ANYWHERE], slice.to_ms - slice.from_ms, &no_time);
}

static void
measure_bursts (const IkActivity *activity, IkSlice slice, double threshold_ms,
                IkFeatureValue *values)
{
  double counts[IK_N_BURST_TYPES] = { 0 }, lengths[IK_N_BURST_TYPES] = { 0 },
         times_ms[IK_N_BURST_TYPES] = { 0 };
  IkBurst burst = { .end = slice.first };

  while (ik_activity_find_burst (activity, threshold_ms, burst.end, slice.end, &burst))
    {
      counts[burst.type]++;
      lengths[burst.type] += (double) (burst.end - burst.first);
      times_ms[burst.type] +=
          activity->actions[burst.end - 1].time_ms - activity->actions[burst.first].time_ms;
    }
  for (size_t type = 0; type < IK_N_BURST_TYPES; type++)
    {
      values[3 * type] = (IkFeatureValue){ counts[type] };
      values[3 * type + 1] = ik_feature_divide (lengths[type], counts[type], &no_burst);
      values[3 * type + 2] = ik_feature_divide (times_ms[type] / 1000, counts[type], &no_burst);
    }
}

static void
measure_slice (const IkActivity *activity, IkSlice slice, const IkFeatureOptions *options,
               IkFeatureValue *values)
{
  measure_plain (activity, slice, values);
  for (size_t t = 0; t < options->n_thresholds; t++)
    {
      IkFeatureValue *own = values + N_PLAIN + t * N_PER_THRESHOLD;

      if (isnan (options->thresholds_ms[t]))
        {
          for (size_t i = 0; i < N_PER_THRESHOLD; i++)
            own[i] = (IkFeatureValue){ NAN, &no_threshold };
          continue;
        }
      measure_pauses (activity, slice, options->thresholds_ms[t], own);
      measure_bursts (activity, slice, options->thresholds_ms[t], own + FIRST_OF_BURSTS);
    }
}

static char *
describe (const IkFeatureOptions *options)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (size_t t = 0; t < options->n_thresholds; t++)
    {
      g_autofree char *number = ik_format_fixed (options->thresholds_ms[t], 0);

      g_string_append (list, t == 0 ? "" : t + 1 < options->n_thresholds ? ", " : _ (" or "));
      if (isnan (options->thresholds_ms[t]))
        g_string_append (list, _ ("the writer’s own threshold"));
      else
        g_string_append_printf (list, _ ("%s ms"), number);
    }
  return g_strdup_printf (
      _ ("A pause was a gap between two actions in the main window of at least %s, located by the "
         "action that ended it (after Wengelin, 2006). A burst was a run of typed characters: an "
         "R-burst if a deletion, paste, command or move of the caret ended it without a pause, and "
         "otherwise a P-burst. A change was distant if written text followed it (after Baaijen et "
         "al., 2012). Rates were over the time from the first key to the last, and the "
         "product-to-process ratio was the text’s growth over the characters produced (after "
         "Leijten & Van Waes, 2013)."),
      list->str);
}

static const IkFeature *
get_feature (size_t index)
{
  return &features[index];
}

const IkFeatureSet ik_classic_set = {
  .name = "classic",
  .title = N_ ("Classic"),
  .n_features = G_N_ELEMENTS (features),
  .n_per_threshold = N_PER_THRESHOLD,
  .get_feature = get_feature,
  .measure_slice = measure_slice,
  .describe = describe,
};
