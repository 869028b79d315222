/* What `:[invariant]: Call(patterns), ... => condition` says of a state. */
#ifndef SYMCSP_PROVE_INVARIANT_H
#define SYMCSP_PROVE_INVARIANT_H

#include "base/map.h"
#include "data/eval.h"
#include "data/substitute.h"

struct invariant {
  struct evaluator *evaluator;
  const struct node *calls, *condition;
  struct substitution instance; /* values for the parameters, if they have been given any */
};

/* `operand` is that of a checked assertion of CLAIM_INVARIANT. */
const struct invariant *invariant_new(struct arena *arena, struct evaluator *evaluator,
                                      const struct node *operand);

/* Whether a TERM_CALL is of a definition that one of its patterns names. */
bool invariant_names(const struct invariant *invariant, term call);
/* For `semantics_options.observes`: whether a process stands at one of the invariant's calls. */
bool invariant_observes(void *invariant, term process);

/* Judges states. It keeps `count` in tallies, each of which is a sum of multiples of counts: a
 * difference often stays bounded where its two counts do not. */
struct judge {
  struct arena *arena;
  const struct invariant *invariant;
  term_vec tallies; /* it adds those that it meets */
  struct map conditions;
};

struct judge judge_new(struct arena *arena, const struct invariant *invariant);
/* The condition under which the invariant is false of `state`, which is a process, a tuple of them
 * or null. It may fail. In it tally i is `term_variable(first_tally + i)`. */
term judge_violation(struct judge *judge, term state, size_t first_tally);
/* A tally's value after `event`. */
term judge_tally_after(const struct judge *judge, size_t tally, term before, term event);

#endif
