/* Where the components stand in a state. */
#include "base/budget.h"
#include "data/eval.h"
#include "emit/prose.h"
#include "emit/wording.h"

#include <string.h>

enum { LONGEST_DESCRIPTION = 120, MOST_NEXT_EVENTS = 3 };

struct listing {
  struct wording *wording;
  struct arena *arena;
  size_t most, left_out;
  string_vec lines;
};

/* "Cell(1, 0)" starts with the name "Cell(1)" too. */
static bool starts_with_name(const char *text, const char *name) {
  size_t length = strlen(name);
  if (name[length - 1] == ')' && strncmp(text, name, length - 1) == 0 && text[length - 1] == ',')
    return true;
  return strncmp(text, name, length) == 0 && strchr("(: ", text[length]);
}

static bool is_within_definition(term state) {
  while (process_running_operands(state)) state = term_kid(state, 0);
  return term_kind(state) == TERM_CALL && !term_body(state)->function &&
         !term_body(state)->owner_arguments;
}

/* "Sum before show", or null unless it waits for just a few events. */
static const char *by_next_events(struct arena *arena, const struct standing *leaf) {
  struct semantics *semantics = semantics_new(arena, &(struct semantics_options){});
  move_vec moves = process_moves(semantics, arena, leaf->state);
  struct map seen = {.arena = arena};
  struct text events = {.arena = arena};
  size_t count = 0;
  VEC_EACH (move, &moves) {
    if (!event_is_visible(move->label.event)) return nullptr;
    term event = event_closed_prefix(move->label.event);
    if (!map_add(&seen, event)) continue;
    if (++count > MOST_NEXT_EVENTS) return nullptr;
    text_format(&events, "%s%s", count > 1 ? " or " : "", term_brief(event));
  }
  return count ? arena_format(arena, "%s before %s", leaf->component, events.bytes) : nullptr;
}

/* A script stands apart from its source, whose line numbers would say little there. */
static const char *describe(const struct wording *wording, struct arena *arena,
                            const struct standing *leaf) {
  if (wording->vocabulary->purpose != FOR_DISPLAY && leaf->component &&
      is_within_definition(leaf->state)) {
    const char *text = by_next_events(arena, leaf);
    if (text) return text;
  }
  const char *text =
      process_describe(arena, leaf->state, &(struct naming){.variables = leaf->names});
  if (!leaf->component || starts_with_name(text, leaf->component)) return text;
  return arena_format(arena, "%s at %s", leaf->component, text);
}

static const char *leaf_text(struct wording *wording, const struct standing *leaf) {
  const char *text = map_get(&wording->leaves, leaf);
  if (text) return text;
  struct arena *scratch = arena_new(wording->arena);
  text = prose_shorten(wording->arena, describe(wording, scratch, leaf), LONGEST_DESCRIPTION);
  arena_free(scratch);
  map_put(&wording->leaves, leaf, text);
  return text;
}

static void list_leaves(struct listing *listing, const struct standing *standing) {
  if (!standing) return;
  budget_descend((struct span){});
  if (!standing->parts || standing->count == 0) {
    if (!standing->state) return;
    if (listing->lines.count == listing->most)
      listing->left_out++;
    else
      VEC_PUSH(listing->arena, &listing->lines, leaf_text(listing->wording, standing));
    return;
  }
  for (size_t i = 0; i < standing->count; i++) list_leaves(listing, standing->parts[i]);
}

string_vec wording_standings(struct wording *wording, struct arena *arena, uint32_t state,
                             size_t most) {
  struct listing listing = {.wording = wording, .arena = arena, .most = most};
  list_leaves(&listing, wording->graph->states.items[state].standing);
  if (listing.left_out > 0)
    VEC_PUSH(arena, &listing.lines, arena_format(arena, "and %zu more", listing.left_out));
  return listing.lines;
}
