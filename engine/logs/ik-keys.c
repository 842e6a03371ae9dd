#include "config.h"

#include "logs/ik-keys.h"

#include <stdlib.h>

#define NAME_BYTES 24

typedef struct
{
  char name[NAME_BYTES];
  IkKeyRole role;
  enum
  {
    HOLDS_NOTHING,
    HOLDS_SHIFT,
    HOLDS_CONTROL, /* a Mac's Command makes the same shortcuts */
    HOLDS_ALT,
  } holds;
  gboolean has_side;
  const char *text;
} NamedKey;

/* In order of name. */
static const NamedKey named_keys[] = {
  { "alt", IK_KEY_MODIFIER, HOLDS_ALT },
  { "altgr", IK_KEY_MODIFIER, HOLDS_ALT },
  { "altgraph", IK_KEY_MODIFIER, HOLDS_ALT },
  { "altl", IK_KEY_MODIFIER, HOLDS_ALT },
  { "altleft", IK_KEY_MODIFIER, HOLDS_ALT },
  { "altr", IK_KEY_MODIFIER, HOLDS_ALT },
  { "altright", IK_KEY_MODIFIER, HOLDS_ALT },
  { "arrowdown", IK_KEY_NAVIGATION },
  { "arrowleft", IK_KEY_NAVIGATION },
  { "arrowright", IK_KEY_NAVIGATION },
  { "arrowup", IK_KEY_NAVIGATION },
  { "arwdown", IK_KEY_NAVIGATION },
  { "arwleft", IK_KEY_NAVIGATION },
  { "arwright", IK_KEY_NAVIGATION },
  { "arwup", IK_KEY_NAVIGATION },
  { "back", IK_KEY_BACKSPACE },
  { "backquote", IK_KEY_CHARACTER, .text = "`" },
  { "backslash", IK_KEY_CHARACTER, .text = "\\" },
  { "backspace", IK_KEY_BACKSPACE },
  { "bksp", IK_KEY_BACKSPACE },
  { "bracketleft", IK_KEY_CHARACTER, .text = "[" },
  { "bracketright", IK_KEY_CHARACTER, .text = "]" },
  { "bs", IK_KEY_BACKSPACE },
  { "capital", IK_KEY_CAPS_LOCK },
  { "caps", IK_KEY_CAPS_LOCK },
  { "capslock", IK_KEY_CAPS_LOCK },
  { "cmd", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "cmdr", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "comma", IK_KEY_CHARACTER, .text = "," },
  { "command", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "contextmenu", IK_KEY_OTHER },
  { "control", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "controlleft", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "controlright", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "ctrl", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "ctrll", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "ctrlr", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "dead", IK_KEY_DEAD },
  { "del", IK_KEY_DELETE },
  { "delete", IK_KEY_DELETE },
  { "down", IK_KEY_NAVIGATION },
  { "end", IK_KEY_NAVIGATION },
  { "enter", IK_KEY_CHARACTER, .text = "\n" },
  { "equal", IK_KEY_CHARACTER, .text = "=" },
  { "esc", IK_KEY_OTHER },
  { "escape", IK_KEY_OTHER },
  { "home", IK_KEY_NAVIGATION },
  { "insert", IK_KEY_OTHER },
  { "lalt", IK_KEY_MODIFIER, HOLDS_ALT },
  { "lcontrol", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "lctrl", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "left", IK_KEY_NAVIGATION },
  { "leftctrl", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "leftshift", IK_KEY_SHIFT, HOLDS_SHIFT, TRUE },
  { "lmenu", IK_KEY_MODIFIER, HOLDS_ALT },
  { "lshift", IK_KEY_SHIFT, HOLDS_SHIFT, TRUE },
  { "lwin", IK_KEY_MODIFIER },
  { "menu", IK_KEY_MODIFIER, HOLDS_ALT },
  { "meta", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "metaleft", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "metaright", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "minus", IK_KEY_CHARACTER, .text = "-" },
  { "next", IK_KEY_NAVIGATION },
  { "numlock", IK_KEY_OTHER },
  { "numpadenter", IK_KEY_CHARACTER, .text = "\n" },
  { "oemcomma", IK_KEY_CHARACTER, .text = "," },
  { "oemminus", IK_KEY_CHARACTER, .text = "-" },
  { "oemperiod", IK_KEY_CHARACTER, .text = "." },
  { "option", IK_KEY_MODIFIER, HOLDS_ALT },
  { "os", IK_KEY_MODIFIER },
  { "pagedown", IK_KEY_NAVIGATION },
  { "pageup", IK_KEY_NAVIGATION },
  { "paste", IK_KEY_PASTE },
  { "pause", IK_KEY_OTHER },
  { "period", IK_KEY_CHARACTER, .text = "." },
  { "pgdn", IK_KEY_NAVIGATION },
  { "pgup", IK_KEY_NAVIGATION },
  { "printscreen", IK_KEY_OTHER },
  { "prior", IK_KEY_NAVIGATION },
  { "quote", IK_KEY_CHARACTER, .text = "'" },
  { "ralt", IK_KEY_MODIFIER, HOLDS_ALT },
  { "rcontrol", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "rctrl", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "return", IK_KEY_CHARACTER, .text = "\n" },
  { "right", IK_KEY_NAVIGATION },
  { "rightctrl", IK_KEY_MODIFIER, HOLDS_CONTROL },
  { "rightshift", IK_KEY_SHIFT, HOLDS_SHIFT, TRUE },
  { "rmenu", IK_KEY_MODIFIER, HOLDS_ALT },
  { "rshift", IK_KEY_SHIFT, HOLDS_SHIFT, TRUE },
  { "rwin", IK_KEY_MODIFIER },
  { "scrolllock", IK_KEY_OTHER },
  { "semicolon", IK_KEY_CHARACTER, .text = ";" },
  { "shift", IK_KEY_SHIFT, HOLDS_SHIFT },
  { "shiftl", IK_KEY_SHIFT, HOLDS_SHIFT, TRUE },
  { "shiftleft", IK_KEY_SHIFT, HOLDS_SHIFT, TRUE },
  { "shiftr", IK_KEY_SHIFT, HOLDS_SHIFT, TRUE },
  { "shiftright", IK_KEY_SHIFT, HOLDS_SHIFT, TRUE },
  { "slash", IK_KEY_CHARACTER, .text = "/" },
  { "space", IK_KEY_CHARACTER, .text = " " },
  { "spacebar", IK_KEY_CHARACTER, .text = " " },
  { "tab", IK_KEY_CHARACTER, .text = "\t" },
  { "up", IK_KEY_NAVIGATION },
  { "win", IK_KEY_MODIFIER },
};

