/* Finished graphs, and the rules by which they synchronise. */
#ifndef SYMCSP_GRAPH_ASSEMBLY_H
#define SYMCSP_GRAPH_ASSEMBLY_H

#include "graph/graph.h"
#include "process/network.h"

enum { PORT_INTERNAL, PORT_TICK, PORT_FIRST_VISIBLE };

/* The transitions of one state on one port. */
struct offer {
  uint32_t port;
  size_t count;
  const struct transition **transitions;
  term enabled; /* for `offer_enabled` to remember */
};
typedef VEC(struct offer) offer_vec;

/* A component, or several that have been composed. Its locations are those of the whole network. */
struct part {
  const struct graph *graph;
  term location; /* of all its components */
  uint32_t port_count;
  offer_vec *offers; /* for each state, by port */
};

/* Parts that the script puts together, and whose shared events it hides. */
struct scope {
  uint32_t first, count;
};

/* A rule's parties name parts by their position here, in any order. */
struct assembly {
  VEC(const struct part *) parts;
  rule_vec rules;
  VEC(struct scope) scopes; /* small ones first */
  bool is_parallel;         /* as in `struct network` */
  term assumption;
};

typedef uint32_t port_finder(const void *data, term event);
/* `find` gives the port of each visible event, from PORT_FIRST_VISIBLE up to `port_count`. */
struct part *part_new(struct arena *arena, const struct graph *graph, term location,
                      uint32_t port_count, port_finder *find, const void *data);
/* Null if the state has no transition on that port. */
struct offer *part_offer(const struct part *part, uint32_t state, uint32_t port);
/* The condition, over the state's variables, under which one of its transitions is enabled. */
term offer_enabled(struct arena *arena, struct offer *offer);

/* From a graph for each component, whose locations it rewrites. */
struct assembly assembly_of_network(struct arena *arena, const struct network *network,
                                    struct graph *const *graphs, term assumption);

#endif
