#pragma once

#include <glib.h>

#define IK_MOST_SESSION_COLUMNS 4

typedef enum
{
  IK_TIME_UNIT_AUTO, /* the one in which the keys come at a human pace */
  IK_TIME_UNIT_MS,
  IK_TIME_UNIT_S,
  IK_TIME_UNIT_US,
  IK_TIME_UNIT_NS,
} IkTimeUnit;

typedef enum
{
  IK_KEY_NAMES_AUTO,
  IK_KEY_NAMES_TEXT,       /* a, Space, VK_BACK, KeyA */
  IK_KEY_NAMES_KEY_CODES,  /* 65 is the A key */
  IK_KEY_NAMES_CHARACTERS, /* 97 is a */
} IkKeyNames;

/* How the columns of any table of key events are to be read. It borrows its strings. Only time and
 * key are needed. With an action, presses and releases have rows of their own. */
typedef struct
{
  const char *time, *key;
  const char *code; /* the physical key */
  const char *action;
  const char *down, *up; /* the action's words for them; NULL: the usual ones */
  const char *release, *hold;
  const char *writer;
  const char *sessions[IK_MOST_SESSION_COLUMNS];
  IkTimeUnit unit;
  IkKeyNames key_names;
} IkMapping;

/* 1 for a word that commonly means a press, -1 for a release, and otherwise 0. */
int ik_action_get_direction (const char *word);
