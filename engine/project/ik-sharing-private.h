#pragma once

#include "project/ik-document.h"

gboolean ik_column_is_hidden (const IkProject *project, gboolean keeps_names,
                              const IkColumn *column);

gboolean ik_settings_name_column (const IkSettings *settings, const IkColumn *column);

/* Drops the columns of @names, and the logs' header fields but for those that the project uses. */
IkTable *ik_table_drop_private (const IkProject *project, const IkTable *table,
                                const char *const *names);

IkTable *ik_table_hide (const IkProject *project, gboolean keeps_names, guint id,
                        const IkTable *table);

/* Steps can move hidden values into a new column, whose name no longer gives them away. */
IkTable *ik_table_mark_heirs (const IkDocument *self, const IkTable *source,
                              const IkTable *prepared);

/* Steps that stay would no longer match the values that are hidden, and would give them away. */
gboolean ik_sharing_check_kept_steps (const IkProject *project, const IkTable *source,
                                      GError **error);

/* Pivoting can turn names and text into the names of columns, which analyses go by. */
gboolean ik_sharing_check_column_names (const IkDocument *self, const IkNode *node, GError **error);

/* Features cannot be measured again without the keys, which a copy for sharing leaves out. This
 * copy of @self has no analyses of features, and the data that were taken from those stand on their
 * own, as if read from a table. */
IkDocument *ik_document_detach_features (const IkDocument *self, IkProgress *progress,
                                         GError **error);
