#include "config.h"

#include "prepare/ik-unmatched.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"

static void
push_keys (IkTable *table, const GPtrArray *keys, const char *side)
{
  for (size_t i = 0; i < keys->len; i++)
    {
      ik_table_push_text (table, keys->pdata[i]);
      ik_table_push_text (table, side);
    }
}

gboolean
ik_match_report (const IkMatch *match, size_t n_right, gboolean kept, IkResult *report,
                 GError **error)
{
  static const IkField fields[] = { { "key", N_ ("Key"), .flags = IK_COLUMN_IDENTIFIER },
                                    { "only_in", N_ ("Only in") } };
  const GPtrArray *left = match->left_unmatched, *right = match->right_unmatched;
  g_autofree char *ours = ik_text_list ((const char *const *) left->pdata, left->len);
  g_autofree char *theirs = ik_text_list ((const char *const *) right->pdata, right->len);
  IkTable *table;

  if (right->len == n_right)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("No key matches. These data have %s, and the table to join has %s. Choose "
                       "columns that hold the same values."),
                    ours, theirs);
  if (left->len > 0)
    (kept ? ik_result_warn : ik_result_note) (
        report,
        ngettext ("%u key of these data is not in the joined table: %s.",
                  "%u keys of these data are not in the joined table: %s.", left->len),
        left->len, ours);
  if (right->len > 0)
    ik_result_note (report,
                    ngettext ("%u key of the joined table is not in these data: %s.",
                              "%u keys of the joined table are not in these data: %s.", right->len),
                    right->len, theirs);
  if (left->len + right->len == 0)
    return TRUE;
  table = ik_table_new (fields, G_N_ELEMENTS (fields));
  push_keys (table, left, _ ("these data"));
  push_keys (table, right, _ ("the joined table"));
  ik_result_add (
      report, (IkItem){ "unmatched", _ ("Unmatched keys"), NULL, IK_ITEM_FOLDED, .table = table });
  return TRUE;
}
