/* Assertions, in a script or in a pragma. */
#include "syntax/assertion.h"
#include "syntax/parser.h"

#include <string.h>

static const char symmetry_words[] = "symmetry reduce";

/* bracket = ":[" word {["-"] word} ["[" word "]"] "]" [":"] */
struct bracket {
  const struct token *first;
  const char *words;
  const char *qualifier; /* the word in inner brackets, or null */
  struct span span;
};

static const char *usual_words(const char *words) {
  if (strcmp(words, "livelock free") == 0) return claim_words(CLAIM_DIVERGENCE_FREE);
  if (strcmp(words, "tau priority") == 0) return option_words(OPTION_TAU_PRIORITY);
  return words;
}

static struct bracket read_bracket(struct parser *parser) {
  struct bracket bracket = {.first = parser->token};
  struct enclosure outer = parser_open(parser);
  struct text words = {.arena = parser->reading->scratch};
  do {
    text_format(&words, "%s%s", words.length > 0 ? " " : "", read_name(parser)->text);
  } while (parser_accept(parser, TOKEN_MINUS) || parser_at(parser, TOKEN_NAME));
  bracket.words = usual_words(text_string(&words));
  if (parser_accept(parser, TOKEN_OPEN_BRACKET)) {
    bracket.qualifier = read_name(parser)->text;
    parser_expect(parser, TOKEN_CLOSE_BRACKET);
  }
  parser_close(parser, TOKEN_CLOSE_BRACKET, outer);
  bracket.span = (struct span){parser->source, bracket.first->start, parser->token[-1].end};
  parser_accept(parser, TOKEN_COLON);
  return bracket;
}

static void tolerate_extension(struct parser *parser, const struct token *token, bool in_pragma) {
  if (!in_pragma)
    parser_tolerate(parser, token, "this form of assertion; put it in '{-# assert ... #-}'");
}

static bool suits(enum claim_kind claim, enum model model) {
  if (claim == CLAIM_HAS_TRACE) return model <= MODEL_FD;
  if (claim == CLAIM_DIVERGENCE_FREE) return model == MODEL_FD;
  return claim < CLAIM_HAS_TRACE && (model == MODEL_F || model == MODEL_FD);
}

static enum model model_of(const struct bracket *bracket, enum claim_kind claim) {
  if (!bracket->qualifier) return MODEL_DEFAULT;
  for (enum model model = MODEL_T; model <= MODEL_VD; model++)
    if (strcmp(bracket->qualifier, model_letters(model)) == 0 && suits(claim, model)) return model;
  fail(FAILURE_INPUT, bracket->span, "'%s' cannot be checked in the model [%s]", bracket->words,
       bracket->qualifier);
}

static enum claim_kind claim_of(const struct bracket *bracket) {
  for (enum claim_kind claim = CLAIM_DEADLOCK_FREE; claim <= CLAIM_ALWAYS; claim++)
    if (strcmp(bracket->words, claim_words(claim)) == 0) return claim;
  fail(FAILURE_INPUT, bracket->span,
       "expected deadlock free, divergence free, deterministic, has trace, invariant, never stuck, "
       "never or always, found '%s'",
       bracket->words);
}

/* invariant = [call {"," call} "=>"] expression */
static struct node *read_invariant(struct parser *parser) {
  const struct token *first = parser->token;
  struct node *calls = read_list(parser, read_expression);
  struct node *condition = calls->kids[0];
  if (calls->count > 1 || parser_at(parser, TOKEN_YIELDS)) {
    parser_expect(parser, TOKEN_YIELDS);
    parser_as_pattern(parser, calls);
    condition = read_expression(parser);
  } else {
    calls->count = 0;
  }
  return PARSER_NODE(parser, NODE_PAIR, first, calls, condition);
}

static struct node *read_trace(struct parser *parser) {
  const struct token *first = parser->token;
  struct node *trace = read_expression(parser);
  if (trace->kind != NODE_SEQUENCE || trace->kids[1])
    parser_tolerate(parser, first, "a trace that is not written out as a list");
  return trace;
}

/* Where an operand is optional, it starts on the line of its bracket. */
static bool operand_follows(const struct parser *parser, bool in_pragma) {
  if (parser_at(parser, TOKEN_END) || parser_at(parser, TOKEN_OPEN_CLAIM)) return false;
  if (parser_at(parser, TOKEN_ASSERT)) return false;
  return in_pragma || !parser->token->on_new_line;
}

static struct node *read_property(struct parser *parser, struct assertion_form *form) {
  struct bracket bracket = read_bracket(parser);
  form->claim = claim_of(&bracket);
  form->model = model_of(&bracket, form->claim);
  if (form->claim >= CLAIM_INVARIANT) tolerate_extension(parser, bracket.first, form->in_pragma);
  switch (form->claim) {
  case CLAIM_HAS_TRACE: return read_trace(parser);
  case CLAIM_INVARIANT: return read_invariant(parser);
  case CLAIM_NEVER:
  case CLAIM_ALWAYS: return read_string(parser);
  case CLAIM_NEVER_STUCK:
    return operand_follows(parser, form->in_pragma) ? read_expression(parser) : nullptr;
  default: return nullptr;
  }
}

