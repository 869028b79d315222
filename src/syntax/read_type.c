/* The types in annotations. */
#include "base/budget.h"
#include "syntax/parser.h"

#include <string.h>

static struct node *read_type(struct parser *parser);
static struct node *read_dotted_type(struct parser *parser);

/* "(" types ")" "->" type | "(" types ")" */
static struct node *read_parenthesised_type(struct parser *parser) {
  const struct token *first = parser->token;
  size_t mark = parser_mark(parser);
  struct enclosure outer = parser_open(parser);
  if (!parser_at(parser, TOKEN_CLOSE_PAREN)) parser_push_each(parser, read_type);
  parser_close(parser, TOKEN_CLOSE_PAREN, outer);
  struct node *items = parser_gather(parser, NODE_LIST, first, mark);
  if (items->count == 0 || parser_at(parser, TOKEN_ARROW)) {
    parser_expect(parser, TOKEN_ARROW);
    struct node *result = read_type(parser);
    return PARSER_NODE(parser, NODE_TYPE_FUNCTION, first, items, result);
  }
  items->kind = NODE_TUPLE;
  return items->count == 1 ? items->kids[0] : items;
}

static struct node *read_container_type(struct parser *parser, enum node_kind kind,
                                        enum token_kind closer) {
  const struct token *first = parser->token;
  size_t mark = parser_mark(parser);
  struct enclosure outer = parser_open(parser);
  if (kind == NODE_TYPE_MAP) {
    parser_push(parser, read_dotted_type(parser));
    parser_expect(parser, TOKEN_YIELDS);
  }
  parser_push(parser, read_type(parser));
  parser_close(parser, closer, outer);
  return parser_gather(parser, kind, first, mark);
}

static struct node *read_simple_type(struct parser *parser) {
  switch (parser->token->kind) {
  case TOKEN_NAME: return read_name(parser);
  case TOKEN_OPEN_PAREN: return read_parenthesised_type(parser);
  case TOKEN_OPEN_BRACE: return read_container_type(parser, NODE_TYPE_SET, TOKEN_CLOSE_BRACE);
  case TOKEN_LESS: return read_container_type(parser, NODE_TYPE_SEQUENCE, TOKEN_GREATER);
  case TOKEN_OPEN_MAP: return read_container_type(parser, NODE_TYPE_MAP, TOKEN_CLOSE_MAP);
  default: parser_expected(parser, "a type");
  }
}

/* dotted = simple ["." dotted] */
static struct node *read_dotted_type(struct parser *parser) {
  const struct token *first = parser->token;
  budget_descend(token_span(parser, first));
  struct node *left = read_simple_type(parser);
  if (!parser_accept(parser, TOKEN_DOT)) return left;
  struct node *right = read_dotted_type(parser);
  return PARSER_NODE(parser, NODE_DOT, first, left, right);
}

/* type = dotted [("=>" | "=>*") type] */
static struct node *read_type(struct parser *parser) {
  const struct token *first = parser->token;
  struct node *left = read_dotted_type(parser);
  if (parser_at(parser, TOKEN_ARROW))
    fail(FAILURE_INPUT, left->span,
         "the arguments of a function type need parentheses, as in '(a) -> b'");
  bool extendable = parser_accept(parser, TOKEN_EXTENDS);
  if (!extendable && !parser_accept(parser, TOKEN_YIELDS)) return left;
  struct node *right = read_type(parser);
  return PARSER_NODE(parser, extendable ? NODE_TYPE_EXTENDABLE : NODE_TYPE_DOTABLE, first, left,
                     right);
}

static bool is_class(const char *name) {
  static const char *const classes[] = {"Eq", "Ord", "Set", "Complete", "Yieldable"};
  for (size_t i = 0; i < COUNT_OF(classes); i++)
    if (strcmp(name, classes[i]) == 0) return true;
  return false;
}

static struct node *read_constraint(struct parser *parser) {
  const struct token *first = parser->token;
  if (!parser_at(parser, TOKEN_NAME) || !is_class(token_text(parser, first)))
    parser_expected(parser, "a constraint (Eq, Ord, Set, Complete or Yieldable)");
  parser->token++;
  struct node *variable = read_name(parser);
  struct node *constraint = PARSER_NODE(parser, NODE_CONSTRAINT, first, variable);
  constraint->text = token_text(parser, first);
  return constraint;
}

/* signature = [(constraint | "(" constraints ")") "=>"] type */
struct node *read_signature(struct parser *parser, const struct token *first, struct node *names) {
  const struct token *start = parser->token;
  size_t mark = parser_mark(parser);
  bool listed = parser_at(parser, TOKEN_OPEN_PAREN);
  const struct token *word = listed ? start + 1 : start;
  if (word->kind == TOKEN_NAME && word[1].kind == TOKEN_NAME && !word[1].on_new_line) {
    parser->token = word;
    parser_push_each(parser, read_constraint);
    if (listed) parser_expect(parser, TOKEN_CLOSE_PAREN);
    parser_expect(parser, TOKEN_YIELDS);
  }
  struct node *constraints = parser_gather(parser, NODE_LIST, start, mark);
  struct node *type = read_type(parser);
  return PARSER_NODE(parser, NODE_ANNOTATION, first, names, constraints, type);
}
