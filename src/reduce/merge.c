/* Merge: states with the same moves become one. Each state's variables are put in some order, the
 * transitions are numbered by what they do in those terms, and partition refinement does the rest.
 * A tau is silent to it only if it has no guard and changes nothing. */
#include "graph/partition.h"
#include "reduce/laws.h"
#include "reduce/variables.h"

enum { SILENT = 0 };

struct merger {
  struct work *work;
  uint32_t **orders; /* for each state, its positions in order; null to take them as they stand */
  struct partition partition;
};

static size_t position_at(const struct merger *merger, uint32_t state, size_t rank) {
  return merger->orders ? merger->orders[state][rank] : rank;
}

/* Values for the variables of `from` that put each where `to` has the one of its rank. START stands
 * for a state whose positions are its ranks. Null if no variable moves. */
static term *renaming(const struct merger *merger, uint32_t from, uint32_t to) {
  if (!merger->orders) return nullptr;
  size_t width = work_width(merger->work, from);
  term *values = ARENA_ARRAY(merger->work->scratch, term, width);
  for (size_t rank = 0; rank < width; rank++)
    values[merger->orders[from][rank]] =
        term_variable(to == START ? rank : merger->orders[to][rank]);
  return values;
}

static bool is_silent(const struct merger *merger, uint32_t source, const struct transition *move) {
  size_t width = work_width(merger->work, source);
  if (!move_is_step(move) || move->label.guard != TERM_TRUE ||
      work_width(merger->work, move->to) != width)
    return false;
  for (size_t rank = 0; rank < width; rank++)
    if (move->values[position_at(merger, move->to, rank)] !=
        term_variable(position_at(merger, source, rank)))
      return false;
  return true;
}

static uint32_t number_terms(struct numbering *numbering, const term_vec *key) {
  return numbering_add(numbering, (const void *)key->items, key->count * sizeof(term));
}

static uint32_t exact_label(const struct merger *merger, struct numbering *labels, uint32_t source,
                            const struct transition *move, const term *ranks) {
  if (is_silent(merger, source, move)) return SILENT;
  struct arena *scratch = merger->work->scratch;
  term_vec key = {};
  VEC_PUSH(scratch, &key, term_small((int64_t)move->label.choice_count));
  VEC_PUSH(scratch, &key, move->label.event);
  VEC_PUSH(scratch, &key, move->label.guard);
  for (size_t i = 0; i < move->label.choice_count; i++)
    VEC_PUSH(scratch, &key, move->label.choices[i].domain);
  for (size_t rank = 0; rank < work_width(merger->work, move->to); rank++)
    VEC_PUSH(scratch, &key, move->values[position_at(merger, move->to, rank)]);
  if (ranks)
    key.items = work_substitute(merger->work, key.items, key.count, ranks,
                                work_width(merger->work, source));
  return number_terms(labels, &key) + 1;
}

/* States can merge only within these. */
static uint32_t *initial_blocks(const struct work *work, size_t *count) {
  uint32_t *blocks = ARENA_ARRAY(work->arena, uint32_t, work->graph->states.count);
  struct numbering kinds = {.arena = work->arena};
  for (uint32_t number = 0; number < work->graph->states.count; number++) {
    const struct state *state = work_state(work, number);
    bool is_apart = state_is_pinned(state) || state->kind == STATE_ERROR;
    size_t key[] = {is_apart ? number : START, state->kind, state->variable_count};
    blocks[number] = numbering_add(&kinds, key, sizeof key);
  }
  *count = kinds.keys.count;
  return blocks;
}

static struct partition refine(const struct merger *merger, const uint32_t *blocks) {
  const struct work *work = merger->work;
  struct numbering labels = {.arena = work->arena};
  edge_vec edges = {};
  uint32_t count = (uint32_t)work->graph->states.count;
  for (uint32_t source = 0; source < count; source++) {
    budget_poll();
    const term *ranks = renaming(merger, source, START);
    VEC_EACH (move, work_moves(work, source)) {
      uint32_t label = exact_label(merger, &labels, source, move, ranks);
      VEC_PUSH(work->arena, &edges, (struct edge){source, label, move->to});
    }
    arena_clear(work->scratch);
  }
  return partition_refine(
      work->arena, &(struct partition_problem){count, edges.items, edges.count, SILENT, blocks});
}

static uint32_t survivor_of(const struct merger *merger, uint32_t state) {
  return merger->partition.bottom[merger->partition.block_of[state]];
}

static void redirect(const struct merger *merger, struct transition *move) {
  uint32_t survivor = survivor_of(merger, move->to);
  if (merger->orders && survivor != move->to) {
    size_t width = work_width(merger->work, survivor);
    term *values = ARENA_ARRAY(merger->work->graph->arena, term, width);
    for (size_t rank = 0; rank < width; rank++)
      values[merger->orders[survivor][rank]] = move->values[merger->orders[move->to][rank]];
    move->values = values;
  }
  move->to = survivor;
}

static void redirect_moves(const struct merger *merger, uint32_t source) {
  struct work *work = merger->work;
  VEC_EACH (move, work_moves(work, source)) {
    uint32_t block = merger->partition.block_of[move->to];
    bool is_inner = source != START && merger->partition.block_of[source] == block &&
                    is_silent(merger, source, move);
    if (is_inner && (!merger->partition.diverges[block] || work_weakens(work, LAW_MERGE)))
      work_delete(work, LAW_MERGE, move);
    redirect(merger, move);
  }
}

static term common_facts(term one, term other) {
  size_t count;
  const term *facts = logic_conjuncts(&one, &count);
  term common = TERM_TRUE;
  for (size_t i = 0; i < count; i++)
    if (logic_and(other, facts[i]) == other) common = logic_and(common, facts[i]);
  return common;
}

/* The moves that the survivor has already then count as repeats, and add only their origins. */
static void hand_over(const struct merger *merger, uint32_t state) {
  struct work *work = merger->work;
  uint32_t survivor = survivor_of(merger, state);
  const term *values = renaming(merger, state, survivor);
  size_t width = values ? work_width(work, state) : 0;
  term invariant = term_with(work_state(work, state)->invariant, values, width);
  term *kept = &work_state(work, survivor)->invariant;
  *kept = common_facts(*kept, invariant);
  for (size_t i = 0; i < work_moves(work, state)->count; i++) {
    struct transition move = work_moves(work, state)->items[i];
    if (move_is_gone(&move)) continue;
    account_note(work->reduction->account, LAW_MERGE, move.origin, 0);
    if (values) move = work_rewrite(work, &move, values, width);
    graph_add_transition(work->graph, work_moves(work, survivor), &move);
  }
  arena_clear(work->scratch);
}

static bool merge(struct work *work, bool reorders) {
  uint32_t count = (uint32_t)work->graph->states.count;
  size_t block_count;
  const uint32_t *blocks = initial_blocks(work, &block_count);
  if (block_count == count) return false;
  struct merger merger = {.work = work, .orders = reorders ? variables_by_use(work) : nullptr};
  merger.partition = refine(&merger, blocks);
  if (merger.partition.block_count == count) return false;
  EACH_SOURCE (source, work->graph) {
    redirect_moves(&merger, source);
  }
  for (uint32_t state = 0; state < count; state++)
    if (survivor_of(&merger, state) != state) hand_over(&merger, state);
  return true;
}

bool law_merge(struct work *work) { return merge(work, false); }

bool law_merge_reordered(struct work *work) {
  VEC_EACH (state, &work->graph->states) {
    if (state->variable_count > 1) return merge(work, true);
  }
  return false;
}
