#include "syntax/layout.h"

#include "base/budget.h"

#include <stddef.h>

/* Deeper groups share a margin, so that the output stays linear in the tree. */
enum { UNWRAPPED_MARGIN = 60 };

struct layout_mark {
  enum { MARK_OPEN, MARK_CLOSE, MARK_BREAK } role;
  enum break_kind kind;
  int indent;
  size_t at;    /* in the flat text */
  size_t reach; /* of the next break that lies in no deeper group */
};

struct group {
  size_t column;
  bool fits;
};

static void add_mark(struct layout *layout, struct layout_mark mark) {
  mark.at = layout->flat.length;
  VEC_PUSH(layout->flat.arena, &layout->marks, mark);
}

void layout_open(struct layout *layout) {
  add_mark(layout, (struct layout_mark){.role = MARK_OPEN});
}

void layout_close(struct layout *layout) {
  add_mark(layout, (struct layout_mark){.role = MARK_CLOSE});
}

void layout_break(struct layout *layout, enum break_kind kind, int indent) {
  add_mark(layout, (struct layout_mark){.role = MARK_BREAK, .kind = kind, .indent = indent});
  text_add(&layout->flat, " ");
}

static void measure(struct layout *layout) {
  size_t *outer = ARENA_ARRAY(layout->flat.arena, size_t, layout->marks.count + 1);
  size_t depth = 0;
  size_t next_break = layout->flat.length;
  for (size_t i = layout->marks.count; i-- > 0;) {
    struct layout_mark *mark = &layout->marks.items[i];
    if (mark->role == MARK_CLOSE) outer[depth++] = next_break;
    if (mark->role == MARK_OPEN) next_break = outer[--depth];
    mark->reach = next_break;
    if (mark->role == MARK_BREAK) next_break = mark->at;
  }
}

static size_t current_column(const struct text *out, size_t most) {
  size_t column = 0;
  while (column < most && column < out->length && out->bytes[out->length - column - 1] != '\n')
    column++;
  return column;
}

static size_t margin_of(const struct group *group, int indent, size_t width) {
  size_t deepest = width > 0 ? width * 2 / 3 : UNWRAPPED_MARGIN;
  ptrdiff_t margin = (ptrdiff_t)group->column + indent;
  if (margin < 0) return 0;
  return (size_t)margin < deepest ? (size_t)margin : deepest;
}

static bool breaks(const struct layout_mark *mark, const struct group *group, bool rest_fits) {
  if (mark->kind == BREAK_NEVER) return false;
  return mark->kind == BREAK_ALWAYS || !(mark->kind == BREAK_TOGETHER ? group->fits : rest_fits);
}

void layout_write(struct layout *layout, size_t width, struct text *out) {
  measure(layout);
  const char *flat = text_string(&layout->flat);
  size_t column = current_column(out, width + UNWRAPPED_MARGIN);
  struct group *group = ARENA_ARRAY(layout->flat.arena, struct group, layout->marks.count + 1);
  *group = (struct group){.column = column, .fits = true};
  size_t written = 0;
  VEC_EACH (mark, &layout->marks) {
    budget_poll();
    text_add_bytes(out, flat + written, mark->at - written);
    column += mark->at - written;
    written = mark->at;
    bool fits = width == 0 || column + (mark->reach - mark->at) <= width;
    if (mark->role == MARK_OPEN) {
      *++group = (struct group){.column = column, .fits = fits};
    } else if (mark->role == MARK_CLOSE) {
      group--;
    } else if (breaks(mark, group, fits)) {
      column = margin_of(group, mark->indent, width);
      text_format(out, "\n%*s", (int)column, "");
      written++;
    }
  }
  text_add_bytes(out, flat + written, layout->flat.length - written);
}
