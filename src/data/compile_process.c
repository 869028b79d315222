/* Process operators to code. A prefix, a guard or a choice becomes a routine, whose call is a
 * state. The other operators are built at once, over operands that are such calls. */
#include "data/compiler.h"

#include "base/budget.h"
#include "data/error.h"
#include "data/relation.h"
#include "data/replicate.h"
#include "data/set.h"

const struct code *code_operator(struct unit *unit, enum process_operator kind, struct span span,
                                 size_t count, const struct code *const *operands) {
  struct code *code = code_new(unit, CODE_OPERATOR, span, count, operands);
  code->number = (uint32_t)kind;
  return code;
}

term timed_event(struct unit *unit) {
  return unit->timing ? evaluate_binding(unit->evaluator, unit->timing->tock) : EVENT_TAU;
}

const struct code *compile_timed_builtin(struct unit *unit, const struct binding *binding) {
  const struct timing *timing = binding->timing ? binding->timing : unit->timing;
  if (!timing) return nullptr;
  term tock = evaluate_binding(unit->evaluator, timing->tock);
  enum builtin builtin = binding->builtin;
  switch (builtin) {
  case BUILTIN_STOP:
  case BUILTIN_TIMED_STOP: return code_constant(unit, timed_stop(tock));
  case BUILTIN_SKIP:
  case BUILTIN_TIMED_SKIP: return code_constant(unit, timed_skip(tock));
  case BUILTIN_WAIT:
  case BUILTIN_TIMED_PRIORITY:
    return code_constant(unit, term_make(TERM_PRIMITIVE, builtin, 1, &tock));
  default: return nullptr;
  }
}

static bool is_state(const struct unit *unit, const struct node *node) {
  switch (node->kind) {
  case NODE_EXTERNAL:
  case NODE_REPLICATED_EXTERNAL: return !unit->timing;
  case NODE_PREFIX:
  case NODE_GUARD:
  case NODE_INTERNAL:
  case NODE_REPLICATED_INTERNAL: return true;
  default: return false;
  }
}

const struct code *compile_later(struct unit *unit, const struct node *process) {
  if (is_state(unit, process)) return compile(unit, process);
  struct unit later = unit_begin(unit, process, 0);
  return unit_end(&later, compile(&later, process), TERM_CALL, nullptr);
}

/* The operands of all the links of a chain of the same operator, and the same set if it has one. */
static void add_chained(struct arena *arena, const struct node *chain, node_vec *operands) {
  budget_descend(chain->span);
  for (uint32_t side = 0; side < 2; side++) {
    struct node *kid = chain->kids[side];
    if (kid->kind == chain->kind && (kid->count == 2 || node_equal(kid->kids[2], chain->kids[2])))
      add_chained(arena, kid, operands);
    else
      VEC_PUSH(arena, operands, kid);
  }
}

static const struct code *compile_choice(struct unit *unit, const struct node *node) {
  node_vec branches = {};
  add_chained(unit->scratch, node, &branches);
  code_vec codes = {};
  VEC_EACH (branch, &branches) {
    const struct code *code = compile_later(unit, *branch);
    VEC_PUSH(unit->scratch, &codes, node->kind == NODE_INTERNAL ? code_pick(unit, code) : code);
  }
  const struct code *choice =
      code_operator(unit, PROCESS_EXTERNAL, node->span, codes.count, codes.items);
  return node->kind == NODE_EXTERNAL ? index_guards(unit, branches, choice) : choice;
}

static const struct code *compile_state_body(struct unit *unit, const struct node *node) {
  switch (node->kind) {
  case NODE_PREFIX: return compile_prefix(unit, node);
  case NODE_EXTERNAL: return compile_choice(unit, node);
  case NODE_INTERNAL:
    return OPERATOR_OF(unit, PROCESS_PICK, node->span, compile_choice(unit, node));
  case NODE_REPLICATED_EXTERNAL: return compile_each_of(unit, node, 0);
  case NODE_REPLICATED_INTERNAL:
    return OPERATOR_OF(unit, PROCESS_PICK, node->span, compile_each_of(unit, node, 0));
  default: {
    const struct code *condition = compile(unit, node->kids[0]);
    return CODE_OF(unit, CODE_IF, node->kids[0]->span, condition, compile(unit, node->kids[1]),
                   code_constant(unit, timed_stop(timed_event(unit))));
  }
  }
}

