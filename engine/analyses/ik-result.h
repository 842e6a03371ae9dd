#pragma once

#include "figure/ik-figure.h"
#include "measures/ik-corpus.h"

/* What analyses take as input. Immutable. */
typedef struct
{
  IkTable *table;
  gboolean from_logs; /* then it is the table of intervals that the import makes */
  char *methods;      /* where the data come from, for a methods paragraph; may be NULL */
  GStrv warnings;     /* about the data, which every result of them repeats */
  /* The logs that an import has read, or NULL. A kind is given them also with a table that steps
   * or a repeat have cut down, so it goes by the table for which sessions are still wanted. */
  IkCorpus *corpus;
} IkDataset;

IkDataset *ik_dataset_new (IkTable *table, gboolean from_logs, const char *methods,
                           const char *const *warnings);
/* The same with @corpus, which may be NULL. */
IkDataset *ik_dataset_new_with_corpus (const IkDataset *self, IkCorpus *corpus);
IkDataset *ik_dataset_ref (IkDataset *self);
void ik_dataset_unref (IkDataset *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkDataset, ik_dataset_unref)

typedef enum
{
  IK_ITEM_SHOWN,
  IK_ITEM_FOLDED,    /* shown on request */
  IK_ITEM_FILE_ONLY, /* only exported */
  IK_ITEM_KEPT,      /* only saved in a project */
} IkProminence;

/* A table, a figure or a plain text. */
typedef struct
{
  const char *name;            /* its file's, without extension; may start with a folder */
  const char *title, *caption; /* translated; a caption may be NULL */
  IkProminence prominence;
  IkTable *table;
  IkFigure *figure;
  char *text;
  /* A figure may belong to a row of one of its result's tables, which this names. The window shows
   * it under that table while the row is chosen, whatever its prominence. */
  const char *of_table;
  size_t row;
} IkItem;

typedef struct
{
  char *text;
  gboolean warns; /* the reader must see it before trusting the numbers */
} IkNote;

/* What an analysis yields, and all that the window, the command line and the exporters know of it.
 * It owns every field. Filled by one thread, and immutable once shared. */
typedef struct
{
  char *name; /* a part's folder */
  char *title;
  char *headline; /* the finding, in a sentence or two */
  GPtrArray *notes, *items;
  GPtrArray *parts; /* results of their own, such as one per model */
  size_t leading_part;
  gboolean items_lead;      /* they sum the parts up, and come before them */
  char *version;            /* of the program that computed it */
  char *equation, *methods; /* may be NULL */
  IkDataset *dataset;       /* for further analyses; may be NULL */
} IkResult;

IkResult *ik_result_new (const char *name, const char *title);
IkResult *ik_result_ref (IkResult *self);
void ik_result_unref (IkResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkResult, ik_result_unref)

/* Copies the item's names, and takes its table, figure or text. */
void ik_result_add (IkResult *self, IkItem item);
void ik_result_note (IkResult *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void ik_result_warn (IkResult *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds a sentence to the methods paragraph. */
void ik_result_explain (IkResult *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Whether it or one of its parts has a warning. */
gboolean ik_result_needs_attention (const IkResult *self);

/* Offers @table to further analyses, with the methods and warnings that the result has by now. */
void ik_result_offer_data (IkResult *self, IkTable *table, gboolean from_logs);

/* A result that starts with the methods and warnings of @data. */
IkResult *ik_result_new_from_data (const char *title, const IkDataset *data);

/* NULL if there is none. A table and its figure may share a name. */
const IkItem *ik_result_find_table (const IkResult *self, const char *name);
/* The figure of a row of the table @name, or of its first row that has one for G_MAXSIZE. */
const IkItem *ik_result_find_row_figure (const IkResult *self, const char *name, size_t row);
const IkResult *ik_result_find_part (const IkResult *self, const char *name);

/* Adds an item of another result, sharing its contents. */
void ik_result_add_shared (IkResult *self, const IkItem *item);

/* A copy that can be changed, and shares its items' contents and its parts. */
IkResult *ik_result_copy (const IkResult *self, const char *name, const char *title);

/* A copy that says, in its notes and in every table and figure, that it is out of date. */
IkResult *ik_result_copy_out_of_date (const IkResult *self);
