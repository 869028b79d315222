/* The engine `flow`. It counts how often each move is taken, and never in which order. If no counts
 * lead to a goal then no run does. Counts that cannot be put in order are excluded, by a trap or an
 * island if there is one, and otherwise by composing the parts that held each other up. */
#include "prove/flow_equations.h"
#include "prove/flow_explain.h"
#include "prove/flow_guide.h"
#include "prove/flow_product.h"
#include "prove/flow_study.h"

enum { MOST_BOUND = 8192, MOST_ROUNDS_OF_CUTS = 24, FEW_PARTS = 3, MANY_PARTS = 32 };
enum { LEAST_PATIENCE = 10 * 1000, PATIENCE_PER_SIZE = 8, PRODUCT_EDGES = 20 * 1000 };
enum { GROWTH_PER_SETBACK = 8, MOST_BLOAT = 2, BLOAT_ALLOWANCE = 2000 };

struct notes {
  struct mesh *composed; /* null until some parts are */
  unsigned setbacks;     /* how often neither Z3 nor composing got far enough */
  size_t cut_counts[CUT_KINDS];
  struct text working;
};

/* One go at a goal, on one mesh. */
struct round {
  struct arena *arena;
  const struct mesh *mesh;
  struct goal goal;
  struct circuits circuits;
  cut_vec cuts;
  pair_vec blamed;
  uint64_t patience; /* the effort that Z3 has left, before parts are composed instead */
  bool is_too_hard;
};

static uint64_t after_setbacks(uint64_t limit, unsigned setbacks) {
  for (unsigned i = 0; i < setbacks; i++) limit *= GROWTH_PER_SETBACK;
  return limit;
}

/* The more parts there are, the less hope there is in composing them all. */
static uint64_t patience_for(const struct study *study, const struct mesh *mesh) {
  const struct notes *notes = study->notes;
  bool is_bloated = mesh_size(mesh) > MOST_BLOAT * mesh_size(study->mesh) + BLOAT_ALLOWANCE;
  bool is_nearly_whole = notes->composed && !notes->setbacks && mesh->parts.count <= FEW_PARTS;
  /* Only equations can reason about an invariant's counts of events. */
  if ((is_bloated || is_nearly_whole) && !mesh->counters.count) return 0;
  uint64_t quarter = mesh->parts.count / 4;
  uint64_t patience = LEAST_PATIENCE + mesh_size(mesh) * (PATIENCE_PER_SIZE + quarter * quarter);
  return after_setbacks(patience, notes->setbacks);
}

static struct lead solve(struct round *round, struct oracle *oracle) {
  const struct mesh *mesh = round->mesh;
  struct goal goal = round->goal;
  if (goal.kind == GOAL_DIVERGENCE) round->circuits = circuits_find(round->arena, mesh, oracle);
  if (goal_is_absent(mesh, goal, &round->circuits)) return (struct lead){.status = GOAL_REFUTED};
  if (mesh_is_one_graph(mesh))
    return guide_inspect(round->arena, mesh, goal, &round->circuits, oracle);
  round->is_too_hard = !round->patience;
  if (round->is_too_hard) return (struct lead){.status = GOAL_UNSETTLED};
  struct equations *equations = equations_new(round->arena, mesh, goal, &round->circuits, oracle);
  /* Among many parts, Z3 is slow to find out for itself what neighbours can do together. */
  bool is_large = mesh->parts.count >= MANY_PARTS && goal.kind == GOAL_DEADLOCK;
  if (is_large) cuts_of_pairs(round->arena, mesh, goal, oracle, &round->cuts);
  for (size_t i = 0, known = 0;; i++) {
    for (; known < round->cuts.count; known++)
      equations_add_cut(equations, &round->cuts.items[known]);
    const struct solution *solution = nullptr;
    Z3_lbool result = equations_solve(equations, round->arena, &round->patience, &solution);
    round->is_too_hard = result == Z3_L_UNDEF;
    if (!solution)
      return (struct lead){.status = round->is_too_hard ? GOAL_UNSETTLED : GOAL_REFUTED};
    round->blamed.count = 0;
    struct lead lead = guide_search(round->arena, mesh, goal, solution, oracle, &round->blamed);
    if (lead.status == GOAL_REACHED || (i >= MOST_ROUNDS_OF_CUTS && round->blamed.count))
      return lead;
    if (i == 0 && !is_large) cuts_of_pairs(round->arena, mesh, goal, oracle, &round->cuts);
    cuts_find(round->arena, mesh, solution, oracle, &round->cuts);
    if (round->cuts.count == known) return lead;
  }
}

