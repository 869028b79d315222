/* Finding the variables in a term. */
#include "base/budget.h"
#include "data/store.h"
#include "data/substitute.h"

struct search {
  bool (*visit)(term t, void *data);
  void *data;
  struct walk_memo seen;
};

/* The flags narrow on the way down, so a variable is not found beneath its quantifier. */
static bool search_in(term t, unsigned flags, struct search *search) {
  while (term_has(t, flags)) {
    if (t->count == 0) return search->visit(t, search->data);
    if (memo_find(&search->seen, t)) break;
    memo_add(&search->seen, t, t);
    if (search->visit(t, search->data)) return true;
    budget_descend((struct span){});
    flags &= t->flags;
    for (size_t i = 0; i + 1 < t->count; i++)
      if (search_in(t->kids[i], flags, search)) return true;
    t = t->kids[t->count - 1];
  }
  return false;
}

bool term_search(term t, unsigned flags, bool (*visit)(term t, void *data), void *data) {
  struct search search = {.visit = visit, .data = data};
  bool found = search_in(t, flags, &search);
  memo_free(&search.seen);
  return found;
}

static bool is_wanted(term t, void *wanted) { return t == wanted; }

bool term_mentions(term t, term variable) {
  return term_search(t, variable->flags & TERM_IS_OPEN, is_wanted, (void *)variable);
}

/* A short list is searched, and a long one indexed once enough searching has been done. */
enum { MOST_COMPARISONS_PER_ITEM = 32 };

struct collection {
  struct arena *arena;
  term_vec *out;
  size_t searches;
  struct map index;
};

static bool is_collected(struct collection *collection, term variable) {
  if (++collection->searches <= MOST_COMPARISONS_PER_ITEM) {
    VEC_EACH (item, collection->out)
      if (*item == variable) return true;
    return false;
  }
  if (!collection->index.arena) {
    collection->index.arena = arena_new(collection->arena);
    VEC_EACH (item, collection->out) map_put(&collection->index, *item, *item);
  }
  return !map_add(&collection->index, variable);
}

static bool collect(term t, void *data) {
  struct collection *collection = data;
  if (t->count == 0 && t->kind != TERM_RESIDUAL && !is_collected(collection, t))
    VEC_PUSH(collection->arena, collection->out, t);
  return false;
}

void term_collect_variables(struct arena *arena, term t, unsigned flags, term_vec *out) {
  struct collection collection = {.arena = arena, .out = out};
  term_search(t, flags & TERM_IS_OPEN, collect, &collection);
  arena_free(collection.index.arena);
}

static bool mark(term t, void *used) {
  if (t->count == 0) ((bool *)used)[term_number(t)] = true;
  return false;
}

void term_mark_used(term t, enum term_flag flag, bool *used) { term_search(t, flag, mark, used); }
