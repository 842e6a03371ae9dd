#include "config.h"

#include "import/ik-mapping-settings.h"

#include <glib/gi18n.h>

#include "analyses/ik-column-guess.h"
#include "base/ik-text.h"

#define GROUP "Interkey mapping"
#define PREFIX "map-"
#define MOST_ACTIONS 12
/* A wider table is no list of key events. */
#define MOST_COLUMNS 100

gboolean
ik_import_wants_mapping (const IkSettings *settings)
{
  IkReadAs read_as = ik_settings_get_choice (settings, "read-as");

  return read_as == IK_READ_AS_EVENTS
         || (read_as == IK_READ_AS_FOUND
             && (ik_settings_get_text (settings, "mapping") != NULL
                 || ik_settings_get_text (settings, "map-time") != NULL
                 || ik_settings_get_text (settings, "map-key") != NULL));
}

gboolean
ik_import_get_mapping (const IkSettings *settings, IkMapping *mapping, GError **error)
{
  const char *const *sessions = ik_settings_get_list (settings, "map-session");

  *mapping = (IkMapping){ .time = ik_settings_get_text (settings, "map-time"),
                          .key = ik_settings_get_text (settings, "map-key"),
                          .code = ik_settings_get_text (settings, "map-code"),
                          .action = ik_settings_get_text (settings, "map-action"),
                          .down = ik_settings_get_text (settings, "map-down"),
                          .up = ik_settings_get_text (settings, "map-up"),
                          .release = ik_settings_get_text (settings, "map-release"),
                          .hold = ik_settings_get_text (settings, "map-hold"),
                          .writer = ik_settings_get_text (settings, "map-writer"),
                          .unit = ik_settings_get_choice (settings, "map-unit"),
                          .key_names = ik_settings_get_choice (settings, "map-key-names") };
  if (g_strv_length ((GStrv) sessions) > IK_MOST_SESSION_COLUMNS)
    return ik_fail (error, IK_ERROR_SETTING, _ ("At most %d columns can tell sessions apart."),
                    IK_MOST_SESSION_COLUMNS);
  for (size_t i = 0; sessions[i] != NULL; i++)
    mapping->sessions[i] = sessions[i];
  if (mapping->time == NULL)
    return ik_fail (error, IK_ERROR_ASK_TIME_COLUMN,
                    _ ("Choose the column with the time of each event."));
  return mapping->key != NULL
         || ik_fail (error, IK_ERROR_ASK_KEY_COLUMN, _ ("Choose the column with the keys."));
}

static gboolean
is_taken (const IkSettings *settings, const IkColumn *column)
{
  for (const IkSetting *setting = ik_import_settings; setting->name != NULL; setting++)
    if (setting->flags & IK_SETTING_OF_MAPPING && setting->type != IK_SETTING_CHOICE
        && ik_column_is_among (column, ik_settings_get_list (settings, setting->name)))
      return TRUE;
  return FALSE;
}

/* The first free column whose name, in small letters and without punctuation, fits @pattern. */
static void
guess_by_name (IkSettings *settings, const char *name, const IkTable *table, const char *pattern)
{
  g_autoptr (GRegex) punctuation = g_regex_new ("[^[:alnum:]]", 0, 0, NULL);
  g_autoptr (GRegex) wanted = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);

  for (size_t i = 0; i < ik_table_get_n_columns (table) && ik_settings_is_open (settings, name);
       i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);
      g_autofree char *plain =
          g_regex_replace_literal (punctuation, column->field.name, -1, 0, "", 0, NULL);

      if (g_regex_match (wanted, plain, 0, NULL) && !is_taken (settings, column))
        ik_settings_suggest (settings, name, column->field.name);
    }
}

/* Among few values, it has words for both directions. Noughts and ones need a name to vouch for
 * them, and must not be those of a modifier. */
static gboolean
tells_direction (const IkColumn *column)
{
  gboolean has_down = FALSE, has_up = FALSE, has_words = FALSE;

  for (size_t i = 0;
       column->levels != NULL && column->levels->len <= MOST_ACTIONS && i < column->levels->len;
       i++)
    {
      const char *word = column->levels->pdata[i];

      /* Among more values, d and r are keys. */
      if (strlen (word) == 1 && column->levels->len > 3)
        continue;
      has_down |= ik_action_get_direction (word) > 0;
      has_up |= ik_action_get_direction (word) < 0;
      has_words |= ik_action_get_direction (word) > 0
                   && (strlen (word) > 1 ? g_ascii_strcasecmp (word, "true") != 0 : *word != '1');
    }
  return has_down && has_up
         && (has_words
             || g_regex_match_simple ("down|press|state|action|event|type", column->field.name,
                                      G_REGEX_CASELESS, 0));
}

