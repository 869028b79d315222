/* The sets that the fields of channels and constructors range over. */
#include "base/budget.h"
#include "data/error.h"
#include "data/eval.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/set_internal.h"

/* Stands for the fields of a symbol while they are being worked out. */
static term under_way[1];
static size_t doubts; /* how often it has been met */

term answer_once(enum store_cache cache, term key, term (*work)(term key, const void *data),
                 const void *data) {
  term answer = map_get(store_cache(cache), key);
  if (answer) return answer;
  budget_descend((struct span){});
  size_t doubts_before = doubts;
  answer = work(key, data);
  if (doubts == doubts_before) map_put(store_cache(cache), key, answer);
  return answer;
}

/* Returns null, or the error that stopped it. */
static term split_declared(const struct symbol *symbol, const term_vec *declared,
                           struct term_list *out) {
  bool has_empty = false;
  VEC_EACH (set, declared) {
    if (term_is_error(*set)) return *set;
    has_empty |= set_is_nothing(*set);
    if (declared->count == symbol->arity)
      list_push(out, *set);
    else if (!set_split_dots(*set, out) && !term_is_open(*set))
      return error_new("the fields of '%s' range over %s, which is not a product of sets",
                       symbol->name, term_brief(*set));
  }
  while (has_empty && out->count < symbol->arity) list_push(out, set_empty());
  VEC_EACH (set, declared) {
    if (declared->count != symbol->arity && term_is_open(*set) && term_kind(*set) != TERM_DOTS &&
        (out->count != symbol->arity || term_has(*set, TERM_IS_STRUCTURAL)))
      return error_needs_value(*set, "the fields of a channel or a constructor");
  }
  if (out->count == symbol->arity) return nullptr;
  return error_new("'%s' has %u fields, but its declaration gives sets for %zu", symbol->name,
                   symbol->arity, out->count);
}

static void work_out_fields(void *data) {
  struct symbol *symbol = data;
  struct arena *arena = arena_new(term_store_arena());
  term_vec declared = {};
  eval_declared_fields(arena, symbol, &declared);
  struct term_list sets;
  list_start(&sets);
  term error = split_declared(symbol, &declared, &sets);
  term *fields = ARENA_ARRAY(term_store_arena(), term, symbol->arity);
  for (size_t i = 0; i < symbol->arity; i++) fields[i] = error ? error : sets.items[i];
  symbol->fields = fields;
  list_finish(&sets, nullptr);
  arena_free(arena);
}

static void remember_fields(struct symbol *symbol) {
  struct failure failure;
  symbol->fields = under_way;
  if (failure_catch(work_out_fields, symbol, &failure)) return;
  symbol->fields = nullptr;
  failure_raise(&failure);
}

term symbol_field(const struct symbol *symbol, size_t index) {
  if (!symbol->fields) remember_fields((struct symbol *)symbol);
  if (symbol->fields != under_way) return symbol->fields[index];
  doubts++;
  return error_new("the fields of '%s' are defined in terms of themselves", symbol->name);
}

/* The last field, if it is incomplete; otherwise null. */
static term unfinished_field(term prefix) {
  size_t count = term_count(prefix);
  return count > 0 && !dot_is_complete(term_kid(prefix, count - 1)) ? term_kid(prefix, count - 1)
                                                                    : nullptr;
}

void prefix_remaining_sets(term prefix, struct term_list *out) {
  const struct symbol *symbol = term_symbol(prefix);
  term inner = unfinished_field(prefix);
  if (inner)
    list_push(out,
              set_inter(symbol_field(symbol, term_count(prefix) - 1), set_productions(1, &inner)));
  for (size_t i = term_count(prefix); i < symbol->arity; i++)
    list_push(out, symbol_field(symbol, i));
}

