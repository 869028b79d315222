/* What a node's kind and kids show about it. */
#include "base/budget.h"
#include "data/dot.h"
#include "data/store.h"
#include "types/builtins.h"

/* What speaks of a value itself, and so does not pass to a fact about that value. */
enum { SHAPE_FLAGS = TERM_IS_STRUCTURAL | TERM_IS_LAZY };

static enum term_sort builtin_sort(enum builtin builtin) {
  switch (builtin) {
  case BUILTIN_CARD:
  case BUILTIN_LENGTH:
  case BUILTIN_COUNT: return SORT_INTEGER;
  case BUILTIN_MEMBER:
  case BUILTIN_EMPTY:
  case BUILTIN_IS_NULL:
  case BUILTIN_ELEM:
  case BUILTIN_MAP_MEMBER: return SORT_BOOLEAN;
  case BUILTIN_TO_SEQ:
  case BUILTIN_TAIL:
  case BUILTIN_CONCAT:
  case BUILTIN_SHOW:
  case BUILTIN_MAP_TO_LIST: return SORT_SEQUENCE;
  case BUILTIN_EMPTY_MAP:
  case BUILTIN_MAP_FROM_LIST:
  case BUILTIN_MAP_UPDATE:
  case BUILTIN_MAP_DELETE:
  case BUILTIN_MAP_UPDATE_MULTIPLE: return SORT_MAP;
  case BUILTIN_HEAD:
  case BUILTIN_ERROR:
  case BUILTIN_MAP_LOOKUP: return SORT_UNKNOWN;
  default: return SORT_SET;
  }
}

static enum term_sort operator_sort(term t) {
  enum term_kind kind = term_kind(t);
  if (kind == TERM_INT || (kind >= TERM_SUM && kind <= TERM_REMAINDER)) return SORT_INTEGER;
  if (kind == TERM_BOOL || kind == TERM_EXISTS || kind == TERM_IS ||
      (kind >= TERM_NONNEGATIVE && kind <= TERM_OR))
    return SORT_BOOLEAN;
  if ((kind >= TERM_NIL && kind <= TERM_INTERVAL) || kind == TERM_SUSPENDED) return SORT_SEQUENCE;
  if (kind >= TERM_SET && kind <= TERM_DOTS) return SORT_SET;
  if (kind == TERM_MAP) return SORT_MAP;
  return kind == TERM_BUILTIN ? builtin_sort((enum builtin)term_number(t)) : SORT_UNKNOWN;
}

enum term_sort term_evident_sort(term t) {
  for (; term_kind(t) == TERM_IF; t = term_kid(t, 2)) {
    enum term_sort sort = operator_sort(term_kid(t, 1));
    if (sort != SORT_UNKNOWN) return sort;
  }
  return operator_sort(t);
}

static unsigned builtin_flags(enum builtin builtin) {
  switch (builtin) {
  case BUILTIN_HEAD:
  case BUILTIN_TAIL:
  case BUILTIN_ERROR:
  case BUILTIN_MAP_LOOKUP: return TERM_CAN_FAIL;
  case BUILTIN_INTER_ALL: return TERM_CAN_FAIL | TERM_IS_DESCRIBED;
  case BUILTIN_COUNT: return TERM_HAS_PARAMETER; /* unknown, whatever its set is */
  case BUILTIN_PROC:
  case BUILTIN_EVENTS: return TERM_IS_STRUCTURAL | TERM_IS_DESCRIBED;
  default: return builtin_sort(builtin) == SORT_SET ? TERM_IS_DESCRIBED : 0;
  }
}

