/* Formulas of linear temporal logic over events. */
#ifndef SYMCSP_CHECK_LTL_H
#define SYMCSP_CHECK_LTL_H

#include "check/scanner.h"

/* The other operators are written with these. */
struct ltl_part {
  enum ltl_operator {
    LTL_TRUE,
    LTL_EVENT, /* names */
    LTL_NOT,   /* left */
    LTL_NEXT,  /* left */
    LTL_AND,   /* left, right */
    LTL_UNTIL, /* left, right */
  } kind;
  uint32_t left, right;
  struct name_range names;
};

/* A copy with other prefixes in `names` is the formula at those values of the parameters. */
struct ltl {
  VEC(struct ltl_part) parts; /* each after its operands, and the last is the whole */
  event_name_vec names;
  struct span span;
};

/* `string` includes its quotes. What only ProB has raises FAILURE_LIMIT. */
const struct ltl *ltl_read(struct arena *arena, struct span string,
                           const struct name_reader *reader);

/* Whether it holds of the endless word that goes on at `letters[loop]` after the last. */
bool ltl_holds(struct arena *arena, const struct ltl *formula, const struct alphabet *alphabet,
               const uint32_t *letters, size_t count, size_t loop);

#endif
