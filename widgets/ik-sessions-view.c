#include "config.h"

#include "ik-sessions-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "ik-prose.h"
#include "ik-replay-view.h"
#include "ik-settings-form.h"
#include "import/ik-import-scopes.h"

/* A list is as wide as its longest entry. */
#define LONGEST_LISTED_CHARS 32

struct _IkSessionsView
{
  AdwBin parent_instance;
  GtkDropDown *chooser;
  GtkWidget *summary, *target;
  GtkRevealer *unapplied;
  IkReplayView *replay;
  IkSettingsForm *form;
  GtkWidget *rules_page, *scope_page;
  GtkAdjustment *from, *to;
  AdwComboRow *window;

  IkDataset *data;
  IkSettings *applied, *draft;
  IkScope *scopes; /* per session, as they are being tried */
  gboolean is_filling;
  guint measuring;
};

G_DEFINE_FINAL_TYPE (IkSessionsView, ik_sessions_view, ADW_TYPE_BIN)

static size_t
get_index (IkSessionsView *self)
{
  return MIN (gtk_drop_down_get_selected (self->chooser), self->data->corpus->sessions->len - 1);
}

static const IkNamedSession *
get_named (IkSessionsView *self)
{
  return ik_corpus_get_session (self->data->corpus, get_index (self));
}

static gboolean
is_changed (IkSessionsView *self, size_t index)
{
  IkScope applied = ik_corpus_get_session (self->data->corpus, index)->scope,
          tried = self->scopes[index];

  return applied.from_ms != tried.from_ms || applied.to_ms != tried.to_ms
         || applied.window != tried.window;
}

gboolean
ik_sessions_view_has_trial (IkSessionsView *self)
{
  gboolean differs = self->data != NULL && !ik_settings_equal (self->draft, self->applied);

  for (size_t i = 0; self->data != NULL && i < self->data->corpus->sessions->len; i++)
    differs |= is_changed (self, i);
  return differs;
}

/* NULL if there is none. */
static char *
list_targets (IkSessionsView *self, const IkSession *session)
{
  const char *given = ik_settings_get_text (self->applied, "target");
  g_autoptr (GString) list = g_string_new (NULL);

  for (size_t i = 0; i < session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);

      if (event->type == IK_EVENT_COMPONENT && *event->key != '\0')
        g_string_append_printf (list, "%s%s%s%s", list->len > 0 ? " · " : "", event->text,
                                *event->text != '\0' ? ": " : "", event->key);
    }
  return list->len > 0 || given != NULL ? g_strdelimit (
             g_strdup_printf (_ ("To copy: %s"), list->len > 0 ? list->str : given), "\r\n", ' ')
                                        : NULL;
}

static void
summarise (IkSessionsView *self, const IkTimeline *timeline)
{
  const IkSession *session = timeline->session;
  const IkTyping *typing = timeline->typing;
  g_autofree char *n_presses = ik_format_fixed ((double) typing->n_presses, 0);
  g_autoptr (GString) text = g_string_new (session->format);
  g_autofree char *target = list_targets (self, session);
  size_t n_flags[IK_N_FLAG_KINDS] = { 0 };

  if (session->writer != NULL)
    g_string_append_printf (text, _ (" · writer %s"), session->writer);
  g_string_append_printf (text, ngettext (" · %s press", " · %s presses", typing->n_presses),
                          n_presses);
  if (session->kept_window >= 0 && timeline->scope.window != (guint) session->kept_window)
    g_string_append (
        text, _ (" · the project does not keep this window’s text: Apply reads the files again"));
  else if (!typing->follows_caret)
    g_string_append (text, _ (" · no caret: the text follows the order of the keys"));
  for (size_t i = 0; i < typing->flags->len; i++)
    n_flags[g_array_index (typing->flags, IkFlag, i).kind]++;
  for (IkFlagKind kind = 0; kind < IK_N_FLAG_KINDS; kind++)
    {
      g_autofree char *count = ik_flag_kind_count (kind, n_flags[kind]);

      if (n_flags[kind] > 0)
        g_string_append_printf (text, " · %s", count);
    }
  g_object_set (self->summary, "text", text->str, "tooltip-text", text->str, NULL);
  ik_widget_set_label (self->summary, text->str);
  g_object_set (self->target, "label", target, "tooltip-text", target, "visible", target != NULL,
                NULL);
}

