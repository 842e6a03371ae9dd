#include "config.h"

#include "ik-settings-form.h"

#include <glib/gi18n.h>

#define MOST_LISTED_COLUMNS 200
#define MOST_LISTED_FILES 5

struct _IkSettingsForm
{
  AdwBin parent_instance;
  IkSettings *settings;
  GtkExpander *expert; /* NULL if there are no such settings */
};

G_DEFINE_FINAL_TYPE (IkSettingsForm, ik_settings_form, ADW_TYPE_BIN)

/* Ties the controls of one setting to it. Its row owns it. */
typedef struct
{
  IkSettingsForm *form;
  const IkSetting *setting;
  GtkWidget *row;
  GPtrArray *names;  /* the values on offer; "" is none */
  GPtrArray *checks; /* for several of them, a check button each */
} Control;

static void
control_free (void *data)
{
  Control *control = data;

  g_ptr_array_unref (control->names);
  g_ptr_array_unref (control->checks);
  g_free (control);
}

static const char *const *
get_values (const Control *control)
{
  return ik_settings_get_list (control->form->settings, control->setting->name);
}

static gboolean
store_list (const Control *control, const char *const *values)
{
  if (!ik_settings_set (control->form->settings, control->setting->name, values, NULL))
    return FALSE;
  g_signal_emit_by_name (control->form, "changed");
  return TRUE;
}

static void
store (const Control *control, const char *value)
{
  store_list (control, (const char *[]){ *value != '\0' ? value : NULL, NULL });
}

/* Rows read their titles as markup. */
static GtkWidget *
make_row (GType type, const char *title, const char *subtitle)
{
  g_autofree char *safe_title = g_markup_escape_text (title, -1);
  g_autofree char *safe_subtitle = g_markup_escape_text (subtitle != NULL ? subtitle : "", -1);

  return g_object_new (type, "title", safe_title, "subtitle", safe_subtitle, NULL);
}

static GtkWidget *
make_row_around (const Control *control, GtkWidget *widget)
{
  GtkWidget *row =
      make_row (ADW_TYPE_ACTION_ROW, _ (control->setting->title), _ (control->setting->help));

  gtk_widget_set_valign (widget, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), widget);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), widget);
  return row;
}

static void
on_switched (GtkSwitch *toggle, GParamSpec *spec, const Control *control)
{
  store (control, gtk_switch_get_active (toggle) ? "yes" : "no");
}

static GtkWidget *
make_switch (Control *control)
{
  GtkWidget *toggle =
      g_object_new (GTK_TYPE_SWITCH, "active",
                    ik_settings_get_switch (control->form->settings, control->setting->name), NULL);

  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_switched), control);
  return make_row_around (control, toggle);
}

/* Follows the text, so that a number counts as soon as it is typed, without Enter. */
static void
on_number_edited (GtkEditable *entry, const Control *control)
{
  store (control, gtk_editable_get_text (entry));
}

static GtkWidget *
make_spin (Control *control)
{
  GtkWidget *spin = gtk_spin_button_new_with_range ((double) control->setting->low,
                                                    (double) control->setting->high, 1);

  gtk_spin_button_set_value (
      GTK_SPIN_BUTTON (spin),
      (double) ik_settings_get_integer (control->form->settings, control->setting->name));
  gtk_editable_set_width_chars (GTK_EDITABLE (spin), 6);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (spin), 6);
  g_signal_connect (spin, "changed", G_CALLBACK (on_number_edited), control);
  return make_row_around (control, spin);
}

static void
on_selected (AdwComboRow *row, GParamSpec *spec, const Control *control)
{
  if (adw_combo_row_get_selected (row) < control->names->len)
    store (control, control->names->pdata[adw_combo_row_get_selected (row)]);
}

