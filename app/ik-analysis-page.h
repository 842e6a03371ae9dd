#pragma once

#include <adwaita.h>

#include "ik-analysis.h"

/* An analysis's settings on one side, and its run or result on the other. */
#define IK_TYPE_ANALYSIS_PAGE (ik_analysis_page_get_type ())
G_DECLARE_FINAL_TYPE (IkAnalysisPage, ik_analysis_page, IK, ANALYSIS_PAGE, AdwBin)

GtkWidget *ik_analysis_page_new (IkAnalysis *analysis);
