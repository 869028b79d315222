/* The method is that of Avrunin, "Experiments in Constrained Expression Analysis". */
#include "prove/flow_equations.h"

#include "data/smt.h"

enum { CONTEXT_EFFORT = 6000, EFFORT_PER_SIZE = 12, CHECK_EFFORT = 100 };
/* Z3 counts a step for each entry that a pivot touches, so these steps are unusually short. */
enum { PIVOT_DISCOUNT = 8 };

/* Null for what is not counted. */
struct tally {
  Z3_ast *edges, *links;
  Z3_ast *arrivals, *departures; /* for each state, by edges that are no loops */
};

struct equations {
  struct arena *arena;
  const struct mesh *mesh;
  struct oracle *oracle;
  struct smt *smt;
  Z3_solver solver;
  Z3_model model;
  Z3_ast zero, one;
  struct tally run, cycle;
  Z3_ast *is_at;    /* for each state: the run ends there */
  Z3_ast *is_ready; /* for each port, at the end */
};

static void require(const struct equations *equations, Z3_ast fact) {
  Z3_solver_assert(equations->smt->context, equations->solver, fact);
}

static Z3_ast sum_of(const struct equations *equations, const smt_vec *terms) {
  if (terms->count < 2) return terms->count ? terms->items[0] : equations->zero;
  return smt_keep(equations->smt,
                  Z3_mk_add(equations->smt->context, (unsigned)terms->count, terms->items));
}

static Z3_ast is_positive(const struct equations *equations, Z3_ast count) {
  return smt_at_most(equations->smt, equations->one, count);
}

static Z3_ast any_of(const struct equations *equations, const smt_vec *facts) {
  return facts->count == 1 ? facts->items[0] : smt_any(equations->smt, facts->count, facts->items);
}

static Z3_ast new_count(const struct equations *equations) {
  Z3_ast count = smt_constant(equations->smt);
  require(equations, smt_at_most(equations->smt, equations->zero, count));
  return count;
}

static void push_if_any(const struct equations *equations, smt_vec *terms, Z3_ast item) {
  if (item) VEC_PUSH(equations->arena, terms, item);
}

/* Partners agree: a port's edges are taken as often as its links. */
static void count_port(const struct equations *equations, struct tally *tally, uint32_t port,
                       const bool *is_counted) {
  const struct mesh *mesh = equations->mesh;
  smt_vec links = {};
  number_vec edges = {};
  VEC_EACH (link, &mesh->port_links[port]) push_if_any(equations, &links, tally->links[*link]);
  if (!links.count) return;
  VEC_EACH (edge, &mesh->port_edges[port])
    if (!is_counted || is_counted[*edge]) VEC_PUSH(equations->arena, &edges, *edge);
  Z3_ast total = sum_of(equations, &links);
  if (edges.count == 1) {
    tally->edges[edges.items[0]] = total;
    return;
  }
  smt_vec counts = {};
  VEC_EACH (edge, &edges)
    VEC_PUSH(equations->arena, &counts, tally->edges[*edge] = new_count(equations));
  require(equations, smt_equal(equations->smt, sum_of(equations, &counts), total));
}

/* Of a run, or if there are `circuits` of a cycle among them. */
static struct tally tally_new(const struct equations *equations, const struct circuits *circuits) {
  const struct mesh *mesh = equations->mesh;
  struct arena *arena = equations->arena;
  struct tally tally = {ARENA_ARRAY(arena, Z3_ast, mesh->edges.count),
                        ARENA_ARRAY(arena, Z3_ast, mesh->links.count),
                        ARENA_ARRAY(arena, Z3_ast, mesh->states.count),
                        ARENA_ARRAY(arena, Z3_ast, mesh->states.count)};
  for (size_t i = 0; i < mesh->links.count; i++)
    if (circuits ? circuits->links[i] : mesh->links.items[i].role == ROLE_STEP)
      tally.links[i] = new_count(equations);
  for (uint32_t port = 0; port < mesh->port_parts.count; port++)
    count_port(equations, &tally, port, circuits ? circuits->edges : nullptr);
  smt_vec *arriving = ARENA_ARRAY(arena, smt_vec, mesh->states.count);
  smt_vec *departing = ARENA_ARRAY(arena, smt_vec, mesh->states.count);
  for (size_t i = 0; i < mesh->edges.count; i++) {
    struct edge edge = mesh->edges.items[i];
    if (edge.from == edge.to) continue;
    push_if_any(equations, &arriving[edge.to], tally.edges[i]);
    push_if_any(equations, &departing[edge.from], tally.edges[i]);
  }
  for (uint32_t state = 0; state < mesh->states.count; state++) {
    if (!circuits && mesh_is_start(mesh, state)) VEC_PUSH(arena, &arriving[state], equations->one);
    tally.arrivals[state] = sum_of(equations, &arriving[state]);
    tally.departures[state] = sum_of(equations, &departing[state]);
  }
  return tally;
}

