#include "config.h"

#include "base/ik-startup.h"

#include <glib/gi18n.h>
#include <gsl/gsl_errno.h>
#include <locale.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void
ik_startup (void)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  gsl_set_error_handler_off ();
#ifdef __GLIBC__
  /* Otherwise each file's buffers go back to the system, and are paged in again for the next. These
   * are the most that glibc would choose by itself. */
  mallopt (M_MMAP_THRESHOLD, 32 << 20);
  mallopt (M_TRIM_THRESHOLD, 64 << 20);
#endif
}
