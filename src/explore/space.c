#include "explore/space.h"

#include "base/budget.h"
#include "explore/carve.h"
#include "explore/locate.h"
#include "explore/parts.h"

#include <inttypes.h>
#include <stdio.h>

enum {
  /* Once a pass is out of the question, only so many more states are searched for a failure. */
  MOST_STATES_AFTER_SAMPLING = 100 * 1000,
  LEAST_ROWS_TO_SPLIT = 3000,
  STATES_PER_WORK = 4,
  OPERATORS_PER_COST = 2,
  COST_PER_STATE = 3,
};

static const struct place terminated;

void space_pack(const struct space *space, const struct place *place, uint64_t *state) {
  uint32_t node = field_get(&space->node_field, state);
  memset(state, 0, space->store->words * sizeof *state);
  field_set(&space->node_field, state, node);
  if (!place->shape) return;
  field_set(&space->shape_field, state, place->shape->number);
  for (uint32_t part = 0; part < shape_part_count(place->shape); part++)
    field_set(&place->shape->fields[part], state, place->values[part]);
}

static void arrive(const struct space *space, const struct place *place, uint64_t *state,
                   struct successors *workspace) {
  space_pack(space, place, state);
  if (place->shape && place->shape->net->has_haste)
    shape_hasten(place->shape, nullptr, state, workspace, nullptr);
}

struct space *space_new(struct arena *parent, struct attempt *attempt, term process,
                        enum shrinking shrinking, struct watcher *watcher) {
  struct arena *arena = arena_new(parent);
  struct space *space = ARENA_NEW(arena, struct space);
  if (attempt->options->no_reduce) shrinking = SHRINK_NOTHING;
  *space = (struct space){.arena = arena,
                          .attempt = attempt,
                          .watcher = watcher,
                          .shrinking = shrinking,
                          .process = process,
                          .store = store_new(arena, attempt->team),
                          .own.arena = arena,
                          .scratch = arena_new(arena),
                          .places.arena = arena,
                          .shapes_by_key.arena = arena,
                          .exit_keys.arena = arena,
                          .growth.deepenings.arena = arena,
                          .effort = attempt->effort};
  struct semantics_options options = {.spell_out = SPELL_OUT, .fidelity = KEEP_EVERYTHING};
  if (shrinking >= SHRINK_BY_MINIMISING)
    options = (struct semantics_options){
        .spell_out = SPELL_OUT, .fidelity = KEEP_BRANCHING, .replace = part_replace, .data = space};
  space->semantics = semantics_new(arena, &options);
  VEC_PUSH(arena, &space->shapes, nullptr);
  space->start = space_locate(space, process);
  successors_reset(&space->own, space->store->words);
  arrive(space, space->start, space->own.source, &space->own);
  store_add(space->store, space->own.source, NO_NUMBER);
  return space;
}

/* The shape's number, and the parts from `first` on. Returns its size in bytes. */
static size_t exit_key(const struct shape *shape, uint32_t first, const uint64_t *state,
                       uint32_t *key) {
  size_t count = 0;
  key[count++] = shape->number;
  for (uint32_t part = first; part < shape_part_count(shape); part++)
    key[count++] = field_get(&shape->fields[part], state);
  return count * sizeof *key;
}

/* Null if it is not known yet. */
static const struct place *known_exit(const struct space *space, const struct shape *shape,
                                      uint32_t first, const uint64_t *state) {
  uint32_t key[shape_part_count(shape) + 1];
  uint32_t number = numbering_find(&space->exit_keys, key, exit_key(shape, first, state, key));
  return number == NO_NUMBER ? nullptr : space->exits.items[number];
}

const struct place *space_destination(const struct space *space, const struct shape *shape,
                                      struct action action, const uint64_t *target) {
  if (action.label == LABEL_TICK) return &terminated;
  uint32_t first = shape_exit(shape, target);
  return first == NO_NUMBER ? nullptr : known_exit(space, shape, first, target);
}

static void finish_moves(const struct space *space, const struct shape *shape,
                         struct successors *out) {
  for (size_t i = out->first; i < out->count; i++) {
    struct action action = out->actions[i];
    uint64_t *target = successor_target(out, i);
    if (action.label != LABEL_TICK && shape_exit(shape, target) == NO_NUMBER) {
      if (shape->net->has_haste && action.joint != NO_NUMBER)
        shape_hasten(shape, &shape->net->joints.items[action.joint], target, out, nullptr);
      continue;
    }
    const struct place *place = space_destination(space, shape, action, target);
    if (place)
      arrive(space, place, target, out);
    else
      successors_need(out, (struct need){.kind = NEED_EXIT, .subject = (uint32_t)i});
  }
}

