#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "measures/ik-timeline.h"

#define LONGEST_SHOWN_EDIT 60

static const char *
name_action (const IkEvent *event, gboolean is_elsewhere)
{
  static const char *const of_type[] = {
    [IK_EVENT_CLICK] = "click",   [IK_EVENT_SCROLL] = "scroll",
    [IK_EVENT_FOCUS] = "window",  [IK_EVENT_SELECTION] = "selection",
    [IK_EVENT_EDIT] = "edit",     [IK_EVENT_COMPONENT] = "component",
    [IK_EVENT_DAMAGE] = "damage",
  };
  static const char *const of_role[] = {
    [IK_KEY_CHARACTER] = "character", [IK_KEY_DEAD] = "dead-key",
    [IK_KEY_SHIFT] = "shift",         [IK_KEY_CAPS_LOCK] = "caps-lock",
    [IK_KEY_MODIFIER] = "modifier",   [IK_KEY_BACKSPACE] = "backspace",
    [IK_KEY_DELETE] = "delete",       [IK_KEY_NAVIGATION] = "navigation",
    [IK_KEY_PASTE] = "paste",         [IK_KEY_OTHER] = "other-key",
  };

  if (event->type != IK_EVENT_KEY)
    return of_type[event->type];
  return is_elsewhere ? "elsewhere" : event->repeat ? "repeat" : of_role[event->role];
}

/* White space is named, as it would not show. */
static char *
spell_output (const IkEvent *event)
{
  if (event->type == IK_EVENT_KEY && *event->text == '\0')
    return g_strdup (event->key);
  if (*event->text != '\0' && event->text[1] == '\0' && strchr (" \n\t", *event->text) != NULL)
    return g_strdup (*event->text == ' ' ? "Space" : *event->text == '\n' ? "Enter" : "Tab");
  if (g_utf8_get_char (event->text) == IK_UNKNOWN_CHARACTER)
    return NULL;
  return ik_text_shorten (event->text, LONGEST_SHOWN_EDIT);
}

/* Takes the flags from @next on that are about @event. */
static char *
describe_flags (const GArray *flags, size_t *next, size_t event)
{
  GString *text = g_string_new (NULL);

  for (; *next < flags->len && g_array_index (flags, IkFlag, *next).event <= event; ++*next)
    {
      g_autofree char *one = ik_flag_describe (&g_array_index (flags, IkFlag, *next));

      g_string_append_printf (text, "%s%s", text->len > 0 ? "; " : "", one);
    }
  return g_string_free (text, FALSE);
}

IkTable *
ik_timeline_tabulate (const IkTimeline *self)
{
  static const IkField fields[] = {
    { "time_s", N_ ("Time (s)"), IK_COLUMN_NUMBER, 3 },
    { "output", N_ ("Key"), .flags = IK_COLUMN_FREE_TEXT },
    { "interval", N_ ("Interval"), IK_COLUMN_NUMBER },
    { "location", N_ ("Location") },
    { "causes", N_ ("Unclean by") },
    { "action", N_ ("Action") },
    { "hold_ms", N_ ("Hold"), IK_COLUMN_NUMBER },
    { "caret", N_ ("Caret"), IK_COLUMN_NUMBER },
    { "length", N_ ("Length"), IK_COLUMN_NUMBER },
    { "flag", N_ ("Flag") },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  size_t next_flag = 0;

  for (size_t i = 0; i < self->n_events; i++)
    {
      const IkEvent *event = ik_session_get_event (self->session, i);
      const IkInterval *interval = ik_timeline_get_interval (self, i);
      gboolean is_elsewhere = event->window != self->scope.window;
      g_autofree char *output = is_elsewhere ? NULL : spell_output (event);
      g_autofree char *causes = interval != NULL ? ik_causes_to_string (interval->causes) : NULL;
      g_autofree char *flags = describe_flags (self->typing->flags, &next_flag, i);

      ik_table_push_number (table, self->clock_ms[i] / 1000);
      ik_table_push_text (
          table, output != NULL && *output != '\0' ? output : name_action (event, is_elsewhere));
      ik_table_push_number (table, interval != NULL ? interval->duration_ms : NAN);
      ik_table_push_text (table,
                          interval != NULL ? ik_location_get_name (interval->location) : NULL);
      ik_table_push_text (table, causes);
      ik_table_push_text (table, name_action (event, is_elsewhere));
      ik_table_push_number (table, is_elsewhere ? NAN : event->release_ms - event->time_ms);
      ik_table_push_number (table, self->states[i].caret);
      ik_table_push_number (table, self->states[i].length);
      ik_table_push_text (table, flags);
    }
  return table;
}
