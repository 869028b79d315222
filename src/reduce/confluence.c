#include "reduce/confluence.h"

#include "base/budget.h"
#include "base/effort.h"
#include "data/logic.h"
#include "reduce/absorb.h"
#include "reduce/proviso.h"
#include "reduce/rivalry.h"

enum {
  MOST_PASSES = 5, /* each time that a variable leaves the keys, the product is built again */
  /* These keep the cost of a state with very many moves linear. */
  WIDEST_CHASED = 1024,
  LEAST_SCRUTINY = 20000,
  SCRUTINY_PER_STEP = 64,
};

struct spot {
  uint64_t last_chase;
  bool is_surveyed;
  rule_list silent_rules; /* those that give a tau, and for which the part is ready here */
};

struct confluence {
  struct arena *arena;
  struct coupling *coupling;
  struct keying *keying;
  const struct product_options *options;
  struct circle circle;
  struct proviso *proviso;
  uint64_t chase;      /* counts the chases */
  struct spot **spots; /* by part and state */
  number_vec stirred;
  joint_vec candidates;
};

static unsigned law_bit(enum law law) { return 1U << law; }

/* Chasing: an unrivalled step with no guard is folded into the transition that enables it. */

static void stir_parties(struct confluence *confluence, const struct joint *joint) {
  for (size_t i = 0; i < joint->rule->party_count; i++) {
    VEC_PUSH(confluence->arena, &confluence->stirred, joint->rule->parties[i].component);
  }
}

/* A chase ends because each of its steps takes some part where it has not yet been. */
static bool breaks_ground(const struct confluence *confluence, const struct configuration *at,
                          const struct joint *joint) {
  for (size_t i = 0; i < joint->rule->party_count; i++) {
    uint32_t part = joint->rule->parties[i].component;
    uint32_t to = joint->transitions[i]->to;
    if (to != at->states[part] && confluence->spots[part][to].last_chase != confluence->chase)
      return true;
  }
  return false;
}

static const rule_list *silent_rules(struct confluence *confluence, const struct configuration *at,
                                     uint32_t part) {
  struct spot *spot = &confluence->spots[part][at->states[part]];
  if (spot->is_surveyed) return &spot->silent_rules;
  spot->is_surveyed = true;
  size_t width = 0;
  VEC_EACH (offer, coupling_offers(confluence->coupling, at, part)) {
    VEC_EACH (rule, &confluence->coupling->rules[part][offer->port]) {
      if ((*rule)->event != EVENT_TAU) continue;
      VEC_PUSH(confluence->arena, &spot->silent_rules, *rule);
      width += offer->count;
    }
  }
  if (width > WIDEST_CHASED) spot->silent_rules.count = 0;
  return &spot->silent_rules;
}

static struct joint *next_in_chase(struct confluence *confluence, const struct configuration *at,
                                   uint32_t part) {
  confluence->candidates.count = 0;
  const rule_list *rules = silent_rules(confluence, at, part);
  effort_spend(rules->count);
  VEC_EACH (rule, rules)
    joints_of_rule(confluence->coupling, confluence->arena, at, *rule, &confluence->candidates);
  VEC_EACH (candidate, &confluence->candidates) {
    struct joint *joint = *candidate;
    if (joint->is_quiet && joint->label.choice_count == 0 && breaks_ground(confluence, at, joint) &&
        joint_enabled(confluence->coupling, at, joint) == TERM_TRUE) {
      /* Other enabled candidates are rivals of this one, or else readers, who can wait. */
      enum rivalry rivalry = circle_close(&confluence->circle, at, joint, TERM_TRUE, RIVALRY_NONE);
      return rivalry == RIVALRY_NONE ? joint : nullptr;
    }
  }
  return nullptr;
}

static void advance(void *data, struct arena *scratch, struct configuration *at,
                    const struct joint *cause, const struct origin **origin) {
  struct confluence *confluence = data;
  confluence->chase++;
  confluence->stirred.count = 0;
  if (cause) stir_parties(confluence, cause);
  for (uint32_t i = 0; !cause && i < confluence->coupling->assembly->parts.count; i++) {
    VEC_PUSH(confluence->arena, &confluence->stirred, i);
  }
  for (size_t next = 0; next < confluence->stirred.count; next++) {
    struct joint *joint = next_in_chase(confluence, at, confluence->stirred.items[next]);
    if (!joint) continue;
    for (size_t i = 0; i < joint->rule->party_count; i++) {
      uint32_t part = joint->rule->parties[i].component;
      confluence->spots[part][at->states[part]].last_chase = confluence->chase;
    }
    joint_take(confluence->coupling, scratch, at, joint);
    joint->marks |= law_bit(confluence->circle.closed_by);
    if (origin) *origin = origin_join(ORIGIN_THEN, *origin, joint->origin);
    stir_parties(confluence, joint);
  }
}

