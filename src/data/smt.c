/* Z3's objects, owned by arenas. */
#include "data/smt.h"

#include "base/budget.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_OUT_OF_MEMORY = 3, FORMULAS_PER_COUNT = 1024 };

/* A call that fails returns null, which `smt_keep` reports. But one that runs out of memory may be
 * left half done, such as a push, and no later answer could be trusted. */
static void on_error(Z3_context, Z3_error_code code) {
  if (code != Z3_MEMOUT_FAIL) return;
  fputs("symcsp: error: out of memory inside Z3\n", stderr);
  _Exit(EXIT_OUT_OF_MEMORY);
}

void smt_count_memory(void) {
  budget_set_foreign(Z3_get_estimated_alloc_size());
  budget_check_memory();
}

static void delete_context(void *context) {
  Z3_del_context(context);
  budget_set_foreign(Z3_get_estimated_alloc_size());
}

Z3_context smt_context_new(struct arena *arena) {
  Z3_config config = Z3_mk_config();
  Z3_context context = Z3_mk_context_rc(config);
  Z3_del_config(config);
  if (!context) fail(FAILURE_EXHAUSTED, (struct span){}, "out of memory: Z3 cannot start");
  Z3_set_error_handler(context, on_error);
  arena_defer(arena, delete_context, context);
  return context;
}

[[noreturn]] static void fail_in_z3(Z3_context context) {
  fail(FAILURE_LIMIT, (struct span){}, "Z3 cannot go on: %s",
       Z3_get_error_msg(context, Z3_get_error_code(context)));
}

void smt_require_success(struct smt *smt) {
  if (Z3_get_error_code(smt->context) != Z3_OK) fail_in_z3(smt->context);
}

struct held_parameters {
  Z3_context context;
  Z3_params params;
};

static void release_parameters(void *data) {
  struct held_parameters *held = data;
  Z3_params_dec_ref(held->context, held->params);
}

Z3_params smt_parameters(struct smt *smt) {
  struct held_parameters *held = ARENA_NEW(smt->arena, struct held_parameters);
  *held = (struct held_parameters){smt->context, Z3_mk_params(smt->context)};
  Z3_params_inc_ref(smt->context, held->params);
  arena_defer(smt->arena, release_parameters, held);
  return held->params;
}

void smt_limit(struct smt *smt, Z3_solver solver, unsigned effort) {
  /* The default solver of arithmetic does not count its steps on products. */
  enum { SIMPLEX_SOLVER = 2 };
  Z3_context context = smt->context;
  Z3_params params = smt_parameters(smt);
  Z3_params_set_uint(context, params, Z3_mk_string_symbol(context, "rlimit"), effort);
  Z3_params_set_uint(context, params, Z3_mk_string_symbol(context, "arith.solver"), SIMPLEX_SOLVER);
  Z3_params_set_bool(context, params, Z3_mk_string_symbol(context, "ctrl_c"), false);
  Z3_solver_set_params(context, solver, params);
  /* Z3 ignores all the parameters if it refuses one, and would then run without a limit. */
  smt_require_success(smt);
}

uint64_t smt_steps(Z3_context context, Z3_solver solver) {
  Z3_stats statistics = Z3_solver_get_statistics(context, solver);
  if (!statistics) return 0;
  Z3_stats_inc_ref(context, statistics);
  uint64_t steps = 0;
  for (unsigned i = 0; i < Z3_stats_size(context, statistics); i++)
    if (strcmp(Z3_stats_get_key(context, statistics, i), "rlimit count") == 0)
      steps = Z3_stats_is_uint(context, statistics, i)
                  ? Z3_stats_get_uint_value(context, statistics, i)
                  : (uint64_t)Z3_stats_get_double_value(context, statistics, i);
  Z3_stats_dec_ref(context, statistics);
  return steps;
}

static void release_kept(void *data) {
  struct smt *smt = data;
  VEC_EACH (kept, &smt->kept) Z3_dec_ref(smt->context, *kept);
}

