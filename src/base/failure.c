#include "base/failure.h"

#include "base/poison.h"

#include <glib.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 2, EXIT_NO_ANSWER = 3 };

struct handler {
  jmp_buf jump;
  struct failure *failure;
  struct handler *outer;
  char *frame; /* AddressSanitizer may keep the handler itself off the stack */
};

static thread_local struct handler *innermost;
static atomic_uint raised;

unsigned failure_count(void) { return atomic_load_explicit(&raised, memory_order_relaxed); }

bool failure_catch(void (*work)(void *), void *data, struct failure *failure) {
  struct handler handler;
  handler.failure = failure;
  handler.outer = innermost;
  handler.frame = __builtin_frame_address(0);
  failure->kind = FAILURE_NONE;
  failure->note_count = 0;
  if (_setjmp(handler.jump)) {
    innermost = handler.outer;
    return false;
  }
  innermost = &handler;
  work(data);
  innermost = handler.outer;
  return true;
}

bool failure_try(void (*work)(void *), void *data, struct failure *failure) {
  if (failure_catch(work, data, failure)) return true;
  if (failure->kind == FAILURE_EXHAUSTED) failure_raise(failure);
  return false;
}

/* The span is left out, as its source may have gone. */
[[noreturn]] static void end_program(const struct failure *failure) {
  fprintf(stderr, "symcsp: error: %s\n", failure->cause.message);
  exit(failure->kind == FAILURE_INPUT ? EXIT_BAD_INPUT : EXIT_NO_ANSWER);
}

[[noreturn]] void failure_raise(const struct failure *failure) {
  if (!innermost) end_program(failure);
  atomic_fetch_add_explicit(&raised, 1, memory_order_relaxed);
  memmove(innermost->failure, failure,
          offsetof(struct failure, notes) + failure->note_count * sizeof *failure->notes);
  /* AddressSanitizer forgets the abandoned frames by itself only if they are under 64 MiB. */
  char *frame = __builtin_frame_address(0);
  UNPOISON(frame, (size_t)(innermost->frame - frame));
  _longjmp(innermost->jump, 1);
}

[[gnu::format(printf, 3, 0)]] static void write_line(struct failure_line *line, struct span span,
                                                     const char *format, va_list arguments) {
  static const char ellipsis[] = "...";
  char *message = line->message;
  line->span = span;
  if (vsnprintf(message, FAILURE_MESSAGE_BYTES, format, arguments) < FAILURE_MESSAGE_BYTES) return;
  char *cut = g_utf8_find_prev_char(message, message + FAILURE_MESSAGE_BYTES - strlen(ellipsis));
  memcpy(cut ? cut : message, ellipsis, sizeof ellipsis);
}

[[noreturn]] void fail(enum failure_kind kind, struct span span, const char *format, ...) {
  struct failure failure;
  failure.kind = kind;
  failure.note_count = 0;
  va_list arguments;
  va_start(arguments, format);
  write_line(&failure.cause, span, format, arguments);
  va_end(arguments);
  failure_raise(&failure);
}

void failure_add_note(struct failure *failure, struct span span, const char *format, ...) {
  if (failure->note_count == FAILURE_MOST_NOTES) return;
  va_list arguments;
  va_start(arguments, format);
  write_line(&failure->notes[failure->note_count++], span, format, arguments);
  va_end(arguments);
}

void failure_report(const struct failure *failure, struct diag *diag) {
  diag_error(diag, failure->cause.span, "%s", failure->cause.message);
  for (size_t i = 0; i < failure->note_count; i++)
    diag_note(diag, failure->notes[i].span, "%s", failure->notes[i].message);
}
