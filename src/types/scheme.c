/* Polymorphism. */
#include "base/budget.h"
#include "base/failure.h"
#include "types/program.h"
#include "types/term.h"

void solver_oblige(struct solver *solver, enum obligation_kind kind, struct type *type,
                   struct type *partner) {
  VEC_PUSH(solver->arena, &solver->obligations,
           (struct obligation){kind, type, partner, solver->span});
}

static bool generalise(struct solver *solver, struct type *type) {
  type = type_resolve(type);
  if (type->is_ground) return false;
  if (type->stamp == *solver->clock) return true;
  budget_descend(solver->span);
  type->stamp = *solver->clock;
  bool is_open = type->kind == TYPE_VARIABLE;
  type->is_generic = type_is_flexible(type) || type->kind == TYPE_EXTENDABLE;
  if (type->follows) generalise(solver, type->follows);
  for (size_t i = 0; i < type->count; i++) is_open |= generalise(solver, type->parts[i]);
  type->is_ground = !is_open;
  return is_open;
}

bool type_generalise(struct solver *solver, struct type *type) {
  ++*solver->clock;
  return generalise(solver, type);
}

static bool is_replaced(const struct type *variable, const struct binding *user) {
  if (!variable->owner) return variable->is_generic;
  return user && (variable->owner == user || !user->is_local);
}

struct use {
  const struct binding *user;
  size_t parts;
};

static struct type *instantiate(struct solver *solver, struct type *type, struct use *use) {
  /* Each definition can double the type of the one before it. */
  enum { MOST_PARTS = 250000 };
  type = type_resolve(type);
  if (type->is_ground || (type->kind == TYPE_VARIABLE && !is_replaced(type, use->user)))
    return type;
  if (type->stamp == *solver->clock) return type->copy;
  budget_descend(solver->span);
  if (++use->parts > MOST_PARTS)
    fail(FAILURE_INPUT, solver->span, "a polymorphic type has more parts than the limit of %d",
         MOST_PARTS);
  struct type *copy = type_new(solver->arena, type->kind, type->count, nullptr);
  type->stamp = *solver->clock;
  type->copy = copy;
  if (type->kind == TYPE_VARIABLE) copy->constraints = type->constraints;
  for (size_t i = 0; i < type->count; i++)
    copy->parts[i] = instantiate(solver, type->parts[i], use);
  if (type->kind == TYPE_DOT) solver_oblige(solver, OBLIGATION_VALUE, copy, nullptr);
  if (type->follows) {
    struct type *head = instantiate(solver, type->follows, use);
    solver_oblige(solver, OBLIGATION_PREFIX, type_of_two(solver->arena, TYPE_DOT, head, copy),
                  nullptr);
  }
  return copy;
}

struct type *type_instantiate(struct solver *solver, struct type *type,
                              const struct binding *user) {
  ++*solver->clock;
  return instantiate(solver, type, &(struct use){user, 0});
}

void type_close(struct solver *solver, struct type *type) {
  budget_descend(solver->span);
  type = type_resolve(type);
  if (type->is_ground) return;
  if (type_is_flexible(type)) {
    struct type *head = type->follows ? dotable_split(solver, type->follows) : nullptr;
    if (head && unify(solver, type, head->parts[0]) && type->link)
      type_close(solver, type);
    else if (type->constraints & CONSTRAINT_YIELDABLE)
      type->link = type_atom(TYPE_EVENT);
    else
      type->link = type_atom(TYPE_INT);
    return;
  }
  for (size_t i = 0; i < type->count; i++) type_close(solver, type->parts[i]);
  type->is_ground = type->kind != TYPE_EXTENDABLE && type->kind != TYPE_VARIABLE;
}
