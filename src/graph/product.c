#include "graph/product.h"

#include "base/budget.h"
#include "data/logic.h"
#include "data/solver.h"
#include "graph/builder.h"

struct product {
  struct arena *arena;
  struct coupling *coupling;
  const struct steering *steering;
  struct builder *builder;
  size_t part_count;
  struct keying *keying;
  term_vec slots;
  struct map standings; /* from two halves to the whole */
  uint64_t arrows_left;
};

static void pack(struct product *product, const struct configuration *at, struct arrival *arrival) {

  product->slots.count = 0;
  for (size_t i = 0; i < product->part_count; i++) {
    size_t count = coupling_state(product->coupling, at, i)->variable_count;
    for (size_t j = 0; j < count; j++) VEC_PUSH(product->arena, &product->slots, at->values[i][j]);
  }
  arrival->key = keying_pack(product->keying, at, &arrival->key_bytes);
  arrival->slots = product->slots.items;
  arrival->slot_count = product->slots.count;
}

static struct configuration blank_configuration(const struct product *product,
                                                struct arena *arena) {
  return (struct configuration){ARENA_ARRAY(arena, uint32_t, product->part_count),
                                ARENA_ARRAY(arena, const term *, product->part_count)};
}

static struct configuration unpack(const struct product *product, struct arena *arena,
                                   const void *key, const term *slots) {
  struct configuration at = blank_configuration(product, arena);
  keying_unpack(product->keying, key, at.states);
  for (size_t i = 0; i < product->part_count; i++) {
    at.values[i] = slots;
    slots += coupling_state(product->coupling, &at, i)->variable_count;
  }
  return at;
}

/* An error or a frontier of one part is one of the whole. */
static void heed_part(const struct product *product, const struct configuration *at, size_t part,
                      struct arrival *arrival) {
  const struct state *state = coupling_state(product->coupling, at, part);
  bool carries_on = state->kind == STATE_ORDINARY ||
                    (state->kind == STATE_DONE && product->coupling->assembly->is_parallel);
  if (carries_on || arrival->kind == STATE_ERROR) return;
  arrival->kind = state->kind;
  arrival->error = state->error;
}

static void arrive(struct product *product, struct arena *scratch, struct configuration *at,
                   const struct joint *cause, struct arrival *arrival) {
  size_t moved_count = cause ? cause->rule->party_count : product->part_count;
  for (size_t i = 0; i < moved_count; i++) {
    heed_part(product, at, cause ? cause->rule->parties[i].component : i, arrival);
  }
  const struct steering *steering = product->steering;
  if (steering && arrival->kind == STATE_ORDINARY) {
    steering->advance(steering->data, scratch, at, cause, &arrival->origin);
  }
  pack(product, at, arrival);
  builder_arrive(product->builder, arrival);
}

static void take_step(struct product *product, struct arena *scratch,
                      const struct configuration *from, const struct step *step) {
  struct configuration at = configuration_copy(scratch, product->coupling, from);
  struct arrival arrival = {.origin = step->joint->origin};
  if (!joint_fire(product->coupling, scratch, &at, step->joint, step->condition, &arrival.label,
                  &arrival.error)) {
    return;
  }
  arrival.kind = arrival.error ? STATE_ERROR : STATE_ORDINARY;
  arrival.location = joint_location(step->joint);
  arrive(product, scratch, &at, step->joint, &arrival);
}

static void terminate(struct product *product) {
  struct arrival tick = {.label = {.guard = TERM_TRUE, .event = EVENT_TICK},
                         .location = LOCATION_IDLE,
                         .kind = STATE_DONE};
  VEC_EACH (part, &product->coupling->assembly->parts) {
    tick.location = location_union(tick.location, (*part)->location);
  }
  builder_arrive(product->builder, &tick);
}

