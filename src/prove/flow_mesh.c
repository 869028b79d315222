#include "prove/flow_mesh.h"

#include "prove/invariant.h"

#include <stdlib.h>

enum { SCANS_PER_EFFORT = 64 };

void spend_on_scans(struct oracle *oracle, uint64_t steps) {
  oracle_spend(oracle, 1 + steps / SCANS_PER_EFFORT);
}

struct mesh *mesh_new(struct arena *parent) {
  struct arena *arena = arena_new(parent);
  struct mesh *mesh = ARENA_NEW(arena, struct mesh);
  mesh->arena = arena;
  return mesh;
}

uint32_t mesh_add_part(struct mesh *mesh, const char *name) {
  const char *copy = arena_format(mesh->arena, "%s", name);
  VEC_PUSH(mesh->arena, &mesh->parts, (struct part){copy, (uint32_t)mesh->states.count, 0});
  return (uint32_t)mesh->parts.count - 1;
}

uint32_t mesh_add_state(struct mesh *mesh, term process) {
  uint32_t part = (uint32_t)mesh->parts.count - 1;
  mesh->parts.items[part].count++;
  VEC_PUSH(mesh->arena, &mesh->states, (struct local_state){part, process});
  return (uint32_t)mesh->states.count - 1;
}

uint32_t mesh_add_port(struct mesh *mesh, uint32_t part) {
  VEC_PUSH(mesh->arena, &mesh->port_parts, part);
  return (uint32_t)mesh->port_parts.count - 1;
}

void mesh_mark(struct mesh *mesh, uint32_t state, uint32_t port) {
  VEC_PUSH(mesh->arena, &mesh->edges, (struct edge){state, port, state});
}

void mesh_add_link(struct mesh *mesh, struct link link) {
  link.ports = ARENA_COPY(mesh->arena, uint32_t, link.ports, link.port_count);
  link.acceptances.items =
      ARENA_COPY(mesh->arena, term, link.acceptances.items, link.acceptances.count);
  VEC_PUSH(mesh->arena, &mesh->links, link);
}

static int compare_edges(const void *first, const void *second) {
  const struct edge *left = first;
  const struct edge *right = second;
  if (left->from != right->from) return THREE_WAY(left->from, right->from);
  if (left->label != right->label) return THREE_WAY(left->label, right->label);
  return THREE_WAY(left->to, right->to);
}

static void sort_edges(edge_vec *edges) {
  if (!edges->count) return;
  qsort(edges->items, edges->count, sizeof *edges->items, compare_edges);
  size_t kept = 1;
  VEC_EACH (edge, edges)
    if (compare_edges(&edges->items[kept - 1], edge) != 0) edges->items[kept++] = *edge;
  edges->count = kept;
}

static void index_mesh(struct mesh *mesh) {
  struct arena *arena = mesh->arena;
  sort_edges(&mesh->edges);
  mesh->starts = lts_index(arena, &(struct lts){(uint32_t)mesh->states.count, mesh->edges});
  mesh->port_edges = ARENA_ARRAY(arena, number_vec, mesh->port_parts.count);
  mesh->port_links = ARENA_ARRAY(arena, number_vec, mesh->port_parts.count);
  mesh->is_moving = ARENA_ARRAY(arena, bool, mesh->port_parts.count);
  for (uint32_t i = 0; i < mesh->edges.count; i++)
    VEC_PUSH(arena, &mesh->port_edges[mesh->edges.items[i].label], i);
  for (uint32_t i = 0; i < mesh->links.count; i++)
    EACH_PORT (port, &mesh->links.items[i]) {
      VEC_PUSH(arena, &mesh->port_links[*port], i);
      mesh->is_moving[*port] |= mesh->links.items[i].role == ROLE_STEP;
    }
}

/* What can be reached if a port that has once been ready is taken to stay so. */
struct reach {
  const struct mesh *mesh;
  number_vec pending;
  bool *is_reached, *is_ready, *is_moving;
  uint32_t *ready_ports; /* for each link */
};

static void reach_state(struct reach *reach, uint32_t state) {
  if (reach->is_reached[state]) return;
  reach->is_reached[state] = true;
  VEC_PUSH(reach->mesh->arena, &reach->pending, state);
}

static void move_port(struct reach *reach, uint32_t port) {
  if (reach->is_moving[port]) return;
  reach->is_moving[port] = true;
  VEC_EACH (number, &reach->mesh->port_edges[port]) {
    struct edge edge = reach->mesh->edges.items[*number];
    if (reach->is_reached[edge.from]) reach_state(reach, edge.to);
  }
}

static void ready_port(struct reach *reach, uint32_t port) {
  if (reach->is_ready[port]) return;
  reach->is_ready[port] = true;
  VEC_EACH (number, &reach->mesh->port_links[port]) {
    const struct link *link = &reach->mesh->links.items[*number];
    if (++reach->ready_ports[*number] < link->port_count || link->role != ROLE_STEP) continue;
    EACH_PORT (partner, link) move_port(reach, *partner);
  }
}

