/* Calls and closures. A function is unfolded on open arguments too, until it would recur under a
 * condition that is not known; then the outermost call of it stays a TERM_RESIDUAL. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/express.h"
#include "data/frame.h"
#include "data/hazard.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/sketch.h"
#include "data/store.h"
#include "data/supposition.h"

#include <alloca.h>

/* The open conditions that the running code lies under. Only differences of depth matter. */
static unsigned doubt_depth = 1;
static term latest_doubt;

term eval_in_doubt(term condition, bool truth, const struct code *code, struct frame *frame) {
  term outer = latest_doubt;
  latest_doubt = condition;
  doubt_depth++;
  term hazard = hazard_enter_branch();
  term value = eval_code(code, frame);
  hazard_leave_branch(hazard, condition, truth);
  doubt_depth--;
  latest_doubt = outer;
  return value;
}

static size_t operand_count(const struct routine *routine) {
  return routine->body.capture_count + routine->body.argument_count;
}

static const char *call_text(struct arena *arena, const struct routine *routine,
                             const struct slot *arguments) {
  struct text text = {.arena = arena};
  text_add(&text, routine->source ? routine->source->name : "");
  for (size_t i = 0; i < routine->body.argument_count; i++) {
    bool is_known = !arguments[i].frame && !term_is_error(arguments[i].value);
    text_format(&text, "%s%s", i ? ", " : "(", is_known ? term_brief(arguments[i].value) : "_");
  }
  text_add(&text, routine->body.argument_count ? ")" : "");
  return text_string(&text);
}

[[gnu::noinline]] static term no_clause_matches(const struct code *code, struct frame *frame) {
  if (code->count % 2) return eval_code(code->kids[code->count - 1], frame);
  struct arena *scratch = arena_new(term_store_arena());
  const char *call = call_text(scratch, frame->routine, frame->areas[AREA_ARGUMENTS]);
  term error = frame->routine->source ? error_new("no clause matches %s", call)
                                      : error_new("this function's patterns do not match %s", call);
  arena_free(scratch);
  return error_at(error, code->span);
}

static term match_arguments(const struct code *patterns, struct frame *frame) {
  term condition = TERM_TRUE;
  for (uint32_t i = 0; i < patterns->count; i++) {
    const struct code *pattern = patterns->kids[i];
    if (pattern->kind == PATTERN_ANY) continue;
    term matches = pattern_match(pattern, slot_value(&frame->areas[AREA_ARGUMENTS][i]), frame);
    if (matches == TERM_FALSE || term_is_error(matches)) return located(matches, pattern->span);
    if (matches != TERM_TRUE) condition = logic_and(condition, matches);
  }
  return condition;
}

static term open_clauses(const struct code *code, uint32_t first, term condition,
                         struct term_list *earlier, struct frame *frame);

static term clauses_after(const struct code *code, uint32_t first, struct term_list *earlier,
                          struct frame *frame) {
  for (uint32_t next = first + 2; next + 1 < code->count; next += 2) {
    term matches = match_arguments(code->kids[next], frame);
    if (matches == TERM_FALSE) continue;
    return term_is_error(matches) ? matches : open_clauses(code, next, matches, earlier, frame);
  }
  return no_clause_matches(code, frame);
}

/* To ask after each of thousands of clauses would cost their square. */
static bool leave_no_case(const struct term_list *conditions, bool are_all) {
  enum { MOST_ASKED = 32 };
  return (are_all || conditions->count <= MOST_ASKED) &&
         logic_any(conditions->count, conditions->items) == TERM_TRUE;
}

/* The clauses from `first` on, where none of the `earlier` conditions has held. */
static term open_clauses(const struct code *code, uint32_t first, term condition,
                         struct term_list *earlier, struct frame *frame) {
  budget_descend(code->span);
  const struct code *body = code->kids[first + 1];
  if (condition == TERM_TRUE)
    return eval_in_doubt(logic_any(earlier->count, earlier->items), false, body, frame);
  term value = eval_in_doubt(condition, true, body, frame);
  list_push(earlier, condition);
  if (error_needed(value) || leave_no_case(earlier, first + 3 >= code->count)) return value;
  term hazard = hazard_enter_branch();
  term rest = clauses_after(code, first, earlier, frame);
  hazard_leave_branch(hazard, condition, false);
  return located(term_if(condition, value, rest), code->span);
}

