/* The second pass: each use of a name finds its binding, and misplaced forms are reported. */
#include "base/budget.h"
#include "syntax/assertion.h"
#include "types/checker.h"

#include <string.h>

static void resolve_from(struct checker *checker, struct node *node, size_t first) {
  for (size_t i = first; i < node->count; i++) resolve_expression(checker, node->kids[i]);
}

static void resolve_patterns(struct checker *checker, struct node *list,
                             const struct node *binder) {
  for (size_t i = 0; i < list->count; i++) resolve_pattern(checker, list->kids[i], binder);
}

/* Leaves their variables in scope. */
static void resolve_statements(struct checker *checker, struct node *list) {
  for (size_t i = 0; list && i < list->count; i++) {
    struct node *statement = list->kids[i];
    if (statement->kind != NODE_GENERATOR) {
      resolve_expression(checker, statement);
      continue;
    }
    resolve_expression(checker, statement->kids[1]);
    resolve_pattern(checker, statement->kids[0], list);
  }
}

/* Kid `first` is a list of items, and the next its statements. */
static void resolve_comprehension(struct checker *checker, struct node *node, size_t first) {
  size_t mark = checker->shadows.count;
  resolve_statements(checker, node->kids[first + 1]);
  resolve_expression(checker, node->kids[first]);
  leave_locals(checker, mark);
}

static void refuse_if_timed(struct checker *checker, const struct node *node, const char *what) {
  if (checker->timing) complain(checker, node->span, "%s cannot stand in a Timed section", what);
}

static void resolve_prefix(struct checker *checker, struct node *node) {
  resolve_expression(checker, node->kids[0]);
  const struct node *fields = node->kids[1];
  for (size_t i = 0; i < fields->count; i++) {
    struct node *field = fields->kids[i];
    if (field->kind == NODE_OUTPUT) {
      resolve_expression(checker, field->kids[0]);
      continue;
    }
    if (field->kind == NODE_PICK) refuse_if_timed(checker, field, "a '$' input");
    if (field->kind == NODE_PICK && i > 0 && fields->kids[i - 1]->kind != NODE_PICK)
      complain(checker, field->span, "a '$' input must come before every '?' and '!'");
    resolve_expression(checker, field->kids[1]);
    resolve_pattern(checker, field->kids[0], node);
  }
  resolve_expression(checker, node->kids[2]);
}

static void resolve_replicated(struct checker *checker, struct node *node) {
  bool has_alphabet = node->kind == NODE_REPLICATED_ALPHABETISED;
  if (node->kind != NODE_REPLICATED_LINKED && !has_alphabet) resolve_from(checker, node, 2);
  resolve_statements(checker, node->kids[0]);
  if (has_alphabet) resolve_expression(checker, node->kids[2]);
  if (node->kind == NODE_REPLICATED_LINKED) {
    refuse_if_timed(checker, node, "a linked parallel");
    resolve_comprehension(checker, node, 2);
  }
  resolve_expression(checker, node->kids[1]);
}

static void resolve_let(struct checker *checker, struct node *node) {
  unit_vec *units = ARENA_NEW(checker->arena, unit_vec);
  map_put(&checker->let_units, node, units);
  struct site site = {checker->scope, node, checker->timing, false, units};
  size_t first_annotation = checker->annotations.count;
  declare_all(checker, &site, node->kids[0]);
  finish_declaring(checker, units, node, first_annotation);
  VEC_EACH (unit, units) {
    add_dependency(checker, *unit, DEPENDS_ON_TYPE, node->span);
    resolve_unit(checker, *unit);
    if ((*unit)->is_faulty && checker->unit) checker->unit->is_faulty = true;
  }
  resolve_expression(checker, node->kids[1]);
}

/* Variables and channels are often called `count`, and a call cannot mean those. */
static bool calls_count(struct checker *checker, const struct node *function) {
  if (!checker->in_invariant || function->kind != NODE_NAME ||
      strcmp(function->text, builtin_name(BUILTIN_COUNT)) != 0)
    return false;
  const struct symbol *own = find_word(checker, function->text);
  return !own || own->binding.kind != BINDING_FUNCTION;
}

