#pragma once

#include <math.h>

#include "figure/ik-figure.h"
#include "measures/ik-activity.h"

/* A longer hold is more likely a stuck key than typing. */
#define IK_LONG_HOLD_MS 2000

#define IK_MOST_THRESHOLDS 6

/* The paper on stability's families. Those of the other sets' features are our assignment. */
#define IK_FAMILY_FLUENCY N_ ("Fluency")
#define IK_FAMILY_REVISION N_ ("Revision")
#define IK_FAMILY_COMPLEXITY N_ ("Complexity")
#define IK_FAMILY_ENGAGEMENT N_ ("Engagement")

/* The events of one session from @first up to @end, which are those of @scope. */
typedef struct
{
  const IkSession *session;
  IkScope scope;
  size_t first, end;
  gboolean has_releases; /* anywhere in the main window of the session */
} IkStretch;

typedef enum
{
  IK_STATISTIC_NONE,
  IK_STATISTIC_MEAN,
  IK_STATISTIC_SD,
  IK_STATISTIC_MEDIAN,
  IK_STATISTIC_VARIANCE,
} IkStatistic;

/* An entry of a set's glossary. All but its name is untranslated. */
typedef struct
{
  const char *name;
  const char *title, *unit, *definition; /* of the quantity, before its statistic is taken */
  IkStatistic statistic;
  gboolean is_extra;  /* computed on request only */
  const char *family; /* one of IK_FAMILY_… */
  const char *source;
  const char *figure;  /* the title of the diagrams that it shares with its neighbours, or NULL */
  double threshold_ms; /* of its pauses: 0 for none, and NaN for the writer's own */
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
  double reading_ms;  /* a longer gap is reading */
  /* NaN is a writer's own, which a sample replaces with that if it has one. */
  double thresholds_ms[IK_MOST_THRESHOLDS + 1];
  size_t n_thresholds;
} IkFeatureOptions;

/* What a measurement rests on. Holds are counted before any cap. */
typedef struct
{
  size_t n_presses, n_long_holds;
  double longest_hold_ms;
  size_t n_words;
  gboolean lacks_caret;
} IkPressCount;

/* To add a set of features, write its file and give it a row in ik-feature-set.c. Its functions run
 * on any thread. */
typedef struct
{
  const char *name;
  const char *title; /* untranslated */
  size_t n_features;
  size_t n_per_threshold; /* the last of those are measured once for each threshold */
  const IkFeature *(*get_feature) (size_t index);
  /* A set with baselines sums a stretch up in totals, which start as zeros and can be pooled. */
  size_t totals_size;
  IkPressCount (*sum_up) (const IkStretch *stretch, const IkFeatureOptions *options, void *totals);
  void (*pool) (void *totals, const void *more);
  void (*evaluate) (const void *totals, IkFeatureValue *values);
  /* Instead of those, for a set that has no baselines. */
  void (*measure_slice) (const IkActivity *activity, IkSlice slice, const IkFeatureOptions *options,
                         IkFeatureValue *values);
  /* Optional. Draws the key events that a feature measures: see ik-key-diagram.h. */
  void (*draw) (size_t index, IkPanel *panel);
  /* Its sentences of a methods paragraph. */
  char *(*describe) (const IkFeatureOptions *options);
} IkFeatureSet;

extern const IkFeatureSet ik_affect_set, ik_process_set, ik_classic_set;

/* NULL past the last. */
const IkFeatureSet *ik_feature_set_get_nth (size_t index);

/* All that a set measures under @options, in the order of its values. The features are lasting. */
GPtrArray *ik_feature_set_list (const IkFeatureSet *self, const IkFeatureOptions *options);

/* The feature of any set that has exactly this name, or NULL. Any thread. */
const IkFeature *ik_feature_find (const char *name);

static inline IkFeatureValue
ik_feature_divide (double part, double whole, const IkLack *lack)
{
  return whole > 0 ? (IkFeatureValue){ part / whole } : (IkFeatureValue){ NAN, lack };
}

/* Its plain name, translated, with its statistic and threshold. */
char *ik_feature_dup_title (const IkFeature *self);
