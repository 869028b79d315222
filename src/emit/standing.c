/* Where the components stand in a state. */
#include "base/budget.h"
#include "emit/prose.h"
#include "emit/wording.h"

#include <string.h>

enum { LONGEST_DESCRIPTION = 120 };

struct listing {
  struct wording *wording;
  struct arena *arena;
  size_t most, left_out;
  string_vec lines;
};

static bool starts_with_name(const char *text, const char *name) {
  size_t length = strlen(name);
  return strncmp(text, name, length) == 0 && strchr("(: ", text[length]);
}

static const char *leaf_text(struct wording *wording, const struct standing *leaf) {
  const char *text = map_get(&wording->leaves, leaf);
  if (text) return text;
  struct arena *scratch = arena_new(wording->arena);
  text = process_describe(scratch, leaf->state, &(struct naming){.variables = leaf->names});
  if (leaf->component && !starts_with_name(text, leaf->component))
    text = arena_format(scratch, "%s at %s", leaf->component, text);
  text = prose_shorten(wording->arena, text, LONGEST_DESCRIPTION);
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
