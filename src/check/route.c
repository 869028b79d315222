#include "check/route.h"

#include "base/budget.h"

struct visit {
  struct vertex vertex;
  uint32_t parent, step;
  uint64_t marks;
};

struct vertex_table vertex_table_new(struct arena *arena, const struct monitor *monitor) {
  struct vertex_table table = {ARENA_ARRAY(arena, struct region *, monitor->node_count)};
  for (uint32_t node = 0; node < monitor->node_count; node++)
    table.regions[node] = region_new(arena);
  return table;
}

struct router *router_new(struct terrain *terrain, const struct monitor *monitor) {
  struct arena *arena = terrain->space->arena;
  struct router *router = ARENA_NEW(arena, struct router);
  *router = (struct router){arena, terrain, monitor, .ranks = vertex_table_new(arena, monitor)};
  return router;
}

static void visit(struct router *router, struct visit visit) {
  if (*vertex_slot(&router->ranks, visit.vertex)) return;
  VEC_PUSH(router->arena, &router->visits, visit);
  *vertex_slot(&router->ranks, visit.vertex) = (uint32_t)router->visits.count;
}

static void append_route(const struct router *router, uint32_t index, struct hop last,
                         hop_vec *out) {
  const struct visit *visits = router->visits.items;
  size_t end = out->count + 1;
  for (uint32_t at = index; at; at = visits[at].parent) end++;
  VEC_RESERVE(router->arena, out, end);
  out->count = end;
  out->items[--end] = last;
  for (const struct visit *at = &visits[index]; at != visits; at = &visits[at->parent])
    out->items[--end] = (struct hop){visits[at->parent].vertex, at->vertex, at->step, at->marks};
}

bool route_find(struct router *router, struct vertex from, route_guide *guide, void *data,
                hop_vec *out) {
  const struct terrain *terrain = router->terrain;
  VEC_EACH (former, &router->visits) *vertex_slot(&router->ranks, former->vertex) = 0;
  router->visits.count = 0;
  visit(router, (struct visit){.vertex = from});
  for (uint32_t index = 0; index < router->visits.count; index++) {
    budget_poll();
    struct vertex vertex = router->visits.items[index].vertex;
    struct fan fan = terrain->fans[vertex.state];
    for (size_t i = 0; i < fan.count; i++) {
      struct link link = terrain->links[fan.first + i];
      const arc_vec *arcs =
          monitor_arcs(router->monitor, vertex.node, terrain_cue(terrain, fan, link.step));
      VEC_EACH (arc, arcs) {
        struct hop hop = {vertex, {link.to, arc->to}, link.step, arc->marks};
        enum advice advice = guide(data, &hop);
        if (advice == ADVICE_GO_ON)
          visit(router, (struct visit){hop.to, index, hop.step, hop.marks});
        if (advice != ADVICE_ARRIVE) continue;
        append_route(router, index, hop, out);
        return true;
      }
    }
  }
  return false;
}

struct vertex route_end(hop_vec route) {
  return route.count ? route.items[route.count - 1].to : (struct vertex){};
}
