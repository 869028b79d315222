/* Literals, brackets, and the forms that start with their own word or symbol. */
#include "syntax/parser.h"

#include <glib.h>
#include <string.h>

static struct node *read_leaf(struct parser *parser, enum node_kind kind, const char *text,
                              int64_t number) {
  const struct token *token = parser->token++;
  struct node *node = parser_node(parser, kind, token, 0, nullptr);
  node->text = text;
  node->number = number;
  return node;
}

struct node *read_name(struct parser *parser) {
  if (!parser_at(parser, TOKEN_NAME)) parser_expected(parser, "a name");
  const char *name = token_text(parser, parser->token);
  const char *prime = strchr(name, '\'');
  if (name[0] == '_' || (prime && g_ascii_isalnum(prime[strspn(prime, "'_")])))
    parser_tolerate(parser, parser->token, "a name that starts with '_' or has a prime inside it");
  return read_leaf(parser, NODE_NAME, name, 0);
}

static struct node *read_integer(struct parser *parser) {
  struct token digits = *parser->token;
  while (digits.end - digits.start > 1 && parser->source->text[digits.start] == '0') digits.start++;
  return read_leaf(parser, NODE_INTEGER, token_text(parser, &digits), 0);
}

static struct node *read_char(struct parser *parser) {
  const char *at = parser->source->text + parser->token->start + 1;
  return read_leaf(parser, NODE_CHAR, nullptr, literal_decode(&at));
}

struct node *read_string(struct parser *parser) {
  if (!parser_at(parser, TOKEN_STRING)) parser_expected(parser, "a string in double quotes");
  const char *at = parser->source->text + parser->token->start + 1;
  const char *end = parser->source->text + parser->token->end - 1;
  char *decoded = ARENA_ARRAY(parser->reading->scratch, char, (size_t)(end - at) + 1);
  size_t length = 0;
  while (at < end) length += (size_t)g_unichar_to_utf8(literal_decode(&at), decoded + length);
  return read_leaf(parser, NODE_STRING, name_intern_bytes(decoded, length), 0);
}

static struct node *read_wildcard(struct parser *parser) {
  struct node *node = read_leaf(parser, NODE_WILDCARD, nullptr, 0);
  VEC_PUSH(parser->reading->scratch, &parser->reading->pattern_only, node);
  return node;
}

/* parenthesised = "(" expression {"," expression} ")" */
static struct node *read_parenthesised(struct parser *parser) {
  const struct token *first = parser->token;
  size_t mark = parser_mark(parser);
  struct enclosure outer = parser_open(parser);
  parser_push_each(parser, read_expression);
  parser_close(parser, TOKEN_CLOSE_PAREN, outer);
  node_vec *stack = &parser->reading->stack;
  if (stack->count == mark + 1) return stack->items[--stack->count];
  return parser_gather(parser, NODE_TUPLE, first, mark);
}

static struct node *read_map_entry(struct parser *parser) {
  const struct token *first = parser->token;
  struct node *key = read_expression(parser);
  parser_expect(parser, TOKEN_YIELDS);
  struct node *value = read_expression(parser);
  return PARSER_NODE(parser, NODE_PAIR, first, key, value);
}

/* map = "(|" [entry {"," entry}] "|)" */
static struct node *read_map(struct parser *parser) {
  const struct token *first = parser->token;
  if (first[1].start == first->end) parser_tolerate(parser, first, "'(|' with no space after it");
  size_t mark = parser_mark(parser);
  struct enclosure outer = parser_open(parser);
  if (!parser_at(parser, TOKEN_CLOSE_MAP)) parser_push_each(parser, read_map_entry);
  parser_close(parser, TOKEN_CLOSE_MAP, outer);
  return parser_gather(parser, NODE_MAP, first, mark);
}

/* items = expression ".." [expression] | expression {"," expression} */
static void push_items(struct parser *parser, enum token_kind closer) {
  const struct token *first = parser->token;
  struct node *item = read_expression(parser);
  if (closer != TOKEN_CLOSE_PRODUCTIONS && parser_accept(parser, TOKEN_RANGE)) {
    bool is_open = parser_at(parser, closer) || parser_at(parser, TOKEN_BAR);
    struct node *high = is_open ? nullptr : read_expression(parser);
    parser_push(parser, PARSER_NODE(parser, NODE_RANGE, first, item, high));
    return;
  }
  parser_push(parser, item);
  if (parser_accept(parser, TOKEN_COMMA)) parser_push_each(parser, read_expression);
}

/* collection = opener [items ["|" statements]] closer */
static struct node *read_collection(struct parser *parser, enum node_kind kind,
                                    enum token_kind closer) {
  const struct token *first = parser->token;
  size_t mark = parser_mark(parser);
  struct enclosure outer = parser_open(parser);
  if (!parser_at(parser, closer)) push_items(parser, closer);
  struct node *items = parser_gather(parser, NODE_LIST, first + 1, mark);
  struct node *statements = parser_accept(parser, TOKEN_BAR) ? read_statements(parser) : nullptr;
  parser_close(parser, closer, outer);
  const struct token *last = parser->token - 1;
  if (kind == NODE_SEQUENCE && parser->source->text[last->end] == '=')
    parser_tolerate(parser, last, "'>' and '=' with no space between them");
  return PARSER_NODE(parser, kind, first, items, statements);
}

