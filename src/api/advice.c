/* What to do about a graph that is too large. Each command that is suggested has been tried. */
#include "api/view.h"
#include "base/effort.h"
#include "base/map.h"
#include "emit/prose.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
  READABLE_STATES = 50,
  MOST_STATES_TRIED = 5000,
  DEEPEST_TRY = 8,
  MOST_TRIES = 4,            /* of one option */
  SHARES = 4,                /* components, --depth, --part and --focus have one each */
  SHARE_MILLISECONDS = 1000, /* of effort */
  MOST_NAMED = 4,
};
static constexpr double GRACE = 0.1; /* of --timeout: the advice has this long even after it */

struct adviser {
  struct job *job;
  const struct symcsp_view *view;
  uint64_t effort; /* these two are what is left of the share in hand */
  double seconds_left;
  double share_seconds; /* infinite without --timeout */
  bool was_cut_short;   /* the last try ran out of time or memory, which says nothing of its size */
  struct text commands;
  term_vec channels; /* the visible ones that have been seen, the earliest first */
};

/* A view, or if `process` is set just that. */
struct trial {
  struct job job;
  struct symcsp_view view;
  term process, assumption;
  uint64_t effort;
  const struct graph *graph;
};

static void build_trial(void *data) {
  struct trial *trial = data;
  struct subject alone = {.process = trial->process, .assumption = trial->assumption};
  const struct subject *subject = trial->process ? &alone : view_subject(&trial->job, &trial->view);
  trial->graph = view_build(&trial->job, &trial->view, subject, true);
}

static void run_trial(void *data) {
  struct trial *trial = data;
  struct failure ignored;
  effort_try(&trial->effort, build_trial, trial, &ignored);
}

static bool can_try(const struct adviser *adviser) {
  return adviser->effort > 0 && adviser->seconds_left > 0;
}

static void renew_share(struct adviser *adviser) {
  adviser->effort = SHARE_MILLISECONDS * EFFORT_MILLISECOND;
  adviser->seconds_left += adviser->share_seconds;
}

static void note_channels(struct adviser *adviser, const struct graph *graph) {
  struct map seen = {.arena = arena_new(adviser->job->arena)};
  VEC_EACH (channel, &adviser->channels) map_put(&seen, *channel, *channel);
  VEC_EACH (state, &graph->states) {
    VEC_EACH (move, &state->transitions) {
      if (!event_is_visible(move->label.event)) continue;
      term channel = symbol_term(term_symbol(move->label.event));
      if (!map_get(&seen, channel)) VEC_PUSH(adviser->job->arena, &adviser->channels, channel);
      map_put(&seen, channel, channel);
    }
  }
  arena_free(seen.arena);
}

/* The number of states, or 0 if it does not finish within this fraction of the effort left. */
static size_t try(struct adviser *adviser, struct trial trial, double fraction) {
  if (!can_try(adviser)) return 0;
  struct arena *arena = arena_new(adviser->job->arena);
  trial.job = (struct job){.session = adviser->job->session,
                           .arena = arena,
                           .diag.arena = arena,
                           .summary.arena = arena};
  struct limits limits = job_limits(&trial.job);
  if (!trial.view.keeps)
    limits.max_states = MIN(limits.max_states ? limits.max_states : UINT64_MAX, MOST_STATES_TRIED);
  limits.timeout = adviser->seconds_left * fraction;
  budget_start(&limits);
  trial.effort = (uint64_t)((double)adviser->effort * fraction);
  adviser->effort -= trial.effort;
  struct failure ignored;
  adviser->was_cut_short = !failure_catch(run_trial, &trial, &ignored);
  adviser->effort += trial.effort;
  size_t states = trial.graph ? trial.graph->states.count : 0;
  if (states && trial.view.depth) note_channels(adviser, trial.graph);
  adviser->seconds_left -= budget_elapsed();
  arena_free(arena);
  return states;
}

