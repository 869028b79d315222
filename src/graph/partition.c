/* Cycles of taus are collapsed into nodes, numbered so that taus lead downwards. A block is then
 * split by its nodes' signatures, lowest node first. A tau within the block adds its target's class
 * to a signature, not that target's whole signature, so signatures are no longer than lists of
 * edges. The largest class keeps the block's number, and only nodes that can reach a renumbered one
 * are looked at again. */
#include "graph/partition.h"

#include "base/budget.h"
#include "base/failure.h"
#include "base/map.h"
#include "graph/sort.h"

/* No edge has this label, so signatures use it for taus within the block, and for divergence. */
#define INNER NO_LABEL
#define DIVERGENCE pair_of(INNER, 0)

/* Its nodes are `members[start..end)`, the first `marked` of them to be looked at. */
struct block {
  uint32_t start, end, marked;
};

struct refiner {
  struct arena *arena, *scratch;
  uint32_t tau;
  struct strong_components nodes;
  size_t *first_out, *first_in;
  uint64_t *out; /* label and target */
  uint32_t *in;  /* twice the source, and one more for a tau */
  uint32_t *members, *position, *block_of;
  uint32_t *class_of; /* within the block that is being split; 0 for an unmarked node */
  VEC(struct block) blocks;
  number_vec pending;
  pair_vec marked, signature;
};

static struct strong_components collapse_cycles(struct arena *arena,
                                                const struct partition_problem *problem) {
  const uint32_t *initial = problem->initial_blocks;
  if (!initial)
    return strong_components_of(arena, problem->state_count, problem->edges, problem->edge_count,
                                problem->tau);
  struct arena *scratch = arena_new(arena);
  edge_vec inner = {};
  for (size_t i = 0; i < problem->edge_count; i++) {
    struct edge edge = problem->edges[i];
    if (edge.label == problem->tau && initial[edge.from] == initial[edge.to])
      VEC_PUSH(scratch, &inner, edge);
  }
  struct strong_components nodes =
      strong_components_of(arena, problem->state_count, inner.items, inner.count, problem->tau);
  arena_free(scratch);
  return nodes;
}

/* False for a tau within a node. */
static bool edge_between_nodes(const struct refiner *refiner, struct edge *edge) {
  edge->from = refiner->nodes.of_state[edge->from];
  edge->to = refiner->nodes.of_state[edge->to];
  return edge->label != refiner->tau || edge->from != edge->to;
}

static void index_edges(struct refiner *refiner, const struct partition_problem *problem) {
  size_t count = refiner->nodes.count;
  size_t *first_out = refiner->first_out = ARENA_ARRAY(refiner->arena, size_t, count + 1);
  size_t *first_in = refiner->first_in = ARENA_ARRAY(refiner->arena, size_t, count + 1);
  for (size_t i = 0; i < problem->edge_count; i++) {
    struct edge edge = problem->edges[i];
    if (!edge_between_nodes(refiner, &edge)) continue;
    first_out[edge.from]++;
    first_in[edge.to]++;
  }
  for (size_t node = 0; node < count; node++) {
    first_out[node + 1] += first_out[node];
    first_in[node + 1] += first_in[node];
  }
  refiner->out = ARENA_ARRAY(refiner->arena, uint64_t, first_out[count]);
  refiner->in = ARENA_ARRAY(refiner->arena, uint32_t, first_in[count]);
  for (size_t i = problem->edge_count; i-- > 0;) {
    budget_poll();
    struct edge edge = problem->edges[i];
    if (!edge_between_nodes(refiner, &edge)) continue;
    refiner->out[--first_out[edge.from]] = pair_of(edge.label, edge.to);
    refiner->in[--first_in[edge.to]] = 2 * edge.from + (edge.label == refiner->tau);
  }
}

static void place(struct refiner *refiner, uint32_t node, uint32_t position) {
  refiner->members[position] = node;
  refiner->position[node] = position;
}

