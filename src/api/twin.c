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
  bool is_widened;
  bool sees_order; /* what the second does can depend on the order of its declarations */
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

static bool has_shared_datatypes(const struct matcher *matcher, const struct type *type) {
  budget_descend((struct span){});
  if (type_kind(type) == TYPE_DATATYPE) {
    const struct pair *pair = map_get(&matcher->pair_of, type_datatype(type));
    return pair && pair->is_shared;
  }
  for (size_t i = 0; i < type_part_count(type); i++)
    if (!has_shared_datatypes(matcher, type_part(type, i))) return false;
  return true;
}

static bool types_match(const struct matcher *matcher, const struct binding *first,
                        const struct binding *second) {
  return type_name(matcher->arena, first) == type_name(matcher->arena, second) &&
         has_shared_datatypes(matcher, second->type);
}

static bool can_see_order(const struct node *node) {
  if (!node) return false;
  budget_descend(node->span);
  if (node->kind == NODE_NAME && node->binding && node->binding->kind == BINDING_BUILTIN) {
    enum builtin builtin = node->binding->builtin;
    return builtin == BUILTIN_TO_SEQ || builtin == BUILTIN_MAP_TO_LIST || builtin == BUILTIN_SHOW ||
           builtin == BUILTIN_CHASE || builtin == BUILTIN_CHASE_NOCACHE || builtin == BUILTIN_DETER;
  }
  for (size_t i = 0; i < node->count; i++)
    if (can_see_order(node->kids[i])) return true;
  return false;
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
    if (!binding_is_symbol(second) && second->kind != BINDING_DATATYPE &&
        second->kind != BINDING_PARAMETER)
      continue;
    struct pair *pair = ARENA_NEW(arena, struct pair);
    *pair = (struct pair){first, second, true};
    VEC_PUSH(arena, &matcher->pairs, pair);
    map_put(&matcher->pair_of, second, pair);
  }
  VEC_EACH (global, &matcher->second->program->globals)
    matcher->sees_order = matcher->sees_order || can_see_order((*global)->declaration);
}

/* The first script's binding that stands for the second's, or null. */
static const struct binding *shared_as(const struct matcher *matcher,
                                       const struct binding *second) {
  const struct pair *pair = map_get(&matcher->pair_of, second);
  return pair && pair->is_shared ? pair->first : nullptr;
}

/* A datatype and its constructors are shared all together or not at all. */
static bool constructors_are_shared(const struct matcher *matcher, const struct pair *pair) {
  const struct node *first = pair->first->declaration;
  const struct node *second = pair->second->declaration;
  if (first->count != second->count) return false;
  for (uint32_t i = 1; i < first->count; i++) {
    const struct binding *same = shared_as(matcher, second->kids[i]->kids[0]->binding);
    if (!same || same->datatype != pair->first) return false;
    if (matcher->sees_order && same != first->kids[i]->kids[0]->binding) return false;
  }
  return true;
}

static bool may_be_shared(const struct matcher *matcher, const struct pair *pair) {
  return types_match(matcher, pair->first, pair->second) &&
         (pair->second->kind != BINDING_DATATYPE || constructors_are_shared(matcher, pair));
}

/* A shared channel has the place that the first script gives it. */
static bool channels_keep_order(const struct matcher *matcher) {
  uint32_t last = 0;
  VEC_EACH (global, &matcher->second->program->globals) {
    if ((*global)->kind != BINDING_CHANNEL) continue;
    const struct binding *first = shared_as(matcher, *global);
    uint32_t number = (first ? first : *global)->number;
    if (number < last) return false;
    last = number;
  }
  return true;
}

static bool fields_agree(const struct matcher *matcher, const struct pair *pair) {
  if (!binding_is_symbol(pair->second)) return true;
  term_vec first = {};
  term_vec second = {};
  evaluate_fields(matcher->first->evaluator, matcher->arena, pair->first->declaration, &first);
  evaluate_fields(matcher->second->evaluator, matcher->arena, pair->second->declaration, &second);
  return first.count == second.count &&
         (first.count == 0 || memcmp(first.items, second.items, first.count * sizeof(term)) == 0);
}

