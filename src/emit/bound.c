#include "emit/bound.h"

#include "emit/json_value.h"

#include <inttypes.h>

static void write_remarks(struct text *out, const struct bound *bound) {
  if (!bound->has_request) return;
  if (!bound->cycle.count && !bound->is_answered)
    text_add(out, REPORT_MARGIN "No response can follow this wait.\n");
  else if (bound->may_stall)
    text_add(out, REPORT_MARGIN "A request can also go unanswered while nothing is counted.\n");
  if (bound->hides_others)
    text_add(out, REPORT_MARGIN "The events outside the three sets are shown as internal.\n");
}

void report_bound(struct arena *arena, struct text *out, const struct bound *bound,
                  struct report_style style) {
  if (bound->cycle.count)
    text_add(out, "unbounded\n");
  else
    text_format(out, "%" PRIu32 "\n", bound->most);
  size_t before = steps_visible_count(bound->opening);
  report_steps(arena, out, "Up to the request", bound->opening, 0, style);
  report_steps(arena, out, bound->is_answered ? "Up to the response" : "Then", bound->waiting,
               before, style);
  report_steps(arena, out, "Then for ever", bound->cycle,
               before + steps_visible_count(bound->waiting), style);
  write_remarks(out, bound);
}

void report_bound_json(struct arena *arena, struct text *out, const struct bound *bound,
                       const struct source *home) {
  json_t *object = json_owned(arena, json_object());
  json_put(object, "bound", bound->cycle.count ? json_null() : json_integer(bound->most));
  json_put(object, "answered", json_boolean(bound->is_answered));
  json_put(object, "may_stall", json_boolean(bound->may_stall));
  json_put(object, "others_hidden", json_boolean(bound->hides_others));
  json_put_run(arena, home, object, "request", bound->opening);
  json_put_run(arena, home, object, "wait", bound->waiting);
  json_put_run(arena, home, object, "cycle", bound->cycle);
  json_write(arena, out, object, 0);
  text_add(out, "\n");
}
