/* A terrain with a monitor beside it, and the shortest ways through the two. */
#ifndef SYMCSP_CHECK_ROUTE_H
#define SYMCSP_CHECK_ROUTE_H

#include "check/terrain.h"

/* All zeroes is the start. */
struct vertex {
  uint32_t state, node;
};
typedef VEC(struct vertex) vertex_vec;

static inline bool vertex_equal(struct vertex first, struct vertex second) {
  return first.state == second.state && first.node == second.node;
}

/* A number for each vertex, which starts as 0. */
struct vertex_table {
  struct region **regions; /* by node */
};

struct vertex_table vertex_table_new(struct arena *arena, const struct monitor *monitor);

/* Valid until the next call. */
INLINE uint32_t *vertex_slot(const struct vertex_table *table, struct vertex vertex) {
  struct region *region = table->regions[vertex.node];
  size_t bytes = ((size_t)vertex.state + 1) * sizeof(uint32_t);
  if (bytes > region->bytes) region_fit(region, bytes);
  return (uint32_t *)region->memory + vertex.state;
}

struct hop {
  struct vertex from, to;
  uint32_t step;
  uint64_t marks;
};
typedef VEC(struct hop) hop_vec;

struct router {
  struct arena *arena;
  struct terrain *terrain;
  const struct monitor *monitor;
  /* Of the latest search: the vertices that it went on to, and one more than the place of each. */
  VEC(struct visit) visits;
  struct vertex_table ranks;
};

struct router *router_new(struct terrain *terrain, const struct monitor *monitor);

enum advice { ADVICE_AVOID, ADVICE_GO_ON, ADVICE_ARRIVE };
typedef enum advice route_guide(void *data, const struct hop *hop);

/* Breadth first, over the links that are known; the guide may expand a target. If some hop arrives,
 * it appends the route that ends with that hop. */
bool route_find(struct router *router, struct vertex from, route_guide *guide, void *data,
                hop_vec *out);
/* Where a route from the start ends. */
struct vertex route_end(hop_vec route);

#endif
