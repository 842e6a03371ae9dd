#define _GNU_SOURCE /* NOLINT: for strptime () */

#include "config.h"

#include "logs/ik-instants.h"

#include <math.h>
#include <time.h>

static double
parse_iso (const char *text)
{
  size_t before_colon = strcspn (text, ":");
  g_autofree char *dated =
      g_strconcat (before_colon > 2 ? "" : "1970-01-01T", before_colon == 1 ? "0" : "", text, NULL);
  g_autoptr (GTimeZone) zone = g_time_zone_new_utc ();
  g_autoptr (GDateTime) instant = g_date_time_new_from_iso8601 (dated, zone);

  return instant != NULL
             ? (double) g_date_time_to_unix (instant) + g_date_time_get_microsecond (instant) / 1e6
             : NAN;
}

double
ik_parse_instant (const char *text, size_t spelling)
{
  static const char *const dates[IK_N_DATE_SPELLINGS] = { NULL,       "",         "%Y-%m-%d",
                                                          "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y",
                                                          "%d.%m.%Y", "%d-%m-%Y", "%d %b %Y",
                                                          "%d-%b-%Y", "%b %d, %Y" };
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  struct tm moment = { .tm_mday = 1, .tm_year = 70 };
  double fraction = 0;
  char *rest;

  if (dates[spelling] == NULL)
    return parse_iso (trimmed);
  rest = strptime (trimmed, dates[spelling], &moment);
  rest = rest != NULL ? strptime (rest + (*rest == ','), " %H:%M:%S", &moment) : NULL;
  if (rest == NULL)
    return NAN;
  if (*rest == '.' || *rest == ',')
    fraction = g_ascii_strtod (g_strdelimit (rest, ",", '.'), &rest);
  rest += strspn (rest, " ");
  if (g_ascii_strcasecmp (rest, "am") == 0 || g_ascii_strcasecmp (rest, "pm") == 0)
    moment.tm_hour = moment.tm_hour % 12 + (g_ascii_tolower (*rest) == 'p' ? 12 : 0);
  else if (*rest != '\0')
    return NAN;
  return (double) timegm (&moment) + fraction;
}
