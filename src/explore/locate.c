#include "explore/locate.h"

#include "base/budget.h"
#include "explore/carve.h"
#include "explore/compose.h"
#include "explore/confluence.h"

enum {
  DEFAULT_MOST_ROWS = 5 * 1000 * 1000,
  /* Beyond these, networks that arise inside components stay there. */
  MOST_SHAPES = 1000,
  /* A reduced net serves one start, so states that several starts share are counted for each. */
  MOST_REDUCED_STARTS = 4,
  FREE_EFFORT_PER_MEMBER = 32,
  COMPOSITION_PER_EFFORT = 8,
};

/* A state, taken apart. */
struct carving {
  term network;
  term_vec layers; /* from the outside: contexts, and priorities over the hole */
  const struct network *split;
  term key; /* equal for states of one shape */
};

static bool is_priority_layer(term layer) {
  return process_is(layer, PROCESS_PRIORITISE) && term_kid(layer, 0) == hole_term();
}

static void note_entry(struct space *space, term context) {
  space->attempt->has_entered |= process_width(context) > 1;
}

static struct carving carve_state(struct space *space, term state) {
  struct arena *scratch = space->scratch;
  struct carving carving = {};
  for (;; state = term_kid(carving.network, 0)) {
    term context = carve(state, space->attempt->enters_networks, &carving.network);
    if (context != hole_term()) VEC_PUSH(scratch, &carving.layers, context);
    note_entry(space, context);
    if (!process_is(carving.network, PROCESS_PRIORITISE) || process_width(carving.network) == 1)
      break;
    VEC_PUSH(scratch, &carving.layers,
             PROCESS_OF(PROCESS_PRIORITISE, hole_term(), term_kid(carving.network, 1)));
  }
  carving.split = network_split(scratch, carving.network, false);
  term *holes = ARENA_ARRAY(scratch, term, carving.split->components.count);
  for (size_t i = 0; i < carving.split->components.count; i++) holes[i] = hole_term();
  term_vec key = {};
  VEC_PUSH(scratch, &key, network_assemble(carving.split, holes));
  VEC_EACH (layer, &carving.layers)
    VEC_PUSH(scratch, &key, is_priority_layer(*layer) ? *layer : hole_term());
  carving.key = term_tuple(key.count, key.items);
  return carving;
}

static uint32_t member_row(struct shape *shape, const struct carving *carving, uint32_t member) {
  if (shape->net != shape->tabulator.net) return 0;
  return tabulator_row(&shape->tabulator, member,
                       carving->split->components.items[member].junction->process);
}

static struct shape *shape_new(struct space *space, const struct carving *carving) {
  struct arena *arena = arena_new(space->arena);
  struct shape *shape = ARENA_NEW(arena, struct shape);
  size_t count = carving->split->components.count;
  bool keeps_networks =
      space->shapes.count > MOST_SHAPES || (count > 1 && !space->attempt->enters_networks);
  uint64_t most_states = budget_max_states(0);
  shape->arena = arena;
  shape->tabulator = (struct tabulator){
      .network = network_split(arena, carving->network, false),
      .semantics = space->semantics,
      .labels = space->attempt->labels,
      .leaving_width = keeps_networks ? SIZE_MAX : dominant_width(count),
      .split_width =
          space->shapes.count > MOST_SHAPES ? SIZE_MAX : space->attempt->plan.split_width,
      .most_rows = most_states > DEFAULT_MOST_ROWS ? most_states : DEFAULT_MOST_ROWS};
  tabulator_start(&shape->tabulator, arena);
  shape->net = shape->tabulator.net;
  for (uint32_t member = 0; member < count; member++) member_row(shape, carving, member);
  for (size_t i = carving->layers.count; i-- > 0;) {
    term layer = carving->layers.items[i];
    VEC_PUSH(arena, &shape->layers, layer_new(arena, is_priority_layer(layer) ? layer : nullptr));
  }
  return shape;
}

struct completing {
  struct space *space;
  struct shape *shape;
};

static void complete(void *data) {
  struct completing *job = data;
  struct space *space = job->space;
  uint64_t effort =
      space->effort + (uint64_t)FREE_EFFORT_PER_MEMBER * job->shape->net->member_count;
  enum completion completion = tabulator_complete(&job->shape->tabulator, space->attempt, &effort);
  if (effort < space->effort) space->effort = effort;
  job->shape->is_complete = completion == COMPLETE;
  space->attempt->wants_effort |= completion == OUT_OF_EFFORT;
}