/* A part leaves each state as often as it enters it, but for the one where it ends. */
static void conserve_flow(struct equations *equations) {
  const struct mesh *mesh = equations->mesh;
  struct smt *smt = equations->smt;
  equations->is_at = ARENA_ARRAY(equations->arena, Z3_ast, mesh->states.count);
  for (size_t state = 0; state < mesh->states.count; state++) {
    Z3_ast flows[] = {equations->run.arrivals[state], equations->run.departures[state]};
    Z3_ast rest = smt_keep(smt, Z3_mk_sub(smt->context, 2, flows));
    require(equations, smt_at_most(smt, equations->zero, rest));
    equations->is_at[state] = is_positive(equations, rest);
  }
  /* It follows, but only by arithmetic. */
  VEC_EACH (part, &mesh->parts)
    require(equations, smt_any(smt, part->count, equations->is_at + part->first));
}

static Z3_ast is_ready(const struct equations *equations, uint32_t port) {
  if (equations->is_ready[port]) return equations->is_ready[port];
  smt_vec places = {};
  VEC_EACH (edge, &equations->mesh->port_edges[port])
    VEC_PUSH(equations->arena, &places, equations->is_at[equations->mesh->edges.items[*edge].from]);
  return equations->is_ready[port] = any_of(equations, &places);
}

static Z3_ast is_enabled(const struct equations *equations, const struct link *link) {
  smt_vec facts = {};
  EACH_PORT (port, link) VEC_PUSH(equations->arena, &facts, is_ready(equations, *port));
  if (link->condition)
    VEC_PUSH(equations->arena, &facts, smt_condition(equations->smt, link->condition));
  return smt_all(equations->smt, facts.count, facts.items);
}

static void define_counters(const struct equations *equations) {
  const struct mesh *mesh = equations->mesh;
  for (size_t counter = 0; counter < mesh->counters.count; counter++) {
    smt_vec counts = {};
    for (size_t i = 0; i < mesh->links.count; i++) {
      term weight = link_weight(mesh, &mesh->links.items[i], counter);
      if (weight == term_small(0)) continue;
      Z3_ast factors[] = {smt_value(equations->smt, weight), equations->run.links[i]};
      VEC_PUSH(equations->arena, &counts,
               smt_keep(equations->smt, Z3_mk_mul(equations->smt->context, 2, factors)));
    }
    require(equations, smt_equal(equations->smt, smt_value(equations->smt, term_variable(counter)),
                                 sum_of(equations, &counts)));
  }
}

/* From each event to the condition that a step can show it. */
static struct map offers_of(const struct equations *equations) {
  struct map offers = {.arena = equations->arena};
  VEC_EACH (link, &equations->mesh->links) {
    if (link->role != ROLE_STEP) continue;
    Z3_ast ways[] = {is_enabled(equations, link), map_get(&offers, link->event)};
    map_put(&offers, link->event, ways[1] ? smt_any(equations->smt, 2, ways) : ways[0]);
  }
  return offers;
}

