/* Splitting a process into its components. */
#include "process/network.h"

#include "base/budget.h"
#include "data/error.h"
#include "data/eval.h"
#include "data/express.h"
#include "process/rules.h"

static size_t junction_arity(term process) {
  if (process_is(process, PROCESS_PARALLEL) || process_is(process, PROCESS_ALPHABETISED) ||
      process_is(process, PROCESS_LINKED))
    return 2;
  return process_is(process, PROCESS_HIDE) || process_is(process, PROCESS_PROJECT) ||
         process_is(process, PROCESS_RENAME) || process_is(process, PROCESS_RESTRICT);
}

static bool can_unfold(term process) {
  return term_kind(process) == TERM_CALL && term_body(process)->role != BODY_STATE;
}

/* Its first operand runs from the start, with no choice between that and another. */
static bool is_wrapper(term process) {
  return process_running_operands(process) == 1 || process_is(process, PROCESS_INTERRUPT);
}

static bool leads_to_parallel(struct context context, term process, bool through_wrappers) {
  while (junction_arity(process) == 1 || process_is(process, PROCESS_COMPRESS) ||
         (through_wrappers && is_wrapper(process)))
    process = term_kid(process, 0);
  if (!can_unfold(process)) return junction_arity(process) == 2;
  struct unfolding link;
  term body = unfold_call(&context, process, &link);
  return leads_to_parallel(context, body, through_wrappers);
}

bool process_is_network(term process) {
  if (junction_arity(process) == 2) return true;
  if (!junction_arity(process) && !can_unfold(process) && !process_is(process, PROCESS_COMPRESS))
    return false;
  struct context context = {.arena = arena_new(term_store_arena()), .given = TERM_TRUE};
  bool is_network = leads_to_parallel(context, process, false);
  arena_free(context.arena);
  return is_network;
}

struct splitter {
  struct network *network;
  bool keep_compressions, is_outline;
};

