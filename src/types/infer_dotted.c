/* Dotted values and the fields of prefixes. Their parts are joined one at a time, so that a mistake
 * is reported at the field that has it. */
#include "base/budget.h"
#include "types/checker.h"
#include "types/type_print.h"

/* Whether a part is an expression, a pattern, or a pattern that takes only whole fields. */
enum role { ROLE_EXPRESSION, ROLE_PATTERN, ROLE_FIELD };

static bool is_variable(const struct node *pattern) {
  if (pattern->kind == NODE_WILDCARD) return true;
  return pattern->binding && !binding_is_symbol(pattern->binding);
}

static void push_parts(struct checker *checker, struct node *node, enum role role) {
  budget_descend(node->span);
  if (node->kind == NODE_DOT) {
    push_parts(checker, node->kids[0], role == ROLE_PATTERN ? ROLE_FIELD : role);
    push_parts(checker, node->kids[1], role);
    node->type = type_of_two(checker->arena, TYPE_DOT, node->kids[0]->type, node->kids[1]->type);
    return;
  }
  bool is_whole = role == ROLE_FIELD && is_variable(node);
  if (role == ROLE_EXPRESSION)
    infer_expression(checker, node);
  else
    check_pattern(checker, node, type_variable(checker->arena, is_whole ? CONSTRAINT_COMPLETE : 0));
  VEC_PUSH(checker->arena, &checker->dotted, node);
}

static void remark_on_head(struct checker *checker, const struct node *head) {
  if (head->binding && head->binding->span.source)
    remark(checker, head->binding->span, "'%s' has the type %s", head->text,
           show_type(checker, head->type));
}

static void complain_of_field(struct checker *checker, const struct node *head, struct type *so_far,
                              const struct node *part) {
  struct type_namer namer = {.names.arena = checker->arena};
  struct type *next =
      so_far->kind == TYPE_DOTABLE ? dotable_split(&checker->solver, so_far) : nullptr;
  if (next) {
    const char *wanted = type_show(&namer, next->parts[0]);
    complain(checker, part->span, "expected %s, found %s", wanted, type_show(&namer, part->type));
  } else {
    complain(checker, part->span, "a value of type %s does not fit in this field",
             type_show(&namer, part->type));
  }
  remark_on_head(checker, head);
}

/* Null if the part does not fit. With `is_one_field`, a variable is known to be just the next. */
static struct type *join(struct solver *solver, struct type *so_far, struct type *part,
                         bool is_one_field) {
  part = type_resolve(part);
  if (so_far->kind == TYPE_DOTABLE) {
    struct type *field = type_resolve(so_far->parts[0]);
    bool is_plain = is_one_field && field->count == 0 && type_is_flexible(part);
    if (field == part || is_plain)
      return unify(solver, field, part) ? type_resolve(so_far->parts[1]) : nullptr;
  }
  return dots_reduce(solver, type_of_two(solver->arena, TYPE_DOT, so_far, part),
                     is_one_field ? GUESS_SHORTEST : GUESS_NOTHING);
}

/* Takes the parts from number `first` on off the stack. Null after a complaint. */
static struct type *join_parts(struct checker *checker, size_t first, bool is_event,
                               bool is_one_to_one) {
  struct node **parts = checker->dotted.items + first;
  size_t count = checker->dotted.count - first;
  checker->dotted.count = first;
  struct type *whole = nullptr;
  struct type **tail = &whole;
  struct type *so_far = type_resolve(parts[0]->type);
  for (size_t i = 1; i < count; i++) {
    if (is_event && so_far->kind == TYPE_EVENT) {
      complain(checker, parts[i]->span, "one field too many: the event is complete before this");
      remark_on_head(checker, parts[0]);
      return nullptr;
    }
    /* Finished items are set aside, so that a long list is not read again for each part. */
    while (so_far->kind == TYPE_DOT && !dots_are_stuck(so_far)) {
      *tail = type_of_two(checker->arena, TYPE_DOT, so_far->parts[0], nullptr);
      tail = &(*tail)->parts[1];
      so_far = type_resolve(so_far->parts[1]);
    }
    checker->solver.span = parts[i]->span;
    struct type *joined = join(&checker->solver, so_far, parts[i]->type, is_one_to_one);
    if (!joined) {
      complain_of_field(checker, parts[0], type_resolve(so_far), parts[i]);
      return nullptr;
    }
    so_far = joined;
  }
  *tail = so_far;
  return whole;
}

static void oblige(struct checker *checker, struct span span, enum obligation_kind kind,
                   struct type *type, struct type *partner) {
  checker->solver.span = span;
  solver_oblige(&checker->solver, kind, type, partner);
}

static struct type *infer_parts(struct checker *checker, struct node *node, enum role role) {
  size_t first = checker->dotted.count;
  push_parts(checker, node, role);
  struct type *type = join_parts(checker, first, false, false);
  node->type = type ? type : fresh_type(checker);
  return node->type;
}

struct type *infer_dotted(struct checker *checker, struct node *node, bool is_pattern) {
  struct type *type = infer_parts(checker, node, is_pattern ? ROLE_PATTERN : ROLE_EXPRESSION);
  if (type->kind == TYPE_DOT) oblige(checker, node->span, OBLIGATION_VALUE, type, nullptr);
  return type;
}

void check_extendable(struct checker *checker, struct node *node, struct type *yield) {
  struct type *type = infer_parts(checker, node, ROLE_EXPRESSION);
  if (dots_are_stuck(type)) {
    oblige(checker, node->span, OBLIGATION_PREFIX, type, nullptr);
    type = dotable_yield(type->parts[0]);
  }
  expect_type(checker, node->span, type_extendable(checker->arena, yield), type);
}

