#pragma once

#include "import/ik-log-report.h"

/* What the logs themselves say of each session, but for their header fields. */
IkTable *ik_tabulate_sessions (const IkMeasuredCorpus *measured);

/* @sessions with a column for each header field. One whose name is taken starts with logged_. */
IkTable *ik_sessions_add_header_fields (const IkTable *sessions, const IkCorpus *corpus);

/* The columns of @sessions from @first_added on go to every interval. */
IkTable *ik_tabulate_intervals (const IkMeasuredCorpus *measured, const IkTable *sessions,
                                size_t first_added);

/* Of the sessions from the first on, until there are @n_most rows. */
IkTable *ik_tabulate_events (const IkCorpus *corpus, size_t n_most);
