/* Writing Observer: a line of JSON for each event in Google Docs, bare or wrapped by the server.
 * Titles, addresses and tokens are never taken. */

#include "config.h"

#include "logs/ik-docs-edits.h"
#include "logs/ik-log-objects.h"

/* The page's clock is finer than the wall clock, until a reload sets it back. */
#define LARGEST_DRIFT_MS 2000

typedef struct
{
  IkSession *session;
  IkDocsEdits *edits;
  double page_start_ms; /* on the wall clock */
  double latest_ms;
  gboolean is_away;
} Document;

typedef struct
{
  GHashTable *documents; /* by session */
  char *user;            /* the latest that the log has named */
} Reader;

static void
document_free (void *data)
{
  Document *document = data;

  ik_docs_edits_finish (document->edits);
  g_free (document);
}

static const char *
find_user (JsonObject *line, JsonObject *client)
{
  JsonObject *holders[] = { ik_json_get_object (ik_json_get_object (line, "metadata"), "auth"),
                            ik_json_get_object (client, "auth"), client };

  for (size_t i = 0; i < G_N_ELEMENTS (holders); i++)
    for (const char *const *name = (const char *[]){ "user_id", "safe_user_id", NULL };
         *name != NULL; name++)
      if (*ik_log_object_get_text (holders[i], *name) != '\0')
        return ik_log_object_get_text (holders[i], *name);
  return ik_json_get_text (ik_json_get_object (client, "chrome_identity"), "id");
}

/* Two people in one document are two sessions. */
static Document *
find_document (Reader *reader, IkLogReading *reading, JsonObject *client)
{
  const char *id = ik_json_get_text (client, "doc_id") != NULL
                       ? ik_json_get_text (client, "doc_id")
                       : ik_log_object_get_text (ik_json_get_object (client, "object"), "id");
  IkLogTraits traits = IK_LOG_HAS_OWN_EDITOR | IK_LOG_COUNTS_UTF16;
  IkSession *session = *id == '\0' && reading->latest != NULL
                           ? reading->latest
                           : ik_reading_find_session (reading, id, "Writing Observer", traits);

  if (session->writer != NULL && g_strcmp0 (session->writer, reader->user) != 0)
    {
      g_autofree char *name = g_strconcat (id, "-", reader->user, NULL);

      session = ik_reading_find_session (reading, name, "Writing Observer", traits);
    }
  if (reader->user != NULL)
    session->writer = ik_session_keep (session, reader->user);
  if (session->fields->len == 0)
    ik_session_add_field (session, "document", id);
  if (!g_hash_table_contains (reader->documents, session))
    g_hash_table_insert (
        reader->documents, session,
        g_memdup2 (&(Document){ session, ik_docs_edits_new (reading, session), NAN },
                   sizeof (Document)));
  return g_hash_table_lookup (reader->documents, session);
}

static double
find_time (Document *document, JsonObject *details, double wall_ms)
{
  double page_ms = ik_log_object_get_number (details, "timeStamp");

  if (!isnan (page_ms)
      && (isnan (document->page_start_ms)
          || fabs (wall_ms - page_ms - document->page_start_ms) > LARGEST_DRIFT_MS))
    document->page_start_ms = isnan (wall_ms) ? 0 : round (wall_ms - page_ms);
  if (!isnan (page_ms))
    document->latest_ms = document->page_start_ms + page_ms;
  else if (!isnan (wall_ms))
    document->latest_ms = wall_ms;
  return document->latest_ms;
}

/* The log does not say whether the page came or went, so the next key or click brings it back. */
static void
set_away (Document *document, gboolean is_away, double time_ms)
{
  if (is_away != document->is_away)
    ik_session_add (document->session, IK_EVENT_FOCUS, time_ms)->text =
        is_away ? "Outside the document" : "Google Docs";
  document->session->document = "Google Docs";
  document->is_away = is_away;
}

static gboolean
add_keystroke (Document *document, JsonObject *stroke, double time_ms)
{
  IkSession *session = document->session;
  const char *type = ik_log_object_get_text (stroke, "type");
  const char *name = ik_log_object_get_text (stroke, "key");
  const char *code = ik_log_object_get_text (stroke, "code");
  IkEvent *key;

  if (!g_str_equal (type, "keydown") && !g_str_equal (type, "keyup"))
    return FALSE;
  if (g_str_equal (type, "keydown"))
    set_away (document, FALSE, time_ms);
  key = ik_session_add (session, g_str_equal (type, "keyup") ? IK_EVENT_RELEASE : IK_EVENT_KEY,
                        time_ms);
  key->repeat = ik_json_get_flag (stroke, "repeat");
  key->with_shift = ik_json_get_flag (stroke, "shiftKey");
  key->with_control = ik_json_get_flag (stroke, "ctrlKey") || ik_json_get_flag (stroke, "metaKey");
  key->with_alt = ik_json_get_flag (stroke, "altKey");
  ik_key_read_name (key, session, name);
  key->is_unshifted = FALSE;
  key->key = *code != '\0' ? ik_session_keep (session, code) : key->key;
  return TRUE;
}

