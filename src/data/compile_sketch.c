/* Which parts of a routine's result may be sketches. */
#include "base/budget.h"
#include "data/code.h"
#include "data/operator.h"

/* The operators of a state's body. The rules only read them, and never settle their operands. */
static bool is_passing(const struct code *code) {
  return code->kind == CODE_OPERATOR &&
         (code->number == PROCESS_EXTERNAL || code->number == PROCESS_PICK ||
          code->number == PROCESS_PREFIX || code->number == PROCESS_INPUT ||
          code->number == PROCESS_EACH);
}

/* Whether a kid's value goes nowhere but into that of `code`. */
static bool is_handed_on(const struct code *code, uint32_t index) {
  switch (code->kind) {
  case CODE_IF: return index > 0;
  case CODE_CLAUSES: return index % 2;
  case CODE_LET: return index + 1 == code->count;
  default: return is_passing(code);
  }
}

static void mark(const struct code *code) {
  budget_descend(code->span);
  ((struct code *)code)->may_sketch =
      is_passing(code) || code->kind == CODE_CALL ||
      (code->kind == CODE_CLOSURE && code->number != TERM_SUSPENDED);
  for (uint32_t i = 0; i < code->count; i++)
    if (is_handed_on(code, i)) mark(code->kids[i]);
}

/* It runs no function and no comprehension, and builds no operator. */
static bool is_brief(const struct code *code) {
  enum { MOST_KIDS = 32 };
  budget_descend(code->span);
  if (code->kind == CODE_APPLY || code->kind == CODE_COLLECT || code->kind == CODE_OPERATOR ||
      (code->kind == CODE_CALL ? !code->is_process : code->is_process) || code->count > MOST_KIDS)
    return false;
  for (uint32_t i = 0; i < code->count; i++)
    if (!is_brief(code->kids[i])) return false;
  return true;
}

void mark_sketches(struct routine *routine) {
  mark(routine->code);
  routine->is_brief = is_brief(routine->code);
}
