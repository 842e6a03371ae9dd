#pragma once

#include "table/ik-table.h"

typedef enum
{
  IK_CASE_ASK,       /* levels that differ only in letter case are an error */
  IK_CASE_SAME,      /* they are one level, under its commonest spelling */
  IK_CASE_DIFFERENT, /* they are different levels */
} IkLetterCase;

/* A column as categories, over some of its rows. */
typedef struct
{
  GPtrArray
      *levels; /* those in use, sorted unless the column has an order: by value if it is numeric */
  gint32 *codes; /* per chosen row; -1 for missing */
} IkFactor;

/* @rows is an array of guint32, or NULL for all. */
IkFactor *ik_factor_new (const IkColumn *column, const GArray *rows, IkLetterCase letter_case,
                         GError **error);
void ik_factor_free (IkFactor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkFactor, ik_factor_free)

gboolean ik_column_is_missing (const IkColumn *self, size_t row);

/* The number of distinct values in use. */
size_t ik_column_count_levels (const IkColumn *self);