static void resolve_form(struct checker *checker, struct node *node) {
  switch (node->kind) {
  case NODE_NAME: use_symbol(checker, node, find_name(checker, node)); break;
  case NODE_APPLY:
    if (calls_count(checker, node->kids[0]))
      use_symbol(checker, node->kids[0], builtin_symbol(checker, BUILTIN_COUNT));
    else
      resolve_expression(checker, node->kids[0]);
    resolve_from(checker, node, 1);
    break;
  case NODE_LAMBDA:
    resolve_patterns(checker, node->kids[0], node);
    resolve_expression(checker, node->kids[1]);
    break;
  case NODE_CLAUSE:
    for (size_t i = 0; i < node->kids[0]->count; i++)
      resolve_patterns(checker, node->kids[0]->kids[i], node);
    resolve_expression(checker, node->kids[1]);
    break;
  case NODE_LET: resolve_let(checker, node); break;
  case NODE_SEQUENCE:
  case NODE_SET:
  case NODE_PRODUCTIONS: resolve_comprehension(checker, node, 0); break;
  case NODE_PREFIX: resolve_prefix(checker, node); break;
  case NODE_RENAME:
    resolve_expression(checker, node->kids[0]);
    resolve_comprehension(checker, node, 1);
    break;
  case NODE_LINKED:
    refuse_if_timed(checker, node, "a linked parallel");
    resolve_expression(checker, node->kids[0]);
    resolve_comprehension(checker, node, 2);
    resolve_expression(checker, node->kids[1]);
    break;
  default:
    if (node->kind >= NODE_REPLICATED_EXTERNAL && node->kind <= NODE_REPLICATED_LINKED)
      resolve_replicated(checker, node);
    else
      resolve_from(checker, node, 0);
  }
}

void resolve_expression(struct checker *checker, struct node *node) {
  if (!node) return;
  budget_descend(node->span);
  size_t mark = checker->shadows.count;
  resolve_form(checker, node);
  leave_locals(checker, mark);
}

static void resolve_timed(struct checker *checker, struct unit *unit) {
  struct node *node = unit->node;
  resolve_expression(checker, node->kids[0]);
  unit->section->tock = find_clock(checker);
  if (unit->section->tock) return;
  complain(checker, node->span, "a Timed section needs 'channel tock', with no fields");
  const struct symbol *other = find_word(checker, name_intern("tock"));
  if (other) remark(checker, other->binding.span, "'tock' is declared here");
}

static void resolve_declaration(struct checker *checker, struct unit *unit) {
  struct node *node = unit->node;
  switch (node->kind) {
  case NODE_DATATYPE:
    for (size_t i = 1; i < node->count; i++) resolve_from(checker, node->kids[i], 1);
    break;
  case NODE_TIMED: resolve_timed(checker, unit); break;
  case NODE_ASSERT: resolve_assertion(checker, node, assertion_form(node).in_pragma); break;
  case NODE_PRINT: resolve_from(checker, node, 0); break;
  default: resolve_from(checker, node, 1);
  }
}

void resolve_unit(struct checker *checker, struct unit *unit) {
  struct unit *outer_unit = checker->unit;
  struct scope *outer_scope = checker->scope;
  const struct timing *outer_timing = checker->timing;
  size_t outer_variables = checker->type_variables.count;
  checker->unit = unit;
  checker->scope = unit->scope;
  checker->timing = unit->timing;
  VEC_EACH (each, &unit->symbols) {
    struct symbol *symbol = *each;
    if (symbol->annotation)
      symbol->declared = annotation_type(checker, symbol->annotation, &symbol->binding);
  }
  if (unit->original)
    add_dependency(checker, unit->original->unit, DEPENDS_ON_TYPE, unit->node->span);
  if (unit->argument_scope) checker->scope = unit->argument_scope;
  resolve_declaration(checker, unit);
  checker->unit = outer_unit;
  checker->scope = outer_scope;
  checker->timing = outer_timing;
  checker->type_variables.count = outer_variables;
}
