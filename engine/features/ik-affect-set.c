/* The 51 features of “Keystroke Dynamics Patterns While Writing Positive and Negative Opinions”,
 * Table 3. One recipe makes both a feature's value and its diagram. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "features/ik-key-diagram.h"
#include "features/ik-presses.h"

typedef enum
{
  DIGRAPHS,
  TRIGRAPHS,
  LEFT_DIGRAPHS, /* those that start with that Shift */
  RIGHT_DIGRAPHS,
  N_GRAPH_SORTS
} Graphs;

typedef struct
{
  size_t press; /* of its graph, from 0 */
  IkEdge edge;
} Moment;

typedef struct
{
  IkFeature feature;
  enum
  {
    TIME,   /* from one moment of each graph to another */
    EVENTS, /* their number in that span */
    ORDER,  /* the percentage of graphs in which the moments come in that order */
    SHARE,
    SPEED,
  } sort;
  Graphs graphs;
  Moment from, to;
  IkPressKey key;
  const char *key_title;
} Recipe;

/* clang-format off */
#define DOWN(n) { (n) - 1, IK_EDGE_DOWN }
#define UP(n) { (n) - 1, IK_EDGE_UP }
#define SOURCE N_ ("“Keystroke Dynamics Patterns While Writing Positive and Negative Opinions”, Table 3")
#define FLUENCY(title) .family = IK_FAMILY_FLUENCY, .source = SOURCE, .figure = (title)
#define MEAN_AND_SD(name, title, unit, definition, figure, ...) \
  { { name "[0]", title, unit, definition, IK_STATISTIC_MEAN, FLUENCY (figure) }, __VA_ARGS__ }, \
  { { name "[1]", title, unit, definition, IK_STATISTIC_SD, FLUENCY (figure) }, __VA_ARGS__ }
#define SPAN(name, title, definition, figure, ...) \
  MEAN_AND_SD (name, title, N_ ("ms"), definition, figure, TIME, __VA_ARGS__)
#define SHARE_OF(name, title, which, which_title, of_family) \
  { { name, title, N_ ("share"), N_ ("Presses of this key over all presses"), \
      .family = IK_FAMILY_##of_family, .source = SOURCE, .figure = OF_KEYS, \
      .is_extra = (which) == IK_PRESS_CAPS_LOCK }, SHARE, .key = (which), .key_title = (which_title) }
#define OF_PAIRS N_ ("Pairs of keys")
#define OF_TRIPLES N_ ("Triples of keys")
#define OF_SHIFT N_ ("Pairs that start with Shift")
#define OF_KEYS N_ ("Use of keys, and speed")

