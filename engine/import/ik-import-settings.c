#include "config.h"

#include "import/ik-import-settings.h"

#include <glib/gi18n.h>

#define INTERNAL (IK_SETTING_HIDDEN | IK_SETTING_NO_OPTION)
#define LAYOUT (IK_SETTING_HIDDEN | IK_SETTING_OF_LAYOUT)
#define MAPPING (IK_SETTING_HIDDEN | IK_SETTING_OF_MAPPING)
#define RULE (IK_SETTING_LOGS_ONLY | IK_SETTING_OF_RULES)

static const IkChoice interval_ends[] = {
  [IK_END_AT_SHIFT] = { "shift", N_ ("Shift or dead key") },
  [IK_END_AT_CAPS_LOCK] = { "caps-lock", N_ ("Caps Lock too") },
  [IK_END_AT_CHARACTER] = { "character", N_ ("The character") },
  { NULL },
};

const IkChoice ik_decimal_mark_choices[] = {
  { "ask", N_ ("Automatic") },
  { "point", N_ ("Point, as in 1.5") },
  { "comma", N_ ("Comma, as in 1,5") },
  { NULL },
};

const IkChoice ik_encoding_choices[] = {
  { "utf-8", N_ ("Unicode (UTF-8)") },
  { "windows-1252", N_ ("Western European") },
  { "windows-1250", N_ ("Central European") },
  { "windows-1251", N_ ("Cyrillic") },
  { "windows-1253", N_ ("Greek") },
  { "windows-1254", N_ ("Turkish") },
  { "iso-8859-1", N_ ("Latin-1") },
  { "macintosh", N_ ("Mac Roman") },
  { "utf-16le", N_ ("Unicode (UTF-16)") },
  { NULL },
};

static const IkChoice readings[] = {
  [IK_READ_AS_FOUND] = { "auto", N_ ("Automatic") },
  [IK_READ_AS_TABLE] = { "table", N_ ("A table of data") },
  [IK_READ_AS_EVENTS] = { "events", N_ ("Key events") },
  { NULL },
};

static const IkChoice separators[] = {
  { "auto", N_ ("Automatic") },
  { "comma", N_ ("Comma") },
  { "semicolon", N_ ("Semicolon") },
  { "tab", N_ ("Tab") },
  { "bar", N_ ("Bar") },
  { "space", N_ ("Spaces") },
  { NULL },
};

static const IkChoice time_units[] = {
  [IK_TIME_UNIT_AUTO] = { "auto", N_ ("Automatic") },
  [IK_TIME_UNIT_MS] = { "ms", N_ ("Milliseconds") },
  [IK_TIME_UNIT_S] = { "s", N_ ("Seconds") },
  [IK_TIME_UNIT_US] = { "us", N_ ("Microseconds") },
  [IK_TIME_UNIT_NS] = { "ns", N_ ("Nanoseconds") },
  { NULL },
};

static const IkChoice key_names[] = {
  [IK_KEY_NAMES_AUTO] = { "auto", N_ ("Automatic") },
  [IK_KEY_NAMES_TEXT] = { "names", N_ ("Characters or names") },
  [IK_KEY_NAMES_KEY_CODES] = { "key-codes", N_ ("Key codes") },
  [IK_KEY_NAMES_CHARACTERS] = { "character-codes", N_ ("Character codes") },
  { NULL },
};

