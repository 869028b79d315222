/* Each annotation must belong to one declaration of its own scope. */
#include "base/budget.h"
#include "syntax/parser.h"

struct census {
  struct reading *reading;
  node_vec annotations;
  struct map declarations; /* name -> what declares it */
  struct map annotated;    /* name, or NODE_CHANNEL -> its annotation */
};

typedef void declaration_visitor(struct census *census, struct node *declaration);

static void each_declaration(struct census *census, const struct node *holder,
                             declaration_visitor *visit) {
  budget_descend(holder->span);
  for (uint32_t i = 0; i < holder->count; i++) {
    struct node *kid = holder->kids[i];
    if (kid->kind == NODE_LIST || kid->kind == NODE_INCLUDE)
      each_declaration(census, kid, visit);
    else if (kid->kind == NODE_TIMED)
      each_declaration(census, kid->kids[1], visit);
    else
      visit(census, kid);
  }
}

static void note_annotation(struct census *census, struct node *declaration) {
  if (declaration->kind == NODE_ANNOTATION)
    VEC_PUSH(census->reading->scratch, &census->annotations, declaration);
}

static void note_names(struct census *census, const struct node *names, const struct node *owner) {
  if (!names) return;
  budget_descend(names->span);
  if (names->kind == NODE_NAME) map_put(&census->declarations, names->text, owner);
  for (uint32_t i = 0; i < names->count; i++) note_names(census, names->kids[i], owner);
}

static void note_declared(struct census *census, struct node *declaration) {
  enum node_kind kind = declaration->kind;
  if (kind == NODE_ANNOTATION || kind == NODE_ASSERT || kind == NODE_PRINT) return;
  bool only_names = kind == NODE_TRANSPARENT || kind == NODE_EXTERN;
  note_names(census, only_names ? declaration : declaration->kids[0], declaration);
  for (uint32_t i = 1; kind == NODE_DATATYPE && i < declaration->count; i++)
    note_names(census, declaration->kids[i]->kids[0], declaration);
}

static void check_name(struct census *census, const struct node *annotation,
                       const struct node *name) {
  struct diag *diag = census->reading->diag;
  const struct node *declaration = map_get(&census->declarations, name->text);
  if (!declaration) {
    diag_error(diag, name->span, "'%s' has a type annotation, but no definition beside it",
               name->text);
    return;
  }
  const struct node *earlier = map_get(&census->annotated, name->text);
  const struct node *shared = map_get(&census->annotated, declaration);
  map_put(&census->annotated, name->text, annotation);
  if (declaration->kind == NODE_CHANNEL) map_put(&census->annotated, declaration, annotation);
  if (earlier)
    diag_error(diag, name->span, "'%s' has a second type annotation", name->text);
  else if (shared && shared != annotation)
    diag_error(diag, name->span, "channels that are declared together must share one annotation");
  else
    return;
  diag_note(diag, (earlier ? earlier : shared)->span, "the first is here");
}

void check_annotations(struct reading *reading, const struct node *scope) {
  /* A definition that failed to parse would seem to be missing. */
  if (reading->error_count > 0) return;
  struct census census = {.reading = reading,
                          .declarations = {.arena = reading->scratch},
                          .annotated = {.arena = reading->scratch}};
  each_declaration(&census, scope, note_annotation);
  if (census.annotations.count > 0) each_declaration(&census, scope, note_declared);
  VEC_EACH (annotation, &census.annotations) {
    const struct node *names = (*annotation)->kids[0];
    for (uint32_t i = 0; i < names->count; i++) check_name(&census, *annotation, names->kids[i]);
  }
}
