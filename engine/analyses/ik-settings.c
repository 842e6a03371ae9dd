#include "config.h"

#include "analyses/ik-settings.h"

#include <glib/gi18n.h>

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

static size_t
locate (const IkSettings *self, const char *name)
{
  size_t index = 0;

  while (index < self->n && !g_str_equal (self->declarations[index].name, name))
    index++;
  g_assert (index < self->n);
  return index;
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
    self->values[i].list = declarations[i].initial != NULL
                               ? g_strsplit (declarations[i].initial, ",", -1)
                               : list_choices (&declarations[i]);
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

/* Returns @value in its one spelling, so that equal settings compare equal. */
static char *
check_value (const IkSetting *setting, const char *value, GError **error)
{
  g_auto (GStrv) choices = list_choices (setting);
  g_autofree char *list = NULL;

  if (setting->type == IK_SETTING_INTEGER)
    return check_integer (setting, value, error);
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
  g_auto (GStrv) checked = g_new0 (char *, g_strv_length ((GStrv) values) + 1);

  if (values[0] == NULL && setting->type < IK_SETTING_COLUMN)
    return ik_fail (error, IK_ERROR_SETTING, _ ("A value is needed."));
  for (size_t i = 0, n_checked = 0; values[i] != NULL; i++)
    {
      g_autofree char *value = check_value (setting, values[i], error);

      if (value == NULL)
        return FALSE;
      if (!g_strv_contains ((const char *const *) checked, value))
        checked[n_checked++] = g_steal_pointer (&value);
    }
  g_strfreev (self->values[index].list);
  self->values[index] = (Value){ g_steal_pointer (&checked), TRUE };
  return TRUE;
}

gboolean
ik_settings_parse (IkSettings *self, const char *name, const char *text, GError **error)
{
  IkSettingType type = self->declarations[locate (self, name)].type;
  g_auto (GStrv) values =
      g_strsplit (text, ",", type == IK_SETTING_CHOICES || type == IK_SETTING_COLUMNS ? -1 : 1);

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

  while (
      !g_str_equal (ik_setting_get_choice (setting, index).name, ik_settings_get_text (self, name)))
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
