/* Nodes are laid end to end in chunks. A slot of the table holds a node's hash and its place among
 * the chunks, so that probing and growing touch no node. */
#include "data/store.h"

#include "base/budget.h"
#include "base/effort.h"
#include "base/text.h"
#include "data/operator.h"
#include "data/sketch.h"

#include <pthread.h>

enum {
  OFFSET_BITS = 16,
  CHUNK_WORDS = 1 << OFFSET_BITS,
  MOST_CHUNKS = 1 << 16,
  LEAST_SLOTS = 1 << 10,
  HEADER_WORDS = sizeof(struct term) / sizeof(term),
  UNRECORDED_STEPS = 48,
  EFFORT_PER_NODE = 30,
};

struct slot {
  uint32_t hash; /* never zero in a slot that is used */
  uint32_t place;
};

struct parameter {
  const char *name;
  term domain;
};

static struct store {
  struct arena *arena;
  struct slot *slots;
  size_t slot_count, node_count;
  VEC(term *) chunks;
  size_t free_words; /* at the end of the last chunk */
  struct numbering payloads;
  struct map caches[CACHE_TOTAL];
  VEC(struct parameter) parameters;
  int64_t fresh_count;
} store;

static size_t user_count;
static pthread_mutex_t users_lock = PTHREAD_MUTEX_INITIALIZER;

const struct term term_false_node = {TERM_BOOL, 0, 0, 1, 1, {.number = 0}};
const struct term term_true_node = {TERM_BOOL, 0, 0, 2, 1, {.number = 1}};
const struct term term_nil_node = {TERM_NIL, 0, 0, 3, 1, {.number = 0}};
const struct term term_tau_node = {TERM_SIGNAL, 0, 0, 4, 1, {.number = SIGNAL_TAU}};
const struct term term_tick_node = {TERM_SIGNAL, 0, 0, 5, 1, {.number = SIGNAL_TICK}};
const struct term term_pick_node = {TERM_SIGNAL, 0, 0, 6, 1, {.number = SIGNAL_PICK}};

void term_store_enter(void) {
  pthread_mutex_lock(&users_lock);
  user_count++;
  pthread_mutex_unlock(&users_lock);
}

void term_store_leave(void) {
  pthread_mutex_lock(&users_lock);
  if (--user_count == 0) {
    arena_free(store.arena);
    store = (struct store){};
  }
  pthread_mutex_unlock(&users_lock);
}

static void release_hold(void *) { term_store_leave(); }

void term_store_hold(struct arena *arena) {
  term_store_enter();
  arena_defer(arena, release_hold, nullptr);
}

struct arena *term_store_arena(void) {
  if (!store.arena) store.arena = arena_new(nullptr);
  return store.arena;
}

struct map *store_cache(enum store_cache cache) {
  store.caches[cache].arena = term_store_arena();
  return &store.caches[cache];
}

const void *store_bytes(const void *bytes, size_t length) {
  store.payloads.arena = term_store_arena();
  return numbering_key(&store.payloads, numbering_add(&store.payloads, bytes, length), nullptr);
}

uint32_t store_bytes_serial(const void *bytes, size_t length) {
  return numbering_find(&store.payloads, bytes, length);
}

term store_fresh_variable(void) { return term_make(TERM_BOUND, -++store.fresh_count, 0, nullptr); }

[[noreturn]] static void fail_store_full(void) {
  fail(FAILURE_EXHAUSTED, (struct span){}, "out of memory: there are too many values to store");
}

static struct term *node_at(uint32_t place) {
  return (struct term *)(store.chunks.items[place >> OFFSET_BITS] + place % CHUNK_WORDS);
}

static uint32_t take_place(size_t words) {
  if (words > store.free_words) {
    if (store.chunks.count == MOST_CHUNKS) fail_store_full();
    VEC_PUSH(store.arena, &store.chunks,
             ARENA_ARRAY(store.arena, term, words > CHUNK_WORDS ? words : CHUNK_WORDS));
    store.free_words = CHUNK_WORDS;
  }
  size_t place = store.chunks.count * CHUNK_WORDS - store.free_words;
  store.free_words -= words < store.free_words ? words : store.free_words;
  return (uint32_t)place;
}

/* The high bits choose the slot, so growing the table writes it from one end to the other. */
static size_t first_slot(uint32_t hash, size_t slot_count) { return (hash * slot_count) >> 32; }

static void grow_table(void) {
  size_t count = store.slot_count ? 2 * store.slot_count : LEAST_SLOTS;
  if (count > UINT32_MAX) fail_store_full();
  struct slot *slots = ARENA_ARRAY(term_store_arena(), struct slot, count);
  for (size_t i = 0; i < store.slot_count; i++) {
    if (!store.slots[i].hash) continue;
    size_t index = first_slot(store.slots[i].hash, count);
    while (slots[index].hash) index = (index + 1) & (count - 1);
    slots[index] = store.slots[i];
  }
  arena_resize(store.arena, store.slots, store.slot_count * sizeof *slots, 0);
  store.slots = slots;
  store.slot_count = count;
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 32);
}

