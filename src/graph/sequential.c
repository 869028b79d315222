/* Data stays in variables until a step needs to know it. Then the variable's home becomes static
 * and the graph is built again: what flows there is needed in turn, back to an input, whose values
 * are spelled out. */
#include "graph/sequential.h"

#include "base/budget.h"
#include "data/definedness.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"
#include "data/solver.h"
#include "data/substitute.h"
#include "graph/builder.h"
#include "graph/growth.h"

struct job {
  const struct sequential_options *options;
  struct arena *arena, *parent;
  term process;
  struct semantics *semantics;
  struct map statics, split_parameters;
  bool may_fix_data, has_fixed_data; /* see `fix_data` */
  /* Of the current attempt. */
  struct growth growth;
  struct map skeletons; /* by the identity of their control */
  struct builder *builder;
  struct arena *attempt, *scratch;
  const struct skeleton *source; /* null for the initial arrows */
  bool must_restart;
  struct graph *graph;
};

static term known_of(const struct job *job, const struct label *label) {
  term assumption = job->options->assumption;
  return logic_and(assumption ? assumption : TERM_TRUE, label_facts(label));
}

static void make_static(struct job *job, struct home home, term need) {
  if (!map_get2(&job->statics, home.holder, home.position))
    map_put2(&job->statics, home.holder, home.position, need);
  job->must_restart = true;
}

[[noreturn]] static void refuse(term need, const char *name) {
  struct failure failure;
  error_to_failure(error_renamed(need, term_name(name)), &failure);
  failure_add_note(&failure, (struct span){},
                   "'%s' has infinitely many values; restrict it to a finite set", name);
  failure_raise(&failure);
}

static void arrive(struct job *job, struct move move);

static void spell_choice(struct job *job, const struct move *move, size_t index, term values) {
  for (size_t i = 0; i < term_count(values); i++) {
    struct draft draft = draft_new(job->scratch);
    draft_add(&draft, &move->label, nullptr, 0, nullptr, 0);
    draft_unify(&draft, term_chosen(index), term_kid(values, i));
    struct move instance = *move;
    term error;
    if (!draft_finish(&draft, move->label.event, &instance.target, 1, &instance.label, &error))
      continue;
    if (error) instance.target = error;
    arrive(job, instance);
  }
}

static void split_on_parameter(struct job *job, term parameter, term need) {
  term domain = term_parameter_domain(parameter);
  if (!domain || set_size(domain) == SET_UNCOUNTED || !term_mentions(job->process, parameter) ||
      !map_add(&job->split_parameters, parameter))
    error_raise(error_renamed(need, parameter));
  term values = set_listed(domain), cases = nullptr;
  for (size_t i = term_count(values); i-- > 0;) {
    term process = term_replace(job->process, parameter, term_kid(values, i));
    cases = cases ? term_if(term_equal(parameter, term_kid(values, i)), process, cases) : process;
  }
  if (cases) job->process = cases;
  job->must_restart = true;
}

/* `unknown` is the part of the move's target whose value `need` asks for. */
static void supply(struct job *job, const struct move *move, term unknown, term need) {
  term_vec variables = {}, chosen = {}, parameters = {};
  term_collect_variables(job->scratch, unknown, TERM_HAS_VARIABLE, &variables);
  term_collect_variables(job->scratch, unknown, TERM_HAS_CHOSEN, &chosen);
  term_collect_variables(job->scratch, unknown, TERM_HAS_PARAMETER, &parameters);
  VEC_EACH (variable, &variables)
    make_static(job, job->source->homes.items[term_number(*variable)], need);
  if (variables.count) return;
  if (!chosen.count && parameters.count) {
    split_on_parameter(job, parameters.items[0], need);
    return;
  }
  if (!chosen.count || term_is_error(move->target)) error_raise(need);
  size_t index = (size_t)term_number(chosen.items[0]);
  struct choice choice = move->label.choices[index];
  term values = term_is_open(choice.domain) ? set_envelope(choice.domain) : choice.domain;
  if (!values)
    supply(job, move, choice.domain, need);
  else if (set_size(values) == SET_UNCOUNTED)
    refuse(need, choice.name);
  else
    spell_choice(job, move, index, set_listed(values));
}

