#include "prove/flow_scout.h"

#include "prove/flow_product.h"

enum { MOST_NEIGHBOURS = 16 };

/* The part, then those with which it takes steps. Empty if they are too many. */
static number_vec neighbourhood(struct arena *arena, const struct mesh *mesh, uint32_t number) {
  struct part part = mesh->parts.items[number];
  struct map seen = {.arena = arena};
  number_vec parts = {};
  map_put(&seen, boxed(number), mesh);
  VEC_PUSH(arena, &parts, number);
  for (size_t i = mesh->starts[part.first]; i < mesh->starts[part.first + part.count]; i++) {
    uint32_t own = mesh->edges.items[i].label;
    if (!mesh->is_moving[own] || mesh->port_edges[own].items[0] != i) continue;
    VEC_EACH (link, &mesh->port_links[own])
      EACH_PORT (port, &mesh->links.items[*link]) {
        uint32_t owner = mesh_owner(mesh, *port);
        if (map_get(&seen, boxed(owner))) continue;
        if (parts.count > MOST_NEIGHBOURS) return (number_vec){};
        map_put(&seen, boxed(owner), mesh);
        VEC_PUSH(arena, &parts, owner);
      }
  }
  return parts;
}

/* The states of the product's first part that it reaches, and in which `overflow` is ready. */
static pair_vec states_met(struct product *product, uint32_t overflow, size_t most_states,
                           struct oracle *oracle) {
  pair_vec met = {};
  edge_vec edges = {};
  for (uint32_t state = 0; state < product->states.keys.count && state < most_states; state++) {
    uint32_t own;
    memcpy(&own, numbering_key(&product->states, state, nullptr), sizeof own);
    struct edge_range marks = mesh_moves(product->mesh, own, overflow);
    edges.count = 0;
    if (marks.first < marks.end)
      VEC_PUSH(product->arena, &met, own);
    else
      product_expand(product, state, oracle, &edges);
  }
  pairs_sort(product->arena, &met);
  return met;
}

size_t scout_ahead(struct survey *survey, const struct mesh *mesh, size_t most_states,
                   struct oracle *oracle) {
  size_t count = 0;
  VEC_EACH (link, &mesh->links) {
    if (link->role != ROLE_OVERFLOW) continue;
    uint32_t part = mesh_owner(mesh, link->ports[0]);
    struct arena *scratch = arena_new(mesh->arena);
    number_vec parts = neighbourhood(scratch, mesh, part);
    pair_vec met = {};
    if (parts.count > 1)
      met = states_met(product_new(scratch, mesh, parts), link->ports[0], most_states, oracle);
    VEC_EACH (state, &met) survey_add(survey, part, mesh->states.items[*state].process);
    count += met.count;
    arena_free(scratch);
  }
  return count;
}
