#include "data/builtin.h"

#include "base/budget.h"
#include "base/text.h"
#include "data/error.h"
#include "data/express.h"
#include "data/finite_map.h"
#include "data/relation.h"
#include "data/sequence.h"
#include "data/set_internal.h"

static term inter_all(size_t count, const term *sets) {
  term common = count > 0 ? sets[0] : set_empty();
  for (size_t i = 1; i < count; i++) common = set_inter(common, sets[i]);
  return common;
}

/* `Union` and `Inter` need not know which of the sets are equal. */
static term combine_all(enum builtin builtin, term sets) {
  if (term_kind(sets) != TERM_ITEMS) {
    if (term_is_open(sets)) return STAY_OPAQUE(builtin, sets);
    sets = set_listed(sets);
    if (term_is_error(sets)) return sets;
  }
  return (builtin == BUILTIN_UNION_ALL ? set_union_all : inter_all)(term_count(sets),
                                                                    term_kids(sets));
}

static term sequence_to_set(term sequence) {
  budget_descend((struct span){});
  if (term_kind(sequence) == TERM_INTERVAL)
    return set_range(term_kid(sequence, 0),
                     term_count(sequence) == 2 ? term_kid(sequence, 1) : nullptr);
  if (term_kind(sequence) == TERM_APPEND)
    return set_union(sequence_to_set(term_kid(sequence, 0)),
                     sequence_to_set(term_kid(sequence, 1)));
  struct term_list items;
  list_start(&items);
  term rest = sequence_gather(sequence, &items);
  if (rest == TERM_EMPTY_SEQUENCE) return list_build(&items, set_of);
  if (rest == sequence) return STAY_OPAQUE(BUILTIN_TO_SET, sequence);
  return set_union(list_build(&items, set_of), sequence_to_set(rest));
}

static term set_to_sequence(term set) {
  if (term_kind(set) == TERM_RANGE)
    return sequence_interval(term_kid(set, 0), term_count(set) == 2 ? term_kid(set, 1) : nullptr);
  if (term_kind(set) == TERM_ITEMS && term_count(set) == 1) return sequence_of(1, term_kids(set));
  if (term_is_open(set)) return STAY_OPAQUE(BUILTIN_TO_SEQ, set);
  set = set_listed(set);
  return term_is_error(set) ? set : sequence_of(term_count(set), term_kids(set));
}

static term show(term value) {
  value = term_spell_out(value);
  term result = strict_error(value);
  if (result) return result;
  if (term_is_open(value)) return STAY_OPAQUE(BUILTIN_SHOW, value);
  struct arena *arena = arena_new(term_store_arena());
  result = sequence_from_string(term_text(arena, value, &(struct naming){.spell_out = true}));
  arena_free(arena);
  return result;
}

/* What is not yet known of the message is shown as an expression. */
static term user_error(term message) {
  message = term_force(message);
  term error = strict_error(message);
  if (error) return error;
  struct text text = {.arena = arena_new(term_store_arena())};
  for (; term_kind(message) == TERM_CONS && term_kind(term_kid(message, 0)) == TERM_CHAR;
       message = term_kid(message, 1))
    text_add_character(&text, (uint32_t)term_number(term_kid(message, 0)));
  if (message != TERM_EMPTY_SEQUENCE) text_add(&text, term_brief(message));
  error = error_new("%s", text_string(&text));
  arena_free(text.arena);
  return error;
}

