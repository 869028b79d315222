/* All guesses are assumed, and each that some arrival does not establish is given up. */
#include "prove/induction.h"

#include "base/worklist.h"
#include "data/logic.h"

struct induction {
  struct graph *graph;
  struct oracle *oracle;
  struct arena *arena;
  term_vec *lists;
  bool *is_reached;
  struct worklist pending;
};

static term conjunction(const term_vec *list) { return logic_all(list->count, list->items); }

/* Returns whether they all follow. */
static bool keep_established(struct induction *induction, struct passage passage, term given) {
  term_vec *list = &induction->lists[passage.move->to];
  oracle_spend(induction->oracle, list->count);
  term all = passage_pull(induction->graph, passage, conjunction(list));
  if (oracle_implies(induction->oracle, given, all)) return true;
  size_t kept = 0, count = list->count;
  VEC_EACH (guess, list)
    if (oracle_implies(induction->oracle, given, passage_pull(induction->graph, passage, *guess)))
      list->items[kept++] = *guess;
  list->count = kept;
  return kept == count;
}

static void arrive(struct induction *induction, struct passage passage, term assumed) {
  uint32_t to = passage.move->to;
  oracle_spend(induction->oracle, 1);
  if (induction->is_reached[to] && induction->lists[to].count == 0) return;
  term given = logic_and(assumed, passage_given(induction->graph, passage));
  if (oracle_refutes(induction->oracle, given)) return;
  bool is_news = !keep_established(induction, passage, given) || !induction->is_reached[to];
  induction->is_reached[to] = true;
  if (is_news) worklist_add(&induction->pending, to);
}

static void weaken_until_inductive(struct induction *induction) {
  const struct graph *graph = induction->graph;
  VEC_EACH (arrow, &graph->initial)
    arrive(induction, (struct passage){GRAPH_START, arrow}, TERM_TRUE);
  while (!worklist_is_empty(&induction->pending)) {
    uint32_t state = worklist_take_oldest(&induction->pending);
    term assumed = conjunction(&induction->lists[state]);
    VEC_EACH (move, &graph->states.items[state].transitions)
      arrive(induction, (struct passage){state, move}, assumed);
  }
}

static void drop_impossible(const struct induction *induction, uint32_t from,
                            transition_vec *moves) {
  bool *is_kept = ARENA_ARRAY(induction->arena, bool, moves->count);
  for (size_t i = 0; i < moves->count; i++) {
    struct passage passage = {from, &moves->items[i]};
    is_kept[i] = induction->is_reached[passage.move->to] &&
                 (label_facts(&passage.move->label) == TERM_TRUE ||
                  !oracle_refutes(induction->oracle, passage_given(induction->graph, passage)));
  }
  size_t kept = 0;
  for (size_t i = 0; i < moves->count; i++)
    if (is_kept[i]) moves->items[kept++] = moves->items[i];
  moves->count = kept;
}

void induce(struct graph *graph, const struct guesses *guesses, struct oracle *oracle) {
  struct arena *arena = guesses->arena;
  size_t count = graph->states.count;
  struct induction induction = {.graph = graph,
                                .oracle = oracle,
                                .arena = arena,
                                .lists = guesses->lists,
                                .is_reached = ARENA_ARRAY(arena, bool, count),
                                .pending = worklist_new(arena, count)};
  weaken_until_inductive(&induction);
  for (uint32_t number = 0; number < count; number++) {
    struct state *state = &graph->states.items[number];
    term proved = induction.is_reached[number] ? conjunction(&induction.lists[number]) : TERM_FALSE;
    state->invariant = logic_and(state->invariant, proved);
  }
  drop_impossible(&induction, GRAPH_START, &graph->initial);
  for (uint32_t state = 0; state < count; state++)
    drop_impossible(&induction, state, &graph->states.items[state].transitions);
}
