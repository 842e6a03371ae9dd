#pragma once

#include <gio/gio.h>

#include "base/ik-json.h"

/* The ZIP container of a project file: named entries, of which arrays are little-endian. */

#define IK_LARGEST_PROJECT_MB 4000

typedef struct _IkArchive IkArchive;

IkArchive *ik_archive_new (void);
void ik_archive_free (IkArchive *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkArchive, ik_archive_free)

/* An entry's elements are doubles if its name ends in .f64, 32-bit integers for .i32, else bytes.
 */
void ik_archive_add (IkArchive *self, const char *name, GArray *contents);

/* The name under which @owner's contents were added, or NULL; then a new name, with @extension. */
const char *ik_archive_recall (const IkArchive *self, const void *owner);
const char *ik_archive_add_for (IkArchive *self, const void *owner, const char *extension,
                                GArray *contents);

/* Borrowed. NULL if it is missing or damaged, or its elements are of another size. */
GArray *ik_archive_get (const IkArchive *self, const char *name, size_t element_size);

void ik_archive_add_json (IkArchive *archive, const char *name, JsonObject *object);
/* NULL if it is missing or damaged. */
JsonObject *ik_archive_parse_json (const IkArchive *archive, const char *name);

/* Replaces @path whole or not at all. */
gboolean ik_archive_save (const IkArchive *self, const char *path, GError **error);

/* An entry that is damaged is left out. Fails if the file is no whole ZIP, or is too large. */
IkArchive *ik_archive_unpack (GFile *file, GError **error);