static gboolean
measure (void *data)
{
  IkSessionsView *self = data;
  g_autoptr (IkRules) rules = ik_import_dup_rules (self->draft);
  IkTimeline *timeline =
      ik_timeline_new (get_named (self)->session, rules, self->scopes[get_index (self)]);

  self->measuring = 0;
  gtk_revealer_set_reveal_child (self->unapplied, ik_sessions_view_has_trial (self));
  summarise (self, timeline);
  ik_replay_view_set_timeline (self->replay, timeline, get_named (self)->name);
  return G_SOURCE_REMOVE;
}

/* After the keys that are waiting, so that typing in a setting stays quick. */
static void
queue_measure (IkSessionsView *self)
{
  if (self->measuring == 0 && self->data != NULL)
    self->measuring = g_idle_add (measure, self);
}

static void
fill_windows (IkSessionsView *self, const IkSession *session)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  g_autofree size_t *n_presses = g_new0 (size_t, session->windows->len);

  for (size_t i = 0; i < session->events->len; i++)
    n_presses[ik_session_get_event (session, i)->window] +=
        ik_session_get_event (session, i)->type == IK_EVENT_KEY
        && !ik_session_get_event (session, i)->repeat;
  for (guint i = 0; i < session->windows->len; i++)
    {
      const char *known = i == 0 ? _ ("The document") : session->windows->pdata[i];
      const char *unknown =
          (int) i == session->kept_window ? _ ("The saved window") : _ ("Another window");
      g_autofree char *count = ik_format_fixed ((double) n_presses[i], 0);
      g_autofree char *title =
          ik_text_shorten (known != NULL ? known : unknown, LONGEST_LISTED_CHARS);

      gtk_string_list_take (titles, g_strdup_printf (ngettext ("%u. %s (%s press)",
                                                               "%u. %s (%s presses)", n_presses[i]),
                                                     i + 1, title, count));
    }
  g_object_set (self->window, "model", titles, "selected", self->scopes[get_index (self)].window,
                "sensitive", session->windows->len > 1, NULL);
}

static void
fill_scope (IkSessionsView *self)
{
  const IkSession *session = get_named (self)->session;
  g_autofree double *clock_ms = ik_session_dup_clock (session);
  double end_s = ceil (clock_ms[MAX (session->events->len, 1) - 1] / 100) / 10;
  IkScope scope = self->scopes[get_index (self)];

  self->is_filling = TRUE;
  gtk_adjustment_configure (self->from, scope.from_ms / 1000, 0, end_s, 1, 60, 0);
  gtk_adjustment_configure (self->to, fmin (scope.to_ms / 1000, end_s), 0, end_s, 1, 60, 0);
  fill_windows (self, session);
  self->is_filling = FALSE;
}

static void
on_chosen (IkSessionsView *self)
{
  if (self->data == NULL || self->is_filling)
    return;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sessions.previous", get_index (self) > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sessions.next",
                                 get_index (self) + 1 < self->data->corpus->sessions->len);
  fill_scope (self);
  g_clear_handle_id (&self->measuring, g_source_remove);
  measure (self);
}

static void
on_scope_edited (IkSessionsView *self)
{
  double from_s = gtk_adjustment_get_value (self->from), to_s = gtk_adjustment_get_value (self->to);

  if (self->data == NULL || self->is_filling)
    return;
  /* An end before the start crops nothing at the end. */
  self->scopes[get_index (self)] = (IkScope){
    round (1000 * from_s),
    to_s > from_s && to_s < gtk_adjustment_get_upper (self->to) ? round (1000 * to_s) : INFINITY,
    MIN (adw_combo_row_get_selected (self->window), get_named (self)->session->windows->len - 1)
  };
  queue_measure (self);
}

static void
on_selected (IkSessionsView *self)
{
  double from_ms, to_ms;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sessions.crop",
                                 ik_replay_view_get_stretch (self->replay, &from_ms, &to_ms));
}

