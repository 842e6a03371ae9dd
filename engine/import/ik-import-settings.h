#pragma once

#include "analyses/ik-settings.h"
#include "import/ik-input-files.h"
#include "logs/ik-mapping.h"
#include "table/ik-table-file.h"

/* The settings of an import, and the values that the readers take from them. */
extern const IkSetting ik_import_settings[];
extern const IkChoice ik_encoding_choices[], ik_decimal_mark_choices[];

/* The choices of "read-as". */
typedef enum
{
  IK_READ_AS_FOUND,
  IK_READ_AS_TABLE,
  IK_READ_AS_EVENTS,
} IkReadAs;

/* Its files, or the one that stands for what was pasted; an array of IkInputFile. */
GPtrArray *ik_import_list_input (const IkSettings *settings, GCancellable *cancellable,
                                 GError **error);

/* Of a setting with ik_decimal_mark_choices; 0 asks. */
char ik_settings_get_decimal_mark (const IkSettings *settings, const char *name);

/* Borrows from @settings. */
IkTableOptions ik_import_get_table_options (const IkSettings *settings);
IkRules *ik_import_dup_rules (const IkSettings *settings);
