#pragma once

#include "analyses/ik-progress.h"
#include "analyses/ik-result.h"
#include "analyses/ik-settings.h"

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
  /* Blocks, on any thread. */
  IkResult *(*run) (const IkSettings *settings, const IkDataset *data, IkProgress *progress,
                    GError **error);
  /* Instead of that, for data that are taken from another result. */
  IkResult *(*derive) (const IkSettings *settings, const IkResult *source, GError **error);
} IkKind;

/* Every kind that takes data has the first among its settings, and ik_kind_run () does the rest. */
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

extern const IkKind ik_kind_import, ik_kind_example, ik_kind_extract, ik_kind_fit, ik_kind_describe,
    ik_kind_correlate, ik_kind_features, ik_kind_compare, ik_kind_classify;

/* NULL past the last, or for an unknown name. */
const IkKind *ik_kind_get_nth (size_t index);
const IkKind *ik_kind_find (const char *name);
