/* What later stages may ask of an inferred type. */
#ifndef SYMCSP_TYPES_TYPE_H
#define SYMCSP_TYPES_TYPE_H

#include "base/text.h"

enum type_kind {
  TYPE_VARIABLE,
  TYPE_INT,
  TYPE_BOOL,
  TYPE_CHAR,
  TYPE_EVENT,
  TYPE_PROC,
  TYPE_DATATYPE,
  TYPE_SET,        /* item */
  TYPE_SEQUENCE,   /* item */
  TYPE_TUPLE,      /* item* */
  TYPE_MAP,        /* key, value */
  TYPE_FUNCTION,   /* argument*, result */
  TYPE_DOT,        /* left, right */
  TYPE_DOTABLE,    /* field, result */
  TYPE_EXTENDABLE, /* variable, result */
};

struct type;
struct binding;

/* All of these look through solved variables. */
enum type_kind type_kind(const struct type *type);
size_t type_part_count(const struct type *type);
const struct type *type_part(const struct type *type, size_t index);
const struct binding *type_datatype(const struct type *type);
/* As FDR writes it, constraints included. */
void type_print(struct text *out, const struct type *type);

#endif
