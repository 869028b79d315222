/* Equations and constraints, apart from the arithmetic of dots. */
#include "base/budget.h"
#include "types/term.h"

static bool constrain_one(struct solver *solver, struct type *type, enum constraint constraint);

static bool constrain_parts(struct solver *solver, struct type *type, enum constraint constraint) {
  for (size_t i = 0; i < type->count; i++)
    if (!constrain_one(solver, type->parts[i], constraint)) return false;
  return true;
}

static bool rigid_meets(const struct type *variable, enum constraint constraint) {
  switch (constraint) {
  case CONSTRAINT_ORD: return variable->constraints & CONSTRAINT_ORD;
  case CONSTRAINT_EQ: return variable->constraints & (CONSTRAINT_ORD | CONSTRAINT_EQ);
  case CONSTRAINT_SET:
    return variable->constraints & (CONSTRAINT_ORD | CONSTRAINT_EQ | CONSTRAINT_SET);
  default: return true;
  }
}

/* For Eq and Set, which differ only over processes. */
static bool has_identity(struct solver *solver, struct type *type, enum constraint constraint) {
  switch (type->kind) {
  case TYPE_FUNCTION: return false;
  case TYPE_PROC: return constraint == CONSTRAINT_SET;
  case TYPE_DATATYPE:
    if (constraint == CONSTRAINT_EQ)
      VEC_PUSH(solver->arena, &solver->comparisons, (struct comparison){type->owner, solver->span});
    return true;
  case TYPE_DOTABLE:
  case TYPE_EXTENDABLE: return constrain_one(solver, type->parts[1], constraint);
  default: return constrain_parts(solver, type, constraint);
  }
}

static bool has_order(struct solver *solver, struct type *type) {
  switch (type->kind) {
  case TYPE_INT:
  case TYPE_CHAR: return true;
  case TYPE_SET:
  case TYPE_SEQUENCE: return constrain_parts(solver, type, CONSTRAINT_EQ);
  case TYPE_TUPLE:
  case TYPE_MAP: return constrain_parts(solver, type, CONSTRAINT_ORD);
  default: return false;
  }
}

static bool meets(struct solver *solver, struct type *type, enum constraint constraint) {
  if (type->kind == TYPE_VARIABLE) return !type->owner || rigid_meets(type, constraint);
  if (constraint == CONSTRAINT_EQ || constraint == CONSTRAINT_SET)
    return has_identity(solver, type, constraint);
  if (constraint == CONSTRAINT_ORD) return has_order(solver, type);
  if (type->kind == TYPE_EXTENDABLE) return unify(solver, type, type->parts[1]);
  if (constraint == CONSTRAINT_YIELDABLE && type->kind == TYPE_DOT)
    return unify_dots(solver, type, type_variable(solver->arena, constraint));
  if (constraint == CONSTRAINT_YIELDABLE)
    return type->kind == TYPE_EVENT || type->kind == TYPE_DATATYPE;
  if (type->kind == TYPE_DOT) return constrain_parts(solver, type, constraint);
  return type->kind != TYPE_DOTABLE;
}

static bool constrain_one(struct solver *solver, struct type *type, enum constraint constraint) {
  budget_descend(solver->span);
  bool must_be_whole = constraint == CONSTRAINT_COMPLETE || constraint == CONSTRAINT_YIELDABLE;
  type = dots_reduce(solver, type, must_be_whole ? GUESS_LONGEST : GUESS_NOTHING);
  if (!type) return false;
  if (type->constraints & constraint) return true;
  if (meets(solver, type, constraint)) {
    if (type->count > 0 || type_is_flexible(type)) type->constraints |= constraint;
    return true;
  }
  solver->unfit = type;
  solver->unmet = constraint;
  return false;
}

bool constrain(struct solver *solver, struct type *type, unsigned constraints) {
  for (unsigned bit = 1; bit <= constraints; bit *= 2)
    if ((constraints & bit) && !constrain_one(solver, type, bit)) return false;
  return true;
}

static bool occurs_in(struct solver *solver, const struct type *sought, struct type *type) {
  type = type_resolve(type);
  if (type == sought) return true;
  if (type->is_ground || type->count == 0 || type->stamp == *solver->clock) return false;
  budget_descend(solver->span);
  type->stamp = *solver->clock;
  bool is_ground = true;
  for (size_t i = 0; i < type->count; i++) {
    if (occurs_in(solver, sought, type->parts[i])) return true;
    is_ground = is_ground && type_resolve(type->parts[i])->is_ground;
  }
  type->is_ground = is_ground;
  return false;
}

static bool occurs(struct solver *solver, const struct type *sought, struct type *type) {
  ++*solver->clock;
  return occurs_in(solver, sought, type);
}

/* `x` and `B.x` can have one type: the variable is gone once the constructor has taken it. */
static bool absorb_fields(struct solver *solver, struct type *type) {
  budget_descend(solver->span);
  type = dots_reduce(solver, type, GUESS_LONGEST);
  if (!type) return false;
  for (size_t i = 0; i < type->count && !type->is_ground; i++)
    if (!absorb_fields(solver, type->parts[i])) return false;
  return true;
}

static bool solve_variable(struct solver *solver, struct type *variable, struct type *type) {
  if (type->kind == TYPE_EXTENDABLE && type_resolve(type->parts[1]) == variable) {
    type->link = variable;
    return true;
  }
  if (occurs(solver, variable, type)) {
    if (!absorb_fields(solver, type)) return false;
    if (variable->link || type->link) return unify(solver, variable, type);
    solver->is_infinite = occurs(solver, variable, type);
    if (solver->is_infinite) return false;
  }
  if (!constrain(solver, type, variable->constraints)) return false;
  if (variable->link || type->link) return unify(solver, variable, type);
  variable->link = type;
  return true;
}

static bool solve_extendable(struct solver *solver, struct type *extendable, struct type *type) {
  if (!unify(solver, extendable->parts[1], dotable_yield(type))) return false;
  /* Two uses of one unknown channel may give it different numbers of fields. */
  if (!extendable->link && !occurs(solver, extendable, type)) extendable->link = type;
  return true;
}

static bool unify_parts(struct solver *solver, struct type *left, struct type *right) {
  if (left->kind != right->kind || left->count != right->count || left->count == 0) return false;
  for (size_t i = 0; i < left->count; i++)
    if (!unify(solver, left->parts[i], right->parts[i])) return false;
  /* So that shared parts are compared once. */
  if (!left->link && !right->link) {
    if (left->is_ground)
      right->link = left;
    else
      left->link = right;
  }
  return true;
}

bool unify(struct solver *solver, struct type *left, struct type *right) {
  if (left == right) return true;
  budget_descend(solver->span);
  left = dots_reduce(solver, left, GUESS_NOTHING);
  right = dots_reduce(solver, right, GUESS_NOTHING);
  if (!left || !right) return false;
  if (left->link) return unify(solver, left, right);
  if (left == right) return true;
  if (type_is_flexible(left)) return solve_variable(solver, left, right);
  if (type_is_flexible(right)) return solve_variable(solver, right, left);
  if (left->kind == TYPE_DOT || right->kind == TYPE_DOT) return unify_dots(solver, left, right);
  if (left->kind == TYPE_EXTENDABLE) return solve_extendable(solver, left, right);
  if (right->kind == TYPE_EXTENDABLE) return solve_extendable(solver, right, left);
  if (left->kind == TYPE_DOTABLE && right->kind == TYPE_DOTABLE)
    return unify_dotables(solver, left, right);
  return unify_parts(solver, left, right);
}
