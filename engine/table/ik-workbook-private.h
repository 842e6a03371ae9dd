#pragma once

#include "table/ik-package.h"
#include "table/ik-sheet.h"

#define IK_MOST_SHEETS 1000

/* The sheets that a format's reader has come to so far, and which of them is asked for. */
typedef struct _IkSheetList IkSheetList;

/* The next sheet, to be filled before another is added. The list owns it. */
IkSheet *ik_sheet_list_add (IkSheetList *self, const char *name, gboolean is_hidden,
                            GError **error);

typedef struct
{
  gboolean (*recognises) (IkPackage *package);
  gboolean (*read) (IkPackage *package, IkSheetList *sheets, GError **error);
} IkWorkbookFormat;

extern const IkWorkbookFormat ik_xlsx_format, ik_ods_format;
