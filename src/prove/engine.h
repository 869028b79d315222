/* What an engine is. The scheduler gives each one that applies turns of growing effort, until one
 * decides or all have given up. */
#ifndef SYMCSP_PROVE_ENGINE_H
#define SYMCSP_PROVE_ENGINE_H

#include "prove/oracle.h"
#include "prove/prove.h"

struct turn {
  const struct question *question;
  const struct prove_options *options;
  uint64_t effort;       /* the share of this turn; the next will be several times larger */
  struct arena *arena;   /* for what goes into the answer */
  struct arena *keep;    /* lasts until the engine's last turn is over */
  struct arena *scratch; /* freed after this turn */
  void *memory;          /* null at first, then as the engine left it, so that no work is redone */
};

struct prover {
  /* Why it cannot decide such a question, as in "it needs a value for each parameter", or null.
   * It must be instant and raise nothing. */
  const char *(*objection)(const struct question *question);
  /* Sets a pass or a fail in `answer`, which starts as an unknown, or else ends by `turn_give_up`
   * or `turn_run_out`. It may raise: FAILURE_EXHAUSTED ends the question and any other failure
   * only this engine's part, since an error is a verdict only where a search has reached it. It
   * runs on a deep stack. */
  void (*decide)(struct turn *turn, struct answer *answer);
};

extern const struct prover explicit_prover, symbolic_prover, flow_prover, slice_prover;

/* An unknown that no more effort would change. */
void turn_give_up(const struct turn *turn, struct answer *answer, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* An unknown for lack of effort: the engine wants another turn. It sets `out_of_states`. */
void turn_run_out(const struct turn *turn, struct answer *answer, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* The turn's search options, limited to its effort. */
struct search_options turn_search(const struct turn *turn);

#endif
