#pragma once

#include "analyses/ik-result.h"

/* Sums up fits that were repeated, as for several tasks: each model's parameters side by side, its
 * writers sorted, and how their estimates correlate from one repeat to another. */
void ik_fit_sum_up_repeats (IkResult *whole, const char *label_name);

/* The paper's Table 3 for one task, under its leading model. */
void ik_fit_sum_up_task (IkResult *fit);
