#include "prove/shadow.h"

#include "base/budget.h"
#include "data/error.h"
#include "data/logic.h"

enum { RESTS_PER_PLACE = 8, MATCH_EFFORT = 3 };

/* Where the specification may be after some internal steps, and the moves that lead on. */
struct rest {
  struct transition path;
  transition_vec moves; /* each begins with the path */
};

struct shadow {
  const struct outset *outset;
  const struct specification *specification;
  term_vec places;
  VEC(struct rest) rests;
  struct map visited;
  term diverges;
  sequel_vec alarms;
};

static struct sequel frontier(struct label label, const char *why) {
  return (struct sequel){label, STATE_FRONTIER, .error = error_new("the specification %s", why)};
}

static void spell_out(const struct shadow *shadow, struct transition move, transition_vec *out) {
  const struct outset *outset = shadow->outset;
  move_spell_out(outset, shadow->specification->graph, move, RESTS_PER_PLACE * outset->most_places,
                 out);
}

static struct sequel violation(struct label label) {
  return (struct sequel){label, STATE_ERROR, .error = violation_error()};
}

struct trail {
  term place;
  const struct trail *before;
};

static void come_to_rest(struct shadow *shadow, struct transition path, const struct trail *before);

static void take_internal(struct shadow *shadow, struct transition move,
                          const struct trail *trail) {
  const struct state *alarm = alarm_after(shadow->specification->graph, &move);
  if (alarm) {
    move.label.event = EVENT_TAU;
    VEC_PUSH(shadow->outset->arena, &shadow->alarms, sequel_to(move.label, alarm));
  }
  if (alarm || move.label.event != EVENT_TAU || shadow->specification->keeps_in_step) return;
  transition_vec instances = {};
  spell_out(shadow, move, &instances);
  VEC_EACH (instance, &instances) come_to_rest(shadow, *instance, trail);
}

static void come_to_rest(struct shadow *shadow, struct transition path,
                         const struct trail *before) {
  budget_descend((struct span){});
  const struct outset *outset = shadow->outset;
  const struct specification *specification = shadow->specification;
  struct trail trail = {place_after(specification->graph, &path), before};
  for (; before; before = before->before) {
    if (before->place != trail.place || term_has(trail.place, TERM_HAS_CHOSEN)) continue;
    if (specification->has_divergences)
      shadow->diverges = logic_or(shadow->diverges, label_enabled(&path.label));
    return;
  }
  term facts = label_facts(&path.label);
  if (!map_add2(&shadow->visited, trail.place, facts)) return;
  if (shadow->rests.count >= RESTS_PER_PLACE * outset->most_places) {
    VEC_PUSH(outset->arena, &shadow->alarms,
             frontier(path.label, "has too many internal steps to be made deterministic"));
    return;
  }
  struct rest rest = {.path = path};
  moves_after(outset, specification->graph, &path, &rest.moves);
  VEC_PUSH(outset->arena, &shadow->rests, rest);
  VEC_EACH (move, &rest.moves) take_internal(shadow, *move, &trail);
}

struct shadow *shadow_new(const struct outset *outset, const struct specification *specification,
                          size_t count, const term *places) {
  struct shadow *shadow = ARENA_NEW(outset->arena, struct shadow);
  *shadow =
      (struct shadow){.outset = outset,
                      .specification = specification,
                      .places = {ARENA_COPY(outset->arena, term, places, count), count, count},
                      .visited.arena = outset->arena,
                      .diverges = TERM_FALSE};
  VEC_EACH (place, &shadow->places) come_to_rest(shadow, place_entry(*place), nullptr);
  return shadow;
}

/* While one label is matched with another, its choices stand as variables from `first` on. */
struct opening {
  struct substitution inwards, outwards;
  size_t end;
};

static struct opening opening_of(struct arena *arena, const struct label *label, size_t first) {
  size_t count = label->choice_count;
  term *variables = ARENA_ARRAY(arena, term, count),
       *chosen = ARENA_ARRAY(arena, term, first + count);
  for (size_t i = 0; i < count; i++) {
    variables[i] = term_variable(first + i);
    chosen[first + i] = term_chosen(i);
  }
  return (struct opening){.inwards = {.chosen = variables, .chosen_count = count},
                          .outwards = {.variables = chosen, .variable_count = first + count},
                          .end = first + count};
}

/* Narrows a move to the cases in which it shows `event`, which has no chosen values. `values` may
 * be null. False if there are none. */
