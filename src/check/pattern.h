/* Regular expressions over events, for `:[never]` and `:[always]`. */
#ifndef SYMCSP_CHECK_PATTERN_H
#define SYMCSP_CHECK_PATTERN_H

#include "check/scanner.h"
#include "syntax/assertion.h"

struct pattern_part {
  enum pattern_operator {
    PATTERN_AMONG,  /* names */
    PATTERN_EXCEPT, /* names, of which `.` has none */
    PATTERN_THEN,   /* left, right */
    PATTERN_EITHER, /* left, right */
    PATTERN_MAYBE,  /* left */
    PATTERN_REPEAT, /* left, once or more */
  } kind;
  uint32_t left, right;
  struct name_range names;
};

/* A copy with other prefixes in `names` is the pattern at those values of the parameters. */
struct event_pattern {
  VEC(struct pattern_part) parts; /* each after its operands, so the last is the whole */
  event_name_vec names;
  struct span span;
};

/* `string` includes its quotes. */
const struct event_pattern *pattern_read(struct arena *arena, struct span string,
                                         const struct name_reader *reader);

/* The smallest deterministic automaton that follows a trace until it violates the claim. It starts
 * in state 0, and stands still on LETTER_OTHER. */
struct pattern_automaton {
  const struct alphabet *alphabet;
  uint32_t state_count;
  uint32_t *next;    /* by state, then by letter */
  uint32_t violated; /* which it never leaves. It may be 0, or NO_NUMBER if there is none */
};

/* For CLAIM_NEVER or CLAIM_ALWAYS. Raises FAILURE_LIMIT if the pattern is open or the automaton is
 * too large. */
const struct pattern_automaton *pattern_automaton_new(struct arena *arena,
                                                      const struct event_pattern *pattern,
                                                      enum claim_kind kind);

static inline uint32_t pattern_next(const struct pattern_automaton *automaton, uint32_t state,
                                    uint32_t letter) {
  return automaton->next[(size_t)state * automaton->alphabet->letter_count + letter];
}

#endif
