#include "explore/concrete.h"

#include "base/budget.h"
#include "explore/retrace.h"

#include <stdlib.h>

struct drawing {
  struct arena *parent;
  term process;
  const struct concrete_request *request;
  struct graph *graph;

  struct space *space;
  struct arena *arena, *scratch;
  struct lts lts; /* what is drawn */
  const size_t *starts;
  uint32_t *block_of; /* for each state of the space, its own in `lts`; null if they are the same */
  uint32_t *numbers;  /* for each state of `lts`, its own in the graph */
  number_vec order;   /* the reverse */
  struct map standings;
  struct successors moves;
};

static uint32_t number_for(struct drawing *drawing, uint32_t state, bool is_done) {
  if (drawing->numbers[state] == NO_NUMBER) {
    drawing->numbers[state] =
        graph_add_state(drawing->graph, is_done ? STATE_DONE : STATE_ORDINARY, 0, nullptr);
    VEC_PUSH(drawing->arena, &drawing->order, state);
  }
  return drawing->numbers[state];
}

static struct transition plain_transition(term event, uint32_t to) {
  return (struct transition){
      .label = {.guard = TERM_TRUE, .event = event}, .to = to, .location = LOCATION_HERE};
}

static void add_states(struct drawing *drawing) {
  struct graph *graph = drawing->graph;
  drawing->starts = lts_index(drawing->arena, &drawing->lts);
  drawing->numbers = ARENA_ARRAY(drawing->arena, uint32_t, drawing->lts.state_count);
  memset(drawing->numbers, 0xFF, drawing->lts.state_count * sizeof *drawing->numbers);
  VEC_PUSH(graph->arena, &graph->initial,
           plain_transition(EVENT_TAU, number_for(drawing, 0, false)));
  for (size_t number = 0; number < drawing->order.count; number++) {
    budget_poll();
    const size_t *range = &drawing->starts[drawing->order.items[number]];
    size_t count = range[1] - range[0];
    transition_vec list = {ARENA_ARRAY(graph->arena, struct transition, count), count, count};
    for (size_t i = 0; i < count; i++) {
      const struct edge *edge = &drawing->lts.edges.items[range[0] + i];
      list.items[i] = plain_transition(label_event(drawing->space->attempt->labels, edge->label),
                                       number_for(drawing, edge->to, edge->label == LABEL_TICK));
    }
    graph->states.items[number].transitions = list;
  }
}

/* A balanced tree, so that states which differ in a few parts share the rest. */
static const struct standing *standing_of(struct drawing *drawing, const struct stance *stances,
                                          size_t count, bool is_alone) {
  if (count > 1) {
    const struct standing *left = standing_of(drawing, stances, count / 2, false);
    return standing_pair(&drawing->standings, left,
                         standing_of(drawing, stances + count / 2, count - count / 2, false));
  }
  struct standing *standing = map_get2(&drawing->standings, stances->state, stances->component);
  if (standing) return standing;
  standing = ARENA_NEW(term_store_arena(), struct standing);
  *standing = (struct standing){.component = is_alone ? nullptr : stances->component,
                                .state = stances->state};
  map_put2(&drawing->standings, stances->state, stances->component, standing);
  return standing;
}

static void place_transition(struct drawing *drawing, const struct shape *shape, size_t move,
                             struct transition *transition) {
  const struct successors *moves = &drawing->moves;
  actor_vec actors = {};
  shape_actors(shape, moves->source, moves->actions[move], successor_target(moves, move),
               drawing->scratch, &actors);
  term location = LOCATION_IDLE;
  VEC_EACH (actor, &actors) {
    if (actor->part < shape->net->member_count)
      location = location_union(location, network_location(shape->tabulator.network, actor->part,
                                                           actor->detail->location));
    transition->origin = origin_join(ORIGIN_TOGETHER, transition->origin, actor->origin);
  }
  if (location != LOCATION_IDLE) transition->location = location;
}

static int compare_edges(const void *first, const void *second) {
  const struct edge *left = first;
  const struct edge *right = second;
  uint64_t one = pair_of(left->label, left->to);
  uint64_t other = pair_of(right->label, right->to);
  return THREE_WAY(one, other);
}

static uint32_t block_of(const struct drawing *drawing, uint32_t state) {
  return drawing->block_of ? drawing->block_of[state] : state;
}

/* What is drawn for several states or moves is described by the first of them. */
static void describe(struct drawing *drawing, uint32_t state) {
  struct space *space = drawing->space;
  uint32_t block = block_of(drawing, state);
  struct state *drawn = &drawing->graph->states.items[drawing->numbers[block]];
  space_both_moves(space, state, &drawing->moves);
  const struct shape *shape = space_shape(space, drawing->moves.source);
  if (shape && !drawn->standing) {
    stance_vec stances = space_stances(space, state, drawing->scratch);
    drawn->standing = standing_of(drawing, stances.items, stances.count, true);
  }
  const struct edge *edges = drawing->lts.edges.items + drawing->starts[block];
  for (size_t i = 0; i < space->own.count; i++) {
    uint32_t to = store_add(space->store, successor_target(&space->own, i), state);
    struct edge wanted = {block, space->own.actions[i].label, block_of(drawing, to)};
    const struct edge *edge =
        bsearch(&wanted, edges, drawn->transitions.count, sizeof *edges, compare_edges);
    if (edge && !drawn->transitions.items[edge - edges].origin)
      place_transition(drawing, shape, i, &drawn->transitions.items[edge - edges]);
  }
  arena_clear(drawing->scratch);
}

/* Termination looks like a deadlock once it has happened, so ticks get a state of their own. */
static void minimise(struct drawing *drawing) {
  uint32_t done = drawing->lts.state_count++;
  uint32_t *kinds = ARENA_ARRAY(drawing->arena, uint32_t, drawing->lts.state_count);
  kinds[done] = STATE_DONE;
  number_vec ends = {};
  VEC_EACH (edge, &drawing->lts.edges) {
    if (edge->label != LABEL_TICK) continue;
    VEC_PUSH(drawing->arena, &ends, edge->to);
    edge->to = done;
  }
  struct partition partition;
  drawing->lts = lts_minimise(drawing->arena, &drawing->lts, kinds, &partition);
  drawing->block_of = partition.block_of;
  VEC_EACH (end, &ends) drawing->block_of[*end] = drawing->block_of[done];
}

static void draw(struct attempt *attempt, void *data) {
  struct drawing *drawing = data;
  const struct concrete_request *request = drawing->request;
  struct arena *arena = drawing->arena = attempt->arena;
  drawing->scratch = arena_new(arena);
  drawing->standings = (struct map){.arena = arena};
  drawing->moves = (struct successors){.arena = arena};
  drawing->space = space_new(
      arena, attempt, drawing->process,
      request->minimise && request->bare ? SHRINK_BY_MINIMISING : SHRINK_BY_CONFLUENCE, nullptr);
  drawing->lts = space_lts(drawing->space, arena);
  uint32_t state_count = drawing->lts.state_count;
  if (request->minimise) minimise(drawing);
  drawing->graph = graph_new(drawing->parent);
  add_states(drawing);
  for (uint32_t state = 0; !request->bare && state < state_count; state++) describe(drawing, state);
}

struct graph *concrete_graph(struct arena *parent, term process,
                             const struct concrete_request *request) {
  struct drawing drawing = {.parent = parent, .process = process, .request = request};
  struct attempt attempt;
  attempt_run(&attempt, parent, &request->search, false, draw, &drawing);
  return drawing.graph;
}
