#include "prove/unfolding.h"

#include "base/budget.h"
#include "data/collection.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"

#include <inttypes.h>

enum {
  ARRIVAL_EFFORT = 8,
  SPARE_PLACES = 6,
  MOST_SPELLED = 16,
  UNKNOWNS = TERM_HAS_VARIABLE | TERM_HAS_CHOSEN
};

/* What has been seen of one variable, among the states that have the same control. */
struct history {
  size_t shape_count;
  bool is_widened;
};

/* The process's own place comes first, then those of the specification. */
struct site {
  term places;
  const term *domains; /* for each variable, a set that holds it, or `true` */
};

struct unfolder {
  const struct unfolding_request *request;
  struct oracle *oracle;
  struct arena *arena, *scratch;
  struct map histories, shapes; /* they outlast a pass */
  bool has_widened, is_exact;
  /* Of this pass. */
  struct graph *graph;
  struct map numbers;
  VEC(struct site) sites;
  uint32_t source;
};

/* Makes the variables of a new state. */
struct abstraction {
  struct arena *arena;
  struct map variables;
  term_vec values;
  string_vec names;
  const char *name; /* of the value in hand */
};

/* With no abstraction, all are the same one. */
static term variable_for(struct abstraction *abstraction, term value) {
  if (!abstraction) return term_variable(0);
  term variable = map_get(&abstraction->variables, value);
  if (variable) return variable;
  variable = term_variable(abstraction->values.count);
  map_put(&abstraction->variables, value, variable);
  VEC_PUSH(abstraction->arena, &abstraction->values, value);
  VEC_PUSH(abstraction->arena, &abstraction->names, abstraction->name);
  return variable;
}

static term shape_of(struct arena *arena, struct abstraction *abstraction, term value) {
  if (!term_has(value, UNKNOWNS)) return value;
  enum term_kind kind = term_kind(value);
  if (kind != TERM_CONS && kind != TERM_TUPLE && kind != TERM_SYMBOL)
    return variable_for(abstraction, value);
  budget_descend((struct span){});
  term *kids = ARENA_ARRAY(arena, term, term_count(value));
  for (size_t i = 0; i < term_count(value); i++)
    kids[i] = shape_of(arena, abstraction, term_kid(value, i));
  return term_remake(value, kids);
}

static bool is_widened(struct unfolder *unfolder, term control, size_t position, term value) {
  struct history *history =
      map_obtain(&unfolder->histories, control, term_small((int64_t)position), sizeof *history);
  if (history->is_widened) return true;
  term shape = shape_of(unfolder->scratch, nullptr, value);
  if (!map_add2(&unfolder->shapes, history, shape)) return false;
  history->is_widened = ++history->shape_count > unfolder->request->most_shapes;
  unfolder->has_widened |= history->is_widened;
  return history->is_widened;
}

static const struct state *state_at(const struct unfolder *unfolder, size_t index, term place) {
  const struct unfolding_request *request = unfolder->request;
  const struct graph *graph = index == 0 ? request->graph : request->specification->graph;
  return &graph->states.items[place_state(place)];
}

static term abstracted(struct unfolder *unfolder, term_vec places,
                       struct abstraction *abstraction) {
  struct arena *arena = unfolder->scratch;
  term *parts = ARENA_ARRAY(arena, term, places.count);
  for (size_t i = 0; i < places.count; i++) parts[i] = term_small(place_state(places.items[i]));
  term control = term_make(TERM_TUPLE, 0, places.count, parts);
  size_t position = 0;
  for (size_t i = 0; i < places.count; i++) {
    const struct state *state = state_at(unfolder, i, places.items[i]);
    term *shapes = ARENA_ARRAY(arena, term, state->variable_count);
    oracle_spend(unfolder->oracle, ARRIVAL_EFFORT + term_size(places.items[i]) / 2);
    for (size_t j = 0; j < state->variable_count; j++) {
      term value = term_kid(places.items[i], j);
      abstraction->name = state->names ? state->names[j] : nullptr;
      shapes[j] = is_widened(unfolder, control, position++, value)
                      ? variable_for(abstraction, value)
                      : shape_of(arena, abstraction, value);
    }
    parts[i] = place_make(place_state(places.items[i]), state->variable_count, shapes);
  }
  return term_make(TERM_TUPLE, 0, places.count, parts);
}

