#pragma once

#include "table/ik-column.h"

/* Columns of one length. Filled by one thread, and immutable once shared. */
typedef struct _IkTable IkTable;

IkTable *ik_table_new (const IkField *fields, size_t n_fields);
/* Takes @columns, from ik_columns_new (). */
IkTable *ik_table_new_from_columns (GArray *columns);
IkTable *ik_table_ref (IkTable *self);
void ik_table_unref (IkTable *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkTable, ik_table_unref)

/* Each fills the next cell, row by row. NULL, "" and NaN are missing. */
void ik_table_push_text (IkTable *self, const char *text);
void ik_table_push_number (IkTable *self, double number);

size_t ik_table_get_n_rows (const IkTable *self);
size_t ik_table_get_n_columns (const IkTable *self);
IkColumn *ik_table_get_column (const IkTable *self, size_t index);

/* By its exact name, or else regardless of letter case. The error lists the columns. */
const IkColumn *ik_table_find_column (const IkTable *self, const char *name, GError **error);
/* Fails, too, unless it holds numbers. */
const IkColumn *ik_table_find_numbers (const IkTable *self, const char *name, GError **error);

/* The columns that people see, headings first; an array that borrows them. */
GPtrArray *ik_table_list_shown_columns (const IkTable *self);
