#pragma once

#include "analyses/ik-progress.h"
#include "analyses/ik-result.h"
#include "analyses/ik-settings.h"

/* A finished analysis, as the input of another. */
typedef struct
{
  char *title;
  IkSettings *settings;
  IkDataset *data;
  IkResult *result;
} IkAnalysis;

/* An array of IkAnalysis, which owns copies of what is added. */
GArray *ik_analyses_new (void);
void ik_analyses_add (GArray *analyses, const char *title, const IkSettings *settings,
                      IkDataset *data, IkResult *result);

/* A kind of analysis. To add one, write its file and give it a row in ik-kind.c. */
typedef struct
{
  const char *name;            /* its command */
  const char *title, *summary; /* untranslated; without a summary it has no command */
  const IkSetting *settings;
  gboolean takes_data; /* otherwise it makes data, and is given none */
  gboolean is_quick;   /* it runs at every change, without being asked */
  const char *outcome; /* the setting that IK_FOR_EACH_OUTCOME_SETTING stands in for, or NULL */
  const char *const *side_by_side; /* the tables that a repeated run stacks */
  /* Optional. Adds more to a repeated run, whose parts stand for the levels of @label_name. */
  void (*sum_up) (IkResult *whole, const char *label_name);
  /* Optional. Fills in the settings that nobody has set with guesses, which a form then shows. */
  void (*guess) (IkSettings *settings, const IkDataset *data);
  /* Optional. Whether a setting matters, given the others; a form shows only those. */
  gboolean (*applies) (const IkSettings *settings, const IkSetting *setting);
  /* Optional. Changes @settings, which gave @result, to ask for twice the draws; FALSE if it
   * cannot. */
  gboolean (*lengthen) (IkSettings *settings, const IkResult *result);
  /* Blocks, on any thread. */
  IkResult *(*run) (const IkSettings *settings, const IkDataset *data, IkProgress *progress,
                    GError **error);
  /* Instead of that, for data that are taken from another result. */
  IkResult *(*derive) (const IkSettings *settings, const IkResult *source, GError **error);
  /* Or for one that takes the analyses of its setting "fits", in an array of IkAnalysis. */
  IkResult *(*combine) (const IkSettings *settings, const GArray *fits, IkProgress *progress,
                        GError **error);
  gboolean
      is_simulation; /* it makes data from its settings alone, and they show as an analysis's */
} IkKind;

/* Every kind that runs on data has the first among its settings, and ik_kind_run () does the rest.
 */
#define IK_FOR_EACH_SETTING                                                                        \
  {                                                                                                \
    .name = "for-each", .title = N_ ("Repeat for each"),                                           \
    .help = N_ ("Run once for each level of this column, and set the results side by side"),       \
    .type = IK_SETTING_COLUMN                                                                      \
  }
#define IK_FOR_EACH_OUTCOME_SETTING                                                                \
  {                                                                                                \
    .name = "for-each-outcome", .title = N_ ("Repeat for outcomes"),                               \
    .help = N_ ("Run once on each of these columns, and set the results side by side"),            \
    .type = IK_SETTING_COLUMNS, .flags = IK_SETTING_EXPERT                                         \
  }

IkResult *ik_kind_run (const IkKind *kind, const IkSettings *settings, const IkDataset *data,
                       IkProgress *progress, GError **error);

/* Sets the parts of @whole, which are results of @kind, side by side. */
void ik_kind_sum_up (const IkKind *kind, IkResult *whole, const char *label_name);

extern const IkKind ik_kind_compare_fits, ik_kind_overview, ik_kind_simulate, ik_kind_stability,
    ik_kind_context;
extern const IkKind ik_kind_import, ik_kind_example, ik_kind_extract, ik_kind_fit, ik_kind_describe,
    ik_kind_correlate, ik_kind_features, ik_kind_compare, ik_kind_classify;

/* NULL past the last, or for an unknown name. */
const IkKind *ik_kind_get_nth (size_t index);
const IkKind *ik_kind_find (const char *name);
