#include "syntax/parser.h"

#include "base/budget.h"

struct parser parser_new(struct reading *reading, struct span text) {
  struct tokens tokens = tokenise(reading->scratch, text);
  return (struct parser){
      .reading = reading, .source = text.source, .tokens = tokens, .token = tokens.list.items};
}

const char *token_text(const struct parser *parser, const struct token *token) {
  return name_intern_bytes(parser->source->text + token->start, token->end - token->start);
}

void parser_expect(struct parser *parser, enum token_kind kind) {
  if (parser_accept(parser, kind)) return;
  parser_expected(parser, arena_format(parser->reading->scratch, "'%s'", token_spelling(kind)));
}

struct enclosure parser_open(struct parser *parser) {
  struct enclosure outer = parser->enclosure;
  if (outer.depth == MOST_NESTING) {
    parser->reading->gave_up = true;
    fail(FAILURE_INPUT, token_span(parser, parser->token),
         "brackets are nested more deeply than the limit of %d", MOST_NESTING);
  }
  parser->enclosure = (struct enclosure){.opener = parser->token,
                                         .in_sequence = parser_at(parser, TOKEN_LESS),
                                         .depth = outer.depth + 1};
  parser->token++;
  return outer;
}

void parser_close(struct parser *parser, enum token_kind closer, struct enclosure outer) {
  parser_expect(parser, closer);
  parser->enclosure = outer;
}

struct node *parser_node(struct parser *parser, enum node_kind kind, const struct token *first,
                         size_t count, struct node *const *kids) {
  uint32_t end = parser->token > first ? parser->token[-1].end : first->start;
  struct span span = {parser->source, first->start, end};
  return node_new(parser->reading->arena, kind, span, count, kids);
}

void parser_push(struct parser *parser, struct node *node) {
  VEC_PUSH(parser->reading->scratch, &parser->reading->stack, node);
}

void parser_push_each(struct parser *parser, node_reader *read_item) {
  do {
    budget_poll();
    parser_push(parser, read_item(parser));
  } while (parser_accept(parser, TOKEN_COMMA));
}

struct node *parser_gather(struct parser *parser, enum node_kind kind, const struct token *first,
                           size_t mark) {
  node_vec *stack = &parser->reading->stack;
  size_t count = stack->count - mark;
  stack->count = mark;
  return parser_node(parser, kind, first, count, count > 0 ? stack->items + mark : nullptr);
}

struct node *read_list(struct parser *parser, node_reader *read_item) {
  const struct token *first = parser->token;
  size_t mark = parser_mark(parser);
  parser_push_each(parser, read_item);
  return parser_gather(parser, NODE_LIST, first, mark);
}
