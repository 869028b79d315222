#include "check/normal.h"

#include "base/budget.h"
#include "explore/lts.h"

#include <stdlib.h>

enum { FREE_WORK = 200 * 1000, WORK_PER_STATE = 8, REPLAN_FACTOR = 2, UNSEEN_FACTOR = 6 };
/* How many times less work something must make, to be worth its memory. */
enum { WORTH_KEEPING = 32 };

static struct normal_state *state_record(struct normal *normal, uint32_t state) {
  VEC_RESERVE(normal->space->arena, &normal->states, (size_t)state + 1);
  return &normal->states.items[state];
}

static void learn_edges(struct normal *normal, uint32_t state) {
  struct space *space = normal->space;
  size_t first = normal->edges.count;
  space_edges(space, state, false, space->arena, &normal->edges);
  struct normal_state *record = state_record(normal, state);
  record->first_edge = first;
  record->edge_count = (uint32_t)(normal->edges.count - first);
  for (size_t i = first; i < normal->edges.count; i++)
    record->tau_count += normal->edges.items[i].label == LABEL_TAU;
  record->is_known = true;
  record->is_sampled = space->own.sampled;
  record->may_diverge = space->own.may_diverge;
  if (space->own.sampled && space->own.beyond_demand) normal->doubt = space->own.sampled;
}

enum edge_kind { TAUS, VISIBLE };

/* They are in the order of their labels, and last until another state's are asked for. */
static inline edge_vec edges_of(struct normal *normal, uint32_t state, enum edge_kind kind) {
  if (!state_record(normal, state)->is_known) learn_edges(normal, state);
  const struct normal_state *record = &normal->states.items[state];
  size_t start = kind == TAUS ? 0 : record->tau_count;
  size_t end = kind == TAUS ? record->tau_count : record->edge_count;
  if (start == end) return (edge_vec){};
  return (edge_vec){normal->edges.items + record->first_edge + start, end - start, 0};
}

static edge_vec labelled(edge_vec edges, uint32_t label) {
  struct edge_range range = edges_labelled(edges.items, (struct edge_range){0, edges.count}, label);
  if (range.first == range.end) return (edge_vec){};
  return (edge_vec){edges.items + range.first, range.end - range.first, 0};
}

static void add_targets(struct normal *normal, edge_vec edges, pair_vec *set) {
  VEC_EACH (edge, &edges) {
    struct normal_state *record = state_record(normal, edge->to);
    if (record->stamp == normal->stamp) continue;
    record->stamp = normal->stamp;
    VEC_PUSH(normal->scratch, set, edge->to);
  }
}

static void close_under_taus(struct normal *normal, pair_vec *set) {
  for (size_t i = 0; i < set->count; i++)
    add_targets(normal, edges_of(normal, (uint32_t)set->items[i], TAUS), set);
}

static void pick_stable_state(struct normal *normal, pair_vec *set) {
  while (set->count) {
    uint64_t state = set->items[--set->count];
    edge_vec taus = edges_of(normal, (uint32_t)state, TAUS);
    add_targets(normal, taus, set);
    if (taus.count) continue;
    set->items[0] = state;
    set->count = 1;
    return;
  }
  normal->lacks_stable_state = true;
}

static bool has_tau_cycle(struct normal *normal, number_vec states) {
  edge_vec taus = {};
  for (uint32_t i = 0; i < states.count; i++) state_record(normal, states.items[i])->index = i;
  for (uint32_t i = 0; i < states.count; i++) {
    if (!state_record(normal, states.items[i])->may_diverge) continue;
    edge_vec own = edges_of(normal, states.items[i], TAUS);
    VEC_EACH (edge, &own)
      VEC_PUSH(normal->scratch, &taus,
               (struct edge){i, LABEL_TAU, state_record(normal, edge->to)->index});
  }
  if (!taus.count) return false;
  struct strong_components components = strong_components_of(
      normal->scratch, (uint32_t)states.count, taus.items, taus.count, LABEL_TAU);
  return memchr(components.is_cyclic, true, components.count);
}

/* The table keeps at least a third of its slots empty. */
static void reserve_arcs(struct arena *arena, struct normal_node *node, size_t count) {
  struct normal_node old = *node;
  if (old.arcs && count + count / 2 <= old.mask) return;
  node->mask = (1U << bits_for(count + count / 2 + 1)) - 1;
  node->arcs = ARENA_ARRAY(arena, struct arc, (size_t)node->mask + 1);
  for (size_t i = 0; old.arcs && i <= old.mask; i++)
    if (old.arcs[i].label != LABEL_TAU) *node_arc(node, old.arcs[i].label) = old.arcs[i];
}

