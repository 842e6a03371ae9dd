#pragma once

#include "import/ik-import-settings.h"
#include "import/ik-input-files.h"

/* What an import would make of the start of its first table. It owns its fields. */
typedef struct
{
  IkTable *table;   /* as data, to choose columns from; NULL if it cannot be read */
  GStrv sheets;     /* of a workbook */
  IkResult *report; /* a headline and notes */
  IkTable *events;  /* if it is read as a log; otherwise NULL */
  char *text;       /* of its first session; the same */
  GError *error;    /* what stands in the way, or NULL */
} IkImportPreview;

/* Fills in the mapping of @settings with guesses, where one is wanted. Any thread. */
IkImportPreview *ik_import_preview_new (IkSettings *settings);
void ik_import_preview_free (IkImportPreview *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkImportPreview, ik_import_preview_free)

/* Those of @files that were given themselves, or are named like tables; an array that borrows them.
 */
GPtrArray *ik_input_files_list_tables (const GPtrArray *files);

/* Completes the mapping from its file, and from guesses at the first of the tables in @files that
 * looks like key events. @mapping borrows from @settings. */
gboolean ik_import_settle_mapping (IkSettings *settings, const GPtrArray *files, IkMapping *mapping,
                                   GError **error);
