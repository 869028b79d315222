/* Putting products in place of parts. The equations of a product are exact about the order in
 * which its parts move, so this is the refinement that always helps. */
#include "prove/flow_product.h"

enum {
  MOST_SPREAD = 4, /* between the sizes of the pairs that are composed at one time */
  MOST_PORTS = 3,  /* of a link whose parts count as neighbours */
  EFFORT_PER_SIZE = 2,
};

struct composer {
  const struct mesh *mesh;
  uint64_t most_edges;
  struct mesh *draft;
  bool *is_composed; /* for each part */
  number_vec *ports; /* for each link, those that it has in the draft */
};

static void compose_pair(struct composer *composer, uint32_t *pair, struct oracle *oracle) {
  const struct mesh *mesh = composer->mesh;
  struct mesh *draft = composer->draft;
  struct product *product = product_new(draft->arena, mesh, (number_vec){pair, 2, 2});
  edge_vec edges = {};
  for (uint32_t state = 0; state < product->states.keys.count; state++) {
    product_expand(product, state, oracle, &edges);
    if (edges.count <= composer->most_edges) continue;
    arena_free(product->arena);
    return;
  }
  uint32_t part =
      mesh_add_part(draft, arena_format(product->arena, "%s & %s", mesh->parts.items[pair[0]].name,
                                        mesh->parts.items[pair[1]].name));
  uint32_t first = (uint32_t)draft->states.count;
  uint32_t first_port = (uint32_t)draft->port_parts.count;
  for (size_t i = 0; i < product->states.keys.count; i++) mesh_add_state(draft, nullptr);
  VEC_EACH (bundle, &product->bundles) {
    uint32_t port = mesh_add_port(draft, part);
    VEC_EACH (link, &bundle->links) VEC_PUSH(draft->arena, &composer->ports[*link], port);
  }
  VEC_EACH (edge, &edges)
    VEC_PUSH(draft->arena, &draft->edges,
             (struct edge){first + edge->from, first_port + edge->label, first + edge->to});
  composer->is_composed[pair[0]] = composer->is_composed[pair[1]] = true;
  arena_free(product->arena);
}

static void copy_the_rest(const struct composer *composer) {
  const struct mesh *mesh = composer->mesh;
  struct mesh *draft = composer->draft;
  uint32_t *states = ARENA_ARRAY(draft->arena, uint32_t, mesh->states.count);
  uint32_t *ports = ARENA_ARRAY(draft->arena, uint32_t, mesh->port_parts.count);
  for (uint32_t state = 0; state < mesh->states.count; state++) {
    struct local_state local = mesh->states.items[state];
    if (composer->is_composed[local.part]) continue;
    if (mesh_is_start(mesh, state)) mesh_add_part(draft, mesh->parts.items[local.part].name);
    states[state] = mesh_add_state(draft, local.process);
  }
  for (uint32_t port = 0; port < mesh->port_parts.count; port++) {
    uint32_t owner = mesh_owner(mesh, port);
    if (composer->is_composed[owner]) continue;
    ports[port] =
        mesh_add_port(draft, draft->states.items[states[mesh->parts.items[owner].first]].part);
    VEC_EACH (link, &mesh->port_links[port])
      VEC_PUSH(draft->arena, &composer->ports[*link], ports[port]);
  }
  VEC_EACH (edge, &mesh->edges)
    if (!composer->is_composed[mesh_owner(mesh, edge->label)])
      VEC_PUSH(draft->arena, &draft->edges,
               (struct edge){states[edge->from], ports[edge->label], states[edge->to]});
  for (size_t i = 0; i < mesh->links.count; i++) {
    struct link link = mesh->links.items[i];
    link.ports = composer->ports[i].items;
    link.port_count = (uint32_t)composer->ports[i].count;
    mesh_add_link(draft, link);
  }
  VEC_APPEND(draft->arena, &draft->counters, &mesh->counters);
}

pair_vec mesh_neighbours(struct arena *arena, const struct mesh *mesh) {
  pair_vec pairs = {};
  VEC_EACH (link, &mesh->links) {
    if (link->role != ROLE_STEP || link->port_count > MOST_PORTS) continue;
    EACH_PORT (one, link)
      EACH_PORT (other, link)
        if (mesh_owner(mesh, *one) < mesh_owner(mesh, *other))
          VEC_PUSH(arena, &pairs, pair_of(mesh_owner(mesh, *one), mesh_owner(mesh, *other)));
  }
  pairs_sort(arena, &pairs);
  return pairs;
}

/* Pairs of a size and an index. */
static pair_vec by_size(struct arena *arena, const struct mesh *mesh, pair_vec pairs) {
  pair_vec order = {};
  for (uint32_t i = 0; i < pairs.count; i++) {
    uint64_t size = (uint64_t)mesh->parts.items[pair_high(pairs.items[i])].count *
                    mesh->parts.items[pair_low(pairs.items[i])].count;
    VEC_PUSH(arena, &order, pair_of(size < UINT32_MAX ? (uint32_t)size : UINT32_MAX, i));
  }
  pairs_sort(arena, &order);
  return order;
}

struct mesh *mesh_compose(struct arena *parent, const struct mesh *mesh, pair_vec pairs,
                          uint64_t most_edges, struct oracle *oracle) {
  oracle_spend(oracle, EFFORT_PER_SIZE * mesh_size(mesh));
  struct mesh *draft = mesh_new(parent);
  struct composer composer = {mesh, most_edges, draft,
                              ARENA_ARRAY(draft->arena, bool, mesh->parts.count),
                              ARENA_ARRAY(draft->arena, number_vec, mesh->links.count)};
  pair_vec order = by_size(draft->arena, mesh, pairs);
  uint64_t smallest = 0;
  VEC_EACH (entry, &order) {
    if (!draft->parts.count) smallest = pair_high(*entry);
    if (pair_high(*entry) > MOST_SPREAD * smallest) break;
    uint64_t both = pairs.items[pair_low(*entry)];
    uint32_t pair[] = {pair_high(both), pair_low(both)};
    if (!composer.is_composed[pair[0]] && !composer.is_composed[pair[1]])
      compose_pair(&composer, pair, oracle);
  }
  if (!draft->parts.count) {
    arena_free(draft->arena);
    return nullptr;
  }
  copy_the_rest(&composer);
  return mesh_finish(parent, draft);
}
