#include "config.h"

#include <glib/gi18n.h>

#include "ik-control-private.h"
#include "table/ik-factor.h"

#define MOST_LISTED 500

struct _IkSettingsForm
{
  AdwBin parent_instance;
  GtkExpander *expert; /* NULL if there are no such settings */
};

G_DEFINE_FINAL_TYPE (IkSettingsForm, ik_settings_form, ADW_TYPE_BIN)

static void
control_free (void *data)
{
  IkControl *control = data;

  g_ptr_array_unref (control->names);
  g_ptr_array_unref (control->titles);
  g_ptr_array_unref (control->parts);
  g_clear_pointer (&control->table, ik_table_unref);
  g_free (control);
}

const char *const *
ik_control_get_values (const IkControl *self)
{
  return ik_settings_get_list (self->settings, self->setting->name);
}

gboolean
ik_control_store_list (const IkControl *self, const char *const *values)
{
  g_auto (GStrv) former = NULL;

  /* Widgets that are being taken down may still report, when their settings are gone. */
  if (!gtk_widget_is_ancestor (self->row, GTK_WIDGET (self->form)))
    return TRUE;
  former = g_strdupv ((GStrv) ik_control_get_values (self));
  if (!ik_settings_set (self->settings, self->setting->name, values, NULL))
    return FALSE;
  if (!g_strv_equal ((const char *const *) former, ik_control_get_values (self)))
    g_signal_emit_by_name (self->form, "changed", self->setting->name);
  return TRUE;
}

gboolean
ik_control_store (const IkControl *self, const char *value)
{
  return ik_control_store_list (self, (const char *[]){ *value != '\0' ? value : NULL, NULL });
}

static void
offer (IkControl *self, const char *name, const char *title)
{
  if (self->names->len < MOST_LISTED
      && g_ptr_array_find_with_equal_func (self->names, name, g_str_equal, NULL))
    return;
  g_ptr_array_add (self->names, g_strdup (name));
  g_ptr_array_add (self->titles, g_strdup (title));
}

static void
offer_columns (IkControl *self, const IkTable *table)
{
  for (size_t i = 0; table != NULL && i < ik_table_get_n_columns (table)
                     && (self->setting->type == IK_SETTING_COLUMN || i < MOST_LISTED);
       i++)
    offer (self, ik_table_get_column (table, i)->field.name,
           ik_table_get_column (table, i)->field.name);
}

/* The levels of several columns are told apart as column[level]. */
static void
offer_levels (IkControl *self, const IkTable *table)
{
  const char *source = self->setting->levels_of != NULL ? self->setting->levels_of : "column";
  gboolean is_list = ik_setting_is_list (ik_settings_find (self->settings, source));

  for (const char *const *name = ik_settings_get_list (self->settings, source);
       table != NULL && *name != NULL; name++)
    {
      const IkColumn *column = ik_table_find_column (table, *name, NULL);
      g_autoptr (IkFactor) factor =
          column != NULL ? ik_factor_new (column, NULL, IK_CASE_DIFFERENT, NULL) : NULL;

      for (size_t i = 0;
           factor != NULL && i < factor->levels->len && self->names->len < MOST_LISTED; i++)
        {
          const char *level = factor->levels->pdata[i];
          g_autofree char *value =
              is_list ? g_strdup_printf ("%s[%s]", column->field.name, level) : g_strdup (level);

          offer (self, value, value);
        }
    }
}

static void
on_source_changed (GtkWidget *row, const char *name)
{
  IkControl *self = g_object_get_data (G_OBJECT (row), "control");

  if (!g_str_equal (name, self->setting->levels_of)
      || !gtk_widget_is_ancestor (row, GTK_WIDGET (self->form)))
    return;
  g_ptr_array_set_size (self->names, 0);
  g_ptr_array_set_size (self->titles, 0);
  offer_levels (self, self->table);
  for (const char *const *value = ik_control_get_values (self); *value != NULL; value++)
    if (!g_ptr_array_find_with_equal_func (self->names, *value, g_str_equal, NULL))
      offer (self, *value, *value);
  ik_control_remake_checks (self);
}

static void
list_options (IkControl *self, const IkFormContext *context)
{
  IkSettingType type = self->setting->type;
  const IkTable *table = context->data != NULL ? context->data->table : NULL;
  const char *const *values = ik_control_get_values (self);

  if (type == IK_SETTING_COLUMN || type == IK_SETTING_DATA)
    offer (self, "", _ ("None"));
  if (type == IK_SETTING_SHEET)
    offer (self, "", _ ("Automatic"));
  for (size_t i = 0; type == IK_SETTING_SHEET && context->sheets[i] != NULL; i++)
    offer (self, context->sheets[i], context->sheets[i]);
  for (size_t i = 0; ik_setting_get_choice (self->setting, i).name != NULL; i++)
    offer (self, ik_setting_get_choice (self->setting, i).name,
           _ (ik_setting_get_choice (self->setting, i).title));
  for (const char *const *other = context->others;
       (type == IK_SETTING_DATA || type == IK_SETTING_FITS) && other != NULL && *other != NULL;
       other += 2)
    offer (self, other[0], other[1]);
  for (; type == IK_SETTING_RECODING && *values != NULL; values += 2)
    offer (self, *values, *values);
  if (type == IK_SETTING_COLUMN || type == IK_SETTING_COLUMNS)
    offer_columns (self, self->setting->flags & IK_SETTING_OF_OTHER ? context->other : table);
  if (type == IK_SETTING_LEVELS || type == IK_SETTING_RECODING)
    offer_levels (self, table);
  /* What is chosen stays on show, even if the data have lost it. */
  for (; *values != NULL; values++)
    if (!g_ptr_array_find_with_equal_func (self->names, *values, g_str_equal, NULL))
      offer (self, *values,
             type == IK_SETTING_DATA   ? _ ("Deleted data")
             : type == IK_SETTING_FITS ? _ ("Deleted analysis")
                                       : *values);
}

