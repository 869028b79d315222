/* Abandoning work. A failure unwinds to the thread's innermost `failure_catch`, so everything in
 * between keeps its memory in arenas and its caches valid at each call that can raise one. */
#ifndef SYMCSP_BASE_FAILURE_H
#define SYMCSP_BASE_FAILURE_H

#include "base/diag.h"

enum failure_kind {
  FAILURE_NONE,
  FAILURE_INPUT,     /* the script or the request is at fault: exit 2 */
  FAILURE_LIMIT,     /* a size or depth was passed, and another way may succeed: exit 3 */
  FAILURE_EXHAUSTED, /* time or memory ran out, or the user interrupted: exit 3 */
};

enum { FAILURE_MOST_NOTES = 12, FAILURE_MESSAGE_BYTES = 480 };

/* Self-contained, since the arenas of the abandoned work are about to go. */
struct failure {
  enum failure_kind kind;
  size_t note_count;
  struct failure_line {
    struct span span;
    char message[FAILURE_MESSAGE_BYTES];
  } cause, notes[FAILURE_MOST_NOTES];
};

/* Runs `work(data)`. True if it returned; otherwise `failure` says why not. */
bool failure_catch(void (*work)(void *), void *data, struct failure *failure);

/* For work that may be done without: the same, but FAILURE_EXHAUSTED is passed on. */
bool failure_try(void (*work)(void *), void *data, struct failure *failure);
/* With nothing to catch it, a failure is printed and ends the program. */
[[noreturn]] void fail(enum failure_kind kind, struct span span, const char *format,
                       ...) DIAG_FORMAT;
[[noreturn]] void failure_raise(const struct failure *failure);
/* How many have been raised. A mark of work in progress that records this is seen to be stale. */
unsigned failure_count(void);

/* Ignored once the notes are full. */
void failure_add_note(struct failure *failure, struct span span, const char *format,
                      ...) DIAG_FORMAT;
void failure_report(const struct failure *failure, struct diag *diag);

#endif
