#pragma once

/* Sets the locale, binds the translations and turns GSL's aborting handler off. Call first. */
void ik_startup (void);
