/* Matching patterns. Against an open value the answer is a condition, and each variable gets an
 * expression that is defined where that condition holds. */
#include "data/arithmetic.h"
#include "data/builtin.h"
#include "data/frame.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"

#include <alloca.h>

static bool has_failed(term condition) {
  return condition == TERM_FALSE || term_is_error(condition);
}

static term both(term condition, term next) {
  if (condition == TERM_TRUE || error_needed(next)) return next;
  return next == TERM_TRUE ? condition : logic_and(condition, next);
}

static term and_match(term condition, const struct code *pattern, term value, struct frame *frame) {
  return has_failed(condition) ? condition : both(condition, pattern_match(pattern, value, frame));
}

static term match_tuple(const struct code *pattern, term value, struct frame *frame) {
  term condition = TERM_TRUE;
  for (uint32_t i = 0; i < pattern->count; i++)
    condition =
        and_match(condition, pattern->kids[i], term_tuple_part(value, i, pattern->count), frame);
  return condition;
}

static term match_set(const struct code *pattern, term value, struct frame *frame) {
  if (!pattern->count) return set_is_empty(value);
  term single = int_equal(builtin_apply(BUILTIN_CARD, &value), term_small(1));
  if (has_failed(single)) return single;
  return and_match(single, pattern->kids[0], sequence_head(builtin_apply(BUILTIN_TO_SEQ, &value)),
                   frame);
}

/* The part of unknown length and the items after it. */
static term match_ending(const struct code *pattern, term rest, struct frame *frame) {
  size_t open = pattern->number, after = pattern->count - open - 1;
  if (!after) return pattern_match(pattern->kids[open], rest, frame);
  struct arena *scratch = arena_new(term_store_arena());
  term_vec items = {};
  term condition = sequence_items(scratch, rest, &items);
  if (!condition) condition = term_bool(items.count >= after);
  if (condition == TERM_TRUE) {
    size_t middle = items.count - after;
    condition = pattern_match(pattern->kids[open], sequence_of(middle, items.items), frame);
    for (size_t i = 0; i < after; i++)
      condition = and_match(condition, pattern->kids[open + 1 + i], items.items[middle + i], frame);
  }
  arena_free(scratch);
  return condition;
}

static term match_sequence(const struct code *pattern, term rest, struct frame *frame) {
  term condition = TERM_TRUE;
  for (uint32_t i = 0; i < pattern->number; i++) {
    if (term_kind(rest) == TERM_CONS) {
      condition = and_match(condition, pattern->kids[i], term_kid(rest, 0), frame);
      rest = term_kid(rest, 1);
    } else {
      condition = both(condition, logic_not(sequence_is_empty(rest)));
      if (has_failed(condition)) return condition;
      condition = and_match(condition, pattern->kids[i], sequence_head(rest), frame);
      rest = sequence_tail(rest);
    }
    if (has_failed(condition)) return condition;
  }
  if (pattern->number == pattern->count) return both(condition, sequence_is_empty(rest));
  return both(condition, match_ending(pattern, rest, frame));
}

/* The values that are still to be matched, first to last. */
struct pending {
  term value;
  const struct pending *next;
};

static const struct pending *push_all(struct pending *cells, const term *values, size_t count,
                                      const struct pending *rest) {
  while (count--) {
    cells[count] = (struct pending){values[count], rest};
    rest = &cells[count];
  }
  return rest;
}

static term match_pieces(const struct code *pattern, uint32_t first, const struct pending *pending,
                         struct frame *frame);

static term match_symbol(const struct code *pattern, uint32_t index, const struct pending *pending,
                         struct frame *frame) {
  const struct symbol *symbol = term_symbol(pattern->kids[index]->constant);
  term value = pending->value;
  bool is_known = term_kind(value) == TERM_SYMBOL;
  if (term_is_error(value)) return value;
  if (!is_known && (!term_is_open(value) || !symbol->datatype)) return TERM_FALSE;
  term condition = is_known ? term_bool(term_symbol(value) == symbol) : dot_is(value, symbol);
  if (has_failed(condition)) return condition;
  size_t count = is_known ? term_count(value) : symbol->arity;
  term *fields = alloca((count + 1) * sizeof(term));
  for (size_t i = 0; i < count; i++)
    fields[i] = is_known ? term_kid(value, i) : dot_field(value, symbol, i);
  struct pending *cells = alloca((count + 1) * sizeof *cells);
  return both(condition, match_pieces(pattern, index + 1,
                                      push_all(cells, fields, count, pending->next), frame));
}

