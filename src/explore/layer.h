/* The operators around a network. Each layer turns the moves of what is inside it into its own.
 *
 * A context is a term with a hole. Every operator but priority answers a move of an operand in a
 * way that depends on its event alone, so the answer is found once, by putting a probe in the hole
 * and asking the operational rules. */
#ifndef SYMCSP_EXPLORE_LAYER_H
#define SYMCSP_EXPLORE_LAYER_H

#include "explore/table.h"

/* In a context's rows, the port of a reaction is the label of the move inside. */
#define PORT_OWN (NO_NUMBER - 1)

struct layer {
  term priority;      /* a PROCESS_PRIORITISE over the hole; null for a context */
  struct table table; /* of a context: a row that `leaves` has lost its hole */

  /* Of a priority. Labels of one rank are alike to it. */
  number_vec ranks; /* by label; NO_NUMBER until needed */
  struct numbering rank_keys;
  term_vec examples;  /* by rank */
  VEC(bool) outranks; /* by lower rank, then higher */
};

struct layer layer_new(struct arena *arena, term priority);
uint32_t layer_row(struct layer *layer, struct semantics *semantics, term context);
/* Replaces the latest state's moves, or adds needs. This only reads the layer. */
void layer_apply(const struct layer *layer, uint32_t number, const struct field *field,
                 struct successors *out);
void layer_serve(struct layer *layer, struct semantics *semantics, struct labels *labels,
                 struct arena *scratch, struct need need);

#endif
