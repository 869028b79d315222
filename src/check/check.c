#include "check/check.h"

#include "check/inquiry.h"
#include "data/error.h"
#include "data/set.h"
#include "explore/preview.h"

const char *violation_name(enum violation violation) {
#define AS_NAME(id, name) name,
  static const char *const names[] = {VIOLATIONS(AS_NAME)};
#undef AS_NAME
  return names[violation];
}

term claim_prioritised(const struct claim *claim, term process) {
  if (!claim->tau_priority) return process;
  if (term_is_error(claim->tau_priority)) raise_reached(claim->tau_priority);
  term precedence = term_tuple(3, (term[]){TERM_TRUE, set_of(0, nullptr), claim->tau_priority});
  return PROCESS_OF(PROCESS_PRIORITISE, process, term_tuple(1, &precedence));
}

static struct counterexample *decide(const struct inquiry *inquiry) {
  switch (inquiry->claim->kind) {
  case CLAIM_REFINES: return decide_refinement(inquiry);
  case CLAIM_DEADLOCK_FREE:
  case CLAIM_DIVERGENCE_FREE: return decide_freedom(inquiry);
  case CLAIM_DETERMINISTIC: return decide_determinism(inquiry);
  case CLAIM_HAS_TRACE: return decide_trace(inquiry);
  case CLAIM_NEVER:
  case CLAIM_ALWAYS: return decide_pattern(inquiry);
  case CLAIM_LTL: return decide_formula(inquiry);
  case CLAIM_NEVER_STUCK: return decide_stuck(inquiry);
  default:
    fail(FAILURE_LIMIT, (struct span){}, "the explicit search does not decide '%s'",
         claim_words(inquiry->claim->kind));
  }
}

struct checking {
  struct inquiry inquiry;
  const struct search_options *options;
  struct attempt attempt;
  const struct counterexample *counterexample;
};

static void try_claim(struct attempt *attempt, void *data) {
  struct checking *job = data;
  job->inquiry.attempt = attempt;
  job->inquiry.process = claim_prioritised(job->inquiry.claim, job->inquiry.claim->process);
  job->counterexample = decide(&job->inquiry);
  if (job->inquiry.claim->is_fair && job->counterexample &&
      job->counterexample->kind == VIOLATION_DIVERGENCE)
    fail(FAILURE_LIMIT, (struct span){},
         "it can diverge, and only |= LTL tells whether such a run is fair");
}

static void run_attempts(void *data) {
  struct checking *job = data;
  attempt_run(&job->attempt, job->inquiry.arena, job->options, true, try_claim, job);
  if (job->inquiry.along && !job->counterexample)
    fail(FAILURE_LIMIT, (struct span){}, "the trace that was tried does not break the claim");
}

static struct check_result check_once(const void *data) {
  struct checking job = *(const struct checking *)data;
  struct failure failure;
  bool has_finished = failure_catch(run_attempts, &job, &failure);
  struct check_result result = {.counts = job.attempt.counts};
  if (has_finished) {
    result.verdict = job.counterexample ? VERDICT_FAIL : VERDICT_PASS;
    result.counterexample = job.counterexample;
  } else {
    check_result_give_up(&result, ARENA_COPY(job.inquiry.arena, struct failure, &failure, 1));
    result.out_of_states = job.attempt.out_of_states;
  }
  return result;
}

struct check_result check_with_preview(struct check_result (*search)(const void *data),
                                       const void *data, const struct search_options *options,
                                       bool is_along_trace) {
  struct preview outer =
      preview_swap((struct preview){.is_on = is_along_trace || options->may_spell_out});
  struct check_result result = search(data);
  uint32_t widest = preview_swap((struct preview){}).widest;
  bool wants_all = widest && result.verdict == VERDICT_UNKNOWN && !result.out_of_states &&
                   result.reason->kind == FAILURE_LIMIT;
  if (wants_all && (!options->may_spell_out || options->may_spell_out(options->scheduler, widest)))
    result = search(data);
  preview_swap(outer);
  return result;
}

static struct check_result check(struct arena *arena, const struct claim *claim,
                                 const term_vec *along, const struct search_options *options) {
  struct checking job = {.inquiry = {.arena = arena, .claim = claim, .along = along},
                         .options = options};
  return check_with_preview(check_once, &job, options, along);
}

struct check_result check_claim(struct arena *arena, const struct claim *claim,
                                const struct search_options *options) {
  return check(arena, claim, nullptr, options);
}

struct check_result check_along(struct arena *arena, const struct claim *claim, term_vec trace,
                                const struct search_options *options) {
  return check(arena, claim, &trace, options);
}
