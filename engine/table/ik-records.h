#pragma once

#include <glib.h>

/* Splits delimited text into records, by RFC 4180 with any line ending. Fields come as they are,
 * white space included; one that only begins with a quotation keeps its marks. Where the separator
 * is a space, a run of them counts as one; where it is NUL, a record is one field. Borrows the
 * text. */
typedef struct _IkRecords IkRecords;

IkRecords *ik_records_new (const char *text, size_t size, char separator);
/* The records after the current one, to look ahead with. */
IkRecords *ik_records_new_rest (const IkRecords *other);
void ik_records_free (IkRecords *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkRecords, ik_records_free)

/* FALSE at the end, and, with @error set, at a quotation that never closes. */
gboolean ik_records_next (IkRecords *self, GError **error);

/* Of the current record. The caller may change a field in place until the next record. */
size_t ik_records_get_line (const IkRecords *self);
size_t ik_records_get_n_fields (const IkRecords *self);
char *ik_records_get_field (const IkRecords *self, size_t index);
gboolean ik_records_starts_quoted (const IkRecords *self);
