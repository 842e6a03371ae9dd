#include "config.h"

#include "base/ik-startup.h"

#include <glib/gi18n.h>
#include <gsl/gsl_errno.h>
#include <locale.h>

void
ik_startup (void)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  gsl_set_error_handler_off ();
}
