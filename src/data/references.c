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

static const capture_vec *outer_references(struct evaluator *evaluator,
                                           const struct binding *binding) {
  capture_vec *references = map_get(&evaluator->references, binding);
  if (references) return references;
  struct arena *scratch = arena_new(evaluator->arena);
  struct survey survey = {scratch, {.arena = scratch}, {.arena = scratch}, {}};
  const struct node *declaration = binding->declaration;
  /* A variable of a pattern definition may use its siblings, which are routines of their own. */
  survey_node(&survey, declaration->kind == NODE_DEFINITION ? declaration->kids[1] : declaration);
  if (binding->timing) survey_node(&survey, binding->timing->delay);
  references = ARENA_NEW(evaluator->arena, capture_vec);
  VEC_EACH (used, &survey.used)
    if (!map_get(&survey.declared, *used)) VEC_PUSH(evaluator->arena, references, *used);
  arena_free(scratch);
  map_put(&evaluator->references, binding, references);
  return references;
}

static void gather(struct evaluator *evaluator, const struct binding *binding, struct map *seen,
                   capture_vec *out) {
  budget_descend(binding->span);
  VEC_EACH (reference, outer_references(evaluator, binding)) {
    if (!map_add(seen, *reference)) continue;
    if (binding_lives_in_frame(*reference))
      VEC_PUSH(evaluator->arena, out, *reference);
    else
      gather(evaluator, *reference, seen, out);
  }
}

capture_vec local_definition_captures(struct evaluator *evaluator, const struct binding *binding) {
  struct map seen = {.arena = arena_new(evaluator->arena)};
  capture_vec captures = {};
  gather(evaluator, binding, &seen, &captures);
  arena_free(seen.arena);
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
