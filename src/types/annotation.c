/* From the syntax of a type to the type. */
#include "base/budget.h"
#include "types/checker.h"
#include "types/type_print.h"

#include <string.h>

static struct type *find_atom(const char *word) {

  for (enum type_kind kind = TYPE_INT; kind <= TYPE_PROC; kind++)
    if (strcmp(word, type_atom_name(kind)) == 0) return type_atom(kind);
  return nullptr;
}

static struct type *find_variable(const struct checker *checker, const char *word) {
  VEC_EACH (variable, &checker->type_variables)
    if ((*variable)->name == word) return *variable;
  return nullptr;
}

/* Null if the symbol names no type. */
static struct type *declared_type(struct checker *checker, struct node *name,
                                  struct symbol *symbol) {
  enum binding_kind kind = symbol->binding.kind;
  if (kind != BINDING_DATATYPE && kind != BINDING_SUBTYPE && kind != BINDING_NAMETYPE)
    return nullptr;
  name->binding = &symbol->binding;
  if (kind == BINDING_DATATYPE) return type_resolve(symbol->binding.type)->parts[0];
  struct alias alias = {fresh_type(checker), symbol};
  add_dependency(checker, symbol->unit, DEPENDS_ON_TYPE, name->span);
  VEC_PUSH(checker->arena, &checker->unit->aliases, alias);
  return alias.type;
}

static struct type *named_type(struct checker *checker, struct node *name,
                               const struct binding *owner) {
  bool has_path = is_qualified(name->text);
  struct symbol *symbol = has_path ? find_name(checker, name) : find_word(checker, name->text);
  struct type *type = symbol ? declared_type(checker, name, symbol) : nullptr;
  if (!type) type = find_atom(name->text);
  if (!type) type = find_variable(checker, name->text);
  if (type) return type;
  type = fresh_type(checker);
  if (has_path) {
    if (symbol) complain(checker, name->span, "'%s' is not a type", name->text);
    return type;
  }
  type->owner = owner;
  type->name = name->text;
  VEC_PUSH(checker->arena, &checker->type_variables, type);
  return type;
}

static struct type *convert(struct checker *checker, struct node *node,
                            const struct binding *owner);

static struct type *convert_parts(struct checker *checker, enum type_kind kind,
                                  const struct node *parts, const struct binding *owner) {
  struct type *type =
      type_new(checker->arena, kind, parts->count + (kind == TYPE_FUNCTION), nullptr);
  for (size_t i = 0; i < parts->count; i++)
    type->parts[i] = convert(checker, parts->kids[i], owner);
  return type;
}

static struct type *convert(struct checker *checker, struct node *node,
                            const struct binding *owner) {
  budget_descend(node->span);
  switch (node->kind) {
  case NODE_NAME: return named_type(checker, node, owner);
  case NODE_TUPLE: return convert_parts(checker, TYPE_TUPLE, node, owner);
  case NODE_DOT: return convert_parts(checker, TYPE_DOT, node, owner);
  case NODE_TYPE_SET: return convert_parts(checker, TYPE_SET, node, owner);
  case NODE_TYPE_SEQUENCE: return convert_parts(checker, TYPE_SEQUENCE, node, owner);
  case NODE_TYPE_MAP: return convert_parts(checker, TYPE_MAP, node, owner);
  case NODE_TYPE_DOTABLE: return convert_parts(checker, TYPE_DOTABLE, node, owner);
  case NODE_TYPE_FUNCTION: {
    struct type *type = convert_parts(checker, TYPE_FUNCTION, node->kids[0], owner);
    type->parts[type->count - 1] = convert(checker, node->kids[1], owner);
    return type;
  }
  default: {
    struct type *type = convert_parts(checker, TYPE_EXTENDABLE, node, owner);
    if (type->parts[0]->kind != TYPE_VARIABLE)
      complain(checker, node->kids[0]->span, "expected a type variable before '=>*'");
    return type;
  }
  }
}

static void add_constraint(struct checker *checker, const struct node *node,
                           const struct binding *owner) {
  unsigned bit = 1;
  while (bit < CONSTRAINT_YIELDABLE && strcmp(constraint_name(bit), node->text) != 0) bit *= 2;
  const struct node *name = node->kids[0];
  struct type *variable = find_variable(checker, name->text);
  if (!variable)
    complain(checker, name->span, "'%s' is not a variable of this type", name->text);
  else if (variable->owner == owner)
    variable->constraints |= bit;
  else
    expect_constraint(checker, node->span, variable, bit);
}

struct type *annotation_type(struct checker *checker, struct node *annotation,
                             const struct binding *owner) {
  struct type *type = convert(checker, annotation->kids[2], owner);
  const struct node *constraints = annotation->kids[1];
  for (size_t i = 0; i < constraints->count; i++)
    add_constraint(checker, constraints->kids[i], owner);
  return type;
}
