#include "data/replicate.h"

#include "base/budget.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/set.h"

term timed_stop(term tock) {
  return tock == EVENT_TAU ? process_constant(PROCESS_STOP)
                           : PROCESS_OF(PROCESS_IDLE, tock, TERM_FALSE);
}

term timed_skip(term tock) {
  return tock == EVENT_TAU ? process_constant(PROCESS_SKIP)
                           : PROCESS_OF(PROCESS_IDLE, tock, TERM_TRUE);
}

/* Time must pass for a timed component that has terminated, so it idles until all can do this
 * hidden event together. */
static term joining_event(void) {
  static const struct symbol joined = {.name = "joined", .order = UINT32_MAX};
  return symbol_term(&joined);
}

static term with_time(term set, term tock) {
  if (tock == EVENT_TAU) return set;
  return set_union(set, set_of(2, (term[]){tock, joining_event()}));
}

static term until_joined(term process, term tock) {
  if (tock == EVENT_TAU) return process;
  return PROCESS_OF(PROCESS_THEN, process, PROCESS_OF(PROCESS_IDLE, tock, joining_event()));
}

static term hide_joining(term process, term tock) {
  if (tock == EVENT_TAU || term_is_error(process)) return process;
  return PROCESS_OF(PROCESS_HIDE, process, set_of(1, (term[]){joining_event()}));
}

/* Balanced, so that depth and the work of routing an event grow only with the logarithm. */
static term balanced(enum process_operator kind, const term *processes, size_t count, term operand,
                     term tock) {
  if (count == 1) return until_joined(processes[0], tock);
  size_t half = (count + 1) / 2;
  term left = balanced(kind, processes, half, operand, tock);
  return PROCESS_OF(kind, left, balanced(kind, processes + half, count - half, operand, tock),
                    operand);
}

term replicate_parallel(size_t count, const term *operands) {
  term processes = operands[0], tock = operands[count - 1];
  if (!term_count(processes)) return tock == EVENT_TAU ? timed_skip(tock) : timed_stop(tock);
  if (term_count(processes) == 1) return term_kid(processes, 0);
  return hide_joining(balanced(PROCESS_PARALLEL, term_kids(processes), term_count(processes),
                               with_time(operands[1], tock), tock),
                      tock);
}

static term alphabetised(const term *pairs, size_t count, term tock, term *alphabet) {
  if (count == 1) {
    *alphabet = with_time(pairs[1], tock);
    return until_joined(pairs[0], tock);
  }
  size_t half = (count + 1) / 2;
  term left_set, right_set;
  term left = alphabetised(pairs, half, tock, &left_set);
  term right = alphabetised(pairs + 2 * half, count - half, tock, &right_set);
  if (term_is_error(left_set)) return *alphabet = left_set;
  if (term_is_error(right_set)) return *alphabet = right_set;
  *alphabet = set_union(left_set, right_set);
  return PROCESS_OF(PROCESS_ALPHABETISED, left, right, left_set, right_set);
}

term replicate_alphabetised(size_t count, const term *operands) {
  term pairs = operands[0], tock = operands[count - 1], alphabet;
  if (!term_count(pairs)) return tock == EVENT_TAU ? timed_skip(tock) : timed_stop(tock);
  if (term_count(pairs) == 2)
    return PROCESS_OF(PROCESS_RESTRICT, term_kid(pairs, 0), with_time(term_kid(pairs, 1), tock));
  return hide_joining(alphabetised(term_kids(pairs), term_count(pairs) / 2, tock, &alphabet), tock);
}

term replicate_sync_external(size_t count, const term *operands) {
  term processes = operands[0], tock = operands[count - 1];
  if (!term_count(processes)) return timed_stop(tock);
  term shared = tock == EVENT_TAU ? operands[1] : set_union(operands[1], set_of(1, &tock));
  return balanced(PROCESS_SYNC_EXTERNAL, term_kids(processes), term_count(processes), shared,
                  EVENT_TAU);
}

term replicate_then(size_t count, const term *operands) {
  term processes = operands[0];
  size_t left = term_count(processes);
  if (!left) return timed_skip(operands[count - 1]);
  term whole = term_kid(processes, --left);
  while (left-- > 0) whole = PROCESS_OF(PROCESS_THEN, term_kid(processes, left), whole);
  return whole;
}

/* Linking is associative if no channel stands on both sides. */
static bool sides_are_apart(term relation) {
  enum { MOST_COMPARED = 200 };
  if (term_count(relation) > MOST_COMPARED) return false;
  for (size_t from = 0; from < term_count(relation); from += 2)
    for (size_t to = 1; to < term_count(relation); to += 2)
      if (term_symbol(term_kid(relation, from)) == term_symbol(term_kid(relation, to)))
        return false;
  return true;
}

static term linked(const term *pairs, size_t count, bool is_associative) {
  if (count == 1) return pairs[0];
  budget_descend((struct span){});
  size_t half = is_associative ? (count + 1) / 2 : 1;
  term left = linked(pairs, half, is_associative);
  return PROCESS_OF(PROCESS_LINKED, left, linked(pairs + 2 * half, count - half, is_associative),
                    pairs[1]);
}

term replicate_linked(size_t, const term *operands) {
  const term *pairs = term_kids(operands[0]);
  size_t length = term_count(operands[0]) / 2;
  if (!length) return error_new("a replicated linked parallel has no process");
  bool is_associative = sides_are_apart(pairs[1]);
  for (size_t i = 1; i + 1 < length; i++) is_associative &= pairs[2 * i + 1] == pairs[1];
  return linked(pairs, length, is_associative);
}
