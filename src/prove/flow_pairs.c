/* What two neighbours can do together is known exactly from their product. The idea is that of
 * Antonino, Gibson-Robinson and Roscoe, "Efficient Deadlock-Freedom Checking Using Local Analysis
 * and SAT Solving". */
#include "prove/flow_cuts.h"
#include "prove/flow_product.h"

enum {
  SMALL_PAIR = 2500, /* as the product of the numbers of edges */
  WORK_PER_SIZE = 32,
};

static uint64_t edge_count(const struct mesh *mesh, uint32_t number) {
  struct part part = mesh->parts.items[number];
  return mesh->starts[part.first + part.count] - mesh->starts[part.first];
}

/* For each bundle: it alone enables a link that the goal needs disabled. */
static bool *excluded_bundles(const struct product *product, struct goal goal) {
  bool *is_excluded = ARENA_ARRAY(product->arena, bool, product->bundles.count);
  for (size_t i = 0; i < product->bundles.count; i++)
    VEC_EACH (number, &product->bundles.items[i].links) {
      const struct link *link = &product->mesh->links.items[*number];
      is_excluded[i] |= goal_excludes(goal, link) && !link->condition &&
                        link->port_count == product->bundles.items[i].ports.count;
    }
  return is_excluded;
}

/* The pairs of states in which a run to the goal may leave the two, in both orders, sorted. */
static pair_vec possible_ends(struct product *product, struct goal goal, struct oracle *oracle) {
  const bool *is_excluded = excluded_bundles(product, goal);
  pair_vec ends = {};
  edge_vec edges = {};
  for (uint32_t state = 0; state < product->states.keys.count; state++) {
    edges.count = 0;
    product_expand(product, state, oracle, &edges);
    bool is_possible = true;
    VEC_EACH (edge, &edges) is_possible &= !is_excluded[edge->label];
    if (!is_possible) continue;
    uint32_t both[2];
    memcpy(both, numbering_key(&product->states, state, nullptr), sizeof both);
    VEC_PUSH(product->arena, &ends, pair_of(both[0], both[1]));
    VEC_PUSH(product->arena, &ends, pair_of(both[1], both[0]));
  }
  pairs_sort(product->arena, &ends);
  return ends;
}

static void cut_by_pair(struct arena *arena, const struct mesh *mesh, const uint32_t *parts,
                        pair_vec ends, cut_vec *out) {
  size_t next = 0;
  for (size_t side = 0; side < 2; side++) {
    struct part part = mesh->parts.items[parts[side]];
    for (uint32_t state = part.first; state < part.first + part.count; state++) {
      size_t first = next;
      while (next < ends.count && pair_high(ends.items[next]) == state) next++;
      if (next - first == mesh->parts.items[parts[1 - side]].count) continue;
      struct cut cut = {.kind = CUT_PAIR, .premise = state};
      for (; first < next; first++) VEC_PUSH(arena, &cut.states, pair_low(ends.items[first]));
      VEC_PUSH(arena, out, cut);
    }
  }
}

void cuts_of_pairs(struct arena *arena, const struct mesh *mesh, struct goal goal,
                   struct oracle *oracle, cut_vec *out) {
  struct arena *scratch = arena_new(arena);
  pair_vec pairs = mesh_neighbours(scratch, mesh);
  VEC_EACH (pair, &pairs) {
    uint32_t parts[] = {pair_high(*pair), pair_low(*pair)};
    if (edge_count(mesh, parts[0]) * edge_count(mesh, parts[1]) >
        SMALL_PAIR + WORK_PER_SIZE * mesh_size(mesh) / pairs.count)
      continue;
    struct product *product = product_new(scratch, mesh, (number_vec){parts, 2, 2});
    cut_by_pair(arena, mesh, parts, possible_ends(product, goal, oracle), out);
    arena_free(product->arena);
  }
  arena_free(scratch);
}
