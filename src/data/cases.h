/* Conditions that are tried in turn, as in a chain of conditionals or the clauses of a function. */
#ifndef SYMCSP_DATA_CASES_H
#define SYMCSP_DATA_CASES_H

#include "base/map.h"
#include "data/term.h"

/* Conditions that give the same subjects different values exclude each other, so within a run of
 * them none needs the negation of another, and a long run does not cost its square. */
struct cases {
  term before_run; /* that the run is reached */
  term_vec run;
  term subjects;     /* a tuple */
  struct map values; /* the tuples that the run has given them */
};

/* They are tried where `reached` holds. */
struct cases cases_new(struct arena *arena, term reached);
/* Adds a case, and gives the condition under which it is the first to hold. */
term cases_add(struct cases *cases, term condition);
/* The condition under which none so far holds. */
term cases_otherwise(struct cases *cases);

#endif