/* Small letters and digits alone, without a prefix. Names that are too long become "". */
static void
simplify (const char *name, char simple[NAME_BYTES])
{
  size_t n = 0;

  if (g_ascii_tolower (name[0]) == 'v' && g_ascii_tolower (name[1]) == 'k' && name[2] == '_')
    name += 3;
  else if (g_str_has_prefix (name, "Key."))
    name += 4;
  for (; *name != '\0' && n < NAME_BYTES; name++)
    if (g_ascii_isalnum (*name))
      simple[n++] = g_ascii_tolower (*name);
  simple[n < NAME_BYTES ? n : 0] = '\0';
}

static const NamedKey *
look_up (const char *simple)
{
  static const NamedKey unknown = { "", IK_KEY_OTHER };
  const NamedKey *found = simple[0] != '\0' && simple[1] != '\0'
                              ? bsearch (simple, named_keys, G_N_ELEMENTS (named_keys),
                                         sizeof *named_keys, (GCompareFunc) strcmp)
                              : NULL;

  return found != NULL ? found : &unknown;
}

static const NamedKey *
find (const char *name)
{
  char simple[NAME_BYTES];

  simplify (name, simple);
  return look_up (simple);
}

gboolean
ik_key_name_has_side (const char *name)
{
  return find (name)->has_side;
}

