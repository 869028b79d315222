/* A code does not show its type: 0 may be false, or a coded value. So a function on codes stands
 * for a polymorphic operator only where an argument settles the type, as that of `head` does.
 * Cells and tuples are constants, known by their parts. */
#include "data/smt_data.h"

#include "data/dot.h"
#include "data/equality.h"
#include "data/sequence.h"
#include "data/set.h"
#include "data/store.h"
#include "types/builtins.h"

/* Larger sets and constructions are not taken apart. */
enum { LARGEST_EXPANDED = 256 };

static Z3_ast apply_builtin(struct smt *smt, enum builtin builtin, Z3_ast argument) {
  return smt_apply(smt, term_small(builtin), 1, &argument);
}

static Z3_ast code_of(struct smt *smt, term value) {
  term code = map_get(&smt->codes, value);
  if (!code) {
    code = term_small((int64_t)smt->coded.count);
    VEC_PUSH(smt->arena, &smt->coded, value);
    map_put(&smt->codes, value, code);
  }
  return smt_number(smt, term_small_value(code));
}

static Z3_ast is_empty(struct smt *smt, Z3_ast sequence) {
  return smt_equal(smt, sequence, code_of(smt, TERM_EMPTY_SEQUENCE));
}

static Z3_ast length_of(struct smt *smt, Z3_ast sequence) {
  Z3_ast length = apply_builtin(smt, BUILTIN_LENGTH, sequence), zero = smt_number(smt, 0);
  smt_assume(smt, smt_at_most(smt, zero, length));
  smt_assume(smt, smt_equal(smt, smt_equal(smt, length, zero), is_empty(smt, sequence)));
  return length;
}

static Z3_ast tail_of(struct smt *smt, Z3_ast sequence) {
  Z3_ast tail = apply_builtin(smt, BUILTIN_TAIL, sequence);
  Z3_ast addends[] = {length_of(smt, tail), smt_number(smt, 1)};
  Z3_ast longer = smt_keep(smt, Z3_mk_add(smt->context, 2, addends));
  Z3_ast shrinks = smt_equal(smt, length_of(smt, sequence), longer);
  smt_assume(smt, smt_any(smt, 2, (Z3_ast[]){is_empty(smt, sequence), shrinks}));
  return tail;
}

/* What stands for a failure is new each time, since empty sequences of all types have one code. */
static Z3_ast head_of(struct smt *smt, Z3_ast sequence) {
  Z3_ast head = apply_builtin(smt, BUILTIN_HEAD, sequence), failed = smt_constant(smt);
  return smt_if(smt, is_empty(smt, sequence), failed, head);
}

static Z3_ast field_of(struct smt *smt, Z3_ast value, const struct symbol *symbol, size_t index) {
  term name = term_binary(TERM_TUPLE, symbol_term(symbol), term_small((int64_t)index));
  return smt_apply(smt, name, 1, &value);
}

static Z3_ast item_of(struct smt *smt, Z3_ast tuple, size_t index) {
  return smt_apply(smt, term_unary(TERM_TUPLE, term_small((int64_t)index)), 1, &tuple);
}

/* A value has one of its type's tags, and a constructor with no fields makes just one value. */
static Z3_ast tag_of(struct smt *smt, Z3_ast value, const struct datatype *datatype) {
  Z3_ast tag = smt_apply(smt, term_make_at(TERM_DATATYPE, datatype, 0, nullptr), 1, &value);
  if (!map_add2(&smt->applications, tag, datatype)) return tag;
  Z3_ast *cases = ARENA_ARRAY(smt->arena, Z3_ast, datatype->count);
  for (size_t i = 0; i < datatype->count; i++) {
    const struct symbol *constructor = datatype->constructors[i];
    cases[i] = smt_equal(smt, tag, smt_number(smt, constructor->order));
    if (constructor->arity > 0) continue;
    Z3_ast is_it = smt_equal(smt, value, code_of(smt, symbol_term(constructor)));
    smt_assume(smt, smt_equal(smt, cases[i], is_it));
  }
  smt_assume(smt, smt_any(smt, datatype->count, cases));
  return tag;
}

