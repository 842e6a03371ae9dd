#include "config.h"

#include "import/ik-zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#include "base/ik-error.h"

#define MOST_IDLE_CURSORS 64

/* libarchive only goes forward, so each thread takes up a cursor that has not passed its entry. */
typedef struct
{
  struct archive *archive;
  size_t next;
} Cursor;

struct _IkZip
{
  GBytes *bytes;
  GMutex mutex;
  GPtrArray *idle;
};

static void
cursor_free (Cursor *cursor)
{
  archive_read_free (cursor->archive);
  g_free (cursor);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Cursor, cursor_free)

IkZip *
ik_zip_new (GBytes *bytes)
{
  IkZip *self = g_atomic_rc_box_new0 (IkZip);

  self->bytes = g_bytes_ref (bytes);
  self->idle = g_ptr_array_new_with_free_func ((GDestroyNotify) cursor_free);
  g_mutex_init (&self->mutex);
  return self;
}

IkZip *
ik_zip_ref (IkZip *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
zip_clear (void *data)
{
  IkZip *self = data;

  g_ptr_array_unref (self->idle);
  g_bytes_unref (self->bytes);
  g_mutex_clear (&self->mutex);
}

void
ik_zip_unref (IkZip *self)
{
  g_atomic_rc_box_release_full (self, zip_clear);
}

static Cursor *
take_cursor (IkZip *self, size_t index, GError **error)
{
  g_autoptr (Cursor) cursor = NULL;

  g_mutex_lock (&self->mutex);
  for (guint i = self->idle->len; cursor == NULL && i-- > 0;)
    if (((Cursor *) self->idle->pdata[i])->next <= index)
      cursor = g_ptr_array_steal_index (self->idle, i);
  g_mutex_unlock (&self->mutex);
  if (cursor != NULL)
    return g_steal_pointer (&cursor);

  cursor = g_memdup2 (&(Cursor){ archive_read_new () }, sizeof (Cursor));
  archive_read_support_format_zip_seekable (cursor->archive);
  if (archive_read_open_memory (cursor->archive, g_bytes_get_data (self->bytes, NULL),
                                g_bytes_get_size (self->bytes))
      == ARCHIVE_OK)
    return g_steal_pointer (&cursor);
  ik_fail (error, IK_ERROR_FORMAT,
           _ ("This is not a zip archive, or it is cut short. Copy or download it again."));
  return NULL;
}

static void
return_cursor (IkZip *self, Cursor *cursor)
{
  g_mutex_lock (&self->mutex);
  g_ptr_array_add (self->idle, cursor);
  if (self->idle->len > MOST_IDLE_CURSORS)
    g_ptr_array_remove_index (self->idle, 0);
  g_mutex_unlock (&self->mutex);
}

static void
entry_clear (void *data)
{
  g_free (((IkZipEntry *) data)->name);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (((const IkZipEntry *) a)->name, ((const IkZipEntry *) b)->name);
}

static char *
dup_name (struct archive_entry *entry, size_t index)
{
  const char *name = archive_entry_pathname_utf8 (entry);

  name = name != NULL ? name : archive_entry_pathname (entry);
  return name != NULL ? g_strdelimit (g_utf8_make_valid (name, -1), "\\", '/')
                      : g_strdup_printf ("%zu", index + 1);
}

GArray *
ik_zip_list (IkZip *self, GError **error)
{
  g_autoptr (Cursor) cursor = take_cursor (self, 0, error);
  g_autoptr (GRegex) hidden = g_regex_new ("(^|/)(\\.[^./]|__MACOSX/)", 0, 0, NULL);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (IkZipEntry));
  struct archive_entry *entry;
  int status;

  if (cursor == NULL)
    return NULL;
  g_array_set_clear_func (entries, entry_clear);
  for (size_t i = 0; (status = archive_read_next_header (cursor->archive, &entry)) == ARCHIVE_OK
                     || status == ARCHIVE_WARN;
       i++)
    {
      IkZipEntry listed = { dup_name (entry, i), i, archive_entry_size (entry) };

      if (archive_entry_filetype (entry) == AE_IFREG
          && !g_regex_match (hidden, listed.name, 0, NULL))
        g_array_append_val (entries, listed);
      else
        g_free (listed.name);
    }
  if (status != ARCHIVE_EOF)
    {
      ik_fail (error, IK_ERROR_FORMAT, _ ("The archive is damaged. Copy or download it again."));
      return NULL;
    }
  g_array_sort (entries, compare_names);
  return g_steal_pointer (&entries);
}

GBytes *
ik_zip_read (IkZip *self, size_t index, size_t n_most, GError **error)
{
  g_autoptr (Cursor) cursor = take_cursor (self, index, error);
  struct archive_entry *entry = NULL;
  g_autofree char *contents = NULL;
  size_t size;
  char spare;

  if (cursor == NULL)
    return NULL;
  for (; cursor->next <= index; cursor->next++)
    archive_read_next_header (cursor->archive, &entry);
  size = MIN ((size_t) archive_entry_size (entry), n_most);
  contents = g_malloc (size + 1);
  /* The checksum is tested when the end is read. */
  if ((size > 0 && archive_read_data (cursor->archive, contents, size) != (la_ssize_t) size)
      || (size < n_most && archive_read_data (cursor->archive, &spare, 1) != 0))
    {
      ik_fail (error, IK_ERROR_FORMAT, "%s",
               archive_entry_is_encrypted (entry)
                   ? _ ("The archive has a password. Unpack it first, and open the folder.")
                   : _ ("The archive is damaged here. Copy or download it again."));
      return NULL;
    }
  return_cursor (self, g_steal_pointer (&cursor));
  return g_bytes_new_take (g_steal_pointer (&contents), size);
}
