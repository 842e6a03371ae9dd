#include "config.h"

#include "logs/ik-session.h"

#include <math.h>

IkSession *
ik_session_new (void)
{
  IkSession *self = g_new0 (IkSession, 1);

  self->events = g_array_new (FALSE, FALSE, sizeof (IkEvent));
  self->strings = g_string_chunk_new (1024);
  return self;
}

void
ik_session_free (IkSession *self)
{
  g_array_unref (self->events);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static int
earlier_first (const void *a, const void *b)
{
  double first = ((const IkEvent *) a)->time_ms, second = ((const IkEvent *) b)->time_ms;

  return (first > second) - (first < second);
}

void
ik_session_order_events (IkSession *self)
{
  double latest_ms = -INFINITY;

  for (size_t i = 0; i < self->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (self, i);

      if (event->type == IK_EVENT_KEY && event->time_ms < latest_ms)
        return;
      latest_ms = event->type == IK_EVENT_KEY ? event->time_ms : latest_ms;
    }
  /* This sort is stable, which keeps keys that share a time in order. */
  g_array_sort (self->events, earlier_first);
}
