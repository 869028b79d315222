/* A network as numbers: a table for each component, and the joints by which they move together.
 * A joint is listed in the rows of just one of its parties, so finding a state's moves costs about
 * as much as there are moves, however many joints there are. */
#ifndef SYMCSP_EXPLORE_NET_H
#define SYMCSP_EXPLORE_NET_H

#include "base/edges.h"
#include "explore/table.h"

/* Every component has these ports. One that has terminated offers PORT_DONE, and stays as it is. */
enum { PORT_TAU, PORT_TICK, PORT_DONE, PORT_FIRST_EVENT };

struct port {
  term event;
  uint32_t gate;       /* if an open port accepts `event` by this one */
  number_vec holders;  /* the rows that have it, if it is a gate */
  number_vec anchored; /* the joints to list in those rows */
  uint32_t breadth;    /* how many moves the first of them has */
};

struct member {
  struct table table;
  VEC(struct port) ports;
  size_t nested_rows, most_parts; /* the states in which it is a network itself, and the widest */
};

/* A party's row must have the port `gate`, and moves by `port`. They differ where an input accepts
 * one of its events. */
struct share {
  uint32_t member, port, gate;
};

struct joint {
  uint32_t label;
  uint32_t share_count;
  const struct share *shares;
  term hidden;
  term error;              /* it stands for this */
  const struct rule *open; /* it has holes, and stands for its instances */
};

#define EACH_SHARE(each, joint)                                                                    \
  for (const struct share *each = (joint)->shares; each < (joint)->shares + (joint)->share_count;  \
       each++)

/* The closed joints that an open one gives, when one party is in a certain state. */
struct instances {
  number_vec joints;
  term sampled;
  bool beyond_demand;
};

struct net {
  struct arena *arena;
  uint32_t member_count;
  struct member *members;
  VEC(struct joint) joints;
  number_vec ticks; /* the joints that terminate */
  struct numbering instance_keys;
  VEC(struct instances) instances;
  bool has_exits; /* some row leaves */
  bool has_haste;
  bool is_calm; /* it has no cycle of taus */
};

struct instance_key {
  uint32_t joint, share, state, demand;
};

static inline struct instance_key instance_key_of(const struct net *net, uint32_t joint,
                                                  uint32_t share, uint32_t state, uint32_t demand) {
  bool is_hidden = net->joints.items[joint].label == LABEL_TAU;
  return (struct instance_key){joint, share, state, is_hidden ? LABEL_TAU : demand};
}

struct net *net_new(struct arena *arena, uint32_t member_count);
uint32_t net_add_port(struct net *net, uint32_t member, term event);
/* Copies the shares. The joint is not tried until it is anchored. */
uint32_t net_add_joint(struct net *net, struct joint joint);
void net_anchor(struct net *net, uint32_t joint);
/* Adds and anchors a joint with one party. */
void net_add_solo(struct net *net, uint32_t member, uint32_t port, uint32_t label);
/* Gives a row an entry through which joints may start. */
struct entry *net_add_gate(struct net *net, uint32_t member, uint32_t state, uint32_t port,
                           const struct local_move *moves, size_t count);
/* Gives a row these moves, which it sorts, and makes it ready. */
void net_fill_row(struct net *net, uint32_t member, uint32_t state, local_move_vec *moves);

/* Of a net that is complete: its member's moves, sorted, with ports as labels. */
edge_vec net_edges(struct arena *arena, const struct net *net, uint32_t member);
bool net_may_tick(const struct net *net);

INLINE struct row *net_row(const struct net *net, uint32_t member, uint32_t state) {
  return &net->members[member].table.rows.items[state];
}

static inline const number_vec *net_holders(const struct net *net, struct share share) {
  return &net->members[share.member].ports.items[share.gate].holders;
}

/* Appends the moves of `out->source`, or what it needs first. `fields` has one for each member. */
void net_fire(const struct net *net, const struct field *fields, struct successors *out);
/* The same for one closed joint, whose parties' rows are ready. */
void net_fire_joint(const struct net *net, const struct field *fields, uint32_t joint,
                    struct successors *out);

bool net_take_if_hasty(const struct net *net, const struct field *fields, uint64_t *state,
                       const struct joint *joint);
/* Takes one hasty step, if there is one that involves `member`, and returns its joint or else
 * NO_NUMBER. */
uint32_t net_hasten_once(const struct net *net, const struct field *fields, uint64_t *state,
                         uint32_t member);

#endif
