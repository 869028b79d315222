#include "emit/table.h"

#include <glib.h>

enum { WIDEST_COLUMN = 44, WIDEST_ROW = 120 };

static int width_of(const char *cell) { return cell ? (int)g_utf8_strlen(cell, -1) : 0; }

static void write_row(struct text *out, const struct table_row *row, const int *widths, bool wraps,
                      bool colour) {
  bool is_faint = row->is_faint && colour;
  text_format(out, REPORT_MARGIN "  %s", is_faint ? REPORT_FAINT : "");
  int owed = 0;
  for (size_t i = 0; i < TABLE_COLUMNS; i++) {
    int width = width_of(row->cells[i]);
    if (width > 0 && wraps && i == TABLE_COLUMNS - 1) {
      text_add(out, "\n" REPORT_MARGIN "  ");
      owed = widths[0] + 2;
    }
    if (width > 0) {
      text_format(out, "%*s%s", owed, "", row->cells[i]);
      owed = 0;
    }
    if (width > 0 || widths[i] > 0) owed += MAX(widths[i] - width, 0) + 2;
  }
  text_format(out, "%s\n", is_faint ? REPORT_PLAIN : "");
}

void table_write(struct text *out, const char *heading, table_rows rows, bool colour) {
  if (rows.count == 0) return;
  int widths[TABLE_COLUMNS] = {};
  VEC_EACH (row, &rows)
    for (size_t i = 0; row->cells[1] && i < TABLE_COLUMNS; i++)
      widths[i] = MAX(widths[i], MIN(width_of(row->cells[i]), WIDEST_COLUMN));
  int total = 0;
  for (size_t i = 0; i < TABLE_COLUMNS; i++) total += widths[i] + 2;
  text_format(out, REPORT_MARGIN "%s:\n", heading);
  VEC_EACH (row, &rows) write_row(out, row, widths, total > WIDEST_ROW, colour);
}
