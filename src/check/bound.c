#include "check/bound.h"

#include "check/lasso.h"
#include "data/set.h"

enum { IS_COUNTED = 1, IS_REQUEST = 2, IS_RESPONSE = 4, LETTERS = 8 };
enum { NODE_BEFORE, NODE_WAITING, NODE_ANSWERED, NODES };
enum { MOST_STATES_UNHIDDEN = 50 * 1000 };

struct bounding {
  struct arena *arena;
  struct bound_question question;
  struct search_options options;
  struct attempt attempt;
  struct bound bound;
  struct vertex_table longest; /* the most that can still be counted */
};

static uint32_t bit_if_member(term event, term set, uint32_t bit) {
  term is_member = set_member(event, set);
  if (term_is_error(is_member)) raise_reached(is_member);
  return is_member == TERM_TRUE ? bit : 0;
}

static uint32_t letter_of(const void *data, term event) {
  const struct bound_question *question = data;
  return bit_if_member(event, question->counted, IS_COUNTED) |
         bit_if_member(event, question->requests, IS_REQUEST) |
         bit_if_member(event, question->responses, IS_RESPONSE);
}

/* It picks any one request, and marks what is counted until the response. */
static struct monitor stopwatch(struct arena *arena) {
  struct monitor monitor = monitor_new(arena, NODES, LETTERS);
  monitor_ignore_taus(&monitor, NODE_BEFORE);
  monitor_ignore_taus(&monitor, NODE_WAITING);
  for (uint32_t letter = 0; letter < LETTERS; letter++) {
    uint32_t cue = CUE_FIRST_LETTER + letter;
    if (letter & IS_REQUEST) monitor_add(&monitor, NODE_BEFORE, cue, NODE_WAITING, 0);
    monitor_add(&monitor, NODE_BEFORE, cue, NODE_BEFORE, 0);
    if (letter & IS_RESPONSE)
      monitor_add(&monitor, NODE_WAITING, cue, NODE_ANSWERED, 0);
    else
      monitor_add(&monitor, NODE_WAITING, cue, NODE_WAITING, letter & IS_COUNTED ? ALL_MARKS : 0);
  }
  return monitor;
}

static uint32_t longest_by(const struct bounding *job, const struct hop *hop) {
  return *vertex_slot(&job->longest, hop->to) + (hop->marks != 0);
}

struct measuring {
  struct bounding *job;
  const struct cluster *cluster;
  uint32_t longest;
};

static enum advice measure_hop(void *data, const struct hop *hop) {
  struct measuring *measuring = data;
  struct bound *bound = &measuring->job->bound;
  uint32_t longest = longest_by(measuring->job, hop);
  if (longest > measuring->longest) measuring->longest = longest;
  if (hop->to.node != NODE_WAITING) return ADVICE_GO_ON;
  bound->has_request = true;
  bound->may_stall |= cluster_has(measuring->cluster, hop->to);
  return ADVICE_GO_ON;
}

/* Nothing is counted within a cluster, since there is a bound. */
static bool measure_cluster(void *job, const struct cluster *cluster) {
  struct measuring measuring = {job, cluster, 0};
  cluster_scan(cluster, measure_hop, &measuring);
  for (size_t i = 0; i < cluster->count; i++)
    *vertex_slot(&measuring.job->longest, cluster->members[i]) = measuring.longest;
  return false;
}

static enum advice wait_longest(void *data, const struct hop *hop) {
  struct bounding *job = data;
  if (longest_by(job, hop) != *vertex_slot(&job->longest, hop->from)) return ADVICE_AVOID;
  uint32_t end = job->bound.is_answered ? NODE_ANSWERED : NODE_WAITING;
  return hop->to.node == end && !*vertex_slot(&job->longest, hop->to) ? ADVICE_ARRIVE
                                                                      : ADVICE_GO_ON;
}

static hop_vec worst_run(struct bounding *job, struct router *router) {
  job->longest = vertex_table_new(router->arena, router->monitor);
  struct survey_options options = {.judge = measure_cluster, .data = job};
  survey_run(survey_start(router->arena, router->terrain, router->monitor, options), UINT64_MAX);
  struct vertex start = {};
  job->bound.most = *vertex_slot(&job->longest, start);
  hop_vec run = {};
  job->bound.is_answered = true;
  if (route_find(router, start, wait_longest, job, &run)) return run;
  job->bound.is_answered = false;
  route_find(router, start, wait_longest, job, &run);
  return run;
}

static void replay_lasso(struct bounding *job, const struct terrain *terrain, struct lasso lasso) {
  struct bound *bound = &job->bound;
  struct replay *replay = replay_start(job->arena, terrain->space);
  VEC_EACH (hop, &lasso.stem)
    replay_hops(replay, terrain, (hop_vec){hop, 1, 1},
                hop->from.node == NODE_BEFORE ? &bound->opening : &bound->waiting);
  replay_hops(replay, terrain, lasso.cycle, &bound->cycle);
  /* An edge may go on with confluent steps, which belong to the wait. */
  run_step_vec later = bound->waiting;
  size_t end = bound->opening.count;
  while (end && bound->opening.items[end - 1].event == EVENT_TAU) end--;
  bound->waiting = (run_step_vec){};
  for (size_t i = end; i < bound->opening.count; i++)
    VEC_PUSH(job->arena, &bound->waiting, bound->opening.items[i]);
  bound->opening.count = end;
  VEC_APPEND(job->arena, &bound->waiting, &later);
  while (bound->is_answered && bound->waiting.items[bound->waiting.count - 1].event == EVENT_TAU)
    bound->waiting.count--;
}

static void try_bound(struct attempt *attempt, void *data) {
  struct bounding *job = data;
  job->bound =
      (struct bound){.process = job->question.process, .hides_others = job->bound.hides_others};
  struct monitor monitor = stopwatch(attempt->arena);
  struct terrain *terrain =
      terrain_new(attempt, job->question.process, SHRINK_BY_CONFLUENCE,
                  (struct step_options){.letter_of = letter_of, .data = &job->question});
  struct router *router = router_new(terrain, &monitor);
  struct trophy trophy = hunt_accepted(router, false);
  struct lasso lasso = lasso_of(router, &trophy, false);
  if (lasso.cycle.count)
    job->bound.has_request = true;
  else
    lasso.stem = worst_run(job, router);
  replay_lasso(job, terrain, lasso);
}

static void run_attempts(void *data) {
  struct bounding *job = data;
  attempt_run(&job->attempt, job->arena, &job->options, true, try_bound, job);
}

/* A large process is searched with the other events hidden, which makes many of them confluent. */
struct bound bound_find(struct arena *arena, const struct bound_question *question,
                        const struct search_options *options) {
  struct bounding job = {.arena = arena, .question = *question, .options = *options};
  if (!options->no_reduce) {
    job.options.most_states = MOST_STATES_UNHIDDEN;
    struct failure failure;
    if (failure_catch(run_attempts, &job, &failure)) return job.bound;
    if (failure.kind != FAILURE_LIMIT) failure_raise(&failure);
    term seen = set_union(question->counted, set_union(question->requests, question->responses));
    job.question.process = PROCESS_OF(PROCESS_PROJECT, question->process, seen);
    job.bound.hides_others = true;
    job.options = *options;
  }
  run_attempts(&job);
  return job.bound;
}
