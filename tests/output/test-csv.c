#include "config.h"

#include <math.h>

#include "export/ik-csv.h"
#include "table/ik-delimited.h"

static void
test_tables_read_back_exactly (void)
{
  static const IkField fields[] = { { "name" }, { "value", NULL, IK_COLUMN_NUMBER } };
  static const char *const names[] = { "plain",      "a,b",   "a;b", "say \"so\"",
                                       "two\nlines", "Größe", "a\tb" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (IkTable) table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t row = 0; row < 500; row++)
    {
      ik_table_push_text (table, names[row % G_N_ELEMENTS (names)]);
      ik_table_push_number (table, row % 50 == 9 ? NAN
                                                 : ldexp (g_rand_double_range (random, -1, 1),
                                                          g_rand_int_range (random, -60, 60)));
    }
  for (const char *separator = ",\t"; *separator != '\0'; separator++)
    {
      g_autoptr (GBytes) text =
          ik_table_to_delimited (table, *separator, *separator == ',' ? '.' : ',');
      g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (IkTable) back = ik_delimited_read (text, 0, notes, NULL, NULL);

      g_assert_cmpuint (ik_table_get_n_rows (back), ==, ik_table_get_n_rows (table));
      for (size_t row = 0; row < ik_table_get_n_rows (table); row++)
        {
          double written = ik_column_get_number (ik_table_get_column (table, 1), row);
          double read = ik_column_get_number (ik_table_get_column (back, 1), row);

          g_assert_cmpstr (ik_column_get_text (ik_table_get_column (back, 0), row), ==,
                           names[row % G_N_ELEMENTS (names)]);
          g_assert_true (read == written || (isnan (read) && isnan (written)));
        }
    }
}

static void
test_formulas_and_codes_stay_text (void)
{
  static const char input[] = "=name,code\n=1+1,007\n@x,8\n-2+3,-9\n+a,0.5\n";
  static const char expected[] = "'=name,code\n'=1+1,007\n'@x,8\n'-2+3,-9\n'+a,0.5\n";
  g_autoptr (GBytes) text = g_bytes_new_static (input, strlen (input));
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (IkTable) table = ik_delimited_read (text, 0, notes, NULL, NULL);
  g_autoptr (GBytes) written = ik_table_to_delimited (table, ',', '.');

  g_assert_cmpmem (g_bytes_get_data (written, NULL), g_bytes_get_size (written), expected,
                   strlen (expected));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/round-trip", test_tables_read_back_exactly);
  g_test_add_func ("/csv/formulas", test_formulas_and_codes_stay_text);
  return g_test_run ();
}
