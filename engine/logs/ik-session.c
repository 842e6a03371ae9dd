#include "config.h"

#include "logs/ik-session.h"

#include <math.h>

#define LONGEST_FIELD_BYTES 1000
#define MOST_FIELDS 100

IkSession *
ik_session_new (const char *format, IkLogTraits traits)
{
  IkSession *self = g_new0 (IkSession, 1);

  self->strings = g_string_chunk_new (256);
  self->format = ik_session_keep (self, format);
  self->traits = traits;
  self->fields = g_array_new (FALSE, FALSE, sizeof (IkHeaderField));
  self->events = g_array_new (FALSE, FALSE, sizeof (IkEvent));
  self->windows = g_ptr_array_new ();
  self->kept_window = -1;
  return self;
}

void
ik_session_free (IkSession *self)
{
  g_array_unref (self->fields);
  g_array_unref (self->events);
  g_ptr_array_unref (self->windows);
  g_string_chunk_free (self->strings);
  g_free (self);
}

#define FOUR(c) c, 0, (c) + 1, 0, (c) + 2, 0, (c) + 3, 0
#define SIXTEEN(c) FOUR (c), FOUR ((c) + 4), FOUR ((c) + 8), FOUR ((c) + 12)

const char *
ik_session_keep (IkSession *self, const char *text)
{
  /* Most texts are one ASCII character, and need no look-up. */
  static const char ascii[] = { SIXTEEN (0),  SIXTEEN (16), SIXTEEN (32), SIXTEEN (48),
                                SIXTEEN (64), SIXTEEN (80), SIXTEEN (96), SIXTEEN (112) };

  if (text[0] == '\0' || (text[1] == '\0' && (guchar) text[0] < 0x80))
    return &ascii[2 * (size_t) text[0]];
  return g_string_chunk_insert_const (self->strings, text);
}

const char *
ik_session_keep_label (IkSession *self, const char *text)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));

  return *trimmed != '\0' && !g_str_equal (trimmed, "NA") ? ik_session_keep (self, trimmed) : NULL;
}

/* As in text_language. */
static char *
name_field (const char *name)
{
  GString *plain = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)))
      g_string_append_unichar (plain, g_unichar_tolower (g_utf8_get_char (at)));
    else if (plain->len > 0 && plain->str[plain->len - 1] != '_')
      g_string_append_c (plain, '_');
  g_string_truncate (plain, plain->len - g_str_has_suffix (plain->str, "_"));
  return g_string_free (plain, FALSE);
}

void
ik_session_add_field (IkSession *self, const char *name, const char *value)
{
  g_autofree char *plain = name_field (name);
  IkHeaderField field = { ik_session_keep (self, plain) };

  if (*plain == '\0' || g_str_has_suffix (plain, "path") || self->fields->len >= MOST_FIELDS
      || strlen (value) > LONGEST_FIELD_BYTES)
    return;
  field.value = ik_session_keep_label (self, value);
  if (g_str_equal (plain, "participant"))
    self->writer = field.value;
  else if (field.value != NULL)
    g_array_append_val (self->fields, field);
}

IkEvent *
ik_session_add (IkSession *self, IkEventType type, double time_ms)
{
  IkEvent event = { time_ms, NAN, "", "", -1, -1, -1, type };

  g_array_append_val (self->events, event);
  return ik_session_get_event (self, self->events->len - 1);
}

void
ik_session_add_edit (IkSession *self, double time_ms, gint32 start, gint32 end, const char *text)
{
  IkEvent *edit = ik_session_add (self, IK_EVENT_EDIT, time_ms);

  edit->position = start;
  edit->end = end;
  edit->text = ik_session_keep (self, text);
}

static int
earlier_first (const void *a, const void *b)
{
  double first = ((const IkEvent *) a)->time_ms, second = ((const IkEvent *) b)->time_ms;

  return (first > second) - (first < second);
}

void
ik_session_sort_events (IkSession *self)
{
  size_t n_sorted = 1;

  while (n_sorted < self->events->len
         && earlier_first (ik_session_get_event (self, n_sorted - 1),
                           ik_session_get_event (self, n_sorted))
                <= 0)
    n_sorted++;
  if (n_sorted < self->events->len)
    g_array_sort (self->events, earlier_first);
}

