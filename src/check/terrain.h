/* A space with its edges remembered, for the searches that go over them more than once. */
#ifndef SYMCSP_CHECK_TERRAIN_H
#define SYMCSP_CHECK_TERRAIN_H

#include "check/steps.h"

struct link {
  uint32_t step, to;
};

/* The links that leave a state. */
struct fan {
  uint64_t first : 37, count : 24;
  uint64_t is_known : 1, may_diverge : 1;
  uint64_t is_partial : 1; /* it has an evaluation error, or only a sample of its moves */
};

struct terrain {
  struct space *space;
  struct steps steps;
  struct fan *fans; /* by state; these two move as they grow */
  struct link *links;
  size_t link_count;

  /* Private. */
  struct region *fan_region, *link_region;
  struct successors raw;
  pair_vec found, hashes;
  uint32_t preparing, expanded;
  struct failure error; /* the first that was reached */
};

/* It lives in its space's arena. */
struct terrain *terrain_new(struct attempt *attempt, term process, enum shrinking shrinking,
                            struct step_options options);
/* Finds the links of a state that is not known yet. */
void terrain_expand(struct terrain *terrain, uint32_t state);
/* Raises the reason why some state is partial, if one is. */
void terrain_require_whole(const struct terrain *terrain);

static inline const struct step *terrain_step(const struct terrain *terrain, uint32_t step) {
  return &terrain->steps.list.items[step];
}

static inline uint32_t terrain_cue(const struct terrain *terrain, struct fan fan, uint32_t step) {
  uint32_t cue = terrain_step(terrain, step)->cue;
  return cue == CUE_TAU && fan.may_diverge ? CUE_IDLE : cue;
}

#define EACH_LINK(each, terrain, state)                                                            \
  for (const struct link *each = (terrain)->links + (terrain)->fans[state].first,                  \
                         *each##_end = each + (terrain)->fans[state].count;                        \
       each < each##_end; each++)

#endif
