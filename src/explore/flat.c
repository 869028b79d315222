#include "explore/flat.h"

enum {
  MOST_STEPS = 1024,
  MOST_WORDS = 8,
  GROUP_BITS = 8,
  MOST_FIELD_BITS = 10,
  BLOCK_STEPS = 128,
};

/* One bit for each step of a block. */
typedef uint64_t block __attribute__((vector_size(BLOCK_STEPS / 8), aligned(8)));

/* Neighbouring fields that are read as one. */
struct group {
  struct field field;
  uint32_t first_member, end_member;
  size_t offset; /* of its table, among those of a block */
};

struct step {
  struct action action;
  const uint32_t *sources; /* for each member, or NO_NUMBER if it takes no part */
  const uint32_t *targets;
};

struct flat {
  VEC(struct group) groups;
  size_t step_count, block_count, table_size;
  block *allowed; /* by block, then by group and its value */
  struct action *actions;
  uint64_t *updates; /* for each step and word: the bits to keep, then those to set */
};

struct builder {
  struct arena *scratch;
  const struct net *net;
  VEC(struct step) steps;
  uint32_t *sources, *targets;
  size_t effort;
};

/* Adds the steps in which the parties before `index` move as chosen. False if there are too many.
 */
static bool add_steps(struct builder *builder, uint32_t number, uint32_t index) {
  const struct net *net = builder->net;
  const struct joint *joint = &net->joints.items[number];
  if (++builder->effort > (size_t)MOST_STEPS * 64) return false;
  if (index == joint->share_count) {
    VEC_PUSH(
        builder->scratch, &builder->steps,
        (struct step){{joint->label, number},
                      ARENA_COPY(builder->scratch, uint32_t, builder->sources, net->member_count),
                      ARENA_COPY(builder->scratch, uint32_t, builder->targets, net->member_count)});
    return builder->steps.count <= MOST_STEPS && !joint->error;
  }
  const struct share *share = &joint->shares[index];
  VEC_EACH (holder, &net->members[share->member].ports.items[share->gate].holders) {
    const struct entry *entry = row_entry(net_row(net, share->member, *holder), share->port);
    if (!entry) return false;
    builder->sources[share->member] = *holder;
    for (uint32_t i = 0; i < entry->count; i++) {
      builder->targets[share->member] = entry->moves[i].target;
      if (!add_steps(builder, number, index + 1)) return false;
    }
  }
  builder->sources[share->member] = NO_NUMBER;
  return true;
}

static bool find_steps(struct builder *builder) {
  const struct net *net = builder->net;
  builder->sources = ARENA_ARRAY(builder->scratch, uint32_t, net->member_count);
  builder->targets = ARENA_ARRAY(builder->scratch, uint32_t, net->member_count);
  for (uint32_t member = 0; member < net->member_count; member++) {
    builder->sources[member] = NO_NUMBER;
    VEC_EACH (row, &net->members[member].table.rows)
      if (!row->is_ready) return false;
  }
  for (uint32_t joint = 0; joint < net->joints.count; joint++)
    if (!net->joints.items[joint].open && !add_steps(builder, joint, 0)) return false;
  return true;
}

static bool form_groups(struct arena *arena, struct flat *flat, const struct field *fields,
                        uint32_t count) {
  for (uint32_t member = 0; member < count;) {
    struct group group = {fields[member], member, member + 1, flat->table_size};
    if (group.field.mask >> MOST_FIELD_BITS) return false;
    for (member++; member < count; group.end_member = ++member) {
      const struct field *next = &fields[member];
      if (!next->mask) continue;
      if (!group.field.mask) group.field = *next;
      if (next->word != group.field.word) break;
      uint64_t mask = group.field.mask | next->mask << (next->shift - group.field.shift);
      if (mask >> GROUP_BITS) break;
      group.field.mask = mask;
    }
    if (group.field.mask >> MOST_FIELD_BITS) return false;
    flat->table_size += group.field.mask + 1;
    VEC_PUSH(arena, &flat->groups, group);
  }
  return true;
}

