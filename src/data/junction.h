/* Conjunctions and disjunctions, treated alike: `kind` is TERM_AND or TERM_OR. */
#ifndef SYMCSP_DATA_JUNCTION_H
#define SYMCSP_DATA_JUNCTION_H

#include "data/store.h"

static inline bool is_junction(term t) {
  return term_kind(t) == TERM_AND || term_kind(t) == TERM_OR;
}

static inline enum term_kind junction_dual(enum term_kind kind) {
  return kind == TERM_AND ? TERM_OR : TERM_AND;
}

/* The operand that settles the whole. */
static inline term junction_decider(enum term_kind kind) { return term_bool(kind == TERM_OR); }

term junction_of(enum term_kind kind, size_t count, const term *operands);
/* Simplifies pairs of operands that are junctions themselves and have operands in common. The
 * operands are in normal order. True if it changed any. */
bool junction_absorb(enum term_kind kind, struct term_list *operands);

#endif
