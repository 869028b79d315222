/* Reading a script. */
#include "api/session.h"

#include <string.h>

struct load_request {
  const char *path;
  const struct symcsp_overrides *overrides;
};

/* Owns a script until it proves good, so that a failure frees it after its messages are shown. */
struct candidate {
  struct arena *arena;
};

static void parse_only(struct job *job, const void *path) {
  source_vec files = {};
  if (!parse_file(job->arena, path, &files, &job->diag)) job_abandon(job);
}

enum symcsp_status symcsp_parse(struct symcsp *session, const char *path) {
  return job_run(session, parse_only, path);
}

static struct override read_value(struct job *job, struct script *script, const char *text) {
  struct span name = script_text(script, "<set>", text);
  struct span value = name;
  const char *equals = strchr(name.source->text, '=');
  if (!equals) fail(FAILURE_INPUT, name, "expected NAME=EXPRESSION");
  name.end = (uint32_t)(equals - name.source->text);
  value.start = name.end + 1;
  struct node *name_node = job_parse(job, script, name, parse_expression);
  return (struct override){name_node, job_parse(job, script, value, parse_expression)};
}

static override_vec read_overrides(struct job *job, struct script *script,
                                   const struct symcsp_overrides *given) {
  override_vec overrides = {};
  if (!given) return overrides;
  for (size_t i = 0; i < given->values.count; i++)
    VEC_PUSH(script->arena, &overrides, read_value(job, script, given->values.items[i]));
  for (size_t i = 0; i < given->parameters.count; i++) {
    struct span text = script_text(script, "<param>", given->parameters.items[i]);
    struct node *names = job_parse(job, script, text, parse_expressions);
    for (size_t k = 0; k < names->count; k++)
      VEC_PUSH(script->arena, &overrides, (struct override){.name = names->kids[k]});
  }
  return overrides;
}

static void drop_candidate(void *data) {
  struct candidate *candidate = data;
  if (candidate->arena) arena_free(candidate->arena);
}

/* The former script goes first, and its terms with it. */
static void install(struct symcsp *session, struct script *script) {
  if (session->script) arena_free(session->script->arena);
  session->script = nullptr;
  term_store_hold(script->arena);
  script->evaluator = evaluator_new(script->program);
  session->script = script;
}

static void load(struct job *job, const void *data) {
  const struct load_request *request = data;
  struct candidate *candidate = ARENA_NEW(job->arena, struct candidate);
  arena_defer(job->arena, drop_candidate, candidate);
  struct arena *arena = candidate->arena = arena_new(nullptr);
  struct script *script = ARENA_NEW(arena, struct script);
  script->arena = arena;
  struct node *tree = parse_file(arena, request->path, &script->files, &job->diag);
  if (!tree) job_abandon(job);
  override_vec overrides = read_overrides(job, script, request->overrides);
  script->tree = tree;
  script->overrides = overrides;
  script->is_overridden = overrides.count > 0;
  script->program = program_check(arena, tree, overrides.items, overrides.count, &job->diag);
  if (!script->program) job_abandon(job);
  install(job->session, script);
  candidate->arena = nullptr;
}

enum symcsp_status symcsp_load(struct symcsp *session, const char *path,
                               const struct symcsp_overrides *overrides) {
  return job_run(session, load, &(struct load_request){path, overrides});
}

struct script *script_companion(struct job *job, struct script *first, struct node *tree,
                                override_vec overrides, bool warns) {
  struct arena *arena = first->arena;
  struct script *script = ARENA_NEW(arena, struct script);
  *script = (struct script){.arena = arena, .files = first->files, .tree = tree};
  VEC_EACH (given, &overrides)
    VEC_PUSH(arena, &script->overrides,
             (struct override){node_clone(arena, given->name), node_clone(arena, given->value)});
  size_t said = job->diag.list.count;
  script->program =
      program_check(arena, tree, script->overrides.items, overrides.count, &job->diag);
  if (!script->program) job_abandon(job);
  if (!warns) job->diag.list.count = said;
  return script;
}

struct script *script_variant(struct job *job, struct script *script, struct symcsp_list values) {
  override_vec overrides = {};
  VEC_APPEND(job->arena, &overrides, &script->overrides);
  for (size_t i = 0; i < values.count; i++)
    VEC_PUSH(job->arena, &overrides, read_value(job, script, values.items[i]));
  struct script *variant =
      script_companion(job, script, node_clone(script->arena, script->tree), overrides, false);
  variant->evaluator = evaluator_new(variant->program);
  return variant;
}

void script_remember(struct script *script, struct arena *arena, const struct finding *finding,
                     const struct script *instance) {
  if (script->refuted_arena) arena_free(script->refuted_arena);
  if (arena) arena_move(arena, script->arena);
  script->refuted_arena = arena;
  script->refuted = finding;
  script->refuted_in = instance;
}

void script_renew(struct script *script) {
  script_remember(script, nullptr, nullptr, nullptr);
  term_store_leave();
  term_store_enter();
  script->evaluator = evaluator_new(script->program);
}

const char *symcsp_file(const struct symcsp *session, size_t index) {
  const struct script *script = session->script;
  return script && index < script->files.count ? script->files.items[index]->path : nullptr;
}
