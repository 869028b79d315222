/* Text in columns, for a report. */
#ifndef SYMCSP_EMIT_TABLE_H
#define SYMCSP_EMIT_TABLE_H

#include "base/text.h"
#include "base/vec.h"

#define REPORT_MARGIN "      "
#define REPORT_FAINT "\033[2m"
#define REPORT_PLAIN "\033[0m"

enum { TABLE_COLUMNS = 4 };

/* One with only its first cell is a remark, which no column is as wide as. */
struct table_row {
  const char *cells[TABLE_COLUMNS];
  bool is_faint;
};
typedef VEC(struct table_row) table_rows;

/* Adds nothing if there are no rows. */
void table_write(struct text *out, const char *heading, table_rows rows, bool colour);

#endif
