#include "config.h"

#include "differences/ik-false-discovery.h"

#include <math.h>

static int
compare_places (const void *a, const void *b, void *values)
{
  double x = ((const double *) values)[*(const size_t *) a],
         y = ((const double *) values)[*(const size_t *) b];

  return isnan (x) || isnan (y) ? !isnan (y) - !isnan (x) : (x > y) - (x < y);
}

size_t *
ik_order_ascending (const double *values, size_t n)
{
  GArray *order = g_array_sized_new (TRUE, FALSE, sizeof (size_t), n);

  for (size_t i = 0; i < n; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_places, (void *) values);
  return (void *) g_array_free (order, FALSE);
}

void
ik_adjust_false_discovery (const double *p, size_t n, double *adjusted)
{
  g_autofree size_t *order = ik_order_ascending (p, n);
  size_t n_tests = n;
  double lowest = 1;

  while (n_tests > 0 && isnan (p[order[n_tests - 1]]))
    adjusted[order[--n_tests]] = NAN;
  for (size_t rank = n_tests; rank > 0; rank--)
    {
      lowest = fmin (lowest, p[order[rank - 1]] * ((double) n_tests / (double) rank));
      adjusted[order[rank - 1]] = lowest;
    }
}

/* A p value that lies on the line counts, whichever way its product was rounded. */
gboolean
ik_is_discovery (double adjusted, double q)
{
  return adjusted <= q * (1 + 1e-14);
}

size_t
ik_count_discoveries (const double *adjusted, size_t n, double q)
{
  size_t count = 0;

  for (size_t i = 0; i < n; i++)
    count += ik_is_discovery (adjusted[i], q);
  return count;
}
