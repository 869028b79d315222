/* Dotted types are flat lists in which a dotable item takes the items after it as its fields. An
 * unsolved variable may stand for any number of items, so it is left alone for as long as possible,
 * and then read as FDR reads it. */
#include "base/budget.h"
#include "types/term.h"

static struct type *part(const struct type *type, size_t index) {
  return type_resolve(type->parts[index]);
}

/* `rest` may be null. */
static struct type *dot(struct solver *solver, struct type *first, struct type *rest) {
  return rest ? type_of_two(solver->arena, TYPE_DOT, first, rest) : first;
}

static struct type *dotable(struct solver *solver, struct type *field, struct type *result) {
  return type_of_two(solver->arena, TYPE_DOTABLE, field, result);
}

static bool takes_fields(const struct type *type) {
  return type->kind == TYPE_DOTABLE || type->kind == TYPE_EXTENDABLE;
}

/* Returns the first item of a list, and leaves the others, or null, in `rest`. */
static struct type *first_item(struct solver *solver, struct type *list, struct type **rest) {
  *rest = nullptr;
  for (list = type_resolve(list); list->kind == TYPE_DOT; list = part(list, 0))
    *rest = dot(solver, list->parts[1], *rest);
  return list;
}

/* What is left after the known fields, which may be extendable. */
static struct type *after_fields(const struct type *type) {
  struct type *end = type_resolve(type);
  while (end->kind == TYPE_DOTABLE) end = part(end, 1);
  return end;
}

struct type *dotable_yield(const struct type *type) {
  struct type *end = after_fields(type);
  return end->kind == TYPE_EXTENDABLE ? dotable_yield(end->parts[1]) : end;
}

static size_t item_count(const struct type *list) {
  size_t count = 1;
  for (list = type_resolve(list); list->kind == TYPE_DOT; list = part(list, 1))
    count += item_count(list->parts[0]);
  return count;
}

size_t dotable_field_count(const struct type *type) {
  size_t count = 0;
  for (type = type_resolve(type); type->kind == TYPE_DOTABLE; type = part(type, 1))
    count += item_count(type->parts[0]);
  return count;
}

bool dotable_has_unknown_field(const struct type *type) {
  for (type = type_resolve(type); type->kind == TYPE_DOTABLE; type = part(type, 1)) {
    const struct type *list = part(type, 0);
    while (list->kind == TYPE_DOT && !type_is_flexible(list->parts[0])) list = part(list, 1);
    if (list->kind == TYPE_DOT || type_is_flexible(list)) return true;
  }
  return false;
}

/* The known fields as a list; null if there are none. */
static struct type *fields_of(struct solver *solver, struct type *type) {
  if (type->kind != TYPE_DOTABLE) return nullptr;
  budget_descend(solver->span);
  return dot(solver, type->parts[0], fields_of(solver, part(type, 1)));
}

/* The type that needs the fields of `type`, and then is `result`. */
static struct type *with_result(struct solver *solver, struct type *type, struct type *result) {
  budget_descend(solver->span);
  if (type->kind == TYPE_EXTENDABLE) return type_extendable(solver->arena, dotable_yield(result));
  if (type->kind != TYPE_DOTABLE) return result;
  return dotable(solver, type->parts[0], with_result(solver, part(type, 1), result));
}

struct type *dotable_split(struct solver *solver, struct type *type) {
  budget_descend(solver->span);
  type = type_resolve(type);
  struct type *field = dots_reduce(solver, type->parts[0], GUESS_LONGEST);
  if (!field) return nullptr;
  struct type *result = part(type, 1);
  if (field->kind == TYPE_DOT)
    return dotable_split(
        solver, dotable(solver, field->parts[0], dotable(solver, field->parts[1], result)));
  if (field->kind != TYPE_DOTABLE) return type;
  /* A variable among the fields of an unknown channel has turned out to be a constructor. */
  if (result->kind != TYPE_DOTABLE) return dotable(solver, dotable_yield(field), result);
  return dotable_split(solver,
                       dotable(solver, dot(solver, field, result->parts[0]), result->parts[1]));
}

bool dots_are_stuck(const struct type *type) {
  return type->kind == TYPE_DOT && part(type, 0)->kind == TYPE_DOTABLE;
}

