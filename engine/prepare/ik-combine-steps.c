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
    return NULL;
  joined = ik_table_append_matched (input->table, input->other, other_keys, match->right_rows);
  flags = g_new (guint8, match->right_rows->len + 1);
  for (size_t row = 0; row < match->right_rows->len; row++)
    flags[row] = keeps || g_array_index (match->right_rows, guint32, row) != IK_NO_ROW;
  return ik_table_keep (joined, flags);
}

static void
guess_keys (IkSettings *settings, const IkTable *table, const IkTable *other)
{
  const char *ours[3], *theirs[3];

  if (other == NULL || !ik_guess_join_keys (table, other, ours, theirs))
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
