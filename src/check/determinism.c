/* A process is deterministic just if it refines a deterministic form of itself. */
#include "check/comparer.h"
#include "check/guide.h"
#include "check/tracer.h"

/* One that the state refuses, though the node has it. */
static uint32_t refused_label(const struct normal_node *node, const struct sighting *found) {
  struct space *space = found->space;
  space_prepare(space, found->discovery.state, false);
  bool terminates = moves_stability(&space->own) == TERMINATING;
  uint64_t *offers = ARENA_ARRAY(space->arena, uint64_t, node->acceptances.width);
  for (size_t i = 0; i < space->own.count; i++)
    if (!terminates || space->own.actions[i].label == LABEL_TICK)
      bit_set(offers, node_arc(node, space->own.actions[i].label)->bit);
  uint32_t least = NO_NUMBER;
  label_sets required = node_acceptances(space->arena, node);
  VEC_EACH (label, required.items)
    if (*label < least && !bit_is_set(offers, node_arc(node, *label)->bit)) least = *label;
  return least;
}

static struct counterexample *explain(const struct inquiry *inquiry, const struct normal *normal,
                                      const struct sighting *found) {
  struct attempt *attempt = inquiry->attempt;
  if (normal->doubt) raise_reached(normal->doubt);
  uint32_t label = found->discovery.finding == FOUND_BAD_MOVE
                       ? found->discovery.label
                       : refused_label(&normal->nodes.items[found->node], found);
  number_vec trace = path_trace(attempt->arena, found->path);
  VEC_PUSH(attempt->arena, &trace, label);
  arena_free(found->space->arena);
  arena_free(normal->space->arena);
  struct counterexample *example = tracer_replay(inquiry, trace, QUARRY_LAST_REFUSED);
  example->kind = VIOLATION_NONDETERMINISM;
  example->event = label_event(attempt->labels, label);
  run_step_vec steps = tracer_replay(inquiry, trace, QUARRY_END)->steps;
  while (steps.items[steps.count - 1].event == EVENT_TAU) steps.count--;
  example->performing_steps = steps;
  return example;
}

static struct counterexample *decide_with(const struct inquiry *inquiry, bool picks_one) {
  struct attempt *attempt = inquiry->attempt;
  bool forbids_divergence = claim_counts_divergence(inquiry->claim);
  struct normal *normal = normal_new(
      space_new(attempt->arena, attempt, inquiry->process, SHRINK_BY_MINIMISING, nullptr),
      (struct normal_options){
          .has_failures = true, .is_deterministic = true, .picks_one = picks_one});
  struct comparer comparer = comparer_of(normal, forbids_divergence);
  struct sighting found = inquiry_search(inquiry, &comparer.watcher, SHRINK_BY_MINIMISING);
  /* Where divergence is forbidden, the search has met that of a node with no stable state. */
  if (normal->lacks_stable_state && !forbids_divergence) {
    if (found.space) arena_free(found.space->arena);
    arena_free(normal->space->arena);
    return decide_with(inquiry, false);
  }
  if (!found.space) return nullptr;
  if (found.discovery.finding == FOUND_DIVERGENCE) {
    /* The replay may come upon another fault after the same trace. */
    struct counterexample *example = inquiry_replay(inquiry, &found, VIOLATION_REFUSAL);
    if (example->kind == VIOLATION_DIVERGENCE) return example;
  }
  return explain(inquiry, normal, &found);
}

struct counterexample *decide_determinism(const struct inquiry *inquiry) {
  return decide_with(inquiry, true);
}
