#include "prove/flow_monitor.h"

#include "check/inquiry.h"
#include "check/normal.h"
#include "check/pattern.h"

#define FORBIDDEN ARC_REFUSED

/* The claim's automaton over the events that the network has. */
struct monitor {
  struct arena *arena;
  const struct claim *claim;
  struct oracle *oracle;
  uint32_t bound;
  term_vec events;
  struct map event_numbers;

  uint32_t node_count, known_count; /* the nodes that are not known overflow */
  number_vec *columns;              /* for each event, where it leads from each known node */
  VEC(term_vec) acceptances;        /* for each known node, if refusals matter */
  bool is_violated;                 /* by the empty trace */
};

static bool is_watched(const struct link *link) {
  return link->role == ROLE_END || (link->role == ROLE_STEP && !link_is_internal(link));
}

static void collect_events(struct monitor *monitor, const struct mesh *draft) {
  VEC_EACH (link, &draft->links) {
    if (!is_watched(link) || map_get(&monitor->event_numbers, link->event)) continue;
    map_put(&monitor->event_numbers, link->event, boxed((uint32_t)monitor->events.count));
    VEC_PUSH(monitor->arena, &monitor->events, link->event);
  }
}

static void follow_pattern(struct monitor *monitor) {
  const struct pattern_automaton *automaton =
      pattern_automaton_new(monitor->arena, monitor->claim->pattern, monitor->claim->kind);
  spend_on_scans(monitor->oracle, (uint64_t)automaton->state_count * monitor->events.count);
  monitor->node_count = monitor->known_count = automaton->state_count;
  monitor->is_violated = automaton->violated == 0;
  monitor->columns = ARENA_ARRAY(monitor->arena, number_vec, monitor->events.count);
  for (size_t i = 0; i < monitor->events.count; i++) {
    uint32_t letter = alphabet_letter(automaton->alphabet, monitor->events.items[i]);
    for (uint32_t node = 0; node < automaton->state_count; node++) {
      uint32_t next = pattern_next(automaton, node, letter);
      bool violates = next == automaton->violated && node != next;
      VEC_PUSH(monitor->arena, &monitor->columns[i], violates ? FORBIDDEN : next);
    }
  }
}

static term_vec acceptances_of(struct arena *arena, const struct labels *labels,
                               const struct normal_node *node) {
  term_vec acceptances = {};
  label_sets sets = node_acceptances(arena, node);
  VEC_EACH (set, &sets) {
    term_vec events = normal_events(arena, labels, *set);
    VEC_PUSH(arena, &acceptances, term_tuple(events.count, events.items));
  }
  return acceptances;
}

static void follow_node(struct monitor *monitor, struct normal *normal, struct labels *labels,
                        uint32_t number) {
  const struct normal_node *node = &normal->nodes.items[number];
  if (node->diverges) fail(FAILURE_LIMIT, (struct span){}, "the specification can diverge");
  if (normal->options.has_failures) {
    if (node->is_sampled) raise_reached(normal->space->sampled);
    VEC_PUSH(monitor->arena, &monitor->acceptances, acceptances_of(monitor->arena, labels, node));
  }
  spend_on_scans(monitor->oracle, 4 * monitor->events.count);
  for (size_t i = 0; i < monitor->events.count; i++) {
    term event = monitor->events.items[i];
    uint32_t next = normal_after(normal, number, label_of(labels, event));
    if (event == EVENT_TICK && next != FORBIDDEN) next = number;
    VEC_PUSH(monitor->arena, &monitor->columns[i], next);
  }
}

static void normalise(struct attempt *attempt, void *data) {
  struct monitor *monitor = data;
  const struct claim *claim = monitor->claim;
  struct space *space =
      space_new(attempt->arena, attempt, claim->operand, SHRINK_BY_MINIMISING, nullptr);
  struct normal *normal =
      normal_new(space, (struct normal_options){.has_failures = claim->model != MODEL_T,
                                                .has_divergences = claim_counts_divergence(claim)});
  monitor->columns = ARENA_ARRAY(monitor->arena, number_vec, monitor->events.count);
  monitor->acceptances.count = 0;
  uint32_t node = 0;
  for (; node < normal->nodes.count && node < monitor->bound; node++)
    follow_node(monitor, normal, attempt->labels, node);
  if (normal->doubt) raise_reached(normal->doubt);
  monitor->known_count = node;
  monitor->node_count = (uint32_t)normal->nodes.count;
}

struct following {
  struct monitor *monitor;
  struct attempt attempt;
};

static void try_specification(void *data) {
  /* Its states are found one by one, from terms. */
  enum { EFFORT_PER_STATE = 8 };
  struct following *job = data;
  struct search_options options = {
      .threads = 1, .most_states = job->monitor->oracle->effort / EFFORT_PER_STATE + 1};
  attempt_run(&job->attempt, job->monitor->arena, &options, true, normalise, job->monitor);
}

