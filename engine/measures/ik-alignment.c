#include "config.h"

#include "measures/ik-alignment.h"

#include "base/ik-text.h"
#include "logs/ik-session.h"

/* The places that are weighed lie this far to either side of the likeliest, which is therefore the
 * longest stretch that a writer can skip and be found again. */
#define REACH 96
#define WIDTH (2 * REACH)
#define FAR 250
#define FEWEST_PERIODS 3

/* A column of the table of edit distances. Steps count the characters of the endless target. */
typedef struct
{
  guint32 first_step, best_step, due_step;
  guint32 n_errors;
  gboolean is_right;
  guint8 surplus[WIDTH]; /* over n_errors */
} Column;

struct _IkAlignment
{
  GArray *cycle;     /* of gunichar: one repetition, with its separator if it has one */
  gboolean is_drill; /* as in dkdkdk…, which has neither separators nor repetitions */
  GArray *columns;   /* for the text's first 0, 1, … characters */
};

/* A word processor curls the quotation marks of a target, and a keyboard does not. */
static gunichar
fold (gunichar character)
{
  if (g_unichar_isspace (character))
    return ' ';
  if (character == L'‘' || character == L'’')
    return '\'';
  return character == L'“' || character == L'”' || character == L'„' ? '"' : character;
}

/* Of a drill that trails off in dots; otherwise 0. */
static size_t
find_period (const gunichar *text, size_t length)
{
  size_t n = length;

  while (n > 0 && (text[n - 1] == '.' || text[n - 1] == L'…' || text[n - 1] == ' '))
    n--;
  /* The last character is the separator, and one more may be a sentence's full stop. */
  if (n + 2 >= length && text[length - 2] != L'…')
    return 0;
  for (size_t period = 1; FEWEST_PERIODS * period <= n; period++)
    if (memcmp (text, text + period, (n - period) * sizeof *text) == 0)
      return period;
  return 0;
}

IkAlignment *
ik_alignment_new (const char *target)
{
  g_autofree char *composed = ik_text_compose (target);
  g_autofree char *closed = g_strconcat (composed, " ", NULL);
  g_autoptr (GArray) cycle = g_array_new (FALSE, FALSE, sizeof (gunichar));
  Column start = { 0 };
  gunichar last = ' ';
  IkAlignment *self;
  size_t period;

  for (const char *at = closed; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = fold (g_utf8_get_char (at));

      if (character != ' ' || last != ' ')
        g_array_append_val (cycle, character);
      last = character;
    }
  if (cycle->len == 0)
    return NULL;
  period = find_period (&g_array_index (cycle, gunichar, 0), cycle->len);
  if (period > 0)
    g_array_set_size (cycle, period);
  for (size_t i = 0; i < G_N_ELEMENTS (start.surplus); i++)
    start.surplus[i] = (guint8) i;
  self = g_new (IkAlignment, 1);
  *self = (IkAlignment){ g_steal_pointer (&cycle), period > 0,
                         g_array_new (FALSE, FALSE, sizeof (Column)) };
  g_array_append_val (self->columns, start);
  return self;
}

void
ik_alignment_free (IkAlignment *self)
{
  g_array_unref (self->cycle);
  g_array_unref (self->columns);
  g_free (self);
}

void
ik_alignment_rewind (IkAlignment *self, size_t n_kept)
{
  g_array_set_size (self->columns, MIN (self->columns->len, n_kept + 1));
}

static int
get_surplus (const Column *column, gint64 step)
{
  guint64 index = step - column->first_step;

  return index < G_N_ELEMENTS (column->surplus) ? column->surplus[index] : FAR;
}

static Column
advance (const IkAlignment *self, const Column *old, gunichar typed)
{
  const gunichar *cycle = &g_array_index (self->cycle, gunichar, 0);
  gint64 expected = (gint64) old->best_step + 1;
  Column column = { .first_step = MAX (expected - REACH, 0) };
  size_t at = (column.first_step + self->cycle->len - 1) % self->cycle->len;
  int cost = FAR, least = FAR;

  for (size_t i = 0; i < G_N_ELEMENTS (column.surplus); i++)
    {
      gint64 step = (gint64) (column.first_step + i);
      int paired = get_surplus (old, step - 1) + (cycle[at] != typed);
      int unpaired = MIN (cost, get_surplus (old, step)) + 1;

      cost = MIN (MIN (paired, unpaired), FAR);
      column.surplus[i] = (guint8) cost;
      /* Of equal readings, a wrong key is likelier than a lost or an extra one. */
      if (cost < least || (cost == least && step - expected < expected - column.best_step))
        {
          least = cost;
          column.best_step = step;
        }
      at = at + 1 < self->cycle->len ? at + 1 : 0;
    }
  for (size_t i = 0; i < G_N_ELEMENTS (column.surplus); i++)
    column.surplus[i] -= least;
  column.n_errors = old->n_errors + least;
  column.is_right = least == 0;
  column.due_step = column.is_right ? column.best_step - 1 : old->best_step;
  return column;
}

IkPlace
ik_alignment_place (IkAlignment *self, const gunichar *text, size_t n)
{
  const gunichar *cycle = &g_array_index (self->cycle, gunichar, 0);
  guint32 length = self->cycle->len, position;
  const Column *last;

  for (size_t i = self->columns->len - 1; i < n; i++)
    {
      Column column = g_array_index (self->columns, Column, i);

      /* What stood in the document before logging began is no part of the copy. */
      if (text[i] == IK_UNKNOWN_CHARACTER)
        column.is_right = FALSE;
      else
        column = advance (self, &column, fold (text[i]));
      g_array_append_val (self->columns, column);
    }
  last = &g_array_index (self->columns, Column, n);
  position = last->due_step % length;
  return (IkPlace){ position,
                    self->is_drill ? 1 : last->due_step / length + 1,
                    { cycle[(position + length - 1) % length], cycle[position] },
                    last->n_errors,
                    last->is_right,
                    last->is_right && last[-1].is_right };
}
