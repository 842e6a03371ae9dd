#include "config.h"

#include "table/ik-sheet.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "table/ik-numerals.h"
#include "table/ik-package.h"
#include "table/ik-plain-numeral.h"

/* A filled row, or a run of equal ones. */
typedef struct
{
  guint32 first, n_rows, n_cells;
  guint32 end; /* of its text */
} Row;

IkSheet *
ik_sheet_new (const char *name, size_t most_rows)
{
  IkSheet *self = g_new0 (IkSheet, 1);

  self->name = g_strdup (name);
  self->most_rows = most_rows > 0 ? most_rows : G_MAXSIZE;
  self->text = g_string_new (NULL);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  return self;
}

void
ik_sheet_free (IkSheet *self)
{
  g_free (self->name);
  g_string_free (self->text, TRUE);
  g_array_unref (self->rows);
  g_free (self);
}

static gboolean
count_text (IkSheet *self, double n_bytes, GError **error)
{
  self->n_bytes += n_bytes;
  return self->n_bytes <= IK_MOST_SHEET_TEXT_MB * 1e6
         || ik_fail (error, IK_ERROR_LIMIT,
                     _ ("Sheet “%s” holds more than the limit of %d MB of text. Split it."),
                     self->name, IK_MOST_SHEET_TEXT_MB);
}

static gboolean
refuse_extent (const IkSheet *self, GError **error)
{
  return ik_fail (error, IK_ERROR_LIMIT,
                  _ ("Sheet “%s” is filled past the limit of %d columns, %d rows or %d million "
                     "cells. Delete any stray cells far from the table, or split it."),
                  self->name, IK_MOST_COLUMNS, IK_MOST_ROWS_IN_SHEET,
                  IK_MOST_TABLE_CELLS / 1000000);
}

static void
append_cell (GString *out, const char *tag, const char *text)
{
  gboolean is_quoted = strpbrk (text, ",\"\r\n") != NULL;

  if (!is_quoted)
    {
      g_string_append (*tag != '\0' ? g_string_append (out, tag) : out, text);
      return;
    }
  g_string_append_c (out, '"');
  for (; *text != '\0'; text++)
    g_string_append_len (out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
  g_string_append_c (out, '"');
}

static gboolean
put (IkSheet *self, size_t column, size_t n_columns, const char *tag, const char *text,
     GError **error)
{
  if (*text == '\0' || self->has_enough)
    return TRUE;
  if (!self->is_wanted)
    {
      self->next_column = 1;
      return TRUE;
    }
  if (column < self->next_column)
    return ik_refuse_damaged_workbook (self->name, error);
  if (column + n_columns > IK_MOST_COLUMNS)
    return refuse_extent (self, error);
  if (!count_text (self, (double) strlen (text) * (double) n_columns, error))
    return FALSE;
  for (size_t i = column; i < column + n_columns; i++)
    {
      for (size_t gap = MAX (self->next_column, 1); gap <= i; gap++)
        g_string_append_c (self->text, ',');
      append_cell (self->text, tag, text);
      self->next_column = i + 1;
    }
  return TRUE;
}

gboolean
ik_sheet_put_text (IkSheet *self, size_t column, size_t n_columns, const char *text, GError **error)
{
  return put (self, column, n_columns, "", text, error);
}

/* Whether ik_number_spell () would give the same value in no fewer digits. */
static gboolean
is_shortest (const char *text)
{
  IkPlainNumeral numeral;
  size_t length = strlen (text);

  return length <= DBL_DIG && ik_plain_numeral_parse (text, &numeral) && numeral.mark != ','
         && strpbrk (text, "eE") == NULL && (numeral.n_whole == 1 || *numeral.digits != '0')
         && (numeral.mark == 0 || text[length - 1] > '0');
}

gboolean
ik_sheet_put_number (IkSheet *self, size_t column, size_t n_columns, const char *numeral,
                     GError **error)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  /* Excel writes 1.1 as 1.1000000000000001. */
  if (!is_shortest (numeral))
    {
      char *end;
      double number = g_ascii_strtod (numeral, &end);

      if (end == numeral || *end != '\0' || !isfinite (number))
        return ik_sheet_put_text (self, column, n_columns, numeral, error);
      numeral = ik_number_spell (number, buffer);
    }
  return put (self, column, n_columns, strchr (numeral, '.') != NULL ? IK_NUMBER_TAG : "", numeral,
              error);
}

