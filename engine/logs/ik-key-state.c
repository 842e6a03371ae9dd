#include "config.h"

#include "logs/ik-key-state.h"

#include <math.h>

#include "logs/ik-keys.h"

/* Systems wait at most a second before they repeat a key. */
#define LONGEST_REPEAT_DELAY_MS 1100
#define MOST_HELD 8

void
ik_session_pair_releases (IkSession *self, IkRepeats repeats)
{
  /* The session keeps one copy of each name, so pointers compare. */
  g_autoptr (GHashTable) down = g_hash_table_new (NULL, NULL);
  const IkEvent *last_key = NULL;
  guint n_kept = 0;

  for (size_t i = 0; i < self->events->len; i++)
    {
      IkEvent event = *ik_session_get_event (self, i), *kept = ik_session_get_event (self, n_kept);
      IkEvent *held = g_hash_table_lookup (down, event.key);

      if (event.type == IK_EVENT_RELEASE)
        {
          if (held != NULL && event.time_ms >= held->time_ms)
            held->release_ms = event.time_ms;
          g_hash_table_remove (down, event.key);
          continue;
        }
      if (event.type == IK_EVENT_KEY)
        {
          if (repeats != IK_REPEATS_FLAGGED)
            event.repeat = held != NULL && (repeats == IK_REPEATS_UNRELEASED || held == last_key);
          g_hash_table_insert (down, (char *) event.key, kept);
          last_key = kept;
        }
      *kept = event;
      n_kept++;
    }
  /* A log without a single release says nothing about repeats. */
  for (size_t i = 0; n_kept == self->events->len && repeats != IK_REPEATS_FLAGGED && i < n_kept;
       i++)
    ik_session_get_event (self, i)->repeat = FALSE;
  g_array_set_size (self->events, n_kept);
}

/* Kaggle never gives Shift a release, so a missing one counts only for the very next key. */
void
ik_session_find_repeats (IkSession *self)
{
  const IkEvent *previous = NULL;
  gboolean has_release = FALSE;

  for (size_t i = 0; i < self->events->len && !has_release; i++)
    has_release = !isnan (ik_session_get_event (self, i)->release_ms);
  for (size_t i = 0; i < self->events->len && has_release; i++)
    {
      IkEvent *event = ik_session_get_event (self, i);

      if (event->type != IK_EVENT_KEY)
        continue;
      event->repeat = previous != NULL && previous->key == event->key
                      && isnan (previous->release_ms) && event->role != IK_KEY_CAPS_LOCK
                      && event->time_ms - previous->time_ms <= LONGEST_REPEAT_DELAY_MS;
      /* Masked letters all look alike, so one lost release makes no repeat of the next letter. */
      if (event->repeat && self->traits & IK_LOG_MASKS_LETTERS && *event->text == 'q')
        event->repeat = isnan (event->release_ms) || previous->repeat;
      previous = event;
    }
}

/* Whether a Shift without a release may still have been down for @event. */
static gboolean
could_be_shifted (const IkSession *self, const IkEvent *event)
{
  gunichar typed = g_utf8_get_char (event->text);

  return event->is_unshifted || (self->traits & IK_LOG_MASKS_LETTERS && typed == 'q')
         || !(g_unichar_islower (typed) || g_unichar_isspace (typed));
}

void
ik_session_find_held_keys (IkSession *self)
{
  const IkEvent *held[MOST_HELD];
  gboolean caps_lock = FALSE;
  size_t n_held = 0;

  for (size_t i = 0; i < self->events->len; i++)
    {
      IkEvent *event = ik_session_get_event (self, i);
      gboolean modifies = event->role == IK_KEY_SHIFT || event->role == IK_KEY_MODIFIER;
      size_t n_still = 0;

      if (event->type != IK_EVENT_KEY)
        continue;
      for (size_t j = 0; j < n_held; j++)
        {
          const IkEvent *key = held[j];
          gboolean is_released = !isnan (key->release_ms);

          if (key->release_ms < event->time_ms || key->key == event->key)
            continue;
          if (is_released
              || (key->role == IK_KEY_SHIFT
                      ? could_be_shifted (self, event)
                      : event->time_ms - key->time_ms <= LONGEST_REPEAT_DELAY_MS))
            ik_key_note_held (event, key->key);
          if (is_released || modifies)
            held[n_still++] = key;
        }
      n_held = n_still;
      if (modifies && n_held < MOST_HELD)
        held[n_held++] = event;

      caps_lock ^= event->role == IK_KEY_CAPS_LOCK && !event->repeat;
      if (event->is_unshifted)
        ik_key_apply_shift (event, self, caps_lock);
      if (!event->applied)
        ik_key_apply_control (event);
    }
}