INLINE const struct shape *begin_state(const struct space *space, uint32_t state,
                                       struct successors *out) {
  BY_WIDTH(out->words, store_load, space->store, state, out->source);
  const struct shape *shape = space_shape(space, out->source);
  out->first = out->count;
  out->needs.count = 0;
  out->sampled = nullptr;
  out->beyond_demand = false;
  out->has_terminated = !shape;
  out->may_diverge = shape && (!shape->net->is_calm || shape->layers.count);
  out->stays_calm = shape && shape->stays_calm;
  const struct watcher *watcher = space->watcher;
  out->demand = watcher && watcher->demands.count
                    ? watcher->demands.items[field_get(&space->node_field, out->source)]
                    : space->demand;
  return shape;
}

enum finding space_expand(const struct space *space, uint32_t state, bool judged,
                          struct successors *out) {
  const struct shape *shape = begin_state(space, state, out);
  if (shape) shape_fire(shape, out);
  if (shape && !shape->is_plain && !out->needs.count) finish_moves(space, shape, out);
  enum finding finding = out->needs.count ? FOUND_UNPREPARED : FOUND_NOTHING;
  if (judged && space->watcher && finding == FOUND_NOTHING)
    finding = space->watcher->judge(space->watcher, &space->node_field, out);
  if (finding == FOUND_UNPREPARED) {
    out->unprepared_count = out->count - out->first;
    out->count = out->first;
  }
  return finding;
}

/* The row has been reached. Its cost is its size, and the states since the last one. */
static void watch_growth(struct space *space, const struct shape *shape, uint32_t part,
                         uint32_t state) {
  budget_descend((struct span){});
  const struct row *row = &shape_table(shape, part)->rows.items[state];
  size_t bulk = process_bulk(row->state) + shape->tabulator.net->member_count - 1;
  /* The rows before it may have been worked out ahead, and so not been seen here. */
  if (bulk > space->growth.depth + 1 && row->origin) watch_growth(space, shape, part, row->parent);
  size_t states = space->store->count - space->watched_at;
  space->watched_at = space->store->count;
  growth_watch(&space->growth,
               &(struct skeleton){.control = row->state,
                                  .depth = bulk,
                                  .width = 1 + bulk / OPERATORS_PER_COST + COST_PER_STATE * states},
               row->origin);
}

/* Finding a place may repack the states, so all the terms are made first. */
static void serve_exits(struct space *space, const struct shape *shape) {
  struct successors *own = &space->own;
  struct exit {
    uint32_t *key;
    size_t bytes;
    term process;
  } *exits = ARENA_ARRAY(space->scratch, struct exit, own->needs.count);
  for (size_t i = 0; i < own->needs.count; i++) {
    const uint64_t *target = successor_target(own, own->needs.items[i].subject);
    for (uint32_t member = 0; member < shape->net->member_count; member++)
      if (shape_row(shape, member, target)->leaves)
        watch_growth(space, shape, member, field_get(&shape->fields[member], target));
    exits[i].key = ARENA_ARRAY(space->scratch, uint32_t, shape_part_count(shape) + 1);
    exits[i].bytes = exit_key(shape, shape_exit(shape, target), target, exits[i].key);
    exits[i].process = shape_assemble(shape, space->scratch, target);
  }
  for (size_t i = 0; i < own->needs.count; i++) {
    if (numbering_find(&space->exit_keys, exits[i].key, exits[i].bytes) != NO_NUMBER) continue;
    VEC_PUSH(space->arena, &space->exits, space_locate(space, exits[i].process));
    numbering_add(&space->exit_keys, exits[i].key, exits[i].bytes);
  }
}

/* A component that starts others is tabulated as one, which is best while it has far fewer states
 * than the system. */
static void split_if_crowded(const struct space *space, const struct member *member) {
  struct attempt *attempt = space->attempt;
  if (member->nested_rows < LEAST_ROWS_TO_SPLIT || member->nested_rows < space->store->count / 2 ||
      member->most_parts / 2 + 1 >= attempt->plan.split_width)
    return;
  attempt->plan.split_width = member->most_parts / 2 + 1;
  attempt_restart(attempt);
}

