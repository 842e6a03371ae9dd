/* Controls that are typed into. They follow the text, so that it counts without Enter. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "ik-control-private.h"

#include "table/ik-numerals.h"

#define MOST_LISTED_FILES 5

static GtkWidget *
make_row_around (const IkControl *self, GtkWidget *widget)
{
  GtkWidget *row =
      ik_row_new (ADW_TYPE_ACTION_ROW, _ (self->setting->title), _ (self->setting->help));

  gtk_widget_set_valign (widget, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), widget);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), widget);
  return row;
}

static void
flag (GtkEditable *entry, gboolean accepted)
{
  (accepted ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (entry), "error");
}

static void
on_text_edited (GtkEditable *entry, const IkControl *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  flag (entry, ik_control_store (self, text));
}

GtkWidget *
ik_control_make_spin (IkControl *self)
{
  GtkWidget *spin =
      gtk_spin_button_new_with_range ((double) self->setting->low, (double) self->setting->high, 1);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), (double) ik_settings_get_integer (
                                                         self->settings, self->setting->name));
  gtk_editable_set_width_chars (GTK_EDITABLE (spin), 6);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (spin), 6);
  g_signal_connect (spin, "changed", G_CALLBACK (on_text_edited), self);
  return make_row_around (self, spin);
}

GtkWidget *
ik_tall_row_new (const char *title, const char *remark, GtkWidget *beside, GtkWidget *wide)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 6, "margin-start", 12, "margin-end", 12, "margin-top", 10,
                                 "margin-bottom", 10, NULL);
  GtkWidget *heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (heading), ik_paragraph_new (title, NULL));
  if (beside != NULL)
    gtk_box_append (GTK_BOX (heading), beside);
  gtk_box_append (GTK_BOX (box), heading);
  gtk_box_append (GTK_BOX (box), wide);
  gtk_box_append (GTK_BOX (box), ik_paragraph_new (remark, "remark"));
  ik_widget_set_label (wide, title);
  return g_object_new (ADW_TYPE_PREFERENCES_ROW, "child", box, "activatable", FALSE, "focusable",
                       FALSE, NULL);
}

GtkWidget *
ik_control_make_text (IkControl *self)
{
  const char *text = ik_control_get_values (self)[0];
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text != NULL ? text : "",
                                   "activates-default", TRUE, NULL);

  if (self->setting->flags & IK_SETTING_CODE)
    gtk_widget_add_css_class (entry, "monospace");
  g_signal_connect (entry, "changed", G_CALLBACK (on_text_edited), self);
  return ik_tall_row_new (_ (self->setting->title), _ (self->setting->help), NULL, entry);
}

static void
show_number (GtkEditable *entry, double number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *text = g_strdup (ik_number_spell (number, buffer));

  gtk_editable_set_text (entry, g_strdelimit (text, ".", ik_get_decimal_mark ()));
}

/* The slider is logarithmic, and stops at numbers of two digits. */
static void
on_slid (GtkRange *slider, const IkControl *self)
{
  double step = pow (10, floor (gtk_range_get_value (slider)) - 1);

  show_number (self->parts->pdata[0], step * round (pow (10, gtk_range_get_value (slider)) / step));
}

static void
on_number_edited (GtkEditable *entry, const IkControl *self)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double number = ik_parse_typed_number (gtk_editable_get_text (entry));

  ik_control_store (self, ik_number_spell (number, buffer));
  flag (entry, !isnan (number) || *gtk_editable_get_text (entry) == '\0');
  if (self->parts->len == 1 || !(number > 0))
    return;
  g_signal_handlers_block_by_func (self->parts->pdata[1], on_slid, (void *) self);
  gtk_range_set_value (self->parts->pdata[1], log10 (number));
  g_signal_handlers_unblock_by_func (self->parts->pdata[1], on_slid, (void *) self);
}

GtkWidget *
ik_control_make_number (IkControl *self)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 7, "max-width-chars", 7, "xalign",
                                   1.0, "activates-default", TRUE, NULL);
  double number = ik_settings_get_number (self->settings, self->setting->name);
  GtkWidget *slider;

  show_number (GTK_EDITABLE (entry), number);
  ik_widget_set_label (entry, _ (self->setting->title));
  g_ptr_array_add (self->parts, entry);
  g_signal_connect (entry, "changed", G_CALLBACK (on_number_edited), self);
  if (self->setting->low <= 0)
    return make_row_around (self, entry);
  slider =
      gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, log10 ((double) self->setting->low),
                                log10 ((double) self->setting->high), 0.05);
  gtk_range_set_round_digits (GTK_RANGE (slider), -1);
  gtk_range_set_value (GTK_RANGE (slider), number > 0 ? log10 (number) : 0);
  g_ptr_array_add (self->parts, slider);
  g_signal_connect (slider, "value-changed", G_CALLBACK (on_slid), self);
  return ik_tall_row_new (_ (self->setting->title), _ (self->setting->help), entry, slider);
}

