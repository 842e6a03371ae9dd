#include "config.h"

#include "table/ik-workbook.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "table/ik-delimited.h"
#include "table/ik-layout.h"
#include "table/ik-workbook-private.h"

/* A header and one row. */
#define FEWEST_TABLE_ROWS 2

struct _IkSheetList
{
  gboolean wants_one;
  const char *wanted_name; /* NULL: the first that is shown and holds a table */
  size_t most_rows;
  GPtrArray *sheets;
};

static const IkWorkbookFormat *const formats[] = { &ik_xlsx_format, &ik_ods_format };

static void
sheet_list_clear (IkSheetList *self)
{
  g_clear_pointer (&self->sheets, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkSheetList, sheet_list_clear)

static IkSheet *
find_filled (const IkSheetList *self, size_t fewest_rows, gboolean is_hidden)
{
  for (size_t i = 0; i < self->sheets->len; i++)
    {
      IkSheet *sheet = self->sheets->pdata[i];

      if (sheet->is_hidden == is_hidden && sheet->n_filled_rows >= fewest_rows)
        return sheet;
    }
  return NULL;
}

IkSheet *
ik_sheet_list_add (IkSheetList *self, const char *name, gboolean is_hidden, GError **error)
{
  gboolean is_wanted =
      self->wants_one
      && (self->wanted_name != NULL
              ? ik_text_equal_folded (name, self->wanted_name)
              : !is_hidden && find_filled (self, FEWEST_TABLE_ROWS, FALSE) == NULL);
  IkSheet *sheet;

  if (self->sheets->len == IK_MOST_SHEETS)
    {
      ik_fail (error, IK_ERROR_LIMIT,
               _ ("The workbook has more than the limit of %d sheets. Copy the sheet that you need "
                  "to a new one."),
               IK_MOST_SHEETS);
      return NULL;
    }
  sheet = ik_sheet_new (name, is_wanted ? self->most_rows : FEWEST_TABLE_ROWS);
  sheet->is_hidden = is_hidden;
  sheet->is_wanted = is_wanted;
  g_ptr_array_add (self->sheets, sheet);
  return sheet;
}

static GStrv
list_names (const IkSheetList *self, const IkSheet *left_out)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (gboolean is_hidden = FALSE; is_hidden <= TRUE; is_hidden++)
    for (size_t i = 0; i < self->sheets->len; i++)
      {
        const IkSheet *sheet = self->sheets->pdata[i];

        if (sheet->is_hidden == is_hidden && sheet->n_filled_rows > 0 && sheet != left_out)
          g_strv_builder_add (names, sheet->name);
      }
  return g_strv_builder_end (names);
}

static const IkWorkbookFormat *
find_format (IkPackage *package)
{
  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->recognises (package))
      return formats[i];
  return NULL;
}

static gboolean
fill_list (IkSheetList *self, GBytes *bytes, IkWork *work, GError **error)
{
  g_autoptr (IkPackage) package = ik_package_new (bytes, work);
  const IkWorkbookFormat *format = find_format (package);

  sheet_list_clear (self);
  self->sheets = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_sheet_free);
  if (g_cancellable_set_error_if_cancelled (work->cancellable, error))
    return FALSE;
  if (format == NULL)
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("The file is no workbook, or is damaged. Save the table as .xlsx, .ods or "
                       "CSV."));
  return format->read (package, self, error);
}

static IkSheet *
choose (const IkSheetList *self)
{
  IkSheet *found = NULL;

  for (size_t i = 0; i < self->sheets->len && self->wanted_name != NULL; i++)
    {
      IkSheet *sheet = self->sheets->pdata[i];

      if (sheet->is_wanted && sheet->n_filled_rows > 0
          && (found == NULL || g_str_equal (sheet->name, self->wanted_name)))
        found = sheet;
    }
  for (size_t rows = FEWEST_TABLE_ROWS; rows > 0 && self->wanted_name == NULL; rows--)
    for (gboolean is_hidden = FALSE; is_hidden <= TRUE && found == NULL; is_hidden++)
      found = find_filled (self, rows, is_hidden);
  return found;
}

