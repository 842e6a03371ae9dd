#pragma once

#include <adwaita.h>

#include "analyses/ik-settings.h"

/* A form for any settings, derived from their declarations. It edits them in place, and then emits
 * "changed" (const char *name). For files it emits "browse" (const char *name, gboolean has_value),
 * and leaves the choosing to the application. */
#define IK_TYPE_SETTINGS_FORM (ik_settings_form_get_type ())
G_DECLARE_FINAL_TYPE (IkSettingsForm, ik_settings_form, IK, SETTINGS_FORM, AdwBin)

/* What the settings can choose from. Any field may be NULL. */
typedef struct
{
  const IkDataset *data; /* also says which settings apply; without it, all do */
  const IkTable *other;  /* the data that the setting "data" names */
  const char *const
      *others; /* the numbers and titles of all that it, or "fits", could name, in pairs */
  const char *const *sheets; /* of the workbook; without any, that setting is left out */
  IkSettingFlags only; /* if not 0, the form is of just the settings with one of these flags */
  /* Whether a setting matters, given the others. */
  gboolean (*applies) (const IkSettings *settings, const IkSetting *setting);
} IkFormContext;

/* Borrows @settings. Call again when they have been changed from elsewhere. */
void ik_settings_form_show (IkSettingsForm *self, IkSettings *settings,
                            const IkFormContext *context);
