#pragma once

#include <glib.h>

/* UTF-8 from a file's bytes, in the encoding that their byte-order mark names, or else in
 * @encoding. The text may hold NULs, and no NUL need follow it. A file that ends inside a character
 * is an error, unless @may_be_cut. */
GBytes *ik_text_decode (GBytes *bytes, const char *encoding, gboolean may_be_cut, GError **error);

/* The line, counted from 1, of the byte at @offset, with any kind of line ending. */
size_t ik_text_find_line (const char *text, size_t offset);

/* One spelling for texts that look alike: accents composed, and no-break spaces plain. */
char *ik_text_compose (const char *text);

/* Equal once composed, but for letter case. */
gboolean ik_text_equal_folded (const char *a, const char *b);

/* At most @n_most characters on one line, and an ellipsis if there were more. */
char *ik_text_shorten (const char *text, size_t n_most);

/* The first few of @n_items for a message, each in quotation marks: “a”, “b” and 3 more. */
char *ik_text_list (const char *const *items, size_t n_items);

/* @wanted as one portable file name: no separators, device names or leading dots. */
char *ik_text_to_file_name (const char *wanted);

/* @wanted, or with a number after it, so that it differs from all of @taken in more than letter
 * case. It joins @taken, a set that owns its string keys. */
char *ik_text_make_unique (const char *wanted, GHashTable *taken);

/* For people: in the user's locale, with a true minus sign. A missing value is a dash. */
char *ik_format_fixed (double value, int decimals);
/* The same, with decimals enough for three significant digits, and at most four. */
char *ik_format_number (double value);
/* @n, in the same way, for the %s of @format. */
char *ik_format_count (size_t n, const char *format);

/* The user's locale's: a comma, or else a point. */
char ik_get_decimal_mark (void);

/* The one lasting copy of @text, so that names can be shared and compared as pointers. Any thread.
 */
const char *ik_text_intern (const char *text);
