#pragma once

#include "analyses/ik-result.h"
#include "base/ik-error.h"

typedef enum
{
  IK_SETTING_SWITCH, /* "yes" or "no" */
  IK_SETTING_INTEGER,
  IK_SETTING_CHOICE,
  IK_SETTING_CHOICES, /* at least one */
  IK_SETTING_COLUMN,  /* or none */
  IK_SETTING_COLUMNS,
  IK_SETTING_FILES,
} IkSettingType;

typedef enum
{
  IK_SETTING_EXPERT = 1 << 0,      /* folded away in the window */
  IK_SETTING_LOGS_ONLY = 1 << 1,   /* has no effect on a table */
  IK_SETTING_TABLES_ONLY = 1 << 2, /* has no effect on logs */
} IkSettingFlags;

typedef struct
{
  const char *name;
  const char *title, *description; /* untranslated; a description may be NULL */
} IkChoice;

/* The one declaration of a setting, from which its form row and its option both derive. */
typedef struct
{
  const char *name;         /* NULL ends a list */
  const char *title, *help; /* untranslated */
  IkSettingType type;
  const char *initial; /* as on the command line; NULL: nothing, or every one of the choices */
  IkSettingFlags flags;
  gint64 low, high;
  const IkChoice *choices;               /* ended by a NULL name */
  IkChoice (*get_choice) (size_t index); /* instead, for choices that a registry holds */
  /* The question that this setting answers; 0 for none. A first choice named "ask" asks it. */
  IkError answers;
} IkSetting;

/* Its name is NULL past the last. */
IkChoice ik_setting_get_choice (const IkSetting *self, size_t index);

/* A valid value for each of a list of settings. Every value is a list of strings. */
typedef struct _IkSettings IkSettings;

IkSettings *ik_settings_new (const IkSetting *declarations);
IkSettings *ik_settings_copy (const IkSettings *self);
void ik_settings_free (IkSettings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkSettings, ik_settings_free)

gboolean ik_settings_equal (const IkSettings *self, const IkSettings *other);
const IkSetting *ik_settings_get_declarations (const IkSettings *self);

/* The setting that answers @error, or NULL. */
const IkSetting *ik_settings_find_answer (const IkSettings *self, const GError *error);

/* Both change nothing if they fail. To parse is to take a list as the command line spells it. */
gboolean ik_settings_set (IkSettings *self, const char *name, const char *const *values,
                          GError **error);
gboolean ik_settings_parse (IkSettings *self, const char *name, const char *text, GError **error);

/* These leave a setting alone once it has been set. A NULL @value is none. */
void ik_settings_suggest (IkSettings *self, const char *name, const char *value);
void ik_settings_suggest_list (IkSettings *self, const char *name, const char *const *values);

const char *const *ik_settings_get_list (const IkSettings *self, const char *name);
/* NULL for none. */
const char *ik_settings_get_text (const IkSettings *self, const char *name);
gboolean ik_settings_get_switch (const IkSettings *self, const char *name);
gint64 ik_settings_get_integer (const IkSettings *self, const char *name);
/* The choice's place in its list. */
size_t ik_settings_get_choice (const IkSettings *self, const char *name);

/* Warns in @result of each setting that was changed, but has no effect on data of this sort. */
void ik_settings_warn_of_idle (const IkSettings *self, gboolean from_logs, IkResult *result);
