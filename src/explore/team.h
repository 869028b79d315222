/* Threads that do one job at a time together. They make no terms. */
#ifndef SYMCSP_EXPLORE_TEAM_H
#define SYMCSP_EXPLORE_TEAM_H

#include "base/arena.h"

struct team;

/* A size of 0 is one member for each core. The threads start with the first job, and have ended
 * once `arena` is freed. */
struct team *team_new(struct arena *arena, unsigned size);
unsigned team_size(const struct team *team);
/* Calls `work` for each member, the caller being member 0, and waits for them all. Then raises the
 * failure of any that had one. Members for which the system has no thread are left out. */
void team_run(struct team *team, void (*work)(void *data, unsigned member), void *data);

#endif
