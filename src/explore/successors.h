/* Packed states, and lists of the moves that lead to them. */
#ifndef SYMCSP_EXPLORE_SUCCESSORS_H
#define SYMCSP_EXPLORE_SUCCESSORS_H

#include "explore/labels.h"
#include "explore/store.h"
#include "graph/sort.h"

/* Where a number lies in a packed state. It never straddles two words. */
struct field {
  uint32_t word, shift;
  uint64_t mask; /* before shifting */
};

INLINE uint32_t field_get(const struct field *field, const uint64_t *state) {
  return (uint32_t)(state[field->word] >> field->shift & field->mask);
}

INLINE void field_set(const struct field *field, uint64_t *state, uint32_t value) {
  uint64_t *word = &state[field->word];
  *word = (*word & ~(field->mask << field->shift)) | (uint64_t)value << field->shift;
}

struct action {
  uint32_t label;
  uint32_t joint; /* of the source's net; NO_NUMBER for a move of the operators around it */
};

/* What is yet to be worked out before a state's moves are known. */
struct need {
  enum need_kind {
    NEED_ROW,         /* of component `part` in `state` */
    NEED_ACCEPT,      /* what that row does on the port `subject` */
    NEED_INSTANCES,   /* of the open joint `subject`, from its party `part` in `state` */
    NEED_ERROR,       /* of the joint `subject`, which has been reached */
    NEED_REACTION,    /* of layer `part` in `state` to the label `subject` */
    NEED_RANK,        /* in layer `part`, of the label `subject` */
    NEED_EXIT,        /* where the successor `subject` goes, which has left its shape */
    NEED_EVERY_VALUE, /* where there is only a sample */
  } kind;
  uint32_t part, state, subject;
};

/* One thread's workspace. Moves are appended, so that those of many states make a batch. */
struct successors {
  struct arena *arena;
  size_t words;
  size_t count, capacity;
  struct action *actions;
  uint64_t *targets;

  /* These describe the latest state. */
  size_t first;
  uint64_t *source;
  VEC(struct need) needs;
  size_t unprepared_count; /* the moves that were taken back, if it is unprepared */
  uint32_t bad_label;
  /* A label to add to the sample of an input with infinitely many values. LABEL_TAU for none. */
  uint32_t demand;
  bool has_terminated;
  term sampled;       /* if its moves are only a sample: the error that says why */
  bool beyond_demand; /* and no `demand` can bring out the rest */
  bool may_diverge;   /* false if it is known to lie on no cycle of taus */
  bool stays_calm;    /* no divergence and no error can follow, and the search may rely on it */

  pair_vec scratch;
};

/* Empties the list, and makes it hold states of this width. */
void successors_reset(struct successors *successors, size_t words);
void successors_grow(struct successors *successors, size_t wanted);

INLINE uint64_t *successor_target(const struct successors *successors, size_t index) {
  return successors->targets + index * successors->words;
}

INLINE void state_copy(size_t words, uint64_t *to, const uint64_t *from) {
  to[0] = from[0];
  if (words > 1) to[1] = from[1];
  if (words > 2) memmove(to + 2, from + 2, (words - 2) * sizeof *to);
}

INLINE void successor_move(struct successors *successors, size_t to, size_t from) {
  successors->actions[to] = successors->actions[from];
  state_copy(successors->words, successor_target(successors, to),
             successor_target(successors, from));
}

/* Appends a move to a copy of the source, and returns that copy. */
INLINE uint64_t *successor_add(struct successors *successors, struct action action) {
  if (successors->count == successors->capacity) successors_grow(successors, successors->count + 1);
  successors->actions[successors->count] = action;
  uint64_t *target = successor_target(successors, successors->count++);
  state_copy(successors->words, target, successors->source);
  return target;
}

/* Appends a copy of a move, and returns its target. */
INLINE uint64_t *successor_repeat(struct successors *successors, size_t index) {
  if (successors->count == successors->capacity) successors_grow(successors, successors->count + 1);
  successor_move(successors, successors->count, index);
  return successor_target(successors, successors->count++);
}

static inline void successors_need(struct successors *successors, struct need need) {
  VEC_PUSH(successors->arena, &successors->needs, need);
}

#endif
