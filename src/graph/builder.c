#include "graph/builder.h"

#include "base/budget.h"
#include "base/effort.h"
#include "base/map.h"
#include "base/progress.h"

#include <assert.h>

/* A state in the making. Its transitions carry a value for every slot of their targets, since
 * which of those are variables is known only at the end. */
struct site {
  enum state_kind kind;
  term error;
  const void *key; /* null for the done state and for errors */
  size_t slot_count;
  term *constants; /* null where the slot is a variable */
  transition_vec transitions;
  uint32_t distance;
  bool is_waiting;
};

struct builder {
  struct arena *arena;
  struct builder_client client;
  VEC(struct site) sites;
  struct numbering keys, endings;
  number_vec site_of_key, site_of_ending;
  transition_vec initial;
  number_vec waiting;
  uint32_t source; /* the site being expanded, or NO_NUMBER */
  uint32_t depth;
  bool has_given_up;
};

struct builder *builder_new(struct arena *arena, const struct builder_client *client) {
  struct builder *builder = ARENA_NEW(arena, struct builder);
  builder->arena = arena;
  builder->client = *client;
  builder->keys.arena = arena;
  builder->endings.arena = arena;
  builder->source = NO_NUMBER;
  return builder;
}

void builder_give_up(struct builder *builder) { builder->has_given_up = true; }

static void schedule(struct builder *builder, uint32_t number) {
  struct site *site = &builder->sites.items[number];
  if (site->kind != STATE_ORDINARY || site->is_waiting) {
    return;
  }
  site->is_waiting = true;
  VEC_PUSH(builder->arena, &builder->waiting, number);
}

static uint32_t add_site(struct builder *builder, struct site site, number_vec *index) {
  uint32_t number = (uint32_t)builder->sites.count;
  VEC_PUSH(builder->arena, &builder->sites, site);
  VEC_PUSH(builder->arena, index, number);
  progress_add(1);
  return number;
}

static uint32_t reach_ending(struct builder *builder, const struct arrival *arrival) {
  term error = arrival->kind == STATE_ERROR ? arrival->error : nullptr;
  uint32_t ending = numbering_add(&builder->endings, (const void *)&error, sizeof(term));
  if (ending < builder->site_of_ending.count) {
    return builder->site_of_ending.items[ending];
  }
  struct site site = {.kind = arrival->kind, .error = error};
  return add_site(builder, site, &builder->site_of_ending);
}

/* Makes a variable of each slot to which the arrival brings another value. True if there is one. */
static bool widen(struct site *site, const struct arrival *arrival) {
  assert(site->slot_count == arrival->slot_count);
  bool widened = false;
  for (size_t i = 0; i < site->slot_count; i++) {
    term constant = site->constants[i];
    if (constant && (constant != arrival->slots[i] ||
                     term_has(constant, TERM_HAS_VARIABLE | TERM_HAS_CHOSEN))) {
      site->constants[i] = nullptr;
      widened = true;
    }
  }
  return widened;
}

static uint32_t reach_key(struct builder *builder, const struct arrival *arrival) {
  uint32_t key = numbering_add(&builder->keys, arrival->key, arrival->key_bytes);
  bool changed = key == builder->site_of_key.count;
  if (changed) {
    struct site site = {.kind = arrival->kind,
                        .key = numbering_key(&builder->keys, key, nullptr),
                        .slot_count = arrival->slot_count,
                        .constants =
                            ARENA_COPY(builder->arena, term, arrival->slots, arrival->slot_count),
                        .distance = UINT32_MAX};
    add_site(builder, site, &builder->site_of_key);
  }
  uint32_t number = builder->site_of_key.items[key];
  struct site *site = &builder->sites.items[number];
  uint32_t distance =
      builder->source == NO_NUMBER ? 0 : builder->sites.items[builder->source].distance + 1;
  if (distance < site->distance) {
    site->distance = distance;
    changed |= builder->depth != 0;
  }
  if (widen(site, arrival) || changed) {
    schedule(builder, number);
  }
  return number;
}

void builder_arrive(struct builder *builder, const struct arrival *arrival) {
  budget_poll();
  effort_spend(60 + 3 * arrival->slot_count + arrival->key_bytes);
  struct arena *arena = builder->arena;
  struct transition transition = {
      .label = arrival->label, .location = arrival->location, .origin = arrival->origin};
  transition.label.choices =
      ARENA_COPY(arena, struct choice, arrival->label.choices, arrival->label.choice_count);
  if (arrival->kind == STATE_DONE || arrival->kind == STATE_ERROR) {
    transition.to = reach_ending(builder, arrival);
  } else {
    transition.to = reach_key(builder, arrival);
    transition.values = ARENA_COPY(arena, term, arrival->slots, arrival->slot_count);
  }
  transition_vec *list = builder->source == NO_NUMBER
                             ? &builder->initial
                             : &builder->sites.items[builder->source].transitions;
  VEC_PUSH(arena, list, transition);
}

