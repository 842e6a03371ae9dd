#include "config.h"

#include "ik-marked-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "figure/ik-theme.h"
#include "ik-prose.h"
#include "ik-text-card.h"

/* Of equal steps in probability. The first is clear, and the darkest are underlined too. */
#define N_SHADES 4

/* Each type of burst has a light and a dark tint, which neighbours take in turns. */
#define N_TINTS (2 * IK_N_BURST_TYPES)

/* The sign backs up the colour. */
static const struct
{
  const char *sign, *title;
  int ink;
} looks[IK_N_LOCATIONS] = {
  [IK_LOCATION_WITHIN_WORD] = { "●", N_ ("within word"), 2 },
  [IK_LOCATION_BEFORE_WORD] = { "►", N_ ("before word"), 0 },
  [IK_LOCATION_BEFORE_SENTENCE] = { "■", N_ ("before sentence"), 1 },
  [IK_LOCATION_BEFORE_PARAGRAPH] = { "¶", N_ ("before paragraph"), 3 },
  [IK_LOCATION_AFTER_WORD] = { "○", N_ ("after word"), IK_INK_MUTED },
  [IK_LOCATION_OTHER] = { "◊", N_ ("other"), IK_INK_MUTED },
};

struct _IkMarkedText
{
  AdwBin parent_instance;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkInscription *legend;
  GtkTextTag *of_location[IK_N_LOCATIONS], *unclean, *cropped, *highlight;
  GtkTextTag *shades[N_SHADES], *tints[N_TINTS];
  GtkTextMark *target;
  IkMarkedText *partner; /* weak */

  const IkTimeline *timeline;
  double threshold_ms;
  gboolean is_shaded, shows_bursts;
  guint8 *tint_of_glyph; /* N_TINTS for none; NULL while bursts are not shown */
  size_t n_bursts[IK_N_BURST_TYPES];
  double *probabilities;
  guint8 *widths; /* per glyph, its characters in the buffer: with its mark, or 0 if it is absent */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (IkMarkedText, ik_marked_text, ADW_TYPE_BIN)

static const IkInterval *
get_pause (IkMarkedText *self, size_t index)
{
  guint32 event = ik_timeline_get_glyph (self->timeline, index)->born;
  const IkInterval *interval = ik_timeline_get_interval (self->timeline, event);

  return interval != NULL && interval->duration_ms >= self->threshold_ms
                 && self->timeline->states[event].glyph == index
             ? interval
             : NULL;
}

static guint8
append_glyph (IkMarkedText *self, GString *text, size_t index)
{
  const IkInterval *pause = get_pause (self, index);
  gunichar character = ik_timeline_get_glyph (self->timeline, index)->character;
  size_t start = text->len;

  if (pause != NULL)
    g_string_append_printf (text, "%s%.*f", looks[pause->location].sign,
                            pause->duration_ms < 1000 ? 2 : pause->duration_ms < 10000,
                            pause->duration_ms / 1000);
  g_string_append_unichar (
      text, g_unichar_iscntrl (character) && !g_unichar_isspace (character) ? 0xFFFD : character);
  return (guint8) g_utf8_strlen (text->str + start, -1);
}

static void
apply_tag (IkMarkedText *self, GtkTextTag *tag, int from, int to)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (self->buffer, &start, from);
  gtk_text_buffer_get_iter_at_offset (self->buffer, &end, to);
  if (tag != NULL)
    gtk_text_buffer_apply_tag (self->buffer, tag, &start, &end);
  else
    gtk_text_buffer_remove_all_tags (self->buffer, &start, &end);
}

static gboolean
is_cropped (IkMarkedText *self, size_t index)
{
  double time_ms = self->timeline->clock_ms[ik_timeline_get_glyph (self->timeline, index)->born];

  return time_ms < self->timeline->scope.from_ms || time_ms > self->timeline->scope.to_ms;
}

/* NULL for none. */
static GtkTextTag *
get_shade (IkMarkedText *self, size_t index)
{
  const IkStepState *state =
      &self->timeline->states[ik_timeline_get_glyph (self->timeline, index)->born];
  double probability = state->interval != IK_NEVER && state->glyph == index
                           ? self->probabilities[state->interval]
                           : NAN;

  if (isnan (probability))
    return g_unichar_isspace (ik_timeline_get_glyph (self->timeline, index)->character)
               ? NULL
               : self->cropped;
  return probability >= 1.0 / N_SHADES
             ? self->shades[(int) fmin (probability * N_SHADES, N_SHADES - 1)]
             : NULL;
}

