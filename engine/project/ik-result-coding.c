#include "config.h"

#include "project/ik-result-coding.h"

#include <math.h>

#include "project/ik-corpus-coding.h"
#include "project/ik-figure-coding.h"
#include "project/ik-table-coding.h"

static const char *const prominence_names[] = { [IK_ITEM_SHOWN] = "shown",
                                                [IK_ITEM_FOLDED] = "folded",
                                                [IK_ITEM_FILE_ONLY] = "file-only",
                                                [IK_ITEM_KEPT] = "kept" };

static void
encode_item (const IkItem *item, JsonObject *object, IkArchive *archive)
{
  ik_json_put_text (object, "name", item->name);
  ik_json_put_text (object, "title", item->title);
  ik_json_put_text (object, "caption", item->caption);
  ik_json_put_text (object, "prominence", prominence_names[item->prominence]);
  ik_json_put_text (object, "text", item->text);
  ik_json_put_text (object, "of-table", item->of_table);
  ik_json_put_number (object, "row", item->of_table != NULL ? (double) item->row : NAN);
  if (item->table != NULL)
    ik_table_encode (item->table, ik_json_put_object (object, "table"), archive);
  if (item->figure != NULL)
    ik_figure_encode (item->figure, ik_json_put_object (object, "figure"), archive);
}

static void
encode_dataset (const IkDataset *dataset, JsonObject *object, IkArchive *archive)
{
  ik_json_put_flag (object, "from-logs", dataset->from_logs);
  ik_json_put_text (object, "methods", dataset->methods);
  ik_json_put_texts (object, "warnings", (const char *const *) dataset->warnings);
  ik_table_encode (dataset->table, ik_json_put_object (object, "table"), archive);
  if (dataset->corpus != NULL)
    ik_corpus_encode (dataset->corpus, ik_json_put_object (object, "logs"), archive);
}

void
ik_result_encode (const IkResult *result, JsonObject *object, IkArchive *archive)
{
  ik_json_put_text (object, "name", result->name);
  ik_json_put_text (object, "title", result->title);
  ik_json_put_text (object, "version", result->version);
  ik_json_put_text (object, "headline", result->headline);
  ik_json_put_text (object, "equation", result->equation);
  ik_json_put_text (object, "methods", result->methods);
  ik_json_put_flag (object, "items-lead", result->items_lead);
  ik_json_put_number (object, "leading-part", (double) result->leading_part);
  for (size_t i = 0; i < result->notes->len; i++)
    {
      const IkNote *note = result->notes->pdata[i];

      ik_json_put_text (ik_json_append_object (object, "notes"), note->warns ? "warning" : "note",
                        note->text);
    }
  for (size_t i = 0; i < result->items->len; i++)
    encode_item (result->items->pdata[i], ik_json_append_object (object, "items"), archive);
  for (size_t i = 0; i < result->parts->len; i++)
    ik_result_encode (result->parts->pdata[i], ik_json_append_object (object, "parts"), archive);
  if (result->dataset != NULL)
    encode_dataset (result->dataset, ik_json_put_object (object, "data"), archive);
}

static gboolean
decode_item (IkResult *result, JsonObject *object, const IkArchive *archive)
{
  IkItem item = { ik_json_get_text (object, "name"), ik_json_get_text (object, "title"),
                  ik_json_get_text (object, "caption"),
                  .of_table = ik_json_get_text (object, "of-table"),
                  .row = ik_json_get_count (object, "row", G_MAXINT32) };

  if (item.name == NULL || item.title == NULL)
    return FALSE;
  for (IkProminence prominence = 0; prominence < G_N_ELEMENTS (prominence_names); prominence++)
    item.prominence =
        g_strcmp0 (ik_json_get_text (object, "prominence"), prominence_names[prominence]) == 0
            ? prominence
            : item.prominence;
  if (ik_json_get_object (object, "table") != NULL)
    item.table = ik_table_decode (ik_json_get_object (object, "table"), archive);
  else if (ik_json_get_object (object, "figure") != NULL)
    item.figure = ik_figure_decode (ik_json_get_object (object, "figure"), archive);
  else if (item.prominence == IK_ITEM_FILE_ONLY)
    item.text = g_strdup (ik_json_get_text (object, "text"));
  ik_result_add (result, item);
  return item.table != NULL || item.figure != NULL || item.text != NULL;
}

static gboolean
decode_dataset (IkResult *result, JsonObject *object, const IkArchive *archive)
{
  g_autoptr (IkTable) table = ik_table_decode (ik_json_get_object (object, "table"), archive);
  g_auto (GStrv) warnings = ik_json_dup_texts (object, "warnings");

  if (table != NULL && warnings != NULL)
    result->dataset =
        ik_dataset_new (table, ik_json_get_flag (object, "from-logs"),
                        ik_json_get_text (object, "methods"), (const char *const *) warnings);
  if (result->dataset == NULL || ik_json_get_object (object, "logs") == NULL)
    return result->dataset != NULL;
  result->dataset->corpus = ik_corpus_decode (ik_json_get_object (object, "logs"), archive);
  return result->dataset->corpus != NULL;
}

static void
decode_note (IkResult *result, JsonObject *object)
{
  if (ik_json_get_text (object, "warning") != NULL)
    ik_result_warn (result, "%s", ik_json_get_text (object, "warning"));
  else if (ik_json_get_text (object, "note") != NULL)
    ik_result_note (result, "%s", ik_json_get_text (object, "note"));
}

IkResult *
ik_result_decode (JsonObject *object, const IkArchive *archive)
{
  g_autoptr (IkResult) result =
      ik_result_new (ik_json_get_text (object, "name"), ik_json_get_text (object, "title"));
  size_t n_parts = ik_json_count (object, "parts");

  g_free (result->version);
  result->version = g_strdup (ik_json_get_text (object, "version"));
  result->headline = g_strdup (ik_json_get_text (object, "headline"));
  result->equation = g_strdup (ik_json_get_text (object, "equation"));
  result->methods = g_strdup (ik_json_get_text (object, "methods"));
  result->items_lead = ik_json_get_flag (object, "items-lead");
  result->leading_part = ik_json_get_count (object, "leading-part", MAX (n_parts, 1) - 1);
  for (size_t i = 0; i < ik_json_count (object, "notes"); i++)
    decode_note (result, ik_json_get_nth (object, "notes", i));
  for (size_t i = 0; i < ik_json_count (object, "items"); i++)
    if (!decode_item (result, ik_json_get_nth (object, "items", i), archive))
      return NULL;
  for (size_t i = 0; i < n_parts; i++)
    {
      g_autoptr (IkResult) part = ik_result_decode (ik_json_get_nth (object, "parts", i), archive);

      if (part == NULL || part->name == NULL)
        return NULL;
      g_ptr_array_add (result->parts, g_steal_pointer (&part));
    }
  if (result->title == NULL
      || (ik_json_get_object (object, "data") != NULL
          && !decode_dataset (result, ik_json_get_object (object, "data"), archive)))
    return NULL;
  return g_steal_pointer (&result);
}