static void add_arcs(struct normal *normal, number_vec states, struct normal_node *node) {
  pair_vec labels = {};
  VEC_EACH (state, &states) {
    edge_vec edges = edges_of(normal, *state, VISIBLE);
    node->is_sampled |= state_record(normal, *state)->is_sampled;
    VEC_EACH (edge, &edges) VEC_PUSH(normal->scratch, &labels, edge->label);
  }
  node->edge_count = labels.count;
  pairs_sort(normal->scratch, &labels);
  reserve_arcs(normal->space->arena, node, labels.count);
  VEC_EACH (label, &labels)
    *node_arc(node, (uint32_t)*label) =
        (struct arc){(uint32_t)*label, ARC_UNKNOWN, FIRST_BIT + node->arc_count++};
  node->acceptances.width = (FIRST_BIT + node->arc_count + 63) / 64;
}

/* What it cannot refuse, which is only termination if it can terminate. */
static edge_vec least_offers(edge_vec edges) {
  edge_vec ticks = labelled(edges, LABEL_TICK);
  return ticks.count ? ticks : edges;
}

/* Smaller sets come first, so each that none before it lies within is a least one. */
static void add_acceptances(struct normal *normal, number_vec states, struct normal_node *node) {
  struct arena *scratch = normal->scratch;
  pair_vec stable = {};
  size_t most_words = 0;
  VEC_EACH (state, &states) {
    edge_vec edges = least_offers(edges_of(normal, *state, VISIBLE));
    bool can_terminate = edges.count && edges.items->label == LABEL_TICK;
    if (edges_of(normal, *state, TAUS).count && !can_terminate) continue;
    uint32_t size = 0;
    for (size_t i = 0; i < edges.count; i++)
      size += !i || edges.items[i].label != edges.items[i - 1].label;
    VEC_PUSH(scratch, &stable, pair_of(size, *state));
    most_words += size + 1;
  }
  pairs_sort(scratch, &stable);
  struct acceptances kept = acceptances_new(scratch, node->acceptances.width, most_words);
  uint64_t *offers = ARENA_ARRAY(scratch, uint64_t, kept.width);
  VEC_EACH (entry, &stable) {
    budget_poll();
    memset(offers, 0, kept.width * sizeof *offers);
    edge_vec edges = least_offers(edges_of(normal, pair_low(*entry), VISIBLE));
    VEC_EACH (edge, &edges) bit_set(offers, node_arc(node, edge->label)->bit);
    if (state_record(normal, pair_low(*entry))->is_sampled && !labelled(edges, LABEL_TICK).count)
      bit_set(offers, BIT_OF_THE_REST);
    if (!acceptances_are_met(&kept, offers)) acceptances_add(&kept, offers);
  }
  node->acceptances = acceptances_copy(normal->space->arena, &kept);
}

static void require_every_arc(struct normal *normal, struct normal_node *node) {
  uint32_t width = node->acceptances.width;
  uint64_t *all = ARENA_ARRAY(normal->scratch, uint64_t, width);
  for (uint32_t i = 0; i < node->arc_count; i++) bit_set(all, FIRST_BIT + i);
  node->acceptances = acceptances_new(normal->space->arena, width, width);
  acceptances_add(&node->acceptances, all);
}

label_sets node_acceptances(struct arena *arena, const struct normal_node *node) {
  number_vec *labels = ARENA_ARRAY(arena, number_vec, (size_t)node->acceptances.width * 64);
  for (const struct arc *arc = node->arcs; arc <= node->arcs + node->mask; arc++)
    if (arc_is_allowed(arc)) VEC_PUSH(arena, &labels[arc->bit], arc->label);
  label_sets sets = {};
  number_vec set = {};
  for (uint32_t i = 0; i < node->acceptances.word_count; i++) {
    const struct acceptance_word *word = &node->acceptances.words[i];
    for (uint32_t bit = 0; bit < 64; bit++)
      if (bit_is_set(&word->bits, bit)) VEC_APPEND(arena, &set, &labels[word->index * 64U + bit]);
    if (!word->is_last) continue;
    VEC_PUSH(arena, &sets, set);
    set = (number_vec){};
  }
  return sets;
}

static uint32_t node_of_closed(struct normal *normal, pair_vec set) {
  pairs_sort(normal->scratch, &set);
  number_vec states = {ARENA_ARRAY(normal->scratch, uint32_t, set.count), set.count, set.count};
  for (size_t i = 0; i < set.count; i++) states.items[i] = (uint32_t)set.items[i];
  normal->work += states.count;
  uint32_t number = numbering_add(&normal->sets, states.items, states.count * sizeof *states.items);
  if (number < normal->nodes.count) return number;
  struct normal_node node = {.is_lost = !states.count};
  node.diverges = normal->options.has_divergences && has_tau_cycle(normal, states);
  add_arcs(normal, states, &node);
  if (normal->options.is_deterministic)
    require_every_arc(normal, &node);
  else if (normal->options.has_failures)
    add_acceptances(normal, states, &node);
  VEC_PUSH(normal->space->arena, &normal->nodes, node);
  return number;
}