gboolean
ik_sheet_end_row (IkSheet *self, size_t row, size_t n_rows, GError **error)
{
  size_t start = self->rows->len > 0 ? g_array_index (self->rows, Row, self->rows->len - 1).end : 0;
  size_t n_cells = self->next_column;

  if (n_cells == 0)
    return TRUE;
  n_rows = MIN (n_rows, self->most_rows - self->n_filled_rows);
  self->n_filled_rows += n_rows;
  self->has_enough = self->n_filled_rows == self->most_rows;
  self->next_column = 0;
  if (!self->is_wanted)
    return TRUE;

  if (row < self->next_row)
    return ik_refuse_damaged_workbook (self->name, error);
  self->next_row = row + n_rows;
  self->width = MAX (self->width, n_cells);
  if (self->next_row > IK_MOST_ROWS_IN_SHEET
      || self->n_filled_rows > IK_MOST_TABLE_CELLS / self->width)
    return refuse_extent (self, error);
  g_array_append_vals (self->rows, &(Row){ row, n_rows, n_cells, self->text->len }, 1);
  return count_text (self, (double) (self->text->len - start) * (double) (n_rows - 1), error);
}

void
ik_sheet_count_uncalculated (IkSheet *self, size_t row, size_t column)
{
  if (self->n_uncalculated++ > 0)
    return;
  self->uncalculated_row = row;
  self->uncalculated_column = column;
}

void
ik_sheet_add_notes (const IkSheet *self, IkTableReading *reading)
{
  g_autoptr (GString) cell = g_string_new (NULL);

  for (size_t rest = self->uncalculated_column + 1; rest > 0; rest = (rest - 1) / 26)
    g_string_prepend_c (cell, (char) ('A' + (rest - 1) % 26));
  g_string_append_printf (cell, "%zu", self->uncalculated_row + 1);
  if (self->n_uncalculated > 0)
    ik_table_reading_note (
        reading,
        ngettext ("%zu formula, in cell %s, has no saved result and counts as missing. To get it, "
                  "open the workbook in a spreadsheet program and save it.",
                  "%zu formulas, the first in cell %s, have no saved result and count as missing. "
                  "To get them, open the workbook in a spreadsheet program and save it.",
                  self->n_uncalculated),
        self->n_uncalculated, cell->str);
  if (self->has_only_zero_results)
    ik_table_reading_note (reading, _ ("Every formula in the sheet has the result 0, and the "
                                       "workbook asks to be calculated. Open it in a spreadsheet "
                                       "program, recalculate it and save it."));
}

static void
append_untagged (GString *out, const char *at, const char *end)
{
  for (const char *lead; (lead = memchr (at, *IK_NUMBER_TAG, end - at)) != NULL;)
    {
      const char *bare = ik_skip_number_tag (lead);

      g_string_append_len (out, at, lead - at + (bare == lead));
      at = MAX (bare, lead + 1);
    }
  g_string_append_len (out, at, end - at);
}

GBytes *
ik_sheet_to_text (const IkSheet *self, gboolean tags_numbers)
{
  GString *out = g_string_sized_new (self->text->len + self->next_row);
  size_t n_written = 0, start = 0;

  for (size_t i = 0; i < self->rows->len; i++)
    {
      Row row = g_array_index (self->rows, Row, i);

      for (; n_written < row.first; n_written++)
        g_string_append_c (out, '\n');
      for (; n_written < row.first + row.n_rows; n_written++)
        {
          if (tags_numbers)
            g_string_append_len (out, self->text->str + start, (gssize) (row.end - start));
          else
            append_untagged (out, self->text->str + start, self->text->str + row.end);
          for (size_t column = row.n_cells; column < self->width; column++)
            g_string_append_c (out, ',');
          g_string_append_c (out, '\n');
        }
      start = row.end;
    }
  return g_string_free_to_bytes (out);
}
