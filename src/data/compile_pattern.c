/* Patterns to code. */
#include "data/compiler.h"

#include "base/budget.h"
#include "data/sequence.h"

bool names_symbol(const struct node *node) {
  return node->kind == NODE_NAME && binding_is_symbol(node->binding);
}

static const struct code *compile_parts(struct unit *unit, enum code_kind kind, struct span span,
                                        const struct node *parent) {
  code_vec parts = {};
  for (uint32_t i = 0; i < parent->count; i++)
    VEC_PUSH(unit->scratch, &parts, compile_pattern(unit, parent->kids[i]));
  return code_new(unit, kind, span, parts.count, parts.items);
}

static const struct code *compile_dots(struct unit *unit, const struct node *pattern) {
  node_vec pieces = {};
  node_dotted_parts(unit->scratch, (struct node *)pattern, &pieces);
  code_vec parts = {};
  VEC_EACH (piece, &pieces) {
    if (!names_symbol(*piece)) {
      VEC_PUSH(unit->scratch, &parts, compile_pattern(unit, *piece));
      continue;
    }
    struct code *symbol = code_new(unit, PATTERN_SYMBOL, (*piece)->span, 0, nullptr);
    symbol->constant = evaluate_binding(unit->evaluator, (*piece)->binding);
    VEC_PUSH(unit->scratch, &parts, symbol);
  }
  return code_new(unit, PATTERN_DOTS, pattern->span, parts.count, parts.items);
}

static void add_characters(struct unit *unit, const struct node *string, code_vec *parts) {
  term_vec characters = {};
  sequence_items(unit->scratch, sequence_from_string(string->text), &characters);
  VEC_EACH (character, &characters)
    VEC_PUSH(unit->scratch, parts,
             CODE_OF(unit, PATTERN_EQUAL, string->span, code_constant(unit, *character)));
}

static void add_sequence_parts(struct unit *unit, const struct node *pattern, code_vec *parts,
                               size_t *open_part) {
  budget_descend(pattern->span);
  if (pattern->kind == NODE_CONCAT) {
    add_sequence_parts(unit, pattern->kids[0], parts, open_part);
    add_sequence_parts(unit, pattern->kids[1], parts, open_part);
  } else if (pattern->kind == NODE_SEQUENCE) {
    for (uint32_t i = 0; i < pattern->kids[0]->count; i++)
      VEC_PUSH(unit->scratch, parts, compile_pattern(unit, pattern->kids[0]->kids[i]));
  } else if (pattern->kind == NODE_STRING) {
    add_characters(unit, pattern, parts);
  } else {
    *open_part = parts->count;
    VEC_PUSH(unit->scratch, parts, compile_pattern(unit, pattern));
  }
}

static const struct code *compile_sequence(struct unit *unit, const struct node *pattern) {
  code_vec parts = {};
  size_t open_part = SIZE_MAX;
  add_sequence_parts(unit, pattern, &parts, &open_part);
  struct code *code = code_new(unit, PATTERN_SEQUENCE, pattern->span, parts.count, parts.items);
  code->number = (uint32_t)(open_part == SIZE_MAX ? parts.count : open_part);
  return code;
}

static bool names_variable(const struct node *pattern) {
  return pattern->kind == NODE_NAME &&
         (pattern->binding->kind == BINDING_VARIABLE || pattern->binding->kind == BINDING_VALUE);
}

const struct code *compile_pattern(struct unit *unit, const struct node *pattern) {
  budget_descend(pattern->span);
  if (names_variable(pattern)) {
    struct code *code = code_new(unit, PATTERN_BIND, pattern->span, 0, nullptr);
    code->number = unit->routine->local_count++;
    unit_place(unit, pattern->binding, AREA_LOCALS, code->number);
    return code;
  }
  switch (pattern->kind) {
  case NODE_WILDCARD: return code_new(unit, PATTERN_ANY, pattern->span, 0, nullptr);
  case NODE_BOTH: return compile_parts(unit, PATTERN_BOTH, pattern->span, pattern);
  case NODE_TUPLE: return compile_parts(unit, PATTERN_TUPLE, pattern->span, pattern);
  case NODE_SET: return compile_parts(unit, PATTERN_SET, pattern->span, pattern->kids[0]);
  case NODE_SEQUENCE:
  case NODE_CONCAT: return compile_sequence(unit, pattern);
  case NODE_DOT: return compile_dots(unit, pattern);
  default: return CODE_OF(unit, PATTERN_EQUAL, pattern->span, compile(unit, pattern));
  }
}

const struct code *compile_argument_pattern(struct unit *unit, const struct node *pattern,
                                            size_t argument) {
  if (!names_variable(pattern)) return compile_pattern(unit, pattern);
  unit_place(unit, pattern->binding, AREA_ARGUMENTS, argument);
  return code_new(unit, PATTERN_ANY, pattern->span, 0, nullptr);
}
