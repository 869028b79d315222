/* Sharing the budget among the engines. Each turn has a fixed effort, so what an engine finds does
 * not depend on the machine. Only whose turn it is follows the processor time that each has had. */
#include "prove/engine.h"

#include "base/budget.h"
#include "explore/preview.h"

#include <sys/resource.h>
#include <time.h>

enum {
  FIRST_EFFORT = 16 * 1000,
  GROWTH = 3,
  OPTIONAL_EFFORT = FIRST_EFFORT * 3 * 3 * 3,
  MOST_EFFORT = FIRST_EFFORT * 3 * 3 * 3 * 3 * 3 * 3, /* for a search that need never end */
};

/* In seconds. Most searches end within their head start, and never meet another engine. */
static const double HEAD_START = 0.01, IN_ROTATION = 0.1, SECONDS_PER_INSTANCE = 1e-5;
/* A prover's time against that of the search. One that can succeed mostly does so early. */
static const double EARLY = 1.5, EARLY_SHARE = 0.7, LATE_SHARE = 0.1;

#define AS_ENGINE_NAME(id, name) name,
const char *const engine_names[] = {ENGINES(AS_ENGINE_NAME) nullptr};

/* In the order of their first turns, but a search without parameters starts before all. */
static const struct entry {
  enum engine engine;
  const struct prover *prover;
} entries[] = {
    {ENGINE_SYMBOLIC, &symbolic_prover},
    {ENGINE_EXPLICIT, &explicit_prover},
    {ENGINE_SLICE, &slice_prover},
    {ENGINE_FLOW, &flow_prover},
};

struct player {
  const struct entry *entry;
  struct turn turn;
  struct answer answer;
  unsigned turns;
  double seconds;
  bool is_waiting; /* for another turn */
};

struct contest {
  struct arena *arena;
  const struct question *question;
  const struct prove_options *options;
  VEC(struct player) players;
  struct player *last; /* whose answer ends the contest */
  double search_resumed, search_seconds;
};

static double processor_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  struct rusage children;
  getrusage(RUSAGE_CHILDREN, &children);
  return (double)(now.tv_sec + children.ru_utime.tv_sec) + (double)now.tv_nsec * 1e-9 +
         (double)children.ru_utime.tv_usec * 1e-6;
}

static void run_engine(void *data) {
  struct player *player = data;
  player->turn.scratch = arena_new(player->turn.keep);
  player->entry->prover->decide(&player->turn, &player->answer);
  arena_free(player->turn.scratch);
}

static uint64_t most_effort(const struct contest *contest) {
  return contest->options->is_optional ? OPTIONAL_EFFORT : MOST_EFFORT;
}

static void play(struct contest *contest, struct player *player) {
  struct check_result *result = &player->answer.result;
  player->answer =
      (struct answer){.result.verdict = VERDICT_UNKNOWN, .engine = player->entry->engine};
  player->is_waiting = false;
  double started = processor_seconds();
  struct preview preview = preview_swap((struct preview){});
  struct failure failure;
  if (!failure_catch(run_engine, player, &failure)) {
    arena_clear(player->turn.keep);
    if (failure.kind == FAILURE_INPUT) failure.kind = FAILURE_LIMIT;
    *result =
        (struct check_result){.verdict = VERDICT_UNKNOWN,
                              .counts = result->counts,
                              .reason = ARENA_COPY(contest->arena, struct failure, &failure, 1)};
  }
  preview_swap(preview);
  player->seconds += processor_seconds() - started;
  player->turns++;
  /* An engine that has run out of memory has given it back, so the others may go on. */
  bool is_last = result->verdict != VERDICT_UNKNOWN || budget_has_run_out(&failure);
  if (is_last && !contest->last) contest->last = player;
  player->is_waiting = result->out_of_states && player->turn.effort < most_effort(contest);
  if (player->is_waiting)
    player->turn.effort *= GROWTH;
  else
    arena_clear(player->turn.keep);
}

static bool goes_before(const struct player *one, const struct player *other) {
  if (one->seconds < IN_ROTATION && other->seconds < IN_ROTATION) return one->turns < other->turns;
  return one->seconds < other->seconds;
}

static struct player *next_player(const struct contest *contest) {
  struct player *next = nullptr;
  VEC_EACH (player, &contest->players)
    if (player->is_waiting && (!next || goes_before(player, next))) next = player;
  return contest->last ? nullptr : next;
}

