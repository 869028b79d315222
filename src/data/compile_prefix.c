/* The operators that bind variables as they move: prefixes and replicated choices. Each input or
 * generator becomes a function from its value to the rest, so that the operational rules can pass
 * it either a known value or a variable. */
#include "data/compiler.h"

#include "data/error.h"
#include "data/logic.h"
#include "data/operator.h"
#include "data/set.h"

static const struct code *code_stop(struct unit *unit) {
  return code_constant(unit, process_constant(PROCESS_STOP));
}

const struct code *code_pick(struct unit *unit, const struct code *process) {
  return OPERATOR_OF(unit, PROCESS_PREFIX, (struct span){}, code_constant(unit, EVENT_PICK),
                     process);
}

static const char *pattern_name(struct unit *unit, const struct node *pattern) {
  capture_vec variables = {};
  pattern_variables(unit->scratch, pattern, &variables);
  return variables.count == 1 && pattern->kind == NODE_NAME ? variables.items[0]->name : "v";
}

/* A value that does not match is not offered. */
static const struct code *code_filter(struct unit *unit, code_vec patterns,
                                      const struct code *body) {
  struct span span = unit->routine->body.span;
  return CODE_OF(unit, CODE_CLAUSES, span,
                 code_new(unit, CODE_LIST, span, patterns.count, patterns.items), body,
                 code_stop(unit));
}

const struct code *compile_each_of(struct unit *unit, const struct node *replicated,
                                   uint32_t first) {
  const struct node *statements = replicated->kids[0];
  if (first == statements->count) {
    const struct code *process = compile_later(unit, replicated->kids[1]);
    return replicated->kind == NODE_REPLICATED_INTERNAL ? code_pick(unit, process) : process;
  }
  const struct node *statement = statements->kids[first];
  if (statement->kind != NODE_GENERATOR) {
    const struct code *condition = compile(unit, statement);
    return CODE_OF(unit, CODE_IF, statement->span, condition,
                   compile_each_of(unit, replicated, first + 1), code_stop(unit));
  }
  const struct code *set = compile(unit, statement->kids[1]);
  struct unit rest = unit_begin(unit, statement, 1);
  code_vec patterns = {};
  VEC_PUSH(unit->scratch, &patterns, compile_argument_pattern(&rest, statement->kids[0], 0));
  const struct code *body =
      code_filter(&rest, patterns, compile_each_of(&rest, replicated, first + 1));
  const char *name = pattern_name(unit, statement->kids[0]);
  return OPERATOR_OF(unit, PROCESS_EACH, statement->span, set,
                     unit_end(&rest, body, TERM_FUNCTION, &name));
}

struct field {
  enum node_kind kind;
  struct node *value, *restriction;
};

struct prefix {
  const struct node *node;
  VEC(struct field) fields;
  size_t picks; /* the fields up to the last `$` */
};

/* `?x.y` is `?x?y`, unless a set restricts it as a whole. */
static void add_fields(struct arena *arena, const struct node *field, struct prefix *prefix) {
  struct node *restriction = field->count > 1 ? field->kids[1] : nullptr;
  node_vec pieces = {};
  if (restriction || field->kind == NODE_OUTPUT)
    VEC_PUSH(arena, &pieces, field->kids[0]);
  else
    node_dotted_parts(arena, field->kids[0], &pieces);
  VEC_EACH (piece, &pieces)
    VEC_PUSH(arena, &prefix->fields, (struct field){field->kind, *piece, restriction});
  if (field->kind == NODE_PICK) prefix->picks = prefix->fields.count;
}

/* It is named after the last field that was picked, which is what a graph keeps of it. */
static const struct binding *event_variable(struct unit *unit, const struct field *picked) {
  struct binding *binding = ARENA_NEW(unit->evaluator->arena, struct binding);
  *binding = (struct binding){
      .kind = BINDING_VARIABLE, .name = pattern_name(unit, picked->value), .is_local = true};
  return binding;
}

static const struct code *compile_fields(struct unit *unit, const struct prefix *prefix,
                                         size_t first, const struct code *event);

