/* The script at the prompt, and whether its files have changed. */
#include "cli/prompt.h"

#include <paths.h>
#include <string.h>

static struct symcsp_list copy_list(struct arena *arena, struct symcsp_list list) {
  const char **items = ARENA_ARRAY(arena, const char *, list.count);
  for (size_t i = 0; i < list.count; i++) items[i] = arena_format(arena, "%s", list.items[i]);
  return (struct symcsp_list){items, list.count};
}

/* All zeroes unless it is a regular file. */
static struct stat look_at(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status : (struct stat){};
}

static void watch(struct loaded *loaded, const char *path) {
  VEC_PUSH(loaded->arena, &loaded->files,
           (struct watched_file){arena_format(loaded->arena, "%s", path), look_at(path)});
}

bool loaded_has_changed(const struct loaded *loaded) {
  VEC_EACH (file, &loaded->files) {
    struct stat now = look_at(file->path);
    if (now.st_ino != file->seen.st_ino || now.st_size != file->seen.st_size ||
        now.st_mtim.tv_sec != file->seen.st_mtim.tv_sec ||
        now.st_mtim.tv_nsec != file->seen.st_mtim.tv_nsec)
      return true;
  }
  return false;
}

void loaded_release(struct prompt *prompt, struct symcsp *session) {
  if (session != prompt->session && session != prompt->checked && session != prompt->explored)
    symcsp_free(session);
}

void loaded_assign(struct prompt *prompt, struct symcsp **role, struct symcsp *session) {
  struct symcsp *former = *role;
  *role = session;
  loaded_release(prompt, former);
}

void loaded_explore_in(struct prompt *prompt, struct symcsp *session) {
  if (prompt->explored != session) symcsp_step(prompt->explored, SYMCSP_DONE, nullptr);
  loaded_assign(prompt, &prompt->explored, session);
}

void loaded_drop_others(struct prompt *prompt) {
  loaded_assign(prompt, &prompt->checked, prompt->session);
  loaded_assign(prompt, &prompt->explored, prompt->session);
}

static void remember(struct prompt *prompt, const char *path,
                     const struct symcsp_overrides *overrides) {
  struct loaded loaded = {.arena = arena_new(prompt->start->arena)};
  loaded.path = path ? arena_format(loaded.arena, "%s", path) : nullptr;
  loaded.overrides.values = copy_list(loaded.arena, overrides->values);
  loaded.overrides.parameters = copy_list(loaded.arena, overrides->parameters);
  if (prompt->loaded.arena) arena_free(prompt->loaded.arena);
  prompt->loaded = loaded;
}

enum symcsp_status loaded_read(struct prompt *prompt, const char *path,
                               const struct symcsp_overrides *overrides) {
  struct symcsp *session = prompt->session;
  const char *former = symcsp_file(session, 0);
  bool had_script = former && strcmp(former, _PATH_DEVNULL) != 0;
  bool had_typed = symcsp_entered(session, 0) != nullptr;
  loaded_drop_others(prompt);
  enum symcsp_status status =
      console_report(session, symcsp_load(session, path ? path : _PATH_DEVNULL, overrides));
  if (status != SYMCSP_OK && had_script) console_note("the script that was last read stays loaded");
  if (status == SYMCSP_OK && had_typed) console_note("what was typed at the prompt is forgotten");
  if (status == SYMCSP_OK || look_at(path ? path : "").st_ino || !had_script)
    remember(prompt, path, overrides);
  for (size_t i = 0; status == SYMCSP_OK && symcsp_file(session, i); i++)
    watch(&prompt->loaded, symcsp_file(session, i));
  return status;
}
