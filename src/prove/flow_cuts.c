/* Traps are those of Esparza and Melzer, "Verification of Safety Properties Using Integer
 * Programming: Beyond the State Equation". */
#include "prove/flow_cuts.h"

/* Flow is conserved, so what no run from a start comes to is made of whole strong components. */
static void find_islands(struct arena *arena, struct arena *scratch, const struct mesh *mesh,
                         const struct solution *solution, cut_vec *out) {
  bool *is_taken = ARENA_ARRAY(scratch, bool, mesh->edges.count);
  for (size_t i = 0; i < mesh->edges.count; i++) is_taken[i] = solution->run.edges[i] > 0;
  struct strong_components groups = mesh_strong_components(scratch, mesh, is_taken);
  bool *is_entered = ARENA_ARRAY(scratch, bool, groups.count);
  VEC_EACH (part, &mesh->parts) is_entered[groups.of_state[part->first]] = true;
  for (size_t i = 0; i < mesh->edges.count; i++) {
    struct edge edge = mesh->edges.items[i];
    if (is_taken[i] && groups.of_state[edge.from] != groups.of_state[edge.to])
      is_entered[groups.of_state[edge.to]] = true;
  }
  number_vec *islands = ARENA_ARRAY(scratch, number_vec, groups.count);
  for (uint32_t state = 0; state < mesh->states.count; state++) {
    uint32_t group = groups.of_state[state];
    if (groups.is_cyclic[group] && !is_entered[group]) VEC_PUSH(arena, &islands[group], state);
  }
  for (uint32_t group = 0; group < groups.count; group++)
    if (islands[group].count)
      VEC_PUSH(arena, out, (struct cut){.kind = CUT_ISLAND, .states = islands[group]});
}

number_vec island_entrances(struct arena *arena, const struct mesh *mesh,
                            const struct cut *island) {
  struct part part = mesh->parts.items[mesh->states.items[island->states.items[0]].part];
  struct arena *scratch = arena_new(arena);
  bool *is_inside = ARENA_ARRAY(scratch, bool, part.count);
  VEC_EACH (state, &island->states) is_inside[*state - part.first] = true;
  number_vec entrances = {};
  for (size_t i = mesh->starts[part.first]; i < mesh->starts[part.first + part.count]; i++) {
    struct edge edge = mesh->edges.items[i];
    if (!is_inside[edge.from - part.first] && is_inside[edge.to - part.first])
      VEC_PUSH(arena, &entrances, (uint32_t)i);
  }
  arena_free(scratch);
  return entrances;
}

/* A port escapes if one of its edges ends outside the trap, and a step if all its ports do. */
struct trapper {
  struct arena *scratch;
  const struct mesh *mesh;
  number_vec *arrivals; /* for each state, the moving edges that end there */
  bool *is_outside;     /* of the largest trap that the solution leaves empty */
  bool *port_escapes, *port_leaks;
  uint32_t *escaping_ports; /* for each link */
  number_vec pending;

  /* For the small traps, each of which has a number from 1. */
  uint32_t *state_traps, *port_traps;
  uint32_t number;
  uint64_t scans;
};

static void expel(struct trapper *trapper, uint32_t state) {
  if (trapper->is_outside[state]) return;
  trapper->is_outside[state] = true;
  VEC_PUSH(trapper->scratch, &trapper->pending, state);
}

static void leak(struct trapper *trapper, uint32_t port) {
  if (trapper->port_leaks[port]) return;
  trapper->port_leaks[port] = true;
  VEC_EACH (number, &trapper->mesh->port_edges[port]) {
    struct edge edge = trapper->mesh->edges.items[*number];
    if (trapper->is_outside[edge.to]) expel(trapper, edge.from);
  }
}

static void escape(struct trapper *trapper, uint32_t port) {
  if (trapper->port_escapes[port]) return;
  trapper->port_escapes[port] = true;
  VEC_EACH (number, &trapper->mesh->port_links[port]) {
    const struct link *link = &trapper->mesh->links.items[*number];
    if (link->role != ROLE_STEP || ++trapper->escaping_ports[*number] < link->port_count) continue;
    EACH_PORT (partner, link) leak(trapper, *partner);
  }
}