void
ik_key_note_held (IkEvent *event, const char *name)
{
  const NamedKey *key = find (name);

  event->with_shift |= key->holds == HOLDS_SHIFT;
  event->with_control |= key->holds == HOLDS_CONTROL;
  event->with_alt |= key->holds == HOLDS_ALT;
}

/* Ctrl with Alt is AltGr, which types. */
static gboolean
is_shortcut (const IkEvent *event)
{
  return event->with_control && !event->with_alt;
}

static IkKeyRole
role_of_shortcut (const char *letter)
{
  if (g_ascii_strcasecmp (letter, "v") == 0)
    return IK_KEY_PASTE;
  return g_ascii_strcasecmp (letter, "x") == 0 ? IK_KEY_DELETE : IK_KEY_OTHER;
}

/* One character, with any accents that combine with it. */
static gboolean
is_one_character (const char *text)
{
  if (*text == '\0')
    return FALSE;
  do
    text = g_utf8_next_char (text);
  while ((guchar) *text >= 0x80 && g_unichar_ismark (g_utf8_get_char (text)));
  return *text == '\0';
}

static IkKeyRole
role_of (const IkEvent *event, const char *simple)
{
  gboolean has_text = *event->text != '\0';
  IkKeyRole named;

  /* ScriptLog writes a paste as one V that types all of the text. */
  if (g_str_equal (simple, "v") && has_text && !is_one_character (event->text))
    return IK_KEY_PASTE;
  /* Name and text can disagree, and then the text is what was typed. */
  if (has_text && !g_unichar_iscntrl (g_utf8_get_char (event->text)) && !is_shortcut (event))
    return g_str_equal (simple, "back") ? IK_KEY_BACKSPACE : IK_KEY_CHARACTER;

  named = look_up (simple)->role;
  if (named != IK_KEY_OTHER && named != IK_KEY_CHARACTER)
    return named;
  if (event->with_shift && g_str_equal (simple, "insert"))
    return IK_KEY_PASTE;
  if (has_text && strchr (is_shortcut (event) ? "\n\r" : "\t\n\r\v", *event->text) != NULL
      && (!is_shortcut (event) || named == IK_KEY_CHARACTER))
    return IK_KEY_CHARACTER;
  if (is_shortcut (event))
    return role_of_shortcut (simple);
  return g_str_has_prefix (simple, "oem") ? IK_KEY_DEAD : IK_KEY_OTHER;
}

static void
assign_role (IkEvent *event, const char *simple)
{
  event->role = role_of (event, simple);
  if (event->role == IK_KEY_PASTE && g_utf8_strlen (event->text, -1) > 1)
    return;
  if (event->role != IK_KEY_CHARACTER)
    event->text = "";
  else if (strchr ("\n\r\v", *event->text) != NULL)
    event->text = "\n";
}

void
ik_key_assign_role (IkEvent *event)
{
  char simple[NAME_BYTES];

  simplify (event->key, simple);
  assign_role (event, simple);
}

