#include "config.h"

#include "ik-hesitation-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "ik-prose.h"

struct _IkHesitationView
{
  AdwBin parent_instance;
  GtkDropDown *chooser;
  GtkLabel *summary;
  IkMarkedText *text;

  GArray *maps;
  const IkTimeline *timeline;
  char *session;
  double threshold_ms;
  gboolean is_painted;
};

G_DEFINE_FINAL_TYPE (IkHesitationView, ik_hesitation_view, ADW_TYPE_BIN)

static char *
compare_with_threshold (IkHesitationView *self, const double *probabilities)
{
  const GArray *intervals = self->timeline->typing->intervals;
  double n_fitted = 0, n_expected = 0, n_long = 0;
  g_autofree char *fitted = NULL, *expected = NULL, *caught = NULL;

  for (size_t i = 0; i < intervals->len; i++)
    if (!isnan (probabilities[i]))
      {
        n_fitted++;
        n_expected += probabilities[i];
        n_long += g_array_index (intervals, IkInterval, i).duration_ms >= self->threshold_ms;
      }
  if (n_fitted == 0)
    return g_strdup (
        _ ("This fit has none of the session’s intervals, as they are measured here."));
  fitted = ik_format_fixed (n_fitted, 0);
  expected = ik_format_fixed (n_expected, 0);
  caught = ik_format_fixed (n_long, 0);
  return g_strdup_printf (_ ("Of %s fitted intervals, the model takes about %s for hesitations. A "
                             "threshold of %g s takes %s."),
                          fitted, expected, self->threshold_ms / 1000, caught);
}

static void
paint (IkHesitationView *self)
{
  const IkHesitationMap *map =
      &g_array_index (self->maps, IkHesitationMap,
                      MIN (gtk_drop_down_get_selected (self->chooser), self->maps->len - 1));
  double *probabilities = ik_hesitation_map_place (map, self->session, self->timeline->typing);
  g_autofree char *comparison = compare_with_threshold (self, probabilities);
  g_autofree char *summary =
      g_strjoin (" ", comparison, map->is_doubtful ? _ ("This fit is not reliable.") : NULL, NULL);

  gtk_label_set_text (self->summary, summary);
  ik_marked_text_set_shaded (self->text, self->timeline, probabilities);
  self->is_painted = TRUE;
}

static void
forget_paint (IkHesitationView *self)
{
  ik_marked_text_set_shaded (self->text, NULL, NULL);
  self->is_painted = FALSE;
  if (self->timeline != NULL)
    g_signal_emit_by_name (self, "stale");
}

void
ik_hesitation_view_show (IkHesitationView *self, size_t moment, const GtkBitset *selected,
                         gboolean scrolls)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->text)) || self->timeline == NULL)
    return;
  if (!self->is_painted)
    paint (self);
  ik_marked_text_show (self->text, moment, selected, scrolls);
}

static void
list_maps (IkHesitationView *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  for (size_t i = 0; i < self->maps->len; i++)
    gtk_string_list_take (
        titles, ik_text_shorten (g_array_index (self->maps, IkHesitationMap, i).title, 40));
  g_object_set (self->chooser, "model", titles, "visible", self->maps->len > 1, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->text), self->maps->len > 0);
  gtk_label_set_text (
      self->summary,
      _ ("Run a mixture model on these logs, with the expert setting “Hesitations by "
         "interval”, to see here where this writer hesitated."));
  forget_paint (self);
}

gboolean
ik_hesitation_view_set_maps (IkHesitationView *self, GArray *maps)
{
  gboolean are_first = self->maps->len == 0 && maps->len > 0;

  if (ik_hesitation_maps_equal (self->maps, maps))
    return FALSE;
  g_array_unref (self->maps);
  self->maps = g_array_ref (maps);
  list_maps (self);
  return are_first;
}

void
ik_hesitation_view_set_timeline (IkHesitationView *self, const IkTimeline *timeline,
                                 const char *session, double threshold_ms)
{
  g_free (self->session);
  self->session = g_strdup (session);
  self->timeline = timeline;
  self->threshold_ms = threshold_ms;
  forget_paint (self);
}

IkMarkedText *
ik_hesitation_view_get_text (IkHesitationView *self)
{
  return self->text;
}

static void
on_selected (IkHesitationView *self, GtkBitset *events)
{
  g_signal_emit_by_name (self, "selected", events);
}

static void
on_mapped (IkHesitationView *self)
{
  g_signal_emit_by_name (self, "stale");
}

static void
finalize (GObject *object)
{
  g_array_unref (IK_HESITATION_VIEW (object)->maps);
  g_free (IK_HESITATION_VIEW (object)->session);
  G_OBJECT_CLASS (ik_hesitation_view_parent_class)->finalize (object);
}

static void
ik_hesitation_view_class_init (IkHesitationViewClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  g_signal_new ("selected", IK_TYPE_HESITATION_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_signal_new ("stale", IK_TYPE_HESITATION_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
ik_hesitation_view_init (IkHesitationView *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));

  self->maps = ik_hesitation_maps_new ();
  self->chooser = g_object_new (GTK_TYPE_DROP_DOWN, NULL);
  self->summary = GTK_LABEL (ik_paragraph_new ("", NULL));
  self->text = g_object_new (IK_TYPE_MARKED_TEXT, "vexpand", TRUE, NULL);
  ik_widget_set_label (GTK_WIDGET (self->chooser), _ ("Model of the hesitations"));
  gtk_box_append (box, GTK_WIDGET (self->chooser));
  gtk_box_append (box, GTK_WIDGET (self->summary));
  gtk_box_append (box, GTK_WIDGET (self->text));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
  list_maps (self);
  g_signal_connect_swapped (self->chooser, "notify::selected", G_CALLBACK (forget_paint), self);
  g_signal_connect_swapped (self->text, "selected", G_CALLBACK (on_selected), self);
  g_signal_connect_swapped (self->text, "map", G_CALLBACK (on_mapped), self);
}