static unsigned own_flags(term node) {
  switch (term_kind(node)) {
  case TERM_PARAMETER: return TERM_HAS_PARAMETER;
  case TERM_VARIABLE: return TERM_HAS_VARIABLE;
  case TERM_CHOSEN: return TERM_HAS_CHOSEN;
  case TERM_BOUND: return TERM_HAS_BOUND;
  case TERM_QUOTIENT:
  case TERM_REMAINDER: return term_kind(node->kids[1]) == TERM_INT ? 0 : TERM_CAN_FAIL;
  case TERM_INTERVAL: return TERM_IS_DESCRIBED | (node->count == 1 ? TERM_IS_STRUCTURAL : 0);
  case TERM_RANGE:
  case TERM_DATATYPE:
  case TERM_PRODUCTIONS:
  case TERM_TUPLES: return TERM_IS_DESCRIBED;
  case TERM_DOTS: return TERM_IS_DESCRIBED | TERM_IS_STRUCTURAL;
  case TERM_SYMBOL: {
    const struct symbol *symbol = term_symbol(node);
    return !symbol->datatype || node->count < symbol->arity ? TERM_IS_STRUCTURAL : 0;
  }
  case TERM_FIELD: return TERM_CAN_FAIL;
  /* With known operands, it is a parameter in its body that keeps it from a value. */
  case TERM_RESIDUAL: return TERM_CAN_FAIL | (term_is_open(node) ? 0 : TERM_HAS_PARAMETER);
  case TERM_BUILTIN: return builtin_flags((enum builtin)term_number(node));
  case TERM_SUSPENDED: return TERM_IS_STRUCTURAL | TERM_IS_LAZY;
  case TERM_DOT:
  case TERM_FUNCTION:
  case TERM_PRIMITIVE:
  case TERM_CALL:
  case TERM_PROCESS:
  case TERM_MACHINE: return TERM_IS_STRUCTURAL;
  case TERM_ERROR: return TERM_HAS_ERROR | TERM_CAN_FAIL;
  default: return 0;
  }
}

/* Whether only its missing fields make a prefix structural. */
static bool completes_to_data(term prefix) {
  if (!term_has(prefix, TERM_IS_STRUCTURAL)) return true;
  if (term_kind(prefix) != TERM_SYMBOL || !term_symbol(prefix)->datatype) return false;
  for (size_t i = 0; i < prefix->count; i++)
    if (!completes_to_data(prefix->kids[i])) return false;
  return true;
}

/* One bit for each number of a free TERM_BOUND. The fresh ones share a bit that nothing clears. */
static int64_t free_bound_bits(term t, struct walk_memo *memo) {
  enum { FRESH_BIT = 60 };
  if (!term_has(t, TERM_HAS_BOUND)) return 0;
  if (t->kind == TERM_BOUND)
    return INT64_C(1) << (term_number(t) < 0 || term_number(t) > FRESH_BIT ? FRESH_BIT
                                                                           : term_number(t));
  term known = memo_find(memo, t);
  if (known) return term_small_value(known);
  budget_descend((struct span){});
  int64_t bits = 0;
  for (size_t i = t->count; i-- > 0;) {
    bits |= free_bound_bits(t->kids[i], memo);
    if (t->kind == TERM_EXISTS && i == 1 && term_number(t) < FRESH_BIT)
      bits &= ~(INT64_C(1) << term_number(t));
  }
  memo_add(memo, t, term_small(bits));
  return bits;
}

/* A quantified condition is no value, so one with no other variable counts as open by its own. */
static bool binds_all(term exists) {
  if (!term_has(exists, TERM_IS_OPEN & ~TERM_HAS_BOUND)) return false;
  struct walk_memo memo = {};
  int64_t bits = free_bound_bits(exists, &memo);
  memo_free(&memo);
  return bits == 0;
}

/* The flags of its kids that a node does not take. */
static unsigned withheld_flags(term node) {
  switch (term_kind(node)) {
  case TERM_EXISTS: return SHAPE_FLAGS | (binds_all(node) ? TERM_HAS_BOUND : 0);
  case TERM_RESIDUAL:
  case TERM_ERROR: return SHAPE_FLAGS;
  case TERM_PRODUCTIONS:
    for (size_t i = 0; i < node->count; i++)
      if (!completes_to_data(node->kids[i])) return 0;
    return TERM_IS_STRUCTURAL;
  default: {
    enum term_sort sort = operator_sort(node);
    return sort == SORT_INTEGER || sort == SORT_BOOLEAN ? SHAPE_FLAGS : 0;
  }
  }
}

void term_describe(struct term *node) {
  uint64_t size = 1;
  for (size_t i = 0; i < node->count; i++) {
    if (!term_is_small(node->kids[i])) node->flags |= node->kids[i]->flags;
    size += term_size(node->kids[i]);
  }
  if (node->kind == TERM_CONS)
    size = 1 + (term_kind(node->kids[1]) == TERM_CONS ? term_size(node->kids[1]) : 0);
  if (node->flags) node->flags &= (uint16_t)~withheld_flags(node);
  node->flags |= (uint16_t)own_flags(node);
  node->size = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
}