static void expand(void *data, struct builder *, struct arena *scratch, const void *key,
                   const term *slots, size_t) {
  struct product *product = data;
  struct configuration at = unpack(product, scratch, key, slots);
  joint_vec joints = {};
  joints_of_all(product->coupling, scratch, &at, &joints);
  step_vec steps = {};
  VEC_EACH (joint, &joints) {
    VEC_PUSH(scratch, &steps, (struct step){*joint, TERM_TRUE});
  }
  const struct steering *steering = product->steering;
  if (steering) steering->select(steering->data, scratch, &at, &steps);
  struct arena *passing = arena_new(scratch);
  VEC_EACH (step, &steps) {
    if (step->condition == TERM_FALSE) continue;
    take_step(product, passing, &at, step);
    arena_clear(passing);
  }
  if (configuration_is_done(product->coupling, &at)) terminate(product);
}

/* A balanced tree, so that states which differ in a few parts share the rest. */
static const struct standing *standing_of(struct product *product, const struct configuration *at,
                                          size_t first, size_t count) {
  if (count == 1) return coupling_state(product->coupling, at, first)->standing;
  const struct standing *halves[] = {
      standing_of(product, at, first, count / 2),
      standing_of(product, at, first + count / 2, count - count / 2)};
  if (!halves[0] || !halves[1]) return halves[0] ? halves[0] : halves[1];
  return standing_pair(&product->standings, halves[0], halves[1]);
}

static void describe(void *data, struct arena *, const void *key, const term *slots, size_t,
                     const char **slot_names, struct state *state) {
  struct product *product = data;
  const struct coupling *coupling = product->coupling;
  struct arena *scratch = arena_new(product->arena);
  struct configuration at = unpack(product, scratch, key, slots);
  term_vec observations = {};
  for (size_t i = 0; i < product->part_count; i++) {
    const struct state *local = coupling_state(coupling, &at, i);
    for (size_t j = 0; j < local->variable_count; j++) *slot_names++ = local->names[j];
    if (local->observation) {
      VEC_PUSH(scratch, &observations, configuration_apply(coupling, &at, i, local->observation));
    }
  }
  if (observations.count != 0) {
    state->observation = term_make(TERM_TUPLE, 0, observations.count, observations.items);
  }
  state->standing = standing_of(product, &at, 0, product->part_count);
  arena_free(scratch);
}

/* An initial arrow for each way to pick one of every part from `part` on. */
static void start(struct product *product, struct configuration *at, size_t part, term guard,
                  const struct origin *origin) {
  budget_descend((struct span){});
  if (product->arrows_left == 0) {
    builder_give_up(product->builder);
    return;
  }
  if (part == product->part_count) {
    product->arrows_left--;
    struct arena *scratch = arena_new(product->arena);
    struct configuration copy = configuration_copy(scratch, product->coupling, at);
    struct arrival arrival = {
        .label = {.guard = guard, .event = EVENT_TAU}, .location = LOCATION_IDLE, .origin = origin};
    arrive(product, scratch, &copy, nullptr, &arrival);
    arena_free(scratch);
    return;
  }
  VEC_EACH (arrow, &coupling_part(product->coupling, part)->graph->initial) {
    term both = logic_and(guard, arrow->label.guard);
    if (both != guard && solver_refutes(logic_and(product->coupling->assembly->assumption, both))) {
      continue;
    }
    at->states[part] = arrow->to;
    at->values[part] = arrow->values;
    start(product, at, part + 1, both, origin_join(ORIGIN_THEN, origin, arrow->origin));
  }
}

struct graph *graph_product(struct arena *parent, struct coupling *coupling, struct keying *keying,
                            const struct steering *steering, uint64_t most_states, uint32_t depth) {
  struct arena *arena = arena_new(coupling->arena);
  struct product product = {.arena = arena,
                            .coupling = coupling,
                            .steering = steering,
                            .part_count = coupling->assembly->parts.count,
                            .keying = keying,
                            .standings = {.arena = arena},
                            .arrows_left = most_states};
  VEC_RESERVE(arena, &product.slots, 1);
  product.builder = builder_new(arena, &(struct builder_client){expand, describe, &product});
  struct configuration at = blank_configuration(&product, arena);
  start(&product, &at, 0, TERM_TRUE, nullptr);
  struct graph *graph = builder_run(product.builder, parent, most_states, depth);
  if (graph) graph->assumption = coupling->assembly->assumption;
  arena_free(arena);
  return graph;
}