/* The character in names such as VK_A, KeyA and Digit1, or NULL. */
static const char *
find_named_character (const char *simple)
{
  static const char *const prefixes[] = { "", "key", "digit", "numpad" };

  for (size_t i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (strlen (simple) == strlen (prefixes[i]) + 1 && g_str_has_prefix (simple, prefixes[i]))
      return simple + strlen (prefixes[i]);
  return NULL;
}

gboolean
ik_key_read_name (IkEvent *event, IkSession *session, const char *name)
{
  char simple[NAME_BYTES];
  const NamedKey *key;
  const char *text;

  if (*name == '\b' || *name == '\x7F')
    name = *name == '\b' ? "Backspace" : "Delete";
  event->key = ik_session_keep (session, name);
  simplify (name, simple);
  if (is_one_character (name))
    {
      event->text = event->key;
      assign_role (event, simple);
      return TRUE;
    }
  if (g_str_has_suffix (simple, "click"))
    {
      event->type = IK_EVENT_CLICK;
      return TRUE;
    }

  key = look_up (simple);
  text = key->text != NULL ? key->text : find_named_character (simple);
  event->text = text != NULL ? ik_session_keep (session, text) : "";
  event->is_unshifted = text != NULL;
  assign_role (event, simple);
  return text != NULL || *key->name != '\0';
}

gboolean
ik_key_read_code (IkEvent *event, IkSession *session, double code)
{
  static const char *const names[] = {
    [8] = "Backspace",    [9] = "Tab",           [13] = "Enter",         [16] = "Shift",
    [17] = "Control",     [18] = "Alt",          [20] = "CapsLock",      [27] = "Escape",
    [32] = "Space",       [33] = "PageUp",       [34] = "PageDown",      [35] = "End",
    [36] = "Home",        [37] = "ArrowLeft",    [38] = "ArrowUp",       [39] = "ArrowRight",
    [40] = "ArrowDown",   [45] = "Insert",       [46] = "Delete",        [59] = "Semicolon",
    [61] = "Equal",       [91] = "Win",          [92] = "Win",           [93] = "ContextMenu",
    [109] = "Minus",      [110] = "Period",      [111] = "Slash",        [160] = "ShiftLeft",
    [161] = "ShiftRight", [162] = "ControlLeft", [163] = "ControlRight", [164] = "AltLeft",
    [165] = "AltRight",   [173] = "Minus",       [186] = "Semicolon",    [187] = "Equal",
    [188] = "Comma",      [189] = "Minus",       [190] = "Period",       [191] = "Slash",
    [192] = "Backquote",  [219] = "BracketLeft", [220] = "Backslash",    [221] = "BracketRight",
    [222] = "Quote",      [224] = "Meta",        [225] = "AltGraph",
  };
  size_t index = code >= 0 && code < 256 ? (size_t) code : 0;
  char name[NAME_BYTES];

  if (index < G_N_ELEMENTS (names) && names[index] != NULL)
    return ik_key_read_name (event, session, names[index]);
  if (g_ascii_isupper (index) || g_ascii_isdigit (index))
    g_snprintf (name, sizeof name, "%s%c", g_ascii_isupper (index) ? "Key" : "Digit", (int) index);
  else if (index >= 96 && index <= 105)
    g_snprintf (name, sizeof name, "Numpad%zu", index - 96);
  else
    g_snprintf (name, sizeof name, "Code %zu", index);
  return ik_key_read_name (event, session, name);
}

void
ik_key_apply_shift (IkEvent *event, IkSession *session, gboolean caps_lock)
{
  static const char plain[] = "1234567890-=[]\\;',./`", shifted[] = "!@#$%^&*()_+{}|:\"<>?~";
  char text[] = { *event->text, '\0' };

  event->is_unshifted = FALSE;
  if (*text == '\0')
    return;
  if (g_ascii_isalpha (*text) && event->with_shift != (guint) caps_lock)
    *text = g_ascii_toupper (*text);
  else if (event->with_shift && strchr (plain, *text) != NULL)
    *text = shifted[strchr (plain, *text) - plain];
  event->text = ik_session_keep (session, text);
}

void
ik_key_apply_control (IkEvent *event)
{
  if (event->role != IK_KEY_CHARACTER || !is_shortcut (event) || *event->text == '\n')
    return;
  event->role = role_of_shortcut (event->text);
  event->text = "";
}

gboolean
ik_key_claim_edit (IkEvent *event, IkSession *session, gint32 start, gint32 end, const char *text)
{
  gboolean deletes = event->role == IK_KEY_BACKSPACE || event->role == IK_KEY_DELETE;
  /* Phones and input methods name no key, and only the edit shows that it typed. */
  gboolean types =
      is_one_character (text)
      && (event->role == IK_KEY_CHARACTER || (event->role == IK_KEY_OTHER && !is_shortcut (event)));

  if (event->type != IK_EVENT_KEY || event->applied || start < 0
      || !(*text == '\0' ? deletes && end > start : types || event->role == IK_KEY_PASTE))
    return FALSE;
  if (types)
    event->role = IK_KEY_CHARACTER;
  event->text = *text == '\r' && types ? "\n" : ik_session_keep (session, text);
  event->position = start;
  event->end = end;
  event->applied = TRUE;
  event->is_unshifted = FALSE;
  return TRUE;
}
