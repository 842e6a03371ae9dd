/* A text of statements, with an entry for each. */

#include "config.h"

#include <glib/gi18n.h>

#include "ik-control-private.h"

static GStrv
split (const IkControl *self)
{
  const char *text = ik_control_get_values (self)[0];

  return g_strsplit_set (text != NULL ? text : "", ";\n", -1);
}

/* What follows the ~ in a statement about @key; NULL in any other. It alters @statement. */
static const char *
read_value (char *statement, const char *key)
{
  char *mark = strchr (statement, '~');

  if (mark == NULL)
    return NULL;
  *mark = '\0';
  return g_ascii_strcasecmp (g_strstrip (statement), key) == 0 ? g_strstrip (mark + 1) : NULL;
}

static void
sum_up (const IkControl *self)
{
  const char *text = ik_control_get_values (self)[0];
  g_autofree char *safe = g_markup_escape_text (text != NULL ? text : _ ("The models’ own"), -1);

  adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (self->row), safe);
}

static void
show_meaning (const IkControl *self, guint index)
{
  GtkWidget *entry = self->parts->pdata[index], *remark = gtk_widget_get_next_sibling (entry);
  const char *value = gtk_editable_get_text (GTK_EDITABLE (entry));
  g_autofree char *usual = self->setting->statements->dup_usual (self->settings, index);
  g_autoptr (GError) error = NULL;
  g_autofree char *meaning =
      self->setting->statements->explain (self->settings, index, value, &error);

  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), usual);
  gtk_label_set_text (GTK_LABEL (remark), meaning != NULL ? meaning : error->message);
  (meaning != NULL ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (entry, "error");
  gtk_widget_set_visible (gtk_widget_get_ancestor (entry, ADW_TYPE_PREFERENCES_ROW),
                          usual != NULL || *value != '\0');
}

/* Other settings decide which statements there can be, and what is usual. */
static void
show_meanings (GtkWidget *row)
{
  const IkControl *self = g_object_get_data (G_OBJECT (row), "control");

  if (!gtk_widget_is_ancestor (row, GTK_WIDGET (self->form)))
    return;
  for (guint i = 0; i < self->parts->len; i++)
    show_meaning (self, i);
  sum_up (self);
}

static void
on_edited (GtkEditable *entry, const IkControl *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->parts->len; i++)
    if (*gtk_editable_get_text (self->parts->pdata[i]) != '\0')
      g_string_append_printf (text, "%s%s ~ %s", text->len > 0 ? "; " : "",
                              self->setting->statements->get_key (i).name,
                              gtk_editable_get_text (self->parts->pdata[i]));
  ik_control_store (self, text->str);
}

static void
add_row (IkControl *self, IkChoice key)
{
  g_auto (GStrv) statements = split (self);
  g_autofree char *title = g_strdup_printf ("%s (%s)", _ (key.title), key.name);
  GtkWidget *entry = gtk_entry_new ();

  for (char **statement = statements; *statement != NULL; statement++)
    {
      const char *value = read_value (*statement, key.name);

      if (value != NULL)
        gtk_editable_set_text (GTK_EDITABLE (entry), value);
    }
  g_signal_connect (entry, "changed", G_CALLBACK (on_edited), self);
  g_ptr_array_add (self->parts, entry);
  adw_expander_row_add_row (ADW_EXPANDER_ROW (self->row), ik_tall_row_new (title, "", NULL, entry));
}

static void
on_expanded (IkControl *self)
{
  while (self->setting->statements->get_key (self->parts->len).name != NULL)
    add_row (self, self->setting->statements->get_key (self->parts->len));
  show_meanings (self->row);
}

GtkWidget *
ik_control_make_statements (IkControl *self)
{
  self->row = ik_row_new (ADW_TYPE_EXPANDER_ROW, _ (self->setting->title), NULL);
  g_signal_connect_swapped (self->row, "notify::expanded", G_CALLBACK (on_expanded), self);
  g_signal_connect_object (self->form, "changed", G_CALLBACK (show_meanings), self->row,
                           G_CONNECT_SWAPPED);
  sum_up (self);
  return self->row;
}
