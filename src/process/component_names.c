#include "process/component_names.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/eval.h"
#include "data/express.h"

#include <string.h>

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

static bool tells_apart(struct arena *arena, const term *calls, const number_vec *group,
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

static bool is_short_in_all(const term *calls, const number_vec *group, size_t position) {
  enum { LONGEST_ARGUMENT = 32 };
  VEC_EACH (member, group)
    if (strlen(term_brief(term_kid(calls[*member], position))) > LONGEST_ARGUMENT) return false;
  return true;
}

/* Namesakes show the first short arguments that vary among them, as few as will do. */
static void add_arguments(struct arena *arena, const char **names, const term *calls,
                          const number_vec *group) {
  term first = calls[group->items[0]];
  VEC_EACH (member, group)
    if (!calls[*member] || term_body(calls[*member]) != term_body(first)) return;
  bool *is_shown = ARENA_ARRAY(arena, bool, term_count(first));
  for (size_t i = 0; i < term_count(first) && !tells_apart(arena, calls, group, is_shown); i++) {
    VEC_EACH (member, group) is_shown[i] |= term_kid(calls[*member], i) != term_kid(first, i);
    is_shown[i] = is_shown[i] && is_short_in_all(calls, group, i);
  }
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
    number_vec *group = map_obtain(&groups, names[i], nullptr, sizeof *group);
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
      const number_vec *group = map_get(&groups, name);
      if (!group || group->count == 1 || group->items[0] != i) continue;
      if (pass == 0) add_arguments(scratch, names, calls, group);
      for (size_t j = 0; pass == 1 && j < group->count; j++)
        names[group->items[j]] = name_intern(arena_format(scratch, "%s#%zu", name, j + 1));
    }
  }
}

static bool has_borrowed_name(const struct junction *junction) {
  for (; junction && junction->count == 1; junction = junction->parent)
    if (junction->call) return false;
  return junction && naming_call(junction);
}

/* One that is called after its subsystem gets a number, so that the two differ. */
void name_components(struct arena *scratch, struct network *network) {
  VEC(struct component *) unnamed = {};
  VEC_EACH (component, &network->components)
    if (!component->name) VEC_PUSH(scratch, &unnamed, component);
  term *calls = ARENA_ARRAY(scratch, term, unnamed.count);
  const char **names = ARENA_ARRAY(scratch, const char *, unnamed.count);
  for (size_t i = 0; i < unnamed.count; i++) {
    calls[i] = identifying_call(unnamed.items[i]->junction);
    names[i] = name_intern(base_name(calls[i]));
  }
  make_distinct(scratch, names, calls, unnamed.count);
  for (size_t i = 0; i < unnamed.count; i++) {
    struct component *component = unnamed.items[i];
    bool needs_number = !strchr(names[i], '#') && has_borrowed_name(component->junction);
    component->name =
        needs_number ? name_intern(arena_format(scratch, "%s#1", names[i])) : names[i];
  }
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
}

static void adopt_names(struct network *outline, const struct junction *junction,
                        const struct network *plain, const struct junction *same) {
  budget_descend((struct span){});
  if (!junction->kids[0] && !same->kids[0])
    outline->components.items[junction->first].name = plain->components.items[same->first].name;
  for (size_t i = 0; i < 2 && junction->kids[i] && same->kids[i]; i++)
    adopt_names(outline, junction->kids[i], plain, same->kids[i]);
}

static const char *claim(struct map *taken, const char *name) {
  while (map_get(taken, name)) name = name_intern(arena_format(taken->arena, "%s'", name));
  map_put(taken, name, name);
  return name;
}

void name_outline(struct arena *scratch, struct network *outline, const struct network *plain) {
  drop_component_calls(outline);
  name_subsystems(scratch, outline);
  adopt_names(outline, outline->root, plain, plain->root);
  struct map taken = {.arena = scratch};
  VEC(struct component *) inner = {};
  VEC_EACH (component, &outline->components) {
    if (component->name)
      claim(&taken, component->name);
    else
      VEC_PUSH(scratch, &inner, component);
  }
  name_components(scratch, outline);
  VEC_EACH (subsystem, &outline->subsystems) subsystem->name = claim(&taken, subsystem->name);
  VEC_EACH (component, &inner) (*component)->name = claim(&taken, (*component)->name);
}
