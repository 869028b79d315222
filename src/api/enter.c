/* A line that is typed at a prompt: an expression, declarations or an assertion. */
#include "api/enter.h"
#include "syntax/token.h"

enum entry { ENTRY_NOTHING, ENTRY_EXPRESSION, ENTRY_DECLARATIONS, ENTRY_ASSERTION };

/* A `let` with no `within` starts declarations, as in FDR, and is taken off `text`. */
static enum entry classify(struct arena *arena, struct span *text) {
  struct tokens tokens = tokenise(arena, *text);
  const struct token *first = tokens.list.items;
  if (first->kind == TOKEN_END) return tokens.pragmas.count ? ENTRY_DECLARATIONS : ENTRY_NOTHING;
  if (first->kind == TOKEN_ASSERT) return ENTRY_ASSERTION;
  if (first->kind >= TOKEN_CHANNEL && first->kind <= TOKEN_PRINT) return ENTRY_DECLARATIONS;
  size_t open_lets = 0;
  VEC_EACH (token, &tokens.list) {
    if (token->kind == TOKEN_DEFINE && open_lets == 0) return ENTRY_DECLARATIONS;
    if (token->kind == TOKEN_LET) open_lets++;
    if (token->kind == TOKEN_WITHIN && open_lets > 0) open_lets--;
  }
  if (first->kind != TOKEN_LET || open_lets == 0) return ENTRY_EXPRESSION;
  text->start = first->end;
  return ENTRY_DECLARATIONS;
}

static void add_declarations(struct job *job, struct script *script, struct span text) {
  /* Spaces in place of `let` keep the columns of messages. */
  const char *rest = text.source->text + text.start;
  text = script_text(script, PROMPT_ORIGIN,
                     arena_format(job->arena, "%*s%s", (int)text.start, "", rest));
  struct node *declarations =
      parse_declarations(script->arena, text.source, &script->files, &job->diag);
  if (!declarations || !program_extend(script->program, declarations, &job->diag)) job_abandon(job);
}

static void add_assertion(struct job *job, struct script *script, struct span text) {
  struct node *assertion = job_parse(job, script, text, parse_assertion);
  if (!program_check_assertion(script->program, assertion, &job->diag)) job_abandon(job);
  VEC_PUSH(script->arena, &script->program->assertions, assertion);
}

static void enter(struct job *job, const void *line) {
  struct script *script = job_script(job);
  struct span text = script_text(script, PROMPT_ORIGIN, line);
  if (script->stepper && job_take_numbered(job, text)) return;
  enum entry entry = classify(job->arena, &text);
  if (entry == ENTRY_EXPRESSION && script->stepper) job_take_expression(job, text);
  if (entry == ENTRY_EXPRESSION && !script->stepper) show_value(job, PROMPT_ORIGIN, line);
  if (entry == ENTRY_EXPRESSION || entry == ENTRY_NOTHING) return;
  size_t number = script->program->assertions.count;
  (entry == ENTRY_ASSERTION ? add_assertion : add_declarations)(job, script, text);
  VEC_PUSH(script->arena, &script->entered, text.source);
  while (number++ < script->program->assertions.count)
    text_format(job->output, "added assertion %zu; :run %zu checks it\n", number, number);
}

enum symcsp_status symcsp_enter(struct symcsp *session, const char *line) {
  return job_run(session, enter, line);
}

const char *symcsp_entered(const struct symcsp *session, size_t index) {
  const struct script *script = session->script;
  return script && index < script->entered.count ? script->entered.items[index]->text : nullptr;
}
