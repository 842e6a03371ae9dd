#pragma once

#include "analyses/ik-progress.h"
#include "analyses/ik-result.h"
#include "analyses/ik-settings.h"

/* A kind of analysis. To add one, write its file and give it a row in ik-kind.c. */
typedef struct
{
  const char *name;            /* its command */
  const char *title, *summary; /* untranslated */
  const IkSetting *settings;
  gboolean takes_data; /* otherwise it makes data, and is given none */
  /* Optional. Fills in the settings that nobody has set with guesses, which a form then shows. */
  void (*guess) (IkSettings *settings, const IkDataset *data);
  /* Blocks, on any thread. */
  IkResult *(*run) (const IkSettings *settings, const IkDataset *data, IkProgress *progress,
                    GError **error);
} IkKind;

extern const IkKind ik_kind_import, ik_kind_example, ik_kind_fit;

/* NULL past the last, or for an unknown name. */
const IkKind *ik_kind_get_nth (size_t index);
const IkKind *ik_kind_find (const char *name);
