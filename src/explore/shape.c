#include "explore/shape.h"

#include "explore/carve.h"

enum { LEAST_GROWING_BITS = 8, SPARE_BITS = 2, WORD_BITS = 64, NUMBER_BITS = 32 };

uint32_t shape_exit(const struct shape *shape, const uint64_t *state) {
  uint32_t members = shape->net->member_count;
  for (uint32_t i = (uint32_t)shape->layers.count; i-- > 0;)
    if (!shape->layers.items[i].priority && shape_row(shape, members + i, state)->leaves)
      return members + i;
  for (uint32_t member = 0; shape->net->has_exits && member < members; member++)
    if (shape_row(shape, member, state)->leaves) return 0;
  return NO_NUMBER;
}

term shape_assemble(const struct shape *shape, struct arena *scratch, const uint64_t *state) {
  uint32_t members = shape->net->member_count;
  uint32_t part = shape_exit(shape, state);
  term process = hole_term();
  if (part == 0 || part == NO_NUMBER) {
    term *states = ARENA_ARRAY(scratch, term, members);
    for (part = 0; part < members; part++) states[part] = shape_row(shape, part, state)->state;
    process = network_assemble(shape->tabulator.network, states);
  }
  for (; part < shape_part_count(shape); part++) {
    term priority = shape->layers.items[part - members].priority;
    process = plug(priority ? priority : shape_row(shape, part, state)->state, process);
  }
  return process;
}

static void push_parties(struct successors *workspace, const struct joint *joint) {
  EACH_SHARE (share, joint) VEC_PUSH(workspace->arena, &workspace->scratch, share->member);
}

void shape_hasten(const struct shape *shape, const struct joint *cause, uint64_t *state,
                  struct successors *workspace, number_vec *trail) {
  const struct net *net = shape->net;
  workspace->scratch.count = 0;
  if (cause) push_parties(workspace, cause);
  for (uint32_t member = 0; !cause && member < net->member_count; member++)
    VEC_PUSH(workspace->arena, &workspace->scratch, member);
  while (workspace->scratch.count) {
    uint32_t member = (uint32_t)workspace->scratch.items[--workspace->scratch.count];
    uint32_t joint = net_hasten_once(net, shape->fields, state, member);
    if (joint == NO_NUMBER) continue;
    push_parties(workspace, &net->joints.items[joint]);
    if (trail) VEC_PUSH(workspace->arena, trail, joint);
  }
}

uint32_t bits_for(size_t count) {
  return count <= 1 ? 0 : WORD_BITS - (uint32_t)__builtin_clzll(count - 1);
}

bool shape_overflows(const struct shape *shape) {
  for (uint32_t part = 0; part < shape_part_count(shape); part++)
    if (shape_table(shape, part)->rows.count > shape->fields[part].mask + 1) return true;
  return false;
}

static bool may_grow(const struct table *table) {
  VEC_EACH (row, &table->rows)
    if (row->is_ready ? row->open_moves.count : !row_is_error(row)) return true;
  return false;
}

static uint32_t width_for(const struct shape *shape, uint32_t part) {
  const struct table *table = shape_table(shape, part);
  uint32_t needed = bits_for(table->rows.count);
  if (shape->former_fields) {
    uint32_t former = (uint32_t)__builtin_popcountll(shape->former_fields[part].mask);
    if (needed <= former) return former;
    return needed + SPARE_BITS < NUMBER_BITS ? needed + SPARE_BITS : NUMBER_BITS;
  }
  if (part >= shape->net->member_count || shape->is_complete || !may_grow(table)) return needed;
  return needed < LEAST_GROWING_BITS ? LEAST_GROWING_BITS : needed + 1;
}

void shape_lay_out(struct shape *shape, uint32_t header_bits) {
  shape->former_fields = shape->fields;
  shape->fields = ARENA_ARRAY(shape->arena, struct field, shape_part_count(shape));
  uint32_t word = 0;
  uint32_t used = header_bits;
  for (uint32_t part = 0; part < shape_part_count(shape); part++) {
    uint32_t width = width_for(shape, part);
    if (!width) continue;
    if (used + width > WORD_BITS) {
      word++;
      used = 0;
    }
    shape->fields[part] = (struct field){word, used, ((uint64_t)1 << width) - 1};
    used += width;
  }
  shape->bits = (size_t)word * WORD_BITS + used;
}

void shape_flatten(struct shape *shape, size_t words) {
  shape->flat = nullptr;
  if (!shape->is_complete) return;
  bool is_first = !shape->flat_arena;
  if (is_first) shape->flat_arena = arena_new(shape->arena);
  arena_clear(shape->flat_arena);
  shape->flat = flat_new(shape->flat_arena, shape->net, shape->fields, words);
  if (is_first && !shape->flat) shape->dense = dense_new(shape->arena, shape->net);
}
