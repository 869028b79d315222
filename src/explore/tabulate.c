#include "explore/tabulate.h"

#include "base/budget.h"
#include "data/express.h"
#include "data/sketch.h"
#include "data/substitute.h"
#include "explore/carve.h"
#include "explore/preview.h"
#include "explore/sample.h"

enum { OPERATORS_PER_WORK = 16 };

static void add_termination(struct tabulator *tabulator) {
  struct net *net = tabulator->net;
  struct share *shares = ARENA_ARRAY(tabulator->scratch, struct share, net->member_count);
  for (uint32_t member = 0; member < net->member_count; member++)
    shares[member] = (struct share){member, PORT_DONE, PORT_DONE};
  struct joint joint = {.label = LABEL_TICK, .share_count = net->member_count, .shares = shares};
  net_anchor(net, net_add_joint(net, joint));
}

void tabulator_start(struct tabulator *tabulator, struct arena *arena) {
  const struct network *network = tabulator->network;
  uint32_t count = (uint32_t)network->components.count;
  tabulator->net = net_new(arena, count);
  tabulator->scratch = arena_new(arena);
  tabulator->wiring = wiring_new(arena, network);
  tabulator->ports.arena = tabulator->closed_joints.arena = arena;
  for (uint32_t member = 0; member < count; member++) {
    net_add_solo(tabulator->net, member, PORT_TAU, LABEL_TAU);
    net_add_solo(tabulator->net, member, PORT_TICK, network->is_parallel ? LABEL_TAU : LABEL_TICK);
  }
  if (network->is_parallel) add_termination(tabulator);
}

[[noreturn]] static void fail_endless(const struct tabulator *tabulator, uint32_t member,
                                      term state) {
  fail(FAILURE_LIMIT, process_span(state),
       "%s has more than %zu states of its own, and may have no end of them; --max-states raises "
       "the limit",
       tabulator->network->components.items[member].name, tabulator->most_rows);
}

uint32_t tabulator_row(struct tabulator *tabulator, uint32_t member, term process) {
  struct net *net = tabulator->net;
  struct table *table = &net->members[member].table;
  size_t known = table->rows.count;
  uint32_t state = table_row_of(table, tabulator->semantics, process);
  tabulator->work++;
  if (state < known) return state;
  struct row *row = &table->rows.items[state];
  if (state > tabulator->most_rows) fail_endless(tabulator, member, row->state);
  tabulator->work += process_bulk(row->state) / OPERATORS_PER_WORK;
  size_t width = process_width(row->state);
  size_t parts = width > 1 ? process_parts(row->state) : 1;
  row->leaves = width >= tabulator->leaving_width || parts >= tabulator->split_width;
  struct member *owner = &net->members[member];
  if (parts > 1 && !row->leaves) {
    owner->nested_rows++;
    if (parts > owner->most_parts) owner->most_parts = parts;
  }
  net->has_exits |= row->leaves;
  return state;
}

/* The port by which the open port `gate` accepts a closed event. */
static uint32_t accepting_port(struct tabulator *tabulator, uint32_t member, uint32_t gate,
                               term event) {
  const void *key = (const void *)((uintptr_t)member << 32 | gate);
  uint32_t port = unboxed(map_get2(&tabulator->ports, event, key));
  if (port != NO_NUMBER) return port;
  port = net_add_port(tabulator->net, member, event);
  tabulator->net->members[member].ports.items[port].gate = gate;
  map_put2(&tabulator->ports, event, key, boxed(port));
  return port;
}

/* `events` has one for each party, and is null if the joint stays open. */
static uint32_t add_joint(struct tabulator *tabulator, const struct rule *rule, struct joint joint,
                          const term *events) {
  struct share *shares = ARENA_ARRAY(tabulator->scratch, struct share, rule->party_count);
  for (size_t i = 0; i < rule->party_count; i++) {
    const struct party *party = &rule->parties[i];
    shares[i] = (struct share){party->component, party->port, party->port};
    term pattern = tabulator->net->members[party->component].ports.items[party->port].event;
    if (events && term_is_open(pattern))
      shares[i].port = accepting_port(tabulator, party->component, party->port, events[i]);
  }
  joint.shares = shares;
  joint.share_count = (uint32_t)rule->party_count;
  return net_add_joint(tabulator->net, joint);
}

/* What a rule says, side by side so that values can be put for its holes. */
enum { SAYS_EVENT, SAYS_HIDDEN, SAYS_PARTIES };

static term *rule_says(struct arena *arena, const struct rule *rule) {
  term *says = ARENA_ARRAY(arena, term, SAYS_PARTIES + rule->party_count);
  says[SAYS_EVENT] = rule->event;
  says[SAYS_HIDDEN] = rule->hidden ? rule->hidden : EVENT_TAU;
  for (size_t i = 0; i < rule->party_count; i++) says[SAYS_PARTIES + i] = rule->parties[i].event;
  return says;
}

