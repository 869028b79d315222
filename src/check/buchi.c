/* A tableau: a node is a set of clauses that must hold from here on. An until that is put off makes
 * a promise, and an arc has the marks of the promises that it does not make. */
#include "check/buchi.h"

#include "base/budget.h"
#include "explore/lts.h"

enum {
  WORD_BITS = 64,
  MOST_PROMISES = 64,
  MOST_ARCS = 1000 * 1000,
  MOST_WORK = 500 * 1000 * 1000,
};

/* A way to go on after a letter: a word of promises, then a bit for each clause of the next node.
 */
typedef VEC(const uint64_t *) way_vec;

struct tableau {
  struct arena *arena;
  const struct negation *negation;
  size_t words;
  uint64_t work;
  way_vec unconstrained;
  struct map ways;    /* by clause and letter */
  uint64_t *promises; /* by clause; 0 until it has one */
  unsigned promise_count;
  struct numbering nodes;
  number_vec accepts_silence;
  edge_vec edges; /* with letters as labels */
  VEC(uint64_t) marks;
};

[[noreturn]] static void fail_too_large(const struct tableau *tableau) {
  fail(FAILURE_LIMIT, tableau->negation->span,
       "the automaton of this formula is too large; try its parts as separate assertions");
}

static bool asks_no_more(struct tableau *tableau, const uint64_t *way, const uint64_t *other) {
  tableau->work += tableau->words;
  if (tableau->work > MOST_WORK) fail_too_large(tableau);
  for (size_t i = 0; i < tableau->words; i++)
    if (way[i] & ~other[i]) return false;
  return true;
}

/* Keeps only the ways that ask least. */
static void add_way(struct tableau *tableau, way_vec *ways, const uint64_t *way) {
  budget_poll();
  VEC_EACH (known, ways)
    if (asks_no_more(tableau, *known, way)) return;
  size_t kept = 0;
  VEC_EACH (known, ways)
    if (!asks_no_more(tableau, way, *known)) ways->items[kept++] = *known;
  ways->count = kept;
  VEC_PUSH(tableau->arena, ways, ARENA_COPY(tableau->arena, uint64_t, way, tableau->words));
}

static way_vec either(struct tableau *tableau, way_vec first, way_vec second) {
  way_vec ways = {};
  VEC_APPEND(tableau->arena, &ways, &first);
  VEC_EACH (way, &second) add_way(tableau, &ways, *way);
  return ways;
}

static way_vec both(struct tableau *tableau, way_vec first, way_vec second) {
  way_vec ways = {};
  uint64_t *joined = ARENA_ARRAY(tableau->arena, uint64_t, tableau->words);
  VEC_EACH (left, &first)
    VEC_EACH (right, &second) {
      for (size_t i = 0; i < tableau->words; i++) joined[i] = (*left)[i] | (*right)[i];
      add_way(tableau, &ways, joined);
    }
  return ways;
}

/* With the clauses that it implies, so that nodes which mean the same are the same. */
static void require(const struct tableau *tableau, uint64_t *set, uint32_t number) {
  budget_descend(tableau->negation->span);
  uint64_t bit = (uint64_t)1 << number % WORD_BITS;
  if (number == CLAUSE_TRUE || set[number / WORD_BITS] & bit) return;
  set[number / WORD_BITS] |= bit;
  const struct clause *clause = &tableau->negation->clauses.items[number];
  if (clause->kind == CLAUSE_AND) require(tableau, set, clause->left);
  if (clause->kind == CLAUSE_AND || clause->kind == CLAUSE_RELEASE)
    require(tableau, set, clause->right);
}

static way_vec later(struct tableau *tableau, uint32_t clause, uint64_t promise) {
  uint64_t *way = ARENA_ARRAY(tableau->arena, uint64_t, tableau->words);
  way[0] = promise;
  require(tableau, way + 1, clause);
  way_vec ways = {};
  VEC_PUSH(tableau->arena, &ways, way);
  return ways;
}

