#pragma once

#include <adwaita.h>

/* Every dialog, in the one file that uses the calls which later GTK releases replace. Callbacks run
 * once, unless the parent closes first. */

/* @paths is NULL if the user cancelled. */
typedef void (*IkChosenFunc) (const char *const *paths, void *data);

void ik_choose_files (GtkWindow *parent, const char *title, gboolean several, IkChosenFunc chosen,
                      void *data);
void ik_choose_folder (GtkWindow *parent, const char *title, const char *accept,
                       IkChosenFunc chosen, void *data);

typedef struct
{
  const char *title, *stem;
  const char *const *extensions; /* a name that ends in none of these gets the first */
} IkNewFile;

/* It asks before returning a file that exists. */
void ik_choose_new_file (GtkWindow *parent, const IkNewFile *file, IkChosenFunc chosen, void *data);

typedef struct
{
  const char *name;  /* NULL ends a list; Escape gives "close" */
  const char *label; /* untranslated */
  AdwResponseAppearance appearance;
} IkResponse;

typedef struct
{
  const char *heading, *body;
  const IkResponse *responses; /* Enter gives the suggested one, or else "close" */
  GtkWidget *extra;            /* may be NULL */
} IkQuestion;

typedef void (*IkAnsweredFunc) (const char *response, void *data);

/* @answered may be NULL. */
void ik_ask (GtkWindow *parent, const IkQuestion *question, IkAnsweredFunc answered, void *data);
/* The answer is "replace" or "close". @existing lists the files' names. */
void ik_ask_to_replace (GtkWindow *parent, const char *existing, IkAnsweredFunc answered,
                        void *data);
void ik_alert (GtkWindow *parent, const char *heading, const char *body);
void ik_show_about (GtkWindow *parent);

/* Those of @files that have a path on this computer. */
GStrv ik_files_to_paths (GFile *const *files, size_t n_files);
