#include "config.h"

#include "logs/ik-virtual-keys.h"

static const struct
{
  const char *name;
  IkKeyRole role;
} named_keys[] = {
  { "BACK", IK_KEY_BACKSPACE },    { "LSHIFT", IK_KEY_SHIFT },      { "RSHIFT", IK_KEY_SHIFT },
  { "SHIFT", IK_KEY_SHIFT },       { "CAPITAL", IK_KEY_CAPS_LOCK }, { "DELETE", IK_KEY_DELETE },
  { "LCONTROL", IK_KEY_MODIFIER }, { "RCONTROL", IK_KEY_MODIFIER }, { "CONTROL", IK_KEY_MODIFIER },
  { "LMENU", IK_KEY_MODIFIER },    { "RMENU", IK_KEY_MODIFIER },    { "MENU", IK_KEY_MODIFIER },
  { "LWIN", IK_KEY_MODIFIER },     { "RWIN", IK_KEY_MODIFIER },     { "LEFT", IK_KEY_NAVIGATION },
  { "RIGHT", IK_KEY_NAVIGATION },  { "UP", IK_KEY_NAVIGATION },     { "DOWN", IK_KEY_NAVIGATION },
  { "HOME", IK_KEY_NAVIGATION },   { "END", IK_KEY_NAVIGATION },    { "PRIOR", IK_KEY_NAVIGATION },
  { "NEXT", IK_KEY_NAVIGATION },
};

static const char *
strip_prefix (const char *name)
{
  return g_ascii_strncasecmp (name, "VK_", 3) == 0 ? name + 3 : name;
}

static gboolean
is_named (const char *name, const char *wanted)
{
  return g_ascii_strcasecmp (name, wanted) == 0;
}

static gboolean
is_either_side (const char *name, const char *wanted)
{
  return *name != '\0' && (is_named (name, wanted) || is_named (name + 1, wanted));
}

void
ik_virtual_key_note_held (IkEvent *event, const char *name)
{
  name = strip_prefix (name);
  event->with_shift |= is_either_side (name, "SHIFT");
  event->with_control |= is_either_side (name, "CONTROL");
  event->with_alt |= is_either_side (name, "MENU");
}

static IkKeyRole
role_of (const IkEvent *event)
{
  const char *name = strip_prefix (event->key);
  gboolean shortcut = event->with_control && !event->with_alt;

  /* ScriptLog writes a paste as one V that types all of the text. */
  if (is_named (name, "V") && g_utf8_strlen (event->text, -1) > 1)
    return IK_KEY_PASTE;
  /* Name and text can disagree, and then the text is what was typed. */
  if (*event->text != '\0' && !g_unichar_iscntrl (g_utf8_get_char (event->text)) && !shortcut)
    return is_named (name, "BACK") ? IK_KEY_BACKSPACE : IK_KEY_CHARACTER;
  for (size_t i = 0; i < G_N_ELEMENTS (named_keys); i++)
    if (is_named (name, named_keys[i].name))
      return named_keys[i].role;
  if ((shortcut && is_named (name, "V")) || (event->with_shift && is_named (name, "INSERT")))
    return IK_KEY_PASTE;
  if (shortcut && is_named (name, "X"))
    return IK_KEY_DELETE;
  if (*event->text != '\0' && strchr ("\t\n\r\v", *event->text) != NULL
      && (!shortcut || is_named (name, "RETURN")))
    return IK_KEY_CHARACTER;
  return g_ascii_strncasecmp (name, "OEM_", 4) == 0 && !shortcut ? IK_KEY_DEAD : IK_KEY_OTHER;
}

void
ik_virtual_key_assign_role (IkEvent *event)
{
  event->role = role_of (event);
  if (event->role == IK_KEY_PASTE && g_utf8_strlen (event->text, -1) > 1)
    return;
  if (event->role != IK_KEY_CHARACTER)
    event->text = "";
  else if (strchr ("\n\r\v", *event->text) != NULL)
    event->text = "\n";
}