static void
dress (IkMarkedText *self, size_t first, size_t end, int offset)
{
  int cropped_from = offset;

  for (size_t i = first; i < end; offset += self->widths[i++])
    {
      const IkInterval *pause = self->widths[i] > 1 ? get_pause (self, i) : NULL;
      GtkTextTag *shade = self->is_shaded && self->widths[i] > 0 ? get_shade (self, i) : NULL;

      if (shade != NULL)
        apply_tag (self, shade, offset, offset + 1);
      if (self->tint_of_glyph != NULL && self->widths[i] > 0 && self->tint_of_glyph[i] < N_TINTS)
        apply_tag (self, self->tints[self->tint_of_glyph[i]], offset + self->widths[i] - 1,
                   offset + self->widths[i]);
      if (pause != NULL)
        apply_tag (self, self->of_location[pause->location], offset, offset + self->widths[i] - 1);
      if (pause != NULL && pause->causes != 0)
        apply_tag (self, self->unclean, offset, offset + self->widths[i] - 1);
      if (self->widths[i] == 0 || is_cropped (self, i))
        continue;
      if (cropped_from < offset)
        apply_tag (self, self->cropped, cropped_from, offset);
      cropped_from = offset + self->widths[i];
    }
  if (cropped_from < offset)
    apply_tag (self, self->cropped, cropped_from, offset);
}

/* Remakes the glyphs from @first up to the next one that stays, and returns that one. */
static size_t
remake_run (IkMarkedText *self, size_t first, size_t moment, int *offset)
{
  g_autoptr (GString) text = g_string_new (NULL);
  int n_removed = 0, n_added = 0;
  GtkTextIter start, stop;
  size_t end = first;

  for (; end < self->timeline->glyphs->len; end++)
    {
      gboolean is_present =
          ik_glyph_is_present (ik_timeline_get_glyph (self->timeline, end), moment);

      if (is_present && self->widths[end] > 0)
        break;
      n_removed += self->widths[end];
      n_added += self->widths[end] = is_present ? append_glyph (self, text, end) : 0;
    }
  gtk_text_buffer_get_iter_at_offset (self->buffer, &start, *offset);
  gtk_text_buffer_get_iter_at_offset (self->buffer, &stop, *offset + n_removed);
  gtk_text_buffer_delete (self->buffer, &start, &stop);
  gtk_text_buffer_insert (self->buffer, &start, text->str, (int) text->len);
  apply_tag (self, NULL, *offset, *offset + n_added);
  dress (self, first, end, *offset);
  *offset += n_added;
  return end;
}

/* Only what differs is touched, so that scrubbing costs what has changed. */
static void
update_text (IkMarkedText *self, size_t moment)
{
  int offset = 0;

  for (size_t i = 0; i < self->timeline->glyphs->len;)
    if (ik_glyph_is_present (ik_timeline_get_glyph (self->timeline, i), moment)
        != (self->widths[i] > 0))
      i = remake_run (self, i, moment, &offset);
    else
      offset += self->widths[i++];
}

static void
clear_highlight (IkMarkedText *self)
{
  GtkTextIter start, end;

  /* Taking a tag off lays out all of its range again. */
  gtk_text_buffer_get_start_iter (self->buffer, &start);
  while (gtk_text_iter_has_tag (&start, self->highlight)
         || gtk_text_iter_forward_to_tag_toggle (&start, self->highlight))
    {
      end = start;
      gtk_text_iter_forward_to_tag_toggle (&end, self->highlight);
      gtk_text_buffer_remove_tag (self->buffer, self->highlight, &start, &end);
      start = end;
    }
}

/* Returns the offset of the first selected event's place in the text, or -1. */
static int
highlight (IkMarkedText *self, const GtkBitset *selected)
{
  guint first = gtk_bitset_get_minimum (selected), last = gtk_bitset_get_maximum (selected);
  size_t anchor = first < self->timeline->n_events ? self->timeline->states[first].glyph : IK_NEVER;
  int offset = 0, from = 0, place = -1;

  for (size_t i = 0; i < self->timeline->glyphs->len; offset += self->widths[i++])
    {
      guint32 born = ik_timeline_get_glyph (self->timeline, i)->born;
      gboolean is_selected = born >= first && born <= last && gtk_bitset_contains (selected, born);

      place = i == anchor || (place < 0 && anchor == IK_NEVER && is_selected) ? offset : place;
      if (is_selected || self->widths[i] == 0)
        continue;
      if (from < offset)
        apply_tag (self, self->highlight, from, offset);
      from = offset + self->widths[i];
    }
  if (from < offset)
    apply_tag (self, self->highlight, from, offset);
  return place;
}

