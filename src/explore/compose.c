#include "explore/compose.h"

#include "base/budget.h"
#include "base/effort.h"
#include "explore/lts.h"
#include "graph/sort.h"

enum { ALWAYS_TRIED_STATES = 4096, SHARE_PAIRS_PER_EFFORT = 64 };

/* Some members together. Its labels are ports, and its taus need no joint. */
struct piece {
  struct arena *arena;
  struct lts lts; /* sorted */
  uint32_t port_count;
  term *errors;      /* for each state; null for most */
  number_vec joints; /* those that it takes part in, and some that have gone */
  term start;        /* of each of its members, if they are all alike; else null */
  uint32_t serial;   /* changes when it does */
  bool is_stale;     /* a joint of its has gone since it was minimised */
};

/* One with no shares has gone. */
struct tie {
  uint32_t label;
  VEC(struct share) shares;
};

struct composer {
  struct arena *arena;
  uint32_t piece_count, serials;
  struct piece *pieces; /* one with no states has gone */
  VEC(struct tie) ties;
  struct map refused;
  uint64_t effort;
};

/* How a joint uses the two pieces that are being merged. */
struct combination {
  uint32_t ports[2]; /* NO_NUMBER where it does not */
  bool is_heard;     /* some joint that uses them so is visible, or needs a third piece */
  uint32_t port;     /* that it becomes: the first combination that nothing outside tells from it */
  pair_vec uses;     /* the numbers of what its joints are outside the two */
};

struct merger {
  struct arena *arena;
  uint32_t numbers[2];
  const struct piece *sides[2];
  size_t *starts[2];
  pair_vec joints; /* each with its combination */
  VEC(struct combination) combinations;
  struct numbering outsides;
  number_vec *led[2]; /* for each port, the combinations in which it comes first */
  struct numbering states;
  struct piece result;
  uint32_t reachable;
};

static uint32_t port_in(const struct tie *tie, uint32_t piece) {
  VEC_EACH (share, &tie->shares)
    if (share->member == piece) return share->port;
  return NO_NUMBER;
}

/* The number of its label together with its other parties. */
static uint32_t outside_of(struct merger *merger, const struct tie *tie) {
  number_vec key = {};
  VEC_PUSH(merger->arena, &key, tie->label);
  VEC_EACH (share, &tie->shares) {
    if (share->member == merger->numbers[0] || share->member == merger->numbers[1]) continue;
    VEC_PUSH(merger->arena, &key, share->member);
    VEC_PUSH(merger->arena, &key, share->port);
  }
  return numbering_add(&merger->outsides, key.items, key.count * sizeof *key.items);
}

static void add_combination(struct merger *merger, struct numbering *known, const struct tie *tie,
                            uint32_t joint) {
  struct combination wanted = {
      .ports = {port_in(tie, merger->numbers[0]), port_in(tie, merger->numbers[1])}};
  uint32_t number = numbering_add(known, wanted.ports, sizeof wanted.ports);
  if (number == merger->combinations.count) {
    size_t leader = wanted.ports[0] == NO_NUMBER;
    VEC_PUSH(merger->arena, &merger->combinations, wanted);
    VEC_PUSH(merger->arena, &merger->led[leader][wanted.ports[leader]], number);
  }
  size_t inside = (size_t)(wanted.ports[0] != NO_NUMBER) + (wanted.ports[1] != NO_NUMBER);
  struct combination *combination = &merger->combinations.items[number];
  combination->is_heard |= tie->label != LABEL_TAU || tie->shares.count > inside;
  VEC_PUSH(merger->arena, &combination->uses, outside_of(merger, tie));
  VEC_PUSH(merger->arena, &merger->joints, pair_of(joint, number));
}

static void assign_ports(struct merger *merger) {
  struct numbering classes = {.arena = merger->arena};
  number_vec firsts = {};
  for (uint32_t number = 1; number < merger->combinations.count; number++) {
    struct combination *combination = &merger->combinations.items[number];
    pair_vec *uses = &combination->uses;
    pairs_sort(merger->arena, uses);
    uint32_t class = numbering_add(&classes, uses->items, uses->count * sizeof *uses->items);
    if (class == firsts.count) VEC_PUSH(merger->arena, &firsts, number);
    combination->port = combination->is_heard ? firsts.items[class] : PORT_TAU;
  }
}

