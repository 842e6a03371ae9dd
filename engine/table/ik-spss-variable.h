#pragma once

#include <readstat.h>

#include "table/ik-calendar.h"
#include "table/ik-table-reading.h"

/* A variable of an SPSS file, on its way to becoming one column or two. */
typedef struct
{
  IkColumn column;
  char *label_set; /* NULL: it has none */
  IkMoment moment;
  int n_padded_digits;
} IkSpssVariable;

IkSpssVariable ik_spss_variable_make (const readstat_variable_t *source, const char *label_set);
void ik_spss_variable_clear (IkSpssVariable *self);

/* Adds the next row's value. Returns whether it is one that the file declares as missing. */
gboolean ik_spss_variable_add (IkSpssVariable *self, readstat_variable_t *source,
                               readstat_value_t value);

/* Gives @reading its table, and notes about labels. @label_sets holds, by name, arrays from
 * ik_value_labels_new (). */
void ik_spss_make_table (GArray *variables, GHashTable *label_sets, IkTableReading *reading);

/* A valid and trimmed copy of a string from ReadStat, which may be NULL. */
char *ik_spss_tidy (const char *text);
