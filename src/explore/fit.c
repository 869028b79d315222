/* Widening the fields of packed states as the tables grow. */
#include "explore/locate.h"

enum { SPARE_BITS = 3, CHEAP_STATES = 4096, MOST_HEADER_FIELD_BITS = 32 };

struct repacking {
  const struct space *space;
  struct field node_field, shape_field; /* as they were */
};

static void convert(void *data, const uint64_t *from, uint64_t *to) {
  const struct repacking *old = data;
  const struct space *space = old->space;
  uint32_t number = field_get(&old->shape_field, from);
  field_set(&space->node_field, to, field_get(&old->node_field, from));
  field_set(&space->shape_field, to, number);
  const struct shape *shape = space->shapes.items[number];
  if (!shape) return;
  const struct field *former = shape->former_fields ? shape->former_fields : shape->fields;
  for (uint32_t part = 0; part < shape_part_count(shape); part++)
    field_set(&shape->fields[part], to, field_get(&former[part], from));
}

/* While repacking is cheap the first few values get no spare room, since most fields never have
 * more. */
static uint64_t mask_for(const struct space *space, size_t count, uint64_t mask) {
  if (count <= mask + 1) return mask;
  uint32_t bits = bits_for(count);
  if (bits > SPARE_BITS || space->store->count > CHEAP_STATES) bits += SPARE_BITS;
  return ((uint64_t)1 << (bits < MOST_HEADER_FIELD_BITS ? bits : MOST_HEADER_FIELD_BITS)) - 1;
}

static bool fit_header(struct space *space) {
  uint64_t nodes =
      mask_for(space, space->watcher ? space->watcher->node_count : 1, space->node_field.mask);
  uint64_t shapes = mask_for(space, space->shapes.count, space->shape_field.mask);
  if (nodes == space->node_field.mask && shapes == space->shape_field.mask) return false;
  space->node_field.mask = nodes;
  space->shape_field = (struct field){0, (uint32_t)__builtin_popcountll(nodes), shapes};
  return true;
}

static void repack(struct space *space, struct shape *grown, struct repacking *old,
                   bool moves_all) {
  uint32_t header_bits =
      space->shape_field.shift + (uint32_t)__builtin_popcountll(space->shape_field.mask);
  size_t words = space->store->words;
  size_t bits = header_bits;
  bool has_moved = moves_all;
  struct shape **first = space->shapes.items + (moves_all ? 1 : grown->number);
  struct shape **end = moves_all ? space->shapes.items + space->shapes.count : first + 1;
  for (struct shape **shape = first; shape < end; shape++) {
    shape_lay_out(*shape, header_bits);
    has_moved |= (*shape)->former_fields != nullptr;
    if ((*shape)->bits > bits) bits = (*shape)->bits;
  }
  if (has_moved || bits > (size_t)space->store->halves * 32)
    store_repack(space->store, space->scratch, bits, convert, old);
  if (space->store->words != words) {
    first = space->shapes.items + 1;
    end = space->shapes.items + space->shapes.count;
  }
  for (struct shape **shape = first; shape < end; shape++) {
    (*shape)->former_fields = nullptr;
    shape_flatten(*shape, space->store->words);
  }
}

void space_fit(struct space *space, struct shape *shape) {
  struct repacking old = {space, space->node_field, space->shape_field};
  bool moves_all = fit_header(space);
  if (moves_all || (shape && (!shape->fields || shape_overflows(shape))))
    repack(space, shape, &old, moves_all);
  if (shape)
    shape->is_plain = !shape->layers.count && !shape->net->has_exits && !shape->net->has_haste &&
                      !net_may_tick(shape->net);
}
