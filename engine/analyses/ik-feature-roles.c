#include "config.h"

#include "analyses/ik-feature-roles.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-column-guess.h"
#include "base/ik-text.h"
#include "features/ik-feature-set.h"
#include "table/ik-factor.h"
#include "table/ik-groups.h"

/* Beside this many features that are known by name, other numbers are ratings and the like. */
#define FEWEST_KNOWN_FEATURES 3
#define MOST_GUESSED_LEVELS 5
/* Times in ms are never all this small, and z-scores nearly always are. */
#define LARGEST_MEAN_Z 2

gboolean
ik_roles_include (const IkSettings *settings, const IkColumn *column)
{
  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    if ((setting->type == IK_SETTING_COLUMN || setting->type == IK_SETTING_COLUMNS)
        && !g_str_equal (setting->name, "features")
        && ik_column_is_among (column, ik_settings_get_list (settings, setting->name)))
      return TRUE;
  return FALSE;
}

const char *
ik_roles_guess_writer (const IkSettings *settings, const char *outcome, const IkTable *table)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) taken = NULL;

  g_strv_builder_addv (builder, (const char **) ik_settings_get_list (settings, outcome));
  if (ik_settings_find (settings, "for-each-outcome") != NULL)
    g_strv_builder_addv (builder,
                         (const char **) ik_settings_get_list (settings, "for-each-outcome"));
  taken = g_strv_builder_end (builder);
  return ik_guess_writer_of_samples (table, (const char *const *) taken);
}

/* Classes made from ratings come first, those of the usual rule before the others. 0 is none. */
static size_t
rank_outcome (const IkColumn *column)
{
  static const char *const names[] = { "task", "label|class|condition|group|target", "l[23]",
                                       "l1" };
  size_t rank = 0, n_levels;

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *pattern = g_strdup_printf ("(^|[^a-z])(%s)($|[^a-z0-9])", names[i]);

      if (g_regex_match_simple (pattern, column->field.name, G_REGEX_CASELESS, 0))
        rank = 3 + i;
    }
  n_levels = rank > 0 || column->numbers == NULL ? ik_column_count_levels (column) : 0;
  if (n_levels < 2 || n_levels > MOST_GUESSED_LEVELS)
    return 0;
  return rank > 0 ? rank : n_levels == 2 ? 2 : 1;
}

const char *
ik_roles_guess_outcome (const IkSettings *settings, const IkTable *table)
{
  const char *values = ik_find_both_values (table), *name = NULL;
  size_t best = 0;

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);
      size_t rank = rank_outcome (column);

      /* Of columns whose names say nothing the last wins, as steps add theirs at the end. */
      if ((rank > best || (rank == best && rank == 2)) && column->field.name != values
          && !(column->field.flags & IK_COLUMN_IDENTIFIER) && !ik_column_names_people (column)
          && !ik_roles_include (settings, column))
        {
          best = rank;
          name = column->field.name;
        }
    }
  return name;
}

gboolean
ik_roles_check (const IkSettings *settings, const char *outcome, const IkDataset *data,
                GError **error)
{
  const char *writer = ik_settings_get_text (settings, "writer");
  const char *name = ik_settings_get_text (settings, outcome);

  if (data->from_logs && ik_settings_get_text (settings, "features") == NULL)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("These data are logs, and this analysis needs a table of features. Run "
                       "“Keystroke features” (the command “features”) first, and use its table "
                       "as data."));
  return writer == NULL || name == NULL || !ik_text_equal_folded (writer, name)
         || ik_fail (
             error, IK_ERROR_SETTING,
             _ ("“%s” is chosen as both “%s” and “Writer”. As the writer, choose the column "
                "that says who typed."),
             name, _ (ik_settings_find (settings, outcome)->title));
}

void
ik_note_lone_sessions (const IkTable *table, const char *writer, IkResult *result)
{
  const IkColumn *column = writer != NULL ? ik_table_find_column (table, writer, NULL) : NULL;
  const char *advice = _ ("If some are by the same person, join a roster that names the writers, "
                          "and choose its column as “Writer” (--writer).");

  if (column == NULL)
    ik_result_note (result, _ ("With no column of writers, every row counts as its own writer. %s"),
                    advice);
  else if (ik_column_repeats_session_names (table, column))
    ik_result_warn (result,
                    _ ("Every session counts as its own writer, as “%s” holds only the sessions’ "
                       "names. %s"),
                    writer, advice);
  else if (ik_column_stands_for_sessions (table, column))
    ik_result_note (result,
                    _ ("Every session counts as its own writer, as no two have the same “%s”. %s"),
                    writer, advice);
}

gboolean
ik_roles_allow_feature (const IkSettings *settings, const IkColumn *column)
{
  return (column->numbers != NULL || column->why_text != NULL || column->levels->len == 0)
         && !(column->field.flags & IK_COLUMN_IDENTIFIER) && !ik_column_names_people (column)
         && !ik_roles_include (settings, column);
}

static gboolean
is_known_feature (const IkColumn *column)
{
  return ik_feature_find (column->field.name) != NULL;
}

GPtrArray *
ik_roles_guess_features (const IkSettings *settings, const IkTable *table)
{
  GPtrArray *columns = g_ptr_array_new ();
  size_t n_known = 0;

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    n_known += is_known_feature (ik_table_get_column (table, i));
  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      IkColumn *column = ik_table_get_column (table, i);

      if (n_known >= FEWEST_KNOWN_FEATURES
              ? is_known_feature (column) && !ik_roles_include (settings, column)
              : ik_roles_allow_feature (settings, column))
        g_ptr_array_add (columns, column);
    }
  return columns;
}

