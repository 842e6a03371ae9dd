#pragma once

#include <glib.h>

/* For a file that is neither a workbook nor from SPSS. Fails, and says what the file is and what to
 * do with it, unless it may be delimited text in @encoding. */
gboolean ik_check_may_be_text (GBytes *bytes, const char *encoding, GError **error);

gboolean ik_refuse_password (GError **error);
