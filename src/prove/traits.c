#include "prove/traits.h"

#include "data/definedness.h"
#include "data/logic.h"
#include "data/number.h"

/* Carrying a trait round a cycle may make it larger each time. */
enum { LARGEST_CARRIED = 16, MOST_FOR_A_STATE = 64 };

struct collector {
  struct arena *arena;
  struct oracle *oracle;
  trait_vec *traits;
  struct map seen;
  uint32_t state;
  bool is_carrying, has_grown;
};

bool term_is_linear_step(term t) {
  enum term_kind kind = term_kind(t);
  if (kind == TERM_QUOTIENT || kind == TERM_REMAINDER) return is_number(term_kid(t, 1));
  return kind == TERM_SUM;
}

static void add(struct collector *collector, struct trait trait) {
  trait_vec *traits = &collector->traits[collector->state];
  if (!term_is_open(trait.value) || term_has(trait.value, TERM_HAS_CHOSEN | TERM_HAS_ERROR) ||
      (collector->is_carrying && term_size(trait.value) > LARGEST_CARRIED) ||
      traits->count == MOST_FOR_A_STATE)
    return;
  VEC_EACH (known, traits)
    if (known->value == trait.value) return;
  VEC_PUSH(collector->arena, traits, trait);
  collector->has_grown = true;
}

static void add_test(struct collector *collector, term test) {
  if (term_has(test, TERM_CAN_FAIL)) test = logic_and(logic_not(term_fails(test)), test);
  add(collector, (struct trait){test, true});
}

static void collect(struct collector *collector, term t, bool is_test) {
  if (!term_is_open(t) || !map_add2(&collector->seen, t, term_small(collector->state))) return;
  oracle_spend(collector->oracle, 1);
  enum term_kind kind = term_kind(t);
  bool joins_tests = kind == TERM_AND || kind == TERM_OR || kind == TERM_NOT;
  bool compares = kind == TERM_NONNEGATIVE || kind == TERM_ZERO;
  if (joins_tests || compares || kind == TERM_IF || term_is_linear_step(t)) {
    for (size_t i = 0; i < term_count(t); i++)
      collect(collector, term_kid(t, i), kind == TERM_IF ? is_test || i == 0 : joins_tests);
    if (compares && term_has(t, TERM_CAN_FAIL)) add_test(collector, t);
  } else if (is_test) {
    add_test(collector, t);
  } else if (!term_has(t, TERM_CAN_FAIL)) {
    add(collector, (struct trait){t, false});
    for (size_t i = 0; kind == TERM_PRODUCT && i < term_count(t); i++)
      collect(collector, term_kid(t, i), false);
  }
}

/* The parameters from which traits start matter everywhere. They are gathered in a spare list. */
static void share_parameters(struct collector *collector, const struct graph *graph) {
  uint32_t spare = collector->state = (uint32_t)graph->states.count;
  VEC_EACH (arrow, &graph->initial)
    VEC_EACH (trait, &collector->traits[arrow->to])
      collect(collector, passage_pull(graph, (struct passage){GRAPH_START, arrow}, trait->value),
              trait->is_test);
  for (collector->state = 0; collector->state < spare; collector->state++)
    if (!state_is_alarm(&graph->states.items[collector->state]))
      VEC_EACH (trait, &collector->traits[spare]) add(collector, *trait);
}

trait_vec *traits_of(struct arena *arena, const struct graph *graph, struct oracle *oracle) {
  struct collector collector = {.arena = arena,
                                .oracle = oracle,
                                .traits = ARENA_ARRAY(arena, trait_vec, graph->states.count + 1),
                                .seen.arena = arena};
  passage_vec passages = graph_passages(arena, graph);
  VEC_EACH (passage, &passages) {
    collector.state = passage->from;
    if (passage->from != GRAPH_START) collect(&collector, label_facts(&passage->move->label), true);
  }
  size_t *carried = ARENA_ARRAY(arena, size_t, passages.count);
  for (collector.is_carrying = true; collector.has_grown;) {
    collector.has_grown = false;
    for (size_t i = passages.count; i-- > graph->initial.count;) {
      struct passage passage = passages.items[i];
      const trait_vec *later = &collector.traits[passage.move->to];
      collector.state = passage.from;
      while (carried[i] < later->count) {
        struct trait trait = later->items[carried[i]++];
        collect(&collector, passage_pull(graph, passage, trait.value), trait.is_test);
      }
    }
  }
  share_parameters(&collector, graph);
  return collector.traits;
}