static GtkWidget *
make_control (IkSettingsForm *self, IkSettings *settings, const IkSetting *setting,
              const IkFormContext *context)
{
  static GtkWidget *(*const makers[IK_N_SETTING_TYPES]) (IkControl * control) = {
    [IK_SETTING_SWITCH] = ik_control_make_switch, [IK_SETTING_INTEGER] = ik_control_make_spin,
    [IK_SETTING_CHOICE] = ik_control_make_combo,  [IK_SETTING_CHOICES] = ik_control_make_checks,
    [IK_SETTING_COLUMN] = ik_control_make_combo,  [IK_SETTING_COLUMNS] = ik_control_make_checks,
    [IK_SETTING_FILES] = ik_control_make_files,   [IK_SETTING_FILE] = ik_control_make_files,
    [IK_SETTING_NUMBER] = ik_control_make_number, [IK_SETTING_TEXT] = ik_control_make_text,
    [IK_SETTING_LEVELS] = ik_control_make_checks, [IK_SETTING_RECODING] = ik_control_make_recoding,
    [IK_SETTING_DATA] = ik_control_make_combo,    [IK_SETTING_SHEET] = ik_control_make_combo,
    [IK_SETTING_FITS] = ik_control_make_checks,
  };
  IkControl *control = g_new (IkControl, 1);

  *control = (IkControl){ self,
                          settings,
                          setting,
                          NULL,
                          g_ptr_array_new_with_free_func (g_free),
                          g_ptr_array_new_with_free_func (g_free),
                          g_ptr_array_new () };
  list_options (control, context);
  control->row = setting->statements != NULL ? ik_control_make_statements (control)
                                             : makers[setting->type](control);
  g_object_set_data_full (G_OBJECT (control->row), "control", control, control_free);
  if (setting->levels_of != NULL && context->data != NULL)
    {
      control->table = ik_table_ref (context->data->table);
      g_signal_connect_object (self, "changed", G_CALLBACK (on_source_changed), control->row,
                               G_CONNECT_SWAPPED);
    }
  return control->row;
}

static gboolean
is_shown (const IkSetting *setting, const IkFormContext *context)
{
  IkSettingFlags left_out = IK_SETTING_HIDDEN;

  if (setting->type == IK_SETTING_SHEET && context->sheets == NULL)
    return FALSE;
  if (context->only != 0)
    return (setting->flags & context->only) != 0;
  if (context->data != NULL)
    left_out |= context->data->from_logs ? IK_SETTING_TABLES_ONLY : IK_SETTING_LOGS_ONLY;
  return !(setting->flags & left_out);
}

/* NULL if no setting belongs in it. */
static GtkWidget *
make_section (IkSettingsForm *self, IkSettings *settings, const IkFormContext *context,
              gboolean expert)
{
  GtkWidget *section = NULL, *group = NULL;

  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    {
      GtkWidget *control;

      if (!is_shown (setting, context) || ((setting->flags & IK_SETTING_EXPERT) != 0) != expert
          || (context->applies != NULL && !context->applies (settings, setting)))
        continue;
      control = make_control (self, settings, setting, context);
      section = section != NULL ? section : gtk_box_new (GTK_ORIENTATION_VERTICAL, 14);
      if (ADW_IS_PREFERENCES_GROUP (control))
        {
          gtk_box_append (GTK_BOX (section), control);
          group = NULL;
          continue;
        }
      if (group == NULL)
        gtk_box_append (GTK_BOX (section), group = adw_preferences_group_new ());
      adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), control);
    }
  return section;
}

void
ik_settings_form_show (IkSettingsForm *self, IkSettings *settings, const IkFormContext *context)
{
  gboolean expanded = self->expert != NULL && gtk_expander_get_expanded (self->expert);
  GtkWidget *usual, *expert;

  /* The old widgets go first, while what they report can still be stored. */
  adw_bin_set_child (ADW_BIN (self), NULL);
  self->expert = NULL;
  usual = make_section (self, settings, context, FALSE);
  expert = make_section (self, settings, context, TRUE);
  if (expert != NULL)
    {
      gtk_widget_set_margin_top (expert, 10);
      self->expert = g_object_new (GTK_TYPE_EXPANDER, "label", _ ("Expert Settings"), "child",
                                   expert, "expanded", expanded, NULL);
      ik_expander_hide_when_folded (self->expert);
      gtk_box_append (GTK_BOX (usual), GTK_WIDGET (self->expert));
    }
  adw_bin_set_child (ADW_BIN (self), usual);
}

static void
ik_settings_form_class_init (IkSettingsFormClass *class)
{
  g_signal_new ("changed", IK_TYPE_SETTINGS_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("browse", IK_TYPE_SETTINGS_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
ik_settings_form_init (IkSettingsForm *self)
{
}
