/* The engine `flow`. It counts how often each move is taken, and never in which order. If no counts
 * lead to a goal then no run does. Counts that cannot be put in order are excluded, by a trap or an
 * island if there is one, and otherwise by composing the parts that held each other up. */
#include "prove/flow_equations.h"
#include "prove/flow_explain.h"
#include "prove/flow_guide.h"
#include "prove/flow_product.h"
#include "prove/flow_study.h"

enum { MOST_BOUND = 8192, MOST_ROUNDS_OF_CUTS = 24, MANY_PARTS = 32 };
enum { LEAST_PATIENCE = 20 * 1000, PATIENCE_GROWTH = 8 };

struct notes {
  struct mesh *composed; /* for the present goal; null at first */
  /* The effort that Z3 gets for one mesh before parts are composed instead. It is 0, and Z3 gets
   * all there is, until the goal has had a spurious solution. */
  uint64_t patience;
  size_t cut_counts[CUT_KINDS], product_count;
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
  uint64_t patience, solving_effort;
  bool is_too_hard;
};

static struct solving solve_patiently(struct round *round, struct equations *equations) {
  uint64_t left =
      round->patience > round->solving_effort ? round->patience - round->solving_effort : 1;
  struct solving solving =
      equations_solve(equations, round->arena, round->patience ? left : UINT64_MAX);
  round->solving_effort += solving.effort;
  round->is_too_hard = !solving.solution && !solving.is_refuted;
  if (!round->patience) round->patience = LEAST_PATIENCE + PATIENCE_GROWTH * solving.effort;
  return solving;
}

static struct lead solve(struct round *round, struct oracle *oracle) {
  const struct mesh *mesh = round->mesh;
  struct goal goal = round->goal;
  if (goal.kind == GOAL_DIVERGENCE) round->circuits = circuits_find(round->arena, mesh, oracle);
  if (goal_is_absent(mesh, goal, &round->circuits)) return (struct lead){.status = GOAL_REFUTED};
  struct equations *equations = equations_new(round->arena, mesh, goal, &round->circuits, oracle);
  /* Among many parts, Z3 is slow to find out for itself what neighbours can do together. */
  bool is_large = mesh->parts.count >= MANY_PARTS && goal.kind == GOAL_DEADLOCK;
  if (is_large) cuts_of_pairs(round->arena, mesh, goal, oracle, &round->cuts);
  for (size_t i = 0, known = 0;; i++) {
    for (; known < round->cuts.count; known++)
      equations_add_cut(equations, &round->cuts.items[known]);
    struct solving solving = solve_patiently(round, equations);
    const struct solution *solution = solving.solution;
    if (!solution)
      return (struct lead){.status = solving.is_refuted ? GOAL_REFUTED : GOAL_UNSETTLED};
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
  notes->product_count += study->mesh->parts.count - round->mesh->parts.count;
  notes->working.arena = study->arena;
  if (study->turn->options->explain)
    explain_goal(&notes->working, round->mesh, round->goal, &round->circuits, round->cuts);
}

static void replace_composed(struct notes *notes, struct mesh *composed) {
  if (notes->composed) arena_free(notes->composed->arena);
  notes->composed = composed;
}

static struct lead seek(struct study *study, struct goal goal) {
  struct notes *notes = study->notes;
  for (;;) {
    struct round round = {.arena = arena_new(study->turn->scratch),
                          .mesh = notes->composed ? notes->composed : study->mesh,
                          .goal = goal,
                          .patience = notes->patience};
    struct lead lead = solve(&round, &study->oracle);
    if (lead.status == GOAL_REACHED) return lead;
    if (lead.status == GOAL_REFUTED) take_notes(study, &round);
    if (round.is_too_hard && !round.blamed.count)
      round.blamed = mesh_neighbours(round.arena, round.mesh);
    struct mesh *composed =
        lead.status == GOAL_UNSETTLED
            ? mesh_compose(study->arena, round.mesh, round.blamed, &study->oracle)
            : nullptr;
    arena_free(round.arena);
    if (!composed && round.is_too_hard) {
      notes->patience = round.patience * PATIENCE_GROWTH;
      continue;
    }
    notes->patience = composed ? round.patience : 0;
    replace_composed(notes, composed);
    if (!composed) return (struct lead){.status = lead.status};
  }
}

static void add_count(struct text *text, const char **joiner, size_t count, const char *noun) {
  if (!count) return;
  text_format(text, "%s%zu %s%s", *joiner, count, noun, count == 1 ? "" : "s");
  *joiner = ", ";
}

static const char *conclude(const struct study *study, struct arena *arena) {
  const struct notes *notes = study->notes;
  struct text text = {.arena = arena};
  text_add(&text, "no counts of the components' moves break the claim");
  const char *joiner = ", given ";
  add_count(&text, &joiner, notes->cut_counts[CUT_TRAP], "trap");
  add_count(&text, &joiner, notes->cut_counts[CUT_ISLAND], "island");
  add_count(&text, &joiner, notes->cut_counts[CUT_PAIR], "local fact");
  add_count(&text, &joiner, notes->product_count, "product");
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
