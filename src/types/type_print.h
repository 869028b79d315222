/* Types in messages. */
#ifndef SYMCSP_TYPES_TYPE_PRINT_H
#define SYMCSP_TYPES_TYPE_PRINT_H

#include "base/map.h"
#include "types/type.h"

/* The names given to variables, shared by the types of one message. Initialise with
 * `{.names.arena = arena}`. */
struct type_namer {
  struct map names;
  VEC(const struct type *) variables;
  unsigned next_name;
};

/* Without constraints, and cut short if it is too long to read. */
const char *type_show(struct type_namer *namer, const struct type *type);

/* From TYPE_INT to TYPE_PROC. */
const char *type_atom_name(enum type_kind kind);

#endif
