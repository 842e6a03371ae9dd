#include "config.h"

#include "logs/ik-log-file.h"

IkLogFile *
ik_log_file_new (const char *name, const char *path)
{
  IkLogFile *self = g_atomic_rc_box_new0 (IkLogFile);

  self->name = g_strdup (name);
  self->path = g_strdup (path);
  self->sessions = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_session_free);
  return self;
}

IkLogFile *
ik_log_file_ref (IkLogFile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
log_file_clear (void *data)
{
  IkLogFile *self = data;

  g_free (self->name);
  g_free (self->path);
  g_free (self->failure);
  g_ptr_array_unref (self->sessions);
  g_free (self->skipped);
  g_free (self->damage);
  g_free (self->remark);
}

void
ik_log_file_unref (IkLogFile *self)
{
  g_atomic_rc_box_release_full (self, log_file_clear);
}
