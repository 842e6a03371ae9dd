/* Steps that bring in other data of the project. */

#include "config.h"

#include "prepare/ik-key-guess.h"
#include "prepare/ik-step-private.h"
#include "prepare/ik-unmatched.h"

static const IkChoice unmatched_actions[] = {
  { "keep", N_ ("Keep, with empty cells"), N_ ("keeping") },
  { "drop", N_ ("Drop"), N_ ("dropping") },
  { NULL },
};

static const IkSetting join_settings[] = {
  { .name = "data",
    .title = N_ ("Table to join"),
    .help = N_ ("Open it in this project first"),
    .type = IK_SETTING_DATA,
    .flags = IK_SETTING_NEEDED },
  { .name = "keys",
    .title = N_ ("Keys here"),
    .help = N_ ("The columns whose values must match"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_NEEDED },
  { .name = "other-keys",
    .title = N_ ("Keys there"),
    .help = N_ ("The same in the table to join, chosen in the same order"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_NEEDED | IK_SETTING_OF_OTHER },
  { .name = "unmatched",
    .title = N_ ("Unmatched rows"),
    .help = N_ ("Rows here whose key is not there"),
    .type = IK_SETTING_CHOICE,
    .initial = "keep",
    .choices = unmatched_actions },
  { NULL },
};

/* A column of text with a value of its own in most rows; or NULL. */
static const char *
find_likely_key (const IkTable *table)
{
  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);

      if (column->numbers == NULL
          && 2 * ik_column_count_levels (column) > ik_table_get_n_rows (table))
        return column->field.name;
    }
  return NULL;
}

/* Where most rows share their key, the key is at fault and not the rows. */
static void
name_keys_tried (const IkStepInput *input, gboolean has_repeats, GError **error)
{
  const char *const *keys = ik_settings_get_list (input->settings, "keys");
  const char *const *other_keys = ik_settings_get_list (input->settings, "other-keys");
  g_autofree char *ours = ik_text_list (keys, g_strv_length ((GStrv) keys));
  g_autofree char *theirs = ik_text_list (other_keys, g_strv_length ((GStrv) other_keys));
  size_t n_keys = ik_count_keys (input->other, other_keys);
  const char *likely = find_likely_key (input->other);

  if (n_keys == 0 || error == NULL || !g_error_matches (*error, IK_ERROR, IK_ERROR_DATA))
    return;
  if (has_repeats && n_keys > 1 && 2 * n_keys <= ik_table_get_n_rows (input->other)
      && likely != NULL)
    {
      g_clear_error (error);
      ik_fail (error, IK_ERROR_DATA,
               _ ("Many rows there have the same key. If “%s” is their key, choose it, and see "
                  "that its values are spelt as in these data."),
               likely);
    }
  g_prefix_error (error, _ ("Tried %s here against %s in the table to join. "), ours, theirs);
}

static IkTable *
join (const IkStepInput *input, GError **error)
{
  const char *const *other_keys = ik_settings_get_list (input->settings, "other-keys");
  g_autoptr (IkMatch) match =
      ik_match_new (input->table, ik_settings_get_list (input->settings, "keys"), input->other,
                    other_keys, error);
  gboolean keeps = ik_settings_get_choice (input->settings, "unmatched") == 0;
  g_autoptr (IkTable) joined = NULL;
  g_autofree guint8 *flags = NULL;

  if (match == NULL
      || !ik_match_report (match, ik_table_get_n_rows (input->other), keeps, input->report, error))
    {
      name_keys_tried (input, match == NULL, error);
      return NULL;
    }
  joined = ik_table_append_matched (input->table, input->other, other_keys, match->right_rows);
  flags = g_new (guint8, match->right_rows->len + 1);
  for (size_t row = 0; row < match->right_rows->len; row++)
    flags[row] = keeps || g_array_index (match->right_rows, guint32, row) != IK_NO_ROW;
  return ik_table_keep (joined, flags);
}

/* Fills in the setting @wanted with columns of @to, to match those of @from that @given names. */
static void
guess_counterparts (IkSettings *settings, const char *given, const IkTable *from,
                    const char *wanted, const IkTable *to)
{
  const char *const *keys = ik_settings_get_list (settings, given);
  g_autofree const char **names = g_new0 (const char *, g_strv_length ((GStrv) keys) + 1);

  for (size_t i = 0; keys[i] != NULL; i++)
    {
      const IkColumn *key = ik_table_find_column (from, keys[i], NULL);

      names[i] = key != NULL ? ik_guess_counterpart (key, to) : NULL;
      if (names[i] == NULL)
        return;
    }
  if (names[0] != NULL)
    ik_settings_suggest_list (settings, wanted, names);
}

static void
guess_keys (IkSettings *settings, const IkTable *table, const IkTable *other)
{
  const char *ours[3], *theirs[3];

  if (other == NULL)
    return;
  if (ik_settings_is_open (settings, "keys"))
    guess_counterparts (settings, "other-keys", other, "keys", table);
  else if (ik_settings_is_open (settings, "other-keys"))
    guess_counterparts (settings, "keys", table, "other-keys", other);
  if (!ik_guess_join_keys (table, other, ours, theirs))
    return;
  ik_settings_suggest_list (settings, "keys", ours);
  ik_settings_suggest_list (settings, "other-keys", theirs);
}

const IkStepKind ik_step_join = { "join",
                                  N_ ("Join by Key"),
                                  N_ ("Add the columns of a roster, or of ratings or scores"),
                                  N_ ("Joined {data} by {keys}, {unmatched} rows without a match"),
                                  join_settings,
                                  join,
                                  guess_keys };

static const IkSetting stack_settings[] = {
  { .name = "data",
    .title = N_ ("Table to add"),
    .help = N_ ("Its rows go below these. Columns are matched by name."),
    .type = IK_SETTING_DATA,
    .flags = IK_SETTING_NEEDED },
  { .name = "label",
    .title = N_ ("Column of origin"),
    .help = N_ ("Optional: a new column that holds 1 for these rows and 2 for those"),
    .type = IK_SETTING_TEXT },
  { NULL },
};

static void
list_strangers (const IkTable *table, const IkTable *other, GPtrArray *names)
{
  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    if (ik_table_find_column (other, ik_table_get_column (table, i)->field.name, NULL) == NULL)
      g_ptr_array_add (names, (char *) ik_table_get_column (table, i)->field.name);
}

static IkTable *
stack (const IkStepInput *input, GError **error)
{
  const char *label = ik_settings_get_text (input->settings, "label");
  g_autoptr (GPtrArray) strangers = g_ptr_array_new ();
  g_autofree char *list = NULL;

  list_strangers (input->table, input->other, strangers);
  list_strangers (input->other, input->table, strangers);
  list = ik_text_list ((const char *const *) strangers->pdata, strangers->len);
  if (strangers->len > 0)
    ik_result_note (
        input->report,
        _ ("Only one of the stacked tables has %s, so the other’s rows are empty there."), list);
  return ik_tables_stack ((const IkTable *[]){ input->table, input->other }, 2, label,
                          label != NULL ? (const char *[]){ "1", "2" } : NULL);
}

const IkStepKind ik_step_stack = { "stack",
                                   N_ ("Stack"),
                                   N_ ("Add the rows of another table"),
                                   N_ ("Added the rows of {data}"),
                                   stack_settings,
                                   stack };
