/* Opening the stepper, and what can be asked of it. */
#include "api/enter.h"
#include "api/view.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/substitute.h"
#include "step/stepper.h"
#include "syntax/token.h"

#include <glib.h>
#include <string.h>

enum {
  MOST_STEPS_SHOWN = 20,
  MOST_MOVES_SHOWN = 30,
  MOST_SKIPPED = 1000,
  DEFAULT_WALK = 10,
  MOST_SPELLED = 256, /* values of an input, with --concrete */
};

static void close_stepper(struct script *script) {
  if (script->stepper) arena_free(script->stepper->arena);
  script->stepper = nullptr;
}

static void drop_stepper(void *place) {
  struct arena *arena = *(struct arena **)place;
  if (arena) arena_free(arena);
}

/* Shows the steps after `depth` that lead to where the stepper is, and what it finds there. */
static void show_arrival(struct job *job, size_t depth) {
  struct stepper *stepper = job_script(job)->stepper;
  const struct stop *stop = stepper_here(stepper);
  struct text text = {.arena = job->arena};
  show_steps(&text, stepper, MIN(depth + 1, stop->depth), stop->depth, MOST_STEPS_SHOWN);
  show_state(&text, stop, false);
  show_moves(&text, stepper, stop, MOST_MOVES_SHOWN);
  text_add(job->output, text_string(&text));
  if (!stop->state || !term_is_error(stop->state)) return;
  struct failure failure;
  error_to_failure(stop->state, &failure);
  failure_report(&failure, &job->diag);
}

void job_open_stepper(struct job *job, const struct script *instance, uint64_t spell_out,
                      void (*prepare)(struct job *, struct stepper *, const void *),
                      const void *data) {
  struct script *script = job_script(job);
  struct arena **unfinished = ARENA_NEW(job->arena, struct arena *);
  arena_defer(job->arena, drop_stepper, unfinished);
  *unfinished = arena_new(script->arena);
  struct stepper *stepper =
      stepper_new(*unfinished, instance->program, instance->evaluator, spell_out);
  prepare(job, stepper, data);
  close_stepper(script);
  script->stepper = stepper;
  *unfinished = nullptr;
  show_arrival(job, 0);
}

static void start_at_view(struct job *job, struct stepper *stepper, const void *view) {
  struct subject *subject = view_subject(job, view);
  stepper_start(stepper, subject->process, subject->parameters, subject->assumption);
  term state = stepper_here(stepper)->state;
  if (state && term_is_error(state)) error_raise(state);
}

static void explore(struct job *job, const void *data) {
  const struct symcsp_view *view = data;
  job_open_stepper(job, job_script(job), view->concrete ? MOST_SPELLED : 0, start_at_view, view);
}

enum symcsp_status symcsp_explore(struct symcsp *session, const struct symcsp_view *view) {
  return job_run(session, explore, view);
}

bool symcsp_is_exploring(const struct symcsp *session) {
  return session->script && session->script->stepper;
}

/* One request of the stepper. */
struct turn {
  struct job *job;
  struct stepper *stepper;
  const struct stop *here;
  struct span argument;
  struct text text; /* for the output; unlike that, its arena takes scratch work */
};

static void go(struct turn *turn, const struct stop *stop) {
  stepper_go(turn->stepper, stop);
  show_arrival(turn->job, turn->here->depth);
}

static struct node *parse(struct turn *turn, struct span text, text_parser *read) {
  return job_parse(turn->job, job_script(turn->job), text, read);
}

static term value_among(struct turn *turn, const struct unknown *unknowns, struct node *node,
                        enum expectation expected) {
  term value = unknowns_evaluate(turn->stepper, turn->job->arena, unknowns, &node, expected,
                                 &turn->job->diag);
  if (!value) job_abandon(turn->job);
  value = term_force(value);
  if (term_is_error(value)) error_raise(error_at(value, node->span));
  return value;
}

static term argument_value(struct turn *turn, enum expectation expected) {
  return value_among(turn, turn->here->unknowns, parse(turn, turn->argument, parse_expression),
                     expected);
}

static bool is_event(term value) {
  return term_kind(value) == TERM_SYMBOL && !term_symbol(value)->datatype;
}

static size_t read_number(struct span text, size_t least, size_t most, const char *what) {
  guint64 number = 0;
  char *digits = g_strndup(text.source->text + text.start, text.end - text.start);
  bool is_good = g_ascii_string_to_unsigned(g_strstrip(digits), 10, least, most, &number, nullptr);
  g_free(digits);
  if (!is_good) fail(FAILURE_INPUT, text, "expected %s from %zu to %zu", what, least, most);
  return number;
}

