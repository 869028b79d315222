#include "data/sequence.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/collection.h"
#include "data/error.h"
#include "data/eval.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/set.h"

#include <glib.h>

term sequence_cons(term head, term tail) {
  term kids[] = {head, tail};
  term needed = error_first_needing(2, kids);
  return needed ? needed : term_make(TERM_CONS, 0, 2, kids);
}

/* `<items> ^ rest` */
static term sequence_prepend(size_t count, const term *items, term rest) {
  while (count > 0) {
    budget_poll();
    rest = sequence_cons(items[--count], rest);
  }
  return rest;
}

term sequence_of(size_t count, const term *items) {
  return sequence_prepend(count, items, TERM_EMPTY_SEQUENCE);
}

term sequence_from_string(const char *utf8) {
  struct term_list characters;
  list_start(&characters);
  for (const char *at = utf8; *at; at = g_utf8_next_char(at))
    list_push(&characters, term_make(TERM_CHAR, g_utf8_get_char(at), 0, nullptr));
  return list_build(&characters, sequence_of);
}

term interval_listed(term interval, size_t limit) {
  if (term_count(interval) == 1 || term_is_open(interval)) return nullptr;
  term low = term_kid(interval, 0), width = int_subtract(term_kid(interval, 1), low);
  if (int_less(width, term_small(0)) == TERM_TRUE) return TERM_EMPTY_SEQUENCE;
  if (!term_is_small(width) || (size_t)term_small_value(width) >= limit) return nullptr;
  term list = TERM_EMPTY_SEQUENCE;
  for (int64_t offset = term_small_value(width); offset >= 0; offset--) {
    budget_poll();
    list = sequence_cons(int_add(low, term_small(offset)), list);
  }
  return list;
}

term sequence_interval(term low, term high) {
  if (term_is_error(low)) return low;
  if (high && term_is_error(high)) return high;
  term interval = term_make(TERM_INTERVAL, 0, high ? 2 : 1, (term[]){low, high});
  term list = interval_listed(interval, SMALL_COLLECTION);
  return list ? list : interval;
}

static bool is_endless(term sequence) {
  return term_kind(sequence) == TERM_INTERVAL && term_count(sequence) == 1;
}

static bool has_spine(term sequence) {
  return term_kind(sequence) == TERM_CONS || term_kind(sequence) == TERM_APPEND;
}

static term append(term part, term rest) {
  return error_first_needing(1, &rest) ? rest : term_make(TERM_APPEND, 0, 2, (term[]){part, rest});
}

term sequence_concat(term left, term right) {
  if (left == TERM_EMPTY_SEQUENCE) return right;
  if (right == TERM_EMPTY_SEQUENCE) return left;
  struct term_list spine;
  list_start(&spine);
  for (; has_spine(left); left = term_kid(left, 1)) list_push(&spine, left);
  term result = left;
  if (left == TERM_EMPTY_SEQUENCE)
    result = right;
  else if (!term_is_error(left) && !is_endless(left))
    result = append(left, right);
  while (spine.count > 0) {
    budget_poll();
    term cell = spine.items[--spine.count];
    result = (term_kind(cell) == TERM_CONS ? sequence_cons : append)(term_kid(cell, 0), result);
  }
  return list_finish(&spine, result);
}

/* It forces nothing, so what is lazy stays a call of `concat`. */
static term flatten_exposed(term sequences) {
  struct term_list parts;
  list_start(&parts);
  for (; term_kind(sequences) == TERM_CONS; sequences = term_kid(sequences, 1))
    list_push(&parts, term_kid(sequences, 0));
  term result = sequences;
  if (term_has(sequences, TERM_IS_LAZY))
    result = STAY(BUILTIN_CONCAT, sequences);
  else if (term_kind(sequences) == TERM_APPEND)
    result = sequence_concat(flatten_exposed(term_kid(sequences, 0)),
                             flatten_exposed(term_kid(sequences, 1)));
  else if (sequences != TERM_EMPTY_SEQUENCE)
    result = STAY_OPAQUE(BUILTIN_CONCAT, sequences);
  while (parts.count > 0) result = sequence_concat(parts.items[--parts.count], result);
  return list_finish(&parts, result);
}

term sequence_flatten(term sequences) { return flatten_exposed(term_force(sequences)); }

