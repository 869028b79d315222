/* The links are the network's rules, over the events that each component's own graph shows. */
#include "emit/links.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"
#include "data/solver.h"
#include "data/substitute.h"
#include "reduce/reduce.h"

#include <glib.h>
#include <string.h>

enum { MOST_COMPONENT_STATES = 5000, DEPTH_OF_A_GLIMPSE = 6, MOST_EVENTS_LISTED = 3 };

struct attempt {
  struct arena *arena;
  term process;
  struct graph_request request;
  struct graph *graph;
};

static void build(void *data) {
  struct attempt *attempt = data;
  attempt->graph = graph_of_process(attempt->arena, attempt->process, &attempt->request);
}

static const struct graph *own_graph(struct arena *arena, const struct subject *subject,
                                     const struct component *component) {
  struct attempt attempt = {.arena = arena_new(arena),
                            .process = component->junction->process,
                            .request = {.assumption = subject->assumption,
                                        .most_states = budget_max_states(MOST_COMPONENT_STATES)}};
  if (term_is_error(attempt.process)) error_raise(attempt.process);
  struct failure failure;
  while (!failure_try(build, &attempt, &failure)) {
    arena_clear(attempt.arena);
    if (attempt.request.depth) return nullptr;
    attempt.request.depth = DEPTH_OF_A_GLIMPSE;
  }
  return attempt.graph;
}

/* A pattern of one component's events, and the transitions that have it. */
struct port {
  VEC(const struct transition *) moves;
  size_t variable_count; /* more than any of those mentions */
};

struct survey {
  struct arena *arena;
  struct wiring *wiring;
  VEC(struct port) ports;
  rule_vec rules;
};

static void add_ports(struct survey *survey, uint32_t component, const struct graph *graph) {
  struct arena *arena = survey->arena;
  struct numbering patterns = {.arena = arena};
  size_t first = survey->ports.count;
  VEC_EACH (state, &graph->states) {
    VEC_EACH (move, &state->transitions) {
      if (!event_is_visible(move->label.event)) continue;
      term pattern = port_of_event(move->label.event);
      size_t number = first + numbering_add(&patterns, (const void *)&pattern, sizeof pattern);
      if (number == survey->ports.count) {
        VEC_PUSH(arena, &survey->ports, (struct port){});
        wiring_add(survey->wiring, component, (uint32_t)number, pattern, arena, &survey->rules);
      }
      struct port *port = &survey->ports.items[number];
      VEC_PUSH(arena, &port->moves, move);
      port->variable_count = MAX(port->variable_count, state->variable_count);
    }
  }
}

static uint32_t flow_of(term event) {
  uint32_t flow = FLOW_NONE;
  for (size_t i = 0; i < term_count(event); i++) {
    term field = term_kid(event, i);
    flow |= term_kind(field) == TERM_SYMBOL   ? flow_of(field)
            : term_kind(field) == TERM_CHOSEN ? FLOW_RECEIVES
            : term_is_open(field)             ? FLOW_SENDS
                                              : FLOW_NONE;
  }
  return flow;
}

/* An input of one value, or an output of a constant, leaves no mark on the event. */
static uint32_t flow_as_written(const struct transition *move) {
  const struct origin *step = origin_first_step(move->origin);
  if (!step || !step->span.source || !step->event || !term_count(step->event)) return FLOW_NONE;
  const char *text = step->span.source->text;
  for (uint32_t at = step->span.start; at < step->span.end; at++) {
    if (text[at] == '?') return FLOW_RECEIVES;
    if (text[at] == '!' && text[at + 1] != '=') return FLOW_SENDS;
    if (text[at] == '-' && text[at + 1] == '>') break;
  }
  return FLOW_NONE;
}

/* False if the party's inputs and guards rule the event out. */
static bool can_take_part(const struct survey *survey, const struct rule *rule,
                          const struct party *party, struct end *end) {
  const struct port *port = &survey->ports.items[party->port];
  term *holes = ARENA_ARRAY(survey->arena, term, rule->hole_count);
  for (size_t i = 0; i < rule->hole_count; i++) holes[i] = term_variable(port->variable_count + i);
  term wanted[] = {rule->guard, party->event};
  terms_substitute(wanted, COUNT_OF(wanted),
                   &(struct substitution){.chosen = holes, .chosen_count = rule->hole_count});
  VEC_EACH (move, &port->moves) {
    const struct label *label = &(*move)->label;
    term facts = logic_and(label_facts(label), dot_well_formed(label->event));
    term matches = logic_and(logic_and(facts, term_equal(label->event, wanted[1])), wanted[0]);
    if (!term_is_error(matches) && solver_refutes(matches)) continue;
    uint32_t flow = flow_of(label->event);
    *end = (struct end){party->component, flow ? flow : flow_as_written(*move)};
    return true;
  }
  return false;
}

