#include "graph/keying.h"

#include <limits.h>
#include <string.h>

enum { MOST_SPELLED_VALUES = 16 };

/* The values that one variable of one state of a part has had. */
struct history {
  term_vec values;
  bool is_free; /* there were too many, or an unknown one */
};

struct keying {
  struct arena *arena;
  const struct assembly *assembly;
  size_t digit_count;          /* bytes of a key for each part */
  struct history ***histories; /* by part, state and variable; null if nothing is spelled out */
  VEC(uint8_t) key;
  bool has_changed;
};

static struct history **blank_histories(struct arena *arena, const struct graph *graph) {
  struct history **histories = ARENA_ARRAY(arena, struct history *, graph->states.count);
  for (size_t i = 0; i < graph->states.count; i++) {
    histories[i] = ARENA_ARRAY(arena, struct history, graph->states.items[i].variable_count);
  }
  return histories;
}

struct keying *keying_new(struct arena *arena, const struct assembly *assembly, bool spells_out) {
  struct keying *keying = ARENA_NEW(arena, struct keying);
  *keying = (struct keying){.arena = arena, .assembly = assembly, .digit_count = 1};
  if (spells_out) keying->histories = ARENA_ARRAY(arena, struct history **, assembly->parts.count);
  for (size_t i = 0; i < assembly->parts.count; i++) {
    const struct graph *graph = assembly->parts.items[i]->graph;
    while ((uint64_t)graph->states.count >> (keying->digit_count * CHAR_BIT) != 0) {
      keying->digit_count++;
    }
    if (spells_out) keying->histories[i] = blank_histories(arena, graph);
  }
  VEC_RESERVE(arena, &keying->key, assembly->parts.count * keying->digit_count);
  return keying;
}

static bool is_spelled(struct keying *keying, struct history *history, term value) {
  if (history->is_free) return false;
  VEC_EACH (known, &history->values) {
    if (*known == value) return true;
  }
  if (term_is_open(value) || history->values.count == MOST_SPELLED_VALUES) {
    history->is_free = true;
    keying->has_changed |= history->values.count != 0;
    return false;
  }
  VEC_PUSH(keying->arena, &history->values, value);
  return true;
}

static void spell_part(struct keying *keying, const struct configuration *at, size_t part) {
  uint32_t state = at->states[part];
  size_t count = keying->assembly->parts.items[part]->graph->states.items[state].variable_count;
  for (size_t i = 0; i < count; i++) {
    if (!is_spelled(keying, &keying->histories[part][state][i], at->values[part][i])) continue;
    VEC_RESERVE(keying->arena, &keying->key, keying->key.count + sizeof(term));
    memcpy(keying->key.items + keying->key.count, (const void *)&at->values[part][i], sizeof(term));
    keying->key.count += sizeof(term);
  }
}

const void *keying_pack(struct keying *keying, const struct configuration *at, size_t *bytes) {
  size_t part_count = keying->assembly->parts.count;
  uint8_t *digit = keying->key.items;
  for (size_t i = 0; i < part_count; i++) {
    for (size_t j = 0; j < keying->digit_count; j++) {
      *digit++ = (uint8_t)(at->states[i] >> (j * CHAR_BIT));
    }
  }
  keying->key.count = part_count * keying->digit_count;
  for (size_t i = 0; keying->histories && i < part_count; i++) spell_part(keying, at, i);
  *bytes = keying->key.count;
  return keying->key.items;
}

void keying_unpack(const struct keying *keying, const void *key, uint32_t *states) {
  const uint8_t *digit = key;
  for (size_t i = 0; i < keying->assembly->parts.count; i++) {
    states[i] = 0;
    for (size_t j = 0; j < keying->digit_count; j++) {
      states[i] |= (uint32_t)*digit++ << (j * CHAR_BIT);
    }
  }
}

bool keying_take_change(struct keying *keying) {
  bool has_changed = keying->has_changed;
  keying->has_changed = false;
  return has_changed;
}
