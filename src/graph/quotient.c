/* The graph of a partition's blocks. */
#include "base/budget.h"
#include "graph/partition.h"
#include "graph/sort.h"

/* The labels and target blocks of all edges, by source block. Those of block b start at
 * `first[b]`. */
static const uint64_t *group_by_block(struct arena *arena, const struct partition_problem *problem,
                                      const struct partition *partition, size_t *first) {
  const uint32_t *block_of = partition->block_of;
  for (size_t i = 0; i < problem->edge_count; i++) first[block_of[problem->edges[i].from]]++;
  for (uint32_t block = 0; block < partition->block_count; block++)
    first[block + 1] += first[block];
  uint64_t *moves = ARENA_ARRAY(arena, uint64_t, problem->edge_count);
  for (size_t i = 0; i < problem->edge_count; i++) {
    struct edge edge = problem->edges[i];
    moves[--first[block_of[edge.from]]] = pair_of(edge.label, block_of[edge.to]);
  }
  return moves;
}

edge_vec partition_quotient(struct arena *arena, const struct partition_problem *problem,
                            const struct partition *partition) {
  struct arena *scratch = arena_new(arena);
  size_t *first = ARENA_ARRAY(scratch, size_t, (size_t)partition->block_count + 1);
  const uint64_t *moves = group_by_block(scratch, problem, partition, first);
  edge_vec edges = {};
  pair_vec own = {};
  for (uint32_t block = 0; block < partition->block_count; block++) {
    budget_poll();
    own.count = 0;
    for (size_t i = first[block]; i < first[block + 1]; i++)
      if (moves[i] != pair_of(problem->tau, block) || partition->diverges[block])
        VEC_PUSH(scratch, &own, moves[i]);
    pairs_sort(scratch, &own);
    VEC_EACH (move, &own) {
      VEC_PUSH(arena, &edges, (struct edge){block, pair_high(*move), pair_low(*move)});
    }
  }
  arena_free(scratch);
  return edges;
}
