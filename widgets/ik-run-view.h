#pragma once

#include <adwaita.h>

#include "analyses/ik-progress.h"

/* A running analysis: its step, the time left and Stop, and the chains while it samples. */
#define IK_TYPE_RUN_VIEW (ik_run_view_get_type ())
G_DECLARE_FINAL_TYPE (IkRunView, ik_run_view, IK, RUN_VIEW, AdwBin)

/* NULL ends the watching. */
void ik_run_view_watch (IkRunView *self, IkProgress *progress);
