/* Line breaking in linear time, after Oppen's "Prettyprinting". The printer writes everything on
 * one line, and marks groups and the places in them where a line may break. */
#ifndef SYMCSP_SYNTAX_LAYOUT_H
#define SYMCSP_SYNTAX_LAYOUT_H

#include "base/text.h"
#include "base/vec.h"

enum break_kind {
  BREAK_IF_FULL,  /* if what follows, up to the next break, does not fit */
  BREAK_TOGETHER, /* if the whole group does not fit */
  BREAK_ALWAYS,
  BREAK_NEVER, /* but what precedes it is wrapped without regard to what follows */
};

/* Initialise with `{.flat = {.arena = arena}}`. */
struct layout {
  struct text flat;
  VEC(struct layout_mark) marks;
};

void layout_open(struct layout *layout);
void layout_close(struct layout *layout);
/* A space, or a new line that starts `indent` columns to the right of where its group does. */
void layout_break(struct layout *layout, enum break_kind kind, int indent);
/* With a width of 0, only BREAK_ALWAYS breaks. */
void layout_write(struct layout *layout, size_t width, struct text *out);

#endif