static void
crop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  IkSessionsView *self = IK_SESSIONS_VIEW (widget);
  double from_ms = 0, to_ms = INFINITY;

  if (g_str_equal (action, "sessions.crop"))
    ik_replay_view_get_stretch (self->replay, &from_ms, &to_ms);
  gtk_adjustment_set_value (self->from, floor (from_ms / 100) / 10);
  gtk_adjustment_set_value (self->to,
                            fmin (ceil (to_ms / 100) / 10, gtk_adjustment_get_upper (self->to)));
}

static void
step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  IkSessionsView *self = IK_SESSIONS_VIEW (widget);

  gtk_drop_down_set_selected (self->chooser,
                              get_index (self) + (g_str_equal (action, "sessions.next") ? 1 : -1));
}

/* Takes @draft and @scopes. */
static void
start_trial (IkSessionsView *self, IkSettings *draft, IkScope *scopes)
{
  IkSettings *former = self->draft;

  self->draft = draft;
  g_free (self->scopes);
  self->scopes = scopes;
  ik_settings_form_show (self->form, self->draft, &(IkFormContext){ .only = IK_SETTING_OF_RULES });
  g_clear_pointer (&former, ik_settings_free);
  on_chosen (self);
}

static IkScope *
dup_scopes (const IkCorpus *corpus)
{
  IkScope *scopes = g_new (IkScope, corpus->sessions->len);

  for (size_t i = 0; i < corpus->sessions->len; i++)
    scopes[i] = ik_corpus_get_session (corpus, i)->scope;
  return scopes;
}

static void
revert (GtkWidget *widget, const char *action, GVariant *parameter)
{
  IkSessionsView *self = IK_SESSIONS_VIEW (widget);

  start_trial (self, ik_settings_copy (self->applied), dup_scopes (self->data->corpus));
}

/* What is being tried outlasts the adding of logs, which leaves the others in their places. */
static void
carry_trial (IkSessionsView *self, const IkCorpus *corpus, IkSettings *draft, IkScope *scopes)
{
  for (const IkSetting *rule = ik_import_settings; rule->name != NULL; rule++)
    if (!g_strv_equal (ik_settings_get_list (self->draft, rule->name),
                       ik_settings_get_list (self->applied, rule->name)))
      ik_settings_set (draft, rule->name, ik_settings_get_list (self->draft, rule->name), NULL);
  for (size_t i = 0; i < MIN (corpus->sessions->len, self->data->corpus->sessions->len); i++)
    if (is_changed (self, i)
        && ik_corpus_get_session (corpus, i)->session
               == ik_corpus_get_session (self->data->corpus, i)->session)
      scopes[i] = self->scopes[i];
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  IkSessionsView *self = IK_SESSIONS_VIEW (widget);
  g_autoptr (IkSettings) settings = ik_settings_copy (self->draft);
  gboolean needs_files = FALSE;

  for (size_t i = 0; i < self->data->corpus->sessions->len; i++)
    {
      const IkNamedSession *named = ik_corpus_get_session (self->data->corpus, i);

      if (is_changed (self, i))
        ik_import_set_scope (settings, self->data->corpus, i, self->scopes[i]);
      needs_files |=
          named->session->kept_window >= 0 && self->scopes[i].window != named->scope.window;
    }
  g_signal_emit_by_name (self, "apply", settings, needs_files);
}

/* The parameter is the item's place, and whether to copy it. */
static void export(GtkWidget *widget, const char *action, GVariant *parameter)
{
  IkSessionsView *self = IK_SESSIONS_VIEW (widget);
  g_autoptr (IkResult) result = ik_replay_view_dup_result (self->replay);
  gboolean copies;
  int place;

  g_variant_get (parameter, "(ib)", &place, &copies);
  g_signal_emit_by_name (self, "export", result, result->items->pdata[place != 0], copies);
}

