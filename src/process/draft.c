/* Joining labels: an output meeting an input fixes its choice, and two outputs give a guard. */
#include "data/dot.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"
#include "data/substitute.h"
#include "process/label.h"

struct draft draft_new(struct arena *arena) {
  return (struct draft){.arena = arena, .guard = TERM_TRUE};
}

term draft_choose(struct draft *draft, const char *name, term domain) {
  VEC_PUSH(draft->arena, &draft->choices, (struct choice){name, domain});
  VEC_PUSH(draft->arena, &draft->fixed, nullptr);
  return term_chosen(draft->outer + draft->choices.count - 1);
}

void draft_require(struct draft *draft, term condition) {
  if (condition != TERM_TRUE) draft->guard = logic_and(draft->guard, condition);
}

term draft_add(struct draft *draft, const struct label *label, const term *values,
               size_t value_count, term *carried, size_t carried_count) {
  struct substitution shift = {.variables = values, .variable_count = values ? value_count : 0};
  if (draft->choices.count && label->choice_count) {
    term *chosen = ARENA_ARRAY(draft->arena, term, draft->outer + label->choice_count);
    for (size_t i = 0; i < label->choice_count; i++)
      chosen[draft->outer + i] = term_chosen(draft->outer + draft->choices.count + i);
    shift.chosen = chosen;
    shift.chosen_count = draft->outer + label->choice_count;
  }
  for (size_t i = 0; i < label->choice_count; i++)
    draft_choose(draft, label->choices[i].name, term_substitute(label->choices[i].domain, &shift));
  draft_require(draft, term_substitute(label->guard, &shift));
  if (draft->guard == TERM_FALSE) return label->event;
  terms_substitute(carried, carried_count, &shift);
  term event = term_substitute(label->event, &shift);
  if (event_is_visible(event) && term_count(event)) VEC_PUSH(draft->arena, &draft->outputs, event);
  return event;
}

/* The position of one of the draft's own choices, or SIZE_MAX. */
static size_t own_choice(const struct draft *draft, term t) {
  if (term_kind(t) != TERM_CHOSEN || (size_t)term_number(t) < draft->outer) return SIZE_MAX;
  return (size_t)term_number(t) - draft->outer;
}

static term resolved(struct draft *draft, term t) {
  if (!term_has(t, TERM_HAS_CHOSEN)) return t;
  const term *chosen = draft->fixed.items;
  if (draft->outer) {
    term *padded = ARENA_ARRAY(draft->arena, term, draft->outer + draft->fixed.count);
    for (size_t i = 0; i < draft->fixed.count; i++) padded[draft->outer + i] = chosen[i];
    chosen = padded;
  }
  return term_substitute(
      t,
      &(struct substitution){.chosen = chosen, .chosen_count = draft->outer + draft->fixed.count});
}

/* A domain may mention only the choices before it, also after the value has been put in. */
static bool can_fix(struct draft *draft, size_t index, term value) {
  term variable = term_chosen(draft->outer + index);
  if (term_mentions(value, variable)) return false;
  /* A rule's hole, which has no domain, must go even for a field such as `(x, y.1)`. */
  if (term_has(value, TERM_IS_STRUCTURAL) && draft->choices.items[index].domain) return false;
  if (!term_has(value, TERM_HAS_CHOSEN)) return true;
  bool is_mentioned = false;
  for (size_t i = 0; i < draft->choices.count; i++) {
    if (draft->fixed.items[i] || i == index) continue;
    term domain = draft->choices.items[i].domain;
    is_mentioned |= domain && term_mentions(resolved(draft, domain), variable);
    if (is_mentioned && term_mentions(value, term_chosen(draft->outer + i))) return false;
  }
  return true;
}

static void fix(struct draft *draft, size_t index, term value) {
  term variable = term_chosen(draft->outer + index);
  VEC_EACH (fixed, &draft->fixed)
    if (*fixed) *fixed = term_replace(*fixed, variable, value);
  draft->fixed.items[index] = value;
}

static bool try_fix(struct draft *draft, term variable, term value) {
  size_t index = own_choice(draft, variable);
  if (index == SIZE_MAX || !can_fix(draft, index, value)) return false;
  fix(draft, index, value);
  return true;
}

/* Of two choices, one with no domain goes, or else the later. */
static bool goes_first(const struct draft *draft, term left, term right) {
  size_t first = own_choice(draft, left), second = own_choice(draft, right);
  if (first == SIZE_MAX || second == SIZE_MAX) return second == SIZE_MAX;
  if (!draft->choices.items[second].domain) return false;
  return !draft->choices.items[first].domain || first > second;
}