static uint32_t add_closed_joint(struct tabulator *tabulator, const struct rule *rule,
                                 const term *says) {
  struct joint joint = {.hidden = says[SAYS_HIDDEN] == EVENT_TAU ? nullptr : says[SAYS_HIDDEN]};
  if (term_is_error(says[SAYS_EVENT]))
    joint.error = says[SAYS_EVENT];
  else
    joint.label = label_of(tabulator->labels, says[SAYS_EVENT]);
  return add_joint(tabulator, rule, joint, says + SAYS_PARTIES);
}

static uint32_t add_open_joint(struct tabulator *tabulator, const struct rule *rule) {
  struct rule *copy = ARENA_COPY(tabulator->net->arena, struct rule, rule, 1);
  copy->parties = ARENA_COPY(tabulator->net->arena, struct party, rule->parties, rule->party_count);
  struct joint joint = {.label = rule->event == EVENT_TAU ? LABEL_TAU : NO_NUMBER, .open = copy};
  return add_joint(tabulator, rule, joint, nullptr);
}

/* A process can look closed and still use a constant that was made symbolic. */
static void require_known(term t) {
  if (term_has(t, TERM_HAS_PARAMETER))
    fail(FAILURE_LIMIT, (struct span){}, "a search needs a value for each parameter in %s",
         term_brief(t));
}

static void add_rule(struct tabulator *tabulator, const struct rule *rule) {
  tabulator->work++;
  if (rule->guard == TERM_FALSE) return;
  require_known(rule->guard);
  term *says = rule_says(tabulator->scratch, rule);
  if (term_is_error(rule->guard)) says[SAYS_EVENT] = rule->guard;
  net_anchor(tabulator->net, rule->hole_count ? add_open_joint(tabulator, rule)
                                              : add_closed_joint(tabulator, rule, says));
}

/* The rules that a new port completes go to `rules`. */
static uint32_t port_for(struct tabulator *tabulator, uint32_t member, term pattern,
                         rule_vec *rules) {
  if (pattern == EVENT_TAU) return PORT_TAU;
  if (pattern == EVENT_TICK) return PORT_TICK;
  const void *key = (const void *)((uintptr_t)member << 32 | PORT_TAU);
  uint32_t port = unboxed(map_get2(&tabulator->ports, pattern, key));
  if (port != NO_NUMBER) return port;
  port = net_add_port(tabulator->net, member, pattern);
  map_put2(&tabulator->ports, pattern, key, boxed(port));
  wiring_add(tabulator->wiring, member, port, pattern, tabulator->scratch, rules);
  return port;
}

static void add_local_move(struct tabulator *tabulator, uint32_t member, uint32_t source,
                           uint32_t port, const struct move *move, local_move_vec *out) {
  term target = port == PORT_TICK ? process_constant(PROCESS_DONE) : move->target;
  uint32_t state = tabulator_row(tabulator, member, target);
  VEC_PUSH(tabulator->scratch, out,
           local_move_of(&tabulator->net->members[member].table, source, port, state, move));
}

static void add_open_move(struct tabulator *tabulator, uint32_t member, uint32_t state,
                          const struct move *move, rule_vec *rules) {
  struct net *net = tabulator->net;
  struct open_move open = {port_for(tabulator, member, port_of_event(move->label.event), rules),
                           *move};
  open.move.target = term_keep(move->target);
  open.move.label.choices =
      ARENA_COPY(net->arena, struct choice, move->label.choices, move->label.choice_count);
  struct row *row = net_row(net, member, state);
  VEC_PUSH(net->arena, &row->open_moves, open);
  struct entry *entry = row_entry(row, open.port);
  if (!entry) entry = net_add_gate(net, member, state, open.port, nullptr, 0);
  if (__builtin_add_overflow(entry->target, move_breadth(move), &entry->target))
    entry->target = UINT32_MAX;
}

static void tabulate_row(struct tabulator *tabulator, uint32_t member, uint32_t state) {
  struct net *net = tabulator->net;
  struct arena *scratch = tabulator->scratch;
  term process = net_row(net, member, state)->state;
  move_vec moves = process_sketched_moves(tabulator->semantics, scratch, process);
  move_vec closed = {};
  rule_vec rules = {};
  VEC_EACH (move, &moves) {
    require_known(move->label.guard);
    require_known(move->label.event);
    for (size_t i = 0; i < move->label.choice_count; i++)
      require_known(move->label.choices[i].domain);
    if (term_is_open(move->label.event))
      add_open_move(tabulator, member, state, move, &rules);
    else
      row_note_sample(net_row(net, member, state), move_spell(scratch, move, nullptr, &closed));
  }
  local_move_vec local = {};
  VEC_EACH (move, &closed) {
    budget_poll();
    add_local_move(tabulator, member, state, port_for(tabulator, member, move->label.event, &rules),
                   move, &local);
  }
  if (process_is(process, PROCESS_DONE))
    VEC_PUSH(scratch, &local, (struct local_move){.port = PORT_DONE, .target = state});
  net_fill_row(net, member, state, &local);
  VEC_EACH (rule, &rules) add_rule(tabulator, rule);
}

