#include "api/verdict.h"

#include "api/denial.h"
#include "data/solver.h"

/* With no limits, only an interrupt makes a poll fail. */
static bool lift_limits(struct job *job) {
  budget_start(&(struct limits){.max_memory = UINT64_MAX});
  struct failure failure;
  if (!budget_has_run_out(&failure)) return false;
  budget_clear_interrupt();
  return job->is_interrupted = true;
}

const struct failure *job_attempt(struct job *job, struct arena *arena, void (*work)(void *),
                                  void *data) {
  static const struct failure skipped = {.kind = FAILURE_EXHAUSTED, .cause.message = "interrupted"};
  lift_limits(job);
  if (job->is_interrupted) return &skipped;
  struct limits limits = job_limits(job);
  budget_start(&limits);
  struct failure failure;
  bool finished = failure_catch(work, data, &failure);
  job->seconds = budget_elapsed() - job->seconds_spent;
  if (job->has_one_clock) job->seconds_spent += job->seconds;
  lift_limits(job);
  job_restart_progress(job);
  return finished ? nullptr : ARENA_COPY(arena, struct failure, &failure, 1);
}

void job_keep_one_clock(struct job *job) {
  job->has_one_clock = true;
  job->seconds_spent = budget_elapsed();
}

void job_insist(struct job *job, void (*work)(void *), void *data) {
  struct failure failure;
  lift_limits(job);
  while (!failure_catch(work, data, &failure))
    if (!lift_limits(job)) failure_raise(&failure);
}

struct prove_options job_prove_options(struct job *job, const struct symcsp_checking *request) {
  const struct symcsp_settings *settings = &job->session->settings;
  return (struct prove_options){
      .engine = job_choose(job, "engine", engine_names, request->engine),
      .explain = request->explain,
      .search = {.no_reduce = request->no_reduce, .threads = (unsigned)settings->threads}};
}

bool job_wants_json(const struct job *job, const char *format) {
  static const char *const formats[] = {"text", "json", nullptr};
  return job_choose(job, "format", formats, format) != 0;
}

struct decision {
  struct arena *arena;
  struct finding *finding;
  const struct prove_options *options;
  const struct question *(*put)(struct arena *arena, const void *data);
  const void *data;
};

static void ask(void *data) {
  const struct decision *decision = data;
  struct finding *finding = decision->finding;
  const struct question *question = decision->put(decision->arena, decision->data);
  finding->question = question;
  if (question->assumption && solver_refutes(question->assumption)) {
    finding->answer.proof = "no values satisfy its :[where], so it claims nothing";
    return;
  }
  finding->was_asked = true;
  if (finding->is_negated && question->parameters.count > 0)
    denial_decide(decision->arena, question, decision->options, &finding->answer);
  else
    finding->answer = prove_answer(decision->arena, question, decision->options);
}

static enum verdict negate(enum verdict verdict) {
  return verdict == VERDICT_PASS ? VERDICT_FAIL : verdict == VERDICT_FAIL ? VERDICT_PASS : verdict;
}

void job_decide(struct job *job, struct arena *arena, struct finding *finding,
                const struct prove_options *options,
                const struct question *(*put)(struct arena *arena, const void *data),
                const void *data) {
  struct check_result *result = &finding->answer.result;
  finding->answer = (struct answer){.engine = options->engine};
  finding->question = nullptr;
  finding->was_asked = false;
  job->seconds = 0;
  const struct failure *failure =
      job_attempt(job, arena, ask, &(struct decision){arena, finding, options, put, data});
  finding->seconds += job->seconds;
  if (failure) {
    check_result_give_up(result, failure);
    finding->answer.values = (term_vec){};
  }
  finding->verdict =
      finding->is_negated && finding->was_asked ? negate(result->verdict) : result->verdict;
  if (finding->verdict > VERDICT_FAIL) result->counterexample = nullptr;
}

void job_note_verdict(struct job *job, enum verdict verdict) {
  static const enum symcsp_status statuses[] = {[VERDICT_PASS] = SYMCSP_OK,
                                                [VERDICT_FAIL] = SYMCSP_REFUTED,
                                                [VERDICT_UNKNOWN] = SYMCSP_NO_ANSWER,
                                                [VERDICT_ERROR] = SYMCSP_BAD_INPUT};
  job->status = symcsp_worst(job->status, statuses[verdict]);
}
