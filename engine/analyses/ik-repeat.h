#pragma once

#include "analyses/ik-result.h"

/* Gives @whole, once, each warning that its parts share, and names the parts that have others. */
void ik_lift_warnings (IkResult *whole);

/* Adds the warning @text, unless @result says that already. */
void ik_warn_once (IkResult *result, const char *text);
