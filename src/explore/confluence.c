#include "explore/confluence.h"

#include "base/budget.h"

enum { MOST_COMPARISONS = 20 * 1000 * 1000 };

struct member_facts {
  edge_vec edges;
  number_vec *uses; /* for each port, the joints that may fire by it */
  number_vec *rows; /* for each port, the rows that move by it */

  /* While cycles are sought, `edges` are those that may lie on one. */
  uint32_t *cyclic_uses; /* for each port, how many joints that may lie on one use it */
  bool *is_cyclic;       /* for each port */
  bool is_stale;
};

struct facts {
  struct arena *arena;
  const struct net *net;
  struct member_facts *members;
  number_vec taus; /* the joints that are taus and may fire; later, those that may lie on a cycle */
  struct map excuses;
  uint64_t comparisons;
};

static bool may_fire(const struct facts *facts, const struct joint *joint) {
  EACH_SHARE (share, joint)
    if (!facts->members[share->member].rows[share->port].count) return false;
  return true;
}

static struct facts gather_facts(const struct net *net) {
  struct arena *arena = arena_new(net->arena);
  struct facts facts = {arena, net, ARENA_ARRAY(arena, struct member_facts, net->member_count),
                        .excuses = {.arena = arena}};
  for (uint32_t number = 0; number < net->member_count; number++) {
    size_t port_count = net->members[number].ports.count;
    struct member_facts *member = &facts.members[number];
    *member = (struct member_facts){net_edges(arena, net, number),
                                    ARENA_ARRAY(arena, number_vec, port_count),
                                    ARENA_ARRAY(arena, number_vec, port_count),
                                    ARENA_ARRAY(arena, uint32_t, port_count),
                                    ARENA_ARRAY(arena, bool, port_count),
                                    true};
    VEC_EACH (edge, &member->edges) VEC_PUSH(arena, &member->rows[edge->label], edge->from);
  }
  for (uint32_t number = 0; number < net->joints.count; number++) {
    const struct joint *joint = &net->joints.items[number];
    if (!may_fire(&facts, joint)) continue;
    if (joint->label == LABEL_TAU) VEC_PUSH(arena, &facts.taus, number);
    EACH_SHARE (share, joint) {
      VEC_PUSH(arena, &facts.members[share->member].uses[share->port], number);
      facts.members[share->member].cyclic_uses[share->port] += joint->label == LABEL_TAU;
    }
  }
  return facts;
}

static void keep_cyclic_edges(struct facts *facts, uint32_t number) {
  struct member_facts *member = &facts->members[number];
  const struct member *original = &facts->net->members[number];
  struct arena *scratch = arena_new(facts->arena);
  edge_vec silent = {};
  VEC_EACH (edge, &member->edges)
    if (member->cyclic_uses[edge->label])
      VEC_PUSH(scratch, &silent, (struct edge){edge->from, LABEL_TAU, edge->to});
  struct strong_components components = strong_components_of(
      scratch, (uint32_t)original->table.rows.count, silent.items, silent.count, LABEL_TAU);
  memset(member->is_cyclic, 0, original->ports.count);
  size_t kept = 0;
  VEC_EACH (edge, &member->edges) {
    if (!member->cyclic_uses[edge->label] ||
        components.of_state[edge->from] != components.of_state[edge->to])
      continue;
    member->is_cyclic[edge->label] = true;
    member->edges.items[kept++] = *edge;
  }
  member->edges.count = kept;
  member->is_stale = false;
  arena_free(scratch);
}

static bool stays_cyclic(struct facts *facts, const struct joint *joint) {
  bool is_cyclic = true;
  EACH_SHARE (share, joint) is_cyclic &= facts->members[share->member].is_cyclic[share->port];
  if (is_cyclic) return true;
  EACH_SHARE (share, joint) {
    struct member_facts *member = &facts->members[share->member];
    member->is_stale |= !--member->cyclic_uses[share->port] && member->is_cyclic[share->port];
  }
  return false;
}

/* On a cycle of taus, each component that moves goes round a cycle of its own. So a local move on
 * none is on no global one, nor is a joint that needs such moves, and so on. */
static void rule_out_cycles(struct facts *facts) {
  size_t before;
  do {
    budget_poll();
    for (uint32_t member = 0; member < facts->net->member_count; member++)
      if (facts->members[member].is_stale) keep_cyclic_edges(facts, member);
    before = facts->taus.count;
    size_t kept = 0;
    VEC_EACH (joint, &facts->taus)
      if (stays_cyclic(facts, &facts->net->joints.items[*joint]))
        facts->taus.items[kept++] = *joint;
    facts->taus.count = kept;
  } while (facts->taus.count != before);
}

bool net_is_calm(const struct net *net) {
  struct facts facts = gather_facts(net);
  rule_out_cycles(&facts);
  arena_free(facts.arena);
  return !facts.taus.count;
}

static struct entry *moves_at(const struct facts *facts, uint32_t member, uint32_t state,
                              uint32_t port) {
  struct entry *entry = row_entry(net_row(facts->net, member, state), port);
  return entry && entry->count ? entry : nullptr;
}

static bool offered_together(struct facts *facts, uint32_t member, uint32_t port, uint32_t other) {
  VEC_EACH (state, &facts->members[member].rows[port]) {
    facts->comparisons++;
    if (moves_at(facts, member, *state, other)) return true;
  }
  return false;
}

