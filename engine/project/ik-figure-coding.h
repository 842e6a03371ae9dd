#pragma once

#include "figure/ik-figure.h"
#include "project/ik-archive.h"

void ik_figure_encode (const IkFigure *figure, JsonObject *object, IkArchive *archive);

/* NULL if it is damaged. */
IkFigure *ik_figure_decode (JsonObject *object, const IkArchive *archive);
