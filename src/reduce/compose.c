#include "reduce/compose.h"

#include "base/budget.h"
#include "reduce/cut.h"
#include "reduce/smallest.h"

#include <stdlib.h>

enum {
  LEAST_ALLOWANCE = 1000, /* states for the first try at the whole, beyond twice its parts' */
  ALLOWANCE_GROWTH = 8,
  /* What a state costs beyond its key, counted in parts of a key. */
  STATE_COST = 32,
  /* A round leaves a pair that is this much dearer than its first: a better one may turn up. */
  ROUND_SPREAD = 4,
  SCOPE_SAVING = 2, /* a subsystem stays fused if its parts had so many times its states */
};

struct piece {
  const struct part *part; /* null once it is inside another */
  uint32_t leftmost;
  number_vec rules;
};

struct composer {
  struct arena *arena;
  const struct assembly *original;
  struct reduction reduction;
  VEC(struct piece) pieces;
  uint32_t *piece_at; /* by component: the latest piece whose leftmost it is */
  size_t live_count;
  rule_vec rules;      /* one that has been cut has no parties */
  struct map refusals; /* from two parts to the most states with which they were tried */
  uint64_t work;       /* states built */
};

static size_t piece_size(const struct composer *composer, uint32_t piece) {
  return composer->pieces.items[piece].part->graph->states.count;
}

static void add_rule(struct composer *composer, struct rule rule) {
  rule.parties = ARENA_COPY(composer->arena, struct party, rule.parties, rule.party_count);
  for (size_t i = 0; i < rule.party_count; i++) {
    struct piece *piece = &composer->pieces.items[rule.parties[i].component];
    VEC_PUSH(composer->arena, &piece->rules, (uint32_t)composer->rules.count);
  }
  VEC_PUSH(composer->arena, &composer->rules, rule);
}

static void add_piece(struct composer *composer, const struct part *part, uint32_t leftmost) {
  composer->piece_at[leftmost] = (uint32_t)composer->pieces.count;
  VEC_PUSH(composer->arena, &composer->pieces, (struct piece){.part = part, .leftmost = leftmost});
  composer->live_count++;
}

static bool has_party(const struct rule *rule, uint32_t piece) {
  for (size_t i = 0; i < rule->party_count; i++) {
    if (rule->parties[i].component == piece) return true;
  }
  return false;
}

static rule_vec rules_touching(const struct composer *composer, struct arena *arena,
                               const struct subset *subset) {
  rule_vec rules = {};
  for (size_t i = 0; i < subset->count; i++) {
    VEC_EACH (number, &composer->pieces.items[subset->members[i]].rules) {
      const struct rule *rule = &composer->rules.items[*number];
      bool is_new = rule->party_count != 0;
      for (size_t j = 0; j < i; j++) is_new &= !has_party(rule, subset->members[j]);
      if (is_new) VEC_PUSH(arena, &rules, *rule);
    }
  }
  return rules;
}

/* Puts `graph` in the place of the subset. Rules for labels that it never shows are dropped. */
static void install(struct composer *composer, struct arena *scratch, const struct subset *subset,
                    const struct cut *cut, const struct graph *graph) {
  term location = LOCATION_IDLE;
  uint32_t leftmost = UINT32_MAX;
  for (size_t i = 0; i < subset->count; i++) {
    struct piece *piece = &composer->pieces.items[subset->members[i]];
    location = location_union(location, piece->part->location);
    if (piece->leftmost < leftmost) leftmost = piece->leftmost;
    VEC_EACH (number, &piece->rules) {
      composer->rules.items[*number].party_count = 0;
    }
    piece->part = nullptr;
    composer->live_count--;
  }
  struct part *part = part_new(graph->arena, graph, location, cut->port_count, cut_port, nullptr);
  add_piece(composer, part, leftmost);
  bool *is_shown = ARENA_ARRAY(scratch, bool, cut->port_count);
  for (size_t i = 0; i < graph->states.count; i++) {
    VEC_EACH (offer, &part->offers[i]) {
      is_shown[offer->port] = true;
    }
  }
  VEC_EACH (rule, &cut->outside) {
    if (is_shown[rule->parties[rule->party_count - 1].port]) add_rule(composer, *rule);
  }
}

