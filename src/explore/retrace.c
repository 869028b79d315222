#include "explore/retrace.h"

#include "data/eval.h"
#include "explore/carve.h"

struct tracing {
  const struct shape *shape;
  const uint64_t *source, *target;
  uint32_t joint;
  struct arena *arena;
  actor_vec *out;
};

static const struct row *source_row(const struct tracing *tracing, uint32_t part) {
  return shape_row(tracing->shape, part, tracing->source);
}

static bool arrives(const struct tracing *tracing, uint32_t part, const struct local_move *move) {
  return move->target == field_get(&tracing->shape->fields[part], tracing->target);
}

static void add_members(const struct tracing *tracing) {
  EACH_SHARE (share, &tracing->shape->net->joints.items[tracing->joint]) {
    const struct local_move *move =
        row_entry(source_row(tracing, share->member), share->port)->moves;
    while (!arrives(tracing, share->member, move)) move++;
    if (move->detail)
      VEC_PUSH(
          tracing->arena, tracing->out,
          (struct actor){share->member, move->detail,
                         tracing->shape->tabulator.network->components.items[share->member].name,
                         move->detail->origin});
  }
}

static bool stand_still(const struct tracing *tracing, uint32_t end) {
  for (uint32_t part = 0; part < end; part++)
    if (source_row(tracing, part) != shape_row(tracing->shape, part, tracing->target)) return false;
  return tracing->joint == NO_NUMBER;
}

static const char *side_name(term state) {
  while (process_running_operands(state)) state = term_kid(state, 0);
  const struct binding *owner = term_kind(state) == TERM_CALL ? term_body(state)->owner : nullptr;
  return owner ? owner->name : "Component";
}

/* The probe's step is no part of the script. */
static struct actor context_actor(struct arena *arena, uint32_t part, term context,
                                  const struct detail *detail) {
  struct actor actor = {.part = part, .detail = detail};
  origin_vec steps = {};
  origin_steps(arena, detail->origin, &steps);
  VEC_EACH (step, &steps)
    if ((*step)->event != hole_term())
      actor.origin = origin_join(ORIGIN_TOGETHER, actor.origin, *step);
  term_vec sides = {};
  context_sides(arena, context, &sides);
  if (actor.origin) actor.component = sides.count == 1 ? side_name(sides.items[0]) : "Component";
  return actor;
}

/* Whether the parts before `end` can have shown `label`. If so, their actors are added. */
static bool explain(const struct tracing *tracing, uint32_t end, uint32_t label) {
  const struct net *net = tracing->shape->net;
  if (end == net->member_count) {
    if (tracing->joint == NO_NUMBER || net->joints.items[tracing->joint].label != label)
      return false;
    add_members(tracing);
    return true;
  }
  uint32_t part = end - 1;
  if (tracing->shape->layers.items[part - net->member_count].priority)
    return explain(tracing, part, label);
  const struct row *row = source_row(tracing, part);
  for (const struct entry *entry = row->entries; entry < row->entries + row->slot_count; entry++)
    for (uint32_t i = 0; i < entry->count; i++) {
      const struct local_move *move = &entry->moves[i];
      if (move->label != label || !arrives(tracing, part, move) ||
          !(entry->port == PORT_OWN ? stand_still(tracing, part)
                                    : explain(tracing, part, entry->port)))
        continue;
      VEC_PUSH(tracing->arena, tracing->out,
               context_actor(tracing->arena, part, row->state, move->detail));
      return true;
    }
  return false;
}

void shape_actors(const struct shape *shape, const uint64_t *source, struct action action,
                  const uint64_t *target, struct arena *arena, actor_vec *out) {
  explain(&(struct tracing){shape, source, target, action.joint, arena, out},
          shape_part_count(shape), action.label);
}

static const uint64_t *packed_state(const struct space *space, uint32_t number,
                                    struct arena *arena) {
  uint64_t *state = ARENA_ARRAY(arena, uint64_t, space->store->words);
  store_load(space->store->words, space->store, number, state);
  return state;
}

term space_term(struct space *space, uint32_t state) {
  const uint64_t *packed = packed_state(space, state, space->scratch);
  const struct shape *shape = space_shape(space, packed);
  return shape ? process_settle_closed(space->semantics,
                                       shape_assemble(shape, space->scratch, packed))
               : process_constant(PROCESS_DONE);
}

