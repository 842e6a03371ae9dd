#include "config.h"

#include "table/ik-other-files.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "table/ik-package.h"

#define N_SAMPLED_BYTES 512
#define COMPOUND_FILE "\xD0\xCF\x11\xE0"

static const char *const document =
    N_ ("This is a document, and not a table. Copy the table into a spreadsheet program, and save "
        "it as .xlsx or CSV.");
static const char *const markup =
    N_ ("This is a web page or XML, and not a table. If a spreadsheet program opens it, save it "
        "from there as .xlsx or CSV.");
static const char *const packed =
    N_ ("This is a compressed file. Unpack it, and choose the table inside.");
static const char *const image = N_ ("This is an image. Choose the file that holds the table.");

static const struct
{
  const char *start;
  const char *const *message;
} signatures[] = {
  { "%PDF-", &document },   { "{\\rtf", &document },    { "<?xml", &markup },
  { "<!doctype", &markup }, { "<html", &markup },       { "<table", &markup },
  { "\x1F\x8B", &packed },  { "7z\xBC\xAF", &packed },  { "Rar!\x1A", &packed },
  { "\x89PNG", &image },    { "\xFF\xD8\xFF", &image },
};

gboolean
ik_refuse_password (GError **error)
{
  return ik_fail (error, IK_ERROR_FORMAT,
                  _ ("The file is protected by a password. Open it in the program that made it, "
                     "and save a copy without the password."));
}

static gboolean
holds (const char *data, size_t size, const char *wanted, size_t length)
{
  for (size_t i = 0; i + length <= size; i++)
    if (data[i] == *wanted && memcmp (data + i, wanted, length) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
starts_with (const char *data, size_t size, const char *start)
{
  return size >= strlen (start) && g_ascii_strncasecmp (data, start, strlen (start)) == 0;
}

/* Office's old container also wraps today's files when they are encrypted. It names its streams in
 * UTF-16. */
static gboolean
refuse_compound_file (const char *data, size_t size, GError **error)
{
  static const char encrypted[] = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k";
  static const char word[] = "W\0o\0r\0d\0D\0o\0c\0u\0m";

  if (holds (data, size, encrypted, sizeof encrypted))
    return ik_refuse_password (error);
  return ik_fail (error, IK_ERROR_FORMAT, "%s",
                  holds (data, size, word, sizeof word)
                      ? _ (document)
                      : _ ("This is in an old Office format, such as .xls. Open it in a "
                           "spreadsheet program, and save it as .xlsx or CSV."));
}

static gboolean
refuse_zip (GBytes *bytes, GError **error)
{
  IkWork work = { 0 };
  g_autoptr (IkPackage) package = ik_package_new (bytes, &work);

  if (!ik_package_check (package, error))
    return FALSE;
  if (ik_package_has_part (package, "xl/workbook.bin")
      || ik_package_has_part (package, "Index/Document.iwa"))
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("This is in Excel’s binary format (.xlsb) or in one of Apple’s. Open it in "
                       "the program that made it, and save it as .xlsx or CSV."));
  if (ik_package_has_part (package, "xl/workbook.xml"))
    return ik_refuse_damaged_workbook ("xl/workbook.xml", error);
  return ik_fail (error, IK_ERROR_FORMAT, "%s",
                  ik_package_has_part (package, "[Content_Types].xml")
                          || ik_package_has_part (package, "mimetype")
                      ? _ (document)
                      : _ (packed));
}

/* Whether text in @encoding, or after a byte-order mark, has NULs among its bytes. */
static gboolean
is_wide (const char *data, size_t size, const char *encoding)
{
  return starts_with (data, size, "\xFF\xFE") || starts_with (data, size, "\xFE\xFF")
         || g_regex_match_simple ("^(utf-?(16|32)|ucs)", encoding, G_REGEX_CASELESS, 0);
}

gboolean
ik_check_may_be_text (GBytes *bytes, const char *encoding, GError **error)
{
  size_t size;
  const char *data = g_bytes_get_data (bytes, &size);
  size_t n_sampled = MIN (size, N_SAMPLED_BYTES);
  size_t mark = starts_with (data, size, "\xEF\xBB\xBF") ? 3 : 0;

  if (size == 0)
    return ik_fail (error, IK_ERROR_FORMAT, _ ("The file is empty."));
  if (ik_bytes_are_zip (bytes))
    return refuse_zip (bytes, error);
  if (starts_with (data, size, COMPOUND_FILE))
    return refuse_compound_file (data, size, error);
  if (holds (data, n_sampled, "ENCRYPTEDSAV", strlen ("ENCRYPTEDSAV")))
    return ik_refuse_password (error);
  for (size_t i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (starts_with (data + mark, size - mark, signatures[i].start))
      return ik_fail (error, IK_ERROR_FORMAT, "%s", _ (*signatures[i].message));
  return memchr (data, '\0', n_sampled) == NULL || is_wide (data, size, encoding)
         || ik_fail (error, IK_ERROR_FORMAT,
                     _ ("The file starts with bytes that are not text. Save the table as CSV, "
                        ".xlsx, .ods or .sav. If it is text in UTF-16, choose that encoding."));
}
