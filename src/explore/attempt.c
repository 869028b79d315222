#include "explore/attempt.h"

#include "base/budget.h"
#include "base/failure.h"

static const struct stage {
  uint64_t effort, trial_states;
} stages[] = {{0, 200}, {2000, 40000}, {20000, 400000}, {150000, 3000000}, {1000000, UINT64_MAX}};

/* Without reduction, working ahead only packs states more tightly. */
enum { LAST_UNREDUCED_STAGE = 3 };

struct job {
  struct attempt *attempt;
  void (*work)(struct attempt *attempt, void *data);
  void *data;
};

static void run_job(void *data) {
  struct job *job = data;
  struct attempt *attempt = job->attempt;
  attempt->labels = labels_new(attempt->arena);
  attempt->team = team_new(attempt->arena, attempt->options->threads);
  job->work(attempt, job->data);
}

void attempt_run(struct attempt *attempt, struct arena *parent,
                 const struct search_options *options, bool starts_lazily,
                 void (*work)(struct attempt *attempt, void *data), void *data) {
  size_t last = options->no_reduce ? LAST_UNREDUCED_STAGE : COUNT_OF(stages) - 1;
  size_t stage = !starts_lazily;
  bool enters_networks = true;
  struct plan plan = {.split_width = SIZE_MAX};
  struct failure failure;
  for (;;) {
    struct arena *arena = arena_new(parent);
    *attempt =
        (struct attempt){.arena = arena,
                         .options = options,
                         .effort = stages[stage].effort,
                         .trial_states = stage == last ? UINT64_MAX : stages[stage].trial_states,
                         .plan = plan,
                         .enters_networks = enters_networks,
                         .parts.arena = arena,
                         .part_states = 4 * stages[stage].effort};
    bool has_finished = failure_catch(run_job, &(struct job){attempt, work, data}, &failure);
    arena_free(arena);
    if (has_finished) return;
    plan = attempt->plan;
    if (attempt->is_outgrown)
      stage += !attempt->has_new_plan;
    else if (failure.kind == FAILURE_LIMIT && attempt->has_entered && !attempt->out_of_states)
      enters_networks = false;
    else
      failure_raise(&failure);
  }
}

void attempt_poll(struct attempt *attempt, uint64_t states) {
  enum { STATES_PER_PAUSE = 64 }; /* the scheduler reads clocks, which costs several states */
  budget_poll();
  attempt->unpaused += states + 1;
  if (attempt->unpaused < STATES_PER_PAUSE) return;
  attempt->unpaused = 0;
  if (!attempt->options->may_go_on || attempt->options->may_go_on(attempt->options->scheduler))
    return;
  attempt->out_of_states = true;
  fail(FAILURE_LIMIT, (struct span){}, "the search was called off");
}

[[noreturn]] void attempt_restart(struct attempt *attempt) {
  attempt->is_outgrown = attempt->has_new_plan = true;
  fail(FAILURE_LIMIT, (struct span){}, "the search starts again");
}
