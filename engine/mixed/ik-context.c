#include "config.h"

#include "analyses/ik-kind.h"

static const IkSetting settings[] = { { NULL } };

const IkKind ik_kind_context = { .name = "context", .title = "context", .settings = settings };
