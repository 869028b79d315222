/* Questions to the solver, paid for out of a share of effort. */
#ifndef SYMCSP_PROVE_ORACLE_H
#define SYMCSP_PROVE_ORACLE_H

#include "data/smt.h"

/* A unit of effort is what takes about a microsecond: one state of an explicit search, or this much
 * of Z3's `rlimit`. */
enum { SOLVER_STEPS_PER_EFFORT = 4 };

/* Initialise with `{.arena = arena}`. Z3 starts only when it is needed. */
struct oracle {
  struct arena *arena;
  uint64_t effort; /* what is left */
  bool is_spent;
  Z3_context context;
  Z3_solver solver;
};

/* Runs `work` with this much effort. False if that was not enough; other failures are passed on. */
bool oracle_run(struct oracle *oracle, uint64_t effort, void (*work)(void *), void *data);
/* The same, but it passes on only FAILURE_EXHAUSTED. After any other, `failure` says why it did not
 * finish, unless `is_spent`. */
bool oracle_try(struct oracle *oracle, uint64_t effort, void (*work)(void *), void *data,
                struct failure *failure);
/* Ends the work if there is not so much left. */
void oracle_spend(struct oracle *oracle, uint64_t effort);

/* False means "not proved". */
bool oracle_refutes(struct oracle *oracle, term condition);
bool oracle_implies(struct oracle *oracle, term given, term condition);

enum sampling { SAMPLE_FOUND, SAMPLE_NONE, SAMPLE_UNKNOWN };
/* Sets `values` to what `integers` may be where `condition` holds, as far as Z3 knows about it. */
enum sampling oracle_sample(struct oracle *oracle, term condition, size_t count,
                            const term *integers, term *values);

Z3_context oracle_context(struct oracle *oracle);
/* Checks with all the effort that is left, and ends the work if that was not enough. An interrupt
 * or the deadline stops Z3 at once. */
Z3_lbool oracle_check(struct oracle *oracle, struct smt *smt, Z3_solver solver);

/* It lasts as long as the arena of `smt`. */
Z3_solver solver_keep(struct smt *smt, Z3_solver made);
/* The model of the last check. It lasts as long as the arena of `smt`. */
Z3_model model_keep(struct smt *smt, Z3_solver solver);

#endif
