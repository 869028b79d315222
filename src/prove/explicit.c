/* The explicit engine. Where there are parameters it tries small values, so it can refute a claim,
 * and prove one only if the values run out. */
#include "prove/explicit.h"

#include "check/inquiry.h"
#include "check/ltl.h"
#include "check/pattern.h"
#include "data/arithmetic.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"
#include "prove/instance.h"
#include "prove/invariant_search.h"

enum {
  MOST_INSTANCES = 1000,
  MOST_INSTANCES_OF_ENDLESSLY_MANY = 64,
  MOST_EFFORT_WITHOUT_END = 1000 * 1000, /* where no number of instances would prove the claim */
  INSTANCE_EFFORT = 200,
  INVARIANT_EFFORT_PER_STATE = 10,
};

static event_name_vec names_at(struct arena *arena, event_name_vec names,
                               const struct substitution *instance) {
  names.items = arena_copy(arena, names.items, names.count, sizeof *names.items);
  VEC_EACH (name, &names) name->prefix = term_substitute(name->prefix, instance);
  return names;
}

static struct claim claim_at(struct arena *arena, struct claim claim,
                             const struct substitution *instance) {
  term *terms[] = {&claim.process, &claim.operand, &claim.tau_priority, &claim.non_blocking};
  for (size_t i = 0; i < COUNT_OF(terms); i++) terms_substitute(terms[i], 1, instance);
  if (claim.pattern) {
    struct event_pattern *pattern = ARENA_COPY(arena, struct event_pattern, claim.pattern, 1);
    pattern->names = names_at(arena, pattern->names, instance);
    claim.pattern = pattern;
  }
  if (claim.formula) {
    struct ltl *formula = ARENA_COPY(arena, struct ltl, claim.formula, 1);
    formula->names = names_at(arena, formula->names, instance);
    claim.formula = formula;
  }
  return claim;
}

static void search_closed(const struct turn *turn, const struct question *question,
                          struct substitution instance, const term_vec *trace, uint64_t effort,
                          struct answer *answer) {
  struct claim claim = claim_at(turn->arena, question->claim, &instance);
  struct turn share = *turn;
  share.effort = claim.kind == CLAIM_INVARIANT ? effort / INVARIANT_EFFORT_PER_STATE + 1 : effort;
  struct search_options search = turn_search(&share);
  if (claim.kind == CLAIM_INVARIANT) {
    struct invariant invariant = *question->invariant;
    invariant.instance = instance;
    answer->result = invariant_search(turn->arena, claim_prioritised(&claim, claim.process),
                                      &invariant, trace, &search);
  } else {
    answer->result = trace ? check_along(turn->arena, &claim, *trace, &search)
                           : check_claim(turn->arena, &claim, &search);
  }
  /* The user's own limit is no lack of effort. */
  answer->result.out_of_states &= search.most_states == share.effort;
  if (answer->result.counterexample) {
    struct question closed = {.claim = claim, .evaluator = question->evaluator};
    answer->instance = ARENA_COPY(turn->arena, struct question, &closed, 1);
  }
}

struct rereading {
  struct arena *arena;
  const struct question *question;
  const term *values;
  term_vec trace;
};

static void reread(void *data) {
  struct rereading *job = data;
  if (job->question->reread)
    job->question = job->question->reread(job->arena, job->question, job->values, &job->trace);
}

void search_instance(const struct turn *turn, const term *values, const term_vec *trace,
                     uint64_t effort, struct answer *answer) {
  size_t count = turn->question->parameters.count;
  term *parameters = ARENA_ARRAY(turn->scratch, term, count);
  for (size_t i = 0; i < count; i++) parameters[i] = turn->question->parameters.items[i].variable;
  struct substitution instance = {.from = parameters, .to = values, .pair_count = count};
  struct rereading closed = {turn->arena, turn->question, values, trace ? *trace : (term_vec){}};
  struct failure failure;
  *answer = (struct answer){.engine = answer->engine};
  if (failure_catch(reread, &closed, &failure)) {
    search_closed(turn, closed.question, instance, trace ? &closed.trace : nullptr, effort, answer);
  } else {
    check_result_give_up(&answer->result, ARENA_COPY(turn->arena, struct failure, &failure, 1));
  }
  const struct failure *reason = answer->result.reason;
  if (reason && reason->kind == FAILURE_EXHAUSTED) failure_raise(reason);
  if (answer->result.verdict == VERDICT_FAIL || answer->result.verdict == VERDICT_ERROR)
    answer->values = (term_vec){ARENA_COPY(turn->arena, term, values, count), count, count};
}

struct trials {
  struct turn *turn;
  struct answer *answer;
  struct oracle oracle;
  term untried;  /* a condition on the parameters */
  int64_t reach; /* the values tried so far are no larger */
  size_t count, passes;
  VEC(const term *) unfinished; /* more effort may decide them */
  const struct failure *doubt;  /* why some instance stays undecided */
  bool is_over, is_complete;
};

