#include "config.h"

#include "base/ik-startup.h"
#include "ik-application.h"

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application = NULL;

  ik_startup ();
  application = ik_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
