#include "prove/engine.h"

#include "base/budget.h"

#include <glib.h>
#include <stdio.h>

static void leave_unknown(const struct turn *turn, struct answer *answer, const char *format,
                          va_list arguments) {
  struct failure *reason = ARENA_NEW(turn->arena, struct failure);
  reason->kind = FAILURE_LIMIT;
  (void)vsnprintf(reason->cause.message, sizeof reason->cause.message, format, arguments);
  answer->result.verdict = VERDICT_UNKNOWN;
  answer->result.reason = reason;
  answer->result.counterexample = nullptr;
}

void turn_give_up(const struct turn *turn, struct answer *answer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  leave_unknown(turn, answer, format, arguments);
  va_end(arguments);
  answer->result.out_of_states = false;
}

void turn_run_out(const struct turn *turn, struct answer *answer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  leave_unknown(turn, answer, format, arguments);
  va_end(arguments);
  answer->result.out_of_states = true;
}

struct search_options turn_search(const struct turn *turn) {
  struct search_options search = turn->options->search;
  uint64_t most = search.most_states ? search.most_states : budget_max_states(UINT64_MAX);
  search.most_states = MIN(most, turn->effort);
  return search;
}
