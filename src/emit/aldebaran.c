/* The Aldebaran format of CADP and mCRL2. */
#include "base/budget.h"
#include "base/map.h"
#include "data/express.h"
#include "emit/emit.h"

#include <glib.h>
#include <inttypes.h>

/* The format has no way to escape a double quote. */
static const char *label_of(struct map *labels, term event) {
  const char *label = map_get(labels, event);
  if (label) return label;
  const char *text = term_text(labels->arena, event, &(struct naming){.spell_out = true});
  label = g_strdelimit(arena_format(labels->arena, "%s", text), "\"", '\'');
  map_put(labels, event, label);
  return label;
}

void emit_aldebaran(struct arena *arena, struct text *out, const struct graph *graph) {
  struct map labels = {.arena = arena};
  text_format(out, "des (%" PRIu32 ",%zu,%zu)\n", graph->initial.items[0].to,
              graph_transition_count(graph), graph->states.count);
  for (size_t state = 0; state < graph->states.count; state++) {
    budget_poll();
    VEC_EACH (transition, &graph->states.items[state].transitions)
      text_format(out, "(%zu,\"%s\",%" PRIu32 ")\n", state,
                  label_of(&labels, transition->label.event), transition->to);
  }
}