stance_vec space_stances(const struct space *space, uint32_t state, struct arena *arena) {
  const uint64_t *packed = packed_state(space, state, arena);
  const struct shape *shape = space_shape(space, packed);
  stance_vec stances = {};
  for (uint32_t part = 0; shape && part < shape_part_count(shape); part++) {
    uint32_t members = shape->net->member_count;
    term_vec sides = {};
    if (part < members)
      VEC_PUSH(arena, &stances,
               (struct stance){shape->tabulator.network->components.items[part].name,
                               shape_row(shape, part, packed)->state});
    else if (!shape->layers.items[part - members].priority)
      context_sides(arena, shape_row(shape, part, packed)->state, &sides);
    VEC_EACH (side, &sides)
      if (!has_hole(*side)) VEC_PUSH(arena, &stances, (struct stance){side_name(*side), *side});
  }
  return stances;
}

struct walker {
  struct space *space;
  struct arena *arena, *scratch;
  stride_vec *out;
  struct successors moves;
};

static void add_stride(struct walker *walker, const struct shape *shape, const uint64_t *source,
                       struct action action, const uint64_t *target) {
  struct stride stride = {.label = action.label};
  shape_actors(shape, source, action, target, walker->arena, &stride.actors);
  if (action.joint != NO_NUMBER) stride.hidden = shape->net->joints.items[action.joint].hidden;
  VEC_EACH (actor, &stride.actors)
    if (!stride.hidden) stride.hidden = actor->detail->hidden;
  stride.target = action.label == LABEL_TICK ? process_constant(PROCESS_DONE)
                                             : shape_assemble(shape, walker->scratch, target);
  VEC_PUSH(walker->arena, walker->out, stride);
}

static void add_hasty_strides(struct walker *walker, const struct shape *shape,
                              const struct joint *cause, uint64_t *state) {
  if (!shape || !shape->net->has_haste) return;
  size_t words = walker->space->store->words;
  uint64_t *source = ARENA_COPY(walker->scratch, uint64_t, state, words);
  number_vec trail = {};
  shape_hasten(shape, cause, source, &walker->moves, &trail);
  VEC_EACH (joint, &trail) {
    state_copy(words, source, state);
    net_take_if_hasty(shape->net, shape->fields, state, &shape->net->joints.items[*joint]);
    /* The layers pass a tau on unchanged, and may not have been asked about it yet. */
    struct stride stride = {.label = LABEL_TAU,
                            .hidden = shape->net->joints.items[*joint].hidden,
                            .target = shape_assemble(shape, walker->scratch, state)};
    add_members(&(struct tracing){shape, source, state, *joint, walker->arena, &stride.actors});
    VEC_EACH (actor, &stride.actors)
      if (!stride.hidden) stride.hidden = actor->detail->hidden;
    VEC_PUSH(walker->arena, walker->out, stride);
  }
}

static void add_arrival(struct walker *walker, const struct place *place) {
  uint64_t *state = ARENA_ARRAY(walker->scratch, uint64_t, walker->space->store->words);
  space_pack(walker->space, place, state);
  add_hasty_strides(walker, place->shape, nullptr, state);
}

static struct walker walker_new(struct space *space, struct arena *arena, stride_vec *out) {
  struct arena *scratch = arena_new(space->arena);
  return (struct walker){space, arena, scratch, out, {.arena = scratch}};
}

void space_opening_strides(struct space *space, struct arena *arena, stride_vec *out) {
  struct walker walker = walker_new(space, arena, out);
  add_arrival(&walker, space->start);
  arena_free(walker.scratch);
}

static size_t index_of_move(struct space *space, struct edge edge, uint32_t joint) {
  struct successors *own = &space->own;
  uint32_t node = edge.to == NO_NUMBER ? 0 : space_node(space, edge.to);
  for (size_t i = 0; i < own->count; i++) {
    field_set(&space->node_field, successor_target(own, i), node);
    if (own->actions[i].label == edge.label &&
        (joint == NO_NUMBER || own->actions[i].joint == joint) &&
        (edge.to == NO_NUMBER ||
         store_holds(own->words, space->store, edge.to, successor_target(own, i))))
      return i;
  }
  fail_to_retrace();
}

void space_strides(struct space *space, struct edge edge, uint32_t joint, struct arena *arena,
                   stride_vec *out) {
  struct walker walker = walker_new(space, arena, out);
  space_both_moves(space, edge.from, &walker.moves);
  size_t index = index_of_move(space, edge, joint);
  const struct shape *shape = space_shape(space, walker.moves.source);
  struct action action = walker.moves.actions[index];
  uint64_t *target = successor_target(&walker.moves, index);
  add_stride(&walker, shape, walker.moves.source, action, target);
  const struct place *place = space_destination(space, shape, action, target);
  if (edge.to != NO_NUMBER && place)
    add_arrival(&walker, place);
  else if (edge.to != NO_NUMBER && action.joint != NO_NUMBER)
    add_hasty_strides(&walker, shape, &shape->net->joints.items[action.joint], target);
  arena_free(walker.scratch);
}