static void find_combinations(const struct composer *composer, struct merger *merger) {
  struct numbering known = {.arena = merger->arena};
  numbering_add(&known, nullptr, 0);
  VEC_PUSH(merger->arena, &merger->combinations, (struct combination){});
  for (size_t side = 0; side < 2; side++) {
    merger->starts[side] = lts_index(merger->arena, &merger->sides[side]->lts);
    merger->led[side] = ARENA_ARRAY(merger->arena, number_vec, merger->sides[side]->port_count);
  }
  for (size_t side = 0; side < 2; side++)
    VEC_EACH (joint, &merger->sides[side]->joints) {
      const struct tie *tie = &composer->ties.items[*joint];
      if (tie->shares.count && (side == 0 || port_in(tie, merger->numbers[0]) == NO_NUMBER))
        add_combination(merger, &known, tie, *joint);
    }
  assign_ports(merger);
}

static void add_edge(struct merger *merger, uint32_t from, uint32_t combination,
                     const uint32_t to[2]) {
  uint32_t port = merger->combinations.items[combination].port;
  VEC_PUSH(merger->arena, &merger->result.lts.edges,
           (struct edge){from, port, numbering_add(&merger->states, to, 2 * sizeof *to)});
}

static void follow(struct merger *merger, uint32_t from, const uint32_t states[2], size_t side,
                   const struct edge *edge) {
  uint32_t to[2] = {states[0], states[1]};
  to[side] = edge->to;
  if (edge->label == PORT_TAU) add_edge(merger, from, PORT_TAU, to);
  VEC_EACH (combination, &merger->led[side][edge->label]) {
    uint32_t partner = side ? NO_NUMBER : merger->combinations.items[*combination].ports[1];
    if (partner == NO_NUMBER) {
      add_edge(merger, from, *combination, to);
      continue;
    }
    const struct edge *edges = merger->sides[1]->lts.edges.items;
    struct edge_range own = {merger->starts[1][states[1]], merger->starts[1][states[1] + 1]};
    struct edge_range range = edges_labelled(edges, own, partner);
    for (size_t i = range.first; i < range.end; i++)
      add_edge(merger, from, *combination, (uint32_t[]){to[0], edges[i].to});
  }
}

static term state_error(const struct merger *merger, uint32_t state) {
  const uint32_t *states = numbering_key(&merger->states, state, nullptr);
  term error = merger->sides[0]->errors[states[0]];
  return error ? error : merger->sides[1]->errors[states[1]];
}

static bool multiply(struct merger *merger, uint64_t most_states, uint64_t most_edges) {
  numbering_add(&merger->states, (uint32_t[]){0, 0}, 2 * sizeof(uint32_t));
  for (uint32_t from = 0; from < merger->states.keys.count; from++) {
    budget_poll();
    if (from > most_states || merger->result.lts.edges.count > most_edges) return false;
    const uint32_t *states = numbering_key(&merger->states, from, nullptr);
    for (size_t side = 0; side < 2 && !state_error(merger, from); side++)
      for (size_t i = merger->starts[side][states[side]];
           i < merger->starts[side][states[side] + 1]; i++) {
        effort_spend(10);
        follow(merger, from, states, side, &merger->sides[side]->lts.edges.items[i]);
      }
  }
  merger->reachable = merger->result.lts.state_count = (uint32_t)merger->states.keys.count;
  return true;
}

static void minimise(struct merger *merger) {
  struct piece *result = &merger->result;
  struct numbering errors = {.arena = merger->arena};
  uint32_t *kinds = ARENA_ARRAY(merger->arena, uint32_t, merger->reachable);
  for (uint32_t state = 0; state < merger->reachable; state++) {
    term error = state_error(merger, state);
    if (error) kinds[state] = 1 + numbering_add(&errors, &error, sizeof error);
  }
  struct partition partition;
  result->lts = lts_minimise(result->arena, &result->lts, kinds, &partition);
  result->port_count = (uint32_t)merger->combinations.count;
  result->errors = ARENA_ARRAY(result->arena, term, partition.block_count);
  for (uint32_t block = 0; block < partition.block_count; block++)
    result->errors[block] = state_error(merger, partition.bottom[block]);
}