static void
refuse_choice (const IkSheetList *self, GError **error)
{
  g_auto (GStrv) names = list_names (self, NULL);
  g_autofree char *list = ik_text_list ((const char *const *) names, g_strv_length (names));

  if (names[0] == NULL)
    ik_fail (error, IK_ERROR_FORMAT,
             _ ("Every sheet of the workbook is empty. Choose another file."));
  else
    ik_fail (error, IK_ERROR_SETTING, _ ("There is no filled sheet “%s”. Choose among %s."),
             self->wanted_name, list);
}

static IkSheet *
read_chosen (IkSheetList *self, GBytes *bytes, IkWork *work, GError **error)
{
  g_autofree char *name = NULL;
  IkSheet *sheet;

  self->wants_one = TRUE;
  if (!fill_list (self, bytes, work, error))
    return NULL;
  sheet = choose (self);
  if (sheet == NULL)
    refuse_choice (self, error);
  if (sheet == NULL || sheet->is_wanted)
    return sheet;

  /* Only a hidden sheet will do, which was not known when the reader came to it. */
  name = g_strdup (sheet->name);
  self->wanted_name = name;
  sheet = read_chosen (self, bytes, work, error);
  self->wanted_name = NULL;
  return sheet;
}

gboolean
ik_bytes_are_workbook (GBytes *bytes)
{
  IkWork work = { 0 };
  g_autoptr (IkPackage) package = ik_package_new (bytes, &work);

  return ik_bytes_are_zip (bytes) && find_format (package) != NULL;
}

GStrv
ik_workbook_list_sheets (GBytes *bytes, GError **error)
{
  g_auto (IkSheetList) list = { 0 };

  return fill_list (&list, bytes, &(IkWork){ 0 }, error) ? list_names (&list, NULL) : NULL;
}

GBytes *
ik_workbook_sheet_to_text (GBytes *bytes, const char *sheet, GCancellable *cancellable,
                           GError **error)
{
  g_auto (IkSheetList) list = { .wanted_name = sheet };
  IkSheet *chosen = read_chosen (&list, bytes, &(IkWork){ .cancellable = cancellable }, error);

  return chosen != NULL ? ik_sheet_to_text (chosen, FALSE) : NULL;
}

static void
note_choice (IkTableReading *reading, const IkSheetList *list, const IkSheet *sheet)
{
  g_auto (GStrv) names = list_names (list, sheet);
  size_t n = g_strv_length (names);
  g_autofree char *others = ik_text_list ((const char *const *) names, n);

  if (n > 0)
    ik_table_reading_note (reading,
                           ngettext ("Sheet “%s” was read. The workbook also has the sheet %s.",
                                     "Sheet “%s” was read. The workbook also has the sheets %s.",
                                     n),
                           sheet->name, others);
}

IkTableReading *
ik_workbook_read (GBytes *bytes, const IkTableOptions *options, IkWork *work, GError **error)
{
  g_auto (IkSheetList) list = { .wanted_name = options->sheet };
  g_autoptr (GBytes) text = NULL;
  IkTableReading *reading;
  IkSheet *sheet;

  /* Room for titles, and for the rows by which the header is found. */
  if (options->most_rows > 0)
    list.most_rows = options->most_rows + options->header_line + 2 * IK_MOST_TITLE_ROWS;
  sheet = read_chosen (&list, bytes, work, error);
  if (sheet == NULL)
    return NULL;
  text = ik_sheet_to_text (sheet, TRUE);
  reading = ik_delimited_read_full (text, options, TRUE, work, error);
  if (reading == NULL)
    {
      g_prefix_error (error, _ ("Sheet “%s”: "), sheet->name);
      return NULL;
    }
  if (options->sheet == NULL)
    note_choice (reading, &list, sheet);
  ik_sheet_add_notes (sheet, reading);
  g_strfreev (reading->sheets);
  reading->sheets = list_names (&list, NULL);
  reading->sheet = g_strdup (sheet->name);
  reading->is_partial |= sheet->has_enough;
  reading->understood =
      g_strdup_printf (_ ("Read as sheet “%s” of a workbook; the header is row %zu."), sheet->name,
                       reading->header_line);
  return reading;
}
