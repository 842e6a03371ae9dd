#pragma once

#include "mixed/ik-repeated-measures.h"

/* A factor in treatment coding. */
typedef struct
{
  const char *name;
  GPtrArray *levels;  /* those with rows in the model; it borrows them */
  size_t reference;   /* among those */
  size_t first_term;  /* of the other levels, in their order */
  size_t first_level; /* among the levels of all factors */
} IkContextFactor;

typedef struct
{
  char *name;        /* factor[level] */
  const char *label; /* for figures: the name, or its level alone where that says enough */
  size_t factor;
} IkContextTerm;

typedef enum
{
  IK_EFFECT_ESTIMATED,
  IK_EFFECT_ENTANGLED, /* estimated, but it holds part of an aliased term's effect */
  IK_EFFECT_ALIASED,
  IK_EFFECT_NO_LEVEL,
  IK_EFFECT_NO_REFERENCE,
  IK_EFFECT_NO_FIT,
  IK_N_EFFECT_STATES
} IkEffectState;

/* NaN where there is none. */
typedef struct
{
  double value, se;
} IkMixedEstimate;

typedef struct
{
  IkEffectState state;
  IkMixedEstimate estimate;
  double p, p_adjusted;
} IkEffect;

/* Of all of a factor's terms at once. NaN where there is none. */
typedef struct
{
  double f, df, df_residual;
  double p, p_adjusted; /* the latter across features and factors */
} IkFactorTest;

/* What was found for one feature. */
typedef struct
{
  IkMixedEstimate intercept;
  IkEffect *effects;      /* per term; the first, the intercept's, is unused */
  IkMixedEstimate *means; /* marginal, per level of each factor */
  IkFactorTest *tests;    /* per factor */
  gboolean is_log;
  gboolean is_doubtful_log; /* named like one, but with values of 0 or less */
  IkFigure *residuals;      /* NULL without a fit */
} IkContextFinding;

typedef struct
{
  const IkRepeatedMeasures *measures;
  double q;
  gboolean as_published; /* then p values count unadjusted */

  IkContextFactor *factors;
  IkContextTerm *terms;
  size_t n_levels;
  IkMixedLayout layout;  /* has the numbers of factors and terms */
  IkMixedDesign *design; /* of a feature without gaps */

  IkRemlFit *fits; /* these two per feature */
  IkContextFinding *findings;
} IkContext;

/* Fills in the factors, terms and design, and says in @result what it had to leave out. */
gboolean ik_context_lay_out (IkContext *self, const char *const *references, IkResult *result,
                             GError **error);
/* Fills in the rest. @logs names more columns that are logs. Fails only when cancelled. */
gboolean ik_context_fit (IkContext *self, const char *const *logs, IkWork *work, GError **error);
void ik_context_clear (IkContext *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkContext, ik_context_clear)

/* 0 for the reference. */
static inline size_t
ik_context_factor_get_term (const IkContextFactor *self, size_t level)
{
  return level == self->reference ? 0 : self->first_term + level - (level > self->reference);
}

/* The end of its 95% interval on the side of @sign. */
static inline double
ik_mixed_estimate_get_bound (IkMixedEstimate self, double sign)
{
  return self.value + sign * 1.959963984540054 * self.se;
}

gboolean ik_context_is_significant (const IkContext *self, const IkEffect *effect);
/* The term of @feature with the largest |z|; 0 if none was estimated. */
size_t ik_context_find_clearest_term (const IkContext *self, size_t feature);
/* exp (@difference) − 1 in percent; NaN unless @feature is a log. */
double ik_context_get_percent (const IkContext *self, size_t feature, double difference);

/* Of a fitted model. Any thread. */
IkFactorTest ik_context_test_factor (const IkContextFactor *factor, const IkMixedModel *model);
void ik_context_adjust_factor_tests (IkContext *self);
/* By the factor's test; or, as published, by any of its terms. */
gboolean ik_context_varies_with (const IkContext *self, size_t feature, size_t factor);

/* Names a factor that has too many levels to be one, and fails if that left nothing to fit. */
gboolean ik_context_check_levels (const IkContext *self, IkResult *result, GError **error);

/* Of a fitted model. Any thread. */
IkFigure *ik_residual_figure_new (const IkMixedModel *model);

/* Each adds its share of a result. */
void ik_context_report (const IkContext *self, IkResult *result);
void ik_context_add_tables (const IkContext *self, IkResult *result);
void ik_context_add_grid_figures (const IkTable *effects, IkResult *result);
/* For the rows of the tables “ranking” and “models”, which list the features in @order. */
void ik_context_add_row_figures (const IkContext *self, const size_t *order, IkResult *result);
