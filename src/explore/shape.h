/* The part of a state that seldom changes: which network it is, and which layers stand around it.
 * The rest is a number for each part, the members of the net and then the layers from the inside.
 */
#ifndef SYMCSP_EXPLORE_SHAPE_H
#define SYMCSP_EXPLORE_SHAPE_H

#include "explore/dense.h"
#include "explore/flat.h"
#include "explore/layer.h"
#include "explore/tabulate.h"

struct shape {
  struct arena *arena;
  uint32_t number;
  struct tabulator tabulator;
  struct net *net; /* the tabulator's, unless it has been composed */
  VEC(struct layer) layers;
  bool is_complete;
  bool stays_calm; /* see `successors` */

  struct field *fields;        /* for each part; null until it is laid out */
  struct field *former_fields; /* while states are being repacked */
  size_t bits;                 /* that its states take */
  struct flat *flat;           /* may be null */
  struct dense *dense;         /* likewise */
  struct arena *flat_arena;
  bool is_plain; /* the net's moves are final */
};

static inline uint32_t shape_part_count(const struct shape *shape) {
  return shape->net->member_count + (uint32_t)shape->layers.count;
}

static inline struct table *shape_table(const struct shape *shape, uint32_t part) {
  uint32_t members = shape->net->member_count;
  return part < members ? &shape->net->members[part].table
                        : &shape->layers.items[part - members].table;
}

static inline const struct row *shape_row(const struct shape *shape, uint32_t part,
                                          const uint64_t *state) {
  return &shape_table(shape, part)->rows.items[field_get(&shape->fields[part], state)];
}

/* Appends the moves of `out->source` through all the layers, or what it needs first. */
INLINE void shape_fire(const struct shape *shape, struct successors *out) {
  if (shape->flat)
    flat_fire(shape->flat, out);
  else if (shape->dense)
    dense_fire(shape->dense, shape->fields, out);
  else
    net_fire(shape->net, shape->fields, out);
  for (uint32_t i = 0; i < shape->layers.count && !out->needs.count; i++)
    layer_apply(&shape->layers.items[i], i, &shape->fields[shape->net->member_count + i], out);
}

/* NO_NUMBER if the state still has this shape. Otherwise the first part that matters to it: a
 * context that has lost its hole, or else 0. */
uint32_t shape_exit(const struct shape *shape, const uint64_t *state);
/* The unsettled term of a state. Its net has not been composed, or else no longer matters. */
term shape_assemble(const struct shape *shape, struct arena *scratch, const uint64_t *state);

/* Takes hasty steps while there are any, and appends their joints to `trail` unless it is null.
 * Only the parties of `cause` have moved since there were none; null for all members. */
void shape_hasten(const struct shape *shape, const struct joint *cause, uint64_t *state,
                  struct successors *workspace, number_vec *trail);

/* Whether a part has more states than its field can number. */
bool shape_overflows(const struct shape *shape);
/* Places the fields after the first `header_bits`, and keeps the old ones as `former_fields`. */
void shape_lay_out(struct shape *shape, uint32_t header_bits);
/* Brings `flat` into line with the fields. */
void shape_flatten(struct shape *shape, size_t words);
uint32_t bits_for(size_t count);

#endif