void
ik_marked_text_show (IkMarkedText *self, size_t moment, const GtkBitset *selected, gboolean scrolls)
{
  GtkTextIter at;
  int place;

  self->is_updating = TRUE;
  clear_highlight (self);
  update_text (self, moment);
  place = highlight (self, selected);
  if (scrolls && place >= 0)
    {
      gtk_text_buffer_get_iter_at_offset (self->buffer, &at, place);
      gtk_text_buffer_place_cursor (self->buffer, &at);
      gtk_text_buffer_move_mark (self->buffer, self->target, &at);
      gtk_text_view_scroll_to_mark (self->view, self->target, 0.3, FALSE, 0, 0);
    }
  self->is_updating = FALSE;
}

/* The tints alternate along the finished text, where a burst that was deleted leaves no trace. */
static void
tint_bursts (IkMarkedText *self)
{
  const IkActivity *activity = self->timeline->activity;
  g_autofree IkBurst *of_event = g_new0 (IkBurst, self->timeline->n_events + 1);
  IkBurst burst = { 0 };
  size_t last_end = 0;
  gboolean is_dark = TRUE;

  memset (self->n_bursts, 0, sizeof self->n_bursts);
  while (
      ik_activity_find_burst (activity, self->threshold_ms, burst.end, activity->n_actions, &burst))
    {
      self->n_bursts[burst.type]++;
      for (size_t i = burst.first; i < burst.end; i++)
        of_event[activity->actions[i].event] = burst;
    }
  self->tint_of_glyph = g_malloc (self->timeline->glyphs->len + 1);
  for (size_t i = 0; i < self->timeline->glyphs->len; i++)
    {
      const IkGlyph *glyph = ik_timeline_get_glyph (self->timeline, i);
      const IkBurst *own = &of_event[glyph->born];
      gboolean turns = own->end != last_end;

      self->tint_of_glyph[i] = own->end > 0 ? 2 * own->type + (is_dark != turns) : N_TINTS;
      if (own->end > 0 && glyph->died == IK_NEVER)
        {
          is_dark ^= turns;
          last_end = own->end;
        }
    }
}

static void paint (IkMarkedText *self);

void
ik_marked_text_set_shows_bursts (IkMarkedText *self, gboolean shows_bursts)
{
  self->shows_bursts = shows_bursts;
}

void
ik_marked_text_set_timeline (IkMarkedText *self, const IkTimeline *timeline, double threshold_ms)
{
  self->is_updating = TRUE;
  gtk_text_buffer_set_text (self->buffer, "", 0);
  self->is_updating = FALSE;
  self->timeline = timeline;
  self->threshold_ms = threshold_ms;
  g_free (self->widths);
  self->widths = g_new0 (guint8, timeline != NULL ? timeline->glyphs->len : 0);
  g_clear_pointer (&self->tint_of_glyph, g_free);
  if (timeline == NULL)
    return;
  if (self->shows_bursts)
    tint_bursts (self);
  paint (self);
}

/* A caret without a selection picks the character after it. */
static void
on_mark_set (GtkTextBuffer *buffer, const GtkTextIter *at, GtkTextMark *mark, IkMarkedText *self)
{
  GtkTextIter start, end;
  GtkBitset *events;
  int from, to, offset = 0;

  /* The view also sets its marks when it merely loses the focus or its sensitivity. */
  if (self->is_updating || self->timeline == NULL || !gtk_widget_is_focus (GTK_WIDGET (self->view))
      || (mark != gtk_text_buffer_get_insert (buffer)
          && mark != gtk_text_buffer_get_selection_bound (buffer)))
    return;
  gtk_text_buffer_get_selection_bounds (buffer, &start, &end);
  from = MIN (gtk_text_iter_get_offset (&start), gtk_text_buffer_get_char_count (buffer) - 1);
  to = MAX (gtk_text_iter_get_offset (&end), from + 1);
  events = gtk_bitset_new_empty ();
  for (size_t i = 0; i < self->timeline->glyphs->len && offset < to; offset += self->widths[i++])
    if (self->widths[i] > 0 && offset + self->widths[i] > from)
      gtk_bitset_add (events, ik_timeline_get_glyph (self->timeline, i)->born);
  g_signal_emit_by_name (self, "selected", events);
  gtk_bitset_unref (events);
}