term sequence_step(term sequence) {
  switch (term_kind(sequence)) {
  case TERM_SUSPENDED: return eval_resume(sequence, term_kids(sequence));
  case TERM_INTERVAL: {
    if (term_is_open(sequence) && !is_endless(sequence)) return sequence;
    term low = term_kid(sequence, 0), high = is_endless(sequence) ? nullptr : term_kid(sequence, 1);
    return sequence_cons(low, sequence_interval(int_add(low, term_small(1)), high));
  }
  case TERM_APPEND: {
    budget_descend((struct span){});
    term first = sequence_step(term_kid(sequence, 0));
    return first == term_kid(sequence, 0) ? sequence
                                          : sequence_concat(first, term_kid(sequence, 1));
  }
  default:
    if (!term_is_builtin(sequence, BUILTIN_CONCAT) || !term_has(sequence, TERM_IS_LAZY))
      return sequence;
    budget_descend((struct span){});
    return flatten_exposed(sequence_step(term_kid(sequence, 0)));
  }
}

void sequence_limit_reading(term sequence, size_t passed) {
  budget_poll();
  if (passed > LISTING_LIMIT) collection_refuse(sequence);
  if (passed > LAZY_LIMIT && (term_has(sequence, TERM_IS_LAZY) || is_endless(sequence)))
    error_past_limit("the sequence %s may have no end: the limit is %d items", term_brief(sequence),
                     LAZY_LIMIT);
}

term sequence_expose(term sequence) {
  for (size_t steps = 0; term_kind(sequence) != TERM_CONS; steps++) {
    term next = sequence_step(sequence);
    if (next == sequence) break;
    sequence_limit_reading(sequence, steps);
    sequence = next;
  }
  return sequence;
}

/* Like `sequence_expose`, but an interval is left for the caller to take whole. */
static term expose_lazy(term sequence) {
  for (size_t steps = 0; term_kind(sequence) != TERM_CONS && term_has(sequence, TERM_IS_LAZY);
       steps++) {
    if (term_kind(sequence) == TERM_APPEND && !term_has(term_kid(sequence, 0), TERM_IS_LAZY)) break;
    term next = sequence_step(sequence);
    if (next == sequence) break;
    sequence_limit_reading(sequence, steps);
    sequence = next;
  }
  return sequence;
}

static term endless_error(term sequence) {
  return error_new("the sequence %s has no end", term_brief(sequence));
}

static term part_length(term part) {
  if (term_is_builtin(part, BUILTIN_TAIL))
    return int_subtract(sequence_length(term_kid(part, 0)), term_small(1));
  if (term_kind(part) != TERM_INTERVAL) return STAY(BUILTIN_LENGTH, part);
  if (is_endless(part)) return endless_error(part);
  term low = term_kid(part, 0), high = term_kid(part, 1);
  return term_if(int_at_most(low, high), int_add(int_subtract(high, low), term_small(1)),
                 term_small(0));
}

term sequence_length(term sequence) {
  if (term_kind(sequence) == TERM_CONS && term_is_canonical(sequence))
    return term_small((int64_t)term_size(sequence));
  budget_descend((struct span){});
  term length = term_small(0);
  int64_t cells = 0;
  term rest = expose_lazy(sequence);
  for (; has_spine(rest); rest = expose_lazy(term_kid(rest, 1))) {
    if (term_kind(rest) == TERM_APPEND)
      length = int_add(length, part_length(term_kid(rest, 0)));
    else
      sequence_limit_reading(sequence, (size_t)++cells);
  }
  if (rest != TERM_EMPTY_SEQUENCE) length = int_add(length, part_length(rest));
  return int_add(length, term_small(cells));
}

term sequence_is_empty(term sequence) {
  sequence = sequence_expose(sequence);
  if (sequence == TERM_EMPTY_SEQUENCE) return TERM_TRUE;
  if (term_kind(sequence) == TERM_CONS) return TERM_FALSE;
  if (term_kind(sequence) == TERM_INTERVAL)
    return int_less(term_kid(sequence, 1), term_kid(sequence, 0));
  if (term_kind(sequence) != TERM_APPEND)
    return int_equal(sequence_length(sequence), term_small(0));
  budget_descend((struct span){});
  return logic_and(sequence_is_empty(term_kid(sequence, 0)),
                   sequence_is_empty(term_kid(sequence, 1)));
}

static term take_apart(term sequence, enum builtin part) {
  sequence = sequence_expose(sequence);
  if (term_kind(sequence) == TERM_CONS) return term_kid(sequence, part == BUILTIN_TAIL);
  if (sequence == TERM_EMPTY_SEQUENCE)
    return error_new("the empty sequence has no %s", builtin_name(part));
  return STAY_OPAQUE(part, sequence);
}

term sequence_head(term sequence) { return take_apart(sequence, BUILTIN_HEAD); }
term sequence_tail(term sequence) { return take_apart(sequence, BUILTIN_TAIL); }

