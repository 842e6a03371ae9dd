#pragma once

#include <glib.h>

#define IK_TEXT_RUN "_"

/* ik_xml_read () gives only the text that a closing tag follows, and would lose the a of
 * <p>a<s/>b</p>. This makes an element, IK_TEXT_RUN, of each such text. Takes @xml. */
GBytes *ik_wrap_text_runs (GBytes *xml);