static Z3_ast is_breached(const struct equations *equations, const struct link *link,
                          const struct map *offers) {
  struct smt *smt = equations->smt;
  smt_vec facts = {};
  VEC_PUSH(equations->arena, &facts, is_enabled(equations, link));
  VEC_EACH (acceptance, &link->acceptances) {
    smt_vec offered = {};
    for (size_t i = 0; i < term_count(*acceptance); i++) {
      Z3_ast offer = map_get(offers, term_kid(*acceptance, i));
      VEC_PUSH(equations->arena, &offered, offer ? offer : smt_any(smt, 0, nullptr));
    }
    VEC_PUSH(equations->arena, &facts, smt_not(smt, smt_all(smt, offered.count, offered.items)));
  }
  return smt_all(smt, facts.count, facts.items);
}

static void require_link(const struct equations *equations, enum role role) {
  struct map offers = role == ROLE_REFUSAL ? offers_of(equations) : (struct map){};
  smt_vec cases = {};
  VEC_EACH (link, &equations->mesh->links)
    if (link->role == role)
      VEC_PUSH(equations->arena, &cases, is_breached(equations, link, &offers));
  require(equations, any_of(equations, &cases));
  define_counters(equations);
  VEC_EACH (axiom, &equations->smt->axioms) require(equations, *axiom);
}

static void require_rest(const struct equations *equations, struct goal goal) {
  VEC_EACH (link, &equations->mesh->links)
    if (goal_excludes(goal, link))
      require(equations, smt_not(equations->smt, is_enabled(equations, link)));
}

static void push_edges_from(const struct equations *equations, const struct tally *tally,
                            uint32_t state, smt_vec *out) {
  for (size_t i = equations->mesh->starts[state]; i < equations->mesh->starts[state + 1]; i++)
    push_if_any(equations, out, tally->edges[i]);
}

/* A part that moves in the cycle does so from where the run has left it. */
static void anchor_cycle(const struct equations *equations, struct part part) {
  struct smt *smt = equations->smt;
  smt_vec all = {};
  for (uint32_t state = part.first; state < part.first + part.count; state++)
    push_edges_from(equations, &equations->cycle, state, &all);
  if (!all.count) return;
  Z3_ast moves = is_positive(equations, sum_of(equations, &all));
  for (uint32_t state = part.first; state < part.first + part.count; state++) {
    smt_vec own = {};
    push_edges_from(equations, &equations->cycle, state, &own);
    Z3_ast leaves = is_positive(equations, sum_of(equations, &own));
    require(equations, smt_implies(smt, moves, smt_implies(smt, equations->is_at[state], leaves)));
  }
}

static void require_cycle(struct equations *equations, const struct circuits *circuits) {
  const struct mesh *mesh = equations->mesh;
  struct tally cycle = equations->cycle = tally_new(equations, circuits);
  for (size_t state = 0; state < mesh->states.count; state++)
    require(equations, smt_equal(equations->smt, cycle.arrivals[state], cycle.departures[state]));
  smt_vec counts = {};
  for (size_t i = 0; i < mesh->links.count; i++) push_if_any(equations, &counts, cycle.links[i]);
  require(equations, is_positive(equations, sum_of(equations, &counts)));
  VEC_EACH (part, &mesh->parts) anchor_cycle(equations, *part);
}

struct equations *equations_new(struct arena *arena, const struct mesh *mesh, struct goal goal,
                                const struct circuits *circuits, struct oracle *oracle) {
  oracle_spend(oracle, CONTEXT_EFFORT + EFFORT_PER_SIZE * mesh_size(mesh));
  struct smt *smt = smt_new(arena, smt_context_new(arena));
  struct equations *equations = ARENA_NEW(arena, struct equations);
  *equations = (struct equations){.arena = arena,
                                  .mesh = mesh,
                                  .oracle = oracle,
                                  .smt = smt,
                                  .zero = smt_number(smt, 0),
                                  .one = smt_number(smt, 1),
                                  .is_ready = ARENA_ARRAY(arena, Z3_ast, mesh->port_parts.count)};
  equations->solver = solver_keep(smt, Z3_mk_simple_solver(smt->context));
  smt_limit(smt, equations->solver, 0);
  equations->run = tally_new(equations, nullptr);
  conserve_flow(equations);
  require_rest(equations, goal);
  if (goal.kind == GOAL_LINK) require_link(equations, goal.role);
  if (goal.kind == GOAL_DIVERGENCE) require_cycle(equations, circuits);
  return equations;
}

