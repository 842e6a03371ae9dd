#include "config.h"

#include "table/ik-package.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "table/ik-table-reading.h"

#define FIRST_STAGE_BYTES ((size_t) 64 * 1024)
#define STAGE_GROWTH 16
#define BYTES_BETWEEN_CHECKS ((size_t) 4 * 1024 * 1024)
/* A smaller part does no harm, however well it was packed. */
#define HARMLESS_BYTES 100e6

typedef struct archive Zip;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Zip, archive_read_free)

struct _IkPackage
{
  GBytes *bytes;
  IkWork *work;
  GHashTable *inflated; /* part to the most bytes that were taken from it */
  double n_inflated;
};

/* Stands between the XML and a part's reader. Each stage starts at the top again, and the events
 * that the reader has had are held back. */
typedef struct
{
  const IkPartReader *reader;
  IkWork *work;
  size_t n_events, n_delivered, n_opened, n_elements;
  GError *error;
} Relay;

gboolean
ik_bytes_are_zip (GBytes *bytes)
{
  return g_bytes_get_size (bytes) >= 4 && memcmp (g_bytes_get_data (bytes, NULL), "PK\3\4", 4) == 0;
}

IkPackage *
ik_package_new (GBytes *bytes, IkWork *work)
{
  IkPackage self = { g_bytes_ref (bytes), work,
                     g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };

  return g_memdup2 (&self, sizeof self);
}

void
ik_package_free (IkPackage *self)
{
  g_bytes_unref (self->bytes);
  g_hash_table_unref (self->inflated);
  g_free (self);
}

gboolean
ik_refuse_damaged_workbook (const char *place, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (place, -1);

  return ik_fail (error, IK_ERROR_FORMAT,
                  _ ("The workbook is damaged in “%s”. Copy it again, or open it in a spreadsheet "
                     "program and save it anew."),
                  shown);
}

/* At the start of @part's data, or of the first part's if that is NULL. NULL if there is none. */
static Zip *
seek_part (IkPackage *self, const char *part, struct archive_entry **entry)
{
  g_autoptr (Zip) zip = archive_read_new ();

  archive_read_support_format_zip_seekable (zip);
  if (archive_read_open_memory (zip, g_bytes_get_data (self->bytes, NULL),
                                g_bytes_get_size (self->bytes))
      != ARCHIVE_OK)
    return NULL;
  for (int status;
       (status = archive_read_next_header (zip, entry)) == ARCHIVE_OK || status == ARCHIVE_WARN;)
    {
      const char *name = archive_entry_pathname (*entry);

      if (part == NULL || (name != NULL && g_ascii_strcasecmp (name, part) == 0))
        return g_steal_pointer (&zip);
    }
  return NULL;
}

gboolean
ik_package_has_part (IkPackage *self, const char *part)
{
  struct archive_entry *entry;
  g_autoptr (Zip) zip = seek_part (self, part, &entry);

  return zip != NULL;
}

gboolean
ik_package_check (IkPackage *self, GError **error)
{
  return ik_package_has_part (self, NULL)
         || ik_fail (error, IK_ERROR_FORMAT,
                     _ ("The file starts like a workbook or zip archive, but is cut short or "
                        "damaged. Copy it again from the computer that made it."));
}

/* Counts @n_bytes of a part that claims to have @size. */
static gboolean
check_size (IkPackage *self, const char *part, double size, size_t n_bytes, GError **error)
{
  size_t n_counted = GPOINTER_TO_SIZE (g_hash_table_lookup (self->inflated, part));

  if (n_bytes > n_counted)
    {
      self->n_inflated += (double) (n_bytes - n_counted);
      g_hash_table_insert (self->inflated, g_strdup (part), GSIZE_TO_POINTER (n_bytes));
    }
  size = MAX (size, self->n_inflated);
  if (size > IK_MOST_INFLATED_MB * 1e6)
    return ik_fail (error, IK_ERROR_LIMIT,
                    _ ("The workbook unpacks to %.0f MB or more, and the limit is %d MB. Save the "
                       "sheet as CSV."),
                    size / 1e6, IK_MOST_INFLATED_MB);
  return size <= MAX (HARMLESS_BYTES, IK_MOST_INFLATION * (double) g_bytes_get_size (self->bytes))
         || ik_fail (error, IK_ERROR_LIMIT,
                     _ ("The workbook unpacks to %.0f MB or more, which is past the limit of %d "
                        "times its size. If you trust it, save the sheet as CSV."),
                     size / 1e6, IK_MOST_INFLATION);
}