static uint32_t hash_node(enum term_kind kind, int64_t number, size_t count, const term *kids) {
  uint64_t hash = mix((uint64_t)kind << 56, (uint64_t)number);
  for (size_t i = 0; i < count; i++) hash = mix(hash, (uintptr_t)kids[i]);
  uint32_t folded = (uint32_t)(mix(hash, count) >> 32);
  return folded + !folded;
}

static bool node_is(term node, enum term_kind kind, int64_t number, size_t count,
                    const term *kids) {
  if (node->kind != kind || node->payload.number != number || node->count != count) return false;
  for (size_t i = 0; i < count; i++)
    if (node->kids[i] != kids[i]) return false;
  return true;
}

static term static_node(enum term_kind kind, int64_t number) {
  static const term signals[] = {EVENT_TAU, EVENT_TICK, EVENT_PICK};
  if (kind == TERM_SIGNAL) return signals[number];
  return kind == TERM_NIL ? TERM_EMPTY_SEQUENCE : term_bool(number != 0);
}

static term make_of_sketches(enum term_kind kind, int64_t number, size_t count, const term *kids) {
  struct term_list kept;
  list_start(&kept);
  for (size_t i = 0; i < count; i++) list_push(&kept, term_keep(kids[i]));
  return list_finish(&kept, term_make(kind, number, count, kept.items));
}

term term_keep(term t) {
  return term_is_sketch(t) ? make_of_sketches(term_kind(t), term_number(t), t->count, t->kids) : t;
}

static void fill_node(struct term *node, const term *kids) {
  for (size_t i = 0; i < node->count; i++) node->kids[i] = kids[i];
  term_describe(node);
}

term term_sketch(struct arena *arena, enum term_kind kind, int64_t number, size_t count,
                 const term *kids) {
  if (!arena) return term_make(kind, number, count, kids);
  struct term *node = arena_alloc(arena, HEADER_WORDS + count, sizeof(term));
  *node = (struct term){(uint16_t)kind, TERM_IS_SKETCH, (uint32_t)count, 0, 0, {.number = number}};
  fill_node(node, kids);
  return node;
}

term term_make(enum term_kind kind, int64_t number, size_t count, const term *kids) {
  if (kind == TERM_BOOL || kind == TERM_NIL || kind == TERM_SIGNAL)
    return static_node(kind, number);
  if (3 * store.node_count >= 2 * store.slot_count) grow_table();
  uint32_t hash = hash_node(kind, number, count, kids);
  size_t index = first_slot(hash, store.slot_count);
  for (; store.slots[index].hash; index = (index + 1) & (store.slot_count - 1)) {
    if (store.slots[index].hash != hash) continue;
    term known = node_at(store.slots[index].place);
    if (node_is(known, kind, number, count, kids)) return known;
  }
  for (size_t i = 0; i < count; i++)
    if (term_is_sketch(kids[i])) return make_of_sketches(kind, number, count, kids);
  if (count > UINT32_MAX) fail_store_full();
  effort_spend(EFFORT_PER_NODE + count);
  uint32_t place = take_place(HEADER_WORDS + count);
  struct term *node = node_at(place);
  *node = (struct term){(uint16_t)kind, 0, (uint32_t)count, hash, 0, {.number = number}};
  fill_node(node, kids);
  store.slots[index] = (struct slot){hash, place};
  store.node_count++;
  return node;
}

term term_make_at(enum term_kind kind, const void *pointer, size_t count, const term *kids) {
  union payload payload = {.number = 0};
  payload.pointer = pointer;
  return term_make(kind, payload.number, count, kids);
}

term term_remake(term like, const term *kids) {
  if (term_count(like) == 0) return like;
  return term_make(term_kind(like), term_number(like), like->count, kids);
}

term term_name(const char *name) { return term_make_at(TERM_NAME, name_intern(name), 0, nullptr); }
term term_variable(size_t position) {
  return term_make(TERM_VARIABLE, (int64_t)position, 0, nullptr);
}
term term_chosen(size_t position) { return term_make(TERM_CHOSEN, (int64_t)position, 0, nullptr); }

term term_parameter(const char *name, term domain) {
  VEC_PUSH(term_store_arena(), &store.parameters, (struct parameter){name_intern(name), domain});
  return term_make(TERM_PARAMETER, (int64_t)store.parameters.count - 1, 0, nullptr);
}

const char *term_parameter_name(term parameter) {
  return store.parameters.items[term_number(parameter)].name;
}

term term_parameter_domain(term parameter) {
  return store.parameters.items[term_number(parameter)].domain;
}

void list_grow(struct term_list *list) {
  size_t bytes = list->capacity * sizeof(term);
  if (!list->arena) list->arena = arena_new(term_store_arena());
  list->items = arena_resize(list->arena, list->items, bytes, 4 * bytes);
  list->capacity *= 4;
}

void memo_add(struct walk_memo *memo, term key, term value) {
  if (memo->ignored++ < UNRECORDED_STEPS) return;
  if (!memo->map.arena) memo->map.arena = arena_new(term_store_arena());
  map_put(&memo->map, key, value);
}
