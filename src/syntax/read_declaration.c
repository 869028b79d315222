/* One declaration of each kind. */
#include "base/budget.h"
#include "syntax/parser.h"

#include <string.h>

static struct node *unqualified(struct node *name) {
  if (strchr(name->text, ':'))
    fail(FAILURE_INPUT, name->span, "the qualified name '%s' cannot be declared", name->text);
  return name;
}

static struct node *read_declared_name(struct parser *parser) {
  return unqualified(read_name(parser));
}

static void push_fields(struct parser *parser, struct node *type) {
  node_dotted_parts(parser->reading->scratch, type, &parser->reading->stack);
}

/* channel = "channel" name {"," name} [":" expression] */
static void push_channel(struct parser *parser) {
  parser_push(parser, read_list(parser, read_declared_name));
  if (parser_accept(parser, TOKEN_COLON)) push_fields(parser, read_expression(parser));
}

/* datatype = ("datatype" | "subtype") name "=" name ["." fields] {"|" name ["." fields]} */
static void push_datatype(struct parser *parser, node_reader *read_constructor) {
  parser_push(parser, read_declared_name(parser));
  parser_expect(parser, TOKEN_DEFINE);
  do {
    const struct token *first = parser->token;
    size_t mark = parser_mark(parser);
    parser_push(parser, read_constructor(parser));
    if (parser_accept(parser, TOKEN_DOT)) push_fields(parser, read_expression(parser));
    parser_push(parser, parser_gather(parser, NODE_ALTERNATIVE, first, mark));
  } while (parser_accept(parser, TOKEN_BAR));
}

static bool at_arguments(const struct parser *parser) {
  return parser_at(parser, TOKEN_OPEN_PAREN) && !parser->token->after_break;
}

static struct node *read_arguments(struct parser *parser, node_reader *read_item) {
  struct enclosure outer = parser_open(parser);
  struct node *list = read_list(parser, read_item);
  parser_close(parser, TOKEN_CLOSE_PAREN, outer);
  return list;
}

/* module = "module" name ["(" patterns ")"] declarations "exports" declarations "endmodule" */
static void push_module(struct parser *parser) {
  const struct token *first = parser->token - 1;
  struct enclosure outer = parser->enclosure;
  parser_push(parser, read_declared_name(parser));
  parser_push(parser, at_arguments(parser) ? read_arguments(parser, read_pattern) : nullptr);
  parser->enclosure.opener = first;
  struct node *hidden = read_block(parser, IN_MODULE);
  parser_expect(parser, TOKEN_EXPORTS);
  struct node *exported = read_block(parser, IN_MODULE);
  parser_close(parser, TOKEN_ENDMODULE, outer);
  check_annotations(parser->reading, PARSER_NODE(parser, NODE_LIST, first, hidden, exported));
  parser_push(parser, hidden);
  parser_push(parser, exported);
}

/* instance = "instance" name "=" name ["(" expressions ")"] */
static void push_instance(struct parser *parser) {
  parser_push(parser, read_declared_name(parser));
  parser_expect(parser, TOKEN_DEFINE);
  parser_push(parser, read_name(parser));
  if (!at_arguments(parser)) return;
  const struct node *arguments = read_arguments(parser, read_expression);
  for (uint32_t i = 0; i < arguments->count; i++) parser_push(parser, arguments->kids[i]);
}

/* timed = "Timed" ["(" expression ")"] "{" declarations "}" */
static void push_timed(struct parser *parser) {
  parser_push(parser, parser_at(parser, TOKEN_OPEN_PAREN) ? read_operand(parser) : nullptr);
  if (!parser_at(parser, TOKEN_OPEN_BRACE)) parser_expected(parser, "'{'");
  struct enclosure outer = parser_open(parser);
  parser_push(parser, read_block(parser, IN_TIMED));
  parser_close(parser, TOKEN_CLOSE_BRACE, outer);
}

