#pragma once

#include "analyses/ik-kind.h"

/* One analysis of the open window: its kind, its settings, and how its latest run went. Main thread
 * only; it runs on another.
 *
 * It emits "changed" when any of that may have, and "replaced-settings" when the settings or the
 * columns that they choose from changed other than through a form. */
#define IK_TYPE_ANALYSIS (ik_analysis_get_type ())
G_DECLARE_FINAL_TYPE (IkAnalysis, ik_analysis, IK, ANALYSIS, GObject)

typedef enum
{
  IK_STATE_NEW,
  IK_STATE_RUNNING,
  IK_STATE_FAILED,
  IK_STATE_OUT_OF_DATE,
  IK_STATE_NEEDS_ATTENTION,
  IK_STATE_DONE,
} IkState;

/* @source supplies the data, and must have some; it is NULL for a kind that takes none. */
IkAnalysis *ik_analysis_new (const IkKind *kind, IkAnalysis *source, const char *title);

const IkKind *ik_analysis_get_kind (IkAnalysis *self);
IkAnalysis *ik_analysis_get_source (IkAnalysis *self);
const char *ik_analysis_get_title (IkAnalysis *self);
IkState ik_analysis_get_state (IkAnalysis *self);

/* Call ik_analysis_note_edit () after changing them. */
IkSettings *ik_analysis_get_settings (IkAnalysis *self);
void ik_analysis_note_edit (IkAnalysis *self);

/* Each may be NULL. A run that fails or is stopped leaves the result of the one before. */
IkResult *ik_analysis_get_result (IkAnalysis *self);
const GError *ik_analysis_get_error (IkAnalysis *self);
IkProgress *ik_analysis_get_progress (IkAnalysis *self);
/* The data that it reads, or else those that it made. */
IkDataset *ik_analysis_get_data (IkAnalysis *self);

void ik_analysis_run (IkAnalysis *self);
void ik_analysis_stop (IkAnalysis *self);

/* The setting, its own or its source's, that answers the present error; NULL if none does. */
const IkSetting *ik_analysis_get_question (IkAnalysis *self);
/* Sets that setting, and runs again whatever depends on it. */
void ik_analysis_answer (IkAnalysis *self, const char *value);