static void serve(struct space *space, struct shape *shape, struct need need) {
  if (need.kind == NEED_EVERY_VALUE) raise_reached(space->own.sampled);
  if (need.kind == NEED_ROW) {
    split_if_crowded(space, &shape->net->members[need.part]);
    watch_growth(space, shape, need.part, need.state);
  }
  if (need.kind == NEED_REACTION && need.subject == PORT_OWN)
    watch_growth(space, shape, shape->net->member_count + need.part, need.state);
  uint64_t work = shape->tabulator.work;
  if (need.kind == NEED_REACTION || need.kind == NEED_RANK)
    layer_serve(&shape->layers.items[need.part], space->semantics, space->attempt->labels,
                space->scratch, need);
  else
    tabulator_serve(&shape->tabulator, need, space->own.demand);
  /* No effort would spare a process that is all one component its moves. */
  if (shape->net->member_count > 1) space->attempt->late_work += shape->tabulator.work - work;
}

/* Before anything is added, so that the tables and the fields agree if the error is caught. */
static void raise_any_error(const struct space *space, const struct shape *shape) {
  VEC_EACH (need, &space->own.needs) {
    if (need->kind == NEED_ERROR) raise_reached(shape->net->joints.items[need->subject].error);
    if (need->kind == NEED_ROW && row_is_error(net_row(shape->net, need->part, need->state)))
      raise_reached(net_row(shape->net, need->part, need->state)->state);
  }
}

enum finding space_prepare(struct space *space, uint32_t state, bool judged) {
  struct successors *own = &space->own;
  for (;;) {
    budget_poll();
    successors_reset(own, space->store->words);
    enum finding finding = space_expand(space, state, judged, own);
    if (finding != FOUND_UNPREPARED) return finding;
    struct shape *shape = space_shape(space, own->source);
    arena_clear(space->scratch);
    raise_any_error(space, shape);
    if (!own->needs.count) {
      own->count = own->unprepared_count;
      space->watcher->prepare(space->watcher, field_get(&space->node_field, own->source), own);
    } else if (own->needs.items->kind == NEED_EXIT) {
      serve_exits(space, shape);
    } else {
      VEC_EACH (need, &own->needs) serve(space, shape, *need);
    }
    space_fit(space, shape);
  }
}

void space_both_moves(struct space *space, uint32_t state, struct successors *out) {
  space_prepare(space, state, false);
  successors_reset(out, space->store->words);
  const struct shape *shape = begin_state(space, state, out);
  if (shape) shape_fire(shape, out);
}

uint32_t space_node(const struct space *space, uint32_t state) {
  uint64_t word =
      store_word(space->store->words, space->store, store_record(space->store, state), 0);
  return field_get(&space->node_field, &word);
}

void space_note_sample(struct space *space, term sampled) {
  if (!sampled || space->sampled) return;
  space->sampled = sampled;
  space->sampled_at = space->store->count;
}

static void note_largest_component(const struct space *space, struct failure *failure) {
  const char *name = nullptr;
  const struct table *largest = nullptr;
  for (size_t i = 1; i < space->shapes.count; i++) {
    const struct tabulator *tabulator = &space->shapes.items[i]->tabulator;
    for (uint32_t member = 0; member < tabulator->net->member_count; member++) {
      const struct table *table = &tabulator->net->members[member].table;
      if (largest && table->rows.count <= largest->rows.count) continue;
      largest = table;
      name = tabulator->network->components.items[member].name;
    }
  }
  if (!largest || largest->rows.count < space->store->count / 100) return;
  term latest = largest->rows.items[largest->rows.count - 1].state;
  failure_add_note(failure, term_is_error(latest) ? (struct span){} : process_span(latest),
                   "%s has %zu states of its own so far", name, largest->rows.count);
}

[[noreturn]] static void fail_state_limit(const struct space *space, uint64_t limit) {
  struct failure failure = {.kind = FAILURE_LIMIT};
  snprintf(failure.cause.message, sizeof failure.cause.message,
           "the limit of %" PRIu64 " states was reached; --max-states raises it", limit);
  note_largest_component(space, &failure);
  failure_raise(&failure);
}

void space_poll(struct space *space) {
  struct attempt *attempt = space->attempt;
  uint64_t count = space->store->count;
  attempt_poll(attempt, count - space->polled_at);
  space->polled_at = count;
  if (space->most_states) {
    if (count > space->most_states) fail_state_limit(space, space->most_states);
    return;
  }
  uint64_t share = attempt->options->most_states;
  uint64_t limit = budget_max_states(UINT64_MAX);
  if (share && share < limit) limit = share;
  attempt->is_outgrown =
      attempt->wants_effort && attempt->trial_states != UINT64_MAX &&
      (count + attempt->late_work * STATES_PER_WORK > attempt->trial_states || count > limit);
  attempt->out_of_states = count > limit && limit == share;
  if (attempt->is_outgrown || count > limit) fail_state_limit(space, limit);
  if (space->sampled && count > space->sampled_at + MOST_STATES_AFTER_SAMPLING)
    raise_reached(space->sampled);
}