/* One that only names a value takes the other side of one that inputs or computes it. */
static void complete_flows(struct link *link) {
  uint32_t all = FLOW_NONE;
  VEC_EACH (end, &link->ends) all |= end->flow;
  VEC_EACH (end, &link->ends)
    if (all && !end->flow) end->flow = all & FLOW_SENDS ? FLOW_RECEIVES : FLOW_SENDS;
}

static bool link_of_rule(const struct survey *survey, const struct rule *rule, struct link *link) {
  term event = rule->event == EVENT_TAU ? rule->hidden : rule->event;
  if (!event || !event_is_visible(event) || !term_symbol(event)->binding) return false;
  *link = (struct link){.is_hidden = rule->event == EVENT_TAU};
  if (link->is_hidden && rule->party_count == 1) return false;
  for (size_t i = 0; i < rule->party_count; i++) {
    struct end end;
    if (!can_take_part(survey, rule, &rule->parties[i], &end)) return false;
    VEC_PUSH(survey->arena, &link->ends, end);
  }
  complete_flows(link);
  VEC_PUSH(survey->arena, &link->events, event_closed_prefix(event));
  return true;
}

/* The place among `topology->links` of the one with this key, which starts as `link`. */
static struct link *link_by_key(struct topology *topology, struct numbering *keys, const void *key,
                                size_t bytes, const struct link *link) {
  uint32_t number = numbering_add(keys, key, bytes);
  if (number == topology->links.count)
    VEC_PUSH(keys->arena, &topology->links,
             (struct link){.is_hidden = link->is_hidden, .ends = link->ends});
  struct link *known = &topology->links.items[number];
  VEC_APPEND(keys->arena, &known->events, &link->events);
  return known;
}

static void add_by_ends(struct topology *topology, struct numbering *keys, struct link *link) {
  VEC_PUSH(keys->arena, &link->ends, (struct end){link->is_hidden, FLOW_NONE});
  size_t bytes = link->ends.count-- * sizeof(struct end);
  link_by_key(topology, keys, link->ends.items, bytes, link);
}

static void add_ends(struct arena *arena, struct link *hub, const struct link *link) {
  VEC_EACH (end, &link->ends) {
    size_t at = 0;
    while (at < hub->ends.count && hub->ends.items[at].component < end->component) at++;
    if (at == hub->ends.count || hub->ends.items[at].component != end->component) {
      VEC_PUSH(arena, &hub->ends, *end);
      struct end *place = &hub->ends.items[at];
      memmove(place + 1, place, (hub->ends.count - 1 - at) * sizeof *place);
      *place = *end;
    }
    hub->ends.items[at].flow |= end->flow;
  }
}

/* The rules of more than two components that share a channel and their last component become one
 * link: a link for each would bury the picture. */
static void add_links(struct topology *topology, const struct survey *survey) {
  struct arena *arena = survey->arena;
  struct topology hubs = {};
  struct numbering hub_keys = {.arena = arena}, keys = {.arena = arena};
  VEC_EACH (rule, &survey->rules) {
    budget_poll();
    struct link link;
    if (!link_of_rule(survey, rule, &link)) continue;
    if (link.ends.count <= 2) {
      add_by_ends(topology, &keys, &link);
      continue;
    }
    uint32_t key[] = {term_symbol(link.events.items[0])->order, link.is_hidden,
                      link.ends.items[link.ends.count - 1].component};
    add_ends(arena, link_by_key(&hubs, &hub_keys, key, sizeof key, &link), &link);
  }
  VEC_EACH (hub, &hubs.links) add_by_ends(topology, &keys, hub);
}

/* Both begin with the same channel or constructor. */
static term common_prefix(struct arena *arena, term first, term second) {
  size_t count = 0, most = MIN(term_count(first), term_count(second));
  while (count < most && term_kid(first, count) == term_kid(second, count)) count++;
  term *fields = ARENA_COPY(arena, term, term_kids(first), term_count(first));
  if (count < most && term_kind(fields[count]) == TERM_SYMBOL &&
      term_symbol(fields[count]) == term_symbol(term_kid(second, count))) {
    fields[count] = common_prefix(arena, fields[count], term_kid(second, count));
    count++;
  }
  return term_make_at(TERM_SYMBOL, term_symbol(first), count, fields);
}

/* Sorts them, and puts their common prefix for a channel's events where those are many, or are
 * all that begin with it. */
