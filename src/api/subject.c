/* The text of a process, with what the options hide and assume, as a term. */
#include "api/view.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/operator.h"
#include "data/set.h"
#include "data/solver.h"
#include "syntax/print.h"

static void add_parameter(struct arena *arena, binding_vec *parameters, struct binding *binding) {
  VEC_EACH (known, parameters)
    if (*known == binding) return;
  VEC_PUSH(arena, parameters, binding);
}

static void collect_parameters(struct arena *arena, const struct node *node, binding_vec *out) {
  if (!node) return;
  budget_descend(node->span);
  if (node->kind == NODE_NAME && node->binding && node->binding->kind == BINDING_PARAMETER)
    add_parameter(arena, out, node->binding);
  for (size_t i = 0; i < node->count; i++) collect_parameters(arena, node->kids[i], out);
}

/* An option may use the process's parameters, but brings none of its own. */
static term evaluate_option(struct job *job, const struct subject *subject, struct node **node,
                            enum expectation expected) {
  binding_vec parameters = subject->parameters;
  *node =
      program_check_expression(job_script(job)->program, *node, expected, &parameters, &job->diag);
  if (!*node) job_abandon(job);
  if (parameters.count > subject->parameters.count) {
    const struct binding *stranger = parameters.items[subject->parameters.count];
    fail(FAILURE_INPUT, stranger->span, "'%s' is not defined, and is no parameter of the process",
         stranger->name);
  }
  term value = evaluate(subject->evaluator, *node);
  if (term_is_error(value)) error_raise(error_at(value, (*node)->span));
  return value;
}

static node_vec parse_option(struct job *job, const char *origin, struct symcsp_list texts) {
  struct script *script = job_script(job);
  node_vec nodes = {0};
  for (size_t i = 0; i < texts.count; i++) {
    struct node *list =
        parse_expressions(script->arena, script_text(script, origin, texts.items[i]), &job->diag);
    if (!list) job_abandon(job);
    for (size_t k = 0; k < list->count; k++) VEC_PUSH(job->arena, &nodes, list->kids[k]);
  }
  return nodes;
}

static void conceal(struct job *job, struct subject *subject, node_vec prefixes,
                    enum node_kind kind) {
  if (prefixes.count == 0) return;
  struct arena *arena = job->arena;
  term *values = ARENA_ARRAY(arena, term, prefixes.count);
  for (size_t i = 0; i < prefixes.count; i++)
    values[i] = evaluate_option(job, subject, &prefixes.items[i], EXPECT_EVENT_PREFIX);
  subject->process = PROCESS_OF(kind == NODE_HIDE ? PROCESS_HIDE : PROCESS_PROJECT,
                                subject->process, set_productions(prefixes.count, values));
  struct span nowhere = {0};
  struct node *items[] = {node_new(arena, NODE_LIST, nowhere, prefixes.count, prefixes.items),
                          NULL};
  struct node *kids[] = {subject->expression,
                         node_new(arena, NODE_PRODUCTIONS, nowhere, COUNT_OF(items), items)};
  subject->expression = node_new(arena, kind, nowhere, COUNT_OF(kids), kids);
}

static void assume(struct job *job, struct subject *subject, node_vec conditions) {
  VEC_EACH (condition, &conditions) {
    term value = evaluate_option(job, subject, condition, EXPECT_BOOL);
    subject->assumption = logic_and(subject->assumption, value);
    if (solver_refutes(subject->assumption))
      fail(FAILURE_INPUT, (*condition)->span, "no values of the parameters satisfy --where");
  }
}

struct subject *view_subject(struct job *job, const struct symcsp_view *view) {
  struct script *script = job_script(job);
  struct subject *subject = ARENA_NEW(job->arena, struct subject);
  binding_vec undefined = {0};
  *subject = (struct subject){
      .program = script->program,
      .evaluator = script->evaluator,
      .expression = job_expression(job, "<process>", view->process, EXPECT_PROCESS, &undefined),
      .assumption = TERM_TRUE};
  collect_parameters(job->arena, subject->expression, &subject->parameters);
  VEC_EACH (constant, &script->program->parameters)
    add_parameter(job->arena, &subject->parameters, *constant);
  subject->process = evaluate(script->evaluator, subject->expression);
  if (term_is_error(subject->process)) error_raise(subject->process);
  conceal(job, subject, parse_option(job, "<focus>", view->focus), NODE_PROJECT);
  conceal(job, subject, parse_option(job, "<hide>", view->hide), NODE_HIDE);
  assume(job, subject, parse_option(job, "<where>", view->where));
  struct text text = {.arena = job->arena};
  print_node(&text, subject->expression, NULL);
  subject->text = text_string(&text);
  return subject;
}
