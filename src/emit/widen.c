/* Types that depend on a parameter. */
#include "base/budget.h"
#include "emit/vocabulary.h"
#include "types/type.h"

bool vocabulary_is_widened(const struct vocabulary *vocabulary, const struct binding *symbol) {
  const struct entry *entry = map_get(&vocabulary->entries, symbol);
  return entry && entry->parameters.count > 0;
}

static bool needs_parameter(struct vocabulary *vocabulary, const struct node *node) {
  if (!node) return false;
  budget_descend(node->span);
  if (node->binding && !node->binding->is_local && !binding_is_symbol(node->binding) &&
      vocabulary_entry(vocabulary, node->binding)->parameters.count > 0)
    return true;
  for (size_t i = 0; i < node->count; i++)
    if (needs_parameter(vocabulary, node->kids[i])) return true;
  return false;
}

static struct node *builtin(struct vocabulary *vocabulary, enum builtin which) {
  return tree_mention(vocabulary->arena, vocabulary_builtin(vocabulary, which)->binding);
}

static struct node *as_set(struct arena *arena, struct node *type);

/* `{head.v1.v2 | v1 <- A, v2 <- B}`, or with no head the tuples or dotted values of `kind`. */
static struct node *product(struct arena *arena, enum node_kind kind, struct node *head,
                            size_t count, struct node *const *types) {
  node_vec parts = {};
  node_vec generators = {};
  if (head) VEC_PUSH(arena, &parts, head);
  for (size_t i = 0; i < count; i++) {
    struct node *variable = tree_variable(arena, arena_format(arena, "v%zu'", i + 1));
    VEC_PUSH(arena, &parts, variable);
    VEC_PUSH(arena, &generators, TREE(arena, NODE_GENERATOR, variable, as_set(arena, types[i])));
  }
  struct node *item = kind == NODE_DOT ? tree_dots(arena, parts)
                                       : tree_of(arena, NODE_TUPLE, parts.count, parts.items);
  return TREE(arena, NODE_SET, TREE(arena, NODE_LIST, item),
              count > 0 ? tree_list(arena, generators) : nullptr);
}

/* A type expression as an ordinary one. */
static struct node *as_set(struct arena *arena, struct node *type) {
  budget_descend(type->span);
  bool is_product = type->kind == NODE_TUPLE || type->kind == NODE_DOT;
  return is_product ? product(arena, type->kind, nullptr, type->count, type->kids) : type;
}

/* The type expression of all values of `type`; or with `is_field`, of all that a field expression
 * of this type could hold. */
static struct node *all_values(struct vocabulary *vocabulary, const struct type *type,
                               bool is_field, struct span span) {
  struct arena *arena = vocabulary->arena;
  enum type_kind kind = type_kind(type);
  if (is_field && kind == TYPE_SET) return all_values(vocabulary, type_part(type, 0), false, span);
  node_vec parts = {};
  for (size_t i = 0; i < type_part_count(type); i++)
    VEC_PUSH(arena, &parts, all_values(vocabulary, type_part(type, i), is_field, span));
  switch (kind) {
  case TYPE_INT: return builtin(vocabulary, BUILTIN_INT);
  case TYPE_BOOL: return builtin(vocabulary, BUILTIN_BOOL);
  case TYPE_CHAR: return builtin(vocabulary, BUILTIN_CHAR);
  case TYPE_TUPLE: return tree_of(arena, NODE_TUPLE, parts.count, parts.items);
  case TYPE_DOT: return tree_dots(arena, parts);
  case TYPE_DATATYPE: {
    struct node *name = tree_mention(arena, type_datatype(type));
    name->number = MENTION_AS_DECLARED;
    return name;
  }
  case TYPE_SET:
  case TYPE_SEQUENCE:
  case TYPE_MAP: {
    enum builtin maker = kind == TYPE_SET   ? BUILTIN_SUBSETS
                         : kind == TYPE_MAP ? BUILTIN_MAPS
                                            : BUILTIN_SEQUENCES;
    VEC_EACH (part, &parts) *part = as_set(arena, *part);
    return tree_call(arena, builtin(vocabulary, maker), parts);
  }
  default:
    fail(FAILURE_INPUT, span, "this field depends on a parameter, which needs a value in a script");
  }
}

/* Of a channel declaration or an alternative. */
static struct node *widen_fields(struct vocabulary *vocabulary, const struct node *holder) {
  struct node *copy = tree_of(vocabulary->arena, holder->kind, holder->count, holder->kids);
  for (size_t i = 1; i < copy->count; i++) {
    const struct node *field = copy->kids[i];
    if (!needs_parameter(vocabulary, field)) continue;
    copy->kids[i] = all_values(vocabulary, field->type, true, field->span);
    vocabulary_survey(vocabulary, nullptr, copy->kids[i]);
  }
  return copy;
}

/* The set that a datatype or a subtype declares. */
static struct node *union_of_alternatives(struct vocabulary *vocabulary, const struct node *type) {
  struct arena *arena = vocabulary->arena;
  node_vec sets = {};
  for (size_t i = 1; i < type->count; i++) {
    const struct node *alternative = type->kids[i];
    struct node *head = alternative->kids[0];
    struct node *set =
        product(arena, NODE_DOT, head, alternative->count - 1, alternative->kids + 1);
    if (alternative->count < head->binding->declaration->count) set->kind = NODE_PRODUCTIONS;
    VEC_PUSH(arena, &sets, set);
  }
  if (sets.count == 1) return sets.items[0];
  return TREE(arena, NODE_APPLY, builtin(vocabulary, BUILTIN_UNION_ALL),
              TREE(arena, NODE_SET, tree_list(arena, sets), nullptr));
}

static void widen_datatype(struct vocabulary *vocabulary, struct entry *entry) {
  struct arena *arena = vocabulary->arena;
  const struct node *declaration = entry->declaration;
  entry->values =
      vocabulary_define(vocabulary, arena_format(arena, "%s_values", entry->binding->name),
                        union_of_alternatives(vocabulary, declaration));
  entry->values->parameters = entry->parameters;
  struct node *copy = tree_of(arena, NODE_DATATYPE, declaration->count, declaration->kids);
  for (size_t i = 1; i < copy->count; i++) copy->kids[i] = widen_fields(vocabulary, copy->kids[i]);
  entry->declaration = copy;
}

void vocabulary_widen(struct vocabulary *vocabulary, struct entry *entry) {
  const struct node *declaration = entry->declaration;
  if (!declaration || entry->parameters.count == 0) return;
  struct arena *arena = vocabulary->arena;
  struct node *set;
  switch (declaration->kind) {
  case NODE_CHANNEL: entry->declaration = widen_fields(vocabulary, declaration); return;
  case NODE_DATATYPE: widen_datatype(vocabulary, entry); return;
  case NODE_SUBTYPE: set = union_of_alternatives(vocabulary, declaration); break;
  case NODE_NAMETYPE: set = as_set(arena, declaration->kids[1]); break;
  default: return;
  }
  entry->declaration = TREE(arena, NODE_DEFINITION, declaration->kids[0], set);
}
