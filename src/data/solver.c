#include "data/solver.h"

#include "base/budget.h"
#include "base/forest.h"
#include "data/arithmetic.h"
#include "data/junction.h"
#include "data/logic.h"
#include "data/polynomial.h"
#include "data/smt.h"
#include "data/substitute.h"
#include "data/witness.h"

enum {
  EFFORT = 200000,
  MOST_ELIMINATED = 16,     /* variables, for each query */
  LARGEST_SIMPLIFIED = 400, /* a larger condition is only tested as a whole */
};

static struct {
  Z3_context context;
  Z3_solver solver;
  uint64_t steps;
  bool has_worked; /* since they were counted */
} z3;

static void drop_solver(void *) {
  Z3_solver_dec_ref(z3.context, z3.solver);
  z3 = (typeof(z3)){};
}

static void start_z3(struct arena *scratch) {
  z3.context = smt_context_new(term_store_arena());
  z3.solver = Z3_mk_simple_solver(z3.context);
  Z3_solver_inc_ref(z3.context, z3.solver);
  arena_defer(term_store_arena(), drop_solver, nullptr);
  smt_limit(smt_new(scratch, z3.context), z3.solver, EFFORT);
}

static bool z3_refutes(struct arena *scratch, term condition) {
  if (!z3.solver) start_z3(scratch);
  struct smt *smt = smt_new(scratch, z3.context);
  smt_assume(smt, smt_condition(smt, condition));
  Z3_solver_push(z3.context, z3.solver);
  smt_require_success(smt);
  VEC_EACH (axiom, &smt->axioms) Z3_solver_assert(z3.context, z3.solver, *axiom);
  Z3_lbool outcome = Z3_solver_check(z3.context, z3.solver);
  Z3_solver_pop(z3.context, z3.solver, 1);
  /* Nothing of this question may stay behind, even if Z3 broke off in the middle of it. */
  if (outcome == Z3_L_UNDEF || Z3_get_error_code(z3.context) != Z3_OK)
    Z3_solver_reset(z3.context, z3.solver);
  z3.has_worked = true;
  smt_count_memory();
  return outcome == Z3_L_FALSE;
}

uint64_t solver_steps(void) {
  if (z3.has_worked) z3.steps = smt_steps(z3.context, z3.solver);
  z3.has_worked = false;
  return z3.steps;
}

/* The greatest value of `sign * polynomial` that the bounds on its factors allow, or null. */
static term greatest(const struct facts *facts, term polynomial, term sign) {
  term total = number_multiply(sign, polynomial_constant(polynomial));
  for (size_t i = 0; i < polynomial_length(polynomial); i++) {
    term coefficient = number_multiply(sign, polynomial_coefficient(polynomial, i));
    const struct knowledge *known = map_get(&facts->by_subject, polynomial_factor(polynomial, i));
    term end = !known ? nullptr : number_sign(coefficient) > 0 ? known->high : known->low;
    if (!end) return nullptr;
    total = number_add(total, number_multiply(coefficient, end));
  }
  return total;
}

static bool is_out_of_reach(const struct facts *facts, term atom) {
  if (term_kind(atom) != TERM_NONNEGATIVE && term_kind(atom) != TERM_ZERO) return false;
  term most = greatest(facts, term_kid(atom, 0), NUMBER_ONE);
  if (most && number_sign(most) < 0) return true;
  most =
      term_kind(atom) == TERM_ZERO ? greatest(facts, term_kid(atom, 0), NUMBER_MINUS_ONE) : nullptr;
  return most && number_sign(most) < 0;
}

/* With a variable that an equation fixes replaced by its value. Null if there is none. */
static term eliminate_variable(struct arena *scratch, term condition) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&condition, &count);
  for (size_t i = 0; i < count; i++) {
    if (is_junction(conjuncts[i]) || term_kind(conjuncts[i]) == TERM_NONNEGATIVE) continue;
    term_vec variables = {};
    term_collect_variables(scratch, conjuncts[i], TERM_IS_OPEN & ~TERM_HAS_BOUND, &variables);
    VEC_EACH (variable, &variables) {
      term value = logic_solve(conjuncts[i], *variable);
      if (value && !term_has(value, TERM_CAN_FAIL))
        return term_replace(condition, *variable, value);
    }
  }
  return nullptr;
}

static bool refutes_connected(struct arena *scratch, term condition) {
  for (int round = 0; round < MOST_ELIMINATED; round++) {
    term simpler = eliminate_variable(scratch, condition);
    if (!simpler) break;
    condition = simpler;
  }
  if (!term_is_open(condition) || term_is_error(condition)) return condition == TERM_FALSE;
  struct facts facts = facts_new(scratch);
  size_t count;
  const term *conjuncts = logic_conjuncts(&condition, &count);
  for (size_t i = 0; i < count; i++)
    if (!facts_assume(&facts, conjuncts[i], true)) return true;
  for (size_t i = 0; i < count; i++)
    if (is_out_of_reach(&facts, conjuncts[i])) return true;
  return !witness_is_found(&facts, condition) && z3_refutes(scratch, condition);
}

/* Groups of conditions that share variables, as a forest in which a group's first is its root. */
struct grouping {
  struct map first_user;
  size_t *parents;
  size_t current;
};

