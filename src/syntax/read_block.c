/* Runs of declarations: where one ends, the pragmas between them, the clauses that make one
 * function, and going on after an error. */
#include "base/budget.h"
#include "syntax/assertion.h"
#include "syntax/parser.h"

enum { MOST_HEAD_TOKENS = 200 };

struct block {
  struct parser *parser;
  /* As they were before the declaration being read. */
  const struct token *first;
  size_t mark;
};

static bool ends_block(const struct token *token) {
  enum token_kind kind = token->kind;
  return kind == TOKEN_END || kind == TOKEN_WITHIN || kind == TOKEN_EXPORTS ||
         kind == TOKEN_ENDMODULE || kind == TOKEN_CLOSE_BRACE;
}

static bool looks_like_declaration(const struct token *token) {
  if (token->kind >= TOKEN_CHANNEL && token->kind <= TOKEN_PRINT) return true;
  if (token->kind != TOKEN_NAME) return false;
  size_t depth = 0;
  for (size_t i = 1; i < MOST_HEAD_TOKENS && token[i].kind != TOKEN_END; i++) {
    if (token[i].kind == TOKEN_OPEN_PAREN)
      depth++;
    else if (depth == 0)
      return token[i].kind == TOKEN_DEFINE || token[i].kind == TOKEN_HAS_TYPE;
    else if (token[i].kind == TOKEN_CLOSE_PAREN)
      depth--;
  }
  return false;
}

static void check_separation(struct parser *parser) {
  const struct token *token = parser->token;
  if (token->on_new_line || ends_block(token)) return;
  if (!looks_like_declaration(token)) parser_expected(parser, "an operator or the end of the line");
  parser_tolerate(parser, token, "two declarations on one line");
}

/* A pragma inside a declaration counts as standing after it. */
static void push_passed_pragmas(struct block *block) {
  struct parser *parser = block->parser;
  while (parser->pragmas_read < parser->tokens.pragmas.count) {
    struct span pragma = parser->tokens.pragmas.items[parser->pragmas_read];
    if (pragma.start >= parser->token->start) return;
    parser->pragmas_read++;
    if (parser->place & IN_MODULE)
      diag_error(parser->reading->diag, pragma, "'assert' cannot stand inside a module");
    else
      push_pragma(parser->reading, pragma);
  }
}

static void push_until_end(void *data) {
  struct block *block = data;
  struct parser *parser = block->parser;
  for (;;) {
    block->first = parser->token;
    /* An assertion has no place in a `let`, so there its pragma waits. */
    if (!(parser->place & IN_LET)) push_passed_pragmas(block);
    block->mark = parser_mark(parser);
    if (ends_block(parser->token)) return;
    size_t unclaimed = parser->reading->pattern_only.count;
    parser_push(parser, read_declaration(parser));
    check_separation(parser);
    parser_refuse_stray_patterns(parser, unclaimed);
  }
}

static unsigned indentation(const struct parser *parser, const struct token *token) {
  return span_column(token_span(parser, token));
}

/* Indentation means nothing to the grammar, but it tells the next declaration from the inner ones
 * of the one that failed. */
static void skip_to_declaration(struct parser *parser, const struct token *failed) {
  unsigned margin = indentation(parser, failed);
  if (parser->token == failed && !parser_at(parser, TOKEN_END)) parser->token++;
  for (; !parser_at(parser, TOKEN_END); parser->token++) {
    budget_poll();
    const struct token *token = parser->token;
    bool closes =
        token->kind == TOKEN_CLOSE_BRACE
            ? parser->place & IN_TIMED
            : parser->place & IN_MODULE && ends_block(token) && token->kind != TOKEN_WITHIN;
    if (closes && token->kind != TOKEN_CLOSE_BRACE) return;
    if (!token->on_new_line || indentation(parser, token) > margin) continue;
    if (closes || looks_like_declaration(token)) return;
  }
}

static void push_with_recovery(struct parser *parser) {
  struct reading *reading = parser->reading;
  struct block block = {.parser = parser, .first = parser->token, .mark = parser_mark(parser)};
  struct enclosure enclosure = parser->enclosure;
  unsigned place = parser->place;
  size_t open_files = reading->open_files.count;
  while (!reading_attempt(reading, push_until_end, &block)) {
    reading->stack.count = block.mark;
    reading->pattern_only.count = 0;
    reading->open_files.count = open_files;
    parser->enclosure = enclosure;
    parser->place = place;
    if (reading->error_count >= MOST_ERRORS) fail(FAILURE_INPUT, (struct span){}, "giving up");
    skip_to_declaration(parser, block.first);
  }
}

/* Gives the function at `at` the clauses that follow it, and leaves nulls in their places. */
static void join_clauses(struct parser *parser, size_t at) {
  struct reading *reading = parser->reading;
  struct node *function = reading->stack.items[at];
  size_t end = parser_mark(parser);
  parser_push(parser, function->kids[0]);
  parser_push(parser, function->kids[1]);
  for (size_t i = at + 1; i < end; i++) {
    const struct node *next = reading->stack.items[i];
    if (next->kind == NODE_ASSERT && assertion_form(next).in_pragma) continue;
    if (next->kind != NODE_FUNCTION || next->kids[0]->text != function->kids[0]->text) break;
    parser_push(parser, next->kids[1]);
    function->span.end = next->span.end;
    reading->stack.items[i] = nullptr;
  }
  size_t count = parser_mark(parser) - end;
  if (count > function->count)
    reading->stack.items[at] =
        node_new(reading->arena, NODE_FUNCTION, function->span, count, reading->stack.items + end);
  reading->stack.count = end;
}

static void push_declarations(struct parser *parser) {
  node_vec *stack = &parser->reading->stack;
  size_t kept = stack->count;
  if (parser->place & IN_LET)
    push_until_end(&(struct block){.parser = parser});
  else
    push_with_recovery(parser);
  for (size_t i = kept; i < stack->count; i++) {
    if (!stack->items[i]) continue;
    if (stack->items[i]->kind == NODE_FUNCTION) join_clauses(parser, i);
    stack->items[kept++] = stack->items[i];
  }
  stack->count = kept;
}

void push_whole_text(struct parser *parser) {
  push_declarations(parser);
  if (!parser_at(parser, TOKEN_END)) parser_expected(parser, "a declaration");
}

struct node *read_block(struct parser *parser, unsigned place) {
  const struct token *first = parser->token;
  struct enclosure outer = parser->enclosure;
  unsigned outer_place = parser->place;
  size_t mark = parser_mark(parser);
  parser->enclosure.opener = nullptr;
  parser->place |= place;
  push_declarations(parser);
  parser->place = outer_place;
  parser->enclosure = outer;
  return parser_gather(parser, NODE_LIST, first, mark);
}