void equations_add_cut(struct equations *equations, const struct cut *cut) {
  const struct mesh *mesh = equations->mesh;
  smt_vec inside = {};
  if (cut->kind != CUT_ISLAND) {
    if (cut->kind == CUT_PAIR)
      VEC_PUSH(equations->arena, &inside, smt_not(equations->smt, equations->is_at[cut->premise]));
    VEC_EACH (state, &cut->states) VEC_PUSH(equations->arena, &inside, equations->is_at[*state]);
    require(equations, any_of(equations, &inside));
    return;
  }
  smt_vec entering = {};
  number_vec entrances = island_entrances(equations->arena, mesh, cut);
  VEC_EACH (edge, &entrances) push_if_any(equations, &entering, equations->run.edges[*edge]);
  VEC_EACH (state, &cut->states) push_edges_from(equations, &equations->run, *state, &inside);
  require(equations, smt_implies(equations->smt, is_positive(equations, sum_of(equations, &inside)),
                                 is_positive(equations, sum_of(equations, &entering))));
}

static Z3_ast evaluate(const struct equations *equations, Z3_ast formula) {
  Z3_ast value = nullptr;
  Z3_model_eval(equations->smt->context, equations->model, formula, true, &value);
  return smt_keep(equations->smt, value);
}

static uint64_t *read_numbers(const struct equations *equations, struct arena *arena,
                              const Z3_ast *counts, size_t count) {
  uint64_t *numbers = ARENA_ARRAY(arena, uint64_t, count);
  for (size_t i = 0; counts && i < count; i++)
    if (counts[i] && !Z3_get_numeral_uint64(equations->smt->context, evaluate(equations, counts[i]),
                                            &numbers[i]))
      numbers[i] = UINT64_MAX;
  return numbers;
}

static struct counts read_counts(const struct equations *equations, struct arena *arena,
                                 const struct tally *tally) {
  return (struct counts){
      read_numbers(equations, arena, tally->edges, equations->mesh->edges.count),
      read_numbers(equations, arena, tally->links, equations->mesh->links.count)};
}

static const struct solution *read_solution(struct equations *equations, struct arena *arena) {
  const struct mesh *mesh = equations->mesh;
  Z3_context context = equations->smt->context;
  oracle_spend(equations->oracle, 2 * mesh_size(mesh));
  equations->model = model_keep(equations->smt, equations->solver);
  struct solution *solution = ARENA_NEW(arena, struct solution);
  *solution = (struct solution){read_counts(equations, arena, &equations->run),
                                read_counts(equations, arena, &equations->cycle),
                                ARENA_ARRAY(arena, uint32_t, mesh->parts.count)};
  for (uint32_t state = 0; state < mesh->states.count; state++)
    if (Z3_get_bool_value(context, evaluate(equations, equations->is_at[state])) == Z3_L_TRUE)
      solution->ends[mesh->states.items[state].part] = state;
  return solution;
}

struct checking {
  struct equations *equations;
  struct oracle oracle;
  Z3_lbool result;
};

static void check(void *data) {
  struct checking *job = data;
  job->result = oracle_check(&job->oracle, job->equations->smt, job->equations->solver);
  if (job->result == Z3_L_UNDEF)
    fail(FAILURE_LIMIT, (struct span){}, "Z3 cannot solve the equations");
}

Z3_lbool equations_solve(struct equations *equations, struct arena *arena, uint64_t *patience,
                         const struct solution **solution) {
  struct oracle *oracle = equations->oracle;
  oracle_spend(oracle, CHECK_EFFORT);
  uint64_t effort = *patience <= oracle->effort ? *patience : oracle->effort + 1;
  struct checking job = {.equations = equations, .result = Z3_L_UNDEF};
  if (oracle_run(&job.oracle, effort * PIVOT_DISCOUNT, check, &job))
    effort -= (job.oracle.effort + PIVOT_DISCOUNT - 1) / PIVOT_DISCOUNT;
  *patience -= effort;
  if (job.result == Z3_L_FALSE && effort > oracle->effort) return job.result;
  oracle_spend(oracle, effort);
  if (job.result == Z3_L_TRUE) *solution = read_solution(equations, arena);
  return job.result;
}
