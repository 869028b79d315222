#include "syntax/ast.h"

#include "base/budget.h"

struct node *node_new(struct arena *arena, enum node_kind kind, struct span span, size_t count,
                      struct node *const *kids) {
  struct node *node = ARENA_NEW(arena, struct node);
  node->kind = kind;
  node->span = span;
  node->count = (uint32_t)count;
  if (count > 0) node->kids = ARENA_COPY(arena, struct node *, kids, count);
  return node;
}

struct node *node_clone(struct arena *arena, const struct node *node) {
  if (!node) return nullptr;
  budget_descend(node->span);
  struct node *copy = node_new(arena, node->kind, node->span, node->count, node->kids);
  copy->text = node->text;
  copy->number = node->number;
  for (uint32_t i = 0; i < node->count; i++) copy->kids[i] = node_clone(arena, node->kids[i]);
  return copy;
}

bool node_equal(const struct node *left, const struct node *right) {
  if (left == right) return true;
  if (!left || !right) return false;
  if (left->kind != right->kind || left->count != right->count) return false;
  if (left->text != right->text || left->number != right->number) return false;
  budget_descend(left->span);
  for (uint32_t i = 0; i < left->count; i++)
    if (!node_equal(left->kids[i], right->kids[i])) return false;
  return true;
}

void node_dotted_parts(struct arena *arena, struct node *node, node_vec *out) {
  budget_descend(node->span);
  for (; node->kind == NODE_DOT; node = node->kids[1]) node_dotted_parts(arena, node->kids[0], out);
  VEC_PUSH(arena, out, node);
}
