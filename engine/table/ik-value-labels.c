#include "config.h"

#include "table/ik-value-labels.h"

#include <math.h>
#include <stdlib.h>

#include "table/ik-factor.h"

typedef struct
{
  double number;
  char *text, *label;
} Label;

static void
label_clear (void *data)
{
  g_free (((Label *) data)->text);
  g_free (((Label *) data)->label);
}

GArray *
ik_value_labels_new (void)
{
  GArray *labels = g_array_new (FALSE, FALSE, sizeof (Label));

  g_array_set_clear_func (labels, label_clear);
  return labels;
}

void
ik_value_labels_add (GArray *labels, double number, const char *text, const char *label)
{
  if (*label != '\0' && (text != NULL || !isnan (number)))
    g_array_append_vals (
        labels, &(Label){ text != NULL ? 0 : number, g_strdup (text), g_strdup (label) }, 1);
}

static int
compare_codes (const void *a, const void *b)
{
  const Label *first = a, *second = b;

  if (first->number != second->number)
    return first->number < second->number ? -1 : 1;
  return g_strcmp0 (first->text, second->text);
}

/* The place of a row's label, or -1. */
static gint32
find_label (const GArray *labels, const IkColumn *codes, size_t row)
{
  const Label *first = &g_array_index (labels, Label, 0), *found;
  Label key = { 0 };

  if (first->text != NULL && codes->codes != NULL)
    key.text = (char *) ik_column_get_text (codes, row);
  else if (codes->numbers != NULL)
    key.number = ik_column_get_number (codes, row);
  else
    return -1;
  found = bsearch (&key, first, labels->len, sizeof key, compare_codes);
  return found != NULL ? (gint32) (found - first) : -1;
}

static gint32
add_level (IkColumn *named, const Label *label)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *with_code = NULL;

  if (!g_hash_table_contains (named->lookup, label->label))
    return ik_column_add_level (named, label->label);
  with_code =
      g_strdup_printf ("%s (%s)", label->label,
                       label->text != NULL ? label->text : ik_number_spell (label->number, buffer));
  return ik_column_add_level (named, with_code);
}

IkLabelling
ik_value_labels_apply (GArray *labels, const IkColumn *codes, IkColumn *named)
{
  size_t n_rows = ik_column_get_n_rows (codes), n_filled = 0, n_labelled = 0;
  g_autofree gint32 *levels = g_new (gint32, labels->len + 1);

  g_array_sort (labels, compare_codes);
  *named = ik_column_make (&(IkField){ codes->field.name, .flags = IK_COLUMN_ORDERED });
  for (size_t i = 0; i < labels->len; i++)
    levels[i] = add_level (named, &g_array_index (labels, Label, i));
  for (size_t row = 0; row < n_rows; row++)
    {
      gboolean is_filled = !ik_column_is_missing (codes, row);
      gint32 place = is_filled && labels->len > 0 ? find_label (labels, codes, row) : -1;

      n_filled += is_filled ? 1 : 0;
      n_labelled += place >= 0;
      g_array_append_vals (named->codes, place >= 0 ? &levels[place] : &place, 1);
    }
  if (n_labelled == 0)
    return IK_LABELLED_NOT;
  return n_labelled == n_filled ? IK_LABELLED_FULLY : IK_LABELLED_PARTLY;
}
