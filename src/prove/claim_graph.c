#include "prove/claim_graph.h"

#include "base/budget.h"
#include "check/inquiry.h"
#include "data/set.h"
#include "graph/sequential.h"
#include "prove/alarm.h"
#include "prove/watched.h"
#include "reduce/reduce.h"

enum { MOST_STATES = 100 * 1000 };

uint64_t most_symbolic_states(void) { return budget_max_states(MOST_STATES); }

/* The laws keep failures, which do not show at which calls the components stand. */
static struct graph *graph_for(struct arena *arena, const struct turn *turn, term process,
                               enum fidelity fidelity) {
  const struct invariant *invariant = turn->question->invariant;
  term assumption = turn->question->assumption;
  uint64_t most_states = most_symbolic_states();
  process = claim_prioritised(&turn->question->claim, process);
  if (invariant && invariant->calls->count > 0)
    return graph_of_component(
        arena, process,
        &(struct sequential_options){.semantics = {.fidelity = KEEP_EVERYTHING,
                                                   .observes = invariant_observes,
                                                   .data = (void *)invariant,
                                                   .shows_faults = true},
                                     .assumption = assumption,
                                     .most_states = most_states});
  if (turn->options->search.no_reduce) fidelity = KEEP_EVERYTHING;
  return graph_of_process(arena, process,
                          &(struct graph_request){.reduction.fidelity = fidelity,
                                                  .assumption = assumption,
                                                  .most_states = most_states,
                                                  .shows_faults = true});
}

static bool hides_endless_choice(const struct label *label) {
  for (size_t i = 0; i < label->choice_count; i++)
    if (set_size(label->choices[i].domain) == SET_UNCOUNTED &&
        !term_mentions(label->event, term_chosen(i)))
      return true;
  return false;
}

/* Such a choice can be followed only as a step of its own, before the event that shows it. */
struct graph *graph_of_specification(struct arena *arena, const struct turn *turn) {
  term process = turn->question->claim.operand;
  struct graph *graph = graph_for(arena, turn, process, KEEP_FAILURES);
  passage_vec passages = graph_passages(arena, graph);
  VEC_EACH (passage, &passages)
    if ((passage->from == GRAPH_START || passage->move->label.event != EVENT_TAU) &&
        hides_endless_choice(&passage->move->label))
      return graph_for(arena, turn, process, KEEP_BRANCHING);
  return graph;
}

struct graph *graph_of_claim(struct arena *arena, const struct turn *turn) {
  const struct claim *claim = &turn->question->claim;
  struct graph *graph =
      graph_for(arena, turn, claim->process, claim->formula ? KEEP_BRANCHING : KEEP_FAILURES);
  if (turn->question->hazard) graph_start_in_fault(graph, turn->question->hazard, claim->process);
  if (claim->pattern || claim->formula) graph = graph_watched(arena, graph, claim);
  if (claim->kind == CLAIM_DEADLOCK_FREE) alarms_for_deadlock(graph);
  if (claim->kind == CLAIM_INVARIANT) alarms_for_invariant(graph, turn->question->invariant);
  return graph;
}
