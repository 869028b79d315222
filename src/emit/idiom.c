#include "emit/idiom.h"

#include "base/budget.h"
#include "data/term.h"
#include "emit/nodes.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

/* A name stands first or later among an operator's operands. A number is the last value below a
 * comparison's cut, as in `n > 3` and `n <= 3`, or the first above it. */
enum habit { STANDS_FIRST, STANDS_LATER, ENDS_LOWER_SIDE, STARTS_UPPER_SIDE, HABIT_TOTAL };

static const void *habit_key(enum habit habit, enum node_kind kind) {
  return term_small((int64_t)kind * HABIT_TOTAL + habit);
}

static bool has_habit(const struct idiom *idiom, const char *text, enum habit habit,
                      enum node_kind kind) {
  return map_get2(&idiom->habits, text, habit_key(habit, kind)) != nullptr;
}

static void note_habit(struct idiom *idiom, const struct node *node, enum node_kind wanted,
                       enum habit habit, enum node_kind kind) {
  if (node->kind == wanted) map_put2(&idiom->habits, node->text, habit_key(habit, kind), node);
}

static bool commutes(enum node_kind kind) {
  return kind == NODE_ADD || kind == NODE_MULTIPLY || kind == NODE_EQUAL || kind == NODE_UNEQUAL;
}

static bool is_order(enum node_kind kind) { return kind >= NODE_LESS && kind <= NODE_AT_LEAST; }

static enum habit side_of_bound(enum node_kind order, size_t operand) {
  bool is_lower = (order == NODE_GREATER || order == NODE_AT_MOST) == (operand == 1);
  return is_lower ? ENDS_LOWER_SIDE : STARTS_UPPER_SIDE;
}

static void learn(struct idiom *idiom, const struct node *node) {
  if (!node) return;
  budget_descend(node->span);
  idiom->has_strings |= node->kind == NODE_STRING;
  for (size_t i = 0; i < node->count; i++) {
    if (commutes(node->kind))
      note_habit(idiom, node->kids[i], NODE_NAME, i ? STANDS_LATER : STANDS_FIRST, node->kind);
    if (is_order(node->kind))
      note_habit(idiom, node->kids[i], NODE_INTEGER, side_of_bound(node->kind, i), NODE_LESS);
    learn(idiom, node->kids[i]);
  }
}

struct idiom *idiom_of_program(struct arena *arena, const struct program *program) {
  struct idiom *idiom = ARENA_NEW(arena, struct idiom);
  idiom->habits.arena = arena;
  struct map seen = {.arena = arena};
  VEC_EACH (global, &program->globals) {
    const struct node *declaration = (*global)->declaration;
    if (!declaration || !map_add(&seen, declaration)) continue;
    learn(idiom, declaration);
  }
  return idiom;
}

static void restate_bound(const struct idiom *idiom, struct arena *arena, struct node *order) {
  static const enum node_kind others[] = {[NODE_LESS] = NODE_AT_MOST,
                                          [NODE_AT_MOST] = NODE_LESS,
                                          [NODE_GREATER] = NODE_AT_LEAST,
                                          [NODE_AT_LEAST] = NODE_GREATER};
  const struct node *bound = order->kids[1];
  enum habit side = side_of_bound(order->kind, 1);
  guint64 value;
  if (bound->kind != NODE_INTEGER || has_habit(idiom, bound->text, side, NODE_LESS) ||
      !g_ascii_string_to_unsigned(bound->text, 10, 0, INT32_MAX, &value, nullptr))
    return;
  bool is_lower = side == ENDS_LOWER_SIDE;
  const char *other =
      name_intern(arena_format(arena, "%" PRId64, (int64_t)value + (is_lower ? 1 : -1)));
  if (!has_habit(idiom, other, is_lower ? STARTS_UPPER_SIDE : ENDS_LOWER_SIDE, NODE_LESS)) return;
  order->kind = others[order->kind];
  order->kids[1] = tree_name(arena, other);
  order->kids[1]->kind = NODE_INTEGER;
}

/* From -1 for an operand that belongs in front, to 1. */
static int place_of(const struct idiom *idiom, const struct node *operand, enum node_kind kind) {
  if (operand->kind != NODE_NAME) return 0;
  return has_habit(idiom, operand->text, STANDS_LATER, kind) -
         has_habit(idiom, operand->text, STANDS_FIRST, kind);
}

static bool is_literal(const struct node *node) {
  return node->kind == NODE_INTEGER || node->kind == NODE_NEGATE;
}

/* The left operand is in order already, so this is one step of an insertion sort. */
static void order_operands(const struct idiom *idiom, struct node *node) {
  bool is_chain = node->kind == NODE_ADD || node->kind == NODE_MULTIPLY;
  for (;; node = node->kids[0]) {
    struct node *left = node->kids[0];
    bool goes_on = is_chain && left->kind == node->kind && !left->span.source;
    struct node **before = goes_on ? &left->kids[1] : &node->kids[0];
    struct node *moved = node->kids[1];
    if (is_literal(*before) || is_literal(moved) || (!is_chain && moved->kind != NODE_NAME) ||
        place_of(idiom, *before, node->kind) <= place_of(idiom, moved, node->kind))
      return;
    node->kids[1] = *before;
    *before = moved;
    if (!goes_on) return;
  }
}

static bool says_not_empty(const struct node *node) {
  return node->kind == NODE_UNEQUAL && node->kids[0]->kind == NODE_LENGTH &&
         node->kids[1]->kind == NODE_INTEGER && strcmp(node->kids[1]->text, "0") == 0;
}

void idiom_apply(const struct idiom *idiom, struct arena *arena, struct node *node) {
  if (!node || node->span.source) return;
  budget_descend(node->span);
  for (size_t i = 0; i < node->count; i++) idiom_apply(idiom, arena, node->kids[i]);
  if (says_not_empty(node)) node->kind = NODE_GREATER;
  if (is_order(node->kind)) restate_bound(idiom, arena, node);
  if (commutes(node->kind)) order_operands(idiom, node);
}
