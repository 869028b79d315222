/* Closed sets of integers, however large, as the places where membership changes. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/set_internal.h"

/* An integer is a member if the number of `edges` up to it is odd, or even when `from_below`. */
struct spans {
  bool from_below;
  struct term_list edges;
};

static term successor(term integer) { return int_add(integer, term_small(1)); }

static void spans_start(struct spans *spans) {
  spans->from_below = false;
  list_start(&spans->edges);
}

static void merge_spans(enum builtin operation, const struct spans *left, const struct spans *right,
                        struct spans *out) {
  bool in_left = left->from_below, in_right = right->from_below;
  bool inside = out->from_below = operation_keeps(operation, in_left, in_right);
  const term *a = left->edges.items, *a_end = a + left->edges.count;
  const term *b = right->edges.items, *b_end = b + right->edges.count;
  while (a < a_end || b < b_end) {
    int order = a == a_end ? 1 : b == b_end ? -1 : compare_quickly(*a, *b);
    term edge = order > 0 ? *b : *a;
    in_left ^= order <= 0;
    in_right ^= order >= 0;
    a += order <= 0;
    b += order >= 0;
    if (operation_keeps(operation, in_left, in_right) == inside) continue;
    inside = !inside;
    list_push(&out->edges, edge);
  }
}

static bool read_spans(term set, struct spans *out);

static bool read_combination(enum builtin operation, term left, term right, struct spans *out) {
  budget_descend((struct span){});
  struct spans a, b;
  spans_start(&a);
  spans_start(&b);
  bool known = read_spans(left, &a) && read_spans(right, &b);
  if (known) merge_spans(operation, &a, &b, out);
  list_finish(&a.edges, nullptr);
  list_finish(&b.edges, nullptr);
  return known;
}

static bool read_listed(term set, struct term_list *edges) {
  for (size_t i = 0; i < term_count(set); i++) {
    term item = term_kid(set, i);
    if (term_kind(item) != TERM_INT) return false;
    if (edges->count > 0 && edges->items[edges->count - 1] == item)
      edges->count--;
    else
      list_push(edges, item);
    list_push(edges, successor(item));
  }
  return true;
}

static bool read_spans(term set, struct spans *out) {
  if (term_is_open(set)) return false;
  if (term_kind(set) == TERM_SET) return read_listed(set, &out->edges);
  if (set_is_combination(set))
    return read_combination((enum builtin)term_number(set), term_kid(set, 0), term_kid(set, 1),
                            out);
  if (term_kind(set) == TERM_RANGE) {
    list_push(&out->edges, term_kid(set, 0));
    if (term_count(set) == 2) list_push(&out->edges, successor(term_kid(set, 1)));
    return true;
  }
  out->from_below = term_is_builtin(set, BUILTIN_INT);
  return out->from_below;
}

static term describe_union(size_t count, const term *sets) {
  if (count <= 1) return count == 1 ? sets[0] : set_empty();
  term first = describe_union(count / 2, sets);
  return STAY(BUILTIN_UNION, first, describe_union(count - count / 2, sets + count / 2));
}

/* Long spans become ranges, and the short ones together one listed set. */
static term describe_spans(const struct term_list *edges) {
  struct term_list points, parts;
  list_start(&points);
  list_start(&parts);
  for (size_t i = 0; i < edges->count; i += 2) {
    budget_poll();
    term low = edges->items[i], end = i + 1 < edges->count ? edges->items[i + 1] : nullptr;
    if (end && count_is_within(int_subtract(end, low), SMALL_COLLECTION))
      for (; low != end; low = successor(low)) list_push(&points, low);
    else
      list_push(&parts, set_range(low, end ? int_subtract(end, term_small(1)) : nullptr));
  }
  term listed = list_build(&points, set_of_sorted);
  if (!set_is_nothing(listed)) list_push(&parts, listed);
  return list_build(&parts, describe_union);
}

term integers_combine(enum builtin operation, term left, term right) {
  struct spans spans;
  spans_start(&spans);
  if (!read_combination(operation, left, right, &spans)) return list_finish(&spans.edges, nullptr);
  term set = describe_spans(&spans.edges);
  if (spans.from_below)
    set = set_is_nothing(set) ? set_integers() : STAY(BUILTIN_DIFF, set_integers(), set);
  return list_finish(&spans.edges, set);
}

term integers_count(term set) {
  struct spans spans;
  spans_start(&spans);
  struct term_list *edges = &spans.edges;
  if (!read_spans(set, &spans)) return list_finish(edges, nullptr);
  if (spans.from_below || edges->count % 2 == 1) return list_finish(edges, COUNT_INFINITE);
  term count = term_small(0);
  for (size_t i = 0; i < edges->count; i += 2)
    count = int_add(count, int_subtract(edges->items[i + 1], edges->items[i]));
  return list_finish(edges, count);
}

bool set_is_contiguous(term listed) {
  size_t count = term_count(listed);
  return count > 0 && term_kind(term_kid(listed, 0)) == TERM_INT &&
         int_subtract(term_kid(listed, count - 1), term_kid(listed, 0)) ==
             term_small((int64_t)count - 1);
}
