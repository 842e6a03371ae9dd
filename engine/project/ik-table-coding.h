#pragma once

#include "project/ik-archive.h"
#include "table/ik-table.h"

/* Arrays that tables share are written once, and are shared again when read. */
void ik_table_encode (const IkTable *table, JsonObject *object, IkArchive *archive);

/* NULL if it is damaged. */
IkTable *ik_table_decode (JsonObject *object, const IkArchive *archive);