/* The result takes the place of the first side. Joints that it never offers go. */
static void adopt(struct composer *composer, struct merger *merger) {
  struct piece *result = &merger->result;
  bool *is_offered = ARENA_ARRAY(merger->arena, bool, result->port_count);
  VEC_EACH (edge, &result->lts.edges) is_offered[edge->label] = true;
  VEC_EACH (use, &merger->joints) {
    struct tie *tie = &composer->ties.items[pair_high(*use)];
    uint32_t port = pair_low(*use);
    size_t kept = 0;
    VEC_EACH (share, &tie->shares) {
      if (share->member == merger->numbers[0] || share->member == merger->numbers[1]) continue;
      composer->pieces[share->member].is_stale |= !is_offered[port];
      tie->shares.items[kept++] = *share;
    }
    tie->shares.items[kept] = (struct share){merger->numbers[0], port, port};
    tie->shares.count = is_offered[port] ? kept + 1 : 0;
    if (is_offered[port]) VEC_PUSH(result->arena, &result->joints, pair_high(*use));
  }
  for (size_t side = 0; side < 2 && merger->numbers[side] != NO_NUMBER; side++) {
    arena_free(composer->pieces[merger->numbers[side]].arena);
    composer->pieces[merger->numbers[side]] = (struct piece){};
  }
  result->serial = composer->serials++;
  composer->pieces[merger->numbers[0]] = *result;
}

/* With NO_NUMBER as the second, it only minimises the first. */
static bool merge(struct composer *composer, uint32_t first, uint32_t second) {
  term no_error = nullptr;
  const struct piece nothing = {.lts.state_count = 1, .errors = &no_error};
  bool is_pair = second != NO_NUMBER;
  struct arena *arena = arena_new(composer->arena);
  struct merger merger = {
      .arena = arena,
      .numbers = {first, second},
      .sides = {&composer->pieces[first], is_pair ? &composer->pieces[second] : &nothing},
      .states.arena = arena,
      .outsides.arena = arena,
      .result.arena = arena_new(composer->arena)};
  uint64_t apart = (uint64_t)merger.sides[0]->lts.state_count + merger.sides[1]->lts.state_count;
  term start = merger.sides[0]->start;
  bool are_twins = start && start == merger.sides[1]->start;
  if (are_twins || !is_pair) merger.result.start = start;
  find_combinations(composer, &merger);
  bool pays = multiply(&merger, ALWAYS_TRIED_STATES + (are_twins ? 16 : 4) * apart,
                       is_pair ? composer->effort : UINT64_MAX);
  size_t spent = is_pair ? merger.result.lts.edges.count + merger.joints.count : 0;
  composer->effort -= spent < composer->effort ? spent : composer->effort;
  if (pays) minimise(&merger);
  uint32_t size = merger.result.lts.state_count;
  pays = pays &&
         (size <= apart || size <= merger.reachable / 2 || (are_twins && size < merger.reachable));
  if (pays)
    adopt(composer, &merger);
  else
    arena_free(merger.result.arena);
  arena_free(arena);
  return pays;
}

static void minimise_stale_pieces(struct composer *composer) {
  for (uint32_t piece = 0; piece < composer->piece_count; piece++)
    if (composer->pieces[piece].is_stale) merge(composer, piece, NO_NUMBER);
}

/* It seldom matters which of several copies of one process is in which state. */
static void merge_twins(struct composer *composer) {
  struct map heads = {.arena = composer->arena};
  for (uint32_t piece = 0; piece < composer->piece_count && composer->effort; piece++) {
    term start = composer->pieces[piece].start;
    uint32_t head = unboxed(map_get(&heads, start));
    if (head == NO_NUMBER || !merge(composer, head, piece)) map_put(&heads, start, boxed(piece));
  }
}

/* Tries the smallest pair that shares a tau. False if there is none left. */
static bool try_a_pair(struct composer *composer) {
  const struct piece *best[2] = {nullptr};
  uint64_t least = UINT64_MAX;
  VEC_EACH (tie, &composer->ties) {
    if (tie->label != LABEL_TAU || tie->shares.count != 2) continue;
    const struct piece *first = &composer->pieces[tie->shares.items[0].member];
    const struct piece *second = &composer->pieces[tie->shares.items[1].member];
    uint64_t size = (uint64_t)first->lts.state_count * second->lts.state_count;
    if (size >= least || map_get2(&composer->refused, boxed(first->serial), boxed(second->serial)))
      continue;
    least = size;
    best[0] = first;
    best[1] = second;
  }
  if (!best[0]) return false;
  composer->effort -= composer->effort < composer->ties.count / 64 ? 0 : composer->ties.count / 64;
  for (size_t side = 0; side < 2; side++)
    map_put2(&composer->refused, boxed(best[side]->serial), boxed(best[!side]->serial), composer);
  merge(composer, (uint32_t)(best[0] - composer->pieces), (uint32_t)(best[1] - composer->pieces));
  return true;
}

