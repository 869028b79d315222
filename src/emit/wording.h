/* The names of a graph's variables, and its terms in those names. */
#ifndef SYMCSP_EMIT_WORDING_H
#define SYMCSP_EMIT_WORDING_H

#include "emit/vocabulary.h"
#include "graph/graph.h"

struct wording {
  struct arena *arena;
  const struct graph *graph;
  struct vocabulary *vocabulary;
  struct entry *needs;           /* of each state; null if there are no parameters */
  const char *const **variables; /* of each state */
  struct map stems;              /* from a name in the graph to one that CSPm allows */
  struct map leaves;             /* from a leaf of a standing to its text */
};

/* Surveys the graph. The caller settles the vocabulary, and then has the variables named. */
struct wording *wording_new(struct arena *arena, const struct subject *subject,
                            const struct graph *graph, enum purpose purpose);
/* A variable that a transition hands on keeps its name where it can. It may have that of a
 * parameter which is needed no more. */
void wording_name_variables(struct wording *wording);
/* All of that, for a picture or the like. */
struct wording *wording_for_display(struct arena *arena, const struct subject *subject,
                                    const struct graph *graph);
const struct entry *wording_needs(const struct wording *wording, uint32_t state);

/* The place from which the initial arrows leave. */
#define BEFORE_START UINT32_MAX

/* The names in force in a state, or in a transition that leaves it. */
struct scene {
  struct wording *wording;
  struct arena *arena;
  uint32_t state;
  const char *const *variables, *const *chosen;
  struct namer *names; /* of the state, once a choice has needed them */
};

struct scene scene_of_state(struct wording *wording, struct arena *arena, uint32_t state);
struct scene scene_of_label(struct scene *state, const struct label *label);
struct node *scene_phrase(const struct scene *scene, term t);
const char *scene_text(const struct scene *scene, term t);

struct assignment {
  const char *variable, *value;
};
typedef VEC(struct assignment) assignment_vec;
/* Without those that keep a value under its name. */
assignment_vec scene_assignments(const struct scene *scene, const struct transition *transition);

/* event.c */

/* Whether the event can take the choices from `first` on as inputs. */
bool event_can_input(struct arena *arena, const struct label *label, size_t first);
/* A visible event as a NODE_PREFIX with no process. A choice from `first` on is an input where it
 * is first shown, if it is a whole field; `is_input`, which may be null, is set for those. */
struct node *scene_event(const struct scene *scene, const struct label *label, size_t first,
                         bool restrictions, bool *is_input);
/* The same as text, or "tau" or "tick". */
const char *scene_event_text(const struct scene *scene, const struct label *label,
                             bool restrictions, bool *is_input);

/* standing.c */

/* Where each component stands, up to `most` of them and then a line that counts the rest. */
string_vec wording_standings(struct wording *wording, struct arena *arena, uint32_t state,
                             size_t most);

#endif
