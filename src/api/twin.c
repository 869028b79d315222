#include "api/twin.h"

#include "base/map.h"
#include "data/error.h"
#include "data/express.h"
#include "data/operator.h"
#include "data/set.h"
#include "types/type.h"

#include <string.h>

/* A channel, datatype, constructor or parameter that both scripts declare. */
struct pair {
  const struct binding *first, *second;
  bool is_shared;
};

struct matcher {
  struct arena *arena;
  const struct script *first;
  struct script *second;
  VEC(struct pair *) pairs;
  struct map pair_of; /* by the second's binding */
};

/* A sequential script spells M::x as M_x. */
static const char *flat_name(struct arena *arena, const char *name) {
  struct text flat = {.arena = arena};
  for (const char *at = name; *at; at++) {
    text_add_bytes(&flat, at[0] == ':' && at[1] == ':' ? "_" : at, 1);
    at += at[0] == ':' && at[1] == ':';
  }
  return name_intern(text_string(&flat));
}

static const char *type_name(struct arena *arena, const struct binding *binding) {
  struct text text = {.arena = arena};
  type_print(&text, binding->type);
  return flat_name(arena, text_string(&text));
}

bool twin_types_match(struct arena *arena, const struct binding *first,
                      const struct binding *second) {
  return type_name(arena, first) == type_name(arena, second);
}

static bool has_fields(const struct binding *binding) {
  return binding->kind == BINDING_CHANNEL || binding->kind == BINDING_CONSTRUCTOR;
}

static void find_pairs(struct matcher *matcher) {
  struct arena *arena = matcher->arena;
  struct map by_name = {.arena = arena};
  uint32_t next_number = 0;
  const binding_vec *globals = &matcher->first->program->globals;
  VEC_EACH (global, globals) map_put(&by_name, flat_name(arena, (*global)->name), *global);
  VEC_EACH (global, globals) {
    map_put(&by_name, (*global)->name, *global);
    if ((*global)->number >= next_number) next_number = (*global)->number + 1;
  }
  VEC_EACH (global, &matcher->second->program->globals) {
    struct binding *second = *global;
    /* So that no two symbols have the same place in the order of terms. */
    second->number += next_number;
    const struct binding *first = map_get(&by_name, second->name);
    if (!first || first->kind != second->kind) continue;
    if (!has_fields(second) && second->kind != BINDING_DATATYPE &&
        second->kind != BINDING_PARAMETER)
      continue;
    struct pair *pair = ARENA_NEW(arena, struct pair);
    *pair = (struct pair){first, second, twin_types_match(arena, first, second)};
    VEC_PUSH(arena, &matcher->pairs, pair);
    map_put(&matcher->pair_of, second, pair);
  }
}

static bool is_shared_as(const struct matcher *matcher, const struct binding *second,
                         const struct binding *first) {
  const struct pair *pair = map_get(&matcher->pair_of, second);
  return pair && pair->is_shared && pair->first == first;
}

/* A datatype and its constructors are shared all together or not at all. */
static bool family_is_shared(const struct matcher *matcher, const struct pair *pair) {
  if (pair->second->kind == BINDING_CONSTRUCTOR)
    return is_shared_as(matcher, pair->second->datatype, pair->first->datatype);
  if (pair->second->kind != BINDING_DATATYPE) return true;
  const struct node *first = pair->first->declaration;
  const struct node *second = pair->second->declaration;
  if (first->count != second->count) return false;
  for (uint32_t i = 1; i < first->count; i++)
    if (!is_shared_as(matcher, second->kids[i]->kids[0]->binding, first->kids[i]->kids[0]->binding))
      return false;
  return true;
}

static bool fields_agree(const struct matcher *matcher, const struct pair *pair) {
  if (!has_fields(pair->second)) return true;
  term_vec first = {};
  term_vec second = {};
  evaluate_fields(matcher->first->evaluator, matcher->arena, pair->first->declaration, &first);
  evaluate_fields(matcher->second->evaluator, matcher->arena, pair->second->declaration, &second);
  return first.count == second.count &&
         (first.count == 0 || memcmp(first.items, second.items, first.count * sizeof(term)) == 0);
}

