/* `:[never stuck]`. A thread that can never move again is still there in some cluster that no hop
 * leaves, and takes part in none of its steps. The special steps do not count. */
#include "check/inquiry.h"
#include "check/starvation.h"
#include "data/set.h"

struct roll_call {
  const struct terrain *terrain;
  struct arena *arena;
  thread_vec absent; /* those that have not been seen to move */
};

static void start_call(struct roll_call *call, uint32_t state) {
  arena_clear(call->arena);
  call->absent = space_threads(call->terrain->space, state, call->arena);
  if (call->terrain->fans[state].is_partial) call->absent.count = 0;
}

/* Anything may happen where the links are not all known. */
static enum advice call_roll(void *data, const struct hop *hop) {
  struct roll_call *call = data;
  const struct step *step = terrain_step(call->terrain, hop->step);
  struct fan beyond = call->terrain->fans[hop->to.state];
  if (!beyond.is_known || beyond.is_partial) call->absent.count = 0;
  size_t kept = 0;
  VEC_EACH (thread, &call->absent)
    if (step->is_special || !locations_meet(step->needs, thread->location))
      call->absent.items[kept++] = *thread;
  call->absent.count = kept;
  return kept ? ADVICE_GO_ON : ADVICE_ARRIVE;
}

static enum advice seek_exit(void *cluster, const struct hop *hop) {
  return cluster_has(cluster, hop->to) ? ADVICE_GO_ON : ADVICE_ARRIVE;
}

static bool traps_a_thread(void *data, const struct cluster *cluster) {
  struct roll_call *call = data;
  struct cluster copy = *cluster;
  if (cluster_scan(cluster, seek_exit, &copy)) return false;
  start_call(call, cluster->members->state);
  cluster_scan(cluster, call_roll, call);
  return call->absent.count;
}

static size_t stuck_after(struct roll_call *call, struct router *router, hop_vec stem,
                          size_t count) {
  stem.count = count;
  hop_vec unused = {};
  start_call(call, route_end(stem).state);
  route_find(router, route_end(stem), call_roll, call, &unused);
  return call->absent.count;
}

/* Cuts the stem where the first thread gets stuck, and leaves those that are in `absent`. One that
 * is so from the start, as a clock is if its ticks do not count, must not hide another. */
static void cut_short(struct roll_call *call, struct router *router, hop_vec *stem) {
  size_t at_first = stuck_after(call, router, *stem, 0);
  size_t enough = stuck_after(call, router, *stem, stem->count) > at_first ? at_first + 1 : 1;
  for (size_t least = 0; least < stem->count;) {
    size_t middle = least + (stem->count - least) / 2;
    if (stuck_after(call, router, *stem, middle) >= enough)
      stem->count = middle;
    else
      least = middle + 1;
  }
  if (!stuck_after(call, router, *stem, stem->count)) fail_to_retrace();
}

/* It does not wait for events that do not count, unless it offers no others. */
static struct starvation stuck_thread(struct replay *replay, const struct thread *thread,
                                      term ignored) {
  struct starvation stuck = starvation_blocked(replay, thread);
  size_t kept = 0;
  VEC_EACH (event, &stuck.events)
    if (!ignored || set_member(*event, ignored) != TERM_TRUE) stuck.events.items[kept++] = *event;
  if (kept) stuck.events.count = kept;
  return stuck;
}

static uint32_t one_letter(const void *, term) { return 0; }

struct counterexample *decide_stuck(const struct inquiry *inquiry) {
  struct attempt *attempt = inquiry->attempt;
  struct monitor monitor = monitor_new(attempt->arena, 1, 1);
  monitor_ignore_taus(&monitor, 0);
  monitor_add(&monitor, 0, CUE_FIRST_LETTER, 0, 0);
  struct terrain *terrain = terrain_new(attempt, inquiry->process, SHRINK_NOTHING,
                                        (struct step_options){.letter_of = one_letter,
                                                              .is_located = true,
                                                              .is_exact = true,
                                                              .special = inquiry->claim->operand});
  struct router *router = router_new(terrain, &monitor);
  struct roll_call call = {.terrain = terrain, .arena = arena_new(attempt->arena)};
  struct trophy trophy = hunt(router, (struct prey){.is_wanted = traps_a_thread, .data = &call});
  if (trophy.kind == TROPHY_NONE) return nullptr;
  cut_short(&call, router, &trophy.stem);

  struct counterexample *example = ARENA_NEW(inquiry->arena, struct counterexample);
  example->kind = VIOLATION_STUCK;
  struct replay *replay = replay_start(inquiry->arena, terrain->space);
  replay_hops(replay, terrain, trophy.stem, &example->steps);
  replay_look(replay, route_end(trophy.stem).state, example);
  VEC_EACH (thread, &call.absent)
    VEC_PUSH(inquiry->arena, &example->starved,
             stuck_thread(replay, thread, inquiry->claim->operand));
  return example;
}
