#include "config.h"

#include "ik-application.h"

#include <glib/gi18n.h>

#include "ik-project-files.h"

static IkWindow *
present_window (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));
  gboolean is_first = window == NULL;

  if (is_first)
    window = GTK_WINDOW (ik_window_new (GTK_APPLICATION (application)));
  gtk_window_present (window);
  if (is_first)
    ik_offer_recovery (IK_WINDOW (window));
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
  g_autoptr (GFile) file = g_file_new_for_uri ("resource://" RESOURCE_PATH "/example.interkey");

  ik_open_project (present_window (application), file);
}

static void
activate_new (GSimpleAction *action, GVariant *parameter, void *application)
{
  gtk_window_present (GTK_WINDOW (ik_window_new (application)));
}

/* Each window asks about its own unsaved work. */
static void
activate_quit (GSimpleAction *action, GVariant *parameter, void *application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (const GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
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
    { "app.new", { "<Control>n" } },
    { "win.save", { "<Control>s" } },
    { "win.save-as", { "<Control><Shift>s" } },
    { "win.rename", { "F2" } },
    { "win.duplicate", { "<Control>d" } },
    { "win.update-all", { "<Control><Shift>r" } },
    { "win.run", { "<Control>Return", "<Control>r" } },
    { "win.stop", { "<Control>period" } },
    { "win.export-workbook", { "<Control>e" } },
    { "win.export-everything", { "<Control><Shift>e" } },
    { "window.close", { "<Control>w" } },
    { "app.quit", { "<Control>q" } },
  };

  gtk_window_set_default_icon_name (APP_ID);
  for (size_t i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (application, shortcuts[i].action, shortcuts[i].keys);
}

AdwApplication *
ik_application_new (void)
{
  static const GActionEntry actions[] = { { "example", activate_example },
                                          { "new", activate_new },
                                          { "quit", activate_quit } };
  AdwApplication *self = adw_application_new (APP_ID, G_APPLICATION_HANDLES_OPEN);
  GApplication *application = G_APPLICATION (self);

  g_set_application_name ("Interkey");
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_application_set_option_context_parameter_string (application,
                                                     _ ("[PROJECT, LOGS, FOLDERS OR TABLES]"));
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
