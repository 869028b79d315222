/* Writing the declarations of a vocabulary: the script's in its own order, then the others. */
#include "emit/vocabulary.h"
#include "syntax/print.h"

enum { MOST_TEMPLATE_NAMES = 4 };

/* For a built-in whose name is a channel's or a constructor's. $0 is its new name, and the others
 * are variables. None uses another built-in. */
static const char *const substitutes[BUILTIN_TOTAL] = {
    [BUILTIN_BOOL] = "$0 = {false, true}",
    [BUILTIN_UNION] = "$0($1, $2) = {$3 | $4 <- {$1, $2}, $3 <- $4}",
    [BUILTIN_INTER] = "$0($1, $2) = {$3 | $3 <- $1, {$3} <= $2}",
    [BUILTIN_DIFF] = "$0($1, $2) = {$3 | $3 <- $1, not {$3} <= $2}",
    [BUILTIN_UNION_ALL] = "$0($1) = {$3 | $2 <- $1, $3 <- $2}",
    [BUILTIN_MEMBER] = "$0($1, $2) = {$1} <= $2",
    [BUILTIN_EMPTY] = "$0($1) = $1 == {}",
    [BUILTIN_TO_SET] = "$0(<>) = {}\n$0(<$1> ^ $2) = {$3 | $4 <- {{$1}, $0($2)}, $3 <- $4}",
    [BUILTIN_LENGTH] = "$0($1) = #$1",
    [BUILTIN_IS_NULL] = "$0($1) = #$1 == 0",
    [BUILTIN_HEAD] = "$0(<$1> ^ _) = $1",
    [BUILTIN_TAIL] = "$0(<_> ^ $1) = $1",
    [BUILTIN_CONCAT] = "$0($1) = <$3 | $2 <- $1, $3 <- $2>",
    [BUILTIN_ELEM] = "$0($1, $2) = <$3 | $3 <- $2, $3 == $1> != <>",
    [BUILTIN_ERROR] = "$0(_) = (\\ <$1> @ $1)(<>)",
    [BUILTIN_EMPTY_MAP] = "$0 = (| |)",
    [BUILTIN_STOP] = "$0 = false & $0",
    [BUILTIN_SKIP] = "$0 = ; $1 : <> @ $1",
};

static void write_substitute(struct vocabulary *vocabulary, struct text *out,
                             const struct entry *entry) {
  const char *template = substitutes[entry->binding->builtin];
  if (!template)
    fail(FAILURE_INPUT, (struct span){},
         "the sequential script needs the built-in '%s', which a declaration of the script hides",
         entry->binding->name);
  struct namer variables = namer_new(vocabulary->arena, &vocabulary->globals);
  const char *names[MOST_TEMPLATE_NAMES + 1] = {entry->spelling};
  for (size_t i = 1; i < COUNT_OF(names); i++) names[i] = namer_claim(&variables, name_intern("v"));
  for (const char *at = template; *at; at++) {
    if (*at == '$')
      text_add(out, names[*++at - '0']);
    else
      text_add_bytes(out, at, 1);
  }
  text_add(out, "\n");
}

static const char *keyword_that_declares(enum builtin builtin) {
  if (builtin >= BUILTIN_SBISIM) return "transparent";
  bool is_relation = builtin >= BUILTIN_TRANSPOSE && builtin <= BUILTIN_RELATIONAL_INVERSE_IMAGE;
  return is_relation || builtin >= BUILTIN_LOOP ? "external" : nullptr;
}

static void write_builtin(struct vocabulary *vocabulary, struct text *out,
                          const struct entry *entry) {
  const char *keyword = keyword_that_declares(entry->binding->builtin);
  if (entry->spelling != entry->binding->name)
    write_substitute(vocabulary, out, entry);
  else if (keyword && vocabulary->purpose == FOR_SCRIPT)
    text_format(out, "%s %s\n", keyword, entry->spelling);
}

/* The needed channels of one declaration stay together. */
static struct node *channel_names(struct vocabulary *vocabulary, const struct node *declaration,
                                  struct map *written) {
  node_vec names = {};
  for (size_t i = 0; i < declaration->kids[0]->count; i++) {
    const struct entry *entry =
        map_get(&vocabulary->entries, declaration->kids[0]->kids[i]->binding);
    if (!entry) continue;
    map_put(written, entry, entry);
    VEC_PUSH(vocabulary->arena, &names, tree_name(vocabulary->arena, entry->spelling));
  }
  return tree_list(vocabulary->arena, names);
}

static void write_entry(struct vocabulary *vocabulary, struct text *out, const struct entry *entry,
                        struct map *written) {
  if (!entry || !map_add(written, entry)) return;
  if (entry->binding->kind == BINDING_BUILTIN) write_builtin(vocabulary, out, entry);
  if (!entry->declaration) return;
  struct node *node = vocabulary_phrase_declaration(vocabulary, vocabulary->arena, entry);
  if (node->kind == NODE_CHANNEL)
    node->kids[0] = channel_names(vocabulary, entry->declaration, written);
  print_node(out, node, &(struct print_style){.width = SCRIPT_WIDTH});
  text_add(out, "\n");
}

void vocabulary_write(struct vocabulary *vocabulary, struct text *out) {
  struct map written = {.arena = vocabulary->arena};
  VEC_EACH (global, &vocabulary->subject->program->globals)
    write_entry(vocabulary, out, map_get(&vocabulary->entries, *global), &written);
  for (size_t i = 0; i < vocabulary->named.count; i++)
    write_entry(vocabulary, out, vocabulary->named.items[i], &written);
}
