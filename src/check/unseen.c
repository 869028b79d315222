#include "check/unseen.h"

#include "explore/space.h"

enum { MOST_STATES = 2000 };

struct census {
  struct arena *arena;
  term process;
  event_name_vec names, unseen;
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
  VEC_EACH (name, &census->names) VEC_PUSH(census->arena, &unseen, *name);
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
}

static void run_census(void *data) {
  struct census *census = data;
  struct attempt attempt;
  attempt_run(&attempt, census->arena, &(struct search_options){.no_reduce = true, .threads = 1},
              false, take_census, census);
}

event_name_vec names_unseen(struct arena *arena, term process, event_name_vec names) {
  struct census census = {.arena = arena, .process = process};
  VEC_EACH (name, &names)
    if (!term_is_open(name->prefix)) VEC_PUSH(arena, &census.names, *name);
  struct failure failure;
  if (!term_is_open(process) && !failure_catch(run_census, &census, &failure) &&
      failure.kind == FAILURE_EXHAUSTED)
    failure_raise(&failure);
  return census.unseen;
}
