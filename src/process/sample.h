/* The values of a set, as a few patterns over chosen variables. */
#ifndef SYMCSP_PROCESS_SAMPLE_H
#define SYMCSP_PROCESS_SAMPLE_H

#include "process/label.h"

/* Each is a label whose `event` is the value, which need not be an event. */
typedef VEC(struct label) sample_vec;

struct sampler {
  struct arena *arena;
  size_t outer; /* the number of the first choice */
  const char *name;
  uint64_t spell_out; /* a closed set of at most this many values gives a sample for each */
};

/* Both return null, or the error that stopped them. */
term sample_set(const struct sampler *sampler, term set, sample_vec *out);
/* The values that complete `prefix`, or only fill its next field. */
term sample_fields(const struct sampler *sampler, term prefix, bool to_the_end, sample_vec *out);

#endif