static bool match(const struct outset *outset, const struct label *label, term event, term *values,
                  size_t width, struct label *out) {
  bool is_same_channel = event_is_visible(event) && event_is_visible(label->event) &&
                         term_symbol(event) == term_symbol(label->event);
  if (!is_same_channel && event != label->event) return false;
  oracle_spend(outset->oracle, MATCH_EFFORT + width / 2);
  struct draft draft = draft_new(outset->arena);
  draft_add(&draft, &(struct label){.guard = TERM_TRUE, .event = event}, nullptr, 0, nullptr, 0);
  draft_unify(&draft, draft_add(&draft, label, nullptr, 0, nullptr, 0), event);
  term error;
  if (!draft_finish(&draft, EVENT_TAU, values, width, out, &error)) return false;
  if (!error) error = error_among(width, values);
  if (error) error_raise(error);
  return true;
}

static term is_offered(const struct outset *outset, transition_vec moves, term event) {
  term offered = TERM_FALSE;
  struct label matched;
  VEC_EACH (move, &moves)
    if (offered != TERM_TRUE && match(outset, &move->label, event, nullptr, 0, &matched))
      offered = logic_or(offered, label_enabled(&matched));
  return offered;
}

/* That the specification can be stable there, and offers nothing that `moves` do not. */
static term refuses_as_much(const struct shadow *shadow, const struct rest *rest,
                            transition_vec moves) {
  const struct outset *outset = shadow->outset;
  const struct graph *graph = shadow->specification->graph;
  struct opening outer = opening_of(outset->arena, &rest->path.label, outset->variable_count);
  size_t width = transition_width(graph, &rest->path);
  term *values = ARENA_COPY(outset->arena, term, rest->path.values, width);
  terms_substitute(values, width, &outer.inwards);
  struct transition entry = place_entry(place_make(rest->path.to, width, values));
  transition_vec own = {};
  moves_after(outset, graph, &entry, &own);
  term fits = TERM_TRUE;
  VEC_EACH (move, &own) {
    struct opening inner = opening_of(outset->arena, &move->label, outer.end);
    struct label extra = move->label;
    if (extra.event != EVENT_TAU) {
      term offered = is_offered(outset, moves, term_substitute(extra.event, &inner.inwards));
      extra.guard = logic_and(extra.guard, logic_not(term_substitute(offered, &inner.outwards)));
    }
    fits = logic_and(fits, logic_not(label_enabled(&extra)));
    if (fits == TERM_FALSE) return fits;
  }
  struct label path = rest->path.label;
  path.guard = logic_and(path.guard, term_substitute(fits, &outer.outwards));
  return label_enabled(&path);
}

static bool restrict_label(const struct shadow *shadow, struct label *label, term condition) {
  label->guard = logic_and(label->guard, condition);
  if (term_is_error(label->guard)) error_raise(label->guard);
  return condition == TERM_TRUE || outset_allows(shadow->outset, label);
}

/* What can terminate may refuse all else, and so may a specification that allows it the trace. */
sequel_vec shadow_alarms(struct shadow *shadow, transition_vec moves) {
  if (!shadow->specification->has_failures || shadow->places.count == 0) return shadow->alarms;
  const struct outset *outset = shadow->outset;
  term excused =
      logic_or(is_offered(outset, moves, EVENT_TAU), is_offered(outset, moves, EVENT_TICK));
  excused = logic_or(excused, shadow->diverges);
  VEC_EACH (rest, &shadow->rests)
    if (excused != TERM_TRUE) excused = logic_or(excused, refuses_as_much(shadow, rest, moves));
  struct label label = {.guard = TERM_TRUE, .event = EVENT_TAU};
  if (restrict_label(shadow, &label, logic_not(excused)))
    VEC_PUSH(outset->arena, &shadow->alarms, violation(label));
  return shadow->alarms;
}

/* The places to which the specification may go with one move of the process. */
struct answers {
  struct shadow *shadow;
  struct opening opening;
  struct label label;
  term_vec places, conditions;
  sequel_vec sequels;
};

static void add_answer(struct answers *answers, struct transition move) {
  struct shadow *shadow = answers->shadow;
  struct arena *arena = shadow->outset->arena;
  size_t width = transition_width(shadow->specification->graph, &move);
  transition_vec instances = {};
  spell_out(shadow, move, &instances);
  VEC_EACH (instance, &instances) {
    term condition = term_substitute(label_enabled(&instance->label), &answers->opening.outwards);
    term *values = ARENA_COPY(arena, term, instance->values, width);
    if (term_has(place_make(move.to, width, values), TERM_HAS_CHOSEN)) {
      struct label label = answers->label;
      if (restrict_label(shadow, &label, condition))
        VEC_PUSH(arena, &answers->sequels, frontier(label, "chooses unseen among too many values"));
      continue;
    }
    terms_substitute(values, width, &answers->opening.outwards);
    term place = place_make(move.to, width, values);
    size_t index = 0;
    while (index < answers->places.count && answers->places.items[index] != place) index++;
    if (index == answers->places.count) {
      VEC_PUSH(arena, &answers->places, place);
      VEC_PUSH(arena, &answers->conditions, TERM_FALSE);
    }
    answers->conditions.items[index] = logic_or(answers->conditions.items[index], condition);
  }
}

