#include "data/relation.h"

#include "base/budget.h"
#include "base/forest.h"
#include "base/map.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/set_internal.h"

term relation_transpose(term relation) {
  if (term_is_open(relation)) return STAY_OPAQUE(BUILTIN_TRANSPOSE, relation);
  relation = set_listed(relation);
  if (term_is_error(relation)) return relation;
  struct term_list pairs;
  list_start(&pairs);
  for (size_t i = 0; i < term_count(relation); i++) {
    term pair = term_kid(relation, i);
    list_push(&pairs, term_tuple(2, (term[]){term_kid(pair, 1), term_kid(pair, 0)}));
  }
  return list_build(&pairs, set_of);
}

term relation_image(term relation, term item, bool inverse) {
  if (term_is_open(relation) || term_is_open(item))
    return STAY_OPAQUE(inverse ? BUILTIN_RELATIONAL_INVERSE_IMAGE : BUILTIN_RELATIONAL_IMAGE,
                       relation, item);
  relation = set_listed(relation);
  if (term_is_error(relation)) return relation;
  struct term_list images;
  list_start(&images);
  for (size_t i = 0; i < term_count(relation); i++) {
    term pair = term_kid(relation, i), related = term_equal(item, term_kid(pair, inverse));
    if (related != TERM_FALSE)
      list_push(&images, related == TERM_TRUE ? term_kid(pair, !inverse) : related);
  }
  return list_build(&images, set_of);
}

term relation_one_to_one(term sides) {
  if (term_is_error(sides)) return sides;
  struct map partners = {.arena = arena_new(term_store_arena())};
  term result = sides;
  for (size_t i = 0; result == sides && i < term_count(sides); i++) {
    term value = term_kid(sides, i), partner = term_kid(sides, i ^ 1), side = term_bool(i % 2);
    term former = map_get2(&partners, value, side);
    if (former && former != partner && !term_is_open(former) && !term_is_open(partner))
      result = error_new("%s is paired with both %s and %s", term_brief(value), term_brief(former),
                         term_brief(partner));
    map_put2(&partners, value, side, partner);
  }
  arena_free(partners.arena);
  return result;
}

/* A union-find forest over sorted values. */
struct classes {
  struct term_list values;
  size_t *parents;
};

static size_t class_of(struct classes *classes, term value) {
  return forest_root(classes->parents,
                     sorted_rank(classes->values.count, classes->values.items, 1, value));
}

static void connect_pairs(struct arena *arena, struct classes *classes, term relation, term items) {
  list_append(&classes->values, term_count(items), term_kids(items));
  for (size_t i = 0; i < term_count(relation); i++)
    list_append(&classes->values, 2, term_kids(term_kid(relation, i)));
  list_sort_unique(&classes->values);
  classes->parents = forest_new(arena, classes->values.count);
  for (size_t i = 0; i < term_count(relation); i++) {
    budget_poll();
    size_t first = class_of(classes, term_kid(term_kid(relation, i), 0));
    size_t second = class_of(classes, term_kid(term_kid(relation, i), 1));
    forest_join(classes->parents, first, second);
  }
}

term relation_representatives(term relation, term items) {
  if (term_is_open(relation) || term_is_open(items))
    return STAY_OPAQUE(BUILTIN_MTRANSCLOSE, relation, items);
  relation = set_listed(relation);
  if (term_is_error(relation)) return relation;
  items = set_listed(items);
  if (term_is_error(items)) return items;
  struct arena *arena = arena_new(term_store_arena());
  struct classes classes;
  list_start(&classes.values);
  connect_pairs(arena, &classes, relation, items);
  term *least = ARENA_ARRAY(arena, term, classes.values.count);
  struct term_list pairs;
  list_start(&pairs);
  for (size_t i = 0; i < term_count(items); i++) {
    term item = term_kid(items, i), *representative = &least[class_of(&classes, item)];
    if (*representative)
      list_push(&pairs, term_tuple(2, (term[]){*representative, item}));
    else
      *representative = item;
  }
  list_finish(&classes.values, nullptr);
  arena_free(arena);
  return list_build(&pairs, set_of);
}
