/* The cycles of the dependency graph, by Tarjan's algorithm. */
#include "base/budget.h"
#include "types/checker.h"

#include <stdlib.h>

struct walk {
  struct checker *checker;
  enum edge_kind weakest; /* edges below this are not followed */
  void (*visit)(struct checker *, struct unit **, size_t);
  unit_vec stack, seen;
};

static int compare_units(const void *first, const void *second) {
  uint32_t left = (*(struct unit *const *)first)->number;
  uint32_t right = (*(struct unit *const *)second)->number;
  return THREE_WAY(left, right);
}

static void search(struct walk *walk, struct unit *unit) {
  budget_descend(unit->node->span);
  struct arena *arena = walk->checker->arena;
  size_t base = walk->stack.count;
  VEC_PUSH(arena, &walk->stack, unit);
  VEC_PUSH(arena, &walk->seen, unit);
  unit->visit = unit->lowest = (uint32_t)walk->seen.count;
  VEC_EACH (edge, &unit->edges) {
    struct unit *target = edge->target;
    if (edge->kind < walk->weakest) continue;
    if (!target->visit) search(walk, target);
    if (!target->group && target->lowest < unit->lowest) unit->lowest = target->lowest;
  }
  if (unit->lowest != unit->visit) return;
  struct unit **members = walk->stack.items + base;
  size_t count = walk->stack.count - base;
  for (size_t i = 0; i < count; i++) members[i]->group = unit->visit;
  qsort((void *)members, count, sizeof *members, compare_units);
  walk->visit(walk->checker, members, count);
  walk->stack.count = base;
}

static void walk_all(struct walk *walk) {
  VEC_EACH (unit, &walk->checker->units)
    if (!(*unit)->visit) search(walk, *unit);
  /* A local definition that nothing uses is reached only through what holds it. */
  for (size_t i = 0; i < walk->seen.count; i++)
    VEC_EACH (edge, &walk->seen.items[i]->edges)
      if (!edge->target->visit) search(walk, edge->target);
  VEC_EACH (unit, &walk->seen) (*unit)->visit = (*unit)->group = 0;
}

static void mark_group(struct checker *checker, struct unit **units, size_t count) {
  bool is_cycle = false;
  bool has_argument = false;
  const struct edge *into_instance = nullptr;
  for (size_t i = 0; i < count; i++) {
    has_argument = has_argument || units[i]->argument_scope;
    VEC_EACH (edge, &units[i]->edges) {
      if (edge->kind == EDGE_ORDER || edge->target->group != units[i]->group) continue;
      is_cycle = true;
      if (edge->kind == EDGE_INTO_INSTANCE) into_instance = edge;
    }
  }
  for (size_t i = 0; i < count; i++)
    VEC_EACH (symbol, &units[i]->symbols) (*symbol)->binding.is_recursive = is_cycle;
  if (into_instance && !has_argument)
    complain(checker, into_instance->span, "a module cannot depend on an instance of itself");
}

void mark_recursion(struct checker *checker) {
  walk_all(&(struct walk){.checker = checker, .weakest = EDGE_USE, .visit = mark_group});
}

void for_each_group(struct checker *checker,
                    void (*visit)(struct checker *, struct unit **, size_t)) {
  walk_all(&(struct walk){.checker = checker, .weakest = EDGE_ORDER, .visit = visit});
}
