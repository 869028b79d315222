/* Finding the component or subsystem that a user names. */
#include "api/view.h"
#include "base/map.h"
#include "data/express.h"
#include "graph/sequential.h"
#include "process/network.h"

#include <glib.h>
#include <string.h>

enum { MOST_NAMES_LISTED = 16, MOST_STATES_SEARCHED = 2000 };

/* From the closest to the loosest. */
enum likeness { SAME_NAME, SAME_CALL, SAME_DEFINITION, SAME_ENDING, LIKENESS_TOTAL };

static term component_process(const struct component *component) {
  term process = component->junction->process;
  for (const struct junction *at = component->junction; at && at->count == 1; at = at->parent)
    if (at->call) process = at->call;
  return process;
}

static const char *without_spaces(struct arena *arena, const char *text) {
  struct text bare = {.arena = arena};
  for (; *text; text++)
    if (!g_ascii_isspace(*text)) text_add_bytes(&bare, text, 1);
  return text_string(&bare);
}

static const struct binding *function_of(term process) {
  return term_kind(process) == TERM_CALL ? term_body(process)->function : nullptr;
}

static bool is_like(struct arena *arena, struct named_part part, enum likeness likeness,
                    const char *wanted) {
  const struct binding *function = function_of(part.process);
  const char *name = without_spaces(arena, part.name);
  switch (likeness) {
  case SAME_NAME: return strcmp(name, wanted) == 0;
  case SAME_CALL:
    return function && g_str_has_prefix(wanted, function->name) &&
           strcmp(without_spaces(arena, term_text(arena, part.process, nullptr)), wanted) == 0;
  case SAME_DEFINITION: return g_str_has_prefix(name, wanted) && strchr("(#", name[strlen(wanted)]);
  default: return g_str_has_suffix(name, arena_format(arena, "::%s", wanted));
  }
}

static part_vec parts_like(struct arena *arena, const part_vec *parts, const char *wanted) {
  part_vec found = {};
  for (enum likeness likeness = 0; likeness < LIKENESS_TOTAL && !found.count; likeness++) {
    VEC_EACH (part, parts) {
      bool is_repeat = found.count && found.items[0].process == part->process;
      if (!is_repeat && is_like(arena, *part, likeness, wanted)) VEC_PUSH(arena, &found, *part);
    }
  }
  return found;
}

part_vec parts_of(struct arena *arena, term process) {
  const struct network *outline = network_outline(arena, process);
  part_vec parts = {};
  VEC_EACH (each, &outline->subsystems)
    VEC_PUSH(arena, &parts,
             (struct named_part){each->name, each->call, each->junction->count, false});
  VEC_EACH (each, &outline->components)
    VEC_PUSH(arena, &parts, (struct named_part){each->name, component_process(each), 1, true});
  return parts;
}

/* A part that starts only later is found among the calls that a component unfolds. */
struct search {
  struct arena *arena;
  const char *wanted;
  term process;
  struct map seen;
  part_vec calls;
};

static bool note_call(void *data, term call) {
  struct search *search = data;
  const struct binding *function = function_of(call);
  if (!function || !g_str_has_prefix(search->wanted, function->name) ||
      term_has(call, TERM_HAS_VARIABLE | TERM_HAS_CHOSEN) || !map_add(&search->seen, call))
    return false;
  const char *name = term_text(search->arena, call, nullptr);
  VEC_PUSH(search->arena, &search->calls, (struct named_part){name, call, 1, false});
  return false;
}

static void run_component(void *data) {
  struct search *search = data;
  struct sequential_options options = {.semantics = {.observes = note_call, .data = search},
                                       .most_states = MOST_STATES_SEARCHED};
  arena_free(graph_of_component(search->arena, search->process, &options)->arena);
}

static part_vec later_parts_like(struct arena *arena, const part_vec *parts, const char *wanted) {
  struct search search = {.arena = arena, .wanted = wanted, .seen.arena = arena};
  VEC_EACH (part, parts) {
    struct failure failure;
    search.process = part->process;
    if (part->is_component) failure_try(run_component, &search, &failure);
  }
  return parts_like(arena, &search.calls, wanted);
}

static const char *list_names(struct arena *arena, const part_vec *parts) {
  struct text names = {.arena = arena};
  struct series series = {.out = &names, .most = MOST_NAMES_LISTED};
  VEC_EACH (part, parts) series_add(&series, part->name);
  if (series_end(&series)) text_add(&names, ", which 'structure' shows");
  return text_string(&names);
}

struct named_part view_part(struct job *job, term process, const char *name) {
  struct arena *arena = job->arena;
  const char *wanted = without_spaces(arena, name);
  part_vec parts = parts_of(arena, process);
  part_vec found = parts_like(arena, &parts, wanted);
  if (found.count == 0) found = later_parts_like(arena, &parts, wanted);
  if (found.count == 1) return found.items[0];
  struct span span = script_text(job_script(job), "<part>", name);
  diag_error(&job->diag, span,
             found.count ? "the process has several parts of this name"
                         : "the process has no part of this name");
  diag_note(&job->diag, (struct span){}, "%s %s", found.count ? "they are" : "its parts are",
            list_names(arena, found.count ? &found : &parts));
  job_abandon(job);
}