static void follow_specification(struct monitor *monitor) {
  struct following job = {.monitor = monitor};
  struct failure failure;
  if (failure_catch(try_specification, &job, &failure)) return;
  monitor->oracle->is_spent |= job.attempt.out_of_states;
  failure_raise(&failure);
}

/* The ports by which the monitor allows and forbids an event; NO_NUMBER if it does not care. */
struct gate {
  uint32_t allows, forbids;
};

static struct gate add_gate(struct mesh *draft, uint32_t part, const number_vec *column) {
  uint32_t first = draft->parts.items[part].first;
  bool cares = false;
  for (uint32_t node = 0; node < column->count; node++) cares |= column->items[node] != node;
  if (!cares) return (struct gate){NO_NUMBER, NO_NUMBER};
  struct gate gate = {.allows = mesh_add_port(draft, part)};
  gate.forbids = mesh_add_port(draft, part);
  for (uint32_t node = 0; node < column->count; node++) {
    uint32_t next = column->items[node];
    if (next == FORBIDDEN)
      mesh_mark(draft, first + node, gate.forbids);
    else
      VEC_PUSH(draft->arena, &draft->edges, (struct edge){first + node, gate.allows, first + next});
  }
  return gate;
}

static struct link with_port(struct arena *arena, struct link link, uint32_t port) {
  uint32_t *ports = ARENA_ARRAY(arena, uint32_t, link.port_count + 1);
  ports[0] = port;
  memcpy(ports + 1, link.ports, link.port_count++ * sizeof *ports);
  link.ports = ports;
  return link;
}

/* Events that the monitor cannot tell apart share their ports. */
static void watch_links(const struct monitor *monitor, struct mesh *draft, uint32_t part) {
  struct numbering columns = {.arena = monitor->arena};
  struct gate *gates = ARENA_ARRAY(monitor->arena, struct gate, monitor->events.count);
  for (size_t i = 0, count = draft->links.count; i < count; i++) {
    struct link link = draft->links.items[i];
    if (!is_watched(&link)) continue;
    const number_vec *column =
        &monitor->columns[unboxed(map_get(&monitor->event_numbers, link.event))];
    size_t known = columns.keys.count;
    uint32_t kind = numbering_add(&columns, column->items, column->count * sizeof *column->items);
    if (kind == known) gates[kind] = add_gate(draft, part, column);
    if (gates[kind].allows == NO_NUMBER) continue;
    if (link.role == ROLE_STEP)
      draft->links.items[i] = with_port(draft->arena, link, gates[kind].allows);
    link.role = ROLE_VIOLATION;
    mesh_add_link(draft, with_port(monitor->arena, link, gates[kind].forbids));
  }
}

/* A link that is enabled in the monitor's nodes from `first` to before `end`. */
static void mark_nodes(struct mesh *draft, uint32_t first, uint32_t end, struct link link) {
  uint32_t part = (uint32_t)draft->parts.count - 1;
  uint32_t port = mesh_add_port(draft, part);
  for (uint32_t node = first; node < end; node++)
    mesh_mark(draft, draft->parts.items[part].first + node, port);
  link.ports = &port;
  link.port_count = 1;
  mesh_add_link(draft, link);
}

void mesh_add_monitor(struct mesh *draft, const struct claim *claim, uint32_t bound,
                      struct oracle *oracle) {
  struct arena *arena = arena_new(draft->arena);
  struct monitor monitor = {.arena = arena,
                            .claim = claim,
                            .oracle = oracle,
                            .bound = bound,
                            .event_numbers.arena = arena};
  collect_events(&monitor, draft);
  bool is_refinement = claim->kind == CLAIM_REFINES;
  (is_refinement ? follow_specification : follow_pattern)(&monitor);
  const char *name = is_refinement ? "the specification" : "the pattern";
  uint32_t part = mesh_add_part(draft, name);
  for (uint32_t node = 0; node < monitor.node_count; node++) mesh_add_state(draft, nullptr);
  watch_links(&monitor, draft, part);
  mark_nodes(draft, monitor.known_count, monitor.node_count,
             (struct link){.role = ROLE_OVERFLOW, .component = name});
  if (monitor.is_violated) mark_nodes(draft, 0, 1, (struct link){.role = ROLE_VIOLATION});
  for (uint32_t node = 0; node < monitor.acceptances.count; node++)
    mark_nodes(draft, node, node + 1,
               (struct link){.role = ROLE_REFUSAL, .acceptances = monitor.acceptances.items[node]});
  arena_free(arena);
}