static size_t count_or(const struct turn *turn, size_t fallback) {
  if (turn->argument.start == turn->argument.end) return fallback;
  return read_number(turn->argument, 1, UINT32_MAX, "a number of steps");
}

static struct span token_place(struct span text, const struct token *token) {
  return (struct span){text.source, token->start, token->end};
}

static bool starts_setting(const struct token *token) {
  return token[0].kind == TOKEN_NAME && token[1].kind == TOKEN_DEFINE;
}

/* setting = NAME "=" expression. Returns the token after it and any comma. */
static const struct token *give_value(struct turn *turn, const struct token *name,
                                      struct move *move, struct move *narrowed, term *condition) {
  struct arena *arena = turn->job->arena;
  struct span place = token_place(turn->argument, name);
  if (!starts_setting(name)) fail(FAILURE_INPUT, place, "expected NAME=VALUE");
  const struct token *end = name + 2;
  while (end->kind != TOKEN_END && !(end->kind == TOKEN_COMMA && starts_setting(end + 1))) end++;
  struct node *sides[] = {
      parse(turn, place, parse_expression),
      parse(turn, (struct span){place.source, name[1].end, end->start}, parse_expression)};
  const char **names = choice_names(turn->stepper, arena, turn->here, &move->label);
  size_t count = move->label.choice_count;
  size_t index = 0;
  while (index < count && names[index] != sides[0]->text) index++;
  if (index == count) fail(FAILURE_INPUT, place, "this move has no input '%s'", sides[0]->text);
  const struct unknown *unknowns = turn->here->unknowns;
  term *inputs = choices_open(turn->stepper, arena, turn->here, &move->label, &unknowns);
  term *chosen = ARENA_ARRAY(arena, term, count);
  for (size_t i = 0; i < count; i++) chosen[i] = term_chosen(i);
  place.end = sides[1]->span.end;
  struct node *equation = node_new(job_script(turn->job)->arena, NODE_EQUAL, place, 2, sides);
  *condition = logic_and(
      *condition,
      term_substitute(value_among(turn, unknowns, equation, EXPECT_BOOL),
                      &(struct substitution){.from = inputs, .to = chosen, .pair_count = count}));
  *narrowed = *move;
  if (!move_narrow(arena, turn->here, narrowed, *condition))
    fail(FAILURE_INPUT, place, "this move cannot be taken with that value");
  return end + (end->kind == TOKEN_COMMA);
}

static void take_numbered(struct turn *turn, const struct token *token) {
  struct arena *arena = turn->job->arena;
  struct span number = token_place(turn->argument, token++);
  move_vec moves = stop_moves(turn->stepper, arena, turn->here);
  if (moves.count == 0) fail(FAILURE_INPUT, number, "there is no move here; :back undoes a step");
  struct move *move = &moves.items[read_number(number, 1, moves.count, "a move") - 1];
  struct move narrowed = *move;
  term condition = TERM_TRUE;
  while (token->kind != TOKEN_END) token = give_value(turn, token, move, &narrowed, &condition);
  go(turn, stop_after(turn->stepper, arena, turn->here, &narrowed));
}

static void take_event(struct turn *turn, term event) {
  size_t reached;
  const struct stop *stop = travel_along(turn->stepper, turn->job->arena, turn->here,
                                         (term_vec){.items = &event, .count = 1}, &reached);
  if (reached == 0)
    fail(FAILURE_INPUT, turn->argument,
         "this cannot happen now, nor after internal steps; ':why %s' says why", term_brief(event));
  go(turn, stop);
}

static struct turn turn_new(struct job *job, struct span argument) {
  struct stepper *stepper = job_script(job)->stepper;
  if (!stepper)
    fail(FAILURE_INPUT, (struct span){}, "nothing is being explored; :explore PROCESS starts");
  return (struct turn){job, stepper, stepper_here(stepper), argument, {.arena = job->arena}};
}

bool job_take_numbered(struct job *job, struct span text) {
  const struct token *first = tokenise(job->arena, text).list.items;
  if (first->kind != TOKEN_INTEGER || (first[1].kind != TOKEN_END && first[1].kind != TOKEN_NAME))
    return false;
  struct turn turn = turn_new(job, text);
  take_numbered(&turn, first);
  return true;
}

void job_take_expression(struct job *job, struct span text) {
  struct turn turn = turn_new(job, text);
  term value = argument_value(&turn, EXPECT_ANY);
  if (error_inside(value)) error_raise(error_inside(value));
  if (is_event(value))
    take_event(&turn, value);
  else
    text_format(job->output, "%s\n",
                term_text(job->arena, value, &(struct naming){.spell_out = true}));
}