static bool looks_through(const struct splitter *splitter, struct context context, term process) {
  if (process_is(process, PROCESS_COMPRESS)) return !splitter->keep_compressions;
  return splitter->is_outline && !junction_arity(process) && is_wrapper(process) &&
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
  size_t arity = junction_arity(process);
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

/* The outermost call that is this component alone, or else the nearest above it. */
static term naming_call(const struct junction *junction) {
  term call = junction->call;
  for (; junction->parent && (junction->parent->count == 1 || !call); junction = junction->parent)
    if (junction->parent->call) call = junction->parent->call;
  return call;
}

/* A settled component has lost its call, but its state still holds the arguments. */
static term identifying_call(const struct junction *junction) {
  term call = naming_call(junction), state = junction->process;
  while (process_running_operands(state)) state = term_kid(state, 0);
  return call || term_kind(state) != TERM_CALL ? call : state;
}

static const char *base_name(term call) {
  const struct binding *owner = call ? term_body(call)->owner : nullptr;
  return owner ? owner->name : "Component";
}

typedef VEC(uint32_t) member_vec;

static bool tells_apart(struct arena *arena, const term *calls, const member_vec *group,
                        const bool *is_shown) {
  struct numbering seen = {.arena = arena};
  VEC_EACH (member, group) {
    term_vec shown = {};
    for (size_t i = 0; i < term_count(calls[*member]); i++)
      if (is_shown[i]) VEC_PUSH(arena, &shown, term_kid(calls[*member], i));
    if (!shown.count) return false;
    numbering_add(&seen, shown.items, shown.count * sizeof(term));
  }
  return seen.keys.count == group->count;
}

/* Namesakes show the first arguments that vary among them, as few as will do. */
static void add_arguments(struct arena *arena, const char **names, const term *calls,
                          const member_vec *group) {
  term first = calls[group->items[0]];
  VEC_EACH (member, group)
    if (!calls[*member] || term_body(calls[*member]) != term_body(first)) return;
  bool *is_shown = ARENA_ARRAY(arena, bool, term_count(first));
  for (size_t i = 0; i < term_count(first) && !tells_apart(arena, calls, group, is_shown); i++)
    VEC_EACH (member, group) is_shown[i] |= term_kid(calls[*member], i) != term_kid(first, i);
  VEC_EACH (member, group) {
    struct text name = {.arena = arena};
    text_add(&name, names[*member]);
    size_t length = name.length;
    for (size_t i = 0; i < term_count(first); i++)
      if (is_shown[i])
        text_format(&name, "%s%s", name.length == length ? "(" : ", ",
                    term_brief(term_kid(calls[*member], i)));
    if (name.length > length) text_add(&name, ")");
    names[*member] = name_intern(text_string(&name));
  }
}

static struct map namesakes(struct arena *arena, const char *const *names, size_t count) {
  struct map groups = {.arena = arena};
  for (uint32_t i = 0; i < count; i++) {
    member_vec *group = map_get(&groups, names[i]);
    if (!group) map_put(&groups, names[i], group = ARENA_NEW(arena, member_vec));
    VEC_PUSH(arena, group, i);
  }
  return groups;
}

static void make_distinct(struct arena *scratch, const char **names, const term *calls,
                          size_t count) {
  for (int pass = 0; pass < 2; pass++) {
    struct map groups = namesakes(scratch, names, count);
    for (size_t i = 0; i < count; i++) {
      const char *name = names[i];
      const member_vec *group = map_get(&groups, name);
      if (!group || group->count == 1 || group->items[0] != i) continue;
      if (pass == 0) add_arguments(scratch, names, calls, group);
      for (size_t j = 0; pass == 1 && j < group->count; j++)
        names[group->items[j]] = name_intern(arena_format(scratch, "%s#%zu", name, j + 1));
    }
  }
}

static void name_components(struct arena *scratch, struct network *network) {
  struct component *components = network->components.items;
  size_t count = network->components.count;
  term *calls = ARENA_ARRAY(scratch, term, count);
  const char **names = ARENA_ARRAY(scratch, const char *, count);
  for (size_t i = 0; i < count; i++) {
    calls[i] = identifying_call(components[i].junction);
    names[i] = name_intern(base_name(calls[i]));
  }
  make_distinct(scratch, names, calls, count);
  for (size_t i = 0; i < count; i++) components[i].name = names[i];
}

/* The call that names a component is no subsystem besides. */
static void drop_component_calls(struct network *network) {
  size_t kept = 0;
  VEC_EACH (each, &network->subsystems) {
    const struct junction *leaf = network->components.items[each->junction->first].junction;
    if (each->junction->count > 1 || naming_call(leaf) != each->call)
      network->subsystems.items[kept++] = *each;
  }
  network->subsystems.count = kept;
}

static void name_subsystems(struct arena *scratch, struct network *network) {
  struct subsystem *subsystems = network->subsystems.items;
  size_t count = network->subsystems.count;
  term *calls = ARENA_ARRAY(scratch, term, count);
  const char **names = ARENA_ARRAY(scratch, const char *, count);
  for (size_t i = 0; i < count; i++) {
    calls[i] = subsystems[i].call;
    names[i] = name_intern(base_name(calls[i]));
  }
  make_distinct(scratch, names, calls, count);
  for (size_t i = 0; i < count; i++) subsystems[i].name = names[i];
  struct map taken = namesakes(scratch, names, count);
  VEC_EACH (component, &network->components)
    if (map_get(&taken, component->name))
      component->name = name_intern(arena_format(scratch, "%s#0", component->name));
}

static struct network *split_whole(struct arena *arena, term process, struct splitter splitter) {
  struct network *network = splitter.network = ARENA_NEW(arena, struct network);
  network->root = ARENA_NEW(arena, struct junction);
  split(&splitter, (struct context){.arena = arena, .given = TERM_TRUE}, process, process,
        network->root);
  struct arena *scratch = arena_new(arena);
  name_components(scratch, network);
  drop_component_calls(network);
  if (splitter.is_outline) name_subsystems(scratch, network);
  arena_free(scratch);
  return network;
}

struct network *network_split(struct arena *arena, term process, bool keep_compressions) {
  return split_whole(arena, process, (struct splitter){.keep_compressions = keep_compressions});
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
