#include "config.h"

#include "figure/ik-scale.h"

#include <math.h>

#define MARGIN 0.05
/* An axis stays this far inside the range of doubles, so that its span and steps do too. */
#define FURTHEST 1e300

static double
transform (const IkScale *self, double value)
{
  return self->logarithmic ? log10 (value) : value;
}

IkScale
ik_scale_make (const IkPanel *panel, const IkAxis *axis)
{
  IkScale self = { .logarithmic = axis->logarithmic };
  double low = INFINITY, high = -INFINITY, margin;

  if (axis->categories != NULL)
    return (IkScale){ .low = g_strv_length (axis->categories) - 0.4, .high = -0.6 };
  for (size_t i = 0; i < panel->layers->len && (isnan (axis->low) || isnan (axis->high)); i++)
    {
      const IkLayer *layer = panel->layers->pdata[i];
      const double *values = axis == &panel->x ? layer->x : layer->y;

      for (size_t j = 0; j < layer->n; j++)
        if (isfinite (values[j]))
          {
            low = MIN (low, values[j]);
            high = MAX (high, values[j]);
          }
    }
  low = transform (&self, isnan (axis->low) ? low : axis->low);
  high = transform (&self, isnan (axis->high) ? high : axis->high);
  low = isfinite (low) ? CLAMP (low, -FURTHEST, FURTHEST) : low;
  high = isfinite (high) ? CLAMP (high, -FURTHEST, FURTHEST) : high;
  if (!(isfinite (high - low) && high - low > fmax (1e-9 * fabs (high), 1 / FURTHEST)))
    {
      self.low = isfinite (low) ? low - fmax (0.5, fabs (low) / 2) : 0;
      self.high = isfinite (low) ? 2 * low - self.low : 1;
      return self;
    }
  margin = MARGIN * (high - low);
  self.low = low - (isnan (axis->low) ? margin : 0);
  self.high = high + (isnan (axis->high) ? margin : 0);
  return self;
}

double
ik_scale_place (const IkScale *self, double value)
{
  double share = (transform (self, value) - self->low) / (self->high - self->low);

  /* Far points are clipped away, but would overflow Cairo's fixed-point coordinates first. */
  return self->from + CLAMP (share, -20, 20) * (self->to - self->from);
}

/* Counts past IK_MOST_TICKS without storing, so that the caller sees that there are too many. */
static void
add_tick (IkTicks *ticks, double value)
{
  if (ticks->n < IK_MOST_TICKS)
    ticks->values[ticks->n] = value;
  ticks->n++;
}

static IkTicks
choose_even_ticks (double low, double high, size_t n_most)
{
  static const double multiples[] = { 1, 2, 5 };
  int first_power = (int) floor (log10 ((high - low) / (double) n_most));

  for (int i = 0;; i++)
    {
      int power = first_power + i / 3;
      double step = multiples[i % 3] * pow (10, power);
      double first = ceil (low / step - 1e-9);
      double n = floor (high / step + 1e-9) - first + 1;
      IkTicks ticks = { .decimals = MAX (0, -power) };

      if (n > (double) n_most)
        continue;
      while ((double) ticks.n < n)
        add_tick (&ticks, (first + (double) ticks.n) * step);
      return ticks;
    }
}

static IkTicks
choose_log_ticks (double low, double high, size_t n_most)
{
  static const double patterns[][4] = { { 1, 2, 5 }, { 1, 3 }, { 1 } };

  for (int attempt = 0;; attempt++)
    {
      int n_decades = MAX (1, attempt - 1);
      IkTicks ticks = { 0 };

      for (int power = (int) floor (low / n_decades) * n_decades; power <= high; power += n_decades)
        for (const double *multiple = patterns[MIN (attempt, 2)]; *multiple > 0; multiple++)
          if (power + log10 (*multiple) >= low && power + log10 (*multiple) <= high)
            {
              add_tick (&ticks, *multiple * pow (10, power));
              ticks.decimals = MAX (ticks.decimals, -power);
            }
      if (ticks.n <= n_most)
        return ticks;
    }
}

IkTicks
ik_scale_choose_ticks (const IkScale *self, size_t n_most)
{
  n_most = CLAMP (n_most, 2, IK_MOST_TICKS);
  if (!self->logarithmic)
    return choose_even_ticks (self->low, self->high, n_most);
  if (self->high - self->low < 0.8)
    return choose_even_ticks (pow (10, self->low), pow (10, self->high), n_most);
  return choose_log_ticks (self->low, self->high, n_most);
}
