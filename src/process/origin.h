/* Where a move comes from. */
#ifndef SYMCSP_PROCESS_ORIGIN_H
#define SYMCSP_PROCESS_ORIGIN_H

#include "data/term.h"

/* A shared tree of the component moves that a transition stands for. Origins live in the term
 * store. Null is no origin. */
struct origin {
  enum origin_kind {
    ORIGIN_STEP,     /* one prefix, choice or termination of the script */
    ORIGIN_TOGETHER, /* first and second synchronise */
    ORIGIN_THEN,     /* first, and after it second */
    ORIGIN_EITHER,   /* first or second */
  } kind;
  const struct origin *first, *second;
  struct span span; /* of a step */
  term event; /* of a step, before hiding and renaming: if it was open, only its closed prefix */
};

/* The event without its fields from the first open one on. */
term event_closed_prefix(term event);
const struct origin *origin_step(struct span span, term event);
/* With one null, the other. */
const struct origin *origin_join(enum origin_kind kind, const struct origin *first,
                                 const struct origin *second);
/* Null, and no place, for no origin. */
const struct origin *origin_first_step(const struct origin *origin);
struct span origin_span(const struct origin *origin);
typedef VEC(const struct origin *) origin_vec;
/* Appends its distinct steps, in order. */
void origin_steps(struct arena *arena, const struct origin *origin, origin_vec *out);

/* A location mirrors the tree of parallel operators. It is LOCATION_IDLE for a subtree that takes
 * no part, a pair for a parallel, and for a component that does its TERM_NAME, or LOCATION_HERE
 * while it has none. */
#define LOCATION_IDLE term_small(0)
#define LOCATION_HERE term_small(1)
term location_pair(term left, term right);
term location_union(term first, term second);
/* Whether some component is in both. */
bool locations_meet(term first, term second);
static inline bool location_is_pair(term location) { return term_kind(location) == TERM_TUPLE; }
/* Such as "((01)1)". */
const char *location_text(struct arena *arena, term location);
/* Appends the TERM_NAME of each component that takes part. */
void location_components(struct arena *arena, term location, term_vec *out);

#endif
