#include "explore/region.h"

#include "base/budget.h"
#include "base/failure.h"
#include "base/machine.h"

#include <sys/mman.h>

enum { PAGE_BYTES = 4096 };

static size_t round_up(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

static void release(void *region) { region_release(region); }

struct region *region_new(struct arena *arena) {
  struct region *region = ARENA_NEW(arena, struct region);
  arena_defer(arena, release, region);
  return region;
}

void region_release(struct region *region) {
  if (region->bytes) munmap(region->memory, region->bytes);
  budget_refund(region->bytes);
  *region = (struct region){};
}

/* Null if the system refuses. */
static char *map_aligned(size_t bytes) {
  size_t slack = bytes < HUGE_PAGE_BYTES ? 0 : HUGE_PAGE_BYTES;
  char *memory =
      mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  if (!slack) return memory;
  size_t before = round_up((uintptr_t)memory, slack) - (uintptr_t)memory;
  if (before) munmap(memory, before);
  munmap(memory + before + bytes, slack - before);
  return memory + before;
}

static char *map_grown(const struct region *region, size_t bytes) {
  char *memory = map_aligned(bytes);
  if (!memory || !region->bytes) return memory;
  if (mremap(region->memory, region->bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, memory) !=
      MAP_FAILED)
    return memory;
  munmap(memory, bytes);
  return nullptr;
}

void region_reserve(struct region *region, size_t bytes) {
  if (bytes <= region->bytes) return;
  bytes = round_up(bytes, bytes < HUGE_PAGE_BYTES ? PAGE_BYTES : HUGE_PAGE_BYTES);
  budget_charge(bytes - region->bytes);
  char *memory = map_grown(region, bytes);
  if (!memory) {
    budget_refund(bytes - region->bytes);
    fail(FAILURE_EXHAUSTED, (struct span){}, "out of memory: the system has no more to give");
  }
  machine_prefer_huge_pages(memory, bytes);
  *region = (struct region){memory, bytes};
}

void *region_fit(struct region *region, size_t bytes) {
  if (bytes > region->bytes) region_reserve(region, bytes + bytes / 4);
  return region->memory;
}