/* Selecting: in a state that is built, a step that goes first narrows the guards of the others. */

struct selection {
  struct confluence *confluence;
  struct arena *scratch;
  const struct configuration *at;
  step_vec *steps;
  term *guards;  /* when each quiet step is enabled; null for one that cannot go first */
  bool *is_kept; /* it belongs to a circle that goes first, so no later one may narrow it */
  term absorbed; /* where a step has been absorbed */
};

/* The count of the circle's scrutiny at which one pass over the steps gives up. */
static uint64_t scrutiny_limit(const struct selection *selection) {
  return selection->confluence->circle.scrutiny + LEAST_SCRUTINY +
         SCRUTINY_PER_STEP * selection->steps->count;
}

static uint32_t state_at(const struct confluence *confluence, const struct configuration *at) {
  size_t bytes = 0;
  const void *key = keying_pack(confluence->keying, at, &bytes);
  return proviso_state(confluence->proviso, key, bytes);
}

static bool closes_no_cycle(const struct selection *selection, const struct step *step) {
  struct confluence *confluence = selection->confluence;
  struct arena *scratch = selection->scratch;
  struct configuration target = configuration_copy(scratch, confluence->coupling, selection->at);
  struct label label;
  term error = nullptr;
  if (!joint_fire(confluence->coupling, scratch, &target, step->joint, step->condition, &label,
                  &error) ||
      error) {
    return false;
  }
  advance(confluence, scratch, &target, step->joint, nullptr);
  uint32_t source = state_at(confluence, selection->at);
  return proviso_allows(confluence->proviso, source, state_at(confluence, &target));
}

static bool has_outsiders(const struct selection *selection) {
  for (size_t i = 0; i < selection->steps->count; i++) {
    const struct step *step = &selection->steps->items[i];
    if (step->condition != TERM_FALSE && !selection->is_kept[i] &&
        circle_share(&selection->confluence->circle, step->joint) == 0) {
      return true;
    }
  }
  return false;
}

/* True if it leaves nothing for later steps to go before. */
static bool put_first(struct selection *selection, size_t index, enum rivalry tolerated) {
  struct circle *circle = &selection->confluence->circle;
  const struct step *first = &selection->steps->items[index];
  term guard = selection->guards[index];
  if (circle_close(circle, selection->at, first->joint, guard, tolerated) == RIVALRY_OPEN ||
      !has_outsiders(selection) || !closes_no_cycle(selection, first)) {
    return false;
  }
  /* The chase has used the circle since. */
  if (circle_close(circle, selection->at, first->joint, guard, tolerated) == RIVALRY_OPEN)
    return false;
  selection->is_kept[index] = true;
  term elsewhere = logic_not(guard);
  for (size_t i = 0; i < selection->steps->count; i++) {
    struct step *step = &selection->steps->items[i];
    size_t share = circle_share(circle, step->joint);
    if (share == step->joint->rule->party_count && step->joint->is_quiet) {
      selection->is_kept[i] = true;
    } else if (share == 0 && !selection->is_kept[i]) {
      step->condition = logic_and(step->condition, elsewhere);
    }
  }
  first->joint->marks |= law_bit(circle->closed_by);
  selection->guards[index] = nullptr;
  return guard == TERM_TRUE;
}

static bool put_some_first(struct selection *selection, bool unguarded, enum rivalry tolerated) {
  uint64_t limit = scrutiny_limit(selection);
  for (size_t i = 0; i < selection->steps->count; i++) {
    budget_poll();
    if (selection->confluence->circle.scrutiny > limit) break;
    term guard = selection->guards[i];
    if (guard && (guard == TERM_TRUE) == unguarded && put_first(selection, i, tolerated)) {
      return true;
    }
  }
  return false;
}

