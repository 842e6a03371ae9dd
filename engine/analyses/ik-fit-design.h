#pragma once

#include "analyses/ik-result.h"
#include "bayes/ik-design.h"
#include "table/ik-factor.h"

#define IK_MOST_CELLS 100

typedef enum
{
  IK_UNIT_ASK, /* ms, unless the values look like another */
  IK_UNIT_MS,
  IK_UNIT_S,
  IK_UNIT_US,
} IkUnit;

/* Which of a table's rows and columns an interval model is fitted to. */
typedef struct
{
  const char *interval, *writer; /* either may be NULL, the first in error */
  const char *const *by;
  const char *const *locations; /* those to keep; NULL keeps every row */
  gboolean clean_only;
  IkUnit unit;
  IkLetterCase letter_case;
} IkDesignRequest;

/* Whatever is left out or changed on the way is told in @result's notes and methods. */
IkDesign *ik_design_new_from_table (const IkTable *table, const IkDesignRequest *request,
                                    IkResult *result, GError **error);
