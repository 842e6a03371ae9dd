#pragma once

#include "analyses/ik-feature-roles.h"
#include "differences/ik-difference-tests.h"
#include "differences/ik-group-design.h"
#include "differences/ik-mutual-information.h"
#include "stats/ik-descriptives.h"

#define IK_MOST_RATES 6

#define IK_DISCOVERY_STYLE ((IkStyle){ IK_MARK_RANGE, 0 })
#define IK_NO_DISCOVERY_STYLE ((IkStyle){ IK_MARK_RANGE, IK_INK_MUTED })

typedef enum
{
  IK_TESTED,
  IK_UNTESTED_TEXT,
  IK_UNTESTED_EMPTY,
  IK_UNTESTED_ONE_GROUP,
  IK_UNTESTED_FEW_PAIRS,
  IK_UNTESTED_FEW_VALUES,
  IK_UNTESTED_CONSTANT,
  IK_UNTESTED_EQUAL_DIFFERENCES,
  IK_UNTESTED_NO_SPREAD,
  IK_N_TEST_STATES
} IkTestState;

/* What was found for one feature. */
typedef struct
{
  const IkColumn *column;
  IkObservations samples;
  IkMomentSummary moments[2];
  IkTestState state;
  IkTestResult test;
  IkInformation information;
} IkFinding;

typedef struct
{
  gboolean by_ranks;
  IkAlternative alternative;
  size_t n_permutations;
  guint64 seed;
  double q;                    /* the false discovery rate */
  double rates[IK_MOST_RATES]; /* that one and the others to count at, ascending */
  size_t n_rates;
} IkTestOptions;

/* A comparison of two conditions. It borrows its design, names and columns. */
typedef struct
{
  const IkGroupDesign *design;
  const char *group, *levels[2]; /* the second is NULL if there is but one */
  IkValueScale scale;
  IkTestOptions options;

  size_t n, n_tested;
  IkFinding *all;
  double *adjusted; /* their p values, by Benjamini and Hochberg */
  size_t *order;    /* their places, from the smallest p value on */
} IkFindings;

/* Fills in all that follows the options. Fails only when cancelled. */
gboolean ik_findings_compute (IkFindings *self, const GPtrArray *columns, IkWork *work,
                              GError **error);
void ik_findings_clear (IkFindings *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkFindings, ik_findings_clear)

/* Translated: the effect size's symbol and its name, and the reason for a state, or NULL. */
const char *ik_findings_get_effect_symbol (const IkFindings *self);
const char *ik_findings_get_effect_name (const IkFindings *self);
const char *ik_test_state_get_reason (IkTestState self);

/* Each adds its share of a result. */
void ik_findings_report (const IkFindings *self, IkResult *result);
void ik_findings_add_ranking (const IkFindings *self, IkResult *result);
void ik_findings_add_rainclouds (const IkFindings *self, IkResult *result);
void ik_findings_add_figures (const IkFindings *self, IkResult *result, IkWork *work);
void ik_findings_add_tables (const IkFindings *self, IkResult *result);

/* For IkKind.sum_up: sets the comparisons that are @whole's parts side by side. */
void ik_findings_sum_up (IkResult *whole, const char *label_name);
