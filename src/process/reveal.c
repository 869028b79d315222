#include "process/reveal.h"

#include "base/map.h"
#include "data/dot.h"
#include "data/operator.h"
#include "data/set.h"

enum { FIRST_TWIN_ORDER = 1 << 30 };

static struct revelation {
  term events;
  struct map twins, originals;
} revealed;

static void stop_revealing(void *) { revealed = (struct revelation){}; }

static const struct symbol *make_twin(const struct symbol *channel) {
  /* Only the original can work out the fields that the two share. */
  if (channel->arity > 0) symbol_field(channel, 0);
  struct symbol *twin = ARENA_COPY(term_store_arena(), struct symbol, channel, 1);
  twin->order += FIRST_TWIN_ORDER;
  map_put(&revealed.twins, channel, twin);
  map_put(&revealed.originals, twin, channel);
  return twin;
}

term reveal_within(struct arena *arena, term process, term events, term_vec prefixes) {
  arena_defer(arena, stop_revealing, nullptr);
  revealed = (struct revelation){events, {.arena = arena}, {.arena = arena}};
  term_vec relation = {};
  VEC_EACH (prefix, &prefixes) {
    const struct symbol *channel = term_symbol(*prefix);
    if (map_get(&revealed.twins, channel)) continue;
    VEC_PUSH(arena, &relation, symbol_term(make_twin(channel)));
    VEC_PUSH(arena, &relation, symbol_term(channel));
  }
  return PROCESS_OF(PROCESS_RENAME, process, term_tuple(relation.count, relation.items));
}

term reveal_applies(term event) {
  bool has_twin = revealed.events && map_get(&revealed.twins, term_symbol(event));
  return has_twin ? set_member(event, revealed.events) : TERM_FALSE;
}

term reveal_twin(term event) {
  return term_make_at(TERM_SYMBOL, map_get(&revealed.twins, term_symbol(event)), term_count(event),
                      term_kids(event));
}

bool reveal_is_twin(term event) {
  return revealed.events && map_get(&revealed.originals, term_symbol(event));
}
