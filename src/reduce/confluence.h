/* Confluence: internal steps that nothing can disturb are taken first, so that a product's
 * interleavings are never built. docs/composition.md has the argument. */
#ifndef SYMCSP_REDUCE_CONFLUENCE_H
#define SYMCSP_REDUCE_CONFLUENCE_H

#include "graph/product.h"
#include "reduce/reduce.h"

struct product_options {
  const struct reduction *reduction;
  /* Internal choices go first too, which keeps failures but not bisimulation. */
  bool hastens_choices;
  bool spells_out; /* as for `keying_new` */
  uint64_t most_states;
  uint32_t depth;
};

/* The product under Confluence and Absorb, or null if it has too many states. */
struct graph *confluent_product(struct arena *parent, const struct assembly *assembly,
                                const struct product_options *options);

#endif
