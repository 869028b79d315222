/* Process operators as terms. Their meaning is in process/. An operand that is a process may be
 * any process term, TERM_CALL, TERM_IF and TERM_ERROR included. */
#ifndef SYMCSP_DATA_OPERATOR_H
#define SYMCSP_DATA_OPERATOR_H

#include "data/term.h"

/* A relation is a TERM_TUPLE of alternating prefixes: from, to, from, to. */
enum process_operator {
  PROCESS_STOP,
  PROCESS_SKIP,
  PROCESS_DONE, /* what is left after termination */
  PROCESS_DIV,
  PROCESS_RUN,   /* set */
  PROCESS_CHAOS, /* set */

  /* These four arise only while a TERM_CALL is unfolded, and are no part of a state. */
  PROCESS_PREFIX, /* event, P */
  PROCESS_INPUT,  /* prefix, whether it takes all remaining fields, function(event, value), set? */
  PROCESS_EACH,   /* set, function(item): the external choice of them all */
  PROCESS_PICK,   /* P, whose SIGNAL_PICK moves are internal and settle every choice in it */

  PROCESS_WAIT, /* P, event, times */
  /* event, then: it lets the event pass, for ever if `then` is false, until it ticks if that is
   * true, and otherwise until it has done that event and ticked */
  PROCESS_IDLE,
  PROCESS_EXTERNAL,      /* P* */
  PROCESS_THEN,          /* P, Q */
  PROCESS_TIMEOUT,       /* P, Q */
  PROCESS_INTERRUPT,     /* P, Q, the set that needs both */
  PROCESS_SYNC_EXTERNAL, /* P, Q, the set that needs both */
  PROCESS_EXCEPTION,     /* P, Q, set */
  PROCESS_PARALLEL,      /* P, Q, set */
  PROCESS_ALPHABETISED,  /* P, Q, left set, right set */
  PROCESS_LINKED,        /* P, Q, relation */
  PROCESS_HIDE,          /* P, set */
  PROCESS_PROJECT,       /* P, set */
  PROCESS_RENAME,        /* P, relation */
  PROCESS_RESTRICT,      /* P, the set outside which it is blocked */
  PROCESS_PRIORITISE,    /* P, precedences; see process/priority.h */
  PROCESS_CHASE,         /* P */
  PROCESS_COMPRESS,      /* P, enum builtin: a hint that keeps the meaning */
  PROCESS_SPECIAL,       /* enum builtin, operand*: the rarer built-in processes */
};

enum signal { SIGNAL_TAU, SIGNAL_TICK, SIGNAL_PICK };

/* Not in the store, and always valid. */
extern const struct term term_tau_node, term_tick_node, term_pick_node;
#define EVENT_TAU (&term_tau_node)
#define EVENT_TICK (&term_tick_node)
#define EVENT_PICK (&term_pick_node)

static inline bool event_is_visible(term event) { return term_kind(event) == TERM_SYMBOL; }

static inline bool process_is(term t, enum process_operator kind) {
  return term_kind(t) == TERM_PROCESS && term_number(t) == kind;
}

static inline bool process_is_parallel(term t) {
  return process_is(t, PROCESS_PARALLEL) || process_is(t, PROCESS_ALPHABETISED) ||
         process_is(t, PROCESS_LINKED);
}

/* How many processes it joins or wraps, if it is an operator that only routes their events. */
static inline size_t process_junction_arity(term t) {
  if (process_is_parallel(t)) return 2;
  return process_is(t, PROCESS_HIDE) || process_is(t, PROCESS_PROJECT) ||
         process_is(t, PROCESS_RENAME) || process_is(t, PROCESS_RESTRICT);
}

/* Whether its form shows that it is one. */
static inline bool term_is_process(term t) {
  enum term_kind kind = term_kind(t);
  return kind == TERM_PROCESS || kind == TERM_CALL || kind == TERM_MACHINE ||
         (kind == TERM_IF && term_has(t, TERM_IS_STRUCTURAL));
}

static inline term process_make(enum process_operator kind, size_t count, const term *operands) {
  return term_make(TERM_PROCESS, kind, count, operands);
}

#define PROCESS_OF(kind, ...)                                                                      \
  process_make((kind), sizeof((term[]){__VA_ARGS__}) / sizeof(term), (term[]){__VA_ARGS__})

static inline term process_constant(enum process_operator kind) {
  return process_make(kind, 0, nullptr);
}

#endif