void
ik_roles_suggest_features (IkSettings *settings, const GPtrArray *columns)
{
  g_autofree const char **names = g_new0 (const char *, columns->len + 1);

  for (size_t i = 0; i < columns->len; i++)
    names[i] = ((const IkColumn *) columns->pdata[i])->field.name;
  ik_settings_suggest_list (settings, "features", names);
}

static const IkColumn *
find_values (const IkTable *table)
{
  const IkColumn *column = ik_table_find_column (table, "values", NULL);

  return column != NULL && column->numbers == NULL
                 && g_hash_table_contains (column->lookup, "relative")
             ? column
             : NULL;
}

const char *
ik_find_both_values (const IkTable *table)
{
  const IkColumn *column = find_values (table);

  return column != NULL && ik_column_count_levels (column) == 2 ? column->field.name : NULL;
}

gboolean
ik_kind_would_mix_values (const IkKind *kind, const IkSettings *settings, const IkTable *table)
{
  return ik_find_both_values (table) != NULL
         && !ik_column_is_among (find_values (table),
                                 ik_settings_get_list (settings, kind->outcome));
}

/* Any other repeating is being done by the caller, and its columns keep their roles. */
IkResult *
ik_kind_run_for_each_values (const IkKind *kind, const IkSettings *settings, const IkDataset *data,
                             IkProgress *progress, GError **error)
{
  g_autoptr (IkSettings) own = ik_settings_copy (settings);
  IkKind of_one_outcome = *kind;

  of_one_outcome.outcome = NULL;
  ik_settings_set (own, "within", ik_settings_get_list (settings, "for-each"), NULL);
  ik_settings_set (own, "for-each", (const char *[]){ ik_find_both_values (data->table), NULL },
                   NULL);
  if (ik_settings_find (own, "with-all") != NULL)
    ik_settings_reset (own, "with-all");
  return ik_kind_run (&of_one_outcome, own, data, progress, error);
}

void
ik_warn_of_lost_effect (const IkTable *table, const char *writer, const char *outcome,
                        const gint8 *levels, IkResult *result)
{
  const IkColumn *values = find_values (table);
  /* Baselines go by the logs' writers, whoever the analysis takes them to be. */
  const IkColumn *owners = ik_table_find_column (table, "writer", NULL);
  g_autoptr (IkGroups) groups = NULL;
  g_autofree guint32 *seen = NULL; /* per writer, a bit for each level */
  size_t n_writers = 0, n_single = 0;

  if (owners == NULL && writer != NULL)
    owners = ik_table_find_column (table, writer, NULL);
  if (values == NULL || owners == NULL || ik_text_equal_folded (outcome, values->field.name))
    return;
  groups = ik_groups_new (ik_table_get_n_rows (table));
  ik_groups_split (groups, owners);
  seen = g_new0 (guint32, groups->n + 1);
  for (size_t row = 0; row < groups->n_rows; row++)
    if (levels[row] >= 0 && g_strcmp0 (ik_column_get_text (values, row), "relative") == 0)
      seen[groups->of_row[row]] |= 1U << levels[row];
  for (size_t i = 0; i < groups->n; i++)
    {
      n_writers += seen[i] != 0;
      n_single += seen[i] != 0 && (seen[i] & (seen[i] - 1)) == 0;
    }
  if (2 * n_single > n_writers)
    ik_result_warn (result,
                    _ ("These values are relative to each writer’s baseline, and %zu of the %zu "
                       "writers have only one “%s”. Subtracting their baseline subtracts its "
                       "effect too, so go by absolute values."),
                    n_single, n_writers, outcome);
}

char *
ik_name_feature (const char *name)
{
  const IkFeature *feature = ik_feature_find (name);

  return feature != NULL ? ik_feature_dup_title (feature) : g_strdup (name);
}

char *
ik_name_feature_in_full (const char *name)
{
  g_autofree char *plain = ik_name_feature (name);

  return g_str_equal (plain, name) ? g_strdup (name) : g_strdup_printf ("%s (%s)", plain, name);
}

/* A file does not say that it was standardised, but a share above 1 or tiny times give it away. */
IkValueScale
ik_find_value_scale (const IkTable *table)
{
  const IkColumn *values = find_values (table);
  double sum_ms = 0, n_ms = 0;

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);
      const IkFeature *feature =
          column->numbers != NULL ? ik_feature_find (column->field.name) : NULL;
      gboolean is_share = feature != NULL && g_str_equal (feature->unit, "share");
      gboolean is_time = feature != NULL && g_str_equal (feature->unit, "ms");

      for (size_t row = 0; (is_share || is_time) && row < column->numbers->len; row++)
        {
          double size = fabs (ik_column_get_number (column, row));

          if (is_share && size > 1)
            return IK_VALUES_RESCALED;
          sum_ms += is_time && isfinite (size) ? size : 0;
          n_ms += is_time && isfinite (size);
        }
    }
  if (sum_ms < LARGEST_MEAN_Z * n_ms)
    return IK_VALUES_RESCALED;
  return values != NULL && ik_column_count_levels (values) == 1
                 && g_strcmp0 (ik_column_get_text (values, 0), "relative") == 0
             ? IK_VALUES_RELATIVE
             : IK_VALUES_ABSOLUTE;
}

const char *
ik_find_feature_unit (const char *name, IkValueScale scale)
{
  const IkFeature *feature = scale != IK_VALUES_RESCALED ? ik_feature_find (name) : NULL;

  return feature != NULL ? _ (feature->unit) : NULL;
}
