#include "config.h"

#include "analyses/ik-kind.h"

static const IkSetting settings[] = { { NULL } };

const IkKind ik_kind_stability = { .name = "stability", .title = "stability", .settings = settings };