static void add_word(struct text *command, const char *word) {
  bool is_plain = *word && !word[strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+,-./:=_")];
  char *quoted = g_shell_quote(word);
  arena_defer(command->arena, g_free, quoted);
  text_format(command, " %s", prose_shorten(command->arena, is_plain ? word : quoted, SIZE_MAX));
}

static void add_option(struct text *command, const char *option, const char *value) {
  if (!value) return;
  add_word(command, option);
  add_word(command, value);
}

static void add_options(struct text *command, const char *option, struct symcsp_list values) {
  for (size_t i = 0; i < values.count; i++) add_option(command, option, values.items[i]);
}

static void suggest(struct adviser *adviser, const struct symcsp_view *view, size_t states) {
  struct text *command = &adviser->commands;
  const struct script *script = job_script(adviser->job);
  text_add(command, "  symcsp graph");
  add_word(command, script->files.items[0]->path);
  add_word(command, view->process);
  VEC_EACH (override, &script->overrides)
    add_option(command, override->value ? "--set" : "--param",
               override->value ? override->name->span.source->text : override->name->text);
  add_option(command, "--part", view->part);
  add_options(command, "--where", view->where);
  add_options(command, "--reveal", view->reveal);
  add_option(command, "--after", view->after);
  add_options(command, "--hide", view->hide);
  add_options(command, "--focus", view->focus);
  add_option(command, "--view", view->keeps);
  if (view->no_reduce) add_word(command, "--no-reduce");
  if (view->depth) text_format(command, " --depth %" PRIu64, view->depth);
  text_format(command, "  # %zu state%s\n", states, plural(states));
}

/* What the user asked for, as a reduced symbolic graph. */
static struct symcsp_view plain_view(const struct symcsp_view *view) {
  return (struct symcsp_view){.process = view->process,
                              .part = view->part,
                              .after = view->after,
                              .hide = view->hide,
                              .focus = view->focus,
                              .reveal = view->reveal,
                              .where = view->where};
}

/* True if the options alone made it large. */
static bool advise_reducing(struct adviser *adviser) {
  const struct symcsp_view *asked = adviser->view;
  if (!asked->no_reduce && !asked->concrete && !asked->minimise) return false;
  struct symcsp_view view = plain_view(asked);
  size_t states = try(adviser, (struct trial){.view = view}, 0.5);
  if (states == 0 || states > READABLE_STATES) return false;
  suggest(adviser, &view, states);
  return true;
}

static void advise_depth(struct adviser *adviser) {
  struct symcsp_view view = plain_view(adviser->view);
  size_t best = 0;
  while (view.depth < DEEPEST_TRY) {
    struct trial deeper = {.view = view};
    deeper.view.depth++;
    size_t states = try(adviser, deeper, 0.3);
    if (states == 0 && !view.no_reduce && view.depth == 0) {
      view.no_reduce = true;
      continue;
    }
    if (states == 0 || (best && states > READABLE_STATES)) break;
    view = deeper.view;
    best = states;
  }
  if (best) suggest(adviser, &view, best);
}

/* Of the first few channels, the one that tells the most in a graph that can be read. */
static void advise_focus(struct adviser *adviser) {
  if (adviser->view->focus.count > 0) return;
  struct symcsp_view best = {};
  size_t most = 2;
  for (size_t i = 0; i < 2 * MIN(adviser->channels.count, (size_t)MOST_TRIES); i++) {
    struct symcsp_view view = plain_view(adviser->view);
    view.focus = (struct symcsp_list){&term_symbol(adviser->channels.items[i / 2])->name, 1};
    view.keeps = i % 2 ? nullptr : "traces";
    size_t states = try(adviser, (struct trial){.view = view}, 0.5);
    if (states < most || states > READABLE_STATES) continue;
    best = view;
    most = states;
  }
  if (best.process) suggest(adviser, &best, most);
}

struct sized_part {
  struct named_part part;
  size_t size;
};
typedef VEC(struct sized_part) sized_vec;

static int larger_first(const void *first, const void *second, void *) {
  const struct sized_part *one = first, *other = second;
  return (one->size < other->size) - (one->size > other->size);
}

static void sort_by_size(sized_vec *parts) {
  g_qsort_with_data(parts->items, (int)parts->count, sizeof *parts->items, larger_first, nullptr);
}

static sized_vec name_largest(struct adviser *adviser, const part_vec *parts, term assumption) {
  sized_vec sized = {};
  size_t count = 0;
  VEC_EACH (part, parts) {
    count += part->is_component;
    if (!part->is_component || !can_try(adviser) || adviser->was_cut_short) continue;
    size_t states =
        try(adviser, (struct trial){.process = part->process, .assumption = assumption}, 0.5);
    if (adviser->was_cut_short) continue;
    VEC_PUSH(adviser->job->arena, &sized, (struct sized_part){*part, states ? states : SIZE_MAX});
  }
  sort_by_size(&sized);
  if (count < 2 || sized.count == 0) return (sized_vec){};
  struct text *out = &adviser->job->summary;
  text_format(out, "It has %zu components. The largest", count);
  if (sized.count < count) text_format(out, " of the first %zu", sized.count);
  for (size_t i = 0; i < sized.count && i < MOST_NAMED; i++) {
    size_t size = sized.items[i].size;
    text_format(out, "%s %s (%s)", i ? "," : ":", sized.items[i].part.name,
                size == SIZE_MAX ? "too large alone"
                                 : arena_format(out->arena, "%zu state%s", size, plural(size)));
  }
  text_add(out, ".\n");
  return sized;
}

static bool offer_part(struct adviser *adviser, const sized_vec *candidates) {
  struct symcsp_view view = {.process = adviser->view->process, .where = adviser->view->where};
  size_t tries = 0, last_size = 0;
  VEC_EACH (candidate, candidates) {
    if (candidate->size == last_size || candidate->size == SIZE_MAX) continue;
    if (tries++ == MOST_TRIES) break;
    last_size = candidate->size;
    view.part = candidate->part.name;
    size_t states = try(adviser, (struct trial){.view = view}, 0.3);
    if (states == 0 || states > READABLE_STATES) continue;
    suggest(adviser, &view, states);
    return true;
  }
  return false;
}

/* The widest subsystem that can be read, or else the largest such component. */
static void advise_part(struct adviser *adviser, const part_vec *parts, sized_vec components) {
  if (adviser->view->part) return;
  size_t whole = 0;
  sized_vec subsystems = {};
  VEC_EACH (part, parts) whole += part->is_component;
  VEC_EACH (part, parts)
    if (part->width > 1 && part->width < whole)
      VEC_PUSH(adviser->job->arena, &subsystems, (struct sized_part){*part, part->width});
  sort_by_size(&subsystems);
  if (offer_part(adviser, &subsystems)) return;
  while (components.count > 0 && components.items->size > READABLE_STATES) {
    components.items++;
    components.count--;
  }
  offer_part(adviser, &components);
}

static void advise(void *data) {
  struct adviser *adviser = data;
  struct job *job = adviser->job;
  struct symcsp_view outer = {.process = adviser->view->process,
                              .part = adviser->view->part,
                              .where = adviser->view->where};
  struct job quiet = {.session = job->session, .arena = job->arena, .diag.arena = job->arena};
  const struct subject *subject = view_subject(&quiet, &outer);
  part_vec parts = parts_of(job->arena, subject->process);
  adviser->seconds_left -= budget_elapsed();
  renew_share(adviser);
  sized_vec components = name_largest(adviser, &parts, subject->assumption);
  if (advise_reducing(adviser)) return;
  renew_share(adviser);
  advise_depth(adviser);
  renew_share(adviser);
  advise_part(adviser, &parts, components);
  renew_share(adviser);
  advise_focus(adviser);
}

void view_advise(struct job *job, const struct symcsp_view *view) {
  struct limits limits = job_limits(job);
  double spent = job->has_one_clock ? job->seconds_spent : budget_elapsed();
  limits.timeout = MAX(limits.timeout - spent, limits.timeout * GRACE);
  limits.seconds_spent = 0;
  struct adviser adviser = {.job = job,
                            .view = view,
                            .share_seconds =
                                limits.timeout > 0 ? limits.timeout / (double)SHARES : INFINITY,
                            .commands.arena = job->arena};
  budget_start(&limits);
  struct failure ignored;
  failure_catch(advise, &adviser, &ignored);
  if (adviser.commands.length > 0)
    text_format(&job->summary, "To see some of it:\n%s", text_string(&adviser.commands));
}

struct call {
  struct job *job;
  job_work *work;
  const void *data;
};

static void run_call(void *data) {
  const struct call *call = data;
  call->work(call->job, call->data);
}

void view_work(struct job *job, const struct symcsp_view *view, job_work *work, const void *data) {
  struct arena *outer = job->arena;
  job->arena = arena_new(outer);
  struct failure failure;
  bool finished = failure_catch(run_call, &(struct call){job, work, data}, &failure);
  arena_free(job->arena);
  job->arena = outer;
  if (finished) return;
  if (failure.kind != FAILURE_INPUT) view_advise(job, view);
  failure_raise(&failure);
}
