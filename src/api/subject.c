/* The text of a process, with what the options pick, hide and assume, as a term. */
#include "api/view.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/operator.h"
#include "data/set.h"
#include "data/solver.h"
#include "data/substitute.h"
#include "emit/nodes.h"
#include "process/after.h"
#include "process/reveal.h"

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

void expression_parameters(struct arena *arena, const struct program *program,
                           const struct node *expression, binding_vec *out) {
  collect_parameters(arena, expression, out);
  VEC_EACH (constant, &program->parameters) add_parameter(arena, out, *constant);
}

/* An option may use the process's parameters, but brings none of its own. */
static term evaluate_option(struct job *job, const struct subject *subject, struct node **node,
                            enum expectation expected) {
  binding_vec parameters = subject->parameters;
  *node = job_check(job, job_script(job), *node, expected, &parameters);
  refuse_new_parameter(subject->parameters, parameters);
  return script_value(job_script(job), *node);
}

static node_vec parse_option(struct job *job, const char *origin, struct symcsp_list texts) {
  struct script *script = job_script(job);
  node_vec nodes = {};
  for (size_t i = 0; i < texts.count; i++) {
    struct node *list =
        job_parse(job, script, script_text(script, origin, texts.items[i]), parse_expressions);
    for (size_t k = 0; k < list->count; k++) VEC_PUSH(job->arena, &nodes, list->kids[k]);
  }
  return nodes;
}

/* The channels or event prefixes of an option. */
struct selection {
  node_vec nodes;
  term_vec values;
};

static void add_selection(struct job *job, const struct subject *subject, const char *origin,
                          struct symcsp_list texts, struct selection *out) {
  node_vec nodes = parse_option(job, origin, texts);
  VEC_EACH (node, &nodes) {
    VEC_PUSH(job->arena, &out->values, evaluate_option(job, subject, node, EXPECT_EVENT_PREFIX));
    VEC_PUSH(job->arena, &out->nodes, *node);
  }
}

static term events_of(const struct selection *selection) {
  return set_productions(selection->values.count, selection->values.items);
}

static void conceal(struct job *job, struct subject *subject, const struct selection *selection,
                    enum node_kind kind) {
  if (selection->values.count == 0) return;
  struct arena *arena = job->arena;
  enum process_operator hiding = kind == NODE_HIDE ? PROCESS_HIDE : PROCESS_PROJECT;
  subject->process = PROCESS_OF(hiding, subject->process, events_of(selection));
  subject->whole = PROCESS_OF(hiding, subject->whole, events_of(selection));
  subject->expression =
      TREE(arena, kind, subject->expression,
           TREE(arena, NODE_PRODUCTIONS, tree_list(arena, selection->nodes), nullptr));
}

static void add_terms(struct text *text, const term_vec *terms) {
  enum { MOST_LISTED = 20 };
  for (size_t i = 0; i < terms->count && i < MOST_LISTED; i++)
    text_format(text, "%s%s", i ? ", " : "", term_brief(terms->items[i]));
  if (terms->count > MOST_LISTED) text_add(text, ", ...");
}

/* It may stand in angle brackets, as a report prints it. */
static struct selection read_trace(struct job *job, const struct subject *subject,
                                   const char *text) {
  struct selection trace = {};
  node_vec nodes = parse_option(job, "<after>", (struct symcsp_list){&text, text != nullptr});
  const struct node *only = nodes.count == 1 ? nodes.items[0] : nullptr;
  if (only && only->kind == NODE_SEQUENCE && !only->kids[1])
    nodes = (node_vec){.items = only->kids[0]->kids, .count = only->kids[0]->count};
  VEC_EACH (node, &nodes) {
    term event = evaluate_option(job, subject, node, EXPECT_EVENT_PREFIX);
    if (!dot_is_complete(event))
      fail(FAILURE_INPUT, (*node)->span, "--after needs whole events, with a value for each field");
    VEC_PUSH(job->arena, &trace.nodes, *node);
    VEC_PUSH(job->arena, &trace.values, event);
  }
  return trace;
}

