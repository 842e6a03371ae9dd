/* bench-mixed N_WRITERS MISSING_SHARE PATH: simulates 41 features of about 10 sessions a writer,
 * writes them to PATH, and prints the rows and the median wall and CPU seconds of both analyses. */

#include "config.h"

#include <stdio.h>
#include <time.h>

#include "base/ik-startup.h"
#include "stats/ik-order.h"
#include "test-studies.h"

#define N_RUNS 9

int
main (int argc, char **argv)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  g_autoptr (IkTable) table = NULL;
  double wall_s[N_RUNS], cpu_s[N_RUNS];

  if (argc != 4)
    return EXIT_FAILURE;
  ik_startup ();
  table = simulate_study ((Study){ g_ascii_strtoull (argv[1], NULL, 10), 41, 2, 27, 0.6, 0.1,
                                   g_ascii_strtod (argv[2], NULL), 5, 1 },
                          random);
  write_table (table, argv[3]);
  for (size_t i = 0; i < N_RUNS; i++)
    {
      gint64 start_us = g_get_monotonic_time ();
      clock_t start = clock ();

      ik_result_unref (analyse (&ik_kind_stability, table, "", 0));
      ik_result_unref (analyse (&ik_kind_context, table, "factors=school,genre", 0));
      wall_s[i] = (double) (g_get_monotonic_time () - start_us) / G_USEC_PER_SEC;
      cpu_s[i] = (double) (clock () - start) / CLOCKS_PER_SEC;
    }
  printf ("%zu %s", ik_table_get_n_rows (table),
          ik_number_spell (ik_select_quantile (wall_s, N_RUNS, 0.5),
                           (char[G_ASCII_DTOSTR_BUF_SIZE]){ 0 }));
  printf (" %s\n", ik_number_spell (ik_select_quantile (cpu_s, N_RUNS, 0.5),
                                    (char[G_ASCII_DTOSTR_BUF_SIZE]){ 0 }));
  return EXIT_SUCCESS;
}
