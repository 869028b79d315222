#include "explore/preview.h"

#include "base/failure.h"

enum { WIDEST_SPELLED_OUT = 4096 };

static struct preview current_preview;

struct preview preview_swap(struct preview preview) {
  struct preview former = current_preview;
  current_preview = preview;
  return former;
}

bool preview_is_on(void) { return current_preview.is_on; }

bool preview_spares(uint32_t instances) {
  if (instances <= WIDEST_SPELLED_OUT) return false;
  if (instances > current_preview.widest) current_preview.widest = instances;
  return true;
}

void preview_note_waste(void) {
  enum { MOST_PER_INSTANCE = 4 };
  if (current_preview.widest &&
      ++current_preview.wasted > (uint64_t)current_preview.widest * MOST_PER_INSTANCE)
    fail(FAILURE_LIMIT, (struct span){}, "a sample of a wide input does not settle the claim");
}