/* A piece takes one value, but one side of `@@` may itself be dotted. */
static size_t values_spanned(const struct code *piece) {
  if (piece->kind == PATTERN_BOTH) {
    size_t left = values_spanned(piece->kids[0]), right = values_spanned(piece->kids[1]);
    return left > right ? left : right;
  }
  if (piece->kind != PATTERN_DOTS) return 1;
  size_t values = 0, fields = 0;
  for (uint32_t i = 0; i < piece->count; i++) {
    values += values_spanned(piece->kids[i]);
    if (piece->kids[i]->kind == PATTERN_SYMBOL)
      fields += term_symbol(piece->kids[i]->constant)->arity;
  }
  return values > fields ? values - fields : 1;
}

static term match_pieces(const struct code *pattern, uint32_t first, const struct pending *pending,
                         struct frame *frame) {
  if (first == pattern->count || !pending) return term_bool(first == pattern->count && !pending);
  const struct code *piece = pattern->kids[first];
  if (piece->kind == PATTERN_SYMBOL) return match_symbol(pattern, first, pending, frame);
  term value = pending->value;
  size_t wanted = first + 1 == pattern->count ? SIZE_MAX : values_spanned(piece);
  for (; wanted > 1 && pending->next; wanted--) {
    pending = pending->next;
    value = dot(value, pending->value);
  }
  term condition = pattern_match(piece, value, frame);
  if (has_failed(condition)) return condition;
  return both(condition, match_pieces(pattern, first + 1, pending->next, frame));
}

static term match_dots(const struct code *pattern, term value, struct frame *frame) {
  bool is_dotted = term_kind(value) == TERM_DOT;
  size_t count = is_dotted ? term_count(value) : 1;
  struct pending *cells = alloca(count * sizeof *cells);
  return match_pieces(
      pattern, 0, push_all(cells, is_dotted ? term_kids(value) : &value, count, nullptr), frame);
}

term pattern_match(const struct code *pattern, term value, struct frame *frame) {
  if (pattern->kind == PATTERN_BIND)
    frame->areas[AREA_LOCALS][pattern->number] = (struct slot){.value = value};
  if (pattern->kind == PATTERN_BIND || pattern->kind == PATTERN_ANY) return TERM_TRUE;
  if (term_is_error(value)) return value;
  switch (pattern->kind) {
  case PATTERN_EQUAL: {
    term constant = eval_code(pattern->kids[0], frame);
    return term_kind(constant) == TERM_INT ? int_equal(value, constant)
                                           : term_equal(value, constant);
  }
  case PATTERN_BOTH:
    return and_match(pattern_match(pattern->kids[0], value, frame), pattern->kids[1], value, frame);
  case PATTERN_TUPLE: return match_tuple(pattern, value, frame);
  case PATTERN_SET: return match_set(pattern, value, frame);
  case PATTERN_SEQUENCE: return match_sequence(pattern, value, frame);
  default: return match_dots(pattern, value, frame);
  }
}

term pattern_run(struct routine *routine, term value, struct arena *arena, term_vec *values) {
  struct slot *locals = ARENA_ARRAY(arena, struct slot, routine->local_count);
  struct frame frame = {.areas = {[AREA_LOCALS] = locals}, .routine = routine};
  term condition = pattern_match(routine->code, value, &frame);
  for (uint32_t i = 0; i < routine->local_count; i++)
    VEC_PUSH(arena, values,
             has_failed(condition) ? error_new("the pattern does not match") : locals[i].value);
  return condition;
}
