/* Giving a value its one term: lazy parts are computed and descriptions listed. */
#include "base/budget.h"
#include "data/collection.h"
#include "data/sequence.h"
#include "data/set_internal.h"
#include "data/substitute.h"

struct effort {
  enum store_cache cache;
  size_t most_items; /* of a description */
  size_t most_steps; /* of a lazy sequence, which may have no end */
  bool lists_events;
};

static term force(term value, const struct effort *effort);

static term force_kids(term value, const struct effort *effort) {
  struct term_list kids;
  list_start(&kids);
  bool changed = false;
  for (size_t i = 0; i < term_count(value); i++) {
    list_push(&kids, force(term_kid(value, i), effort));
    changed |= kids.items[i] != term_kid(value, i);
  }
  return list_finish(&kids, changed ? term_rebuild(value, kids.items) : value);
}

/* Gathers the cells up to a rest that needs no forcing, and returns that. Null if it is too far. */
static term force_spine(term rest, const struct effort *effort, struct term_list *spine) {
  size_t steps = 0;
  while (term_is_vague(rest)) {
    budget_poll();
    term part = term_kind(rest) == TERM_APPEND ? term_kid(rest, 0) : rest;
    term next = rest;
    if (term_kind(part) == TERM_INTERVAL) {
      term list = interval_listed(part, effort->most_items);
      if (list) next = part == rest ? list : sequence_concat(list, term_kid(rest, 1));
    } else if (term_kind(rest) != TERM_CONS) {
      next = sequence_step(rest);
      if (next != rest && ++steps > effort->most_steps) return nullptr;
    }
    if (next == rest) {
      if (term_kind(rest) != TERM_CONS && term_kind(rest) != TERM_APPEND) break;
      list_push(spine, rest);
      next = term_kid(rest, 1);
    }
    rest = next;
  }
  return rest;
}

static term force_sequence(term sequence, const struct effort *effort) {
  struct term_list spine;
  list_start(&spine);
  term result = force_spine(sequence, effort, &spine);
  if (!result) return list_finish(&spine, sequence);
  while (spine.count > 0) {
    term cell = spine.items[--spine.count];
    result = term_kind(cell) == TERM_CONS ? sequence_cons(force(term_kid(cell, 0), effort), result)
                                          : sequence_concat(term_kid(cell, 0), result);
  }
  return list_finish(&spine, result);
}

static term force_set(term set, const struct effort *effort) {
  if (term_is_open(set) || (!effort->lists_events && set_holds_events(set))) return set;
  if (term_kind(set) != TERM_ITEMS && !count_is_within(set_count(set), effort->most_items))
    return set;
  return set_listed(set);
}

static term force_vague(term value, const void *effort) {
  switch (term_kind(value)) {
  case TERM_TUPLE:
  case TERM_MAP: return force_kids(value, effort);
  case TERM_CONS:
  case TERM_APPEND:
  case TERM_INTERVAL:
  case TERM_SUSPENDED: return force_sequence(value, effort);
  default:
    if (term_is_builtin(value, BUILTIN_CONCAT)) return force_sequence(value, effort);
    return set_is_description(value) ? force_set(value, effort) : value;
  }
}

static term force(term value, const struct effort *effort) {
  return term_is_vague(value) ? answer_once(effort->cache, value, force_vague, effort) : value;
}

term term_force(term value) {
  static const struct effort light = {CACHE_FORCED, SMALL_COLLECTION, SMALL_COLLECTION, false};
  return force(value, &light);
}

term term_spell_out(term value) {
  static const struct effort full = {CACHE_SPELLED, LISTING_LIMIT, LAZY_LIMIT, true};
  return force(value, &full);
}
