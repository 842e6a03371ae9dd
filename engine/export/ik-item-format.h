#pragma once

#include "analyses/ik-result.h"

typedef enum
{
  IK_CONTENT_TABLE,
  IK_CONTENT_FIGURE,
  IK_CONTENT_TEXT,
} IkContent;

/* A kind of file that one item can be saved as. To add one, give it a row in ik-item-format.c. */
typedef struct
{
  const char *extension;
  const char *title; /* untranslated */
  IkContent content;
  GBytes *(*write) (const IkItem *item, GError **error); /* any thread */
} IkItemFormat;

/* NULL past the last, or for an unknown extension. The first for each content is its default. */
const IkItemFormat *ik_item_format_get_nth (size_t index);
const IkItemFormat *ik_item_format_find (const char *extension);

gboolean ik_item_format_suits (const IkItemFormat *self, const IkItem *item);
