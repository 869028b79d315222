#include "prove/flow_study.h"

#include "base/budget.h"
#include "check/inquiry.h"
#include "prove/explicit.h"
#include "prove/flow_invariant.h"
#include "prove/flow_monitor.h"
#include "prove/flow_scout.h"

enum { FIRST_BOUND = 128, BOUND_GROWTH = 4, MOST_GOALS = 6 };
enum { MOST_SCOUTED_BOUND = 512, MOST_SCOUTINGS = 32, SCOUTED_PER_BOUND = 16 };

const char *study_objection(const struct question *question) {
  const struct claim *claim = &question->claim;
  if (question->parameters.count) return "it needs a value for each parameter";
  if (question->assumption && question->assumption != TERM_TRUE) return "it makes no assumptions";
  if (claim->tau_priority) return "it does not follow priorities between components";
  if (claim->model > MODEL_FD) return "it knows only the models T, F and FD";
  return nullptr;
}

/* Those of the claim, then whatever would make the mesh less than the whole truth. */
static size_t goals_of(const struct claim *claim, struct goal *goals) {
  size_t count = 0;
  bool is_refinement = claim->kind == CLAIM_REFINES;
  bool is_deadlock = claim->kind == CLAIM_DEADLOCK_FREE;
  goals[count++] =
      is_deadlock ? (struct goal){.kind = GOAL_DEADLOCK} : (struct goal){GOAL_LINK, ROLE_VIOLATION};
  goals[count++] = (struct goal){GOAL_LINK, ROLE_REFUSAL};
  if (claim->kind == CLAIM_DIVERGENCE_FREE ||
      ((is_deadlock || is_refinement) && claim_counts_divergence(claim)))
    goals[count++] = (struct goal){.kind = GOAL_DIVERGENCE};
  for (enum role role = ROLE_ERROR; role <= ROLE_SAMPLE; role++)
    goals[count++] = (struct goal){GOAL_LINK, role};
  return count;
}

static struct study *study_new(const struct method *method, struct turn *turn) {
  struct arena *arena = turn->keep;
  struct study *study = ARENA_NEW(arena, struct study);
  study->method = method;
  study->bound = FIRST_BOUND;
  study->network = network_split(arena, turn->question->claim.process, false);
  study->starts = ARENA_ARRAY(arena, term, study->network->components.count);
  study->oracle.arena = arena;
  study->arena = arena_new(arena);
  study->survey_arena = arena_new(arena);
  return study;
}

static void start_survey(struct study *study) {
  struct arena *arena = study->survey_arena;
  arena_clear(arena);
  oracle_spend(&study->oracle, study->network->components.count);
  const struct invariant *invariant = study->turn->question->invariant;
  struct semantics_options options = {.spell_out = SPELL_OUT,
                                      .fidelity = KEEP_EVERYTHING,
                                      .observes = invariant ? invariant_observes : nullptr,
                                      .data = (void *)invariant};
  study->survey = survey_new(arena, study->network, semantics_new(arena, &options), study->starts);
}

static void tabulate(struct study *study) {
  if (!study->survey) start_survey(study);
  for (;; study->scoutings++) {
    survey_extend(study->survey, study->bound, &study->oracle);
    arena_clear(study->arena);
    if (study->bound > MOST_SCOUTED_BOUND || study->scoutings == MOST_SCOUTINGS ||
        !survey_overflows(study->survey))
      return;
    const struct mesh *mesh = mesh_finish(study->arena, survey_draft(study->arena, study->survey));
    oracle_spend(&study->oracle, mesh_size(mesh) / 2);
    if (!scout_ahead(study->survey, mesh, (size_t)SCOUTED_PER_BOUND * study->bound, &study->oracle))
      return;
  }
}

static void build_mesh(struct study *study) {
  const struct claim *claim = &study->turn->question->claim;
  tabulate(study);
  arena_clear(study->arena);
  struct mesh *draft = survey_draft(study->arena, study->survey);
  if (claim->kind == CLAIM_REFINES || claim->pattern)
    mesh_add_monitor(draft, claim, study->bound, &study->oracle);
  if (claim->kind == CLAIM_INVARIANT)
    violations_add(draft, study->network, study->turn->question->invariant, &study->oracle);
  study->mesh = mesh_finish(study->arena, draft);
  study->notes = arena_alloc(study->arena, 1, study->method->notes_size);
  study->goals_tried = study->scoutings = 0;
  study->is_unsettled = false;
}

