/* The cycles of the dependency graph. */
#include "base/edges.h"
#include "types/checker.h"

#include <stdlib.h>

static int compare_units(const void *first, const void *second) {
  const struct unit *left = *(struct unit *const *)first, *right = *(struct unit *const *)second;
  if (left->group != right->group) return THREE_WAY(left->group, right->group);
  return THREE_WAY(left->number, right->number);
}

/* A unit's `place` is one more than its index while it is listed, and else 0. */
static uint32_t enlist(struct arena *arena, unit_vec *units, struct unit *unit) {
  if (!unit->place) {
    VEC_PUSH(arena, units, unit);
    unit->place = (uint32_t)units->count;
  }
  return unit->place - 1;
}

/* Dependencies of a kind below `weakest` make no cycle. */
static void visit_groups(struct checker *checker, enum dependency_kind weakest,
                         void (*visit)(struct checker *, struct unit **, size_t)) {
  struct arena *arena = arena_new(checker->arena);
  unit_vec units = {};
  edge_vec edges = {};
  VEC_EACH (unit, &checker->units) enlist(arena, &units, *unit);
  /* A local definition is reached only through what holds it. */
  for (uint32_t from = 0; from < units.count; from++) {
    const struct unit *unit = units.items[from];
    VEC_EACH (dependency, &unit->dependencies) {
      uint32_t to = enlist(arena, &units, dependency->target);
      VEC_PUSH(arena, &edges, (struct edge){from, dependency->kind >= weakest, to});
    }
  }
  VEC_EACH (unit, &units) (*unit)->place = 0;
  struct strong_components groups =
      strong_components_of(arena, (uint32_t)units.count, edges.items, edges.count, true);
  for (size_t i = 0; i < units.count; i++) units.items[i]->group = groups.of_state[i];
  if (units.count) qsort((void *)units.items, units.count, sizeof *units.items, compare_units);
  for (size_t first = 0, end = 0; first < units.count; first = end) {
    while (end < units.count && units.items[end]->group == units.items[first]->group) end++;
    visit(checker, units.items + first, end - first);
  }
  arena_free(arena);
}

static void mark_group(struct checker *checker, struct unit **units, size_t count) {
  bool is_cycle = false;
  bool has_argument = false;
  const struct dependency *into_instance = nullptr;
  for (size_t i = 0; i < count; i++) {
    has_argument = has_argument || units[i]->argument_scope;
    VEC_EACH (dependency, &units[i]->dependencies) {
      if (dependency->kind == DEPENDS_ON_TYPE || dependency->target->group != units[i]->group)
        continue;
      is_cycle = true;
      if (dependency->kind == DEPENDS_THROUGH_INSTANCE) into_instance = dependency;
    }
  }
  for (size_t i = 0; i < count; i++)
    VEC_EACH (symbol, &units[i]->symbols) (*symbol)->binding.is_recursive = is_cycle;
  if (into_instance && !has_argument)
    complain(checker, into_instance->span, "a module cannot depend on an instance of itself");
}

void mark_recursion(struct checker *checker) {
  visit_groups(checker, DEPENDS_ON_VALUE, mark_group);
}

void for_each_group(struct checker *checker,
                    void (*visit)(struct checker *, struct unit **, size_t)) {
  visit_groups(checker, DEPENDS_ON_TYPE, visit);
}
