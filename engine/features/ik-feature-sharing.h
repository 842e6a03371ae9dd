#pragma once

#include "project/ik-document.h"

/* Features cannot be measured again without the keys, which a copy for sharing leaves out. This
 * copy of @self has no analyses of features, and the data that were taken from those stand on their
 * own, as if read from a table. */
IkDocument *ik_document_detach_features (const IkDocument *self, IkProgress *progress,
                                         GError **error);
