/* Memory with one owner. Arenas form a tree, and freeing one frees its children, so work that a
 * failure abandons (base/failure.h) leaks nothing. One thread uses an arena at a time. */
#ifndef SYMCSP_BASE_ARENA_H
#define SYMCSP_BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

struct arena;

/* `parent` may be null. Cheap enough to call once for each state of a graph. Several threads
 * may make and free children of one parent at once. */
struct arena *arena_new(struct arena *parent);
void arena_free(struct arena *arena);
/* Gives it another parent. */
void arena_move(struct arena *arena, struct arena *parent);
/* Frees what the arena holds, and keeps the arena. */
void arena_clear(struct arena *arena);
/* Calls `release(data)` when the arena is freed or cleared: after its children have gone, latest
 * first. */
void arena_defer(struct arena *arena, void (*release)(void *), void *data);

/* Zeroed and never null: exhaustion raises a limit failure. Aligned to 8 bytes. */
void *arena_alloc(struct arena *arena, size_t count, size_t size);
/* Keeps the contents and zeroes the rest. A large block is given back, not abandoned. */
void *arena_resize(struct arena *arena, void *block, size_t old_bytes, size_t new_bytes);
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size);
char *arena_format(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
char *arena_vformat(struct arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

#define ARENA_NEW(arena, type) ((type *)arena_alloc((arena), 1, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc((arena), (count), sizeof(type)))
#define ARENA_COPY(arena, type, items, count)                                                      \
  ((type *)arena_copy((arena), (items), (count), sizeof(type)))

#endif