static void follow(struct job *job, const struct symcsp_view *view, struct subject *subject,
                   const struct selection *trace) {
  if (trace->values.count == 0) return;
  bool reduces = !view->no_reduce && !view->concrete && !view->minimise;
  term shortcut = reduces ? view_shortcut(job, subject) : nullptr;
  struct sequel sequel =
      process_after(job->arena, shortcut ? shortcut : subject->process, subject->assumption,
                    trace->values, budget_max_states(DEFAULT_MOST_STATES));
  if (!sequel.process) {
    struct text offers = {.arena = job->arena};
    add_terms(&offers, &sequel.offers);
    fail(FAILURE_INPUT, trace->nodes.items[sequel.length]->span,
         "the process cannot do %s here; it can do %s",
         term_brief(trace->values.items[sequel.length]),
         offers.length ? text_string(&offers) : "no event");
  }
  subject->process = sequel.process;
  subject->assumption = sequel.condition;
}

static bool conceals_any(const struct selection *focus, const struct selection *hide,
                         const term_vec *events) {
  VEC_EACH (event, events) {
    if (focus->values.count > 0 && set_member(*event, events_of(focus)) != TERM_TRUE) return true;
    if (set_member(*event, events_of(hide)) != TERM_FALSE) return true;
  }
  return false;
}

/* Reveals, hides and follows the trace. Adds to `remarks` what the expression cannot say. */
static void look(struct job *job, const struct symcsp_view *view, struct subject *subject,
                 struct text *remarks) {
  struct selection focus = {}, hide = {}, reveal = {};
  add_selection(job, subject, "<reveal>", view->reveal, &reveal);
  add_selection(job, subject, "<hide>", view->hide, &hide);
  add_selection(job, subject, "<focus>", view->focus, &focus);
  if (focus.values.count > 0) add_selection(job, subject, "<reveal>", view->reveal, &focus);
  if (reveal.values.count > 0) {
    subject->process = reveal_within(job->arena, subject->process,
                                     set_diff(events_of(&reveal), events_of(&hide)), reveal.values);
    text_add(remarks, " revealing ");
    add_terms(remarks, &reveal.values);
  }
  subject->whole = subject->process;
  struct selection trace = read_trace(job, subject, view->after);
  bool follows_first = conceals_any(&focus, &hide, &trace.values);
  if (follows_first) follow(job, view, subject, &trace);
  conceal(job, subject, &focus, NODE_PROJECT);
  conceal(job, subject, &hide, NODE_HIDE);
  if (!follows_first) follow(job, view, subject, &trace);
  if (trace.values.count == 0) return;
  text_add(remarks, " after <");
  add_terms(remarks, &trace.values);
  text_add(remarks, ">");
}

static void keep_part(struct job *job, struct subject *subject, const char *name,
                      struct text *remarks) {
  struct named_part part = view_part(job, subject->process, name);
  text_format(remarks, " in %s", tree_text(job->arena, subject->expression));
  subject->process = part.process;
  subject->expression = tree_name(job->arena, part.name);
}

static void drop_unused_parameters(struct subject *subject, const binding_vec *undefined) {
  size_t kept = 0;
  VEC_EACH (parameter, &subject->parameters) {
    term variable = evaluate_binding(subject->evaluator, *parameter);
    bool is_needed = term_mentions(subject->whole, variable) ||
                     term_mentions(subject->process, variable) ||
                     term_mentions(subject->assumption, variable);
    bool is_constant = true;
    VEC_EACH (each, undefined) is_constant &= *each != *parameter;
    if (is_needed || is_constant) subject->parameters.items[kept++] = *parameter;
  }
  subject->parameters.count = kept;
}

void view_assume(struct job *job, struct subject *subject, struct symcsp_list where) {
  node_vec conditions = parse_option(job, "<where>", where);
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
  binding_vec undefined = {};
  *subject = (struct subject){
      .program = script->program,
      .evaluator = script->evaluator,
      .expression = job_expression(job, "<process>", view->process, EXPECT_PROCESS, &undefined),
      .assumption = TERM_TRUE};
  expression_parameters(job->arena, script->program, subject->expression, &subject->parameters);
  subject->process = evaluate(script->evaluator, subject->expression);
  if (term_is_error(subject->process)) error_raise(subject->process);
  static const char *const views[] = {"failures", "traces", nullptr};
  subject->keeps_only_traces = job_choose(job, "view", views, view->keeps);
  struct text remarks = {.arena = job->arena};
  if (view->part) keep_part(job, subject, view->part, &remarks);
  view_assume(job, subject, view->where);
  look(job, view, subject, &remarks);
  if (view->part) drop_unused_parameters(subject, &undefined);
  subject->text = arena_format(job->arena, "%s%s", tree_text(job->arena, subject->expression),
                               text_string(&remarks));
  return subject;
}