struct smt *smt_new(struct arena *arena, Z3_context context) {
  struct smt *smt = ARENA_NEW(arena, struct smt);
  smt->arena = smt->functions.arena = smt->codes.arena = arena;
  smt->context = context;
  smt_restart(smt);
  arena_defer(arena, release_kept, smt);
  smt->integer = Z3_mk_int_sort(context);
  smt_keep(smt, Z3_sort_to_ast(context, smt->integer));
  return smt;
}

void smt_restart(struct smt *smt) {
  smt->values = smt->conditions = smt->applications = (struct map){.arena = smt->arena};
  smt->axioms = smt->constants = (smt_vec){};
}

Z3_ast smt_keep(struct smt *smt, Z3_ast made) {
  if (!made) fail_in_z3(smt->context);
  VEC_PUSH(smt->arena, &smt->kept, made);
  Z3_inc_ref(smt->context, made);
  if (smt->kept.count % FORMULAS_PER_COUNT == 0) smt_count_memory();
  return made;
}

Z3_ast smt_number(struct smt *smt, int64_t value) {
  return smt_keep(smt, Z3_mk_int64(smt->context, value, smt->integer));
}

Z3_ast smt_equal(struct smt *smt, Z3_ast left, Z3_ast right) {
  return smt_keep(smt, Z3_mk_eq(smt->context, left, right));
}

Z3_ast smt_at_most(struct smt *smt, Z3_ast left, Z3_ast right) {
  return smt_keep(smt, Z3_mk_le(smt->context, left, right));
}

Z3_ast smt_not(struct smt *smt, Z3_ast operand) {
  return smt_keep(smt, Z3_mk_not(smt->context, operand));
}

Z3_ast smt_implies(struct smt *smt, Z3_ast left, Z3_ast right) {
  return smt_keep(smt, Z3_mk_implies(smt->context, left, right));
}

Z3_ast smt_if(struct smt *smt, Z3_ast condition, Z3_ast then, Z3_ast otherwise) {
  return smt_keep(smt, Z3_mk_ite(smt->context, condition, then, otherwise));
}

Z3_ast smt_all(struct smt *smt, size_t count, const Z3_ast *operands) {
  Z3_context context = smt->context;
  return smt_keep(smt, count ? Z3_mk_and(context, (unsigned)count, operands) : Z3_mk_true(context));
}

Z3_ast smt_any(struct smt *smt, size_t count, const Z3_ast *operands) {
  Z3_context context = smt->context;
  return smt_keep(smt, count ? Z3_mk_or(context, (unsigned)count, operands) : Z3_mk_false(context));
}

void smt_assume(struct smt *smt, Z3_ast axiom) { VEC_PUSH(smt->arena, &smt->axioms, axiom); }

static Z3_symbol next_symbol(struct smt *smt) {
  return Z3_mk_int_symbol(smt->context, (int)smt->symbol_count++);
}

Z3_ast smt_constant(struct smt *smt) {
  Z3_ast constant = smt_keep(smt, Z3_mk_const(smt->context, next_symbol(smt), smt->integer));
  VEC_PUSH(smt->arena, &smt->constants, constant);
  return constant;
}

static Z3_func_decl function_named(struct smt *smt, term name, size_t count) {
  term arity = term_small((int64_t)count);
  Z3_func_decl function = map_get2(&smt->functions, name, arity);
  if (function) return function;
  Z3_sort *domain = ARENA_ARRAY(smt->arena, Z3_sort, count);
  for (size_t i = 0; i < count; i++) domain[i] = smt->integer;
  function = Z3_mk_func_decl(smt->context, next_symbol(smt), (unsigned)count, domain, smt->integer);
  smt_keep(smt, Z3_func_decl_to_ast(smt->context, function));
  map_put2(&smt->functions, name, arity, function);
  return function;
}

Z3_ast smt_apply(struct smt *smt, term name, size_t count, const Z3_ast *arguments) {
  Z3_func_decl function = function_named(smt, name, count);
  Z3_ast application = smt_keep(smt, Z3_mk_app(smt->context, function, (unsigned)count, arguments));
  if (!smt->without_functions) return application;
  Z3_ast constant = map_get(&smt->applications, application);
  if (constant) return constant;
  constant = smt_constant(smt);
  map_put(&smt->applications, application, constant);
  return constant;
}