static const Recipe recipes[] = {
  SPAN ("di_1D2D", N_ ("Pair: down to down"), N_ ("From the 1st key down to the 2nd key down"),
        OF_PAIRS, DIGRAPHS, DOWN (1), DOWN (2)),
  SPAN ("di_1Dur", N_ ("Pair: 1st hold"), N_ ("From the 1st key down to its release"),
        OF_PAIRS, DIGRAPHS, DOWN (1), UP (1)),
  SPAN ("di_1KeyLat", N_ ("Pair: flight"),
        N_ ("From the 1st key up to the 2nd key down; negative if they overlap"),
        OF_PAIRS, DIGRAPHS, UP (1), DOWN (2)),
  SPAN ("di_2Dur", N_ ("Pair: 2nd hold"), N_ ("From the 2nd key down to its release"),
        OF_PAIRS, DIGRAPHS, DOWN (2), UP (2)),
  SPAN ("di_Dur", N_ ("Pair: whole time"), N_ ("From the 1st key down to the 2nd key up"),
        OF_PAIRS, DIGRAPHS, DOWN (1), UP (2)),
  MEAN_AND_SD ("di_NumEvents", N_ ("Pair: key events"), N_ ("events"),
               N_ ("Downs and ups of any key, from the 1st key down to the 2nd key up"),
               OF_PAIRS, EVENTS, DIGRAPHS, DOWN (1), UP (2)),

  SPAN ("tri_1D2D", N_ ("Triple: 1st down to down"),
        N_ ("From the 1st key down to the 2nd key down"),
        OF_TRIPLES, TRIGRAPHS, DOWN (1), DOWN (2)),
  SPAN ("tri_1Dur", N_ ("Triple: 1st hold"), N_ ("From the 1st key down to its release"),
        OF_TRIPLES, TRIGRAPHS, DOWN (1), UP (1)),
  SPAN ("tri_1KeyLat", N_ ("Triple: 1st flight"),
        N_ ("From the 1st key up to the 2nd key down; negative if they overlap"),
        OF_TRIPLES, TRIGRAPHS, UP (1), DOWN (2)),
  SPAN ("tri_2D3D", N_ ("Triple: 2nd down to down"),
        N_ ("From the 2nd key down to the 3rd key down"),
        OF_TRIPLES, TRIGRAPHS, DOWN (2), DOWN (3)),
  SPAN ("tri_2Dur", N_ ("Triple: 2nd hold"), N_ ("From the 2nd key down to its release"),
        OF_TRIPLES, TRIGRAPHS, DOWN (2), UP (2)),
  SPAN ("tri_2KeyLat", N_ ("Triple: 2nd flight"),
        N_ ("From the 2nd key up to the 3rd key down; negative if they overlap"),
        OF_TRIPLES, TRIGRAPHS, UP (2), DOWN (3)),
  SPAN ("tri_3Dur", N_ ("Triple: 3rd hold"), N_ ("From the 3rd key down to its release"),
        OF_TRIPLES, TRIGRAPHS, DOWN (3), UP (3)),
  SPAN ("tri_Dur", N_ ("Triple: whole time"), N_ ("From the 1st key down to the 3rd key up"),
        OF_TRIPLES, TRIGRAPHS, DOWN (1), UP (3)),
  MEAN_AND_SD ("tri_NumEvents", N_ ("Triple: key events"), N_ ("events"),
               N_ ("Downs and ups of any key, from the 1st key down to the 3rd key up"),
               OF_TRIPLES, EVENTS, TRIGRAPHS, DOWN (1), UP (3)),

  SPAN ("L_di_1D2D", N_ ("Left Shift: down to down"), N_ ("From Shift down to the next key down"),
        OF_SHIFT, LEFT_DIGRAPHS, DOWN (1), DOWN (2)),
  SPAN ("L_di_Dur", N_ ("Left Shift: whole time"), N_ ("From Shift down to the next key up"),
        OF_SHIFT, LEFT_DIGRAPHS, DOWN (1), UP (2)),
  { { "L_first_shift_up", N_ ("Left Shift: up first"), N_ ("percent"),
      N_ ("How often Shift is released before the next key is"), FLUENCY (OF_SHIFT) },
    ORDER, LEFT_DIGRAPHS, UP (1), UP (2) },
  SPAN ("R_di_1D2D", N_ ("Right Shift: down to down"), N_ ("From Shift down to the next key down"),
        OF_SHIFT, RIGHT_DIGRAPHS, DOWN (1), DOWN (2)),
  SPAN ("R_di_Dur", N_ ("Right Shift: whole time"), N_ ("From Shift down to the next key up"),
        OF_SHIFT, RIGHT_DIGRAPHS, DOWN (1), UP (2)),
  { { "R_first_shift_up", N_ ("Right Shift: up first"), N_ ("percent"),
      N_ ("How often Shift is released before the next key is"), FLUENCY (OF_SHIFT) },
    ORDER, RIGHT_DIGRAPHS, UP (1), UP (2) },

  SHARE_OF ("SPACE", N_ ("Use of Space"), IK_PRESS_SPACE, N_ ("Space"), FLUENCY),
  SHARE_OF ("BACKSPACE", N_ ("Use of Backspace"), IK_PRESS_BACKSPACE, N_ ("Backspace"), REVISION),
  SHARE_OF ("DEL", N_ ("Use of Delete"), IK_PRESS_DELETE, N_ ("Delete"), REVISION),
  SHARE_OF ("UP", N_ ("Use of the up arrow"), IK_PRESS_UP, N_ ("Up arrow"), ENGAGEMENT),
  SHARE_OF ("DOWN", N_ ("Use of the down arrow"), IK_PRESS_DOWN, N_ ("Down arrow"), ENGAGEMENT),
  SHARE_OF ("LEFT", N_ ("Use of the left arrow"), IK_PRESS_LEFT, N_ ("Left arrow"), ENGAGEMENT),
  SHARE_OF ("RIGHT", N_ ("Use of the right arrow"), IK_PRESS_RIGHT, N_ ("Right arrow"), ENGAGEMENT),
  SHARE_OF ("SHIFT_L", N_ ("Use of left Shift"), IK_PRESS_LEFT_SHIFT, N_ ("Left Shift"), FLUENCY),
  SHARE_OF ("SHIFT_R", N_ ("Use of right Shift"), IK_PRESS_RIGHT_SHIFT, N_ ("Right Shift"), FLUENCY),
  { { "CAPS", N_ ("Use of capitals"), N_ ("share"), N_ ("Capitals over all letters typed"),
      FLUENCY (OF_KEYS) }, SHARE, .key = IK_PRESS_CAPITAL, .key_title = N_ ("Capitals") },
  { { "SPEED", N_ ("Typing speed"), N_ ("presses/s"),
      N_ ("Presses over the time of their segments, so without long pauses"), FLUENCY (OF_KEYS) },
    SPEED },
  SHARE_OF ("CAPS_LOCK", N_ ("Use of Caps Lock"), IK_PRESS_CAPS_LOCK, N_ ("Caps Lock"), FLUENCY),
};
/* clang-format on */

