/* The global names that the text of a graph needs, what each needs in turn, and their spellings.
 *
 * First every term is surveyed, then the vocabulary is settled, and then terms can be phrased. A
 * sequential script has no symbolic constants and no closures: a declaration takes the parameters
 * that it depends on, and then the local variables that it has captured, as leading arguments. */
#ifndef SYMCSP_EMIT_VOCABULARY_H
#define SYMCSP_EMIT_VOCABULARY_H

#include "data/express.h"
#include "emit/idiom.h"
#include "emit/namer.h"
#include "emit/nodes.h"
#include "emit/subject.h"

enum purpose {
  FOR_DISPLAY, /* nothing is declared, and names are as the user wrote them */
  FOR_SCRIPT,
  FOR_BESIDE, /* the script's own declarations are in scope */
};

typedef VEC(struct entry *) entry_vec;

struct entry {
  const struct binding *binding;  /* null for a term or a state, which only needs things */
  const struct node *declaration; /* to be written out, or null */
  size_t capture_count;
  const struct binding *const *captures;
  entry_vec users;
  entry_vec parameters; /* that it depends on, in the subject's order */
  const char *spelling;
  struct entry *values; /* of a datatype that had to be widened: its true set */
};

struct vocabulary {
  struct arena *arena;
  const struct subject *subject;
  enum purpose purpose;
  const struct idiom *idiom;
  struct map entries;   /* by binding, by term, and for built-ins by name */
  struct map helpers;   /* the bindings made up here, by what they stand for */
  struct map inner;     /* from an entry and a declaration that lies inside its own */
  entry_vec named;      /* those with a binding, in order of discovery */
  size_t surveyed;      /* of those */
  entry_vec parameters; /* the subject's */
  struct namer globals; /* all the spellings, but for those of parameters */
};

/* vocabulary.c */

struct vocabulary *vocabulary_new(struct arena *arena, const struct subject *subject,
                                  enum purpose purpose);
struct entry *vocabulary_entry(struct vocabulary *vocabulary, const struct binding *binding);
struct entry *vocabulary_builtin(struct vocabulary *vocabulary, enum builtin builtin);
/* The entry that a name in the declaration of `owner` stands for, or null if it is local there.
 * For a name in a term `owner` is null. */
struct entry *vocabulary_find(struct vocabulary *vocabulary, const struct entry *owner,
                              const struct node *name);
/* `user` may be null, here and for the next two. */
void vocabulary_note_use(struct vocabulary *vocabulary, struct entry *user, struct entry *used);
void vocabulary_survey(struct vocabulary *vocabulary, struct entry *user, const struct node *node);
void vocabulary_survey_term(struct vocabulary *vocabulary, struct entry *user, term t);
/* Returns the name of the script's process: `wanted`, with a number if an event or the included
 * source has that name. */
const char *vocabulary_settle(struct vocabulary *vocabulary, const char *wanted);
/* After that: one more global name. */
const char *vocabulary_claim(struct vocabulary *vocabulary, const char *wanted);

/* helpers.c */

/* A term as syntax whose names have their bindings. Either list of names may be null. */
struct node *vocabulary_express(struct vocabulary *vocabulary, struct arena *arena, term t,
                                const char *const *variables, const char *const *chosen);
/* Makes up the definition `name = value`. */
struct entry *vocabulary_define(struct vocabulary *vocabulary, const char *name,
                                struct node *value);

/* widen.c */

/* The `number` of a name that is to stand as it is declared, with no arguments. */
enum { MENTION_AS_DECLARED = 1 };

/* A type cannot take a parameter. So a field that depends on one is widened to all values of its
 * type, and the name of a type that does becomes a function. */
void vocabulary_widen(struct vocabulary *vocabulary, struct entry *entry);
bool vocabulary_is_widened(const struct vocabulary *vocabulary, const struct binding *symbol);

/* phrase.c */

/* The same as `vocabulary_express`, in its final spelling. */
struct node *vocabulary_phrase(struct vocabulary *vocabulary, struct arena *arena, term t,
                               const char *const *variables, const char *const *chosen);
struct node *vocabulary_phrase_declaration(struct vocabulary *vocabulary, struct arena *arena,
                                           const struct entry *entry);
/* Appends the names of the parameters that an entry, which may be null, depends on. */
void entry_add_parameters(struct arena *arena, const struct entry *entry, node_vec *out);

/* declarations.c */

enum { SCRIPT_WIDTH = 100 };
void vocabulary_write(struct vocabulary *vocabulary, struct text *out);

#endif