static term part_contains(term part, term item) {
  if (term_kind(part) != TERM_INTERVAL) return STAY(BUILTIN_ELEM, item, part);
  return set_member(item,
                    set_range(term_kid(part, 0), is_endless(part) ? nullptr : term_kid(part, 1)));
}

term sequence_contains(term sequence, term item) {
  if (term_is_error(item)) return item;
  struct term_list ways;
  list_start(&ways);
  size_t passed = 0;
  for (term rest = expose_lazy(sequence); rest != TERM_EMPTY_SEQUENCE;
       rest = expose_lazy(term_kid(rest, 1))) {
    term way = term_kind(rest) == TERM_CONS
                   ? term_equal(item, term_kid(rest, 0))
                   : part_contains(has_spine(rest) ? term_kid(rest, 0) : rest, item);
    if (way != TERM_FALSE) list_push(&ways, way);
    if (way == TERM_TRUE || term_is_error(way) || !has_spine(rest)) break;
    sequence_limit_reading(sequence, ++passed);
    if (ways.count > SMALL_COLLECTION && term_has(rest, TERM_IS_LAZY))
      return list_finish(&ways, error_needs_value(way, "how much of a lazy sequence is read"));
  }
  return list_build(&ways, logic_any);
}

/* Neither has a first item to compare with the other's. */
static term is_prefix_at_last(term prefix, term sequence) {
  if (term_is_error(prefix)) return prefix;
  if (prefix == TERM_EMPTY_SEQUENCE) return TERM_TRUE;
  if (term_is_error(sequence)) return sequence;
  if (sequence == TERM_EMPTY_SEQUENCE) return sequence_is_empty(prefix);
  if (prefix == sequence) return TERM_TRUE;
  if (term_kind(sequence) == TERM_APPEND && term_kid(sequence, 0) == prefix) return TERM_TRUE;
  return term_make(TERM_ORDERED, 0, 2, (term[]){prefix, sequence});
}

term sequence_is_prefix(term prefix, term sequence) {
  struct term_list conditions;
  list_start(&conditions);
  for (size_t passed = 0;; passed++) {
    if (prefix == sequence && !term_has(prefix, TERM_HAS_ERROR)) break;
    sequence_limit_reading(prefix, passed);
    prefix = sequence_expose(prefix);
    if (prefix != TERM_EMPTY_SEQUENCE) sequence = sequence_expose(sequence);
    bool both_cells = term_kind(prefix) == TERM_CONS && term_kind(sequence) == TERM_CONS;
    bool same_part = term_kind(prefix) == TERM_APPEND && term_kind(sequence) == TERM_APPEND &&
                     term_kid(prefix, 0) == term_kid(sequence, 0);
    if (!both_cells && !same_part) {
      list_push(&conditions, is_prefix_at_last(prefix, sequence));
      break;
    }
    term equal = term_equal(term_kid(prefix, 0), term_kid(sequence, 0));
    if (equal != TERM_TRUE) list_push(&conditions, equal);
    if (equal == TERM_FALSE || term_is_error(equal)) break;
    prefix = term_kid(prefix, 1);
    sequence = term_kid(sequence, 1);
  }
  return list_build(&conditions, logic_all);
}

term sequence_gather(term sequence, struct term_list *out) {
  for (term rest = expose_lazy(sequence);; rest = expose_lazy(term_kid(rest, 1))) {
    term part = term_kind(rest) == TERM_APPEND ? term_kid(rest, 0) : rest;
    if (is_endless(part)) return endless_error(part);
    if (term_kind(part) == TERM_INTERVAL && !term_is_open(part)) {
      term list = interval_listed(part, LISTING_LIMIT);
      if (!list) collection_refuse(part);
      rest = part == rest ? list : sequence_concat(list, term_kid(rest, 1));
    }
    if (term_kind(rest) != TERM_CONS) return rest;
    sequence_limit_reading(sequence, out->count + 1);
    list_push(out, term_kid(rest, 0));
  }
}

term sequence_items(struct arena *arena, term sequence, term_vec *out) {
  struct term_list items;
  list_start(&items);
  term rest = sequence_gather(sequence, &items);
  VEC_RESERVE(arena, out, out->count + items.count);
  for (size_t i = 0; i < items.count; i++) out->items[out->count++] = items.items[i];
  list_finish(&items, nullptr);
  if (rest == TERM_EMPTY_SEQUENCE) return nullptr;
  return term_is_error(rest) ? rest : error_needs_value(rest, "the length of a sequence");
}