/* formula = "|=" ("LTL" | "CTL") ":" string */
static struct node *read_formula(struct parser *parser, struct assertion_form *form) {
  tolerate_extension(parser, parser->token++, form->in_pragma);
  const char *logic = token_text(parser, parser->token);
  form->claim = strcmp(logic, claim_words(CLAIM_CTL)) == 0 ? CLAIM_CTL : CLAIM_LTL;
  if (strcmp(logic, claim_words(form->claim)) != 0) parser_expected(parser, "'LTL' or 'CTL'");
  parser->token++;
  parser_expect(parser, TOKEN_COLON);
  return read_string(parser);
}

/* Pushes the process and the operand. */
static void push_claim(struct parser *parser, struct assertion_form *form) {
  struct node *left = read_expression(parser);
  enum token_kind kind = parser->token->kind;
  if (kind >= TOKEN_REFINES_T) {
    parser->token++;
    form->model = (enum model)(MODEL_T + (kind - TOKEN_REFINES_T));
    parser_push(parser, read_expression(parser));
    parser_push(parser, left);
    return;
  }
  if (kind != TOKEN_OPEN_CLAIM && kind != TOKEN_SATISFIES)
    parser_expected(parser, "a claim such as '[T= Q' or ':[deadlock free]'");
  parser_push(parser, left);
  parser_push(parser, (kind == TOKEN_OPEN_CLAIM ? read_property : read_formula)(parser, form));
}

static enum option_kind option_of(const struct bracket *bracket) {
  if (strcmp(bracket->words, symmetry_words) == 0) return OPTION_SPEED;
  for (enum option_kind option = OPTION_SPEED; option <= OPTION_NON_BLOCKING; option++)
    if (strcmp(bracket->words, option_words(option)) == 0) return option;
  fail(FAILURE_INPUT, bracket->span,
       "expected an option (partial order reduce, symmetry reduce, tau priority over, where, fair "
       "or non blocking), found '%s'",
       bracket->words);
}

static struct node *read_option(struct parser *parser, struct map *seen, bool in_pragma) {
  struct bracket bracket = read_bracket(parser);
  enum option_kind kind = option_of(&bracket);
  const char *words = name_intern(bracket.words);
  if (!map_add(seen, words)) fail(FAILURE_INPUT, bracket.span, "'%s' is given twice", words);
  if (bracket.qualifier && kind != OPTION_SPEED)
    fail(FAILURE_INPUT, bracket.span, "'%s' takes no [%s]", words, bracket.qualifier);
  if (bracket.qualifier)
    words =
        name_intern(arena_format(parser->reading->scratch, "%s [%s]", words, bracket.qualifier));
  if (kind >= OPTION_WHERE) tolerate_extension(parser, bracket.first, in_pragma);
  /* The types to reduce over are only a hint. */
  if (strcmp(bracket.words, symmetry_words) == 0 && operand_follows(parser, in_pragma))
    read_list(parser, read_expression);
  struct node *operand =
      kind == OPTION_SPEED || kind == OPTION_FAIR ? nullptr : read_expression(parser);
  struct node *option = PARSER_NODE(parser, NODE_OPTION, bracket.first, operand);
  option->number = kind;
  option->text = kind == OPTION_SPEED ? words : nullptr;
  return option;
}

/* assertion = "assert" ["not"] expression claim {option} */
struct node *read_assertion(struct parser *parser, bool in_pragma) {
  const struct token *first = parser->token;
  size_t mark = parser_mark(parser);
  parser_accept(parser, TOKEN_ASSERT);
  struct assertion_form form = {.negated = parser_accept(parser, TOKEN_NOT),
                                .in_pragma = in_pragma};
  push_claim(parser, &form);
  struct map seen = {.arena = parser->reading->scratch};
  while (parser_at(parser, TOKEN_OPEN_CLAIM))
    parser_push(parser, read_option(parser, &seen, in_pragma));
  struct node *assertion = parser_gather(parser, NODE_ASSERT, first, mark);
  assertion->number = assertion_pack(form);
  return assertion;
}

static void push_assertions(void *data) {
  struct parser *parser = data;
  size_t unclaimed = parser->reading->pattern_only.count;
  while (parser_at(parser, TOKEN_ASSERT)) parser_push(parser, read_assertion(parser, true));
  if (!parser_at(parser, TOKEN_END)) parser_expected(parser, "'#-}'");
  parser_refuse_stray_patterns(parser, unclaimed);
}

void push_pragma(struct reading *reading, struct span pragma) {
  struct span inside = {pragma.source, pragma.start + (uint32_t)strlen("{-#"),
                        pragma.end - (uint32_t)strlen("-}")};
  if (pragma.source->text[inside.end - 1] == '#') inside.end--;
  struct parser parser = parser_new(reading, inside);
  size_t mark = parser_mark(&parser);
  if (!reading_attempt(reading, push_assertions, &parser)) reading->stack.count = mark;
}
