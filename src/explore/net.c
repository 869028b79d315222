#include "explore/net.h"

#include "graph/sort.h"

struct net *net_new(struct arena *arena, uint32_t member_count) {
  struct net *net = ARENA_NEW(arena, struct net);
  net->arena = net->instance_keys.arena = arena;
  net->member_count = member_count;
  net->members = ARENA_ARRAY(arena, struct member, member_count);
  for (uint32_t member = 0; member < member_count; member++) {
    net->members[member].table = table_new(arena);
    net_add_port(net, member, EVENT_TAU);
    net_add_port(net, member, EVENT_TICK);
    net_add_port(net, member, EVENT_TICK);
  }
  return net;
}

uint32_t net_add_port(struct net *net, uint32_t member, term event) {
  VEC_PUSH(net->arena, &net->members[member].ports, (struct port){.event = event});
  return (uint32_t)net->members[member].ports.count - 1;
}

uint32_t net_add_joint(struct net *net, struct joint joint) {
  joint.shares = ARENA_COPY(net->arena, struct share, joint.shares, joint.share_count);
  if (joint.label == LABEL_TICK) VEC_PUSH(net->arena, &net->ticks, (uint32_t)net->joints.count);
  VEC_PUSH(net->arena, &net->joints, joint);
  return (uint32_t)net->joints.count - 1;
}

static struct port *gate_of(const struct net *net, const struct share *share) {
  return &net->members[share->member].ports.items[share->gate];
}

/* A party that offers few moves at a time, on a port that few joints use, is the likeliest to say
 * no. */
static const struct share *choosiest(const struct net *net, const struct joint *joint,
                                     const struct share *except) {
  const struct share *best = nullptr;
  uint64_t least = UINT64_MAX;
  EACH_SHARE (share, joint) {
    const struct port *gate = gate_of(net, share);
    uint64_t cost = (uint64_t)gate->breadth + gate->anchored.count;
    if (share->port != share->gate) cost += UINT32_MAX;
    if (share == except || cost >= least) continue;
    best = share;
    least = cost;
  }
  return best;
}

static void list_joint(struct net *net, uint32_t member, uint32_t state, uint32_t number) {
  const struct joint *joint = &net->joints.items[number];
  const struct share *own = joint->shares;
  while (own->member != member) own++;
  const struct share *partner = joint->share_count > 1 ? choosiest(net, joint, own) : own;
  VEC_PUSH(net->arena, &net_row(net, member, state)->anchors,
           (struct anchor){number, partner->member, partner->gate});
}

void net_anchor(struct net *net, uint32_t joint) {
  const struct share *share = choosiest(net, &net->joints.items[joint], nullptr);
  struct port *gate = gate_of(net, share);
  VEC_PUSH(net->arena, &gate->anchored, joint);
  VEC_EACH (holder, &gate->holders) list_joint(net, share->member, *holder, joint);
}

void net_add_solo(struct net *net, uint32_t member, uint32_t port, uint32_t label) {
  struct share share = {member, port, port};
  net_anchor(
      net, net_add_joint(net, (struct joint){.label = label, .share_count = 1, .shares = &share}));
}

struct entry *net_add_gate(struct net *net, uint32_t member, uint32_t state, uint32_t port,
                           const struct local_move *moves, size_t count) {
  struct port *gate = &net->members[member].ports.items[port];
  VEC_PUSH(net->arena, &gate->holders, state);
  VEC_EACH (joint, &gate->anchored) list_joint(net, member, state, *joint);
  return row_add_entry(&net->members[member].table, net_row(net, member, state), port, moves,
                       count);
}

void net_fill_row(struct net *net, uint32_t member, uint32_t state, local_move_vec *moves) {
  local_moves_sort(moves);
  size_t ports = 0;
  for (size_t start = 0; start < moves->count; start += local_moves_run(moves, start)) ports++;
  row_reserve(net->arena, net_row(net, member, state), ports);
  for (size_t start = 0, count; start < moves->count; start += count) {
    count = local_moves_run(moves, start);
    uint32_t port = moves->items[start].port;
    struct port *gate = &net->members[member].ports.items[port];
    if (!gate->breadth) gate->breadth = (uint32_t)moves->count;
    net_add_gate(net, member, state, port, &moves->items[start], count);
  }
  net_row(net, member, state)->is_ready = true;
}

edge_vec net_edges(struct arena *arena, const struct net *net, uint32_t member) {
  edge_vec edges = {};
  pair_vec moves = {};
  for (uint32_t state = 0; state < net->members[member].table.rows.count; state++) {
    const struct row *row = net_row(net, member, state);
    moves.count = 0;
    for (uint32_t slot = 0; slot < row->slot_count; slot++)
      for (uint32_t i = 0; i < row->entries[slot].count; i++)
        VEC_PUSH(arena, &moves,
                 pair_of(row->entries[slot].port, row->entries[slot].moves[i].target));
    pairs_sort(arena, &moves);
    VEC_EACH (move, &moves)
      VEC_PUSH(arena, &edges, (struct edge){state, pair_high(*move), pair_low(*move)});
  }
  return edges;
}

bool net_may_tick(const struct net *net) {
  VEC_EACH (joint, &net->ticks)
    if (gate_of(net, net->joints.items[*joint].shares)->holders.count) return true;
  return false;
}
