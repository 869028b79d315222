#include "api/question.h"

#include "api/temporal.h"
#include "data/error.h"
#include "data/hazard.h"
#include "data/logic.h"
#include "explore/table.h"
#include "prove/invariant.h"
#include "syntax/print.h"

#include <glib.h>
#include <string.h>

struct reader {
  struct arena *arena;
  const struct script *script;
  const struct node *assertion;
  struct question *question;
};

static term require_value(term value, const struct node *node) {
  if (term_is_error(value)) raise_reached(error_at(value, node->span));
  return value;
}

/* Null for no node. What needs the value of a parameter is left as an error, since `reread` gives
 * it one. */
static term value_of(const struct reader *reader, const struct node *node) {
  if (!node) return nullptr;
  term outer = hazard_watch();
  term value = evaluate(reader->script->evaluator, node);
  reader->question->hazard = logic_or(reader->question->hazard, hazard_finish(outer));
  if (error_needed(value) && reader->question->reread) return error_at(value, node->span);
  return require_value(value, node);
}

static term option_value(const struct reader *reader, enum option_kind kind) {
  const struct node *option = assertion_option(reader->assertion, kind);
  return option ? value_of(reader, option->kids[0]) : nullptr;
}

void question_add_parameters(struct arena *arena, struct question *question,
                             struct evaluator *evaluator, binding_vec parameters) {
  VEC_EACH (parameter, &parameters) {
    term variable = evaluate_binding(evaluator, *parameter);
    if (term_is_error(variable)) error_raise(variable);
    bool is_new = true;
    VEC_EACH (known, &question->parameters) is_new &= known->variable != variable;
    if (is_new)
      VEC_PUSH(arena, &question->parameters,
               (struct named_parameter){(*parameter)->name, variable});
  }
}

static void read_operand(const struct reader *reader) {
  struct claim *claim = &reader->question->claim;
  const struct node *operand = reader->assertion->kids[1];
  switch (claim->kind) {
  case CLAIM_REFINES:
  case CLAIM_DEADLOCK_FREE:
  case CLAIM_DIVERGENCE_FREE:
  case CLAIM_DETERMINISTIC:
  case CLAIM_HAS_TRACE:
  case CLAIM_NEVER_STUCK: claim->operand = value_of(reader, operand); break;
  case CLAIM_INVARIANT:
    reader->question->invariant = invariant_new(reader->arena, reader->script->evaluator, operand);
    break;
  case CLAIM_NEVER:
  case CLAIM_ALWAYS:
  case CLAIM_LTL:
  case CLAIM_CTL: temporal_read(reader->arena, reader->script, reader->assertion, claim); break;
  }
}

void question_fix_parameters(const struct question *question, const term *values,
                             binding_vec parameters, struct evaluator *open,
                             struct evaluator *instance) {
  VEC_EACH (parameter, &parameters) {
    term variable = evaluate_binding(open, *parameter);
    for (size_t i = 0; i < question->parameters.count; i++)
      if (question->parameters.items[i].variable == variable)
        evaluator_fix(instance, *parameter, values[i]);
  }
}

static const struct question *reread(struct arena *arena, const struct question *question,
                                     const term *values, term_vec *trace) {
  const struct reader *reader = question->source;
  struct script *script = ARENA_COPY(arena, struct script, reader->script, 1);
  script->evaluator = evaluator_new(script->program);
  question_fix_parameters(question, values,
                          assertion_parameters(script->program, reader->assertion),
                          question->evaluator, script->evaluator);
  question_fix_parameters(question, values, script->program->parameters, question->evaluator,
                          script->evaluator);
  trace->items = ARENA_COPY(arena, term, trace->items, trace->count);
  VEC_EACH (event, trace) *event = evaluator_adopt(script->evaluator, *event);
  return question_of_assertion(arena, script, reader->assertion);
}

struct question *question_of_assertion(struct arena *arena, const struct script *script,
                                       const struct node *assertion) {
  struct assertion_form form = assertion_form(assertion);
  if (form.model > MODEL_FD)
    fail(FAILURE_LIMIT, assertion->span, "no engine checks the model %s, only T, F and FD",
         model_letters(form.model));
  struct question *question = ARENA_NEW(arena, struct question);
  question->evaluator = script->evaluator;
  struct reader reader = {arena, script, assertion, question};
  question_add_parameters(arena, question, script->evaluator,
                          assertion_parameters(script->program, assertion));
  question_add_parameters(arena, question, script->evaluator, script->program->parameters);
  if (question->parameters.count) {
    question->reread = reread;
    question->source = ARENA_COPY(arena, struct reader, &reader, 1);
  }
  question->hazard = TERM_FALSE;
  const struct node *where = assertion_option(assertion, OPTION_WHERE);
  if (where)
    question->assumption =
        require_value(evaluate(script->evaluator, where->kids[0]), where->kids[0]);
  if (question->assumption == TERM_FALSE) return question;
  struct claim *claim = &question->claim;
  claim->kind = form.claim;
  claim->model = form.model;
  claim->process = value_of(&reader, assertion->kids[0]);
  claim->tau_priority = option_value(&reader, OPTION_TAU_PRIORITY);
  claim->is_fair = assertion_option(assertion, OPTION_FAIR) != nullptr;
  claim->non_blocking = option_value(&reader, OPTION_NON_BLOCKING);
  read_operand(&reader);
  return question;
}

/* Null if it holds a comment, or is one of ProB's pragmas. */
static const char *as_written(struct arena *arena, const struct node *assertion) {
  const char *source = span_text(arena, assertion->span);
  if (strstr(source, "--") || strstr(source, "{-") || g_str_has_prefix(source, "assert_"))
    return nullptr;
  size_t length = strlen("assert");
  if (g_str_has_prefix(source, "assert") && !g_ascii_isalnum(source[length])) source += length;
  struct text text = {.arena = arena};
  while (*(source += strspn(source, " \t\r\n"))) {
    length = strcspn(source, " \t\r\n");
    text_format(&text, "%s%.*s", text.length ? " " : "", (int)length, source);
    source += length;
  }
  return text_string(&text);
}

const char *assertion_text(struct arena *arena, const struct node *assertion) {
  const char *written = as_written(arena, assertion);
  if (written) return written;
  struct assertion_form form = assertion_form(assertion);
  form.in_pragma = false;
  struct node plain = *assertion;
  plain.number = assertion_pack(form);
  struct text text = {.arena = arena};
  print_node(&text, &plain, nullptr);
  return text_string(&text) + strlen("assert ");
}
