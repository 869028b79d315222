/* What each law removed, by the user's channel names. */
#include "base/budget.h"
#include "base/map.h"
#include "data/dot.h"
#include "reduce/reduce.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

struct tally {
  size_t states, transitions;
  struct map seen; /* origins and names: each is looked at once */
  string_vec names;
};

struct account {
  struct arena *arena;
  struct tally tallies[LAW_TOTAL];
};

#define AS_LAW_NAME(id, name) name,
static const char *const law_names[] = {LAWS(AS_LAW_NAME)};

const char *law_name(enum law law) { return law_names[law]; }

void account_clear(struct account *account) {
  for (size_t law = 0; account && law < LAW_TOTAL; law++)
    account->tallies[law] = (struct tally){.seen = {.arena = account->arena}};
}

struct account *account_new(struct arena *arena) {
  struct account *account = ARENA_NEW(arena, struct account);
  account->arena = arena;
  account_clear(account);
  return account;
}

static const char *step_name(term event) {
  if (event && event_is_visible(event)) return term_symbol(event)->name;
  return event == EVENT_TICK ? "(termination)" : "(internal choice)";
}

static bool is_first_sight(struct tally *tally, const void *thing) {
  return thing && map_add(&tally->seen, thing);
}

static void note_names(struct arena *arena, struct tally *tally, const struct origin *origin) {
  if (!is_first_sight(tally, origin)) return;
  budget_descend(origin->span);
  if (origin->kind != ORIGIN_STEP) {
    note_names(arena, tally, origin->first);
    note_names(arena, tally, origin->second);
    return;
  }
  const char *name = name_intern(step_name(origin->event));
  if (is_first_sight(tally, name)) VEC_PUSH(arena, &tally->names, name);
}

void account_note(struct account *account, enum law law, const struct origin *origin,
                  size_t states) {
  if (!account) return;
  struct tally *tally = &account->tallies[law];
  tally->states += states;
  tally->transitions += origin != nullptr;
  note_names(account->arena, tally, origin);
}

static void print_names(struct text *out, const struct tally *tally, size_t line_start) {
  const char **names = ARENA_COPY(out->arena, const char *, tally->names.items, tally->names.count);
  strings_sort(names, tally->names.count);
  for (size_t i = 0; i < tally->names.count; i++) {
    text_add(out, i == 0 ? ":" : ",");
    if (out->length - line_start + strlen(names[i]) + 2 > LINE_WIDTH) {
      line_start = out->length + 1;
      text_add(out, "\n ");
    }
    text_format(out, " %s", names[i]);
  }
}

static void print_count(struct text *out, size_t count, const char *noun) {
  text_format(out, "%zu %s%s", count, noun, plural(count));
}

void account_print(struct text *out, const struct account *account) {
  size_t start = out->length;
  for (size_t law = 0; law < LAW_TOTAL; law++) {
    const struct tally *tally = &account->tallies[law];
    if (tally->states == 0 && tally->transitions == 0) continue;
    size_t line_start = out->length;
    text_format(out, "%s removed ", law_names[law]);
    if (tally->states > 0) print_count(out, tally->states, "state");
    if (tally->states > 0 && tally->transitions > 0) text_add(out, " and ");
    if (tally->transitions > 0) print_count(out, tally->transitions, "transition");
    print_names(out, tally, line_start);
    text_add(out, "\n");
  }
  if (out->length == start) text_add(out, "No law removed anything.\n");
}
