#include "config.h"

#include "bayes/ik-coordinates.h"

#include <math.h>

/* Each positive parameter's unit, as a multiple of its pilot value; chosen by the smallest ESS per
 * gradient and by divergences, and good within a factor of two. A component that holds few rows
 * leaves its spread and shift wide, but not skewed, so those are straight around the pilot value.
 * With few writers their SD has a long tail, which needs the log to reach well above it. */
static const double knees[IK_SLOT_LEVEL] = {
  [IK_SLOT_SIGMA] = 0.4,  [IK_SLOT_SIGMA_DIFF] = 0.35, [IK_SLOT_DELTA] = 0.7,
  [IK_SLOT_SD_LEVEL] = 2, [IK_SLOT_SD_ALPHA] = 0.7,    [IK_SLOT_SD_DELTA] = 0.7,
  [IK_SLOT_SD_ITEM] = 2,
};

/* Chains then start well inside the middle quadrant. */
#define TURN_UNIT 0.5

static void
count (IkCoordinates *self, const IkIntervalLayout *layout)
{
  static const IkBlock slots_sized_as[IK_SLOT_SPARE] = {
    [IK_SLOT_SIGMA] = IK_BLOCK_SIGMA,       [IK_SLOT_SIGMA_DIFF] = IK_BLOCK_SIGMA_DISFLUENT,
    [IK_SLOT_DELTA] = IK_BLOCK_DELTA,       [IK_SLOT_SD_LEVEL] = IK_BLOCK_SD_WRITER,
    [IK_SLOT_SD_ALPHA] = IK_BLOCK_SD_ALPHA, [IK_SLOT_SD_DELTA] = IK_BLOCK_SD_DELTA,
    [IK_SLOT_SD_ITEM] = IK_BLOCK_SD_ITEM,   [IK_SLOT_LEVEL] = IK_BLOCK_BETA,
    [IK_SLOT_ALPHA] = IK_BLOCK_THETA,       [IK_SLOT_TURN] = IK_BLOCK_SD_PHI,
  };
  const size_t *size = layout->size;
  const size_t n_effects[IK_N_SETS] = {
    [IK_SET_LEVELS] = size[IK_BLOCK_U],
    [IK_SET_LOGITS] = size[IK_BLOCK_SD_ALPHA] * size[IK_BLOCK_LOGIT],
    [IK_SET_SLOWDOWNS] = size[IK_BLOCK_OWN_DELTA],
    [IK_SET_SLOPES] = size[IK_BLOCK_OWN_PHI],
    [IK_SET_ITEMS] = size[IK_BLOCK_W],
  };

  for (IkSlot slot = 0; slot < IK_SLOT_SPARE; slot++)
    {
      self->size[slot] =
          slot == IK_SLOT_COEFFICIENT ? layout->n_regressors : size[slots_sized_as[slot]];
      self->start[slot + 1] = self->start[slot] + self->size[slot];
    }
  self->n_positive = self->start[IK_SLOT_LEVEL];
  self->n = self->n_shared = ik_vector_pad (self->start[IK_SLOT_SPARE]);
  self->size[IK_SLOT_SPARE] = self->n_shared - self->start[IK_SLOT_SPARE];
  for (IkEffectSet set = 0; set < IK_N_SETS; set++)
    {
      self->set_start[set] = self->n;
      self->set_size[set] = ik_vector_pad (n_effects[set]);
      self->n += self->set_size[set];
    }
}

/* Sets a positive parameter's unit, and starts it at its pilot value. */
static void
scale_positive (IkCoordinates *self, IkSlot slot, size_t cell, double pilot_value)
{
  size_t i = ik_coordinates_locate (self, slot, cell);

  if (self->size[slot] == 0)
    return;
  self->unit[i] = knees[slot] * pilot_value;
  self->origin[i] = log (expm1 (1 / knees[slot]));
}

static void
scale (IkCoordinates *self, const IkIntervalLayout *layout, const IkPilot *pilot)
{
  double floor = layout->model->mixture ? IK_SIGMA_FLOOR : 0;
  double level_unit = pilot->state->cells[0].sigma_fluent / 2;

  for (size_t i = 0; i < self->n_shared; i++)
    self->unit[i] = 1;
  for (size_t k = 0; k < layout->design->n_cells; k++)
    {
      const IkCellState *cell = &pilot->state->cells[k];

      self->base[ik_coordinates_locate (self, IK_SLOT_SIGMA, k)] = floor;
      scale_positive (self, IK_SLOT_SIGMA, k, cell->sigma_fluent - floor);
      scale_positive (self, IK_SLOT_SIGMA_DIFF, k,
                      (cell->sigma_disfluent - cell->sigma_fluent) / 2);
      scale_positive (self, IK_SLOT_DELTA, k, cell->delta);
      self->base[ik_coordinates_locate (self, IK_SLOT_LEVEL, k)] = pilot->beta[k];
      self->unit[ik_coordinates_locate (self, IK_SLOT_LEVEL, k)] = level_unit;
      if (layout->model->mixture)
        self->base[ik_coordinates_locate (self, IK_SLOT_ALPHA, k)] = pilot->alpha[k];
    }
  scale_positive (self, IK_SLOT_SD_LEVEL, 0, pilot->sd_writer);
  scale_positive (self, IK_SLOT_SD_ALPHA, 0, pilot->sd_alpha);
  scale_positive (self, IK_SLOT_SD_DELTA, 0, pilot->sd_delta);
  scale_positive (self, IK_SLOT_SD_ITEM, 0, pilot->sd_item);
  if (self->size[IK_SLOT_TURN] > 0)
    self->unit[self->start[IK_SLOT_TURN]] = TURN_UNIT;
  for (size_t r = 0; r < layout->n_regressors; r++)
    {
      self->base[self->start[IK_SLOT_COEFFICIENT] + r] = pilot->state->coefficient[r];
      self->unit[self->start[IK_SLOT_COEFFICIENT] + r] = level_unit / pilot->regressor_sd[r];
    }
}

IkCoordinates
ik_coordinates_make (const IkIntervalLayout *layout, const IkPilot *pilot)
{
  IkCoordinates self = { 0 };

  count (&self, layout);
  self.unit = ik_doubles_new (3 * self.n_shared);
  self.base = self.unit + self.n_shared;
  self.origin = self.base + self.n_shared;
  scale (&self, layout, pilot);
  return self;
}

void
ik_coordinates_clear (IkCoordinates *self)
{
  g_clear_pointer (&self->unit, g_aligned_free);
}
