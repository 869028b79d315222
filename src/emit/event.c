#include "emit/event.h"

#include "base/budget.h"
#include "data/substitute.h"
#include "emit/finding.h"
#include "emit/wording.h"

static void add_fields(struct arena *arena, term symbol, piece_vec *out) {
  budget_descend((struct span){});
  for (size_t i = 0; i < term_count(symbol); i++) {
    term field = term_kid(symbol, i);
    if (term_kind(field) == TERM_SYMBOL && term_has(field, TERM_HAS_CHOSEN)) {
      VEC_PUSH(arena, out, (struct piece){.value = symbol_term(term_symbol(field))});
      add_fields(arena, field, out);
    } else {
      VEC_PUSH(arena, out,
               (struct piece){.value = field, .holder = term_symbol(symbol), .index = i});
    }
  }
}

piece_vec event_pieces(struct arena *arena, const struct label *label, size_t first) {
  piece_vec pieces = {};
  if (event_is_visible(label->event)) add_fields(arena, label->event, &pieces);
  bool *seen = ARENA_ARRAY(arena, bool, label->choice_count);
  VEC_EACH (piece, &pieces) {
    piece->is_input = term_kind(piece->value) == TERM_CHOSEN &&
                      (size_t)term_number(piece->value) >= first &&
                      !seen[term_number(piece->value)];
    term_mark_used(piece->value, TERM_HAS_CHOSEN, seen);
  }
  return pieces;
}

bool input_is_unrestricted(const struct label *label, const struct piece *piece) {
  return label->choices[term_number(piece->value)].domain ==
         symbol_field(piece->holder, piece->index);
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
  piece_vec pieces = event_pieces(arena, label, first);
  VEC_EACH (piece, &pieces) {
    bool is_input = piece->is_input;
    term needed = is_input ? label->choices[term_number(piece->value)].domain : piece->value;
    if (!is_bound(arena, needed, first, seen)) return false;
    if (is_input) seen[term_number(piece->value)] = true;
    left -= is_input;
  }
  return left == 0;
}

/* Of a channel, and as the script that is written declares it. */
static bool takes_whole_field(const struct scene *scene, const struct label *label,
                              const struct piece *piece) {
  return !piece->holder->datatype && input_is_unrestricted(label, piece) &&
         !vocabulary_is_widened(scene->wording->vocabulary, piece->holder->binding);
}

static struct node *input_of(const struct scene *scene, const struct label *label,
                             const struct piece *piece, bool restrictions) {
  term domain = label->choices[term_number(piece->value)].domain;
  bool is_free = !restrictions || takes_whole_field(scene, label, piece);
  return TREE(scene->arena, NODE_INPUT, scene_phrase(scene, piece->value),
              is_free ? nullptr : scene_phrase(scene, domain));
}

struct node *scene_event(const struct scene *scene, const struct label *label, size_t first,
                         bool restrictions, bool *is_input) {
  struct arena *arena = scene->arena;
  node_vec start = {};
  node_vec fields = {};
  VEC_PUSH(arena, &start, scene_phrase(scene, symbol_term(term_symbol(label->event))));
  piece_vec pieces = event_pieces(arena, label, first);
  VEC_EACH (piece, &pieces) {
    if (piece->is_input) {
      VEC_PUSH(arena, &fields, input_of(scene, label, piece, restrictions));
      if (is_input) is_input[term_number(piece->value)] = true;
    } else if (fields.count == 0 && !term_is_open(piece->value)) {
      VEC_PUSH(arena, &start, scene_phrase(scene, piece->value));
    } else {
      VEC_PUSH(arena, &fields, TREE(arena, NODE_OUTPUT, scene_phrase(scene, piece->value)));
    }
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
