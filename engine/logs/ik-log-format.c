#include "config.h"

#include "logs/ik-log-format.h"

extern const IkLogFormat ik_idfx_format;

static const IkLogFormat *const formats[] = { &ik_idfx_format };

const IkLogFormat *
ik_log_format_find (const char *file_name, const char *head, size_t size)
{
  const char *extension = strrchr (file_name, '.');

  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->recognises (head, size))
      return formats[i];
  for (size_t i = 0; i < G_N_ELEMENTS (formats) && extension != NULL; i++)
    if (g_ascii_strcasecmp (extension, formats[i]->extension) == 0)
      return formats[i];
  return NULL;
}
