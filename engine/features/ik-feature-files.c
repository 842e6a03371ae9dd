#include "config.h"

#include "features/ik-feature-files.h"

#include <glib/gi18n.h>

#include "import/ik-import-settings.h"
#include "import/ik-input-files.h"
#include "prepare/ik-step.h"
#include "table/ik-table-file.h"

static IkTable *
read_table (const char *const *path, const IkSettings *settings, IkResult *report, GError **error)
{
  IkTableOptions options = { .encoding = ik_settings_get_text (settings, "table-encoding"),
                             .decimal_mark =
                                 ik_settings_get_decimal_mark (settings, "table-decimal") };
  g_autoptr (GPtrArray) files = ik_input_files_list (path, NULL, error);
  g_autoptr (IkTableReading) reading = NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) bytes = NULL;
  const IkInputFile *file;

  if (files != NULL && files->len != 1)
    ik_fail (error, IK_ERROR_SETTING, _ ("“%s” must be one table."), *path);
  if (files == NULL || files->len != 1)
    return NULL;
  file = files->pdata[0];
  bytes = file->error == NULL ? ik_input_file_read (file, &failure) : NULL;
  reading = bytes != NULL ? ik_table_file_read (bytes, &options, NULL, &failure) : NULL;
  /* The options that answer these for the logs do not reach this table. */
  if (failure != NULL
      && (g_error_matches (failure, IK_ERROR, IK_ERROR_ASK_ENCODING)
          || g_error_matches (failure, IK_ERROR, IK_ERROR_ASK_DECIMAL)))
    {
      ik_fail (error, IK_ERROR_SETTING, _ ("“%s”: %s Answer with %s."), file->name,
               failure->message,
               failure->code == IK_ERROR_ASK_ENCODING ? "--table-encoding" : "--table-decimal");
      return NULL;
    }
  if (reading == NULL)
    {
      ik_input_file_blame (file, file->error != NULL ? file->error : failure, error);
      return NULL;
    }
  for (size_t i = 0; i < reading->notes->len; i++)
    ik_result_note (report, "%s", (const char *) reading->notes->pdata[i]);
  return ik_table_ref (reading->table);
}

/* A step, as the options spell it. */
typedef struct
{
  const char *kind;
  const char *file;            /* the option that names its other table, or NULL */
  const char *const names[16]; /* in pairs: an option, and the step's setting that it fills */
} Spelling;

static IkTable *
apply (const Spelling *spelling, const IkSettings *settings, const IkTable *table,
       const IkCorpus *corpus, IkResult *report, GError **error)
{
  const char *const *path =
      spelling->file != NULL ? ik_settings_get_list (settings, spelling->file) : NULL;
  g_autoptr (IkTable) other = path != NULL ? read_table (path, settings, report, error) : NULL;
  g_autoptr (IkStep) step = ik_step_new (ik_step_kind_find (spelling->kind));
  g_autofree char *title = path != NULL ? ik_input_files_name (path) : NULL, *deed = NULL;
  IkTable *made;

  if (path != NULL && other == NULL)
    return NULL;
  for (const char *const *pair = spelling->names; *pair != NULL; pair += 2)
    if (!ik_settings_is_open (settings, pair[0]))
      ik_settings_suggest_list (step->settings, pair[1], ik_settings_get_list (settings, pair[0]));
  /* Columns are guessed. A scale is not, as nobody would see the guess before it counts. */
  if (other != NULL)
    {
      ik_settings_suggest (step->settings, "data", "1");
      ik_step_guess (step, table, other);
    }
  made = ik_step_apply_to_logs (step, table, corpus, other, report, error);
  if (made == NULL)
    {
      g_prefix_error (error, "--%s: ", path != NULL ? spelling->file : spelling->names[0]);
      return NULL;
    }
  deed = ik_step_describe (step, title);
  ik_result_note (report, "%s.", deed);
  ik_result_explain (report, "%s.", deed);
  return made;
}

IkDataset *
ik_cut_by_parts_file (const IkSettings *settings, const IkDataset *data, IkResult *report,
                      GError **error)
{
  static const Spelling parts = { "parts",
                                  "parts",
                                  { "parts-by", "key", "parts-key", "other-key", "parts-start",
                                    "start", "parts-end", "end", "parts-times", "times",
                                    "parts-first-key", "first-key", "utc-offset", "utc-offset" } };
  g_autoptr (IkTable) table = NULL;
  g_autoptr (IkDataset) cut = NULL;

  if (ik_settings_get_text (settings, "parts") == NULL)
    return ik_dataset_ref ((IkDataset *) data);
  table = apply (&parts, settings, data->table, data->corpus, report, error);
  cut = table != NULL ? ik_dataset_new (table, data->from_logs, NULL, NULL) : NULL;
  return cut != NULL ? ik_dataset_new_with_corpus (cut, data->corpus) : NULL;
}

IkTable *
ik_add_labels_from_file (const IkSettings *settings, IkTable *features, IkResult *report,
                         GError **error)
{
  static const Spelling join = { "join",
                                 "labels",
                                 { "labels-by", "keys", "labels-keys", "other-keys" } };
  static const Spelling classes = { "classes",
                                    NULL,
                                    { "classes", "classes", "scale-from", "scale-from", "scale-to",
                                      "scale-to", "midpoint", "midpoint", "high-is", "high-is",
                                      "rules", "rules" } };
  g_autoptr (IkTable) joined = ik_settings_get_text (settings, "labels") != NULL
                                   ? apply (&join, settings, features, NULL, report, error)
                                   : ik_table_ref (features);

  return joined != NULL && ik_settings_get_text (settings, "classes") != NULL
             ? apply (&classes, settings, joined, NULL, report, error)
             : g_steal_pointer (&joined);
}
