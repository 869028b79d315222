#include "graph/assembly.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/logic.h"

#include <stdlib.h>

struct placed {
  uint32_t port;
  const struct transition *transition;
};

static int compare_placed(const void *left, const void *right) {
  const struct placed *a = left;
  const struct placed *b = right;
  if (a->port != b->port) return THREE_WAY(a->port, b->port);
  return THREE_WAY(a->transition, b->transition);
}

static offer_vec offers_of(struct arena *arena, const transition_vec *transitions,
                           port_finder *find, const void *data) {
  size_t count = transitions->count;
  struct placed *placed = ARENA_ARRAY(arena, struct placed, count);
  for (size_t i = 0; i < count; i++) {
    term event = transitions->items[i].label.event;
    placed[i].transition = &transitions->items[i];
    placed[i].port = event == EVENT_TAU    ? PORT_INTERNAL
                     : event == EVENT_TICK ? PORT_TICK
                                           : find(data, event);
  }
  qsort(placed, count, sizeof *placed, compare_placed);
  const struct transition **sorted = ARENA_ARRAY(arena, const struct transition *, count);
  offer_vec offers = {};
  for (size_t i = 0; i < count; i++) {
    sorted[i] = placed[i].transition;
    if (i == 0 || placed[i].port != placed[i - 1].port) {
      VEC_PUSH(arena, &offers, (struct offer){.port = placed[i].port, .transitions = &sorted[i]});
    }
    offers.items[offers.count - 1].count++;
  }
  return offers;
}

struct part *part_new(struct arena *arena, const struct graph *graph, term location,
                      uint32_t port_count, port_finder *find, const void *data) {
  struct part *part = ARENA_NEW(arena, struct part);
  *part = (struct part){graph, location, port_count,
                        ARENA_ARRAY(arena, offer_vec, graph->states.count)};
  for (size_t i = 0; i < graph->states.count; i++) {
    budget_poll();
    part->offers[i] = offers_of(arena, &graph->states.items[i].transitions, find, data);
  }
  return part;
}

struct offer *part_offer(const struct part *part, uint32_t state, uint32_t port) {
  const offer_vec *offers = &part->offers[state];
  size_t low = 0;
  size_t high = offers->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (offers->items[middle].port == port) return &offers->items[middle];
    if (offers->items[middle].port < port) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return nullptr;
}

term offer_enabled(struct arena *arena, struct offer *offer) {
  if (offer->enabled) return offer->enabled;
  term *conditions = ARENA_ARRAY(arena, term, offer->count);
  for (size_t i = 0; i < offer->count; i++)
    conditions[i] = label_enabled(&offer->transitions[i]->label);
  return offer->enabled = logic_any(offer->count, conditions);
}

/* One component's ports. No event matches two of them. */
struct ports {
  struct arena *arena;
  term_vec events;
  struct map open_patterns; /* from a channel to a term_vec */
  term_vec patterns;
  struct map port_of_pattern, port_of_event;
};

static void collect_events(struct ports *ports, const struct graph *graph) {
  struct map seen = {.arena = ports->arena};
  VEC_EACH (state, &graph->states) {
    VEC_EACH (transition, &state->transitions) {
      term event = transition->label.event;
      if (!event_is_visible(event) || !map_add(&seen, event)) continue;
      VEC_PUSH(ports->arena, &ports->events, event);
    }
  }
}

static term_vec *open_patterns_like(struct ports *ports, term event) {
  return map_obtain(&ports->open_patterns, term_pointer(event), nullptr, sizeof(term_vec));
}

/* A pattern that grows may come to overlap one that it had passed, so the search starts again. */
static void add_open_pattern(struct ports *ports, term pattern) {
  term_vec *patterns = open_patterns_like(ports, pattern);
  for (size_t i = 0; i < patterns->count;) {
    budget_poll();
    term both = port_overlap(patterns->items[i], pattern);
    if (both == patterns->items[i]) return;
    if (both) {
      pattern = both;
      patterns->items[i] = patterns->items[--patterns->count];
    }
    i = both ? 0 : i + 1;
  }
  VEC_PUSH(ports->arena, patterns, pattern);
}

