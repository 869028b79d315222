/* What the parts of the evaluator share. Frames and delayed arguments live on the C stack: a term
 * never points to one, since a closure computes what it captures. */
#ifndef SYMCSP_DATA_FRAME_H
#define SYMCSP_DATA_FRAME_H

#include "data/code.h"
#include "data/error.h"

/* A value, or until it is needed the code that gives it. */
struct slot {
  union {
    term value;
    const struct code *code;
  };
  struct frame *frame; /* null once it is a value */
};

struct frame {
  struct slot *areas[AREA_TOTAL];
  struct routine *routine;
  term rest_of_source;    /* of a lazy comprehension that is resumed */
  struct arena *sketches; /* null unless its result may be one */
  bool gives_process;
};

static inline struct arena *sketch_arena(const struct code *code, const struct frame *frame) {
  return code->may_sketch ? frame->sketches : nullptr;
}

static inline struct activity activity_at(unsigned level) {
  return (struct activity){failure_count(), level};
}

static inline unsigned activity_level(struct activity activity) {
  return activity.level && activity.failures == failure_count() ? activity.level : 0;
}

static inline term located(term value, struct span span) {
  return term_is_error(value) && span.source ? error_at(value, span) : value;
}

/* These two go around the work of an operator, once its operands are known. */
static inline void operator_begins(const struct code *code) { error_operator_place = &code->span; }

static inline term operator_gives(const struct code *code, term value) {
  error_operator_place = nullptr;
  return located(value, code->span);
}

/* data/eval.c */
term eval_code(const struct code *code, struct frame *frame);
term slot_value(struct slot *slot);

/* data/eval_call.c */
term routine_run(struct routine *routine, struct slot *slots, size_t count, bool gives_process);
term routine_run_on(struct routine *routine, const term *values, size_t count, bool gives_process);
/* A TERM_CALL if it gives a process; otherwise its value, or a TERM_RESIDUAL. */
term routine_call(struct routine *routine, struct slot *slots, struct span call);
term eval_call(const struct code *code, struct frame *frame);
term eval_closure(const struct code *code, struct frame *frame);
term eval_clauses(const struct code *code, struct frame *frame);
/* Evaluates a branch that is taken only if the open `condition` has the value `truth`. */
term eval_in_doubt(term condition, bool truth, const struct code *code, struct frame *frame);

/* data/definition.c. The first does work whose result is kept, so it makes no supposition, and
 * keeps its hazard under `key`. The second passes that hazard on, at each use of the result. */
term kept_compute(struct evaluator *evaluator, const void *key, bool is_open,
                  term (*work)(void *data), void *data);
void kept_use(struct evaluator *evaluator, const void *key);

/* data/match.c. Each returns the condition under which the pattern matches. */
term pattern_match(const struct code *pattern, term value, struct frame *frame);
term pattern_run(struct routine *routine, term value, struct arena *arena, term_vec *values);

/* data/comprehension.c */
term eval_collect(const struct code *code, struct frame *frame);
term eval_sequence(const struct code *code, struct frame *frame);

/* data/primitive.c. With too few arguments it gives a TERM_PRIMITIVE. */
term primitive_apply(enum builtin builtin, size_t count, const term *arguments);

#endif