static const IkLack no_releases = { N_ ("The log has no key releases."), TRUE };
static const IkLack no_side = { N_ ("The log does not tell the left Shift from the right."), TRUE };
static const IkLack no_modifiers = { N_ ("The log leaves out Shift and Caps Lock."), TRUE };
static const IkLack masked = { N_ ("The log masks its letters."), TRUE };
static const IkLack no_presses = { N_ ("No key was pressed.") };
static const IkLack no_letters = { N_ ("No letter was typed.") };
static const IkLack no_time = { N_ ("The presses span no time.") };
static const IkLack one_graph = { N_ ("An SD needs two observations, and there was one.") };
static const IkLack no_graphs[N_GRAPH_SORTS] = {
  { N_ ("No two keys in a row were pressed and released.") },
  { N_ ("No three keys in a row were pressed and released.") },
  { N_ ("No pair of keys started with the left Shift.") },
  { N_ ("No pair of keys started with the right Shift.") },
};

/* The means and SDs come first among the recipes, and the two percentages of Shift with them. */
#define N_OF_GRAPHS 40

typedef struct
{
  double mean, squares; /* about that mean */
} Spread;

/* A baseline may pool logs of several formats, and each adds only to what it supports. */
typedef struct
{
  size_t n_presses, n_graphs[N_GRAPH_SORTS];
  Spread spreads[N_OF_GRAPHS]; /* an SD uses its mean's */
  double n_of_key[IK_N_PRESS_KEYS], n_beside_key[IK_N_PRESS_KEYS];
  gboolean knows_key[IK_N_PRESS_KEYS], has_releases;
  double segments_ms;
} Tally;

static void
find_graphs (Tally *self, size_t *const *starts, const IkPress *presses, gboolean has_sides)
{
  size_t n_in_row = 0;

  for (size_t i = 0; i < self->n_presses; i++)
    {
      n_in_row = presses[i].opens_segment ? 0 : n_in_row;
      n_in_row = isnan (presses[i].at_ms[IK_EDGE_UP]) ? 0 : n_in_row + 1;
      if (n_in_row >= 3)
        starts[TRIGRAPHS][self->n_graphs[TRIGRAPHS]++] = i - 2;
      if (n_in_row < 2)
        continue;
      starts[DIGRAPHS][self->n_graphs[DIGRAPHS]++] = i - 1;
      if (has_sides && presses[i - 1].key == IK_PRESS_LEFT_SHIFT)
        starts[LEFT_DIGRAPHS][self->n_graphs[LEFT_DIGRAPHS]++] = i - 1;
      if (has_sides && presses[i - 1].key == IK_PRESS_RIGHT_SHIFT)
        starts[RIGHT_DIGRAPHS][self->n_graphs[RIGHT_DIGRAPHS]++] = i - 1;
    }
}

