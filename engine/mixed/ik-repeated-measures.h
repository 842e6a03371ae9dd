#pragma once

#include "analyses/ik-kind.h"
#include "mixed/ik-reml.h"
#include "table/ik-factor.h"

/* What stability and context have in common: a table with several rows for a writer, its features,
 * and some columns of categories, which are cohorts to the one and factors to the other. */

#define IK_MEASURES_WRITER_SETTING                                                                 \
  {                                                                                                \
    .name = "writer", .title = N_ ("Writer"),                                                      \
    .help = N_ ("The column that says whose row it is; found by its name, if none is given"),      \
    .type = IK_SETTING_COLUMN                                                                      \
  }
#define IK_MEASURES_FEATURES_SETTING                                                               \
  {                                                                                                \
    .name = "features", .title = N_ ("Features"),                                                  \
    .help = N_ ("The columns to model; all columns of numbers with no other role, if none is "     \
                "given"),                                                                          \
    .type = IK_SETTING_COLUMNS                                                                     \
  }
#define IK_BY_FAMILY_SETTING                                                                       \
  {                                                                                                \
    .name = "by-family", .title = N_ ("Group by family"),                                          \
    .help = N_ ("Keep the features of a family, such as fluency or revision, together"),           \
    .type = IK_SETTING_SWITCH, .initial = "no"                                                     \
  }
#define IK_FEWEST_SESSIONS_SETTING                                                                 \
  {                                                                                                \
    .name = "min-sessions", .title = N_ ("Fewest sessions"),                                       \
    .help = N_ ("Writers with fewer values of a feature are left out of its model"),               \
    .type = IK_SETTING_INTEGER, .initial = "2", .flags = IK_SETTING_EXPERT, .low = 1, .high = 1000 \
  }

/* With fewer, variances between writers are poorly known. */
#define IK_FEW_WRITERS 30

typedef struct
{
  const IkTable *table;
  const IkColumn *writer;
  IkFactor *writers;
  GPtrArray *columns, *factors; /* of categories: each IkColumn, and its IkFactor */
  GArray *rows;                 /* those that have a writer and every category */
  size_t fewest_sessions;

  GPtrArray *features;     /* of IkColumn */
  const char **families;   /* per feature, translated; NULL where it has none */
  GPtrArray *family_names; /* each once, as they first come */
  gboolean by_family;
} IkRepeatedMeasures;

/* Fills @result in. */
typedef gboolean (*IkMeasuresFunc) (const IkSettings *settings, const IkRepeatedMeasures *measures,
                                    IkWork *work, IkResult *result, GError **error);

typedef struct
{
  const IkKind *kind;
  const char *role; /* the setting that names the categories */
  IkMeasuresFunc analyse;
} IkMeasuresAnalysis;

/* As chosen, or else guessed; NULL for none. The array borrows the columns. */
const char *ik_measures_find_writer (const IkSettings *settings, const char *role,
                                     const IkTable *table);
GPtrArray *ik_measures_find_features (const IkSettings *settings, const char *role,
                                      const IkTable *table, GError **error);

/* Takes the features that @table lacks out of @settings. Returns a note of that, or NULL. */
char *ik_measures_drop_lost_features (IkSettings *settings, const IkTable *table);

/* Suggests the writer, and the features that are left once @role is filled in. */
void ik_repeated_measures_guess (IkSettings *settings, const char *role, const IkDataset *data);

/* The names of the columns of a few levels that @pattern matches whole; an array that borrows them.
 */
GPtrArray *ik_list_categories_named (const IkTable *table, const char *pattern);

/* The same for the columns that probably describe the context. @writer may be NULL. */
GPtrArray *ik_list_likely_factors (const IkTable *table, const char *writer);

/* Runs @analysis once, or once for each version of a table that has both absolute and relative
 * values. */
IkResult *ik_repeated_measures_run (const IkMeasuresAnalysis *analysis, const IkSettings *settings,
                                    const IkDataset *data, IkProgress *progress, GError **error);

const char *ik_repeated_measures_name_feature (const IkRepeatedMeasures *self, size_t feature);

/* Whether any row has its writer's baseline subtracted. */
gboolean ik_repeated_measures_are_relative (const IkRepeatedMeasures *self);

/* The names of the columns of categories, for a sentence. */
char *ik_repeated_measures_list_categories (const IkRepeatedMeasures *self);

/* A model of @rows with no factors. */
IkMixedLayout ik_repeated_measures_lay_out (const IkRepeatedMeasures *self, const GArray *rows);

/* The features by ascending @keys, within their families if those are kept together. */
size_t *ik_repeated_measures_order (const IkRepeatedMeasures *self, const double *keys);

/* The column “family”, which is on screen exactly when families are kept together. */
IkField ik_repeated_measures_make_family_field (const IkRepeatedMeasures *self);

/* Says how many of the rows have writers with enough sessions; fails if none has. */
gboolean ik_repeated_measures_report_use (const IkRepeatedMeasures *self, size_t n_rows_used,
                                          gboolean has_repeats, IkResult *result, GError **error);

/* Names the features without an estimate, by reason. @fits has one for each feature, and @where
 * names their cohort or is NULL. */
void ik_repeated_measures_note_unfitted (const IkRepeatedMeasures *self, const IkRemlFit *fits,
                                         const char *where, IkResult *result);

void ik_table_push_numbers (IkTable *table, const double *numbers, size_t n);
#define IK_TABLE_PUSH_NUMBERS(table, ...)                                                          \
  ik_table_push_numbers (table, (const double[]){ __VA_ARGS__ },                                   \
                         sizeof (const double[]){ __VA_ARGS__ } / sizeof (double))
