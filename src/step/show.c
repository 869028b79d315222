/* Steps, states and moves in words. */
#include "base/budget.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/solver.h"
#include "emit/event.h"
#include "emit/finding.h"
#include "step/stepper.h"

#include <glib.h>
#include <string.h>

enum { MOST_COMPONENTS = 12, MOST_NAMES = 6, MOST_VALUE_NODES = 200, WIDEST_NAME = 24 };

static const char *words(struct arena *arena, term t, const char *const *names) {
  if (term_size(t) > MOST_VALUE_NODES) return term_has(t, TERM_HAS_CHOSEN) ? "..." : term_brief(t);
  return term_text(arena, t, &(struct naming){.chosen = names});
}

static void add_operand(struct text *out, term t, const char *const *names) {
  const char *text = words(out->arena, t, names);
  enum node_kind kind = term_express(out->arena, t, &(struct naming){.chosen = names})->kind;
  bool is_loose = (kind >= NODE_NEGATE && kind <= NODE_OR) || kind == NODE_IF || kind == NODE_LET;
  text_format(out, is_loose ? "(%s)" : "%s", text);
}

/* Up to its first input it has only dots, so that it can be typed back. Marks the choices from
 * `first` on that it shows as inputs. */
static void add_visible(struct text *out, const struct label *label, size_t first,
                        const char *const *names, bool *is_input) {
  text_add(out, term_symbol(label->event)->name);
  const char *output_mark = ".";
  piece_vec pieces = event_pieces(out->arena, label, first);
  VEC_EACH (piece, &pieces) {
    text_add(out, piece->is_input ? "?" : output_mark);
    add_operand(out, piece->value, names);
    if (!piece->is_input) continue;
    is_input[term_number(piece->value)] = true;
    output_mark = "!";
    if (input_is_unrestricted(label, piece)) continue;
    text_add(out, ":");
    add_operand(out, label->choices[term_number(piece->value)].domain, names);
  }
}

void show_event(struct text *out, const struct label *label, const char *const *names) {
  bool *is_input = ARENA_ARRAY(out->arena, bool, label->choice_count);
  struct text event = {.arena = out->arena};
  if (event_is_visible(label->event))
    add_visible(&event, label, 0, names, is_input);
  else
    text_add(&event, event_words(out->arena, label->event));
  for (size_t i = 0; i < label->choice_count; i++)
    if (!is_input[i])
      text_format(out, "choose %s:%s, ", names[i],
                  words(out->arena, label->choices[i].domain, names));
  text_add(out, text_string(&event));
}

static void add_guard(struct text *out, term guard, const char *const *names) {
  if (guard != TERM_TRUE) text_format(out, " [%s]", words(out->arena, guard, names));
}

static void add_label(struct text *out, const struct move *move, const char *const *names) {
  show_event(out, &move->label, names);
  if (move->hidden && event_is_visible(move->hidden)) {
    text_add(out, " (");
    struct label hidden = move->label;
    hidden.event = move->hidden;
    add_visible(out, &hidden, hidden.choice_count, names, nullptr);
    text_add(out, ")");
  }
  add_guard(out, move->label.guard, names);
}

struct variable {
  const char *name;
  term value;
};
typedef VEC(struct variable) variable_vec;

static bool holds(const variable_vec *variables, struct variable wanted) {
  VEC_EACH (variable, variables)
    if (variable->value == wanted.value && strcmp(variable->name, wanted.name) == 0) return true;
  return false;
}

/* Appends those of its data variables that `out` lacks. */
static void collect_variables(struct arena *arena, term process, variable_vec *out) {
  budget_descend((struct span){});
  for (size_t i = 0; i < process_running_operands(process); i++)
    collect_variables(arena, term_kid(process, i), out);
  for (size_t i = 0; term_kind(process) == TERM_CALL && i < term_count(process); i++) {
    struct variable variable = {term_body(process)->names[i], term_kid(process, i)};
    if (!term_has(variable.value, TERM_IS_STRUCTURAL) && !holds(out, variable))
      VEC_PUSH(arena, out, variable);
  }
}

static void add_assignments(struct text *out, struct semantics *semantics, partaker_vec shares,
                            const char *const *names) {
  const char *separator = " / ";
  VEC_EACH (share, &shares) {
    outcome_vec outcomes = {};
    if (share->target) process_settle(semantics, out->arena, share->target, &outcomes);
    if (outcomes.count == 0) continue;
    variable_vec variables = {};
    collect_variables(out->arena, share->component->state, &variables);
    size_t kept = variables.count;
    collect_variables(out->arena, outcomes.count == 1 ? outcomes.items[0].state : share->target,
                      &variables);
    for (size_t i = kept; i < variables.count; i++) {
      const char *value = words(out->arena, variables.items[i].value, names);
      if (strcmp(value, variables.items[i].name) == 0) continue;
      text_format(out, "%s%s := %s", separator, variables.items[i].name, value);
      separator = ", ";
    }
  }
}

static partaker_vec shares_of(struct arena *arena, const struct stop *stop,
                              const struct move *move) {
  partaker_vec shares = {};
  if (stop->state) roster_shares(arena, stop->roster, move->location, move->target, &shares);
  return shares;
}