static const char *
get_option_title (const Control *control, size_t index)
{
  const char *name = control->names->pdata[index];

  if (control->setting->type == IK_SETTING_CHOICE || control->setting->type == IK_SETTING_CHOICES)
    return _ (ik_setting_get_choice (control->setting, index).title);
  return *name != '\0' ? name : _ ("None");
}

static GtkWidget *
make_combo (Control *control)
{
  GtkWidget *row = make_row (ADW_TYPE_COMBO_ROW, _ (control->setting->title), NULL);
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  guint selected = 0;

  for (guint i = 0; i < control->names->len; i++)
    {
      gtk_string_list_append (titles, get_option_title (control, i));
      selected = g_strv_contains (get_values (control), control->names->pdata[i]) ? i : selected;
    }
  g_object_set (row, "model", titles, "selected", selected, "tooltip-text",
                _ (control->setting->help), NULL);
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_selected), control);
  return row;
}

static void
sum_up_checks (const Control *control)
{
  g_autofree char *list = g_strjoinv (", ", (GStrv) get_values (control));
  g_autofree char *safe = g_markup_escape_text (*list != '\0' ? list : _ ("None"), -1);

  if (ADW_IS_EXPANDER_ROW (control->row))
    adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (control->row), safe);
}

static void
on_checked (GtkCheckButton *check, const Control *control)
{
  g_autofree const char **values = g_new0 (const char *, control->checks->len + 1);

  for (size_t i = 0, n = 0; i < control->checks->len; i++)
    if (gtk_check_button_get_active (control->checks->pdata[i]))
      values[n++] = control->names->pdata[i];
  /* The last choice stays, where one is needed. */
  if (!store_list (control, values))
    gtk_check_button_set_active (check, TRUE);
  sum_up_checks (control);
}

static GtkWidget *
make_check_row (Control *control, size_t index)
{
  const char *description = control->setting->type == IK_SETTING_CHOICES
                                ? ik_setting_get_choice (control->setting, index).description
                                : NULL;
  GtkWidget *row = make_row (ADW_TYPE_ACTION_ROW, get_option_title (control, index),
                             description != NULL ? _ (description) : NULL);
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "active",
                    g_strv_contains (get_values (control), control->names->pdata[index]), "valign",
                    GTK_ALIGN_CENTER, "can-focus", FALSE, NULL);

  adw_action_row_add_prefix (ADW_ACTION_ROW (row), check);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), check);
  g_signal_connect (check, "toggled", G_CALLBACK (on_checked), control);
  g_ptr_array_add (control->checks, check);
  return row;
}

/* A main choice lies open, as a group of its own. */
static GtkWidget *
make_checks (Control *control)
{
  gboolean open = control->setting->type == IK_SETTING_CHOICES
                  && !(control->setting->flags & IK_SETTING_EXPERT);

  control->row =
      open ? g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (control->setting->title), NULL)
           : make_row (ADW_TYPE_EXPANDER_ROW, _ (control->setting->title), NULL);
  for (size_t i = 0; i < control->names->len; i++)
    if (open)
      adw_preferences_group_add (ADW_PREFERENCES_GROUP (control->row), make_check_row (control, i));
    else
      adw_expander_row_add_row (ADW_EXPANDER_ROW (control->row), make_check_row (control, i));
  gtk_widget_set_tooltip_text (control->row, open ? NULL : _ (control->setting->help));
  sum_up_checks (control);
  return control->row;
}

static GtkWidget *
make_file_list (Control *control)
{
  g_autoptr (GString) list = g_string_new (NULL);
  const char *const *paths = get_values (control);

  for (size_t i = 0; paths[i] != NULL && i <= MOST_LISTED_FILES; i++)
    {
      g_autofree char *name = g_filename_display_basename (paths[i]);

      g_string_append_printf (list, "%s%s", i > 0 ? "\n" : "", i < MOST_LISTED_FILES ? name : "…");
    }
  return make_row (ADW_TYPE_ACTION_ROW, _ (control->setting->title), list->str);
}

