#include "base/isolation.h"

#include "base/budget.h"
#include "base/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAUSE_MILLISECONDS = 10, CHUNK_BYTES = 65536 };

struct child {
  void (*work)(void *data, struct text *out);
  void *data;
  struct text output;
  pid_t id;
  int ends[2];
};

static void do_work(void *data) {
  struct child *child = data;
  child->work(child->data, &child->output);
}

/* A library that calls `exit` would run the parent's handlers and write its buffers again. */
[[noreturn]] static void die(void) { _exit(EXIT_FAILURE); }

/* The length shows that the output is whole. An exit status is lost where SIGCHLD is ignored. */
[[noreturn]] static void be_child(struct child *child) {
  atexit(die);
  close(child->ends[0]);
  FILE *stream = fdopen(child->ends[1], "w");
  if (child->ends[1] != STDERR_FILENO) close(STDERR_FILENO);
  setrlimit(RLIMIT_CORE, &(struct rlimit){});
  struct failure failure;
  if (!stream || !failure_catch(do_work, child, &failure)) die();
  fwrite(&child->output.length, sizeof child->output.length, 1, stream);
  fwrite(text_string(&child->output), 1, child->output.length, stream);
  _exit(fclose(stream) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void dismiss(void *data) {
  const struct child *child = data;
  close(child->ends[0]);
  if (child->id < 0) return;
  if (waitpid(child->id, nullptr, WNOHANG) == 0) kill(child->id, SIGKILL);
  while (waitpid(child->id, nullptr, 0) < 0 && errno == EINTR) continue;
}

static void receive(struct child *child) {
  char chunk[CHUNK_BYTES];
  for (;;) {
    budget_poll();
    if (poll(&(struct pollfd){child->ends[0], POLLIN, 0}, 1, PAUSE_MILLISECONDS) <= 0) continue;
    ssize_t length = read(child->ends[0], chunk, sizeof chunk);
    if (length == 0 || (length < 0 && errno != EINTR)) return;
    if (length > 0) text_add_bytes(&child->output, chunk, (size_t)length);
  }
}

static enum isolation_outcome run(struct child *child, struct text *out) {
  if (pipe2(child->ends, O_CLOEXEC) != 0) return ISOLATION_NOT_STARTED;
  arena_defer(child->output.arena, dismiss, child);
  child->id = fork();
  if (child->id == 0) be_child(child);
  close(child->ends[1]);
  if (child->id < 0) return ISOLATION_NOT_STARTED;
  receive(child);
  size_t length;
  if (child->output.length < sizeof length) return ISOLATION_DIED;
  memcpy(&length, child->output.bytes, sizeof length);
  if (child->output.length - sizeof length != length) return ISOLATION_DIED;
  text_add_bytes(out, child->output.bytes + sizeof length, length);
  return ISOLATION_FINISHED;
}

enum isolation_outcome isolation_run(void (*work)(void *data, struct text *out), void *data,
                                     struct text *out) {
  struct arena *life = arena_new(out->arena);
  struct child *child = ARENA_NEW(life, struct child);
  *child = (struct child){.work = work, .data = data, .output.arena = life, .id = -1};
  enum isolation_outcome outcome = run(child, out);
  arena_free(life);
  return outcome;
}