static bool is_due(const struct player *player, double search_seconds) {
  double share = player->seconds < EARLY ? EARLY_SHARE : LATE_SHARE;
  /* A turn takes about twice as long as all those before it. */
  return 2 * player->seconds + HEAD_START * share < search_seconds * share;
}

/* The search waits while the others take their turns, so it never starts again. */
static bool yield_to_provers(void *data) {
  struct contest *contest = data;
  double searched = processor_seconds() - contest->search_resumed + contest->search_seconds;
  for (struct player *next; (next = next_player(contest)) && is_due(next, searched);) {
    play(contest, next);
    contest->search_seconds = searched;
    contest->search_resumed = processor_seconds();
  }
  return !contest->last;
}

/* Nothing can interrupt the spelling out, so the others have their share of its time first. */
static bool yield_before_spelling(void *data, uint32_t instances) {
  struct contest *contest = data;
  contest->search_seconds += instances * SECONDS_PER_INSTANCE;
  return yield_to_provers(contest);
}

static void enter(struct contest *contest, const struct entry *entry) {
  struct player player = {.entry = entry,
                          .turn = {.question = contest->question,
                                   .options = contest->options,
                                   .effort = FIRST_EFFORT,
                                   .arena = contest->arena},
                          .answer.engine = entry->engine};
  const char *objection = entry->prover->objection(contest->question);
  bool is_named = contest->options->engine == entry->engine;
  if (!is_named && (objection || contest->options->engine != ENGINE_AUTO)) return;
  if (objection) turn_give_up(&player.turn, &player.answer, "%s", objection);
  if (is_named) player.turn.effort = most_effort(contest);
  player.is_waiting = !objection;
  player.turn.keep = arena_new(contest->arena);
  VEC_PUSH(contest->arena, &contest->players, player);
}

/* A search without parameters has only the user's limits. */
static void search_to_the_end(struct contest *contest, struct player *player) {
  struct prove_options options = *contest->options;
  if (options.engine == ENGINE_AUTO) {
    options.search.may_go_on = yield_to_provers;
    options.search.may_spell_out = yield_before_spelling;
    options.search.scheduler = contest;
  }
  player->turn.options = &options;
  player->turn.effort = UINT64_MAX;
  contest->search_resumed = processor_seconds();
  play(contest, player);
  player->turn.options = contest->options;
}

static void run_contest(void *data) {
  struct contest *contest = data;
  for (size_t i = 0; i < COUNT_OF(entries); i++) enter(contest, &entries[i]);
  VEC_EACH (player, &contest->players)
    if (player->entry->engine == ENGINE_EXPLICIT && contest->question->parameters.count == 0)
      search_to_the_end(contest, player);
  for (struct player *next; (next = next_player(contest));) play(contest, next);
}

/* The search's answer, with the reasons of the others as notes. */
static struct answer undecided(const struct contest *contest) {
  struct player *first = contest->players.items;
  VEC_EACH (player, &contest->players)
    if (player->entry->engine == ENGINE_EXPLICIT) first = player;
  if (contest->last) first = contest->last;
  struct answer answer = first->answer;
  struct failure *reason = ARENA_COPY(contest->arena, struct failure, answer.result.reason, 1);
  struct failure exhaustion;
  if (budget_has_run_out(&exhaustion)) *reason = exhaustion;
  VEC_EACH (player, &contest->players) {
    const struct failure *other = player->answer.result.reason;
    if (player != first && other && other->kind != FAILURE_EXHAUSTED)
      failure_add_note(reason, other->cause.span, "%s: %s", engine_names[player->entry->engine],
                       other->cause.message);
  }
  answer.result.reason = reason;
  answer.result.out_of_states = false;
  return answer;
}

static void answer_question(void *data) {
  struct contest *contest = data;
  run_contest(contest);
  if (contest->last && contest->last->answer.result.verdict != VERDICT_UNKNOWN) return;
  struct answer answer = undecided(contest);
  contest->last = contest->players.items;
  contest->last->answer = answer;
}

static void answer_on_deep_stack(void *contest) { budget_on_deep_stack(answer_question, contest); }

struct answer prove_answer(struct arena *arena, const struct question *question,
                           const struct prove_options *options) {
  struct contest contest = {.arena = arena, .question = question, .options = options};
  struct failure *failure = ARENA_NEW(arena, struct failure);
  bool has_finished = failure_catch(answer_on_deep_stack, &contest, failure);
  VEC_EACH (player, &contest.players) arena_free(player->turn.keep);
  if (has_finished) return contest.last->answer;
  return (struct answer){.result = {.verdict = VERDICT_UNKNOWN, .reason = failure},
                         .engine = options->engine};
}