static Z3_ast is_made_by(struct smt *smt, Z3_ast value, const struct symbol *constructor) {
  Z3_ast tag = tag_of(smt, value, constructor->datatype);
  return smt_equal(smt, tag, smt_number(smt, constructor->order));
}

static bool is_expanded(term t) { return pattern_has_parts(t) && term_size(t) <= LARGEST_EXPANDED; }

static Z3_ast part_of(struct smt *smt, Z3_ast value, term pattern, size_t index) {
  if (term_kind(pattern) == TERM_TUPLE) return item_of(smt, value, index);
  if (term_kind(pattern) == TERM_SYMBOL) return field_of(smt, value, term_symbol(pattern), index);
  return index == 0 ? apply_builtin(smt, BUILTIN_HEAD, value) : tail_of(smt, value);
}

/* That `value` has the shape and the parts of `pattern`. */
static Z3_ast matches(struct smt *smt, Z3_ast value, term pattern) {
  Z3_ast *parts = ARENA_ARRAY(smt->arena, Z3_ast, term_count(pattern) + 1);
  size_t count = 0;
  for (; count < term_count(pattern); count++) {
    Z3_ast part = part_of(smt, value, pattern, count);
    parts[count] = smt_equal(smt, part, smt_value(smt, term_kid(pattern, count)));
  }
  if (term_kind(pattern) == TERM_SYMBOL)
    parts[count++] = is_made_by(smt, value, term_symbol(pattern));
  if (term_kind(pattern) == TERM_CONS) parts[count++] = smt_not(smt, is_empty(smt, value));
  return smt_all(smt, count, parts);
}

static Z3_ast *values_of(struct smt *smt, term t) {
  Z3_ast *values = ARENA_ARRAY(smt->arena, Z3_ast, term_count(t));
  for (size_t i = 0; i < term_count(t); i++) values[i] = smt_value(smt, term_kid(t, i));
  return values;
}

static Z3_ast construction(struct smt *smt, term t) {
  Z3_ast value = term_is_canonical(t) ? code_of(smt, t) : smt_constant(smt);
  if (is_expanded(t)) smt_assume(smt, matches(smt, value, t));
  if (is_expanded(t) && term_kind(t) == TERM_SYMBOL && term_count(t) > 0) {
    Z3_ast made = smt_apply(smt, symbol_term(term_symbol(t)), term_count(t), values_of(smt, t));
    smt_assume(smt, smt_equal(smt, value, made));
  }
  if (term_evident_sort(t) == SORT_SEQUENCE && !term_has(t, TERM_IS_STRUCTURAL | TERM_CAN_FAIL)) {
    /* Its length may be given in terms of itself. */
    map_put(&smt->values, t, value);
    Z3_ast length = length_of(smt, value);
    smt_assume(smt, smt_equal(smt, length, smt_value(smt, sequence_length(t))));
  }
  return value;
}

/* A function of the operands that are plainly integers. The others are part of its name. */
static Z3_ast uninterpreted(struct smt *smt, term t) {
  term *others = ARENA_ARRAY(smt->arena, term, term_count(t));
  Z3_ast *arguments = ARENA_ARRAY(smt->arena, Z3_ast, term_count(t));
  size_t count = 0;
  for (size_t i = 0; i < term_count(t); i++) {
    bool is_integer = term_evident_sort(term_kid(t, i)) == SORT_INTEGER;
    others[i] = is_integer ? term_small(0) : term_kid(t, i);
    if (is_integer) arguments[count++] = smt_value(smt, term_kid(t, i));
  }
  return count ? smt_apply(smt, term_remake(t, others), count, arguments) : smt_constant(smt);
}

static Z3_ast builtin_value(struct smt *smt, term t) {
  switch (term_number(t)) {
  case BUILTIN_LENGTH: return length_of(smt, smt_value(smt, term_kid(t, 0)));
  case BUILTIN_HEAD: return head_of(smt, smt_value(smt, term_kid(t, 0)));
  case BUILTIN_TAIL: return tail_of(smt, smt_value(smt, term_kid(t, 0)));
  default: break;
  }
  Z3_ast value = uninterpreted(smt, t);
  if (term_evident_sort(t) == SORT_INTEGER)
    smt_assume(smt, smt_at_most(smt, smt_number(smt, 0), value));
  return value;
}

