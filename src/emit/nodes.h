/* Building syntax that has no place in a file. */
#ifndef SYMCSP_EMIT_NODES_H
#define SYMCSP_EMIT_NODES_H

#include "types/program.h"

static inline struct node *tree_of(struct arena *arena, enum node_kind kind, size_t count,
                                   struct node *const *kids) {
  return node_new(arena, kind, (struct span){}, count, kids);
}

#define TREE(arena, kind, ...)                                                                     \
  tree_of((arena), (kind), sizeof((struct node *[]){__VA_ARGS__}) / sizeof(struct node *),         \
          (struct node *[]){__VA_ARGS__})

static inline struct node *tree_list(struct arena *arena, node_vec items) {
  return tree_of(arena, NODE_LIST, items.count, items.items);
}

struct node *tree_name(struct arena *arena, const char *text);
struct node *tree_mention(struct arena *arena, const struct binding *binding);
/* A mention of a new local variable. */
struct node *tree_variable(struct arena *arena, const char *name);
struct node *tree_call(struct arena *arena, struct node *function, node_vec arguments);
/* With no arguments, the function itself. */
struct node *tree_call_if_any(struct arena *arena, struct node *function, node_vec arguments);
/* `left operator right`, or `right` if `left` is null. */
struct node *tree_chain(struct arena *arena, enum node_kind kind, struct node *left,
                        struct node *right);
/* There is at least one part. */
struct node *tree_dots(struct arena *arena, node_vec parts);
const char *tree_text(struct arena *arena, const struct node *node);

#endif
