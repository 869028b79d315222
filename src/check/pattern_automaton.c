/* Thompson's construction, then the subset construction, then minimisation. */
#include "base/budget.h"
#include "check/pattern.h"
#include "explore/labels.h"
#include "explore/lts.h"
#include "graph/sort.h"

enum { MOST_TRANSITIONS = 4 * 1000 * 1000 };

/* Each part has two points. An atom leads from its entry to its exit by a letter, and all else is
 * joined by free steps. */
static uint32_t entry_of(uint32_t part) { return 2 * part; }
static uint32_t exit_of(uint32_t part) { return 2 * part + 1; }

struct builder {
  struct arena *arena;
  const struct event_pattern *pattern;
  const struct alphabet *alphabet;
  bool is_never;
  uint32_t end;
  number_vec *free_steps; /* by point */
  bool **letters;         /* by part; null unless it is an atom */
  uint32_t *stamps, stamp;
  number_vec pending;
  pair_vec points;
  struct numbering subsets;
};

static void join(struct builder *builder, uint32_t from, uint32_t to) {
  VEC_PUSH(builder->arena, &builder->free_steps[from], to);
}

static void bridge(struct builder *builder, uint32_t part, uint32_t first, uint32_t last) {
  join(builder, entry_of(part), entry_of(first));
  join(builder, exit_of(last), exit_of(part));
}

/* Returns whether some letter matches. */
static bool add_atom(struct builder *builder, uint32_t number) {
  const struct pattern_part *part = &builder->pattern->parts.items[number];
  bool *letters = alphabet_covered(builder->arena, builder->alphabet, part->names);
  bool has_letter = false;
  for (uint32_t letter = 1; letter < builder->alphabet->letter_count; letter++)
    has_letter |= letters[letter] ^= part->kind == PATTERN_EXCEPT;
  if (has_letter) builder->letters[number] = letters;
  return has_letter;
}

/* Returns whether some word matches. A part that none matches is never entered, so the end can be
 * reached from every point that the start reaches. */
static bool add_part(struct builder *builder, uint32_t number, const bool *has_word) {
  const struct pattern_part *part = &builder->pattern->parts.items[number];
  switch (part->kind) {
  case PATTERN_THEN:
    if (!has_word[part->left] || !has_word[part->right]) return false;
    bridge(builder, number, part->left, part->right);
    join(builder, exit_of(part->left), entry_of(part->right));
    return true;
  case PATTERN_EITHER:
    bridge(builder, number, part->left, part->left);
    bridge(builder, number, part->right, part->right);
    return has_word[part->left] || has_word[part->right];
  case PATTERN_MAYBE:
    bridge(builder, number, part->left, part->left);
    join(builder, entry_of(number), exit_of(number));
    return true;
  case PATTERN_REPEAT:
    bridge(builder, number, part->left, part->left);
    join(builder, exit_of(part->left), entry_of(part->left));
    return has_word[part->left];
  default: return add_atom(builder, number);
  }
}

/* The subset of the atoms, and the end, that free steps reach from the pending points. */
static uint32_t close_subset(struct builder *builder) {
  builder->stamp++;
  builder->points.count = 0;
  VEC_RESERVE(builder->arena, &builder->points, 1);
  while (builder->pending.count) {
    budget_poll();
    uint32_t point = builder->pending.items[--builder->pending.count];
    if (builder->stamps[point] == builder->stamp) continue;
    builder->stamps[point] = builder->stamp;
    if (point == builder->end || (point == entry_of(point / 2) && builder->letters[point / 2]))
      VEC_PUSH(builder->arena, &builder->points, point);
    VEC_APPEND(builder->arena, &builder->pending, &builder->free_steps[point]);
  }
  pairs_sort(builder->arena, &builder->points);
  return numbering_add(&builder->subsets, builder->points.items,
                       builder->points.count * sizeof *builder->points.items);
}

/* Returns whether the subset violates the claim. */
static bool add_edges(struct builder *builder, uint32_t subset, edge_vec *edges) {
  size_t bytes;
  const uint64_t *points = numbering_key(&builder->subsets, subset, &bytes);
  size_t count = bytes / sizeof *points;
  bool matches = count && points[count - 1] == builder->end;
  if (builder->is_never ? matches : !count) return true;
  for (uint32_t letter = 1; letter < builder->alphabet->letter_count; letter++) {
    for (size_t i = 0; i < count - matches; i++)
      if (builder->letters[points[i] / 2][letter])
        VEC_PUSH(builder->arena, &builder->pending, (uint32_t)points[i] + 1);
    VEC_PUSH(builder->arena, edges, (struct edge){subset, letter, close_subset(builder)});
  }
  if (edges->count > MOST_TRANSITIONS)
    fail(FAILURE_LIMIT, builder->pattern->span,
         "the automaton of this pattern has more than %d transitions", MOST_TRANSITIONS);
  return false;
}

static struct pattern_automaton *determinise(struct builder *builder, struct arena *arena) {
  struct lts lts = {};
  number_vec violates = {};
  for (; lts.state_count < builder->subsets.keys.count; lts.state_count++)
    VEC_PUSH(builder->arena, &violates, add_edges(builder, lts.state_count, &lts.edges));
  struct partition partition;
  struct lts smallest = lts_minimise(builder->arena, &lts, violates.items, &partition);

  size_t letters = builder->alphabet->letter_count;
  size_t cells = smallest.state_count * letters;
  struct pattern_automaton *automaton = ARENA_NEW(arena, struct pattern_automaton);
  *automaton = (struct pattern_automaton){builder->alphabet, smallest.state_count,
                                          ARENA_ARRAY(arena, uint32_t, cells), NO_NUMBER};
  for (size_t cell = 0; cell < cells; cell++) automaton->next[cell] = (uint32_t)(cell / letters);
  VEC_EACH (edge, &smallest.edges) automaton->next[edge->from * letters + edge->label] = edge->to;
  for (uint32_t subset = 0; subset < lts.state_count; subset++)
    if (violates.items[subset]) automaton->violated = partition.block_of[subset];
  return automaton;
}

const struct pattern_automaton *pattern_automaton_new(struct arena *arena,
                                                      const struct event_pattern *pattern,
                                                      enum claim_kind kind) {
  struct arena *scratch = arena_new(arena);
  uint32_t count = (uint32_t)pattern->parts.count;
  struct builder builder = {.arena = scratch,
                            .pattern = pattern,
                            .alphabet = alphabet_new(arena, pattern->names),
                            .is_never = kind == CLAIM_NEVER,
                            .end = exit_of(count - 1),
                            .free_steps = ARENA_ARRAY(scratch, number_vec, entry_of(count)),
                            .letters = ARENA_ARRAY(scratch, bool *, count),
                            .stamps = ARENA_ARRAY(scratch, uint32_t, entry_of(count)),
                            .subsets.arena = scratch};
  bool *has_word = ARENA_ARRAY(scratch, bool, count);
  for (uint32_t part = 0; part < count; part++) has_word[part] = add_part(&builder, part, has_word);
  VEC_PUSH(scratch, &builder.pending, entry_of(count - 1));
  close_subset(&builder);
  const struct pattern_automaton *automaton = determinise(&builder, arena);
  arena_free(scratch);
  return automaton;
}
