#include "emit/choice.h"

#include "data/logic.h"
#include "data/substitute.h"

#include <glib.h>
#include <inttypes.h>

/* Looking for complementary guards takes cubic time. */
enum { MOST_BRANCHES_COMPARED = 32 };

/* One operand of the external choice: some transitions that share all but their targets. */
struct branch {
  const struct label *label; /* but for its guard. Null once another branch has taken it in */
  struct scene scene;
  term_vec guard; /* its conjuncts */
  struct node *target;
};
typedef VEC(struct branch *) branch_vec;

const char *state_name(struct arena *arena, const struct script_words *words, uint32_t state) {
  return arena_format(arena, "%s%" PRIu32, words->state_prefix, state);
}

const char *state_as_word(const struct graph *graph, const struct script_words *words,
                          uint32_t index) {
  const struct state *state = &graph->states.items[index];
  const transition_vec *moves = &state->transitions;
  if (state->kind == STATE_ERROR || moves->count > 1) return nullptr;
  if (moves->count == 0) return words->stop;
  const struct label *label = &moves->items[0].label;
  return label->event == EVENT_TICK && label_enabled(label) == TERM_TRUE ? words->skip : nullptr;
}

struct node *call_of_target(const struct scene *scene, const struct script_words *words,
                            const struct transition *transition) {
  struct arena *arena = scene->arena;
  const struct state *target = &scene->wording->graph->states.items[transition->to];
  const char *word = transition->label.event == EVENT_TICK
                         ? words->skip
                         : state_as_word(scene->wording->graph, words, transition->to);
  if (word) return tree_name(arena, word);
  node_vec arguments = {};
  entry_add_parameters(arena, wording_needs(scene->wording, transition->to), &arguments);
  for (size_t i = 0; i < target->variable_count; i++)
    VEC_PUSH(arena, &arguments, scene_phrase(scene, transition->values[i]));
  return tree_call_if_any(arena, tree_name(arena, state_name(arena, words, transition->to)),
                          arguments);
}

static bool has(const term_vec *terms, term wanted) {
  VEC_EACH (each, terms)
    if (*each == wanted) return true;
  return false;
}

/* Splits `own` into the conjuncts that `other` has too, and the conjunction of the rest. */
static term split_guard(struct arena *arena, const term_vec *own, const term_vec *other,
                        term_vec *shared) {
  term rest = TERM_TRUE;
  VEC_EACH (conjunct, own) {
    if (has(other, *conjunct))
      VEC_PUSH(arena, shared, *conjunct);
    else
      rest = logic_and(rest, *conjunct);
  }
  return rest;
}

static bool have_same_choices(const struct branch *first, const struct branch *second) {
  if (!labels_choose_alike(first->label, second->label)) return false;
  for (size_t i = 0; i < first->label->choice_count; i++)
    if (first->scene.chosen[i] != second->scene.chosen[i]) return false;
  return true;
}

/* `g and a & e -> P [] g and not a & e -> Q` is `g & e -> if a then P else Q`. The shared conjuncts
 * must stand in one order, since one may protect another. */
static bool take_in(struct branch *first, struct branch *second) {
  if (!first->label || !second->label || !have_same_choices(first, second)) return false;
  struct arena *arena = first->scene.arena;
  term_vec shared = {};
  term_vec shared_too = {};
  term condition = split_guard(arena, &first->guard, &second->guard, &shared);
  term other = split_guard(arena, &second->guard, &first->guard, &shared_too);
  if (logic_not(condition) != other && logic_not(other) != condition) return false;
  for (size_t i = 0; i < shared.count; i++)
    if (shared.items[i] != shared_too.items[i]) return false;
  first->target =
      TREE(arena, NODE_IF, scene_phrase(&first->scene, condition), first->target, second->target);
  first->guard = shared;
  second->label = nullptr;
  return true;
}

static void take_in_all(const branch_vec *group) {
  bool changed = group->count <= MOST_BRANCHES_COMPARED;
  while (changed) {
    changed = false;
    for (size_t i = 0; i < group->count; i++)
      for (size_t k = i + 1; k < group->count; k++)
        changed |= take_in(group->items[i], group->items[k]);
  }
}

static void make_conditionals(struct arena *arena, struct branch *branches, size_t count) {
  struct map by_event = {.arena = arena};
  VEC(branch_vec *) groups = {};
  for (struct branch *branch = branches; branch < branches + count; branch++) {
    if (branch->guard.count == 0 || branch->label->event == EVENT_TICK) continue;
    branch_vec *group = map_get(&by_event, branch->label->event);
    if (!group) {
      group = ARENA_NEW(arena, branch_vec);
      map_put(&by_event, branch->label->event, group);
      VEC_PUSH(arena, &groups, group);
    }
    VEC_PUSH(arena, group, branch);
  }
  VEC_EACH (group, &groups) take_in_all(*group);
}

