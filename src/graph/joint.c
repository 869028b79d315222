#include "graph/joint.h"

#include "base/budget.h"
#include "base/effort.h"
#include "data/logic.h"
#include "data/solver.h"
#include "data/substitute.h"

static void index_rule(struct coupling *coupling, const struct rule *rule) {
  for (size_t i = 0; i < rule->party_count; i++) {
    const struct party *party = &rule->parties[i];
    VEC_PUSH(coupling->arena, &coupling->rules[party->component][party->port], rule);
  }
}

static void add_solo_rule(struct coupling *coupling, uint32_t part, uint32_t port, term event) {
  struct party *party = ARENA_NEW(coupling->arena, struct party);
  *party = (struct party){.component = part, .port = port};
  struct rule *rule = ARENA_NEW(coupling->arena, struct rule);
  *rule = (struct rule){.guard = TERM_TRUE, .event = event, .party_count = 1, .parties = party};
  index_rule(coupling, rule);
}

struct coupling *coupling_new(struct arena *arena, const struct assembly *assembly) {
  struct coupling *coupling = ARENA_NEW(arena, struct coupling);
  coupling->arena = arena;
  coupling->assembly = assembly;
  coupling->keys.arena = arena;
  coupling->rules = ARENA_ARRAY(arena, rule_list *, assembly->parts.count);
  for (uint32_t i = 0; i < assembly->parts.count; i++) {
    coupling->rules[i] = ARENA_ARRAY(arena, rule_list, assembly->parts.items[i]->port_count);
    add_solo_rule(coupling, i, PORT_INTERNAL, EVENT_TAU);
    add_solo_rule(coupling, i, PORT_TICK, assembly->is_parallel ? EVENT_TAU : EVENT_TICK);
  }
  VEC_EACH (rule, &assembly->rules) {
    index_rule(coupling, rule);
  }
  return coupling;
}

struct configuration configuration_copy(struct arena *arena, const struct coupling *coupling,
                                        const struct configuration *at) {
  size_t count = coupling->assembly->parts.count;
  return (struct configuration){ARENA_COPY(arena, uint32_t, at->states, count),
                                ARENA_COPY(arena, const term *, at->values, count)};
}

bool configuration_is_done(const struct coupling *coupling, const struct configuration *at) {
  for (size_t i = 0; i < coupling->assembly->parts.count; i++) {
    if (coupling_state(coupling, at, i)->kind != STATE_DONE) return false;
  }
  return true;
}

term configuration_apply(const struct coupling *coupling, const struct configuration *at,
                         size_t part, term t) {
  if (!term_has(t, TERM_HAS_VARIABLE)) return t;
  effort_spend(30);
  struct substitution values = {.variables = at->values[part],
                                .variable_count =
                                    coupling_state(coupling, at, part)->variable_count};
  return term_substitute(t, &values);
}

static const struct state *target_of(const struct coupling *coupling, const struct joint *joint,
                                     size_t party) {
  const struct part *part = coupling_part(coupling, joint->rule->parties[party].component);
  return &part->graph->states.items[joint->transitions[party]->to];
}

static bool is_quiet(const struct coupling *coupling, const struct configuration *at,
                     const struct joint *joint) {
  for (size_t i = 0; i < joint->rule->party_count; i++) {
    const struct state *source = coupling_state(coupling, at, joint->rule->parties[i].component);
    const struct state *target = target_of(coupling, joint, i);
    if (source->observation || target->observation) return false;
    if (target->kind == STATE_ERROR || target->kind == STATE_FRONTIER) return false;
  }
  return joint->label.event == EVENT_TAU && !joint->error;
}

static void add_party(const struct coupling *coupling, const struct configuration *at,
                      struct joint *joint, size_t index, struct draft *draft, term_vec *values) {
  const struct party *party = &joint->rule->parties[index];
  const struct transition *transition = joint->transitions[index];
  size_t count = coupling_state(coupling, at, party->component)->variable_count;
  term *variables = ARENA_ARRAY(draft->arena, term, count);
  for (size_t i = 0; i < count; i++) variables[i] = term_variable(joint->variable_count++);
  size_t carried_count = target_of(coupling, joint, index)->variable_count;
  term *carried = ARENA_COPY(draft->arena, term, transition->values, carried_count);
  term event = draft_add(draft, &transition->label, variables, count, carried, carried_count);
  if (party->event) draft_unify(draft, party->event, event);
  for (size_t i = 0; i < carried_count; i++) VEC_PUSH(draft->arena, values, carried[i]);
  joint->origin = origin_join(ORIGIN_TOGETHER, joint->origin, transition->origin);
}