static term covering_pattern(struct ports *ports, term event) {
  term own = port_of_event(event);
  VEC_EACH (pattern, open_patterns_like(ports, event)) {
    if (port_overlap(*pattern, own)) return *pattern;
  }
  return own;
}

static void find_ports(struct ports *ports, const struct graph *graph) {
  collect_events(ports, graph);
  VEC_EACH (event, &ports->events) {
    term pattern = port_of_event(*event);
    if (term_is_open(pattern)) add_open_pattern(ports, pattern);
  }
  VEC_EACH (event, &ports->events) {
    budget_poll();
    term pattern = covering_pattern(ports, *event);
    term port = map_get(&ports->port_of_pattern, pattern);
    if (!port) {
      port = term_small(PORT_FIRST_VISIBLE + (int64_t)ports->patterns.count);
      map_put(&ports->port_of_pattern, pattern, port);
      VEC_PUSH(ports->arena, &ports->patterns, pattern);
    }
    map_put(&ports->port_of_event, *event, port);
  }
}

static uint32_t port_by_event(const void *data, term event) {
  const struct ports *ports = data;
  return (uint32_t)term_small_value(map_get(&ports->port_of_event, event));
}

static void place_in_network(struct arena *scratch, const struct network *network,
                             uint32_t component, struct graph *graph) {
  struct map placed = {.arena = scratch};
  VEC_EACH (state, &graph->states) {
    VEC_EACH (transition, &state->transitions) {
      term location = map_get(&placed, transition->location);
      if (!location) {
        location = network_location(network, component, transition->location);
        map_put(&placed, transition->location, location);
      }
      transition->location = location;
    }
  }
}

static void find_scopes(struct arena *arena, const struct junction *junction,
                        struct assembly *assembly) {
  if (!junction || junction->count < 2) return;
  budget_descend((struct span){});
  find_scopes(arena, junction->kids[0], assembly);
  find_scopes(arena, junction->kids[1], assembly);
  term process = junction->process;
  size_t count = assembly->scopes.count;
  bool is_repeat = count > 0 && assembly->scopes.items[count - 1].first == junction->first &&
                   assembly->scopes.items[count - 1].count == junction->count;
  if (!is_repeat && (process_is(process, PROCESS_HIDE) || process_is(process, PROCESS_PROJECT) ||
                     process_is(process, PROCESS_LINKED)))
    VEC_PUSH(arena, &assembly->scopes, (struct scope){junction->first, junction->count});
}

static int compare_scopes(const void *left, const void *right) {
  const struct scope *a = left;
  const struct scope *b = right;
  if (a->count != b->count) return THREE_WAY(a->count, b->count);
  return THREE_WAY(a->first, b->first);
}

struct assembly assembly_of_network(struct arena *arena, const struct network *network,
                                    struct graph *const *graphs, term assumption) {
  struct assembly assembly = {.is_parallel = network->is_parallel, .assumption = assumption};
  find_scopes(arena, network->root, &assembly);
  if (assembly.scopes.count > 1)
    qsort(assembly.scopes.items, assembly.scopes.count, sizeof(struct scope), compare_scopes);
  struct arena *wires = arena_new(arena);
  struct wiring *wiring = wiring_new(wires, network);
  struct arena *scratch = arena_new(wires);
  for (uint32_t i = 0; i < network->components.count; i++) {
    struct ports ports = {.arena = scratch,
                          .open_patterns = {.arena = scratch},
                          .port_of_pattern = {.arena = scratch},
                          .port_of_event = {.arena = scratch}};
    find_ports(&ports, graphs[i]);
    place_in_network(scratch, network, i, graphs[i]);
    uint32_t port_count = PORT_FIRST_VISIBLE;
    VEC_EACH (pattern, &ports.patterns) {
      wiring_add(wiring, i, port_count++, *pattern, arena, &assembly.rules);
    }
    term location = network_location(network, i, LOCATION_HERE);
    VEC_PUSH(arena, &assembly.parts,
             part_new(arena, graphs[i], location, port_count, port_by_event, &ports));
    arena_clear(scratch);
  }
  arena_free(scratch);
  return assembly;
}
