/* Spelling out an input of 16 or 24 bits takes seconds or hours, where a few of its values, or a
 * prover, mostly settle the claim. During a preview such a move is sampled, as an endless one is.
 */
#ifndef SYMCSP_EXPLORE_PREVIEW_H
#define SYMCSP_EXPLORE_PREVIEW_H

#include <stdint.h>

struct preview {
  bool is_on;
  uint32_t widest; /* the most instances of a move that it has only sampled, or 0 */
  uint64_t wasted;
};

/* The caller puts back the former, which it returns. */
struct preview preview_swap(struct preview preview);
bool preview_is_on(void);
/* While it is on: whether a move of so many instances is only to be sampled, which it notes. */
bool preview_spares(uint32_t instances);
/* Counts work that spelling out would have spared. Once that is the dearer way, it fails with
 * FAILURE_LIMIT. */
void preview_note_waste(void);

#endif
