/* Tabulating a network's components side by side, each to a bound. A move is followed once every
 * partner has been seen to offer it, so data that no one sends is never gone into. */
#ifndef SYMCSP_PROVE_FLOW_SURVEY_H
#define SYMCSP_PROVE_FLOW_SURVEY_H

#include "process/network.h"
#include "prove/flow_mesh.h"

struct survey;

/* `starts` has a process for each component, or null for the component's own. */
struct survey *survey_new(struct arena *arena, const struct network *network,
                          struct semantics *semantics, const term *starts);
/* Tabulates up to `bound` states of each. If the effort runs out, the next call goes on from there.
 */
void survey_extend(struct survey *survey, uint32_t bound, struct oracle *oracle);
/* Tabulates one more state, whatever the bound. `survey_extend` must follow. */
void survey_add(struct survey *survey, uint32_t component, term state);
/* After `survey_extend`: whether some component has more states than the bound. */
bool survey_overflows(const struct survey *survey);
/* After `survey_extend`: an unfinished mesh, with a part for each component. */
struct mesh *survey_draft(struct arena *parent, const struct survey *survey);

#endif
