/* Splitting a process into its components. */
#include "process/network.h"

#include "base/budget.h"
#include "data/error.h"
#include "data/eval.h"
#include "process/component_names.h"
#include "process/rules.h"

static bool can_unfold(term process) {
  return term_kind(process) == TERM_CALL && term_body(process)->role != BODY_STATE;
}

/* Its first operand runs from the start, with no choice between that and another. */
static bool is_wrapper(term process) {
  return process_running_operands(process) == 1 || process_is(process, PROCESS_INTERRUPT);
}

static bool leads_to_parallel(struct context context, term process, bool through_wrappers) {
  while (process_junction_arity(process) == 1 || process_is(process, PROCESS_COMPRESS) ||
         (through_wrappers && is_wrapper(process)))
    process = term_kid(process, 0);
  if (!can_unfold(process)) return process_junction_arity(process) == 2;
  struct unfolding link;
  term body = unfold_call(&context, process, &link);
  return leads_to_parallel(context, body, through_wrappers);
}

bool process_is_network(term process) {
  if (process_junction_arity(process) == 2) return true;
  if (!process_junction_arity(process) && !can_unfold(process) &&
      !process_is(process, PROCESS_COMPRESS))
    return false;
  struct context context = {.arena = arena_new(term_store_arena()), .given = TERM_TRUE};
  bool is_network = leads_to_parallel(context, process, false);
  arena_free(context.arena);
  return is_network;
}

struct splitter {
  struct network *network;
  bool keep_compressions, is_outline, is_watched;
};

static bool looks_through(const struct splitter *splitter, struct context context, term process) {
  if (process_is(process, PROCESS_COMPRESS)) return !splitter->keep_compressions;
  return splitter->is_outline && !process_junction_arity(process) && is_wrapper(process) &&
         leads_to_parallel(context, process, true);
}

/* A timed component stands before the idling that waits for its partners. */
static term named_call(term process) {
  if (process_is(process, PROCESS_THEN) && process_is(term_kid(process, 1), PROCESS_IDLE))
    process = term_kid(process, 0);
  return term_kind(process) == TERM_CALL && term_body(process)->function ? process : nullptr;
}

/* `start` is the outermost term that has unfolded to `process`. */
static void split(const struct splitter *splitter, struct context context, term start, term process,
                  struct junction *junction) {
  budget_descend(context.span);
  struct network *network = splitter->network;
  while (looks_through(splitter, context, process)) start = process = term_kid(process, 0);
  term call = named_call(process);
  if (!junction->call) junction->call = call;
  if (call == process && splitter->is_outline)
    VEC_PUSH(context.arena, &network->subsystems, (struct subsystem){nullptr, call, junction});
  if (can_unfold(process)) {
    struct unfolding link;
    term body = unfold_call(&context, process, &link);
    split(splitter, context, term_is_error(body) ? body : start, body, junction);
    return;
  }
  size_t arity = process_junction_arity(process);
  junction->process = arity ? process : start;
  junction->first = (uint32_t)network->components.count;
  if (!arity) VEC_PUSH(context.arena, &network->components, (struct component){nullptr, junction});
  network->is_parallel |= arity == 2;
  for (size_t i = 0; i < arity; i++) {
    junction->kids[i] = ARENA_NEW(context.arena, struct junction);
    junction->kids[i]->parent = junction;
    split(splitter, context, term_kid(process, i), term_kid(process, i), junction->kids[i]);
  }
  junction->count = (uint32_t)network->components.count - junction->first;
}

static struct network *split_whole(struct arena *arena, term process, struct splitter splitter) {
  struct network *network = splitter.network = ARENA_NEW(arena, struct network);
  network->root = ARENA_NEW(arena, struct junction);
  network->hazard = TERM_FALSE;
  struct context context = {.arena = arena, .given = TERM_TRUE};
  if (splitter.is_watched) context.hazard = &network->hazard;
  split(&splitter, context, process, process, network->root);
  struct arena *scratch = arena_new(arena);
  if (splitter.is_outline)
    name_outline(scratch, network, network_split(scratch, process, false));
  else
    name_components(scratch, network);
  arena_free(scratch);
  return network;
}

struct network *network_split(struct arena *arena, term process, bool keep_compressions) {
  return split_whole(arena, process, (struct splitter){.keep_compressions = keep_compressions});
}

struct network *network_split_watched(struct arena *arena, term process) {
  return split_whole(arena, process, (struct splitter){.is_watched = true});
}

struct network *network_outline(struct arena *arena, term process) {
  return split_whole(arena, process, (struct splitter){.is_outline = true});
}

static term assemble(const struct junction *junction, const term *states) {
  if (!junction->kids[0]) return states[junction->first];
  budget_descend((struct span){});
  term process = junction->process;
  for (size_t i = 0; i < 2 && junction->kids[i] && !term_is_error(process); i++)
    process = with_operand(process, i, assemble(junction->kids[i], states));
  return process;
}

term network_assemble(const struct network *network, const term *states) {
  return assemble(network->root, states);
}

static term with_name(term location, term name) {
  if (location == LOCATION_HERE) return name;
  if (term_kind(location) != TERM_TUPLE) return location;
  budget_descend((struct span){});
  term left = with_name(term_kid(location, 0), name);
  return location_pair(left, with_name(term_kid(location, 1), name));
}

term network_location(const struct network *network, uint32_t component, term inner) {
  const struct junction *junction = network->components.items[component].junction;
  term location = with_name(inner, term_name(network->components.items[component].name));
  for (; junction->parent; junction = junction->parent) {
    if (!junction->parent->kids[1]) continue;
    location = junction->parent->kids[0] == junction ? location_pair(location, LOCATION_IDLE)
                                                     : location_pair(LOCATION_IDLE, location);
  }
  return location;
}
