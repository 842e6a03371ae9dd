#pragma once

#include <glib.h>

#define IK_LONGEST_FIELD_MB 10
#define IK_MOST_FIELDS 100000

/* Splits delimited text into records, by RFC 4180 with any line ending. Fields come as they are,
 * white space included; one that only begins with a quotation keeps its marks. Where the separator
 * is a space, a run of them counts as one; where it is NUL, a record is one field. Borrows the
 * text. */
typedef struct _IkRecords IkRecords;

IkRecords *ik_records_new (const char *text, size_t size, char separator);
/* The records after the current one, to look ahead with. Lines and offsets count on. */
IkRecords *ik_records_new_rest (const IkRecords *other);
void ik_records_free (IkRecords *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkRecords, ik_records_free)

/* For logs that write the key " bare. From now on a quotation mark opens a field only if the field
 * closes properly on the same line and, between tabs, holds no tab; or if it holds exactly one line
 * break or one separator. Any other is an ordinary character, and never an error. This also
 * begins by itself at a mark that is a whole cell and pairs with another such on a later line. */
void ik_records_distrust_quotes (IkRecords *self);

/* Makes a line break inside quotations start no new line, so that lines are a sheet's rows. */
void ik_records_number_by_record (IkRecords *self);

/* FALSE at the end, and with @error set: IK_ERROR_LIMIT past the limits above, IK_ERROR_CUT_SHORT
 * at a quotation that opens on the last line and stays open, and IK_ERROR_FORMAT at any other that
 * never closes. Read no further after an error. */
gboolean ik_records_next (IkRecords *self, GError **error);

/* The bytes consumed, the current record's line ending included. */
size_t ik_records_get_offset (const IkRecords *self);

/* Of the current record. The caller may change a field in place until the next record. */
size_t ik_records_get_line (const IkRecords *self);
size_t ik_records_get_n_fields (const IkRecords *self);
char *ik_records_get_field (const IkRecords *self, size_t index);
/* Where each field starts, counted from the first, and then where another would. A field and its
 * NUL fill the space up to the next. */
const size_t *ik_records_get_starts (const IkRecords *self);
gboolean ik_records_starts_quoted (const IkRecords *self);
/* Whether a line ending closed it, and not the end of the text. */
gboolean ik_records_ended_line (const IkRecords *self);