static term *slots_of(struct arena *arena, const struct site *site, size_t *variable_count) {
  term *slots = ARENA_ARRAY(arena, term, site->slot_count);
  *variable_count = 0;
  for (size_t i = 0; i < site->slot_count; i++) {
    slots[i] = site->constants[i] ? site->constants[i] : term_variable((*variable_count)++);
  }
  return slots;
}

static bool is_too_deep(const struct builder *builder, const struct site *site) {
  return builder->depth != 0 && site->kind == STATE_ORDINARY && site->distance >= builder->depth;
}

static void expand(struct builder *builder, struct arena *scratch, uint32_t number) {
  struct site *site = &builder->sites.items[number];
  site->is_waiting = false;
  if (is_too_deep(builder, site)) {
    return;
  }
  site->transitions.count = 0;
  builder->source = number;
  size_t variable_count = 0;
  const term *slots = slots_of(scratch, site, &variable_count);
  builder->client.expand(builder->client.data, builder, scratch, site->key, slots,
                         site->slot_count);
}

static void add_state(const struct builder *builder, struct arena *scratch, const struct site *site,
                      struct graph *graph) {
  size_t variable_count = 0;
  const term *slots = slots_of(scratch, site, &variable_count);
  const char **names = ARENA_ARRAY(scratch, const char *, site->slot_count);
  struct state described = {
      .kind = site->kind, .variable_count = variable_count, .invariant = TERM_TRUE};
  if (site->key) {
    builder->client.describe(builder->client.data, graph->arena, site->key, slots, site->slot_count,
                             names, &described);
  }
  for (size_t i = 0, kept = 0; i < site->slot_count; i++) {
    if (!site->constants[i]) {
      names[kept++] = names[i];
    }
  }
  enum state_kind kind = is_too_deep(builder, site) ? STATE_FRONTIER : site->kind;
  uint32_t number = graph_add_state(graph, kind, variable_count, names);
  struct state *state = &graph->states.items[number];
  state->error = site->error;
  state->invariant = described.invariant;
  state->standing = described.standing;
  state->observation = described.observation;
}

static void add_transitions(const struct builder *builder, struct arena *scratch,
                            const transition_vec *from, struct graph *graph, transition_vec *to) {
  VEC_EACH (transition, from) {
    const struct site *target = &builder->sites.items[transition->to];
    term *values = ARENA_ARRAY(scratch, term, target->slot_count);
    for (size_t i = 0, kept = 0; i < target->slot_count; i++) {
      if (!target->constants[i]) {
        values[kept++] = transition->values[i];
      }
    }
    struct transition narrowed = *transition;
    narrowed.values = values;
    graph_add_transition(graph, to, &narrowed);
  }
}

static struct graph *assemble(const struct builder *builder, struct arena *scratch,
                              struct arena *parent) {
  struct graph *graph = graph_new(parent);
  VEC_EACH (site, &builder->sites) {
    budget_poll();
    add_state(builder, scratch, site, graph);
    arena_clear(scratch);
  }
  add_transitions(builder, scratch, &builder->initial, graph, &graph->initial);
  for (size_t i = 0; i < builder->sites.count; i++) {
    add_transitions(builder, scratch, &builder->sites.items[i].transitions, graph,
                    &graph->states.items[i].transitions);
    arena_clear(scratch);
  }
  graph_tidy(graph);
  return graph;
}

static bool has_failed(const struct builder *builder, uint64_t most_states) {
  return builder->has_given_up || builder->sites.count > most_states;
}

struct graph *builder_run(struct builder *builder, struct arena *parent, uint64_t most_states,
                          uint32_t depth) {
  struct arena *scratch = arena_new(builder->arena);
  builder->depth = depth;
  for (size_t i = 0; i < builder->waiting.count && !has_failed(builder, most_states); i++) {
    budget_poll();
    expand(builder, scratch, builder->waiting.items[i]);
    arena_clear(scratch);
  }
  struct graph *graph =
      has_failed(builder, most_states) ? nullptr : assemble(builder, scratch, parent);
  arena_free(scratch);
  return graph;
}