static term domain_of(const struct unfolder *unfolder, const struct label *label, term value) {
  if (term_kind(value) == TERM_VARIABLE)
    return unfolder->sites.items[unfolder->source].domains[term_number(value)];
  if (term_kind(value) != TERM_CHOSEN) return TERM_TRUE;
  term domain = label->choices[term_number(value)].domain;
  return term_is_open(domain) || set_member(value, domain) == TERM_TRUE ? TERM_TRUE : domain;
}

static term invariant_of(const struct unfolder *unfolder, struct site site, size_t width) {
  term_vec facts = {};
  for (size_t i = 0; i < width; i++)
    if (site.domains[i] != TERM_TRUE)
      VEC_PUSH(unfolder->scratch, &facts, set_member(term_variable(i), site.domains[i]));
  for (size_t i = 0; i < term_count(site.places); i++) {
    term place = term_kid(site.places, i);
    VEC_PUSH(unfolder->scratch, &facts,
             place_apply(place, state_at(unfolder, i, place)->invariant));
  }
  term invariant = logic_all(facts.count, facts.items);
  return term_has(invariant, TERM_HAS_ERROR) ? TERM_TRUE : invariant;
}

static uint32_t state_for(struct unfolder *unfolder, const struct label *label, term places,
                          const struct abstraction *abstraction) {
  size_t width = abstraction->values.count;
  term *domains = ARENA_ARRAY(unfolder->scratch, term, width);
  for (size_t i = 0; i < width; i++)
    domains[i] = domain_of(unfolder, label, abstraction->values.items[i]);
  term key = term_make(TERM_TUPLE, 0, width, domains);
  term known = map_get2(&unfolder->numbers, places, key);
  if (known) return (uint32_t)term_small_value(known);
  if (unfolder->graph->states.count >= unfolder->request->most_states)
    fail(FAILURE_LIMIT, (struct span){}, "the unfolded graph has more than %" PRIu64 " states",
         unfolder->request->most_states);
  struct site site = {places, term_kids(key)};
  const struct state *original = state_at(unfolder, 0, term_kid(places, 0));
  uint32_t number =
      graph_add_state(unfolder->graph, original->kind, width, abstraction->names.items);
  struct state *state = &unfolder->graph->states.items[number];
  state->error = original->error;
  state->standing = original->standing;
  state->invariant = invariant_of(unfolder, site, width);
  map_put2(&unfolder->numbers, places, key, term_small(number));
  VEC_RESERVE(unfolder->arena, &unfolder->sites, number + 1);
  unfolder->sites.items[number] = site;
  return number;
}

static uint32_t alarm_for(struct unfolder *unfolder, enum state_kind kind, term error) {
  if (!error) error = process_fault((struct span){});
  term known = map_get(&unfolder->numbers, error);
  if (known) return (uint32_t)term_small_value(known);
  uint32_t number = graph_add_state(unfolder->graph, kind, 0, nullptr);
  unfolder->graph->states.items[number].error = error;
  map_put(&unfolder->numbers, error, term_small(number));
  return number;
}

static void add_move(struct unfolder *unfolder, struct transition move) {
  struct graph *graph = unfolder->graph;
  graph_add_transition(graph,
                       unfolder->source == GRAPH_START
                           ? &graph->initial
                           : &graph->states.items[unfolder->source].transitions,
                       &move);
}

/* So that `held ^ <x>` and `<x>` are seen to be the same where the guard says that they are. */
static term plainer(term guard, term value) {
  if (term_is_builtin(value, BUILTIN_TAIL) &&
      logic_and(guard, logic_not(sequence_is_empty(value))) == TERM_FALSE)
    return TERM_EMPTY_SEQUENCE;
  size_t count;
  const term *conjuncts = logic_conjuncts(&guard, &count);
  for (size_t i = 0; i < count; i++) {
    term length = term_kind(conjuncts[i]) == TERM_ZERO ? term_kid(conjuncts[i], 0) : TERM_TRUE;
    if (!term_is_builtin(length, BUILTIN_LENGTH) || term_kind(term_kid(length, 0)) != TERM_VARIABLE)
      continue;
    term simpler = term_replace(value, term_kid(length, 0), TERM_EMPTY_SEQUENCE);
    if (!term_has(simpler, TERM_HAS_ERROR)) value = simpler;
  }
  return value;
}

static term plainer_place(struct arena *arena, term guard, term place) {
  term *values = ARENA_ARRAY(arena, term, term_count(place));
  for (size_t i = 0; i < term_count(place); i++) values[i] = plainer(guard, term_kid(place, i));
  return place_make(place_state(place), term_count(place), values);
}