const IkSetting ik_import_settings[] = {
  { .name = "input",
    .title = N_ ("Files"),
    .help = N_ ("Keystroke logs, folders or zip archives of them, or one table"),
    .type = IK_SETTING_FILES },
  /* With logs that are already read, only these files are. */
  { .name = "add", .type = IK_SETTING_FILES, .flags = INTERNAL },
  /* A table from the clipboard, which stands in for the files. */
  { .name = "pasted", .type = IK_SETTING_TEXT, .flags = INTERNAL },
  { .name = "roster",
    .title = N_ ("Roster"),
    .help = N_ ("A table that gives each file, session or writer its writer and conditions"),
    .type = IK_SETTING_FILE,
    .flags = IK_SETTING_LOGS_ONLY },
  { .name = "pattern",
    .title = N_ ("File names"),
    .help = N_ ("Columns to take from them, as in {writer}_{task}_*"),
    .type = IK_SETTING_TEXT,
    .flags = IK_SETTING_LOGS_ONLY | IK_SETTING_CODE },
  { .name = "target",
    .title = N_ ("Text to copy"),
    .help = N_ ("What the writers were to type, for logs that do not say"),
    .type = IK_SETTING_TEXT,
    .flags = IK_SETTING_LOGS_ONLY },
  { .name = "interval-end",
    .title = N_ ("Intervals end at"),
    .help = N_ ("The key-down that ends the interval before a capital or an accented letter"),
    .type = IK_SETTING_CHOICE,
    .initial = "shift",
    .flags = RULE,
    .choices = interval_ends },
  { .name = "sentence-ends",
    .title = N_ ("Sentence ends"),
    .help = N_ ("The marks after which a new sentence starts"),
    .type = IK_SETTING_TEXT,
    .initial = IK_USUAL_SENTENCE_ENDS,
    .flags = RULE | IK_SETTING_HIDDEN },
  { .name = "abbreviations",
    .title = N_ ("Abbreviations"),
    .help = N_ ("Words whose full stop ends no sentence"),
    .type = IK_SETTING_TEXT,
    .initial = IK_USUAL_ABBREVIATIONS,
    .flags = RULE | IK_SETTING_HIDDEN },
  { .name = "crop",
    .help = N_ ("The seconds of a session that count, as in SESSION:60:900; * is every session"),
    .type = IK_SETTING_PATH,
    .flags = IK_SETTING_LOGS_ONLY | IK_SETTING_HIDDEN },
  { .name = "main-window",
    .help = N_ ("The window whose typing counts, by its number, as in SESSION:2"),
    .type = IK_SETTING_PATH,
    .flags = IK_SETTING_LOGS_ONLY | IK_SETTING_HIDDEN },
  { .name = "list-events",
    .help = N_ ("Also write every event of the main windows, as events.csv"),
    .type = IK_SETTING_SWITCH,
    .initial = "no",
    .flags = IK_SETTING_LOGS_ONLY | IK_SETTING_HIDDEN },
  { .name = "read-as",
    .title = N_ ("Read as"),
    .help = N_ ("Whether the rows are data, or presses and releases of keys"),
    .type = IK_SETTING_CHOICE,
    .initial = "auto",
    .flags = LAYOUT,
    .choices = readings },
  { .name = "sheet",
    .title = N_ ("Sheet"),
    .help = N_ ("Of a workbook; the first that holds a table, if none is named"),
    .type = IK_SETTING_SHEET,
    .flags = LAYOUT },
  { .name = "separator",
    .title = N_ ("Separator"),
    .help = N_ ("What stands between the cells of a row"),
    .type = IK_SETTING_CHOICE,
    .initial = "auto",
    .flags = LAYOUT | IK_SETTING_TABLES_ONLY,
    .choices = separators },
  { .name = "header-line",
    .title = N_ ("Header line"),
    .help = N_ ("0 looks for it"),
    .type = IK_SETTING_INTEGER,
    .initial = "0",
    .high = 100000,
    .flags = LAYOUT | IK_SETTING_TABLES_ONLY },
  { .name = "decimal",
    .title = N_ ("Decimal mark"),
    .help = N_ ("How the table writes its numbers"),
    .type = IK_SETTING_CHOICE,
    .initial = "ask",
    .flags = IK_SETTING_OF_LAYOUT,
    .choices = ik_decimal_mark_choices,
    .answers = IK_ERROR_ASK_DECIMAL },
  { .name = "encoding",
    .title = N_ ("Encoding"),
    .help = N_ ("For files without a byte-order mark"),
    .type = IK_SETTING_CHOICE,
    .initial = "utf-8",
    .flags = IK_SETTING_OF_LAYOUT,
    .choices = ik_encoding_choices,
    .answers = IK_ERROR_ASK_ENCODING },
  { .name = "mapping",
    .help = N_ ("A saved mapping of the columns of a table of key events"),
    .type = IK_SETTING_FILE,
    .flags = IK_SETTING_HIDDEN },
  { .name = "map-time",
    .answers = IK_ERROR_ASK_TIME_COLUMN,
    .title = N_ ("Time"),
    .help = N_ ("The column with the time of each event"),
    .type = IK_SETTING_COLUMN,
    .flags = MAPPING },
  { .name = "map-key",
    .answers = IK_ERROR_ASK_KEY_COLUMN,
    .title = N_ ("Key"),
    .help = N_ ("The column with the character, or the name or code of the key"),
    .type = IK_SETTING_COLUMN,
    .flags = MAPPING },
  { .name = "map-action",
    .title = N_ ("Press or release"),
    .help = N_ ("The column that tells them apart, where each has a row"),
    .type = IK_SETTING_COLUMN,
    .flags = MAPPING },
  { .name = "map-release",
    .title = N_ ("Release time"),
    .help = N_ ("The column of release times, where a row is a whole press"),
    .type = IK_SETTING_COLUMN,
    .flags = MAPPING },
  { .name = "map-code",
    .title = N_ ("Physical key"),
    .help = N_ ("The column that pairs a release with its press, as in KeyA"),
    .type = IK_SETTING_COLUMN,
    .flags = MAPPING },
  { .name = "map-writer",
    .title = N_ ("Writer"),
    .help = N_ ("The column that says who typed"),
    .type = IK_SETTING_COLUMN,
    .flags = MAPPING },
  { .name = "map-session",
    .title = N_ ("Sessions"),
    .help = N_ ("The columns that tell one sitting of a writer from another"),
    .type = IK_SETTING_COLUMNS,
    .flags = MAPPING },
  { .name = "map-unit",
    .title = N_ ("Time unit"),
    .help = N_ ("The unit of the times"),
    .type = IK_SETTING_CHOICE,
    .initial = "auto",
    .flags = MAPPING,
    .choices = time_units },
  { .name = "map-key-names",
    .title = N_ ("Keys are"),
    .help = N_ ("How the keys are written"),
    .type = IK_SETTING_CHOICE,
    .initial = "auto",
    .flags = MAPPING,
    .choices = key_names },
  { .name = "map-hold",
    .title = N_ ("Hold time"),
    .help = N_ ("The column of hold times, instead of release times"),
    .type = IK_SETTING_COLUMN,
    .flags = MAPPING | IK_SETTING_EXPERT },
  { .name = "map-down",
    .title = N_ ("Word for a press"),
    .help = N_ ("If it is not like down, press or 1"),
    .type = IK_SETTING_TEXT,
    .flags = MAPPING | IK_SETTING_EXPERT },
  { .name = "map-up",
    .title = N_ ("Word for a release"),
    .help = N_ ("If it is not like up, release or 0"),
    .type = IK_SETTING_TEXT,
    .flags = MAPPING | IK_SETTING_EXPERT },
  { NULL },
};