static void unify_resolved(struct draft *draft, term left, term right) {
  if (left == right || draft->guard == TERM_FALSE) return;
  if (term_kind(left) == TERM_SYMBOL && term_kind(right) == TERM_SYMBOL) {
    if (term_symbol(left) != term_symbol(right)) draft->guard = TERM_FALSE;
    for (size_t i = 0; i < term_count(left) && draft->guard != TERM_FALSE; i++)
      draft_unify(draft, term_kid(left, i), term_kid(right, i));
    return;
  }
  term first = goes_first(draft, left, right) ? left : right, second = first == left ? right : left;
  if (!try_fix(draft, first, second) && !try_fix(draft, second, first))
    draft_require(draft, term_equal(left, right));
}

void draft_unify(struct draft *draft, term left, term right) {
  /* Resolving a whole event could fail on a field that the guard is about to exclude. */
  bool are_compound = term_kind(left) == TERM_SYMBOL && term_kind(right) == TERM_SYMBOL;
  unify_resolved(draft, are_compound ? left : resolved(draft, left),
                 are_compound ? right : resolved(draft, right));
}

static bool is_output_in(struct draft *draft, term event, term value, term set) {
  for (size_t i = 0; i < term_count(event); i++) {
    term field = term_kid(event, i);
    if (own_choice(draft, field) != SIZE_MAX) continue;
    if (symbol_field(term_symbol(event), i) == set && resolved(draft, field) == value) return true;
    if (term_kind(field) == TERM_SYMBOL && is_output_in(draft, field, value, set)) return true;
  }
  return false;
}

/* An output outside its channel's type is an error, so no guard need say that it is inside. */
static term fixed_value_fits(struct draft *draft, size_t index) {
  term domain = draft->choices.items[index].domain, value = draft->fixed.items[index];
  if (!domain) return TERM_TRUE;
  domain = resolved(draft, domain);
  size_t other = own_choice(draft, value);
  if (other != SIZE_MAX && draft->choices.items[other].domain == domain) return TERM_TRUE;
  if (term_kind(value) == TERM_FIELD &&
      symbol_field(term_symbol(value), (size_t)term_small_value(term_kid(value, 1))) == domain)
    return TERM_TRUE;
  term fits = set_member(value, domain);
  if (!term_is_open(fits)) return fits;
  VEC_EACH (event, &draft->outputs)
    if (is_output_in(draft, *event, value, domain)) return TERM_TRUE;
  return fits;
}

static term only_item(term set) {
  enum term_kind kind = term_kind(set);
  return (kind == TERM_SET || kind == TERM_ITEMS) && term_count(set) == 1 ? term_kid(set, 0)
                                                                          : nullptr;
}

static term equation_for(term guard, term variable, term value) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&guard, &count);
  for (size_t i = 0; i < count; i++)
    if (logic_solve(conjuncts[i], variable) == value) return conjuncts[i];
  return nullptr;
}

/* For each choice that gets a value which can fail, gives the equation that protects it: only where
 * `e == D.x` holds has `e` a field for `x`. */
static term *fix_by_equations(struct draft *draft) {
  term *equations = ARENA_ARRAY(draft->arena, term, draft->choices.count);
  for (size_t i = draft->choices.count; i-- > 0;) {
    if (draft->fixed.items[i]) continue;
    term domain = draft->choices.items[i].domain, variable = term_chosen(draft->outer + i);
    term value = domain ? only_item(resolved(draft, domain)) : nullptr;
    if (!value && term_has(draft->guard, TERM_HAS_CHOSEN))
      value = logic_solve(resolved(draft, draft->guard), variable);
    if (!value || !can_fix(draft, i, value)) continue;
    if (term_has(value, TERM_CAN_FAIL))
      equations[i] = equation_for(resolved(draft, draft->guard), variable, value);
    fix(draft, i, value);
  }
  return equations;
}

static bool is_settled(term equation) { return equation && !term_has(equation, TERM_HAS_CHOSEN); }

/* Those conjuncts of the guard that mention a choice, or the others. */
static term part_of_guard(const struct draft *draft, bool has_chosen) {
  if (!term_has(draft->guard, TERM_HAS_CHOSEN)) return has_chosen ? TERM_TRUE : draft->guard;
  size_t count;
  const term *conjuncts = logic_conjuncts(&draft->guard, &count);
  term_vec part = {};
  for (size_t i = 0; i < count; i++)
    if (term_has(conjuncts[i], TERM_HAS_CHOSEN) == has_chosen)
      VEC_PUSH(draft->arena, &part, conjuncts[i]);
  return part.count == count ? draft->guard : logic_all(part.count, part.items);
}

/* What protects an output comes before what its receiver asks of it. */
static term guard_with_fixed_values(struct draft *draft, term *equations) {
  term guard = part_of_guard(draft, false);
  for (size_t i = 0; i < draft->choices.count; i++)
    if (draft->fixed.items[i] && !equations[i])
      guard = logic_and(guard, fixed_value_fits(draft, i));
  for (size_t i = draft->choices.count; i-- > 0;) {
    if (equations[i]) equations[i] = resolved(draft, equations[i]);
    if (is_settled(equations[i])) guard = logic_and(guard, equations[i]);
  }
  for (size_t i = 0; i < draft->choices.count; i++)
    if (is_settled(equations[i])) guard = logic_and(guard, fixed_value_fits(draft, i));
  if (guard != TERM_FALSE) guard = logic_and(guard, resolved(draft, part_of_guard(draft, true)));
  for (size_t i = 0; i < draft->choices.count; i++)
    if (equations[i] && !is_settled(equations[i]))
      guard = logic_and(guard, fixed_value_fits(draft, i));
  return guard;
}

