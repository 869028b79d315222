/* The operands of the process operators. */
#include "types/checker.h"

void check_process(struct checker *checker, struct node *node) {
  check_expression(checker, node, type_atom(TYPE_PROC));
}

void check_event_set(struct checker *checker, struct node *node) {
  check_expression(checker, node, set_of(checker, type_atom(TYPE_EVENT)));
}

static void check_event_sets(struct checker *checker, struct node *node, size_t first) {
  for (size_t i = first; i < node->count; i++) check_event_set(checker, node->kids[i]);
}

/* Kid `first` is a list of pairs, and the next its statements. */
static void check_pairs(struct checker *checker, struct node *node, size_t first) {
  check_statements(checker, node->kids[first + 1], TYPE_SET);
  const struct node *pairs = node->kids[first];
  for (size_t i = 0; i < pairs->count; i++) check_event_pair(checker, pairs->kids[i]);
}

static void check_replicated(struct checker *checker, struct node *node) {
  bool is_linked = node->kind == NODE_REPLICATED_LINKED;
  bool is_ordered = is_linked || node->kind == NODE_REPLICATED_THEN;
  check_statements(checker, node->kids[0], is_ordered ? TYPE_SEQUENCE : TYPE_SET);
  if (is_linked)
    check_pairs(checker, node, 2);
  else
    check_event_sets(checker, node, 2);
  check_process(checker, node->kids[1]);
}

void check_process_operator(struct checker *checker, struct node *node) {
  if (node->kind >= NODE_REPLICATED_EXTERNAL) {
    check_replicated(checker, node);
    return;
  }
  switch (node->kind) {
  case NODE_PREFIX:
    check_prefix_event(checker, node);
    check_process(checker, node->kids[2]);
    break;
  case NODE_GUARD:
    check_expression(checker, node->kids[0], type_atom(TYPE_BOOL));
    check_process(checker, node->kids[1]);
    break;
  case NODE_HIDE:
  case NODE_PROJECT:
    check_process(checker, node->kids[0]);
    check_event_sets(checker, node, 1);
    break;
  case NODE_RENAME:
    check_process(checker, node->kids[0]);
    check_pairs(checker, node, 1);
    break;
  default:
    check_process(checker, node->kids[0]);
    check_process(checker, node->kids[1]);
    if (node->kind == NODE_LINKED)
      check_pairs(checker, node, 2);
    else
      check_event_sets(checker, node, 2);
  }
}