[[gnu::noinline]] static term first_open_clause(const struct code *code, uint32_t first,
                                                term condition, struct frame *frame) {
  struct term_list earlier;
  list_start(&earlier);
  return list_finish(&earlier, open_clauses(code, first, condition, &earlier, frame));
}

[[gnu::noinline]] static uint32_t first_possible_clause(const struct code *code,
                                                        struct frame *frame) {
  term argument = slot_value(&frame->areas[AREA_ARGUMENTS][0]);
  if (!term_is_canonical(argument)) return 0;
  term position = map_get(code->index, argument);
  return position ? (uint32_t)term_small_value(position) : code->number;
}

term eval_clauses(const struct code *code, struct frame *frame) {
  for (uint32_t i = code->index ? first_possible_clause(code, frame) : 0; i + 1 < code->count;
       i += 2) {
    term condition = match_arguments(code->kids[i], frame);
    if (condition == TERM_TRUE) return eval_code(code->kids[i + 1], frame);
    if (condition == TERM_FALSE) continue;
    return term_is_error(condition) ? condition : first_open_clause(code, i, condition, frame);
  }
  return no_clause_matches(code, frame);
}

static inline term run_frame(struct routine *routine, struct slot *slots, size_t count,
                             bool gives_process, struct arena *sketches) {
  budget_descend(routine->body.span);
  if (!routine->code) compile_definition(routine);
  size_t captures = routine->body.capture_count;
  struct frame frame = {.areas = {slots, slots ? slots + captures : nullptr,
                                  alloca((routine->local_count + 1) * sizeof(struct slot))},
                        .routine = routine,
                        .rest_of_source =
                            count > operand_count(routine) ? slots[count - 1].value : nullptr,
                        .sketches = sketches,
                        .gives_process = gives_process};
  return eval_code(routine->code, &frame);
}

term routine_run(struct routine *routine, struct slot *slots, size_t count, bool gives_process) {
  return run_frame(routine, slots, count, gives_process, nullptr);
}

static void fill_slots(struct slot *slots, const term *values, size_t count) {
  for (size_t i = 0; i < count; i++) slots[i] = (struct slot){.value = values[i]};
}

term routine_run_on(struct routine *routine, const term *values, size_t count, bool gives_process) {
  struct slot *slots = alloca((count + 1) * sizeof *slots);
  fill_slots(slots, values, count);
  return routine_run(routine, slots, count, gives_process);
}

static term closure_in(struct arena *sketches, enum term_kind kind, struct routine *routine,
                       struct slot *slots, size_t count) {
  term *values = alloca((count + 1) * sizeof(term));
  bool is_open = false;
  for (size_t i = 0; i < count; i++) {
    values[i] = slots[i].frame ? slot_value(&slots[i]) : slots[i].value;
    if (!term_has(values[i], ~(unsigned)TERM_IS_STRUCTURAL)) continue;
    if (kind == TERM_CALL && term_has(values[i], TERM_IS_LAZY | TERM_IS_DESCRIBED))
      values[i] = term_force(values[i]);
    if (error_needed(values[i])) return values[i];
    is_open |= term_is_open(values[i]);
  }
  /* Unfolding it now shows whether it has to stay a call. */
  if (kind == TERM_SUSPENDED && is_open) return routine_run(routine, slots, count, false);
  return term_sketch(sketches, kind, (union payload){.pointer = routine}.number, count, values);
}

static term closure_of(enum term_kind kind, struct routine *routine, struct slot *slots,
                       size_t count) {
  return closure_in(nullptr, kind, routine, slots, count);
}

static term residual_call(struct routine *routine, struct slot *slots, term need) {
  size_t count = operand_count(routine);
  bool is_open = term_has(error_needed(need), TERM_HAS_PARAMETER);
  for (size_t i = 0; i < count; i++) {
    term value = slots[i].value = term_force(slot_value(&slots[i]));
    if (routine->plainness != ALWAYS_PLAIN && term_has(value, TERM_IS_STRUCTURAL)) return need;
    is_open |= term_is_open(value);
  }
  return is_open ? closure_of(TERM_RESIDUAL, routine, slots, count) : need;
}

