#pragma once

#include "figure/ik-figure.h"
#include "logs/ik-session.h"

/* A longer hold is more likely a stuck key than typing. */
#define IK_LONG_HOLD_MS 2000

/* The events of one session from @first up to @end, of which those in @window count. */
typedef struct
{
  const IkSession *session;
  guint window;
  size_t first, end;
  gboolean has_releases; /* anywhere in that window of the session */
} IkStretch;

typedef enum
{
  IK_STATISTIC_NONE,
  IK_STATISTIC_MEAN,
  IK_STATISTIC_SD,
} IkStatistic;

/* An entry of a set's glossary. All but its name is untranslated. */
typedef struct
{
  const char *name;
  const char *title, *unit, *definition; /* of the quantity, before its statistic is taken */
  IkStatistic statistic;
  const char *family; /* features of one family stand together, and share a figure */
  gboolean is_extra;  /* computed on request only */
} IkFeature;

/* Why a feature has no value. Static, so that equal reasons are equal pointers. */
typedef struct
{
  const char *reason; /* an untranslated sentence */
  gboolean is_of_log; /* no typing could have given a value in such a log */
} IkLack;

typedef struct
{
  double value;       /* NaN if it is missing */
  const IkLack *lack; /* only then */
} IkFeatureValue;

typedef struct
{
  double idle_ms;     /* a longer gap starts a new segment */
  double hold_cap_ms; /* infinite for none */
} IkFeatureOptions;

/* What a measurement rests on. Holds are counted before any cap. */
typedef struct
{
  size_t n_presses, n_long_holds;
  double longest_hold_ms;
} IkPressCount;

/* To add a set of features, write its file and give it a row in ik-feature-set.c. */
typedef struct
{
  const char *name;
  const char *title; /* untranslated */
  size_t n_features;
  const IkFeature *(*get_feature) (size_t index);
  /* Gives every feature a value, over all of @stretches together. Any thread. */
  IkPressCount (*measure) (const IkStretch *stretches, size_t n_stretches,
                           const IkFeatureOptions *options, IkFeatureValue *values);
  /* Optional. Draws the key events that a feature measures: see ik-key-diagram.h. */
  void (*draw) (size_t index, IkPanel *panel);
  /* Its sentences of a methods paragraph. */
  char *(*describe) (const IkFeatureOptions *options);
} IkFeatureSet;

extern const IkFeatureSet ik_affect_set;

/* NULL past the last. */
const IkFeatureSet *ik_feature_set_get_nth (size_t index);

/* The feature of any set that has exactly this name, or NULL. */
const IkFeature *ik_feature_find (const char *name);

/* Its plain name, translated, with its statistic. */
char *ik_feature_dup_title (const IkFeature *self);
