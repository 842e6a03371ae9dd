#pragma once

#include "table/ik-workbook.h"

/* Reads the raw @bytes of a file as delimited text, a workbook or an SPSS file, whichever their
 * content shows them to be. Any thread. @options may be NULL, and those that do not apply to the
 * kind of file are ignored. @work may be NULL; its counts start again with each stage of a file. */
IkTableReading *ik_table_file_read (GBytes *bytes, const IkTableOptions *options, IkWork *work,
                                    GError **error);
