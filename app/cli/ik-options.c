#include "config.h"

#include "ik-options.h"

#include <glib/gi18n.h>

typedef struct
{
  const IkSetting *setting;
  char *name, *help;
  GStrv texts;      /* one for each time that it was given */
  gboolean flipped; /* for a switch */
} Option;

struct _IkOptions
{
  IkSettings *settings;
  GPtrArray *options;
};

static const char *const placeholders[IK_N_SETTING_TYPES] = {
  [IK_SETTING_INTEGER] = "N",     [IK_SETTING_CHOICE] = "NAME",   [IK_SETTING_CHOICES] = "NAME,…",
  [IK_SETTING_COLUMN] = "COLUMN", [IK_SETTING_LEVELS] = "NAME,…", [IK_SETTING_COLUMNS] = "COLUMN,…",
  [IK_SETTING_FILE] = "FILE",     [IK_SETTING_NUMBER] = "NUMBER", [IK_SETTING_TEXT] = "TEXT",
  [IK_SETTING_PATH] = "TEXT,…",   [IK_SETTING_SHEET] = "NAME",
};

static void
option_free (void *data)
{
  Option *option = data;

  g_free (option->name);
  g_free (option->help);
  g_strfreev (option->texts);
  g_free (option);
}

static char *
spell_values (const IkSetting *setting)
{
  GString *text = g_string_new (
      ik_setting_get_choice (setting, 0).name == NULL ? placeholders[setting->type] : NULL);

  for (size_t i = 0; ik_setting_get_choice (setting, i).name != NULL; i++)
    if (!g_str_equal (ik_setting_get_choice (setting, i).name, "ask"))
      g_string_append_printf (text, "%s%s", text->len > 0 ? "|" : "",
                              ik_setting_get_choice (setting, i).name);
  return g_string_free (text, FALSE);
}

char *
ik_option_spell (const IkSetting *setting)
{
  g_autofree char *values = spell_values (setting);

  return g_strdup_printf ("--%s %s", setting->name, values);
}

static gboolean
starts_on (const IkSetting *setting)
{
  return setting->type == IK_SETTING_SWITCH && g_str_equal (setting->initial, "yes");
}

static char *
write_help (const IkSetting *setting)
{
  GString *help = g_string_new (NULL);

  g_string_printf (help, starts_on (setting) ? _ ("Leave out: %s") : "%s", _ (setting->help));
  if (setting->type == IK_SETTING_CHOICE || setting->type == IK_SETTING_CHOICES)
    {
      g_autofree char *values = spell_values (setting);

      g_string_append_printf (help, ": %s", values);
    }
  if (setting->type == IK_SETTING_CHOICES && setting->initial == NULL)
    g_string_append (help, _ (" (default: all)"));
  else if (setting->type != IK_SETTING_SWITCH && setting->initial != NULL
           && !g_str_equal (setting->initial, "ask"))
    g_string_append_printf (help, _ (" (default: %s)"), setting->initial);
  return g_string_free (help, FALSE);
}

static void
add_option (IkOptions *self, const IkSetting *setting, GOptionGroup *group)
{
  gboolean is_switch = setting->type == IK_SETTING_SWITCH;
  Option *option = g_new0 (Option, 1);

  option->setting = setting;
  option->name = g_strconcat (starts_on (setting) ? "no-" : "", setting->name, NULL);
  option->help = write_help (setting);
  g_ptr_array_add (self->options, option);
  /* Taken as bytes, like file names: a column's name must arrive whole under any locale. */
  g_option_group_add_entries (
      group, (GOptionEntry[]){ { option->name, 0, 0,
                                 is_switch ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
                                 is_switch ? (void *) &option->flipped : (void *) &option->texts,
                                 option->help, placeholders[setting->type] },
                               { NULL } });
}

IkOptions *
ik_options_new (IkSettings *settings, GOptionContext *context)
{
  IkOptions *self = g_new (IkOptions, 1);
  GOptionGroup *group = g_option_context_get_main_group (context);

  self->settings = settings;
  self->options = g_ptr_array_new_with_free_func (option_free);
  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    if (setting->type != IK_SETTING_FILES && !(setting->flags & IK_SETTING_NO_OPTION))
      add_option (self, setting, group);
  return self;
}

void
ik_options_free (IkOptions *self)
{
  g_ptr_array_unref (self->options);
  g_free (self);
}

/* A list that is given twice grows; of anything else, the last counts. */
static char *
get_given_text (const Option *option)
{

  g_autofree char *text = NULL;

  if (option->flipped)
    return g_strdup (starts_on (option->setting) ? "no" : "yes");
  if (option->texts == NULL)
    return NULL;
  text = g_strjoinv (
      ",", option->texts
               + (ik_setting_is_list (option->setting) ? 0 : g_strv_length (option->texts) - 1));
  return option->setting->type == IK_SETTING_FILE ? g_canonicalize_filename (text, NULL)
                                                  : g_utf8_make_valid (text, -1);
}

gboolean
ik_options_apply (const IkOptions *self, GError **error)
{
  for (size_t i = 0; i < self->options->len; i++)
    {
      const Option *option = self->options->pdata[i];
      g_autofree char *text = get_given_text (option);

      if (text != NULL && !ik_settings_parse (self->settings, option->setting->name, text, error))
        {
          g_prefix_error (error, "--%s: ", option->name);
          return FALSE;
        }
    }
  return TRUE;
}
