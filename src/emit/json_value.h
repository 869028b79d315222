/* Jansson's values in arenas, with a failure where it runs out of memory. */
#ifndef SYMCSP_EMIT_JSON_VALUE_H
#define SYMCSP_EMIT_JSON_VALUE_H

#include "base/source.h"
#include "base/text.h"

#include <jansson.h>

/* These three take over the value, and return it. */
json_t *json_owned(struct arena *arena, json_t *value);
json_t *json_put(json_t *object, const char *key, json_t *value);
json_t *json_append(json_t *array, json_t *value);

/* Bytes that are not UTF-8 are replaced. */
json_t *json_text(const char *text);
/* Its "line", and its "file" unless that is `home`. */
void json_put_place(json_t *object, const struct source *home, struct span place);

void json_write(struct arena *arena, struct text *out, const json_t *value, size_t flags);

#endif