/* Takes the pairs that are left to be the same, and drops those that then prove to differ. */
static bool sharing_holds(struct matcher *matcher) {
  bool holds = true;
  bool is_reordered = matcher->sees_order && !matcher->is_widened && !channels_keep_order(matcher);
  VEC_EACH (pair, &matcher->pairs) {
    bool is_misplaced = is_reordered && (*pair)->second->kind == BINDING_CHANNEL;
    if ((*pair)->is_shared && (is_misplaced || !may_be_shared(matcher, *pair)))
      holds = (*pair)->is_shared = false;
  }
  if (!holds) return false;
  struct evaluator *evaluator = evaluator_new(matcher->second->program);
  matcher->second->evaluator = evaluator;
  VEC_EACH (pair, &matcher->pairs)
    if ((*pair)->is_shared)
      evaluator_share(evaluator, (*pair)->second, matcher->first->evaluator, (*pair)->first);
  VEC_EACH (pair, &matcher->pairs)
    if ((*pair)->is_shared && !matcher->is_widened && !fields_agree(matcher, *pair))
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

static struct node *express_unordered(struct arena *arena, term t, const struct naming *);

/* The same for equal values of the two scripts. */
static const char *spelling(struct arena *arena, term value) {
  struct naming naming = {.special = express_unordered, .spell_out = true};
  return flat_name(arena, term_text(arena, value, &naming));
}

/* A set or a map lists its items in the order of their declarations, which may differ. */
static struct node *express_unordered(struct arena *arena, term t, const struct naming *) {
  if ((term_kind(t) != TERM_SET && term_kind(t) != TERM_MAP) || term_count(t) == 0) return nullptr;
  size_t width = term_kind(t) == TERM_MAP ? 2 : 1;
  size_t count = term_count(t) / width;
  const char **items = ARENA_ARRAY(arena, const char *, count);
  for (size_t i = 0; i < count; i++)
    items[i] = arena_format(arena, "%s%s%s", spelling(arena, term_kid(t, i * width)),
                            width == 2 ? " => " : "",
                            width == 2 ? spelling(arena, term_kid(t, i * width + 1)) : "");
  strings_sort(items, count);
  struct text text = {.arena = arena};
  for (size_t i = 0; i < count; i++) text_format(&text, "%s%s", i ? ", " : "{", items[i]);
  text_add(&text, "}");
  struct node *node = node_new(arena, NODE_NAME, (struct span){}, 0, nullptr);
  node->text = name_intern(text_string(&text));
  return node;
}

static void match_channel(const struct matcher *matcher, const struct pair *pair,
                          struct twin *twin) {
  struct arena *arena = matcher->arena;
  term channels[] = {evaluate_binding(matcher->first->evaluator, pair->first),
                     evaluate_binding(matcher->second->evaluator, pair->second)};
  bool is_like =
      pair->first->arity == pair->second->arity && types_match(matcher, pair->first, pair->second);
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

[[noreturn]] static void refuse_parameter(const struct binding *parameter) {
  fail(FAILURE_INPUT, parameter->span, "'%s' has another type in the first process",
       parameter->name);
}

struct twin *twin_new(struct arena *arena, const struct script *first, struct script *second,
                      bool is_widened) {
  struct matcher *matcher = ARENA_NEW(arena, struct matcher);
  *matcher =
      (struct matcher){arena, first, second, .pair_of.arena = arena, .is_widened = is_widened};
  find_pairs(matcher);
  while (!sharing_holds(matcher)) budget_poll();
  struct twin *twin = ARENA_NEW(arena, struct twin);
  *twin = (struct twin){.script = second, .matcher = matcher};
  VEC_EACH (pair, &matcher->pairs) {
    if ((*pair)->is_shared) continue;
    if ((*pair)->second->kind == BINDING_CHANNEL) match_channel(matcher, *pair, twin);
    if ((*pair)->second->kind == BINDING_PARAMETER) refuse_parameter((*pair)->second);
  }
  return twin;
}

void twin_share_parameter(const struct twin *twin, struct arena *arena, struct evaluator *evaluator,
                          const struct binding *first, const struct binding *second) {
  if (twin->matcher ? !types_match(twin->matcher, first, second)
                    : type_name(arena, first) != type_name(arena, second))
    refuse_parameter(second);
  evaluator_share(twin->script->evaluator, second, evaluator, first);
}

term twin_process(const struct twin *twin, size_t side, term process) {
  term_vec renaming = twin->renamings[side];
  if (renaming.count == 0 || term_is_error(process)) return process;
  return PROCESS_OF(PROCESS_RENAME, process, term_tuple(renaming.count, renaming.items));
}
