#include "prove/flow_circuits.h"

/* Keeps the edges on cycles of kept links' ports, then the links whose ports all have such edges.
 * Returns whether it dropped a link. */
static bool narrow_circuits(struct arena *scratch, const struct mesh *mesh,
                            struct circuits *circuits) {
  bool *is_used = ARENA_ARRAY(scratch, bool, mesh->port_parts.count);
  bool *is_cyclic = ARENA_ARRAY(scratch, bool, mesh->port_parts.count);
  for (size_t i = 0; i < mesh->links.count; i++)
    EACH_PORT (port, &mesh->links.items[i]) is_used[*port] |= circuits->links[i];
  for (size_t i = 0; i < mesh->edges.count; i++)
    circuits->edges[i] = is_used[mesh->edges.items[i].label];
  struct strong_components groups = mesh_strong_components(scratch, mesh, circuits->edges);
  for (size_t i = 0; i < mesh->edges.count; i++) {
    struct edge edge = mesh->edges.items[i];
    circuits->edges[i] &= groups.of_state[edge.from] == groups.of_state[edge.to];
    is_cyclic[edge.label] |= circuits->edges[i];
  }
  bool has_dropped = circuits->has_any = false;
  for (size_t i = 0; i < mesh->links.count; i++) {
    bool was_kept = circuits->links[i];
    EACH_PORT (port, &mesh->links.items[i]) circuits->links[i] &= is_cyclic[*port];
    has_dropped |= was_kept != circuits->links[i];
    circuits->has_any |= circuits->links[i];
  }
  return has_dropped;
}

struct circuits circuits_find(struct arena *arena, const struct mesh *mesh, struct oracle *oracle) {
  struct circuits circuits = {.edges = ARENA_ARRAY(arena, bool, mesh->edges.count),
                              .links = ARENA_ARRAY(arena, bool, mesh->links.count)};
  for (size_t i = 0; i < mesh->links.count; i++)
    circuits.links[i] = link_is_internal(&mesh->links.items[i]);
  struct arena *scratch = arena_new(arena);
  do {
    arena_clear(scratch);
    spend_on_scans(oracle, mesh_size(mesh));
  } while (narrow_circuits(scratch, mesh, &circuits) && circuits.has_any);
  arena_free(scratch);
  return circuits;
}

bool goal_is_absent(const struct mesh *mesh, struct goal goal, const struct circuits *circuits) {
  if (goal.kind == GOAL_DIVERGENCE) return !circuits->has_any;
  return goal.kind == GOAL_LINK && !mesh_has_role(mesh, goal.role);
}
