/* Steps that keep or sample rows by their writer. */

#include "config.h"

#include "prepare/ik-step-private.h"
#include "stats/ik-random.h"

#define WRITER_SETTING                                                                             \
  {                                                                                                \
    .name = "writer", .title = N_ ("Writers"), .help = N_ ("The column that says who typed"),      \
    .type = IK_SETTING_COLUMN, .flags = IK_SETTING_NEEDED | IK_SETTING_GUESS_WRITER                \
  }
#define SEED_SETTING                                                                               \
  {                                                                                                \
    .name = "seed", .title = N_ ("Seed"), .help = N_ ("The same seed draws the same sample"),      \
    .type = IK_SETTING_INTEGER, .initial = "1", .high = G_MAXINT32                                 \
  }

static IkFactor *
find_writers (const IkStepInput *input, GError **error)
{
  const IkColumn *column = ik_step_find_column (input, "writer", error);

  return column != NULL ? ik_factor_new (column, NULL, IK_CASE_DIFFERENT, NULL) : NULL;
}

/* Rows without a writer go too. */
static IkTable *
keep_writers (const IkTable *table, const IkFactor *writers, const guint8 *kept)
{
  g_autofree guint8 *flags = g_new (guint8, ik_table_get_n_rows (table) + 1);

  for (size_t row = 0; row < ik_table_get_n_rows (table); row++)
    flags[row] = writers->codes[row] >= 0 && kept[writers->codes[row]];
  return ik_table_keep (table, flags);
}

static const IkSetting drop_settings[] = {
  WRITER_SETTING,
  { .name = "by",
    .title = N_ ("In every condition of"),
    .help = N_ ("A writer who lacks one of these conditions is dropped"),
    .type = IK_SETTING_COLUMNS },
  { .name = "least",
    .title = N_ ("Fewest rows"),
    .help = N_ ("That a writer needs"),
    .type = IK_SETTING_INTEGER,
    .initial = "10",
    .low = 1,
    .high = G_MAXINT32 },
  { NULL },
};

static gboolean
has_condition (const GPtrArray *columns, size_t row)
{
  for (size_t i = 0; i < columns->len; i++)
    if (ik_column_is_missing (columns->pdata[i], row))
      return FALSE;
  return TRUE;
}

static IkTable *
drop_writers (const IkStepInput *input, GError **error)
{
  const char *const *by = ik_settings_get_list (input->settings, "by");
  g_autoptr (IkFactor) writers = find_writers (input, error);
  g_autoptr (IkGroups) groups = writers != NULL ? ik_groups_new_by (input->table, by, error) : NULL;
  g_autoptr (GPtrArray) columns = g_ptr_array_new (), dropped = g_ptr_array_new ();
  g_autoptr (GArray) firsts = groups != NULL ? ik_groups_list_firsts (groups) : NULL;
  g_autofree guint32 *sizes = NULL, *n_filled = NULL;
  g_autofree guint8 *kept = NULL;
  g_autofree char *list = NULL;
  size_t n_conditions = 0, least = ik_settings_get_integer (input->settings, "least");

  if (groups == NULL)
    return NULL;
  for (; *by != NULL; by++)
    g_ptr_array_add (columns, (void *) ik_table_find_column (input->table, *by, NULL));
  for (size_t g = 0; g < groups->n; g++)
    n_conditions += has_condition (columns, g_array_index (firsts, guint32, g)) ? 1 : 0;
  ik_groups_split_by_codes (groups, writers->codes, writers->levels->len);
  sizes = g_new0 (guint32, groups->n + 1);
  n_filled = g_new0 (guint32, writers->levels->len + 1);
  kept = g_new0 (guint8, writers->levels->len + 1);
  for (size_t row = 0; row < groups->n_rows; row++)
    if (++sizes[groups->of_row[row]] == least && writers->codes[row] >= 0
        && has_condition (columns, row))
      n_filled[writers->codes[row]]++;
  for (size_t writer = 0; writer < writers->levels->len; writer++)
    {
      kept[writer] = n_filled[writer] == n_conditions;
      if (!kept[writer])
        g_ptr_array_add (dropped, writers->levels->pdata[writer]);
    }
  list = ik_text_list ((const char *const *) dropped->pdata, dropped->len);
  if (dropped->len > 0)
    ik_result_note (input->report, _ ("Dropped for too few rows: %s."), list);
  return keep_writers (input->table, writers, kept);
}

