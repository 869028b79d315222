/* How the script's author puts things. A normal form forgets that `n >= 4` was written `n > 3`, and
 * that `d + sum` was `sum + d`. */
#ifndef SYMCSP_EMIT_IDIOM_H
#define SYMCSP_EMIT_IDIOM_H

#include "base/map.h"
#include "types/program.h"

struct idiom {
  struct map habits;
  bool has_strings;
};

struct idiom *idiom_of_program(struct arena *arena, const struct program *program);
/* Rewrites, in place and to the same value, the nodes that have no place in a file. */
void idiom_apply(const struct idiom *idiom, struct arena *arena, struct node *node);

#endif
