#pragma once

#include "analyses/ik-result.h"
#include "measures/ik-typing.h"

/* One mixture's probabilities of hesitation, for finding them again in the sessions. */
typedef struct
{
  char *title;
  GPtrArray *tables;    /* one for each repeat */
  gboolean is_doubtful; /* some of those fits are not reliable */
} IkHesitationMap;

/* An array of IkHesitationMap. */
GArray *ik_hesitation_maps_new (void);

/* One for each mixture of @fit that lists hesitations by interval, the best model's first. */
void ik_hesitation_maps_add (GArray *maps, const IkResult *fit, const char *title);

gboolean ik_hesitation_maps_equal (const GArray *maps, const GArray *others);

/* A new array with a probability for each interval of @typing; NaN for one that was not fitted as
 * it is measured there. */
double *ik_hesitation_map_place (const IkHesitationMap *self, const char *session,
                                 const IkTyping *typing);

/* Where in the logs an interval lies. */
typedef struct
{
  const char *session;
  double start_ms, duration_ms;
} IkIntervalPlace;

/* For a row of a fit's table of intervals; the session is NULL for any other table. */
IkIntervalPlace ik_table_locate_interval (const IkTable *table, size_t row);

/* The interval of @typing that starts at that time and is as long, or NULL. */
const IkInterval *ik_typing_find_interval (const IkTyping *typing, double start_ms,
                                           double duration_ms);
