#pragma once

#include "analyses/ik-fit-design.h"
#include "analyses/ik-settings.h"
#include "bayes/ik-interval-model.h"
#include "bayes/ik-sampler.h"

/* The choices of the setting "checks". */
typedef enum
{
  IK_CHECKS_BASIC,
  IK_CHECKS_ALL,
  IK_CHECKS_PRIORS,
} IkChecks;

/* The settings of ik_kind_fit, and what they ask for. */
extern const IkSetting ik_fit_settings[];
extern const IkStatements ik_prior_statements;

/* Those that choose rows, for other kinds that take the same. */
extern const IkChoice ik_bigram_choices[], ik_unit_choices[], ik_letter_case_choices[];
#define IK_INTERVAL_AND_WRITER_SETTINGS                                                            \
  { .name = "interval",                                                                            \
    .title = N_ ("Intervals"),                                                                     \
    .help = N_ ("The column of times between keys"),                                               \
    .type = IK_SETTING_COLUMN,                                                                     \
    .answers = IK_ERROR_ASK_INTERVAL },                                                            \
  {                                                                                                \
    .name = "writer", .title = N_ ("Writers"), .help = N_ ("The column that says who typed"),      \
    .type = IK_SETTING_COLUMN                                                                      \
  }
#define IK_UNIT_SETTING                                                                            \
  {                                                                                                \
    .name = "unit", .title = N_ ("Unit"), .help = N_ ("The unit of the intervals"),                \
    .type = IK_SETTING_CHOICE, .initial = "ask",                                                   \
    .flags = IK_SETTING_EXPERT | IK_SETTING_TABLES_ONLY, .choices = ik_unit_choices,               \
    .answers = IK_ERROR_ASK_UNIT                                                                   \
  }
#define IK_LETTER_CASE_SETTING                                                                     \
  {                                                                                                \
    .name = "letter-case", .title = N_ ("“P1” and “p1”"),                                          \
    .help = N_ ("Whether names that differ only in letter case are the same"),                     \
    .type = IK_SETTING_CHOICE, .initial = "ask", .flags = IK_SETTING_EXPERT,                       \
    .choices = ik_letter_case_choices, .answers = IK_ERROR_ASK_LETTER_CASE                         \
  }
#define IK_BIGRAMS_SETTING                                                                         \
  {                                                                                                \
    .name = "bigrams", .title = N_ ("Bigrams"),                                                    \
    .help = N_ ("Of a copy task. As published takes the correct ones within the words of the "     \
                "first repetition, each with the last of those as its lag"),                       \
    .type = IK_SETTING_CHOICE, .initial = "any", .flags = IK_SETTING_LOGS_ONLY,                    \
    .choices = ik_bigram_choices                                                                   \
  }

/* Whether they are intervals from logs, some of which have a place in a target. */
gboolean ik_dataset_is_aligned (const IkDataset *data);

/* For those: "position" where everyone copied the same text, and otherwise "bigram". */
const char *ik_guess_aligned_item (const IkTable *table);

/* What holds without anyone having looked: on a table, only the intervals are guessed. */
void ik_fit_settings_assume (IkSettings *values, const IkDataset *data);
/* That, and what a form can propose. */
void ik_fit_settings_guess (IkSettings *values, const IkDataset *data);

gboolean ik_fit_settings_lengthen (IkSettings *values, const IkResult *result);

IkSampling ik_fit_settings_get_sampling (const IkSettings *values);

/* The chosen models with their switches and priors; an array of IkIntervalModel. */
GArray *ik_fit_settings_list_models (const IkSettings *values, IkResult *result, GError **error);

/* The rows and terms that @models are fitted to. */
IkStudy *ik_fit_settings_make_study (const IkSettings *given, const GArray *models,
                                     const IkDataset *data, IkResult *result, GError **error);
