#include "emit/json_value.h"

#include "base/failure.h"

#include <glib.h>
#include <stdlib.h>

static void require(bool succeeded) {
  if (!succeeded) fail(FAILURE_EXHAUSTED, (struct span){}, "out of memory while writing JSON");
}

static void release(void *value) { json_decref(value); }

json_t *json_owned(struct arena *arena, json_t *value) {
  arena_defer(arena, release, value);
  return value;
}

json_t *json_put(json_t *object, const char *key, json_t *value) {
  require(json_object_set_new(object, key, value) == 0);
  return value;
}

json_t *json_append(json_t *array, json_t *value) {
  require(json_array_append_new(array, value) == 0);
  return value;
}

json_t *json_text(const char *text) {
  char *valid = g_utf8_make_valid(text, -1);
  json_t *string = json_string(valid);
  g_free(valid);
  return string;
}

void json_put_place(json_t *object, const struct source *home, struct span place) {
  json_put(object, "line", json_integer(span_line(place)));
  if (place.source && place.source != home) json_put(object, "file", json_text(place.source->path));
}

void json_write(struct arena *arena, struct text *out, const json_t *value, size_t flags) {
  char *text = json_dumps(value, flags);
  require(text != nullptr);
  arena_defer(arena, free, text);
  text_add(out, text);
}