/* Whether some component that both joints need is never ready for both. */
static bool exclude_each_other(struct facts *facts, const struct joint *first,
                               const struct joint *second) {
  EACH_SHARE (own, first)
    EACH_SHARE (other, second)
      if (own->member == other->member &&
          !offered_together(facts, own->member, own->port, other->port))
        return true;
  return false;
}

/* Whether the port cannot be used while `tau` is enabled. */
static bool is_shut_out(struct facts *facts, const struct joint *tau, uint32_t member,
                        uint32_t port) {
  const number_vec *uses = &facts->members[member].uses[port];
  uint32_t is_shut = unboxed(map_get2(&facts->excuses, tau, uses));
  if (is_shut != NO_NUMBER) return is_shut;
  is_shut = true;
  for (size_t i = 0; is_shut && i < uses->count; i++)
    is_shut = exclude_each_other(facts, tau, &facts->net->joints.items[uses->items[i]]);
  map_put2(&facts->excuses, tau, uses, boxed(is_shut));
  facts->comparisons += 32;
  return is_shut;
}

static bool leads_to(const struct entry *entry, uint32_t target) {
  for (uint32_t i = 0; entry && i < entry->count; i++)
    if (entry->moves[i].target == target) return true;
  return false;
}

/* Whether each of the other moves closes a diamond with the hasty one. */
static bool commutes(const struct facts *facts, uint32_t member, const struct entry *hasty,
                     const struct entry *other) {
  const struct entry *later = moves_at(facts, member, hasty->target, other->port);
  for (uint32_t i = 0; i < other->count; i++) {
    const struct entry *still = moves_at(facts, member, other->moves[i].target, hasty->port);
    if (!still || !still->is_hasty || !leads_to(later, still->target)) return false;
  }
  return true;
}

static bool stays_hasty(struct facts *facts, uint32_t member, const struct row *row,
                        const struct entry *hasty) {
  const struct joint *tau =
      &facts->net->joints.items[facts->members[member].uses[hasty->port].items[0]];
  for (const struct entry *other = row->entries; other < row->entries + row->slot_count; other++) {
    if (++facts->comparisons > MOST_COMPARISONS) return false;
    if (other != hasty && other->count && !commutes(facts, member, hasty, other) &&
        !is_shut_out(facts, tau, member, other->port))
      return false;
  }
  return true;
}

static struct entry *entry_of(const struct facts *facts, uint32_t member, const struct edge *edge) {
  return moves_at(facts, member, edge->from, edge->label);
}

/* Starts from every move that decides nothing, and keeps the largest set that commutes. */
static void mark_member(struct facts *facts, uint32_t number) {
  struct member_facts *member = &facts->members[number];
  VEC_EACH (edge, &member->edges) {
    struct entry *entry = entry_of(facts, number, edge);
    entry->is_hasty = entry->count == 1 && member->uses[edge->label].count == 1 &&
                      member->cyclic_uses[edge->label];
  }
  size_t before;
  do {
    budget_poll();
    before = member->edges.count;
    size_t kept = 0;
    VEC_EACH (edge, &member->edges) {
      struct entry *entry = entry_of(facts, number, edge);
      entry->is_hasty = entry->is_hasty &&
                        stays_hasty(facts, number, net_row(facts->net, number, edge->from), entry);
      if (entry->is_hasty) member->edges.items[kept++] = *edge;
    }
    member->edges.count = kept;
  } while (member->edges.count != before);
}

/* Any subset of the confluent taus may be taken first. */
static void break_cycles(struct facts *facts) {
  for (rule_out_cycles(facts); facts->taus.count; rule_out_cycles(facts)) {
    const struct share *share = facts->net->joints.items[facts->taus.items[0]].shares;
    struct member_facts *member = &facts->members[share->member];
    VEC_EACH (edge, &member->edges)
      if (edge->label == share->port) entry_of(facts, share->member, edge)->is_hasty = false;
    member->is_cyclic[share->port] = false;
  }
}

static bool has_hasty_move(const struct facts *facts, const struct share *share) {
  VEC_EACH (state, &facts->members[share->member].rows[share->port])
    if (moves_at(facts, share->member, *state, share->port)->is_hasty) return true;
  return false;
}

static void list_if_hasty(const struct facts *facts, struct net *net, uint32_t number) {
  const struct joint *joint = &net->joints.items[number];
  EACH_SHARE (share, joint)
    if (!has_hasty_move(facts, share)) return;
  net->has_haste = true;
  EACH_SHARE (share, joint)
    VEC_EACH (state, &facts->members[share->member].rows[share->port])
      if (moves_at(facts, share->member, *state, share->port)->is_hasty)
        VEC_PUSH(net->arena, &net_row(net, share->member, *state)->hasty_joints, number);
}

void net_mark_confluence(struct net *net) {
  struct facts facts = gather_facts(net);
  number_vec taus = {ARENA_COPY(facts.arena, uint32_t, facts.taus.items, facts.taus.count),
                     facts.taus.count, facts.taus.count};
  for (uint32_t member = 0; member < net->member_count; member++) mark_member(&facts, member);
  break_cycles(&facts);
  VEC_EACH (joint, &taus) list_if_hasty(&facts, net, *joint);
  arena_free(facts.arena);
}