/* No more is inflated than the archive claims, so a false claim gains nothing. */
static GBytes *
inflate_part (IkPackage *self, const char *part, size_t most_bytes, GError **error)
{
  struct archive_entry *entry;
  g_autoptr (Zip) zip = seek_part (self, part, &entry);
  guint64 claimed = zip != NULL ? (guint64) archive_entry_size (entry) : 0;
  size_t size = (size_t) MIN (claimed, most_bytes);
  g_autofree char *text = NULL;
  gboolean sound = zip != NULL;
  char spare;

  if (!check_size (self, part, (double) claimed, size, error))
    return NULL;
  text = g_malloc (size + 1);
  for (size_t at = 0; sound && at < size; at += BYTES_BETWEEN_CHECKS)
    {
      size_t n_wanted = MIN (BYTES_BETWEEN_CHECKS, size - at);

      if (g_cancellable_set_error_if_cancelled (self->work->cancellable, error))
        return NULL;
      sound = archive_read_data (zip, text + at, n_wanted) == (la_ssize_t) n_wanted;
    }
  /* The checksum is tested when the end is read. */
  if (sound && (size < claimed || archive_read_data (zip, &spare, 1) == 0))
    return g_bytes_new_take (g_steal_pointer (&text), size);
  ik_refuse_damaged_workbook (part, error);
  return NULL;
}

gboolean
ik_package_part_mentions (IkPackage *self, const char *part, const char *text)
{
  g_autoptr (GBytes) start = inflate_part (self, part, FIRST_STAGE_BYTES, NULL);

  return start != NULL
         && g_strstr_len (g_bytes_get_data (start, NULL), (gssize) g_bytes_get_size (start), text)
                != NULL;
}

static inline const char *
skip_prefix (const char *name)
{
  const char *colon = strchr (name, ':');

  return colon != NULL ? colon + 1 : name;
}

const char *
ik_find_local_attribute (const char **attributes, const char *name)
{
  for (; attributes[0] != NULL; attributes += 2)
    if (g_str_equal (skip_prefix (attributes[0]), name)
        && !g_str_has_prefix (attributes[0], "xmlns"))
      return attributes[1];
  return "";
}

size_t
ik_find_count_attribute (const char **attributes, const char *name, size_t otherwise)
{
  const char *text = ik_find_local_attribute (attributes, name);
  guint64 count;

  if (!g_ascii_isdigit (*text))
    return otherwise;
  count = g_ascii_strtoull (text, NULL, 10);
  return MIN (count, G_MAXINT32);
}

static inline gboolean
is_news (Relay *relay)
{
  if (relay->n_events++ < relay->n_delivered)
    return FALSE;
  relay->n_delivered++;
  return TRUE;
}

static inline gboolean
has_enough (const IkPartReader *reader)
{
  return reader->has_enough != NULL && *reader->has_enough;
}

static void
stop_if_done (const Relay *relay, GError **error)
{
  if (relay->error != NULL || has_enough (relay->reader))
    ik_fail (error, IK_ERROR_FORMAT, "stopped");
}

static void
relay_open (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  Relay *relay = data;

  /* A reader may parse another part in between, so the total is stated each time. */
  atomic_store_explicit (&relay->work->n_total, relay->n_elements, memory_order_relaxed);
  atomic_store_explicit (&relay->work->n_done, ++relay->n_opened, memory_order_relaxed);
  if (is_news (relay) && relay->reader->handler.open != NULL)
    relay->reader->handler.open (relay->reader->data, depth, skip_prefix (name), attributes,
                                 &relay->error);
  stop_if_done (relay, error);
}

static void
relay_close (void *data, size_t depth, const char *name, const char *text, GError **error)
{
  Relay *relay = data;

  if (is_news (relay) && relay->reader->handler.close != NULL)
    relay->reader->handler.close (relay->reader->data, depth, skip_prefix (name), text,
                                  &relay->error);
  stop_if_done (relay, error);
}

static void
relay_text (void *data, const char *text)
{
  Relay *relay = data;

  if (is_news (relay))
    relay->reader->handler.text (relay->reader->data, text);
}

static size_t
count_elements (GBytes *xml)
{
  size_t size, n = 0;
  const char *text = g_bytes_get_data (xml, &size);

  for (size_t i = 1; i < size; i++)
    n += (text[i - 1] == '<') & (text[i] != '/');
  return n;
}

gboolean
ik_package_parse (IkPackage *self, const char *part, const IkPartReader *reader, GError **error)
{
  const IkXmlHandler handler = { relay_open, relay_close,
                                 reader->handler.text != NULL ? relay_text : NULL };
  Relay relay = { reader, self->work };

  for (size_t most = reader->has_enough != NULL ? FIRST_STAGE_BYTES : G_MAXSIZE;;
       most *= STAGE_GROWTH)
    {
      g_autoptr (GBytes) xml = inflate_part (self, part, most, error);
      g_autoptr (GError) damage = NULL;
      gboolean may_go_on;

      if (xml == NULL)
        return FALSE;
      may_go_on = g_bytes_get_size (xml) == most;

      relay.n_elements = count_elements (xml);
      relay.n_events = relay.n_opened = 0;
      ik_xml_read (xml, &handler, &relay, self->work->cancellable, &damage);
      if (relay.error != NULL)
        {
          g_propagate_error (error, relay.error);
          return FALSE;
        }
      if (g_cancellable_set_error_if_cancelled (self->work->cancellable, error))
        return FALSE;
      if (damage == NULL || has_enough (reader))
        return TRUE;
      if (!may_go_on)
        return ik_refuse_damaged_workbook (part, error);
    }
}
