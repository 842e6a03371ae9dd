#pragma once

#include "analyses/ik-settings.h"

/* The command-line options of some settings, derived from their declarations. */
typedef struct _IkOptions IkOptions;

/* Adds them to @context. Borrows @settings. */
IkOptions *ik_options_new (IkSettings *settings, GOptionContext *context);
void ik_options_free (IkOptions *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkOptions, ik_options_free)

/* After parsing: moves what was given into the settings. */
gboolean ik_options_apply (const IkOptions *self, GError **error);

/* As it is typed: --unit ms|s. */
char *ik_option_spell (const IkSetting *setting);
