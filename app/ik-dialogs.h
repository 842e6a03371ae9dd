#pragma once

#include <adwaita.h>

/* Every dialog, in the one file that uses the calls which later GTK releases replace. Callbacks run
 * once, unless the parent closes first. */

/* @paths is NULL if the user cancelled. */
typedef void (*IkChosenFunc) (const char *const *paths, void *data);
typedef void (*IkConfirmedFunc) (gboolean confirmed, void *data);

void ik_choose_files (GtkWindow *parent, IkChosenFunc chosen, void *data);
void ik_choose_folder (GtkWindow *parent, const char *title, const char *accept,
                       IkChosenFunc chosen, void *data);
/* It asks before returning a file that exists. */
void ik_choose_new_file (GtkWindow *parent, const char *name, IkChosenFunc chosen, void *data);

void ik_confirm (GtkWindow *parent, const char *heading, const char *body, const char *verb,
                 IkConfirmedFunc confirmed, void *data);
void ik_alert (GtkWindow *parent, const char *heading, const char *body);
void ik_show_about (GtkWindow *parent);

/* Those of @files that have a path on this computer. */
GStrv ik_files_to_paths (GFile *const *files, size_t n_files);