/* Two steps that can each wait may not both: together they could enable something. */
static void absorb_some(struct selection *selection) {
  struct confluence *confluence = selection->confluence;
  uint64_t limit = scrutiny_limit(selection);
  for (size_t i = 0; i < selection->steps->count && confluence->circle.scrutiny <= limit; i++) {
    struct step *step = &selection->steps->items[i];
    term guard = selection->guards[i];
    if (!guard || guard == TERM_TRUE || !guards_exclude(selection->absorbed, guard) ||
        circle_close(&confluence->circle, selection->at, step->joint, guard, RIVALRY_NONE) !=
            RIVALRY_NONE) {
      continue;
    }
    if (reduction_weakens(confluence->options->reduction, LAW_ABSORB) ||
        joint_is_absorbed(confluence->coupling, selection->scratch, selection->at, step->joint,
                          guard)) {
      step->condition = TERM_FALSE;
      step->joint->marks |= law_bit(LAW_ABSORB);
      selection->guards[i] = nullptr;
      selection->absorbed = logic_or(selection->absorbed, guard);
    }
  }
}

/* A guard about chosen values would put a quantifier into the guards that it narrows. */
static term guard_to_go_first(const struct selection *selection, struct joint *joint) {
  if (!joint->is_quiet) return nullptr;
  term guard = joint_enabled(selection->confluence->coupling, selection->at, joint);
  if (guard == TERM_FALSE || term_has(guard, TERM_HAS_ERROR)) return nullptr;
  return guard == TERM_TRUE || joint->label.choice_count == 0 ? guard : nullptr;
}

static void select_steps(void *data, struct arena *scratch, const struct configuration *at,
                         step_vec *steps) {
  struct selection selection = {.confluence = data,
                                .scratch = scratch,
                                .at = at,
                                .steps = steps,
                                .guards = ARENA_ARRAY(scratch, term, steps->count),
                                .is_kept = ARENA_ARRAY(scratch, bool, steps->count),
                                .absorbed = TERM_FALSE};
  for (size_t i = 0; i < steps->count; i++) {
    selection.guards[i] = guard_to_go_first(&selection, steps->items[i].joint);
  }
  if (put_some_first(&selection, true, RIVALRY_NONE)) return;
  absorb_some(&selection);
  put_some_first(&selection, false, RIVALRY_NONE);
  /* A choice needs all its branches, and the absorbed step might be one. */
  if (selection.confluence->options->hastens_choices && selection.absorbed == TERM_FALSE) {
    put_some_first(&selection, true, RIVALRY_INTERNAL);
  }
}

static void render_account(const struct coupling *coupling, struct account *account) {
  VEC_EACH (joint, &coupling->joints) {
    for (enum law law = 0; law < LAW_TOTAL; law++) {
      if ((*joint)->marks & law_bit(law)) account_note(account, law, (*joint)->origin, 0);
    }
  }
}

static struct graph *build_once(struct arena *parent, struct coupling *coupling,
                                struct keying *keying, const struct product_options *options) {
  struct arena *arena = arena_new(coupling->arena);
  size_t part_count = coupling->assembly->parts.count;
  struct confluence confluence = {.arena = arena,
                                  .coupling = coupling,
                                  .keying = keying,
                                  .options = options,
                                  .circle = circle_new(arena, coupling, options->reduction),
                                  .proviso = proviso_new(arena),
                                  .spots = ARENA_ARRAY(arena, struct spot *, part_count)};
  for (size_t i = 0; i < part_count; i++) {
    size_t state_count = coupling_part(coupling, i)->graph->states.count;
    confluence.spots[i] = ARENA_ARRAY(arena, struct spot, state_count);
  }
  struct steering steering = {select_steps, advance, &confluence};
  bool reduces = options->reduction->fidelity != KEEP_EVERYTHING && part_count > 1;
  struct graph *graph = graph_product(parent, coupling, keying, reduces ? &steering : nullptr,
                                      options->most_states, options->depth);
  arena_free(arena);
  return graph;
}

struct graph *confluent_product(struct arena *parent, const struct assembly *assembly,
                                const struct product_options *options) {
  struct arena *arena = arena_new(parent);
  struct coupling *coupling = coupling_new(arena, assembly);
  struct keying *keying = keying_new(arena, assembly, options->spells_out);
  struct graph *graph = nullptr;
  for (unsigned pass = 0; pass < MOST_PASSES; pass++) {
    graph = build_once(parent, coupling, keying, options);
    if (!keying_take_change(keying)) break;
    if (graph) arena_free(graph->arena);
    graph = nullptr;
  }
  if (graph) render_account(coupling, options->reduction->account);
  arena_free(arena);
  return graph;
}
