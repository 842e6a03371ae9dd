#pragma once

#include <glib.h>

/* A zip archive in memory, whose files are unpacked to memory, on any thread. */
typedef struct _IkZip IkZip;

typedef struct
{
  char *name; /* UTF-8, with its folders */
  size_t index;
  guint64 size; /* as the archive claims */
} IkZipEntry;

IkZip *ik_zip_new (GBytes *bytes);
IkZip *ik_zip_ref (IkZip *self);
void ik_zip_unref (IkZip *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkZip, ik_zip_unref)

/* Its ordinary files in order of name, without hidden ones; an array of IkZipEntry. */
GArray *ik_zip_list (IkZip *self, GError **error);

/* Up to @n_most bytes of an entry, and never more than it claims. Quickest in order of index. */
GBytes *ik_zip_read (IkZip *self, size_t index, size_t n_most, GError **error);
