#include "config.h"

#include <glib/gi18n.h>
#include <signal.h>

#include "base/ik-startup.h"
#include "export/ik-item-format.h"
#include "export/ik-output.h"
#include "export/ik-plain-text.h"
#include "ik-options.h"
#include "ik-out-folder.h"
#include "ik-project-command.h"
#include "ik-terminal.h"

#define EXIT_USAGE 2
#define MOST_PRINTED_ROWS 12

static IkChoice
get_figure_format (size_t index)
{
  for (size_t i = 0; ik_item_format_get_nth (i) != NULL; i++)
    if (ik_item_format_get_nth (i)->content == IK_CONTENT_FIGURE && index-- == 0)
      return (IkChoice){ ik_item_format_get_nth (i)->extension };
  return (IkChoice){ NULL };
}

static const IkSetting common_settings[] = {
  { .name = "figures",
    .help = N_ ("The formats to save figures in"),
    .type = IK_SETTING_CHOICES,
    .initial = "pdf",
    .get_choice = get_figure_format },
  { .name = "large-sheets",
    .help = N_ ("Put tables of over 100,000 rows in the workbook too"),
    .type = IK_SETTING_SWITCH,
    .initial = "no" },
  { .name = "overwrite",
    .help = N_ ("Replace files in the output folder without asking"),
    .type = IK_SETTING_SWITCH,
    .initial = "no" },
  { .name = "threads",
    .help = N_ ("0 uses every processor"),
    .type = IK_SETTING_INTEGER,
    .initial = "0",
    .high = 1024 },
  { NULL },
};

static const IkSetting project_settings[] = { { .name = "input", .type = IK_SETTING_FILES },
                                              { NULL } };
static const char *const project_summary = N_ ("Compute every result of a saved project again");

typedef struct
{
  const IkKind *kind; /* NULL to run a project */
  IkSettings *own, *common;
  IkSettings *import; /* for a kind that takes data; otherwise NULL */
  char *folder;
} Command;

static void
command_clear (Command *self)
{
  g_clear_pointer (&self->own, ik_settings_free);
  g_clear_pointer (&self->common, ik_settings_free);
  g_clear_pointer (&self->import, ik_settings_free);
  g_free (self->folder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Command, command_clear)

static gboolean
parse (Command *self, char **arguments, GError **error)
{
  IkSettings *reading = ik_settings_find (self->own, "input") != NULL ? self->own : self->import;
  g_autoptr (GOptionContext) context =
      g_option_context_new (reading != NULL ? _ ("INPUT… --out FOLDER") : _ ("--out FOLDER"));
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_options_free);
  g_auto (GStrv) remaining = g_strdupv (arguments);
  g_auto (GStrv) inputs = NULL;
  IkSettings *all[] = { self->own, self->import, self->common };
  const GOptionEntry entries[] = {
    { "out", 'o', 0, G_OPTION_ARG_FILENAME, &self->folder, _ ("The folder to write to"),
      _ ("FOLDER") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &inputs },
    { NULL },
  };

  g_option_context_set_summary (context,
                                _ (self->kind != NULL ? self->kind->summary : project_summary));
  g_option_context_add_main_entries (context, entries, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i] != NULL)
      g_ptr_array_add (groups, ik_options_new (all[i], context));
  if (!g_option_context_parse_strv (context, &remaining, error))
    return FALSE;
  for (size_t i = 0; i < groups->len; i++)
    if (!ik_options_apply (groups->pdata[i], error))
      return FALSE;
  if ((reading != NULL) != (inputs != NULL))
    return ik_fail (error, IK_ERROR_SETTING, "%s",
                    reading != NULL ? _ ("Name the files or folders to read.")
                                    : _ ("This command reads no files."));
  if (self->folder == NULL)
    return ik_fail (error, IK_ERROR_SETTING, _ ("Name the folder to write to, with --out."));
  return reading == NULL || ik_settings_set (reading, "input", (const char *const *) inputs, error);
}

static void
print_reading (const IkResult *input, gboolean with_warnings)
{
  g_autoptr (GString) text = g_string_new (input->headline);

  for (size_t i = 0; i < input->notes->len; i++)
    if (with_warnings || !((IkNote *) input->notes->pdata[i])->warns)
      g_string_append_printf (text, "\n%s", ((IkNote *) input->notes->pdata[i])->text);
  ik_terminal_print (stdout, g_string_append_c (text, '\n')->str);
}

static void
print_summary (const IkResult *result)
{
  g_autofree char *summary = ik_result_to_plain_text (result, FALSE);

  ik_terminal_print (stdout, summary);
  for (size_t i = 0; i < result->items->len; i++)
    {
      const IkItem *item = result->items->pdata[i];

      if (item->table != NULL && item->prominence == IK_ITEM_SHOWN
          && ik_table_get_n_rows (item->table) <= MOST_PRINTED_ROWS)
        {
          g_autofree char *table = ik_table_to_plain_text (item->table);

          fputc ('\n', stdout);
          ik_terminal_print (stdout, table);
        }
    }
}

