#pragma once

#include <glib.h>

/* State on its way into bytes, or back. One function passes a thing's fields in both directions, so
 * the two cannot disagree. The bytes are never stored beyond the process. */
typedef struct
{
  GByteArray *bytes;
  gboolean restores;
  size_t offset;
} IkSnapshot;

static inline void
ik_snapshot_pass (IkSnapshot *self, void *memory, size_t size)
{
  if (size == 0)
    return;
  if (self->restores)
    memcpy (memory, self->bytes->data + self->offset, size);
  else
    g_byte_array_append (self->bytes, memory, size);
  self->offset += size;
}

#define IK_SNAPSHOT_PASS(self, field) ik_snapshot_pass (self, &(field), sizeof (field))
