#include "config.h"

#include "base/ik-json.h"

#include <math.h>

static JsonNode *
get (JsonObject *object, const char *name, GType type)
{
  JsonNode *node = object != NULL ? json_object_get_member (object, name) : NULL;

  return node != NULL && json_node_get_value_type (node) == type ? node : NULL;
}

const char *
ik_json_get_text (JsonObject *object, const char *name)
{
  JsonNode *node = get (object, name, G_TYPE_STRING);

  return node != NULL && g_utf8_validate (json_node_get_string (node), -1, NULL)
             ? json_node_get_string (node)
             : NULL;
}

double
ik_json_get_number (JsonObject *object, const char *name)
{
  JsonNode *node = get (object, name, G_TYPE_DOUBLE) != NULL ? get (object, name, G_TYPE_DOUBLE)
                                                             : get (object, name, G_TYPE_INT64);

  return node != NULL ? json_node_get_double (node) : NAN;
}

guint
ik_json_get_count (JsonObject *object, const char *name, guint most)
{
  double number = ik_json_get_number (object, name);

  return number >= 0 && number <= most ? (guint) number : 0;
}

gboolean
ik_json_get_flag (JsonObject *object, const char *name)
{
  return get (object, name, G_TYPE_BOOLEAN) != NULL
         && json_object_get_boolean_member (object, name);
}

JsonObject *
ik_json_get_object (JsonObject *object, const char *name)
{
  return get (object, name, JSON_TYPE_OBJECT) != NULL ? json_object_get_object_member (object, name)
                                                      : NULL;
}

size_t
ik_json_count (JsonObject *object, const char *name)
{
  return get (object, name, JSON_TYPE_ARRAY) != NULL
             ? json_array_get_length (json_object_get_array_member (object, name))
             : 0;
}

static JsonNode *
get_element (JsonObject *object, const char *name, size_t index)
{
  return json_array_get_element (json_object_get_array_member (object, name), index);
}

JsonObject *
ik_json_get_nth (JsonObject *object, const char *name, size_t index)
{
  JsonNode *node = get_element (object, name, index);

  return JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

GStrv
ik_json_dup_texts (JsonObject *object, const char *name)
{
  size_t n = ik_json_count (object, name);
  GStrv texts = get (object, name, JSON_TYPE_ARRAY) != NULL ? g_new0 (char *, n + 1) : NULL;

  for (size_t i = 0; i < n && texts != NULL; i++)
    {
      JsonNode *node = get_element (object, name, i);

      texts[i] = g_utf8_make_valid (
          json_node_get_value_type (node) == G_TYPE_STRING ? json_node_get_string (node) : "", -1);
    }
  return texts;
}

void
ik_json_put_text (JsonObject *object, const char *name, const char *text)
{
  if (text != NULL)
    json_object_set_string_member (object, name, text);
}

void
ik_json_put_number (JsonObject *object, const char *name, double number)
{
  if (fabs (number) < 1e15 && number == trunc (number))
    json_object_set_int_member (object, name, (gint64) number);
  else if (isfinite (number))
    json_object_set_double_member (object, name, number);
}

void
ik_json_put_flag (JsonObject *object, const char *name, gboolean flag)
{
  if (flag)
    json_object_set_boolean_member (object, name, TRUE);
}

static JsonArray *
open_array (JsonObject *object, const char *name)
{
  if (!json_object_has_member (object, name))
    json_object_set_array_member (object, name, json_array_new ());
  return json_object_get_array_member (object, name);
}

void
ik_json_put_texts (JsonObject *object, const char *name, const char *const *texts)
{
  JsonArray *array = texts != NULL ? open_array (object, name) : NULL;

  for (; array != NULL && *texts != NULL; texts++)
    {
      g_autofree char *valid = g_utf8_make_valid (*texts, -1); /* a path need not be */

      json_array_add_string_element (array, valid);
    }
}

JsonObject *
ik_json_put_object (JsonObject *object, const char *name)
{
  JsonObject *inner = json_object_new ();

  json_object_set_object_member (object, name, inner);
  return inner;
}

JsonObject *
ik_json_append_object (JsonObject *object, const char *name)
{
  JsonObject *inner = json_object_new ();

  json_array_add_object_element (open_array (object, name), inner);
  return inner;
}

static gboolean
is_shallow (const char *text)
{
  int depth = 0;

  for (gboolean quoted = FALSE; *text != '\0' && depth <= IK_JSON_MOST_DEPTH; text++)
    if (*text == '\\' && text[1] != '\0')
      text++;
    else if (*text == '"')
      quoted = !quoted;
    else if (!quoted)
      depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
  return depth <= IK_JSON_MOST_DEPTH;
}

JsonObject *
ik_json_parse (const char *text)
{
  g_autoptr (JsonNode) root =
      *text != '\0' && is_shallow (text) ? json_from_string (text, NULL) : NULL;

  return root != NULL && JSON_NODE_HOLDS_OBJECT (root) ? json_node_dup_object (root) : NULL;
}
