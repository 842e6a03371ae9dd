#pragma once

#include "analyses/ik-settings.h"
#include "bayes/ik-simulation.h"

#define IK_MOST_SIMULATED_CELLS 12
#define IK_MOST_SAMPLE_SIZES 8

/* The settings of ik_kind_simulate. */
extern const IkSetting ik_scenario_settings[];

/* A planned study, and the truth that it would be drawn from. */
typedef struct
{
  IkIntervalModel model;
  IkSimulatedCell cells[IK_MOST_SIMULATED_CELLS];
  IkSimulation values; /* without its pointers, writers and seed */
  size_t n_writers[IK_MOST_SAMPLE_SIZES], n_sizes;
  size_t n_repetitions;
  double clock_ms; /* 0: unrounded */
  guint64 seed;
} IkScenario;

gboolean ik_scenario_read (IkScenario *self, const IkSettings *settings, GError **error);

/* One data set, with the columns writer, condition, position and interval. Any thread. */
IkTable *ik_scenario_draw (const IkScenario *self, size_t size, size_t repetition);

/* Those of ik_kind_fit that fit the true model and the @others to such a table. */
IkSettings *ik_scenario_dup_fit_settings (const IkScenario *self, const char *const *others);