static void find_largest_trap(struct trapper *trapper, const struct solution *solution) {
  const struct mesh *mesh = trapper->mesh;
  for (uint32_t i = 0; i < mesh->edges.count; i++)
    if (mesh->is_moving[mesh->edges.items[i].label])
      VEC_PUSH(trapper->scratch, &trapper->arrivals[mesh->edges.items[i].to], i);
  for (size_t part = 0; part < mesh->parts.count; part++) expel(trapper, solution->ends[part]);
  while (trapper->pending.count) {
    uint32_t state = trapper->pending.items[--trapper->pending.count];
    VEC_EACH (number, &trapper->arrivals[state]) {
      struct edge edge = mesh->edges.items[*number];
      escape(trapper, edge.label);
      if (trapper->port_leaks[edge.label]) expel(trapper, edge.from);
    }
  }
}

static void enclose(struct trapper *trapper, struct arena *arena, number_vec *trap,
                    uint32_t state) {
  trapper->scans++;
  if (trapper->state_traps[state] == trapper->number) return;
  trapper->state_traps[state] = trapper->number;
  VEC_PUSH(arena, trap, state);
}

/* Makes the step refill the trap, by a port whose every edge ends in it. */
static void refill(struct trapper *trapper, struct arena *arena, number_vec *trap,
                   const struct link *link) {
  const struct mesh *mesh = trapper->mesh;
  uint32_t best = NO_NUMBER;
  EACH_PORT (port, link) {
    trapper->scans++;
    if (trapper->port_traps[*port] == trapper->number) return;
    if (!trapper->port_escapes[*port] &&
        (best == NO_NUMBER || mesh->port_edges[*port].count < mesh->port_edges[best].count))
      best = *port;
  }
  trapper->port_traps[best] = trapper->number;
  VEC_EACH (edge, &mesh->port_edges[best])
    enclose(trapper, arena, trap, mesh->edges.items[*edge].to);
}

/* A small trap says more than a large one. */
static number_vec grow_trap(struct trapper *trapper, struct arena *arena, uint32_t start) {
  const struct mesh *mesh = trapper->mesh;
  number_vec trap = {};
  trapper->number++;
  enclose(trapper, arena, &trap, start);
  for (size_t next = 0; next < trap.count; next++)
    for (size_t i = mesh->starts[trap.items[next]]; i < mesh->starts[trap.items[next] + 1]; i++) {
      struct edge edge = mesh->edges.items[i];
      if (!trapper->is_outside[edge.to]) {
        enclose(trapper, arena, &trap, edge.to);
        continue;
      }
      VEC_EACH (number, &mesh->port_links[edge.label])
        if (mesh->links.items[*number].role == ROLE_STEP)
          refill(trapper, arena, &trap, &mesh->links.items[*number]);
    }
  return trap;
}

void cuts_find(struct arena *arena, const struct mesh *mesh, const struct solution *solution,
               struct oracle *oracle, cut_vec *out) {
  oracle_spend(oracle, mesh_size(mesh) / 4);
  struct arena *scratch = arena_new(arena);
  find_islands(arena, scratch, mesh, solution, out);
  size_t states = mesh->states.count;
  size_t ports = mesh->port_parts.count;
  struct trapper trapper = {.scratch = scratch,
                            .mesh = mesh,
                            .arrivals = ARENA_ARRAY(scratch, number_vec, states),
                            .is_outside = ARENA_ARRAY(scratch, bool, states),
                            .port_escapes = ARENA_ARRAY(scratch, bool, ports),
                            .port_leaks = ARENA_ARRAY(scratch, bool, ports),
                            .escaping_ports = ARENA_ARRAY(scratch, uint32_t, mesh->links.count),
                            .state_traps = ARENA_ARRAY(scratch, uint32_t, states),
                            .port_traps = ARENA_ARRAY(scratch, uint32_t, ports)};
  find_largest_trap(&trapper, solution);
  VEC_EACH (part, &mesh->parts) {
    if (trapper.is_outside[part->first] || trapper.state_traps[part->first]) continue;
    trapper.scans = 0;
    VEC_PUSH(arena, out,
             (struct cut){.kind = CUT_TRAP, .states = grow_trap(&trapper, arena, part->first)});
    spend_on_scans(oracle, trapper.scans);
  }
  arena_free(scratch);
}
