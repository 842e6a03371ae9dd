#pragma once

#include "analyses/ik-settings.h"

/* The command line has no steps, so it names the tables of parts and of labels as files, and these
 * apply the window's steps to them. Without those settings, they return what they were given. */

IkDataset *ik_cut_by_parts_file (const IkSettings *settings, const IkDataset *data,
                                 IkResult *report, GError **error);

/* Joins the labels, and then makes the classes. */
IkTable *ik_add_labels_from_file (const IkSettings *settings, IkTable *features, IkResult *report,
                                  GError **error);
