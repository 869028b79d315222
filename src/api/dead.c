/* The branches that never fire, and the events that wait for a partner in vain. */
#include "emit/dead.h"
#include "api/instances.h"
#include "api/verdict.h"
#include "api/view.h"
#include "base/map.h"
#include "check/coverage.h"
#include "data/error.h"
#include "syntax/print.h"

#include <stdlib.h>
#include <string.h>

struct dead_request {
  const char *process;
  const struct symcsp_checking *style;
};

struct root {
  const struct node *expression;
  binding_vec parameters;
};

struct survey {
  struct job *job;
  struct script *script;
  struct coverage *coverage;
  VEC(struct root) roots;
  const struct root *root; /* in hand */
  struct map prefixes;     /* all that the processes mention, by place */
  struct map doubted;      /* the prefixes that an incomplete search might have missed, by place */
  struct map listed;       /* the entries of the report, by place */
  struct dead_report report;
};

/* Goes through an expression and the definitions that it uses. */
struct walk {
  struct survey *survey;
  struct map seen;
  /* Says whether to go on to what follows the prefix. May be null. */
  bool (*on_prefix)(struct survey *survey, const struct node *prefix);
  const struct node *opaque; /* a built-in that takes steps of its operand unseen */
};

static bool is_opaque(const struct binding *binding) {
  enum builtin builtin = binding->builtin;
  return binding->kind == BINDING_BUILTIN &&
         (builtin == BUILTIN_CHASE || builtin == BUILTIN_CHASE_NOCACHE ||
          builtin == BUILTIN_DETER || builtin == BUILTIN_TRACE_WATCHDOG ||
          builtin == BUILTIN_FAILURE_WATCHDOG);
}

static void walk_node(struct walk *walk, const struct node *node) {
  if (!node) return;
  budget_descend(node->span);
  const struct binding *binding = node->kind == NODE_NAME ? node->binding : nullptr;
  if (binding && is_opaque(binding)) walk->opaque = node;
  if (binding && binding->declaration && !map_get(&walk->seen, binding->declaration)) {
    map_put(&walk->seen, binding->declaration, binding);
    walk_node(walk, binding->declaration);
  }
  if (node->kind == NODE_PREFIX && walk->on_prefix && !walk->on_prefix(walk->survey, node)) return;
  /* A local definition counts once it is used. */
  for (size_t i = node->kind == NODE_LET; i < node->count; i++) walk_node(walk, node->kids[i]);
}

static struct walk walk_new(struct survey *survey,
                            bool (*on_prefix)(struct survey *survey, const struct node *prefix)) {
  return (struct walk){survey, {.arena = survey->job->arena}, on_prefix, nullptr};
}

static void *at_place(const struct map *map, struct span place) {
  return map_get2(map, place.source, term_small(place.start));
}

static void put_at_place(struct map *map, struct span place, const void *value) {
  map_put2(map, place.source, term_small(place.start), value);
}

static void explore_root(void *data) {
  struct survey *survey = data;
  struct arena *arena = survey->job->arena;
  struct evaluator *evaluator = survey->script->evaluator;
  const struct root *root = survey->root;
  term process = evaluate(evaluator, root->expression);
  instance_vec instances = instances_of(arena, evaluator, root->parameters, nullptr);
  VEC_EACH (values, &instances)
    coverage_explore(survey->coverage,
                     instance_of(arena, evaluator, root->parameters, *values, process));
  if (root->parameters.count > 0)
    fail(FAILURE_LIMIT, (struct span){}, "only a few values of '%s' were tried",
         root->parameters.items[0]->name);
  struct walk walk = walk_new(survey, nullptr);
  walk_node(&walk, root->expression);
  if (walk.opaque)
    fail(FAILURE_LIMIT, walk.opaque->span, "the steps that '%s' takes cannot be seen",
         walk.opaque->text);
}

static bool doubt(struct survey *survey, const struct node *prefix) {
  put_at_place(&survey->doubted, prefix->kids[0]->span, prefix);
  return true;
}

static bool may_be_tock(const struct node *event) {
  while (event->kind == NODE_DOT) event = event->kids[0];
  return event->kind != NODE_NAME || event->binding->kind != BINDING_CHANNEL ||
         strstr(event->binding->name, "tock");
}

static struct dead_entry *entry_at(struct survey *survey, struct span place) {
  struct dead_entry *entry = at_place(&survey->listed, place);
  if (entry) return entry;
  entry = ARENA_NEW(survey->job->arena, struct dead_entry);
  *entry = (struct dead_entry){.place = place, .kind = DEAD_EVENTS};
  put_at_place(&survey->listed, place, entry);
  VEC_PUSH(survey->job->arena, &survey->report.entries, entry);
  return entry;
}

