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

double ik_unit_to_ms (IkUnit unit, double value);

/* Which interval the lag is the log of. */
typedef enum
{
  IK_LAG_NEIGHBOUR,
  IK_LAG_KEPT, /* the last that is fitted, as in the copy paper */
  IK_LAG_NONE,
} IkLag;

/* Which intervals of aligned logs are fitted. */
typedef enum
{
  IK_BIGRAMS_ANY,
  IK_BIGRAMS_CORRECT,
  IK_BIGRAMS_PAPER, /* of those, the ones within words of the first repetition */
} IkBigrams;

/* A column that a refit adds: rows with a 0 in it are left out, and stay neighbours. */
#define IK_SHARED_ROW_COLUMN "in every fit"

/* Which of a table's rows and columns an interval model is fitted to. */
typedef struct
{
  const char *interval, *writer; /* either may be NULL, the first in error */
  const char *const *by;
  const char *const *locations; /* those to keep; NULL keeps every row */
  gboolean clean_only;
  IkBigrams bigrams;
  IkUnit unit;
  IkLetterCase letter_case;

  const char *item; /* or NULL */
  const char *const *covariates;
  IkLag lag;
  const char *previous;        /* the column of neighbours; NULL: they are in the rows before */
  const char *const *sequence; /* the columns that make a sequence; none: the usual ones */
} IkDesignRequest;

/* A design, with what its numbers stand for. Read-only. */
typedef struct
{
  IkDesign *design;
  IkTable *table;
  GArray *rows;          /* of guint32: the table's row for each of the design's */
  GStrv factor_names;    /* the conditions' columns */
  GPtrArray *factors;    /* an IkFactor over those rows for each, and then for any writers */
  guint32 *combinations; /* per cell: a number whose digits are levels, the last factor's lowest */
} IkStudy;

/* Whatever is left out or changed on the way is told in @result's notes and methods. */
IkStudy *ik_study_new (IkTable *table, const IkDesignRequest *request, IkResult *result,
                       GError **error);
void ik_study_free (IkStudy *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkStudy, ik_study_free)

/* NULL without a writer term. */
const char *ik_study_name_writer (const IkStudy *self, size_t writer);

/* Columns, from ik_columns_new (), that say which rows the design's @chosen ones are. None holds
 * typed text. */
GArray *ik_study_identify_rows (const IkStudy *self, const GArray *chosen);