static void allow_step(struct flat *flat, const struct field *fields, const struct step *step,
                       size_t number) {
  block *tables = flat->allowed + number / BLOCK_STEPS * flat->table_size;
  VEC_EACH (group, &flat->groups) {
    uint64_t mask = 0;
    uint64_t wanted = 0;
    for (uint32_t member = group->first_member; member < group->end_member; member++) {
      if (step->sources[member] == NO_NUMBER || !fields[member].mask) continue;
      mask |= fields[member].mask << (fields[member].shift - group->field.shift);
      wanted |= (uint64_t)step->sources[member] << (fields[member].shift - group->field.shift);
    }
    for (uint64_t value = 0; value <= group->field.mask; value++)
      if ((value & mask) == wanted)
        tables[group->offset + value][number % BLOCK_STEPS / 64] |= (uint64_t)1 << number % 64;
  }
}

static void encode_step(uint64_t *update, size_t words, const struct field *fields,
                        uint32_t member_count, const struct step *step) {
  memset(update, 0xFF, words * sizeof *update);
  for (uint32_t member = 0; member < member_count; member++) {
    if (step->sources[member] == NO_NUMBER) continue;
    field_set(&fields[member], update, 0);
    field_set(&fields[member], update + words, step->targets[member]);
  }
}

struct flat *flat_new(struct arena *arena, const struct net *net, const struct field *fields,
                      size_t words) {
  struct builder builder = {.scratch = arena_new(arena), .net = net};
  struct flat *flat = ARENA_NEW(arena, struct flat);
  bool fits = words <= MOST_WORDS && form_groups(arena, flat, fields, net->member_count) &&
              find_steps(&builder);
  if (fits) {
    size_t count = flat->step_count = builder.steps.count;
    flat->block_count = (count + BLOCK_STEPS - 1) / BLOCK_STEPS;
    flat->allowed = ARENA_ARRAY(arena, block, flat->block_count * flat->table_size);
    flat->actions = ARENA_ARRAY(arena, struct action, count);
    flat->updates = ARENA_ARRAY(arena, uint64_t, count * 2 * words);
    for (size_t i = 0; i < count; i++) {
      const struct step *step = &builder.steps.items[i];
      flat->actions[i] = step->action;
      allow_step(flat, fields, step, i);
      encode_step(flat->updates + i * 2 * words, words, fields, net->member_count, step);
    }
  }
  arena_free(builder.scratch);
  return fits ? flat : nullptr;
}

INLINE void fire(size_t words, const struct flat *flat, struct successors *out) {
  uint64_t source[MOST_WORDS];
  for (size_t i = 0; i < words; i++) source[i] = out->source[i];
  struct action *action = out->actions + out->count;
  uint64_t *target = out->targets + out->count * words;
  const block *tables = flat->allowed;
  for (size_t number = 0; number < flat->block_count; number++, tables += flat->table_size) {
    block enabled = {UINT64_MAX, UINT64_MAX};
    const struct group *group = flat->groups.items;
    for (const struct group *end = group + flat->groups.count; group < end; group++) {
      uint64_t word = source[words == 1 ? 0 : group->field.word];
      enabled &= tables[group->offset + (word >> group->field.shift & group->field.mask)];
    }
    for (size_t half = 0; half < BLOCK_STEPS / 64; half++)
      for (uint64_t bits = enabled[half]; bits; bits &= bits - 1) {
        size_t step = number * BLOCK_STEPS + half * 64 + (size_t)__builtin_ctzll(bits);
        const uint64_t *update = flat->updates + step * 2 * words;
        *action++ = flat->actions[step];
        for (size_t i = 0; i < words; i++) *target++ = (source[i] & update[i]) | update[words + i];
      }
  }
  out->count = (size_t)(action - out->actions);
}

void flat_fire(const struct flat *flat, struct successors *out) {
  if (out->count + flat->step_count > out->capacity)
    successors_grow(out, out->count + flat->step_count);
  BY_WIDTH(out->words, fire, flat, out);
}