/* Indices start at 1, and ranges include their end. */
static void
apply_command (Document *document, JsonObject *command, double time_ms)
{
  const char *type = ik_log_object_get_text (command, "ty");
  gint32 position = ik_position_from_number (ik_log_object_get_number (command, "ibi") - 1);
  gint32 start = ik_position_from_number (ik_log_object_get_number (command, "si") - 1);
  gint32 end = ik_position_from_number (ik_log_object_get_number (command, "ei"));

  if ((g_str_equal (type, "is") || g_str_equal (type, "iss")) && position >= 0)
    ik_docs_edits_insert (document->edits, time_ms, position,
                          ik_log_object_get_text (command, "s"));
  else if ((g_str_equal (type, "ds") || g_str_equal (type, "dss")) && start >= 0 && end > start)
    ik_docs_edits_delete (document->edits, time_ms, start, end);
  else if (g_str_equal (type, "nm"))
    apply_command (document, ik_json_get_object (command, "nmc"), time_ms);
  for (size_t i = 0; i < ik_json_count (command, "mts"); i++)
    apply_command (document, ik_json_get_nth (command, "mts", i), time_ms);
}

static void
apply_bundles (Document *document, JsonObject *client, double time_ms)
{
  for (size_t i = 0; i < ik_json_count (client, "bundles"); i++)
    {
      JsonObject *bundle = ik_json_get_nth (client, "bundles", i);

      for (size_t j = 0; j < ik_json_count (bundle, "commands"); j++)
        apply_command (document, ik_json_get_nth (bundle, "commands", j), time_ms);
    }
}

/* The log has no menu event, so the class of a click's target has to tell. */
static gboolean
is_in_menu (JsonObject *click)
{
  const char *classes = ik_log_object_get_text (click, "target.className");

  return strstr (classes, "menu") != NULL || strstr (classes, "toolbar") != NULL;
}

/* FALSE if it says nothing about typing. */
static gboolean
add_event (Document *document, const char *kind, JsonObject *client, double wall_ms)
{
  JsonObject *details = ik_json_get_object (client, kind);
  const char *type = ik_log_object_get_text (details, "type");
  double time_ms = find_time (document, details, wall_ms);

  if (g_str_equal (kind, "keystroke"))
    return add_keystroke (document, details, time_ms);
  if (g_str_equal (kind, "google_docs_save"))
    apply_bundles (document, client, time_ms);
  else if (g_str_equal (type, "mousedown"))
    {
      set_away (document, FALSE, time_ms);
      ik_session_add (document->session, IK_EVENT_CLICK, time_ms)->role =
          is_in_menu (details) ? IK_KEY_OTHER : 0;
    }
  else if (g_str_equal (kind, "mouseclick"))
    return FALSE;
  else
    set_away (document, !g_str_equal (type, "focusin"), time_ms);
  return TRUE;
}

static void
read_object (JsonObject *line, size_t number, IkLogReading *reading, void *data)
{
  static const char *const kinds[] = { "keystroke", "google_docs_save", "mouseclick",
                                       "attention", "visibility",       NULL };
  Reader *reader = data;
  JsonObject *client =
      ik_json_get_object (line, "client") != NULL ? ik_json_get_object (line, "client") : line;
  const char *kind = ik_log_object_get_text (client, "event");
  double wall_ms = ik_log_object_get_number (client, "ts");

  if (find_user (line, client) != NULL)
    {
      g_free (reader->user);
      reader->user = g_strdup (find_user (line, client));
    }
  if (isnan (wall_ms))
    wall_ms = ik_log_object_get_number (client, "timestamp");
  if (isnan (wall_ms))
    wall_ms = 1000 * ik_log_object_get_number (ik_json_get_object (line, "server"), "time");

  if (fabs (wall_ms) > IK_LATEST_TIME_MS
      || fabs (ik_log_object_get_number (ik_json_get_object (client, kind), "timeStamp"))
             > IK_LATEST_TIME_MS
      || (g_str_equal (kind, "keystroke") && isnan (wall_ms)
          && isnan (ik_log_object_get_number (ik_json_get_object (client, kind), "timeStamp"))))
    ik_reading_lose_row (reading, number, _ ("an event has no usable time"));
  else if (!g_strv_contains (kinds, kind)
           || !add_event (find_document (reader, reading, client), kind, client, wall_ms))
    ik_reading_skip_row (reading, IK_SKIP_BOOKKEEPING);
}

static gboolean
recognises (const char *head, size_t size, const IkLogOptions *options)
{
  return g_strstr_len (head, (gssize) size, "\"org.mitros.writing") != NULL
         && g_strstr_len (head, (gssize) size, "\"event\"") != NULL;
}

static gboolean
read_lines (IkLogReading *reading, GError **error)
{
  g_autoptr (GHashTable) documents = g_hash_table_new_full (NULL, NULL, NULL, document_free);
  Reader reader = { documents };
  size_t size;
  const char *text = g_bytes_get_data (reading->text, &size);
  /* A log that was laid out for reading has a brace alone on its first line. */
  gboolean by_lines = size > 2 && strchr ("\r\n", text[1]) == NULL && text[0] != '[';
  gboolean is_whole = ik_log_objects_read (reading, by_lines, read_object, &reader, error);

  g_free (reader.user);
  return is_whole;
}

static void
finish (IkSession *session, const IkLogOptions *options)
{
  /* The id leads to the document, so it is a field, which a shared project drops. */
  session->name = NULL;
  ik_session_pair_releases (session, IK_REPEATS_FLAGGED);
  ik_session_find_held_keys (session);
}

const IkLogFormat ik_writing_observer_format = { NULL, recognises, read_lines, finish };
