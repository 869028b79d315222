/* Stepping through a process by its operational rules. An input that is left open becomes an
 * unknown, and what the steps so far require of the unknowns is the path condition. */
#ifndef SYMCSP_STEP_STEPPER_H
#define SYMCSP_STEP_STEPPER_H

#include "check/check.h"
#include "data/eval.h"
#include "process/semantics.h"
#include "step/roster.h"

/* A parameter of the process, or an input that was left open. */
struct unknown {
  const char *name;
  struct binding *binding; /* null if its type cannot be told, and so the user cannot name it */
  term variable;
  const struct unknown *earlier;
};

/* Where the process stands after some steps. It never changes, and lasts as the stepper does. */
struct stop {
  const struct stop *previous;
  size_t depth;
  enum arrival { BY_START, BY_MOVE, BY_CASE, BY_ASSUMPTION } arrival;
  struct move step; /* which led here; it has no choices */
  term condition;
  const struct unknown *unknowns;
  term state; /* an error if the process cannot be built; null while there are `cases` */
  /* The states that it may be in, if that depends on unknowns. The user picks one as a move. */
  outcome_vec cases;
  term start; /* what they are states of */
  /* Of `state`; if there is none, of the last that there was, or null. */
  const struct roster *roster;
};

struct stepper {
  struct arena *arena;
  struct program *program;
  struct evaluator *evaluator;
  uint64_t spell_out; /* as in `semantics_options` */
  VEC(const struct stop *) path;
  size_t cursor; /* the stops after it have been stepped back from */
  uint32_t walks;

  struct arena *memory; /* of `semantics`, which is renewed now and then */
  struct semantics *semantics;
  size_t uses;
};

/* stepper.c */

/* The stepper lives in `arena`, and keeps the term store in use. */
struct stepper *stepper_new(struct arena *arena, struct program *program,
                            struct evaluator *evaluator, uint64_t spell_out);
void stepper_start(struct stepper *stepper, term process, binding_vec parameters, term assumption);
/* The process of a closed claim, with the states that a search gives it. */
void stepper_start_as_checked(struct stepper *stepper, const struct claim *claim);
static inline const struct stop *stepper_here(const struct stepper *stepper) {
  return stepper->path.items[stepper->cursor];
}
/* Makes the way to `stop` the path. */
void stepper_go(struct stepper *stepper, const struct stop *stop);

/* Those that the path condition allows, with their guards simplified by it. They are valid until
 * the next call. */
move_vec stop_moves(struct stepper *stepper, struct arena *arena, const struct stop *stop);
/* The move with `condition`, which may mention its choices, added to its guard. False if that
 * cannot hold at `stop`. */
bool move_narrow(struct arena *arena, const struct stop *stop, struct move *move, term condition);
/* The same for the condition that it shows `prefix`, a visible event or its start, or a tick. */
bool move_narrow_to_event(struct arena *arena, const struct stop *stop, struct move *move,
                          term prefix);
/* Leaves the move's choices open. */
const struct stop *stop_after(struct stepper *stepper, struct arena *arena, const struct stop *stop,
                              const struct move *move);
/* Null if the condition cannot hold. */
const struct stop *stop_assuming(struct stepper *stepper, struct arena *arena,
                                 const struct stop *stop, term condition);

/* unknown.c */

/* The names that a label's choices would have as unknowns. */
const char **choice_names(const struct stepper *stepper, struct arena *arena,
                          const struct stop *stop, const struct label *label);
/* Adds an unknown for each choice to `*unknowns`, and returns their variables. */
term *choices_open(struct stepper *stepper, struct arena *arena, const struct stop *stop,
                   const struct label *label, const struct unknown **unknowns);
/* Checks and evaluates the user's expression, which may name the unknowns. Null after errors. */
term unknowns_evaluate(struct stepper *stepper, struct arena *arena, const struct unknown *unknowns,
                       struct node **expression, enum expectation expected, struct diag *diag);

/* travel.c: each gives the stop that it comes to. */

/* Takes internal steps that need no assumption, until there is none or a state comes again, or
 * until `most` have been taken. */
const struct stop *travel_skip(struct stepper *stepper, struct arena *arena,
                               const struct stop *from, size_t most, bool *has_cycled);
/* Takes random moves, with random values for inputs where it can. */
const struct stop *travel_at_random(struct stepper *stepper, struct arena *arena,
                                    const struct stop *from, size_t steps, uint32_t seed);
/* A run that shows these events or prefixes, with internal steps between them. `*reached` counts
 * those that it shows, and is less than all if no run shows more. */
const struct stop *travel_along(struct stepper *stepper, struct arena *arena,
                                const struct stop *from, term_vec trace, size_t *reached);
/* Takes a step of a counterexample. Null if it cannot. */
const struct stop *travel_as(struct stepper *stepper, struct arena *arena, const struct stop *from,
                             const struct run_step *step);

/* show.c: each adds whole lines. */

/* The steps of the path from `first` to `last`, leaving out the early ones beyond `most`. */
void show_steps(struct text *out, const struct stepper *stepper, size_t first, size_t last,
                size_t most);
/* The components and the path condition. Of many, only those that have just moved, unless `all`. */
void show_state(struct text *out, const struct stop *stop, bool all);
void show_moves(struct text *out, struct stepper *stepper, const struct stop *stop, size_t most);
/* These two are parts of lines. `names` are those of the label's choices. */
void show_event(struct text *out, const struct label *label, const char *const *names);
void show_standing(struct text *out, term state);

/* why.c */

/* Says whether `prefix`, an event or its start, can happen at `stop`, and who prevents it. */
void explain_event(struct text *out, struct stepper *stepper, const struct stop *stop, term prefix);

#endif
