#include "config.h"

#include "project/ik-corpus-coding.h"

#include <math.h>

#include "project/ik-table-coding.h"

/* An event's integers. */
enum
{
  KEY,
  TEXT,
  POSITION,
  END,
  LENGTH,
  BITS,
  N_INTEGERS
};

/* The events of all sessions, one after another. */
typedef struct
{
  GArray *times, *integers, *texts;
  GHashTable *numbers; /* of the texts, from 1, while encoding */
  GPtrArray *strings;  /* the texts, while decoding */
  size_t n_read;
} Arrays;

static gint32
number_text (Arrays *arrays, const char *text)
{
  if (!g_hash_table_contains (arrays->numbers, text))
    {
      g_array_append_vals (arrays->texts, text, strlen (text) + 1);
      g_hash_table_insert (arrays->numbers, (char *) text,
                           GUINT_TO_POINTER (g_hash_table_size (arrays->numbers) + 1));
    }
  return GPOINTER_TO_INT (g_hash_table_lookup (arrays->numbers, text)) - 1;
}

/* Edits belong to the logged document, whichever window has the focus. */
static IkEvent
mask (IkEvent event, guint main_window)
{
  if (event.type == IK_EVENT_KEY && event.window != main_window)
    return (IkEvent){ event.time_ms,
                      NAN,
                      "",
                      "",
                      -1,
                      -1,
                      event.document_length,
                      IK_EVENT_KEY,
                      IK_KEY_OTHER,
                      .repeat = event.repeat,
                      .window = event.window };
  if (event.type == IK_EVENT_EDIT && main_window != 0 && *event.text != '\0')
    event.text = "\uFFFC";
  return event;
}

static void
encode_event (IkEvent event, Arrays *arrays)
{
  guint32 bits = event.type | event.role << 4 | event.repeat << 8 | event.applied << 9
                 | event.with_shift << 10 | event.with_control << 11 | event.with_alt << 12
                 | (guint32) event.window << 16;
  gint32 integers[N_INTEGERS] = { number_text (arrays, event.key),
                                  number_text (arrays, event.text),
                                  event.position,
                                  event.end,
                                  event.document_length,
                                  (gint32) bits };

  g_array_append_vals (arrays->times, ((double[]){ event.time_ms, event.release_ms }), 2);
  g_array_append_vals (arrays->integers, integers, N_INTEGERS);
}

static void
encode_session (const IkNamedSession *named, JsonObject *object, Arrays *arrays)
{
  const IkSession *session = named->session;

  ik_json_put_text (object, "format", session->format);
  ik_json_put_text (object, "name", session->name);
  ik_json_put_text (object, "writer", session->writer);
  ik_json_put_text (object, "final-text", session->final_text);
  ik_json_put_number (object, "traits", session->traits);
  if (session->unix_offset_ms > 0)
    ik_json_put_number (object, "unix-offset", session->unix_offset_ms);
  ik_json_put_number (object, "events", session->events->len);
  ik_json_put_number (object, "windows", session->windows->len);
  ik_json_put_number (object, "usual-window", session->usual_window);
  ik_json_put_number (object, "main-window", named->scope.window);
  ik_json_put_number (object, "from", named->scope.from_ms);
  ik_json_put_number (object, "to", isinf (named->scope.to_ms) ? NAN : named->scope.to_ms);
  for (size_t i = 0; i < session->fields->len; i++)
    {
      JsonObject *field = ik_json_append_object (object, "fields");

      ik_json_put_text (field, "name", g_array_index (session->fields, IkHeaderField, i).name);
      ik_json_put_text (field, "value", g_array_index (session->fields, IkHeaderField, i).value);
    }
  for (size_t i = 0; i < session->events->len; i++)
    encode_event (mask (*ik_session_get_event (session, i), named->scope.window), arrays);
}

typedef struct
{
  const char *name;
  size_t offset;
} Member;

static const Member file_texts[] = {
  { "failure", offsetof (IkLogFile, failure) },
  { "skipped", offsetof (IkLogFile, skipped) },
  { "damage", offsetof (IkLogFile, damage) },
  { "remark", offsetof (IkLogFile, remark) },
};

static const Member file_counts[] = {
  { "rows", offsetof (IkLogFile, n_rows) },
  { "rows-read", offsetof (IkLogFile, n_rows_read) },
  { "rows-skipped", offsetof (IkLogFile, n_rows_skipped) },
  { "cut-line", offsetof (IkLogFile, cut_line) },
};

