#include "config.h"

#include "table/ik-plain-numeral.h"

#include <float.h>
#include <math.h>

#define MOST_WHOLE_DIGITS 19 /* that always fit 64 bits */
#define MOST_EXACT_TENS 22   /* the last power of ten that a double holds */

/* Up to the last that fits 63 bits. */
static const guint64 powers_of_five[] = {
  1U,
  5U,
  25U,
  125U,
  625U,
  3125U,
  15625U,
  78125U,
  390625U,
  1953125U,
  9765625U,
  48828125U,
  244140625U,
  1220703125U,
  6103515625U,
  30517578125U,
  152587890625U,
  762939453125U,
  3814697265625U,
  19073486328125U,
  95367431640625U,
  476837158203125U,
  2384185791015625U,
  11920928955078125U,
  59604644775390625U,
  298023223876953125U,
  1490116119384765625U,
  7450580596923828125U,
};

static inline double
power_of_two (int exponent)
{
  guint64 bits = (guint64) (exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
  double power;

  memcpy (&power, &bits, sizeof power);
  return power;
}

/* @whole / 10^@k, correctly rounded, or NaN where that takes strtod (), which is several times
 * slower. Since 10^k = 5^k 2^k, only the division by 5^k rounds. */
static inline double
divide_by_tens (guint64 whole, size_t k)
{
  /* Both operands are exact (Clinger, 1990). */
  if (whole >> DBL_MANT_DIG == 0 && k <= MOST_EXACT_TENS)
    return (double) (gint64) whole / (double) (gint64) powers_of_five[k] * power_of_two (-(int) k);
#ifdef __SIZEOF_INT128__
  if (whole > 0 && k < G_N_ELEMENTS (powers_of_five))
    {
      int whole_shift = __builtin_clzll (whole), five_shift = __builtin_clzll (powers_of_five[k]);
      unsigned __int128 dividend = (unsigned __int128) (whole << whole_shift) << 62;
      guint64 divisor = powers_of_five[k] << five_shift;
      guint64 quotient = (guint64) (dividend / divisor);

      /* The quotient has 62 bits or more, so its last can stand for the remainder in rounding. */
      quotient |= quotient * divisor != (guint64) dividend;
      return (double) (gint64) quotient * power_of_two (five_shift - whole_shift - 62 - (int) k);
    }
#endif
  return NAN;
}

/* @whole wraps around if there are too many. */
static inline size_t
read_digits (const char **cursor, guint64 *whole)
{
  const char *start = *cursor, *at = start;
  guint64 sum = *whole;

  for (; (unsigned) (*at - '0') <= 9; at++)
    sum = 10 * sum + (guint64) (*at - '0');
  *whole = sum;
  *cursor = at;
  return at - start;
}

static gboolean
read_exponent (const char **at, gint64 *exponent)
{
  gboolean negative = **at == '-';
  guint64 size = 0;
  size_t n_digits;

  *at += **at == '-' || **at == '+';
  n_digits = read_digits (at, &size);
  if (n_digits == 0 || n_digits > 4)
    return FALSE;
  *exponent = negative ? -(gint64) size : (gint64) size;
  return TRUE;
}

static double
parse_slowly (const char *digits)
{
  char copy[IK_LONGEST_NUMERAL + 1];

  g_strlcpy (copy, digits, sizeof copy);
  return g_ascii_strtod (g_strdelimit (copy, ",", '.'), NULL);
}

static inline gboolean
digits_fit (const IkPlainNumeral *numeral)
{
  size_t n_digits = numeral->n_whole + numeral->n_decimals;

  for (const char *at = numeral->digits;
       n_digits > MOST_WHOLE_DIGITS && (*at == '0' || *at == numeral->mark); at++)
    n_digits -= *at == '0';
  return n_digits <= MOST_WHOLE_DIGITS;
}

gboolean
ik_plain_numeral_parse (const char *text, IkPlainNumeral *numeral)
{
  const char *at = text + (*text == '-');
  guint64 whole = 0;
  gint64 exponent = 0;
  double size = NAN;

  *numeral = (IkPlainNumeral){ .digits = at };
  numeral->n_whole = read_digits (&at, &whole);
  if (numeral->n_whole == 0)
    return FALSE;
  if (*at == '.' || *at == ',')
    {
      numeral->mark = *at++;
      numeral->n_decimals = read_digits (&at, &whole);
    }
  if (*at == 'e' || *at == 'E')
    {
      at++;
      if (!read_exponent (&at, &exponent))
        return FALSE;
    }
  if (*at != '\0' || at - text > IK_LONGEST_NUMERAL)
    return FALSE;

  if (exponent <= (gint64) numeral->n_decimals && digits_fit (numeral))
    size = divide_by_tens (whole, (gint64) numeral->n_decimals - exponent);
  if (isnan (size))
    size = parse_slowly (numeral->digits);
  numeral->value = *text == '-' ? -size : size;
  return isfinite (size);
}