/* What goes wrong in a state that may never be reached is no fault of the process. */
static struct shape *completed_shape(struct space *space, const struct carving *carving) {
  struct completing job = {space, shape_new(space, carving)};
  if (job.shape->net->member_count == 1) return job.shape;
  if (!space->effort) {
    space->attempt->wants_effort = true;
    return job.shape;
  }
  struct failure failure;
  if (failure_catch(complete, &job, &failure)) return job.shape;
  if (failure.kind == FAILURE_EXHAUSTED || space->attempt->is_outgrown ||
      space->attempt->out_of_states)
    failure_raise(&failure);
  arena_free(job.shape->arena);
  return shape_new(space, carving);
}

static bool can_be_analysed(const struct shape *shape) {
  VEC_EACH (joint, &shape->net->joints)
    if (joint->error) return false;
  return shape->is_complete;
}

static bool has_error_rows(const struct net *net) {
  for (uint32_t member = 0; member < net->member_count; member++)
    VEC_EACH (row, &net->members[member].table.rows)
      if (row_is_error(row)) return true;
  return false;
}

static void reduce(struct space *space, struct shape *shape) {
  bool is_calm = shape->net->is_calm;
  shape->stays_calm = is_calm && !shape->layers.count && !has_error_rows(shape->net);
  if (space->shrinking >= SHRINK_BY_MINIMISING) {
    bool hides_all = !shape->layers.count && space->shrinking >= SHRINK_TO_SAFE_DEADLOCK &&
                     (is_calm || space->shrinking == SHRINK_TO_DEADLOCK);
    uint64_t effort =
        COMPOSITION_PER_EFFORT *
        (space->attempt->effort + (uint64_t)FREE_EFFORT_PER_MEMBER * shape->net->member_count);
    struct net *net = net_compose(shape->arena, shape->net, hides_all, &effort);
    space->attempt->wants_effort |= !effort;
    if (!net) return;
    shape->net = net;
    net->is_calm = is_calm || net_is_calm(net);
    space->is_abstract = true;
    space->hides_events |= hides_all;
  }
  net_mark_confluence(shape->net);
}

/* A reduced shape is filed under its start as well as its key. */
static struct shape *shape_for(struct space *space, const struct carving *carving) {
  struct map *shapes = &space->shapes_by_key;
  term start = term_is_error(carving->network)
                   ? carving->network
                   : process_identity(space->semantics, carving->network);
  struct shape *shape = map_get2(shapes, carving->key, start);
  if (!shape) shape = map_get(shapes, carving->key);
  if (shape) return shape;
  shape = completed_shape(space, carving);
  shape->number = (uint32_t)space->shapes.count;
  VEC_PUSH(space->arena, &space->shapes, shape);
  uint32_t starts = unboxed(map_get2(shapes, carving->key, space)) + 1;
  bool is_analysed = can_be_analysed(shape);
  shape->net->is_calm = is_analysed && net_is_calm(shape->net);
  if (!is_analysed || space->shrinking == SHRINK_NOTHING || starts == MOST_REDUCED_STARTS) {
    map_put(shapes, carving->key, shape);
    return shape;
  }
  reduce(space, shape);
  map_put2(shapes, carving->key, space, boxed(starts));
  map_put2(shapes, carving->key, start, shape);
  return shape;
}

static void enter(struct space *space, const struct carving *carving, struct place *place) {
  struct shape *shape = place->shape = shape_for(space, carving);
  uint32_t members = shape->net->member_count;
  uint32_t *values = ARENA_ARRAY(space->arena, uint32_t, shape_part_count(shape));
  for (uint32_t member = 0; member < members; member++) {
    size_t known = shape_table(shape, member)->rows.count;
    values[member] = member_row(shape, carving, member);
    if (values[member] < known) continue;
    shape->is_complete = shape->net->is_calm = false;
    shape->flat = nullptr;
    shape->dense = nullptr;
  }
  for (size_t i = 0; i < shape->layers.count; i++)
    if (!shape->layers.items[i].priority)
      values[members + i] = layer_row(&shape->layers.items[i], space->semantics,
                                      carving->layers.items[shape->layers.count - 1 - i]);
  place->values = values;
  place->network = carving->network;
}

const struct place *space_locate(struct space *space, term process) {
  term state = process_settle_closed(space->semantics, process);
  struct place *place = map_get(&space->places, state);
  if (place) return place;
  place = ARENA_NEW(space->arena, struct place);
  if (!process_is(state, PROCESS_DONE)) {
    struct carving carving = carve_state(space, state);
    enter(space, &carving, place);
  }
  map_put(&space->places, state, place);
  space_fit(space, place->shape);
  return place;
}