static void
lead_partner (IkMarkedText *self)
{
  IkMarkedText *other = self->partner;
  int top, offset = 0, theirs = 0;
  GdkRectangle shown;
  GtkTextIter at;

  /* Only the one under the pointer leads, so that they do not chase each other. */
  if (other == NULL || self->timeline == NULL || other->timeline != self->timeline
      || !(gtk_widget_get_state_flags (GTK_WIDGET (self)) & GTK_STATE_FLAG_PRELIGHT))
    return;
  gtk_text_view_get_visible_rect (self->view, &shown);
  gtk_text_view_get_iter_at_location (self->view, &at, 0, shown.y);
  top = gtk_text_iter_get_offset (&at);
  for (size_t i = 0; i < self->timeline->glyphs->len && offset < top; i++)
    {
      offset += self->widths[i];
      theirs += other->widths[i];
    }
  gtk_text_buffer_get_iter_at_offset (other->buffer, &at, theirs);
  gtk_text_buffer_move_mark (other->buffer, other->target, &at);
  gtk_text_view_scroll_to_mark (other->view, other->target, 0, TRUE, 0, 0);
}

void
ik_marked_text_link (IkMarkedText *self, IkMarkedText *other)
{
  for (size_t i = 0; i < 2; i++)
    {
      IkMarkedText *leader = i == 0 ? self : other;

      g_set_weak_pointer (&leader->partner, i == 0 ? other : self);
      g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (leader->view)),
                               "value-changed", G_CALLBACK (lead_partner), leader,
                               G_CONNECT_SWAPPED);
    }
}

static GdkRGBA
to_rgba (guint32 colour, float opacity)
{
  return (GdkRGBA){ (float) (colour >> 16) / 255, (float) (colour >> 8 & 0xff) / 255,
                    (float) (colour & 0xff) / 255, opacity };
}

static void
paint_shades (IkMarkedText *self, const IkTheme *theme)
{
  g_autoptr (GString) legend =
      g_string_new (_ ("Probability of a hesitation before the character:"));

  for (int i = 1; i < N_SHADES; i++)
    {
      float opacity = 0.7F * (float) (i * i) / ((N_SHADES - 1) * (N_SHADES - 1)) + 0.08F;
      GdkRGBA ground = to_rgba (theme->series[1], opacity);
      gboolean is_likely = 2 * i >= N_SHADES;

      g_object_set (self->shades[i], "background-rgba", &ground, "underline",
                    is_likely ? PANGO_UNDERLINE_SINGLE : PANGO_UNDERLINE_NONE, NULL);
      g_string_append_printf (
          legend,
          " <span bgcolor='#%06x' bgalpha='%.0f%%' underline='%s'>\u00A0≥\u00A0%d%%\u00A0</span>",
          theme->series[1], 100 * (double) opacity, is_likely ? "single" : "none",
          100 * i / N_SHADES);
    }
  g_string_append_printf (legend, " <span alpha='45%%'>%s</span>", _ ("not fitted"));
  gtk_inscription_set_markup (self->legend, legend->str);
}

/* The underline backs up the colour. */
static void
paint_bursts (IkMarkedText *self, const IkTheme *theme, GString *legend)
{
  for (IkBurstType type = 0; type < IK_N_BURST_TYPES; type++)
    {
      size_t n = self->n_bursts[type];
      guint32 colour = theme->series[type];
      g_autofree char *count = ik_format_count (
          n, type == IK_BURST_P
                 ? ngettext ("%s P-burst, ended by a pause", "%s P-bursts, ended by a pause", n)
                 : ngettext ("%s R-burst, by a revision", "%s R-bursts, by a revision", n));

      for (size_t is_dark = 0; is_dark < 2; is_dark++)
        {
          GdkRGBA ground = to_rgba (colour, is_dark ? 0.28F : 0.12F);

          g_object_set (self->tints[2 * (size_t) type + is_dark], "background-rgba", &ground,
                        "underline",
                        type == IK_BURST_R ? PANGO_UNDERLINE_SINGLE : PANGO_UNDERLINE_NONE, NULL);
        }
      g_string_append_printf (
          legend, "<span bgcolor='#%06x' bgalpha='22%%' underline='%s'>%s</span>%s", colour,
          type == IK_BURST_R ? "single" : "none", count, type == IK_BURST_P ? "\u2002" : "\n");
    }
}

