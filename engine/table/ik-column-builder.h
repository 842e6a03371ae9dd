#pragma once

#include "table/ik-cells.h"
#include "table/ik-numerals.h"

/* Gathers the cells of one column of delimited text, as levels for ik_table_recognise_numbers ().
 *
 * Keeping every spelling of a measurement costs several times as much as parsing it. So a builder
 * that is allowed to goes over to numbers once it has seen many different ones and nothing else. If
 * a later cell raises any doubt, the column has to be read again with a builder that is not. */
typedef struct _IkColumnBuilder IkColumnBuilder;

IkColumnBuilder *ik_column_builder_new (const char *name, gboolean may_drop_spellings);
void ik_column_builder_free (IkColumnBuilder *self);

/* An empty cell and NA are missing. */
void ik_column_builder_add (IkColumnBuilder *self, IkCell cell);

/* Of the cells that are not plain numbers, these know all; of the others, only while spellings are
 * kept. */
gboolean ik_column_builder_has_level (const IkColumnBuilder *self, const char *text);
size_t ik_column_builder_get_n_levels (const IkColumnBuilder *self);

/* Whether it dropped spellings that turned out to matter. @decimal_mark is the user's, or 0. */
gboolean ik_column_builder_is_in_doubt (const IkColumnBuilder *self, char decimal_mark);

/* Once, and not in doubt. Tells @source the decimal mark of a column that holds numbers. */
IkColumn ik_column_builder_finish (IkColumnBuilder *self, IkNumberSource *source);
