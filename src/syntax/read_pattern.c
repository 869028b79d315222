/* A pattern is read as an expression, since only what follows it tells the two apart. `types`
 * checks its shape. */
#include "base/budget.h"
#include "syntax/parser.h"

static void check_negations(const struct node *pattern) {
  /* The forms that hold patterns of their own have been checked, and are no patterns. */
  if (!pattern || pattern->kind == NODE_GENERATOR || node_is_process_operator(pattern)) return;
  if (pattern->kind == NODE_LAMBDA || pattern->kind == NODE_LET) return;
  budget_descend(pattern->span);
  if (pattern->kind == NODE_NEGATE && pattern->kids[0]->kind != NODE_INTEGER)
    fail(FAILURE_INPUT, pattern->span, "in a pattern, '-' can only stand before a number");
  for (uint32_t i = 0; i < pattern->count; i++) check_negations(pattern->kids[i]);
}

struct node *parser_as_pattern(struct parser *parser, struct node *expression) {
  node_vec *unclaimed = &parser->reading->pattern_only;
  while (unclaimed->count > 0) {
    struct span span = unclaimed->items[unclaimed->count - 1]->span;
    if (span.source != parser->source || span.start < expression->span.start) break;
    unclaimed->count--;
  }
  check_negations(expression);
  return expression;
}

struct node *read_pattern(struct parser *parser) {
  return parser_as_pattern(parser, read_expression(parser));
}

void parser_refuse_stray_patterns(struct parser *parser, size_t count) {
  const node_vec *unclaimed = &parser->reading->pattern_only;
  if (unclaimed->count <= count) return;
  const struct node *stray = unclaimed->items[count];
  fail(FAILURE_INPUT, stray->span, "'%s' can only stand in a pattern",
       token_spelling(stray->kind == NODE_BOTH ? TOKEN_BOTH : TOKEN_WILDCARD));
}
