#include "config.h"

#include "import/ik-copy-report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "stats/ik-descriptives.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

#define LEAST_USUAL_ACCURACY 0.75

typedef struct
{
  IkMeasuredCorpus *measured;
  const IkColumn *targets; /* may be NULL */
  const char *target;
} Aligning;

static void
align (size_t index, void *data)
{
  const Aligning *self = data;
  const IkNamedSession *named = ik_corpus_get_session (self->measured->corpus, index);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *own = self->targets != NULL ? ik_column_spell (self->targets, index, buffer) : NULL;

  self->measured->copyings[index] =
      ik_copying_new (named->session, named->scope, self->measured->typings[index],
                      own != NULL ? own : self->target);
}

gboolean
ik_corpus_align (IkMeasuredCorpus *measured, const IkTable *sessions, const char *target,
                 IkWork *work, GError **error)
{
  Aligning aligning = { measured, ik_table_find_column (sessions, "target_text", NULL), target };

  if (!ik_work_for_each (work, measured->corpus->sessions->len, align, &aligning, error))
    return FALSE;
  for (size_t i = 0; i < measured->corpus->sessions->len; i++)
    measured->has_copies |= measured->copyings[i] != NULL && measured->copyings[i]->copies->len > 0;
  return TRUE;
}

/* A space is made visible, as spreadsheets and readers of tables trim it. */
static void
append_bigram (IkColumn *column, const IkPlace *place)
{
  char text[16] = "";

  for (size_t i = 0, n = 0; i < 2 && place != NULL; i++)
    n += g_unichar_to_utf8 (place->bigram[i] == ' ' ? L'␣' : place->bigram[i], text + n);
  ik_column_append_text (column, text);
}

void
ik_copy_columns_add (GArray *columns, const IkMeasuredCorpus *measured)
{
  IkColumn bigrams, positions, verdicts;

  if (!measured->has_copies)
    return;
  bigrams = ik_column_make (&(IkField){ "bigram" });
  positions = ik_column_make (&(IkField){ "position", NULL, IK_COLUMN_NUMBER });
  verdicts = ik_column_make (&(IkField){ "correct", NULL, IK_COLUMN_NUMBER });
  for (size_t i = 0; i < measured->corpus->sessions->len; i++)
    for (size_t j = 0; j < measured->typings[i]->intervals->len; j++)
      {
        const IkPlace *place = ik_measured_corpus_get_place (measured, i, j);

        append_bigram (&bigrams, place);
        ik_column_append_number (&positions, place != NULL ? (double) place->position : NAN);
        ik_column_append_number (&verdicts,
                                 place != NULL ? (double) place->is_correct_bigram : NAN);
      }
  ik_columns_add (columns, bigrams);
  ik_columns_add (columns, positions);
  ik_columns_add (columns, verdicts);
}

static IkTable *
tabulate_copies (const IkMeasuredCorpus *measured, const IkTable *sessions, GPtrArray *strays)
{
  static const IkField fields[] = {
    { "session", N_ ("Session"), .flags = IK_COLUMN_IDENTIFIER },
    { "writer", N_ ("Writer"), .flags = IK_COLUMN_IDENTIFIER },
    { "component", N_ ("Component") },
    { "aligned", N_ ("Aligned") },
    { "typed", N_ ("Typed"), IK_COLUMN_NUMBER },
    { "accuracy", N_ ("Accuracy"), IK_COLUMN_NUMBER, 3 },
    { "errors_left", N_ ("Errors left"), IK_COLUMN_NUMBER },
    { "duration_s", N_ ("Seconds"), IK_COLUMN_NUMBER, 1 },
    { "cpm", N_ ("Characters a minute"), IK_COLUMN_NUMBER },
  };
  const IkColumn *writers = ik_table_find_column (sessions, "writer", NULL);
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < measured->corpus->sessions->len; i++)
    for (size_t j = 0; measured->copyings[i] != NULL && j < measured->copyings[i]->copies->len; j++)
      {
        const IkCopy *copy = &g_array_index (measured->copyings[i]->copies, IkCopy, j);
        const char *name = ik_corpus_get_session (measured->corpus, i)->name;

        ik_table_push_text (table, name);
        ik_table_push_text (table, ik_column_get_text (writers, i));
        ik_table_push_text (table, copy->title);
        ik_table_push_text (table, copy->resembles ? "yes" : "no");
        ik_table_push_number (table, (double) copy->n_typed);
        ik_table_push_number (
            table, copy->resembles ? (double) copy->n_right / (double) copy->n_typed : NAN);
        ik_table_push_number (table, copy->resembles ? (double) copy->n_errors : NAN);
        ik_table_push_number (table, copy->duration_ms / 1000);
        ik_table_push_number (table, copy->resembles ? ik_copy_get_speed (copy) : NAN);
        if (!copy->resembles)
          g_ptr_array_add (strays,
                           g_strjoin (": ", name, *copy->title != '\0' ? copy->title : NULL, NULL));
      }
  return table;
}