enum fusion { FUSION_MADE, FUSION_TOO_LARGE, FUSION_USELESS };

/* Composes and reduces the members, and keeps the result if it has under `worthwhile` states. */
static enum fusion fuse(struct composer *composer, size_t count, const uint32_t *members,
                        uint64_t most_states, uint64_t worthwhile) {
  struct arena *scratch = arena_new(composer->arena);
  struct subset subset = {count, members, (uint32_t)composer->pieces.count};
  rule_vec rules = rules_touching(composer, scratch, &subset);
  bool is_weakened = reduction_weakens(&composer->reduction, LAW_COMPOSE);
  struct cut cut = cut_rules(scratch, &subset, &rules, is_weakened);
  struct assembly inside = {
      .rules = cut.inside, .is_parallel = count > 1, .assumption = composer->original->assumption};
  for (size_t i = 0; i < count; i++) {
    VEC_PUSH(scratch, &inside.parts, composer->pieces.items[members[i]].part);
  }
  struct product_options options = {.reduction = &composer->reduction, .most_states = most_states};
  struct graph *graph = smallest_product(composer->arena, &inside, &options, &composer->work);
  enum fusion fusion = FUSION_TOO_LARGE;
  if (graph) fusion = graph->states.count < worthwhile ? FUSION_MADE : FUSION_USELESS;
  if (fusion == FUSION_MADE) install(composer, scratch, &subset, &cut, graph);
  if (fusion == FUSION_USELESS) arena_free(graph->arena);
  arena_free(scratch);
  return fusion;
}

/* Whether the network hides or blocks an event that concerns this piece alone. */
static bool has_private_events(const struct composer *composer, uint32_t number) {
  const struct piece *piece = &composer->pieces.items[number];
  struct arena *scratch = arena_new(composer->arena);
  bool *is_wired = ARENA_ARRAY(scratch, bool, piece->part->port_count);
  bool found = false;
  VEC_EACH (index, &piece->rules) {
    const struct rule *rule = &composer->rules.items[*index];
    found |= rule->party_count == 1 && rule->event == EVENT_TAU;
    for (size_t i = 0; i < rule->party_count; i++) {
      if (rule->parties[i].component == number) is_wired[rule->parties[i].port] = true;
    }
  }
  for (uint32_t port = PORT_FIRST_VISIBLE; port < piece->part->port_count; port++) {
    found |= !is_wired[port];
  }
  arena_free(scratch);
  return found;
}

static void start(struct composer *composer) {
  const struct assembly *original = composer->original;
  for (uint32_t i = 0; i < original->parts.count; i++) {
    add_piece(composer, original->parts.items[i], i);
  }
  VEC_EACH (rule, &original->rules) {
    add_rule(composer, *rule);
  }
  for (uint32_t i = 0; i < original->parts.count; i++) {
    if (has_private_events(composer, i)) fuse(composer, 1, &i, UINT32_MAX, UINT64_MAX);
  }
}

/* The live pieces from left to right. */
static uint32_t *live_pieces(const struct composer *composer, struct arena *arena) {
  size_t place_count = composer->original->parts.count;
  uint32_t *pieces = ARENA_ARRAY(arena, uint32_t, place_count);
  for (size_t place = 0, count = 0; place < place_count; place++) {
    uint32_t piece = composer->piece_at[place];
    if (composer->pieces.items[piece].part) pieces[count++] = piece;
  }
  return pieces;
}

