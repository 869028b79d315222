/* Patterns: which forms are allowed, what they bind, and their types. */
#include "base/budget.h"
#include "types/checker.h"

#include <string.h>

/* Whoever writes `f(True) = ...` means the value, and not a variable that matches anything. */
static bool become_literal(struct node *name) {
  bool is_true = strcmp(name->text, builtin_name(BUILTIN_TRUE)) == 0;
  if (!is_true && strcmp(name->text, builtin_name(BUILTIN_FALSE)) != 0) return false;
  *name = (struct node){.kind = NODE_BOOLEAN, .span = name->span, .number = is_true};
  return true;
}

/* `unit` is null unless the pattern is that of a definition. */
static void bind_name(struct checker *checker, const struct site *site, struct unit *unit,
                      struct node *name) {
  if (is_qualified(name->text)) {
    struct symbol *symbol = find_name(checker, name);
    if (symbol && binding_is_symbol(&symbol->binding))
      use_symbol(checker, name, symbol);
    else if (symbol)
      complain(checker, name->span, "expected a channel or a constructor, found '%s'", name->text);
    return;
  }
  struct symbol *known = find_word(checker, name->text);
  bool is_defined = unit && unit->node->kids[0] == name;
  if (!known && !is_defined && become_literal(name)) return;
  bool is_redefined = is_defined && find_at_site(checker, site, name->text);
  if (known && binding_is_symbol(&known->binding) && !is_redefined)
    use_symbol(checker, name, known);
  else
    declare_name(checker, site, unit, unit ? BINDING_VALUE : BINDING_VARIABLE, name);
}

static size_t parts_of_unknown_length(const struct node *pattern) {
  budget_descend(pattern->span);
  if (pattern->kind == NODE_SEQUENCE || pattern->kind == NODE_STRING) return 0;
  if (pattern->kind != NODE_CONCAT && pattern->kind != NODE_BOTH) return 1;
  size_t left = parts_of_unknown_length(pattern->kids[0]);
  size_t right = parts_of_unknown_length(pattern->kids[1]);
  return pattern->kind == NODE_CONCAT ? left + right : left && right;
}

static bool is_enumeration(const struct node *collection) {
  const struct node *items = collection->kids[0];
  return !collection->kids[1] && (items->count == 0 || items->kids[0]->kind != NODE_RANGE);
}

static bool has_pattern_form(const struct node *node) {
  switch (node->kind) {
  case NODE_NEGATE: return node->kids[0]->kind == NODE_INTEGER;
  case NODE_SEQUENCE:
  case NODE_SET: return is_enumeration(node);
  case NODE_NAME:
  case NODE_WILDCARD:
  case NODE_BOTH:
  case NODE_INTEGER:
  case NODE_BOOLEAN:
  case NODE_CHAR:
  case NODE_STRING:
  case NODE_TUPLE:
  case NODE_CONCAT:
  case NODE_DOT: return true;
  default: return false;
  }
}

static void bind(struct checker *checker, const struct site *site, struct unit *unit,
                 struct node *pattern, bool in_concatenation) {
  budget_descend(pattern->span);
  enum node_kind kind = pattern->kind;
  if (!has_pattern_form(pattern)) {
    complain(checker, pattern->span, "expected a pattern, found an expression");
    return;
  }
  if (kind == NODE_NAME) bind_name(checker, site, unit, pattern);
  if (kind == NODE_CONCAT && !in_concatenation && parts_of_unknown_length(pattern) > 1)
    complain(checker, pattern->span, "only one part of a '^' pattern can have an unknown length");
  if (kind == NODE_SET && pattern->kids[0]->count > 1)
    complain(checker, pattern->span, "a set pattern can have at most one item");
  const struct node *parts = kind == NODE_SET || kind == NODE_SEQUENCE ? pattern->kids[0] : pattern;
  for (size_t i = 0; i < parts->count; i++)
    bind(checker, site, unit, parts->kids[i], kind == NODE_CONCAT);
}

void resolve_pattern(struct checker *checker, struct node *pattern, const struct node *binder) {
  struct site site = {.scope = checker->scope, .let = binder};
  bind(checker, &site, nullptr, pattern, false);
}

void declare_pattern(struct checker *checker, const struct site *site, struct unit *unit) {
  bind(checker, site, unit, unit->node->kids[0], false);
}

static void check_name(struct checker *checker, struct node *name, struct type *expected) {
  struct binding *binding = name->binding;
  if (!binding) return;
  struct symbol *symbol = symbol_of(binding);
  if (binding->kind == BINDING_VARIABLE) {
    binding->type = expected;
  } else if (!binding_is_symbol(&symbol->binding)) {
    expect_type(checker, name->span, expected, type_of_definition(checker, symbol));
  } else if (!expect_type(checker, name->span, expected, type_of_use(checker, name))) {
    remark(checker, binding->span, "'%s' is a %s, so a pattern matches it and does not bind it",
           name->text, binding->kind == BINDING_CHANNEL ? "channel" : "constructor");
  }
}

static void check_each(struct checker *checker, struct node *patterns, struct type *expected) {
  for (size_t i = 0; i < patterns->count; i++) check_pattern(checker, patterns->kids[i], expected);
}

void check_pattern(struct checker *checker, struct node *pattern, struct type *expected) {
  budget_descend(pattern->span);
  pattern->type = expected;
  if (!has_pattern_form(pattern)) return;
  struct span span = pattern->span;
  switch (pattern->kind) {
  case NODE_NAME: check_name(checker, pattern, expected); break;
  case NODE_WILDCARD: break;
  case NODE_BOTH: check_each(checker, pattern, expected); break;
  case NODE_DOT: expect_type(checker, span, expected, infer_dotted(checker, pattern, true)); break;
  case NODE_TUPLE: {
    struct type *tuple = expect_shape(checker, span, expected, TYPE_TUPLE, pattern->count);
    for (size_t i = 0; i < pattern->count; i++)
      check_pattern(checker, pattern->kids[i], tuple->parts[i]);
    break;
  }
  case NODE_CONCAT:
    check_each(checker, pattern, expect_shape(checker, span, expected, TYPE_SEQUENCE, 1));
    break;
  case NODE_SEQUENCE:
    check_each(checker, pattern->kids[0],
               expect_shape(checker, span, expected, TYPE_SEQUENCE, 1)->parts[0]);
    break;
  case NODE_SET: {
    struct type *item = expect_shape(checker, span, expected, TYPE_SET, 1)->parts[0];
    check_each(checker, pattern->kids[0], item);
    if (pattern->kids[0]->count > 0) expect_constraint(checker, span, item, CONSTRAINT_EQ);
    break;
  }
  default: check_expression(checker, pattern, expected);
  }
}
