/* The other parts are run each on its own, with no data: a rule counts as possible once each of its
 * parties has been in some state that offers it. That covers all that they can really do. A lock
 * that the waiting step holds is never offered, so what lies behind it stays out of reach. */
#include "reduce/outlook.h"

#include "base/effort.h"
#include "reduce/rivalry.h"

/* The same for each question: the cycle proviso relies on a chase always ending in one place. */
enum { MOST_EFFORT = 5000 };

enum role { ROLE_OUTSIDER, ROLE_READ, ROLE_CHANGED };

/* A stamp says in which search something last happened. */
struct port_view {
  uint64_t offered, taken;
  VEC(const struct offer *) waiting; /* of the search in which it was last offered */
};

struct part_view {
  enum role role;
  uint64_t *reached;
  struct port_view *ports;
};

struct local_state {
  uint32_t part, state;
};

struct outlook {
  struct arena *arena;
  struct coupling *coupling;
  bool ignores_outsiders;
  struct part_view *parts; /* null until the first search */
  VEC(struct local_state) pending;
  joint_vec rivals;
  uint64_t stamp;
  int64_t effort_left;
  /* Of the current search. */
  const struct configuration *at;
  const struct joint *joint;
  term guard;
};

struct outlook *outlook_new(struct arena *arena, struct coupling *coupling,
                            bool ignores_outsiders) {
  struct outlook *outlook = ARENA_NEW(arena, struct outlook);
  *outlook = (struct outlook){
      .arena = arena, .coupling = coupling, .ignores_outsiders = ignores_outsiders};
  return outlook;
}

static bool changes_nothing(const struct coupling *coupling, const struct configuration *at,
                            uint32_t part, const struct transition *move) {
  if (move->to != at->states[part]) return false;
  for (size_t i = 0; i < coupling_state(coupling, at, part)->variable_count; i++)
    if (move->values[i] != term_variable(i)) return false;
  return true;
}

bool joint_only_reads(const struct coupling *coupling, const struct configuration *at,
                      const struct joint *joint, size_t party) {
  return changes_nothing(coupling, at, joint->rule->parties[party].component,
                         joint->transitions[party]);
}

static void reach(struct outlook *outlook, uint32_t part, uint32_t state) {
  uint64_t *reached = &outlook->parts[part].reached[state];
  if (*reached == outlook->stamp) return;
  *reached = outlook->stamp;
  VEC_PUSH(outlook->arena, &outlook->pending, (struct local_state){part, state});
}

static void follow(struct outlook *outlook, uint32_t part, const struct offer *offer) {
  outlook->effort_left -= (int64_t)offer->count;
  for (size_t i = 0; i < offer->count; i++) reach(outlook, part, offer->transitions[i]->to);
}

static struct port_view *port_of(const struct outlook *outlook, const struct party *party) {
  return &outlook->parts[party->component].ports[party->port];
}

/* For a rule whose parties all belong to the waiting step, and so stay as they are. */
static bool has_no_rival(struct outlook *outlook, const struct rule *rule) {
  outlook->rivals.count = 0;
  joints_of_rule(outlook->coupling, outlook->arena, outlook->at, rule, &outlook->rivals);
  outlook->effort_left -= (int64_t)outlook->rivals.count;
  VEC_EACH (rival, &outlook->rivals) {
    if (*rival != outlook->joint &&
        !guards_exclude(outlook->guard, joint_enabled(outlook->coupling, outlook->at, *rival)))
      return false;
  }
  return true;
}

static bool leaves_alone(struct outlook *outlook, const struct party *party) {
  enum role role = outlook->parts[party->component].role;
  if (role != ROLE_READ) return role == ROLE_OUTSIDER;
  const struct offer *offer = coupling_offer(outlook->coupling, outlook->at, party);
  outlook->effort_left -= (int64_t)offer->count;
  for (size_t i = 0; i < offer->count; i++)
    if (!changes_nothing(outlook->coupling, outlook->at, party->component, offer->transitions[i]))
      return false;
  return true;
}

