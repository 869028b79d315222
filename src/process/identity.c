#include "base/budget.h"
#include "data/eval.h"
#include "process/rules.h"

#include <alloca.h>

static bool is_closure(term t) {
  return term_kind(t) == TERM_CALL || term_kind(t) == TERM_FUNCTION;
}

static bool may_hold_places(term t) {
  return is_closure(t) || term_kind(t) == TERM_PROCESS || term_kind(t) == TERM_IF;
}

/* The first body of a shape stands for them all. */
static const void *first_alike(struct semantics *semantics, const struct body *body) {
  const void *shape = term_small(body_shape(body));
  const void *first = map_get2(&semantics->identities, shape, semantics);
  if (!first) map_put2(&semantics->identities, shape, semantics, first = body);
  return first;
}

/* Whether a look at so many nodes shows it. For most states it does, with nothing to remember. */
static bool is_plainly_itself(struct semantics *semantics, term state, unsigned *nodes) {
  if (!may_hold_places(state)) return true;
  if (!*nodes) return false;
  --*nodes;
  for (size_t i = 0; i < term_count(state); i++)
    if (!is_plainly_itself(semantics, term_kid(state, i), nodes)) return false;
  return !is_closure(state) || first_alike(semantics, term_body(state)) == term_body(state);
}

term process_identity(struct semantics *semantics, term state) {
  enum { MOST_NODES = 8 };
  if (is_plainly_itself(semantics, state, &(unsigned){MOST_NODES})) return state;
  term identity = map_get(&semantics->identities, state);
  if (identity) return identity;
  budget_descend((struct span){});
  size_t count = term_count(state);
  term *kids = alloca((count + 1) * sizeof(term));
  for (size_t i = 0; i < count; i++) kids[i] = process_identity(semantics, term_kid(state, i));
  identity = is_closure(state) ? term_make_at(term_kind(state),
                                              first_alike(semantics, term_body(state)), count, kids)
                               : term_remake(state, kids);
  map_put(&semantics->identities, state, identity);
  return identity;
}
