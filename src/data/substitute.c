#include "data/substitute.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/builtin.h"
#include "data/error.h"
#include "data/eval.h"
#include "data/junction.h"
#include "data/logic.h"
#include "data/polynomial.h"

static term rebuild_sum(size_t count, const term *kids) {
  term error = error_among(count, kids);
  if (error) return error;
  struct term_list sum;
  sum_start(&sum);
  sum_add(&sum, NUMBER_ONE, kids[0]);
  for (size_t i = 1; i < count; i += 2) sum_add(&sum, kids[i], kids[i + 1]);
  return sum_finish(&sum);
}

static term rebuild_product(size_t count, const term *kids) {
  term product = kids[0];
  for (size_t i = 1; i < count; i++) product = int_multiply(product, kids[i]);
  return product;
}

term term_rebuild(term like, const term *kids) {
  size_t count = term_count(like);
  if (count == 0) return like;
  enum term_kind kind = term_kind(like);
  switch (kind) {
  case TERM_TUPLE: return term_tuple(count, kids);
  case TERM_PART:
    return term_tuple_part(kids[0], (size_t)term_small_value(kids[1]),
                           (size_t)term_small_value(kids[2]));
  case TERM_SUM: return rebuild_sum(count, kids);
  case TERM_PRODUCT: return rebuild_product(count, kids);
  case TERM_QUOTIENT: return int_divide(kids[0], kids[1]);
  case TERM_REMAINDER: return int_modulo(kids[0], kids[1]);
  case TERM_NONNEGATIVE: return int_nonnegative(kids[0]);
  case TERM_ZERO: return int_zero(kids[0]);
  case TERM_EQUAL: return term_equal(kids[0], kids[1]);
  case TERM_ORDERED: return term_ordered(kids[0], kids[1], term_number(like) != 0);
  case TERM_NOT: return logic_not(kids[0]);
  case TERM_AND:
  case TERM_OR: return junction_of(kind, count, kids);
  case TERM_IF: return term_if(kids[0], kids[1], kids[2]);
  case TERM_EXISTS: return logic_exists(logic_bound_by(like), kids[0], kids[1]);
  case TERM_RESIDUAL: return eval_resume(like, kids);
  default:
    return kind >= TERM_NIL && kind <= TERM_BUILTIN ? collection_rebuild(like, kids)
                                                    : term_remake(like, kids);
  }
}

struct rewriting {
  const struct substitution *substitution;
  unsigned flags; /* of the variables that it may replace */
  struct walk_memo memo;
};

static term value_of(term variable, const struct substitution *substitution) {
  size_t position = (size_t)term_number(variable);
  term value = nullptr;
  if (variable->kind == TERM_VARIABLE && position < substitution->variable_count)
    value = substitution->variables[position];
  else if (variable->kind == TERM_CHOSEN && position < substitution->chosen_count)
    value = substitution->chosen[position];
  for (size_t i = 0; !value && i < substitution->pair_count; i++)
    if (substitution->from[i] == variable) value = substitution->to[i];
  return value ? value : variable;
}

static term rewrite_compound(term t, struct rewriting *rewriting);

static inline term rewrite(term t, struct rewriting *rewriting) {
  if (!term_has(t, rewriting->flags)) return t;
  return t->count == 0 ? value_of(t, rewriting->substitution) : rewrite_compound(t, rewriting);
}

/* The bound variable is renamed first, so that it is neither replaced nor captures anything. */
static term rewrite_exists(term exists, struct rewriting *rewriting) {
  term fresh = store_fresh_variable();
  term domain = rewrite(term_kid(exists, 0), rewriting);
  term condition = term_replace(term_kid(exists, 1), logic_bound_by(exists), fresh);
  term rewritten = rewrite(condition, rewriting);
  if (rewritten == condition && domain == term_kid(exists, 0)) return exists;
  return logic_exists(fresh, domain, rewritten);
}

/* The whole, if the newest of its rewritten kids settles it; the rest are then never evaluated. */
static term settled_by(term t, const struct term_list *kids, struct rewriting *rewriting) {
  term newest = kids->items[kids->count - 1];
  if (is_junction(t)) return newest == junction_decider(term_kind(t)) ? newest : nullptr;
  if (t->kind != TERM_IF || kids->count > 1) return nullptr;
  if (term_kind(newest) == TERM_BOOL)
    return rewrite(term_kid(t, newest == TERM_TRUE ? 1 : 2), rewriting);
  return term_is_error(newest) ? newest : nullptr;
}

static term rewrite_kids(term t, struct rewriting *rewriting) {
  struct term_list kids;
  list_start(&kids);
  bool changed = false;
  for (size_t i = 0; i < t->count; i++) {
    list_push(&kids, rewrite(t->kids[i], rewriting));
    if (kids.items[i] == t->kids[i]) continue;
    changed = true;
    term settled = settled_by(t, &kids, rewriting);
    if (settled) return list_finish(&kids, settled);
  }
  return list_finish(&kids, changed ? term_rebuild(t, kids.items) : t);
}

static term rewrite_compound(term t, struct rewriting *rewriting) {
  term result = memo_find(&rewriting->memo, t);
  if (result) return result;
  budget_descend((struct span){});
  result = t->kind == TERM_EXISTS ? rewrite_exists(t, rewriting) : rewrite_kids(t, rewriting);
  memo_add(&rewriting->memo, t, result);
  return result;
}

void terms_substitute(term *items, size_t count, const struct substitution *substitution) {
  struct rewriting rewriting = {.substitution = substitution};
  if (substitution->variable_count) rewriting.flags |= TERM_HAS_VARIABLE;
  if (substitution->chosen_count) rewriting.flags |= TERM_HAS_CHOSEN;
  for (size_t i = 0; i < substitution->pair_count; i++)
    rewriting.flags |= substitution->from[i]->flags & TERM_IS_OPEN;
  for (size_t i = 0; i < count; i++)
    if (items[i]) items[i] = rewrite(items[i], &rewriting);
  memo_free(&rewriting.memo);
}

term term_substitute(term t, const struct substitution *substitution) {
  terms_substitute(&t, 1, substitution);
  return t;
}

term term_replace(term t, term variable, term value) {
  if (variable == value) return t;
  return term_substitute(t,
                         &(struct substitution){.from = &variable, .to = &value, .pair_count = 1});
}
