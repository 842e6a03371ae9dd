#pragma once

#include <glib.h>

/* A text as it is being typed, held against a target that may be copied any number of times, with a
 * space or line break between. Each character is judged from the text left of it alone, by the
 * least edit distance to any start of the target. So a slip counts once, and what was deleted later
 * has a place too. */
typedef struct _IkAlignment IkAlignment;

typedef struct
{
  guint32 position;   /* of the character that was due, from 0: so bigram 1 is the first two */
  guint32 repetition; /* from 1 */
  gunichar bigram[2]; /* the target's, that ends there */
  guint32 n_errors;   /* in the text so far */
  guint is_right : 1; /* the character added none */
  guint is_correct_bigram : 1; /* nor did the one left of it */
} IkPlace;

/* NULL if @target is blank. */
IkAlignment *ik_alignment_new (const char *target);
void ik_alignment_free (IkAlignment *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkAlignment, ik_alignment_free)

/* Call when the text has changed after its first @n_kept characters. */
void ik_alignment_rewind (IkAlignment *self, size_t n_kept);

/* The place of the last of @n characters, of which there is at least one. */
IkPlace ik_alignment_place (IkAlignment *self, const gunichar *text, size_t n);