static double
time_segments (const IkPress *presses, size_t n)
{
  double sum_ms = 0, first_ms = 0, last_ms = 0;

  for (const IkPress *press = presses; press < presses + n; press++)
    {
      if (press->opens_segment)
        {
          sum_ms += last_ms - first_ms;
          first_ms = last_ms = press->at_ms[IK_EDGE_DOWN];
        }
      for (IkEdge edge = 0; edge < IK_N_EDGES; edge++)
        last_ms = press->at_ms[edge] > last_ms ? press->at_ms[edge] : last_ms;
    }
  return sum_ms + (last_ms - first_ms);
}

static void
count_keys (Tally *self, const IkStretch *stretch, const IkPress *presses, size_t n)
{
  IkLogTraits traits = stretch->session->traits;
  size_t counts[IK_N_PRESS_KEYS] = { 0 };

  for (size_t i = 0; i < n; i++)
    counts[presses[i].key]++;
  for (IkPressKey key = 0; key < IK_N_PRESS_KEYS; key++)
    {
      gboolean is_sided = key == IK_PRESS_LEFT_SHIFT || key == IK_PRESS_RIGHT_SHIFT;
      /* Editors that log one time for each character log no key that types nothing. */
      gboolean hides_modifiers = traits & IK_LOG_LACKS_SHIFT_SIDE && !stretch->has_releases
                                 && counts[IK_PRESS_SHIFT] + counts[IK_PRESS_CAPS_LOCK] == 0;

      if ((is_sided && traits & IK_LOG_LACKS_SHIFT_SIDE)
          || (key == IK_PRESS_CAPITAL && traits & IK_LOG_MASKS_LETTERS)
          || (key == IK_PRESS_CAPS_LOCK && hides_modifiers))
        continue;
      self->knows_key[key] = TRUE;
      self->n_of_key[key] += (double) counts[key];
      self->n_beside_key[key] +=
          (double) (key == IK_PRESS_CAPITAL ? counts[key] + counts[IK_PRESS_SMALL_LETTER] : n);
    }
}

static IkFeatureValue
find_share (const Tally *self, IkPressKey key)
{
  if (!self->knows_key[key])
    return (IkFeatureValue){ NAN, key == IK_PRESS_CAPITAL     ? &masked
                                  : key == IK_PRESS_CAPS_LOCK ? &no_modifiers
                                                              : &no_side };
  return ik_feature_divide (self->n_of_key[key], self->n_beside_key[key],
                            key == IK_PRESS_CAPITAL ? &no_letters : &no_presses);
}

static inline double
observe (const Recipe *recipe, const IkPress *graph)
{
  const IkPress *from = graph + recipe->from.press, *to = graph + recipe->to.press;
  double span_ms = to->at_ms[recipe->to.edge] - from->at_ms[recipe->from.edge];

  if (recipe->sort == EVENTS)
    return to->rank[recipe->to.edge] - from->rank[recipe->from.edge];
  return recipe->sort == TIME ? span_ms : 100 * (span_ms > 0);
}

/* In one pass, about the first observation, which leaves equal ones no spread at all. */
static Spread
observe_graphs (const Recipe *recipe, const IkPress *presses, const size_t *starts, size_t n)
{
  double origin = observe (recipe, presses + starts[0]), sum = 0, squares = 0;

  for (size_t i = 1; i < n; i++)
    {
      double offset = observe (recipe, presses + starts[i]) - origin;

      sum += offset;
      squares += offset * offset;
    }
  return (Spread){ (origin * (double) n + sum) / (double) n,
                   MAX (0, squares - sum * sum / (double) n) };
}

static const IkLack *
explain_graphs (const Tally *self, Graphs graphs)
{
  if (self->n_presses == 0)
    return &no_presses;
  if (!self->has_releases)
    return &no_releases;
  if (graphs >= LEFT_DIGRAPHS && !self->knows_key[IK_PRESS_LEFT_SHIFT])
    return &no_side;
  return self->n_graphs[graphs] == 0 ? &no_graphs[graphs] : &one_graph;
}