static void push_input(struct checker *checker, struct node *field) {
  struct node *pattern = field->kids[0];
  if (!field->kids[1]) {
    push_parts(checker, pattern, ROLE_FIELD);
    return;
  }
  struct type *set = fresh_shape(checker, TYPE_SET, 1);
  check_expression(checker, field->kids[1], set);
  check_pattern(checker, pattern, set->parts[0]);
  expect_constraint(checker, field->kids[1]->span, set->parts[0], CONSTRAINT_COMPLETE);
  VEC_PUSH(checker->arena, &checker->dotted, pattern);
}

/* Whether some variable may have to stand for several fields, or for a constructor. */
static bool is_ambiguous(struct node *const *parts, size_t count) {
  const struct type *head = parts[0]->type;
  if (type_kind(head) != TYPE_DOTABLE) return false;
  if (dotable_has_unknown_field(head)) return true;
  size_t wanted = 0;
  for (size_t i = 0; i < count; i++) wanted += dotable_field_count(parts[i]->type);
  if (wanted >= count - 1) return wanted > count - 1;
  while (type_kind(head) == TYPE_DOTABLE && !type_datatype(type_part(head, 0)))
    head = type_part(head, 1);
  return type_kind(head) == TYPE_DOTABLE;
}

static bool is_settled(const struct type *event) {
  return !dots_are_stuck(event) || type_kind(event->parts[1]) != TYPE_DOT;
}

void check_prefix_event(struct checker *checker, struct node *prefix) {
  struct node *event = prefix->kids[0];
  const struct node *fields = prefix->kids[1];
  struct span span = event->span;
  size_t first = checker->dotted.count;
  push_parts(checker, event, ROLE_EXPRESSION);
  for (size_t i = 0; i < fields->count; i++) {
    struct node *field = fields->kids[i];
    if (field->kind == NODE_OUTPUT)
      push_parts(checker, field->kids[0], ROLE_EXPRESSION);
    else
      push_input(checker, field);
    span.end = field->span.end;
  }
  const struct node *head = checker->dotted.items[first];
  size_t count = checker->dotted.count - first;
  bool waits = is_ambiguous(checker->dotted.items + first, count);
  struct type *type =
      join_parts(checker, first, true, !waits && type_kind(head->type) == TYPE_DOTABLE);
  if (!type) return;
  if (fields->count == 0) event->type = type;
  if (waits && !is_settled(type))
    oblige(checker, span, OBLIGATION_EVENT, type, nullptr);
  else if (!expect_type(checker, span, type_atom(TYPE_EVENT), type) && count > 1)
    remark_on_head(checker, head);
}

static void match_pair(struct checker *checker, struct span span, struct type *left,
                       struct type *right) {
  struct type *shared = type_extendable(checker->arena, type_atom(TYPE_EVENT));
  struct type *reduced = dots_reduce(&checker->solver, left, GUESS_NOTHING);
  bool right_leads = reduced && dots_are_stuck(reduced);
  if (expect_type(checker, span, shared, right_leads ? right : left))
    expect_type(checker, span, shared, right_leads ? left : right);
}

void check_event_pair(struct checker *checker, struct node *pair) {
  struct type *left = infer_parts(checker, pair->kids[0], ROLE_EXPRESSION);
  struct type *right = infer_parts(checker, pair->kids[1], ROLE_EXPRESSION);
  if (dots_are_stuck(left) || dots_are_stuck(right))
    oblige(checker, pair->span, OBLIGATION_PAIR, left, right);
  else
    match_pair(checker, pair->span, left, right);
}

/* A variable that comes last is the last field, if only one is left. Otherwise each use of the
 * definition decides how many fields it is. */
static bool settle_dots(struct solver *solver, const struct obligation *obligation) {
  struct type *type = dots_reduce(solver, obligation->type, GUESS_MIDDLE);
  if (!type) return false;
  while (type->kind == TYPE_DOT && !dots_are_stuck(type)) type = type_resolve(type->parts[1]);
  if (type->kind != TYPE_DOT) return true;
  struct type *head = type_resolve(type->parts[0]);
  bool may_be_partial = obligation->kind == OBLIGATION_PREFIX &&
                        (type_datatype(head->parts[0]) || type_kind(head->parts[0]) == TYPE_EVENT);
  if (dotable_field_count(head) == 1 && !may_be_partial)
    return dots_reduce(solver, type, GUESS_SHORTEST) != nullptr;
  type_resolve(type->parts[1])->follows = head;
  return true;
}

static void settle_all_dots(struct checker *checker) {
  size_t problems = checker->problems.count;
  VEC_EACH (obligation, &checker->solver.obligations) {
    checker->solver.span = obligation->span;
    if (obligation->kind < OBLIGATION_EVENT && !settle_dots(&checker->solver, obligation))
      complain(checker, obligation->span, "the fields do not fit in %s",
               show_type(checker, obligation->type));
  }
  if (checker->problems.count > problems) checker->solver.obligations.count = 0;
}

void discharge_obligations(struct checker *checker, bool is_quiet) {
  size_t problems = checker->problems.count;
  VEC_EACH (obligation, &checker->solver.obligations) {
    if (obligation->kind == OBLIGATION_EVENT)
      expect_type(checker, obligation->span, type_atom(TYPE_EVENT), obligation->type);
    if (obligation->kind == OBLIGATION_PAIR)
      match_pair(checker, obligation->span, obligation->type, obligation->partner);
  }
  /* What settles a later one may bear on an earlier one. */
  settle_all_dots(checker);
  settle_all_dots(checker);
  checker->solver.obligations.count = 0;
  if (is_quiet) checker->problems.count = problems;
}
