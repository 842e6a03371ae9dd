#include "config.h"

#include "prepare/ik-key-guess.h"

#include "analyses/ik-column-guess.h"
#include "base/ik-text.h"
#include "table/ik-factor.h"
#include "table/ik-groups.h"

#define MOST_PAIRED 6

typedef struct
{
  IkKeyPair pair;
  double score; /* the number of values that they share, and a fraction that breaks ties */
} Candidate;

static double
score (const IkColumn *ours, const IkColumn *theirs, const GPtrArray *their_levels)
{
  gboolean are_namesakes = ik_text_equal_folded (ours->field.name, theirs->field.name);
  gboolean are_people = ik_column_could_name_people (theirs);
  size_t n_shared = 0;

  /* Ratings from 1 to 9 would pass for the numbers of sessions. */
  if (ours->lookup == NULL
      || (!are_namesakes
          && (ours->numbers != NULL
              || (ik_column_get_variable_type (theirs) == IK_VARIABLE_NUMBER && !are_people))))
    return 0;
  for (size_t i = 0; i < their_levels->len; i++)
    n_shared += g_hash_table_contains (ours->lookup, their_levels->pdata[i]);
  if (n_shared == 0 || 2 * n_shared < MIN (their_levels->len, ours->levels->len))
    return 0;
  return (double) n_shared + 0.5 * are_namesakes
         + 0.25 * (are_people && g_str_equal (ours->field.name, "writer"));
}

static int
best_first (const void *a, const void *b)
{
  double first = ((const Candidate *) a)->score, second = ((const Candidate *) b)->score;

  return (first < second) - (first > second);
}

GArray *
ik_list_key_pairs (const IkTable *table, const IkTable *other)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (IkKeyPair));

  for (size_t i = 0; i < ik_table_get_n_columns (other); i++)
    {
      const IkColumn *theirs = ik_table_get_column (other, i);
      g_autoptr (IkFactor) factor =
          theirs->codes != NULL ? ik_factor_new (theirs, NULL, IK_CASE_DIFFERENT, NULL) : NULL;
      Candidate best = { { NULL } };

      for (size_t j = 0; factor != NULL && j < ik_table_get_n_columns (table); j++)
        {
          const IkColumn *ours = ik_table_get_column (table, j);
          Candidate next = { { ours, theirs }, score (ours, theirs, factor->levels) };

          best = next.score > best.score ? next : best;
        }
      if (best.score > 0)
        g_array_append_val (candidates, best);
    }
  g_array_sort (candidates, best_first);
  for (size_t i = 0; i < candidates->len; i++)
    g_array_append_val (pairs, g_array_index (candidates, Candidate, i).pair);
  return pairs;
}

static gboolean
tells_rows_apart (const IkTable *table, const char *const *names)
{
  g_autoptr (IkGroups) groups = ik_groups_new_by (table, names, NULL);

  return groups->n == groups->n_rows;
}

static gboolean
guess_by_values (const IkTable *table, const IkTable *other, const char *ours[3],
                 const char *theirs[3])
{
  g_autoptr (GArray) pairs = ik_list_key_pairs (table, other);
  size_t n = MIN (pairs->len, MOST_PAIRED);

  /* Single keys first, as pairs of a column with itself. */
  for (size_t distance = 0; distance < n; distance++)
    for (size_t i = 0; i + distance < n; i++)
      {
        const IkKeyPair *first = &g_array_index (pairs, IkKeyPair, i), *second = first + distance;

        ours[0] = first->ours->field.name;
        theirs[0] = first->theirs->field.name;
        ours[1] = distance > 0 ? second->ours->field.name : NULL;
        theirs[1] = distance > 0 ? second->theirs->field.name : NULL;
        if (ours[0] != ours[1] && tells_rows_apart (other, theirs))
          return TRUE;
      }
  return FALSE;
}

/* Where no keys would do, those with likely names lead to the most telling error. */
gboolean
ik_guess_join_keys (const IkTable *table, const IkTable *other, const char *ours[3],
                    const char *theirs[3])
{
  ours[2] = theirs[2] = NULL;
  if (guess_by_values (table, other, ours, theirs))
    return TRUE;
  ours[1] = theirs[1] = NULL;
  return ik_guess_key_columns (table, other, ours, theirs);
}
