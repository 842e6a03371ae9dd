#include "config.h"

#include "analyses/ik-column-guess.h"
#include "prepare/ik-step-private.h"

/* Those that bring in labels come first, as a small screen shows only the top of the menu. */
static const IkStepKind *const kinds[] = {
  &ik_step_join,           &ik_step_classes,     &ik_step_parts,
  &ik_step_stack,          &ik_step_levels,      &ik_step_filter,
  &ik_step_condition,      &ik_step_trim,        &ik_step_drop_writers,
  &ik_step_sample_writers, &ik_step_sample_rows, &ik_step_compute,
  &ik_step_recode,         &ik_step_cut,         &ik_step_type,
  &ik_step_correct,        &ik_step_summarise,   &ik_step_lengthen,
  &ik_step_widen,
};

const IkStepKind *
ik_step_kind_get_nth (size_t index)
{
  return index < G_N_ELEMENTS (kinds) ? kinds[index] : NULL;
}

const IkStepKind *
ik_step_kind_find (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i]->name, name))
      return kinds[i];
  return NULL;
}

gboolean
ik_step_kind_starts_group (const IkStepKind *self)
{
  return self == &ik_step_levels || self == &ik_step_compute || self == &ik_step_join
         || self == &ik_step_summarise;
}

IkStep *
ik_step_new (const IkStepKind *kind)
{
  return g_memdup2 (&(IkStep){ kind, ik_settings_new (kind->settings) }, sizeof (IkStep));
}

IkStep *
ik_step_copy (const IkStep *self)
{
  return g_memdup2 (&(IkStep){ self->kind, ik_settings_copy (self->settings) }, sizeof (IkStep));
}

void
ik_step_free (IkStep *self)
{
  ik_settings_free (self->settings);
  g_free (self);
}

guint
ik_step_get_other (const IkStep *self)
{
  const char *id = ik_settings_find (self->settings, "data") != NULL
                       ? ik_settings_get_text (self->settings, "data")
                       : NULL;

  return id != NULL ? (guint) g_ascii_strtoull (id, NULL, 10) : 0;
}

void
ik_step_guess (IkStep *self, const IkTable *table, const IkTable *other)
{
  ik_guess_flagged_settings (self->settings, table);
  if (self->kind->guess != NULL)
    self->kind->guess (self->settings, table, other);
}

static char *
list_recodings (const char *const *pairs)
{
  GString *text = g_string_new (NULL);

  for (; pairs[0] != NULL; pairs += 2)
    if (!g_str_equal (pairs[0], pairs[1]))
      g_string_append_printf (text, _ ("%s“%s” to “%s”"), text->len > 0 ? ", " : "", pairs[0],
                              pairs[1]);
  return g_string_free (text, FALSE);
}

static char *
list_choices (const IkSetting *setting, const char *const *names)
{
  GString *text = g_string_new (NULL);

  for (; *names != NULL; names++)
    {
      const char *word = *names;

      for (const IkChoice *choice = setting->choices; choice != NULL && choice->name != NULL;
           choice++)
        if (g_str_equal (choice->name, *names) && choice->description != NULL)
          word = _ (choice->description);
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", word);
    }
  return g_string_free (text, FALSE);
}

/* "" for none. */
static char *
spell_value (const IkSettings *settings, const IkSetting *setting, const char *other_title)
{
  const char *const *values = ik_settings_get_list (settings, setting->name);

  if (setting->type == IK_SETTING_DATA)
    return ik_text_list (&other_title, other_title != NULL);
  if (setting->type == IK_SETTING_RECODING)
    return list_recodings (values);
  if (setting->type == IK_SETTING_CHOICE)
    return g_strdup (
        _ (ik_setting_get_choice (setting, ik_settings_get_choice (settings, setting->name))
               .description));
  if (setting->type == IK_SETTING_CHOICES)
    return list_choices (setting, values);
  if (setting->type == IK_SETTING_INTEGER || setting->type == IK_SETTING_NUMBER
      || setting->flags & IK_SETTING_CODE)
    return g_strjoinv (", ", (GStrv) values);
  return ik_text_list (values, g_strv_length ((GStrv) values));
}

char *
ik_step_describe (const IkStep *self, const char *other_title)
{
  GString *text = g_string_new (NULL);
  gssize optional_from = -1;
  gboolean lacking = FALSE;

  for (const char *at = _ (self->kind->deed); *at != '\0'; at++)
    {
      g_autofree char *name = *at == '{' ? g_strndup (at + 1, strcspn (at + 1, "}")) : NULL;
      const IkSetting *setting = name != NULL ? ik_settings_find (self->settings, name) : NULL;
      g_autofree char *value =
          setting != NULL ? spell_value (self->settings, setting, other_title) : NULL;

      if (value != NULL)
        {
          lacking = *value == '\0';
          g_string_append (text, lacking ? "…" : value);
          at += strlen (name) + (at[strlen (name) + 1] == '}');
        }
      else if (*at == '[')
        optional_from = (gssize) text->len;
      else if (*at == ']' && optional_from >= 0)
        g_string_truncate (text, lacking ? (size_t) optional_from : text->len);
      else
        g_string_append_c (text, *at);
    }
  return g_string_free (text, FALSE);
}

IkTable *
ik_step_apply (const IkStep *self, const IkTable *table, const IkTable *other, IkResult *report,
               GError **error)
{
  return ik_step_apply_to_logs (self, table, NULL, other, report, error);
}

IkTable *
ik_step_apply_to_logs (const IkStep *self, const IkTable *table, const IkCorpus *corpus,
                       const IkTable *other, IkResult *report, GError **error)
{
  g_autoptr (IkTable) result = NULL;

  if (!ik_settings_check_needed (self->settings, error))
    return NULL;
  if (ik_step_get_other (self) != 0 && other == NULL)
    {
      ik_fail (
          error, IK_ERROR_SETTING,
          _ ("The data that this step reads are gone. Choose others, or undo their deletion."));
      return NULL;
    }
  result =
      self->kind->apply (&(IkStepInput){ self->settings, table, other, report, corpus }, error);
  if (result != NULL && ik_table_get_n_rows (result) == 0)
    {
      ik_fail (error, IK_ERROR_DATA, _ ("This leaves no rows. Change its settings, or delete it."));
      return NULL;
    }
  return g_steal_pointer (&result);
}

const IkColumn *
ik_step_find_column (const IkStepInput *input, const char *setting, GError **error)
{
  return ik_table_find_column (input->table, ik_settings_get_text (input->settings, setting),
                               error);
}

const IkColumn *
ik_step_find_numbers (const IkStepInput *input, const char *setting, GError **error)
{
  return ik_table_find_numbers (input->table, ik_settings_get_text (input->settings, setting),
                                error);
}

IkTable *
ik_table_keep (const IkTable *table, const guint8 *flags)
{
  size_t n_rows = ik_table_get_n_rows (table), n_kept = 0;
  g_autoptr (GArray) rows = g_array_set_size (ik_rows_new (n_rows + 1), n_rows + 1);

  for (guint32 row = 0; row < n_rows; row++)
    {
      g_array_index (rows, guint32, n_kept) = row;
      n_kept += flags[row] != 0;
    }
  return n_kept == n_rows ? ik_table_ref ((IkTable *) table)
                          : ik_table_take (table, g_array_set_size (rows, n_kept));
}
