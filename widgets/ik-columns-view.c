#include "config.h"

#include "ik-columns-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "features/ik-code-book.h"
#include "figure/ik-theme.h"
#include "ik-prose.h"
#include "table/ik-column-profile.h"

#define MOST_PROFILED 400

struct _IkColumnsView
{
  AdwBin parent_instance;
  IkTable *table;
  GCancellable *profiling;
};

G_DEFINE_FINAL_TYPE (IkColumnsView, ik_columns_view, ADW_TYPE_BIN)

static size_t
count_profiled (const IkTable *table)
{
  return MIN (ik_table_get_n_columns (table), MOST_PROFILED);
}

static void
profile_in_thread (GTask *task, void *source, void *table, GCancellable *cancellable)
{
  IkColumnProfile *profiles = g_new0 (IkColumnProfile, count_profiled (table) + 1);

  for (size_t i = 0; i < count_profiled (table) && !g_cancellable_is_cancelled (cancellable); i++)
    profiles[i] = ik_column_profile (ik_table_get_column (table, i));
  g_task_return_pointer (task, profiles, g_free);
}

static void
draw_bars (GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
  const IkColumnProfile *profile = data;
  double step = (double) width / (double) MAX (profile->n_bars, 6);

  ik_theme_set_ink (adw_style_manager_get_dark (adw_style_manager_get_default ()) ? &ik_theme_dark
                                                                                  : &ik_theme_light,
                    cr, profile->n_levels > 0 ? 2 : 0, 1);
  for (size_t i = 0; i < profile->n_bars; i++)
    cairo_rectangle (cr, round ((double) i * step), height,
                     round (step) - (profile->n_levels > 0 ? 2 : 1),
                     -ceil (profile->bars[i] * height));
  cairo_fill (cr);
}

static char *
describe (const IkColumn *column, const IkColumnProfile *profile)
{
  g_autofree char *low = ik_format_number (profile->low), *high = ik_format_number (profile->high);
  g_autofree char *missing = ik_format_fixed ((double) profile->n_missing, 0),
                  *levels = ik_format_fixed ((double) profile->n_levels, 0);

  if (column->numbers == NULL)
    return g_strdup_printf (
        ngettext ("%s level · %s missing", "%s levels · %s missing", profile->n_levels), levels,
        missing);
  return g_strdup_printf (profile->logarithmic ? _ ("%s to %s, on a log scale · %s missing")
                                               : _ ("%s to %s · %s missing"),
                          low, high, missing);
}

static void
on_type_clicked (GtkButton *button, IkColumnsView *self)
{
  g_signal_emit_by_name (self, "type-activated", g_object_get_data (G_OBJECT (button), "column"));
}

static GtkWidget *
make_row (IkColumnsView *self, const IkColumn *column, const IkColumnProfile *profile)
{
  static const char *const types[IK_N_VARIABLE_TYPES] = { [IK_VARIABLE_NUMBER] = N_ ("Number"),
                                                          [IK_VARIABLE_CATEGORY] = N_ ("Category"),
                                                          [IK_VARIABLE_TEXT] = N_ ("Text"),
                                                          [IK_VARIABLE_IDENTIFIER] =
                                                              N_ ("Identifier") };
  g_autofree char *summary = describe (column, profile);
  const IkFeature *feature = ik_table_find_feature (self->table, column);
  g_autofree char *entry = feature != NULL ? ik_feature_dup_entry (feature) : NULL;
  g_autofree char *meaning = feature != NULL
                                 ? g_strdup_printf ("%s · %s · %s", _ (feature->definition),
                                                    _ (feature->unit), _ (feature->family))
                                 : NULL;
  g_autofree char *subtitle = g_strjoin (
      "\n", summary, column->why_text != NULL ? column->why_text->message : meaning, NULL);
  GtkWidget *row = ik_row_new (ADW_TYPE_ACTION_ROW, column->field.name, subtitle);
  GtkWidget *bars = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                                  "content-width", 140, "content-height", 30, "valign",
                                  GTK_ALIGN_CENTER, "margin-end", 12, NULL);
  GtkWidget *type = g_object_new (
      GTK_TYPE_BUTTON, "label", _ (types[ik_column_get_variable_type (column)]), "tooltip-text",
      _ ("Change the Type"), "width-request", 110, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_set_tooltip_text (row, entry);
  ik_widget_set_label (bars, _ ("Histogram"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (bars), draw_bars,
                                  g_memdup2 (profile, sizeof *profile), g_free);
  g_object_set_data (G_OBJECT (type), "column", (char *) column->field.name);
  g_signal_connect (type, "clicked", G_CALLBACK (on_type_clicked), self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), bars);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), type);
  return row;
}

static void
on_profiled (GObject *source, GAsyncResult *result, void *data)
{
  IkColumnsView *self = IK_COLUMNS_VIEW (source);
  g_autofree IkColumnProfile *profiles = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autofree char *excuse = g_strdup_printf (_ ("The first %d columns."), MOST_PROFILED);
  AdwPreferencesGroup *group;

  if (profiles == NULL)
    return;
  group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "description",
                        ik_table_get_n_columns (self->table) > MOST_PROFILED ? excuse : "", NULL);
  for (size_t i = 0; i < count_profiled (self->table); i++)
    adw_preferences_group_add (group,
                               make_row (self, ik_table_get_column (self->table, i), &profiles[i]));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (group));
}

static void
forget (IkColumnsView *self)
{
  g_cancellable_cancel (self->profiling);
  g_clear_object (&self->profiling);
  g_clear_pointer (&self->table, ik_table_unref);
}

void
ik_columns_view_set_table (IkColumnsView *self, IkTable *table)
{
  g_autoptr (GTask) task = NULL;

  if (table == self->table)
    return;
  forget (self);
  self->table = ik_table_ref (table);
  self->profiling = g_cancellable_new ();
  task = g_task_new (self, self->profiling, on_profiled, NULL);
  g_task_set_task_data (task, ik_table_ref (table), (GDestroyNotify) ik_table_unref);
  g_task_run_in_thread (task, profile_in_thread);
}

static void
dispose (GObject *object)
{
  forget (IK_COLUMNS_VIEW (object));
  G_OBJECT_CLASS (ik_columns_view_parent_class)->dispose (object);
}

static void
ik_columns_view_class_init (IkColumnsViewClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  g_signal_new ("type-activated", IK_TYPE_COLUMNS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
ik_columns_view_init (IkColumnsView *self)
{
}