/* Reads an expression that a keyword must end, so that no line break can. */
static struct node *read_up_to(struct parser *parser, const struct token *opener,
                               enum token_kind keyword) {
  struct enclosure outer = parser->enclosure;
  parser->enclosure.opener = opener;
  struct node *expression = read_expression(parser);
  parser_close(parser, keyword, outer);
  return expression;
}

/* Pushes what stands between `if`, `let` or `\` and the last operand. */
static void push_heading(struct parser *parser, enum node_kind kind) {
  const struct token *first = parser->token++;
  if (kind == NODE_IF) {
    parser_push(parser, read_up_to(parser, first, TOKEN_THEN));
    parser_push(parser, read_up_to(parser, first, TOKEN_ELSE));
  } else if (kind == NODE_LAMBDA) {
    parser_push(parser, read_list(parser, read_pattern));
    parser_expect(parser, TOKEN_AT);
  } else if (kind == NODE_LET) {
    struct enclosure outer = parser->enclosure;
    struct node *declarations = read_block(parser, IN_LET);
    parser->enclosure.opener = first;
    if (declarations->count == 0) parser_expected(parser, "a definition");
    parser_close(parser, TOKEN_WITHIN, outer);
    check_annotations(parser->reading, declarations);
    parser_push(parser, declarations);
  }
}

static void push_bracketed(struct parser *parser, enum token_kind closer) {
  struct enclosure outer = parser_open(parser);
  parser_push(parser, read_expression(parser));
  parser_close(parser, closer, outer);
}

/* replicated = operator statements "@" ["[" alphabet "]"] expression */
static struct node *read_replicated(struct parser *parser, const struct leading *leading) {
  const struct token *first = parser->token;
  size_t mark = parser_mark(parser);
  parser_push(parser, nullptr);
  parser_push(parser, nullptr);
  if (leading->kind == NODE_REPLICATED_LINKED) {
    struct enclosure outer = parser_open(parser);
    push_pairs(parser, nullptr, TOKEN_LINK);
    parser_close(parser, leading->closer, outer);
  } else if (leading->closer != TOKEN_END) {
    push_bracketed(parser, leading->closer);
  } else {
    parser->token++;
  }
  struct node *statements = read_statements(parser);
  if (!parser_at(parser, TOKEN_AT) && statements->kids[0]->kind != NODE_GENERATOR)
    fail(FAILURE_INPUT, token_span(parser, first),
         "expected a process before '%s', or a generator such as 'x:S @' after it",
         token_spelling(leading->token));
  parser_expect(parser, TOKEN_AT);
  if (leading->kind == NODE_REPLICATED_ALPHABETISED) {
    if (!parser_at(parser, TOKEN_OPEN_BRACKET)) parser_expected(parser, "an alphabet in '[ ]'");
    push_bracketed(parser, TOKEN_CLOSE_BRACKET);
  }
  struct node *body = read_operators(parser, leading->reach);
  parser->reading->stack.items[mark] = statements;
  parser->reading->stack.items[mark + 1] = body;
  return parser_gather(parser, leading->kind, first, mark);
}

static struct node *read_leading(struct parser *parser) {
  const struct token *first = parser->token;
  const struct leading *leading = leading_of_token(first->kind);
  if (leading->reach == LEVEL_NONE) {
    bool after_arrow = first > parser->tokens.list.items && first[-1].kind == TOKEN_ARROW;
    parser_expected(parser, after_arrow ? "a process after '->'" : "an expression");
  }
  if (leading->kind >= NODE_REPLICATED_EXTERNAL) return read_replicated(parser, leading);
  size_t mark = parser_mark(parser);
  push_heading(parser, leading->kind);
  parser_push(parser, read_operators(parser, leading->reach));
  return parser_gather(parser, leading->kind, first, mark);
}

struct node *read_operand(struct parser *parser) {
  switch (parser->token->kind) {
  case TOKEN_NAME: return read_name(parser);
  case TOKEN_INTEGER: return read_integer(parser);
  case TOKEN_CHAR: return read_char(parser);
  case TOKEN_STRING: return read_string(parser);
  case TOKEN_TRUE: return read_leaf(parser, NODE_BOOLEAN, nullptr, 1);
  case TOKEN_FALSE: return read_leaf(parser, NODE_BOOLEAN, nullptr, 0);
  case TOKEN_WILDCARD: return read_wildcard(parser);
  case TOKEN_OPEN_PAREN: return read_parenthesised(parser);
  case TOKEN_OPEN_MAP: return read_map(parser);
  case TOKEN_OPEN_BRACE: return read_collection(parser, NODE_SET, TOKEN_CLOSE_BRACE);
  case TOKEN_LESS: return read_collection(parser, NODE_SEQUENCE, TOKEN_GREATER);
  case TOKEN_OPEN_PRODUCTIONS:
    return read_collection(parser, NODE_PRODUCTIONS, TOKEN_CLOSE_PRODUCTIONS);
  default: return read_leading(parser);
  }
}