static void confirm(struct study *study, term_vec trace, struct answer *answer) {
  const struct turn *turn = study->turn;
  search_instance(turn, nullptr, &trace, turn->effort, answer);
  struct check_result result = answer->result;
  if (result.verdict != VERDICT_UNKNOWN) return;
  (result.out_of_states ? turn_run_out : turn_give_up)(
      turn, answer, "a trace of %zu events seems to break the claim, but was not confirmed: %s",
      trace.count, result.reason->cause.message);
}

static void give_up_on_bound(const struct study *study, struct lead lead, struct answer *answer) {
  bool is_sure = lead.status == GOAL_REACHED;
  turn_give_up(study->turn, answer, "%s more than %u states of its own",
               is_sure ? arena_format(study->arena, "%s has", lead.component)
                       : "a component may have",
               study->bound);
}

static bool loosen(struct study *study, const char *name) {
  for (size_t i = 0; i < study->network->components.count; i++) {
    const struct component *component = &study->network->components.items[i];
    if (component->name != name || study->starts[i]) continue;
    study->starts[i] =
        study->method->loosened(study->turn->scratch, component->junction->process, &study->oracle);
    study->is_loose |= study->starts[i] != nullptr;
    return study->starts[i];
  }
  return false;
}

static void start_again(struct study *study) {
  study->survey = nullptr;
  study->mesh = nullptr;
}

static bool overcome_overflow(struct study *study, struct lead lead, struct answer *answer) {
  if (study->method->loosened && !study->is_strict && loosen(study, lead.component)) {
    start_again(study);
    return true;
  }
  if (study->bound >= study->method->most_bound || study->bound >= budget_max_states(UINT64_MAX)) {
    give_up_on_bound(study, lead, answer);
    return false;
  }
  study->bound *= BOUND_GROWTH;
  study->mesh = nullptr;
  return true;
}

/* Returns whether to go on. */
static bool pursue(struct study *study, struct goal goal, struct answer *answer) {
  struct lead lead = {.status = GOAL_REFUTED};
  if (goal.kind != GOAL_LINK || mesh_has_role(study->mesh, goal.role))
    lead = study->method->seek(study, goal);
  if (lead.status != GOAL_REFUTED && goal.role == ROLE_OVERFLOW)
    return overcome_overflow(study, lead, answer);
  if (lead.status != GOAL_REACHED) {
    study->is_unsettled |= lead.status == GOAL_UNSETTLED;
    study->goals_tried++;
    return true;
  }
  if (goal.role == ROLE_SAMPLE)
    turn_give_up(study->turn, answer, "%s chooses among infinitely many values", lead.component);
  else
    confirm(study, lead.trace, answer);
  return false;
}

/* An alarm that came to nothing may be the fault of a loosened component. */
static bool tighten(struct study *study, const struct check_result *result) {
  if (!study->is_loose || result->verdict != VERDICT_UNKNOWN || result->out_of_states) return false;
  memset(study->starts, 0, study->network->components.count * sizeof(term));
  study->is_loose = false;
  study->is_strict = true;
  study->bound = FIRST_BOUND;
  start_again(study);
  return true;
}

struct sitting {
  struct study *study;
  struct answer *answer;
};

static void sit(void *data) {
  struct study *study = ((struct sitting *)data)->study;
  struct answer *answer = ((struct sitting *)data)->answer;
  struct goal goals[MOST_GOALS];
  size_t count = goals_of(&study->turn->question->claim, goals);
  do {
    if (!study->mesh) build_mesh(study);
    if (!pursue(study, goals[study->goals_tried], answer) && !tighten(study, &answer->result))
      return;
  } while (study->goals_tried < count);
  if (study->is_unsettled) {
    turn_give_up(study->turn, answer, "%s", study->method->unsettled);
    return;
  }
  answer->result = (struct check_result){.verdict = VERDICT_PASS};
  answer->proof = study->method->conclude(study, study->turn->arena);
}

void study_decide(const struct method *method, struct turn *turn, struct answer *answer) {
  if (!turn->memory) turn->memory = study_new(method, turn);
  struct study *study = turn->memory;
  if (turn->options->engine == ENGINE_AUTO && study->network->components.count == 1) {
    turn_give_up(turn, answer, "the process is no parallel composition");
    return;
  }
  study->turn = turn;
  if (oracle_run(&study->oracle, turn->effort, sit, &(struct sitting){study, answer})) return;
  turn_run_out(turn, answer, "%s",
               study->mesh ? "its share of the work was not enough"
                           : "the components have too many moves to tabulate");
}
