#include "config.h"

#include "measures/ik-copying.h"

#include <math.h>

/* Unrelated prose comes to about 0.7 errors a character, and careless copying to under 0.2. */
#define MOST_ERRORS_PER_CHARACTER 0.5

typedef struct
{
  IkCopying *copying;
  const GArray *intervals;
  IkReplay *replay;
  size_t interval; /* the next to end */

  /* Of the copy under way. */
  IkAlignment *alignment; /* NULL if it has no target */
  IkCopy copy;
  size_t first_interval;
  size_t base; /* where it starts in the text */
  double first_ms;
} Pass;

static void
begin_copy (Pass *pass, const char *title, const char *target)
{
  pass->alignment = target != NULL ? ik_alignment_new (target) : NULL;
  pass->copy = (IkCopy){ title };
  pass->first_interval = pass->interval;
  ik_replay_get_text (pass->replay, &pass->base);
}

static size_t
count_known (const gunichar *text, size_t n)
{
  size_t n_known = 0;

  for (size_t i = 0; i < n; i++)
    n_known += text[i] != IK_UNKNOWN_CHARACTER;
  return n_known;
}

static void
end_copy (Pass *pass)
{
  g_autoptr (IkAlignment) alignment = g_steal_pointer (&pass->alignment);
  IkCopy *copy = &pass->copy;
  size_t length;
  const gunichar *text = ik_replay_get_text (pass->replay, &length);

  if (copy->n_typed == 0)
    return;
  copy->length = count_known (text + pass->base, MAX (length, pass->base) - pass->base);
  if (copy->length > 0)
    copy->n_errors =
        ik_alignment_place (alignment, text + pass->base, length - pass->base).n_errors;
  copy->resembles = copy->length > 0 ? (double) copy->n_errors
                                           <= MOST_ERRORS_PER_CHARACTER * (double) copy->length
                                     : 2 * copy->n_right >= copy->n_typed;
  for (size_t i = pass->first_interval; i < pass->interval && !copy->resembles; i++)
    pass->copying->places[i] = (IkPlace){ 0 };
  g_array_append_val (pass->copying->copies, *copy);
}

static IkPlace
type_character (Pass *pass, IkChange change, double clock_ms)
{
  size_t length;
  const gunichar *text = ik_replay_get_text (pass->replay, &length) + pass->base;
  IkPlace place =
      ik_alignment_place (pass->alignment, text, change.start + change.n_added - pass->base);

  if (pass->copy.n_typed++ == 0)
    {
      pass->first_ms = clock_ms;
      pass->copy.n_before = count_known (text, length - pass->base) - change.n_added;
    }
  pass->copy.n_right += place.is_right;
  pass->copy.duration_ms = clock_ms - pass->first_ms;
  return place;
}

static void
follow_event (Pass *pass, const IkEvent *event, size_t index, double clock_ms, gboolean counts)
{
  IkChange change = ik_replay_apply (pass->replay, index);
  IkPlace place = { 0 };

  if (pass->alignment != NULL && change.n_added + change.n_removed > 0)
    ik_alignment_rewind (pass->alignment, MAX (change.start, pass->base) - pass->base);
  if (pass->alignment != NULL && counts && event->type == IK_EVENT_KEY
      && event->role == IK_KEY_CHARACTER && change.n_added > 0 && change.start >= pass->base)
    place = type_character (pass, change, clock_ms);
  if (pass->interval < pass->intervals->len
      && g_array_index (pass->intervals, IkInterval, pass->interval).event == index)
    pass->copying->places[pass->interval++] = place;
}

static gboolean
names_target (const IkEvent *event)
{
  return event->type == IK_EVENT_COMPONENT && event->key != NULL && *event->key != '\0';
}

static gboolean
names_any_target (const IkSession *session)
{
  for (size_t i = 0; i < session->events->len; i++)
    if (names_target (ik_session_get_event (session, i)))
      return TRUE;
  return FALSE;
}

IkCopying *
ik_copying_new (const IkSession *session, IkScope scope, const IkTyping *typing, const char *target)
{
  g_autoptr (IkReplay) replay = NULL;
  g_autofree double *clock_ms = NULL;
  Pass pass = { .intervals = typing->intervals };

  if (target == NULL && !names_any_target (session))
    return NULL;
  replay = ik_replay_new (session, scope.window);
  pass.replay = replay;
  pass.copying = g_new (IkCopying, 1);
  *pass.copying = (IkCopying){ g_array_new (FALSE, FALSE, sizeof (IkCopy)),
                               g_new0 (IkPlace, typing->intervals->len) };
  clock_ms = ik_session_dup_clock (session);
  begin_copy (&pass, "", target);
  pass.base = 0;
  for (size_t i = 0; i < session->events->len && clock_ms[i] <= scope.to_ms; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);

      if (event->type == IK_EVENT_COMPONENT)
        end_copy (&pass);
      follow_event (&pass, event, i, clock_ms[i], clock_ms[i] >= scope.from_ms);
      if (event->type == IK_EVENT_COMPONENT)
        begin_copy (&pass, event->text, names_target (event) ? event->key : target);
    }
  end_copy (&pass);
  return pass.copying;
}

void
ik_copying_free (IkCopying *self)
{
  g_array_unref (self->copies);
  g_free (self->places);
  g_free (self);
}

double
ik_copy_get_speed (const IkCopy *self)
{
  return self->duration_ms > 0 && self->length > self->n_before
             ? 60000 * (double) (self->length - self->n_before - 1) / self->duration_ms
             : NAN;
}