term builtin_apply(enum builtin builtin, const term *arguments) {
  const term *a = arguments;
  switch (builtin) {
  case BUILTIN_BOOL: return set_booleans();
  case BUILTIN_TRUE: return TERM_TRUE;
  case BUILTIN_FALSE: return TERM_FALSE;
  case BUILTIN_UNION: return set_union(a[0], a[1]);
  case BUILTIN_INTER: return set_inter(a[0], a[1]);
  case BUILTIN_DIFF: return set_diff(a[0], a[1]);
  case BUILTIN_UNION_ALL:
  case BUILTIN_INTER_ALL: return combine_all(builtin, a[0]);
  case BUILTIN_MEMBER: return set_member(a[0], a[1]);
  case BUILTIN_CARD: return set_card(a[0]);
  case BUILTIN_EMPTY: return set_is_empty(a[0]);
  case BUILTIN_TO_SET: return sequence_to_set(a[0]);
  case BUILTIN_TO_SEQ: return set_to_sequence(a[0]);
  case BUILTIN_SEQUENCES: return set_sequences(a[0]);
  case BUILTIN_LENGTH: return sequence_length(a[0]);
  case BUILTIN_IS_NULL: return sequence_is_empty(a[0]);
  case BUILTIN_HEAD: return sequence_head(a[0]);
  case BUILTIN_TAIL: return sequence_tail(a[0]);
  case BUILTIN_CONCAT: return sequence_flatten(a[0]);
  case BUILTIN_ELEM: return sequence_contains(a[1], a[0]);
  case BUILTIN_ERROR: return user_error(a[0]);
  case BUILTIN_SHOW: return show(a[0]);
  case BUILTIN_PRODUCTIONS: return set_productions(1, a);
  case BUILTIN_EXTENSIONS: return dot_extensions(a[0]);
  case BUILTIN_EMPTY_MAP: return finite_map_of(0, nullptr);
  case BUILTIN_MAP_FROM_LIST: return finite_map_from_list(a[0]);
  case BUILTIN_MAP_TO_LIST: return finite_map_to_list(a[0]);
  case BUILTIN_MAP_MEMBER: return finite_map_member(a[0], a[1]);
  case BUILTIN_MAP_LOOKUP: return finite_map_lookup(a[0], a[1]);
  case BUILTIN_MAP_UPDATE: return finite_map_update(a[0], a[1], a[2]);
  case BUILTIN_MAP_DELETE: return finite_map_delete(a[0], a[1]);
  case BUILTIN_MAP_UPDATE_MULTIPLE: return finite_map_update_all(a[0], a[1]);
  case BUILTIN_TRANSPOSE: return relation_transpose(a[0]);
  case BUILTIN_MTRANSCLOSE: return relation_representatives(a[0], a[1]);
  case BUILTIN_RELATIONAL_IMAGE: return relation_image(a[0], a[1], false);
  case BUILTIN_RELATIONAL_INVERSE_IMAGE: return relation_image(a[0], a[1], true);
  default: return builtin_stay(builtin, arguments);
  }
}

static term dot_onto(term value, size_t count, const term *parts) {
  for (size_t i = 0; i < count; i++) value = dot(value, parts[i]);
  return value;
}

term collection_rebuild(term like, const term *kids) {
  size_t count = term_count(like);
  switch (term_kind(like)) {
  case TERM_CONS: return sequence_cons(kids[0], kids[1]);
  case TERM_APPEND: return sequence_concat(kids[0], kids[1]);
  case TERM_INTERVAL: return sequence_interval(kids[0], count == 2 ? kids[1] : nullptr);
  case TERM_SET:
  case TERM_ITEMS: return set_of(count, kids);
  case TERM_RANGE: return set_range(kids[0], count == 2 ? kids[1] : nullptr);
  case TERM_PRODUCTIONS: return set_productions(count, kids);
  case TERM_TUPLES: return set_tuples(count, kids);
  case TERM_DOTS: return set_dots(count, kids);
  case TERM_MAP: return finite_map_of(count / 2, kids);
  case TERM_SYMBOL: return dot_onto(symbol_term(term_symbol(like)), count, kids);
  case TERM_DOT: return dot_onto(kids[0], count - 1, kids + 1);
  case TERM_IS: return dot_is(kids[0], term_symbol(like));
  case TERM_FIELD: return dot_field(kids[0], term_symbol(like), (size_t)term_small_value(kids[1]));

  case TERM_BUILTIN: return builtin_apply((enum builtin)term_number(like), kids);
  default: return like;
  }
}
