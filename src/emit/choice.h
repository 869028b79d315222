/* A state's transitions as a CSPm process. */
#ifndef SYMCSP_EMIT_CHOICE_H
#define SYMCSP_EMIT_CHOICE_H

#include "emit/wording.h"

/* How a script refers to the graph's parts. */
struct script_words {
  const char *state_prefix, *internal, *stop, *skip;
};

const char *state_name(struct arena *arena, const struct script_words *words, uint32_t state);
/* STOP or SKIP if the state is just that, and so needs no definition; else null. */
const char *state_as_word(const struct graph *graph, const struct script_words *words,
                          uint32_t index);
/* The transition's target, applied to its parameters and values. */
struct node *call_of_target(const struct scene *scene, const struct script_words *words,
                            const struct transition *transition);
struct node *choice_of_transitions(struct scene *state, const struct script_words *words,
                                   const transition_vec *transitions);

#endif
