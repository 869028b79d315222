#include "emit/marks.h"

#include "base/edges.h"
#include "prove/assurance.h"

enum livelock *graph_livelocks(struct arena *arena, const struct graph *graph) {
  uint32_t count = (uint32_t)graph->states.count;
  enum livelock *livelocks = ARENA_ARRAY(arena, enum livelock, count);
  struct arena *scratch = arena_new(arena);
  const bool *on_cycle = graph_endless_cycles(scratch, graph);
  edge_vec certain = {};
  for (uint32_t state = 0; state < count; state++) {
    if (!on_cycle[state]) continue;
    livelocks[state] = LIVELOCK_POSSIBLE;
    VEC_EACH (move, &graph->states.items[state].transitions)
      if (move->label.event == EVENT_TAU && label_enabled(&move->label) == TERM_TRUE)
        VEC_PUSH(scratch, &certain, (struct edge){.from = state, .to = move->to});
  }
  if (certain.count > 0) {
    struct strong_components cycles =
        strong_components_of(scratch, count, certain.items, certain.count, 0);
    for (uint32_t state = 0; state < count; state++)
      if (cycles.is_cyclic[cycles.of_state[state]]) livelocks[state] = LIVELOCK_CERTAIN;
  }
  arena_free(scratch);
  return livelocks;
}

static bool has_line(const span_vec *spans, struct span span) {
  VEC_EACH (known, spans)
    if (known->source == span.source && span_line(*known) == span_line(span)) return true;
  return false;
}

span_vec transition_sources(struct arena *arena, const struct transition *transition, size_t most) {
  origin_vec steps = {};
  span_vec spans = {};
  if (transition->origin) origin_steps(arena, transition->origin, &steps);
  for (size_t i = 0; i < steps.count && spans.count < most; i++) {
    struct span span = steps.items[i]->span;
    if (span.source && !has_line(&spans, span)) VEC_PUSH(arena, &spans, span);
  }
  return spans;
}

term_vec transition_components(struct arena *arena, const struct transition *transition) {
  term_vec names = {};
  if (transition->location) location_components(arena, transition->location, &names);
  return names;
}
