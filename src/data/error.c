/* An error's payload is its latest line. Its only kid, if it has one, is the term that it needs. */
#include "data/error.h"

#include "base/budget.h"
#include "data/store.h"
#include "data/substitute.h"

#include <stdio.h>
#include <string.h>

/* Interned by its bytes, so it has no padding. */
struct line {
  const struct line *earlier; /* null for the cause */
  const char *text;
  struct span span;
};

static const char *kept_text(const char *text) { return store_bytes(text, strlen(text) + 1); }

static const struct line *kept_line(const struct line *earlier, const char *text,
                                    struct span span) {
  return store_bytes(&(struct line){earlier, text, span}, sizeof(struct line));
}

static term with_line(term error, const struct line *line) {
  return term_make_at(TERM_ERROR, line, term_count(error), term_kids(error));
}

static const struct line *cause_of(term error) {
  const struct line *line = term_pointer(error);
  while (line->earlier) line = line->earlier;
  return line;
}

term error_new(const char *format, ...) {
  struct arena *scratch = arena_new(term_store_arena());
  va_list arguments;
  va_start(arguments, format);
  const char *text = arena_vformat(scratch, format, arguments);
  va_end(arguments);
  const struct line *line = kept_line(nullptr, kept_text(text), (struct span){});
  arena_free(scratch);
  return term_make_at(TERM_ERROR, line, 0, nullptr);
}

term error_needs_value(term unknown, const char *purpose) {
  return term_make_at(TERM_ERROR, kept_line(nullptr, kept_text(purpose), (struct span){}), 1,
                      &unknown);
}

term error_renamed(term need, term unknown) {
  return term_make_at(TERM_ERROR, term_pointer(need), 1, &unknown);
}

term error_needed(term t) { return term_is_error(t) && term_count(t) ? term_kid(t, 0) : nullptr; }

term error_among(size_t count, const term *items) {
  for (size_t i = 0; i < count; i++)
    if (term_is_error(items[i])) return items[i];
  return nullptr;
}

term error_first_needing(size_t count, const term *items) {
  for (size_t i = 0; i < count; i++)
    if (error_needed(items[i])) return items[i];
  return nullptr;
}

static const struct line *placed(const struct line *line, struct span span) {
  if (!line->earlier) return kept_line(nullptr, line->text, span);
  return kept_line(placed(line->earlier, span), line->text, line->span);
}

term error_at(term error, struct span span) {
  if (error_span(error).source) return error;
  return with_line(error, placed(term_pointer(error), span));
}

bool error_wants_calls(term error) {
  size_t calls = 0;
  for (const struct line *line = term_pointer(error); line->earlier; line = line->earlier) calls++;
  return calls < FAILURE_MOST_NOTES;
}

term error_within(term error, struct span span, const char *call) {
  if (!error_wants_calls(error)) return error;
  return with_line(error, kept_line(term_pointer(error), kept_text(call), span));
}

uint32_t error_serial(term error) {
  return store_bytes_serial(term_pointer(error), sizeof(struct line));
}

static bool find_parameter(term t, void *found) {
  if (term_kind(t) != TERM_PARAMETER) return false;
  *(term *)found = t;
  return true;
}

const char *error_message(term error) {
  const char *text = cause_of(error)->text;
  term needed = error_needed(error), parameter;
  if (!needed) return text;
  char message[FAILURE_MESSAGE_BYTES];
  if (term_search(needed, TERM_HAS_PARAMETER, find_parameter, &parameter))
    snprintf(message, sizeof message, "'%s' needs a value, since it decides %s",
             term_parameter_name(parameter), text);
  else if (term_kind(needed) == TERM_NAME)
    snprintf(message, sizeof message, "'%s' needs a value, since it decides %s",
             (const char *)term_pointer(needed), text);
  else
    snprintf(message, sizeof message, "a %s needs a value, since it decides %s",
             term_has(needed, TERM_HAS_PARAMETER) ? "parameter" : "variable", text);
  return kept_text(message);
}

struct span error_span(term error) { return cause_of(error)->span; }

/* How many of its first kids are evaluated whenever the term is. */
static size_t strict_count(term t) {
  switch (term_kind(t)) {
  case TERM_IF:
  case TERM_AND:
  case TERM_OR:
  case TERM_EXISTS: return 1;
  case TERM_FUNCTION:
  case TERM_PRIMITIVE:
  case TERM_RESIDUAL:
  case TERM_SUSPENDED:
  case TERM_CALL: return 0;
  default: return term_count(t);
  }
}

static term first_error(term t, struct walk_memo *clean) {
  while (term_has(t, TERM_HAS_ERROR) && !memo_find(clean, t)) {
    if (term_is_error(t)) return t;
    size_t count = strict_count(t);
    if (count == 0) break;
    budget_descend((struct span){});
    memo_add(clean, t, t);
    for (size_t i = 0; i + 1 < count; i++) {
      term error = first_error(term_kid(t, i), clean);
      if (error) return error;
    }
    t = term_kid(t, count - 1);
  }
  return nullptr;
}

term error_inside(term t) {
  struct walk_memo clean = {};
  term error = first_error(t, &clean);
  memo_free(&clean);
  return error;
}

static void add_calls(const struct line *line, struct failure *failure) {
  if (!line->earlier) return;
  add_calls(line->earlier, failure);
  failure_add_note(failure, line->span, "in the call %s", line->text);
}

static void raise_cause(void *error) {
  fail(FAILURE_INPUT, error_span(error), "%s", error_message(error));
}

void error_to_failure(term error, struct failure *failure) {
  failure_catch(raise_cause, (void *)error, failure);
  add_calls(term_pointer(error), failure);
}

[[noreturn]] void error_raise(term error) {
  struct failure failure;
  error_to_failure(error, &failure);
  failure_raise(&failure);
}

const struct span *error_operator_place;

[[noreturn]] void error_past_limit(const char *format, ...) {
  char message[FAILURE_MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  struct span place = error_operator_place ? *error_operator_place : (struct span){};
  error_operator_place = nullptr;
  fail(FAILURE_LIMIT, place, "%s", message);
}
