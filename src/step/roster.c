#include "step/roster.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/eval.h"
#include "process/network.h"

/* The operator whose operands are a roster's kids, or null for a component. */
static term core_of(term state) {
  budget_descend((struct span){});
  while (process_running_operands(state) == 1) state = term_kid(state, 0);
  if (process_is_parallel(state)) return state;
  bool is_divided = process_is(state, PROCESS_INTERRUPT) && core_of(term_kid(state, 0)) &&
                    !core_of(term_kid(state, 1));
  return is_divided ? state : nullptr;
}

/* The core of `target`, if a move has left that of `state` in place. */
static term surviving_core(term state, term target) {
  while (target && process_is(target, (enum process_operator)term_number(state))) {
    if (process_running_operands(state) == 2) return target;
    state = term_kid(state, 0);
    target = term_kid(target, 0);
  }
  return nullptr;
}

struct builder {
  struct arena *arena, *scratch;
  const struct roster *former;
  struct map taken; /* names */
};

static struct roster *seat(struct builder *builder, term state, const char *name) {
  return ARENA_COPY(builder->arena, struct roster, (&(struct roster){state, name, {}}), 1);
}

static void reserve_names(struct builder *builder, const struct roster *roster,
                          const struct roster *replaced) {
  if (!roster || roster == replaced) return;
  budget_descend((struct span){});
  if (!roster->kids[0]) map_put(&builder->taken, roster->name, roster);
  for (size_t i = 0; i < 2; i++) reserve_names(builder, roster->kids[i], replaced);
}

static const char *unique(struct builder *builder, const char *stem) {
  const char *name = stem;
  for (size_t i = 2; map_get(&builder->taken, name); i++)
    name = name_intern(arena_format(builder->scratch, "%s#%zu", stem, i));
  map_put(&builder->taken, name, name);
  return name;
}

static const char *own_name(struct builder *builder, term process) {
  return network_split(builder->scratch, process, false)->components.items[0].name;
}

/* Settling forgets the calls that give the names, so they are read from the unsettled process. */
static term unfolded_to_core(term process) {
  while (!process_is_network(process)) {
    budget_poll();
    if (process_running_operands(process) == 1)
      process = term_kid(process, 0);
    else if (term_kind(process) == TERM_CALL && term_body(process)->role != BODY_STATE)
      process = eval_resume(process, term_kids(process));
    else
      break;
  }
  return process;
}

static struct roster *start(struct builder *builder, term process, term state, const char *name);

static struct roster *follow(struct builder *builder, const struct network *network,
                             const struct junction *junction, term state) {
  budget_descend((struct span){});
  while (junction->kids[0] && !junction->kids[1]) junction = junction->kids[0];
  term core = core_of(state);
  if (!junction->kids[0] || !core || !process_is_parallel(core))
    return start(builder, junction->kids[0] ? state : junction->process, state,
                 network->components.items[junction->first].name);
  struct roster *roster = seat(builder, state, nullptr);
  for (size_t i = 0; i < 2; i++)
    roster->kids[i] = follow(builder, network, junction->kids[i], term_kid(core, i));
  return roster;
}

static struct roster *start(struct builder *builder, term process, term state, const char *name) {
  term core = core_of(state);
  if (!core) return seat(builder, state, unique(builder, name ? name : own_name(builder, process)));
  process = unfolded_to_core(process);
  struct roster *roster;
  if (process_is_parallel(core)) {
    const struct network *network =
        network_split(builder->scratch, process_is_network(process) ? process : core, false);
    roster = follow(builder, network, network->root, state);
  } else {
    if (!process_is(process, PROCESS_INTERRUPT)) process = core;
    roster = seat(builder, state, nullptr);
    for (size_t i = 0; i < 2; i++)
      roster->kids[i] = start(builder, term_kid(process, i), term_kid(core, i), nullptr);
  }
  roster->name = name;
  return roster;
}

static const struct roster *update(struct builder *builder, const struct roster *former,
                                   term target, term state) {
  if (former->state == state) return former;
  budget_descend((struct span){});
  term core = core_of(state);
  if (!core && former->name) return seat(builder, state, former->name);
  term moved = core && former->kids[0] ? surviving_core(former->state, target) : nullptr;
  if (!moved) {
    reserve_names(builder, builder->former, former);
    return start(builder, target, state, former->name);
  }
  struct roster *roster = seat(builder, state, former->name);
  for (size_t i = 0; i < 2; i++)
    roster->kids[i] = update(builder, former->kids[i], term_kid(moved, i), term_kid(core, i));
  return roster;
}

const struct roster *roster_after(struct arena *arena, const struct roster *former, term target,
                                  term state) {
  struct builder builder = {.arena = arena, .scratch = arena_new(arena), .former = former};
  builder.taken.arena = builder.scratch;
  const struct roster *roster =
      former ? update(&builder, former, target, state) : start(&builder, target, state, nullptr);
  arena_free(builder.scratch);
  return roster;
}

void roster_shares(struct arena *arena, const struct roster *roster, term location, term target,
                   partaker_vec *out) {
  if (location == LOCATION_IDLE) return;
  budget_descend((struct span){});
  if (!roster->kids[0]) {
    VEC_PUSH(arena, out, (struct partaker){roster, target});
    return;
  }
  term moved = surviving_core(roster->state, target);
  bool is_pair = term_kind(location) == TERM_TUPLE;
  bool is_interrupt = !process_is_parallel(core_of(roster->state));
  for (size_t i = 0; i < 2; i++) {
    term inner = is_pair ? term_kid(location, i) : LOCATION_IDLE;
    if (is_interrupt) inner = is_pair == (i == 0) ? location : LOCATION_IDLE;
    roster_shares(arena, roster->kids[i], inner, moved ? term_kid(moved, i) : nullptr, out);
  }
}

void roster_components(struct arena *arena, const struct roster *roster, partaker_vec *out) {
  budget_descend((struct span){});
  if (!roster->kids[0]) VEC_PUSH(arena, out, (struct partaker){.component = roster});
  for (size_t i = 0; roster->kids[0] && i < 2; i++) roster_components(arena, roster->kids[i], out);
}
