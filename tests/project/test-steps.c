#include "config.h"

#include "../input/test-checks.h"
#include "analyses/ik-kind.h"
#include "export/ik-csv.h"
#include "prepare/ik-formula.h"
#include "prepare/ik-step.h"
#include "table/ik-column-profile.h"
#include "table/ik-delimited.h"
#include "table/ik-row-query.h"

#define DATA                                                                                       \
  "writer,task,iki\n007,copy,40\n007,essay,100\n008,copy,\n008,essay,300\n010,copy,2000\n"
#define HEAD "writer,task,iki\n"

static IkTable *
read_table (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  return ik_delimited_read (bytes, 0, notes, NULL, NULL);
}

static char *
spell_table (const IkTable *table)
{
  g_autoptr (GBytes) bytes = ik_table_to_delimited (table, ',', '.');

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

typedef struct
{
  const char *kind, *settings; /* NAME=VALUE, with bars between */
  const char *expected;        /* the table, or after "!" a part of the error */
  const char *other, *data;
} Case;

static void
check_case (const Case *one)
{
  g_autoptr (IkTable) table = read_table (one->data != NULL ? one->data : DATA),
                      other = one->other != NULL ? read_table (one->other) : NULL, made = NULL;
  g_autoptr (IkStep) step = ik_step_new (ik_step_kind_find (one->kind));
  g_autoptr (IkResult) report = ik_result_new (NULL, "");
  g_auto (GStrv) settings = g_strsplit (one->settings, "|", -1);
  g_autofree char *before = spell_table (table), *after = NULL, *text = NULL, *deed = NULL;
  g_autoptr (GError) error = NULL;

  for (char **setting = settings; *setting != NULL; setting++)
    {
      g_auto (GStrv) pair = g_strsplit (*setting, "=", 2);

      g_assert_true (ik_settings_parse (step->settings, pair[0], pair[1], NULL));
    }
  made = ik_step_apply (step, table, other, report, &error);
  text = made != NULL ? spell_table (made) : g_strdup (error->message);
  if (*one->expected == '!')
    assert_contains (text, one->expected + 1);
  else
    g_assert_cmpstr (text, ==, one->expected);
  after = spell_table (table);
  deed = ik_step_describe (step, "other");
  g_assert_cmpstr (after, ==, before);
  g_assert_null (strpbrk (deed, "{}[]"));
}

static void
test_steps_give_what_was_worked_out (void)
{
  static const Case cases[] = {
    { "trim", "column=iki|high=2000", HEAD "007,essay,100\n008,essay,300\n010,copy,2000\n" },
    { "filter", "column=IKI|test=below|value=100", HEAD "007,copy,40\n" },
    { "filter", "column=iki|test=unequal|value=100",
      HEAD "007,copy,40\n008,essay,300\n010,copy,2000\n" },
    { "filter-levels", "column=writer|levels=007,010", HEAD "008,copy,\n008,essay,300\n" },
    { "filter-formula", "formula=missing(iki) or task = 'essay' and iki > 100",
      HEAD "008,copy,\n008,essay,300\n" },
    { "drop-writers", "writer=writer|by=task|least=1",
      HEAD "007,copy,40\n007,essay,100\n008,copy,\n008,essay,300\n" },
    { "compute", "name=iki|formula=iki - mean(iki, writer)",
      HEAD "007,copy,-30\n007,essay,30\n008,copy,\n008,essay,0\n010,copy,0\n" },
    { "recode", "column=writer|levels=010,a,007,a,008,",
      HEAD "a,copy,40\na,essay,100\n,copy,\n,essay,300\na,copy,2000\n" },
    { "cut", "column=iki|breaks=100, 2000|name=task",
      HEAD "007,< 100,40\n007,100–2000,100\n008,,\n008,100–2000,300\n010,≥ 2000,2000\n" },
    { "type", "column=writer|type=number",
      HEAD "7,copy,40\n7,essay,100\n8,copy,\n8,essay,300\n10,copy,2000\n" },
    { "correct", "column=iki|row=3|owner=008|value=5",
      HEAD "007,copy,40\n007,essay,100\n008,copy,5\n008,essay,300\n010,copy,2000\n" },
    { "correct", "column=x|row=2|was=1O|value=1e1", "k,x\na,5\nb,10\nc,7\n", NULL,
      "k,x\na,5\nb,1O\nc,7\n" },
    { "correct", "column=writer|row=5|owner=010|was=010|value=011",
      HEAD "007,copy,40\n007,essay,100\n008,copy,\n008,essay,300\n011,copy,2000\n" },
    { "stack", "data=2", "k,x\na,1.5\nb,2\nc,\nd,\n", "k,x\nc,NA\nd,\n", "k,x\na,1.50\nb,2\n" },
    { "summarise", "by=task|columns=iki|statistics=n,median,max",
      "task,iki_n,iki_median,iki_max\ncopy,2,1020,2000\nessay,2,200,300\n" },
    { "pivot-wide", "by=writer|names=task|values=iki",
      "writer,copy,essay\n007,40,100\n008,,300\n010,2000,\n" },
    { "pivot-long", "columns=a,b", "k,name,value\nx,a,1\ny,a,3\nx,b,2\ny,b,\n", NULL,
      "k,a,b\nx,1,2\ny,3,\n" },
    { "stack", "data=2|label=from", "from,k,x,y\n1,007,1,\n1,008,2,\n2,9,,a\n2,3,,b\n",
      "K,y\n9,a\n3,b\n", "k,x\n007,1\n008,2\n" },
    { "join", "data=2|keys=writer|other-keys=id|unmatched=drop",
      "writer,task,iki,age,Task (2)\n010,copy,2000,30,b\n", "id,age,Task\n7,20,a\n010,30,b\n" },
    { "join", "data=2|keys=k|other-keys=k", "k,x,y\nP1,1,5\np1,2,5\n,3,\n", "k,y\np1,5\n,6\n",
      "k,x\nP1,1\np1,2\n,3\n" },
    { "join", "data=2|keys=k|other-keys=k", "k,x,y\n1,1,a\n2.5,2,b\n", "k,y\n1.0,a\n2.50,b\n",
      "k,x\n1,1\n2.5,2\n" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    check_case (&cases[i]);
}

static void
test_steps_that_cannot_work_say_why (void)
{
  static const Case cases[] = {
    { "trim", "column=iki|low=5000", "!leaves no rows" },
    { "trim", "column=gone", "!no column “gone”" },
    { "trim", "column=task", "!holds no numbers" },
    { "filter", "column=iki", "!“Value” is still empty" },
    { "cut", "column=iki|breaks=200 100", "!“100” cannot be a boundary" },
    { "correct", "column=iki|row=2|owner=007|was=40|value=1", "!Row 2 holds “100”" },
    { "correct", "column=iki|row=3|owner=007|value=1", "!belongs to “008”" },
    { "correct", "column=iki|row=9", "!no row 9" },
    { "correct", "column=iki|row=1|owner=007|was=40|value=many", "!not a number" },
    { "type", "column=x|type=number", "!“1O” in row 2", NULL, "k,x\na,5\nb,1O\nc,7\n" },
    { "pivot-wide", "by=task|names=task|values=iki", "!more than one row" },
    { "join", "data=2|keys=writer|other-keys=id", "!key “008” is on more",
      "id,age\n008,1\n007,2\n008,3\n" },
    { "join", "data=2|keys=task|other-keys=id", "!No key matches", "id,age\na,1\nb,2\n" },
    { "join", "data=2|keys=writer|other-keys=id", "!are gone" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    check_case (&cases[i]);
}

static void
test_formulas (void)
{
  static const char *const cases[][2] = {
    { "1 + 2 * 3 ^ 2", "19" },
    { "-2 ^ 2", "-4" },
    { "2 ^ 3 ^ 2", "512" },
    { "2 ^ -1", "0.5" },
    { "8 / 2 / 2 - 1 - 1", "0" },
    { "=ROUND(iki / 3; 1)", "13.3" },
    { "not 1 > 2 and 0", "0" },
    { "NA and 0", "0" },
    { "NA or 1", "1" },
    { "NA and 1", NULL },
    { "log(0)", NULL },
    { "1 / 0", NULL },
    { "if([iki] < 50, “fast”, NA)", "fast" },
    { "writer = \"007\"", "1" },
    { "z(iki, task) < 0", "1" },
    { "z(1)", NULL },
    { "log(iki", "!character 8" },
    { "iki + * 2", "!iki + ▸* 2" },
    { "2 * ikx", "!2 * ▸ikx" },
    { "task * 2", "!task ▸* 2" },
    { "foo(1)", "!no function “foo”" },
    { "1 < iki < 5", "!“and”" },
    { "iki * 0,5", "!with a point" },
    { "\"é\" + 'a", "!character 7" },
    { "if(1, 2)", "!cannot take 2" },
    { "", "!is missing" },
  };
  g_autoptr (IkTable) table = read_table (DATA);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (IkColumn) column = { 0 };
      g_autoptr (GError) error = NULL;
      char buffer[G_ASCII_DTOSTR_BUF_SIZE];

      if (ik_formula_evaluate (cases[i][0], table, &column, &error))
        g_assert_cmpstr (ik_column_spell (&column, 0, buffer), ==, cases[i][1]);
      else
        assert_contains (error->message, cases[i][1] + 1);
    }
}

static void
test_any_formula_gives_a_column_or_a_place (void)
{
  static const char *const words[] = { "iki", "task", "1",    "\"a\"", "(", ")",     ",",
                                       "+",   "-",    "^",    "=",     "<", " and ", " not ",
                                       "if(", "z(",   "log(", "[",     "é", " " };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (IkTable) table = read_table (DATA);

  for (int trial = 0; trial < 5000; trial++)
    {
      g_autoptr (GString) formula = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      g_auto (IkColumn) column = { 0 };

      for (int n = trial == 0 ? 100000 : g_rand_int_range (random, 1, 8); n > 0; n--)
        g_string_append (
            formula, trial == 0 ? "(" : words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))]);
      if (ik_formula_evaluate (formula->str, table, &column, &error))
        g_assert_cmpuint (ik_column_get_n_rows (&column), ==, 5);
      else
        assert_contains (error->message, "▸");
    }
}

static void
test_rows_are_found_and_sorted (void)
{
  static const struct
  {
    IkRowQuery query;
    const char *rows;
  } cases[] = {
    { { NULL, "iki", TRUE }, "43102" },
    { { NULL, "task", FALSE }, "02413" },
    { { NULL, "task", TRUE }, "13024" },
    { { "ESS", "iki", TRUE }, "31" },
    { { "300" }, "3" },
    { { "nothing" }, "" },
  };
  g_autoptr (IkTable) table = read_table (DATA);
  IkColumnProfile profile = ik_column_profile (ik_table_get_column (table, 2));

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GArray) rows = ik_table_query (table, &cases[i].query, NULL);
      g_autoptr (GString) spelt = g_string_new (NULL);

      for (size_t j = 0; j < rows->len; j++)
        g_string_append_printf (spelt, "%u", g_array_index (rows, guint32, j));
      g_assert_cmpstr (spelt->str, ==, cases[i].rows);
    }
  g_assert_cmpint (ik_column_get_variable_type (ik_table_get_column (table, 0)), ==,
                   IK_VARIABLE_IDENTIFIER);
  g_assert_true (profile.n_missing == 1 && profile.low == 40 && profile.high == 2000
                 && profile.bars[0] == 1 && profile.bars[IK_N_PROFILE_BARS - 1] == 0.5);
}