static size_t choices_mentioned(struct arena *arena, term t) {
  term_vec choices = {};
  term_collect_variables(arena, t, TERM_HAS_CHOSEN, &choices);
  size_t count = 0;
  VEC_EACH (choice, &choices) count = MAX(count, (size_t)term_number(*choice) + 1);
  return count;
}

/* A set that may be empty protects what follows it, unless it needs protection itself. */
static size_t past_protecting_choices(const struct label *label, size_t depth) {
  for (size_t i = depth; i < label->choice_count; i++) {
    if (term_has(label->choices[i].domain, TERM_CAN_FAIL)) break;
    if (term_is_open(label->choices[i].domain)) depth = i + 1;
  }
  return depth;
}

/* How many choices are made before each conjunct: as few as can be, since it may protect a later
 * choice's set, but one that can fail stays behind those before it. Returns the greatest. */
static size_t place_conjuncts(const struct branch *branch, size_t *depths) {
  size_t deepest = 0;
  for (size_t i = 0; i < branch->guard.count; i++) {
    term conjunct = branch->guard.items[i];
    depths[i] = choices_mentioned(branch->scene.arena, conjunct);
    if (term_has(conjunct, TERM_CAN_FAIL))
      depths[i] = past_protecting_choices(branch->label, MAX(depths[i], deepest));
    deepest = MAX(deepest, depths[i]);
  }
  return deepest;
}

static struct node *guard_at(const struct branch *branch, const size_t *depths, size_t depth,
                             struct node *process) {
  struct node *guard = nullptr;
  for (size_t i = 0; i < branch->guard.count; i++)
    if (depths[i] == depth)
      guard = tree_chain(branch->scene.arena, NODE_AND, guard,
                         scene_phrase(&branch->scene, branch->guard.items[i]));
  return tree_chain(branch->scene.arena, NODE_GUARD, guard, process);
}

static struct node *choose_before(const struct branch *branch, size_t choice, struct node *body) {
  const struct scene *scene = &branch->scene;
  struct arena *arena = scene->arena;
  node_vec generators = {};
  VEC_PUSH(arena, &generators,
           TREE(arena, NODE_GENERATOR, tree_name(arena, scene->chosen[choice]),
                scene_phrase(scene, branch->label->choices[choice].domain)));
  if (body->kind == NODE_REPLICATED_EXTERNAL) {
    const struct node *inner = body->kids[0];
    for (size_t i = 0; i < inner->count; i++) VEC_PUSH(arena, &generators, inner->kids[i]);
    body = body->kids[1];
  }
  return TREE(arena, NODE_REPLICATED_EXTERNAL, tree_list(arena, generators), body);
}

static struct node *prefix_of(const struct branch *branch, const struct script_words *words,
                              size_t first_input) {
  struct arena *arena = branch->scene.arena;
  if (branch->label->event == EVENT_TICK) return branch->target;
  if (branch->label->event == EVENT_TAU)
    return TREE(arena, NODE_PREFIX, tree_name(arena, words->internal),
                tree_of(arena, NODE_LIST, 0, nullptr), branch->target);
  struct node *prefix = scene_event(&branch->scene, branch->label, first_input, true, nullptr);
  prefix->kids[2] = branch->target;
  return prefix;
}

static struct node *process_of(const struct branch *branch, const struct script_words *words) {
  struct arena *arena = branch->scene.arena;
  size_t *depths = ARENA_ARRAY(arena, size_t, branch->guard.count);
  size_t depth = place_conjuncts(branch, depths);
  while (depth < branch->label->choice_count && !event_can_input(arena, branch->label, depth))
    depth++;
  struct node *process = guard_at(branch, depths, depth, prefix_of(branch, words, depth));
  while (depth-- > 0)
    process = guard_at(branch, depths, depth, choose_before(branch, depth, process));
  return process;
}

struct node *choice_of_transitions(struct scene *state, const struct script_words *words,
                                   const transition_vec *transitions) {
  struct arena *arena = state->arena;
  struct branch *branches = ARENA_ARRAY(arena, struct branch, transitions->count);
  for (size_t i = 0; i < transitions->count; i++) {
    const struct transition *transition = &transitions->items[i];
    struct branch *branch = &branches[i];
    branch->label = &transition->label;
    branch->scene = scene_of_label(state, branch->label);
    branch->guard.items = (term *)logic_conjuncts(&branch->label->guard, &branch->guard.count);
    branch->target = call_of_target(&branch->scene, words, transition);
  }
  make_conditionals(arena, branches, transitions->count);
  struct node *choice = nullptr;
  for (size_t i = 0; i < transitions->count; i++)
    if (branches[i].label)
      choice = tree_chain(arena, NODE_EXTERNAL, choice, process_of(&branches[i], words));
  return choice ? choice : tree_name(arena, words->stop);
}
