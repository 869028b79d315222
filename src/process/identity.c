#include "base/budget.h"
#include "data/eval.h"
#include "process/rules.h"

#include <alloca.h>

term process_identity(struct semantics *semantics, term state) {
  enum term_kind kind = term_kind(state);
  bool is_closure = kind == TERM_CALL || kind == TERM_FUNCTION;
  if (!is_closure && kind != TERM_PROCESS && kind != TERM_IF) return state;
  term identity = map_get(&semantics->identities, state);
  if (identity) return identity;
  budget_descend((struct span){});
  size_t count = term_count(state);
  term *kids = alloca((count + 1) * sizeof(term));
  for (size_t i = 0; i < count; i++) kids[i] = process_identity(semantics, term_kid(state, i));
  const void *body = is_closure ? term_body(state) : nullptr;
  if (is_closure) {
    /* The first body of a shape stands for them all. */
    const void *shape = term_small(body_shape(body));
    if (!map_get2(&semantics->identities, shape, semantics))
      map_put2(&semantics->identities, shape, semantics, body);
    body = map_get2(&semantics->identities, shape, semantics);
  }
  identity = is_closure ? term_make_at(kind, body, count, kids) : term_remake(state, kids);
  map_put(&semantics->identities, state, identity);
  return identity;
}
