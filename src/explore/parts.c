#include "explore/parts.h"

#include "explore/space.h"

/* A larger part would be slower to go through as a term than as the network that it is. */
enum { MOST_MINIMISED_STATES = 50 * 1000 };

struct part {
  struct machine machine;
  const struct labels *labels;
  const struct edge *edges;
  const size_t *starts;
};

static term part_state(const struct part *part, uint32_t state) {
  return term_make_at(TERM_MACHINE, part, 1, (term[]){term_small(state)});
}

static void part_moves(const struct machine *machine, struct arena *arena, term state,
                       move_vec *out) {
  const struct part *part = (const struct part *)machine;
  int64_t number = term_small_value(term_kid(state, 0));
  for (size_t i = part->starts[number]; i < part->starts[number + 1]; i++) {
    const struct edge *edge = &part->edges[i];
    VEC_PUSH(arena, out,
             (struct move){
                 .label = {.guard = TERM_TRUE, .event = label_event(part->labels, edge->label)},
                 .target = edge->label == LABEL_TICK ? process_constant(PROCESS_DONE)
                                                     : part_state(part, edge->to),
                 .location = LOCATION_HERE});
  }
}

struct building {
  struct attempt *attempt;
  struct arena *scratch;
  term process;
  uint64_t most_states;
  const struct space *space;
  struct part *part;
};

static void build_part(void *data) {
  static uint32_t serials = UINT32_MAX / 2;
  struct building *job = data;
  struct attempt *attempt = job->attempt;
  struct space *space =
      space_new(job->scratch, attempt, job->process, SHRINK_BY_MINIMISING, nullptr);
  job->space = space;
  space->most_states = job->most_states;
  struct lts whole = space_lts(space, job->scratch);
  struct partition partition;
  struct lts lts = lts_minimise(job->scratch, &whole, nullptr, &partition);
  if (lts.state_count > MOST_MINIMISED_STATES) return;
  /* Terms point to it for as long as they last. */
  job->part = ARENA_NEW(term_store_arena(), struct part);
  *job->part =
      (struct part){{.serial = serials++, .moves = part_moves},
                    attempt->labels,
                    ARENA_COPY(attempt->arena, struct edge, lts.edges.items, lts.edges.count),
                    lts_index(attempt->arena, &lts)};
}

/* Sets `*spent` to the states that it went through. */
static term minimised_within(struct attempt *attempt, term process, uint64_t most_states,
                             uint64_t *spent) {
  struct building job = {.attempt = attempt,
                         .scratch = arena_new(attempt->arena),
                         .process = process,
                         .most_states = most_states};
  struct failure failure;
  if (!failure_catch(build_part, &job, &failure) &&
      (failure.kind == FAILURE_EXHAUSTED || attempt->is_outgrown || attempt->out_of_states))
    failure_raise(&failure);
  *spent = job.space ? job.space->store->count : 1;
  arena_free(job.scratch);
  return job.part ? part_state(job.part, 0) : process;
}

term part_minimised(struct attempt *attempt, term process, uint64_t most_states) {
  return minimised_within(attempt, process, most_states, &(uint64_t){});
}

static term minimised(struct attempt *attempt, term process) {
  if (!attempt->part_states) {
    attempt->wants_effort = true;
    return process;
  }
  uint64_t most_states = attempt->part_states / 8 + 1;
  uint64_t spent;
  term part = minimised_within(attempt, process, most_states, &spent);
  attempt->wants_effort |= spent > most_states;
  attempt->part_states -= spent < attempt->part_states ? spent : attempt->part_states;
  return part;
}

term part_replace(void *data, term process, enum fidelity fidelity) {
  struct space *space = data;
  if (!process_is(process, PROCESS_COMPRESS) || fidelity == KEEP_EVERYTHING ||
      term_is_open(process))
    return nullptr;
  struct attempt *attempt = space->attempt;
  term operand = term_kid(process, 0);
  term replacement = map_get(&attempt->parts, operand);
  if (!replacement) {
    map_put(&attempt->parts, operand, operand); /* for a recursion through the compression */
    replacement = minimised(attempt, operand);
    map_put(&attempt->parts, operand, replacement);
  }
  space->is_abstract |= replacement != operand;
  return replacement;
}