Z3_ast smt_data_value(struct smt *smt, term t) {
  switch (term_kind(t)) {
  case TERM_BUILTIN: return builtin_value(smt, t);
  case TERM_RESIDUAL: return uninterpreted(smt, t);
  case TERM_FIELD:
    return field_of(smt, smt_value(smt, term_kid(t, 0)), term_symbol(t),
                    (size_t)term_small_value(term_kid(t, 1)));
  case TERM_PART:
    return item_of(smt, smt_value(smt, term_kid(t, 0)), (size_t)term_small_value(term_kid(t, 1)));
  default: return construction(smt, t);
  }
}

static Z3_ast equation(struct smt *smt, term left, term right) {
  Z3_ast value = smt_value(smt, left);
  Z3_ast equal = smt_equal(smt, value, smt_value(smt, right));
  if (is_expanded(right)) smt_assume(smt, smt_equal(smt, equal, matches(smt, value, right)));
  return equal;
}

/* A sequence over a set has its head in that set, and its tail is such a sequence too. */
static void assume_items(struct smt *smt, Z3_ast is_member, term sequence, term set) {
  Z3_ast value = smt_value(smt, sequence);
  Z3_ast arguments[] = {tail_of(smt, value), smt_value(smt, set)};
  Z3_ast rest = smt_apply(smt, term_small(BUILTIN_MEMBER), 2, arguments);
  term head_fits = set_member(sequence_head(sequence), term_kid(set, 0));
  if (term_is_error(head_fits)) return;
  Z3_ast parts[] = {smt_condition(smt, head_fits), smt_equal(smt, rest, smt_number(smt, 1))};
  Z3_ast fit = smt_all(smt, 2, parts);
  smt_assume(smt,
             smt_equal(smt, is_member, smt_any(smt, 2, (Z3_ast[]){is_empty(smt, value), fit})));
}

static Z3_ast membership(struct smt *smt, term item, term set) {
  Z3_ast value = smt_value(smt, item);
  enum term_kind kind = term_kind(set);
  bool is_listed = (kind == TERM_SET || kind == TERM_ITEMS) && term_count(set) <= LARGEST_EXPANDED;
  if (!is_listed && kind != TERM_RANGE) {
    Z3_ast arguments[] = {value, smt_value(smt, set)};
    Z3_ast holds = smt_apply(smt, term_small(BUILTIN_MEMBER), 2, arguments);
    Z3_ast is_member = smt_equal(smt, holds, smt_number(smt, 1));
    if (kind == TERM_BUILTIN && term_number(set) == BUILTIN_SEQUENCES)
      assume_items(smt, is_member, item, set);
    return is_member;
  }
  Z3_ast *parts = ARENA_ARRAY(smt->arena, Z3_ast, term_count(set));
  for (size_t i = 0; i < term_count(set); i++) {
    if (is_listed) {
      parts[i] = equation(smt, item, term_kid(set, i));
    } else {
      Z3_ast end = smt_value(smt, term_kid(set, i));
      parts[i] = i == 0 ? smt_at_most(smt, end, value) : smt_at_most(smt, value, end);
    }
  }
  return (is_listed ? smt_any : smt_all)(smt, term_count(set), parts);
}

Z3_ast smt_data_condition(struct smt *smt, term t) {
  if (term_kind(t) == TERM_EQUAL) return equation(smt, term_kid(t, 0), term_kid(t, 1));
  if (term_kind(t) == TERM_IS && term_symbol(t)->datatype)
    return is_made_by(smt, smt_value(smt, term_kid(t, 0)), term_symbol(t));
  if (term_kind(t) == TERM_BUILTIN && term_number(t) == BUILTIN_MEMBER)
    return membership(smt, term_kid(t, 0), term_kid(t, 1));
  return nullptr;
}
