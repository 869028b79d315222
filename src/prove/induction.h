/* Proving that alarms cannot be reached. Guesses may come from anywhere, since only those that
 * support one another are believed. */
#ifndef SYMCSP_PROVE_INDUCTION_H
#define SYMCSP_PROVE_INDUCTION_H

#include "prove/alarm.h"
#include "prove/oracle.h"

/* For each state, conditions that may hold whenever it is reached. */
struct guesses {
  struct arena *arena;
  term_vec *lists;
  struct map known;
};

struct guesses guesses_new(struct arena *arena, const struct graph *graph);
/* Adds the conjuncts of `condition` that mention no chosen value. */
void guesses_add(struct guesses *guesses, uint32_t state, term condition);
/* That no alarm goes off, that counters stop where their guards do, and what that asks of the
 * states before. */
void guess_plainly(struct guesses *guesses, const struct graph *graph, struct oracle *oracle);

/* Adds the guesses that are proved to the states' invariants, and drops each transition that is
 * then ruled out. The states keep their numbers. If the effort runs out, the graph stays valid. */
void induce(struct graph *graph, const struct guesses *guesses, struct oracle *oracle);

#endif
