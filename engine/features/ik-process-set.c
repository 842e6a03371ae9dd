/* The 10 counts and 41 timing features of the paper on the stability of writing-process features.
 * It names them without defining them, so the definitions are a reconstruction. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "features/ik-feature-set.h"
#include "stats/ik-descriptives.h"
#include "stats/ik-order.h"

#define LONGEST_GAP_MS 120000

/* Every insert is also of one of the next six classes. */
typedef enum
{
  INSERT,
  IN_WORD,
  BETWEEN_WORD,
  WORD_START,
  BEFORE_WORD,
  CLAUSE_BREAK,
  MINOR_PUNCTUATION,
  STARTING_BACKSPACE,
  CONTINUING_BACKSPACE,
  N_CLASSES
} Class;

typedef enum
{
  WRITING,
  EDITING,
  READING,
  NAVIGATING,
  IN_MENUS,
  N_USES
} Use;

/* clang-format off */
#define SOURCE N_ ("Named in the paper on the stability of keystroke features (section 3.3), and defined by Interkey")
#define COUNT(name, title, definition, family) \
  { "num" name, title, N_ ("count"), definition, IK_STATISTIC_NONE, FALSE, family, SOURCE }
#define TIME(prefix, statistic, name, title, definition, family) \
  { prefix "Log" name "Time", title, \
    (statistic) == IK_STATISTIC_VARIANCE ? N_ ("(log ms)²") : N_ ("log ms"), definition, statistic, FALSE, family, SOURCE }
#define TIMES(...) \
  TIME ("mean", IK_STATISTIC_MEAN, __VA_ARGS__), TIME ("median", IK_STATISTIC_MEDIAN, __VA_ARGS__), \
  TIME ("sd", IK_STATISTIC_SD, __VA_ARGS__), TIME ("var", IK_STATISTIC_VARIANCE, __VA_ARGS__)
#define TOTAL(name, title, definition, family) \
  { "log" name "Time", title, N_ ("log ms"), definition, IK_STATISTIC_NONE, FALSE, family, SOURCE }

/* The counts and the times are in the order of Class, and the totals in that of Use. */
static const IkFeature features[] = {
  COUNT ("Inserts", N_ ("Inserts"), N_ ("Characters typed, auto-repeats included"), IK_FAMILY_FLUENCY),
  COUNT ("InWordInserts", N_ ("In-word inserts"),
         N_ ("Letters and digits typed within a word"), IK_FAMILY_FLUENCY),
  COUNT ("BetweenWordInserts", N_ ("Between-word inserts"),
         N_ ("Spaces typed straight after a letter or digit"), IK_FAMILY_FLUENCY),
  COUNT ("WordStartInserts", N_ ("Word-start inserts"),
         N_ ("Letters and digits typed after a space or line break"), IK_FAMILY_FLUENCY),
  COUNT ("BeforeWordInserts", N_ ("Before-word inserts"),
         N_ ("Inserts of no other class, such as line breaks and spaces after punctuation"), IK_FAMILY_FLUENCY),
  COUNT ("ClauseBreakInserts", N_ ("Clause breaks"),
         N_ ("Full stops, question and exclamation marks, semicolons and colons typed"), IK_FAMILY_COMPLEXITY),
  COUNT ("MinorPunctuationInserts", N_ ("Minor punctuation"),
         N_ ("Commas, brackets, quotes, apostrophes and dashes typed"), IK_FAMILY_COMPLEXITY),
  COUNT ("StartingBackspaces", N_ ("Starting backspaces"),
         N_ ("Deletions that do not follow a deletion"), IK_FAMILY_REVISION),
  COUNT ("ContinuingBackspaces", N_ ("Continuing backspaces"),
         N_ ("Deletions that follow a deletion, auto-repeats included"), IK_FAMILY_REVISION),
  COUNT ("TotalEdits", N_ ("Total edits"), N_ ("Inserts plus deletions"), IK_FAMILY_REVISION),

  TIMES ("Insert", N_ ("Before any insert"),
         N_ ("log(1 + ms) from the previous press to any typed character, capped at 120 s"), IK_FAMILY_FLUENCY),
  TIMES ("InWordInsert", N_ ("Within a word"),
         N_ ("log(1 + ms) from the previous press to a letter or digit within a word, capped at 120 s"),
         IK_FAMILY_FLUENCY),
  TIMES ("BetweenWordInsert", N_ ("Before a word’s space"),
         N_ ("log(1 + ms) from the previous press to the space that ends a word, capped at 120 s"),
         IK_FAMILY_FLUENCY),
  TIMES ("WordStartInsert", N_ ("At a word’s start"),
         N_ ("log(1 + ms) from the previous press to a word’s first character, capped at 120 s"),
         IK_FAMILY_FLUENCY),
  TIMES ("BeforeWordInsert", N_ ("Elsewhere between words"),
         N_ ("log(1 + ms) from the previous press to an insert of no other class, such as a line break "
             "or a space after punctuation, capped at 120 s"), IK_FAMILY_FLUENCY),
  TIMES ("ClauseBreakInsert", N_ ("Before a clause break"),
         N_ ("log(1 + ms) from the previous press to one of . ! ? ; : capped at 120 s"),
         IK_FAMILY_COMPLEXITY),
  TIMES ("MinorPunctuationInsert", N_ ("Before minor punctuation"),
         N_ ("log(1 + ms) from the previous press to a comma, bracket, quote or dash, capped at 120 s"),
         IK_FAMILY_COMPLEXITY),
  TIMES ("StartingBackspace", N_ ("Before a first deletion"),
         N_ ("log(1 + ms) from the previous press to a deletion that does not follow one, capped at 120 s"),
         IK_FAMILY_REVISION),
  TIMES ("ContinuingBackspace", N_ ("Between deletions"),
         N_ ("log(1 + ms) from the previous press to a deletion that follows one, capped at 120 s"),
         IK_FAMILY_REVISION),

  TOTAL ("ActiveWriting", N_ ("Active writing time"),
         N_ ("log(1 + ms) of all gaps that are too short for reading, and end in a typed character"),
         IK_FAMILY_ENGAGEMENT),
  TOTAL ("Edit", N_ ("Editing time"),
         N_ ("log(1 + ms) of all gaps that are too short for reading, and end in a deletion, paste or "
             "replacement"), IK_FAMILY_REVISION),
  TOTAL ("Reading", N_ ("Reading time"),
         N_ ("log(1 + ms) of all long gaps in the document’s window (over 5 s unless set otherwise), "
             "each capped at 120 s"), IK_FAMILY_ENGAGEMENT),
  TOTAL ("Navigation", N_ ("Navigation time"),
         N_ ("log(1 + ms) of all gaps that are too short for reading, and end in an arrow key, a click, "
             "scrolling or a change of window"), IK_FAMILY_ENGAGEMENT),
  TOTAL ("Menu", N_ ("Menu time"),
         N_ ("log(1 + ms) of all gaps that are too short for reading, and end in a shortcut, a function "
             "key or a click that the log places in a menu"), IK_FAMILY_ENGAGEMENT),
};
/* clang-format on */

