/* Refinement in traces, stable failures, and failures and divergences. */
#include "check/comparer.h"
#include "check/inquiry.h"
#include "check/replay.h"
#include "explore/parts.h"
#include "explore/retrace.h"

enum { MOST_STATES_SHOWN = 4, MOST_STATES_TO_DESCRIBE = 20 * 1000 };

static struct normal *specification_form(const struct inquiry *inquiry, enum shrinking shrinking,
                                         uint64_t most_states) {
  const struct claim *claim = inquiry->claim;
  struct attempt *attempt = inquiry->attempt;
  term whole = claim_prioritised(claim, claim->operand);
  bool may_minimise = shrinking == SHRINK_BY_MINIMISING && !attempt->options->no_reduce;
  term process = may_minimise && attempt->plan.specification_states
                     ? part_minimised(attempt, whole, attempt->plan.specification_states)
                     : whole;
  struct space *space = space_new(attempt->arena, attempt, process, shrinking, nullptr);
  space->most_states = most_states;
  space->is_abstract |= process != whole;
  return normal_new(space,
                    (struct normal_options){.has_failures = claim->model != MODEL_T,
                                            .has_divergences = claim_counts_divergence(claim),
                                            .may_replan = may_minimise && process == whole});
}

static number_vec allowed_labels(struct arena *arena, const struct normal_node *node) {
  number_vec labels = {};
  for (const struct arc *arc = node->arcs; arc <= node->arcs + node->mask; arc++)
    if (arc_is_allowed(arc)) VEC_PUSH(arena, &labels, arc->label);
  return labels;
}

static void explain_refusal(const struct inquiry *inquiry, const struct normal_node *node,
                            struct counterexample *example) {
  struct map offered = {.arena = inquiry->attempt->arena};
  /* A process that can terminate may refuse all else. */
  for (size_t i = 0; i < example->offers.count; i++)
    if (example->offers.items[i] == EVENT_TICK)
      example->offers = (term_vec){&example->offers.items[i], 1, 1};
  VEC_EACH (event, &example->offers) map_put(&offered, *event, *event);
  label_sets sets = node_acceptances(inquiry->attempt->arena, node);
  VEC_EACH (set, &sets) {
    term_vec acceptance = normal_events(inquiry->arena, inquiry->attempt->labels, *set);
    size_t known = example->refused.count;
    VEC_EACH (event, &acceptance)
      if (!map_get(&offered, *event)) VEC_PUSH(inquiry->arena, &example->refused, *event);
    if (example->refused.count == known) fail_to_retrace();
    VEC_PUSH(inquiry->arena, &example->acceptances, acceptance);
  }
  events_sort(&example->refused);
}

struct description {
  const struct inquiry *inquiry;
  struct normal *normal;
  number_vec trace;
  struct counterexample *example;
};

static void describe_states(void *data) {
  const struct description *job = data;
  struct normal *normal = job->normal;
  if (normal->space->is_abstract)
    normal = specification_form(job->inquiry, SHRINK_BY_CONFLUENCE, MOST_STATES_TO_DESCRIBE);
  uint32_t node = 0;
  VEC_EACH (label, &job->trace) {
    node = normal_after(normal, node, *label);
    if (node == ARC_REFUSED) return;
  }
  number_vec states = normal_states(normal, node);
  for (size_t i = 0; i < states.count && i < MOST_STATES_SHOWN; i++)
    VEC_PUSH(job->inquiry->arena, &job->example->specification_states,
             space_term(normal->space, states.items[i]));
}

struct counterexample *decide_refinement(const struct inquiry *inquiry) {
  enum model model = inquiry->claim->model;
  if (model > MODEL_FD)
    fail(FAILURE_LIMIT, (struct span){},
         "refinement in the model %s is not supported; the models are T, F and FD",
         model_letters(model));
  struct normal *normal = specification_form(inquiry, SHRINK_BY_MINIMISING, 0);
  struct comparer comparer = comparer_of(normal, normal->options.has_divergences);
  struct sighting found = inquiry_search(inquiry, &comparer.watcher, SHRINK_BY_MINIMISING);
  if (!found.space) return nullptr;
  if (normal->doubt) raise_reached(normal->doubt);
  struct counterexample *example = inquiry_replay(inquiry, &found, VIOLATION_REFUSAL);
  const struct normal_node *node = &normal->nodes.items[found.node];
  example->allowed = normal_events(inquiry->arena, inquiry->attempt->labels,
                                   allowed_labels(inquiry->attempt->arena, node));
  if (example->kind == VIOLATION_REFUSAL) explain_refusal(inquiry, node, example);
  /* The verdict stands even if the specification is too large to be described. */
  struct description description = {inquiry, normal,
                                    path_trace(inquiry->attempt->arena, found.path), example};
  struct failure ignored;
  failure_catch(describe_states, &description, &ignored);
  return example;
}
