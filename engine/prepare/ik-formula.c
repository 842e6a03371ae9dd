/* Precedence climbing that computes as it reads: every operand is a column on a stack. */

#include "config.h"

#include "prepare/ik-formula.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "prepare/ik-formula-functions.h"
#include "table/ik-reshape.h"

#define MOST_DEPTH 64

typedef enum
{
  LOOSEST,
  OR,
  AND,
  NOT,
  COMPARISON,
  SUM,
  PRODUCT,
  SIGN,
  POWER,
} Binding;

typedef struct
{
  const char *spelling, *function;
  Binding binding;
} Operator;

/* A spelling comes before any that it begins with. */
static const Operator operators[] = {
  { "or", "or", OR },         { "|", "or", OR },          { "and", "and", AND },
  { "&", "and", AND },        { "==", "=", COMPARISON },  { "=", "=", COMPARISON },
  { "!=", "!=", COMPARISON }, { "<>", "!=", COMPARISON }, { "<=", "<=", COMPARISON },
  { "<", "<", COMPARISON },   { ">=", ">=", COMPARISON }, { ">", ">", COMPARISON },
  { "+", "+", SUM },          { "-", "-", SUM },          { "−", "-", SUM },
  { "*", "*", PRODUCT },      { "/", "/", PRODUCT },      { "^", "^", POWER },
};

typedef struct
{
  const char *formula, *at;
  const IkTable *table;
  GArray *stack;
  size_t depth;
  GError **error;
} Parser;

G_GNUC_PRINTF (3, 4)
static gboolean
fail_at (const Parser *parser, const char *place, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return ik_fail (parser->error, IK_ERROR_SETTING, _ ("%s\nAt character %ld: %.*s▸%s"), cause,
                  g_utf8_pointer_to_offset (parser->formula, place) + 1,
                  (int) (place - parser->formula), parser->formula, place);
}

static gboolean
is_in_name (const char *at)
{
  return g_unichar_isalnum (g_utf8_get_char (at)) || *at == '_' || *at == '.';
}

static const char *
skip_spaces (Parser *parser)
{
  while (g_unichar_isspace (g_utf8_get_char (parser->at)))
    parser->at = g_utf8_next_char (parser->at);
  return parser->at;
}

static gboolean
accept (Parser *parser, const char *token)
{
  size_t length = strlen (token);

  if (g_ascii_strncasecmp (skip_spaces (parser), token, length) != 0
      || (g_ascii_isalpha (*token) && is_in_name (parser->at + length)))
    return FALSE;
  parser->at += length;
  return TRUE;
}

static gboolean
push (Parser *parser, IkColumn column)
{
  ik_columns_add (parser->stack, column);
  return TRUE;
}

/* Replaces the top of the stack with the function's result. */
static gboolean
call (Parser *parser, const char *place, const IkFunction *function, size_t n)
{
  guint first = parser->stack->len - n;
  const IkColumn *arguments = &g_array_index (parser->stack, IkColumn, first);
  IkColumn result;

  if (n < function->fewest || n > function->most)
    return fail_at (parser, place,
                    ngettext ("“%s” cannot take %zu value.", "“%s” cannot take %zu values.", n),
                    function->name, n);
  for (size_t i = 0; i < MIN (n, function->n_numeric); i++)
    if (arguments[i].numbers == NULL)
      return arguments[i].why_text != NULL
                 ? fail_at (parser, place, "%s", arguments[i].why_text->message)
                 : fail_at (parser, place, _ ("“%s” needs numbers, and was given text."),
                            function->name);
  result = function->apply (function, arguments, n);
  g_array_remove_range (parser->stack, first, n);
  return push (parser, result);
}

static gboolean read_expression (Parser *parser, Binding weakest);

static gboolean
read_call (Parser *parser, const char *place, const char *name)
{
  const IkFunction *function = ik_function_find (name);
  size_t n = 0;

  if (function == NULL)
    return fail_at (parser, place, _ ("There is no function “%s”."), name);
  do
    {
      if (!read_expression (parser, LOOSEST))
        return FALSE;
      n++;
    }
  while (n <= function->most && (accept (parser, ",") || accept (parser, ";")));
  if (n <= function->most && !accept (parser, ")"))
    return fail_at (parser, parser->at, _ ("A comma or a closing bracket is missing."));
  return call (parser, place, function, n);
}

static gboolean
push_column (Parser *parser, const char *place, const char *name)
{
  g_autoptr (GError) error = NULL;
  const IkColumn *column = ik_table_find_column (parser->table, name, &error);

  if (column == NULL && g_str_equal (name, "NA"))
    return push (parser, ik_column_make_filled (NAN, ik_table_get_n_rows (parser->table)));
  return column != NULL ? push (parser, ik_column_share (column))
                        : fail_at (parser, place, "%s", error->message);
}

