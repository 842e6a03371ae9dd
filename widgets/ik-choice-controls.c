/* Controls that choose among what is on offer. */

#include "config.h"

#include <glib/gi18n.h>

#include "ik-control-private.h"

#define MOST_OPEN_CHOICES 6

static void
on_switched (GtkSwitch *toggle, GParamSpec *spec, const IkControl *self)
{
  ik_control_store (self, gtk_switch_get_active (toggle) ? "yes" : "no");
}

GtkWidget *
ik_control_make_switch (IkControl *self)
{
  GtkWidget *row =
      ik_row_new (ADW_TYPE_ACTION_ROW, _ (self->setting->title), _ (self->setting->help));
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "active",
                                    ik_settings_get_switch (self->settings, self->setting->name),
                                    "valign", GTK_ALIGN_CENTER, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), toggle);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), toggle);
  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_switched), self);
  return row;
}

static void
on_selected (AdwComboRow *row, GParamSpec *spec, const IkControl *self)
{
  if (adw_combo_row_get_selected (row) < self->names->len)
    ik_control_store (self, self->names->pdata[adw_combo_row_get_selected (row)]);
}

GtkWidget *
ik_control_make_combo (IkControl *self)
{
  GtkWidget *row = ik_row_new (ADW_TYPE_COMBO_ROW, _ (self->setting->title), NULL);
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  guint selected = 0;

  for (guint i = 0; i < self->names->len; i++)
    {
      gtk_string_list_append (titles, self->titles->pdata[i]);
      selected =
          g_strv_contains (ik_control_get_values (self), self->names->pdata[i]) ? i : selected;
    }
  g_object_set (row, "model", titles, "selected", selected, "tooltip-text", _ (self->setting->help),
                NULL);
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_selected), self);
  return row;
}

static void
sum_up_checks (const IkControl *self)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint n = g_strv_length ((GStrv) ik_control_get_values (self));
  g_autofree char *safe = NULL;

  for (const char *const *value = ik_control_get_values (self); *value != NULL; value++)
    {
      guint index;
      gboolean is_listed =
          g_ptr_array_find_with_equal_func (self->names, *value, g_str_equal, &index);

      g_string_append_printf (list, list->len > 0 ? ", %s" : "%s",
                              is_listed ? (const char *) self->titles->pdata[index] : *value);
    }
  if (n > MOST_OPEN_CHOICES)
    g_string_printf (list, ngettext ("%u chosen", "%u chosen", n), n);
  safe = g_markup_escape_text (list->len > 0 ? list->str : _ ("None"), -1);

  if (ADW_IS_EXPANDER_ROW (self->row))
    adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (self->row), safe);
}

/* Columns keep the order in which they were checked, which pairs keys and nests conditions. */
static void
on_checked (GtkCheckButton *check, const IkControl *self)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  guint index;

  for (const char *const *value = ik_control_get_values (self);
       *value != NULL && self->setting->type == IK_SETTING_COLUMNS; value++)
    if (g_ptr_array_find_with_equal_func (self->names, *value, g_str_equal, &index)
        && gtk_check_button_get_active (self->parts->pdata[index]))
      g_ptr_array_add (values, self->names->pdata[index]);
  for (size_t i = 0; i < self->parts->len; i++)
    if (gtk_check_button_get_active (self->parts->pdata[i]))
      g_ptr_array_add (values, self->names->pdata[i]);
  g_ptr_array_add (values, NULL);
  /* The last choice stays, where one is needed. */
  if (!ik_control_store_list (self, (const char *const *) values->pdata))
    gtk_check_button_set_active (check, TRUE);
  sum_up_checks (self);
}

static void
add_check_rows (IkControl *self)
{
  for (size_t i = self->parts->len; i < self->names->len; i++)
    {
      const char *description = self->setting->type == IK_SETTING_CHOICES
                                    ? ik_setting_get_choice (self->setting, i).description
                                    : NULL;
      GtkWidget *row = ik_row_new (ADW_TYPE_ACTION_ROW, self->titles->pdata[i],
                                   description != NULL ? _ (description) : NULL);
      GtkWidget *check =
          g_object_new (GTK_TYPE_CHECK_BUTTON, "active",
                        g_strv_contains (ik_control_get_values (self), self->names->pdata[i]),
                        "valign", GTK_ALIGN_CENTER, "can-focus", FALSE, NULL);

      adw_action_row_add_prefix (ADW_ACTION_ROW (row), check);
      adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), check);
      g_signal_connect (check, "toggled", G_CALLBACK (on_checked), self);
      g_ptr_array_add (self->parts, check);
      if (ADW_IS_EXPANDER_ROW (self->row))
        adw_expander_row_add_row (ADW_EXPANDER_ROW (self->row), row);
      else
        adw_preferences_group_add (ADW_PREFERENCES_GROUP (self->row), row);
    }
}

void
ik_control_remake_checks (IkControl *self)
{
  for (size_t i = 0; i < self->parts->len; i++)
    adw_expander_row_remove (ADW_EXPANDER_ROW (self->row),
                             gtk_widget_get_ancestor (self->parts->pdata[i], ADW_TYPE_ACTION_ROW));
  g_ptr_array_set_size (self->parts, 0);
  if (adw_expander_row_get_expanded (ADW_EXPANDER_ROW (self->row)))
    add_check_rows (self);
}

/* A short main choice lies open, as a group of its own. Others make their rows when unfolded. */
GtkWidget *
ik_control_make_checks (IkControl *self)
{
  if (self->setting->type != IK_SETTING_COLUMNS && self->setting->levels_of == NULL
      && !(self->setting->flags & IK_SETTING_EXPERT)
      && (self->setting->type != IK_SETTING_CHOICES || self->names->len <= MOST_OPEN_CHOICES))
    {
      self->row =
          g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (self->setting->title), NULL);
      add_check_rows (self);
      return self->row;
    }
  self->row = ik_row_new (ADW_TYPE_EXPANDER_ROW, _ (self->setting->title), NULL);
  gtk_widget_set_tooltip_text (self->row, _ (self->setting->help));
  g_signal_connect_swapped (self->row, "notify::expanded", G_CALLBACK (add_check_rows), self);
  sum_up_checks (self);
  return self->row;
}