static void
test_a_guessed_scale_is_called_so (void)
{
  g_autoptr (IkTable) table = read_table ("valence\n1\n4\n9\n");
  g_autoptr (IkStep) step = ik_step_new (ik_step_kind_find ("classes"));

  ik_step_guess (step, table, NULL);
  for (int is_changed = FALSE; is_changed <= TRUE; is_changed++)
    {
      g_autoptr (IkResult) report = ik_result_new (NULL, "");
      g_autoptr (IkTable) made = ik_step_apply (step, table, NULL, report, NULL);

      g_assert_nonnull (made);
      assert_contains (((IkNote *) report->notes->pdata[0])->text,
                       is_changed ? "runs from 1 to 9" : "from 1 to 9 was guessed");
      g_assert_true (ik_settings_parse (step->settings, "scale-to", "10", NULL));
    }
}

static void
test_analyses_guess_one_outcome (void)
{
  static const char *const cases[][2] = {
    { "task,valence_L2,valence_L1,arousal_L1\na,H,H,H\nb,L,L,L\na,L,L,H\n", "valence_L1" },
    { "task,hand\na,l\nb,r\na,r\n", "task" },
    { "writer,topic,opinion\nv,a,x\nw,b,y\nw,a,y\n", "opinion" },
  };

  for (size_t i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      const IkKind *kind = i % 2 == 0 ? &ik_kind_compare : &ik_kind_classify;
      g_autoptr (IkTable) table = read_table (cases[i / 2][0]);
      g_autoptr (IkDataset) data = ik_dataset_new (table, FALSE, NULL, NULL);
      g_autoptr (IkSettings) settings = ik_settings_new (kind->settings);

      kind->guess (settings, data);
      g_assert_cmpstr (ik_settings_get_text (settings, kind->outcome), ==, cases[i / 2][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steps/worked-out", test_steps_give_what_was_worked_out);
  g_test_add_func ("/steps/errors", test_steps_that_cannot_work_say_why);
  g_test_add_func ("/steps/guessed-scale", test_a_guessed_scale_is_called_so);
  g_test_add_func ("/analyses/guessed-outcome", test_analyses_guess_one_outcome);
  g_test_add_func ("/formula/worked-out", test_formulas);
  g_test_add_func ("/formula/random", test_any_formula_gives_a_column_or_a_place);
  g_test_add_func ("/table/query", test_rows_are_found_and_sorted);
  return g_test_run ();
}
