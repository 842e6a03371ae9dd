#include "config.h"

#include "ik-application.h"

#include <glib/gi18n.h>

#include "ik-window.h"

static IkWindow *
present_window (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  if (window == NULL)
    window = GTK_WINDOW (ik_window_new (GTK_APPLICATION (application)));
  gtk_window_present (window);
  return IK_WINDOW (window);
}

static void
on_activate (GApplication *application)
{
  present_window (application);
}

static void
on_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  ik_window_open (present_window (application), files, n_files);
}

static void
activate_example (GSimpleAction *action, GVariant *parameter, void *application)
{
  ik_window_open_example (present_window (application));
}

static int
on_local_options (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version"))
    return puts ("interkey " PACKAGE_VERSION) < 0;
  if (g_variant_dict_contains (options, "example")
      && g_application_register (application, NULL, NULL))
    g_action_group_activate_action (G_ACTION_GROUP (application), "example", NULL);
  return -1;
}

static void
on_startup (GtkApplication *application)
{
  static const struct
  {
    const char *action, *keys[3];
  } shortcuts[] = {
    { "win.open", { "<Control>o" } },
    { "win.open-folder", { "<Control><Shift>o" } },
    { "win.new-analysis", { "<Control>n" } },
    { "win.run", { "<Control>Return", "<Control>r" } },
    { "win.stop", { "<Control>period" } },
    { "win.export-workbook", { "<Control>e" } },
    { "win.export-everything", { "<Control><Shift>e" } },
    { "window.close", { "<Control>q", "<Control>w" } },
  };

  gtk_window_set_default_icon_name (APP_ID);
  for (size_t i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (application, shortcuts[i].action, shortcuts[i].keys);
}

AdwApplication *
ik_application_new (void)
{
  static const GActionEntry actions[] = { { "example", activate_example } };
  AdwApplication *self = adw_application_new (APP_ID, G_APPLICATION_HANDLES_OPEN);
  GApplication *application = G_APPLICATION (self);

  g_set_application_name ("Interkey");
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_application_set_option_context_parameter_string (application, _ ("[LOGS, FOLDERS OR A TABLE]"));
  g_application_add_main_option (application, "example", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Open the simulated example"), NULL);
  g_application_add_main_option (application, "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
  g_signal_connect (self, "handle-local-options", G_CALLBACK (on_local_options), NULL);
  g_signal_connect (self, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect (self, "open", G_CALLBACK (on_open), NULL);
  return self;
}