GPtrArray *
ik_import_list_input (const IkSettings *settings, GCancellable *cancellable, GError **error)
{
  const char *pasted = ik_settings_get_text (settings, "pasted");

  return pasted != NULL
             ? ik_input_files_new_from_text (_ ("Pasted table"), pasted)
             : ik_input_files_list (ik_settings_get_list (settings, "input"), cancellable, error);
}

char
ik_settings_get_decimal_mark (const IkSettings *settings, const char *name)
{
  return "\0.,"[ik_settings_get_choice (settings, name)];
}

IkTableOptions
ik_import_get_table_options (const IkSettings *settings)
{
  return (IkTableOptions){ .encoding = ik_settings_get_text (settings, "encoding"),
                           .sheet = ik_settings_get_text (settings, "sheet"),
                           .separator = "\0,;\t| "[ik_settings_get_choice (settings, "separator")],
                           .decimal_mark = ik_settings_get_decimal_mark (settings, "decimal"),
                           .header_line = ik_settings_get_integer (settings, "header-line") };
}

IkRules *
ik_import_dup_rules (const IkSettings *settings)
{
  return ik_rules_new (ik_settings_get_choice (settings, "interval-end"),
                       ik_settings_get_text (settings, "sentence-ends"),
                       ik_settings_get_text (settings, "abbreviations"));
}