/* What follows a dead prefix is dead for that reason alone, so it is not listed. */
static bool list_if_dead(struct survey *survey, const struct node *prefix) {
  struct span place = prefix->kids[0]->span;
  if (coverage_has_fired(survey->coverage, place, may_be_tock(prefix->kids[0]))) return true;
  const struct node *fields = prefix->kids[1];
  if (fields->count > 0) place.end = fields->kids[fields->count - 1]->span.end;
  entry_at(survey, place)->kind = at_place(&survey->doubted, place) ? DEAD_UNSURE : DEAD_BRANCH;
  return false;
}

static bool note_prefix(struct survey *survey, const struct node *prefix) {
  put_at_place(&survey->prefixes, prefix->kids[0]->span, prefix);
  return true;
}

static void walk_roots(struct survey *survey,
                       bool (*on_prefix)(struct survey *survey, const struct node *prefix)) {
  struct walk walk = walk_new(survey, on_prefix);
  VEC_EACH (root, &survey->roots) walk_node(&walk, root->expression);
}

static int compare_entries(const void *first, const void *second) {
  struct span left = (*(struct dead_entry *const *)first)->place;
  struct span right = (*(struct dead_entry *const *)second)->place;
  int order = strcmp(left.source->path, right.source->path);
  return order ? order : (left.start > right.start) - (left.start < right.start);
}

static void gather_entries(struct survey *survey) {
  struct arena *arena = survey->job->arena;
  walk_roots(survey, note_prefix);
  walk_roots(survey, list_if_dead);
  origin_vec unmatched = coverage_unmatched(arena, survey->coverage);
  VEC_EACH (step, &unmatched) {
    struct span place = (*step)->span;
    if (!at_place(&survey->prefixes, place) || at_place(&survey->doubted, place)) continue;
    struct dead_entry *entry = entry_at(survey, place);
    VEC_PUSH(arena, &entry->unmatched, (*step)->event);
  }
  struct dead_report *report = &survey->report;
  VEC_EACH (entry, &report->entries)
    term_sort((*entry)->unmatched.items, (*entry)->unmatched.count);
  if (report->entries.count > 0)
    qsort(report->entries.items, report->entries.count, sizeof *report->entries.items,
          compare_entries);
  report->states = coverage_states(survey->coverage);
}

static void add_root(struct survey *survey, struct map *texts, const struct node *expression) {
  struct arena *arena = survey->job->arena;
  struct text text = {.arena = arena};
  print_node(&text, expression, nullptr);
  const char *name = name_intern(text_string(&text));
  if (map_get(texts, name)) return;
  map_put(texts, name, name);
  struct root root = {.expression = expression};
  expression_parameters(arena, survey->script->program, expression, &root.parameters);
  VEC_PUSH(arena, &survey->roots, root);
  VEC_PUSH(arena, &survey->report.processes, (struct dead_process){.text = name});
}

static void gather_roots(struct survey *survey, const char *process) {
  struct map texts = {.arena = survey->job->arena};
  if (process) {
    binding_vec undefined = {};
    add_root(survey, &texts,
             job_expression(survey->job, "<process>", process, EXPECT_PROCESS, &undefined));
    return;
  }
  VEC_EACH (assertion, &survey->script->program->assertions) {
    if (assertion_form(*assertion).claim == CLAIM_REFINES)
      add_root(survey, &texts, (*assertion)->kids[1]);
    add_root(survey, &texts, (*assertion)->kids[0]);
  }
  if (survey->roots.count == 0)
    fail(FAILURE_INPUT, (struct span){},
         "the script has no assertions, so --dead needs a process after the file");
}

static void find_dead(struct job *job, const void *data) {
  const struct dead_request *request = data;
  struct map empty = {.arena = job->arena};
  struct survey survey = {.job = job,
                          .script = job_script(job),
                          .coverage = coverage_new(job->arena),
                          .prefixes = empty,
                          .doubted = empty,
                          .listed = empty};
  bool is_json = job_wants_json(job, request->style->format);
  survey.report.home = survey.script->files.items[0];
  gather_roots(&survey, request->process);
  struct walk doubting = walk_new(&survey, doubt);
  for (size_t i = 0; i < survey.roots.count; i++) {
    survey.root = &survey.roots.items[i];
    const struct failure *gap = job_attempt(job, job->arena, explore_root, &survey);
    survey.report.processes.items[i].gap = gap;
    if (gap) walk_node(&doubting, survey.root->expression);
    if (!gap || gap->kind != FAILURE_INPUT || survey.root->parameters.count > 0) continue;
    failure_report(gap, &job->diag);
    job_note_verdict(job, VERDICT_ERROR);
  }
  gather_entries(&survey);
  (is_json ? dead_report_json : dead_report_text)(job->arena, job->output, &survey.report);
  VEC_EACH (entry, &survey.report.entries)
    job_note_verdict(job, (*entry)->kind == DEAD_UNSURE ? VERDICT_UNKNOWN : VERDICT_FAIL);
}

enum symcsp_status symcsp_dead(struct symcsp *session, const char *process,
                               const struct symcsp_checking *style) {
  static const struct symcsp_checking plain;
  return job_run(session, find_dead, &(struct dead_request){process, style ? style : &plain});
}
