/* `:[has trace]`. In F the process also cannot refuse a step of it, nor in FD diverge on the way.
 */
#include "check/tracer.h"
#include "data/error.h"
#include "data/sequence.h"

static number_vec claimed_trace(const struct inquiry *inquiry) {
  term sequence = term_force(inquiry->claim->operand);
  term_vec events = {};
  term error = error_inside(sequence);
  if (!error) error = sequence_items(inquiry->attempt->arena, sequence, &events);
  if (error) raise_reached(error);
  return trace_labels(inquiry->attempt, events);
}

static void require(const struct inquiry *inquiry, struct counterexample *example, term event) {
  VEC_PUSH(inquiry->arena, &example->refused, event);
  VEC_PUSH(inquiry->arena, &example->allowed, event);
  VEC_PUSH(inquiry->arena, &example->acceptances, example->refused);
}

struct counterexample *decide_trace(const struct inquiry *inquiry) {
  struct inquiry unguided = *inquiry;
  unguided.along = nullptr; /* the claim's own trace is guide enough */
  inquiry = &unguided;
  struct attempt *attempt = inquiry->attempt;
  number_vec trace = claimed_trace(inquiry);
  struct tracer *whole = tracer_new(attempt->arena, trace, QUARRY_END);
  bool is_possible = inquiry_dive(inquiry, &whole->watcher).space;
  number_vec possible = {trace.items, whole->farthest, 0};
  if (inquiry->claim->model != MODEL_T) {
    struct tracer *tracer = tracer_new(attempt->arena, possible, QUARRY_ANY_REFUSED);
    tracer->watcher.forbids_divergence = claim_counts_divergence(inquiry->claim);
    struct space *space = space_new(attempt->arena, attempt, inquiry->process, SHRINK_BY_CONFLUENCE,
                                    &tracer->watcher);
    struct sighting found = sighting_of(space, space_sweep(space, &attempt->counts));
    struct counterexample *example =
        found.space ? inquiry_replay(inquiry, &found, VIOLATION_REFUSAL) : nullptr;
    if (example && example->kind == VIOLATION_REFUSAL)
      require(inquiry, example, label_event(attempt->labels, trace.items[found.node]));
    if (example) return example;
  }
  if (is_possible) return nullptr;
  struct counterexample *example = tracer_replay(inquiry, possible, QUARRY_END);
  example->event = label_event(attempt->labels, trace.items[possible.count]);
  return example;
}