/* The values of a growing process may be what bounds it. */
static void fix_data(struct job *job, const struct skeleton *skeleton) {
  for (size_t i = 0; i < skeleton->slots.count; i++) {
    if (!term_has(skeleton->slots.items[i], TERM_HAS_VARIABLE | TERM_HAS_CHOSEN)) continue;
    make_static(job, skeleton->homes.items[i],
                error_needs_value(TERM_TRUE, "how many processes there are"));
    job->has_fixed_data = true;
  }
}

static void remember(struct job *job, term identity, term state) {
  if (map_get(&job->skeletons, identity)) return;
  struct skeleton *kept = ARENA_NEW(job->attempt, struct skeleton);
  *kept = skeleton_of(job->attempt, state, &job->statics);
  map_put(&job->skeletons, identity, kept);
}

static void arrive_at(struct job *job, const struct move *move, struct label label, term state,
                      const struct skeleton *skeleton) {
  struct arrival arrival = {.label = label, .location = move->location, .origin = move->origin};
  term identity = nullptr;
  if (term_is_error(state)) {
    arrival.kind = STATE_ERROR;
    arrival.error = state;
  } else if (process_is(state, PROCESS_DONE)) {
    arrival.kind = STATE_DONE;
  } else {
    identity = process_identity(job->semantics, skeleton->control);
    remember(job, identity, state);
    growth_watch(&job->growth, skeleton, move->origin);
    if (job->growth.recurs && job->may_fix_data) fix_data(job, skeleton);
    arrival.key = &identity;
    arrival.key_bytes = sizeof(term);
    arrival.slots = skeleton->slots.items;
    arrival.slot_count = skeleton->slots.count;
  }
  builder_arrive(job->builder, &arrival);
}

/* The rules have seen to the move itself. This is for what settling its target has evaluated. */
static void arrive_at_fault(struct job *job, const struct move *move, struct label label,
                            term state, const struct skeleton *skeleton) {
  if (!job->options->semantics.shows_faults || term_is_error(state)) return;
  term in_slots = TERM_FALSE;
  VEC_EACH (slot, &skeleton->slots) in_slots = logic_or(in_slots, term_fails(*slot));
  label.guard = logic_or(term_fails(label.guard), logic_and(label.guard, in_slots));
  if (solver_refutes(known_of(job, &label))) return;
  if (label.event == EVENT_TICK) label.event = EVENT_TAU;
  arrive_at(job, move, label, process_fault(process_span(state)), skeleton);
}

static void arrive(struct job *job, struct move move) {
  budget_descend((struct span){});
  outcome_vec outcomes = {};
  process_settle(job->semantics, job->scratch, move.target, &outcomes);
  struct skeleton *skeletons = ARENA_ARRAY(job->scratch, struct skeleton, outcomes.count);
  for (size_t i = 0; i < outcomes.count; i++) {
    struct outcome *outcome = &outcomes.items[i];
    struct label label = move.label;
    label.guard = outcome->guard = logic_and(label.guard, outcome->guard);
    skeletons[i] = skeleton_of(job->scratch, outcome->state, &job->statics);
    bool is_doubtful = outcomes.count > 1 || term_is_error(outcome->state) || skeletons[i].needed;
    if (is_doubtful && solver_refutes(known_of(job, &label))) outcome->guard = TERM_FALSE;
    if (outcome->guard == TERM_FALSE) continue;
    struct home home = skeletons[i].needed_at;
    if (skeletons[i].needed)
      supply(job, &move, skeletons[i].needed, map_get2(&job->statics, home.holder, home.position));
    else if (error_needed(outcome->state))
      supply(job, &move, error_needed(outcome->state), outcome->state);
    else
      continue;
    return;
  }
  for (size_t i = 0; i < outcomes.count; i++) {
    struct label label = move.label;
    label.guard = outcomes.items[i].guard;
    if (label.guard == TERM_FALSE) continue;
    arrive_at_fault(job, &move, label, outcomes.items[i].state, &skeletons[i]);
    arrive_at(job, &move, label, outcomes.items[i].state, &skeletons[i]);
  }
}

static term filled(const struct skeleton *skeleton, const term *slots, size_t slot_count) {
  return term_substitute(skeleton->control,
                         &(struct substitution){.variables = slots, .variable_count = slot_count});
}

/* The source as `supply` reads it: with a home for each variable, not for each slot. */
static const struct skeleton *with_variable_homes(struct arena *arena, const struct skeleton *whole,
                                                  const term *slots, size_t slot_count) {
  struct skeleton *source = ARENA_NEW(arena, struct skeleton);
  source->homes.items = ARENA_ARRAY(arena, struct home, slot_count);
  for (size_t i = 0; i < slot_count; i++)
    if (term_kind(slots[i]) == TERM_VARIABLE)
      source->homes.items[term_number(slots[i])] = whole->homes.items[i];
  return source;
}