static struct reach reach_of(const struct mesh *mesh) {
  struct arena *arena = mesh->arena;
  struct reach reach = {.mesh = mesh,
                        .is_reached = ARENA_ARRAY(arena, bool, mesh->states.count),
                        .is_ready = ARENA_ARRAY(arena, bool, mesh->port_parts.count),
                        .is_moving = ARENA_ARRAY(arena, bool, mesh->port_parts.count),
                        .ready_ports = ARENA_ARRAY(arena, uint32_t, mesh->links.count)};
  VEC_EACH (part, &mesh->parts) reach_state(&reach, part->first);
  while (reach.pending.count) {
    uint32_t state = reach.pending.items[--reach.pending.count];
    for (size_t i = mesh->starts[state]; i < mesh->starts[state + 1]; i++) {
      struct edge edge = mesh->edges.items[i];
      ready_port(&reach, edge.label);
      if (reach.is_moving[edge.label]) reach_state(&reach, edge.to);
    }
  }
  return reach;
}

/* Returns each port's new number, boxed. */
static const void **copy_links(struct mesh *mesh, const struct reach *reach) {
  const struct mesh *draft = reach->mesh;
  const void **ports = ARENA_ARRAY(draft->arena, const void *, draft->port_parts.count);
  number_vec own = {};
  for (size_t i = 0; i < draft->links.count; i++) {
    struct link link = draft->links.items[i];
    if (reach->ready_ports[i] < link.port_count) continue;
    own.count = 0;
    EACH_PORT (port, &link) {
      if (!ports[*port]) ports[*port] = boxed(mesh_add_port(mesh, mesh_owner(draft, *port)));
      VEC_PUSH(draft->arena, &own, unboxed(ports[*port]));
    }
    link.ports = own.items;
    mesh_add_link(mesh, link);
  }
  return ports;
}

struct mesh *mesh_finish(struct arena *parent, struct mesh *draft) {
  index_mesh(draft);
  struct reach reach = reach_of(draft);
  struct mesh *mesh = mesh_new(parent);
  uint32_t *states = ARENA_ARRAY(draft->arena, uint32_t, draft->states.count);
  VEC_EACH (part, &draft->parts) {
    mesh_add_part(mesh, part->name);
    for (uint32_t state = part->first; state < part->first + part->count; state++)
      if (reach.is_reached[state])
        states[state] = mesh_add_state(mesh, draft->states.items[state].process);
  }
  const void **ports = copy_links(mesh, &reach);
  VEC_EACH (edge, &draft->edges) {
    if (!reach.is_reached[edge->from] || !ports[edge->label]) continue;
    uint32_t to = reach.is_moving[edge->label] ? edge->to : edge->from;
    VEC_PUSH(mesh->arena, &mesh->edges,
             (struct edge){states[edge->from], unboxed(ports[edge->label]), states[to]});
  }
  VEC_APPEND(mesh->arena, &mesh->counters, &draft->counters);
  arena_free(draft->arena);
  index_mesh(mesh);
  return mesh;
}

struct edge_range mesh_moves(const struct mesh *mesh, uint32_t state, uint32_t port) {
  struct edge_range own = {mesh->starts[state], mesh->starts[state + 1]};
  return edges_labelled(mesh->edges.items, own, port);
}

uint32_t mesh_first_step(const struct mesh *mesh, uint32_t port) {
  const uint32_t *link = mesh->port_links[port].items;
  while (mesh->links.items[*link].role != ROLE_STEP) link++;
  return *link;
}

bool mesh_has_role(const struct mesh *mesh, enum role role) {
  VEC_EACH (link, &mesh->links)
    if (link->role == role) return true;
  return false;
}

size_t mesh_size(const struct mesh *mesh) {
  return mesh->states.count + mesh->edges.count + mesh->links.count;
}

term link_weight(const struct mesh *mesh, const struct link *link, size_t counter) {
  if (link->role != ROLE_STEP) return term_small(0);
  struct judge judge = {.tallies = mesh->counters};
  term weight = judge_tally_after(&judge, counter, term_small(0), link->event);
  if (term_kind(weight) != TERM_INT)
    fail(FAILURE_LIMIT, (struct span){}, "cannot tell which events the invariant counts");
  return weight;
}

void link_show(struct arena *arena, const struct link *link, term_vec *trace) {
  if (link->event && link->event != EVENT_TAU) VEC_PUSH(arena, trace, link->event);
}

struct strong_components mesh_strong_components(struct arena *arena, const struct mesh *mesh,
                                                const bool *is_kept) {
  edge_vec edges = {};
  for (size_t i = 0; i < mesh->edges.count; i++)
    if (is_kept[i])
      VEC_PUSH(arena, &edges, (struct edge){mesh->edges.items[i].from, 0, mesh->edges.items[i].to});
  return strong_components_of(arena, (uint32_t)mesh->states.count, edges.items, edges.count, 0);
}
