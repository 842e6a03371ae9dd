#include "config.h"

#include "project/ik-archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "export/ik-output.h"

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Deflating takes a second for about 60 MB, so what is larger than this in all is stored. */
#define MOST_DEFLATED_BYTES 30e6

typedef struct archive Reader, Writer;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reader, archive_read_free)

struct _IkArchive
{
  GPtrArray *names;
  GHashTable *entries, *owners;
  double n_bytes;
};

IkArchive *
ik_archive_new (void)
{
  IkArchive self = { g_ptr_array_new_with_free_func (g_free),
                     g_hash_table_new_full (g_str_hash, g_str_equal, NULL,
                                            (GDestroyNotify) g_array_unref),
                     g_hash_table_new (NULL, NULL) };

  return g_memdup2 (&self, sizeof self);
}

void
ik_archive_free (IkArchive *self)
{
  g_hash_table_unref (self->owners);
  g_hash_table_unref (self->entries);
  g_ptr_array_unref (self->names);
  g_free (self);
}

static size_t
count_bytes (GArray *contents)
{
  return (size_t) contents->len * g_array_get_element_size (contents);
}

void
ik_archive_add (IkArchive *self, const char *name, GArray *contents)
{
  char *own = g_strdup (name);

  g_ptr_array_add (self->names, own);
  g_hash_table_insert (self->entries, own, g_array_ref (contents));
  self->n_bytes += (double) count_bytes (contents);
}

const char *
ik_archive_recall (const IkArchive *self, const void *owner)
{
  return g_hash_table_lookup (self->owners, owner);
}

const char *
ik_archive_add_for (IkArchive *self, const void *owner, const char *extension, GArray *contents)
{
  g_autofree char *name =
      g_strdup_printf ("arrays/%u.%s", g_hash_table_size (self->owners) + 1, extension);

  if (ik_archive_recall (self, owner) == NULL)
    {
      ik_archive_add (self, name, contents);
      g_hash_table_insert (self->owners, (void *) owner, self->names->pdata[self->names->len - 1]);
    }
  return ik_archive_recall (self, owner);
}

GArray *
ik_archive_get (const IkArchive *self, const char *name, size_t element_size)
{
  GArray *contents = name != NULL ? g_hash_table_lookup (self->entries, name) : NULL;

  return contents != NULL && g_array_get_element_size (contents) == element_size ? contents : NULL;
}

void
ik_archive_add_json (IkArchive *archive, const char *name, JsonObject *object)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autofree char *text = json_to_string (root, TRUE);
  g_autoptr (GArray) bytes =
      g_array_append_vals (g_array_new (TRUE, FALSE, 1), text, strlen (text));

  ik_archive_add (archive, name, bytes);
}

JsonObject *
ik_archive_parse_json (const IkArchive *archive, const char *name)
{
  GArray *bytes = ik_archive_get (archive, name, 1);

  return bytes != NULL && bytes->len > 0 ? ik_json_parse (bytes->data) : NULL;
}

static gboolean
refuse_size (double n_bytes, GError **error)
{
  return n_bytes > IK_LARGEST_PROJECT_MB * 1e6
         && !ik_fail (error, IK_ERROR_LIMIT,
                      _ ("The project holds over %.0f MB, and the limit is %d MB."), n_bytes / 1e6,
                      IK_LARGEST_PROJECT_MB);
}

static gboolean
pack_entry (Writer *zip, const char *name, GArray *contents)
{
  struct archive_entry *entry = archive_entry_new ();
  la_ssize_t size = (la_ssize_t) count_bytes (contents);
  gboolean packed;

  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  archive_entry_set_size (entry, size);
  packed = archive_write_header (zip, entry) == ARCHIVE_OK
           && (size == 0 || archive_write_data (zip, contents->data, size) == size);
  archive_entry_free (entry);
  return packed;
}

static gboolean
pack (FILE *file, const void *archive)
{
  const IkArchive *self = archive;
  Writer *zip = archive_write_new ();
  gboolean going = archive_write_set_format_zip (zip) == ARCHIVE_OK
                   && archive_write_set_options (zip, self->n_bytes > MOST_DEFLATED_BYTES
                                                          ? "compression=store"
                                                          : "compression-level=1")
                          == ARCHIVE_OK
                   && archive_write_set_bytes_per_block (zip, 0) == ARCHIVE_OK
                   && archive_write_open_FILE (zip, file) == ARCHIVE_OK;
  int cause;

  for (size_t i = 0; i < self->names->len && going; i++)
    going = pack_entry (zip, self->names->pdata[i],
                        g_hash_table_lookup (self->entries, self->names->pdata[i]));
  going = going && archive_write_close (zip) == ARCHIVE_OK;
  cause = MAX (archive_errno (zip), 0);
  archive_write_free (zip);
  errno = cause;
  return going;
}

gboolean
ik_archive_save (const IkArchive *self, const char *path, GError **error)
{
  return !refuse_size (self->n_bytes, error) && ik_write_file_by (path, pack, self, error);
}

/* FALSE if the reader can go no further. */
static gboolean
unpack_entry (IkArchive *self, Reader *zip, const char *name, size_t size)
{
  guint element_size = g_str_has_suffix (name, ".f64") ? sizeof (double) : 1;
  g_autoptr (GArray) contents = NULL;
  char spare;

  element_size = g_str_has_suffix (name, ".i32") ? sizeof (gint32) : element_size;
  contents = g_array_set_size (g_array_sized_new (TRUE, FALSE, element_size, size / element_size),
                               size / element_size);
  /* The checksum is tested when the end is read. */
  if (size % element_size != 0
      || (size > 0 && archive_read_data (zip, contents->data, size) != (la_ssize_t) size)
      || archive_read_data (zip, &spare, 1) != 0)
    return FALSE;
  ik_archive_add (self, name, contents);
  return TRUE;
}

IkArchive *
ik_archive_unpack (GFile *file, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE, G_FILE_QUERY_INFO_NONE, NULL, error);
  g_autoptr (GBytes) bytes =
      info != NULL && !refuse_size ((double) g_file_info_get_size (info), error)
          ? g_file_load_bytes (file, NULL, NULL, error)
          : NULL;
  g_autoptr (IkArchive) self = ik_archive_new ();
  double n_claimed = 0;

  if (bytes == NULL)
    return NULL;
  /* After a damaged entry, a new reader takes up the next. */
  for (size_t n_tried = 0;;)
    {
      g_autoptr (Reader) zip = archive_read_new ();
      struct archive_entry *entry;
      gboolean damaged = FALSE;

      archive_read_support_format_zip_seekable (zip);
      if (archive_read_open_memory (zip, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
          != ARCHIVE_OK)
        {
          ik_fail (error, IK_ERROR_FORMAT,
                   _ ("This is not an Interkey project, or it is cut short. If it was copied or "
                      "downloaded, fetch it again."));
          return NULL;
        }
      for (size_t index = 0; !damaged && archive_read_next_header (zip, &entry) >= ARCHIVE_WARN;
           index++)
        {
          if (index < n_tried || archive_entry_pathname (entry) == NULL)
            continue;
          n_tried = index + 1;
          n_claimed += (double) (guint64) archive_entry_size (entry);
          if (refuse_size (n_claimed, error))
            return NULL;
          damaged =
              !unpack_entry (self, zip, archive_entry_pathname (entry), archive_entry_size (entry));
        }
      if (!damaged)
        return g_steal_pointer (&self);
    }
}