static void
on_browse (GtkButton *button, const IkControl *self)
{
  g_signal_emit_by_name (self->form, "browse", self->setting->name,
                         ik_control_get_values (self)[0] != NULL);
}

GtkWidget *
ik_control_make_files (IkControl *self)
{
  g_autoptr (GString) list = g_string_new (NULL);
  const char *const *paths = ik_control_get_values (self);
  GtkWidget *row, *button;

  for (size_t i = 0; paths[i] != NULL && i <= MOST_LISTED_FILES; i++)
    {
      g_autofree char *name = g_filename_display_basename (paths[i]);

      g_string_append_printf (list, "%s%s", i > 0 ? "\n" : "", i < MOST_LISTED_FILES ? name : "…");
    }
  row = ik_row_new (ADW_TYPE_ACTION_ROW, _ (self->setting->title),
                    list->len > 0 ? list->str : _ (self->setting->help));
  button = g_object_new (GTK_TYPE_BUTTON, "label",
                         paths[0] != NULL && self->setting->type == IK_SETTING_FILE ? _ ("Clear")
                                                                                    : _ ("Choose…"),
                         "valign", GTK_ALIGN_CENTER, NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  g_signal_connect (button, "clicked", G_CALLBACK (on_browse), self);
  return row;
}

/* Rows stay where they are, and levels move between them. */
static void
store_recoding (const IkControl *self)
{
  g_auto (GStrv) pairs = g_new0 (char *, 2 * self->names->len + 1);

  for (size_t i = 0; i < self->names->len; i++)
    {
      pairs[2 * i] = g_strdup (self->names->pdata[i]);
      pairs[2 * i + 1] = g_strstrip (g_strdup (gtk_editable_get_text (self->parts->pdata[i])));
    }
  ik_control_store_list (self, (const char *const *) pairs);
}

static void
show_level (const IkControl *self, size_t index, const char *new_name)
{
  GtkWidget *entry = self->parts->pdata[index];
  g_autofree char *title = g_markup_escape_text (self->names->pdata[index], -1);

  adw_preferences_row_set_title (
      ADW_PREFERENCES_ROW (gtk_widget_get_ancestor (entry, ADW_TYPE_ACTION_ROW)), title);
  ik_widget_set_label (entry, self->names->pdata[index]);
  gtk_editable_set_text (GTK_EDITABLE (entry), new_name);
}

static void
on_raised (GtkButton *button, const IkControl *self)
{
  size_t index = GPOINTER_TO_SIZE (g_object_get_data (G_OBJECT (button), "index"));
  g_autofree char *upper = g_strdup (gtk_editable_get_text (self->parts->pdata[index - 1]));
  g_autofree char *lower = g_strdup (gtk_editable_get_text (self->parts->pdata[index]));

  g_ptr_array_insert (self->names, (int) index - 1, g_ptr_array_steal_index (self->names, index));
  show_level (self, index - 1, lower);
  show_level (self, index, upper);
  store_recoding (self);
}

GtkWidget *
ik_control_make_recoding (IkControl *self)
{
  const char *const *pairs = ik_control_get_values (self);
  GtkWidget *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (self->setting->title),
                                   "description", _ (self->setting->help), NULL);

  for (size_t i = 0; i < self->names->len; i++)
    {
      GtkWidget *row = adw_action_row_new ();
      GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 16, "max-width-chars", 16,
                                       "valign", GTK_ALIGN_CENTER, NULL);
      GtkWidget *raise = g_object_new (GTK_TYPE_BUTTON, "icon-name", "go-up-symbolic",
                                       "tooltip-text", _ ("Move Up"), "has-frame", FALSE, "valign",
                                       GTK_ALIGN_CENTER, "sensitive", i > 0, NULL);

      adw_action_row_add_suffix (ADW_ACTION_ROW (row), entry);
      adw_action_row_add_suffix (ADW_ACTION_ROW (row), raise);
      adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), row);
      g_ptr_array_add (self->parts, entry);
      show_level (self, i, *pairs != NULL ? pairs[1] : self->names->pdata[i]);
      pairs += *pairs != NULL ? 2 : 0;
      ik_widget_set_label (raise, _ ("Move Up"));
      g_object_set_data (G_OBJECT (raise), "index", GSIZE_TO_POINTER (i));
      g_signal_connect (raise, "clicked", G_CALLBACK (on_raised), self);
      g_signal_connect_swapped (entry, "changed", G_CALLBACK (store_recoding), self);
    }
  return group;
}