static void expand(void *data, struct builder *builder, struct arena *scratch, const void *key,
                   const term *slots, size_t slot_count) {
  enum { MOST_STATES_AFTER_RESTART = 200 };
  struct job *job = data;
  const struct skeleton *skeleton = map_get(&job->skeletons, *(const term *)key);
  job->scratch = scratch;
  job->source = with_variable_homes(scratch, skeleton, slots, slot_count);
  move_vec moves = process_moves(job->semantics, scratch, filled(skeleton, slots, slot_count));
  VEC_EACH (move, &moves) arrive(job, *move);
  /* A few more states may show more that is needed, and spare an attempt. */
  if (job->must_restart && (job->growth.recurs || job->skeletons.count > MOST_STATES_AFTER_RESTART))
    builder_give_up(builder);
}

static const struct standing *standing_of(const char *component, term state,
                                          const char *const *names) {
  term inner = state;
  while (process_running_operands(inner) == 1) inner = term_kid(inner, 0);
  const struct machine *machine = term_kind(inner) == TERM_MACHINE ? term_pointer(inner) : nullptr;
  if (machine && machine->standing) return machine->standing(machine, inner);
  struct standing *standing = ARENA_NEW(term_store_arena(), struct standing);
  *standing = (struct standing){.component = component, .state = state, .names = names};
  return standing;
}

static void describe(void *data, struct arena *, const void *key, const term *slots,
                     size_t slot_count, const char **slot_names, struct state *state) {
  struct job *job = data;
  const struct skeleton *skeleton = map_get(&job->skeletons, *(const term *)key);
  const char **names = ARENA_ARRAY(term_store_arena(), const char *, slot_count);
  for (size_t i = 0; i < slot_count; i++) {
    slot_names[i] = skeleton->homes.items[i].name;
    if (term_kind(slots[i]) == TERM_VARIABLE) names[term_number(slots[i])] = slot_names[i];
  }
  term process = filled(skeleton, slots, slot_count);
  state->standing = standing_of(job->options->component, process, names);
  const struct semantics_options *semantics = &job->options->semantics;
  if (semantics->observes && semantics->observes(semantics->data, process))
    state->observation = process;
}

static void attempt(struct job *job) {
  arena_clear(job->attempt);
  job->skeletons = (struct map){.arena = job->attempt};
  job->builder = builder_new(job->attempt, &(struct builder_client){expand, describe, job});
  job->scratch = job->attempt;
  job->source = nullptr;
  job->must_restart = false;
  job->growth = (struct growth){.deepenings = {.arena = job->attempt}};
  arrive(job, (struct move){.label = {.guard = TERM_TRUE, .event = EVENT_TAU},
                            .target = job->process,
                            .location = LOCATION_IDLE});
  if (job->must_restart) return;
  job->graph =
      builder_run(job->builder, job->parent, job->options->most_states, job->options->depth);
  if (!job->graph && !job->must_restart) growth_fail(&job->growth, job->options->most_states);
  if (job->graph && job->must_restart) arena_free(job->graph->arena);
}

static void build(void *data) {
  struct job *job = data;
  job->statics = job->split_parameters = (struct map){.arena = job->arena};
  do attempt(job);
  while (job->must_restart);
}

struct graph *graph_of_component(struct arena *parent, term process,
                                 const struct sequential_options *options) {
  struct arena *arena = arena_new(parent);
  struct job job = {.options = options,
                    .arena = arena,
                    .parent = parent,
                    .process = process,
                    .semantics = semantics_new(arena, &options->semantics),
                    .attempt = arena_new(arena),
                    .may_fix_data = true};
  struct failure *failure = ARENA_NEW(arena, struct failure);
  if (!failure_catch(build, &job, failure)) {
    if (failure->kind == FAILURE_EXHAUSTED || !job.has_fixed_data) {
      struct failure copy = *failure;
      arena_free(arena);
      failure_raise(&copy);
    }
    /* Spelling out what seemed to multiply did not help. */
    job.may_fix_data = false;
    job.process = process;
    build(&job);
  }
  if (options->assumption) job.graph->assumption = options->assumption;
  arena_free(arena);
  return job.graph;
}
