#include "config.h"

#include "table/ik-column-profile.h"

#include <math.h>

#include "table/ik-factor.h"

static void
profile_numbers (IkColumnProfile *self, const double *values, size_t n)
{
  double sum = 0, low, span;

  for (size_t i = 0; i < n; i++)
    if (isfinite (values[i]))
      {
        self->low = values[i] >= self->low ? self->low : values[i];
        self->high = values[i] <= self->high ? self->high : values[i];
        sum += values[i];
      }
    else
      self->n_missing += isnan (values[i]) ? 1 : 0;
  if (isnan (self->low))
    return;
  /* Where the mean falls in the first bar or two, even bars would show nothing else. */
  self->logarithmic =
      self->low >= 0 && self->high > 100 && sum / (double) (n - self->n_missing) < self->high / 10;
  low = self->logarithmic ? log1p (self->low) : self->low;
  span = (self->logarithmic ? log1p (self->high) : self->high) - low;
  self->n_bars = span > 0 ? IK_N_PROFILE_BARS : 1;
  for (size_t i = 0; i < n; i++)
    if (isfinite (values[i]))
      {
        double share = ((self->logarithmic ? log1p (values[i]) : values[i]) - low) / span;

        self->bars[share > 0 ? (size_t) fmin (share * IK_N_PROFILE_BARS, IK_N_PROFILE_BARS - 1)
                             : 0]++;
      }
}

static void
profile_levels (IkColumnProfile *self, const IkColumn *column)
{
  g_autoptr (IkFactor) factor = ik_factor_new (column, NULL, IK_CASE_DIFFERENT, NULL);

  self->n_levels = factor->levels->len;
  self->n_bars = MIN (self->n_levels, IK_N_PROFILE_BARS);
  for (size_t row = 0; row < column->codes->len; row++)
    if (factor->codes[row] < 0)
      self->n_missing++;
    else if (factor->codes[row] < IK_N_PROFILE_BARS)
      self->bars[factor->codes[row]]++;
}

IkColumnProfile
ik_column_profile (const IkColumn *column)
{
  IkColumnProfile self = { .low = NAN, .high = NAN };
  double highest = 1;

  if (column->numbers != NULL)
    profile_numbers (&self, (const void *) column->numbers->data, column->numbers->len);
  else
    profile_levels (&self, column);
  for (size_t i = 0; i < self.n_bars; i++)
    highest = fmax (highest, self.bars[i]);
  for (size_t i = 0; i < self.n_bars; i++)
    self.bars[i] /= highest;
  return self;
}
