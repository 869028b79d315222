/* Built-in names as functions, and the process terms that the built-in processes stand for. */
#include "data/builtin.h"
#include "data/express.h"
#include "data/frame.h"
#include "data/relation.h"
#include "data/replicate.h"
#include "data/sequence.h"
#include "data/set.h"

static term precedence(bool with_tau, term higher, term lower) {
  return term_tuple(3, (term[]){term_bool(with_tau), higher, lower});
}

static term by_levels(struct arena *scratch, term sequence) {
  term_vec levels = {}, precedences = {};
  term error = sequence_items(scratch, sequence, &levels);
  if (error) return error;
  if (!levels.count) return error_new("prioritise needs at least one set of events");
  term higher = levels.items[0];
  for (size_t i = 1; i < levels.count && !term_is_error(higher); i++) {
    VEC_PUSH(scratch, &precedences, precedence(true, higher, set_diff(levels.items[i], higher)));
    higher = set_union(higher, levels.items[i]);
  }
  return term_is_error(higher) ? higher : term_tuple(precedences.count, precedences.items);
}

static term events_above(struct arena *scratch, term pairs, term event) {
  struct map seen = {.arena = scratch};
  term_vec above = {};
  VEC_PUSH(scratch, &above, event);
  for (size_t done = 0; done < above.count; done++) {
    for (size_t i = 0; i < term_count(pairs); i++) {
      term higher = term_kid(term_kid(pairs, i), 0);
      if (term_kid(term_kid(pairs, i), 1) != above.items[done] || map_get(&seen, higher)) continue;
      if (higher == event) return error_new("the order of priority has a cycle");
      map_put(&seen, higher, higher);
      VEC_PUSH(scratch, &above, higher);
    }
  }
  return set_of(above.count - 1, above.items + 1);
}

static term by_order(struct arena *scratch, term events, term order, term maximal) {
  term pairs = set_listed(order);
  if (term_is_error(pairs)) return pairs;
  term_vec precedences = {};
  VEC_PUSH(scratch, &precedences, precedence(true, set_of(0, nullptr), set_diff(events, maximal)));
  struct map done = {.arena = scratch};
  for (size_t i = 0; i < term_count(pairs); i++) {
    term lower = term_kid(term_kid(pairs, i), 1);
    for (size_t side = 0; side < 2; side++)
      if (set_member(term_kid(term_kid(pairs, i), side), events) == TERM_FALSE)
        return error_new("the order of priority has %s, which is not among the events given",
                         term_brief(term_kid(term_kid(pairs, i), side)));
    if (set_member(lower, maximal) == TERM_TRUE)
      return error_new("%s is given as maximal, but the order puts another event above it",
                       term_brief(lower));
    if (!map_add(&done, lower)) continue;
    term higher = events_above(scratch, pairs, lower);
    if (term_is_error(higher)) return higher;
    VEC_PUSH(scratch, &precedences, precedence(false, higher, set_of(1, &lower)));
  }
  return term_tuple(precedences.count, precedences.items);
}

static term prioritise(size_t count, const term *arguments) {
  struct arena *scratch = arena_new(term_store_arena());
  term precedences = count == 2 ? by_levels(scratch, arguments[1])
                                : by_order(scratch, arguments[1], arguments[2], arguments[3]);
  arena_free(scratch);
  return term_is_error(precedences) ? precedences
                                    : PROCESS_OF(PROCESS_PRIORITISE, arguments[0], precedences);
}

static term timed_priority(term tock, term process) {
  term only = precedence(true, set_of(0, nullptr), set_of(1, &tock));
  return PROCESS_OF(PROCESS_PRIORITISE, process, term_tuple(1, &only));
}

static term special(enum builtin builtin, size_t count, const term *arguments) {
  enum { MOST_OPERANDS = 5 };
  term operands[MOST_OPERANDS] = {term_small(builtin)};
  for (size_t i = 0; i < count; i++) operands[i + 1] = arguments[i];
  return process_make(PROCESS_SPECIAL, count + 1, operands);
}

static term buffer(enum builtin builtin, size_t count, const term *arguments) {
  term capacity = arguments[0], pairs = set_listed(arguments[count - 1]);
  if (term_is_open(capacity)) return error_needs_value(capacity, "the size of a buffer");
  if (term_compare(capacity, term_small(1)) < 0)
    return error_new("a buffer needs at least one place");
  if (term_is_error(pairs)) return pairs;
  struct arena *scratch = arena_new(term_store_arena());
  term *sides = ARENA_ARRAY(scratch, term, 2 * term_count(pairs));
  for (size_t i = 0; i < 2 * term_count(pairs); i++)
    sides[i] = term_kid(term_kid(pairs, i / 2), i % 2);
  term checked = relation_one_to_one(term_tuple(2 * term_count(pairs), sides));
  arena_free(scratch);
  return term_is_error(checked) ? checked : special(builtin, count, arguments);
}

static term builtin_process(enum builtin builtin, size_t count, const term *arguments) {
  term error = error_among(count, arguments);
  if (error) return error;
  switch (builtin) {
  case BUILTIN_STOP: return process_constant(PROCESS_STOP);
  case BUILTIN_SKIP: return process_constant(PROCESS_SKIP);
  case BUILTIN_DIV: return process_constant(PROCESS_DIV);
  case BUILTIN_RUN: return PROCESS_OF(PROCESS_RUN, arguments[0]);
  case BUILTIN_CHAOS: return PROCESS_OF(PROCESS_CHAOS, arguments[0]);
  case BUILTIN_WAIT:
    return PROCESS_OF(PROCESS_WAIT, timed_skip(arguments[0]), arguments[0], arguments[1]);
  case BUILTIN_TIMED_PRIORITY: return timed_priority(arguments[0], arguments[1]);
  case BUILTIN_CHASE:
  case BUILTIN_CHASE_NOCACHE: return PROCESS_OF(PROCESS_CHASE, arguments[0]);
  case BUILTIN_PRIORITISE:
  case BUILTIN_PRIORITISE_NOCACHE:
  case BUILTIN_PRIORITISE_PO: return prioritise(count, arguments);
  case BUILTIN_BUFFER:
  case BUILTIN_WEAK_BUFFER:
  case BUILTIN_SIGNAL_BUFFER: return buffer(builtin, count, arguments);
  default:
    if (builtin < BUILTIN_SBISIM) return special(builtin, count, arguments);
    return PROCESS_OF(PROCESS_COMPRESS, arguments[0], term_small(builtin));
  }
}

term primitive_apply(enum builtin builtin, size_t count, const term *arguments) {
  /* These get their section's `tock` first. */
  bool is_timed = builtin == BUILTIN_WAIT || builtin == BUILTIN_TIMED_PRIORITY;
  if (count < builtin_arity(builtin) + is_timed)
    return term_make(TERM_PRIMITIVE, builtin, count, arguments);
  if (builtin < BUILTIN_STOP) return builtin_apply(builtin, arguments);
  return builtin_process(builtin, count, arguments);
}
