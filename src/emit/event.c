/* An event with its inputs and outputs: `c.1!x?y:S`. */
#include "base/budget.h"
#include "data/substitute.h"
#include "emit/finding.h"
#include "emit/wording.h"

/* A field of the channel, or the name or a field of a constructor that may hold an input. */
struct piece {
  term value;
  const struct symbol *channel; /* null within a constructor */
  size_t index;
};
typedef VEC(struct piece) piece_vec;

static void add_fields(struct arena *arena, term symbol, bool is_channel, piece_vec *out) {
  budget_descend((struct span){});
  for (size_t i = 0; i < term_count(symbol); i++) {
    term field = term_kid(symbol, i);
    if (term_kind(field) == TERM_SYMBOL && term_has(field, TERM_HAS_CHOSEN)) {
      VEC_PUSH(arena, out, (struct piece){.value = symbol_term(term_symbol(field))});
      add_fields(arena, field, false, out);
    } else {
      VEC_PUSH(arena, out, (struct piece){field, is_channel ? term_symbol(symbol) : nullptr, i});
    }
  }
}

static piece_vec pieces_of(struct arena *arena, term event) {
  piece_vec pieces = {};
  if (event_is_visible(event)) add_fields(arena, event, true, &pieces);
  return pieces;
}

static bool binds(const struct piece *piece, size_t first, const bool *seen) {
  if (term_kind(piece->value) != TERM_CHOSEN) return false;
  size_t position = (size_t)term_number(piece->value);
  return position >= first && !seen[position];
}

static bool is_bound(struct arena *arena, term t, size_t first, const bool *seen) {
  term_vec choices = {};
  term_collect_variables(arena, t, TERM_HAS_CHOSEN, &choices);
  VEC_EACH (choice, &choices)
    if ((size_t)term_number(*choice) >= first && !seen[term_number(*choice)]) return false;
  return true;
}

bool event_can_input(struct arena *arena, const struct label *label, size_t first) {
  bool *seen = ARENA_ARRAY(arena, bool, label->choice_count);
  size_t left = label->choice_count - first;
  piece_vec pieces = pieces_of(arena, label->event);
  VEC_EACH (piece, &pieces) {
    bool is_input = binds(piece, first, seen);
    term needed = is_input ? label->choices[term_number(piece->value)].domain : piece->value;
    if (!is_bound(arena, needed, first, seen)) return false;
    if (is_input) seen[term_number(piece->value)] = true;
    left -= is_input;
  }
  return left == 0;
}

static bool takes_whole_field(const struct scene *scene, const struct piece *piece, term domain) {
  const struct vocabulary *vocabulary = scene->wording->vocabulary;
  return piece->channel && symbol_field(piece->channel, piece->index) == domain &&
         !vocabulary_is_widened(vocabulary, piece->channel->binding);
}

static struct node *input_of(const struct scene *scene, const struct label *label,
                             const struct piece *piece, bool restrictions) {
  term domain = label->choices[term_number(piece->value)].domain;
  bool is_free = !restrictions || takes_whole_field(scene, piece, domain);
  return TREE(scene->arena, NODE_INPUT, scene_phrase(scene, piece->value),
              is_free ? nullptr : scene_phrase(scene, domain));
}

struct node *scene_event(const struct scene *scene, const struct label *label, size_t first,
                         bool restrictions, bool *is_input) {
  struct arena *arena = scene->arena;
  bool *seen = ARENA_ARRAY(arena, bool, label->choice_count);
  node_vec start = {};
  node_vec fields = {};
  VEC_PUSH(arena, &start, scene_phrase(scene, symbol_term(term_symbol(label->event))));
  piece_vec pieces = pieces_of(arena, label->event);
  VEC_EACH (piece, &pieces) {
    if (binds(piece, first, seen)) {
      VEC_PUSH(arena, &fields, input_of(scene, label, piece, restrictions));
      if (is_input) is_input[term_number(piece->value)] = true;
    } else if (fields.count == 0 && !term_is_open(piece->value)) {
      VEC_PUSH(arena, &start, scene_phrase(scene, piece->value));
    } else {
      VEC_PUSH(arena, &fields, TREE(arena, NODE_OUTPUT, scene_phrase(scene, piece->value)));
    }
    term_mark_used(piece->value, TERM_HAS_CHOSEN, seen);
  }
  return TREE(arena, NODE_PREFIX, tree_dots(arena, start), tree_list(arena, fields), nullptr);
}

const char *scene_event_text(const struct scene *scene, const struct label *label,
                             bool restrictions, bool *is_input) {
  if (!event_is_visible(label->event)) return event_words(scene->arena, label->event);
  const struct node *prefix = scene_event(scene, label, 0, restrictions, is_input);
  struct text text = {.arena = scene->arena};
  text_add(&text, tree_text(scene->arena, prefix->kids[0]));
  for (size_t i = 0; i < prefix->kids[1]->count; i++)
    text_add(&text, tree_text(scene->arena, prefix->kids[1]->kids[i]));
  return text_string(&text);
}
