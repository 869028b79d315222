/* libsymcsp: load a CSPm script, and ask what its processes do.
 *
 * Each request returns a status and leaves its result and its messages in the session, where they
 * stay until the next request. Make one request at a time, over all sessions. */
#ifndef SYMCSP_H
#define SYMCSP_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* These are the program's exit codes too. */
enum symcsp_status {
  SYMCSP_OK = 0,
  SYMCSP_REFUTED = 1,   /* an assertion fails, or two processes differ */
  SYMCSP_BAD_INPUT = 2, /* the script or the request is at fault */
  SYMCSP_NO_ANSWER = 3, /* a limit was reached */
};

struct symcsp_list {
  const char *const *items;
  size_t count;
};

/* How far a search has come. */
struct symcsp_progress {
  uint64_t states;
  uint64_t depth;  /* in visible events */
  uint64_t memory; /* in bytes */
  double seconds;
};

/* In every structure here, zero is the default. The limits hold for each request. */
struct symcsp_settings {
  uint64_t max_states;
  uint64_t max_memory; /* in bytes */
  double timeout;      /* in seconds */
  uint64_t threads;
  bool colour; /* in the messages */
  /* Is called about once a second during a search, and with null when that is over. */
  void (*progress)(const struct symcsp_progress *progress);
};

struct symcsp_overrides {
  struct symcsp_list values;     /* each is "NAME=EXPRESSION" */
  struct symcsp_list parameters; /* the names of constants that are to stay symbolic */
};

/* A process, and how to build its graph. */
struct symcsp_view {
  const char *process;
  const char *part; /* the name of a component or a subsystem, to show only that */
  /* Each item is channels or event prefixes, separated by commas. */
  struct symcsp_list hide, focus, reveal;
  struct symcsp_list where; /* conditions on the parameters */
  const char *after;        /* a trace to start from: events, separated by commas */
  const char *keeps;        /* failures, or only traces */
  uint64_t depth;
  bool no_reduce, concrete, minimise;
  bool symbolic;      /* keep the variables even if the concrete graph is smaller */
  bool explain;       /* the messages say what each law removed */
  const char *weaken; /* for testing the tests: the name of a law that is to be unsound */
};

struct symcsp_graph_style {
  const char *format; /* dot, svg, png, pdf, json, html or, for a graph, aut */
  const char *detail; /* of a picture: full, guards or events */
  bool own_graphs;    /* of a structure: draw each component's graph, and not the channels */
};

struct symcsp_seq_style {
  const char *name;
  bool beside;
  bool verify;             /* against the unreduced process; the messages say how far */
  const char *destination; /* the file that the script is for, from which `beside` includes */
};

/* A constant that takes each value in turn, until an assertion does not hold. */
struct symcsp_sizes {
  const char *name;
  int64_t first, last;
};

struct symcsp_checking {
  /* What to check. With none of these, all the script's assertions, after its print statements. */
  struct symcsp_list assertions; /* each is what follows the word `assert` */
  const uint64_t *lines;
  size_t line_count;
  size_t number; /* as `symcsp_assertions` counts them */

  struct symcsp_sizes sizes;
  const char *format; /* text or json */
  const char *engine; /* auto, explicit, symbolic, flow or slice */
  bool no_reduce;
  bool explain; /* proofs show their working, and counterexamples are not cut short */
  bool colour;
  /* A later assertion that fills memory displaces the last counterexample. Find it again. */
  bool keeps_counterexample;
  /* Takes the result piece by piece, in place of `symcsp_output`. False ends the request. */
  bool (*write)(const char *text, void *data);
  void *data;
};

/* Each is sets of events or event prefixes, separated by commas. */
struct symcsp_response {
  const char *count, *from, *to;
};

struct symcsp;

const char *symcsp_version(void);
/* The one that comes first as an exit code. */
enum symcsp_status symcsp_worst(enum symcsp_status first, enum symcsp_status second);
struct symcsp *symcsp_new(const struct symcsp_settings *settings);
void symcsp_free(struct symcsp *session);
void symcsp_configure(struct symcsp *session, const struct symcsp_settings *settings);

/* The last request's result: bytes, followed by a null that `length` does not count. */
const char *symcsp_output(const struct symcsp *session, size_t *length);
/* Its errors, warnings and summary. */
const char *symcsp_messages(const struct symcsp *session);
/* Ends the running request, or else the next, with SYMCSP_NO_ANSWER. Safe in a signal handler. */
void symcsp_interrupt(void);
/* Forgets an interrupt that no request has met. */
void symcsp_resume(void);