static void take_notes(struct study *study, const struct round *round) {
  struct notes *notes = study->notes;
  VEC_EACH (cut, &round->cuts) notes->cut_counts[cut->kind]++;
  notes->working.arena = study->arena;
  if (study->turn->options->explain)
    explain_goal(&notes->working, round->mesh, round->goal, &round->circuits, round->cuts);
}

/* Those that were blamed, or else neighbours, or else any. Null if all are too large. */
static struct mesh *compose_some(struct study *study, const struct round *round) {
  const struct mesh *mesh = round->mesh;
  pair_vec choices[] = {round->blamed, mesh_neighbours(round->arena, mesh), {}};
  for (uint32_t part = 1; part < mesh->parts.count; part++)
    VEC_PUSH(round->arena, &choices[2], pair_of(part - 1, part));
  const struct notes *notes = study->notes;
  uint64_t most_edges = after_setbacks(PRODUCT_EDGES, notes->setbacks);
  struct mesh *composed = nullptr;
  for (size_t i = 0; i < COUNT_OF(choices) && !composed; i++)
    composed = mesh_compose(study->arena, mesh, choices[i], most_edges, &study->oracle);
  return composed;
}

static struct lead seek(struct study *study, struct goal goal) {
  struct notes *notes = study->notes;
  for (;;) {
    const struct mesh *mesh = notes->composed ? notes->composed : study->mesh;
    struct round round = {.arena = arena_new(study->turn->scratch),
                          .mesh = mesh,
                          .goal = goal,
                          .patience = patience_for(study, mesh)};
    struct lead lead = solve(&round, &study->oracle);
    if (lead.status == GOAL_REACHED) return lead;
    if (lead.status == GOAL_REFUTED) {
      take_notes(study, &round);
      arena_free(round.arena);
      return lead;
    }
    struct mesh *composed = compose_some(study, &round);
    arena_free(round.arena);
    if (notes->composed) arena_free(notes->composed->arena);
    notes->composed = composed;
    if (!composed && !round.is_too_hard) return (struct lead){.status = GOAL_UNSETTLED};
    notes->setbacks += !composed;
  }
}

static void add_count(struct series *series, size_t count, const char *noun) {
  if (count && series_next(series))
    text_format(series->out, "%zu %s%s", count, noun, plural(count));
}

static const char *conclude(const struct study *study, struct arena *arena) {
  const struct notes *notes = study->notes;
  struct text text = {.arena = arena};
  const struct mesh *mesh = notes->composed ? notes->composed : study->mesh;
  if (mesh_is_one_graph(mesh)) {
    text_add(&text, "it holds of the product of all the components");
  } else {
    text_add(&text, "no counts of the components' moves break the claim");
    struct series given = {.out = &text, .joiner = ", given "};
    add_count(&given, notes->cut_counts[CUT_TRAP], "trap");
    add_count(&given, notes->cut_counts[CUT_ISLAND], "island");
    add_count(&given, notes->cut_counts[CUT_PAIR], "local fact");
    add_count(&given, study->mesh->parts.count - mesh->parts.count, "product");
  }
  text_add(&text, text_string(&notes->working));
  return text_string(&text);
}

static const struct method method = {
    .most_bound = MOST_BOUND,
    .notes_size = sizeof(struct notes),
    .seek = seek,
    .conclude = conclude,
    .unsettled =
        "the flow equations have a solution that could be neither excluded nor made into a run"};

static const char *objection(const struct question *question) {
  switch (question->claim.kind) {
  case CLAIM_DEADLOCK_FREE:
  case CLAIM_DIVERGENCE_FREE:
  case CLAIM_REFINES:
  case CLAIM_INVARIANT:
  case CLAIM_NEVER:
  case CLAIM_ALWAYS: return study_objection(question);
  default: return "it decides only deadlock, divergence, refinement, invariants and patterns";
  }
}

static void decide(struct turn *turn, struct answer *answer) {
  study_decide(&method, turn, answer);
}

const struct prover flow_prover = {objection, decide};
