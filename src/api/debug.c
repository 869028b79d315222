/* Opening the last counterexample in the stepper. */
#include "api/enter.h"
#include "emit/finding.h"
#include "emit/prose.h"
#include "step/stepper.h"

/* Stops short, with a warning, at a step that it cannot take. */
static bool follow(struct job *job, struct stepper *stepper, run_step_vec steps) {
  struct arena *scratch = arena_new(job->arena);
  VEC_EACH (step, &steps) {
    arena_clear(scratch);
    const struct stop *next = travel_as(stepper, scratch, stepper_here(stepper), step);
    if (!next) {
      diag_warning(&job->diag, (struct span){},
                   "the stepper stops before %s, which it cannot take from here",
                   step_words(job->arena, step));
      return false;
    }
    stepper_go(stepper, next);
  }
  return true;
}

static void retrace(struct job *job, struct stepper *stepper, const void *data) {
  const struct finding *finding = data;
  const struct counterexample *example = finding->answer.result.counterexample;
  const char *values = finding_values(job->arena, finding);
  text_format(job->output, "%s%s%s", prose_shorten(job->arena, finding->text, SIZE_MAX),
              *values ? ", with " : "", values);
  if (finding->sizes.name)
    text_format(job->output, ", with %s = %jd", finding->sizes.name, (intmax_t)finding->sizes.last);
  text_format(job->output, "\n%s\n", finding_summary(job->arena, finding));
  stepper_start_as_checked(stepper, &finding->answer.instance->claim);
  if (!follow(job, stepper, example->steps)) return;
  size_t end = stepper->cursor;
  if (example->cycle.count > 0 && follow(job, stepper, example->cycle))
    text_format(job->output, "The steps after step %zu repeat.\n", end);
}

static void debug(struct job *job, const void *) {
  const struct script *script = job_script(job);
  if (!script->refuted)
    fail(FAILURE_INPUT, (struct span){},
         "there is no counterexample; :check, :run or :compare finds one");
  struct script instance = {.program = script->refuted_in->program,
                            .evaluator = script->refuted->answer.instance->evaluator};
  job_open_stepper(job, &instance, 0, retrace, script->refuted);
}

enum symcsp_status symcsp_debug(struct symcsp *session) { return job_run(session, debug, nullptr); }
