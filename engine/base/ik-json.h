#pragma once

#include <json-glib/json-glib.h>

/* The parser recurses, so deeper text is refused before it sees it. */
#define IK_JSON_MOST_DEPTH 64

/* JSON for project files and logs. The getters never complain: for a NULL object, or a member that
 * is missing or of another type, they return NULL, NaN, 0 or nothing. */

const char *ik_json_get_text (JsonObject *object, const char *name);
double ik_json_get_number (JsonObject *object, const char *name);
/* Also 0 unless it lies from 0 to @most. */
guint ik_json_get_count (JsonObject *object, const char *name, guint most);
gboolean ik_json_get_flag (JsonObject *object, const char *name);
JsonObject *ik_json_get_object (JsonObject *object, const char *name);
size_t ik_json_count (JsonObject *object, const char *name);
JsonObject *ik_json_get_nth (JsonObject *object, const char *name, size_t index);
GStrv ik_json_dup_texts (JsonObject *object, const char *name);

/* These leave out NULL, NaN and FALSE. */
void ik_json_put_text (JsonObject *object, const char *name, const char *text);
void ik_json_put_number (JsonObject *object, const char *name, double number);
void ik_json_put_flag (JsonObject *object, const char *name, gboolean flag);
void ik_json_put_texts (JsonObject *object, const char *name, const char *const *texts);
/* Each returns a new object, which @object owns. */
JsonObject *ik_json_put_object (JsonObject *object, const char *name);
JsonObject *ik_json_append_object (JsonObject *object, const char *name);

/* NULL unless @text is an object. */
JsonObject *ik_json_parse (const char *text);