static bool needs_guess(const struct type *field, const struct type *item, bool is_last,
                        enum guess guess) {
  if (field == item) return false;
  if (!type_is_flexible(item)) return type_is_flexible(field) && guess == GUESS_NOTHING;
  if (is_last) return guess < GUESS_SHORTEST;
  return guess == GUESS_NOTHING &&
         (type_is_flexible(field) || !(item->constraints & CONSTRAINT_COMPLETE));
}

/* Makes `item` a constructor if `rest` would not fit otherwise. The head has been split. */
static bool guess_constructor(struct solver *solver, struct type *head, struct type *item,
                              struct type *rest) {
  if (!rest || !may_be_constructor(item, head->parts[0])) return true;
  if (after_fields(head)->kind == TYPE_EXTENDABLE) return true;
  struct type *fields = constructor_fields(solver, fields_of(solver, head), rest);
  return !fields || unify(solver, item, dotable(solver, fields, head->parts[0]));
}

/* Reduces `head.items`, where the head takes fields. Returns `whole` if that needs a guess. */
static struct type *feed(struct solver *solver, struct type *whole, struct type *head,
                         enum guess guess) {
  struct type *rest = nullptr;
  struct type *item = first_item(solver, whole->parts[1], &rest);
  if (head->kind == TYPE_EXTENDABLE) {
    if (item == head) return nullptr;
    head->link =
        dotable(solver, dotable_yield(item), type_extendable(solver->arena, head->parts[1]));
  }
  head = dotable_split(solver, head);
  if (!head) return nullptr;
  item = type_resolve(item);
  struct type *field = part(head, 0);
  if (needs_guess(field, item, !rest, guess)) return whole;
  if (!rest && guess == GUESS_LONGEST && item != field && type_is_flexible(item))
    return unify(solver, item, fields_of(solver, head)) ? after_fields(head) : nullptr;
  if (item == field) return dots_reduce(solver, dot(solver, head->parts[1], rest), guess);
  /* Items may follow a finished datatype value, but not an event. */
  if (after_fields(head)->kind == TYPE_EVENT && !guess_constructor(solver, head, item, rest))
    return nullptr;
  item = type_resolve(item);
  struct type *result = with_result(solver, item, head->parts[1]);
  if (!unify(solver, field, dotable_yield(item))) return nullptr;
  return dots_reduce(solver, dot(solver, result, rest), guess);
}

struct type *dots_reduce(struct solver *solver, struct type *type, enum guess guess) {
  type = type_resolve(type);
  if (type->kind != TYPE_DOT) return type;
  budget_descend(solver->span);
  struct type *head = part(type, 0);
  struct type *reduced = type;
  if (head->kind == TYPE_DOT) {
    struct type *rest = dot(solver, head->parts[1], type->parts[1]);
    reduced = dots_reduce(solver, dot(solver, head->parts[0], rest), guess);
  } else if (takes_fields(head)) {
    reduced = feed(solver, type, head, guess);
  } else if (!dots_reduce(solver, type->parts[1], guess)) {
    return nullptr;
  } else if (head->link) {
    return dots_reduce(solver, type, guess);
  }
  if (!reduced) return nullptr;
  reduced = type_resolve(reduced);
  if (reduced != type && !type->link) type->link = reduced;
  return type_resolve(type);
}

static bool unify_guessing(struct solver *solver, struct type *stuck, enum guess guess,
                           struct type *other) {
  struct type *reduced = dots_reduce(solver, stuck, guess);
  return reduced && unify(solver, reduced, other);
}

/* Solves `head.variable = other`, which still needs fields: the variable is those before them. */
static bool unify_unfinished(struct solver *solver, struct type *head, struct type *variable,
                             struct type *other) {
  bool is_exact = !type_is_flexible(other->parts[0]) && after_fields(other) == dotable_yield(other);
  size_t wanted = is_exact ? dotable_field_count(other) : SIZE_MAX;
  struct type *taken = nullptr;
  do {
    head = dotable_split(solver, head);
    if (!head) return false;
    taken = taken ? dot(solver, taken, head->parts[0]) : head->parts[0];
    head = part(head, 1);
  } while (dotable_field_count(head) > wanted);
  return unify(solver, variable, taken) && unify(solver, head, other);
}