static void accept_event(struct tabulator *tabulator, uint32_t member, uint32_t state,
                         uint32_t number) {
  struct net *net = tabulator->net;
  const struct port *port = &net->members[member].ports.items[number];
  struct row *row = net_row(net, member, state);
  move_vec moves = {};
  VEC_EACH (open, &row->open_moves)
    if (open->port == port->gate)
      row_note_sample(row, move_spell(tabulator->scratch, &open->move, port->event, &moves));
  local_move_vec local = {};
  VEC_EACH (move, &moves) add_local_move(tabulator, member, state, number, move, &local);
  local_moves_sort(&local);
  row_add_entry(&net->members[member].table, net_row(net, member, state), number, local.items,
                local.count);
  tabulator->work++;
}

/* The move as the rule's party `share` makes it, with what the rule then says as its target. */
static bool move_in_rule(struct arena *arena, const struct rule *rule, uint32_t share, term demand,
                         struct move *move) {
  struct draft draft = draft_new(arena);
  term event = draft_add(&draft, &move->label, nullptr, 0, nullptr, 0);
  term *holes = ARENA_ARRAY(arena, term, rule->hole_count);
  for (size_t i = 0; i < rule->hole_count; i++) holes[i] = draft_choose(&draft, "x", nullptr);
  struct substitution fill = {.chosen = holes, .chosen_count = rule->hole_count};
  size_t count = SAYS_PARTIES + rule->party_count;
  term *says = rule_says(arena, rule);
  terms_substitute(says, count, &fill);
  draft_unify(&draft, says[SAYS_PARTIES + share], event);
  draft_require(&draft, term_substitute(rule->guard, &fill));
  if (demand && !term_is_error(says[SAYS_EVENT])) draft_unify(&draft, says[SAYS_EVENT], demand);
  term error;
  if (!draft_finish(&draft, event, says, count, &move->label, &error)) return false;
  move->target = error ? error : term_tuple(count, says);
  return true;
}

static uint32_t instance_joint(struct tabulator *tabulator, const struct rule *rule, term says) {
  uint32_t joint = unboxed(map_get2(&tabulator->closed_joints, rule, says));
  tabulator->work++;
  if (joint != NO_NUMBER) return joint;
  joint = term_is_error(says) ? add_joint(tabulator, rule, (struct joint){.error = says}, nullptr)
                              : add_closed_joint(tabulator, rule, term_kids(says));
  map_put2(&tabulator->closed_joints, rule, says, boxed(joint));
  return joint;
}

static void instantiate(struct tabulator *tabulator, struct instance_key key) {
  struct net *net = tabulator->net;
  struct arena *scratch = tabulator->scratch;
  const struct rule *rule = net->joints.items[key.joint].open;
  const struct party *party = &rule->parties[key.share];
  term demand = key.demand == LABEL_TAU ? nullptr : label_event(tabulator->labels, key.demand);
  struct instances instances = {};
  move_vec moves = {};
  VEC_EACH (open, &net_row(net, party->component, key.state)->open_moves) {
    struct move move = open->move;
    if (open->port != party->port || !move_in_rule(scratch, rule, key.share, nullptr, &move))
      continue;
    term sampled = move_spell(scratch, &move, nullptr, &moves);
    if (!sampled) continue;
    instances.sampled = sampled;
    move = open->move;
    if (demand && move_in_rule(scratch, rule, key.share, demand, &move))
      instances.beyond_demand |= move_spell(scratch, &move, nullptr, &moves) != nullptr;
  }
  if (demand && !instances.sampled) preview_note_waste();
  struct map seen = {.arena = scratch};
  VEC_EACH (move, &moves) {
    budget_poll();
    if (map_get(&seen, move->target)) continue;
    map_put(&seen, move->target, move);
    VEC_PUSH(net->arena, &instances.joints, instance_joint(tabulator, rule, move->target));
  }
  VEC_PUSH(net->arena, &net->instances, instances);
  numbering_add(&net->instance_keys, &key, sizeof key);
}

void tabulator_serve(struct tabulator *tabulator, struct need need, uint32_t demand) {
  struct net *net = tabulator->net;
  arena_clear(tabulator->scratch);
  if (need.kind == NEED_INSTANCES) {
    struct instance_key key = instance_key_of(net, need.subject, need.part, need.state, demand);
    if (numbering_find(&net->instance_keys, &key, sizeof key) == NO_NUMBER)
      instantiate(tabulator, key);
    return;
  }
  const struct row *row = net_row(net, need.part, need.state);
  if (need.kind == NEED_ROW && !row->is_ready) tabulate_row(tabulator, need.part, need.state);
  if (need.kind == NEED_ACCEPT && !row_entry(row, need.subject))
    accept_event(tabulator, need.part, need.state, need.subject);
}
