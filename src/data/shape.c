/* Numbers code so that copies which differ only in places and names get one number. */
#include "base/budget.h"
#include "data/code.h"

#include <string.h>

static uint32_t shape_of_words(struct evaluator *evaluator, uint64_t first, uint64_t second) {
  uint64_t words[] = {first, second};
  return numbering_add(&evaluator->shapes, words, sizeof words) + 1;
}

static uint32_t code_shape(struct evaluator *evaluator, const struct code *code) {
  budget_descend(code->span);
  uint64_t payload = 0;
  memcpy(&payload, &code->constant, sizeof code->constant);
  if (code->kind == CODE_CALL || code->kind == CODE_CLOSURE)
    payload = body_shape(&code->routine->body);
  uint64_t head =
      1 | (uint64_t)code->kind << 8 | (uint64_t)code->area << 16 | (uint64_t)code->number << 32;
  uint32_t shape = shape_of_words(evaluator, head, payload);
  for (uint32_t i = 0; i < code->count; i++)
    shape =
        shape_of_words(evaluator, 2 | (uint64_t)shape << 32, code_shape(evaluator, code->kids[i]));
  return shape;
}

uint32_t body_shape(const struct body *body) {
  struct routine *routine = (struct routine *)body;
  if (routine->shape) return routine->shape;
  struct evaluator *evaluator = routine->evaluator;
  if (routine->source) return routine->shape = shape_of_words(evaluator, 3, body->serial);
  uint64_t head = 4 | (uint64_t)body->role << 8 | (uint64_t)body->argument_count << 16 |
                  (uint64_t)code_shape(evaluator, routine->code) << 32;
  return routine->shape = shape_of_words(evaluator, head, (uintptr_t)body->idle_event);
}
