/* Running code. */
#include "base/budget.h"
#include "data/express.h"
#include "data/frame.h"
#include "data/hazard.h"
#include "data/logic.h"
#include "data/operator.h"
#include "data/sketch.h"

#include <alloca.h>

#define OUT_OF_LINE __attribute__((noinline))

term slot_value(struct slot *slot) {
  if (slot->frame) {
    budget_descend(slot->code->span);
    slot->value = eval_code(slot->code, slot->frame);
    slot->frame = nullptr;
  }
  return slot->value;
}

/* Spares a call for most operands. */
static inline term eval_operand(const struct code *code, struct frame *frame) {
  if (code->kind == CODE_CONSTANT) return code->constant;
  if (code->kind != CODE_SLOT) return eval_code(code, frame);
  struct slot *slot = &frame->areas[code->area][code->number];
  return slot->frame ? slot_value(slot) : slot->value;
}

static term checked_event(term event) {
  if (event == EVENT_PICK || term_is_error(event)) return event;
  if (event_is_visible(event) && dot_is_complete(event)) return event;
  return error_new("%s is not an event: it does not have one value for each field",
                   term_brief(event));
}

static term build_operator(struct arena *sketches, enum process_operator kind, size_t count,
                           term *operands) {
  if (kind == PROCESS_PREFIX) operands[0] = checked_event(operands[0]);
  for (size_t i = 0; i < count; i++) {
    /* What follows an event fails only once the event has happened. */
    bool is_lazy = kind == PROCESS_PREFIX && i == 1 && !error_needed(operands[i]);
    if (term_is_error(operands[i]) && !is_lazy) return operands[i];
  }
  return term_sketch(sketches, TERM_PROCESS, kind, count, operands);
}

static term combine(const struct code *code, const struct frame *frame, term *operands) {
  switch (code->kind) {
  case CODE_VARIADIC:
    for (uint32_t i = 0; code->is_process && i < code->count; i++)
      if (term_is_error(operands[i])) return operands[i];
    return code->variadic(code->count, operands);
  case CODE_BUILTIN: return primitive_apply((enum builtin)code->number, code->count, operands);
  case CODE_OPERATOR:
    return build_operator(sketch_arena(code, frame), (enum process_operator)code->number,
                          code->count, operands);
  default: return eval_apply(operands[0], code->count - 1, operands + 1);
  }
}

OUT_OF_LINE static term eval_strict(const struct code *code, struct frame *frame) {
  enum { MOST_ON_STACK = 1024 };
  budget_descend(code->span);
  struct arena *scratch = code->count > MOST_ON_STACK ? arena_new(term_store_arena()) : nullptr;
  term *operands =
      scratch ? ARENA_ARRAY(scratch, term, code->count) : alloca((code->count + 1) * sizeof(term));
  for (uint32_t i = 0; i < code->count; i++) operands[i] = eval_operand(code->kids[i], frame);
  operator_begins(code);
  term result = operator_gives(code, combine(code, frame, operands));
  if (scratch) arena_free(scratch);
  return result;
}

OUT_OF_LINE static term eval_binary(const struct code *code, struct frame *frame) {
  term left = eval_operand(code->kids[0], frame);
  if (term_is_error(left)) return left;
  term right = eval_operand(code->kids[1], frame);
  operator_begins(code);
  return operator_gives(code, code->binary(left, right));
}

OUT_OF_LINE static term eval_unary(const struct code *code, struct frame *frame) {
  term operand = eval_operand(code->kids[0], frame);
  operator_begins(code);
  return operator_gives(code, code->unary(operand));
}

OUT_OF_LINE static term eval_connective(const struct code *code, struct frame *frame) {
  term left = eval_operand(code->kids[0], frame);
  term decisive = term_bool(code->kind == CODE_OR);
  if (left == decisive || term_is_error(left)) return left;
  if (!term_is_open(left)) return eval_code(code->kids[1], frame);
  term right = eval_in_doubt(left, code->kind == CODE_AND, code->kids[1], frame);
  return code->kind == CODE_OR ? logic_or(left, right) : logic_and(left, right);
}

OUT_OF_LINE static term eval_if(const struct code *code, struct frame *frame) {
  term condition = eval_operand(code->kids[0], frame);
  if (condition == TERM_TRUE) return eval_code(code->kids[1], frame);
  if (condition == TERM_FALSE) return eval_code(code->kids[2], frame);
  if (term_is_error(condition)) return condition;
  term then = eval_in_doubt(condition, true, code->kids[1], frame);
  if (error_needed(then)) return then;
  return located(term_if(condition, then, eval_in_doubt(condition, false, code->kids[2], frame)),
                 code->span);
}

OUT_OF_LINE static term eval_select(const struct code *code, struct frame *frame) {
  term value = eval_code(code->kids[1], frame);
  term condition = pattern_match(code->kids[0], value, frame);
  if (term_is_error(condition)) return located(condition, code->span);
  term selected = frame->areas[AREA_LOCALS][code->number].value;
  if (condition == TERM_TRUE) return selected;
  term mismatch =
      error_at(error_new("%s does not match this pattern", term_brief(value)), code->span);
  return condition == TERM_FALSE ? mismatch : term_if(condition, selected, mismatch);
}

[[gnu::always_inline]] static inline term eval_by_kind(const struct code *code,
                                                       struct frame *frame) {
  switch (code->kind) {
  case CODE_CONSTANT: return code->constant;
  case CODE_SLOT: return slot_value(&frame->areas[code->area][code->number]);
  case CODE_GLOBAL: return definition_value(code->definition);
  case CODE_UNARY: return eval_unary(code, frame);
  case CODE_BINARY: return eval_binary(code, frame);
  case CODE_AND:
  case CODE_OR: return eval_connective(code, frame);
  case CODE_IF: return eval_if(code, frame);
  case CODE_LET:
    for (uint32_t i = 0; i + 1 < code->count; i++)
      frame->areas[AREA_LOCALS][code->number + i] =
          (struct slot){.code = code->kids[i], .frame = frame};
    return eval_code(code->kids[code->count - 1], frame);
  case CODE_SELECT: return eval_select(code, frame);
  case CODE_CALL: return eval_call(code, frame);
  case CODE_CLOSURE: return eval_closure(code, frame);
  case CODE_CLAUSES: return eval_clauses(code, frame);
  case CODE_COLLECT: return eval_collect(code, frame);
  case CODE_SEQUENCE: return eval_sequence(code, frame);
  default: return eval_strict(code, frame);
  }
}

OUT_OF_LINE static term eval_watched(const struct code *code, struct frame *frame) {
  term value = eval_by_kind(code, frame);
  hazard_note(value);
  return value;
}

term eval_code(const struct code *code, struct frame *frame) {
  return hazard_so_far ? eval_watched(code, frame) : eval_by_kind(code, frame);
}
