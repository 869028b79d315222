#include "prove/isolation.h"

#include "base/budget.h"
#include "base/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAUSE_MILLISECONDS = 10, CHUNK_BYTES = 4096 };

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

/* The closing null byte shows that the output is whole. */
[[noreturn]] static void be_child(struct child *child) {
  close(child->ends[0]);
  close(STDERR_FILENO);
  setrlimit(RLIMIT_CORE, &(struct rlimit){});
  struct failure failure;
  if (!failure_catch(do_work, child, &failure)) _exit(1);
  const char *bytes = text_string(&child->output);
  for (size_t done = 0; done <= child->output.length;) {
    ssize_t count = write(child->ends[1], bytes + done, child->output.length + 1 - done);
    if (count < 0 && errno != EINTR) _exit(1);
    done += count < 0 ? 0 : (size_t)count;
  }
  _exit(0);
}

static void dismiss(void *data) {
  const struct child *child = data;
  close(child->ends[0]);
  if (child->id < 0) return;
  if (waitpid(child->id, nullptr, WNOHANG) == 0) kill(child->id, SIGKILL);
  while (waitpid(child->id, nullptr, 0) < 0 && errno == EINTR) continue;
}

const char *run_isolated(struct arena *arena, void (*work)(void *data, struct text *out),
                         void *data) {
  struct arena *life = arena_new(arena);
  struct child *child = ARENA_NEW(life, struct child);
  *child = (struct child){.work = work, .data = data, .output.arena = arena, .id = -1};
  if (pipe2(child->ends, O_CLOEXEC) != 0) return nullptr;
  arena_defer(life, dismiss, child);
  child->id = fork();
  if (child->id == 0) be_child(child);
  close(child->ends[1]);
  struct text output = {.arena = arena};
  for (ssize_t count = -1; count != 0;) {
    budget_poll();
    struct pollfd readable = {.fd = child->ends[0], .events = POLLIN};
    if (poll(&readable, 1, PAUSE_MILLISECONDS) <= 0) continue;
    char chunk[CHUNK_BYTES];
    count = read(child->ends[0], chunk, sizeof chunk);
    if (count > 0) text_add_bytes(&output, chunk, (size_t)count);
  }
  arena_free(life);
  return output.length > 0 && output.bytes[output.length - 1] == '\0' ? output.bytes : nullptr;
}