static uint64_t promise_of(struct tableau *tableau, uint32_t clause) {
  if (tableau->promises[clause]) return tableau->promises[clause];
  if (tableau->promise_count == MOST_PROMISES) fail_too_large(tableau);
  return tableau->promises[clause] = (uint64_t)1 << tableau->promise_count++;
}

static way_vec ways_of(struct tableau *tableau, uint32_t number, uint32_t letter) {
  budget_descend(tableau->negation->span);
  const struct clause *clause = &tableau->negation->clauses.items[number];
  if (clause->kind == CLAUSE_LETTERS)
    return clause->letters[letter] ? tableau->unconstrained : (way_vec){};
  const way_vec *known = map_get2(&tableau->ways, clause, term_small(letter));
  if (known) return *known;
  if (clause->kind == CLAUSE_NEXT) return later(tableau, clause->left, 0);
  way_vec left = ways_of(tableau, clause->left, letter);
  way_vec right = ways_of(tableau, clause->right, letter);
  way_vec ways;
  if (clause->kind == CLAUSE_UNTIL)
    ways = either(tableau, right,
                  both(tableau, left, later(tableau, number, promise_of(tableau, number))));
  else if (clause->kind == CLAUSE_RELEASE)
    ways = both(tableau, right, either(tableau, left, later(tableau, number, 0)));
  else
    ways = (clause->kind == CLAUSE_AND ? both : either)(tableau, left, right);
  map_put2(&tableau->ways, clause, term_small(letter),
           ARENA_COPY(tableau->arena, way_vec, &ways, 1));
  return ways;
}

static uint32_t node_of(struct tableau *tableau, const uint64_t *way) {
  return numbering_add(&tableau->nodes, way + 1, (tableau->words - 1) * sizeof *way);
}

static void expand_node(struct tableau *tableau, uint32_t node) {
  const uint64_t *set = numbering_key(&tableau->nodes, node, nullptr);
  number_vec members = {};
  bool accepts_silence = true;
  for (uint32_t clause = 0; clause < tableau->negation->clauses.count; clause++) {
    if (!(set[clause / WORD_BITS] >> clause % WORD_BITS & 1)) continue;
    VEC_PUSH(tableau->arena, &members, clause);
    accepts_silence &= tableau->negation->clauses.items[clause].holds_in_silence;
  }
  VEC_PUSH(tableau->arena, &tableau->accepts_silence, accepts_silence);
  for (uint32_t letter = 0; letter < tableau->negation->letter_count; letter++) {
    way_vec ways = tableau->unconstrained;
    VEC_EACH (clause, &members) ways = both(tableau, ways, ways_of(tableau, *clause, letter));
    VEC_EACH (way, &ways) {
      VEC_PUSH(tableau->arena, &tableau->edges,
               (struct edge){node, letter, node_of(tableau, *way)});
      VEC_PUSH(tableau->arena, &tableau->marks, ~**way);
    }
  }
  if (tableau->edges.count > MOST_ARCS) fail_too_large(tableau);
}

/* What an arc reads and gives. */
struct effect {
  uint64_t letter, marks;
};

/* Without the arcs to nodes that accept nothing, and without marks that no accepting cycle can use.
 * A label is one more than the number of an effect. */
