#pragma once

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "prepare/ik-step.h"
#include "table/ik-factor.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

extern const IkStepKind ik_step_levels, ik_step_filter, ik_step_condition, ik_step_trim;
extern const IkStepKind ik_step_drop_writers, ik_step_sample_writers, ik_step_sample_rows;
extern const IkStepKind ik_step_compute, ik_step_recode, ik_step_cut, ik_step_type, ik_step_correct;
extern const IkStepKind ik_step_classes, ik_step_join, ik_step_parts, ik_step_stack;
extern const IkStepKind ik_step_summarise, ik_step_lengthen, ik_step_widen;

/* The column that a setting names. */
const IkColumn *ik_step_find_column (const IkStepInput *input, const char *setting, GError **error);
const IkColumn *ik_step_find_numbers (const IkStepInput *input, const char *setting,
                                      GError **error);

/* The rows whose flag is set. */
IkTable *ik_table_keep (const IkTable *table, const guint8 *flags);