static IkTable *
sum_up_copies (const IkTable *copies)
{
  static const IkField fields[] = {
    { "component", N_ ("Component"), .flags = IK_COLUMN_HEADING },
    { "n", N_ ("Copies"), IK_COLUMN_NUMBER },
    { "accuracy", N_ ("Accuracy"), IK_COLUMN_NUMBER, 3 },
    { "accuracy_sd", N_ ("SD"), IK_COLUMN_NUMBER, 3 },
    { "cpm", N_ ("Characters a minute"), IK_COLUMN_NUMBER },
    { "cpm_sd", N_ ("SD"), IK_COLUMN_NUMBER },
  };
  const IkColumn *titles = ik_table_find_column (copies, "component", NULL);
  g_autoptr (IkGroups) groups = ik_groups_new (ik_table_get_n_rows (copies));
  g_autoptr (GArray) firsts = NULL;
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  /* By their codes, which are in the order of the task. */
  ik_groups_split_by_codes (groups, &g_array_index (titles->codes, gint32, 0), titles->levels->len);
  firsts = ik_groups_list_firsts (groups);
  for (size_t g = 0; g < groups->n; g++)
    {
      const char *title = ik_column_get_text (titles, g_array_index (firsts, guint32, g));

      ik_table_push_text (table, title != NULL ? title : groups->n > 1 ? _ ("other") : _ ("all"));
      for (size_t measure = 0; measure < 2; measure++)
        {
          g_auto (IkGroupedValues) all = ik_groups_gather (
              groups, ik_table_find_column (copies, measure == 0 ? "accuracy" : "cpm", NULL));
          IkMomentSummary moments =
              ik_moments_of (all.values + all.starts[g], all.starts[g + 1] - all.starts[g]);

          if (measure == 0)
            ik_table_push_number (table, moments.n);
          ik_table_push_number (table, moments.mean);
          ik_table_push_number (table, moments.sd);
        }
    }
  return table;
}

/* A target that is only part of what was copied still passes for each copy alone. */
static void
warn_of_poor_accuracy (IkResult *result, const IkTable *components)
{
  for (size_t row = 0; row < ik_table_get_n_rows (components); row++)
    {
      double accuracy =
          ik_column_get_number (ik_table_find_column (components, "accuracy", NULL), row);

      if (accuracy < LEAST_USUAL_ACCURACY)
        ik_result_warn (result,
                        _ ("In “%s”, only %.0f%% of the typed characters match the target. Check "
                           "that it is the whole text that was copied."),
                        ik_column_get_text (ik_table_get_column (components, 0), row),
                        100 * accuracy);
    }
}

void
ik_copy_report_fill (IkResult *result, const IkMeasuredCorpus *measured, const IkTable *sessions)
{
  g_autoptr (GPtrArray) strays = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  IkTable *copies, *components;

  if (!measured->has_copies)
    return;
  copies = tabulate_copies (measured, sessions, strays);
  list = ik_text_list ((const char *const *) strays->pdata, strays->len);
  if (strays->len > 0)
    ik_result_warn (result,
                    ngettext ("The typing of %s does not resemble its target, and was not aligned. "
                              "Look at the session, and check the target.",
                              "The typing of %s does not resemble their targets, and was not "
                              "aligned. Look at the sessions, and check the targets.",
                              strays->len),
                    list);
  components = sum_up_copies (copies);
  warn_of_poor_accuracy (result, components);
  ik_result_explain (result,
                     _ ("Each typed character was aligned with its target by the least edit "
                        "distance of the text up to it."));
  ik_result_add (result,
                 (IkItem){ "components", _ ("Accuracy and speed of copying"),
                           _ ("Means over sessions. Accuracy is the share of typed characters "
                              "that were right, deleted ones included. Speed counts the "
                              "characters that stayed."),
                           .table = components });
  ik_result_add (result,
                 (IkItem){ "copies", _ ("Accuracy and speed by session"),
                           _ ("A copy is aligned if at most half of its final text is wrong."),
                           IK_ITEM_FOLDED, copies });
}
