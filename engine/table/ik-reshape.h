#pragma once

#include "table/ik-table.h"

/* New tables from old ones. Whatever does not change is shared, not copied. Rows are given as
 * arrays of guint32, in which IK_NO_ROW makes a missing cell. */

#define IK_NO_ROW G_MAXUINT32

GArray *ik_rows_new (size_t n_reserved);
GArray *ik_rows_new_all (size_t n);

IkColumn ik_column_take (const IkColumn *self, const GArray *rows);
IkTable *ik_table_take (const IkTable *self, const GArray *rows);

/* Numbers become text, in the spelling of their file if that is known, and in order of value. */
IkColumn ik_column_to_text (const IkColumn *self);

/* A text column in which @text fills @n_rows. */
IkColumn ik_column_make_constant (const char *name, const char *text, size_t n_rows);

/* Takes @column, which replaces the one of its name, or else comes last. */
IkTable *ik_table_with_column (const IkTable *self, IkColumn column);

/* One after another, and text unless all are numbers. A NULL part is that many missing cells. */
IkColumn ik_columns_concatenate (const IkColumn *const *parts, const size_t *lengths,
                                 size_t n_parts);

/* Matches columns by name, regardless of letter case. With @labels, a first column called
 * @label_name says which table each row came from. */
IkTable *ik_tables_stack (const IkTable *const *tables, size_t n_tables, const char *label_name,
                          const char *const *labels);