static void start_blocks(struct refiner *refiner, const struct partition_problem *problem) {
  pair_vec nodes = {};
  for (uint32_t state = 0; state < problem->state_count; state++) {
    uint32_t initial = problem->initial_blocks ? problem->initial_blocks[state] : 0;
    VEC_PUSH(refiner->scratch, &nodes, pair_of(initial, refiner->nodes.of_state[state]));
  }
  pairs_sort(refiner->scratch, &nodes);
  for (uint32_t i = 0; i < nodes.count; i++) {
    if (i == 0 || pair_high(nodes.items[i]) != pair_high(nodes.items[i - 1])) {
      VEC_PUSH(refiner->arena, &refiner->pending, (uint32_t)refiner->blocks.count);
      VEC_PUSH(refiner->arena, &refiner->blocks, (struct block){.start = i, .end = i});
    }
    uint32_t number = (uint32_t)refiner->blocks.count - 1;
    refiner->blocks.items[number].end++;
    refiner->blocks.items[number].marked++;
    refiner->block_of[pair_low(nodes.items[i])] = number;
    place(refiner, pair_low(nodes.items[i]), i);
  }
  arena_clear(refiner->scratch);
}

static void mark(struct refiner *refiner, uint32_t node) {
  uint32_t number = refiner->block_of[node];
  struct block *block = &refiner->blocks.items[number];
  uint32_t boundary = block->start + block->marked;
  if (block->end - block->start == 1 || refiner->position[node] < boundary) return;
  if (block->marked++ == 0) VEC_PUSH(refiner->arena, &refiner->pending, number);
  place(refiner, refiner->members[boundary], refiner->position[node]);
  place(refiner, node, boundary);
}

/* Marks the sources of the taus within its block that lead to `node`, or of all other edges. */
static void mark_sources(struct refiner *refiner, uint32_t node, bool inner) {
  for (size_t i = refiner->first_in[node]; i < refiner->first_in[node + 1]; i++) {
    uint32_t source = refiner->in[i] / 2;
    bool is_inner = refiner->in[i] % 2 && refiner->block_of[source] == refiner->block_of[node];
    if (is_inner == inner) mark(refiner, source);
  }
}

static void sign(struct refiner *refiner, uint32_t node) {
  pair_vec *signature = &refiner->signature;
  signature->count = 0;
  VEC_RESERVE(refiner->arena, signature,
              refiner->first_out[node + 1] - refiner->first_out[node] + 1);
  for (size_t i = refiner->first_out[node]; i < refiner->first_out[node + 1]; i++) {
    uint32_t label = pair_high(refiner->out[i]);
    uint32_t to = pair_low(refiner->out[i]);
    bool is_inner = label == refiner->tau && refiner->block_of[to] == refiner->block_of[node];
    signature->items[signature->count++] = is_inner ? pair_of(INNER, refiner->class_of[to] + 1)
                                                    : pair_of(label, refiner->block_of[to]);
  }
  if (refiner->nodes.is_cyclic[node]) signature->items[signature->count++] = DIVERGENCE;
  pairs_sort(refiner->arena, signature);
}

static bool holds_pair(const uint64_t *sorted, size_t count, uint64_t pair) {
  while (count > 1) {
    size_t half = count / 2;
    if (sorted[half] <= pair) sorted += half;
    count -= half;
  }
  return count == 1 && *sorted == pair;
}

/* A node joins the class that a tau leads it to if that class has all its other moves. Only the
 * latest such class can, and it sorts last. Class c has signature c - 1. */
static uint32_t classify(const pair_vec *signature, struct numbering *signatures) {
  uint64_t last = signature->count > 0 ? signature->items[signature->count - 1] : 0;
  if (last > pair_of(INNER, 1)) {
    uint32_t below = pair_low(last) - 1;
    size_t bytes;
    const uint64_t *theirs = numbering_key(signatures, below - 1, &bytes);
    size_t i = 0;
    while (i + 1 < signature->count && holds_pair(theirs, bytes / sizeof last, signature->items[i]))
      i++;
    if (i + 1 == signature->count) return below;
  }
  return numbering_add(signatures, signature->items, signature->count * sizeof last) + 1;
}

/* Lists the marked nodes, gives each its class, and returns how many classes there are. */
static uint32_t classify_marked(struct refiner *refiner, const struct block *block) {
  refiner->marked.count = 0;
  for (uint32_t i = 0; i < block->marked; i++) {
    uint32_t node = refiner->members[block->start + i];
    if (refiner->tau != NO_LABEL && block->marked < block->end - block->start)
      mark_sources(refiner, node, true);
    VEC_PUSH(refiner->arena, &refiner->marked, node);
  }
  pairs_sort(refiner->arena, &refiner->marked);
  struct numbering signatures = {.arena = refiner->scratch};
  VEC_EACH (node, &refiner->marked) {
    budget_poll();
    sign(refiner, pair_low(*node));
    refiner->class_of[*node] = classify(&refiner->signature, &signatures);
  }
  return (uint32_t)signatures.keys.count + 1;
}

