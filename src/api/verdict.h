/* Work that has the limits to itself, and whose failure costs other work nothing. */
#ifndef SYMCSP_API_VERDICT_H
#define SYMCSP_API_VERDICT_H

#include "api/session.h"
#include "emit/finding.h"

/* Runs `work(data)` within the limits, afresh, and lifts them afterwards. Returns null, or its
 * failure in `arena`. An interrupt is cleared, and sets `job->is_interrupted`; from then on no work
 * is started. */
const struct failure *job_attempt(struct job *job, struct arena *arena, void (*work)(void *),
                                  void *data);
/* From now on the attempts share what is left of the time limit. */
void job_keep_one_clock(struct job *job);
/* For a report: it runs with no limits, and starts again after an interrupt. */
void job_insist(struct job *job, void (*work)(void *), void *data);

struct prove_options job_prove_options(struct job *job, const struct symcsp_checking *request);
bool job_wants_json(const struct job *job, const char *format);
/* Fills in the finding's question, answer and verdict. `put` makes the question. Raises nothing. */
void job_decide(struct job *job, struct arena *arena, struct finding *finding,
                const struct prove_options *options,
                const struct question *(*put)(struct arena *arena, const void *data),
                const void *data);
/* Makes the job's status as bad as the verdict, if it is not worse. */
void job_note_verdict(struct job *job, enum verdict verdict);

#endif
