#pragma once

#include <adwaita.h>

AdwApplication *ik_application_new (void);
