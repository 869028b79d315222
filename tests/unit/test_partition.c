#include "graph/partition.h"
#include "support/random.h"
#include "support/unit.h"

#include <string.h>

enum { TAU = 0, MOST_STATES = 14, LABELS = 3, DIVERGES = LABELS * MOST_STATES };

/* The definition, followed naively: what each state can do after taus within its block. */
static void naive_signatures(const struct partition_problem *problem, const uint32_t *block,
                             uint64_t *signature) {
  uint32_t reaches[MOST_STATES] = {};
  memset(signature, 0, MOST_STATES * sizeof *signature);
  for (uint32_t round = 0; round <= 2 * problem->state_count; round++)
    for (size_t i = 0; i < problem->edge_count; i++) {
      struct edge edge = problem->edges[i];
      if (edge.label == problem->tau && block[edge.from] == block[edge.to]) {
        reaches[edge.from] |= reaches[edge.to] | 1U << edge.to;
        signature[edge.from] |= signature[edge.to];
        if (reaches[edge.from] >> edge.from & 1) signature[edge.from] |= 1ULL << DIVERGES;
      } else {
        signature[edge.from] |= 1ULL << (edge.label * MOST_STATES + block[edge.to]);
      }
    }
}

/* Each block goes by its first state. */
static void naive_refine(const struct partition_problem *problem, uint32_t *block,
                         uint64_t *signature) {
  for (uint32_t state = 0; state < problem->state_count; state++)
    block[state] = problem->initial_blocks ? problem->initial_blocks[state] : 0;
  for (uint32_t round = 0; round <= problem->state_count; round++) {
    uint32_t former[MOST_STATES];
    memcpy(former, block, sizeof former);
    naive_signatures(problem, former, signature);
    for (uint32_t state = 0; state < problem->state_count; state++) {
      uint32_t first = 0;
      while (former[first] != former[state] || signature[first] != signature[state]) first++;
      block[state] = first;
    }
  }
}

static struct partition_problem random_problem(struct arena *arena, struct random *random) {
  uint32_t count = 1 + random_below(random, MOST_STATES);
  size_t edge_count = random_below(random, 2 * count + 2);
  struct edge *edges = ARENA_ARRAY(arena, struct edge, edge_count);
  uint32_t labels = 2 + random_below(random, LABELS - 1);
  for (size_t i = 0; i < edge_count; i++) {
    edges[i].from = random_below(random, count);
    edges[i].label = random_below(random, labels);
    edges[i].to = random_below(random, count);
  }
  uint32_t *initial = ARENA_ARRAY(arena, uint32_t, count);
  for (uint32_t state = 0; state < count; state++) initial[state] = random_below(random, 4) == 0;
  struct partition_problem problem = {count, edges, edge_count, TAU, nullptr};
  if (random_below(random, 5) == 0) problem.tau = NO_LABEL;
  if (random_below(random, 3) == 0) problem.initial_blocks = initial;
  return problem;
}

static void agrees_with_the_definition(void **state) {
  for (uint64_t seed = 1; seed <= 20000; seed++) {
    struct random random = {.state = seed};
    struct partition_problem problem = random_problem(*state, &random);
    uint32_t expected[MOST_STATES] = {};
    uint64_t signature[MOST_STATES];
    naive_refine(&problem, expected, signature);
    struct partition found = partition_refine(*state, &problem);
    for (uint32_t one = 0; one < problem.state_count; one++) {
      uint32_t block = found.block_of[one];
      assert_int_equal(found.diverges[block], signature[one] >> DIVERGES);
      assert_int_equal(found.block_of[found.bottom[block]], block);
      for (uint32_t other = 0; other < one; other++)
        assert_int_equal(block == found.block_of[other], expected[one] == expected[other]);
    }
    arena_clear(*state);
  }
}

static void long_chains_are_split_to_the_end(void **state) {
  enum { LENGTH = 200000 };
  edge_vec edges = {};
  for (uint32_t i = 0; i < LENGTH; i++) VEC_PUSH(*state, &edges, (struct edge){i, i % 2, i + 1});
  struct partition_problem problem = {LENGTH + 1, edges.items, edges.count, TAU, nullptr};
  struct partition found = partition_refine(*state, &problem);
  assert_int_equal(found.block_count, LENGTH / 2 + 1);
  assert_int_equal(partition_quotient(*state, &problem, &found).count, LENGTH / 2);
}

static void a_merged_cycle_keeps_one_loop(void **state) {
  const struct edge edges[] = {{0, TAU, 1}, {1, TAU, 0}, {1, 1, 2}, {0, 1, 3}, {2, TAU, 3}};
  struct partition_problem problem = {4, edges, COUNT_OF(edges), TAU, nullptr};
  struct partition found = partition_refine(*state, &problem);
  edge_vec quotient = partition_quotient(*state, &problem, &found);
  const struct edge expected[] = {{0, TAU, 0}, {0, 1, 1}};
  assert_int_equal(quotient.count, COUNT_OF(expected));
  assert_memory_equal(quotient.items, expected, sizeof expected);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(agrees_with_the_definition),
      cmocka_unit_test(long_chains_are_split_to_the_end),
      cmocka_unit_test(a_merged_cycle_keeps_one_loop),
  };
  return RUN_TESTS(tests);
}
