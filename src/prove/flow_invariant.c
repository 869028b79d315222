#include "prove/flow_invariant.h"

#include "base/budget.h"

enum { JUDGING_EFFORT = 4 };

/* A state in which a component stands at one of the invariant's calls. */
struct suspect {
  uint32_t state, port;
};

struct lineup {
  struct mesh *draft;
  struct oracle *oracle;
  struct judge judge;
  VEC(struct suspect) suspects;
  term_vec states; /* of those that have been picked, from distinct parts */
  number_vec ports;
};

/* A call that unfolds to a network is no component's state. */
static void require_calls_in_components(const struct junction *junction,
                                        const struct invariant *invariant) {
  if (!junction || !junction->kids[0]) return;
  budget_descend((struct span){});
  for (term process = junction->call; process && process != junction->process;) {
    if (term_kind(process) == TERM_CALL && invariant_names(invariant, process))
      fail(FAILURE_LIMIT, (struct span){},
           "the invariant names a call that is split into components");
    process = term_kind(process) == TERM_CALL         ? eval_resume(process, term_kids(process))
              : process_is(process, PROCESS_COMPRESS) ? term_kid(process, 0)
                                                      : nullptr;
  }
  for (size_t i = 0; i < 2; i++) require_calls_in_components(junction->kids[i], invariant);
}

static void judge_picked(struct lineup *lineup) {
  oracle_spend(lineup->oracle, JUDGING_EFFORT * (1 + lineup->states.count));
  term violation =
      judge_violation(&lineup->judge, term_tuple(lineup->states.count, lineup->states.items), 0);
  if (violation == TERM_FALSE) return;
  struct link link = {.role = ROLE_VIOLATION,
                      .port_count = (uint32_t)lineup->ports.count,
                      .ports = lineup->ports.items};
  if (term_is_error(violation))
    link.role = ROLE_ERROR;
  else if (term_has(violation, TERM_CAN_FAIL | TERM_HAS_ERROR))
    fail(FAILURE_LIMIT, (struct span){}, "the invariant may fail to evaluate for some counts");
  else if (violation != TERM_TRUE)
    link.condition = violation;
  mesh_add_link(lineup->draft, link);
}

/* Fewer than there are calls may do, since a component can hold a parallel composition. */
static void pick_from(struct lineup *lineup, size_t first) {
  if (lineup->states.count == lineup->judge.invariant->calls->count) return;
  struct mesh *draft = lineup->draft;
  for (size_t i = first, later = first; i < lineup->suspects.count; i++) {
    struct suspect suspect = lineup->suspects.items[i];
    struct local_state local = draft->states.items[suspect.state];
    while (later < lineup->suspects.count &&
           mesh_owner(draft, lineup->suspects.items[later].port) == local.part)
      later++;
    VEC_PUSH(draft->arena, &lineup->states, local.process);
    VEC_PUSH(draft->arena, &lineup->ports, suspect.port);
    judge_picked(lineup);
    pick_from(lineup, later);
    lineup->states.count--;
    lineup->ports.count--;
  }
}

/* With no calls it is about every state, and so about every state of one part. */
static void judge_everywhere(struct lineup *lineup) {
  struct mesh *draft = lineup->draft;
  uint32_t port = mesh_add_port(draft, 0);
  for (uint32_t state = 0; state < draft->parts.items[0].count; state++)
    mesh_mark(draft, state, port);
  VEC_PUSH(draft->arena, &lineup->ports, port);
  judge_picked(lineup);
}

void violations_add(struct mesh *draft, const struct network *network,
                    const struct invariant *invariant, struct oracle *oracle) {
  require_calls_in_components(network->root, invariant);
  struct lineup lineup = {
      .draft = draft, .oracle = oracle, .judge = judge_new(draft->arena, invariant)};
  for (uint32_t state = 0; state < draft->states.count; state++) {
    struct local_state local = draft->states.items[state];
    oracle_spend(oracle, 1);
    if (!invariant_observes((void *)invariant, local.process)) continue;
    struct suspect suspect = {state, mesh_add_port(draft, local.part)};
    mesh_mark(draft, state, suspect.port);
    VEC_PUSH(draft->arena, &lineup.suspects, suspect);
  }
  if (!invariant->calls->count) judge_everywhere(&lineup);
  pick_from(&lineup, 0);
  draft->counters = lineup.judge.tallies;
}
