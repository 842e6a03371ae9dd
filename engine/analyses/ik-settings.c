#include "config.h"

#include "analyses/ik-settings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"

typedef struct
{
  GStrv list;
  gboolean was_set;
} Value;

struct _IkSettings
{
  const IkSetting *declarations;
  size_t n;
  Value *values;
};

static const struct
{
  gboolean may_be_empty, is_list, may_repeat;
} traits[IK_N_SETTING_TYPES] = {
  [IK_SETTING_CHOICES] = { FALSE, TRUE },
  [IK_SETTING_COLUMN] = { TRUE },
  [IK_SETTING_COLUMNS] = { TRUE, TRUE },
  [IK_SETTING_FILES] = { TRUE, TRUE },
  [IK_SETTING_FILE] = { TRUE },
  [IK_SETTING_NUMBER] = { TRUE },
  [IK_SETTING_TEXT] = { TRUE },
  [IK_SETTING_LEVELS] = { TRUE, TRUE },
  [IK_SETTING_RECODING] = { TRUE, TRUE, TRUE },
  [IK_SETTING_DATA] = { TRUE },
  [IK_SETTING_PATH] = { TRUE, TRUE, TRUE },
  [IK_SETTING_SHEET] = { TRUE },
  [IK_SETTING_FITS] = { TRUE, TRUE },
};

gboolean
ik_setting_is_list (const IkSetting *self)
{
  return traits[self->type].is_list;
}

static GStrv
split (const IkSetting *setting, const char *text)
{
  return g_strsplit (text, ",", ik_setting_is_list (setting) ? -1 : 1);
}

IkChoice
ik_setting_get_choice (const IkSetting *self, size_t index)
{
  static const IkChoice of_switch[] = { { "no", N_ ("No") }, { "yes", N_ ("Yes") }, { NULL } };

  if (self->get_choice != NULL)
    return self->get_choice (index);
  if (self->type == IK_SETTING_SWITCH)
    return of_switch[index];
  return self->choices != NULL ? self->choices[index] : (IkChoice){ NULL };
}

static GStrv
list_choices (const IkSetting *setting)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (size_t i = 0; ik_setting_get_choice (setting, i).name != NULL; i++)
    g_strv_builder_add (names, ik_setting_get_choice (setting, i).name);
  return g_strv_builder_end (names);
}

const IkSetting *
ik_settings_find (const IkSettings *self, const char *name)
{
  for (const IkSetting *setting = self->declarations; setting->name != NULL; setting++)
    if (g_str_equal (setting->name, name))
      return setting;
  return NULL;
}

static size_t
locate (const IkSettings *self, const char *name)
{
  const IkSetting *setting = ik_settings_find (self, name);

  g_assert (setting != NULL);
  return setting - self->declarations;
}

void
ik_settings_reset (IkSettings *self, const char *name)
{
  const IkSetting *setting = ik_settings_find (self, name);
  Value *value = &self->values[locate (self, name)];

  g_strfreev (value->list);
  *value = (Value){ setting->initial != NULL ? split (setting, setting->initial)
                                             : list_choices (setting) };
}

IkSettings *
ik_settings_new (const IkSetting *declarations)
{
  IkSettings *self = g_new0 (IkSettings, 1);

  self->declarations = declarations;
  while (declarations[self->n].name != NULL)
    self->n++;
  self->values = g_new0 (Value, self->n + 1);
  for (size_t i = 0; i < self->n; i++)
    ik_settings_reset (self, declarations[i].name);
  return self;
}

IkSettings *
ik_settings_copy (const IkSettings *self)
{
  IkSettings *copy = g_memdup2 (self, sizeof *self);

  copy->values = g_new0 (Value, self->n + 1);
  for (size_t i = 0; i < self->n; i++)
    copy->values[i] = (Value){ g_strdupv (self->values[i].list), self->values[i].was_set };
  return copy;
}

void
ik_settings_free (IkSettings *self)
{
  for (size_t i = 0; i < self->n; i++)
    g_strfreev (self->values[i].list);
  g_free (self->values);
  g_free (self);
}

gboolean
ik_settings_equal (const IkSettings *self, const IkSettings *other)
{
  g_return_val_if_fail (self->declarations == other->declarations, FALSE);

  for (size_t i = 0; i < self->n; i++)
    if (!g_strv_equal ((const char *const *) self->values[i].list,
                       (const char *const *) other->values[i].list))
      return FALSE;
  return TRUE;
}

const IkSetting *
ik_settings_get_declarations (const IkSettings *self)
{
  return self->declarations;
}

const IkSetting *
ik_settings_find_answer (const IkSettings *self, const GError *error)
{
  for (const IkSetting *setting = self->declarations; setting->name != NULL; setting++)
    if (setting->answers != 0 && g_error_matches (error, IK_ERROR, (int) setting->answers))
      return setting;
  return NULL;
}

static char *
check_integer (const IkSetting *setting, const char *value, GError **error)
{
  gint64 number;

  if (g_ascii_string_to_signed (value, 10, setting->low, setting->high, &number, NULL))
    return g_strdup_printf ("%" G_GINT64_FORMAT, number);
  ik_fail (error, IK_ERROR_SETTING, _ ("“%s” is not a whole number from %ld to %ld."), value,
           (long) setting->low, (long) setting->high);
  return NULL;
}