static gboolean
read_enclosed (Parser *parser, const char *place, const char *closer, gboolean is_column)
{
  const char *end = strstr (parser->at, closer);
  g_autofree char *text = end != NULL ? g_strndup (parser->at, end - parser->at) : NULL;

  if (end == NULL)
    return fail_at (parser, place, _ ("This is never closed with %s."), closer);
  parser->at = end + strlen (closer);
  return is_column ? push_column (parser, place, text)
                   : push (parser,
                           ik_column_make_constant ("", text, ik_table_get_n_rows (parser->table)));
}

static gboolean
read_word (Parser *parser, const char *place)
{
  g_autofree char *name = NULL;
  char *end;
  double number = g_ascii_strtod (place, &end);

  if (end > place && (g_ascii_isdigit (*place) || *place == '.') && !is_in_name (end))
    {
      parser->at = end;
      return push (parser, ik_column_make_filled (isfinite (number) ? number : NAN,
                                                  ik_table_get_n_rows (parser->table)));
    }
  while (is_in_name (parser->at))
    parser->at = g_utf8_next_char (parser->at);
  if (parser->at == place)
    return fail_at (parser, place,
                    _ ("A number, a column or a text in quotation marks is missing."));
  name = g_strndup (place, parser->at - place);
  return accept (parser, "(") ? read_call (parser, place, name) : push_column (parser, place, name);
}

static gboolean
read_operand (Parser *parser)
{
  static const struct
  {
    const char *opener, *closer;
    gboolean is_column;
  } marks[] = {
    { "\"", "\"" }, { "'", "'" }, { "“", "”" }, { "[", "]", TRUE }, { "`", "`", TRUE }
  };
  const char *place = skip_spaces (parser);

  if (accept (parser, "not"))
    return read_expression (parser, NOT) && call (parser, place, ik_function_find ("not"), 1);
  if (accept (parser, "-") || accept (parser, "−"))
    return read_expression (parser, SIGN) && call (parser, place, ik_function_find ("-"), 1);
  if (accept (parser, "("))
    return read_expression (parser, LOOSEST)
           && (accept (parser, ")")
               || fail_at (parser, parser->at, _ ("A closing bracket is missing.")));
  for (size_t i = 0; i < G_N_ELEMENTS (marks); i++)
    if (accept (parser, marks[i].opener))
      return read_enclosed (parser, place, marks[i].closer, marks[i].is_column);
  return read_word (parser, place);
}

static const Operator *
accept_operator (Parser *parser, Binding weakest)
{
  for (size_t i = 0; i < G_N_ELEMENTS (operators); i++)
    if (operators[i].binding > weakest && accept (parser, operators[i].spelling))
      return &operators[i];
  return NULL;
}

/* Reads as far as operators bind more tightly than @weakest. */
static gboolean
read_expression (Parser *parser, Binding weakest)
{
  gboolean compared = FALSE;

  if (++parser->depth > MOST_DEPTH)
    return fail_at (parser, parser->at, _ ("The formula is nested more than %d deep."), MOST_DEPTH);
  if (!read_operand (parser))
    return FALSE;
  for (;;)
    {
      const char *place = skip_spaces (parser);
      const Operator *next = accept_operator (parser, weakest);

      if (next == NULL)
        break;
      /* 1 < x < 5 would compare a truth with 5, and always hold. */
      if (compared && next->binding == COMPARISON)
        return fail_at (parser, place, _ ("Join two comparisons with “and”."));
      compared = next->binding == COMPARISON;
      if (!read_expression (parser, next->binding == POWER ? SIGN : next->binding)
          || !call (parser, place, ik_function_find (next->function), 2))
        return FALSE;
    }
  parser->depth--;
  return TRUE;
}

gboolean
ik_formula_evaluate (const char *formula, const IkTable *table, IkColumn *result, GError **error)
{
  g_autoptr (GArray) stack = ik_columns_new ();
  Parser parser = { formula, formula, table, stack, 0, error };

  accept (&parser, "="); /* as spreadsheets begin */
  if (!read_expression (&parser, LOOSEST))
    return FALSE;
  if (*skip_spaces (&parser) != '\0')
    return fail_at (
        &parser, parser.at, "%s",
        *parser.at == ','
            ? _ ("Write decimals with a point, and thousands without a mark.")
            : _ ("An operator is missing. Put a column name that has spaces in square brackets."));
  *result = ik_column_share (&g_array_index (stack, IkColumn, 0));
  return TRUE;
}