#define N_STATISTICS 4
G_STATIC_ASSERT (G_N_ELEMENTS (features) == N_CLASSES + 1 + N_STATISTICS * N_CLASSES + N_USES);

static const IkLack no_pause = { N_ ("No key of that class was pressed after another.") };
static const IkLack one_pause = { N_ ("An SD needs two observations, and there was one.") };
static const IkLack no_commands = { N_ ("The log leaves out shortcuts and menus."), TRUE };

static gboolean
is_minor_punctuation (gunichar c)
{
  GUnicodeType type = g_unichar_type (c);

  return type == G_UNICODE_OPEN_PUNCTUATION || type == G_UNICODE_CLOSE_PUNCTUATION
         || type == G_UNICODE_INITIAL_PUNCTUATION || type == G_UNICODE_FINAL_PUNCTUATION
         || type == G_UNICODE_DASH_PUNCTUATION || g_utf8_strchr (",\"'،、，", -1, c) != NULL;
}

static Class
classify_insert (const IkAction *action)
{
  if (action->location == IK_LOCATION_WITHIN_WORD)
    return IN_WORD;
  if (action->location < IK_LOCATION_AFTER_WORD
      || (action->before == 0 && g_unichar_isalnum (action->typed)))
    return WORD_START;
  if (action->typed == ' ' || action->typed == 0xA0)
    return action->location == IK_LOCATION_AFTER_WORD ? BETWEEN_WORD : BEFORE_WORD;
  if (g_utf8_strchr (".!?;:…؟؛।。！？；：", -1, action->typed) != NULL)
    return CLAUSE_BREAK;
  return is_minor_punctuation (action->typed) ? MINOR_PUNCTUATION : BEFORE_WORD;
}

/* N_CLASSES for none. */
static Class
classify (const IkActivity *activity, size_t index)
{
  const IkAction *action = &activity->actions[index];

  if (action->type == IK_ACTION_DELETE)
    return index > 0 && action[-1].type == IK_ACTION_DELETE ? CONTINUING_BACKSPACE
                                                            : STARTING_BACKSPACE;
  return action->type == IK_ACTION_TYPE ? classify_insert (action) : N_CLASSES;
}

