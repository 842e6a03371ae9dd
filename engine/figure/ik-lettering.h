#pragma once

#include <pango/pangocairo.h>

#include "figure/ik-theme.h"

/* Sets single lines of plain text on one drawing. */
typedef struct
{
  cairo_t *cr;
  const IkTheme *theme;
  PangoLayout *layout;
} IkLettering;

typedef struct
{
  const char *text; /* NULL is empty */
  guint32 colour;
  double align; /* 0 starts at the given place, 0.5 is centred on it and 1 ends there */
  double room;  /* longer text loses its middle; 0 is no limit */
  gboolean bold, upright;
} IkLabel;

IkLettering ik_lettering_make (cairo_t *cr, const IkTheme *theme);
void ik_lettering_clear (IkLettering *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkLettering, ik_lettering_clear)

double ik_lettering_measure (const IkLettering *self, IkLabel label);

/* Centres the line's height on the place. Returns its width. */
double ik_lettering_draw (const IkLettering *self, IkLabel label, double x, double y);
