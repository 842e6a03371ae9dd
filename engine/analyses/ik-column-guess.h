#pragma once

#include "analyses/ik-settings.h"

/* Guesses at a column's role, from the names that studies give it. Each may return NULL. */

/* By name, or else the only column of positive numbers that is not an index. */
const char *ik_guess_interval_column (const IkTable *table);
const char *ik_guess_writer_column (const IkTable *table);

/* The writers of a table of samples, such as features, whether or not they repeat. It passes over
 * the columns @taken, and one that only stands for the sessions if another groups those. */
const char *ik_guess_writer_of_samples (const IkTable *table, const char *const *taken);

/* Whether @column has a value of its own for each row or session; and whether that is the session's
 * name, as where logs name no writer. */
gboolean ik_column_stands_for_sessions (const IkTable *table, const IkColumn *column);
gboolean ik_column_repeats_session_names (const IkTable *table, const IkColumn *column);

/* Text columns of a few levels, and any that is named like a condition. The array borrows the
 * names and ends in NULL. */
GPtrArray *ik_guess_factor_columns (const IkTable *table, const char *interval, const char *writer);

/* The column of people in a table that may have one row for each. */
const char *ik_guess_person_column (const IkTable *table);

gboolean ik_column_could_name_people (const IkColumn *column);
/* Stricter: a name such as “student_age” only mentions people. */
gboolean ik_column_names_people (const IkColumn *column);
/* What somebody typed, or paths of files. */
gboolean ik_column_could_hold_text (const IkColumn *column);
gboolean ik_column_looks_like_intervals (const IkColumn *column);

/* The columns on which @other would be joined to @table. */
gboolean ik_guess_key_columns (const IkTable *table, const IkTable *other, const char **ours,
                               const char **theirs);

/* Suggests a column for each setting that has one of the IK_SETTING_GUESS_ flags. */
void ik_guess_flagged_settings (IkSettings *settings, const IkTable *table);
