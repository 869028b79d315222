#include "process/origin.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/dot.h"
#include "data/store.h"

#include <string.h>

/* Interned by its bytes, so that exploring a state again makes no new origins. */
static const struct origin *kept(enum origin_kind kind, const struct origin *first,
                                 const struct origin *second, struct span span, term event) {
  struct origin origin;
  memset(&origin, 0, sizeof origin);
  origin.kind = kind;
  origin.first = first;
  origin.second = second;
  origin.span = span;
  origin.event = event;
  return store_bytes(&origin, sizeof origin);
}

term event_closed_prefix(term event) {
  if (!event || !term_is_open(event) || term_kind(event) != TERM_SYMBOL) return event;
  size_t closed = 0;
  while (!term_is_open(term_kid(event, closed))) closed++;
  return term_make_at(TERM_SYMBOL, term_symbol(event), closed, term_kids(event));
}

const struct origin *origin_step(struct span span, term event) {
  return kept(ORIGIN_STEP, nullptr, nullptr, span, event_closed_prefix(event));
}

const struct origin *origin_join(enum origin_kind kind, const struct origin *first,
                                 const struct origin *second) {
  if (!first || !second) return first ? first : second;
  if (kind == ORIGIN_EITHER && first == second) return first;
  return kept(kind, first, second, (struct span){}, nullptr);
}

const struct origin *origin_first_step(const struct origin *origin) {
  while (origin && origin->kind != ORIGIN_STEP) origin = origin->first;
  return origin;
}

struct span origin_span(const struct origin *origin) {
  return origin ? origin_first_step(origin)->span : (struct span){};
}

static void add_steps(struct arena *arena, const struct origin *origin, struct map *seen,
                      origin_vec *out) {
  budget_descend((struct span){});
  for (; origin && map_add(seen, origin); origin = origin->second) {
    if (origin->kind == ORIGIN_STEP) VEC_PUSH(arena, out, origin);
    add_steps(arena, origin->first, seen, out);
  }
}

void origin_steps(struct arena *arena, const struct origin *origin, origin_vec *out) {
  struct map seen = {.arena = arena_new(arena)};
  add_steps(arena, origin, &seen, out);
  arena_free(seen.arena);
}
