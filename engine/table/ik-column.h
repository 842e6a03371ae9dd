#pragma once

#include <glib.h>

typedef enum
{
  IK_COLUMN_TEXT,
  IK_COLUMN_NUMBER,
} IkColumnType;

typedef enum
{
  IK_COLUMN_HEADING = 1 << 0,    /* names its row for people: shown first */
  IK_COLUMN_FILE_ONLY = 1 << 1,  /* exported, and left off the screen */
  IK_COLUMN_TIMING = 1 << 2,     /* differs between reruns: kept out of workbooks */
  IK_COLUMN_BOUNDED = 1 << 3,    /* the next two columns are its interval, and are shown with it */
  IK_COLUMN_IDENTIFIER = 1 << 4, /* names people or sessions, so its spelling counts */
  IK_COLUMN_FREE_TEXT = 1 << 5,
  IK_COLUMN_ORDERED = 1 << 6,  /* its levels stand in their proper order */
  IK_COLUMN_PERSONAL = 1 << 7, /* from a log's header, and so kept out of shared copies */
  /* The flags that are about its values, and not about how they are shown. */
  IK_COLUMN_NATURE =
      IK_COLUMN_IDENTIFIER | IK_COLUMN_FREE_TEXT | IK_COLUMN_ORDERED | IK_COLUMN_PERSONAL,
} IkColumnFlags;

/* A column's type, as people think of it. */
typedef enum
{
  IK_VARIABLE_NUMBER,
  IK_VARIABLE_CATEGORY,
  IK_VARIABLE_TEXT,
  IK_VARIABLE_IDENTIFIER,
  IK_N_VARIABLE_TYPES
} IkVariableType;

/* Decimals to show: three significant digits, or as many as the value has. */
#define IK_DECIMALS_SIGNIFICANT (-1)
#define IK_DECIMALS_ALL (-2)
/* Three, and a bound for what is smaller. */
#define IK_DECIMALS_P_VALUE (-3)

typedef struct
{
  const char *name;  /* in files; interned in a column */
  const char *title; /* on screen, untranslated and static; NULL: the name */
  IkColumnType type;
  int decimals;
  IkColumnFlags flags;
} IkField;

#define IK_BOUNDED_FIELDS(name, title, decimals)                                                   \
  { name, title, IK_COLUMN_NUMBER, decimals, IK_COLUMN_BOUNDED },                                  \
      { name "_lower", NULL, IK_COLUMN_NUMBER, decimals, IK_COLUMN_FILE_ONLY },                    \
  {                                                                                                \
    name "_upper", NULL, IK_COLUMN_NUMBER, decimals, IK_COLUMN_FILE_ONLY                           \
  }

/* A field and references to its arrays, which columns share: add only to a column that you made.
 *
 * Text is held as codes into a list of distinct values, not all of which need be in use. A number
 * column from a file may have those too, so that as a condition 1.10 is not 1.1. */
typedef struct
{
  IkField field;
  GArray *numbers;        /* of double, NaN for missing; NULL in a text column */
  GArray *codes;          /* of gint32, -1 for missing */
  GPtrArray *levels;      /* in order of appearance */
  GHashTable *lookup;     /* level to code + 1 */
  GStringChunk **strings; /* a counted box; holds the levels' text */
  GError *why_text;       /* why a column from a file could not be read as numbers, or NULL */
} IkColumn;

IkColumn ik_column_make (const IkField *field);
IkColumn ik_column_share (const IkColumn *self);
void ik_column_clear (IkColumn *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkColumn, ik_column_clear)

/* NULL, "" and NaN are missing. Adding a level returns its code. */
gint32 ik_column_add_level (IkColumn *self, const char *text);
void ik_column_append_text (IkColumn *self, const char *text);
void ik_column_append_number (IkColumn *self, double number);

/* Leaves a number column its numbers alone. */
void ik_column_forget_spellings (IkColumn *self);

/* An array of IkColumn. Adding takes the column; uniquely, it gets a number if its name is taken.
 */
GArray *ik_columns_new (void);
void ik_columns_add (GArray *columns, IkColumn column);
void ik_columns_add_uniquely (GArray *columns, IkColumn column);

size_t ik_column_get_n_rows (const IkColumn *self);
const char *ik_column_get_title (const IkColumn *self);
/* Regardless of letter case. */
gboolean ik_column_is_among (const IkColumn *self, const char *const *names);

IkVariableType ik_column_get_variable_type (const IkColumn *self);
/* For a text column. */
void ik_column_set_variable_type (IkColumn *self, IkVariableType type);

/* Fails, with the reason, unless it holds numbers. */
gboolean ik_column_check_numbers (const IkColumn *self, GError **error);

/* Of a column that has codes; NULL where missing. */
const char *ik_column_get_text (const IkColumn *self, size_t row);
/* The text of a cell that must stay text: any of a text column or of identifiers, such as 007.
 * Otherwise NULL. */
const char *ik_column_get_label (const IkColumn *self, size_t row);
/* Any cell, exactly; NULL where missing. */
const char *ik_column_spell (const IkColumn *self, size_t row,
                             char buffer[G_ASCII_DTOSTR_BUF_SIZE]);
/* Rounded, for people. */
char *ik_column_format (const IkColumn *self, size_t row);

static inline double
ik_column_get_number (const IkColumn *self, size_t row)
{
  g_assert (self->numbers != NULL);
  return g_array_index (self->numbers, double, row);
}

/* The shortest spelling, with a point, that reads back as @number; "" for NaN. */
const char *ik_number_spell (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE]);