static char *
check_number (const char *value, GError **error)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE], *end;
  double number = g_ascii_strtod (value, &end);

  if (end > value && *end == '\0' && isfinite (number))
    return g_strdup (ik_number_spell (number, buffer));
  ik_fail (error, IK_ERROR_SETTING, _ ("“%s” is not a number. Write decimals with a point."),
           value);
  return NULL;
}

/* Returns @value in its one spelling, so that equal settings compare equal. */
static char *
check_value (const IkSetting *setting, const char *value, GError **error)
{
  g_auto (GStrv) choices = list_choices (setting);
  g_autofree char *list = NULL;

  if (setting->type == IK_SETTING_INTEGER)
    return check_integer (setting, value, error);
  if (setting->type == IK_SETTING_NUMBER)
    return check_number (value, error);
  if (choices[0] == NULL)
    return g_strdup (value);
  for (char **choice = choices; *choice != NULL; choice++)
    if (g_ascii_strcasecmp (*choice, value) == 0)
      return g_strdup (*choice);
  list = ik_text_list ((const char *const *) choices, g_strv_length (choices));
  ik_fail (error, IK_ERROR_SETTING, _ ("There is no “%s”. Choose among %s."), value, list);
  return NULL;
}

gboolean
ik_settings_set (IkSettings *self, const char *name, const char *const *values, GError **error)
{
  size_t index = locate (self, name);
  const IkSetting *setting = &self->declarations[index];
  size_t n = g_strv_length ((GStrv) values);
  g_auto (GStrv) checked = g_new0 (char *, n + 1);

  if (n == 0 && !traits[setting->type].may_be_empty)
    return ik_fail (error, IK_ERROR_SETTING, _ ("A value is needed."));
  if ((n > 1 && !ik_setting_is_list (setting))
      || (setting->type == IK_SETTING_RECODING && n % 2 != 0))
    return ik_fail (error, IK_ERROR_SETTING, _ ("There are too many values."));
  for (size_t i = 0, n_checked = 0; values[i] != NULL; i++)
    {
      g_autofree char *value = check_value (setting, values[i], error);

      if (value == NULL)
        return FALSE;
      if (traits[setting->type].may_repeat
          || !g_strv_contains ((const char *const *) checked, value))
        checked[n_checked++] = g_steal_pointer (&value);
    }
  g_strfreev (self->values[index].list);
  self->values[index] = (Value){ g_steal_pointer (&checked), TRUE };
  return TRUE;
}

gboolean
ik_settings_parse (IkSettings *self, const char *name, const char *text, GError **error)
{
  g_auto (GStrv) values = split (&self->declarations[locate (self, name)], text);

  for (char **value = values; *value != NULL; value++)
    g_strstrip (*value);
  return ik_settings_set (self, name, (const char *const *) values, error);
}

void
ik_settings_suggest (IkSettings *self, const char *name, const char *value)
{
  ik_settings_suggest_list (self, name, (const char *[]){ value, NULL });
}

void
ik_settings_suggest_list (IkSettings *self, const char *name, const char *const *values)
{
  if (!self->values[locate (self, name)].was_set && !ik_settings_set (self, name, values, NULL))
    g_return_if_reached ();
}

const char *const *
ik_settings_get_list (const IkSettings *self, const char *name)
{
  return (const char *const *) self->values[locate (self, name)].list;
}

const char *
ik_settings_get_text (const IkSettings *self, const char *name)
{
  return ik_settings_get_list (self, name)[0];
}

gboolean
ik_settings_get_switch (const IkSettings *self, const char *name)
{
  return ik_settings_get_choice (self, name) == 1;
}

gint64
ik_settings_get_integer (const IkSettings *self, const char *name)
{
  return g_ascii_strtoll (ik_settings_get_text (self, name), NULL, 10);
}

size_t
ik_settings_get_choice (const IkSettings *self, const char *name)
{
  const IkSetting *setting = &self->declarations[locate (self, name)];
  size_t index = 0;

  while (g_strcmp0 (ik_setting_get_choice (setting, index).name, ik_settings_get_text (self, name))
         != 0)
    index++;
  return index;
}

void
ik_settings_warn_of_idle (const IkSettings *self, gboolean from_logs, IkResult *result)
{
  g_autoptr (IkSettings) initial = ik_settings_new (self->declarations);

  for (size_t i = 0; i < self->n; i++)
    if (self->declarations[i].flags & (from_logs ? IK_SETTING_TABLES_ONLY : IK_SETTING_LOGS_ONLY)
        && !g_strv_equal ((const char *const *) self->values[i].list,
                          (const char *const *) initial->values[i].list))
      ik_result_warn (result,
                      from_logs
                          ? _ ("The setting “%s” is for tables, and had no effect on these logs.")
                          : _ ("The setting “%s” is for logs, and had no effect on this table."),
                      self->declarations[i].name);
}

double
ik_settings_get_number (const IkSettings *self, const char *name)
{
  const char *text = ik_settings_get_text (self, name);

  return text != NULL ? g_ascii_strtod (text, NULL) : NAN;
}

gboolean
ik_settings_check_needed (const IkSettings *self, GError **error)
{
  for (size_t i = 0; i < self->n; i++)
    if (self->declarations[i].flags & IK_SETTING_NEEDED && self->values[i].list[0] == NULL)
      return ik_fail (error, IK_ERROR_SETTING, _ ("“%s” is still empty."),
                      _ (self->declarations[i].title));
  return TRUE;
}

gboolean
ik_settings_is_open (const IkSettings *self, const char *name)
{
  const Value *value = &self->values[locate (self, name)];

  return !value->was_set && value->list[0] == NULL;
}
