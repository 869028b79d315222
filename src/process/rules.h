/* What the files of the operational rules share. */
#ifndef SYMCSP_PROCESS_RULES_H
#define SYMCSP_PROCESS_RULES_H

#include "base/map.h"
#include "data/sketch.h"
#include "process/semantics.h"

struct semantics {
  struct arena *arena;
  struct semantics_options options;
  struct map settled, moves; /* by term and fidelity */
  struct map identities;
  struct map declined; /* the operators that `replace` has turned down */
};

/* The calls that are being unfolded with no step between them, innermost first. */
struct unfolding {
  term call;
  const struct unfolding *outer, *checkpoint;
  uint32_t depth;
  uint32_t doubts; /* the open conditions that it lies under */
};

/* Where in a state a subterm stands. */
struct context {
  struct semantics *semantics;
  struct arena *arena;
  const struct unfolding *unfolding;
  term given;   /* the open conditions that lead here */
  size_t outer; /* the choices that enclose it: its moves number their own from here */
  uint32_t doubts;
  enum fidelity fidelity;
  bool sketches; /* what is unfolded may be a sketch in `arena`, and so may a move's target */
  struct span span;
  term *hazard; /* gathers that of what is evaluated; may be null */
};

struct move_list {
  move_vec moves;
  size_t internal_count; /* so that a long choice need not look for taus */
};

static inline struct arena *context_sketches(const struct context *context) {
  return context->sketches ? context->arena : nullptr;
}

/* process/unfold.c. Runs the body of a call, and puts it on the context's chain in `link`. */
term unfold_call(struct context *context, term call, struct unfolding *link);
/* These two go around an evaluation, whose hazard the context may want. */
void context_watch(const struct context *context);
void context_take_hazard(const struct context *context);
struct context context_under(struct context context, term condition);
struct context context_inside(struct context context, term process);

/* process/settle.c. The result is a state, or a TERM_IF of such results. */
term settle(struct context context, term process);
struct context context_new(struct semantics *semantics, struct arena *arena);

/* process/moves.c */
void add_moves(struct context context, term process, struct move_list *out);
/* Remembered, and with no sketches. */
move_vec operand_moves(struct context context, term process);
void add_move(struct context context, struct move move, struct move_list *out);
void add_step(struct context context, term event, term target, struct move_list *out);
void add_error(struct context context, term error, struct move_list *out);
/* Adds a tau to an error for where `hazard` holds. */
void add_hazard(struct context context, term hazard, struct move_list *out);
/* With `shows_faults`, does so for where `value` fails. */
void add_fault(struct context context, term value, struct move_list *out);
/* Adds the move if `condition` can hold. */
void add_guarded(struct context context, struct move move, term condition, struct move_list *out);
/* Adds a move whose label is that of `draft`. */
void add_drafted(struct context context, struct draft *draft, struct move move,
                 struct move_list *out);
struct draft draft_within(struct context context);
/* `process` with one operand replaced, unless that is an error. */
term with_operand(term process, size_t index, term operand);

/* process/choice.c */
void add_choice_moves(struct context context, term process, struct move_list *out);

/* process/binary.c */
void add_relabelled_moves(struct context context, term process, struct move_list *out);
void add_binary_moves(struct context context, term process, struct move_list *out);

/* process/special.c */
term chase(struct context context, term state);
term settle_special(struct context context, term process);
void add_special_moves(struct context context, term process, struct move_list *out);
/* The moves of a closed state with every value spelled out. Returns null or an error. */
term spelled_moves(struct context context, term state, move_vec *out);

/* process/watchdog.c. Returns null or an error. */
term add_watchdog_moves(struct context context, term process, struct move_list *out);

#endif
