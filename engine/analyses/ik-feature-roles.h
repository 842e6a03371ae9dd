#pragma once

#include "analyses/ik-kind.h"

/* What the kinds share that take a table with a row for each sample and a column for each feature.
 * They have the settings “writer” and “features”, and this one. */
#define IK_WITHIN_SETTING                                                                          \
  {                                                                                                \
    .name = "within", .title = N_ ("Within"),                                                      \
    .help = N_ ("The column of an outer repeat, during the repeat for each sort of values"),       \
    .type = IK_SETTING_COLUMN, .flags = IK_SETTING_HIDDEN | IK_SETTING_NO_OPTION                   \
  }

/* Whether a setting other than the features names @column. */
gboolean ik_roles_include (const IkSettings *settings, const IkColumn *column);

/* The guess at the writers, among columns other than those of the setting @outcome and its repeats;
 * NULL for none. */
const char *ik_roles_guess_writer (const IkSettings *settings, const char *outcome,
                                   const IkTable *table);

/* The guess at the conditions or the label; NULL for none. */
const char *ik_roles_guess_outcome (const IkSettings *settings, const IkTable *table);

/* Refuses the intervals of logs unless features are chosen, and writers that are the outcome. */
gboolean ik_roles_check (const IkSettings *settings, const char *outcome, const IkDataset *data,
                         GError **error);

/* Says so if every session counts as its own writer. @writer may be NULL. */
void ik_note_lone_sessions (const IkTable *table, const char *writer, IkResult *result);

/* A column that is numbers but for a slip, or is empty, counts, so that it can be reported. */
gboolean ik_roles_allow_feature (const IkSettings *settings, const IkColumn *column);
/* An array that borrows the columns. */
GPtrArray *ik_roles_guess_features (const IkSettings *settings, const IkTable *table);
void ik_roles_suggest_features (IkSettings *settings, const GPtrArray *columns);

/* The column by which a table holds each session twice, absolute and relative; or NULL. */
const char *ik_find_both_values (const IkTable *table);
/* Whether a run would mix the two, which is not so if they are its outcome. */
gboolean ik_kind_would_mix_values (const IkKind *kind, const IkSettings *settings,
                                   const IkTable *table);
/* For IkKind.run to call then. */
IkResult *ik_kind_run_for_each_values (const IkKind *kind, const IkSettings *settings,
                                       const IkDataset *data, IkProgress *progress, GError **error);

/* Warns if the values are relative, and most writers have only one level of the column @outcome.
 * @levels has each row's, or −1 for a row that is not used. @writer may be NULL. */
void ik_warn_of_lost_effect (const IkTable *table, const char *writer, const char *outcome,
                             const gint8 *levels, IkResult *result);

/* The plain name of the feature in the column @name, and that with @name after it. Both are just
 * @name if the glossary lacks it. */
char *ik_name_feature (const char *name);
char *ik_name_feature_in_full (const char *name);

/* What a table's values of features are measured in. */
typedef enum
{
  IK_VALUES_ABSOLUTE,
  IK_VALUES_RELATIVE,
  IK_VALUES_RESCALED, /* such as z-scores, so the glossary's units do not hold */
} IkValueScale;

IkValueScale ik_find_value_scale (const IkTable *table);
/* Translated; NULL if it is not known. */
const char *ik_find_feature_unit (const char *name, IkValueScale scale);
