#pragma once

#include "base/ik-json.h"
#include "logs/ik-log-reading.h"

/* The rows of a log in JSON, parsed one at a time so that a damaged one costs only itself. */

typedef void (*IkLogObjectFunc) (JsonObject *object, size_t line, IkLogReading *reading,
                                 void *data);

/* Calls @read_object for each outermost object, whether or not they stand in an array. With
 * @by_lines, a line break ends one. */
gboolean ik_log_objects_read (IkLogReading *reading, gboolean by_lines, IkLogObjectFunc read_object,
                              void *data, GError **error);

/* NaN if there is none. It may be written as text. */
double ik_log_object_get_number (JsonObject *object, const char *name);
/* "" if there is none. */
const char *ik_log_object_get_text (JsonObject *object, const char *name);