static void
sum_up_pauses (double *logs, size_t n, IkFeatureValue values[N_STATISTICS])
{
  IkMomentSummary moments = ik_moments_of (logs, n);
  double statistics[] = { moments.mean, n > 0 ? ik_select_quantile (logs, n, 0.5) : NAN, moments.sd,
                          moments.sd * moments.sd };

  for (size_t i = 0; i < N_STATISTICS; i++)
    values[i] = (IkFeatureValue){ statistics[i], !isnan (statistics[i]) ? NULL
                                                 : n == 0               ? &no_pause
                                                                        : &one_pause };
}

static void
measure_classes (const IkActivity *activity, IkSlice slice, IkFeatureValue *values)
{
  size_t room = slice.end - slice.first + 1, counts[N_CLASSES] = { 0 }, n_logs[N_CLASSES] = { 0 };
  g_autofree double *logs = g_new (double, N_CLASSES *room);

  for (size_t i = slice.first; i < slice.end; i++)
    {
      Class class = classify (activity, i);
      double pause_ms = activity->actions[i].since_press_ms, logged;

      if (class == N_CLASSES)
        continue;
      counts[class]++;
      counts[INSERT] += class < STARTING_BACKSPACE;
      if (isnan (pause_ms))
        continue;
      logged = log (1 + MIN (pause_ms, LONGEST_GAP_MS));
      logs[class * room + n_logs[class]++] = logged;
      if (class < STARTING_BACKSPACE)
        logs[n_logs[INSERT]++] = logged;
    }
  for (Class class = 0; class < N_CLASSES; class ++)
    {
      values[class] = (IkFeatureValue){ (double) counts[class] };
      sum_up_pauses (logs + class * room, n_logs[class],
                     values + N_CLASSES + 1 + (size_t) N_STATISTICS * class);
    }
  values[N_CLASSES] = (IkFeatureValue){ (double) (counts[INSERT] + counts[STARTING_BACKSPACE]
                                                  + counts[CONTINUING_BACKSPACE]) };
}

static void
measure_uses (const IkActivity *activity, IkSlice slice, double reading_ms, IkFeatureValue *values)
{
  static const Use uses[] = {
    [IK_ACTION_TYPE] = WRITING,     [IK_ACTION_DELETE] = EDITING,
    [IK_ACTION_PASTE] = EDITING,    [IK_ACTION_NAVIGATE] = NAVIGATING,
    [IK_ACTION_COMMAND] = IN_MENUS, [IK_ACTION_LEAVE] = NAVIGATING,
  };
  double totals_ms[N_USES] = { 0 };

  for (size_t i = slice.first; i < slice.end; i++)
    {
      const IkAction *action = &activity->actions[i];
      double gap_ms = action->time_ms - ik_activity_get_gap_start_ms (activity, i);

      if (!action->was_away && action->type <= IK_ACTION_LEAVE)
        totals_ms[gap_ms > reading_ms ? READING : uses[action->type]] +=
            MIN (gap_ms, LONGEST_GAP_MS);
    }
  for (Use use = 0; use < N_USES; use++)
    values[use] = (IkFeatureValue){ log1p (totals_ms[use]) };
  if (!activity->logs_commands)
    values[IN_MENUS] = (IkFeatureValue){ NAN, &no_commands };
}

static void
measure_slice (const IkActivity *activity, IkSlice slice, const IkFeatureOptions *options,
               IkFeatureValue *values)
{
  measure_classes (activity, slice, values);
  measure_uses (activity, slice, options->reading_ms, values + G_N_ELEMENTS (features) - N_USES);
}

static char *
describe (const IkFeatureOptions *options)
{
  g_autofree char *reading = ik_format_fixed (options->reading_ms, 0);

  return g_strdup_printf (
      _ ("We counted all inserts, those of six classes (in-word, between-word, word-start, "
         "before-word, clause break and minor punctuation), starting and continuing backspaces, "
         "and "
         "total edits. An event’s pause was the time since the previous key press, capped at 120 s "
         "and transformed by log(1 + ms); for each of the nine classes we took its mean, median, "
         "sample SD and variance. Each capped gap between actions in the document’s window counted "
         "as reading if it was over %s ms, and otherwise as active writing, editing, navigation or "
         "menu time by the action that ended it; these totals were transformed likewise."),
      reading);
}

static const IkFeature *
get_feature (size_t index)
{
  return &features[index];
}

const IkFeatureSet ik_process_set = {
  .name = "process",
  .title = N_ ("Process"),
  .n_features = G_N_ELEMENTS (features),
  .get_feature = get_feature,
  .measure_slice = measure_slice,
  .describe = describe,
};
