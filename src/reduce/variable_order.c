/* Each variable is described by its nearest use: how many steps away that is, and a hash of the way
 * there. The description ignores positions and names. It is only a guess at which variables of two
 * states correspond, and Merge checks it. */
#include "data/dot.h"
#include "graph/sort.h"
#include "reduce/variables.h"

enum { MOST_NODES = 128 };

struct use {
  uint32_t distance; /* from 1; 0 while none has been found */
  uint32_t way;
};

struct search {
  const struct work *work;
  struct use **uses;
  pair_vec pending; /* states and positions, nearest first */
  size_t nodes_left;
};

static uint32_t mix(uint32_t hash, uint64_t part) {
  return (uint32_t)(((hash + 1) * 0x9E3779B97F4A7C15U + part) * 0xD6E8FEB86659FD93U >> 32);
}

/* What sets this operand apart, in a way that does not depend on the order of variables. */
static uint64_t role_of(term t, size_t index) {
  switch (term_kind(t)) {
  case TERM_SUM:
    return index > 0 && term_is_small(term_kid(t, index - 1))
               ? (uint64_t)term_small_value(term_kid(t, index - 1))
               : 0;
  case TERM_PRODUCT:
  case TERM_AND:
  case TERM_OR:
  case TERM_EQUAL:
  case TERM_ITEMS: return 0;
  case TERM_SYMBOL: return pair_of(term_symbol(t)->order, (uint32_t)index);
  default: return index;
  }
}

static void note_variable(struct search *search, uint32_t state, uint32_t position,
                          struct use use) {
  struct use *known = &search->uses[state][position];
  if (known->distance == 0) {
    *known = use;
    VEC_PUSH(search->work->arena, &search->pending, pair_of(state, position));
  } else if (known->distance == use.distance && use.way < known->way) {
    known->way = use.way;
  }
}

static void walk(struct search *search, uint32_t state, term t, struct use use) {
  if (!t || !term_has(t, TERM_HAS_VARIABLE) || search->nodes_left == 0) return;
  search->nodes_left--;
  if (term_kind(t) == TERM_VARIABLE) note_variable(search, state, (uint32_t)term_number(t), use);
  for (size_t i = 0; i < term_count(t); i++)
    walk(search, state, term_kid(t, i),
         (struct use){use.distance, mix(mix(use.way, term_kind(t)), role_of(t, i))});
}

static void note_term(struct search *search, uint32_t state, const struct transition *move, term t,
                      struct use use) {
  if (event_is_visible(move->label.event))
    use.way = mix(use.way, term_symbol(move->label.event)->order);
  search->nodes_left = MOST_NODES;
  walk(search, state, t, use);
}

static void find_uses(struct search *search) {
  const struct work *work = search->work;
  for (uint32_t state = 0; state < work->graph->states.count; state++) {
    search->uses[state] = ARENA_ARRAY(work->arena, struct use, work_width(work, state));
    VEC_EACH (move, work_moves(work, state)) {
      note_term(search, state, move, move->label.event, (struct use){1, 0});
      note_term(search, state, move, move->label.guard, (struct use){1, 1});
      for (size_t i = 0; i < move->label.choice_count; i++)
        note_term(search, state, move, move->label.choices[i].domain, (struct use){1, 2});
    }
  }
  const place_vec *arrivals = work_arrivals(work);
  for (size_t i = 0; i < search->pending.count; i++) {
    budget_poll();
    uint32_t state = pair_high(search->pending.items[i]);
    uint32_t position = pair_low(search->pending.items[i]);
    struct use use = search->uses[state][position];
    use.distance++;
    VEC_EACH (place, &arrivals[state]) {
      const struct transition *move = work_at(work, *place);
      note_term(search, place->source, move, move->values[position], use);
    }
  }
}

uint32_t **variables_by_use(const struct work *work) {
  size_t count = work->graph->states.count;
  struct search search = {.work = work, .uses = ARENA_ARRAY(work->arena, struct use *, count)};
  find_uses(&search);
  uint32_t **orders = ARENA_ARRAY(work->arena, uint32_t *, count);
  pair_vec keys = {};
  for (uint32_t state = 0; state < count; state++) {
    keys.count = 0;
    for (uint32_t i = 0; i < work_width(work, state); i++)
      VEC_PUSH(work->arena, &keys, pair_of(search.uses[state][i].way, i));
    pairs_sort(work->arena, &keys);
    orders[state] = ARENA_ARRAY(work->arena, uint32_t, keys.count);
    for (size_t rank = 0; rank < keys.count; rank++)
      orders[state][rank] = pair_low(keys.items[rank]);
  }
  return orders;
}