static void
encode_file (const IkLogFile *file, JsonObject *object)
{
  g_autofree char *path = g_utf8_make_valid (file->path, -1);

  ik_json_put_text (object, "name", file->name);
  ik_json_put_text (object, "path", path);
  for (size_t i = 0; i < G_N_ELEMENTS (file_texts); i++)
    ik_json_put_text (object, file_texts[i].name,
                      G_STRUCT_MEMBER (char *, file, file_texts[i].offset));
  for (size_t i = 0; i < G_N_ELEMENTS (file_counts); i++)
    ik_json_put_number (object, file_counts[i].name,
                        (double) G_STRUCT_MEMBER (size_t, file, file_counts[i].offset));
}

void
ik_corpus_encode (const IkCorpus *corpus, JsonObject *object, IkArchive *archive)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) integers = g_array_new (FALSE, FALSE, sizeof (gint32));
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, 1);
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *abbreviations = g_strjoinv (" ", corpus->rules->abbreviations);
  Arrays arrays = { times, integers, texts, numbers };

  ik_json_put_number (object, "interval-end", corpus->rules->interval_end);
  ik_json_put_text (object, "sentence-ends", corpus->rules->sentence_ends);
  ik_json_put_text (object, "abbreviations", abbreviations);
  if (corpus->roster != NULL)
    ik_table_encode (corpus->roster, ik_json_put_object (object, "roster"), archive);
  for (size_t i = 0, next = 0; i < corpus->files->len; i++)
    {
      const IkLogFile *file = corpus->files->pdata[i];
      JsonObject *of_file = ik_json_append_object (object, "files");

      encode_file (file, of_file);
      for (size_t j = 0; j < file->sessions->len; j++)
        encode_session (ik_corpus_get_session (corpus, next++),
                        ik_json_append_object (of_file, "sessions"), &arrays);
    }
  /* A duplicated data set shares its corpus, and so these arrays. */
  ik_json_put_text (object, "times", ik_archive_add_for (archive, corpus->files, "f64", times));
  ik_json_put_text (object, "integers",
                    ik_archive_add_for (archive, corpus->sessions, "i32", integers));
  ik_json_put_text (object, "texts", ik_archive_add_for (archive, corpus->rules, "txt", texts));
}

static gboolean
decode_event (IkSession *session, Arrays *arrays)
{
  const double *times = &g_array_index (arrays->times, double, 2 * arrays->n_read);
  const gint32 *integers = &g_array_index (arrays->integers, gint32, N_INTEGERS * arrays->n_read++);
  guint32 bits = (guint32) integers[BITS];
  IkEvent event = { times[0],
                    times[1],
                    NULL,
                    NULL,
                    ik_position_from_number (integers[POSITION]),
                    ik_position_from_number (integers[END]),
                    ik_position_from_number (integers[LENGTH]),
                    bits & 15,
                    bits >> 4 & 15,
                    bits >> 8 & 1,
                    bits >> 9 & 1,
                    bits >> 10 & 1,
                    bits >> 11 & 1,
                    bits >> 12 & 1,
                    .window = bits >> 16 };

  if ((guint32) integers[KEY] >= arrays->strings->len
      || (guint32) integers[TEXT] >= arrays->strings->len || !isfinite (event.time_ms)
      || isinf (event.release_ms) || event.type >= IK_EVENT_RELEASE || event.role > IK_KEY_OTHER
      || event.window >= session->windows->len)
    return FALSE;
  event.key = ik_session_keep (session, arrays->strings->pdata[integers[KEY]]);
  event.text = ik_session_keep (session, arrays->strings->pdata[integers[TEXT]]);
  g_array_append_val (session->events, event);
  return TRUE;
}

static const char *
keep_member (IkSession *session, JsonObject *object, const char *name)
{
  const char *text = ik_json_get_text (object, name);

  return text != NULL ? ik_session_keep (session, text) : NULL;
}

