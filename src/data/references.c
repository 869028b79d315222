#include "data/references.h"

#include "base/budget.h"

void pattern_variables(struct arena *arena, const struct node *pattern, capture_vec *out) {
  if (!pattern) return;
  budget_descend(pattern->span);
  if (pattern->kind == NODE_NAME &&
      (pattern->binding->kind == BINDING_VARIABLE || pattern->binding->kind == BINDING_VALUE))
    VEC_PUSH(arena, out, pattern->binding);
  for (uint32_t i = 0; i < pattern->count; i++) pattern_variables(arena, pattern->kids[i], out);
}

void let_definitions(struct arena *arena, const struct node *declarations, node_vec *out) {
  for (uint32_t i = 0; i < declarations->count; i++) {
    struct node *declaration = declarations->kids[i];
    if (declaration->kind == NODE_TIMED) let_definitions(arena, declaration->kids[1], out);
    if (declaration->kind == NODE_DEFINITION || declaration->kind == NODE_FUNCTION)
      VEC_PUSH(arena, out, declaration);
  }
}

struct survey {
  struct arena *arena;
  struct map seen, declared;
  capture_vec used;
};

static void note_declared(struct survey *survey, const struct node *pattern) {
  capture_vec variables = {};
  pattern_variables(survey->arena, pattern, &variables);
  VEC_EACH (variable, &variables) map_put(&survey->declared, *variable, *variable);
}

static void survey_node(struct survey *survey, const struct node *node) {
  if (!node) return;
  budget_descend(node->span);
  switch (node->kind) {
  case NODE_ANNOTATION:
  case NODE_TRANSPARENT:
  case NODE_EXTERN: return;
  case NODE_NAME:
    if (!node->binding->is_local || !map_add(&survey->seen, node->binding)) return;
    VEC_PUSH(survey->arena, &survey->used, node->binding);
    return;
  case NODE_FUNCTION: map_put(&survey->declared, node->kids[0]->binding, node); break;
  case NODE_DEFINITION:
  case NODE_CLAUSE:
  case NODE_LAMBDA:
  case NODE_GENERATOR:
  case NODE_INPUT:
  case NODE_PICK: note_declared(survey, node->kids[0]); break;
  default: break;
  }
  for (uint32_t i = 0; i < node->count; i++) survey_node(survey, node->kids[i]);
}

static capture_vec outer_references(struct arena *arena, const struct binding *binding) {
  struct arena *scratch = arena_new(arena);
  struct survey survey = {scratch, {.arena = scratch}, {.arena = scratch}, {}};
  const struct node *declaration = binding->declaration;
  /* A variable of a pattern definition may use its siblings, which are routines of their own. */
  survey_node(&survey, declaration->kind == NODE_DEFINITION ? declaration->kids[1] : declaration);
  if (binding->timing) survey_node(&survey, binding->timing->delay);
  capture_vec references = {};
  VEC_EACH (used, &survey.used)
    if (!map_get(&survey.declared, *used)) VEC_PUSH(arena, &references, *used);
  arena_free(scratch);
  return references;
}

/* A local definition, whose captures may grow until all that it leads to have been visited. */
struct captor {
  const struct binding *binding;
  capture_vec captures;
  VEC(struct captor *) users;
};

struct gathering {
  struct evaluator *evaluator;
  struct map captors; /* by binding; and the pairs of a captor and a capture */
  VEC(struct captor *) visited;
};

static void add_capture(struct gathering *gathering, struct captor *captor,
                        const struct binding *variable) {
  budget_descend(variable->span);
  if (!map_add2(&gathering->captors, captor, variable)) return;
  VEC_PUSH(gathering->evaluator->arena, &captor->captures, variable);
  VEC_EACH (user, &captor->users) add_capture(gathering, *user, variable);
}

static struct captor *gather(struct gathering *gathering, const struct binding *binding) {
  budget_descend(binding->span);
  struct captor *captor = map_obtain(&gathering->captors, binding, nullptr, sizeof *captor);
  if (captor->binding) return captor;
  captor->binding = binding;
  const capture_vec *known = map_get(&gathering->evaluator->references, binding);
  if (known) {
    captor->captures = *known;
    return captor;
  }
  struct arena *scratch = gathering->captors.arena;
  VEC_PUSH(scratch, &gathering->visited, captor);
  capture_vec references = outer_references(scratch, binding);
  VEC_EACH (reference, &references) {
    if (binding_lives_in_frame(*reference)) {
      add_capture(gathering, captor, *reference);
      continue;
    }
    struct captor *used = gather(gathering, *reference);
    VEC_PUSH(scratch, &used->users, captor);
    for (size_t i = 0; i < used->captures.count; i++)
      add_capture(gathering, captor, used->captures.items[i]);
  }
  return captor;
}

capture_vec local_definition_captures(struct evaluator *evaluator, const struct binding *binding) {
  struct gathering gathering = {evaluator, {.arena = arena_new(evaluator->arena)}, {}};
  capture_vec captures = gather(&gathering, binding)->captures;
  VEC_EACH (each, &gathering.visited)
    map_put(&evaluator->references, (*each)->binding,
            ARENA_COPY(evaluator->arena, capture_vec, &(*each)->captures, 1));
  arena_free(gathering.captors.arena);
  return captures;
}

bool may_recur(const struct node *expression) {
  if (!expression || expression->kind == NODE_ANNOTATION) return false;
  budget_descend(expression->span);
  if (expression->kind == NODE_NAME)
    return expression->binding && expression->binding->is_recursive &&
           expression->binding->kind != BINDING_DATATYPE;
  for (uint32_t i = 0; i < expression->count; i++)
    if (may_recur(expression->kids[i])) return true;
  return false;
}
