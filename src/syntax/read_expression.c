/* The operators that follow an operand, by precedence climbing. */
#include "base/budget.h"
#include "syntax/parser.h"

struct node *read_expression(struct parser *parser) { return read_operators(parser, LEVEL_ANY); }

/* statement = pattern ("<-" | ":") expression | expression */
static struct node *read_statement(struct parser *parser) {
  const struct token *first = parser->token;
  struct node *left = read_expression(parser);
  if (!parser_accept(parser, TOKEN_DRAWN_FROM) && !parser_accept(parser, TOKEN_COLON)) return left;
  parser_as_pattern(parser, left);
  struct node *source = read_expression(parser);
  return PARSER_NODE(parser, NODE_GENERATOR, first, left, source);
}

struct node *read_statements(struct parser *parser) { return read_list(parser, read_statement); }

/* pairs = expression arrow expression {"," expression arrow expression} ["|" statements] */
void push_pairs(struct parser *parser, struct node *left, enum token_kind arrow) {
  const struct token *list_start = parser->enclosure.opener + 1;
  const struct token *first = list_start;
  size_t mark = parser_mark(parser);
  do {
    if (!left) left = read_expression(parser);
    parser_expect(parser, arrow);
    struct node *right = read_expression(parser);
    parser_push(parser, PARSER_NODE(parser, NODE_PAIR, first, left, right));
    left = nullptr;
    first = parser->token + 1;
  } while (parser_accept(parser, TOKEN_COMMA));
  parser_push(parser, parser_gather(parser, NODE_LIST, list_start, mark));
  parser_push(parser, parser_accept(parser, TOKEN_BAR) ? read_statements(parser) : nullptr);
}

/* field = "!" expression | ("?" | "$") pattern [":" expression] */
static struct node *read_field(struct parser *parser) {
  const struct token *mark = parser->token++;
  struct node *value = read_operators(parser, LEVEL_DOT);
  if (mark->kind == TOKEN_OUTPUT) return PARSER_NODE(parser, NODE_OUTPUT, mark, value);
  parser_as_pattern(parser, value);
  struct node *set =
      parser_accept(parser, TOKEN_COLON) ? read_operators(parser, LEVEL_OR) : nullptr;
  return PARSER_NODE(parser, mark->kind == TOKEN_INPUT ? NODE_INPUT : NODE_PICK, mark, value, set);
}

static struct node *read_fields(struct parser *parser) {
  const struct token *first = parser->token;
  size_t mark = parser_mark(parser);
  while (parser_at(parser, TOKEN_INPUT) || parser_at(parser, TOKEN_OUTPUT) ||
         parser_at(parser, TOKEN_PICK))
    parser_push(parser, read_field(parser));
  return parser_gather(parser, NODE_LIST, first, mark);
}

/* Pushes what stands between the brackets of an operator, and says which operator that makes. */
static enum node_kind push_enclosed(struct parser *parser, const struct infix *infix) {
  struct enclosure outer = parser_open(parser);
  enum node_kind kind = infix->kind;
  if (kind == NODE_APPLY) {
    if (!parser_at(parser, TOKEN_CLOSE_PAREN)) parser_push_each(parser, read_expression);
  } else if (kind == NODE_RENAME) {
    push_pairs(parser, nullptr, TOKEN_DRAWN_FROM);
    if (!parser_accept(parser, TOKEN_CLOSE_BRACKET)) parser_expected(parser, "']]'");
  } else {
    struct node *inner = read_expression(parser);
    if (kind == NODE_PARALLEL && parser_at(parser, TOKEN_CLOSE_EXCEPTION)) kind = NODE_EXCEPTION;
    if (kind == NODE_ALPHABETISED && parser_at(parser, TOKEN_LINK)) kind = NODE_LINKED;
    if (kind == NODE_LINKED)
      push_pairs(parser, inner, TOKEN_LINK);
    else
      parser_push(parser, inner);
  }
  if (kind == NODE_ALPHABETISED) {
    if (!parser_accept(parser, TOKEN_ALPHABETISED)) parser_expected(parser, "'||' or '<->'");
    parser_push(parser, read_expression(parser));
  }
  parser_close(parser, infix_of_node(kind)->closer, outer);
  return kind;
}

static struct node *read_infix(struct parser *parser, const struct token *first, struct node *left,
                               const struct infix *infix) {
  size_t mark = parser_mark(parser);
  parser_push(parser, left);
  if (infix->level == LEVEL_POSTFIX)
    return parser_gather(parser, push_enclosed(parser, infix), first, mark);
  enum node_kind kind = infix->kind;
  if (kind == NODE_PREFIX) parser_push(parser, read_fields(parser));
  size_t right_slot = parser_mark(parser);
  parser_push(parser, nullptr);
  if (infix->closer == TOKEN_END)
    parser_expect(parser, infix_of_node(kind)->token);
  else
    kind = push_enclosed(parser, infix);
  struct node *right = read_operators(parser, level_on_right(infix->level));
  parser->reading->stack.items[right_slot] = right;
  struct node *node = parser_gather(parser, kind, first, mark);
  if (kind == NODE_BOTH) VEC_PUSH(parser->reading->scratch, &parser->reading->pattern_only, node);
  return node;
}

/* In a sequence, `>` compares only where closing the sequence could not be right. */
static bool greater_compares(struct parser *parser) {
  const struct token *token = parser->token;
  enum token_kind next = token[1].kind;
  bool operand_follows = next == TOKEN_NAME || next == TOKEN_INTEGER || next == TOKEN_CHAR ||
                         next == TOKEN_OPEN_PAREN || next == TOKEN_OPEN_BRACE ||
                         next == TOKEN_LENGTH;
  if (!parser->enclosure.in_sequence) {
    if (next == TOKEN_NAME && token[1].after_break)
      parser_tolerate(parser, token, "a line break after '>'; break the line before it");
    return true;
  }
  if (!operand_follows || token[1].on_new_line) return false;
  parser_tolerate(parser, token, "'>' inside a sequence; put the comparison in parentheses");
  return true;
}

/* Whether the operator at hand belongs to the expression on its left. */
static bool continues(struct parser *parser) {
  const struct token *token = parser->token;
  if (token->kind == TOKEN_GREATER) return greater_compares(parser);
  bool could_start_declaration =
      token->kind == TOKEN_OPEN_PAREN || token->kind == TOKEN_MINUS || token->kind == TOKEN_LESS;
  if (!token->after_break || !could_start_declaration) return true;
  if (!parser->enclosure.opener) return false;
  parser_tolerate(parser, token, "a line break before '(', '-' or '<' inside an expression");
  return true;
}

static void check_chain(struct parser *parser, enum level level) {
  if (level == LEVEL_COMPARE)
    fail(FAILURE_INPUT, token_span(parser, parser->token),
         "comparisons do not chain; join them with 'and', or add parentheses");
  if (level == LEVEL_PARALLEL)
    parser_tolerate(parser, parser->token,
                    "a chain of parallel operators without parentheses; it groups to the left");
  if (level == LEVEL_BOTH)
    parser_tolerate(parser, parser->token, "a chain of '@@' without parentheses");
}

struct node *read_operators(struct parser *parser, enum level loosest) {
  const struct token *first = parser->token;
  budget_descend(token_span(parser, first));
  struct node *left = read_operand(parser);
  enum level previous = LEVEL_NONE;
  for (;;) {
    const struct infix *infix = infix_of_token(parser->token->kind);
    if (infix->level < loosest || !continues(parser)) return left;
    if (infix->level == previous) check_chain(parser, previous);
    left = read_infix(parser, first, left, infix);
    previous = infix->level;
  }
}
