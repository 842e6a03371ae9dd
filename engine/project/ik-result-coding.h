#pragma once

#include "analyses/ik-result.h"
#include "project/ik-archive.h"

void ik_result_encode (const IkResult *result, JsonObject *object, IkArchive *archive);

/* NULL if any of it is damaged. */
IkResult *ik_result_decode (JsonObject *object, const IkArchive *archive);
