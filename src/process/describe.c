/* Saying where a process stands. */
#include "base/budget.h"
#include "data/error.h"
#include "data/eval.h"
#include "data/express.h"
#include "process/semantics.h"

#include <string.h>

enum { MOST_BYTES = 400, MOST_VALUE_NODES = 60 };

static const char *value_text(struct arena *arena, term value, const struct naming *naming) {
  if (term_size(value) <= MOST_VALUE_NODES) return term_text(arena, value, naming);
  return term_is_open(value) ? "..." : term_brief(value);
}

static void add_start(struct text *text, term call, const struct naming *naming) {
  const struct body *body = term_body(call);
  size_t arity = body->function ? body->argument_count : body->owner_arity;
  text_add(text, body->owner->name);
  for (size_t i = 0; i < arity; i++) {
    int position = body->function ? (int)(body->capture_count + i) : body->owner_arguments[i];
    text_format(text, "%s%s", i ? ", " : "(",
                position < 0 ? "_"
                             : value_text(text->arena, term_kid(call, (size_t)position), naming));
  }
  if (arity) text_add(text, ")");
}

static bool shows_all_as_start(const struct body *body) {
  if (body->function) return true;
  if (!body->owner || !body->owner_arguments) return false;
  size_t shown = 0;
  for (size_t i = 0; i < body->owner_arity; i++) shown += body->owner_arguments[i] >= 0;
  return shown == body->capture_count;
}

static void add_call(struct text *text, term call, const struct naming *naming) {
  const struct body *body = term_body(call);
  if (shows_all_as_start(body)) {
    add_start(text, call, naming);
    return;
  }
  text_format(text, "%s:%u", body->owner ? body->owner->name : "line", span_line(body->span));
  for (size_t i = 0; i < term_count(call); i++) {
    const char *value = value_text(text->arena, term_kid(call, i), naming);
    /* The one variable that the script does not declare holds the event so far, after a `$`. */
    bool is_declared = i >= body->capture_count || body->captures[i]->span.source;
    const char *name = is_declared ? body->names[i] : "event";
    text_format(text, "%s%s", i ? ", " : " (", name);
    if (strcmp(value, name) != 0) text_format(text, " = %s", value);
  }
  if (term_count(call)) text_add(text, ")");
}

static void add_state(struct text *text, term state, const struct naming *naming) {
  budget_descend((struct span){});
  size_t running = process_running_operands(state);
  if (term_kind(state) == TERM_CALL) {
    add_call(text, state, naming);
  } else if (term_is_error(state)) {
    text_add(text, "error");
  } else if (process_is(state, PROCESS_DONE)) {
    text_add(text, "terminated");
  } else if (term_kind(state) == TERM_MACHINE) {
    text_add(text, "a parallel composition");
  } else if (process_is(state, PROCESS_WAIT)) {
    text_format(text, "WAIT(%s)", value_text(text->arena, term_kid(state, 2), naming));
  } else if (process_is(state, PROCESS_IDLE)) {
    text_add(text, term_kid(state, 1) == TERM_FALSE ? "STOP" : "SKIP");
  } else if (!running) {
    text_add(text, value_text(text->arena, state, naming));
  }
  for (size_t i = 0; i < running; i++) {
    if (i) text_add(text, " and ");
    if (text->length > MOST_BYTES) {
      text_add(text, "...");
      return;
    }
    add_state(text, term_kid(state, i), naming);
  }
}

const char *process_describe(struct arena *arena, term state, const struct naming *naming) {
  struct text text = {.arena = arena};
  add_state(&text, state, naming);
  return text_string(&text);
}

struct span process_span(term state) {
  while (process_running_operands(state) || process_is(state, PROCESS_WAIT))
    state = term_kid(state, 0);
  if (term_is_error(state)) return error_span(state);
  return term_kind(state) == TERM_CALL ? term_body(state)->span : (struct span){};
}
