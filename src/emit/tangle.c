#include "emit/tangle.h"

#include "base/budget.h"

#include <glib.h>

enum {
  MOST_ELEMENTS = 8000, /* states and transitions */
  LAYERED_CROSSINGS = 1500,
  HURRIED_CROSSINGS = 6000,
};

struct layering {
  const struct graph *graph;
  uint32_t *position; /* from 1, in the order in which a depth-first search finishes with them */
  uint32_t *finished;
  uint32_t finished_count;
};

static void visit(struct layering *layering, uint32_t state) {
  if (layering->position[state]) return;
  budget_descend((struct span){});
  layering->position[state] = UINT32_MAX;
  VEC_EACH (move, &layering->graph->states.items[state].transitions) visit(layering, move->to);
  layering->finished[layering->finished_count++] = state;
  layering->position[state] = layering->finished_count;
}

/* A layered drawing turns back edges round, and pays for each layer that an edge crosses. */
static size_t layers_crossed(struct arena *arena, const struct graph *graph) {
  size_t count = graph->states.count;
  struct layering layering = {graph, ARENA_ARRAY(arena, uint32_t, count),
                              ARENA_ARRAY(arena, uint32_t, count), 0};
  VEC_EACH (arrow, &graph->initial) visit(&layering, arrow->to);
  size_t *layers = ARENA_ARRAY(arena, size_t, count);
  for (uint32_t i = layering.finished_count; i-- > 0;) {
    uint32_t from = layering.finished[i];
    VEC_EACH (move, &graph->states.items[from].transitions)
      if (layering.position[move->to] < layering.position[from])
        layers[move->to] = MAX(layers[move->to], layers[from] + 1);
  }
  size_t crossed = graph->initial.count;
  for (size_t from = 0; from < count; from++)
    VEC_EACH (move, &graph->states.items[from].transitions) {
      size_t one = layers[from], other = layers[move->to];
      crossed += MAX(MAX(one, other) - MIN(one, other), 1);
    }
  return crossed;
}

struct tangle tangle_of(struct arena *arena, const struct graph *graph) {
  size_t elements = graph->states.count + graph_transition_count(graph);
  return (struct tangle){elements, elements > MOST_ELEMENTS ? 0 : layers_crossed(arena, graph)};
}

enum layout_method layout_method_for(struct tangle tangle) {
  if (tangle.elements > MOST_ELEMENTS) return LAYOUT_NONE;
  if (tangle.crossings <= LAYERED_CROSSINGS) return LAYOUT_LAYERED;
  return tangle.crossings <= HURRIED_CROSSINGS ? LAYOUT_HURRIED : LAYOUT_SPRINGS;
}
