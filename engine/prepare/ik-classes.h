#pragma once

#include "analyses/ik-settings.h"

extern const IkChoice ik_class_rules[], ik_class_directions[];

/* The settings that turn ratings into classes, for the step and for commands that stand in for it.
 * The arguments are the flags of the ratings, of the midpoint and of the rest. */
/* clang-format off */
#define IK_CLASS_SETTINGS(of_ratings, of_midpoint, of_rest) \
  { .name = "classes", .title = N_ ("Ratings"), \
    .help = N_ ("Columns of ratings on one scale, to turn into High and Low"), \
    .type = IK_SETTING_COLUMNS, .flags = (of_ratings) }, \
  { .name = "scale-from", .title = N_ ("Scale from"), \
    .help = N_ ("The smallest possible rating"), .type = IK_SETTING_NUMBER, .flags = (of_rest) }, \
  { .name = "scale-to", .title = N_ ("Scale to"), \
    .help = N_ ("The largest possible rating"), .type = IK_SETTING_NUMBER, .flags = (of_rest) }, \
  { .name = "high-is", .title = N_ ("High is"), \
    .help = N_ ("Which ratings are high. In the affect paper, 1 is high and 9 is low"), \
    .type = IK_SETTING_CHOICE, .flags = (of_rest), .initial = "larger", \
    .choices = ik_class_directions }, \
  { .name = "rules", .title = N_ ("Ratings on the midpoint"), \
    .help = N_ ("A rating on the midpoint has no class (L1), is Low (L2) or is High (L3)"), \
    .type = IK_SETTING_CHOICES, .flags = (of_rest), .choices = ik_class_rules }, \
  { .name = "midpoint", .title = N_ ("Midpoint"), \
    .help = N_ ("Empty is the middle of the scale"), .type = IK_SETTING_NUMBER, \
    .flags = (of_midpoint) }
/* clang-format on */
