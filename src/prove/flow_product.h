/* The product of some parts of a mesh, as if all the others were ready for anything. */
#ifndef SYMCSP_PROVE_FLOW_PRODUCT_H
#define SYMCSP_PROVE_FLOW_PRODUCT_H

#include "graph/sort.h"
#include "prove/flow_mesh.h"

/* The links that look the same from inside: steps, or links of one other role. */
struct bundle {
  enum role role;
  number_vec ports; /* those inside */
  number_vec links;
};

struct product {
  struct arena *arena;
  const struct mesh *mesh;
  number_vec parts;
  VEC(struct bundle) bundles;
  struct numbering states; /* a state for each of the parts; breadth first */

  /* Private. */
  struct map slots; /* from a part to its index */
  struct map leads; /* from a port to the bundles that start with it */
  uint32_t *target;
  uint64_t scans;
};

/* It has only its start, state 0. */
struct product *product_new(struct arena *parent, const struct mesh *mesh, number_vec parts);
/* Appends the state's edges, labelled by bundles. One that is no step gives a loop. */
void product_expand(struct product *product, uint32_t state, struct oracle *oracle, edge_vec *out);

/* The pairs of parts that take a step together, with few others or none. */
pair_vec mesh_neighbours(struct arena *arena, const struct mesh *mesh);
/* A mesh with the same runs, in which some of these pairs of parts have become one part each, the
 * smallest first. Null if each would have more than `most_edges`. */
struct mesh *mesh_compose(struct arena *parent, const struct mesh *mesh, pair_vec pairs,
                          uint64_t most_edges, struct oracle *oracle);

#endif