static IkResult *
run_kind (const IkKind *kind, const IkSettings *settings, const IkDataset *data,
          IkProgress *progress, GError **error)
{
  IkMeter *meter = ik_meter_new (progress);
  IkResult *result = ik_kind_run (kind, settings, data, progress, error);

  ik_meter_free (meter);
  return result;
}

static IkResult *
analyse (const Command *self, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) input =
      self->import != NULL ? run_kind (&ik_kind_import, self->import, NULL, progress, error) : NULL;
  IkResult *result;

  if ((self->import != NULL && input == NULL) || !ik_make_folder (self->folder, error))
    return NULL;
  result = run_kind (self->kind, self->own, input != NULL ? input->dataset : NULL, progress, error);
  /* A result repeats the warnings about its data, so they are printed here only without one. */
  if (input != NULL)
    print_reading (input, result == NULL);
  return result;
}

static gboolean
execute (const Command *self, GError **error)
{
  g_autoptr (IkProgress) progress =
      ik_progress_new (ik_settings_get_integer (self->common, "threads"));
  g_autoptr (GPtrArray) files = NULL;
  size_t n_failed = 0;
  g_autoptr (IkResult) result = self->kind != NULL
                                    ? analyse (self, progress, error)
                                    : ik_rerun_project (ik_settings_get_list (self->own, "input"),
                                                        self->folder, progress, &n_failed, error);
  IkOutputOptions options = {
    .figure_formats = ik_settings_get_list (self->common, "figures"),
    .most_sheet_rows =
        ik_settings_get_switch (self->common, "large-sheets") ? G_MAXSIZE : IK_USUAL_SHEET_ROWS,
  };

  if (result == NULL)
    return FALSE;
  print_summary (result);
  files = ik_output_new (result, &options, ik_progress_get_work (progress), error);
  return files != NULL
         && ik_out_folder_save (self->folder, files,
                                ik_settings_get_switch (self->common, "overwrite"), error)
         && (n_failed == 0
             || ik_fail (error, IK_ERROR_DATA,
                         ngettext ("%zu part of the project failed. The rest was written.",
                                   "%zu parts of the project failed. The rest was written.",
                                   n_failed),
                         n_failed));
}

static void
print_error (const Command *self, const GError *error)
{
  const IkSetting *answer = ik_settings_find_answer (self->own, error);
  g_autofree char *option = NULL, *hint = NULL, *line = NULL;

  if (answer == NULL && self->import != NULL)
    answer = ik_settings_find_answer (self->import, error);
  option = answer != NULL ? ik_option_spell (answer) : NULL;
  hint = option != NULL ? g_strdup_printf (_ ("\nAnswer with %s"), option) : g_strdup ("");
  line = g_strdup_printf ("%s: %s%s\n", g_get_prgname (), error->message, hint);
  ik_terminal_print (stderr, line);
}

static int
run_command (const IkKind *kind, char **arguments)
{
  g_auto (Command) command = {
    .kind = kind,
    .own = ik_settings_new (kind != NULL ? kind->settings : project_settings),
    .common = ik_settings_new (common_settings),
    .import = kind != NULL && kind->takes_data ? ik_settings_new (ik_kind_import.settings) : NULL
  };
  g_autofree char *name = g_strconcat ("interkey-cli ", arguments[0], NULL);
  g_autoptr (GError) error = NULL;
  gboolean understood;

  g_set_prgname (name);
  understood = parse (&command, arguments, &error);
  if (understood && execute (&command, &error))
    return EXIT_SUCCESS;
  print_error (&command, error);
  return understood ? EXIT_FAILURE : EXIT_USAGE;
}

static void
print_usage (FILE *stream)
{
  fprintf (stream, "%s\n\n", _ ("Usage: interkey-cli COMMAND [INPUT…] --out FOLDER [OPTION…]"));
  for (size_t i = 0; ik_kind_get_nth (i) != NULL; i++)
    if (ik_kind_get_nth (i)->summary != NULL)
      fprintf (stream, "  %-11s%s\n", ik_kind_get_nth (i)->name, _ (ik_kind_get_nth (i)->summary));
  fprintf (stream, "  %-11s%s\n", "run", _ (project_summary));
  fprintf (stream, "\n%s\n", _ ("interkey-cli COMMAND --help lists a command’s options."));
}

int
main (int argc, char **argv)
{
  const char *word = argc > 1 ? argv[1] : "";

  ik_startup ();
  /* A reader such as head may stop listening, and the files must still be written. */
  (void) signal (SIGPIPE, SIG_IGN);
  if (g_str_equal (word, "run")
      || (ik_kind_find (word) != NULL && ik_kind_find (word)->summary != NULL))
    return run_command (ik_kind_find (word), argv + 1);
  if (g_str_equal (word, "--version"))
    return puts ("interkey-cli " PACKAGE_VERSION) < 0;
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, word))
    {
      print_usage (stdout);
      return EXIT_SUCCESS;
    }
  if (argc > 1)
    fprintf (stderr, _ ("interkey-cli: There is no command “%s”.\n"), word);
  print_usage (stderr);
  return EXIT_USAGE;
}