static void jump_to_trace(struct turn *turn) {
  struct arena *arena = turn->job->arena;
  const struct stop *start = turn->stepper->path.items[0];
  struct node *list = parse(turn, turn->argument, parse_expressions);
  term_vec trace = {};
  for (size_t i = 0; i < list->count; i++) {
    term value = value_among(turn, start->unknowns, list->kids[i], EXPECT_ANY);
    size_t first = trace.count;
    if (term_evident_sort(value) != SORT_SEQUENCE || sequence_items(arena, value, &trace))
      VEC_PUSH(arena, &trace, value);
    for (; first < trace.count; first++)
      if (!is_event(trace.items[first]))
        fail(FAILURE_INPUT, list->kids[i]->span, "expected an event or a sequence of events");
  }
  size_t reached;
  turn->here = start;
  go(turn, travel_along(turn->stepper, arena, start, trace, &reached));
  if (reached < trace.count)
    diag_error(&turn->job->diag, turn->argument,
               "this is no trace of the process: event %zu, %s, cannot follow those before it",
               reached + 1, term_brief(trace.items[reached]));
}

static void assume(struct turn *turn) {
  const struct stop *stop =
      stop_assuming(turn->stepper, turn->job->arena, turn->here, argument_value(turn, EXPECT_BOOL));
  if (!stop) fail(FAILURE_INPUT, turn->argument, "this cannot hold after the steps so far");
  go(turn, stop);
}

static void move_cursor(struct turn *turn, size_t cursor, const char *if_unmoved) {
  if (if_unmoved && cursor == turn->stepper->cursor)
    fail(FAILURE_INPUT, (struct span){}, "%s", if_unmoved);
  turn->stepper->cursor = cursor;
  show_arrival(turn->job, turn->here->depth);
}

static void skip(struct turn *turn) {
  bool has_cycled = false;
  const struct stop *stop =
      travel_skip(turn->stepper, turn->job->arena, turn->here, MOST_SKIPPED, &has_cycled);
  if (stop == turn->here) {
    text_add(&turn->text, "no internal step is sure to be possible here\n");
    return;
  }
  go(turn, stop);
  if (has_cycled)
    text_add(&turn->text, "these internal steps can repeat for ever\n");
  else if (stop->depth - turn->here->depth == MOST_SKIPPED)
    text_format(&turn->text, "stopped after %d internal steps\n", MOST_SKIPPED);
}

static void act(struct turn *turn, enum symcsp_action action) {
  struct stepper *stepper = turn->stepper;
  size_t cursor = stepper->cursor;
  size_t last = stepper->path.count - 1;
  switch (action) {
  case SYMCSP_MOVES: show_moves(&turn->text, stepper, turn->here, SIZE_MAX); break;
  case SYMCSP_STATE: show_state(&turn->text, turn->here, true); break;
  case SYMCSP_TRACE: show_steps(&turn->text, stepper, 0, last, SIZE_MAX); break;
  case SYMCSP_BACK:
    move_cursor(turn, cursor - MIN(count_or(turn, 1), cursor), "this is the start");
    break;
  case SYMCSP_FORWARD:
    move_cursor(turn, MIN(cursor + count_or(turn, 1), last), "no step has been undone");
    break;
  case SYMCSP_GOTO:
    move_cursor(turn, read_number(turn->argument, 0, last, "a step"), nullptr);
    break;
  case SYMCSP_SKIP: skip(turn); break;
  case SYMCSP_WALK:
    go(turn, travel_at_random(stepper, turn->job->arena, turn->here, count_or(turn, DEFAULT_WALK),
                              stepper->walks++));
    break;
  case SYMCSP_AFTER: jump_to_trace(turn); break;
  case SYMCSP_ASSUME: assume(turn); break;
  case SYMCSP_WHY:
    explain_event(&turn->text, stepper, turn->here, argument_value(turn, EXPECT_EVENT_PREFIX));
    break;
  case SYMCSP_DONE: close_stepper(job_script(turn->job)); break;
  }
}

struct step_request {
  enum symcsp_action action;
  const char *argument;
};

static void step(struct job *job, const void *data) {
  const struct step_request *request = data;
  struct turn turn = turn_new(
      job, script_text(job_script(job), PROMPT_ORIGIN, request->argument ? request->argument : ""));
  act(&turn, request->action);
  text_add(job->output, text_string(&turn.text));
}

enum symcsp_status symcsp_step(struct symcsp *session, enum symcsp_action action,
                               const char *argument) {
  return job_run(session, step, &(struct step_request){action, argument});
}