/* A browser's title may hold the document's name too, or "WordReference". */
static gboolean
shows_document (const IkSession *self, const char *title)
{
  const char *name = title + (g_str_has_prefix (title, "Microsoft Word - ") ? 17 : 0), *rest;

  if (self->document == NULL || !g_str_has_prefix (name, self->document))
    return FALSE;
  rest = name + strlen (self->document);
  if (*self->document != '\0' && (*rest == '\0' || g_str_has_prefix (rest, ".doc")))
    return TRUE;
  return (*self->document == '\0' || g_regex_match_simple ("^ +[-–[(]", rest, 0, 0))
         && (name > title || g_regex_match_simple (" [-–] +(Microsoft )?Word( |$)", rest, 0, 0));
}

static guint
number_window (IkSession *self, GHashTable *numbers, const char *title)
{
  if (g_ascii_strncasecmp (title, "WordLog", 7) == 0 || shows_document (self, title))
    return 0;
  if (!g_hash_table_contains (numbers, title) && self->windows->len < IK_MOST_WINDOWS)
    {
      g_hash_table_insert (numbers, (char *) title, GUINT_TO_POINTER (self->windows->len));
      g_ptr_array_add (self->windows, (char *) title);
    }
  return g_hash_table_contains (numbers, title)
             ? GPOINTER_TO_UINT (g_hash_table_lookup (numbers, title))
             : IK_MOST_WINDOWS - 1;
}

void
ik_session_find_windows (IkSession *self)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);
  IkEvent *events = ik_session_get_event (self, 0);
  g_autofree size_t *n_typed = NULL;
  guint window = 0;

  g_ptr_array_set_size (self->windows, 1);
  for (size_t i = 0; i < self->events->len; i++)
    {
      if (events[i].type == IK_EVENT_FOCUS)
        {
          window = number_window (self, numbers, events[i].text);
          events[i].text = "";
          /* The focus can be logged just after the key that revealed it. */
          for (size_t j = i; j > 0 && events[j - 1].time_ms == events[i].time_ms
                             && events[j - 1].type == IK_EVENT_KEY;
               j--)
            events[j - 1].window = window;
        }
      events[i].window = window;
    }

  n_typed = g_new0 (size_t, self->windows->len);
  for (size_t i = 0; i < self->events->len; i++)
    {
      n_typed[events[i].window] +=
          events[i].type == IK_EVENT_KEY && events[i].role == IK_KEY_CHARACTER && !events[i].repeat;
      if (n_typed[events[i].window] > n_typed[self->usual_window])
        self->usual_window = events[i].window;
    }
}

/* Only keys move the clock. Other events may be logged late, and are held between their keys. */
double *
ik_session_dup_clock (const IkSession *self)
{
  size_t n = self->events->len;
  double *clock_ms = g_new0 (double, n + 1);
  double zero_ms = NAN, latest_ms = 0;

  for (size_t i = 0; i < n; i++)
    {
      const IkEvent *event = ik_session_get_event (self, i);

      if (event->type == IK_EVENT_KEY && !(event->time_ms - zero_ms >= latest_ms))
        zero_ms = event->time_ms - latest_ms;
      clock_ms[i] = fmax (event->time_ms - zero_ms, latest_ms);
      if (event->type == IK_EVENT_KEY)
        latest_ms = clock_ms[i];
    }
  for (size_t i = n; i-- > 0;)
    latest_ms = clock_ms[i] = MIN (clock_ms[i], latest_ms);
  return clock_ms;
}

gint32
ik_position_from_number (double number)
{
  return number >= 0 && number < IK_LONGEST_DOCUMENT ? (gint32) number : -1;
}

gint32
ik_count_utf16 (const char *text)
{
  gint32 n = 0;

  for (; *text != '\0'; text++)
    n += (((guchar) *text & 0xC0) != 0x80) + ((guchar) *text >= 0xF0);
  return n;
}