static void
evaluate (const void *totals, IkFeatureValue *values)
{
  const Tally *self = totals;

  for (size_t i = 0; i < N_OF_GRAPHS; i++)
    {
      gboolean is_sd = recipes[i].feature.statistic == IK_STATISTIC_SD;
      size_t n = self->n_graphs[recipes[i].graphs];

      if (n <= (size_t) is_sd)
        values[i] = (IkFeatureValue){ NAN, explain_graphs (self, recipes[i].graphs) };
      else
        values[i] = (IkFeatureValue){ is_sd ? sqrt (self->spreads[i - 1].squares / (double) (n - 1))
                                            : self->spreads[i].mean };
    }
  for (size_t i = N_OF_GRAPHS; i < G_N_ELEMENTS (recipes); i++)
    values[i] = recipes[i].sort == SHARE
                    ? find_share (self, recipes[i].key)
                    : ik_feature_divide (1000 * (double) self->n_presses, self->segments_ms,
                                         self->n_presses > 0 ? &no_time : &no_presses);
}

static IkPressCount
sum_up (const IkStretch *stretch, const IkFeatureOptions *options, void *totals)
{
  size_t n_most = stretch->end - stretch->first + 1, *starts[N_GRAPH_SORTS];
  g_autofree IkPress *presses = g_new (IkPress, n_most);
  g_autofree size_t *room = g_new (size_t, N_GRAPH_SORTS * n_most);
  IkPressCount count = { 0 };
  Tally *self = totals;

  for (Graphs graphs = 0; graphs < N_GRAPH_SORTS; graphs++)
    starts[graphs] = room + graphs * n_most;
  self->n_presses = ik_stretch_list_presses (stretch, options, presses, &count);
  self->segments_ms = time_segments (presses, self->n_presses);
  self->has_releases = stretch->has_releases;
  find_graphs (self, starts, presses, !(stretch->session->traits & IK_LOG_LACKS_SHIFT_SIDE));
  count_keys (self, stretch, presses, self->n_presses);
  for (const Recipe *recipe = recipes; recipe < recipes + N_OF_GRAPHS; recipe++)
    if (recipe->feature.statistic != IK_STATISTIC_SD && self->n_graphs[recipe->graphs] > 0)
      self->spreads[recipe - recipes] =
          observe_graphs (recipe, presses, starts[recipe->graphs], self->n_graphs[recipe->graphs]);
  return count;
}

static void
pool (void *totals, const void *more)
{
  Tally *self = totals;
  const Tally *other = more;

  for (size_t i = 0; i < N_OF_GRAPHS; i++)
    {
      double n = (double) self->n_graphs[recipes[i].graphs],
             m = (double) other->n_graphs[recipes[i].graphs];
      double step = other->spreads[i].mean - self->spreads[i].mean, share = m > 0 ? m / (n + m) : 0;

      self->spreads[i].mean += step * share;
      self->spreads[i].squares += other->spreads[i].squares + step * step * n * share;
    }
  for (Graphs graphs = 0; graphs < N_GRAPH_SORTS; graphs++)
    self->n_graphs[graphs] += other->n_graphs[graphs];
  for (IkPressKey key = 0; key < IK_N_PRESS_KEYS; key++)
    {
      self->n_of_key[key] += other->n_of_key[key];
      self->n_beside_key[key] += other->n_beside_key[key];
      self->knows_key[key] |= other->knows_key[key];
    }
  self->n_presses += other->n_presses;
  self->has_releases |= other->has_releases;
  self->segments_ms += other->segments_ms;
}

