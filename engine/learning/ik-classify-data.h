#pragma once

#include "analyses/ik-progress.h"
#include "analyses/ik-settings.h"
#include "learning/ik-examples.h"
#include "table/ik-factor.h"

/* The examples that a table gives, and the way back to its rows and names. It borrows the table. */
typedef struct
{
  const IkTable *table;
  const IkColumn *label, *writer; /* the writer may be NULL */
  GPtrArray *features;            /* of IkColumn, borrowed */
  GArray *rows;                   /* of guint32: the labelled examples' places in the table */
  IkFactor *classes;
  gboolean is_grouped;     /* the examples' groups are writers, and not single rows */
  gboolean shares_writers; /* some writer has several rows */
  IkTable *new_rows;       /* all the columns of the rows to label */
  GPtrArray *new_features; /* its counterparts of @features */
  IkExamples examples;
  size_t n_folds; /* as many as asked for, or as the scarcest class can fill */
} IkClassifyData;

/* Says in @result what it leaves out. @values are settled. */
IkClassifyData *ik_classify_data_new (const IkSettings *values, const IkDataset *data,
                                      IkProgress *progress, IkResult *result, GError **error);
void ik_classify_data_free (IkClassifyData *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkClassifyData, ik_classify_data_free)

static inline const char *
ik_classify_data_name_class (const IkClassifyData *self, size_t c)
{
  return self->classes->levels->pdata[c];
}

static inline const char *
ik_classify_data_name_feature (const IkClassifyData *self, size_t feature)
{
  return ((const IkColumn *) self->features->pdata[feature])->field.name;
}