[[gnu::noinline]] static term failed_call(struct routine *routine, struct slot *slots,
                                          struct span call, term error, bool is_outermost) {
  if (error_needed(error))
    return is_outermost && routine->plainness != NEVER_PLAIN ? residual_call(routine, slots, error)
                                                             : error;
  if (!routine->source || !routine->body.argument_count || !error_wants_calls(error)) return error;
  struct arena *scratch = arena_new(term_store_arena());
  error =
      error_within(error, call, call_text(scratch, routine, slots + routine->body.capture_count));
  arena_free(scratch);
  return error;
}

static term run_for_data(struct routine *routine, struct slot *slots, struct span call) {
  unsigned entered = activity_level(routine->activity);
  if (entered && entered < doubt_depth && routine->source && routine->source->is_recursive)
    return error_at(error_needs_value(latest_doubt, "how often a function calls itself"), call);
  if (!entered) routine->activity = activity_at(doubt_depth);
  term value = routine_run(routine, slots, operand_count(routine), false);
  if (!entered) routine->activity.level = 0;
  return term_is_error(value) ? failed_call(routine, slots, call, value, !entered) : value;
}

struct invocation {
  struct routine *routine;
  struct slot *slots;
  struct span call;
  struct arena *sketches;
};

static term invoke_for_data(void *data) {
  const struct invocation *invocation = data;
  return run_for_data(invocation->routine, invocation->slots, invocation->call);
}

/* A local value within a recursion is a routine, so that it stays lazy, and each use calls it. */
[[gnu::noinline]] static term local_value(struct routine *routine, struct slot *slots,
                                          struct span call) {
  term key = closure_of(TERM_FUNCTION, routine, slots, operand_count(routine));
  if (term_is_error(key)) return run_for_data(routine, slots, call);
  struct evaluator *evaluator = routine->evaluator;
  term value = map_get(&evaluator->resumed, key);
  if (!value) {
    value = kept_compute(evaluator, key, term_is_open(key), invoke_for_data,
                         &(struct invocation){routine, slots, call, nullptr});
    if (!error_needed(value)) map_put(&evaluator->resumed, key, value);
  }
  kept_use(evaluator, key);
  return value;
}

static term call_for_data(struct routine *routine, struct slot *slots, struct span call) {
  const struct binding *source = routine->source;
  bool is_local_value = source && source->is_local && source->kind == BINDING_VALUE;
  return (is_local_value ? local_value : run_for_data)(routine, slots, call);
}

term routine_call(struct routine *routine, struct slot *slots, struct span call) {
  if (routine->gives_process) return closure_of(TERM_CALL, routine, slots, operand_count(routine));
  return call_for_data(routine, slots, call);
}

static const struct slot *known_slot(const struct code *code, const struct frame *frame) {
  if (code->kind != CODE_SLOT) return nullptr;
  const struct slot *slot = &frame->areas[code->area][code->number];
  return slot->frame ? nullptr : slot;
}

/* Counting at once is cheaper than putting it off, and cannot fail to end. */
static bool is_cheap(const struct code *code, const struct frame *frame) {
  if (code->kind == CODE_CONSTANT || known_slot(code, frame)) return true;
  return code->kind == CODE_BINARY && (code->binary == int_add || code->binary == int_subtract) &&
         is_cheap(code->kids[1], frame) && code->kids[0]->kind != CODE_BINARY &&
         is_cheap(code->kids[0], frame);
}

static void delay_operands(const struct code *code, struct frame *frame, struct slot *slots) {
  for (uint32_t i = 0; i < code->count; i++) {
    const struct code *operand = code->kids[i];
    const struct slot *known = known_slot(operand, frame);
    slots[i] = known                      ? *known
               : is_cheap(operand, frame) ? (struct slot){.value = eval_code(operand, frame)}
                                          : (struct slot){.code = operand, .frame = frame};
  }
}

