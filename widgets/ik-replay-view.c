#include "config.h"

#include "ik-replay-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ik-hesitation-view.h"
#include "ik-process-graph.h"
#include "ik-table-view.h"

/* In the order of their lists in the template. */
static const double speeds[] = { 0.5, 1, 2, 5, 10, 30, 100 };
static const double thresholds_ms[] = { 1, 200, 500, 1000, 2000, 5000 };

/* Of 2 s, which hesitations are first shown beside. */
#define CUSTOMARY_THRESHOLD 4

/* The event list costs most to move, so in a replay it follows this often. */
#define LIST_REST_US 150000
#define SCREEN_ROW_EM 8
#define PAGE_ROW_EM 15

/* Where a change came from, which is then left as the user has it. */
typedef enum
{
  FROM_CLOCK,
  FROM_TEXT,
  FROM_HESITATIONS,
  FROM_LIST,
  FROM_GRAPH,
} Source;

struct _IkReplayView
{
  AdwBin parent_instance;
  IkMarkedText *text;
  IkHesitationView *hesitations;
  IkProcessGraph *graph;
  GtkStack *pages;
  GtkScrolledWindow *list;
  GtkToggleButton *play, *bursts;
  GtkAdjustment *time;
  GtkLabel *clock;
  GtkDropDown *speed, *threshold;

  IkTimeline *timeline;
  char *name;
  IkFigure *figure;
  IkTable *events;
  GtkSelectionModel *rows; /* the list owns it */
  GtkBitset *selected;
  Source source;
  gboolean is_showing, is_stale;
  guint tick, list_timer;
  gint64 last_frame_us;
};

G_DEFINE_FINAL_TYPE (IkReplayView, ik_replay_view, ADW_TYPE_BIN)

static char *
spell_time (double time_ms)
{
  gint64 s = (gint64) (time_ms / 1000);

  return s >= 3600 ? g_strdup_printf ("%d:%02d:%02d", (int) (s / 3600), (int) (s / 60 % 60),
                                      (int) (s % 60))
                   : g_strdup_printf ("%d:%02d", (int) (s / 60), (int) (s % 60));
}

gboolean
ik_replay_view_get_stretch (IkReplayView *self, double *from_ms, double *to_ms)
{
  gboolean is_empty = self->timeline == NULL || gtk_bitset_is_empty (self->selected);

  *from_ms = is_empty ? NAN : self->timeline->clock_ms[gtk_bitset_get_minimum (self->selected)];
  *to_ms = is_empty ? NAN : self->timeline->clock_ms[gtk_bitset_get_maximum (self->selected)];
  return *from_ms < *to_ms;
}

static gboolean
show_in_list (void *data)
{
  IkReplayView *self = data;
  GtkBitset *all = gtk_bitset_new_range (0, self->timeline->n_events);

  self->list_timer = 0;
  self->is_showing = TRUE;
  gtk_selection_model_set_selection (self->rows, self->selected, all);
  if (!gtk_bitset_is_empty (self->selected))
    ik_grid_scroll_to (GTK_COLUMN_VIEW (gtk_scrolled_window_get_child (self->list)),
                       gtk_bitset_get_minimum (self->selected));
  self->is_showing = FALSE;
  gtk_bitset_unref (all);
  return G_SOURCE_REMOVE;
}

static void
show (IkReplayView *self)
{
  double now_ms = gtk_adjustment_get_value (self->time), from_ms, to_ms;
  g_autofree char *now = spell_time (now_ms),
                  *end = spell_time (gtk_adjustment_get_upper (self->time));
  g_autofree char *clock = g_strdup_printf ("%s / %s", now, end);

  self->is_stale = FALSE;
  ik_marked_text_show (self->text, ik_timeline_find_moment (self->timeline, now_ms), self->selected,
                       self->source != FROM_TEXT);
  ik_hesitation_view_show (self->hesitations, ik_timeline_find_moment (self->timeline, now_ms),
                           self->selected, self->source != FROM_HESITATIONS);
  ik_replay_view_get_stretch (self, &from_ms, &to_ms);
  ik_process_graph_mark (self->graph, now_ms, from_ms, to_ms);
  gtk_label_set_text (self->clock, clock);
  if (self->source == FROM_LIST)
    g_clear_handle_id (&self->list_timer, g_source_remove);
  else if (self->list_timer == 0)
    self->list_timer = g_timeout_add (LIST_REST_US / 1000, show_in_list, self);
  g_signal_emit_by_name (self, "selected");
}

/* However often the pointer reports, the views change once a frame. */
static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *frames, void *data)
{
  IkReplayView *self = IK_REPLAY_VIEW (widget);
  gint64 now_us = gdk_frame_clock_get_frame_time (frames);

  if (gtk_toggle_button_get_active (self->play) && self->last_frame_us > 0)
    gtk_adjustment_set_value (self->time, gtk_adjustment_get_value (self->time)
                                              + speeds[gtk_drop_down_get_selected (self->speed)]
                                                    * (double) (now_us - self->last_frame_us)
                                                    / 1000);
  self->last_frame_us = now_us;
  if (gtk_adjustment_get_value (self->time) >= gtk_adjustment_get_upper (self->time))
    gtk_toggle_button_set_active (self->play, FALSE);
  if (self->is_stale && self->timeline != NULL)
    show (self);
  if (gtk_toggle_button_get_active (self->play))
    return G_SOURCE_CONTINUE;
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void
queue_show (IkReplayView *self, Source source)
{
  self->source = source;
  self->is_stale = TRUE;
  if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_frame, NULL, NULL);
}

