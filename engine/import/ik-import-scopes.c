#include "config.h"

#include "import/ik-import-scopes.h"

#include <glib/gi18n.h>
#include <math.h>

#include "measures/ik-typing.h"

#define FINGERPRINTED_KEYS 8

/* NaN unless it is empty, which gives @otherwise, or a number from 0 up. */
static double
parse_amount (const char *text, double otherwise)
{
  char *end;
  double amount = g_ascii_strtod (text, &end);

  return *text == '\0' ? otherwise : *end == '\0' && amount >= 0 ? amount : NAN;
}

static gboolean
apply_crop (IkNamedSession *named, char **parts, GError **error)
{
  gboolean is_whole = g_strv_length (parts) == 3;

  named->scope.from_ms = is_whole ? round (1e6 * parse_amount (parts[1], 0)) / 1000 : NAN;
  named->scope.to_ms = is_whole ? round (1e6 * parse_amount (parts[2], INFINITY)) / 1000 : NAN;
  return named->scope.from_ms < named->scope.to_ms
         || ik_fail (error, IK_ERROR_SETTING,
                     _ ("Crop “%s” by a start and a later end in seconds, as in %s:60:900."),
                     parts[0], parts[0]);
}

static gboolean
apply_window (IkNamedSession *named, char **parts, GError **error)
{
  const IkSession *session = named->session;
  double number = g_strv_length (parts) == 2 ? parse_amount (parts[1], NAN) : NAN;

  if (!(number >= 1 && number <= session->windows->len))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Choose the main window of “%s” by a number from 1 to %u."), named->name,
                    session->windows->len);
  named->scope.window = (guint) number - 1;
  return TRUE;
}

/* Names can pass to another session when files are added, but the first keys' times cannot. */
static guint
fingerprint (const IkSession *session)
{
  guint hash = 0;

  for (size_t i = 0, n = 0; i < session->events->len && n < FINGERPRINTED_KEYS; i++)
    if (ik_session_get_event (session, i)->type == IK_EVENT_KEY)
      {
        hash = 16777619 * hash + (guint) llround (ik_session_get_event (session, i)->time_ms);
        n++;
      }
  return hash;
}

/* @value starts with a name, and perhaps a slash and a fingerprint, which then outranks it. */
static IkNamedSession *
find_session (const IkCorpus *corpus, const char *value)
{
  size_t length = strcspn (value, "/:");
  gboolean is_marked = value[length] == '/';
  guint mark = is_marked ? (guint) g_ascii_strtoull (value + length + 1, NULL, 16) : 0;
  IkNamedSession *found = NULL;

  for (size_t i = 0; i < corpus->sessions->len; i++)
    {
      IkNamedSession *named = ik_corpus_get_session (corpus, i);

      if (is_marked && fingerprint (named->session) != mark)
        continue;
      if (strncmp (named->name, value, length) == 0 && named->name[length] == '\0')
        return named;
      found = is_marked && found == NULL ? named : found;
    }
  return found;
}

/* A session may have gone with its file, which is no reason to refuse the others. */
static gboolean
apply_each (IkCorpus *corpus, const char *const *values,
            gboolean (*apply) (IkNamedSession *, char **, GError **), IkResult *report,
            GError **error)
{
  for (; *values != NULL; values++)
    {
      g_auto (GStrv) parts = g_strsplit (**values != '\0' ? *values : ":", ":", -1);
      IkNamedSession *named = find_session (corpus, *values);
      gboolean is_for_all = g_str_equal (parts[0], "*");

      for (size_t i = 0; is_for_all && i < corpus->sessions->len; i++)
        if (!apply (ik_corpus_get_session (corpus, i), parts, error))
          return FALSE;
      if (named != NULL && !apply (named, parts, error))
        return FALSE;
      if (named == NULL && !is_for_all)
        ik_result_warn (report, _ ("There is no session “%s”, so “%s” had no effect."),
                        g_strdelimit (parts[0], "/", '\0'), *values);
    }
  return TRUE;
}

gboolean
ik_import_apply_scopes (const IkSettings *settings, IkCorpus *corpus, IkResult *report,
                        GError **error)
{
  if (!apply_each (corpus, ik_settings_get_list (settings, "crop"), apply_crop, report, error)
      || !apply_each (corpus, ik_settings_get_list (settings, "main-window"), apply_window, report,
                      error))
    return FALSE;
  for (size_t i = 0; i < corpus->sessions->len; i++)
    {
      const IkNamedSession *named = ik_corpus_get_session (corpus, i);

      if (named->session->kept_window >= 0
          && named->scope.window != (guint) named->session->kept_window)
        return ik_fail (
            error, IK_ERROR_DATA,
            _ ("The project keeps only what was typed in the main window of “%s”. Reload "
               "the logs from their files to choose another."),
            named->name);
    }
  return TRUE;
}

/* Replaces what the list @name says of @named by @value, which may be NULL. */
static void
set_for_session (IkSettings *settings, const char *name, const IkCorpus *corpus,
                 const IkNamedSession *named, const char *value)
{
  g_autofree char *entry =
      value != NULL ? g_strdup_printf ("%s/%x:%s", named->name, fingerprint (named->session), value)
                    : NULL;
  g_autoptr (GPtrArray) values = g_ptr_array_new ();

  for (const char *const *old = ik_settings_get_list (settings, name); *old != NULL; old++)
    if (find_session (corpus, *old) != named)
      g_ptr_array_add (values, (char *) *old);
  g_ptr_array_add (values, entry);
  g_ptr_array_add (values, NULL);
  ik_settings_set (settings, name, (const char *const *) values->pdata, NULL);
}

void
ik_import_set_scope (IkSettings *settings, const IkCorpus *corpus, size_t index, IkScope scope)
{
  const IkNamedSession *named = ik_corpus_get_session (corpus, index);
  char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *crop =
      g_strconcat (ik_number_spell (scope.from_ms / 1000, from), ":",
                   isinf (scope.to_ms) ? "" : ik_number_spell (scope.to_ms / 1000, to), NULL);
  g_autofree char *window = g_strdup_printf ("%u", scope.window + 1);

  set_for_session (settings, "crop", corpus, named, ik_scope_is_cropped (scope) ? crop : NULL);
  set_for_session (settings, "main-window", corpus, named,
                   scope.window != named->session->usual_window ? window : NULL);
}
