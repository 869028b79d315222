/* What the files that turn terms into syntax share. */
#ifndef SYMCSP_DATA_EXPRESS_INTERNAL_H
#define SYMCSP_DATA_EXPRESS_INTERNAL_H

#include "base/map.h"
#include "data/express.h"
#include "types/program.h"

struct expresser {
  struct arena *arena;
  struct naming naming;
  struct let_scope *scope;
  /* The names that it makes up get their text last, when all the others are known. */
  node_vec binders, mentions;
  size_t nodes_left; /* before it resorts to "..." */
};

struct node *express(struct expresser *expresser, term t);
/* Whether `express` would name it with `let`, so that it should not be taken apart. */
bool express_is_shared(const struct expresser *expresser, term t);
/* A NODE_LIST. It stops early if the expresser runs out of nodes. */
struct node *express_each(struct expresser *expresser, size_t count, const term *terms);

/* The kids of `t`, joined by a binary operator. Null if it has none. */
struct node *express_chain(struct expresser *expresser, enum node_kind kind, term t);

struct node *make_node(struct expresser *expresser, enum node_kind kind, size_t count,
                       struct node *const *kids);
#define MAKE_NODE(expresser, kind, ...)                                                            \
  make_node((expresser), (kind), sizeof((struct node *[]){__VA_ARGS__}) / sizeof(struct node *),   \
            (struct node *[]){__VA_ARGS__})
/* `binding` may be null. */
struct node *make_name(struct expresser *expresser, const char *name,
                       const struct binding *binding);
struct node *make_string(struct expresser *expresser, const char *text);
struct node *make_operation(struct expresser *expresser, enum node_kind kind, term left,
                            term right);
/* `left` may be null, to start a chain. */
struct node *make_chain(struct expresser *expresser, enum node_kind kind, struct node *left,
                        struct node *right);
struct node *make_call(struct expresser *expresser, struct node *function,
                       const struct node *arguments);
struct node *make_builtin_call(struct expresser *expresser, enum builtin builtin, size_t count,
                               const term *arguments);
/* A NODE_NAME that no other has, and another mention of it. */
struct node *make_binder(struct expresser *expresser);
struct node *make_mention(struct expresser *expresser, struct node *binder);

/* Each returns null for a term that is not its own. */
struct node *express_arithmetic(struct expresser *expresser, term t);
struct node *express_collection(struct expresser *expresser, term t);
struct node *express_closure_or_process(struct expresser *expresser, term t);

#endif
