/* The operational rules. They are the same for open and closed terms: the explicit search is the
 * case in which all data is known.
 *
 * A process term is first settled into states, by unfolding calls and deciding conditionals, which
 * takes no step. A state has moves, and each move has a target that is yet to be settled. */
#ifndef SYMCSP_PROCESS_SEMANTICS_H
#define SYMCSP_PROCESS_SEMANTICS_H

#include "process/label.h"
#include "process/origin.h"

struct move {
  struct label label;
  term target;
  term hidden; /* the event behind a tau that hiding or a link made, or null */
  term location;
  const struct origin *origin;
};
typedef VEC(struct move) move_vec;

/* A state is a process term, or an error: the process cannot be built under this guard. */
struct outcome {
  term guard;
  term state;
};
typedef VEC(struct outcome) outcome_vec;

/* Stands for a part of a process that has been worked out already. Its states are TERM_MACHINE. */
struct machine {
  uint32_t serial; /* first, so that `term_compare` can read it */
  void (*moves)(const struct machine *machine, struct arena *arena, term state, move_vec *out);
  /* These two may be null. `index` counts the state's values. */
  const char *(*slot_name)(const struct machine *machine, term state, size_t index);
  const struct standing *(*standing)(const struct machine *machine, term state);
};

/* What must be kept of a subprocess, given the operators above it. */
enum fidelity {
  KEEP_FAILURES,   /* stable failures and divergences */
  KEEP_BRANCHING,  /* divergence-preserving branching bisimulation: beneath `prioritise` */
  KEEP_EVERYTHING, /* beneath `chase`, and with --no-reduce */
};

struct semantics_options {
  /* An input over a closed set of at most this many values gives a move for each, and if this is
   * not 0 so does every replicated choice over a finite set. Other inputs stay chosen variables,
   * unless a value is needed. */
  uint64_t spell_out;
  enum fidelity fidelity;
  /* May replace a parallel composition or a PROCESS_COMPRESS that is being settled, by returning
   * a process term such as a TERM_MACHINE, or a TERM_IF of them; or returns null. May be null. */
  term (*replace)(void *data, term process, enum fidelity fidelity);
  /* The calls that this accepts stay states of their own, and a graph gives an observation to each
   * state that it accepts. May be null. */
  bool (*observes)(void *data, term process);
  void *data;
  /* For proofs: wherever an open term may fail to evaluate, there is a tau to an error under just
   * that condition. No reduction can then hide the failure. */
  bool shows_faults;
};

/* Holds the options, and remembers the moves of subterms. */
struct semantics;
struct semantics *semantics_new(struct arena *arena, const struct semantics_options *options);

/* The guards exclude each other and together always hold, but for that of a last outcome which
 * `shows_faults` may add. A closed term has one outcome. */
void process_settle(struct semantics *semantics, struct arena *arena, term process,
                    outcome_vec *out);
term process_settle_closed(struct semantics *semantics, term process);

/* Whether an error says that a process calls itself before any event. */
bool process_is_unguarded(term error);

/* The moves of a settled state, in `arena` or in that of `semantics`: do not change them. A branch
 * that cannot be built gives a tau, under that branch's guard, whose target is the error. So does
 * one that needs the value of a state variable or parameter (`error_needed`). */
move_vec process_moves(struct semantics *semantics, struct arena *arena, term state);
/* The same, quicker, but a target may be a sketch in `arena`. `process_settle_closed` takes those.
 */
move_vec process_sketched_moves(struct semantics *semantics, struct arena *arena, term state);

/* For a move of a closed state that still has choices. The first appends its instances that show
 * the closed `event`; the second appends all its instances. Both return null, or the error that
 * stopped them: `error_needed` is set on it if a choice has infinitely many values. */
term move_accept(struct arena *arena, const struct move *move, term event, move_vec *out);
term move_instances(struct arena *arena, const struct move *move, move_vec *out);

/* The error that such a tau of `shows_faults` leads to. */
term process_fault(struct span span);

/* Equal for states that differ only in source places and variable names. Remembered. */
term process_identity(struct semantics *semantics, term state);

/* The operands of an operator that are running, and so hold its state. They come first. */
size_t process_running_operands(term process);

/* Where a state stands, for people: "Square(n)" at the start of a definition, and within one
 * "Sum:12 (d, sum)" if it is open or "Sum:12 (d = 1, sum = 4)" if not. */
struct naming;
const char *process_describe(struct arena *arena, term state, const struct naming *naming);
struct span process_span(term state);

#endif
