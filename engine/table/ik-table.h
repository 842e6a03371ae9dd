#pragma once

#include <glib.h>

typedef enum
{
  IK_COLUMN_TEXT,
  IK_COLUMN_NUMBER,
} IkColumnType;

typedef enum
{
  IK_COLUMN_HEADING = 1 << 0,   /* names its row for people: shown first */
  IK_COLUMN_FILE_ONLY = 1 << 1, /* exported, and left off the screen */
  IK_COLUMN_TIMING = 1 << 2,    /* differs between reruns: kept out of workbooks */
  IK_COLUMN_BOUNDED = 1 << 3,   /* the next two columns are its interval, and are shown with it */
} IkColumnFlags;

/* Decimals to show: three significant digits, or as many as the value has. */
#define IK_DECIMALS_SIGNIFICANT (-1)
#define IK_DECIMALS_ALL (-2)

typedef struct
{
  const char *name;  /* in files */
  const char *title; /* on screen, untranslated; NULL: the name */
  IkColumnType type;
  int decimals;
  IkColumnFlags flags;
} IkField;

/* Text is held as codes into the column's distinct values. A number column that was read from a
 * file has those too, so that as a writer or condition, 007 stays 007 and 1.10 is not 1.1. */
typedef struct
{
  IkField field;
  GArray *numbers;    /* of double, NaN for missing; NULL in a text column */
  GArray *codes;      /* of gint32, -1 for missing */
  GPtrArray *levels;  /* in order of appearance */
  GHashTable *lookup; /* level to code + 1 */
  GError *why_text;   /* why a column from a file could not be read as numbers, or NULL */
} IkColumn;

/* Filled by one thread, and immutable once shared. */
typedef struct _IkTable IkTable;

IkTable *ik_table_new (const IkField *fields, size_t n_fields);
IkTable *ik_table_ref (IkTable *self);
void ik_table_unref (IkTable *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkTable, ik_table_unref)

/* Each fills the next cell, row by row. NULL, "" and NaN are missing. */
void ik_table_push_text (IkTable *self, const char *text);
void ik_table_push_number (IkTable *self, double number);

/* Between rows, and before the table is shared. */
void ik_table_remove_column (IkTable *self, size_t index);

size_t ik_table_get_n_rows (const IkTable *self);
size_t ik_table_get_n_columns (const IkTable *self);
IkColumn *ik_table_get_column (const IkTable *self, size_t index);
/* By its exact name, or else regardless of letter case. The error lists the columns. */
const IkColumn *ik_table_find_column (const IkTable *self, const char *name, GError **error);

/* The columns that people see, headings first; an array that borrows them. */
GPtrArray *ik_table_list_shown_columns (const IkTable *self);

const char *ik_column_get_title (const IkColumn *self);
/* NULL where missing. */
const char *ik_column_get_text (const IkColumn *self, size_t row);
/* The text of a cell that must stay text: any of a text column, and a code such as 007 among
 * numbers. Otherwise NULL. */
const char *ik_column_get_label (const IkColumn *self, size_t row);
/* Rounded, for people. */
char *ik_column_format (const IkColumn *self, size_t row);

static inline double
ik_column_get_number (const IkColumn *self, size_t row)
{
  return g_array_index (self->numbers, double, row);
}

/* The shortest spelling, with a point, that reads back as @number; "" for NaN. */
const char *ik_number_spell (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE]);
