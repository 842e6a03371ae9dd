#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "measures/ik-timeline.h"

/* A line keeps its extremes in each of this many stretches of time. */
#define N_STRETCHES 600
#define LONGEST_IN_SECONDS_MS 180000

typedef struct
{
  const IkTimeline *timeline;
  double unit_ms;
} Plot;

static double
get_value (const IkTimeline *timeline, size_t event, size_t member)
{
  return G_STRUCT_MEMBER (guint32, &timeline->states[event], member);
}

/* A value holds until the next event, so each stretch starts level with the one before. */
static void
add_line (const Plot *plot, IkPanel *panel, size_t member, IkStyle style)
{
  const IkTimeline *timeline = plot->timeline;
  double stretch_ms = ik_timeline_get_duration_ms (timeline) / N_STRETCHES, level = 0;
  IkLayer *layer =
      ik_panel_add_layer (panel, style, 4 * (MIN (timeline->n_events, N_STRETCHES) + 2));
  size_t n = 0;

  for (size_t first = 0, end = 0; first < timeline->n_events && n + 4 <= layer->n; first = end)
    {
      size_t lowest = first, highest = first;

      for (; end < timeline->n_events
             && timeline->clock_ms[end] <= timeline->clock_ms[first] + stretch_ms;
           end++)
        {
          lowest = get_value (timeline, end, member) < get_value (timeline, lowest, member)
                       ? end
                       : lowest;
          highest = get_value (timeline, end, member) > get_value (timeline, highest, member)
                        ? end
                        : highest;
        }
      for (size_t i = 0; i < 4; i++, n++)
        {
          size_t event =
              (size_t[]){ first, MIN (lowest, highest), MAX (lowest, highest), end - 1 }[i];

          level = i > 0 ? get_value (timeline, event, member) : level;
          layer->x[n] = timeline->clock_ms[event] / plot->unit_ms;
          layer->y[n] = level;
        }
    }
  layer->n = n;
}

static void
add_pauses (const Plot *plot, IkPanel *panel, double threshold_ms)
{
  const GArray *intervals = plot->timeline->typing->intervals;
  IkLayer *layer =
      ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS, IK_INK_TEXT }, intervals->len);
  double longest_ms = 0;

  layer->n = 0;
  for (size_t i = 0; i < intervals->len; i++)
    {
      const IkInterval *interval = &g_array_index (intervals, IkInterval, i);

      if (interval->duration_ms < threshold_ms)
        continue;
      layer->x[layer->n] = plot->timeline->clock_ms[interval->event] / plot->unit_ms;
      layer->y[layer->n++] = interval->duration_ms / 1000;
      longest_ms = fmax (longest_ms, interval->duration_ms);
    }
  panel->y.logarithmic = TRUE;
  panel->y.low = 0.7 * threshold_ms / 1000;
  panel->y.high = 1.5 * fmax (longest_ms, 10 * threshold_ms) / 1000;
}

static void
shade (const Plot *plot, IkPanel *panel, double from_ms, double to_ms)
{
  IkLayer *band = from_ms < to_ms
                      ? ik_panel_add_layer (panel, (IkStyle){ IK_MARK_SHADE, IK_INK_MUTED }, 2)
                      : NULL;

  if (band == NULL)
    return;
  band->x[0] = from_ms / plot->unit_ms;
  band->x[1] = to_ms / plot->unit_ms;
}

static IkPanel *
add_panel (const Plot *plot, IkFigure *figure, const char *y_title)
{
  double duration_ms = ik_timeline_get_duration_ms (plot->timeline);
  IkPanel *panel =
      ik_figure_add_panel (figure, NULL, plot->unit_ms > 1000 ? _ ("Time (min)") : _ ("Time (s)"));

  panel->y.title = g_strdup (y_title);
  panel->x.low = 0;
  panel->x.high = fmax (duration_ms, 1) / plot->unit_ms;
  shade (plot, panel, 0, plot->timeline->scope.from_ms);
  shade (plot, panel, plot->timeline->scope.to_ms, duration_ms);
  return panel;
}

IkFigure *
ik_timeline_plot (const IkTimeline *self, double threshold_ms, double row_height_em)
{
  static const struct
  {
    const char *label;
    size_t member;
    IkStyle style;
  } lines[] = {
    { N_ ("Produced"), offsetof (IkStepState, n_produced), { IK_MARK_LINE, 0 } },
    { N_ ("Document length"), offsetof (IkStepState, length), { IK_MARK_LINE, 2 } },
    { N_ ("Caret"), offsetof (IkStepState, caret), { IK_MARK_LINE, IK_INK_TEXT, 2 } },
  };
  Plot plot = { self, ik_timeline_get_duration_ms (self) > LONGEST_IN_SECONDS_MS ? 60000 : 1000 };
  IkFigure *figure = ik_figure_new (1, row_height_em);
  IkPanel *characters = add_panel (&plot, figure, _ ("Characters"));

  characters->y.low = 0;
  characters->x.unlabelled = TRUE;
  for (size_t i = 0; i < G_N_ELEMENTS (lines) - (self->typing->follows_caret ? 0 : 1); i++)
    {
      add_line (&plot, characters, lines[i].member, lines[i].style);
      ik_figure_add_key (figure, _ (lines[i].label), lines[i].style);
    }
  if (self->scope.from_ms > 0 || self->scope.to_ms < ik_timeline_get_duration_ms (self))
    ik_figure_add_key (figure, _ ("Cropped away"), (IkStyle){ IK_MARK_SHADE, IK_INK_MUTED });
  add_pauses (&plot, add_panel (&plot, figure, _ ("Pause (s)")), threshold_ms);
  return figure;
}
