/* Delivering a result. A regular file is replaced at once by a complete one; anything else, such as
 * a pipe or a terminal, is written to as it is. */
#include "base/text.h"
#include "cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, NEW_FILE_MODE = 0666 };

struct destination {
  struct arena *arena;
  const char *shown;
  int stream;       /* or -1 */
  const char *file; /* otherwise: the file to replace, past all links */
  bool exists;
  struct stat former;
};

static bool is_same_file(const struct stat *first, const struct stat *second) {
  return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

static bool is_script(const struct symcsp *session, const struct stat *file) {
  struct stat script;
  for (size_t i = 0; symcsp_file(session, i); i++)
    if (stat(symcsp_file(session, i), &script) == 0 && is_same_file(&script, file)) return true;
  return false;
}

/* Unlike realpath, it follows a link to a file that does not exist yet. */
static const char *follow_links(struct arena *arena, const char *path) {
  for (int i = 0; i < MOST_LINKS; i++) {
    char *target = g_file_read_link(path, nullptr);
    if (!target) break;
    arena_defer(arena, g_free, target);
    path = path_beside(arena, path, target);
  }
  return path;
}

static int make_draft(const struct destination *destination, char **name) {
  struct arena *arena = destination->arena;
  *name = arena_format(arena, "%s", path_beside(arena, destination->file, ".symcsp-XXXXXX"));
  return g_mkstemp_full(*name, O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
}

/* These return false with errno set. */
static bool can_replace(const struct destination *destination) {
  if (destination->exists && access(destination->file, W_OK) != 0) return false;
  char *name;
  int draft = make_draft(destination, &name);
  return draft >= 0 && close(draft) == 0 && unlink(name) == 0;
}

static bool use_standard_stream(struct destination *destination, int stream) {
  destination->stream = fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return destination->stream >= 0;
}

static bool open_destination(struct destination *destination, const char *path) {
  if (!path) return use_standard_stream(destination, STDOUT_FILENO);
  destination->exists = stat(path, &destination->former) == 0;
  if (!destination->exists && errno != ENOENT) return false;
  struct stat standard;
  for (int stream = STDOUT_FILENO; destination->exists && stream <= STDERR_FILENO; stream++)
    if (fstat(stream, &standard) == 0 && is_same_file(&standard, &destination->former))
      return use_standard_stream(destination, stream);
  if (destination->exists && !S_ISREG(destination->former.st_mode)) {
    destination->stream = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return destination->stream >= 0;
  }
  destination->file = follow_links(destination->arena, path);
  return can_replace(destination);
}

/* In pieces that a pipe takes whole, so that a signal ends the wait for its reader. */
static bool write_all(int stream, const char *bytes, size_t length) {
  while (length > 0) {
    ssize_t written = write(stream, bytes, MIN(length, (size_t)PIPE_BUF));
    if (written < 0) return false;
    bytes += written;
    length -= (size_t)written;
  }
  return true;
}

static bool replace_file(const struct destination *destination, const char *bytes, size_t length) {
  char *name;
  int draft = make_draft(destination, &name);
  if (draft < 0) return false;
  if (destination->exists) fchmod(draft, destination->former.st_mode & ACCESSPERMS);
  bool written = write_all(draft, bytes, length);
  if (close(draft) == 0 && written && rename(name, destination->file) == 0) return true;
  int error = errno;
  unlink(name);
  errno = error;
  return false;
}

static enum symcsp_status refuse(const struct destination *destination) {
  if (errno != EINTR)
    return console_error("cannot write to %s: %s", destination->shown, strerror(errno));
  console_error("interrupted while writing to %s", destination->shown);
  return SYMCSP_NO_ANSWER;
}

static bool is_binary(const char *bytes, size_t length) {
  return memchr(bytes, '\0', length) || g_str_has_prefix(bytes, "%PDF");
}

static enum symcsp_status deliver(const struct destination *destination,
                                  const struct symcsp *session) {
  size_t length;
  const char *bytes = symcsp_output(session, &length);
  if (length == 0) return SYMCSP_OK;
  if (isatty(destination->stream) && is_binary(bytes, length))
    return console_error("will not write binary data to a terminal; -o names a file for it");
  bool delivered = destination->file ? replace_file(destination, bytes, length)
                                     : write_all(destination->stream, bytes, length);
  return delivered ? SYMCSP_OK : refuse(destination);
}

enum symcsp_status output_show(struct arena *arena, const struct symcsp *session) {
  return deliver(
      &(struct destination){.arena = arena, .shown = "standard output", .stream = STDOUT_FILENO},
      session);
}

static enum symcsp_status output_request(struct symcsp *session, struct invocation *invocation,
                                         cli_request *request) {
  const char *path = g_strcmp0(invocation->output, "-") == 0 ? nullptr : invocation->output;
  struct destination destination = {.arena = invocation->arena,
                                    .shown = path ? arena_format(invocation->arena, "'%s'", path)
                                                  : "standard output",
                                    .stream = -1};
  struct stat file;
  if (path && stat(path, &file) == 0 && S_ISREG(file.st_mode) && is_script(session, &file))
    return console_error("will not overwrite '%s', which is a script that was read", path);
  if (!open_destination(&destination, path)) return refuse(&destination);
  invocation->seq.destination = destination.file ? path : nullptr;
  enum symcsp_status status = request(session, invocation);
  status = symcsp_worst(status, deliver(&destination, session));
  if (destination.stream >= 0) close(destination.stream);
  return console_report(session, status);
}

enum symcsp_status output_load_and_request(struct symcsp *session, struct invocation *invocation,
                                           cli_request *request) {
  enum symcsp_status status = console_load(session, invocation, invocation->operands.items[0]);
  return status == SYMCSP_OK ? output_request(session, invocation, request) : status;
}

enum symcsp_status output_run(struct symcsp *session, struct invocation *invocation) {
  return output_load_and_request(session, invocation, invocation->command->request);
}

const char *output_format_of_name(struct arena *arena, const char *path) {
  const char *dot = path ? strrchr(path, '.') : nullptr;
  if (!dot || strchr(dot, '/')) return nullptr;
  char *extension = g_ascii_strdown(dot + 1, -1);
  arena_defer(arena, g_free, extension);
  return strcmp(extension, "gv") == 0 ? "dot" : extension;
}