/* Only reports syntax errors. */
enum symcsp_status symcsp_parse(struct symcsp *session, const char *path);
/* Reads and checks a script. After errors the former script stays. `overrides` may be null. */
enum symcsp_status symcsp_load(struct symcsp *session, const char *path,
                               const struct symcsp_overrides *overrides);
/* Reports the mistakes in the loaded script's patterns and formulas, which loading leaves unread.
 */
enum symcsp_status symcsp_read_claims(struct symcsp *session);
/* The script's path and those of the files that it includes, and null past the last. */
const char *symcsp_file(const struct symcsp *session, size_t index);

enum symcsp_status symcsp_eval(struct symcsp *session, const char *expression);
enum symcsp_status symcsp_graph(struct symcsp *session, const struct symcsp_view *view,
                                const struct symcsp_graph_style *style);
enum symcsp_status symcsp_structure(struct symcsp *session, const struct symcsp_view *view,
                                    const struct symcsp_graph_style *style);
enum symcsp_status symcsp_seq(struct symcsp *session, const struct symcsp_view *view,
                              const struct symcsp_seq_style *style);

/* Lists the script's assertions, numbered from 1. */
enum symcsp_status symcsp_assertions(struct symcsp *session);
/* The limits hold for each assertion. After an interrupt the rest are unknown. */
enum symcsp_status symcsp_check(struct symcsp *session, const struct symcsp_checking *checking);
/* The last counterexample of the latest `symcsp_check`, if any, as a chart in svg, png or pdf. */
enum symcsp_status symcsp_chart(struct symcsp *session, const char *format);
/* The branches that a process never takes; with null, that no process of an assertion takes. Of
 * `style` it reads the format. */
enum symcsp_status symcsp_dead(struct symcsp *session, const char *process,
                               const struct symcsp_checking *style);
/* Whether `first` equals `second`, a process of the script at `path`, or with null of the loaded
 * one. Of `style` it reads what does not select assertions. */
enum symcsp_status symcsp_compare(struct symcsp *session, const struct symcsp_view *first,
                                  const char *path, const char *second,
                                  const struct symcsp_checking *style);

/* The most events of `count` between one of `from` and the next of `to`, and such a run. Of `style`
 * it reads what does not select assertions or an engine. */
enum symcsp_status symcsp_bound(struct symcsp *session, const struct symcsp_view *view,
                                const struct symcsp_response *response,
                                const struct symcsp_checking *style);

/* For a prompt. */

/* Evaluates an expression, or adds declarations or an assertion to the loaded script. */
enum symcsp_status symcsp_enter(struct symcsp *session, const char *line);
/* The lines that have added to the loaded script, and null past the last. */
const char *symcsp_entered(const struct symcsp *session, size_t index);
enum symcsp_status symcsp_type(struct symcsp *session, const char *expression);
/* One a line, those that begin with `prefix`: all names in scope; the processes, with types. */
enum symcsp_status symcsp_names(struct symcsp *session, const char *prefix);
enum symcsp_status symcsp_processes(struct symcsp *session, const char *prefix);

/* The stepper. While it is open, `symcsp_enter` also takes the number of a move, perhaps with
 * values ("2 x=5"), or an event. Each request shows where it leaves the process. */

enum symcsp_action {
  SYMCSP_MOVES,
  SYMCSP_STATE,
  SYMCSP_TRACE,
  SYMCSP_BACK,    /* by one step, or by as many as the argument says */
  SYMCSP_FORWARD, /* likewise */
  SYMCSP_GOTO,    /* the argument is the number of a step */
  SYMCSP_SKIP,
  SYMCSP_WALK,   /* a number of random steps */
  SYMCSP_AFTER,  /* events, separated by commas */
  SYMCSP_ASSUME, /* a condition */
  SYMCSP_WHY,    /* an event, or the start of one */
  SYMCSP_DONE,
};

enum symcsp_status symcsp_explore(struct symcsp *session, const struct symcsp_view *view);
/* Opens the last counterexample of `symcsp_check` or `symcsp_compare`, or the run of
 * `symcsp_bound`, at its end. */
enum symcsp_status symcsp_debug(struct symcsp *session);
bool symcsp_is_exploring(const struct symcsp *session);
/* `argument` may be null. */
enum symcsp_status symcsp_step(struct symcsp *session, enum symcsp_action action,
                               const char *argument);

#ifdef __cplusplus
}
#endif

#endif
