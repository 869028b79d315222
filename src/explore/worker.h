/* One thread's share of a sweep: it expands states, and looks their successors up in batches. */
#ifndef SYMCSP_EXPLORE_WORKER_H
#define SYMCSP_EXPLORE_WORKER_H

#include "explore/sieve.h"
#include "explore/sweep.h"

/* A suspect has a tau that may lie on a cycle. Each state's degree counts the taus from suspects
 * that lead to it, and has this bit while it is a suspect of the level that is being peeled. */
#define DEGREE_SUSPECT ((uint32_t)1 << 31)

/* The workers take states from one list until it runs out or one of them needs the space changed.
 */
struct round {
  struct space *space;
  const uint32_t *states;
  size_t count;
  bool is_shared;
  bool is_peeling; /* takes the states' taus off the degrees, rather than store their successors */
  bool has_bad_move;
  _Atomic uint32_t *degrees; /* null if divergence does not matter */
  char apart[64];
  _Atomic size_t taken;
  atomic_bool must_stop;
};

/* A source is the number of a state plus one, with this bit if it is a suspect. */
#define SOURCE_SUSPECT ((uint32_t)1 << 31)

struct lookup {
  uint64_t hash;
  uint32_t move, source;
};

struct worker {
  struct arena *arena;
  struct successors batch; /* left unflushed only if the store is full */
  number_vec sources;      /* for each move that is the first of its state; else 0 */
  VEC(struct lookup) lookups;
  struct sieve sieve;
  struct lease lease;

  number_vec now;   /* states of this level that are yet to be expanded */
  number_vec later; /* of the next, unless a tau reaches them first */
  number_vec unprepared, suspects;
  bool has_backward_tau; /* without one there is no cycle */
  uint64_t states, transitions;
  term sampled;
  struct discovery discovery;
  char apart[64];
};

void worker_run(struct worker *worker, struct round *round);
/* False if the store must grow first. */
bool worker_flush(struct worker *worker, struct round *round);

#endif