/* Pushes the kids of the declaration that a keyword starts, and gives its kind. */
static enum node_kind push_after_keyword(struct parser *parser, enum token_kind keyword) {
  switch (keyword) {
  case TOKEN_CHANNEL: push_channel(parser); return NODE_CHANNEL;
  case TOKEN_DATATYPE: push_datatype(parser, read_declared_name); return NODE_DATATYPE;
  case TOKEN_SUBTYPE: push_datatype(parser, read_name); return NODE_SUBTYPE;
  case TOKEN_MODULE: push_module(parser); return NODE_MODULE;
  case TOKEN_INSTANCE: push_instance(parser); return NODE_INSTANCE;
  case TOKEN_TIMED: push_timed(parser); return NODE_TIMED;
  case TOKEN_TRANSPARENT: parser_push_each(parser, read_declared_name); return NODE_TRANSPARENT;
  case TOKEN_EXTERN: parser_push_each(parser, read_declared_name); return NODE_EXTERN;
  case TOKEN_NAMETYPE:
    parser_push(parser, read_declared_name(parser));
    parser_expect(parser, TOKEN_DEFINE);
    parser_push(parser, read_expression(parser));
    return NODE_NAMETYPE;
  default: parser_push(parser, read_expression(parser)); return NODE_PRINT;
  }
}

static unsigned forbidden_places(enum token_kind keyword) {
  switch (keyword) {
  case TOKEN_TRANSPARENT:
  case TOKEN_EXTERN:
  case TOKEN_TIMED: return 0;
  case TOKEN_ASSERT: return IN_LET | IN_MODULE;
  case TOKEN_PRINT: return IN_LET | IN_MODULE | IN_TIMED;
  default: return IN_LET;
  }
}

static void check_place(const struct parser *parser) {
  unsigned clash = parser->place & forbidden_places(parser->token->kind);
  if (!clash) return;
  const char *place = clash & IN_MODULE ? "a module" : "a Timed section";
  fail(FAILURE_INPUT, token_span(parser, parser->token), "'%s' cannot stand inside %s",
       token_spelling(parser->token->kind), clash & IN_LET ? "'let', before 'within'" : place);
}

/* Pushes the argument lists of `f(a)(b, c)` in order, and gives `f`. */
static struct node *push_groups(struct parser *parser, struct node *head) {
  if (head->kind != NODE_APPLY) return head;
  budget_descend(head->span);
  struct node *function = push_groups(parser, head->kids[0]);
  parser_push(parser, node_new(parser->reading->arena, NODE_LIST, head->span, head->count - 1,
                               head->kids + 1));
  return function;
}

/* definition = (pattern | name "(" patterns ")" {"(" patterns ")"}) "=" expression */
static struct node *read_definition(struct parser *parser) {
  const struct token *first = parser->token;
  struct node *head = read_expression(parser);
  if (!parser_at(parser, TOKEN_DEFINE) && first->after_break &&
      (first->kind == TOKEN_MINUS || first->kind == TOKEN_OPEN_PAREN))
    fail(FAILURE_INPUT, token_span(parser, first),
         "a line that starts with '%s' starts a declaration; to continue the line above, move the "
         "'%s' to its end",
         token_spelling(first->kind), token_spelling(first->kind));
  parser_as_pattern(parser, head);
  size_t mark = parser_mark(parser);
  struct node *name = push_groups(parser, head);
  struct node *groups = name == head ? nullptr : parser_gather(parser, NODE_LIST, first, mark);
  parser_expect(parser, TOKEN_DEFINE);
  if (name->kind == NODE_NAME)
    unqualified(name);
  else if (groups)
    fail(FAILURE_INPUT, name->span, "expected the name of the function that this defines");
  struct node *body = read_expression(parser);
  if (!groups) return PARSER_NODE(parser, NODE_DEFINITION, first, head, body);
  struct node *clause = PARSER_NODE(parser, NODE_CLAUSE, first, groups, body);
  return PARSER_NODE(parser, NODE_FUNCTION, first, name, clause);
}

struct node *read_declaration(struct parser *parser) {
  const struct token *first = parser->token;
  budget_descend(token_span(parser, first));
  if (first->kind == TOKEN_NAME &&
      (first[1].kind == TOKEN_COMMA || first[1].kind == TOKEN_HAS_TYPE)) {
    struct node *names = read_list(parser, read_declared_name);
    parser_expect(parser, TOKEN_HAS_TYPE);
    return read_signature(parser, first, names);
  }
  if (first->kind < TOKEN_CHANNEL || first->kind > TOKEN_PRINT) return read_definition(parser);
  check_place(parser);
  if (first->kind == TOKEN_ASSERT) return read_assertion(parser, false);
  if (first->kind == TOKEN_INCLUDE) return read_include(parser);
  size_t mark = parser_mark(parser);
  parser->token++;
  return parser_gather(parser, push_after_keyword(parser, first->kind), first, mark);
}
