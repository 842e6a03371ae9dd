/* Excel's workbooks (ECMA-376): which parts hold the sheets, and what those share. */

#include "config.h"

#include "table/ik-workbook-private.h"
#include "table/ik-xlsx-sheet.h"

typedef struct
{
  char *folder;           /* of the part that has them, from a root of / */
  GHashTable *parts;      /* by kind, such as styles */
  GHashTable *worksheets; /* parts, by the relationship's id */
} Relationships;

typedef struct
{
  char *name, *id;
  gboolean is_hidden;
} Entry;

typedef struct
{
  IkXlsxBook book;
  GArray *entries;
} Contents;

static void
relationships_clear (Relationships *self)
{
  g_free (self->folder);
  g_clear_pointer (&self->parts, g_hash_table_unref);
  g_clear_pointer (&self->worksheets, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Relationships, relationships_clear)

static void
on_relationship (void *data, size_t depth, const char *name, const char **attributes,
                 GError **error)
{
  Relationships *self = data;
  const char *kind = strrchr (ik_find_local_attribute (attributes, "Type"), '/');
  g_autofree char *target =
      g_uri_unescape_string (ik_find_local_attribute (attributes, "Target"), NULL);
  g_autofree char *path = NULL;

  if (kind == NULL || target == NULL)
    return;
  path = g_canonicalize_filename (target, self->folder);
  if (g_str_equal (kind, "/worksheet"))
    g_hash_table_insert (self->worksheets, g_strdup (ik_find_local_attribute (attributes, "Id")),
                         g_strdup (path + 1));
  else
    g_hash_table_insert (self->parts, g_strdup (kind + 1), g_strdup (path + 1));
}

/* Those of @part, or of the whole package if that is "". */
static gboolean
read_relationships (Relationships *self, IkPackage *package, const char *part, GError **error)
{
  const char *slash = strrchr (part, '/'), *base = slash != NULL ? slash + 1 : part;
  g_autofree char *path = NULL;

  self->folder = g_strdup_printf ("/%.*s", (int) (base - part), part);
  self->parts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->worksheets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  path = g_strconcat (self->folder + 1, "_rels/", base, ".rels", NULL);
  return ik_package_parse (package, path, &(IkPartReader){ { on_relationship }, self }, error);
}

static char *
find_main_part (IkPackage *package, GError **error)
{
  g_auto (Relationships) root = { 0 };
  char *part;

  if (!read_relationships (&root, package, "", error))
    return NULL;
  part = g_strdup (g_hash_table_lookup (root.parts, "officeDocument"));
  if (part == NULL)
    ik_refuse_damaged_workbook ("_rels/.rels", error);
  return part;
}

static gboolean
recognises (IkPackage *package)
{
  g_autofree char *part = find_main_part (package, NULL);

  return part != NULL
         && (ik_package_part_mentions (package, part, "<workbook")
             || ik_package_part_mentions (package, part, ":workbook"));
}

static void
entry_clear (void *data)
{
  g_free (((Entry *) data)->name);
  g_free (((Entry *) data)->id);
}

static gboolean
is_set (const char **attributes, const char *name)
{
  const char *value = ik_find_local_attribute (attributes, name);

  return g_str_equal (value, "1") || g_str_equal (value, "true");
}

static void
on_workbook (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  Contents *contents = data;

  if (g_str_equal (name, "workbookPr") && is_set (attributes, "date1904"))
    contents->book.epoch = IK_EPOCH_EXCEL_1904;
  else if (g_str_equal (name, "calcPr"))
    contents->book.asks_to_be_calculated = is_set (attributes, "fullCalcOnLoad");
  else if (depth == 2 && g_str_equal (name, "sheet"))
    {
      const char *state = ik_find_local_attribute (attributes, "state");
      GString *shown = g_string_new (NULL);
      Entry entry = { .id = g_strdup (ik_find_local_attribute (attributes, "id")),
                      .is_hidden = *state != '\0' && !g_str_equal (state, "visible") };

      ik_xlsx_append_unescaped (shown, ik_find_local_attribute (attributes, "name"));
      entry.name = g_string_free (shown, FALSE);
      g_array_append_val (contents->entries, entry);
    }
}

static gboolean
read_sheets (const Contents *contents, const Relationships *related, IkSheetList *sheets,
             GError **error)
{
  for (size_t i = 0; i < contents->entries->len; i++)
    {
      const Entry *entry = &g_array_index (contents->entries, Entry, i);
      const char *part = g_hash_table_lookup (related->worksheets, entry->id);
      IkSheet *sheet = ik_sheet_list_add (sheets, entry->name, entry->is_hidden, error);

      /* A chart's sheet has no such part, and stays empty. */
      if (sheet == NULL
          || (part != NULL && !ik_xlsx_read_sheet (&contents->book, part, sheet, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_xlsx (IkPackage *package, IkSheetList *sheets, GError **error)
{
  g_autofree char *main_part = find_main_part (package, error);
  g_autoptr (GArray) styles = g_array_new (FALSE, FALSE, sizeof (IkCellStyle));
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_auto (Relationships) related = { 0 };
  Contents contents = { { package, "xl/sharedStrings.xml", styles, IK_EPOCH_EXCEL }, entries };
  const char *styles_part;

  g_array_set_clear_func (entries, entry_clear);
  if (main_part == NULL || !read_relationships (&related, package, main_part, error)
      || !ik_package_parse (package, main_part, &(IkPartReader){ { on_workbook }, &contents },
                            error))
    return FALSE;
  if (g_hash_table_contains (related.parts, "sharedStrings"))
    contents.book.strings_part = g_hash_table_lookup (related.parts, "sharedStrings");
  styles_part = g_hash_table_lookup (related.parts, "styles");
  return (styles_part == NULL || ik_xlsx_read_styles (package, styles_part, styles, error))
         && read_sheets (&contents, &related, sheets, error);
}

const IkWorkbookFormat ik_xlsx_format = { recognises, read_xlsx };
