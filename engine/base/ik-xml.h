#pragma once

#include <gio/gio.h>

#define IK_XML_MOST_DEPTH 64
#define IK_XML_LONGEST_TEXT_MB 10

/* Callbacks for a stream of XML; the root has depth 0. One that sets @error ends the reading. */
typedef struct
{
  void (*open) (void *data, size_t depth, const char *name, const char **attributes,
                GError **error);
  /* @text is what came after the opening tag of an element without children, untrimmed. */
  void (*close) (void *data, size_t depth, const char *name, const char *text, GError **error);
  /* Optional, for elements that mix text and children. It gets what comes before an opening tag,
   * and close () then gets what comes before any closing tag. */
  void (*text) (void *data, const char *text);
  /* Quicker, for formats that have no mixed text and no CDATA sections. */
  gboolean drops_indentation;
} IkXmlHandler;

/* Reads UTF-8 @text as loggers write it: with control characters that XML forbids, with bare
 * ampersands, and with stray text before the first tag. Document types are refused, so no entity is
 * ever loaded or expanded. Errors name the line, and one of text that breaks off is
 * IK_ERROR_CUT_SHORT. */
gboolean ik_xml_read (GBytes *text, const IkXmlHandler *handler, void *data,
                      GCancellable *cancellable, GError **error);

/* NULL if absent. */
const char *ik_xml_find_attribute (const char **attributes, const char *name);