static void
paint (IkMarkedText *self)
{
  const IkTheme *theme = adw_style_manager_get_dark (adw_style_manager_get_default ())
                             ? &ik_theme_dark
                             : &ik_theme_light;
  g_autoptr (GString) legend = g_string_new (NULL);
  GdkRGBA selection = to_rgba (theme->series[4], 0.45F), faded = to_rgba (theme->text, 0.4F);
  GdkRGBA pale = to_rgba (theme->text, 0.04F), muted = to_rgba (theme->muted, 1);

  if (self->tint_of_glyph != NULL)
    paint_bursts (self, theme, legend);
  for (IkLocation location = 0; location < IK_N_LOCATIONS; location++)
    {
      guint32 colour = looks[location].ink >= 0 ? theme->series[looks[location].ink] : theme->muted;
      GdkRGBA ground = to_rgba (colour, 0.3F);
      g_autofree char *title = g_markup_escape_text (_ (looks[location].title), -1);

      /* Among bursts, a pause is a gap in the tint. */
      g_object_set (self->of_location[location], "background-rgba", &ground, "background-set",
                    self->tint_of_glyph == NULL, NULL);
      g_string_append_printf (legend, "<span color='#%06x'>%s</span>\u00A0%s\u2002", colour,
                              looks[location].sign, title);
    }
  /* Among shades of orange, a yellow selection would read as one more. */
  if (self->is_shaded)
    selection = to_rgba (theme->series[0], 0.45F);
  g_object_set (self->highlight, "background-rgba", &selection, NULL);
  g_object_set (self->cropped, "foreground-rgba", &faded, NULL);
  g_object_set (self->unclean, "background-rgba", &pale, "foreground-rgba", &muted, NULL);
  g_string_append (legend, _ ("<i>not clean</i>"));
  gtk_inscription_set_min_lines (self->legend, self->tint_of_glyph != NULL ? 3 : 2);
  gtk_inscription_set_markup (self->legend, legend->str);
  if (self->is_shaded)
    paint_shades (self, theme);
}

void
ik_marked_text_set_shaded (IkMarkedText *self, const IkTimeline *timeline, double *probabilities)
{
  ik_marked_text_set_timeline (self, timeline, INFINITY);
  g_free (self->probabilities);
  self->probabilities = probabilities;
  self->is_shaded = TRUE;
  ik_widget_set_label (GTK_WIDGET (self->view),
                       _ ("Text, shaded by the probability of a hesitation"));
  paint (self);
}

static void
finalize (GObject *object)
{
  g_clear_weak_pointer (&IK_MARKED_TEXT (object)->partner);
  g_free (IK_MARKED_TEXT (object)->probabilities);
  g_free (IK_MARKED_TEXT (object)->tint_of_glyph);
  g_free (IK_MARKED_TEXT (object)->widths);
  G_OBJECT_CLASS (ik_marked_text_parent_class)->finalize (object);
}

static void
ik_marked_text_class_init (IkMarkedTextClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  g_signal_new ("selected", IK_TYPE_MARKED_TEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
ik_marked_text_init (IkMarkedText *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkTextIter start;

  self->view =
      g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "accepts-tab", FALSE, "wrap-mode",
                    GTK_WRAP_WORD_CHAR, "left-margin", 12, "right-margin", 12, "top-margin", 10,
                    "bottom-margin", 10, "pixels-inside-wrap", 3, "pixels-below-lines", 6, NULL);
  self->buffer = gtk_text_view_get_buffer (self->view);
  self->legend = g_object_new (GTK_TYPE_INSCRIPTION, "min-lines", 2, "nat-lines", 2, "css-classes",
                               (const char *[]){ "caption", NULL }, NULL);
  gtk_text_buffer_set_enable_undo (self->buffer, FALSE);
  gtk_text_buffer_get_start_iter (self->buffer, &start);
  self->target = gtk_text_buffer_create_mark (self->buffer, NULL, &start, TRUE);
  for (size_t i = 1; i < N_SHADES; i++)
    self->shades[i] = gtk_text_buffer_create_tag (self->buffer, NULL, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (self->tints); i++)
    self->tints[i] = gtk_text_buffer_create_tag (self->buffer, NULL, NULL);
  self->highlight = gtk_text_buffer_create_tag (self->buffer, NULL, NULL);
  for (IkLocation location = 0; location < IK_N_LOCATIONS; location++)
    self->of_location[location] =
        gtk_text_buffer_create_tag (self->buffer, NULL, "scale", 0.75, NULL);
  self->unclean =
      gtk_text_buffer_create_tag (self->buffer, NULL, "style", PANGO_STYLE_ITALIC, NULL);
  self->cropped = gtk_text_buffer_create_tag (self->buffer, NULL, NULL);

  ik_widget_set_label (GTK_WIDGET (self->view), _ ("Text, with pauses in seconds"));
  gtk_box_append (GTK_BOX (box), ik_text_card_new (self->view));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->legend));
  adw_bin_set_child (ADW_BIN (self), box);
  paint (self);
  g_signal_connect_object (self->buffer, "mark-set", G_CALLBACK (on_mark_set), self,
                           G_CONNECT_DEFAULT);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (paint),
                           self, G_CONNECT_SWAPPED);
}
