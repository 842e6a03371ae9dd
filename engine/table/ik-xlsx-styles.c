#include "config.h"

#include "table/ik-xlsx-styles.h"

#include "table/ik-numerals.h"

/* Excel counts a 29 February 1900, so the days before this one are each a day later. */
#define FIRST_OF_MARCH_1900 61
/* A time of day whose number is larger has a date that its format hides. */
#define MOST_DURATION_DAYS 1000

typedef struct
{
  GHashTable *custom; /* a format's number to its IkCellStyle */
  GArray *styles;
  gboolean in_formats, in_cell_styles;
} Reader;

/* ECMA-376 part 1, 18.8.30. Those from 27 to 36 and 50 to 58 are East Asian. */
static IkCellStyle
describe_built_in (size_t id)
{
  if (id == 22)
    return (IkCellStyle){ IK_MOMENT_DATE | IK_MOMENT_TIME };
  if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47))
    return (IkCellStyle){ IK_MOMENT_TIME, .is_elapsed = id == 46 };
  if ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58))
    return (IkCellStyle){ IK_MOMENT_DATE };
  return (IkCellStyle){ IK_MOMENT_NONE };
}

/* The last character of the literal, colour or condition that starts at @at. */
static const char *
skip_literal (const char *at)
{
  const char *end = *at == '"' || *at == '[' ? strchr (at + 1, *at == '"' ? '"' : ']') : at + 1;

  return end != NULL && *end != '\0' ? end : at;
}

/* Only the first section counts, which is for positive numbers. */
static IkCellStyle
describe_code (const char *code)
{
  IkCellStyle style = { IK_MOMENT_NONE };
  size_t n_zeros = strspn (code, "0");
  gboolean has_m = FALSE;

  if (n_zeros > 1 && n_zeros <= IK_MOST_PADDED_DIGITS && strchr (";", code[n_zeros]) != NULL)
    style.n_padded_digits = (int) n_zeros;
  for (const char *at = code; *at != '\0' && *at != ';'; at++)
    {
      size_t n_letters = *at == '[' ? strspn (at + 1, "hHmMsS") : 0;

      style.is_elapsed |= n_letters > 0 && at[n_letters + 1] == ']';
      if (strchr ("\"[\\_*", *at) != NULL)
        at = skip_literal (at);
      else if (strchr ("yYdD", *at) != NULL)
        style.moment |= IK_MOMENT_DATE;
      else if (strchr ("hHsS", *at) != NULL)
        style.moment |= IK_MOMENT_TIME;
      else if (*at == 'm' || *at == 'M')
        has_m = TRUE;
      /* A place for a digit before any of those makes them a unit, as in 0 ms. */
      else if (strchr ("0#?", *at) != NULL && style.moment == 0 && !style.is_elapsed && !has_m)
        break;
    }
  if (style.is_elapsed)
    style.moment = IK_MOMENT_TIME;
  else if (has_m && style.moment == IK_MOMENT_NONE)
    style.moment = IK_MOMENT_DATE;
  return style;
}

static void
on_open (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  Reader *reader = data;
  size_t id = ik_find_count_attribute (attributes, "numFmtId", 0);

  if (depth == 1)
    {
      reader->in_formats = g_str_equal (name, "numFmts");
      reader->in_cell_styles = g_str_equal (name, "cellXfs");
    }
  else if (reader->in_formats && g_str_equal (name, "numFmt"))
    {
      IkCellStyle style = describe_code (ik_find_local_attribute (attributes, "formatCode"));

      g_hash_table_insert (reader->custom, GSIZE_TO_POINTER (id), g_memdup2 (&style, sizeof style));
    }
  else if (reader->in_cell_styles && g_str_equal (name, "xf"))
    {
      const IkCellStyle *custom = g_hash_table_lookup (reader->custom, GSIZE_TO_POINTER (id));
      IkCellStyle style = custom != NULL ? *custom : describe_built_in (id);

      g_array_append_val (reader->styles, style);
    }
}

gboolean
ik_xlsx_read_styles (IkPackage *package, const char *part, GArray *styles, GError **error)
{
  g_autoptr (GHashTable) custom = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Reader reader = { custom, styles };

  return ik_package_parse (package, part, &(IkPartReader){ { on_open }, &reader }, error);
}

const char *
ik_cell_style_spell (const IkCellStyle *self, double number, IkEpoch epoch,
                     char buffer[IK_MOMENT_SIZE])
{
  IkMoment moment = self->moment;

  if (ik_spell_padded (number, self->n_padded_digits, buffer))
    return buffer;
  if (moment == IK_MOMENT_NONE)
    return NULL;
  if (!self->is_elapsed && number > MOST_DURATION_DAYS)
    moment |= IK_MOMENT_DATE;
  if (moment & IK_MOMENT_DATE && epoch == IK_EPOCH_EXCEL && number >= 1
      && number < FIRST_OF_MARCH_1900)
    number++;
  return ik_moment_spell (number * IK_SECONDS_PER_DAY, moment, epoch, buffer);
}
