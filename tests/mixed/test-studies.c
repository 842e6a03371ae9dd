#include "config.h"

#include "test-studies.h"

#include <math.h>

#include "base/ik-text.h"
#include "export/ik-csv.h"

static IkTable *
start_table (size_t n_features)
{
  g_autofree IkField *fields = g_new0 (IkField, 3 + n_features);

  fields[0].name = "writer";
  fields[1].name = "school";
  fields[2].name = "genre";
  for (size_t i = 0; i < n_features; i++)
    {
      g_autofree char *name = g_strdup_printf ("y%zu", i);

      fields[3 + i] = (IkField){ ik_text_intern (name), NULL, IK_COLUMN_NUMBER };
    }
  return ik_table_new (fields, 3 + n_features);
}

IkTable *
simulate_study (Study study, IkRandom *random)
{
  static const char *const schools[] = { "a", "b" }, *const genres[] = { "x", "y", "z" };
  IkTable *table = start_table (study.n_features);
  g_autofree double *own = g_new0 (double, study.n_features);

  for (size_t w = 0; w < study.n_writers; w++)
    {
      g_autofree char *writer = g_strdup_printf ("w%zu", w);
      size_t n =
          study.fewest
          + (size_t) (pow (gsl_rng_uniform (random), 2) * (double) (study.most - study.fewest + 1));

      for (size_t i = 0; i < study.n_features; i++)
        own[i] = ik_random_normal (random, 0, 1) * study.sd_writer;
      for (size_t session = 0; session < n; session++)
        {
          size_t genre = gsl_rng_uniform_int (random, 3);
          double mean = study.offset + study.effect * ((double) (w % 2) - 0.5 * (double) genre);

          ik_table_push_text (table, writer);
          ik_table_push_text (table, schools[w % 2]);
          ik_table_push_text (table, genres[genre]);
          for (size_t i = 0; i < study.n_features; i++)
            ik_table_push_number (table,
                                  gsl_rng_uniform (random) < study.missing_share
                                      ? NAN
                                      : study.unit * ik_random_normal (random, mean + own[i], 1));
        }
    }
  return table;
}

IkResult *
analyse (const IkKind *kind, IkTable *table, const char *words, size_t n_threads)
{
  g_autoptr (IkSettings) settings = ik_settings_new (kind->settings);
  g_autoptr (IkDataset) data = ik_dataset_new (table, FALSE, NULL, (const char *[]){ NULL });
  g_autoptr (IkProgress) progress = ik_progress_new (n_threads);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) options = g_strsplit_set (words, " =", -1);
  IkResult *result;

  for (char **option = options; *option != NULL; option += 2)
    g_assert_true (ik_settings_parse (settings, option[0], option[1], NULL));
  result = ik_kind_run (kind, settings, data, progress, &error);
  g_assert_no_error (error);
  return result;
}

void
write_table (const IkTable *table, const char *path)
{
  g_autoptr (GBytes) bytes = ik_table_to_delimited (table, ',', '.');

  g_assert_true (g_file_set_contents (path, g_bytes_get_data (bytes, NULL),
                                      (gssize) g_bytes_get_size (bytes), NULL));
}