static bool is_quantifier(term t, void *) { return term_kind(t) == TERM_EXISTS; }

/* Takes a choice that only the guard reads into the guard, if that stays readable. */
static bool try_quantify(struct draft *draft, size_t index) {
  enum { SPARE_NODES = 12 };
  term guard = logic_exists(term_chosen(draft->outer + index), draft->choices.items[index].domain,
                            draft->guard);
  if (term_is_error(guard) || term_size(guard) > term_size(draft->guard) + SPARE_NODES ||
      term_search(guard, TERM_IS_OPEN, is_quantifier, nullptr))
    return false;
  draft->guard = guard;
  return true;
}

/* Puts the choices that are used into the label, and gives their new numbers. */
static struct substitution renumber(struct draft *draft, const bool *used, struct label *label) {
  size_t outer = draft->outer, count = draft->choices.count;
  term *chosen = ARENA_ARRAY(draft->arena, term, outer + count);
  struct substitution numbers = {.chosen = chosen, .chosen_count = outer + count};
  struct choice *kept = ARENA_ARRAY(draft->arena, struct choice, count);
  label->choices = kept;
  for (size_t i = 0; i < count; i++) {
    if (!used[outer + i]) continue;
    struct choice choice = draft->choices.items[i];
    chosen[outer + i] = term_chosen(outer + label->choice_count);
    kept[label->choice_count++] =
        (struct choice){choice.name, term_substitute(choice.domain, &numbers)};
  }
  return numbers;
}

static void resolve_all(struct draft *draft, term *event, term *carried, size_t carried_count) {
  if (draft->guard == TERM_FALSE) return;
  *event = resolved(draft, *event);
  for (size_t i = 0; i < carried_count; i++)
    if (carried[i]) carried[i] = resolved(draft, carried[i]);
  VEC_EACH (choice, &draft->choices)
    if (choice->domain) choice->domain = resolved(draft, choice->domain);
}

static void settle_choices(struct draft *draft, term *carried, size_t carried_count,
                           struct label *label) {
  term *equations = fix_by_equations(draft);
  bool any_fixed = false;
  VEC_EACH (fixed, &draft->fixed) any_fixed |= *fixed != nullptr;
  if (any_fixed) {
    draft->guard = guard_with_fixed_values(draft, equations);
    resolve_all(draft, &label->event, carried, carried_count);
  }
  if (draft->guard == TERM_FALSE) return;
  bool *used = ARENA_ARRAY(draft->arena, bool, draft->outer + draft->choices.count);
  term_mark_used(label->event, TERM_HAS_CHOSEN, used);
  for (size_t i = 0; i < carried_count; i++)
    if (carried[i]) term_mark_used(carried[i], TERM_HAS_CHOSEN, used);
  bool any_dropped = false;
  for (size_t i = draft->choices.count; i-- > 0;) {
    term domain = draft->choices.items[i].domain;
    bool *is_kept = &used[draft->outer + i];
    *is_kept = !draft->fixed.items[i] && domain && (*is_kept || !try_quantify(draft, i));
    if (*is_kept) term_mark_used(domain, TERM_HAS_CHOSEN, used);
    if (*is_kept && domain == set_of(0, nullptr)) draft->guard = TERM_FALSE;
    any_dropped |= !*is_kept;
  }
  struct substitution numbers = renumber(draft, used, label);
  if (!any_dropped || !label->choice_count) return;
  draft->guard = term_substitute(draft->guard, &numbers);
  label->event = term_substitute(label->event, &numbers);
  terms_substitute(carried, carried_count, &numbers);
}

bool draft_finish(struct draft *draft, term event, term *carried, size_t carried_count,
                  struct label *label, term *error) {
  *label = (struct label){.event = event};
  *error = nullptr;
  if (draft->guard != TERM_FALSE && draft->choices.count)
    settle_choices(draft, carried, carried_count, label);
  label->guard = draft->guard;
  if (label->guard == TERM_FALSE) return false;
  if (term_is_error(label->event)) *error = label->event;
  for (size_t i = 0; i < label->choice_count; i++) {
    if (!term_is_error(label->choices[i].domain)) continue;
    *error = label->choices[i].domain;
    if (term_has(label->guard, TERM_HAS_CHOSEN)) label->guard = TERM_TRUE;
    label->choice_count = 0;
  }
  if (term_is_error(label->guard)) {
    *error = label->guard;
    *label = (struct label){.guard = TERM_TRUE};
  }
  if (*error) label->event = EVENT_TAU;
  return true;
}
