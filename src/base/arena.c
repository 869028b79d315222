#include "base/arena.h"

#include "base/budget.h"
#include "base/failure.h"
#include "base/machine.h"
#include "base/poison.h"

#include <pthread.h>
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  ALIGNMENT = 8,
  INLINE_BYTES = 512,
  LARGEST_SMALL_BYTES = 4096,
  DOUBLED_CHUNK_BYTES = 64 * 1024,
  LARGEST_CHUNK_BYTES = 16 * 1024 * 1024,
};

/* Memory from malloc: a chunk that small allocations share, or a single large allocation. */
struct block {
  struct arena *owner;
  struct block *next, **link; /* `link` is the pointer that points here */
  size_t bytes;
  char data[];
};

struct deferred {
  struct deferred *next;
  void (*release)(void *);
  void *data;
};

struct arena {
  char *cursor, *end;
  struct block *blocks;
  struct block *chunk; /* holds the cursor; null while `inline_data` does */
  struct deferred *deferred;
  struct arena *parent, *children, *next, **link;
  pthread_spinlock_t children_lock;
  alignas(ALIGNMENT) char inline_data[INLINE_BYTES];
};

[[noreturn]] static void fail_too_large(void) {
  fail(FAILURE_EXHAUSTED, (struct span){}, "out of memory: more was needed than can be addressed");
}

static size_t total_bytes(size_t count, size_t size) {
  size_t bytes;
  if (ckd_mul(&bytes, count, size) || bytes > PTRDIFF_MAX / 2) fail_too_large();
  return bytes;
}

static void *obtained(void *memory, size_t charged) {
  if (memory) return memory;
  budget_refund(charged);
  fail(FAILURE_EXHAUSTED, (struct span){}, "out of memory: the system has no more to give");
}

static void block_attach(struct block *block) {
  *block->link = block;
  if (block->next) block->next->link = &block->next;
}

static struct block *block_new(struct arena *arena, size_t bytes, bool zeroed) {
  size_t total = sizeof(struct block) + bytes;
  budget_charge(total);
  struct block *block = obtained(zeroed ? calloc(1, total) : malloc(total), total);
  machine_prefer_huge_pages(block, total);
  *block = (struct block){arena, arena->blocks, &arena->blocks, bytes};
  block_attach(block);
  return block;
}

static struct block *block_resize(struct block *block, size_t bytes) {
  size_t growth = bytes > block->bytes ? bytes - block->bytes : 0;
  budget_charge(growth);
  block = obtained(realloc(block, sizeof *block + bytes), growth);
  budget_refund(block->bytes + growth - bytes);
  block->bytes = bytes;
  block_attach(block);
  return block;
}

static void block_free(struct block *block) {
  *block->link = block->next;
  if (block->next) block->next->link = block->link;
  budget_refund(sizeof *block + block->bytes);
  free(block);
}

static size_t chunk_bytes(const struct arena *arena) {
  return arena->chunk ? arena->chunk->bytes : INLINE_BYTES;
}

static void rewind_chunk(struct arena *arena) {
  arena->cursor = arena->chunk ? arena->chunk->data : arena->inline_data;
  arena->end = arena->cursor + chunk_bytes(arena);
  POISON(arena->cursor, chunk_bytes(arena));
}

static void add_chunk(struct arena *arena, size_t wanted) {
  size_t bytes = chunk_bytes(arena);
  /* Later chunks grow slowly, so that little of the memory limit goes to what is not yet used. */
  if (bytes < LARGEST_CHUNK_BYTES)
    bytes += bytes < DOUBLED_CHUNK_BYTES ? bytes : bytes / 4 / ALIGNMENT * ALIGNMENT;
  if (bytes > DOUBLED_CHUNK_BYTES && bytes > budget_memory_left() / 2) bytes = DOUBLED_CHUNK_BYTES;
  while (bytes < wanted) bytes *= 2;
  arena->chunk = block_new(arena, bytes, false);
  rewind_chunk(arena);
}

static void join_parent(struct arena *arena) {
  pthread_spin_lock(&arena->parent->children_lock);
  arena->link = &arena->parent->children;
  arena->next = *arena->link;
  *arena->link = arena;
  if (arena->next) arena->next->link = &arena->next;
  pthread_spin_unlock(&arena->parent->children_lock);
}

