#pragma once

#include "analyses/ik-result.h"

/* What is known of sessions from outside their logs. Each returns the table of @sessions with more
 * columns after its own, and with new writers if it names any. */

/* @pattern matches file names: {name} takes a column's value, and * stands for anything. */
IkTable *ik_sessions_apply_pattern (const IkTable *sessions, const char *pattern, IkResult *report,
                                    GError **error);

/* @roster is matched on its column of files, or else of sessions, or else of writers. */
IkTable *ik_sessions_apply_roster (const IkTable *sessions, const IkTable *roster, IkResult *report,
                                   GError **error);
