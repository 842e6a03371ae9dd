#pragma once

#include "analyses/ik-result.h"
#include "analyses/ik-settings.h"

/* What a step works on. */
typedef struct
{
  const IkSettings *settings;
  const IkTable *table;
  const IkTable *other;   /* the data that its setting "data" names, if it has that setting */
  IkResult *report;       /* for its notes and tables */
  const IkCorpus *corpus; /* the logs that the table is from, or NULL */
} IkStepInput;

/* A kind of step in preparing data. To add one, write it and give it a row in ik-step.c. */
typedef struct
{
  const char *name;
  const char *title, *summary; /* untranslated */
  /* What it did, in the past tense; {name} stands for a setting, and [ ] holds words that go if
   * that setting is empty. Untranslated. */
  const char *deed;
  const IkSetting *settings;
  IkTable *(*apply) (const IkStepInput *input, GError **error);
  /* Optional. Fills in settings that nobody has set. @other may be NULL. */
  void (*guess) (IkSettings *settings, const IkTable *table, const IkTable *other);
} IkStepKind;

/* NULL past the last, or for an unknown name. */
const IkStepKind *ik_step_kind_get_nth (size_t index);
const IkStepKind *ik_step_kind_find (const char *name);

/* Whether, in that order, it is the first of a group of like kinds. */
gboolean ik_step_kind_starts_group (const IkStepKind *self);

typedef struct
{
  const IkStepKind *kind;
  IkSettings *settings;
} IkStep;

IkStep *ik_step_new (const IkStepKind *kind);
IkStep *ik_step_copy (const IkStep *self);
void ik_step_free (IkStep *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkStep, ik_step_free)

/* The project's number for the other data that it reads, or 0. */
guint ik_step_get_other (const IkStep *self);

/* Fills in the columns that nobody has chosen. @other may be NULL. */
void ik_step_guess (IkStep *self, const IkTable *table, const IkTable *other);

/* Whose row it is, as a correction records that; NULL if the table does not say. */
const char *ik_step_name_owner (const IkTable *table, size_t row,
                                char buffer[G_ASCII_DTOSTR_BUF_SIZE]);

/* Its deed, without a full stop. @other_title may be NULL. */
char *ik_step_describe (const IkStep *self, const char *other_title);

/* Fails, too, if a needed setting is empty or no row is left. */
IkTable *ik_step_apply (const IkStep *self, const IkTable *table, const IkTable *other,
                        IkResult *report, GError **error);
/* The same, with the logs that @table is from. @corpus may be NULL. */
IkTable *ik_step_apply_to_logs (const IkStep *self, const IkTable *table, const IkCorpus *corpus,
                                const IkTable *other, IkResult *report, GError **error);
