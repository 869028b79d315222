/* Comprehensions and the operands of replicated operators. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/collection.h"
#include "data/frame.h"
#include "data/sequence.h"
#include "data/set.h"

#include <alloca.h>

struct gathering {
  const struct code *code;
  struct frame *frame;
  struct arena *scratch;
  term_vec items;
  term endless_end; /* a range that nothing can follow */
};

/* The functions here return null, or the error that stops the work. */
static term run_statements(struct gathering *gathering, uint32_t first);

static term add_items(struct gathering *gathering) {
  const struct code *code = gathering->code;
  for (uint32_t i = 1; i < code->count && !gathering->endless_end; i++) {
    bool is_range = code->kids[i]->kind == CODE_RANGE;
    term value = eval_code(is_range ? code->kids[i]->kids[0] : code->kids[i], gathering->frame);
    if (error_needed(value)) return value;
    if (!is_range)
      VEC_PUSH(gathering->scratch, &gathering->items, value);
    else if (term_kind(value) == TERM_INTERVAL && term_count(value) == 1)
      gathering->endless_end = value;
    else
      return sequence_items(gathering->scratch, value, &gathering->items);
  }
  return nullptr;
}

static term continue_if(struct gathering *gathering, term condition, uint32_t statement) {
  if (condition == TERM_TRUE) return run_statements(gathering, statement + 1);
  if (condition == TERM_FALSE) return nullptr;
  if (!term_is_error(condition)) condition = error_needs_value(condition, "which items there are");
  return located(condition, gathering->code->kids[0]->kids[statement]->span);
}

static term draw(struct gathering *gathering, uint32_t statement, term item) {
  budget_poll();
  const struct code *pattern = gathering->code->kids[0]->kids[statement]->kids[0];
  return continue_if(gathering, pattern_match(pattern, item, gathering->frame), statement);
}

static term draw_all(struct gathering *gathering, uint32_t statement, const term *items,
                     size_t count) {
  term error = nullptr;
  for (size_t i = 0; i < count && !error && !gathering->endless_end; i++)
    error = draw(gathering, statement, items[i]);
  return error;
}

static term draw_from_set(struct gathering *gathering, uint32_t statement, term set) {
  term listed = set_listed(set);
  if (!term_is_error(listed))
    return draw_all(gathering, statement, term_kids(listed), term_count(listed));
  term unknown = error_needed(listed);
  return unknown ? error_needs_value(unknown, "how many items or processes there are") : listed;
}

/* Takes one step along a suspended sequence or an endless interval. */
static term draw_lazily(struct gathering *gathering, uint32_t statement, term *sequence) {
  term now = *sequence;
  if (term_kind(now) == TERM_SUSPENDED) {
    *sequence = eval_resume(now, term_kids(now));
    return nullptr;
  }
  *sequence = sequence_interval(int_add(term_kid(now, 0), term_small(1)), nullptr);
  return draw(gathering, statement, term_kid(now, 0));
}

/* With `rest`, it stops at a lazy tail as soon as there are items, and says where. */
static term draw_from_sequence(struct gathering *gathering, uint32_t statement, term sequence,
                               term *rest) {
  term error = nullptr;
  size_t steps = 0;
  while (!error && !gathering->endless_end && sequence != TERM_EMPTY_SEQUENCE) {
    enum term_kind kind = term_kind(sequence);
    bool is_lazy = kind == TERM_SUSPENDED || (kind == TERM_INTERVAL && term_count(sequence) == 1);
    if (kind == TERM_CONS) {
      error = draw(gathering, statement, term_kid(sequence, 0));
      sequence = term_kid(sequence, 1);
    } else if (!is_lazy || !rest || term_is_open(sequence)) {
      term_vec items = {};
      error = sequence_items(gathering->scratch, sequence, &items);
      return error ? error : draw_all(gathering, statement, items.items, items.count);
    } else if (gathering->items.count) {
      *rest = sequence;
      return nullptr;
    } else {
      operator_begins(gathering->code);
      sequence_limit_reading(sequence, ++steps);
      error = draw_lazily(gathering, statement, &sequence);
    }
  }
  return error;
}

static term run_statements(struct gathering *gathering, uint32_t first) {
  const struct code *statements = gathering->code->kids[0];
  if (first == statements->count) return add_items(gathering);
  const struct code *statement = statements->kids[first];
  if (statement->kind != CODE_GENERATOR)
    return continue_if(gathering, eval_code(statement, gathering->frame), first);
  term source = eval_code(statement->kids[1], gathering->frame);
  if (term_is_error(source)) return source;
  operator_begins(statement);
  term error = statement->number ? draw_from_sequence(gathering, first, source, nullptr)
                                 : draw_from_set(gathering, first, source);
  return error ? operator_gives(statement, error) : nullptr;
}

term eval_collect(const struct code *code, struct frame *frame) {
  budget_descend(code->span);
  struct gathering gathering = {code, frame, arena_new(term_store_arena()), {}, nullptr};
  term value = run_statements(&gathering, 0);
  if (!value) value = code->variadic(gathering.items.count, gathering.items.items);
  arena_free(gathering.scratch);
  return operator_gives(code, value);
}

static term suspend_at(struct frame *frame, term rest_of_source) {
  size_t count = frame->routine->body.capture_count;
  term *values = alloca((count + 1) * sizeof(term));
  for (size_t i = 0; i < count; i++) {
    values[i] = slot_value(&frame->areas[AREA_CAPTURES][i]);
    if (term_is_open(values[i])) return error_needs_value(values[i], "an endless sequence");
  }
  values[count] = rest_of_source;
  return term_make_at(TERM_SUSPENDED, frame->routine, count + 1, values);
}

term eval_sequence(const struct code *code, struct frame *frame) {
  budget_descend(code->span);
  struct gathering gathering = {code, frame, arena_new(term_store_arena()), {}, nullptr};
  const struct code *first = code->kids[0]->kids[0];
  term rest = nullptr, error = nullptr;
  if (first->kind == CODE_GENERATOR) {
    term source = frame->rest_of_source ? frame->rest_of_source : eval_code(first->kids[1], frame);
    error = term_is_error(source) ? source : draw_from_sequence(&gathering, 0, source, &rest);
  } else {
    error = run_statements(&gathering, 0);
  }
  term value = error                   ? error
               : gathering.endless_end ? gathering.endless_end
               : rest                  ? suspend_at(frame, rest)
                                       : TERM_EMPTY_SEQUENCE;
  for (size_t i = gathering.items.count; i-- > 0 && !term_is_error(value);)
    value = sequence_cons(gathering.items.items[i], value);
  arena_free(gathering.scratch);
  return operator_gives(code, value);
}