/* A guard that is just one party's own has been looked at already. */
static bool is_refuted(const struct joint *joint) {
  if (joint->error || joint->label.guard == TERM_TRUE) return false;
  size_t guarded = 0;
  for (size_t i = 0; i < joint->rule->party_count; i++) {
    guarded += joint->transitions[i]->label.guard != TERM_TRUE;
  }
  if (guarded == 1 && joint->rule->hole_count == 0 && joint->rule->guard == TERM_TRUE) return false;
  return solver_refutes(label_facts(&joint->label));
}

static struct joint *work_out(const struct coupling *coupling, struct arena *scratch,
                              const struct configuration *at, struct joint joint) {
  const struct rule *rule = joint.rule;
  struct draft draft = draft_new(scratch);
  for (size_t i = 0; i < rule->hole_count; i++) draft_choose(&draft, "x", nullptr);
  term_vec values = {};
  for (size_t i = 0; i < rule->party_count; i++) {
    add_party(coupling, at, &joint, i, &draft, &values);
  }
  draft_require(&draft, rule->guard);
  if (!draft_finish(&draft, rule->event, values.items, values.count, &joint.label, &joint.error) ||
      is_refuted(&joint)) {
    return nullptr;
  }
  struct arena *arena = coupling->arena;
  joint.transitions =
      ARENA_COPY(arena, const struct transition *, joint.transitions, rule->party_count);
  joint.label.choices =
      ARENA_COPY(arena, struct choice, joint.label.choices, joint.label.choice_count);
  joint.values = ARENA_COPY(arena, term, values.items, values.count);
  joint.value_count = values.count;
  joint.is_quiet = is_quiet(coupling, at, &joint);
  return ARENA_COPY(arena, struct joint, &joint, 1);
}

/* Picks a transition for each party from `index` on. */
static void combine(struct coupling *coupling, struct arena *scratch,
                    const struct configuration *at, struct joint *blank, size_t index) {
  const struct rule *rule = blank->rule;
  if (index == rule->party_count) {
    budget_poll();
    effort_spend(200);
    struct joint *joint = work_out(coupling, scratch, at, *blank);
    if (joint) VEC_PUSH(coupling->arena, &coupling->joints, joint);
    return;
  }
  term wanted = rule->parties[index].event;
  const struct offer *offer = coupling_offer(coupling, at, &rule->parties[index]);
  for (size_t i = 0; i < offer->count; i++) {
    term event = offer->transitions[i]->label.event;
    unsigned vague = TERM_IS_OPEN | TERM_IS_DESCRIBED | TERM_IS_LAZY;
    if (wanted && wanted != event && !term_has(wanted, vague) && !term_has(event, vague)) continue;
    blank->transitions[index] = offer->transitions[i];
    combine(coupling, scratch, at, blank, index + 1);
  }
}

/* The coupling's key is a rule and then an offer for each party. */
static struct joint_range joints_of_key(struct coupling *coupling, struct arena *arena,
                                        const struct configuration *at, const struct rule *rule) {
  size_t bytes = (rule->party_count + 1) * sizeof(void *);
  uint32_t number = numbering_find(&coupling->keys, (const void *)coupling->key.items, bytes);
  if (number != NO_NUMBER) return coupling->ranges.items[number];
  struct arena *scratch = arena_new(arena);
  struct joint blank = {.rule = rule};
  blank.transitions = ARENA_ARRAY(scratch, const struct transition *, rule->party_count);
  struct joint_range range = {.first = coupling->joints.count};
  combine(coupling, scratch, at, &blank, 0);
  arena_free(scratch);
  range.count = coupling->joints.count - range.first;
  numbering_add(&coupling->keys, (const void *)coupling->key.items, bytes);
  VEC_PUSH(coupling->arena, &coupling->ranges, range);
  return range;
}

