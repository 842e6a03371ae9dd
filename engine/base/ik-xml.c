#include "config.h"

#include "base/ik-xml.h"

#include <expat.h>
#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"

/* A forbidden character c passes through expat as the private-use character U+10FF00 + c,
 * whose UTF-8 is these bytes and then 0x80 + c. */
#define STAND_IN "\xF4\x8F\xBC"
#define BLOCK_BYTES 32
/* expat goes over every chunk but the last a second time, to count its lines. */
#define CHUNK_BYTES ((size_t) 4 * 1024 * 1024)

typedef struct
{
  XML_Parser parser;
  const IkXmlHandler *handler;
  void *data;
  size_t depth;
  GString *text;
  GError *error;
} Reader;

static inline gboolean
is_forbidden (guint64 c)
{
  return c < ' ' && c != '\t' && c != '\n' && c != '\r';
}

/* The length of the character reference at @at if it names a forbidden character, or else 0. */
static size_t
match_reference (const char *at, const char *end, guint64 *c)
{
  char copy[16] = { 0 }, *digits, *after;

  memcpy (copy, at, MIN (sizeof copy - 1, (size_t) (end - at)));
  if (copy[1] != '#')
    return 0;
  digits = copy + (copy[2] == 'x' ? 3 : 2);
  *c = g_ascii_strtoull (digits, &after, copy[2] == 'x' ? 16 : 10);
  /* The copy task leaves the semicolon off Escape. */
  return after > digits && is_forbidden (*c) ? (size_t) (after - copy) + (*after == ';') : 0;
}

/* The copy task does not escape its header, so an ampersand may start no reference at all. */
static gboolean
is_bare_ampersand (const char *at, const char *end)
{
  static const char *const references[] = { "&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;" };

  for (size_t i = 0; i < G_N_ELEMENTS (references); i++)
    if ((size_t) (end - at) >= strlen (references[i])
        && memcmp (at, references[i], strlen (references[i])) == 0)
      return FALSE;
  return TRUE;
}

/* Written so that the compiler tests a block at once. */
static const char *
skip_plain_blocks (const char *at, const char *stop)
{
  for (; stop - at >= BLOCK_BYTES; at += BLOCK_BYTES)
    {
      guchar found = 0;

      for (int i = 0; i < BLOCK_BYTES; i++)
        found |= (at[i] == '&')
                 | (((guchar) at[i] < ' ') & (at[i] != '\t') & (at[i] != '\n') & (at[i] != '\r'));
      if (found != 0)
        break;
    }
  return at;
}

/* Copies about a chunk from @at, and returns where it stopped. */
static const char *
escape_chunk (const char *at, const char *end, GString *out)
{
  const char *stop = at + MIN (CHUNK_BYTES, (size_t) (end - at));
  const char *copied = at;

  g_string_truncate (out, 0);
  while ((at = skip_plain_blocks (at, stop)) < stop)
    for (const char *block_end = at + MIN (BLOCK_BYTES, stop - at); at < block_end;)
      {
        guint64 c = (guchar) *at;
        size_t length = is_forbidden (c) || (c == '&' && is_bare_ampersand (at, end));

        length = c == '&' && length == 0 ? match_reference (at, end, &c) : length;
        if (length > 0)
          {
            g_string_append_len (out, copied, at - copied);
            g_string_append (out, STAND_IN);
            g_string_append_c (out, (char) (0x80 + c));
            copied = at + length;
          }
        at += MAX (length, 1);
      }
  g_string_append_len (out, copied, at - copied);
  return at;
}

/* Whether the line from @start to @end ends an element. */
static gboolean
follows_element (const char *start, const char *end)
{
  end -= end > start && end[-1] == '\r';
  if (end - start < 3 || *--end != '>')
    return FALSE;
  while (end - start > 2 && g_ascii_isalpha (end[-1]))
    end--;
  return end[-1] == '/' && (*end == '>' || end[-2] == '<');
}

/* Indentation is a fifth of a log, and expat takes as long over it as over the rest. Before an
 * opening tag, or after an element, it is no element's text. Returns the bytes copied. */
static size_t
copy_unindented (const GString *chunk, char *out)
{
  const char *copied = chunk->str, *end = chunk->str + chunk->len;
  size_t n = 0;

  for (const char *at = copied; (at = memchr (at, '\n', end - at)) != NULL;)
    {
      const char *line = ++at;

      while (*at == ' ' || *at == '\t')
        at++;
      if (at == line || *at != '<'
          || !(g_ascii_isalpha (at[1]) || follows_element (copied, line - 1)))
        continue;
      memcpy (out + n, copied, line - copied);
      n += line - copied;
      copied = at;
    }
  memcpy (out + n, copied, end - copied);
  return n + (end - copied);
}

static gboolean
parse_chunk (XML_Parser parser, const GString *chunk, gboolean is_verbatim, gboolean is_last)
{
  char *buffer = is_verbatim ? NULL : XML_GetBuffer (parser, (int) chunk->len);

  return (buffer != NULL ? XML_ParseBuffer (parser, (int) copy_unindented (chunk, buffer), is_last)
                         : XML_Parse (parser, chunk->str, (int) chunk->len, is_last))
         == XML_STATUS_OK;
}

/* A NUL cannot be restored into a string, and is dropped. */
static void
restore_controls (GString *text)
{
  char *out = text->str;

  if (text->len < strlen (STAND_IN) || memchr (text->str, STAND_IN[0], text->len) == NULL)
    return;
  for (const char *at = text->str; *at != '\0'; at++)
    {
      gboolean stands_in =
          g_str_has_prefix (at, STAND_IN)
          && (is_forbidden ((guchar) at[3] - 0x80) || (guchar) at[3] - 0x80 == '&');

      at += stands_in ? 3 : 0;
      *out = (char) (stands_in ? (guchar) *at - 0x80 : *at);
      out += *out != '\0';
    }
  g_string_truncate (text, out - text->str);
}

