#pragma once

#include <glib.h>

/* A figure is a description: a grid of panels, each with two axes and layers of points. It has no
 * size or colour until it is drawn. Filled by one thread, and immutable once shared. */

typedef enum
{
  IK_MARK_LINE,
  IK_MARK_TRACE, /* a thin line with ascending x, of any length */
  IK_MARK_AREA,  /* filled down to 0 */
  IK_MARK_RANGE, /* points in threes: an estimate and the two ends of its interval */
  IK_MARK_RULE,  /* a vertical line at each x */
  IK_MARK_SHADE, /* a vertical band between two x */
  IK_MARK_POINTS,
  IK_MARK_BOX,     /* five points: a whisker, the quartiles and the other whisker */
  IK_MARK_TILES,   /* a heat map's only layer, row by row: x is printed, and y gives the colour */
  IK_MARK_THREADS, /* faint lines, broken at each NaN */
  IK_MARK_BAND,    /* a filled outline */
  IK_MARK_BARS,    /* from 0 to each x */
  IK_N_MARKS
} IkMark;

/* Inks from 0 up are the theme's palette. */
#define IK_INK_TEXT (-1)
#define IK_INK_MUTED (-2)

typedef struct
{
  IkMark mark;
  int ink;
  size_t dash; /* 0 is solid; it backs up the colour */
} IkStyle;

typedef struct
{
  IkStyle style;
  size_t n;
  double *x, *y; /* NaN at first; a NaN does not stretch its axis */
} IkLayer;

typedef struct
{
  char *title;
  GStrv categories; /* the names of 0, 1, …, from the top; on x only in a heat map */
  double low, high; /* NaN: as far as the layers go */
  gboolean logarithmic, unlabelled;
} IkAxis;

typedef struct
{
  char *title, *note;
  IkAxis x, y;
  double width_share; /* of its column, if it is in the first row; 1 at first */
  GPtrArray *layers;
  IkAxis tone;  /* a heat map's key: its title and its ends */
  int decimals; /* of a heat map's values */
} IkPanel;

typedef struct
{
  char *label;
  IkStyle style;
} IkKey;

typedef struct
{
  GPtrArray *panels; /* row by row */
  GPtrArray *legend; /* of IkKey */
  char *warning;     /* drawn with the figure, so that no copy of it is without; may be NULL */
  size_t n_columns;  /* 0: as many as the width holds */
  double row_height_em;
} IkFigure;

IkFigure *ik_figure_new (size_t n_columns, double row_height_em);
IkFigure *ik_figure_ref (IkFigure *self);
void ik_figure_unref (IkFigure *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkFigure, ik_figure_unref)

/* The figure owns what these return, and every string that the caller sets in it. */
IkPanel *ik_figure_add_panel (IkFigure *self, const char *title, const char *x_title);
IkLayer *ik_panel_add_layer (IkPanel *self, IkStyle style, size_t n_points);

void ik_figure_add_key (IkFigure *self, const char *label, IkStyle style);

/* An estimate and its interval, beside the category @row. */
IkLayer *ik_panel_add_range (IkPanel *self, int ink, size_t row, double estimate, double low,
                             double high);

/* The row height of panels that have @n categories and no title. */
double ik_figure_fit_categories (size_t n);
/* The same, set closer where there are many, so that 51 fit a page. */
double ik_figure_fit_many_categories (size_t n);

/* It shares the panels. @warning comes before any that the figure has. */
IkFigure *ik_figure_copy_with_warning (const IkFigure *self, const char *warning);