static struct lts prune(const struct tableau *tableau, struct numbering *effects) {
  struct arena *arena = tableau->arena;
  struct lts lts = {.state_count = (uint32_t)tableau->nodes.keys.count};
  size_t count = tableau->edges.count;
  struct edge *plain = ARENA_COPY(arena, struct edge, tableau->edges.items, count);
  for (size_t i = 0; i < count; i++) plain[i].label = 0;
  struct strong_components parts = strong_components_of(arena, lts.state_count, plain, count, 0);
  uint64_t *gathered = ARENA_ARRAY(arena, uint64_t, parts.count);
  number_vec *exits = arena_alloc(arena, parts.count, sizeof *exits);
  for (size_t i = 0; i < count; i++) {
    uint32_t from = parts.of_state[plain[i].from];
    if (from == parts.of_state[plain[i].to])
      gathered[from] |= tableau->marks.items[i];
    else
      VEC_PUSH(arena, &exits[from], parts.of_state[plain[i].to]);
  }
  bool *is_useful = ARENA_ARRAY(arena, bool, parts.count);
  for (uint32_t part = 0; part < parts.count; part++) {
    is_useful[part] = gathered[part] == ALL_MARKS;
    VEC_EACH (exit, &exits[part]) is_useful[part] |= is_useful[*exit];
  }
  for (size_t i = 0; i < count; i++) {
    struct edge edge = tableau->edges.items[i];
    uint32_t part = parts.of_state[edge.to];
    if (!is_useful[part]) continue;
    struct effect effect = {edge.label, gathered[part] == ALL_MARKS ? tableau->marks.items[i] : 0};
    edge.label = numbering_add(effects, &effect, sizeof effect) + 1;
    VEC_PUSH(arena, &lts.edges, edge);
  }
  return lts;
}

static bool is_universal(const struct monitor *monitor, uint32_t node) {
  for (uint32_t cue = CUE_FIRST_LETTER; cue < monitor->cue_count; cue++) {
    bool loops = false;
    VEC_EACH (arc, monitor_arcs(monitor, node, cue))
      loops |= arc->to == node && arc->marks == ALL_MARKS;
    if (!loops) return false;
  }
  return true;
}

/* One more node accepts the runs that show no further event. */
static struct monitor simplify(struct arena *arena, const struct tableau *tableau) {
  struct numbering effects = {.arena = tableau->arena};
  struct lts pruned = prune(tableau, &effects);
  struct partition partition;
  struct lts lts =
      lts_minimise(tableau->arena, &pruned, tableau->accepts_silence.items, &partition);
  uint32_t silent = lts.state_count;
  struct monitor monitor = monitor_new(arena, silent + 1, tableau->negation->letter_count);
  if (!lts.edges.count) return monitor;
  /* A depth-first search takes the arcs in order, and should not dawdle where it gains nothing. */
  for (int dawdles = 0; dawdles < 2; dawdles++)
    VEC_EACH (edge, &lts.edges) {
      const struct effect *effect = numbering_key(&effects, edge->label - 1, nullptr);
      if (dawdles == (edge->from == edge->to && effect->marks != ALL_MARKS))
        monitor_add(&monitor, edge->from, CUE_FIRST_LETTER + (uint32_t)effect->letter, edge->to,
                    effect->marks);
    }
  for (uint32_t node = 0; node < silent; node++) {
    if (is_universal(&monitor, node)) monitor.universal = node;
    if (tableau->accepts_silence.items[partition.bottom[node]])
      monitor_add(&monitor, node, CUE_IDLE, silent, 0);
    monitor_ignore_taus(&monitor, node);
  }
  monitor_add(&monitor, silent, CUE_IDLE, silent, ALL_MARKS);
  return monitor;
}

struct monitor buchi_monitor(struct arena *arena, const struct negation *negation) {
  struct arena *scratch = arena_new(arena);
  struct tableau tableau = {.arena = scratch,
                            .negation = negation,
                            .words = 2 + negation->clauses.count / WORD_BITS,
                            .ways.arena = scratch,
                            .promises = ARENA_ARRAY(scratch, uint64_t, negation->clauses.count),
                            .nodes.arena = scratch};
  tableau.unconstrained = later(&tableau, CLAUSE_TRUE, 0);
  node_of(&tableau, *later(&tableau, negation->root, 0).items);
  for (uint32_t node = 0; node < tableau.nodes.keys.count; node++) expand_node(&tableau, node);
  struct monitor monitor = simplify(arena, &tableau);
  arena_free(scratch);
  return monitor;
}
