#include "prove/horn.h"

#include "base/isolation.h"
#include "prove/read_back.h"
#include "prove/traits.h"

#include <inttypes.h>

enum { START_EFFORT = 5000, CLAUSE_EFFORT = 150 };

struct system {
  const struct graph *graph;
  struct oracle *oracle;
  struct smt *smt;
  const trait_vec *traits;
  Z3_func_decl *predicates;
  Z3_sort boolean;
};

static Z3_sort sort_of(const struct system *system, const struct trait *trait) {
  return trait->is_test ? system->boolean : system->smt->integer;
}

static Z3_func_decl predicate_of(const struct system *system, const trait_vec *traits) {
  struct smt *smt = system->smt;
  Z3_sort *sorts = ARENA_ARRAY(smt->arena, Z3_sort, traits->count);
  for (size_t i = 0; i < traits->count; i++) sorts[i] = sort_of(system, &traits->items[i]);
  Z3_func_decl predicate =
      Z3_mk_fresh_func_decl(smt->context, "at", (unsigned)traits->count, sorts, system->boolean);
  smt_keep(smt, Z3_func_decl_to_ast(smt->context, predicate));
  return predicate;
}

static Z3_ast applied(const struct system *system, uint32_t state, const Z3_ast *arguments) {
  return smt_keep(system->smt, Z3_mk_app(system->smt->context, system->predicates[state],
                                         (unsigned)system->traits[state].count, arguments));
}

/* The solver makes no headway with products, so each is an integer of its own. */
static bool hide_product(term t, void *data) {
  struct smt *smt = data;
  enum term_kind kind = term_kind(t);
  bool multiplies = kind == TERM_PRODUCT || kind == TERM_QUOTIENT || kind == TERM_REMAINDER;
  if (multiplies && !term_is_linear_step(t) && !map_get(&smt->values, t))
    map_put(&smt->values, t, smt_constant(smt));
  return false;
}

static Z3_ast formula_of(struct smt *smt, term t, bool is_test) {
  term_search(t, TERM_IS_OPEN, hide_product, smt);
  return (is_test ? smt_condition : smt_value)(smt, t);
}

/* That the passage's source, or its target, is reached. */
static Z3_ast end_of(const struct system *system, struct passage passage, bool is_target) {
  uint32_t state = is_target ? passage.move->to : passage.from;
  const trait_vec *traits = &system->traits[state];
  Z3_ast *arguments = ARENA_ARRAY(system->smt->arena, Z3_ast, traits->count);
  for (size_t i = 0; i < traits->count; i++) {
    term value = traits->items[i].value;
    if (is_target) value = passage_pull(system->graph, passage, value);
    arguments[i] = formula_of(system->smt, value, traits->items[i].is_test);
  }
  return applied(system, state, arguments);
}

static Z3_ast clause_of(const struct system *system, struct passage passage) {
  struct smt *smt = system->smt;
  smt_restart(smt);
  bool is_alarm = state_is_alarm(&system->graph->states.items[passage.move->to]);
  Z3_ast head = is_alarm ? smt_any(smt, 0, nullptr) : end_of(system, passage, true);
  if (passage.from != GRAPH_START) smt_assume(smt, end_of(system, passage, false));
  smt_assume(smt, formula_of(smt, passage_given(system->graph, passage), true));
  Z3_ast clause = smt_implies(smt, smt_all(smt, smt->axioms.count, smt->axioms.items), head);
  unsigned count = (unsigned)smt->constants.count;
  if (count == 0) return clause;
  Z3_app *bound = ARENA_ARRAY(smt->arena, Z3_app, count);
  for (size_t i = 0; i < count; i++) bound[i] = Z3_to_app(smt->context, smt->constants.items[i]);
  return smt_keep(smt, Z3_mk_forall_const(smt->context, 0, count, bound, 0, nullptr, clause));
}

/* The constants that stand for a state's traits, named so that text can mention them. */
static Z3_ast *arguments_of(const struct system *system, uint32_t state) {
  struct smt *smt = system->smt;
  const trait_vec *traits = &system->traits[state];
  Z3_ast *arguments = ARENA_ARRAY(smt->arena, Z3_ast, traits->count);
  for (size_t i = 0; i < traits->count; i++) {
    const char *name = arena_format(smt->arena, "trait_%" PRIu32 "_%zu", state, i);
    arguments[i] = smt_keep(smt, Z3_mk_const(smt->context, Z3_mk_string_symbol(smt->context, name),
                                             sort_of(system, &traits->items[i])));
  }
  return arguments;
}