gboolean
ik_mapping_guess (IkSettings *settings, const IkTable *table)
{
  /* The surest first. */
  static const char *const patterns[][2] = {
    { "map-hold", "^(key)?(hold|dwell)" },
    { "map-release", "^(key|time|t)?(up|released?|end|offset)(time|at|ts)?(ms|s)?$" },
    { "map-time", "^(key|time|t)?(down|press(ed)?|start|onset)(time|at|ts)?(ms|s)?$" },
    { "map-time", "^(event|unix|epoch)?(time(stamp)?|ts|t|ms|millis|seconds|clock|tijd|zeit|temps)("
                  "ms|s|us|ns)?$" },
    { "map-time", "timestamp" },
    { "map-key", "^(key(name|value|pressed)?|char(acter)?|letter|output|toets|taste|touche)$" },
    { "map-key", "^(key|char|virtualkey|vk)?code$|^(vk|which|ascii)$" },
    { "map-code", "^(key|scan|physical)?code$" },
    { "map-session", "^(session|probe|trial|task|sample|test|essay|text|document|doc|block)(id|no|"
                     "nr|number|index)?$" },
  };

  if (ik_table_get_n_columns (table) > MOST_COLUMNS)
    return FALSE;
  for (size_t i = 0;
       i < ik_table_get_n_columns (table) && ik_settings_is_open (settings, "map-action"); i++)
    if (tells_direction (ik_table_get_column (table, i))
        && !is_taken (settings, ik_table_get_column (table, i)))
      ik_settings_suggest (settings, "map-action", ik_table_get_column (table, i)->field.name);
  for (size_t i = 0; i < G_N_ELEMENTS (patterns); i++)
    if (ik_settings_get_text (settings, "map-action") == NULL || i >= 2)
      guess_by_name (settings, patterns[i][0], table, patterns[i][1]);
  if (ik_guess_person_column (table) != NULL)
    {
      const IkColumn *people = ik_table_find_column (table, ik_guess_person_column (table), NULL);

      /* A column called id may just number the rows. */
      if (!is_taken (settings, people) && ik_guess_writer_column (table) != NULL)
        ik_settings_suggest (settings, "map-writer", ik_guess_writer_column (table));
    }
  return ik_settings_get_text (settings, "map-time") != NULL
         && ik_settings_get_text (settings, "map-key") != NULL;
}

gboolean
ik_table_looks_like_events (const IkTable *table)
{
  g_autoptr (IkSettings) trial = ik_settings_new (ik_import_settings);
  gboolean fits = ik_mapping_guess (trial, table);

  for (size_t i = 0; i < ik_table_get_n_columns (table) && fits; i++)
    fits = !ik_column_looks_like_intervals (ik_table_get_column (table, i));
  return fits;
}

char *
ik_mapping_to_text (const IkSettings *settings)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  for (const IkSetting *setting = ik_import_settings; setting->name != NULL; setting++)
    {
      const char *const *values = ik_settings_get_list (settings, setting->name);

      if (setting->flags & IK_SETTING_OF_MAPPING && values[0] != NULL
          && ik_setting_is_list (setting))
        g_key_file_set_string_list (file, GROUP, setting->name + strlen (PREFIX), values,
                                    g_strv_length ((GStrv) values));
      else if (setting->flags & IK_SETTING_OF_MAPPING && values[0] != NULL)
        g_key_file_set_string (file, GROUP, setting->name + strlen (PREFIX), values[0]);
    }
  return g_key_file_to_data (file, NULL, NULL);
}

static GKeyFile *
open_mapping (const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GFile) source = g_file_new_for_path (path);
  g_autoptr (GBytes) bytes = g_file_load_bytes (source, NULL, NULL, error);
  g_autoptr (GBytes) text = bytes != NULL ? ik_text_decode (bytes, "utf-8", FALSE, NULL) : NULL;

  if (text != NULL && g_bytes_get_size (text) > 0
      && g_key_file_load_from_bytes (file, text, 0, NULL) && g_key_file_has_group (file, GROUP))
    return g_steal_pointer (&file);
  if (bytes != NULL)
    ik_fail (error, IK_ERROR_FORMAT, _ ("This is not a saved mapping, which starts with [%s]."),
             GROUP);
  return NULL;
}

static gboolean
load_setting (IkSettings *settings, const IkSetting *setting, GKeyFile *file, GError **error)
{
  const char *key = setting->name + strlen (PREFIX);
  g_autofree char *text = g_key_file_get_string (file, GROUP, key, NULL);
  g_auto (GStrv) list = ik_setting_is_list (setting)
                            ? g_key_file_get_string_list (file, GROUP, key, NULL, NULL)
                            : NULL;
  const char *value = text != NULL && *text != '\0' ? text : setting->initial;

  /* What the file leaves out has no column, and is not to be guessed. */
  return ik_settings_set (
      settings, setting->name,
      list != NULL ? (const char *const *) list : (const char *[]){ value, NULL }, error);
}

gboolean
ik_mapping_load (IkSettings *settings, const char *path, gboolean overrules, GError **error)
{
  g_autoptr (GKeyFile) file = open_mapping (path, error);
  g_auto (GStrv) keys = file != NULL ? g_key_file_get_keys (file, GROUP, NULL, NULL) : NULL;
  g_autofree char *name = g_filename_display_basename (path);
  gboolean is_sound = file != NULL;

  for (size_t i = 0; is_sound && keys[i] != NULL; i++)
    {
      g_autofree char *full = g_strconcat (PREFIX, keys[i], NULL);

      is_sound =
          ik_settings_find (settings, full) != NULL
          || ik_fail (error, IK_ERROR_SETTING, _ ("A mapping has no setting “%s”."), keys[i]);
    }
  for (const IkSetting *setting = ik_import_settings; setting->name != NULL && is_sound; setting++)
    if (setting->flags & IK_SETTING_OF_MAPPING
        && (overrules
            || (setting->initial != NULL ? ik_settings_get_choice (settings, setting->name) == 0
                                         : ik_settings_is_open (settings, setting->name))))
      is_sound = load_setting (settings, setting, file, error);
  if (!is_sound)
    g_prefix_error (error, _ ("“%s”: "), name);
  return is_sound;
}
