#include "config.h"

#include "table/ik-table-file.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "table/ik-delimited.h"
#include "table/ik-layout.h"
#include "table/ik-other-files.h"
#include "table/ik-spss.h"

#define FIRST_STAGE_BYTES ((size_t) 1 << 20)
#define STAGE_GROWTH 4
/* Longer than any field, so an error in this much is not for want of the rest. */
#define CONCLUSIVE_BYTES ((size_t) 16 << 20)

static const struct
{
  gboolean (*recognises) (GBytes *bytes);
  IkTableReading *(*read) (GBytes *bytes, const IkTableOptions *options, IkWork *work,
                           GError **error);
} formats[] = {
  { ik_bytes_are_workbook, ik_workbook_read },
  { ik_bytes_are_spss, ik_spss_read },
};

static char *
name_separator (char separator)
{
  static const struct
  {
    char separator;
    const char *name;
  } names[] = {
    { ',', N_ ("commas") }, { ';', N_ ("semicolons") }, { '\t', N_ ("tabs") },
    { '|', N_ ("bars") },   { ' ', N_ ("spaces") },     { IK_ONE_COLUMN, N_ ("one column") },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i].separator == separator)
      return g_strdup (_ (names[i].name));
  return g_strdup_printf (_ ("“%c” between cells"), separator);
}

static char *
describe (const IkTableReading *reading)
{
  g_autofree char *separator = name_separator (reading->separator);
  /* Translators: %s is what separates the cells, such as “semicolons”. */
  const char *format = _ ("Read as text with %s; the header is line %zu.");

  if (reading->decimal_mark == ',')
    format = _ ("Read as text with %s and decimal commas; the header is line %zu.");
  else if (reading->decimal_mark == '.')
    format = _ ("Read as text with %s and decimal points; the header is line %zu.");
  return g_strdup_printf (format, separator, reading->header_line);
}

/* For a preview, the start of the file is read, and a longer one until it has rows to spare. */
static IkTableReading *
read_text (GBytes *bytes, const IkTableOptions *options, IkWork *work, GError **error)
{
  size_t size = g_bytes_get_size (bytes);

  for (size_t most = options->most_rows > 0 ? FIRST_STAGE_BYTES : size;; most *= STAGE_GROWTH)
    {
      g_autoptr (GBytes) start = g_bytes_new_from_bytes (bytes, 0, MIN (most, size));
      g_autoptr (GBytes) text = ik_text_decode (start, options->encoding, most < size, error);
      g_autoptr (IkTableReading) reading = NULL;
      gboolean is_last = most >= size;
      gboolean may_fail = is_last || most >= CONCLUSIVE_BYTES;

      if (text == NULL)
        return NULL;
      reading = ik_delimited_read_full (text, options, FALSE, work, may_fail ? error : NULL);
      if (reading != NULL ? is_last || reading->is_partial : may_fail)
        return g_steal_pointer (&reading);
    }
}

IkTableReading *
ik_table_file_read (GBytes *bytes, const IkTableOptions *options, IkWork *work, GError **error)
{
  IkTableOptions chosen = options != NULL ? *options : (IkTableOptions){ 0 };
  IkWork unwatched = { 0 };
  IkTableReading *reading;

  work = work != NULL ? work : &unwatched;
  chosen.encoding = chosen.encoding != NULL ? chosen.encoding : "utf-8";
  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].recognises (bytes))
      return formats[i].read (bytes, &chosen, work, error);

  if (chosen.separator != 0 && !ik_is_separator (chosen.separator))
    {
      ik_fail (error, IK_ERROR_SETTING,
               _ ("That character cannot separate cells. Choose a tab, a space or a punctuation "
                  "mark other than the quotation mark."));
      return NULL;
    }
  if (!ik_check_may_be_text (bytes, chosen.encoding, error))
    return NULL;
  reading = read_text (bytes, &chosen, work, error);
  if (reading != NULL)
    reading->understood = describe (reading);
  return reading;
}
