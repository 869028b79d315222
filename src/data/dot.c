#include "data/dot.h"

#include "base/budget.h"
#include "data/collection.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"

term symbol_term(const struct symbol *symbol) {
  return term_make_at(TERM_SYMBOL, symbol, 0, nullptr);
}

bool dot_is_complete(term value) {
  while (term_has(value, TERM_IS_STRUCTURAL) &&
         (term_kind(value) == TERM_SYMBOL || term_kind(value) == TERM_DOT)) {
    if (term_kind(value) == TERM_SYMBOL && term_count(value) < term_symbol(value)->arity)
      return false;
    if (term_count(value) == 0) break;
    value = term_last_kid(value);
  }
  return true;
}

/* `like` with its first `kept` kids, and then `last`. */
static term with_last(term like, size_t kept, term last) {
  struct term_list kids;
  list_start(&kids);
  list_append(&kids, kept, term_kids(like));
  list_push(&kids, last);
  return list_finish(&kids,
                     term_kind(like) == TERM_DOT
                         ? term_make(TERM_DOT, 0, kids.count, kids.items)
                         : term_make_at(TERM_SYMBOL, term_symbol(like), kids.count, kids.items));
}

static term set_field(term prefix, size_t index, term value) {
  const struct symbol *symbol = term_symbol(prefix);
  term result = with_last(prefix, index, value);
  if (!dot_is_complete(value)) return result;
  term declared = symbol_field(symbol, index);
  if (term_is_open(value) && !term_is_error(declared)) return result;
  term allowed = set_member(value, declared);
  if (term_is_error(allowed)) return allowed;
  if (allowed != TERM_FALSE) return result;
  return error_new("%s is not a valid %s: field %zu of '%s' is %s, which is not in %s",
                   term_brief(result), symbol->datatype ? "value" : "event", index + 1,
                   symbol->name, term_brief(value), term_brief(declared));
}

/* `value` is no TERM_DOT. */
static term extend(term left, term value) {
  if (dot_is_complete(left))
    return term_kind(left) == TERM_DOT ? with_last(left, term_count(left), value)
                                       : term_make(TERM_DOT, 0, 2, (term[]){left, value});
  size_t count = term_count(left);
  if (count == 0 || dot_is_complete(term_kid(left, count - 1)))
    return set_field(left, count, value);
  budget_descend((struct span){});
  term last = extend(term_kid(left, count - 1), value);
  if (term_is_error(last)) return last;
  return term_kind(left) == TERM_DOT ? with_last(left, count - 1, last)
                                     : set_field(left, count - 1, last);
}

term dot(term left, term right) {
  left = strict_value(left);
  if (term_is_error(left)) return left;
  right = strict_value(right);
  if (term_is_error(right)) return right;
  if (term_kind(right) != TERM_DOT) return extend(left, right);
  for (size_t i = 0; i < term_count(right) && !term_is_error(left); i++)
    left = extend(left, term_kid(right, i));
  return left;
}

term dot_is(term value, const struct symbol *constructor) {
  if (term_is_error(value)) return value;
  if (term_kind(value) == TERM_SYMBOL) return term_bool(term_symbol(value) == constructor);
  if (!constructor->datatype || term_kind(value) == TERM_DOT) return TERM_FALSE;
  if (constructor->datatype->count == 1) return TERM_TRUE;
  if (constructor->arity == 0) return term_equal(value, symbol_term(constructor));
  return term_make_at(TERM_IS, constructor, 1, &value);
}

term dot_field(term value, const struct symbol *constructor, size_t index) {
  if (term_is_error(value)) return value;
  if (term_is_open(value) && term_kind(value) != TERM_SYMBOL)
    return term_make_at(TERM_FIELD, constructor, 2, (term[]){value, term_small((int64_t)index)});
  if (dot_is(value, constructor) == TERM_TRUE && index < term_count(value))
    return term_kid(value, index);
  return error_new("%s does not match the pattern for '%s'", term_brief(value), constructor->name);
}

/* `value` and `prefix` are both TERM_DOTs, or else `value` is made by the prefix's symbol. */
static term match_parts(struct arena *arena, term value, term prefix, term_vec *rest) {
  bool is_known = term_kind(value) == term_kind(prefix);
  const struct symbol *symbol = is_known ? nullptr : term_symbol(prefix);
  size_t count = is_known ? term_count(value) : symbol->arity;
  if (count < term_count(prefix)) return TERM_FALSE;
  term condition = TERM_TRUE;
  for (size_t i = 0; i < count && condition != TERM_FALSE; i++) {
    term part = is_known ? term_kid(value, i) : dot_field(value, symbol, i);
    if (i < term_count(prefix))
      condition = logic_and(condition, dot_match_prefix(arena, part, term_kid(prefix, i), rest));
    else
      VEC_PUSH(arena, rest, part);
  }
  return condition;
}

term dot_match_prefix(struct arena *arena, term value, term prefix, term_vec *rest) {
  if (term_is_error(value)) return value;
  if (term_is_error(prefix)) return prefix;
  budget_descend((struct span){});
  if (term_kind(value) == TERM_DOT) {
    if (term_kind(prefix) != TERM_DOT) prefix = term_make(TERM_DOT, 0, 1, &prefix);
    return match_parts(arena, value, prefix, rest);
  }
  if (dot_is_complete(prefix)) return term_equal(value, prefix);
  if (term_kind(prefix) == TERM_DOT) return TERM_FALSE;
  term made_so = dot_is(value, term_symbol(prefix));
  if (made_so == TERM_FALSE) return made_so;
  return logic_and(made_so, match_parts(arena, value, prefix, rest));
}

/* The conditions on the constructors that an open value shows, wherever they stand in it. */
static void gather_conditions(term value, struct term_list *conditions) {
  for (; term_kind(value) == TERM_CONS && term_is_open(value); value = term_kid(value, 1))
    gather_conditions(term_kid(value, 0), conditions);
  enum term_kind kind = term_kind(value);
  bool shows_parts = kind == TERM_SYMBOL || kind == TERM_DOT || kind == TERM_TUPLE ||
                     kind == TERM_ITEMS || kind == TERM_MAP || kind == TERM_APPEND;
  if (!shows_parts) return;
  budget_descend((struct span){});
  for (size_t i = 0; i < term_count(value); i++) {
    term part = term_kid(value, i);
    if (term_is_open(part)) gather_conditions(part, conditions);
    if (kind != TERM_SYMBOL || !dot_is_complete(part)) continue;
    term declared = symbol_field(term_symbol(value), i);
    if (term_is_open(part) || term_is_open(declared))
      list_push(conditions, set_member(part, declared));
  }
}

term dot_well_formed(term event) {
  if (term_is_error(event)) return event;
  struct term_list conditions;
  list_start(&conditions);
  gather_conditions(event, &conditions);
  return list_build(&conditions, logic_all);
}
