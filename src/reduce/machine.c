#include "reduce/machine.h"

#include "data/logic.h"
#include "data/substitute.h"

struct graph_machine {
  struct machine machine;
  struct graph *graph;
  size_t parameter_count;
  const term *parameters;
};

static const struct graph_machine *owner_of(const struct machine *machine) {
  return (const struct graph_machine *)machine;
}

static const struct state *state_of(const struct machine *machine, term state) {
  return &owner_of(machine)->graph->states.items[term_small_value(term_kid(state, 0))];
}

static term process_at(const struct graph_machine *machine, struct arena *arena, uint32_t number,
                       const term *values, const term *arguments) {
  const struct state *state = &machine->graph->states.items[number];
  if (state->kind == STATE_DONE) return process_constant(PROCESS_DONE);
  if (state->kind == STATE_ERROR) return state->error;
  term_vec kids = {};
  VEC_PUSH(arena, &kids, term_small(number));
  for (size_t i = 0; i < state->variable_count; i++) VEC_PUSH(arena, &kids, values[i]);
  for (size_t i = 0; i < machine->parameter_count; i++) VEC_PUSH(arena, &kids, arguments[i]);
  return term_make_at(TERM_MACHINE, machine, kids.count, kids.items);
}

/* In the transitions of each state, the parameters become variables after the state's own. */
static void lift_parameters(const struct graph_machine *machine, struct state *state) {
  struct arena *arena = machine->graph->arena;
  term *variables = ARENA_ARRAY(arena, term, machine->parameter_count);
  for (size_t i = 0; i < machine->parameter_count; i++) {
    variables[i] = term_variable(state->variable_count + i);
  }
  struct substitution lift = {
      .from = machine->parameters, .to = variables, .pair_count = machine->parameter_count};
  VEC_EACH (transition, &state->transitions) {
    struct label *label = &transition->label;
    struct choice *choices = ARENA_COPY(arena, struct choice, label->choices, label->choice_count);
    for (size_t i = 0; i < label->choice_count; i++) {
      choices[i].domain = term_substitute(choices[i].domain, &lift);
    }
    *label = (struct label){label->choice_count, choices, term_substitute(label->guard, &lift),
                            term_substitute(label->event, &lift)};
    size_t width = transition_width(machine->graph, transition);
    term *values = ARENA_COPY(arena, term, transition->values, width);
    terms_substitute(values, width, &lift);
    transition->values = values;
  }
}

static void list_moves(const struct machine *base, struct arena *arena, term state, move_vec *out) {
  const struct graph_machine *machine = owner_of(base);
  const struct state *source = state_of(base, state);
  const term *values = term_kids(state) + 1;
  VEC_EACH (transition, &source->transitions) {
    size_t width = transition_width(machine->graph, transition);
    term *assigned = ARENA_COPY(arena, term, transition->values, width);
    struct draft draft = draft_new(arena);
    term event =
        draft_add(&draft, &transition->label, values, term_count(state) - 1, assigned, width);
    struct move move = {.location = transition->location, .origin = transition->origin};
    if (!draft_finish(&draft, event, assigned, width, &move.label, &move.target)) continue;
    if (!move.target) {
      move.target =
          process_at(machine, arena, transition->to, assigned, values + source->variable_count);
    }
    VEC_PUSH(arena, out, move);
  }
}

static const char *slot_name(const struct machine *machine, term state, size_t index) {
  const struct state *named = state_of(machine, state);
  if (index < named->variable_count) return named->names[index];
  return term_parameter_name(owner_of(machine)->parameters[index - named->variable_count]);
}

static const struct standing *standing(const struct machine *machine, term state) {
  return state_of(machine, state)->standing;
}

const struct graph_machine *graph_machine_new(const struct graph *graph,
                                              const term_vec *parameters) {
  static uint32_t machines_made;
  struct arena *arena = term_store_arena();
  struct graph_machine *machine = ARENA_NEW(arena, struct graph_machine);
  *machine = (struct graph_machine){{machines_made++, list_moves, slot_name, standing},
                                    graph_copy(arena, graph),
                                    parameters->count,
                                    ARENA_COPY(arena, term, parameters->items, parameters->count)};
  if (parameters->count == 0) return machine;
  VEC_EACH (state, &machine->graph->states) {
    lift_parameters(machine, state);
  }
  return machine;
}

term graph_machine_start(const struct graph_machine *machine, struct arena *arena,
                         const term *arguments) {
  struct substitution given = {
      .from = machine->parameters, .to = arguments, .pair_count = machine->parameter_count};
  const transition_vec *arrows = &machine->graph->initial;
  term process = nullptr;
  for (size_t i = arrows->count; i-- > 0;) {
    const struct transition *arrow = &arrows->items[i];
    size_t width = transition_width(machine->graph, arrow);
    term *values = ARENA_COPY(arena, term, arrow->values, width);
    terms_substitute(values, width, &given);
    term start = process_at(machine, arena, arrow->to, values, arguments);
    process =
        process ? term_if(term_substitute(arrow->label.guard, &given), start, process) : start;
  }
  return process;
}