static const struct code *compile_input(struct unit *unit, const struct prefix *prefix,
                                        size_t index, const struct code *event) {
  struct field field = prefix->fields.items[index];
  code_vec operands = {};
  VEC_PUSH(unit->scratch, &operands, event);
  VEC_PUSH(unit->scratch, &operands,
           code_constant(unit, term_bool(index + 1 == prefix->fields.count)));
  const struct code *restriction = field.restriction ? compile(unit, field.restriction) : nullptr;
  struct unit rest = unit_begin(unit, field.value, 2);
  code_vec patterns = {};
  VEC_PUSH(unit->scratch, &patterns, code_new(unit, PATTERN_ANY, field.value->span, 0, nullptr));
  VEC_PUSH(unit->scratch, &patterns, compile_argument_pattern(&rest, field.value, 1));
  const struct code *body =
      compile_fields(&rest, prefix, index + 1, code_slot(&rest, AREA_ARGUMENTS, 0));
  const char *names[] = {"event", pattern_name(unit, field.value)};
  VEC_PUSH(unit->scratch, &operands,
           unit_end(&rest, code_filter(&rest, patterns, body), TERM_FUNCTION, names));
  if (restriction) VEC_PUSH(unit->scratch, &operands, restriction);
  return code_operator(unit, PROCESS_INPUT, field.value->span, operands.count, operands.items);
}

static term can_continue(term prefix, term value) {
  if (dot_is_complete(value)) return set_member(value, dot_next_values(prefix));
  term longer = dot(prefix, value);
  if (term_is_error(longer)) return error_needed(longer) ? longer : TERM_FALSE;
  return logic_not(set_is_empty(dot_next_values(longer)));
}

/* A constant in an input is an output that offers nothing, rather than fails, outside the type. */
static const struct code *compile_constant_input(struct unit *unit, const struct prefix *prefix,
                                                 size_t index, const struct code *event) {
  const struct node *piece = prefix->fields.items[index].value;
  const struct code *value = compile(unit, piece);
  const struct code *longer = code_binary(unit, dot, piece->span, event, value);
  return CODE_OF(unit, CODE_IF, piece->span,
                 code_binary(unit, can_continue, piece->span, event, value),
                 compile_fields(unit, prefix, index + 1, longer), code_stop(unit));
}

static const struct code *compile_event(struct unit *unit, const struct prefix *prefix,
                                        const struct code *event) {
  struct span span = prefix->node->kids[0]->span;
  const struct code *after = compile_later(unit, prefix->node->kids[2]);
  if (unit->timing) {
    const struct node *delay = unit->timing->delay;
    const struct code *times = delay ? CODE_OF(unit, CODE_APPLY, span, compile(unit, delay), event)
                                     : code_constant(unit, term_small(1));
    after =
        OPERATOR_OF(unit, PROCESS_WAIT, span, after, code_constant(unit, timed_event(unit)), times);
  }
  return OPERATOR_OF(unit, PROCESS_PREFIX, span, event, after);
}

static const struct code *compile_next_field(struct unit *unit, const struct prefix *prefix,
                                             size_t index, const struct code *event) {
  if (index == prefix->fields.count) return compile_event(unit, prefix, event);
  struct field field = prefix->fields.items[index];
  if (field.kind == NODE_OUTPUT) {
    const struct code *value = compile(unit, field.value);
    return compile_fields(unit, prefix, index + 1,
                          code_binary(unit, dot, field.value->span, event, value));
  }
  bool is_constant = names_symbol(field.value) || field.value->kind == NODE_INTEGER ||
                     field.value->kind == NODE_BOOLEAN;
  if (is_constant && !field.restriction) return compile_constant_input(unit, prefix, index, event);
  return compile_input(unit, prefix, index, event);
}

/* After the last `$` comes a state of its own, which holds the event so far. */
static const struct code *compile_fields(struct unit *unit, const struct prefix *prefix,
                                         size_t first, const struct code *event) {
  if (!first || first != prefix->picks) return compile_next_field(unit, prefix, first, event);
  const struct binding *so_far = event_variable(unit, &prefix->fields.items[first - 1]);
  uint32_t slot = unit->routine->local_count++;
  unit_place(unit, so_far, AREA_LOCALS, slot);
  struct unit rest = unit_begin(unit, prefix->node, 0);
  rest.routine->body.role = BODY_STATE;
  const struct code *body = compile_next_field(&rest, prefix, first, unit_variable(&rest, so_far));
  struct code *let = CODE_OF(unit, CODE_LET, prefix->node->span, event,
                             code_pick(unit, unit_end(&rest, body, TERM_CALL, nullptr)));
  let->number = slot;
  return let;
}

const struct code *compile_prefix(struct unit *unit, const struct node *node) {
  struct prefix prefix = {.node = node};
  const struct node *fields = node->kids[1];
  for (uint32_t i = 0; i < fields->count; i++) add_fields(unit->scratch, fields->kids[i], &prefix);
  struct span *span = &unit->routine->body.span;
  *span = node->kids[0]->span;
  if (fields->count) span->end = fields->kids[fields->count - 1]->span.end;
  if (unit->timing) unit->routine->body.idle_event = timed_event(unit);
  const struct code *code = compile_fields(unit, &prefix, 0, compile(unit, node->kids[0]));
  return prefix.picks ? OPERATOR_OF(unit, PROCESS_PICK, *span, code) : code;
}
