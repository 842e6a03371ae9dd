#include "config.h"

#include "analyses/ik-fit-lag.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "measures/ik-typing.h"
#include "table/ik-groups.h"

static gboolean
has_column (const IkTable *table, const char *name)
{
  return ik_table_find_column (table, name, NULL) != NULL;
}

/* Its rows are in the order of typing, whatever their conditions. */
static gboolean
comes_from_logs (const IkTable *table)
{
  return has_column (table, "session") && has_column (table, "start_ms");
}

/* The columns whose equal values make a sequence; the array borrows them and ends in NULL. */
static GPtrArray *
list_sequence_columns (const IkTable *table, const IkDesignRequest *request)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const char *const *name = request->sequence; *name != NULL; name++)
    g_ptr_array_add (names, (char *) *name);
  if (names->len > 0)
    return names;
  if (request->writer != NULL)
    g_ptr_array_add (names, (char *) request->writer);
  for (const char *const *name = request->by; *name != NULL && !comes_from_logs (table); name++)
    g_ptr_array_add (names, (char *) *name);
  for (const char *const *name = (const char *[]){ "session", "component", NULL }; *name != NULL;
       name++)
    if (has_column (table, *name)
        && !g_ptr_array_find_with_equal_func (names, *name, g_str_equal, NULL))
      g_ptr_array_add (names, (char *) *name);
  return names;
}

/* A component that comes again in a sitting starts anew, whoever else's rows lie between. */
static gboolean
ends_run (guint32 sitting, guint32 sequence, guint32 *running)
{
  gboolean differs = running[sitting] != sequence;

  running[sitting] = sequence;
  return differs;
}

static gboolean
follow_sequences (const IkTable *table, const IkDesignRequest *request, const GArray *rows,
                  double *previous, IkResult *result, GError **error)
{
  const IkColumn *interval = ik_table_find_column (table, request->interval, NULL);
  g_autoptr (GPtrArray) names = list_sequence_columns (table, request);
  g_autoptr (IkGroups) sequences =
      ik_groups_new_by (table, (const char *const *) names->pdata, error);
  g_autofree char *list = ik_text_list ((const char *const *) names->pdata, names->len);
  g_autoptr (IkGroups) sittings =
      ik_groups_new_by (table, (const char *[]){ "session", request->writer, NULL }, NULL);
  g_autofree guint32 *running = NULL;
  g_autofree double *latest = NULL;
  gboolean is_timeline = comes_from_logs (table) && request->sequence[0] == NULL;

  if (sequences == NULL)
    return FALSE;
  latest = g_new0 (double, sequences->n);
  running = is_timeline ? g_new0 (guint32, sittings->n) : NULL;
  for (size_t row = 0, i = 0; i < rows->len; row++)
    {
      guint32 sequence = sequences->of_row[row];
      gboolean is_fitted = g_array_index (rows, guint32, i) == row;

      if (is_timeline && ends_run (sittings->of_row[row], sequence, running))
        latest[sequence] = 0;
      if (is_fitted)
        previous[i++] = latest[sequence];
      if (is_fitted || request->lag == IK_LAG_NEIGHBOUR)
        latest[sequence] = ik_column_get_number (interval, row);
    }
  ik_result_explain (
      result, "%s",
      request->lag == IK_LAG_NEIGHBOUR
          ? _ ("The lag was the log of the interval before it in the data, whether "
               "or not that was fitted.")
          : _ ("The lag was the log of the last interval before it that was fitted."));
  if (names->len > 0)
    ik_result_explain (result, _ ("Rows with the same %s made a sequence, in their order."), list);
  return TRUE;
}

static gboolean
copy_column (const IkTable *table, const char *name, const char *interval, const GArray *rows,
             double *previous, IkResult *result, GError **error)
{
  const IkColumn *column = ik_table_find_numbers (table, name, error);

  if (column == NULL)
    return FALSE;
  if (column == ik_table_find_column (table, interval, NULL))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Column “%s” cannot hold both the intervals and those before them."), name);
  for (size_t i = 0; i < rows->len; i++)
    previous[i] = ik_column_get_number (column, g_array_index (rows, guint32, i));
  ik_result_explain (result, _ ("The lag was the log of column “%s”."), column->field.name);
  return TRUE;
}

static void
break_at_windows (const IkTable *table, const GArray *rows, double *previous)
{
  const IkColumn *causes = ik_table_find_column (table, "causes", NULL);
  g_autofree char *window = ik_causes_to_string (IK_CAUSE_WINDOW);

  for (size_t i = 0; i < rows->len && causes != NULL; i++)
    {
      const char *text = ik_column_get_label (causes, g_array_index (rows, guint32, i));

      if (text != NULL && strstr (text, window) != NULL)
        previous[i] = NAN;
    }
}

double *
ik_find_previous (const IkTable *table, const IkDesignRequest *request, const GArray *rows,
                  IkResult *result, GError **error)
{
  g_autofree double *previous = g_new0 (double, rows->len);
  gboolean is_given = request->previous != NULL && request->lag == IK_LAG_NEIGHBOUR;
  size_t n_later = 0;

  if (!(is_given ? copy_column (table, request->previous, request->interval, rows, previous, result,
                                error)
                 : follow_sequences (table, request, rows, previous, result, error)))
    return NULL;
  if (comes_from_logs (table))
    break_at_windows (table, rows, previous);
  for (size_t i = 0; i < rows->len; i++)
    {
      gboolean is_later = previous[i] > 0 && isfinite (previous[i]);

      previous[i] = is_later ? ik_unit_to_ms (request->unit, previous[i]) : NAN;
      n_later += is_later ? 1 : 0;
    }
  if (n_later > 0)
    return g_steal_pointer (&previous);
  ik_fail (error, IK_ERROR_DATA,
           _ ("No interval has another before it in its sequence, so there is no lag to fit. Check "
              "the writers and conditions, or choose a model without the lag."));
  return NULL;
}
