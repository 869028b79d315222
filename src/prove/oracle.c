#include "prove/oracle.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/logic.h"
#include "data/solver.h"

#include <glib.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>

enum { QUESTION_EFFORT = 40, SAMPLE_EFFORT = 200, SAMPLE_STEPS = 200000, LARGEST_PAID_FOR = 2000 };

bool oracle_try(struct oracle *oracle, uint64_t effort, void (*work)(void *), void *data,
                struct failure *failure) {
  oracle->effort = effort;
  oracle->is_spent = false;
  return failure_try(work, data, failure);
}

bool oracle_run(struct oracle *oracle, uint64_t effort, void (*work)(void *), void *data) {
  struct failure failure;
  if (oracle_try(oracle, effort, work, data, &failure)) return true;
  if (!oracle->is_spent) failure_raise(&failure);
  return false;
}

void oracle_spend(struct oracle *oracle, uint64_t effort) {
  budget_poll();
  oracle->is_spent = effort > oracle->effort;
  if (oracle->is_spent) fail(FAILURE_LIMIT, (struct span){}, "the share of effort is spent");
  oracle->effort -= effort;
}

/* A size counts shared subterms each time, so a huge one overstates the work. */
static uint64_t price_of(term condition) {
  return term_size(condition) < LARGEST_PAID_FOR ? term_size(condition) : LARGEST_PAID_FOR;
}

/* The answer is in hand, so it is the next question that finds the effort spent. */
static void pay_for_steps(struct oracle *oracle, uint64_t steps) {
  oracle->effort -= MIN(oracle->effort, steps / SOLVER_STEPS_PER_EFFORT);
}

bool oracle_refutes(struct oracle *oracle, term condition) {
  return oracle_implies(oracle, condition, TERM_FALSE);
}

bool oracle_implies(struct oracle *oracle, term given, term condition) {
  if (condition == TERM_TRUE || given == TERM_FALSE || given == condition) return true;
  if (term_is_error(condition)) condition = TERM_FALSE;
  if (condition == TERM_FALSE && !term_is_open(given)) return false;
  oracle_spend(oracle, QUESTION_EFFORT + price_of(given) + price_of(condition));
  uint64_t steps = solver_steps();
  bool is_implied = solver_implies(given, condition);
  pay_for_steps(oracle, solver_steps() - steps);
  return is_implied;
}

struct held {
  Z3_context context;
  Z3_solver solver;
  Z3_model model;
};

static void release(void *data) {
  const struct held *held = data;
  if (held->solver) Z3_solver_dec_ref(held->context, held->solver);
  if (held->model) Z3_model_dec_ref(held->context, held->model);
}

static void hold(struct smt *smt, struct held held) {
  if (!held.solver && !held.model) smt_keep(smt, nullptr);
  if (held.solver) Z3_solver_inc_ref(smt->context, held.solver);
  if (held.model) Z3_model_inc_ref(smt->context, held.model);
  arena_defer(smt->arena, release, ARENA_COPY(smt->arena, struct held, &held, 1));
}

Z3_solver solver_keep(struct smt *smt, Z3_solver made) {
  hold(smt, (struct held){smt->context, made, nullptr});
  return made;
}

Z3_model model_keep(struct smt *smt, Z3_solver solver) {
  Z3_model model = Z3_solver_get_model(smt->context, solver);
  hold(smt, (struct held){smt->context, nullptr, model});
  return model;
}

Z3_context oracle_context(struct oracle *oracle) {
  if (!oracle->context) oracle->context = smt_context_new(oracle->arena);
  return oracle->context;
}

/* Z3 calls nothing back while it works, so a second thread watches the budget. */
struct watch {
  Z3_context context;
  sem_t is_over;
  struct failure failure; /* why it interrupted Z3, if it has */
};

static void poll_budget(void *) {
  budget_poll();
  smt_count_memory();
}