static void
draw_graph (const Recipe *recipe, IkPanel *panel, const char *name)
{
  static const double pair[][IK_N_EDGES] = { { 1, 4 }, { 6, 9 } };
  static const double triple[][IK_N_EDGES] = { { 0.6, 2.6 }, { 4, 6 }, { 7.4, 9.4 } };
  static const double shifted[][IK_N_EDGES] = { { 1, 6.5 }, { 4, 9 } };
  gboolean is_shifted = recipe->graphs >= LEFT_DIGRAPHS;
  size_t n = recipe->graphs == TRIGRAPHS ? 3 : 2;
  const double (*times)[IK_N_EDGES] = is_shifted ? shifted : n == 3 ? triple : pair;

  ik_diagram_begin (panel,
                    (const char *[]){ is_shifted ? _ ("Shift") : _ ("1st key"),
                                      is_shifted ? _ ("Next key") : _ ("2nd key"),
                                      n == 3 ? _ ("3rd key") : NULL, NULL },
                    name);
  for (size_t i = 0; i < n; i++)
    {
      ik_diagram_add_press (panel, i, times[i][IK_EDGE_DOWN], times[i][IK_EDGE_UP],
                            i >= recipe->from.press && i <= recipe->to.press);
      for (IkEdge edge = 0; edge < IK_N_EDGES && recipe->sort == EVENTS; edge++)
        ik_diagram_add_count (panel, times[i][edge]);
    }
  if (recipe->sort == ORDER)
    ik_diagram_add_count (panel, times[recipe->from.press][recipe->from.edge]);
  else if (recipe->sort == TIME)
    ik_diagram_add_span (panel, times[recipe->from.press][recipe->from.edge],
                         times[recipe->to.press][recipe->to.edge]);
}

static void
draw_share (const Recipe *recipe, IkPanel *panel, const char *name)
{
  const char *others = recipe->key == IK_PRESS_CAPITAL ? _ ("Small letters") : _ ("Other keys");

  ik_diagram_begin (panel, (const char *[]){ _ (recipe->key_title), others, NULL }, name);
  for (int i = 0; i < 6; i++)
    {
      gboolean counts = i % 3 == 1;
      double down = 0.5 + 1.6 * i;

      ik_diagram_add_press (panel, !counts, down, down + 1, counts);
      if (counts)
        ik_diagram_add_count (panel, down);
    }
}

static void
draw_speed (IkPanel *panel, const char *name)
{
  static const double downs[] = { 0.5, 1.7, 2.9, 7.5, 8.7 }, hold = 0.8;

  ik_diagram_begin (panel, (const char *[]){ _ ("Any key"), NULL }, name);
  for (size_t i = 0; i < G_N_ELEMENTS (downs); i++)
    ik_diagram_add_press (panel, 0, downs[i], downs[i] + hold, TRUE);
  ik_diagram_add_span (panel, downs[0], downs[2] + hold);
  ik_diagram_add_span (panel, downs[3], downs[4] + hold);
}

static void
draw (size_t index, IkPanel *panel)
{
  const Recipe *recipe = &recipes[index];
  g_autofree char *name = g_strndup (recipe->feature.name, strcspn (recipe->feature.name, "["));

  if (recipe->sort == SHARE)
    draw_share (recipe, panel, name);
  else if (recipe->sort == SPEED)
    draw_speed (panel, name);
  else
    draw_graph (recipe, panel, name);
}

static char *
describe (const IkFeatureOptions *options)
{
  g_autofree char *idle = ik_format_fixed (options->idle_ms, 0);

  return g_strdup_printf (
      _ ("Key presses in the main window, with modifiers and without auto-repeats, were split into "
         "segments wherever a key went down more than %s ms after the previous one’s release. Of "
         "all pairs and triples of consecutive, released presses within a segment, we took the "
         "mean ([0]) and sample SD ([1]) of their hold, flight, down-to-down and whole times and "
         "of their numbers of key events. To these we added the timing of pairs that start with "
         "either Shift, the shares of nine keys among all presses, the share of capitals among "
         "letters, and presses per second of segment time."),
      idle);
}

static const IkFeature *
get_feature (size_t index)
{
  return &recipes[index].feature;
}

const IkFeatureSet ik_affect_set = {
  .name = "affect",
  .title = N_ ("Affect"),
  .n_features = G_N_ELEMENTS (recipes),
  .get_feature = get_feature,
  .totals_size = sizeof (Tally),
  .sum_up = sum_up,
  .pool = pool,
  .evaluate = evaluate,
  .draw = draw,
  .describe = describe,
};