void joints_of_rule(struct coupling *coupling, struct arena *arena, const struct configuration *at,
                    const struct rule *rule, joint_vec *out) {
  VEC_RESERVE(coupling->arena, &coupling->key, rule->party_count + 1);
  coupling->key.items[0] = rule;
  for (size_t i = 0; i < rule->party_count; i++) {
    coupling->key.items[i + 1] = coupling_offer(coupling, at, &rule->parties[i]);
    if (!coupling->key.items[i + 1]) return;
  }
  struct joint_range range = joints_of_key(coupling, arena, at, rule);
  effort_spend(5 + range.count);
  for (size_t i = 0; i < range.count; i++)
    VEC_PUSH(arena, out, coupling->joints.items[range.first + i]);
}

static void joints_through(struct coupling *coupling, struct arena *arena,
                           const struct configuration *at, size_t part, bool only_as_first,
                           joint_vec *out) {
  VEC_EACH (offer, coupling_offers(coupling, at, part)) {
    effort_spend(coupling->rules[part][offer->port].count);
    VEC_EACH (rule, &coupling->rules[part][offer->port]) {
      if (only_as_first && (*rule)->parties[0].component != part) continue;
      joints_of_rule(coupling, arena, at, *rule, out);
    }
  }
}

void joints_of_part(struct coupling *coupling, struct arena *arena, const struct configuration *at,
                    size_t part, joint_vec *out) {
  joints_through(coupling, arena, at, part, false, out);
}

void joints_of_all(struct coupling *coupling, struct arena *arena, const struct configuration *at,
                   joint_vec *out) {
  for (size_t i = 0; i < coupling->assembly->parts.count; i++) {
    joints_through(coupling, arena, at, i, true, out);
  }
}

term joint_location(struct joint *joint) {
  if (joint->location) return joint->location;
  term location = joint->transitions[0]->location;
  for (size_t i = 1; i < joint->rule->party_count; i++) {
    location = location_union(location, joint->transitions[i]->location);
  }
  return joint->location = location;
}

/* Valid until the next call. */
static struct substitution gather(struct coupling *coupling, const struct configuration *at,
                                  const struct joint *joint) {
  term_vec *gathered = &coupling->gathered;
  gathered->count = 0;
  for (size_t i = 0; i < joint->rule->party_count; i++) {
    uint32_t part = joint->rule->parties[i].component;
    size_t count = coupling_state(coupling, at, part)->variable_count;
    for (size_t j = 0; j < count; j++) VEC_PUSH(coupling->arena, gathered, at->values[part][j]);
  }
  return (struct substitution){.variables = gathered->items, .variable_count = gathered->count};
}

term joint_enabled(struct coupling *coupling, const struct configuration *at, struct joint *joint) {
  if (!joint->enabled) joint->enabled = label_enabled(&joint->label);
  if (!term_has(joint->enabled, TERM_HAS_VARIABLE)) return joint->enabled;
  effort_spend(30);
  struct substitution values = gather(coupling, at, joint);
  return term_substitute(joint->enabled, &values);
}

static void move_parties(const struct coupling *coupling, struct configuration *at,
                         const struct joint *joint, const term *values) {
  for (size_t i = 0; i < joint->rule->party_count; i++) {
    uint32_t part = joint->rule->parties[i].component;
    at->states[part] = joint->transitions[i]->to;
    at->values[part] = values;
    values += target_of(coupling, joint, i)->variable_count;
  }
}

void joint_take(struct coupling *coupling, struct arena *arena, struct configuration *at,
                const struct joint *joint) {
  const term *values = joint->values;
  if (joint->variable_count != 0 && joint->value_count != 0) {
    term *assigned = ARENA_COPY(arena, term, values, joint->value_count);
    struct substitution old = gather(coupling, at, joint);
    terms_substitute(assigned, joint->value_count, &old);
    values = assigned;
  }
  move_parties(coupling, at, joint, values);
}

bool joint_fire(struct coupling *coupling, struct arena *arena, struct configuration *at,
                const struct joint *joint, term condition, struct label *label, term *error) {
  *label = joint->label;
  *error = nullptr;
  const term *values = joint->values;
  if (joint->variable_count != 0 || condition != TERM_TRUE) {
    term *assigned = ARENA_COPY(arena, term, values, joint->value_count);
    struct substitution old = gather(coupling, at, joint);
    struct draft draft = draft_new(arena);
    draft_require(&draft, condition);
    term event = draft_add(&draft, &joint->label, old.variables, old.variable_count, assigned,
                           joint->value_count);
    if (!draft_finish(&draft, event, assigned, joint->value_count, label, error)) return false;
    values = assigned;
  }
  if (joint->error) *error = joint->error;
  move_parties(coupling, at, joint, values);
  return true;
}
