#pragma once

#include "table/ik-package.h"

/* Gathers the runs of a shared or inline string, without its guides to pronunciation. */
typedef struct
{
  GString *text; /* borrowed */
  gboolean in_phonetic_run;
} IkRichText;

void ik_rich_text_open (IkRichText *self, const char *name);
void ik_rich_text_close (IkRichText *self, const char *name, const char *text);

/* Appends @text, with the characters that escapes such as _x0008_ stand for. A NUL is dropped. */
void ik_xlsx_append_unescaped (GString *out, const char *text);

/* A workbook's shared strings, which are read when they are first asked for. */
typedef struct _IkSharedStrings IkSharedStrings;

/* Borrows @package and @part. If @is_for_preview, it reads not much further than it has to. */
IkSharedStrings *ik_shared_strings_new (IkPackage *package, const char *part,
                                        gboolean is_for_preview);
void ik_shared_strings_free (IkSharedStrings *self);

/* The string whose number is @numeral, until the next call. */
const char *ik_shared_strings_get (IkSharedStrings *self, const char *numeral, GError **error);
