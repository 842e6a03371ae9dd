#include "config.h"

#include "table/ik-cells.h"

#include "table/ik-numerals.h"

static const char *const units[] = { "ms",           "(ms)",    "[ms]", "msec",
                                     "milliseconds", "s",       "(s)",  "[s]",
                                     "sec",          "seconds", "-",    NULL };
static const char *const total_labels[] = {
  "total",      "totals", "grand total", "sum",        "mean",  "average",
  "median",     "sd",     "totaal",      "gemiddelde", "summe", "gesamt",
  "mittelwert", "somme",  "moyenne",     "totale",     "summa", NULL,
};

static gboolean
is_among (const char *text, const char *const *words)
{
  /* Every row is asked, so the first letter is compared without a call. */
  for (; *words != NULL; words++)
    if ((*text | 0x20) == (**words | 0x20) && g_ascii_strcasecmp (text, *words) == 0)
      return TRUE;
  return FALSE;
}

/* The length of the blank that starts at @at, or 0. Files that were pasted together have byte-order
 * marks inside. */
static inline size_t
match_blank (const char *at)
{
  if ((guchar) *at < 0x80)
    return g_ascii_isspace (*at) ? 1 : 0;
  if (g_str_has_prefix (at, "\u00A0"))
    return 2;
  return g_str_has_prefix (at, "\uFEFF") ? 3 : 0;
}

static inline gboolean
is_visible_ascii (char c)
{
  return (guchar) (c - '!') <= '~' - '!';
}

static inline IkCell
trim (char *start, size_t length)
{
  char *end = start + length;

  if (length == 0 || (is_visible_ascii (*start) && is_visible_ascii (end[-1])))
    return (IkCell){ start, length };
  while (match_blank (start) > 0)
    start += match_blank (start);
  while (end > start)
    {
      char *last = (guchar) end[-1] < 0x80 ? end - 1 : g_utf8_prev_char (end);

      if (match_blank (last) == 0)
        break;
      end = last;
    }
  *end = '\0';
  return (IkCell){ start, end - start };
}

gboolean
ik_cells_next (IkCells *self, IkRecords *records, GError **error)
{
  const size_t *starts;
  char *fields;
  size_t n_filled = 0;

  if (!ik_records_next (records, error))
    return FALSE;
  self->line = ik_records_get_line (records);
  self->n_cells = ik_records_get_n_fields (records);
  if (self->n_cells > self->n_allocated)
    {
      self->n_allocated = self->n_cells;
      self->cells = g_renew (IkCell, self->cells, self->n_allocated);
    }
  fields = ik_records_get_field (records, 0);
  starts = ik_records_get_starts (records);
  for (size_t i = 0; i < self->n_cells; i++)
    {
      self->cells[i] = trim (fields + starts[i], starts[i + 1] - starts[i] - 1);
      n_filled += self->cells[i].length > 0;
    }
  /* A table that was copied from a chat or a web page may keep its Markdown fence. */
  self->n_filled = n_filled == 1 && g_str_equal (self->cells[0].text, "```") ? 0 : n_filled;
  return TRUE;
}

void
ik_cells_clear (IkCells *self)
{
  g_clear_pointer (&self->cells, g_free);
}

size_t
ik_cells_count_values (const IkCells *self, size_t first)
{
  size_t n = 0;

  for (size_t i = first; i < self->n_cells; i++)
    n += ik_is_numeral (self->cells[i].text) || ik_is_missing_mark (self->cells[i].text);
  return n;
}

gboolean
ik_cells_are_units (const IkCells *self)
{
  for (size_t i = 0; i < self->n_cells; i++)
    if (self->cells[i].length > 0 && !is_among (self->cells[i].text, units))
      return FALSE;
  return TRUE;
}

gboolean
ik_cells_are_totals (const IkCells *self, size_t *label)
{
  *label = 0;
  while (*label < self->n_cells && self->cells[*label].length == 0)
    (*label)++;
  return *label + 1 < self->n_cells && is_among (self->cells[*label].text, total_labels)
         && ik_cells_count_values (self, *label + 1) + 1 == self->n_filled;
}
