/* What the requests share: the loaded script, and the way in which a request runs. */
#ifndef SYMCSP_API_SESSION_H
#define SYMCSP_API_SESSION_H

#include "base/budget.h"
#include "data/eval.h"
#include "symcsp.h"
#include "syntax/parse.h"

typedef VEC(struct override) override_vec;

struct script {
  struct arena *arena; /* holds every tree that the evaluator has seen, too */
  source_vec files;
  source_vec entered; /* what a prompt has added */
  struct node *tree;
  override_vec overrides;
  bool is_overridden;
  struct program *program;
  struct evaluator *evaluator;
  const struct finding *refuted;   /* the last that has a counterexample, or null */
  const struct script *refuted_in; /* this script, or the variant that it is about */
  struct arena *refuted_arena;
  bool is_just_refuted;    /* by the latest check */
  struct stepper *stepper; /* null unless a process is being explored */
};

struct symcsp {
  struct symcsp_settings settings;
  struct script *script; /* null until one is loaded */
  struct arena *reply;   /* holds the next two until the next request */
  struct text output, messages;
};

struct job {
  struct symcsp *session;
  struct arena *arena; /* freed when the request ends */
  struct diag diag;    /* shown first; an error in it makes the status SYMCSP_BAD_INPUT */
  struct text summary; /* shown after that */
  struct text *output; /* dropped if a failure is raised */
  enum symcsp_status status;
  bool is_interrupted; /* these two are set by `job_attempt` */
  double seconds;
  bool has_one_clock; /* see `job_keep_one_clock` */
  double seconds_spent;
};

typedef void job_work(struct job *job, const void *data);

/* session.c */
/* Runs `work` on the deep stack, within the limits, and turns a failure into a message. */
enum symcsp_status job_run(struct symcsp *session, job_work *work, const void *data);
struct limits job_limits(const struct job *job);
/* Takes down what was shown of its progress, and counts from zero. */
void job_restart_progress(struct job *job);
/* Ends the job after errors that are in `job->diag` already. */
[[noreturn]] void job_abandon(struct job *job);

/* Raises a failure if none is loaded. */
struct script *job_script(const struct job *job);

/* The position of `given` among `words`, which end in null, or else a failure. Null is the first.
 */
unsigned job_choose(const struct job *job, const char *what, const char *const *words,
                    const char *given);

/* load.c */
/* Checks another script, which lasts as long as the first, and has no evaluator yet. Abandons the
 * job after errors. */
struct script *script_companion(struct job *job, struct script *first, struct node *tree,
                                override_vec overrides, bool warns);
/* The same script with more overrides, each "NAME=EXPRESSION". It lasts as long as the first. */
struct script *script_variant(struct job *job, struct script *script, struct symcsp_list values);
/* Makes it `script->refuted`, and takes over its arena. */
void script_remember(struct script *script, struct arena *arena, const struct finding *finding,
                     const struct script *instance);
/* Frees every term, unless the store has another user, and starts a new evaluator. */
void script_renew(struct script *script);
/* eval.c */
/* The value of a checked expression, spelled out. Raises an error in it. */
const char *script_value_text(struct arena *arena, const struct script *script,
                              const struct node *expression);

/* reading.c */
/* As a failure, with its notes. */
[[noreturn]] void raise_first_error(const struct diag *diag);
/* Raises a failure if `used`, which starts with `known`, has more. */
void refuse_new_parameter(binding_vec known, binding_vec used);
/* The user's text as a place for messages. `origin` is shown as its file, such as "<process>". */
struct span script_text(struct script *script, const char *origin, const char *text);
/* These four abandon the job after errors. The tree lasts as long as the script. */
typedef struct node *text_parser(struct arena *arena, struct span text, struct diag *diag);
struct node *job_parse(struct job *job, struct script *script, struct span text,
                       text_parser *parse);
/* As `program_check_expression`. */
struct node *job_check(struct job *job, struct script *script, struct node *node,
                       enum expectation expected, binding_vec *parameters);
/* Both, in the loaded script. */
struct node *job_expression(struct job *job, const char *origin, const char *text,
                            enum expectation expected, binding_vec *parameters);
/* The same in any script. With `parameters` it is a process. */
struct node *script_expression(struct job *job, struct script *script, const char *origin,
                               const char *text, binding_vec *parameters);

/* Of a checked expression. Raises it if it is an error. */
term script_value(const struct script *script, const struct node *expression);

#endif