static const struct code *compile_state(struct unit *outer, const struct node *node) {
  struct unit unit = unit_begin(outer, node, 0);
  unit.routine->body.role = node->kind == NODE_GUARD ? BODY_GUARD : BODY_STATE;
  const struct code *code = compile_state_body(&unit, node);
  unit.clause = outer->clause;
  return unit_end(&unit, code, TERM_CALL, nullptr);
}

/* Strict, unlike a tuple of data. */
static term operand_tuple(size_t count, const term *items) {
  term error = error_among(count, items);
  return error ? error : term_tuple(count, items);
}

static const struct code *code_collect(struct unit *unit, struct span span, code_vec kids) {
  struct code *code = code_new(unit, CODE_COLLECT, span, kids.count, kids.items);
  code->variadic = operand_tuple;
  return code;
}

static const struct code *compile_relation(struct unit *unit, const struct node *node,
                                           uint32_t at) {
  const struct node *pairs = node->kids[at];
  code_vec kids = {};
  VEC_PUSH(unit->scratch, &kids,
           compile_statements(unit, node->count > at + 1 ? node->kids[at + 1] : nullptr));
  for (uint32_t i = 0; i < pairs->count; i++)
    for (uint32_t side = 0; side < 2; side++)
      VEC_PUSH(unit->scratch, &kids, compile(unit, pairs->kids[i]->kids[side]));
  return code_collect(unit, node->span, kids);
}

static const struct code *compile_links(struct unit *unit, const struct node *node) {
  struct code *code =
      CODE_OF(unit, CODE_UNARY, node->kids[2]->span, compile_relation(unit, node, 2));
  code->unary = relation_one_to_one;
  return code;
}

/* A long chain of one associative parallel is regrouped as a replicated one would be, since the
 * work for each component grows with its depth. */
static node_vec written_operands(struct arena *arena, const struct node *node) {
  enum { MOST_AS_WRITTEN = 64 };
  node_vec operands = {};
  if (node->kind == NODE_EXTERNAL || node->kind == NODE_INTERLEAVE || node->kind == NODE_PARALLEL)
    add_chained(arena, node, &operands);
  if (node->kind == NODE_EXTERNAL || operands.count > MOST_AS_WRITTEN) return operands;
  return (node_vec){(struct node **)node->kids, 2, 2};
}

/* The tuple of an operator's processes, replicated or not, each with its alphabet or its links if
 * it has them. */
static const struct code *compile_operands(struct unit *unit, const struct node *node) {
  code_vec kids = {};
  if (node->kind >= NODE_REPLICATED_EXTERNAL) {
    VEC_PUSH(unit->scratch, &kids, compile_statements(unit, node->kids[0]));
    VEC_PUSH(unit->scratch, &kids,
             node->kind == NODE_REPLICATED_THEN ? compile_later(unit, node->kids[1])
                                                : compile(unit, node->kids[1]));
    if (node->kind == NODE_REPLICATED_ALPHABETISED)
      VEC_PUSH(unit->scratch, &kids, compile(unit, node->kids[2]));
    if (node->kind == NODE_REPLICATED_LINKED)
      VEC_PUSH(unit->scratch, &kids, compile_links(unit, node));
    return code_collect(unit, node->span, kids);
  }
  node_vec operands = written_operands(unit->scratch, node);
  for (size_t side = 0; side < operands.count; side++) {
    VEC_PUSH(unit->scratch, &kids,
             (node->kind == NODE_EXTERNAL ? compile_later : compile)(unit, operands.items[side]));
    if (node->kind == NODE_ALPHABETISED)
      VEC_PUSH(unit->scratch, &kids, compile(unit, node->kids[2 + side]));
  }
  return code_variadic(unit, operand_tuple, node->span, kids);
}

static const struct code *compile_many(struct unit *unit, const struct node *node,
                                       variadic_operator *build, const struct code *operand) {
  code_vec operands = {};
  VEC_PUSH(unit->scratch, &operands, compile_operands(unit, node));
  if (operand) VEC_PUSH(unit->scratch, &operands, operand);
  VEC_PUSH(unit->scratch, &operands, code_constant(unit, timed_event(unit)));
  struct code *code = (struct code *)code_variadic(unit, build, node->span, operands);
  code->is_process = true;
  return code;
}

