#include "prove/slice_blame.h"

#include "graph/sort.h"

/* Given the links, the parts choose their edges independently, so a set of states for each says
 * exactly where they may be. */
struct follower {
  struct arena *arena;
  const struct mesh *mesh;
  const bool *is_kept;
  struct oracle *oracle;
  bool is_lenient; /* a part may also take, alone, any step in which the slice has no share */
  struct map sets; /* from a part to its pair_vec of states */
};

static bool is_free(const struct follower *follower, uint32_t port) {
  VEC_EACH (number, &follower->mesh->port_links[port]) {
    const struct link *link = &follower->mesh->links.items[*number];
    bool is_outside = link->role == ROLE_STEP;
    EACH_PORT (partner, link)
      is_outside &= !follower->is_kept[mesh_owner(follower->mesh, *partner)];
    if (is_outside) return true;
  }
  return false;
}

static void add_free_steps(const struct follower *follower, pair_vec *set) {
  const struct mesh *mesh = follower->mesh;
  struct map seen = {.arena = arena_new(follower->arena)};
  VEC_EACH (state, set) map_put(&seen, boxed((uint32_t)*state), set);
  for (size_t next = 0; next < set->count; next++)
    for (size_t i = mesh->starts[set->items[next]]; i < mesh->starts[set->items[next] + 1]; i++) {
      struct edge edge = mesh->edges.items[i];
      if (map_get(&seen, boxed(edge.to)) || !is_free(follower, edge.label)) continue;
      map_put(&seen, boxed(edge.to), set);
      VEC_PUSH(follower->arena, set, edge.to);
    }
  arena_free(seen.arena);
}

static void settle(struct follower *follower, uint32_t part, pair_vec set) {
  pairs_sort(follower->arena, &set);
  if (follower->is_lenient) add_free_steps(follower, &set);
  spend_on_scans(follower->oracle, 16 * set.count);
  map_put(&follower->sets, boxed(part), ARENA_COPY(follower->arena, pair_vec, &set, 1));
}

static pair_vec after(struct follower *follower, uint32_t port) {
  const struct mesh *mesh = follower->mesh;
  uint32_t part = mesh_owner(mesh, port);
  if (!map_get(&follower->sets, boxed(part))) {
    pair_vec start = {};
    VEC_PUSH(follower->arena, &start, mesh->parts.items[part].first);
    settle(follower, part, start);
  }
  const pair_vec *set = map_get(&follower->sets, boxed(part));
  pair_vec targets = {};
  VEC_EACH (state, set) {
    struct edge_range moves = mesh_moves(mesh, (uint32_t)*state, port);
    for (size_t i = moves.first; i < moves.end; i++)
      VEC_PUSH(follower->arena, &targets, mesh->edges.items[i].to);
  }
  return targets;
}

/* The first part outside the slice that cannot take the link, or NO_NUMBER once they all have. */
static uint32_t take(struct follower *follower, const struct link *link) {
  pair_vec *targets = ARENA_ARRAY(follower->arena, pair_vec, link->port_count);
  for (uint32_t i = 0; i < link->port_count; i++) {
    uint32_t part = mesh_owner(follower->mesh, link->ports[i]);
    if (follower->is_kept[part]) continue;
    targets[i] = after(follower, link->ports[i]);
    if (!targets[i].count) return part;
  }
  for (uint32_t i = 0; i < link->port_count; i++)
    if (targets[i].count) settle(follower, mesh_owner(follower->mesh, link->ports[i]), targets[i]);
  return NO_NUMBER;
}

/* Takes the first link of each step that it can, and appends it to `taken`. */
static uint32_t follow(struct follower follower, alarm_path path, number_vec *taken) {
  follower.sets = (struct map){.arena = follower.arena};
  VEC_EACH (links, &path) {
    uint32_t blamed = NO_NUMBER;
    VEC_EACH (link, links) {
      blamed = take(&follower, &follower.mesh->links.items[*link]);
      if (blamed != NO_NUMBER) continue;
      VEC_PUSH(follower.arena, taken, *link);
      break;
    }
    if (blamed != NO_NUMBER) return blamed;
  }
  return NO_NUMBER;
}

uint32_t slice_blame(struct arena *arena, const struct mesh *mesh, const bool *is_kept,
                     alarm_path path, struct oracle *oracle, struct lead *lead) {
  struct follower follower = {
      .arena = arena_new(arena), .mesh = mesh, .is_kept = is_kept, .oracle = oracle};
  number_vec taken = {};
  uint32_t blamed = follow(follower, path, &taken);
  if (blamed == NO_NUMBER) {
    for (size_t i = 0; i + 1 < taken.count; i++)
      link_show(arena, &mesh->links.items[taken.items[i]], &lead->trace);
    lead_reach(arena, lead, &mesh->links.items[taken.items[taken.count - 1]]);
  } else {
    /* One that cannot follow whatever its other partners do is surely needed. */
    follower.is_lenient = true;
    uint32_t stubborn = follow(follower, path, &taken);
    if (stubborn != NO_NUMBER) blamed = stubborn;
  }
  arena_free(follower.arena);
  return blamed;
}
