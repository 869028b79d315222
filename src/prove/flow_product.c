#include "prove/flow_product.h"

static uint32_t slot_of(const struct product *product, uint32_t port) {
  return unboxed(map_get(&product->slots, boxed(mesh_owner(product->mesh, port))));
}

static void add_bundle(struct product *product, enum role role, const number_vec *key) {
  struct arena *arena = product->arena;
  struct bundle bundle = {.role = role};
  for (size_t i = 1; i < key->count; i++) VEC_PUSH(arena, &bundle.ports, key->items[i]);
  number_vec *led = map_obtain(&product->leads, boxed(key->items[1]), nullptr, sizeof *led);
  VEC_PUSH(arena, led, (uint32_t)product->bundles.count);
  VEC_PUSH(arena, &product->bundles, bundle);
}

static pair_vec links_inside(const struct product *product) {
  const struct mesh *mesh = product->mesh;
  struct map seen = {.arena = product->arena};
  pair_vec links = {};
  VEC_EACH (number, &product->parts) {
    struct part part = mesh->parts.items[*number];
    for (size_t i = mesh->starts[part.first]; i < mesh->starts[part.first + part.count]; i++) {
      uint32_t port = mesh->edges.items[i].label;
      if (!map_add(&seen, boxed(port))) continue;
      VEC_APPEND(product->arena, &links, &mesh->port_links[port]);
    }
  }
  pairs_sort(product->arena, &links);
  return links;
}

static void bundle_links(struct product *product) {
  struct arena *arena = product->arena;
  struct numbering keys = {.arena = arena};
  number_vec key = {};
  pair_vec links = links_inside(product);
  VEC_EACH (number, &links) {
    const struct link *link = &product->mesh->links.items[*number];
    key.count = 0;
    VEC_PUSH(arena, &key, link->role);
    EACH_PORT (port, link)
      if (slot_of(product, *port) != NO_NUMBER) VEC_PUSH(arena, &key, *port);
    uint32_t bundle = numbering_add(&keys, key.items, key.count * sizeof *key.items);
    if (bundle == product->bundles.count) add_bundle(product, link->role, &key);
    VEC_PUSH(arena, &product->bundles.items[bundle].links, (uint32_t)*number);
  }
}

static uint32_t add_target(struct product *product) {
  product->scans += product->parts.count + 32;
  return numbering_add(&product->states, product->target, product->parts.count * sizeof(uint32_t));
}

struct product *product_new(struct arena *parent, const struct mesh *mesh, number_vec parts) {
  struct arena *arena = arena_new(parent);
  struct product *product = ARENA_NEW(arena, struct product);
  *product = (struct product){.arena = arena,
                              .mesh = mesh,
                              .states.arena = arena,
                              .slots.arena = arena,
                              .leads.arena = arena,
                              .target = ARENA_ARRAY(arena, uint32_t, parts.count)};
  for (uint32_t i = 0; i < parts.count; i++) {
    VEC_PUSH(arena, &product->parts, parts.items[i]);
    map_put(&product->slots, boxed(parts.items[i]), boxed(i));
    product->target[i] = mesh->parts.items[parts.items[i]].first;
  }
  add_target(product);
  bundle_links(product);
  return product;
}

struct expansion {
  struct product *product;
  struct oracle *oracle;
  struct edge edge;
  edge_vec *out;
};

static bool is_enabled(struct product *product, const struct bundle *bundle) {
  VEC_EACH (port, &bundle->ports) {
    struct edge_range moves =
        mesh_moves(product->mesh, product->target[slot_of(product, *port)], *port);
    product->scans += 4;
    if (moves.first == moves.end) return false;
  }
  return true;
}

/* Moves the ports from `next` on in every way, and puts `target` back as it was. */
static void branch(struct expansion *expansion, const struct bundle *bundle, size_t next) {
  struct product *product = expansion->product;
  if (next == bundle->ports.count) {
    expansion->edge.to = add_target(product);
    VEC_PUSH(product->arena, expansion->out, expansion->edge);
    spend_on_scans(expansion->oracle, product->scans);
    product->scans = 0;
    return;
  }
  uint32_t port = bundle->ports.items[next];
  uint32_t *state = &product->target[slot_of(product, port)];
  uint32_t source = *state;
  struct edge_range moves = mesh_moves(product->mesh, source, port);
  for (size_t i = moves.first; i < moves.end; i++) {
    *state = product->mesh->edges.items[i].to;
    branch(expansion, bundle, next + 1);
  }
  *state = source;
}

static void try_bundles(struct expansion *expansion, uint32_t port) {
  struct product *product = expansion->product;
  const number_vec *led = map_get(&product->leads, boxed(port));
  for (size_t i = 0; led && i < led->count; i++) {
    const struct bundle *bundle = &product->bundles.items[led->items[i]];
    if (!is_enabled(product, bundle)) continue;
    expansion->edge.label = led->items[i];
    branch(expansion, bundle, bundle->role == ROLE_STEP ? 0 : bundle->ports.count);
  }
}

void product_expand(struct product *product, uint32_t state, struct oracle *oracle, edge_vec *out) {
  const struct mesh *mesh = product->mesh;
  struct expansion expansion = {product, oracle, {.from = state}, out};
  memcpy(product->target, numbering_key(&product->states, state, nullptr),
         product->parts.count * sizeof *product->target);
  for (size_t slot = 0; slot < product->parts.count; slot++) {
    size_t first = mesh->starts[product->target[slot]];
    for (size_t i = first, end = mesh->starts[product->target[slot] + 1]; i < end; i++)
      if (i == first || mesh->edges.items[i].label != mesh->edges.items[i - 1].label)
        try_bundles(&expansion, mesh->edges.items[i].label);
  }
}