static void abridge(struct arena *arena, term_vec *events) {
  term_sort(events->items, events->count);
  size_t kept = 0;
  for (size_t start = 0, end; start < events->count; start = end) {
    size_t first = kept;
    term prefix = events->items[start];
    for (end = start; end < events->count; end++) {
      term event = events->items[end];
      if (term_symbol(event) != term_symbol(prefix)) break;
      prefix = common_prefix(arena, prefix, event);
      if (kept == first || events->items[kept - 1] != event) events->items[kept++] = event;
    }
    if (kept - first <= MOST_EVENTS_LISTED &&
        set_subset(set_productions(1, &prefix),
                   set_productions(kept - first, events->items + first)) != TERM_TRUE)
      continue;
    events->items[first] = prefix;
    kept = first + 1;
  }
  events->count = kept;
}

void topology_join_directions(struct arena *arena, struct topology *topology) {
  struct topology joined = {};
  struct numbering keys = {.arena = arena};
  VEC_EACH (link, &topology->links) {
    number_vec key = {};
    VEC_PUSH(arena, &key, link->is_hidden);
    VEC_EACH (end, &link->ends) VEC_PUSH(arena, &key, end->component);
    VEC_PUSH(arena, &key, link->ends.count == 1 ? link->ends.items[0].flow : UINT32_MAX);
    add_ends(arena, link_by_key(&joined, &keys, key.items, key.count * sizeof *key.items, link),
             link);
  }
  topology->links = joined.links;
  VEC_EACH (link, &topology->links) abridge(arena, &link->events);
}

static uint32_t family_of(struct numbering *families, const struct link *link) {
  number_vec key = {};
  VEC_PUSH(families->arena, &key, link->is_hidden);
  VEC_EACH (event, &link->events) {
    uint32_t channel = term_symbol(*event)->order;
    if (key.count == 1 || key.items[key.count - 1] != channel)
      VEC_PUSH(families->arena, &key, channel);
  }
  return numbering_add(families, key.items, key.count * sizeof *key.items);
}

struct family {
  struct link bundle;
  size_t link_count;
  uint32_t last_left, first_right;
};

static void join_family(struct arena *arena, struct family *family, const struct link *link) {
  family->link_count++;
  family->last_left = MAX(family->last_left, link->ends.items[0].component);
  family->first_right = MIN(family->first_right, link->ends.items[1].component);
  add_ends(arena, &family->bundle, link);
  VEC_APPEND(arena, &family->bundle.events, &link->events);
}

/* Or 0, unless every pair is there and a bundle takes fewer lines. */
static size_t first_side_of(const struct family *family) {
  size_t left = 0, count = family->bundle.ends.count;
  VEC_EACH (end, &family->bundle.ends) left += end->component <= family->last_left;
  bool is_complete =
      family->last_left < family->first_right && family->link_count == left * (count - left);
  return is_complete && family->link_count > count ? left : 0;
}

void topology_bundle(struct arena *arena, struct topology *topology) {
  struct numbering keys = {.arena = arena};
  VEC(struct family) families = {};
  VEC_EACH (link, &topology->links) {
    if (link->ends.count != 2) continue;
    uint32_t number = family_of(&keys, link);
    if (number == families.count)
      VEC_PUSH(arena, &families,
               (struct family){.bundle.is_hidden = link->is_hidden, .first_right = UINT32_MAX});
    join_family(arena, &families.items[number], link);
  }
  VEC_EACH (family, &families) family->bundle.first_side = first_side_of(family);
  size_t kept = 0;
  VEC_EACH (link, &topology->links)
    if (link->ends.count != 2 || !families.items[family_of(&keys, link)].bundle.first_side)
      topology->links.items[kept++] = *link;
  topology->links.count = kept;
  VEC_EACH (family, &families) {
    if (!family->bundle.first_side) continue;
    abridge(arena, &family->bundle.events);
    VEC_PUSH(arena, &topology->links, family->bundle);
  }
}

struct topology topology_of(struct arena *arena, const struct subject *subject) {
  const struct network *outline = network_outline(arena, subject->whole);
  struct topology topology = {
      .outline = outline,
      .graphs = ARENA_ARRAY(arena, const struct graph *, outline->components.count)};
  struct survey survey = {.arena = arena, .wiring = wiring_new(arena, outline)};
  for (uint32_t i = 0; i < outline->components.count; i++) {
    topology.graphs[i] = own_graph(arena, subject, &outline->components.items[i]);
    if (topology.graphs[i]) add_ports(&survey, i, topology.graphs[i]);
  }
  add_links(&topology, &survey);
  VEC_EACH (link, &topology.links) abridge(arena, &link->events);
  return topology;
}