static struct assembly snapshot(const struct composer *composer, struct arena *arena) {
  struct assembly assembly = {.is_parallel = true, .assumption = composer->original->assumption};
  const uint32_t *live = live_pieces(composer, arena);
  uint32_t *positions = ARENA_ARRAY(arena, uint32_t, composer->pieces.count);
  for (uint32_t i = 0; i < composer->live_count; i++) {
    positions[live[i]] = i;
    VEC_PUSH(arena, &assembly.parts, composer->pieces.items[live[i]].part);
  }
  VEC_EACH (rule, &composer->rules) {
    if (rule->party_count == 0) continue;
    struct rule copy = *rule;
    struct party *parties = ARENA_COPY(arena, struct party, rule->parties, rule->party_count);
    for (size_t i = 0; i < rule->party_count; i++) {
      parties[i].component = positions[parties[i].component];
    }
    copy.parties = parties;
    VEC_PUSH(arena, &assembly.rules, copy);
  }
  return assembly;
}

/* How much two pieces promise, best first. */
enum bond { BOND_PRIVATE, BOND_SHARED, BOND_NEIGHBOURS };

struct pair {
  uint32_t members[2];
  enum bond bond;
  uint64_t size; /* of their plain product, at most */
  size_t order;
};
typedef VEC(struct pair) pair_list;

static int compare_pairs(const void *left, const void *right) {
  const struct pair *a = left;
  const struct pair *b = right;
  if (a->bond != b->bond) return THREE_WAY(a->bond, b->bond);
  if (a->size != b->size) return THREE_WAY(a->size, b->size);
  return THREE_WAY(a->order, b->order);
}

static bool was_refused(const struct composer *composer, const uint32_t *members,
                        uint64_t most_states) {
  term tried = map_get2(&composer->refusals, term_small(members[0]), term_small(members[1]));
  return tried && (uint64_t)term_small_value(tried) >= most_states;
}

static void propose(const struct composer *composer, struct arena *arena, uint32_t one,
                    uint32_t other, enum bond bond, pair_list *pairs) {
  bool swaps = composer->pieces.items[one].leftmost > composer->pieces.items[other].leftmost;
  struct pair pair = {{swaps ? other : one, swaps ? one : other},
                      bond,
                      (uint64_t)piece_size(composer, one) * piece_size(composer, other),
                      pairs->count};
  VEC_PUSH(arena, pairs, pair);
}

static pair_list candidate_pairs(const struct composer *composer, struct arena *arena) {
  pair_list pairs = {};
  VEC_EACH (rule, &composer->rules) {
    bool is_private = rule->party_count == 2 && rule->event == EVENT_TAU;
    for (size_t i = 1; i < rule->party_count; i++) {
      propose(composer, arena, rule->parties[i - 1].component, rule->parties[i].component,
              is_private ? BOND_PRIVATE : BOND_SHARED, &pairs);
    }
  }
  const uint32_t *live = live_pieces(composer, arena);
  for (size_t i = 1; i < composer->live_count; i++) {
    propose(composer, arena, live[i - 1], live[i], BOND_NEIGHBOURS, &pairs);
  }
  qsort(pairs.items, pairs.count, sizeof *pairs.items, compare_pairs);
  return pairs;
}

static bool try_pair(struct composer *composer, const struct pair *pair, uint64_t most_states) {
  const uint32_t *members = pair->members;
  if (!composer->pieces.items[members[0]].part || !composer->pieces.items[members[1]].part ||
      was_refused(composer, members, most_states)) {
    return false;
  }
  uint64_t worthwhile = pair->bond == BOND_NEIGHBOURS ? pair->size : UINT64_MAX;
  enum fusion fusion = fuse(composer, 2, members, most_states, worthwhile);
  if (fusion != FUSION_MADE) {
    int64_t tried = fusion == FUSION_USELESS ? TERM_SMALL_MAX : (int64_t)most_states;
    map_put2(&composer->refusals, term_small(members[0]), term_small(members[1]),
             term_small(tried));
    return false;
  }
  size_t size = piece_size(composer, (uint32_t)composer->pieces.count - 1);
  if (size < pair->size) {
    account_note(composer->reduction.account, LAW_COMPOSE, nullptr, pair->size - size);
  }
  return true;
}

