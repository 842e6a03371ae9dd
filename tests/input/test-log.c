#include "config.h"

#include "test-log.h"

#include "base/ik-text.h"

#define HOLD_MS 60

TestLog *
test_log_new (const char *meta)
{
  TestLog *self = g_new (TestLog, 1);

  *self = (TestLog){ .xml = g_string_new (NULL), .caret = -1, .applies = TRUE };
  g_string_printf (
      self->xml,
      "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<log><meta>%s</meta><session>%s</session>\n",
      meta, TEST_ENTRY ("Participant", " Zoë "));
  return self;
}

void
test_log_free (TestLog *self)
{
  g_string_free (self->xml, TRUE);
  g_free (self);
}

static void
open_event (TestLog *self, int after_ms, const char *type)
{
  self->now_ms += after_ms;
  g_string_append_printf (
      self->xml,
      "<event type=\"%s\"><part type=\"winlog\"><startTime>%d</startTime><endTime>%d</endTime>",
      type, self->now_ms, self->now_ms + HOLD_MS);
}

void
test_log_key (TestLog *self, int after_ms, const char *key, const char *value, const char *held)
{
  g_autofree char *escaped = g_markup_escape_text (value, -1);
  g_auto (GStrv) held_keys = g_strsplit (held != NULL ? held : "", " ", -1);

  open_event (self, after_ms, "keyboard");
  g_string_append_printf (self->xml, "<key>VK_%s</key><value>%s</value><keyboardstate>", key,
                          escaped);
  for (size_t i = 0; held_keys[i] != NULL; i++)
    g_string_append_printf (self->xml, "<key>VK_%s</key>", held_keys[i]);
  g_string_append (self->xml, "</keyboardstate></part>");
  if (self->caret >= 0)
    g_string_append_printf (self->xml,
                            "<part "
                            "type=\"wordlog\"><position>%d</position><documentLength>%d</"
                            "documentLength><replay>%s</replay></part>",
                            self->caret, self->length + 1, self->applies ? "True" : "False");
  g_string_append (self->xml, "</event>\n");
}

void
test_log_mouse (TestLog *self, int after_ms, const char *action)
{
  open_event (self, after_ms, "mouse");
  g_string_append_printf (self->xml, "<x>1</x><y>2</y><type>%s</type></part></event>\n", action);
}

void
test_log_focus (TestLog *self, int after_ms, const char *title)
{
  open_event (self, after_ms, "focus");
  g_string_append_printf (self->xml, "<title>%s</title></part></event>\n", title);
}

void
test_log_type (TestLog *self, const char *text)
{
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      g_autofree char *value = g_utf8_substring (text, 0, 1);
      const char letter[] = { g_ascii_toupper (*text), '\0' };
      const char *key = *text == ' ' ? "SPACE" : *text == '\n' ? "RETURN" : "OEM_1";

      test_log_key (self, 100, g_ascii_isalnum (*text) ? letter : key, value, NULL);
      self->caret += self->caret >= 0;
      self->length++;
    }
}

void
test_log_edit (TestLog *self, const char *type, const char *fields)
{
  g_string_append_printf (
      self->xml, "<event type=\"%s\"><part type=\"wordlog\">%s</part></event>\n", type, fields);
}

char *
test_log_dup_xml (const TestLog *self)
{
  return g_strconcat (self->xml->str, "</log>", NULL);
}

IkSession *
test_log_read (const TestLog *self)
{
  g_autofree char *xml = test_log_dup_xml (self);
  g_autoptr (GError) error = NULL;
  IkSession *session = test_read_idfx (xml, strlen (xml), &error);

  g_assert_no_error (error);
  return session;
}

IkLogFile *
test_read_file (const char *data, size_t size, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GBytes) text = ik_text_decode (bytes, "utf-8", TRUE, error);
  g_autoptr (IkLogFile) file = ik_log_file_new ("test.idfx", "");
  const IkLogOptions options = { 0 };

  return text != NULL
                 && ik_log_format_read (
                     ik_log_format_find (file->name, size > 0 ? data : "", size, &options), text,
                     &options, file, error)
             ? g_steal_pointer (&file)
             : NULL;
}

IkSession *
test_read_idfx (const char *data, size_t size, GError **error)
{
  g_autoptr (IkLogFile) file = test_read_file (data, size, error);

  if (file == NULL)
    return NULL;
  g_assert_cmpuint (file->sessions->len, ==, 1);
  return g_ptr_array_steal_index (file->sessions, 0);
}

IkTyping *
test_measure (const IkSession *session, IkIntervalEnd interval_end)
{
  g_autoptr (IkRules) rules = ik_rules_new_usual (interval_end);

  return ik_typing_new (session, rules, ik_session_get_whole_scope (session));
}