static const struct code *compile_interrupt(struct unit *unit, const struct node *node) {
  term tock = timed_event(unit);
  const struct code *shared = code_constant(unit, set_of(unit->timing ? 1 : 0, &tock));
  const struct code *left = compile(unit, node->kids[0]);
  const struct code *right = compile(unit, node->kids[1]);
  if (node->kind == NODE_SYNC_INTERRUPT)
    shared = code_binary(unit, set_union, node->span, compile(unit, node->kids[2]), shared);
  return OPERATOR_OF(unit, PROCESS_INTERRUPT, node->span, left, right, shared);
}

/* The first operand runs at once, and the second later. */
static const struct code *compile_handover(struct unit *unit, enum process_operator kind,
                                           const struct node *node) {
  code_vec operands = compile_each(unit, node->kids, 1);
  VEC_PUSH(unit->scratch, &operands, compile_later(unit, node->kids[1]));
  if (kind == PROCESS_EXCEPTION) VEC_PUSH(unit->scratch, &operands, compile(unit, node->kids[2]));
  return code_operator(unit, kind, node->span, operands.count, operands.items);
}

/* `(A ; B) ; C` as `A ; (B ; C)`, whose states are small however long the chain is. */
static const struct node *nested_to_the_right(struct arena *arena, const struct node *then) {
  while (then->kids[0]->kind == NODE_THEN) {
    struct node *const *first = then->kids[0]->kids;
    struct node *rest =
        node_new(arena, NODE_THEN, first[1]->span, 2, (struct node *[]){first[1], then->kids[1]});
    struct node *whole =
        node_new(arena, NODE_THEN, then->span, 2, (struct node *[]){first[0], rest});
    rest->type = whole->type = then->type;
    then = whole;
  }
  return then;
}

static const struct code *compile_static(struct unit *unit, const struct node *node) {
  switch (node->kind) {
  case NODE_THEN:
    return compile_handover(unit, PROCESS_THEN, nested_to_the_right(unit->evaluator->arena, node));
  case NODE_TIMEOUT: return compile_handover(unit, PROCESS_TIMEOUT, node);
  case NODE_EXCEPTION: return compile_handover(unit, PROCESS_EXCEPTION, node);
  case NODE_INTERRUPT:
  case NODE_SYNC_INTERRUPT: return compile_interrupt(unit, node);
  case NODE_HIDE:
  case NODE_PROJECT: {
    code_vec operands = compile_each(unit, node->kids, 2);
    return code_operator(unit, node->kind == NODE_HIDE ? PROCESS_HIDE : PROCESS_PROJECT, node->span,
                         2, operands.items);
  }
  case NODE_RENAME: {
    const struct code *process = compile(unit, node->kids[0]);
    return OPERATOR_OF(unit, PROCESS_RENAME, node->span, process, compile_relation(unit, node, 1));
  }
  case NODE_EXTERNAL:
  case NODE_REPLICATED_EXTERNAL:
    return compile_many(unit, node, replicate_sync_external,
                        code_constant(unit, set_of(0, nullptr)));
  case NODE_SYNC_EXTERNAL:
  case NODE_REPLICATED_SYNC_EXTERNAL:
    return compile_many(unit, node, replicate_sync_external, compile(unit, node->kids[2]));
  case NODE_INTERLEAVE:
  case NODE_REPLICATED_INTERLEAVE:
    return compile_many(unit, node, replicate_parallel, code_constant(unit, set_of(0, nullptr)));
  case NODE_PARALLEL:
  case NODE_REPLICATED_PARALLEL:
    return compile_many(unit, node, replicate_parallel, compile(unit, node->kids[2]));
  case NODE_ALPHABETISED:
  case NODE_REPLICATED_ALPHABETISED:
    return compile_many(unit, node, replicate_alphabetised, nullptr);
  case NODE_REPLICATED_THEN: return compile_many(unit, node, replicate_then, nullptr);
  case NODE_REPLICATED_LINKED: return compile_many(unit, node, replicate_linked, nullptr);
  default: {
    code_vec operands = compile_each(unit, node->kids, 2);
    VEC_PUSH(unit->scratch, &operands, compile_links(unit, node));
    return code_operator(unit, PROCESS_LINKED, node->span, operands.count, operands.items);
  }
  }
}

const struct code *compile_process(struct unit *unit, const struct node *node) {
  if (is_state(unit, node)) return compile_state(unit, node);
  const struct node *clause = unit->clause;
  unit->clause = nullptr;
  const struct code *code = compile_static(unit, node);
  unit->clause = clause;
  return code;
}
