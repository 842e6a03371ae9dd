#include "config.h"

#include "base/ik-error.h"

GQuark
ik_error_quark (void)
{
  return g_quark_from_static_string ("ik-error");
}

gboolean
ik_fail (GError **error, IkError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (IK_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}