/* Of the values in `allowed` that begin with `prefix`: what comes next, or all that follows. */
static term project(term allowed, term prefix, bool takes_all) {
  if (term_kind(allowed) == TERM_DOTS && term_count(prefix) == 0)
    return set_dots(takes_all ? term_count(allowed) - 1 : 1, term_kids(allowed) + 1);
  bool by_prefix = !takes_all && term_kind(allowed) == TERM_PRODUCTIONS;
  if (!by_prefix) allowed = set_listed(allowed);
  if (term_is_error(allowed)) return allowed;
  struct arena *arena = arena_new(term_store_arena());
  term_vec sets = {};
  for (size_t i = 0; i < term_count(allowed); i++) {
    term_vec rest = {};
    term matches = dot_match_prefix(arena, term_kid(allowed, i), prefix, &rest);
    if (matches == TERM_FALSE) continue;
    term next = rest.count > 0 ? rest.items[0] : nullptr;
    for (size_t j = 1; takes_all && j < rest.count; j++) next = dot(next, rest.items[j]);
    term values = !next                   ? dot_next_values(prefix)
                  : dot_is_complete(next) ? set_of(1, &next)
                                          : set_productions(1, &next);
    VEC_PUSH(arena, &sets, term_if(matches, values, set_empty()));
  }
  term result = set_union_all(sets.count, sets.items);
  arena_free(arena);
  return result;
}

/* What the declared set of the unfinished field `inner` leaves of its completions. Null if it
 * leaves them all. */
static term restriction(term prefix, term inner) {
  term declared = symbol_field(term_symbol(prefix), term_count(prefix) - 1);
  if (set_is_whole(declared)) return nullptr;
  term all = set_productions(1, (term[]){prefix_closed_part(inner)});
  return set_subset(all, declared) == TERM_TRUE ? nullptr : set_inter(declared, all);
}

/* For a restriction that is too large to list: a field's own set, less what the holes rule out. */
static term next_within(term allowed, term prefix) {
  if (term_kind(allowed) == TERM_PRODUCTIONS || count_is_finite(set_count(allowed)))
    return project(allowed, prefix, false);
  if (term_kind(allowed) == TERM_DOTS && !unfinished_field(prefix))
    return term_kid(allowed, term_count(prefix) + 1);
  if (!is_prefix_set(allowed)) return project(allowed, prefix, false);
  term obstacle, filled = prefixes_without_holes(allowed, &obstacle);
  if (filled) return project(filled, prefix, false);
  struct term_list gone;
  list_start(&gone);
  term holes = term_kid(allowed, 1), offered = project(term_kid(allowed, 0), prefix, false);
  term touched =
      project(term_kind(holes) == TERM_BUILTIN ? term_kid(holes, 0) : holes, prefix, false);
  touched = set_listed(touched);
  if (term_is_error(touched)) return touched;
  for (size_t i = 0; i < term_count(touched); i++) {
    term longer = set_productions(1, (term[]){dot(prefix, term_kid(touched, i))});
    if (set_is_empty(set_inter(longer, allowed)) == TERM_TRUE)
      list_push(&gone, term_kid(touched, i));
  }
  return set_diff(offered, list_build(&gone, set_of));
}

/* The last part of a dotted value is the one that may wait for fields. */
static term waiting_part(term prefix) {
  return term_kind(prefix) == TERM_DOT ? term_last_kid(prefix) : prefix;
}

term dot_next_values(term prefix) {
  if (term_is_error(prefix)) return prefix;
  if (dot_is_complete(prefix)) return set_empty();
  prefix = waiting_part(prefix);
  term inner = unfinished_field(prefix);
  if (!inner) return symbol_field(term_symbol(prefix), term_count(prefix));
  budget_descend((struct span){});
  term allowed = restriction(prefix, inner);
  return allowed ? next_within(allowed, inner) : dot_next_values(inner);
}

term dot_extensions(term prefix) {
  if (term_is_error(prefix)) return prefix;
  if (dot_is_complete(prefix)) return set_empty();
  prefix = waiting_part(prefix);
  budget_descend((struct span){});
  struct term_list sets;
  list_start(&sets);
  prefix_remaining_sets(prefix, &sets);
  term inner = unfinished_field(prefix);
  if (inner) {
    term allowed = restriction(prefix, inner);
    sets.items[0] = allowed ? project(allowed, inner, true) : dot_extensions(inner);
  }
  return list_build(&sets, set_dots);
}
