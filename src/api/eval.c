/* The value of an expression. */
#include "api/enter.h"
#include "data/error.h"
#include "data/express.h"
#include "data/sequence.h"
#include "process/semantics.h"
#include "types/type.h"

/* A process that never gets to an event is still a value. */
static void raise_if_faulty(term process) {
  if (term_is_error(process) && !error_needed(process) && !process_is_unguarded(process))
    error_raise(process);
}

static void try_first_moves(struct arena *arena, term process) {
  struct semantics *semantics =
      semantics_new(arena, &(struct semantics_options){.fidelity = KEEP_EVERYTHING});
  outcome_vec outcomes = {};
  process_settle(semantics, arena, process, &outcomes);
  VEC_EACH (outcome, &outcomes) {
    if (outcome->guard != TERM_TRUE) continue;
    move_vec moves = process_moves(semantics, arena, outcome->state);
    VEC_EACH (move, &moves)
      if (move->label.guard == TERM_TRUE) raise_if_faulty(move->target);
  }
}

const char *script_value_text(struct arena *arena, const struct script *script,
                              const struct node *expression) {
  term value = term_force(evaluate(script->evaluator, expression));
  bool is_process = type_kind(expression->type) == TYPE_PROC;
  if (is_process) try_first_moves(arena, value);
  term error = is_process ? nullptr : error_inside(value);
  if (error) error_raise(error);
  return term_text(arena, value, &(struct naming){.spell_out = true});
}

void show_value(struct job *job, const char *origin, const char *text) {
  struct node *expression = job_expression(job, origin, text, EXPECT_ANY, nullptr);
  text_add(job->output, script_value_text(job->arena, job_script(job), expression));
  text_add(job->output, "\n");
}

static void evaluate_text(struct job *job, const void *text) {
  show_value(job, "<expression>", text);
}

enum symcsp_status symcsp_eval(struct symcsp *session, const char *expression) {
  return job_run(session, evaluate_text, expression);
}
