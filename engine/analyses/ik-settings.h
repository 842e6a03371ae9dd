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
  IK_SETTING_FILE,
  IK_SETTING_NUMBER, /* with a point; a form gives it a slider if it has bounds */
  IK_SETTING_TEXT,
  IK_SETTING_LEVELS,   /* of the column that the setting @levels_of names */
  IK_SETTING_RECODING, /* the same, in pairs of a level and its new name */
  IK_SETTING_DATA,     /* the project's number for other data */
  IK_SETTING_PATH,     /* names, which may repeat */
  IK_SETTING_SHEET,    /* of the workbook that is read; or none */
  IK_SETTING_FITS,     /* the project's numbers for analyses of interval models */
  IK_N_SETTING_TYPES
} IkSettingType;

typedef enum
{
  IK_SETTING_EXPERT = 1 << 0,      /* folded away in the window */
  IK_SETTING_LOGS_ONLY = 1 << 1,   /* has no effect on a table */
  IK_SETTING_TABLES_ONLY = 1 << 2, /* has no effect on logs */
  IK_SETTING_NEEDED = 1 << 3,      /* a run fails while it is empty */
  IK_SETTING_GUESS_INTERVAL = 1 << 4,
  IK_SETTING_GUESS_WRITER = 1 << 5,
  IK_SETTING_OF_OTHER = 1 << 6, /* its columns are those of the setting "data" */
  IK_SETTING_CODE = 1 << 7,     /* a formula or the like, and no name */
  IK_SETTING_HIDDEN = 1 << 8,   /* left out of the usual form */
  IK_SETTING_GUESS_FACTOR = 1 << 9,
  IK_SETTING_NO_OPTION = 1 << 10, /* left off the command line */
  /* Groups of an import's settings that also have a form of their own. */
  IK_SETTING_OF_LAYOUT = 1 << 11,
  IK_SETTING_OF_MAPPING = 1 << 12,
  IK_SETTING_OF_RULES = 1 << 13,
} IkSettingFlags;

typedef struct
{
  const char *name;
  const char *title, *description; /* untranslated; a description may be NULL */
} IkChoice;

typedef struct _IkSettings IkSettings;

/* Of a text such as “a ~ 1; b ~ 2”, for a form that gives each key an entry of its own. */
typedef struct
{
  IkChoice (*get_key) (size_t index); /* its name is NULL past the last */
  /* The value that holds without a statement; NULL if the key has no use under these settings. */
  char *(*dup_usual) (const IkSettings *settings, size_t index);
  /* What @value, or for "" the usual one, means. Fails if it would be refused. */
  char *(*explain) (const IkSettings *settings, size_t index, const char *value, GError **error);
} IkStatements;

/* The one declaration of a setting, from which its form row and its option both derive. */
typedef struct
{
  const char *name;         /* NULL ends a list */
  const char *title, *help; /* untranslated */
  IkSettingType type;
  IkSettingFlags flags;
  const char *initial; /* as on the command line; NULL: nothing, or every one of the choices */
  gint64 low, high;
  const IkChoice *choices;               /* ended by a NULL name */
  IkChoice (*get_choice) (size_t index); /* instead, for choices that a registry holds */
  /* The question that this setting answers; 0 for none. A first choice named "ask" asks it. */
  IkError answers;
  const char *levels_of;          /* NULL: the setting "column" */
  const IkStatements *statements; /* optional, for a text */
} IkSetting;

/* Whether it takes several values. */
gboolean ik_setting_is_list (const IkSetting *self);

/* Its name is NULL past the last. */
IkChoice ik_setting_get_choice (const IkSetting *self, size_t index);

/* A valid value for each of a list of settings. Every value is a list of strings. */
IkSettings *ik_settings_new (const IkSetting *declarations);
IkSettings *ik_settings_copy (const IkSettings *self);
void ik_settings_free (IkSettings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkSettings, ik_settings_free)

gboolean ik_settings_equal (const IkSettings *self, const IkSettings *other);
const IkSetting *ik_settings_get_declarations (const IkSettings *self);

/* NULL if there is none. */
const IkSetting *ik_settings_find (const IkSettings *self, const char *name);

gboolean ik_settings_check_needed (const IkSettings *self, GError **error);

/* The setting that answers @error, or NULL. */
const IkSetting *ik_settings_find_answer (const IkSettings *self, const GError *error);

/* Both change nothing if they fail. To parse is to take a list as the command line spells it. */
gboolean ik_settings_set (IkSettings *self, const char *name, const char *const *values,
                          GError **error);
gboolean ik_settings_parse (IkSettings *self, const char *name, const char *text, GError **error);

/* Whether it is empty only because nobody has set it, so that a run may yet fill it in. */
gboolean ik_settings_is_open (const IkSettings *self, const char *name);

/* Back to its initial value, and open to suggestions. */
void ik_settings_reset (IkSettings *self, const char *name);

/* These leave a setting alone once it has been set. A NULL @value is none. */
void ik_settings_suggest (IkSettings *self, const char *name, const char *value);
void ik_settings_suggest_list (IkSettings *self, const char *name, const char *const *values);

const char *const *ik_settings_get_list (const IkSettings *self, const char *name);
/* NULL for none. */
const char *ik_settings_get_text (const IkSettings *self, const char *name);
gboolean ik_settings_get_switch (const IkSettings *self, const char *name);
gint64 ik_settings_get_integer (const IkSettings *self, const char *name);
/* NaN for none. */
double ik_settings_get_number (const IkSettings *self, const char *name);
/* The choice's place in its list. */
size_t ik_settings_get_choice (const IkSettings *self, const char *name);

/* Warns in @result of each setting that was changed, but has no effect on data of this sort. */
void ik_settings_warn_of_idle (const IkSettings *self, gboolean from_logs, IkResult *result);
