#include "prove/proof_text.h"

#include "base/text.h"
#include "data/express.h"
#include "data/solver.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LINES = 6, LONGEST_STANDING = 100, LARGEST_SIMPLIFIED = 100 };

/* Primes tell apart the variables of one name. */
static struct naming naming_of(struct arena *arena, const struct state *state) {
  const char **names = ARENA_ARRAY(arena, const char *, state->variable_count);
  struct map uses = {.arena = arena};
  for (size_t i = 0; i < state->variable_count; i++) {
    const char *name = name_intern(state->names && state->names[i] ? state->names[i] : "x");
    term earlier = map_get(&uses, name);
    int64_t count = earlier ? term_small_value(earlier) : 0;
    map_put(&uses, name, term_small(count + 1));
    names[i] = count < 3 ? arena_format(arena, "%s%.*s", name, (int)count, "''")
                         : arena_format(arena, "%s'%" PRId64, name, count);
  }
  return (struct naming){.variables = names};
}

static void add_standing(struct text *out, const struct standing *standing) {
  if (!standing || out->length > LONGEST_STANDING) return;
  if (standing->state) {
    struct naming naming = {.variables = standing->names};
    text_format(out, "%s%s", out->length ? ", " : "",
                process_describe(out->arena, standing->state, &naming));
  }
  for (size_t i = 0; i < standing->count; i++) add_standing(out, standing->parts[i]);
}

static void add_line(struct text *out, const struct graph *graph, uint32_t number, const char *lead,
                     term said) {
  const struct state *state = &graph->states.items[number];
  struct text standing = {.arena = out->arena};
  add_standing(&standing, state->standing);
  if (standing.length > LONGEST_STANDING) text_add(&standing, ", ...");
  if (standing.length == 0) text_format(&standing, "state %" PRIu32, number);
  struct naming naming = naming_of(out->arena, state);
  text_format(out, "\nat %s: %s%s", text_string(&standing), lead,
              term_text(out->arena, said, &naming));
}

static void add_rest(struct text *out, size_t count, size_t most, const char *what) {
  if (count > most)
    text_format(out, "\nand %zu more %s%s, which --explain shows", count - most, what,
                plural(count - most));
}

const char *proof_text(struct arena *arena, const char *what, const struct graph *graph,
                       const struct ranking *ranking, bool in_full) {
  struct text lines = {.arena = arena};
  size_t most = in_full ? SIZE_MAX : MOST_LINES, count = 0;
  for (uint32_t state = 0; state < graph->states.count; state++) {
    term invariant = graph->states.items[state].invariant;
    if (invariant == TERM_TRUE || ++count > most) continue;
    if (term_size(invariant) <= LARGEST_SIMPLIFIED)
      invariant = solver_simplify(TERM_TRUE, invariant);
    add_line(&lines, graph, state, "", invariant);
  }
  add_rest(&lines, count, most, "invariant");
  for (size_t i = 0; i < ranking->measures.count && i < most; i++)
    add_line(&lines, graph, ranking->measures.items[i].state, "internal steps lower ",
             ranking->measures.items[i].value);
  add_rest(&lines, ranking->measures.count, most, "measure");
  return arena_format(arena, "%s has %zu state%s, and none breaks the claim%s%s", what,
                      graph->states.count, plural(graph->states.count),
                      lines.length ? ", because always" : "", text_string(&lines));
}
