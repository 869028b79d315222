#include "check/unseen.h"

#include "base/effort.h"
#include "data/set.h"
#include "explore/space.h"
#include "reduce/reduce.h"

enum { MOST_STATES = 2000, MOST_MILLISECONDS = 50 };

struct census {
  struct arena *arena;
  term process;
  event_name_vec names, unseen;
  bool is_settled;
};

/* The tables give a label to every event that they know of, whether or not it has occurred. */
static void strike_seen(event_name_vec *unseen, const struct labels *labels, size_t first) {
  size_t kept = 0;
  VEC_EACH (name, unseen) {
    size_t label = first;
    while (label < labels->events.count &&
           !event_begins_with(labels->events.items[label], name->prefix))
      label++;
    if (label == labels->events.count) unseen->items[kept++] = *name;
  }
  unseen->count = kept;
}

static bool is_all_tabulated(const struct space *space) {
  const struct shape *shape = space->start->shape;
  return shape && shape->is_complete && !shape->net->has_exits && !shape->layers.count;
}

static void take_census(struct attempt *attempt, void *data) {
  struct census *census = data;
  struct space *space =
      space_new(attempt->arena, attempt, census->process, SHRINK_NOTHING, nullptr);
  event_name_vec unseen = {};
  VEC_APPEND(census->arena, &unseen, &census->names);
  edge_vec edges = {};
  size_t known = 0;
  for (uint32_t state = 0;; state++) {
    strike_seen(&unseen, attempt->labels, known);
    known = attempt->labels->events.count;
    if (!unseen.count || state == space->store->count || is_all_tabulated(space)) break;
    edges.count = 0;
    space_edges(space, state, false, attempt->arena, &edges);
    if (space->sampled || space->store->count > MOST_STATES) return;
  }
  census->unseen = unseen;
  census->is_settled = true;
}

static void run_census(void *data) {
  struct census *census = data;
  struct attempt attempt;
  attempt_run(&attempt, census->arena, &(struct search_options){.no_reduce = true, .threads = 1},
              false, take_census, census);
}

static bool may_show(const struct graph *graph, term prefix) {
  term events = set_productions(1, &prefix);
  VEC_EACH (state, &graph->states) {
    if (state->kind == STATE_ERROR || state->kind == STATE_FRONTIER) return true;
    VEC_EACH (move, &state->transitions)
      if (event_is_visible(move->label.event) &&
          set_member(move->label.event, events) != TERM_FALSE)
        return true;
  }
  return false;
}

/* For parameters and infinite inputs. */
static void consult_graph(void *data) {
  struct census *census = data;
  struct graph *graph = graph_of_process(census->arena, census->process,
                                         &(struct graph_request){.most_states = MOST_STATES});
  VEC_EACH (name, &census->names)
    if (!may_show(graph, name->prefix)) VEC_PUSH(census->arena, &census->unseen, *name);
  arena_free(graph->arena);
}

event_name_vec names_unseen(struct arena *arena, term process, event_name_vec names) {
  struct census census = {.arena = arena, .process = process};
  VEC_EACH (name, &names)
    if (!term_is_open(name->prefix)) VEC_PUSH(arena, &census.names, *name);
  struct failure failure;
  if (!term_is_open(process)) failure_try(run_census, &census, &failure);
  uint64_t effort = (uint64_t)MOST_MILLISECONDS * EFFORT_MILLISECOND;
  if (!census.is_settled) effort_try(&effort, consult_graph, &census, &failure);
  return census.unseen;
}
