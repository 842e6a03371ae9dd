#pragma once

#include "table/ik-table.h"

#define IK_N_PROFILE_BARS 20

/* A column at a glance. */
typedef struct
{
  size_t n_missing;
  size_t n_levels;  /* in use; 0 for numbers */
  double low, high; /* NaN for text, or without values */
  /* A histogram of numbers, or the counts of the first levels; the highest is 1. */
  double bars[IK_N_PROFILE_BARS];
  size_t n_bars;
  gboolean logarithmic; /* the histogram of a long right tail */
} IkColumnProfile;

IkColumnProfile ik_column_profile (const IkColumn *column);