static void
on_time_changed (IkReplayView *self)
{
  size_t moment;

  if (self->timeline == NULL || self->is_showing)
    return;
  moment = ik_timeline_find_moment (self->timeline, gtk_adjustment_get_value (self->time));
  gtk_bitset_remove_all (self->selected);
  if (moment > 0)
    gtk_bitset_add (self->selected, moment - 1);
  queue_show (self, FROM_CLOCK);
}

static void
set_time (IkReplayView *self, double time_ms)
{
  self->is_showing = TRUE;
  gtk_adjustment_set_value (self->time, time_ms);
  self->is_showing = FALSE;
}

/* The text stays as it is when it was the place of the choice. Otherwise the replay goes to the
 * last selected event, whose character may since have been deleted. */
static void
select_events (IkReplayView *self, const GtkBitset *events, Source source)
{
  gtk_toggle_button_set_active (self->play, FALSE);
  gtk_bitset_remove_all (self->selected);
  gtk_bitset_union (self->selected, events);
  if (source != FROM_TEXT && source != FROM_HESITATIONS && !gtk_bitset_is_empty (events))
    set_time (self, self->timeline->clock_ms[gtk_bitset_get_maximum (events)]);
  queue_show (self, source);
}

static void
on_text_selected (IkReplayView *self, const GtkBitset *events)
{
  select_events (self, events, FROM_TEXT);
}

static void
on_hesitations_selected (IkReplayView *self, const GtkBitset *events)
{
  select_events (self, events, FROM_HESITATIONS);
}

static void
on_hesitations_stale (IkReplayView *self)
{
  queue_show (self, self->source);
}

void
ik_replay_view_set_hesitations (IkReplayView *self, GArray *maps)
{
  if (!ik_hesitation_view_set_maps (self->hesitations, maps))
    return;
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->hesitations));
  gtk_drop_down_set_selected (self->threshold, CUSTOMARY_THRESHOLD);
}

/* In the finished text, unless its character has left that. */
void
ik_replay_view_select_interval (IkReplayView *self, double start_ms, double duration_ms)
{
  const IkInterval *interval =
      ik_typing_find_interval (self->timeline->typing, start_ms, duration_ms);
  GtkBitset *events;
  guint32 glyph;

  if (interval == NULL)
    return;
  events = gtk_bitset_new_range (interval->event, 1);
  glyph = self->timeline->states[interval->event].glyph;
  select_events (self, events, FROM_GRAPH);
  if (glyph != IK_NEVER && ik_timeline_get_glyph (self->timeline, glyph)->died == IK_NEVER)
    set_time (self, ik_timeline_get_duration_ms (self->timeline));
  gtk_bitset_unref (events);
}

static void
on_rows_selected (IkReplayView *self)
{
  GtkBitset *events = gtk_selection_model_get_selection (self->rows);

  if (!self->is_showing)
    select_events (self, events, FROM_LIST);
  gtk_bitset_unref (events);
}

/* A click picks the nearest event. */
static void
on_graph_picked (IkReplayView *self, double from_ms, double to_ms)
{
  const IkTimeline *timeline = self->timeline;
  size_t first, end;
  GtkBitset *events;

  if (timeline == NULL || timeline->n_events == 0)
    return;
  first = ik_timeline_find_moment (timeline, nextafter (from_ms, -INFINITY));
  end = ik_timeline_find_moment (timeline, to_ms);
  if (first >= end || from_ms == to_ms)
    {
      first -=
          first == timeline->n_events
          || (first > 0
              && from_ms - timeline->clock_ms[first - 1] < timeline->clock_ms[first] - from_ms);
      end = first + 1;
    }
  events = gtk_bitset_new_range (first, end - first);
  select_events (self, events, FROM_GRAPH);
  gtk_bitset_unref (events);
}

static void
on_play_toggled (IkReplayView *self)
{
  gboolean plays = gtk_toggle_button_get_active (self->play);

  gtk_button_set_icon_name (GTK_BUTTON (self->play), plays ? "media-playback-pause-symbolic"
                                                           : "media-playback-start-symbolic");
  if (!plays)
    return;
  if (gtk_adjustment_get_value (self->time) >= gtk_adjustment_get_upper (self->time))
    gtk_adjustment_set_value (self->time, 0);
  self->last_frame_us = 0;
  queue_show (self, FROM_CLOCK);
}

static IkFigure *
plot (IkReplayView *self, double row_height_em)
{
  return ik_timeline_plot (self->timeline,
                           fmax (thresholds_ms[gtk_drop_down_get_selected (self->threshold)], 20),
                           row_height_em);
}

