#include "process/route.h"

#include "base/map.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/set.h"
#include "process/reveal.h"

typedef VEC(size_t) index_vec;

/* From a relation and a side to a map, which takes each closed complete event and each channel to
 * the pairs that it may match. */
static struct map relation_indexes;

static void forget_indexes(void *) { relation_indexes = (struct map){}; }

static void index_pair(struct map *index, const void *key, const void *kind, size_t pair) {
  index_vec *pairs = map_obtain(index, key, kind, sizeof *pairs);
  VEC_PUSH(index->arena, pairs, pair);
}

static bool is_one_event(term prefix) {
  return term_is_canonical(prefix) && dot_is_complete(prefix);
}

static const struct map *relation_index(term relation, size_t side) {
  struct arena *arena = term_store_arena();
  if (!relation_indexes.arena) {
    relation_indexes.arena = arena;
    arena_defer(arena, forget_indexes, nullptr);
  }
  struct map *index = map_get2(&relation_indexes, relation, term_small((int64_t)side));
  if (index) return index;
  index = ARENA_NEW(arena, struct map);
  index->arena = arena;
  for (size_t pair = 0; pair < term_count(relation); pair += 2) {
    term prefix = term_kid(relation, pair + side);
    index_pair(index, term_symbol(prefix), TERM_TRUE, pair);
    index_pair(index, is_one_event(prefix) ? (const void *)prefix : term_symbol(prefix), nullptr,
               pair);
  }
  map_put2(&relation_indexes, relation, term_small((int64_t)side), index);
  return index;
}

static void add_route(struct arena *arena, term guard, term event, bool meets, route_vec *out) {
  if (guard != TERM_FALSE) VEC_PUSH(arena, out, (struct route){guard, event, meets});
}

static term image_of(term prefix, term_vec rest) {
  VEC_EACH (field, &rest) prefix = dot(prefix, *field);
  if (term_is_error(prefix) || (event_is_visible(prefix) && dot_is_complete(prefix))) return prefix;
  return error_new("%s is not an event: it does not have one value for each field",
                   term_brief(prefix));
}

/* On the right of a link, only the images of the left side's events are linked. */
static term has_counterpart(term event, term counterpart) {
  if (term_is_error(counterpart)) return error_needed(counterpart) ? counterpart : TERM_FALSE;
  term fits = term_is_open(counterpart) ? dot_well_formed(counterpart) : TERM_TRUE;
  return fits == TERM_TRUE || fits == dot_well_formed(event) ? TERM_TRUE : fits;
}

static void route_by_relation(struct arena *arena, term relation, size_t side, bool meets,
                              term event, route_vec *out) {
  const struct map *index = relation_index(relation, side);
  bool is_exact = term_is_canonical(event);
  const index_vec *candidates[] = {
      map_get2(index, term_symbol(event), is_exact ? nullptr : TERM_TRUE),
      is_exact ? map_get(index, event) : nullptr};
  term_vec matched = {}, listed = {};
  for (size_t i = 0; i < COUNT_OF(candidates); i++) {
    if (!candidates[i]) continue;
    VEC_EACH (pair, candidates[i]) {
      term_vec rest = {};
      term prefix = term_kid(relation, *pair + side);
      term matches = dot_match_prefix(arena, event, prefix, &rest);
      if (matches == TERM_FALSE) continue;
      term image = image_of(term_kid(relation, *pair + 1 - side), rest);
      if (side) matches = logic_and(matches, has_counterpart(event, image));
      if (!side) add_route(arena, matches, image, meets, out);
      if (!side && matches != TERM_TRUE && is_one_event(prefix))
        VEC_PUSH(arena, &listed, prefix);
      else
        VEC_PUSH(arena, &matched, matches);
    }
  }
  /* As a set they make a short condition, however many they are. */
  if (listed.count)
    VEC_PUSH(arena, &matched, set_member(event, set_of(listed.count, listed.items)));
  term is_related = logic_any(matched.count, matched.items);
  if (side) add_route(arena, is_related, event, true, out);
  add_route(arena, logic_not(is_related), event, false, out);
}

static void add_either(struct arena *arena, term allowed, term is_inside, struct route inside,
                       term outside, route_vec *out) {
  add_route(arena, logic_and(allowed, is_inside), inside.event, inside.meets, out);
  if (!term_is_error(is_inside))
    add_route(arena, logic_and(allowed, logic_not(is_inside)), outside, false, out);
}

static void route_by_hiding(struct arena *arena, term is_hidden, term event, route_vec *out) {
  term is_revealed = term_is_error(is_hidden) ? TERM_FALSE : reveal_applies(event);
  add_route(arena, logic_and(is_hidden, logic_not(is_revealed)), EVENT_TAU, false, out);
  if (is_revealed != TERM_FALSE)
    add_route(arena, logic_and(is_hidden, is_revealed), reveal_twin(event), false, out);
  if (!term_is_error(is_hidden)) add_route(arena, logic_not(is_hidden), event, false, out);
}

term route_meeting(term process, term event) {
  if (!process_is(process, PROCESS_LINKED)) return event;
  return event_is_visible(event) && reveal_applies(event) == TERM_TRUE ? reveal_twin(event)
                                                                       : EVENT_TAU;
}

void route_event(struct arena *arena, term process, size_t side, term event, route_vec *out) {
  if (reveal_is_twin(event) && !process_is(process, PROCESS_RENAME)) {
    add_route(arena, TERM_TRUE, event, false, out);
    return;
  }
  struct route together = {.event = event, .meets = true};
  term operand = term_last_kid(process);
  switch ((enum process_operator)term_number(process)) {
  case PROCESS_RENAME: route_by_relation(arena, operand, 0, false, event, out); break;
  case PROCESS_LINKED: route_by_relation(arena, operand, side, true, event, out); break;
  case PROCESS_RESTRICT: add_route(arena, set_member(event, operand), event, false, out); break;
  case PROCESS_HIDE: route_by_hiding(arena, set_member(event, operand), event, out); break;
  case PROCESS_PROJECT:
    route_by_hiding(arena, logic_not(set_member(event, operand)), event, out);
    break;
  case PROCESS_ALPHABETISED: {
    term allowed = set_member(event, term_kid(process, 2 + side));
    if (allowed == TERM_FALSE) break;
    add_either(arena, allowed, set_member(event, term_kid(process, 3 - side)), together, event,
               out);
    break;
  }
  default: add_either(arena, TERM_TRUE, set_member(event, operand), together, event, out); break;
  }
}
