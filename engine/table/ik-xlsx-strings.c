#include "config.h"

#include "table/ik-xlsx-strings.h"

#define ESCAPE_LENGTH 7
#define FEWEST_READ 4096
#define READ_AHEAD 8

struct _IkSharedStrings
{
  IkPackage *package;
  const char *part;
  gboolean is_for_preview, has_enough;
  size_t n_wanted;
  IkRichText rich; /* all the strings, each with a NUL after it */
  GArray *starts;  /* of size_t */
};

/* The UTF-16 unit that an escape at @at stands for, or -1. */
static int
match_escape (const char *at)
{
  int unit = 0;

  if (at[0] != '_' || at[1] != 'x')
    return -1;
  for (size_t i = 2; i < ESCAPE_LENGTH - 1; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return -1;
      unit = 16 * unit + g_ascii_xdigit_value (at[i]);
    }
  return at[ESCAPE_LENGTH - 1] == '_' ? unit : -1;
}

void
ik_xlsx_append_unescaped (GString *out, const char *text)
{
  for (const char *at; (at = strchr (text, '_')) != NULL;)
    {
      int c = match_escape (at);

      g_string_append_len (out, text, at - text + (c < 0));
      text = at + (c < 0 ? 1 : ESCAPE_LENGTH);
      if (c >> 10 == 0xD800 >> 10 && match_escape (text) >> 10 == 0xDC00 >> 10)
        {
          c = 0x10000 + ((c & 0x3FF) << 10) + (match_escape (text) & 0x3FF);
          text += ESCAPE_LENGTH;
        }
      if (c > 0)
        g_string_append_unichar (out, g_unichar_validate (c) ? c : 0xFFFD);
    }
  g_string_append (out, text);
}

void
ik_rich_text_open (IkRichText *self, const char *name)
{
  self->in_phonetic_run |= g_str_equal (name, "rPh");
}

void
ik_rich_text_close (IkRichText *self, const char *name, const char *text)
{
  if (g_str_equal (name, "rPh"))
    self->in_phonetic_run = FALSE;
  else if (g_str_equal (name, "t") && !self->in_phonetic_run)
    ik_xlsx_append_unescaped (self->text, text);
}

IkSharedStrings *
ik_shared_strings_new (IkPackage *package, const char *part, gboolean is_for_preview)
{
  IkSharedStrings self = { package, part, is_for_preview, .rich = { g_string_new (NULL) },
                           .starts = g_array_new (FALSE, FALSE, sizeof (size_t)) };

  return g_memdup2 (&self, sizeof self);
}

void
ik_shared_strings_free (IkSharedStrings *self)
{
  g_string_free (self->rich.text, TRUE);
  g_array_unref (self->starts);
  g_free (self);
}

static void
on_open (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  IkSharedStrings *self = data;

  if (depth == 1 && g_str_equal (name, "si"))
    g_array_append_val (self->starts, self->rich.text->len);
  ik_rich_text_open (&self->rich, name);
}

static void
on_close (void *data, size_t depth, const char *name, const char *text, GError **error)
{
  IkSharedStrings *self = data;

  ik_rich_text_close (&self->rich, name, text);
  if (depth > 1)
    return;
  g_string_append_c (self->rich.text, '\0');
  self->has_enough = self->starts->len >= self->n_wanted;
}

static gboolean
read_past (IkSharedStrings *self, size_t index, GError **error)
{
  IkPartReader reader = { { on_open, on_close },
                          self,
                          self->is_for_preview ? &self->has_enough : NULL };

  g_string_truncate (self->rich.text, 0);
  g_array_set_size (self->starts, 0);
  self->n_wanted = FEWEST_READ + READ_AHEAD * index;
  self->has_enough = FALSE;
  return ik_package_parse (self->package, self->part, &reader, error);
}

const char *
ik_shared_strings_get (IkSharedStrings *self, const char *numeral, GError **error)
{
  guint64 index;
  gboolean is_index = g_ascii_string_to_unsigned (numeral, 10, 0, G_MAXINT32, &index, NULL);

  if (is_index && index >= self->starts->len && !read_past (self, index, error))
    return NULL;
  if (is_index && index < self->starts->len)
    return self->rich.text->str + g_array_index (self->starts, size_t, index);
  ik_refuse_damaged_workbook (self->part, error);
  return NULL;
}
