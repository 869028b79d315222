/* A second script whose events are those of the first wherever they are spelled the same. */
#ifndef SYMCSP_API_TWIN_H
#define SYMCSP_API_TWIN_H

#include "api/session.h"

struct twin {
  struct script *script;
  /* Channels of one name but different declarations are different symbols. These relations rename
   * the events that both have, in a process of the first script and in one of the second. */
  term_vec renamings[2];
  const struct matcher *matcher; /* null if the two are one script */
};

/* `second` has been checked, and has no evaluator yet. With `is_widened` its declarations are taken
 * to be wider forms of the first's, and are ignored. Raises FAILURE_LIMIT if two channels cannot be
 * matched. */
struct twin *twin_new(struct arena *arena, const struct script *first, struct script *second,
                      bool is_widened);
/* A process of the first script (0) or the second (1), in the events that they have in common. */
term twin_process(const struct twin *twin, size_t side, term process);
/* Makes `second` stand for `first`, a parameter that `evaluator` knows. Raises FAILURE_INPUT if
 * their types differ. */
void twin_share_parameter(const struct twin *twin, struct arena *arena, struct evaluator *evaluator,
                          const struct binding *first, const struct binding *second);

#endif