static bool join_users(term t, void *data) {
  struct grouping *grouping = data;
  if (term_count(t) > 0) return false;
  term user = map_get(&grouping->first_user, t);
  if (user)
    forest_join(grouping->parents, (size_t)term_small_value(user), grouping->current);
  else
    map_put(&grouping->first_user, t, term_small((int64_t)grouping->current));
  return false;
}

/* The conjuncts of `condition` in groups that share no variable, some of them empty. The first
 * holds those that are linked to `seed`. */
static term_vec *groups_of(struct arena *scratch, term seed, term condition, size_t *group_count) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&condition, &count);
  *group_count = count + 1;
  struct grouping grouping = {{.arena = scratch}, forest_new(scratch, count + 1), 0};
  for (size_t i = 0; i <= count; i++) {
    grouping.current = i;
    term_search(i ? conjuncts[i - 1] : seed, TERM_IS_OPEN, join_users, &grouping);
  }
  term_vec *groups = ARENA_ARRAY(scratch, term_vec, count + 1);
  for (size_t i = 0; i < count; i++) {
    term_vec *group = &groups[forest_root(grouping.parents, i + 1)];
    VEC_PUSH(scratch, group, conjuncts[i]);
  }
  return groups;
}

struct query {
  struct arena *scratch;
  term condition;
  bool refuted;
};

static void decide(void *data) {
  struct query *query = data;
  size_t count;
  term_vec *groups = groups_of(query->scratch, TERM_TRUE, query->condition, &count);
  for (size_t i = 1; i < count && !query->refuted; i++) {
    if (groups[i].count == count - 1)
      query->refuted = refutes_connected(query->scratch, query->condition);
    else
      query->refuted = solver_refutes(logic_all(groups[i].count, groups[i].items));
  }
}

bool solver_refutes(term condition) {
  if (!term_is_open(condition) || term_is_error(condition)) return condition == TERM_FALSE;
  term known = map_get(store_cache(CACHE_REFUTATION), condition);
  if (known) return known == TERM_TRUE;
  budget_descend((struct span){});
  /* The values that are tried may take a call past a limit that the script never reaches. */
  struct query query = {arena_new(term_store_arena()), condition, false};
  struct failure failure;
  bool finished = failure_catch(decide, &query, &failure);
  arena_free(query.scratch);
  if (!finished && failure.kind == FAILURE_EXHAUSTED) failure_raise(&failure);
  map_put(store_cache(CACHE_REFUTATION), condition, term_bool(query.refuted));
  return query.refuted;
}

static term relevant_part(term given, term condition) {
  if (term_kind(given) != TERM_AND) return given;
  struct arena *scratch = arena_new(term_store_arena());
  size_t count;
  const term_vec *linked = groups_of(scratch, condition, given, &count);
  if (linked->count < term_count(given)) given = logic_all(linked->count, linked->items);
  arena_free(scratch);
  return given;
}

bool solver_implies(term given, term condition) {
  if (condition == TERM_TRUE || given == TERM_FALSE) return true;
  if (condition == TERM_FALSE) return solver_refutes(given);
  if (solver_refutes(logic_and(relevant_part(given, condition), logic_not(condition)))) return true;
  return solver_refutes(given);
}

static term simplify(term given, term condition);

/* An operand is simplified by those before it, and by the later ones that cannot fail. */
static term simplify_operands(term given, term junction) {
  enum term_kind kind = term_kind(junction);
  struct term_list operands, known;
  list_start(&operands);
  list_start(&known);
  for (size_t i = 0; i < term_count(junction); i++) list_push(&operands, term_kid(junction, i));
  for (size_t i = operands.count; i-- > 0;) {
    known.count = 0;
    list_push(&known, given);
    for (size_t j = 0; j < operands.count; j++) {
      term other = operands.items[j];
      if (j < i || (j > i && !term_has(term_kid(junction, j), TERM_CAN_FAIL)))
        list_push(&known, kind == TERM_AND ? other : logic_not(other));
    }
    operands.items[i] = simplify(logic_all(known.count, known.items), operands.items[i]);
  }
  list_finish(&known, nullptr);
  return list_finish(&operands, junction_of(kind, operands.count, operands.items));
}

static term simplify(term given, term condition) {
  if (!term_is_open(condition) || term_is_error(condition)) return condition;
  given = relevant_part(given, condition);
  if (solver_refutes(logic_and(given, condition))) return TERM_FALSE;
  if (solver_refutes(logic_and(given, logic_not(condition)))) return TERM_TRUE;
  if (!is_junction(condition) || term_size(condition) > LARGEST_SIMPLIFIED) return condition;
  term simpler = simplify_operands(given, condition);
  return term_size(simpler) <= term_size(condition) ? simpler : condition;
}

term solver_simplify(term given, term condition) {
  term simpler = map_get2(store_cache(CACHE_SIMPLER), given, condition);
  if (simpler) return simpler;
  simpler = solver_refutes(given) ? TERM_FALSE : simplify(given, condition);
  map_put2(store_cache(CACHE_SIMPLER), given, condition, simpler);
  return simpler;
}
