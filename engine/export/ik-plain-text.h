#pragma once

#include "analyses/ik-result.h"

/* The columns that people see, rounded and aligned. */
char *ik_table_to_plain_text (const IkTable *table);

/* The findings and notes of @result and its parts, a paragraph each, and their methods if asked. */
char *ik_result_to_plain_text (const IkResult *result, gboolean with_methods);