void
ik_sessions_view_set_data (IkSessionsView *self, IkDataset *data, const IkSettings *settings)
{
  /* The timeline on show borrows from it until the next takes over. */
  g_autoptr (IkDataset) former = self->data != data ? self->data : NULL;
  g_autoptr (GtkStringList) names = NULL;
  const char *shown;
  IkSettings *draft;
  IkScope *scopes;
  guint place = 0;

  if (data == self->data)
    return;
  shown = former != NULL ? get_named (self)->name : "";
  names = gtk_string_list_new (NULL);
  for (guint i = 0; i < data->corpus->sessions->len; i++)
    {
      gtk_string_list_take (names, ik_text_shorten (ik_corpus_get_session (data->corpus, i)->name,
                                                    LONGEST_LISTED_CHARS));
      place = g_str_equal (ik_corpus_get_session (data->corpus, i)->name, shown) ? i : place;
    }
  draft = ik_settings_copy (settings);
  scopes = dup_scopes (data->corpus);
  if (former != NULL)
    carry_trial (self, data->corpus, draft, scopes);
  self->data = ik_dataset_ref (data);
  g_clear_pointer (&self->applied, ik_settings_free);
  self->applied = ik_settings_copy (settings);
  self->is_filling = TRUE;
  g_object_set (self->chooser, "model", names, "selected", place, NULL);
  self->is_filling = FALSE;
  start_trial (self, draft, scopes);
}

void
ik_sessions_view_set_hesitations (IkSessionsView *self, GArray *maps)
{
  ik_replay_view_set_hesitations (self->replay, maps);
}

void
ik_sessions_view_show_interval (IkSessionsView *self, const char *session, double start_ms,
                                double duration_ms)
{
  for (guint i = 0; i < self->data->corpus->sessions->len; i++)
    if (g_str_equal (ik_corpus_get_session (self->data->corpus, i)->name, session))
      {
        gtk_drop_down_set_selected (self->chooser, i);
        ik_replay_view_select_interval (self->replay, start_ms, duration_ms);
      }
}

static void
dispose (GObject *object)
{
  IkSessionsView *self = IK_SESSIONS_VIEW (object);
  IkDataset *data = g_steal_pointer (&self->data);

  g_clear_handle_id (&self->measuring, g_source_remove);
  if (self->replay != NULL)
    ik_replay_view_set_timeline (self->replay, NULL, NULL);
  /* The form borrows the draft, so it goes first. */
  gtk_widget_dispose_template (GTK_WIDGET (self), IK_TYPE_SESSIONS_VIEW);
  G_OBJECT_CLASS (ik_sessions_view_parent_class)->dispose (object);
  g_clear_pointer (&self->applied, ik_settings_free);
  g_clear_pointer (&self->draft, ik_settings_free);
  g_clear_pointer (&self->scopes, g_free);
  g_clear_pointer (&data, ik_dataset_unref);
}

static void
ik_sessions_view_class_init (IkSessionsViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  g_signal_new ("apply", IK_TYPE_SESSIONS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  g_signal_new ("export", IK_TYPE_SESSIONS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  g_type_ensure (IK_TYPE_REPLAY_VIEW);
  g_type_ensure (IK_TYPE_SETTINGS_FORM);
  gtk_widget_class_install_action (widget_class, "sessions.previous", NULL, step);
  gtk_widget_class_install_action (widget_class, "sessions.next", NULL, step);
  gtk_widget_class_install_action (widget_class, "sessions.crop", NULL, crop);
  gtk_widget_class_install_action (widget_class, "sessions.uncrop", NULL, crop);
  gtk_widget_class_install_action (widget_class, "sessions.revert", NULL, revert);
  gtk_widget_class_install_action (widget_class, "sessions.apply", NULL, apply);
  gtk_widget_class_install_action (widget_class, "sessions.export", "(ib)", export);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-sessions-view.ui");
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, chooser);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, summary);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, target);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, unapplied);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, replay);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, form);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, rules_page);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, scope_page);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, from);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, to);
  gtk_widget_class_bind_template_child (widget_class, IkSessionsView, window);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_scope_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, queue_measure);
}

static void
ik_sessions_view_init (IkSessionsView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ik_replay_view_add_page (self->replay, self->rules_page, _ ("Rules"));
  ik_replay_view_add_page (self->replay, self->scope_page, _ ("Crop"));
}
