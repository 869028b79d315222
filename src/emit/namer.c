#include "emit/namer.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

struct namer namer_new(struct arena *arena, const struct namer *outer) {
  struct namer namer = {.outer = outer, .taken.arena = arena, .last_numbers.arena = arena};
  namer.numbered = outer ? outer->numbered : ARENA_NEW(arena, struct map);
  if (!outer) namer.numbered->arena = arena;
  return namer;
}

bool namer_has(const struct namer *namer, const char *name) {
  for (; namer; namer = namer->outer)
    if (map_get(&namer->taken, name)) return true;
  return false;
}

void namer_take(struct namer *namer, const char *name) { map_put(&namer->taken, name, name); }

/* Primes must end a name, so the number goes before them. */
static const char *with_number(struct map *numbered, const char *name, uintptr_t number) {
  const char *known = map_get2(numbered, name, (void *)number);
  if (known) return known;
  int length = (int)strcspn(name, "'");
  known = name_intern(arena_format(numbered->arena, "%.*s%s%zu%s", length, name,
                                   g_ascii_isdigit(name[length - 1]) ? "_" : "", (size_t)number,
                                   name + length));
  map_put2(numbered, name, (void *)number, known);
  return known;
}

const char *namer_claim(struct namer *namer, const char *wanted) {
  const char *name = wanted;
  if (namer_has(namer, name)) {
    uintptr_t number = MAX((uintptr_t)map_get(&namer->last_numbers, wanted), 1);
    do name = with_number(namer->numbered, wanted, ++number);
    while (namer_has(namer, name));
    map_put(&namer->last_numbers, wanted, (void *)number);
  }
  namer_take(namer, name);
  return name;
}

const char *name_flatten(struct arena *arena, const char *name) {
  struct text flat = {.arena = arena};
  if (!name || !g_ascii_isalpha(name[0])) text_add(&flat, "x");
  for (const char *at = name; at && *at; at++) {
    bool is_last_prime = *at == '\'' && !at[strspn(at, "'")];
    if (g_ascii_isalnum(*at) || *at == '_' || is_last_prime) text_add_bytes(&flat, at, 1);
    if (at[0] == ':' && at[1] == ':') text_add(&flat, "_");
  }
  return name_intern(text_string(&flat));
}
