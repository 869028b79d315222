#include "graph/skeleton.h"

#include "base/budget.h"
#include "base/effort.h"
#include "data/eval.h"
#include "process/semantics.h"

enum { MOST_WAITING_NODES = 1000 };

struct walk {
  struct arena *arena;
  const struct map *statics;
  struct skeleton skeleton;
};

static bool holds_data(term t) {
  switch (term_kind(t)) {
  case TERM_CALL:
  case TERM_FUNCTION:
  case TERM_MACHINE:
  case TERM_DOT:
  case TERM_TUPLE:
  case TERM_CONS: return true;
  default: return false;
  }
}

static struct home home_of(term parent, size_t index, struct home outer) {
  const void *position = term_small((int64_t)index);
  switch (term_kind(parent)) {
  case TERM_CALL:
  case TERM_FUNCTION: {
    const struct body *body = term_body(parent);
    return (struct home){term_small(body_shape(body)), position, body->names[index], body->span};
  }
  case TERM_MACHINE: {
    const struct machine *machine = term_pointer(parent);
    const char *name =
        index && machine->slot_name ? machine->slot_name(machine, parent, index - 1) : nullptr;
    return (struct home){machine, term_tuple(2, (term[]){term_kid(parent, 0), position}),
                         name ? name : "x", outer.span};
  }
  case TERM_PROCESS:
    return (struct home){process_constant((enum process_operator)term_number(parent)), position,
                         process_is(parent, PROCESS_WAIT) ? "delay" : "x", process_span(parent)};
  default: return outer;
  }
}

static term as_slot(struct walk *walk, term value, struct home home) {
  if (map_get2(walk->statics, home.holder, home.position)) {
    if (term_has(value, TERM_HAS_VARIABLE | TERM_HAS_CHOSEN) && !walk->skeleton.needed) {
      walk->skeleton.needed = value;
      walk->skeleton.needed_at = home;
    }
    return value;
  }
  VEC_PUSH(walk->arena, &walk->skeleton.slots, value);
  VEC_PUSH(walk->arena, &walk->skeleton.homes, home);
  return term_variable(walk->skeleton.slots.count - 1);
}

/* A constant inside an event or an operator's operand is control, but one in a variable is data. */
static term control_of(struct walk *walk, term t, struct home home, bool is_data, size_t depth) {
  if (term_kind(t) == TERM_ERROR) return t;
  if (!is_data && !term_is_process(t) && !term_has(t, TERM_HAS_VARIABLE | TERM_HAS_CHOSEN))
    return t;
  if (!term_has(t, TERM_IS_STRUCTURAL) || term_kind(t) == TERM_RESIDUAL)
    return as_slot(walk, t, home);
  size_t count = term_count(t);
  /* Each state of a long replicated `;` would otherwise hold the data of all that follow. */
  if (process_is(t, PROCESS_THEN) && term_size(t) > MOST_WAITING_NODES && !term_is_open(t) &&
      process_is(term_kid(t, 1), PROCESS_THEN))
    return t;
  if (!count || (!term_is_open(t) && !holds_data(t) && !term_is_process(t))) return t;
  budget_descend(home.span);
  effort_spend(15);
  if (term_is_process(t)) walk->skeleton.width++;
  if (term_is_process(t) && ++depth > walk->skeleton.depth) walk->skeleton.depth = depth;
  term *kids = ARENA_ARRAY(walk->arena, term, count);
  for (size_t i = 0; i < count; i++) {
    bool is_state_number = term_kind(t) == TERM_MACHINE && i == 0;
    bool kid_is_data = term_is_process(t) || term_kind(t) == TERM_FUNCTION
                           ? holds_data(t) || (process_is(t, PROCESS_WAIT) && i == 2)
                           : is_data && holds_data(t);
    kids[i] = is_state_number
                  ? term_kid(t, i)
                  : control_of(walk, term_kid(t, i), home_of(t, i, home), kid_is_data, depth);
  }
  return term_remake(t, kids);
}

struct skeleton skeleton_of(struct arena *arena, term state, const struct map *statics) {
  struct walk walk = {.arena = arena, .statics = statics};
  walk.skeleton.control =
      control_of(&walk, state, (struct home){.holder = TERM_TRUE, .name = "x"}, false, 0);
  return walk.skeleton;
}