/* Puts the members of each class together. The unmarked ones, class 0, are so already. */
static struct block *gather_classes(struct refiner *refiner, struct block whole, uint32_t count) {
  struct block *classes = ARENA_ARRAY(refiner->scratch, struct block, count);
  VEC_EACH (node, &refiner->marked) classes[refiner->class_of[*node]].end++;
  uint32_t next = whole.start;
  for (uint32_t i = 1; i < count; i++) {
    uint32_t size = classes[i].end;
    classes[i].start = classes[i].end = next;
    next += size;
  }
  classes[0] = (struct block){.start = next, .end = whole.end};
  VEC_EACH (node, &refiner->marked) {
    place(refiner, pair_low(*node), classes[refiner->class_of[*node]].end++);
    refiner->class_of[*node] = 0;
  }
  return classes;
}

static void split(struct refiner *refiner, uint32_t number) {
  uint32_t count = classify_marked(refiner, &refiner->blocks.items[number]);
  struct block *classes = gather_classes(refiner, refiner->blocks.items[number], count);
  uint32_t largest = 0;
  for (uint32_t i = 1; i < count; i++)
    if (classes[i].end - classes[i].start > classes[largest].end - classes[largest].start)
      largest = i;
  refiner->blocks.items[number] = classes[largest];

  number_vec moved = {};
  for (uint32_t i = 0; i < count; i++) {
    if (i == largest || classes[i].start == classes[i].end) continue;
    for (uint32_t position = classes[i].start; position < classes[i].end; position++) {
      refiner->block_of[refiner->members[position]] = (uint32_t)refiner->blocks.count;
      VEC_PUSH(refiner->scratch, &moved, refiner->members[position]);
    }
    VEC_PUSH(refiner->arena, &refiner->blocks, classes[i]);
  }
  VEC_EACH (node, &moved) mark_sources(refiner, *node, false);
  arena_clear(refiner->scratch);
}

static struct partition read_off(struct arena *arena, const struct refiner *refiner,
                                 uint32_t state_count) {
  size_t count = refiner->blocks.count;
  struct partition result = {.block_of = ARENA_ARRAY(arena, uint32_t, state_count),
                             .diverges = ARENA_ARRAY(arena, bool, count),
                             .bottom = ARENA_ARRAY(arena, uint32_t, count)};
  uint32_t *successor = ARENA_ARRAY(refiner->scratch, uint32_t, count);
  const uint32_t *node_of = refiner->nodes.of_state;
  for (uint32_t state = 0; state < state_count; state++) {
    uint32_t found = refiner->block_of[node_of[state]];
    if (successor[found] == 0) {
      result.bottom[result.block_count] = state;
      successor[found] = ++result.block_count;
    }
    uint32_t block = result.block_of[state] = successor[found] - 1;
    if (refiner->nodes.is_cyclic[node_of[state]]) result.diverges[block] = true;
    if (node_of[state] < node_of[result.bottom[block]]) result.bottom[block] = state;
  }
  return result;
}

struct partition partition_refine(struct arena *arena, const struct partition_problem *problem) {
  if (problem->state_count > INT32_MAX)
    fail(FAILURE_LIMIT, (struct span){}, "more than %d states cannot be minimised", INT32_MAX);
  struct arena *own = arena_new(arena);
  struct refiner refiner = {.arena = own,
                            .scratch = arena_new(own),
                            .tau = problem->tau,
                            .nodes = collapse_cycles(own, problem)};
  refiner.members = ARENA_ARRAY(own, uint32_t, refiner.nodes.count);
  refiner.position = ARENA_ARRAY(own, uint32_t, refiner.nodes.count);
  refiner.block_of = ARENA_ARRAY(own, uint32_t, refiner.nodes.count);
  refiner.class_of = ARENA_ARRAY(own, uint32_t, refiner.nodes.count);
  index_edges(&refiner, problem);
  start_blocks(&refiner, problem);
  for (size_t i = 0; i < refiner.pending.count; i++) split(&refiner, refiner.pending.items[i]);
  struct partition result = read_off(arena, &refiner, problem->state_count);
  arena_free(own);
  return result;
}
