#include "config.h"

#include "ik-terminal.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define REFRESH_US 200000
#define CLEAR_LINE "\r\033[K"

struct _IkMeter
{
  IkProgress *progress;
  GAsyncQueue *finished;
  GThread *thread;
};

static void *
show_progress (void *data)
{
  const IkMeter *watch = data;

  while (g_async_queue_timeout_pop (watch->finished, REFRESH_US) == NULL)
    {
      g_auto (IkProgressView) view = ik_progress_look (watch->progress);
      g_autofree char *text = ik_progress_view_describe (&view);

      fputs (CLEAR_LINE, stderr);
      if (view.step != NULL)
        fprintf (stderr, "[%zu/%zu] %s: ", view.step_index + 1, view.n_steps, view.step);
      ik_terminal_print (stderr, text);
    }
  fputs (CLEAR_LINE, stderr);
  return NULL;
}

IkMeter *
ik_meter_new (IkProgress *progress)
{
  IkMeter *self = g_new (IkMeter, 1);

  *self = (IkMeter){ progress, g_async_queue_new () };
  self->thread = isatty (STDERR_FILENO) ? g_thread_new ("ik-progress", show_progress, self) : NULL;
  return self;
}

void
ik_meter_free (IkMeter *self)
{
  g_async_queue_push (self->finished, self);
  g_clear_pointer (&self->thread, g_thread_join);
  g_async_queue_unref (self->finished);
  g_free (self);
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