/* `set` holds the states with the current stamp. */
static uint32_t node_of(struct normal *normal, pair_vec set) {
  size_t count = set.count, bytes = count * sizeof *set.items;
  uint32_t seed = numbering_find(&normal->seeds, set.items, bytes);
  if (seed != NO_NUMBER) return normal->seed_nodes.items[seed];
  (normal->options.picks_one ? pick_stable_state : close_under_taus)(normal, &set);
  if (set.count < WORTH_KEEPING * count) return node_of_closed(normal, set);
  const uint64_t *key = ARENA_COPY(normal->scratch, uint64_t, set.items, count);
  VEC_PUSH(normal->space->arena, &normal->seed_nodes, node_of_closed(normal, set));
  return normal->seed_nodes.items[numbering_add(&normal->seeds, key, bytes)];
}

static pair_vec begin_set(struct normal *normal) {
  arena_clear(normal->scratch);
  normal->stamp++;
  return (pair_vec){};
}

struct normal *normal_new(struct space *space, struct normal_options options) {
  struct normal *normal = ARENA_NEW(space->arena, struct normal);
  *normal = (struct normal){.space = space,
                            .options = options,
                            .scratch = arena_new(space->arena),
                            .sets.arena = space->arena,
                            .seeds.arena = space->arena,
                            .gathered.arena = space->arena};
  pair_vec set = begin_set(normal);
  add_targets(normal, (edge_vec){&(struct edge){}, 1, 1}, &set);
  node_of(normal, set);
  return normal;
}

number_vec normal_states(const struct normal *normal, uint32_t node) {
  size_t bytes;
  const void *states = numbering_key(&normal->sets, node, &bytes);
  return (number_vec){(uint32_t *)states, bytes / sizeof(uint32_t), 0};
}

term_vec normal_events(struct arena *arena, const struct labels *labels, number_vec set) {
  term_vec events = {};
  VEC_EACH (label, &set) VEC_PUSH(arena, &events, label_event(labels, *label));
  term_sort(events.items, events.count);
  return events;
}

static edge_vec edges_showing(struct normal *normal, uint32_t state, uint32_t label) {
  if (!state_record(normal, state)->is_sampled)
    return labelled(edges_of(normal, state, VISIBLE), label);
  edge_vec edges = {};
  normal->space->demand = label;
  space_edges(normal->space, state, false, normal->scratch, &edges);
  normal->space->demand = LABEL_TAU;
  if (normal->space->own.beyond_demand) normal->doubt = normal->space->sampled;
  return labelled(edges, label);
}

/* Where each state lies in many sets, it is cheaper to see all the states and merge the equal ones.
 * There may be no end to them, so that gets about as much time as has been spent already. */
static void replan_if_costly(const struct normal *normal) {
  struct attempt *attempt = normal->space->attempt;
  uint64_t states = normal->space->store->count;
  uint64_t affordable = normal->work / WORK_PER_STATE;
  if (!normal->options.may_replan || normal->work < FREE_WORK || affordable < states ||
      affordable < REPLAN_FACTOR * attempt->plan.specification_states)
    return;
  attempt->plan.specification_states = affordable + UNSEEN_FACTOR * states;
  attempt_restart(attempt);
}

static int compare_labels(const void *left, const void *right) {
  const struct edge *first = left, *second = right;
  return THREE_WAY(pair_of(first->label, first->to), pair_of(second->label, second->to));
}

/* Null unless each of its states has few of its labels, as after a wide internal choice. */
static const edge_vec *gathered_edges(struct normal *normal, uint32_t number) {
  const struct normal_node *node = &normal->nodes.items[number];
  number_vec states = normal_states(normal, number);
  if (node->is_sampled || node->edge_count * WORTH_KEEPING >= states.count * node->arc_count)
    return nullptr;
  edge_vec *all = map_obtain(&normal->gathered, boxed(number), nullptr, sizeof *all);
  if (all->count) return all;
  VEC_RESERVE(normal->space->arena, all, node->edge_count);
  VEC_EACH (state, &states) {
    edge_vec edges = edges_of(normal, *state, VISIBLE);
    VEC_APPEND(normal->space->arena, all, &edges);
  }
  qsort(all->items, all->count, sizeof *all->items, compare_labels);
  return all;
}

uint32_t normal_after(struct normal *normal, uint32_t node, uint32_t label) {
  struct normal_node *source = &normal->nodes.items[node];
  if (node_arc(source, label)->label == LABEL_TAU) {
    if (!source->is_sampled) return ARC_REFUSED;
    reserve_arcs(normal->space->arena, source, ++source->arc_count);
    *node_arc(source, label) = (struct arc){label, ARC_UNKNOWN, BIT_OF_THE_REST};
  }
  struct arc *arc = node_arc(source, label);
  if (arc->target != ARC_UNKNOWN) return arc->target;
  pair_vec set = begin_set(normal);
  const edge_vec *gathered = gathered_edges(normal, node);
  if (gathered) add_targets(normal, labelled(*gathered, label), &set);
  number_vec states = gathered ? (number_vec){} : normal_states(normal, node);
  normal->work += states.count;
  replan_if_costly(normal);
  VEC_EACH (state, &states) add_targets(normal, edges_showing(normal, *state, label), &set);
  return arc->target = set.count ? node_of(normal, set) : ARC_REFUSED;
}
