#include "emit/nodes.h"

#include "syntax/print.h"

struct node *tree_name(struct arena *arena, const char *text) {
  struct node *name = tree_of(arena, NODE_NAME, 0, nullptr);
  name->text = text;
  return name;
}

struct node *tree_mention(struct arena *arena, const struct binding *binding) {
  struct node *name = tree_name(arena, binding->name);
  name->binding = (struct binding *)binding;
  return name;
}

struct node *tree_variable(struct arena *arena, const char *name) {
  struct binding *binding = ARENA_NEW(arena, struct binding);
  *binding =
      (struct binding){.kind = BINDING_VARIABLE, .name = name_intern(name), .is_local = true};
  return tree_mention(arena, binding);
}

struct node *tree_call(struct arena *arena, struct node *function, node_vec arguments) {
  node_vec kids = {};
  VEC_RESERVE(arena, &kids, arguments.count + 1);
  VEC_PUSH(arena, &kids, function);
  VEC_APPEND(arena, &kids, &arguments);
  return tree_of(arena, NODE_APPLY, kids.count, kids.items);
}

struct node *tree_call_if_any(struct arena *arena, struct node *function, node_vec arguments) {
  return arguments.count > 0 ? tree_call(arena, function, arguments) : function;
}

struct node *tree_chain(struct arena *arena, enum node_kind kind, struct node *left,
                        struct node *right) {
  return left ? TREE(arena, kind, left, right) : right;
}

struct node *tree_dots(struct arena *arena, node_vec parts) {
  struct node *joined = parts.items[parts.count - 1];
  for (size_t i = parts.count - 1; i-- > 0;) joined = TREE(arena, NODE_DOT, parts.items[i], joined);
  return joined;
}

const char *tree_text(struct arena *arena, const struct node *node) {
  if (node->kind == NODE_NAME) return node->text;
  struct text text = {.arena = arena};
  print_node(&text, node, nullptr);
  return text_string(&text);
}
