#pragma once

#include "base/ik-work.h"
#include "base/ik-xml.h"

/* Deflate reaches 1,030 on a run of one byte, and the dullest real sheet stays well below this. */
#define IK_MOST_INFLATION 600

/* The zip archive that an office document is, read in memory. All that is inflated from one counts
 * towards IK_MOST_INFLATED_MB. Parts are named without regard to letter case. */
typedef struct _IkPackage IkPackage;

gboolean ik_bytes_are_zip (GBytes *bytes);

/* Borrows @work, which counts the elements of the part in hand. */
IkPackage *ik_package_new (GBytes *bytes, IkWork *work);
void ik_package_free (IkPackage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkPackage, ik_package_free)

/* Fails unless the archive's list of parts can be read. */
gboolean ik_package_check (IkPackage *self, GError **error);
gboolean ik_package_has_part (IkPackage *self, const char *part);
/* Whether @text is in the first 64 kB of @part. */
gboolean ik_package_part_mentions (IkPackage *self, const char *part, const char *text);

/* The handler gets the names of elements without their prefixes, and its errors stay as they are.
 */
typedef struct
{
  IkXmlHandler handler;
  void *data;
  /* If not NULL, the part is inflated by stages, and left as soon as the handler sets this. */
  const gboolean *has_enough;
} IkPartReader;

gboolean ik_package_parse (IkPackage *self, const char *part, const IkPartReader *reader,
                           GError **error);

/* The value of the first attribute called @name after any prefix, or "". */
const char *ik_find_local_attribute (const char **attributes, const char *name);
/* The same as a whole number, of at most G_MAXINT32; @otherwise if it is absent or no such number.
 */
size_t ik_find_count_attribute (const char **attributes, const char *name, size_t otherwise);

/* Fails with the message for a workbook that is damaged in @place. */
gboolean ik_refuse_damaged_workbook (const char *place, GError **error);
