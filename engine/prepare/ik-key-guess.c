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

/* The values in use, as a join compares them. */
static GHashTable *
fold_levels (const IkColumn *column)
{
  GHashTable *set = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (IkFactor) factor = ik_factor_new (column, NULL, IK_CASE_DIFFERENT, NULL);

  for (size_t i = 0; factor != NULL && i < factor->levels->len; i++)
    {
      g_autofree char *composed = ik_text_compose (factor->levels->pdata[i]);

      g_hash_table_add (set, g_utf8_casefold (composed, -1));
    }
  return set;
}

/* @cache holds the sets of the columns that have been needed. */
static GHashTable *
get_levels (GHashTable *cache, const IkColumn *column)
{
  if (!g_hash_table_contains (cache, column))
    g_hash_table_insert (cache, (IkColumn *) column, fold_levels (column));
  return g_hash_table_lookup (cache, column);
}

static GHashTable *
make_cache (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
}

static size_t
count_shared (GHashTable *cache, const IkColumn *first, const IkColumn *second)
{
  GHashTable *others = get_levels (cache, second);
  GHashTableIter levels;
  void *level;
  size_t n = 0;

  g_hash_table_iter_init (&levels, get_levels (cache, first));
  while (g_hash_table_iter_next (&levels, &level, NULL))
    n += g_hash_table_contains (others, level);
  return n;
}

static double
score (const IkColumn *ours, const IkColumn *theirs, GHashTable *cache)
{
  gboolean are_namesakes = ik_text_equal_folded (ours->field.name, theirs->field.name);
  gboolean are_people = ik_column_could_name_people (theirs);
  size_t n_shared;

  /* Ratings from 1 to 9 would pass for the numbers of sessions. */
  if (ours->lookup == NULL
      || (!are_namesakes
          && (ours->numbers != NULL
              || (ik_column_get_variable_type (theirs) == IK_VARIABLE_NUMBER && !are_people))))
    return 0;
  n_shared = count_shared (cache, theirs, ours);
  if (n_shared == 0
      || 2 * n_shared < MIN (g_hash_table_size (get_levels (cache, theirs)),
                             g_hash_table_size (get_levels (cache, ours))))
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
  g_autoptr (GHashTable) cache = make_cache ();
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (IkKeyPair));

  for (size_t i = 0; i < ik_table_get_n_columns (other); i++)
    {
      const IkColumn *theirs = ik_table_get_column (other, i);
      Candidate best = { { NULL } };

      for (size_t j = 0; theirs->codes != NULL && j < ik_table_get_n_columns (table); j++)
        {
          const IkColumn *ours = ik_table_get_column (table, j);
          Candidate next = { { ours, theirs }, score (ours, theirs, cache) };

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

size_t
ik_count_keys (const IkTable *table, const char *const *names)
{
  g_autoptr (IkGroups) groups = ik_groups_new_by (table, names, NULL);

  return groups != NULL ? groups->n : 0;
}

/* The keys that tell most rows of @other apart, and how many. */
static size_t
guess_by_values (const IkTable *table, const IkTable *other, const char *ours[3],
                 const char *theirs[3])
{
  g_autoptr (GArray) pairs = ik_list_key_pairs (table, other);
  size_t n = MIN (pairs->len, MOST_PAIRED), most = 0;

  /* Single keys first, as pairs of a column with itself. */
  for (size_t distance = 0; distance < n && most < ik_table_get_n_rows (other); distance++)
    for (size_t i = 0; i + distance < n; i++)
      {
        const IkKeyPair *first = &g_array_index (pairs, IkKeyPair, i), *second = first + distance;
        const char *names[] = { first->theirs->field.name,
                                distance > 0 ? second->theirs->field.name : NULL, NULL };
        size_t n_keys =
            distance == 0 || first->ours != second->ours ? ik_count_keys (other, names) : 0;

        if (n_keys <= most)
          continue;
        most = n_keys;
        ours[0] = first->ours->field.name;
        ours[1] = distance > 0 ? second->ours->field.name : NULL;
        theirs[0] = names[0];
        theirs[1] = names[1];
      }
  return most;
}

/* A few repeated rows leave a key the right one, and the join names them. Where no keys would do,
 * those with likely names lead to the most telling error. */
gboolean
ik_guess_join_keys (const IkTable *table, const IkTable *other, const char *ours[3],
                    const char *theirs[3])
{
  const char *our_name, *their_name;
  size_t n_keys = guess_by_values (table, other, ours, theirs);

  ours[2] = theirs[2] = NULL;
  if (2 * n_keys > ik_table_get_n_rows (other)
      || !ik_guess_key_columns (table, other, &our_name, &their_name)
      || n_keys > ik_count_keys (other, (const char *[]){ their_name, NULL }))
    return n_keys > 0;
  ours[0] = our_name;
  theirs[0] = their_name;
  ours[1] = theirs[1] = NULL;
  return TRUE;
}

const char *
ik_guess_counterpart (const IkColumn *key, const IkTable *table)
{
  g_autoptr (GHashTable) cache = make_cache ();
  const char *name = NULL;
  double best = 0;

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);
      double next = (double) count_shared (cache, key, column)
                    + 0.5 * ik_text_equal_folded (key->field.name, column->field.name)
                    + 0.25 * g_str_equal (column->field.name, "session");

      name = next > best ? column->field.name : name;
      best = MAX (best, next);
    }
  return name;
}