const IkStepKind ik_step_drop_writers = {
  "drop-writers",
  N_ ("Drop Writers"),
  N_ ("Drop those with too few rows, or with a condition missing"),
  N_ ("Dropped the writers with fewer than {least} rows[ in any condition of {by}]"),
  drop_settings,
  drop_writers
};

/* Knuth's selection sampling: of the @n_left still to come, @n_wanted are taken. */
static gboolean
draw_next (IkRandom *random, guint32 *n_wanted, guint32 *n_left)
{
  gboolean taken = gsl_rng_uniform (random) * (*n_left)-- < *n_wanted;

  *n_wanted -= taken ? 1 : 0;
  return taken;
}

static const IkSetting writer_sample_settings[] = {
  WRITER_SETTING,
  { .name = "n",
    .title = N_ ("Writers to keep"),
    .help = N_ ("With all their rows"),
    .type = IK_SETTING_INTEGER,
    .initial = "20",
    .low = 1,
    .high = G_MAXINT32 },
  SEED_SETTING,
  { NULL },
};

static IkTable *
sample_writers (const IkStepInput *input, GError **error)
{
  g_autoptr (IkFactor) writers = find_writers (input, error);
  g_autoptr (IkRandom) random =
      ik_random_new (ik_settings_get_integer (input->settings, "seed"), 0);
  guint32 n_wanted = ik_settings_get_integer (input->settings, "n");
  g_autofree guint8 *kept = NULL;

  if (writers == NULL)
    return NULL;
  kept = g_new (guint8, writers->levels->len + 1);
  for (guint32 writer = 0, n_left = writers->levels->len; n_left > 0; writer++)
    kept[writer] = draw_next (random, &n_wanted, &n_left);
  return keep_writers (input->table, writers, kept);
}

const IkStepKind ik_step_sample_writers = {
  "sample-writers",
  N_ ("Sample Writers"),
  N_ ("Keep a random sample of whole writers"),
  N_ ("Kept a random sample of at most {n} writers (seed {seed})"),
  writer_sample_settings,
  sample_writers
};

static const IkSetting row_sample_settings[] = {
  WRITER_SETTING,
  { .name = "by",
    .title = N_ ("Conditions"),
    .help = N_ ("Each writer is sampled in each of these"),
    .type = IK_SETTING_COLUMNS },
  { .name = "n",
    .title = N_ ("Rows to keep"),
    .help = N_ ("Per writer and condition"),
    .type = IK_SETTING_INTEGER,
    .initial = "100",
    .low = 1,
    .high = G_MAXINT32 },
  SEED_SETTING,
  { NULL },
};

static IkTable *
sample_rows (const IkStepInput *input, GError **error)
{
  g_autoptr (IkFactor) writers = find_writers (input, error);
  g_autoptr (IkGroups) groups =
      writers != NULL
          ? ik_groups_new_by (input->table, ik_settings_get_list (input->settings, "by"), error)
          : NULL;
  g_autoptr (IkRandom) random =
      ik_random_new (ik_settings_get_integer (input->settings, "seed"), 0);
  guint32 n_each = ik_settings_get_integer (input->settings, "n");
  g_autofree guint32 *n_left = NULL, *n_wanted = NULL;
  g_autofree guint8 *flags = NULL;

  if (groups == NULL)
    return NULL;
  ik_groups_split_by_codes (groups, writers->codes, writers->levels->len);
  n_left = g_new0 (guint32, groups->n + 1);
  n_wanted = g_new0 (guint32, groups->n + 1);
  flags = g_new (guint8, groups->n_rows + 1);
  for (size_t row = 0; row < groups->n_rows; row++)
    {
      n_left[groups->of_row[row]]++;
      n_wanted[groups->of_row[row]] = n_each;
    }
  for (size_t row = 0; row < groups->n_rows; row++)
    flags[row] = draw_next (random, &n_wanted[groups->of_row[row]], &n_left[groups->of_row[row]]);
  return ik_table_keep (input->table, flags);
}

const IkStepKind ik_step_sample_rows = {
  "sample-rows",
  N_ ("Sample Rows"),
  N_ ("Keep a random sample of each writer’s rows"),
  N_ ("Kept a random sample of at most {n} rows per writer[ and condition of {by}] (seed {seed})"),
  row_sample_settings,
  sample_rows
};