static void
list_options (Control *control, const IkDataset *data)
{
  IkSettingType type = control->setting->type;
  size_t n_columns = data != NULL && (type == IK_SETTING_COLUMN || type == IK_SETTING_COLUMNS)
                         ? ik_table_get_n_columns (data->table)
                         : 0;

  if (type == IK_SETTING_COLUMN)
    g_ptr_array_add (control->names, g_strdup (""));
  for (size_t i = 0; ik_setting_get_choice (control->setting, i).name != NULL; i++)
    g_ptr_array_add (control->names, g_strdup (ik_setting_get_choice (control->setting, i).name));
  for (size_t i = 0; i < n_columns && (type == IK_SETTING_COLUMN || i < MOST_LISTED_COLUMNS); i++)
    g_ptr_array_add (control->names, g_strdup (ik_table_get_column (data->table, i)->field.name));
  /* A chosen column stays on show even if the data have lost it. */
  for (const char *const *value = get_values (control); *value != NULL && n_columns > 0; value++)
    if (!g_ptr_array_find_with_equal_func (control->names, *value, g_str_equal, NULL))
      g_ptr_array_add (control->names, g_strdup (*value));
}

static GtkWidget *
make_control (IkSettingsForm *self, const IkSetting *setting, const IkDataset *data)
{
  static GtkWidget *(*const makers[]) (Control * control) = {
    [IK_SETTING_SWITCH] = make_switch,   [IK_SETTING_INTEGER] = make_spin,
    [IK_SETTING_CHOICE] = make_combo,    [IK_SETTING_CHOICES] = make_checks,
    [IK_SETTING_COLUMN] = make_combo,    [IK_SETTING_COLUMNS] = make_checks,
    [IK_SETTING_FILES] = make_file_list,
  };
  Control *control = g_new (Control, 1);

  *control =
      (Control){ self, setting, NULL, g_ptr_array_new_with_free_func (g_free), g_ptr_array_new () };
  list_options (control, data);
  control->row = makers[setting->type](control);
  g_object_set_data_full (G_OBJECT (control->row), "control", control, control_free);
  return control->row;
}

/* NULL if no setting belongs in it. */
static GtkWidget *
make_section (IkSettingsForm *self, const IkDataset *data, gboolean expert)
{
  IkSettingFlags of_other_data =
      data != NULL && data->from_logs ? IK_SETTING_TABLES_ONLY : IK_SETTING_LOGS_ONLY;
  GtkWidget *section = NULL, *group = NULL;

  for (const IkSetting *setting = ik_settings_get_declarations (self->settings);
       setting->name != NULL; setting++)
    {
      GtkWidget *control;

      if ((data != NULL && setting->flags & of_other_data)
          || ((setting->flags & IK_SETTING_EXPERT) != 0) != expert)
        continue;
      control = make_control (self, setting, data);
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
ik_settings_form_show (IkSettingsForm *self, IkSettings *settings, const IkDataset *data)
{
  gboolean expanded = self->expert != NULL && gtk_expander_get_expanded (self->expert);
  GtkWidget *usual, *expert;

  self->settings = settings;
  self->expert = NULL;
  usual = make_section (self, data, FALSE);
  expert = make_section (self, data, TRUE);
  if (expert != NULL)
    {
      gtk_widget_set_margin_top (expert, 10);
      self->expert = g_object_new (GTK_TYPE_EXPANDER, "label", _ ("Expert Settings"), "child",
                                   expert, "expanded", expanded, NULL);
      gtk_box_append (GTK_BOX (usual), GTK_WIDGET (self->expert));
    }
  adw_bin_set_child (ADW_BIN (self), usual);
}

static void
ik_settings_form_class_init (IkSettingsFormClass *class)
{
  g_signal_new ("changed", IK_TYPE_SETTINGS_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
ik_settings_form_init (IkSettingsForm *self)
{
}
