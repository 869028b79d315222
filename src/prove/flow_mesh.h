/* A network as `flow` and `slice` see it: small automata, and the links by which they move
 * together. States and ports are numbered across the whole, and each belongs to one part. */
#ifndef SYMCSP_PROVE_FLOW_MESH_H
#define SYMCSP_PROVE_FLOW_MESH_H

#include "explore/labels.h"
#include "explore/lts.h"
#include "prove/oracle.h"

#include <string.h>

/* Spends effort on the steps of a tight loop, of which several make a unit. */
void spend_on_scans(struct oracle *oracle, uint64_t steps);

/* A link is enabled when each of its ports is ready. Only a step is ever taken: the others mark
 * the states in which they are enabled. */
enum role {
  ROLE_STEP,
  ROLE_END,       /* the network can terminate */
  ROLE_VIOLATION, /* of the claim */
  ROLE_REFUSAL,   /* a violation if the network can rest there, and offers too little */
  ROLE_ERROR,     /* of evaluation */
  ROLE_OVERFLOW,  /* a component is in a state that has not been tabulated */
  ROLE_SAMPLE,    /* only a few of infinitely many moves have been */
};

struct link {
  enum role role;
  uint32_t port_count;
  const uint32_t *ports; /* of distinct parts */
  term event, hidden;    /* either may be null */
  term condition;       /* of a violation: it must hold too. Variable i is counter i. May be null */
  term_vec acceptances; /* of a refusal: tuples of events, all of one of which must be on offer */
  const char *component; /* of an overflow or a sample */
};

#define EACH_PORT(port, link)                                                                      \
  for (const uint32_t *port = (link)->ports; port < (link)->ports + (link)->port_count; port++)

/* It starts in its first state. */
struct part {
  const char *name;
  uint32_t first, count;
};

struct local_state {
  uint32_t part;
  term process; /* null unless the part is a component */
};

struct mesh {
  struct arena *arena;
  VEC(struct part) parts;
  VEC(struct local_state) states;
  number_vec port_parts;
  edge_vec edges; /* labelled by ports */
  VEC(struct link) links;
  term_vec counters; /* the tallies of an invariant's judge */

  /* Set by `mesh_finish`, which sorts the edges. */
  size_t *starts; /* for each state and one more: its first edge */
  number_vec *port_edges, *port_links;
  bool *is_moving; /* for each port: a step uses it. The edges of the others are loops */
};

struct mesh *mesh_new(struct arena *parent);
/* Its states are those that are added before the next part. */
uint32_t mesh_add_part(struct mesh *mesh, const char *name);
uint32_t mesh_add_state(struct mesh *mesh, term process);
uint32_t mesh_add_port(struct mesh *mesh, uint32_t part);
/* Makes the port ready in that state, by a loop. */
void mesh_mark(struct mesh *mesh, uint32_t state, uint32_t port);
/* Copies the ports and acceptances. */
void mesh_add_link(struct mesh *mesh, struct link link);
/* Frees `draft`. Its parts keep their numbers, and lose the states and links that plainly cannot be
 * reached. */
struct mesh *mesh_finish(struct arena *parent, struct mesh *draft);

struct edge_range mesh_moves(const struct mesh *mesh, uint32_t state, uint32_t port);
/* Of a port that is moving: a link that moves it. */
uint32_t mesh_first_step(const struct mesh *mesh, uint32_t port);
bool mesh_has_role(const struct mesh *mesh, enum role role);
size_t mesh_size(const struct mesh *mesh);
/* Of the edges that are kept. */
struct strong_components mesh_strong_components(struct arena *arena, const struct mesh *mesh,
                                                const bool *is_kept);

static inline uint32_t mesh_owner(const struct mesh *mesh, uint32_t port) {
  return mesh->port_parts.items[port];
}

static inline bool mesh_is_start(const struct mesh *mesh, uint32_t state) {
  return mesh->parts.items[mesh->states.items[state].part].first == state;
}

/* Its states say all there is to say, so it needs no equations. */
static inline bool mesh_is_one_graph(const struct mesh *mesh) {
  return mesh->parts.count == 1 && !mesh->counters.count;
}

static inline bool link_is_internal(const struct link *link) {
  return link->role == ROLE_STEP && link->event == EVENT_TAU;
}

/* The integer that taking the link adds to a counter. */
term link_weight(const struct mesh *mesh, const struct link *link, size_t counter);

/* Appends the link's event, if it shows one. */
void link_show(struct arena *arena, const struct link *link, term_vec *trace);

#endif