static void add_components(struct text *out, const struct stop *stop, partaker_vec shares) {
  if (shares.count == 0 || !stop->roster->kids[0]) return;
  struct series names = {out, "  @ ", .most = MOST_NAMES};
  VEC_EACH (share, &shares) series_add(&names, share->component->name);
  series_end(&names);
}

static void add_step(struct text *out, const struct stop *stop) {
  const struct move *step = &stop->step;
  switch (stop->arrival) {
  case BY_START: text_add(out, "the start"); break;
  case BY_CASE:
  case BY_ASSUMPTION:
    text_format(out, "%s %s", stop->arrival == BY_CASE ? "case" : "assume",
                words(out->arena, step->label.guard, nullptr));
    break;
  case BY_MOVE:
    add_label(out, step, nullptr);
    add_components(out, stop->previous, shares_of(out->arena, stop->previous, step));
    break;
  }
}

void show_steps(struct text *out, const struct stepper *stepper, size_t first, size_t last,
                size_t most) {
  if (last >= first && last - first >= most) {
    text_format(out, "  ... %zu steps, which :trace lists\n", last - first + 1 - most);
    first = last + 1 - most;
  }
  for (size_t i = first; i <= last; i++) {
    budget_poll();
    text_format(out, "%c step %zu: ", i == stepper->cursor ? '>' : ' ', i);
    add_step(out, stepper->path.items[i]);
    text_add(out, "\n");
  }
}

void show_standing(struct text *out, term state) {
  const char *description = process_describe(out->arena, state, nullptr);
  unsigned line = span_line(process_span(state));
  text_add(out, description);
  if (line && !strstr(description, arena_format(out->arena, ":%u", line)))
    text_format(out, ", line %u", line);
}

static void add_standings(struct text *out, const struct stop *stop, bool all) {
  partaker_vec shares = {};
  roster_components(out->arena, stop->roster, &shares);
  size_t total = shares.count;
  if (!all && total > MOST_COMPONENTS) {
    shares.count = 0;
    roster_shares(out->arena, stop->roster, stop->step.location, nullptr, &shares);
    shares.count = MIN(shares.count, MOST_COMPONENTS);
  }
  size_t width = 0;
  VEC_EACH (share, &shares) width = MAX(width, MIN(strlen(share->component->name), WIDEST_NAME));
  text_add(out, "state:\n");
  VEC_EACH (share, &shares) {
    text_add(out, "  ");
    if (total > 1) text_format(out, "%-*s  at ", (int)width, share->component->name);
    show_standing(out, share->component->state);
    text_add(out, "\n");
  }
  if (shares.count < total) text_format(out, "  ... %zu components, which :state lists\n", total);
}

void show_state(struct text *out, const struct stop *stop, bool all) {
  if (stop->state && !term_is_error(stop->state)) add_standings(out, stop, all);
  if (stop->condition != TERM_TRUE)
    text_format(out, "given: %s\n",
                all ? term_text(out->arena, stop->condition, nullptr)
                    : words(out->arena, solver_simplify(TERM_TRUE, stop->condition), nullptr));
}

static void add_move(struct text *out, const struct stepper *stepper, const struct stop *stop,
                     const struct move *move) {
  const char **names = choice_names(stepper, out->arena, stop, &move->label);
  partaker_vec shares = shares_of(out->arena, stop, move);
  if (stop->state)
    add_label(out, move, names);
  else
    text_format(out, "case %s", words(out->arena, move->label.guard, nullptr));
  add_assignments(out, stepper->semantics, shares, names);
  add_components(out, stop, shares);
  if (term_is_error(move->target)) text_format(out, "  fails: %s", error_message(move->target));
}

static term stuck_condition(struct arena *arena, const struct stop *stop, move_vec moves) {
  term_vec enabled = {};
  VEC_EACH (move, &moves) {
    term condition = label_enabled(&move->label);
    if (condition == TERM_TRUE || term_is_error(condition)) return TERM_FALSE;
    VEC_PUSH(arena, &enabled, condition);
  }
  return solver_simplify(stop->condition, logic_not(logic_any(enabled.count, enabled.items)));
}

void show_moves(struct text *out, struct stepper *stepper, const struct stop *stop, size_t most) {
  if (stop->state && term_is_error(stop->state)) return;
  move_vec moves = stop_moves(stepper, out->arena, stop);
  if (moves.count == 0) {
    bool has_terminated = stop->state && process_is(stop->state, PROCESS_DONE);
    text_add(out, has_terminated ? "no moves: it has terminated\n" : "no moves: deadlock\n");
    return;
  }
  text_add(out, "moves:\n");
  for (size_t i = 0; i < MIN(moves.count, most); i++) {
    budget_poll();
    text_format(out, "%3zu  ", i + 1);
    add_move(out, stepper, stop, &moves.items[i]);
    text_add(out, "\n");
  }
  if (moves.count > most) text_format(out, "  ... %zu moves, which :moves lists\n", moves.count);
  term stuck = stop->state ? stuck_condition(out->arena, stop, moves) : TERM_FALSE;
  if (stuck != TERM_FALSE && !term_is_error(stuck))
    text_format(out, "deadlock if %s\n", words(out->arena, stuck, nullptr));
}
