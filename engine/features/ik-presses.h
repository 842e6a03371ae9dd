#pragma once

#include "features/ik-feature-set.h"

/* The keys that features tell apart. */
typedef enum
{
  IK_PRESS_OTHER,
  IK_PRESS_SMALL_LETTER, /* or one of a script without capitals */
  IK_PRESS_CAPITAL,
  IK_PRESS_SPACE,
  IK_PRESS_BACKSPACE,
  IK_PRESS_DELETE,
  IK_PRESS_UP,
  IK_PRESS_DOWN,
  IK_PRESS_LEFT,
  IK_PRESS_RIGHT,
  IK_PRESS_SHIFT, /* of no known side */
  IK_PRESS_LEFT_SHIFT,
  IK_PRESS_RIGHT_SHIFT,
  IK_PRESS_CAPS_LOCK,
  IK_N_PRESS_KEYS
} IkPressKey;

typedef enum
{
  IK_EDGE_DOWN,
  IK_EDGE_UP,
  IK_N_EDGES
} IkEdge;

/* A key-down that is no auto-repeat, with its release. */
typedef struct
{
  double at_ms[IK_N_EDGES]; /* the release is NaN if there is none */
  /* The number of downs and ups before its down, and up to its release with that included. Their
   * difference, also between presses of one segment, counts the events of a closed span. */
  guint32 rank[IK_N_EDGES];
  const char *name;
  IkPressKey key;
  gboolean opens_segment;
} IkPress;

/* Writes the presses of @stretch in order of their downs, and adds them to @count. @presses needs
 * room for all of its events. Returns their number. */
size_t ik_stretch_list_presses (const IkStretch *stretch, const IkFeatureOptions *options,
                                IkPress *presses, IkPressCount *count);
