/* Reading the expressions that a request brings. */
#include "api/session.h"
#include "data/error.h"

#include <stdio.h>
#include <string.h>

[[noreturn]] void raise_first_error(const struct diag *diag) {
  struct failure failure = {.kind = FAILURE_INPUT};
  VEC_EACH (line, &diag->list) {
    if (line->severity == SEVERITY_ERROR && failure.cause.message[0]) break;
    if (line->severity == SEVERITY_ERROR) {
      failure.cause.span = line->span;
      snprintf(failure.cause.message, sizeof failure.cause.message, "%s", line->message);
    } else if (failure.cause.message[0]) {
      failure_add_note(&failure, line->span, "%s", line->message);
    }
  }
  failure_raise(&failure);
}

void refuse_new_parameter(binding_vec known, binding_vec used) {
  if (used.count == known.count) return;
  const struct binding *stranger = used.items[known.count];
  fail(FAILURE_INPUT, stranger->span, "'%s' is not defined, and is no parameter of the process",
       stranger->name);
}

struct span script_text(struct script *script, const char *origin, const char *text) {
  return source_span(source_new(script->arena, origin, text, strlen(text)));
}

struct node *job_parse(struct job *job, struct script *script, struct span text,
                       text_parser *parse) {
  struct node *node = parse(script->arena, text, &job->diag);
  if (!node) job_abandon(job);
  return node;
}

struct node *job_check(struct job *job, struct script *script, struct node *node,
                       enum expectation expected, binding_vec *parameters) {
  node = program_check_expression(script->program, node, expected, parameters, &job->diag);
  if (!node) job_abandon(job);
  return node;
}

struct node *job_expression(struct job *job, const char *origin, const char *text,
                            enum expectation expected, binding_vec *parameters) {
  struct script *script = job_script(job);
  struct node *node = job_parse(job, script, script_text(script, origin, text), parse_expression);
  return job_check(job, script, node, expected, parameters);
}

struct node *script_expression(struct job *job, struct script *script, const char *origin,
                               const char *text, binding_vec *parameters) {
  struct node *node = job_parse(job, script, script_text(script, origin, text), parse_expression);
  return job_check(job, script, node, parameters ? EXPECT_PROCESS : EXPECT_ANY, parameters);
}

term script_value(const struct script *script, const struct node *expression) {
  term value = evaluate(script->evaluator, expression);
  if (term_is_error(value)) error_raise(error_at(value, expression->span));
  return value;
}
