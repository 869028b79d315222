/* Splitting a process term into its control and its data. */
#ifndef SYMCSP_GRAPH_SKELETON_H
#define SYMCSP_GRAPH_SKELETON_H

#include "base/map.h"
#include "data/term.h"

/* Where a value is held: in which variable of which piece of the script. */
struct home {
  const void *holder; /* the same for code that differs only in names */
  const void *position;
  const char *name;
  struct span span;
};

struct skeleton {
  term control; /* with `term_variable(i)` for slot i */
  term_vec slots;
  VEC(struct home) homes; /* of each slot */
  term needed;            /* an open value in a static home, or null */
  struct home needed_at;
  size_t depth, width; /* of its operators */
};

/* The values in the homes of `statics` decide structure, so they stay in the control. */
struct skeleton skeleton_of(struct arena *arena, term state, const struct map *statics);

#endif
