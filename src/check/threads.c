#include "check/threads.h"

#include "base/budget.h"
#include "explore/carve.h"

bool wraps_threads(term state) {
  return process_width(state) > 1 && !process_is(state, PROCESS_EXTERNAL) &&
         process_width(term_kid(state, 0)) > 1;
}

/* Appends them with their locations within `state`. */
static void add_threads(struct arena *arena, term state, thread_vec *out) {
  budget_descend((struct span){});
  if (process_is(state, PROCESS_DONE)) return;
  if (process_is_parallel(state)) {
    for (size_t side = 0; side < 2; side++) {
      size_t first = out->count;
      add_threads(arena, term_kid(state, side), out);
      for (struct thread *thread = out->items + first; first < out->count; first++, thread++)
        thread->location = side ? location_pair(LOCATION_IDLE, thread->location)
                                : location_pair(thread->location, LOCATION_IDLE);
    }
  } else if (wraps_threads(state)) {
    add_threads(arena, term_kid(state, 0), out);
  } else {
    VEC_PUSH(arena, out, (struct thread){.location = LOCATION_HERE, .state = state});
  }
}

thread_vec space_threads(struct space *space, uint32_t state, struct arena *arena) {
  uint64_t *packed = ARENA_ARRAY(arena, uint64_t, space->store->words);
  store_load(space->store->words, space->store, state, packed);
  const struct shape *shape = space_shape(space, packed);
  thread_vec threads = {};
  for (uint32_t member = 0; shape && member < shape->net->member_count; member++) {
    const struct network *network = shape->tabulator.network;
    size_t first = threads.count;
    const struct row *row = shape_row(shape, member, packed);
    add_threads(arena, row->state, &threads);
    for (; first < threads.count; first++) {
      struct thread *thread = &threads.items[first];
      thread->component = thread->location == LOCATION_HERE
                              ? network->components.items[member].name
                              : network_split(arena, thread->state, false)->components.items->name;
      thread->location = network_location(network, member, thread->location);
      thread->has_input = row->open_moves.count || row->is_sampled;
    }
  }
  return threads;
}
