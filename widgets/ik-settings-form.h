#pragma once

#include <adwaita.h>

#include "analyses/ik-result.h"
#include "analyses/ik-settings.h"

/* A form for any settings, derived from their declarations. It edits them in place, and then emits
 * "changed". */
#define IK_TYPE_SETTINGS_FORM (ik_settings_form_get_type ())
G_DECLARE_FINAL_TYPE (IkSettingsForm, ik_settings_form, IK, SETTINGS_FORM, AdwBin)

/* Borrows @settings. @data has the columns to choose from, and says which settings apply; without
 * it, all do. Call again when the settings have been changed from elsewhere. */
void ik_settings_form_show (IkSettingsForm *self, IkSettings *settings, const IkDataset *data);