static void
stop_on_error (Reader *reader)
{
  /* GString's own calls would cost as much as the handlers. */
  reader->text->str[reader->text->len = 0] = '\0';
  if (reader->error != NULL)
    XML_StopParser (reader->parser, XML_FALSE);
}

static void
on_text (void *data, const char *text, int length)
{
  Reader *reader = data;

  g_string_append_len (reader->text, text, length);
  if (reader->text->len <= (size_t) IK_XML_LONGEST_TEXT_MB * 1000000 || reader->error != NULL)
    return;
  ik_fail (&reader->error, IK_ERROR_LIMIT, _ ("a field is longer than %d MB"),
           IK_XML_LONGEST_TEXT_MB);
  stop_on_error (reader);
}

static void
open_element (Reader *reader, const char *name, const char **attributes)
{
  g_autoptr (GPtrArray) restored = NULL;

  for (size_t i = 0; attributes[i] != NULL && restored == NULL; i += 2)
    if (strstr (attributes[i + 1], STAND_IN) != NULL)
      restored = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  for (size_t i = 0; restored != NULL && attributes[i] != NULL; i++)
    {
      GString *text = g_string_new (attributes[i]);

      restore_controls (text);
      g_ptr_array_add (restored, g_string_free (text, FALSE));
    }
  reader->handler->open (reader->data, reader->depth++, name,
                         restored != NULL ? (const char **) restored->pdata : attributes,
                         &reader->error);
}

static void
on_open (void *data, const char *name, const char **attributes)
{
  Reader *reader = data;

  if (reader->handler->text != NULL)
    {
      restore_controls (reader->text);
      reader->handler->text (reader->data, reader->text->str);
    }
  XML_SetCharacterDataHandler (reader->parser, on_text);
  if (reader->depth >= IK_XML_MOST_DEPTH)
    ik_fail (&reader->error, IK_ERROR_LIMIT, _ ("elements are nested more than %d deep"),
             IK_XML_MOST_DEPTH);
  else
    open_element (reader, name, attributes);
  stop_on_error (reader);
}

static void
on_close (void *data, const char *name)
{
  Reader *reader = data;

  /* An empty element closes even if its opening stopped the parser. */
  if (reader->error != NULL)
    return;
  /* What follows is only indentation. */
  if (reader->handler->text == NULL)
    XML_SetCharacterDataHandler (reader->parser, NULL);
  restore_controls (reader->text);
  reader->handler->close (reader->data, --reader->depth, name, reader->text->str, &reader->error);
  stop_on_error (reader);
}

static void
on_doctype (void *data, const char *name, const char *system_id, const char *public_id,
            int has_subset)
{
  Reader *reader = data;

  ik_fail (&reader->error, IK_ERROR_FORMAT,
           _ ("no logger or spreadsheet declares a document type"));
  stop_on_error (reader);
}

static gboolean
report_damage (Reader *reader, size_t n_lines_skipped, GError **error)
{
  enum XML_Error code = XML_GetErrorCode (reader->parser);
  size_t line = XML_GetCurrentLineNumber (reader->parser) + n_lines_skipped;

  if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN
      || code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION)
    return ik_fail (
        error, IK_ERROR_CUT_SHORT,
        _ ("The file breaks off at line %zu. Copy it again from the computer that made it."), line);
  return ik_fail (
      error, reader->error != NULL ? (IkError) reader->error->code : IK_ERROR_FORMAT,
      _ ("The file is damaged at line %zu: %s. Correct that line, or copy the file again."), line,
      reader->error != NULL ? reader->error->message : XML_ErrorString (code));
}

gboolean
ik_xml_read (GBytes *text, const IkXmlHandler *handler, void *data, GCancellable *cancellable,
             GError **error)
{
  size_t size, n_lines_skipped;
  const char *at = g_bytes_get_data (text, &size);
  const char *first_tag = size > 0 ? memchr (at, '<', size) : NULL;
  const char *end;
  g_autoptr (GString) chunk = g_string_new (NULL);
  g_autoptr (GString) element_text = g_string_new (NULL);
  Reader reader = { .handler = handler, .data = data, .text = element_text };
  gboolean sound = TRUE;

  if (first_tag == NULL)
    return ik_fail (error, IK_ERROR_FORMAT, "%s",
                    size == 0 ? _ ("The file is empty.")
                              : _ ("The file holds no XML from line 1 on. Copy it again from the "
                                   "computer that made it."));
  n_lines_skipped = ik_text_find_line (at, first_tag - at) - 1;
  end = at + size;
  at = first_tag;
  reader.parser = XML_ParserCreate ("UTF-8");
  XML_SetUserData (reader.parser, &reader);
  XML_SetElementHandler (reader.parser, on_open, on_close);

  XML_SetStartDoctypeDeclHandler (reader.parser, on_doctype);
  do
    {
      at = escape_chunk (at, end, chunk);
      if (!parse_chunk (reader.parser, chunk, !handler->drops_indentation, at == end))
        sound = report_damage (&reader, n_lines_skipped, error);
      else
        sound = !g_cancellable_set_error_if_cancelled (cancellable, error);
    }
  while (sound && at < end);

  g_clear_error (&reader.error);
  XML_ParserFree (reader.parser);
  return sound;
}

const char *
ik_xml_find_attribute (const char **attributes, const char *name)
{
  for (; attributes[0] != NULL; attributes += 2)
    if (g_str_equal (attributes[0], name))
      return attributes[1];
  return NULL;
}