static gboolean
decode_session (IkLogFile *file, JsonObject *object, Arrays *arrays, GArray *scopes)
{
  IkSession *session = ik_session_new ("", ik_json_get_count (object, "traits", G_MAXUINT16));
  guint n_windows = MAX (ik_json_get_count (object, "windows", IK_MOST_WINDOWS), 1);
  size_t n_events = ik_json_get_count (object, "events", G_MAXINT32);
  IkScope scope = { fmax (ik_json_get_number (object, "from"), 0),
                    fmin (ik_json_get_number (object, "to"), INFINITY),
                    ik_json_get_count (object, "main-window", n_windows - 1) };
  gboolean is_sound = arrays->n_read + n_events <= arrays->times->len / 2;

  session->unix_offset_ms = fmax (ik_json_get_number (object, "unix-offset"), 0);
  g_ptr_array_add (file->sessions, session);
  g_array_append_val (scopes, scope);
  session->format = keep_member (session, object, "format");
  session->name = keep_member (session, object, "name");
  session->writer = keep_member (session, object, "writer");
  session->final_text = keep_member (session, object, "final-text");
  session->usual_window = ik_json_get_count (object, "usual-window", n_windows - 1);
  session->kept_window = (int) scope.window;
  g_ptr_array_set_size (session->windows, (int) n_windows);
  for (size_t i = 0; i < ik_json_count (object, "fields") && is_sound; i++)
    {
      JsonObject *member = ik_json_get_nth (object, "fields", i);
      IkHeaderField field = { keep_member (session, member, "name"),
                              keep_member (session, member, "value") };

      g_array_append_val (session->fields, field);
      is_sound = field.name != NULL && *field.name != '\0' && field.value != NULL;
    }
  for (size_t i = 0; i < n_events && is_sound; i++)
    is_sound = decode_event (session, arrays);
  return is_sound && session->format != NULL;
}

static gboolean
decode_file (GPtrArray *files, JsonObject *object, Arrays *arrays, GArray *scopes)
{
  IkLogFile *file =
      ik_log_file_new (ik_json_get_text (object, "name"), ik_json_get_text (object, "path"));

  g_ptr_array_add (files, file);
  for (size_t i = 0; i < G_N_ELEMENTS (file_texts); i++)
    G_STRUCT_MEMBER (char *, file, file_texts[i].offset) =
        g_strdup (ik_json_get_text (object, file_texts[i].name));
  for (size_t i = 0; i < G_N_ELEMENTS (file_counts); i++)
    G_STRUCT_MEMBER (size_t, file, file_counts[i].offset) =
        ik_json_get_count (object, file_counts[i].name, G_MAXINT32);
  for (size_t i = 0; i < ik_json_count (object, "sessions"); i++)
    if (!decode_session (file, ik_json_get_nth (object, "sessions", i), arrays, scopes))
      return FALSE;
  return file->name != NULL && file->path != NULL;
}

IkCorpus *
ik_corpus_decode (JsonObject *object, const IkArchive *archive)
{
  g_autoptr (GPtrArray) strings = g_ptr_array_new ();
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_log_file_unref);
  g_autoptr (GArray) scopes = g_array_new (FALSE, FALSE, sizeof (IkScope));
  g_autoptr (IkCorpus) corpus = NULL;
  JsonObject *roster = ik_json_get_object (object, "roster");
  Arrays arrays = {
    ik_archive_get (archive, ik_json_get_text (object, "times"), sizeof (double)),
    ik_archive_get (archive, ik_json_get_text (object, "integers"), sizeof (gint32)),
    ik_archive_get (archive, ik_json_get_text (object, "texts"), 1), .strings = strings
  };
  gboolean is_sound = arrays.times != NULL && arrays.integers != NULL && arrays.texts != NULL
                      && arrays.times->len / 2 == arrays.integers->len / N_INTEGERS;

  /* An entry always has a NUL after it. */
  for (size_t at = 0; is_sound && at < arrays.texts->len;
       at += strlen (arrays.texts->data + at) + 1)
    {
      g_ptr_array_add (strings, arrays.texts->data + at);
      is_sound = g_utf8_validate (arrays.texts->data + at, -1, NULL);
    }
  for (size_t i = 0; i < ik_json_count (object, "files") && is_sound; i++)
    is_sound = decode_file (files, ik_json_get_nth (object, "files", i), &arrays, scopes);
  if (!is_sound || scopes->len == 0)
    return NULL;

  corpus =
      ik_corpus_new (g_steal_pointer (&files),
                     ik_rules_new (ik_json_get_count (object, "interval-end", IK_END_AT_CHARACTER),
                                   ik_json_get_text (object, "sentence-ends"),
                                   ik_json_get_text (object, "abbreviations")));
  for (size_t i = 0; i < scopes->len; i++)
    ik_corpus_get_session (corpus, i)->scope = g_array_index (scopes, IkScope, i);
  corpus->roster = roster != NULL ? ik_table_decode (roster, archive) : NULL;
  return roster == NULL || corpus->roster != NULL ? g_steal_pointer (&corpus) : NULL;
}