term eval_call(const struct code *code, struct frame *frame) {
  struct slot *slots = alloca(code->count * sizeof *slots + 1);
  delay_operands(code, frame, slots);
  if (code->is_process || (code->is_tail && frame->gives_process))
    return closure_in(sketch_arena(code, frame), TERM_CALL, code->routine, slots, code->count);
  return call_for_data(code->routine, slots, code->span);
}

term eval_closure(const struct code *code, struct frame *frame) {
  struct slot *slots = alloca(code->count * sizeof *slots + 1);
  delay_operands(code, frame, slots);
  return closure_in(sketch_arena(code, frame), (enum term_kind)code->number, code->routine, slots,
                    code->count);
}

static term apply_either(term function, size_t count, const term *arguments) {
  term then = eval_apply(term_kid(function, 1), count, arguments);
  return term_if(term_kid(function, 0), then, eval_apply(term_kid(function, 2), count, arguments));
}

term eval_apply(term function, size_t count, const term *arguments) {
  enum term_kind kind = term_kind(function);
  if (kind == TERM_IF && count) return apply_either(function, count, arguments);
  /* An error, or the value of a function whose last group of arguments is empty. */
  if (kind != TERM_FUNCTION && kind != TERM_PRIMITIVE) return function;
  size_t held = term_count(function), total = held + count;
  term *values = alloca((total + 1) * sizeof(term));
  for (size_t i = 0; i < total; i++)
    values[i] = i < held ? term_kid(function, i) : arguments[i - held];
  if (kind == TERM_PRIMITIVE)
    return primitive_apply((enum builtin)term_number(function), total, values);
  struct routine *routine = (struct routine *)term_pointer(function);
  struct slot *slots = alloca((total + 1) * sizeof *slots);
  fill_slots(slots, values, total);
  if (total < operand_count(routine)) return closure_of(TERM_FUNCTION, routine, slots, total);
  return routine_call(routine, slots, routine->body.span);
}

static term resume_sequence(struct routine *routine, term suspended, const term *values) {
  struct evaluator *evaluator = routine->evaluator;
  bool is_own = values == term_kids(suspended);
  term known = is_own ? map_get(&evaluator->resumed, suspended) : nullptr;
  if (known) return known;
  const struct supposition *suppositions = suppositions_set_aside();
  term value = routine_run_on(routine, values, term_count(suspended), false);
  suppositions_take_up(suppositions);
  if (value == suspended)
    value = error_at(error_new("this sequence is defined in terms of itself"), routine->body.span);
  if (is_own) map_put(&evaluator->resumed, suspended, value);
  return value;
}

static term invoke_for_process(void *data) {
  const struct invocation *invocation = data;
  struct routine *routine = invocation->routine;
  return run_frame(routine, invocation->slots, operand_count(routine), true, invocation->sketches);
}

static term run_for_process(struct arena *sketches, struct routine *routine, struct slot *slots) {
  term process =
      process_by_cases(invoke_for_process, &(struct invocation){routine, slots, {}, sketches});
  return term_is_error(process) ? failed_call(routine, slots, routine->body.span, process, false)
                                : process;
}

term eval_resume(term closure, const term *values) {
  struct routine *routine = (struct routine *)term_pointer(closure);
  if (term_kind(closure) == TERM_SUSPENDED) return resume_sequence(routine, closure, values);
  size_t count = term_count(closure);
  struct slot *slots = alloca((count + 1) * sizeof *slots);
  fill_slots(slots, values, count);
  if (term_kind(closure) == TERM_RESIDUAL) return call_for_data(routine, slots, routine->body.span);
  return run_for_process(nullptr, routine, slots);
}

term eval_process(struct arena *arena, term closure, size_t count, const term *arguments) {
  size_t held = term_count(closure);
  struct slot *slots = alloca((held + count + 1) * sizeof *slots);
  fill_slots(slots, term_kids(closure), held);
  fill_slots(slots + held, arguments, count);
  struct routine *routine = (struct routine *)term_pointer(closure);
  return term_kind(closure) == TERM_CALL ? run_for_process(arena, routine, slots)
                                         : run_frame(routine, slots, held + count, false, arena);
}

bool call_is_brief(term call) { return ((const struct routine *)term_pointer(call))->is_brief; }
