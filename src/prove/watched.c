#include "prove/watched.h"

#include "base/budget.h"
#include "check/buchi.h"
#include "check/pattern.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"
#include "prove/alarm.h"

enum { MOST_STATES = 100 * 1000 };

struct pairing {
  uint32_t state, node;
};

/* A transition of the product that may lie on a cycle. */
struct crossing {
  size_t index; /* among those of its source */
  uint64_t marks;
};

struct watch {
  struct arena *arena;
  const struct graph *graph;
  const struct alphabet *alphabet;
  struct monitor monitor;
  struct graph *product; /* its state 0 is the alarm */
  struct numbering pairings;
  edge_vec edges;
  VEC(struct crossing) crossings; /* one for each edge */
};

enum { ALARM };

static void watch_pattern(struct watch *watch, const struct claim *claim) {
  const struct pattern_automaton *automaton =
      pattern_automaton_new(watch->arena, claim->pattern, claim->kind);
  uint32_t letters = automaton->alphabet->letter_count;
  watch->alphabet = automaton->alphabet;
  watch->monitor = monitor_new(watch->arena, automaton->state_count, letters);
  watch->monitor.universal = automaton->violated;
  for (uint32_t node = 0; node < automaton->state_count; node++) {
    monitor_ignore_taus(&watch->monitor, node);
    for (uint32_t letter = 0; letter < letters; letter++)
      monitor_add(&watch->monitor, node, CUE_FIRST_LETTER + letter,
                  pattern_next(automaton, node, letter), 0);
  }
}

static void watch_formula(struct watch *watch, const struct ltl *formula) {
  watch->alphabet = alphabet_new(watch->arena, formula->names);
  struct negation negation = negation_of(watch->arena, formula, watch->alphabet);
  watch->monitor = buchi_monitor(watch->arena, &negation);
}

static bool accepts_silence(const struct monitor *monitor, uint32_t node) {
  VEC_EACH (arc, monitor_arcs(monitor, node, CUE_IDLE))
    if (arc->to != node) return true;
  return false;
}

static uint32_t state_of(struct watch *watch, struct pairing pairing) {
  const struct state *state = &watch->graph->states.items[pairing.state];
  if (pairing.node == watch->monitor.universal ||
      (state->kind == STATE_DONE && accepts_silence(&watch->monitor, pairing.node)))
    return ALARM;
  if (state->kind != STATE_ORDINARY) pairing.node = 0;
  uint32_t number = numbering_add(&watch->pairings, &pairing, sizeof pairing);
  if (number < watch->product->states.count) return number;
  if (number == MOST_STATES)
    fail(FAILURE_LIMIT, (struct span){}, "the graph beside the claim's automaton is too large");
  graph_add_state(watch->product, state->kind, state->variable_count, state->names);
  struct state *copy = &watch->product->states.items[number];
  copy->invariant = state->invariant;
  copy->error = state->error;
  copy->standing = state->standing;
  return number;
}

static void follow(struct watch *watch, uint32_t from, struct transition move,
                   const arc_vec *arcs) {
  if (term_is_error(move.label.guard)) error_raise(move.label.guard);
  if (move.label.guard == TERM_FALSE) return;
  uint32_t target = move.to;
  VEC_EACH (arc, arcs) {
    move.to = state_of(watch, (struct pairing){target, arc->to});
    transition_vec *list = &watch->product->states.items[from].transitions;
    VEC_PUSH(watch->arena, &watch->edges, (struct edge){from, 0, move.to});
    VEC_PUSH(watch->arena, &watch->crossings, (struct crossing){list->count, arc->marks});
    graph_add_transition(watch->product, list, &move);
  }
}

/* Which letter an event is may depend on its data. */
static void follow_letters(struct watch *watch, uint32_t from, uint32_t node,
                           const struct transition *move) {
  struct transition other = *move;
  for (uint32_t letter = 1; letter < watch->alphabet->letter_count; letter++) {
    term is_letter = set_member(move->label.event, watch->alphabet->sets[letter]);
    struct transition named = *move;
    named.label.guard = logic_and(move->label.guard, is_letter);
    other.label.guard = logic_and(other.label.guard, logic_not(is_letter));
    follow(watch, from, named, monitor_arcs(&watch->monitor, node, CUE_FIRST_LETTER + letter));
  }
  follow(watch, from, other, monitor_arcs(&watch->monitor, node, CUE_FIRST_LETTER + LETTER_OTHER));
}

static void expand(struct watch *watch, uint32_t number) {
  struct pairing at = *(const struct pairing *)numbering_key(&watch->pairings, number, nullptr);
  const struct state *state = &watch->graph->states.items[at.state];
  VEC_EACH (move, &state->transitions) {
    budget_poll();
    if (event_is_visible(move->label.event))
      follow_letters(watch, number, at.node, move);
    else
      follow(watch, number, *move, monitor_arcs(&watch->monitor, at.node, CUE_TAU));
  }
  if (state->kind == STATE_ORDINARY && accepts_silence(&watch->monitor, at.node))
    alarm_add(
        watch->product, number,
        (struct label){.guard = graph_stuck_condition(watch->graph, at.state), .event = EVENT_TAU});
}

static void hide_accepting_cycles(struct watch *watch) {
  const struct edge *edges = watch->edges.items;
  struct strong_components parts = strong_components_of(
      watch->arena, (uint32_t)watch->product->states.count, edges, watch->edges.count, 0);
  uint64_t *gathered = ARENA_ARRAY(watch->arena, uint64_t, parts.count);
  for (size_t i = 0; i < watch->edges.count; i++)
    if (parts.of_state[edges[i].from] == parts.of_state[edges[i].to])
      gathered[parts.of_state[edges[i].to]] |= watch->crossings.items[i].marks;
  for (size_t i = 0; i < watch->edges.count; i++) {
    uint32_t part = parts.of_state[edges[i].from];
    transition_vec *moves = &watch->product->states.items[edges[i].from].transitions;
    if (part == parts.of_state[edges[i].to] && gathered[part] == ALL_MARKS)
      moves->items[watch->crossings.items[i].index].label.event = EVENT_TAU;
  }
}

struct graph *graph_watched(struct arena *arena, const struct graph *graph,
                            const struct claim *claim) {
  struct watch watch = {
      .arena = arena, .graph = graph, .product = graph_new(arena), .pairings.arena = arena};
  if (claim->pattern)
    watch_pattern(&watch, claim);
  else
    watch_formula(&watch, claim->formula);
  watch.product->assumption = graph->assumption;
  graph_error_state(watch.product, violation_error());
  numbering_add(&watch.pairings, nullptr, 0);
  VEC_EACH (arrow, &graph->initial) {
    struct transition entry = *arrow;
    entry.to = state_of(&watch, (struct pairing){arrow->to, 0});
    graph_add_transition(watch.product, &watch.product->initial, &entry);
  }
  for (uint32_t number = ALARM + 1; number < watch.product->states.count; number++)
    expand(&watch, number);
  hide_accepting_cycles(&watch);
  graph_tidy(watch.product);
  return watch.product;
}