/* False if the rule has become possible and would disturb the step, or the effort is spent. */
static bool try_rule(struct outlook *outlook, const struct rule *rule) {
  const struct party *end = rule->parties + rule->party_count;
  if (--outlook->effort_left < 0) return false;
  for (const struct party *party = rule->parties; party < end; party++)
    if (port_of(outlook, party)->offered != outlook->stamp) return true;
  bool has_outsider = false;
  bool disturbs = false;
  for (const struct party *party = rule->parties; party < end; party++) {
    has_outsider |= outlook->parts[party->component].role == ROLE_OUTSIDER;
    disturbs |= !leaves_alone(outlook, party);
  }
  if (disturbs) return has_outsider ? outlook->ignores_outsiders : has_no_rival(outlook, rule);
  for (const struct party *party = rule->parties; party < end; party++) {
    struct port_view *port = port_of(outlook, party);
    port->taken = outlook->stamp;
    VEC_EACH (offer, &port->waiting) follow(outlook, party->component, *offer);
    port->waiting.count = 0;
  }
  return true;
}

static bool is_ruled_out(struct outlook *outlook, uint32_t part, struct offer *offer) {
  if (outlook->parts[part].role == ROLE_OUTSIDER) return false;
  term enabled = configuration_apply(outlook->coupling, outlook->at, part,
                                     offer_enabled(outlook->arena, offer));
  return enabled != outlook->guard && guards_exclude(outlook->guard, enabled);
}

static bool note_offer(struct outlook *outlook, uint32_t part, struct offer *offer) {
  if (is_ruled_out(outlook, part, offer)) return true;
  struct port_view *port = &outlook->parts[part].ports[offer->port];
  if (port->taken == outlook->stamp) {
    follow(outlook, part, offer);
    return true;
  }
  bool is_new = port->offered != outlook->stamp;
  if (is_new) port->waiting.count = 0;
  port->offered = outlook->stamp;
  VEC_PUSH(outlook->arena, &port->waiting, offer);
  if (!is_new) return true;
  VEC_EACH (rule, &outlook->coupling->rules[part][offer->port]) {
    if (!try_rule(outlook, *rule)) return false;
  }
  return true;
}

static void allocate_views(struct outlook *outlook) {
  size_t count = outlook->coupling->assembly->parts.count;
  outlook->parts = ARENA_ARRAY(outlook->arena, struct part_view, count);
  for (size_t i = 0; i < count; i++) {
    const struct part *part = coupling_part(outlook->coupling, i);
    outlook->parts[i].reached = ARENA_ARRAY(outlook->arena, uint64_t, part->graph->states.count);
    outlook->parts[i].ports = ARENA_ARRAY(outlook->arena, struct port_view, part->port_count);
  }
}

static bool search(struct outlook *outlook) {
  size_t count = outlook->coupling->assembly->parts.count;
  const struct rule *rule = outlook->joint->rule;
  outlook->stamp++;
  outlook->pending.count = 0;
  outlook->effort_left = MOST_EFFORT;
  for (size_t i = 0; i < count; i++) outlook->parts[i].role = ROLE_OUTSIDER;
  for (size_t i = 0; i < rule->party_count; i++) {
    uint32_t part = rule->parties[i].component;
    bool reads = joint_only_reads(outlook->coupling, outlook->at, outlook->joint, i);
    outlook->parts[part].role = reads ? ROLE_READ : ROLE_CHANGED;
    reach(outlook, part, outlook->at->states[part]);
  }
  for (uint32_t i = 0; i < count; i++) reach(outlook, i, outlook->at->states[i]);
  for (size_t i = 0; i < outlook->pending.count; i++) {
    struct local_state local = outlook->pending.items[i];
    VEC_EACH (offer, &coupling_part(outlook->coupling, local.part)->offers[local.state]) {
      if (--outlook->effort_left < 0 || !note_offer(outlook, local.part, offer)) return false;
    }
  }
  return true;
}

/* A shared variable stays in its state. Some other party must move on. */
static bool uses_variable(const struct configuration *at, const struct joint *joint) {
  size_t staying = 0;
  for (size_t i = 0; i < joint->rule->party_count; i++)
    staying += joint->transitions[i]->to == at->states[joint->rule->parties[i].component];
  return staying != 0 && staying != joint->rule->party_count;
}

bool outlook_is_clear(struct outlook *outlook, const struct configuration *at,
                      const struct joint *joint, term guard) {
  if (!uses_variable(at, joint)) return false;
  if (!outlook->parts) allocate_views(outlook);
  outlook->at = at;
  outlook->joint = joint;
  outlook->guard = guard;
  bool is_clear = search(outlook);
  effort_spend((uint64_t)(MOST_EFFORT - outlook->effort_left));
  return is_clear;
}