/* That no integer or length among the parameters is beyond `reach`. */
static term within_reach(const struct question *question, int64_t reach) {
  term within = TERM_TRUE, near = set_range(term_small(-reach), term_small(reach));
  VEC_EACH (parameter, &question->parameters) {
    term variable = parameter->variable, domain = term_parameter_domain(variable);
    if (domain == set_integers()) within = logic_and(within, set_member(variable, near));
    if (domain && term_kind(domain) == TERM_BUILTIN && term_number(domain) == BUILTIN_SEQUENCES)
      within = logic_and(within, set_member(sequence_length(variable), near));
  }
  return within;
}

static const term *next_values(struct trials *trials) {
  enum { FARTHEST_REACH = 1 << 20, SLOW_REACH = 8 };
  const struct question *question = trials->turn->question;
  trials->is_complete = oracle_refutes(&trials->oracle, trials->untried);
  if (trials->is_complete || trials->count == MOST_INSTANCES) return nullptr;
  term beyond = logic_and(trials->untried, logic_not(within_reach(question, FARTHEST_REACH)));
  if (trials->count >= MOST_INSTANCES_OF_ENDLESSLY_MANY && !oracle_refutes(&trials->oracle, beyond))
    return nullptr;
  for (;; trials->reach += trials->reach < SLOW_REACH ? 1 : trials->reach) {
    bool is_last = trials->reach > FARTHEST_REACH;
    struct puzzle puzzle = puzzle_new(trials->turn->keep, &trials->oracle, question);
    if (!is_last) puzzle_require(&puzzle, within_reach(question, trials->reach));
    puzzle_require(&puzzle, trials->untried);
    const term *values = puzzle_solve(&puzzle);
    if (values || is_last) return values;
  }
}

static bool is_decided(const struct answer *answer) {
  return answer->result.verdict == VERDICT_FAIL || answer->result.verdict == VERDICT_ERROR;
}

/* False if it wants more effort. */
static bool try_values(struct trials *trials, const term *values) {
  const struct check_result *result = &trials->answer->result;
  struct oracle *oracle = &trials->oracle;
  search_instance(trials->turn, values, nullptr, oracle->effort / 2 + 1, trials->answer);
  uint64_t spent = result->counts.states + INSTANCE_EFFORT;
  oracle->effort -= spent < oracle->effort ? spent : oracle->effort;
  trials->passes += result->verdict == VERDICT_PASS;
  if (result->verdict == VERDICT_UNKNOWN && !result->out_of_states) trials->doubt = result->reason;
  return !result->out_of_states;
}

static void try_instances(void *data) {
  struct trials *trials = data;
  const struct question *question = trials->turn->question;
  size_t kept = 0;
  VEC_EACH (values, &trials->unfinished)
    if (!is_decided(trials->answer) && !try_values(trials, *values))
      trials->unfinished.items[kept++] = *values;
  trials->unfinished.count = kept;
  while (!trials->is_over && !is_decided(trials->answer)) {
    const term *values = next_values(trials);
    trials->is_over = !values;
    if (!values) return;
    trials->untried = logic_and(trials->untried, logic_not(parameters_are(question, values)));
    trials->count++;
    if (!try_values(trials, values)) VEC_PUSH(trials->turn->keep, &trials->unfinished, values);
  }
}

static void decide_by_instances(struct turn *turn, struct answer *answer) {
  struct trials *trials = turn->memory;
  if (!trials) {
    turn->memory = trials = ARENA_NEW(turn->keep, struct trials);
    trials->oracle.arena = turn->keep;
    trials->untried = turn->question->assumption ? turn->question->assumption : TERM_TRUE;
  }
  trials->turn = turn;
  trials->answer = answer;
  oracle_run(&trials->oracle, turn->effort, try_instances, trials);
  if (is_decided(answer)) return;
  if (trials->is_complete && trials->passes == trials->count) {
    answer->result = (struct check_result){.verdict = VERDICT_PASS};
    answer->proof = arena_format(
        turn->arena, "each of the %zu cases of the parameters was searched", trials->count);
    return;
  }
  bool is_final = (trials->is_over && trials->unfinished.count == 0) ||
                  (!trials->is_complete && turn->effort > MOST_EFFORT_WITHOUT_END);
  (is_final ? turn_give_up : turn_run_out)(
      turn, answer, "it holds in %zu small case%s of the parameters, but there are more%s%s",
      trials->passes, plural(trials->passes), trials->doubt ? "; in one, " : "",
      trials->doubt ? trials->doubt->cause.message : "");
}

static void decide(struct turn *turn, struct answer *answer) {
  if (turn->question->parameters.count > 0 || turn->question->assumption == TERM_FALSE)
    decide_by_instances(turn, answer);
  else
    search_instance(turn, nullptr, nullptr, turn->effort, answer);
}

static const char *objection(const struct question *) { return nullptr; }

const struct prover explicit_prover = {objection, decide};
