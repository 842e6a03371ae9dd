#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-kind.h"
#include "base/ik-text.h"
#include "bayes/ik-simulation.h"
#include "measures/ik-location.h"

#define N_WRITERS 30

static const IkSetting settings[] = {
  { .name = "seed",
    .title = N_ ("Seed"),
    .help = N_ ("Another seed simulates other writers"),
    .type = IK_SETTING_INTEGER,
    .initial = "1",
    .high = G_MAXINT32 },
  { NULL },
};

/* Round values of the size that studies of adult essay writing find. */
static const IkSimulatedCell cells[] = {
  [IK_LOCATION_WITHIN_WORD] = { { .mu = 5,
                                  .sigma_fluent = 0.3,
                                  .logit = -2.2,
                                  .delta = 0.7,
                                  .sigma_disfluent = 0.7 },
                                400 },
  [IK_LOCATION_BEFORE_WORD] = { { .mu = 5,
                                  .sigma_fluent = 0.3,
                                  .logit = 0.2,
                                  .delta = 1.2,
                                  .sigma_disfluent = 0.8 },
                                120 },
  [IK_LOCATION_BEFORE_SENTENCE] = { { .mu = 5,
                                      .sigma_fluent = 0.3,
                                      .logit = 1.3,
                                      .delta = 2,
                                      .sigma_disfluent = 1 },
                                    25 },
};

static IkTable *
simulate_table (guint64 seed)
{
  static const IkField fields[] = { { "writer" },
                                    { "location" },
                                    { "interval", NULL, IK_COLUMN_NUMBER } };
  IkSimulation simulation = { .model = ik_interval_model_find ("text-mixture"),
                              .cells = cells,
                              .n_cells = G_N_ELEMENTS (cells),
                              .n_writers = N_WRITERS,
                              .sd_writer = 0.2,
                              .sd_alpha = 0.6,
                              .seed = seed };
  g_autoptr (GArray) rows = ik_simulate (&simulation);
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < rows->len; i++)
    {
      const IkObservation *row = &g_array_index (rows, IkObservation, i);
      g_autofree char *writer = g_strdup_printf ("simulated-%02u", row->writer + 1);

      ik_table_push_text (table, writer);
      ik_table_push_text (table, ik_location_get_name (row->cell));
      ik_table_push_number (table, fmax (1, round (row->interval_ms)));
    }
  return table;
}

static IkResult *
run (const IkSettings *values, const IkDataset *data, IkProgress *progress, GError **error)
{
  IkResult *result = ik_result_new (NULL, _ ("Simulated example"));
  IkTable *table = simulate_table (ik_settings_get_integer (values, "seed"));
  g_autofree char *n_rows = ik_format_fixed ((double) ik_table_get_n_rows (table), 0);

  result->headline = g_strdup_printf (
      _ ("%s simulated intervals from %d writers at three text locations."), n_rows, N_WRITERS);
  ik_result_note (result,
                  _ ("Nobody typed these data. They are drawn from the mixture model, with a "
                     "fluent interval of %.0f ms."),
                  exp (cells[0].typical.mu));
  ik_result_explain (result, _ ("The data were simulated from the mixture model, with seed %s."),
                     ik_settings_get_text (values, "seed"));
  ik_result_offer_data (result, table, FALSE);
  ik_result_add (result,
                 (IkItem){ "intervals", _ ("Intervals"), _ ("Simulated times between keys, in ms."),
                           IK_ITEM_FILE_ONLY, table });
  return result;
}

const IkKind ik_kind_example = {
  .name = "example",
  .title = N_ ("Simulated example"),
  .summary = N_ ("Simulate the intervals of 30 writers at three text locations"),
  .settings = settings,
  .run = run,
};
