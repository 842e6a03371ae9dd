#include "config.h"

#include "table/ik-calendar.h"

#include <math.h>

#define MS_PER_DAY (1000 * IK_SECONDS_PER_DAY)
#define LAST_DAY 3652059 /* 9999-12-31 */

static void
spell_time (gint64 ms, const char *before, char *buffer, size_t size)
{
  size_t length = g_snprintf (buffer, size, "%s%02" G_GINT64_FORMAT ":%02d:%02d", before,
                              ms / 3600000, (int) (ms / 60000 % 60), (int) (ms / 1000 % 60));

  if (ms % 1000 != 0)
    g_snprintf (buffer + length, size - length, ".%03d", (int) (ms % 1000));
}

const char *
ik_moment_spell (double seconds, IkMoment kind, IkEpoch epoch, char buffer[IK_MOMENT_SIZE])
{
  double ms = round (1000 * seconds), days = floor (ms / MS_PER_DAY);
  GDate date;
  size_t length;

  if (!(epoch + days >= 1 && epoch + days <= LAST_DAY))
    return NULL;
  if (kind == IK_MOMENT_TIME)
    {
      spell_time ((gint64) fabs (ms), ms < 0 ? "-" : "", buffer, IK_MOMENT_SIZE);
      return buffer;
    }
  g_date_clear (&date, 1);
  g_date_set_julian (&date, (guint32) (epoch + days));
  length = g_snprintf (buffer, IK_MOMENT_SIZE, "%04d-%02d-%02d", g_date_get_year (&date),
                       (int) g_date_get_month (&date), g_date_get_day (&date));
  ms -= days * MS_PER_DAY;
  if (kind & IK_MOMENT_TIME || ms > 0)
    spell_time ((gint64) ms, "T", buffer + length, IK_MOMENT_SIZE - length);
  return buffer;
}