/* An internal step is answered by one that chooses the same values from the same sets. */
static void answer_in_step(struct answers *answers, struct transition move) {
  if (move.label.event != EVENT_TAU || !labels_choose_alike(&move.label, &answers->label)) return;
  size_t width = transition_width(answers->shadow->specification->graph, &move);
  term *values = ARENA_COPY(answers->shadow->outset->arena, term, move.values, width);
  terms_substitute(values, width, &answers->opening.inwards);
  move.values = values;
  move.label = (struct label){.guard = term_substitute(move.label.guard, &answers->opening.inwards),
                              .event = EVENT_TAU};
  add_answer(answers, move);
}

static void answer(struct answers *answers, struct transition move, term event) {
  const struct outset *outset = answers->shadow->outset;
  const struct graph *graph = answers->shadow->specification->graph;
  if (alarm_after(graph, &move)) return;
  if (event == EVENT_TAU) {
    answer_in_step(answers, move);
    return;
  }
  size_t width = transition_width(graph, &move);
  term *values = ARENA_COPY(outset->arena, term, move.values, width);
  struct transition matched = {.to = move.to, .values = values};
  if (match(outset, &move.label, event, values, width, &matched.label))
    add_answer(answers, matched);
}

static void add_case(struct answers *answers, struct label label, term_vec places) {
  const struct outset *outset = answers->shadow->outset;
  struct sequel sequel = {.label = label, .places = places};
  sequel.places.items = ARENA_COPY(outset->arena, term, places.items, places.count);
  term_sort(sequel.places.items, places.count);
  if (places.count == 0) sequel = violation(label);
  if (places.count > outset->most_places)
    sequel = frontier(label, "may be in too many states at once to be made deterministic");
  VEC_PUSH(outset->arena, &answers->sequels, sequel);
}

/* A case for each way in which the answers from `index` on may be possible or not. */
static void split(struct answers *answers, size_t index, struct label label, term_vec places) {
  budget_descend((struct span){});
  if (index == answers->places.count || places.count > answers->shadow->outset->most_places) {
    add_case(answers, label, places);
    return;
  }
  term condition = answers->conditions.items[index];
  struct label with = label, without = label;
  bool may_hold = restrict_label(answers->shadow, &with, condition);
  bool may_fail = !may_hold || restrict_label(answers->shadow, &without, logic_not(condition));
  if (may_fail) split(answers, index + 1, may_hold ? without : label, places);
  places.items[places.count++] = answers->places.items[index];
  if (may_hold) split(answers, index + 1, may_fail ? with : label, places);
}

static void answer_start(struct answers *answers) {
  const struct graph *graph = answers->shadow->specification->graph;
  VEC_EACH (arrow, &graph->initial) {
    const struct state *alarm = alarm_after(graph, arrow);
    if (alarm)
      VEC_PUSH(answers->shadow->outset->arena, &answers->sequels, sequel_to(arrow->label, alarm));
    else
      add_answer(answers, *arrow);
  }
}

sequel_vec shadow_follow(struct shadow *shadow, const struct label *label) {
  struct arena *arena = shadow->outset->arena;
  struct answers answers = {.shadow = shadow,
                            .opening = opening_of(arena, label, shadow->outset->variable_count),
                            .label = *label};
  if (!restrict_label(shadow, &answers.label, logic_not(shadow->diverges))) return answers.sequels;
  if (shadow->places.count == 0) {
    answer_start(&answers);
  } else if (label->event == EVENT_TAU && !shadow->specification->keeps_in_step) {
    VEC_PUSH(arena, &answers.sequels, (struct sequel){answers.label, .places = shadow->places});
    return answers.sequels;
  }
  term event = term_substitute(label->event, &answers.opening.inwards);
  VEC_EACH (rest, &shadow->rests)
    VEC_EACH (move, &rest->moves) answer(&answers, *move, event);
  split(&answers, 0, answers.label,
        (term_vec){.items = ARENA_ARRAY(arena, term, answers.places.count)});
  return answers.sequels;
}
