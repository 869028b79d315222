#include "reduce/rivalry.h"

#include "base/effort.h"
#include "data/logic.h"
#include "data/solver.h"

/* Bounds the cost of a step, whatever the size of the network. */
enum { MOST_BYSTANDERS = 8 };

struct inquiry {
  const struct configuration *at;
  const struct joint *joint;
  term guard;
  size_t most_members;
};

struct circle circle_new(struct arena *arena, struct coupling *coupling,
                         const struct reduction *reduction) {
  return (struct circle){
      .arena = arena,
      .coupling = coupling,
      .outlook = outlook_new(arena, coupling, reduction_weakens(reduction, LAW_SHARING)),
      .ignores_outsiders = reduction_weakens(reduction, LAW_CONFLUENCE),
      .is_member = ARENA_ARRAY(arena, bool, coupling->assembly->parts.count)};
}

bool guards_exclude(term first, term second) {
  if (first == TERM_FALSE || second == TERM_FALSE) return true;
  if (first == TERM_TRUE || second == TERM_TRUE) return false;
  term both = logic_and(first, second);
  return both == TERM_FALSE || (!term_has(both, TERM_HAS_ERROR) && solver_refutes(both));
}

static void admit(struct circle *circle, uint32_t part) {
  if (circle->is_member[part]) return;
  circle->is_member[part] = true;
  VEC_PUSH(circle->arena, &circle->members, part);
}

static void admit_parties(struct circle *circle, const struct rule *rule) {
  for (size_t i = 0; i < rule->party_count; i++) admit(circle, rule->parties[i].component);
}

/* A party that offers nothing for the rule, from the circle if there is one. */
static const struct party *absentee(const struct circle *circle, const struct configuration *at,
                                    const struct rule *rule) {
  const struct party *outsider = nullptr;
  for (const struct party *party = rule->parties; party < rule->parties + rule->party_count;
       party++) {
    if (coupling_offer(circle->coupling, at, party)) continue;
    if (circle->is_member[party->component]) return party;
    if (!outsider) outsider = party;
  }
  return outsider;
}

static enum rivalry rivalry_of_rule(struct circle *circle, const struct inquiry *inquiry,
                                    const struct rule *rule) {
  circle->scrutiny++;
  effort_spend(5);
  const struct party *absent = absentee(circle, inquiry->at, rule);
  if (absent) {
    if (!circle->ignores_outsiders) admit(circle, absent->component);
    return RIVALRY_NONE;
  }
  /* Even if no joint is enabled now, a party that moved on could make one so. */
  admit_parties(circle, rule);
  circle->joints.count = 0;
  joints_of_rule(circle->coupling, circle->arena, inquiry->at, rule, &circle->joints);
  circle->scrutiny += circle->joints.count;
  enum rivalry worst = RIVALRY_NONE;
  VEC_EACH (rival, &circle->joints) {
    if (*rival == inquiry->joint) continue;
    term enabled = joint_enabled(circle->coupling, inquiry->at, *rival);
    if (guards_exclude(inquiry->guard, enabled)) continue;
    if (!(*rival)->is_quiet) return RIVALRY_OPEN;
    worst = RIVALRY_INTERNAL;
  }
  return worst;
}

static enum rivalry rivalry_of_part(struct circle *circle, const struct inquiry *inquiry,
                                    uint32_t part, enum rivalry tolerated) {
  struct coupling *coupling = circle->coupling;
  enum rivalry worst = RIVALRY_NONE;
  VEC_EACH (offer, coupling_offers(coupling, inquiry->at, part)) {
    circle->scrutiny++;
    term enabled =
        configuration_apply(coupling, inquiry->at, part, offer_enabled(circle->arena, offer));
    if (enabled != inquiry->guard && guards_exclude(inquiry->guard, enabled)) continue;
    VEC_EACH (rule, &coupling->rules[part][offer->port]) {
      enum rivalry rivalry = rivalry_of_rule(circle, inquiry, *rule);
      if (rivalry > tolerated || circle->members.count > inquiry->most_members) return RIVALRY_OPEN;
      if (rivalry > worst) worst = rivalry;
    }
  }
  return worst;
}

static void dismiss_all(struct circle *circle) {
  VEC_EACH (member, &circle->members) circle->is_member[*member] = false;
  circle->members.count = 0;
}

static bool close_by_outlook(struct circle *circle, const struct configuration *at,
                             const struct joint *joint, term guard) {
  if (joint->label.choice_count != 0 || !outlook_is_clear(circle->outlook, at, joint, guard))
    return false;
  dismiss_all(circle);
  circle->closed_by = LAW_SHARING;
  for (size_t i = 0; i < joint->rule->party_count; i++)
    if (!joint_only_reads(circle->coupling, at, joint, i))
      admit(circle, joint->rule->parties[i].component);
  return true;
}

enum rivalry circle_close(struct circle *circle, const struct configuration *at,
                          const struct joint *joint, term guard, enum rivalry tolerated) {
  dismiss_all(circle);
  admit_parties(circle, joint->rule);
  circle->closed_by = LAW_CONFLUENCE;
  struct inquiry inquiry = {at, joint, guard, circle->members.count + MOST_BYSTANDERS};
  enum rivalry worst = joint->label.choice_count == 0 ? RIVALRY_NONE : RIVALRY_INTERNAL;
  for (size_t i = 0; i < circle->members.count && worst <= tolerated; i++) {
    enum rivalry rivalry = rivalry_of_part(circle, &inquiry, circle->members.items[i], tolerated);
    if (rivalry > worst) worst = rivalry;
  }
  if (worst <= tolerated) return worst;
  return tolerated == RIVALRY_NONE && close_by_outlook(circle, at, joint, guard) ? RIVALRY_NONE
                                                                                 : RIVALRY_OPEN;
}

size_t circle_share(const struct circle *circle, const struct joint *joint) {
  size_t share = 0;
  for (size_t i = 0; i < joint->rule->party_count; i++) {
    share += circle->is_member[joint->rule->parties[i].component];
  }
  return share;
}
