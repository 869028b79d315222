/* What to say about a name that is not defined. */
#include "types/checker.h"

#include <glib.h>
#include <string.h>

/* The search reads every name in scope, so a script that is full of mistakes gets only so many. */
enum { MOST_SUGGESTIONS = 50, LONGEST_WORD = 64 };

struct search {
  const char *word, *best;
  size_t distance; /* that a better candidate must be under */
};

/* The fewest insertions, deletions, replacements and swaps, whatever the case of the letters. */
static size_t edit_distance(const char *left, size_t rows, const char *right, size_t columns) {
  size_t table[3][LONGEST_WORD + 1] = {{}};
  for (size_t i = 0; i <= rows; i++) {
    size_t *row = table[i % 3];
    const size_t *above = table[(i + 2) % 3];
    row[0] = i;
    for (size_t j = 1; j <= columns; j++) {
      row[j] = row[j - 1] + 1;
      if (i == 0) continue;
      size_t differs = g_ascii_tolower(left[i - 1]) != g_ascii_tolower(right[j - 1]);
      row[j] = MIN(row[j], MIN(above[j] + 1, above[j - 1] + differs));
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
        row[j] = MIN(row[j], table[(i + 1) % 3][j - 2] + 1);
    }
  }
  return table[rows % 3][columns];
}

static void consider(struct search *search, const char *candidate) {
  size_t rows = strlen(search->word);
  size_t columns = strlen(candidate);
  if (rows > LONGEST_WORD || columns > LONGEST_WORD || strcmp(candidate, search->word) == 0) return;
  size_t distance = edit_distance(search->word, rows, candidate, columns);
  if (distance >= search->distance) return;
  search->distance = distance;
  search->best = candidate;
}

static const char *nearest_name(struct checker *checker, const char *word,
                                const struct scope *within) {
  if (checker->problems.count >= MOST_SUGGESTIONS) return nullptr;
  struct search search = {.word = word, .distance = (strlen(word) / 3) + 1};
  if (within) {
    VEC_EACH (symbol, &within->symbols) consider(&search, (*symbol)->word);
    return search.best;
  }
  VEC_EACH (shadow, &checker->shadows) consider(&search, shadow->word);
  for (const struct scope *scope = checker->scope; scope; scope = scope->parent)
    VEC_EACH (symbol, &scope->symbols) consider(&search, (*symbol)->word);
  for (enum builtin builtin = 0; builtin < BUILTIN_TOTAL; builtin++)
    if (builtin_availability(builtin) == AVAILABLE_ALWAYS) consider(&search, builtin_name(builtin));
  return search.best;
}

static bool explain_builtin(struct checker *checker, struct span span, const char *word) {
  enum builtin builtin = builtin_named(word);
  if (builtin == BUILTIN_TOTAL) return false;
  switch (builtin_availability(builtin)) {
  case AVAILABLE_DECLARED:
    complain(checker, span, "'%s' is not defined; declare it with '%s %s'", word,
             builtin >= BUILTIN_SBISIM ? "transparent" : "external", word);
    return true;
  case AVAILABLE_TIMED:
    complain(checker, span, "'%s' is defined only inside a Timed section", word);
    return true;
  default: return false;
  }
}

void complain_undefined(struct checker *checker, struct span span, const char *word,
                        const struct scope *within) {
  if (!within && explain_builtin(checker, span, word)) return;
  const char *prefix = within ? within->prefix : "";
  const char *nearest = nearest_name(checker, word, within);
  if (nearest)
    complain(checker, span, "'%s%s' is not defined; did you mean '%s%s'?", prefix, word, prefix,
             nearest);
  else
    complain(checker, span, "'%s%s' is not defined", prefix, word);
}