static void *keep_watch(void *data) {
  enum { PAUSE_NANOSECONDS = 10 * 1000 * 1000, SECOND = 1000 * 1000 * 1000 };
  struct watch *watch = data;
  for (;;) {
    struct timespec then;
    clock_gettime(CLOCK_MONOTONIC, &then);
    then.tv_nsec += PAUSE_NANOSECONDS;
    then = (struct timespec){then.tv_sec + then.tv_nsec / SECOND, then.tv_nsec % SECOND};
    if (sem_clockwait(&watch->is_over, CLOCK_MONOTONIC, &then) == 0) return nullptr;
    if (watch->failure.kind != FAILURE_NONE ||
        !failure_catch(poll_budget, nullptr, &watch->failure))
      Z3_interrupt(watch->context);
  }
}

static Z3_lbool check_under_watch(Z3_context context, Z3_solver solver) {
  struct watch watch = {.context = context};
  sem_init(&watch.is_over, 0, 0);
  pthread_t thread;
  bool is_watched = pthread_create(&thread, nullptr, keep_watch, &watch) == 0;
  Z3_lbool result = Z3_solver_check(context, solver);
  sem_post(&watch.is_over);
  if (is_watched) pthread_join(thread, nullptr);
  sem_destroy(&watch.is_over);
  if (watch.failure.kind != FAILURE_NONE) failure_raise(&watch.failure);
  poll_budget(nullptr);
  return result;
}

Z3_lbool oracle_check(struct oracle *oracle, struct smt *smt, Z3_solver solver) {
  uint64_t effort = MIN(oracle->effort + 1, UINT_MAX / SOLVER_STEPS_PER_EFFORT);
  smt_limit(smt, solver, (unsigned)effort * SOLVER_STEPS_PER_EFFORT);
  uint64_t steps = smt_steps(smt->context, solver);
  Z3_lbool result = check_under_watch(smt->context, solver);
  steps = smt_steps(smt->context, solver) - steps;
  if (result == Z3_L_UNDEF)
    oracle_spend(oracle, steps / SOLVER_STEPS_PER_EFFORT);
  else
    pay_for_steps(oracle, steps);
  return result;
}

static void start_z3(struct oracle *oracle) {
  struct smt *smt = smt_new(oracle->arena, oracle_context(oracle));
  oracle->solver = solver_keep(smt, Z3_mk_simple_solver(oracle->context));
  smt_limit(smt, oracle->solver, SAMPLE_STEPS);
}

static term number_in(struct smt *smt, Z3_model model, Z3_ast integer) {
  Z3_ast value = nullptr;
  if (!Z3_model_eval(smt->context, model, integer, true, &value)) return nullptr;
  smt_keep(smt, value);
  if (!Z3_is_numeral_ast(smt->context, value)) return nullptr;
  return int_parse(Z3_get_numeral_string(smt->context, value));
}

enum sampling oracle_sample(struct oracle *oracle, term condition, size_t count,
                            const term *integers, term *values) {
  if (condition == TERM_FALSE) return SAMPLE_NONE;
  if (term_is_error(condition)) return SAMPLE_UNKNOWN;
  oracle_spend(oracle, SAMPLE_EFFORT + 2 * price_of(condition));
  if (!oracle->solver) start_z3(oracle);
  struct smt *smt = smt_new(arena_new(oracle->arena), oracle->context);
  smt_assume(smt, smt_condition(smt, condition));
  Z3_ast *codes = ARENA_ARRAY(smt->arena, Z3_ast, count);
  for (size_t i = 0; i < count; i++) codes[i] = smt_value(smt, integers[i]);
  Z3_solver_reset(oracle->context, oracle->solver);
  VEC_EACH (axiom, &smt->axioms) Z3_solver_assert(oracle->context, oracle->solver, *axiom);
  Z3_lbool outcome = Z3_solver_check(oracle->context, oracle->solver);
  Z3_model model = outcome == Z3_L_TRUE ? model_keep(smt, oracle->solver) : nullptr;
  bool is_read = model != nullptr;
  for (size_t i = 0; is_read && i < count; i++) {
    values[i] = number_in(smt, model, codes[i]);
    is_read = values[i] != nullptr;
  }
  arena_free(smt->arena);
  if (outcome == Z3_L_UNDEF) oracle_spend(oracle, SAMPLE_STEPS / 4);
  return is_read ? SAMPLE_FOUND : outcome == Z3_L_FALSE ? SAMPLE_NONE : SAMPLE_UNKNOWN;
}