static void add_sequel(struct unfolder *unfolder, term place, const struct sequel *sequel) {
  struct transition move = {.label = sequel->label};
  if (sequel->kind != STATE_ORDINARY) {
    unfolder->is_exact &= sequel->kind != STATE_FRONTIER;
    move.to = alarm_for(unfolder, sequel->kind, sequel->error);
    add_move(unfolder, move);
    return;
  }
  term_vec places = {};
  VEC_PUSH(unfolder->scratch, &places, place);
  VEC_APPEND(unfolder->scratch, &places, &sequel->places);
  VEC_EACH (each, &places) *each = plainer_place(unfolder->scratch, move.label.guard, *each);
  struct abstraction abstraction = {.arena = unfolder->scratch,
                                    .variables.arena = unfolder->scratch};
  term shapes = abstracted(unfolder, places, &abstraction);
  move.to = state_for(unfolder, &move.label, shapes, &abstraction);
  move.values = abstraction.values.items;
  add_move(unfolder, move);
}

/* `shadow` is null if there is no specification. */
static void follow(struct unfolder *unfolder, struct shadow *shadow,
                   const struct transition *move) {
  const struct graph *graph = unfolder->request->graph;
  const struct state *alarm = alarm_after(graph, move);
  if (alarm) {
    add_sequel(unfolder, nullptr, (struct sequel[]){sequel_to(move->label, alarm)});
    return;
  }
  sequel_vec sequels = {};
  if (shadow)
    sequels = shadow_follow(shadow, &move->label);
  else
    VEC_PUSH(unfolder->scratch, &sequels, (struct sequel){.label = move->label});
  VEC_EACH (sequel, &sequels) add_sequel(unfolder, place_after(graph, move), sequel);
}

static void expand(struct unfolder *unfolder, uint32_t source) {
  const struct unfolding_request *request = unfolder->request;
  unfolder->source = source;
  bool is_start = source == GRAPH_START;
  term places = is_start ? nullptr : unfolder->sites.items[source].places;
  struct outset outset = {
      .arena = unfolder->scratch,
      .oracle = unfolder->oracle,
      .facts = is_start ? request->graph->assumption : graph_facts(unfolder->graph, source),
      .variable_count = is_start ? 0 : unfolder->graph->states.items[source].variable_count,
      .most_places = request->most_shapes + SPARE_PLACES};
  transition_vec moves = {};
  struct transition entry = is_start ? (struct transition){} : place_entry(term_kid(places, 0));
  moves_after(&outset, request->graph, is_start ? nullptr : &entry, &moves);
  struct shadow *shadow = nullptr;
  if (request->specification) {
    shadow = shadow_new(&outset, request->specification, is_start ? 0 : term_count(places) - 1,
                        is_start ? nullptr : term_kids(places) + 1);
    sequel_vec alarms = shadow_alarms(shadow, moves);
    VEC_EACH (alarm, &alarms) add_sequel(unfolder, nullptr, alarm);
  }
  transition_vec instances = {};
  VEC_EACH (move, &moves)
    move_spell_out(&outset, request->graph, *move,
                   request->most_shapes > 1 && !alarm_after(request->graph, move) ? MOST_SPELLED
                                                                                  : 0,
                   &instances);
  VEC_EACH (move, &instances) follow(unfolder, shadow, move);
  arena_clear(unfolder->scratch);
}

struct unfolded graph_unfold(struct arena *parent, const struct unfolding_request *request,
                             struct oracle *oracle) {
  struct arena *arena = arena_new(parent);
  struct unfolder unfolder = {.request = request,
                              .oracle = oracle,
                              .arena = arena,
                              .scratch = arena_new(arena),
                              .histories.arena = arena,
                              .shapes.arena = arena,
                              .is_exact = true};
  /* States that were made before a variable was widened only clutter the graph. */
  do {
    if (unfolder.graph) arena_free(unfolder.graph->arena);
    unfolder.graph = graph_new(parent);
    unfolder.graph->assumption = request->graph->assumption;
    unfolder.numbers = (struct map){.arena = arena};
    unfolder.has_widened = false;
    expand(&unfolder, GRAPH_START);
    for (uint32_t state = 0; state < unfolder.graph->states.count; state++)
      if (unfolder.graph->states.items[state].kind == STATE_ORDINARY) expand(&unfolder, state);
    unfolder.is_exact &= !unfolder.has_widened;
  } while (unfolder.has_widened);
  arena_free(arena);
  return (struct unfolded){unfolder.graph, unfolder.is_exact};
}
