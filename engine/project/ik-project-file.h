#pragma once

#include "project/ik-document.h"

/* Project files; docs/project-format.md describes them. Any thread. */

#define IK_PROJECT_SUFFIX ".interkey"
#define IK_PROJECT_FORMAT 3

/* Replaces @path whole or not at all. */
gboolean ik_document_save (const IkDocument *self, const char *path, GError **error);

/* Computes nothing. A result that is damaged is left out, with a sentence in @damage. */
IkDocument *ik_document_open (GFile *file, GPtrArray *damage, GError **error);

gboolean ik_path_is_project (const char *path);
