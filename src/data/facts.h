/* What a conjunction of conditions says about each of its subjects alone. The subject of a
 * comparison is its polynomial, that of an equation with a constant is its other side, and any
 * other condition is its own. */
#ifndef SYMCSP_DATA_FACTS_H
#define SYMCSP_DATA_FACTS_H

#include "data/store.h"

/* Start with `facts_new`. */
struct facts {
  struct arena *arena;
  struct map by_subject; /* and, from a subject and a value, that the value is excluded */
  VEC(struct knowledge *) subjects;
};

struct knowledge {
  term subject;
  term low, high, value; /* each may be null */
  term_vec excluded;
  term only_source; /* null once a second condition has added to the first */
};

/* The one value that the condition leaves to its subject, or null. */
term facts_fixed_value(term condition, term *subject);

struct facts facts_new(struct arena *arena);
/* That `condition` is `truth`. False if that contradicts the rest. */
bool facts_assume(struct facts *facts, term condition, bool truth);
/* The condition, with the parts that the facts settle replaced by their values. */
term facts_reduce(const struct facts *facts, term condition);
/* Appends, subject by subject, the fewest conditions that say it all when each is `truth`. Every
 * assumption must have had that truth too. */
void facts_state(const struct facts *facts, bool truth, struct term_list *out);

#endif