/* As one assertion of SMT-LIB. */
static void write_invariant(const struct system *system, Z3_model model, uint32_t state,
                            struct text *out) {
  struct smt *smt = system->smt;
  const Z3_ast *arguments = arguments_of(system, state);
  for (size_t i = 0; i < system->traits[state].count; i++)
    text_format(out, "(declare-const %s %s)", Z3_ast_to_string(smt->context, arguments[i]),
                system->traits[state].items[i].is_test ? "Bool" : "Int");
  Z3_ast formula = smt_all(smt, 0, nullptr);
  if (Z3_model_has_interp(smt->context, model, system->predicates[state]))
    Z3_model_eval(smt->context, model, applied(system, state, arguments), false, &formula);
  text_format(out, "(assert %s)", Z3_ast_to_string(smt->context, smt_keep(smt, formula)));
}

static void read_invariants(const struct system *system, const char *text,
                            struct guesses *guesses) {
  struct smt *smt = system->smt;
  Z3_context context = smt->context;
  size_t count = system->graph->states.count;
  smt_vec formulas = {};
  VEC_RESERVE(smt->arena, &formulas, count);
  VEC_RESERVE(smt->arena, &smt->kept, smt->kept.count + count);
  Z3_ast_vector parsed =
      Z3_parse_smtlib2_string(context, text, 0, nullptr, nullptr, 0, nullptr, nullptr);
  if (!parsed) return;
  Z3_ast_vector_inc_ref(context, parsed);
  for (unsigned i = 0; Z3_ast_vector_size(context, parsed) == count && i < count; i++)
    VEC_PUSH(smt->arena, &formulas, smt_keep(smt, Z3_ast_vector_get(context, parsed, i)));
  Z3_ast_vector_dec_ref(context, parsed);
  struct map meanings = {.arena = smt->arena};
  for (uint32_t state = 0; state < formulas.count; state++) {
    const Z3_ast *arguments = arguments_of(system, state);
    for (size_t i = 0; i < system->traits[state].count; i++)
      map_put(&meanings, arguments[i], system->traits[state].items[i].value);
    term invariant = formula_read_back(smt, formulas.items[state], &meanings);
    if (invariant) guesses_add(guesses, state, invariant);
  }
}

static Z3_solver horn_solver(struct smt *smt) {
  /* A predicate that is optimised away gets an invariant with quantifiers. */
  static const char *const unwanted[] = {"xform.inline_eager", "xform.inline_linear", "xform.slice",
                                         "xform.subsumption_checker", "xform.compress_unbound"};
  Z3_context context = smt->context;
  Z3_solver solver =
      solver_keep(smt, Z3_mk_solver_for_logic(context, Z3_mk_string_symbol(context, "HORN")));
  smt_limit(smt, solver, 0);
  Z3_params params = smt_parameters(smt);
  for (size_t i = 0; i < COUNT_OF(unwanted); i++)
    Z3_params_set_bool(context, params, Z3_mk_string_symbol(context, unwanted[i]), false);
  Z3_params_set_symbol(context, params, Z3_mk_string_symbol(context, "engine"),
                       Z3_mk_string_symbol(context, "spacer"));
  Z3_solver_set_params(context, solver, params);
  return solver;
}

static void solve(void *data, struct text *out) {
  const struct system *system = data;
  struct smt *smt = system->smt;
  size_t count = system->graph->states.count;
  for (size_t state = 0; state < count; state++)
    system->predicates[state] = predicate_of(system, &system->traits[state]);
  Z3_solver solver = horn_solver(smt);
  passage_vec passages = graph_passages(smt->arena, system->graph);
  VEC_EACH (passage, &passages) Z3_solver_assert(smt->context, solver, clause_of(system, *passage));
  if (oracle_check(system->oracle, smt, solver) != Z3_L_TRUE) return;
  Z3_model model = model_keep(smt, solver);
  for (uint32_t state = 0; state < count; state++) write_invariant(system, model, state, out);
}

void guess_by_horn_clauses(struct guesses *guesses, const struct graph *graph,
                           struct oracle *oracle) {
  struct arena *arena = guesses->arena;
  oracle_spend(oracle, START_EFFORT + CLAUSE_EFFORT * graph_transition_count(graph));
  struct system system = {.graph = graph,
                          .oracle = oracle,
                          .traits = traits_of(arena, graph, oracle),
                          .smt = smt_new(arena, oracle_context(oracle)),
                          .predicates = ARENA_ARRAY(arena, Z3_func_decl, graph->states.count)};
  struct smt *smt = system.smt;
  smt->without_functions = true;
  system.boolean = Z3_mk_bool_sort(smt->context);
  smt_keep(smt, Z3_sort_to_ast(smt->context, system.boolean));
  /* This solver aborts if it happens to meet its limit inside a destructor. */
  struct text invariants = {.arena = arena};
  if (isolation_run(solve, &system, &invariants) != ISOLATION_FINISHED)
    oracle_spend(oracle, UINT64_MAX);
  else if (invariants.length > 0)
    read_invariants(&system, text_string(&invariants), guesses);
}