static void
on_threshold_changed (IkReplayView *self)
{
  double threshold_ms = thresholds_ms[gtk_drop_down_get_selected (self->threshold)];

  if (self->timeline == NULL)
    return;
  g_clear_pointer (&self->figure, ik_figure_unref);
  self->figure = plot (self, SCREEN_ROW_EM);
  ik_process_graph_set_figure (self->graph, self->figure,
                               ik_timeline_get_duration_ms (self->timeline));
  ik_marked_text_set_shows_bursts (self->text, gtk_toggle_button_get_active (self->bursts));
  ik_marked_text_set_timeline (self->text, self->timeline, threshold_ms);
  ik_hesitation_view_set_timeline (self->hesitations, self->timeline, self->name, threshold_ms);
  queue_show (self, self->source);
}

static void
list_events (IkReplayView *self)
{
  GtkColumnView *grid;

  self->events = ik_timeline_tabulate (self->timeline);
  grid = ik_grid_new_selectable (self->events, _ ("Events"));
  self->rows = gtk_column_view_get_model (grid);
  g_signal_connect_swapped (self->rows, "selection-changed", G_CALLBACK (on_rows_selected), self);
  gtk_scrolled_window_set_child (self->list, GTK_WIDGET (grid));
}

static void
forget (IkReplayView *self)
{
  if (self->timeline != NULL)
    {
      ik_marked_text_set_timeline (self->text, NULL, 0);
      ik_hesitation_view_set_timeline (self->hesitations, NULL, NULL, 0);
    }
  g_clear_pointer (&self->name, g_free);
  g_clear_handle_id (&self->list_timer, g_source_remove);
  if (self->rows != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->rows), self);
  g_clear_pointer (&self->timeline, ik_timeline_free);
  g_clear_pointer (&self->events, ik_table_unref);
  g_clear_pointer (&self->figure, ik_figure_unref);
}

void
ik_replay_view_set_timeline (IkReplayView *self, IkTimeline *timeline, const char *name)
{
  gboolean stays =
      timeline != NULL && self->timeline != NULL && timeline->session == self->timeline->session;

  forget (self);
  if (!stays)
    {
      gtk_toggle_button_set_active (self->play, FALSE);
      gtk_bitset_remove_all (self->selected);
    }
  if (timeline == NULL)
    return;
  gtk_adjustment_set_upper (self->time, ik_timeline_get_duration_ms (timeline));
  if (!stays)
    set_time (self, ik_timeline_get_duration_ms (timeline));
  self->timeline = timeline;
  self->name = g_strdup (name);
  self->source = FROM_CLOCK;
  list_events (self);
  on_threshold_changed (self);
}

void
ik_replay_view_add_page (IkReplayView *self, GtkWidget *page, const char *title)
{
  gtk_stack_add_titled (self->pages, page, title, title);
}

IkResult *
ik_replay_view_dup_result (IkReplayView *self)
{
  IkResult *result = ik_result_new (self->name, self->name);

  ik_result_add (
      result, (IkItem){ "process-graph", _ ("Process graph"), .figure = plot (self, PAGE_ROW_EM) });
  ik_result_add (result, (IkItem){ "events", _ ("Events"), .table = ik_table_ref (self->events) });
  return result;
}

static void
unmap (GtkWidget *widget)
{
  gtk_toggle_button_set_active (IK_REPLAY_VIEW (widget)->play, FALSE);
  GTK_WIDGET_CLASS (ik_replay_view_parent_class)->unmap (widget);
}

static void
dispose (GObject *object)
{
  IkReplayView *self = IK_REPLAY_VIEW (object);

  forget (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), IK_TYPE_REPLAY_VIEW);
  G_OBJECT_CLASS (ik_replay_view_parent_class)->dispose (object);
  g_clear_pointer (&self->selected, gtk_bitset_unref);
}

static void
ik_replay_view_class_init (IkReplayViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  widget_class->unmap = unmap;
  g_signal_new ("selected", IK_TYPE_REPLAY_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_type_ensure (IK_TYPE_MARKED_TEXT);
  g_type_ensure (IK_TYPE_PROCESS_GRAPH);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-replay-view.ui");
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, text);
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, graph);
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, pages);
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, list);
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, play);
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, bursts);
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, time);
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, clock);
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, speed);
  gtk_widget_class_bind_template_child (widget_class, IkReplayView, threshold);
  gtk_widget_class_bind_template_callback (widget_class, on_time_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_text_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_graph_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_play_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_threshold_changed);
}

static void
ik_replay_view_init (IkReplayView *self)
{
  self->selected = gtk_bitset_new_empty ();
  gtk_widget_init_template (GTK_WIDGET (self));
  self->hesitations = g_object_new (IK_TYPE_HESITATION_VIEW, NULL);
  ik_marked_text_link (self->text, ik_hesitation_view_get_text (self->hesitations));
  ik_replay_view_add_page (self, GTK_WIDGET (self->hesitations), _ ("Hesitations"));
  g_signal_connect_swapped (self->hesitations, "selected", G_CALLBACK (on_hesitations_selected),
                            self);
  g_signal_connect_swapped (self->hesitations, "stale", G_CALLBACK (on_hesitations_stale), self);
}