static bool unify_stuck(struct solver *solver, struct type *stuck, struct type *other) {
  struct type *head = part(stuck, 0);
  struct type *items = part(stuck, 1);
  struct type *end = after_fields(head);
  if (other->kind == TYPE_EXTENDABLE) return unify_guessing(solver, stuck, GUESS_SHORTEST, other);
  if (other->kind != TYPE_DOT && other->kind != TYPE_DOTABLE) {
    bool may_guess = end->kind == TYPE_EXTENDABLE ||
                     (end->kind == TYPE_EVENT && !dotable_has_unknown_field(head));
    if (may_guess) return unify_guessing(solver, stuck, GUESS_LONGEST, other);
    return unify(solver, end, other) && unify(solver, fields_of(solver, head), items);
  }
  if (!type_is_flexible(items)) return unify_guessing(solver, stuck, GUESS_MIDDLE, other);
  if (other->kind == TYPE_DOTABLE) return unify_unfinished(solver, head, items, other);
  struct type *other_head = part(other, 0);
  if (other_head == head) return unify(solver, items, other->parts[1]);
  if (dots_are_stuck(other)) return unify_guessing(solver, other, GUESS_LONGEST, stuck);
  if (type_is_flexible(other_head)) return unify_guessing(solver, stuck, GUESS_LONGEST, other);
  return unify(solver, end, other_head) &&
         unify(solver, items, dot(solver, fields_of(solver, head), other->parts[1]));
}

/* The list with its last item finished, which is put in `last` as it was. */
static struct type *finish_last(struct solver *solver, struct type *list, struct type **last) {
  budget_descend(solver->span);
  if (list->kind == TYPE_DOT)
    return dot(solver, list->parts[0], finish_last(solver, part(list, 1), last));
  *last = list;
  return dotable_yield(list);
}

/* Solves `variable.items = single`: the variable is a channel or a constructor. */
static bool unify_unknown_head(struct solver *solver, struct type *list, struct type *single) {
  struct type *head = part(list, 0);
  struct type *yield = dotable_yield(single);
  if (!type_is_flexible(head) || !constrain(solver, yield, CONSTRAINT_YIELDABLE)) return false;
  struct type *items =
      dots_reduce(solver, list->parts[1], takes_fields(single) ? GUESS_SHORTEST : GUESS_LONGEST);
  if (!items) return false;
  struct type *last = nullptr;
  struct type *fields = finish_last(solver, items, &last);
  if (last->kind != TYPE_DOTABLE) return unify(solver, head, dotable(solver, items, single));
  struct type *result = type_extendable(solver->arena, yield);
  return unify(solver, head, dotable(solver, fields, result)) &&
         unify(solver, with_result(solver, last, result), single);
}

bool unify_dots(struct solver *solver, struct type *left, struct type *right) {
  if (dots_are_stuck(left)) return unify_stuck(solver, left, right);
  if (dots_are_stuck(right)) return unify_stuck(solver, right, left);
  if (left->kind != TYPE_DOT) return unify_unknown_head(solver, right, left);
  if (right->kind != TYPE_DOT) return unify_unknown_head(solver, left, right);
  return unify(solver, left->parts[0], right->parts[0]) &&
         unify(solver, left->parts[1], right->parts[1]);
}

static bool has_last_field_only(const struct type *type) { return !takes_fields(part(type, 1)); }

bool unify_dotables(struct solver *solver, struct type *left, struct type *right) {
  struct type *left_end = after_fields(left);
  struct type *right_end = after_fields(right);
  bool is_open = left_end->kind == TYPE_EXTENDABLE || right_end->kind == TYPE_EXTENDABLE;
  if (is_open) {
    left = dotable_split(solver, left);
    right = dotable_split(solver, right);
    if (!left || !right) return false;
    if (!has_last_field_only(left) && !has_last_field_only(right))
      return unify(solver, left->parts[0], right->parts[0]) &&
             unify(solver, left->parts[1], right->parts[1]);
  }
  return unify(solver, left_end, right_end) &&
         unify(solver, fields_of(solver, left), fields_of(solver, right));
}