static void leave_parent(struct arena *arena) {
  pthread_spin_lock(&arena->parent->children_lock);
  *arena->link = arena->next;
  if (arena->next) arena->next->link = arena->link;
  pthread_spin_unlock(&arena->parent->children_lock);
}

struct arena *arena_new(struct arena *parent) {
  budget_charge(sizeof(struct arena));
  struct arena *arena = obtained(malloc(sizeof *arena), sizeof *arena);
  memset(arena, 0, offsetof(struct arena, inline_data));
  pthread_spin_init(&arena->children_lock, PTHREAD_PROCESS_PRIVATE);
  rewind_chunk(arena);
  arena->parent = parent;
  if (parent) join_parent(arena);
  return arena;
}

void arena_clear(struct arena *arena) {
  while (arena->children) arena_free(arena->children);
  while (arena->deferred) {
    struct deferred *deferred = arena->deferred;
    arena->deferred = deferred->next;
    deferred->release(deferred->data);
  }
  /* The latest chunk stays, so that a loop that clears its scratch arena seldom calls malloc. */
  for (struct block *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    if (block != arena->chunk) block_free(block);
  }
  POISON(arena->inline_data, INLINE_BYTES);
  rewind_chunk(arena);
}

void arena_free(struct arena *arena) {
  if (!arena) return;
  arena_clear(arena);
  if (arena->chunk) block_free(arena->chunk);
  if (arena->parent) leave_parent(arena);
  pthread_spin_destroy(&arena->children_lock);
  budget_refund(sizeof *arena);
  free(arena);
}

void arena_move(struct arena *arena, struct arena *parent) {
  if (arena->parent) leave_parent(arena);
  arena->parent = parent;
  join_parent(arena);
}

void arena_defer(struct arena *arena, void (*release)(void *), void *data) {
  struct deferred *deferred = ARENA_NEW(arena, struct deferred);
  *deferred = (struct deferred){arena->deferred, release, data};
  arena->deferred = deferred;
}

/* Even an empty allocation takes room, so that each has an address of its own. */
static void *take_small(struct arena *arena, size_t bytes) {
  size_t room = ((bytes + !bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1)) + RED_ZONE_BYTES;
  if (room > (size_t)(arena->end - arena->cursor)) add_chunk(arena, room);
  char *memory = arena->cursor;
  arena->cursor += room;
  UNPOISON(memory, bytes);
  return memory;
}

static void *take(struct arena *arena, size_t bytes) {
  if (bytes > LARGEST_SMALL_BYTES) return block_new(arena, bytes, false)->data;
  return take_small(arena, bytes);
}

void *arena_alloc(struct arena *arena, size_t count, size_t size) {
  size_t bytes = total_bytes(count, size);
  if (bytes > LARGEST_SMALL_BYTES) return block_new(arena, bytes, true)->data;
  return memset(take_small(arena, bytes), 0, bytes);
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size) {
  size_t bytes = total_bytes(count, size);
  void *copy = take(arena, bytes);
  return bytes ? memcpy(copy, items, bytes) : copy;
}

/* Null unless `memory` is a large allocation of this arena. */
static struct block *own_block(const struct arena *arena, void *memory, size_t bytes) {
  if (bytes <= LARGEST_SMALL_BYTES) return nullptr;
  struct block *block = (struct block *)memory - 1;
  return block->owner == arena ? block : nullptr;
}

void *arena_resize(struct arena *arena, void *block, size_t old_bytes, size_t new_bytes) {
  if (!block) return arena_alloc(arena, new_bytes, 1);
  struct block *large = own_block(arena, block, old_bytes);
  if (!large && new_bytes <= old_bytes) return arena_copy(arena, block, new_bytes, 1);
  size_t bytes = total_bytes(new_bytes, 1);
  char *resized =
      large ? block_resize(large, bytes)->data : memcpy(take(arena, bytes), block, old_bytes);
  if (bytes > old_bytes) memset(resized + old_bytes, 0, bytes - old_bytes);
  return resized;
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments) {
  char attempt[256];
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(attempt, sizeof attempt, format, again);
  va_end(again);
  if (length < 0) fail_too_large();
  size_t bytes = (size_t)length + 1;
  if (bytes <= sizeof attempt) return arena_copy(arena, attempt, bytes, 1);
  char *string = take(arena, bytes);
  vsnprintf(string, bytes, format, arguments);
  return string;
}

char *arena_format(struct arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *string = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return string;
}