/* Fuses disjoint pairs, so that a chain is merged as a balanced tree. True if it fused any. */
static bool fuse_round(struct composer *composer, uint64_t most_states, uint64_t most_work) {
  struct arena *scratch = arena_new(composer->arena);
  pair_list pairs = candidate_pairs(composer, scratch);
  const struct pair *first = nullptr;
  VEC_EACH (pair, &pairs) {
    budget_poll();
    if (composer->live_count <= 2 || composer->work >= most_work) break;
    if (first && (pair->bond != first->bond || pair->size / ROUND_SPREAD > first->size)) break;
    if (try_pair(composer, pair, most_states) && !first) first = pair;
  }
  arena_free(scratch);
  return first != nullptr;
}

static uint64_t first_allowance(const struct assembly *assembly) {
  uint64_t allowance = LEAST_ALLOWANCE;
  VEC_EACH (part, &assembly->parts) {
    allowance += 2 * (*part)->graph->states.count;
  }
  return allowance;
}

/* A subsystem that is far simpler than its parts, such as a protocol that amounts to a buffer, is
 * better reduced alone: in the whole, its data may hide that from the laws. */
static void fuse_scopes(struct composer *composer) {
  const struct assembly *original = composer->original;
  uint64_t wasted = 0;
  uint64_t most_wasted = first_allowance(original);
  VEC_EACH (scope, &original->scopes) {
    if (scope->count == original->parts.count || wasted > most_wasted) return;
    struct arena *scratch = arena_new(composer->arena);
    number_vec members = {};
    uint64_t size = 0;
    for (uint32_t place = scope->first; place < scope->first + scope->count; place++) {
      uint32_t piece = composer->piece_at[place];
      if (!composer->pieces.items[piece].part) continue;
      VEC_PUSH(scratch, &members, piece);
      size += piece_size(composer, piece);
    }
    uint64_t work = composer->work;
    if (fuse(composer, members.count, members.items, LEAST_ALLOWANCE + 2 * size,
             size / SCOPE_SAVING + 1) != FUSION_MADE)
      wasted += (composer->work - work) * members.count;
    arena_free(scratch);
  }
}

/* Neither route is known to be the shorter: a part that is composed early may lose the confluence
 * that keeps the flat product small. So they take turns, with a growing allowance. */
static struct graph *race(struct arena *parent, struct composer *composer,
                          const struct product_options *options) {
  struct assembly flat = snapshot(composer, composer->arena);
  struct product_options turn = *options;
  for (uint64_t allowance = first_allowance(&flat);; allowance *= ALLOWANCE_GROWTH) {
    bool is_last = allowance >= options->most_states / 2;
    turn.most_states = is_last ? options->most_states : allowance;
    struct graph *graph = smallest_product(parent, &flat, &turn, &composer->work);
    if (graph) return graph;
    uint64_t most_work = composer->work + allowance * (flat.parts.count + STATE_COST) / STATE_COST;
    while (fuse_round(composer, turn.most_states, most_work)) continue;
    if (composer->live_count < flat.parts.count) {
      struct assembly composed = snapshot(composer, composer->arena);
      graph = smallest_product(parent, &composed, &turn, &composer->work);
    }
    if (graph || is_last) return graph;
  }
}

struct graph *graph_compose(struct arena *parent, const struct assembly *assembly,
                            const struct product_options *options) {
  if (options->reduction->fidelity == KEEP_EVERYTHING)
    return confluent_product(parent, assembly, options);
  if (options->depth != 0 || !assembly->is_parallel)
    return smallest_product(parent, assembly, options, &(uint64_t){});
  struct arena *arena = arena_new(parent);
  struct composer composer = {.arena = arena,
                              .original = assembly,
                              .piece_at = ARENA_ARRAY(arena, uint32_t, assembly->parts.count),
                              .reduction = *options->reduction,
                              .refusals = {.arena = arena}};
  composer.reduction.is_part = true;
  start(&composer);
  fuse_scopes(&composer);
  struct graph *graph = race(parent, &composer, options);
  arena_free(arena);
  return graph;
}
