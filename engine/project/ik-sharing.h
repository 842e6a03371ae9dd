#pragma once

#include "project/ik-document.h"

/* A copy of a project without typed text, file paths, or the notes that name files. It is rebuilt
 * from the cleaned data, and its analyses are run again, so that nothing can linger in a result.
 *
 * With @replaces_names, writers and other identifiers are numbered. Steps and notes may name them
 * too, so the copy then has the prepared data alone, without the rows that the steps left out. */
IkDocument *ik_document_copy_for_sharing (const IkDocument *self, gboolean replaces_names,
                                          IkProgress *progress, GError **error);
