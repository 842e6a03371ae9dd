#include "config.h"

#include "ik-terminal.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define REFRESH_US 200000
#define CLEAR_LINE "\r\033[K"

typedef struct
{
  IkProgress *progress;
  GAsyncQueue *finished;
} Watch;

static void *
show_progress (void *data)
{
  const Watch *watch = data;

  while (g_async_queue_timeout_pop (watch->finished, REFRESH_US) == NULL)
    {
      g_auto (IkProgressView) view = ik_progress_look (watch->progress);
      g_autofree char *text = ik_progress_view_describe (&view);

      fputs (CLEAR_LINE, stderr);
      if (view.step != NULL)
        fprintf (stderr, "[%zu/%zu] %s: ", view.step_index + 1, view.n_steps, view.step);
      fputs (text, stderr);
    }
  fputs (CLEAR_LINE, stderr);
  return NULL;
}

IkResult *
ik_terminal_run (const IkKind *kind, const IkSettings *settings, const IkDataset *data,
                 IkProgress *progress, GError **error)
{
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  Watch watch = { progress, finished };
  GThread *watcher =
      isatty (STDERR_FILENO) ? g_thread_new ("ik-progress", show_progress, &watch) : NULL;
  IkResult *result = kind->run (settings, data, progress, error);

  g_async_queue_push (finished, &watch);
  g_clear_pointer (&watcher, g_thread_join);
  return result;
}

void
ik_terminal_print (FILE *stream, const char *text)
{
  for (; *text != '\0'; text++)
    fputc (g_ascii_iscntrl (*text) && *text != '\n' ? ' ' : *text, stream);
  fflush (stream);
}

gboolean
ik_terminal_confirm (const char *question)
{
  char answer[64];

  if (!isatty (STDIN_FILENO) || !isatty (STDERR_FILENO))
    return FALSE;
  ik_terminal_print (stderr, question);
  fputs (" [y/N] ", stderr);
  return fgets (answer, sizeof answer, stdin) != NULL && g_ascii_tolower (answer[0]) == 'y';
}
