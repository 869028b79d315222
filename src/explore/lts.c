#include "explore/lts.h"

edge_vec edges_leading_to(struct arena *arena, const struct edge *arrivals, uint32_t state) {
  size_t length = 0;
  for (uint32_t at = state; at; at = arrivals[at].from) length++;
  edge_vec path = {ARENA_ARRAY(arena, struct edge, length), length, length};
  for (uint32_t at = state; at; at = arrivals[at].from) path.items[--length] = arrivals[at];
  return path;
}

size_t *lts_index(struct arena *arena, const struct lts *lts) {
  size_t *starts = ARENA_ARRAY(arena, size_t, (size_t)lts->state_count + 1);
  VEC_EACH (edge, &lts->edges) starts[edge->from + 1]++;
  for (uint32_t state = 0; state < lts->state_count; state++) starts[state + 1] += starts[state];
  return starts;
}

struct lts lts_minimise(struct arena *arena, const struct lts *lts, const uint32_t *kinds,
                        struct partition *partition) {
  struct partition_problem problem = {lts->state_count, lts->edges.items, lts->edges.count, 0,
                                      kinds};
  *partition = partition_refine(arena, &problem);
  return (struct lts){partition->block_count, partition_quotient(arena, &problem, partition)};
}
