#include "config.h"

#include "analyses/ik-hesitation-map.h"

#include <math.h>

static void
map_clear (void *data)
{
  g_free (((IkHesitationMap *) data)->title);
  g_ptr_array_unref (((IkHesitationMap *) data)->tables);
}

GArray *
ik_hesitation_maps_new (void)
{
  GArray *maps = g_array_new (FALSE, FALSE, sizeof (IkHesitationMap));

  g_array_set_clear_func (maps, map_clear);
  return maps;
}

/* Takes @title. */
static void
add_table (GArray *maps, size_t first, char *title, const IkItem *item)
{
  const IkColumn *verdicts = ik_table_find_column (item->table, "reliable", NULL);
  size_t i = first;

  while (i < maps->len && !g_str_equal (g_array_index (maps, IkHesitationMap, i).title, title))
    i++;
  if (i == maps->len)
    g_array_append_vals (
        maps,
        &(IkHesitationMap){ g_steal_pointer (&title),
                            g_ptr_array_new_with_free_func ((GDestroyNotify) ik_table_unref) },
        1);
  g_ptr_array_add (g_array_index (maps, IkHesitationMap, i).tables, ik_table_ref (item->table));
  g_array_index (maps, IkHesitationMap, i).is_doubtful |=
      verdicts != NULL && ik_table_get_n_rows (item->table) > 0
      && g_strcmp0 (ik_column_get_label (verdicts, 0), "yes") != 0;
  g_free (title);
}

static void
collect (GArray *maps, size_t first, const IkResult *result, const char *title)
{
  const IkItem *item = ik_result_find_table (result, "hesitations");

  if (item != NULL)
    add_table (maps, first, g_strdup_printf ("%s (%s)", result->title, title), item);

  for (size_t i = 0; i < result->parts->len; i++)
    collect (maps, first, result->parts->pdata[(result->leading_part + i) % result->parts->len],
             title);
}

void
ik_hesitation_maps_add (GArray *maps, const IkResult *fit, const char *title)
{
  collect (maps, maps->len, fit, title);
}

gboolean
ik_hesitation_maps_equal (const GArray *maps, const GArray *others)
{
  for (size_t i = 0; i < maps->len && i < others->len; i++)
    {
      const IkHesitationMap *map = &g_array_index (maps, IkHesitationMap, i);
      const IkHesitationMap *other = &g_array_index (others, IkHesitationMap, i);

      if (!g_str_equal (map->title, other->title)
          || map->tables->pdata[0] != other->tables->pdata[0])
        return FALSE;
    }
  return maps->len == others->len;
}

const IkInterval *
ik_typing_find_interval (const IkTyping *typing, double start_ms, double duration_ms)
{
  const GArray *intervals = typing->intervals;
  size_t low = 0, high = intervals->len;

  while (low < high)
    {
      size_t middle = (low + high) / 2;

      if (g_array_index (intervals, IkInterval, middle).start_ms < start_ms)
        low = middle + 1;
      else
        high = middle;
    }
  for (; low < intervals->len && g_array_index (intervals, IkInterval, low).start_ms == start_ms;
       low++)
    if (g_array_index (intervals, IkInterval, low).duration_ms == duration_ms)
      return &g_array_index (intervals, IkInterval, low);
  return NULL;
}

IkIntervalPlace
ik_table_locate_interval (const IkTable *table, size_t row)
{
  const IkColumn *sessions = ik_table_find_column (table, "session", NULL);
  const IkColumn *starts = ik_table_find_numbers (table, "start_ms", NULL);
  const IkColumn *durations = ik_table_find_numbers (table, "interval_ms", NULL);

  if (sessions == NULL || starts == NULL || durations == NULL || row >= ik_table_get_n_rows (table))
    return (IkIntervalPlace){ NULL };
  return (IkIntervalPlace){ ik_column_get_label (sessions, row), ik_column_get_number (starts, row),
                            ik_column_get_number (durations, row) };
}

static void
place_table (const IkTable *table, const char *session, const IkTyping *typing, double *placed)
{
  const IkColumn *sessions = ik_table_find_column (table, "session", NULL);
  const IkColumn *starts = ik_table_find_numbers (table, "start_ms", NULL);
  const IkColumn *durations = ik_table_find_numbers (table, "interval_ms", NULL);
  const IkColumn *probabilities = ik_table_find_numbers (table, "hesitation_probability", NULL);
  gint32 code;

  if (sessions == NULL || sessions->lookup == NULL || starts == NULL || durations == NULL
      || probabilities == NULL)
    return;
  code = GPOINTER_TO_INT (g_hash_table_lookup (sessions->lookup, session)) - 1;
  for (size_t row = 0; row < ik_table_get_n_rows (table) && code >= 0; row++)
    {
      const IkInterval *interval =
          g_array_index (sessions->codes, gint32, row) == code ? ik_typing_find_interval (
              typing, ik_column_get_number (starts, row), ik_column_get_number (durations, row))
                                                               : NULL;

      if (interval != NULL)
        placed[interval - &g_array_index (typing->intervals, IkInterval, 0)] =
            ik_column_get_number (probabilities, row);
    }
}

double *
ik_hesitation_map_place (const IkHesitationMap *self, const char *session, const IkTyping *typing)
{
  double *placed = g_new (double, typing->intervals->len + 1);

  for (size_t i = 0; i < typing->intervals->len; i++)
    placed[i] = NAN;
  for (size_t i = 0; i < self->tables->len; i++)
    place_table (self->tables->pdata[i], session, typing, placed);
  return placed;
}