/* Takes the pairs that are left to be the same, and drops those that then prove to differ. */
static bool sharing_holds(struct matcher *matcher, bool is_widened) {
  bool holds = true;
  VEC_EACH (pair, &matcher->pairs)
    if ((*pair)->is_shared && !family_is_shared(matcher, *pair)) holds = (*pair)->is_shared = false;
  if (!holds) return false;
  struct evaluator *evaluator = evaluator_new(matcher->second->program);
  matcher->second->evaluator = evaluator;
  VEC_EACH (pair, &matcher->pairs)
    if ((*pair)->is_shared)
      evaluator_share(evaluator, (*pair)->second, matcher->first->evaluator, (*pair)->first);
  VEC_EACH (pair, &matcher->pairs)
    if ((*pair)->is_shared && !is_widened && !fields_agree(matcher, *pair))
      holds = (*pair)->is_shared = false;
  return holds;
}

static void add_renaming(struct arena *arena, term_vec *renaming, term from, term to) {
  VEC_PUSH(arena, renaming, from);
  VEC_PUSH(arena, renaming, to);
}

static bool fits_within(term narrow, term wide) {
  for (size_t i = 0; i < term_symbol(narrow)->arity; i++) {
    term sets[] = {symbol_field(term_symbol(narrow), i), symbol_field(term_symbol(wide), i)};
    if (error_among(COUNT_OF(sets), sets) || set_subset(sets[0], sets[1]) != TERM_TRUE)
      return false;
  }
  return true;
}

static term events_of(const struct pair *pair, term channel) {
  term events = set_productions(1, &channel);
  if (!term_is_error(events) && set_size(events) == SET_UNCOUNTED)
    fail(FAILURE_LIMIT, pair->second->span,
         "the scripts declare the infinite channel '%s' differently, so its events cannot be "
         "matched",
         pair->second->name);
  term listed = term_is_error(events) ? events : set_listed(events);
  if (term_is_error(listed)) error_raise(listed);
  return listed;
}

static const char *spelling(struct arena *arena, term event) {
  return flat_name(arena, term_text(arena, event, &(struct naming){.spell_out = true}));
}

static void match_channel(const struct matcher *matcher, const struct pair *pair,
                          struct twin *twin) {
  struct arena *arena = matcher->arena;
  term channels[] = {evaluate_binding(matcher->first->evaluator, pair->first),
                     evaluate_binding(matcher->second->evaluator, pair->second)};
  bool is_like = pair->first->arity == pair->second->arity &&
                 twin_types_match(arena, pair->first, pair->second);
  for (size_t side = 0; is_like && side < COUNT_OF(channels); side++)
    if (fits_within(channels[side], channels[1 - side])) {
      add_renaming(arena, &twin->renamings[side], channels[side], channels[1 - side]);
      return;
    }
  term firsts = events_of(pair, channels[0]);
  term seconds = events_of(pair, channels[1]);
  struct map by_spelling = {.arena = arena};
  for (size_t i = 0; i < term_count(firsts); i++)
    map_put(&by_spelling, spelling(arena, term_kid(firsts, i)), term_kid(firsts, i));
  for (size_t i = 0; i < term_count(seconds); i++) {
    term same = map_get(&by_spelling, spelling(arena, term_kid(seconds, i)));
    if (same) add_renaming(arena, &twin->renamings[1], term_kid(seconds, i), same);
  }
}

struct twin *twin_new(struct arena *arena, const struct script *first, struct script *second,
                      bool is_widened) {
  struct matcher matcher = {arena, first, second, .pair_of.arena = arena};
  find_pairs(&matcher);
  while (!sharing_holds(&matcher, is_widened)) budget_poll();
  struct twin *twin = ARENA_NEW(arena, struct twin);
  twin->script = second;
  VEC_EACH (pair, &matcher.pairs)
    if (!(*pair)->is_shared && (*pair)->second->kind == BINDING_CHANNEL)
      match_channel(&matcher, *pair, twin);
  return twin;
}

term twin_process(const struct twin *twin, size_t side, term process) {
  term_vec renaming = twin->renamings[side];
  if (renaming.count == 0 || term_is_error(process)) return process;
  return PROCESS_OF(PROCESS_RENAME, process, term_tuple(renaming.count, renaming.items));
}