static void take_apart(struct composer *composer, const struct net *net, bool hides_all) {
  for (uint32_t member = 0; member < net->member_count; member++) {
    struct arena *arena = arena_new(composer->arena);
    uint32_t count = (uint32_t)net->members[member].table.rows.count;
    struct piece piece = {.arena = arena,
                          .lts = {count, net_edges(arena, net, member)},
                          .port_count = (uint32_t)net->members[member].ports.count,
                          .errors = ARENA_ARRAY(arena, term, count),
                          .start = net_row(net, member, 0)->state,
                          .is_stale = true};
    for (uint32_t state = 0; state < count; state++)
      if (row_is_error(net_row(net, member, state)))
        piece.errors[state] = net_row(net, member, state)->state;
    composer->pieces[member] = piece;
  }
  VEC_EACH (joint, &net->joints) {
    if (joint->open || joint->shares->port == PORT_TAU ||
        (joint->label == LABEL_TICK && !net_may_tick(net)))
      continue;
    struct tie tie = {.label = hides_all && joint->label != LABEL_TICK ? LABEL_TAU : joint->label};
    EACH_SHARE (share, joint) {
      struct piece *piece = &composer->pieces[share->member];
      VEC_PUSH(composer->arena, &tie.shares, *share);
      VEC_PUSH(piece->arena, &piece->joints, (uint32_t)composer->ties.count);
    }
    VEC_PUSH(composer->arena, &composer->ties, tie);
  }
}

static void install_piece(struct net *net, uint32_t member, const struct piece *piece) {
  while (net->members[member].ports.count < piece->port_count) net_add_port(net, member, nullptr);
  const size_t *starts = lts_index(piece->arena, &piece->lts);
  local_move_vec moves = {};
  for (uint32_t state = 0; state < piece->lts.state_count; state++) {
    table_add_row(&net->members[member].table, piece->errors[state]);
    moves.count = 0;
    for (size_t i = starts[state]; i < starts[state + 1]; i++) {
      const struct edge *edge = &piece->lts.edges.items[i];
      VEC_PUSH(piece->arena, &moves, (struct local_move){.port = edge->label, .target = edge->to});
    }
    if (!piece->errors[state]) net_fill_row(net, member, state, &moves);
  }
  net_add_solo(net, member, PORT_TAU, LABEL_TAU);
}

static struct net *put_together(struct arena *arena, const struct composer *composer) {
  uint32_t *members = ARENA_ARRAY(composer->arena, uint32_t, composer->piece_count);
  uint32_t count = 0;
  for (uint32_t piece = 0; piece < composer->piece_count; piece++)
    if (composer->pieces[piece].arena) members[piece] = count++;
  struct net *net = net_new(arena, count);
  for (uint32_t piece = 0; piece < composer->piece_count; piece++)
    if (composer->pieces[piece].arena) install_piece(net, members[piece], &composer->pieces[piece]);
  struct numbering known = {.arena = composer->arena};
  VEC_EACH (tie, &composer->ties) {
    if (!tie->shares.count) continue;
    VEC_EACH (share, &tie->shares)
      *share = (struct share){members[share->member], share->port, share->port};
    uint32_t key[2] = {tie->label, numbering_add(&known, tie->shares.items,
                                                 tie->shares.count * sizeof(struct share))};
    size_t seen = known.keys.count;
    if (numbering_add(&known, key, sizeof key) < seen) continue;
    net_anchor(net, net_add_joint(net, (struct joint){.label = tie->label,
                                                      .share_count = (uint32_t)tie->shares.count,
                                                      .shares = tie->shares.items}));
  }
  return net;
}

/* Each party to a joint goes through all the others. */
static bool is_too_entangled(const struct net *net, uint64_t effort) {
  uint64_t pairs = 0;
  VEC_EACH (joint, &net->joints)
    if (joint->label != LABEL_TICK || net_may_tick(net))
      pairs += (uint64_t)joint->share_count * joint->share_count;
  return pairs / SHARE_PAIRS_PER_EFFORT > effort;
}

struct net *net_compose(struct arena *arena, const struct net *net, bool hides_all,
                        uint64_t *effort) {
  if (is_too_entangled(net, *effort)) {
    *effort = 0;
    return nullptr;
  }
  struct arena *scratch = arena_new(arena);
  struct composer composer = {.arena = scratch,
                              .piece_count = net->member_count,
                              .pieces = ARENA_ARRAY(scratch, struct piece, net->member_count),
                              .refused.arena = scratch,
                              .effort = *effort};
  take_apart(&composer, net, hides_all);
  minimise_stale_pieces(&composer);
  merge_twins(&composer);
  do minimise_stale_pieces(&composer);
  while (composer.effort && try_a_pair(&composer));
  *effort = composer.effort;
  struct net *composed = put_together(arena, &composer);
  arena_free(scratch);
  return composed;
}
