#include "base/machine.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

size_t machine_address_space(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return SIZE_MAX;
  return limit.rlim_cur;
}

static size_t read_limit(const char *root, const char *group, const char *file) {
  g_autofree char *path = g_build_filename(root, group, file, nullptr);
  g_autofree char *contents = nullptr;
  if (!g_file_get_contents(path, &contents, nullptr, nullptr)) return SIZE_MAX;
  return g_ascii_isdigit(*contents) ? g_ascii_strtoull(contents, nullptr, 10) : SIZE_MAX;
}

/* A group is bound by its ancestors too. Consumes `group`. */
static size_t group_limit(const char *root, char *group, const char *file) {
  size_t limit = read_limit(root, group, file);
  for (char *slash = strrchr(group, '/'); slash; slash = strrchr(group, '/')) {
    *slash = '\0';
    limit = least(limit, read_limit(root, group, file));
  }
  return limit;
}

/* The line is "number:controllers:group", with no controllers in version 2 of control groups. */
static size_t membership_limit(const char *line) {
  g_auto(GStrv) fields = g_strsplit(line, ":", 3);
  if (g_strv_length(fields) < 3) return SIZE_MAX;
  if (!*fields[1]) return group_limit("/sys/fs/cgroup", fields[2], "memory.max");
  if (strcmp(fields[1], "memory") != 0) return SIZE_MAX;
  return group_limit("/sys/fs/cgroup/memory", fields[2], "memory.limit_in_bytes");
}

static size_t control_group_memory(void) {
  g_autofree char *contents = nullptr;
  if (!g_file_get_contents("/proc/self/cgroup", &contents, nullptr, nullptr)) return SIZE_MAX;
  g_auto(GStrv) lines = g_strsplit(contents, "\n", -1);
  size_t limit = SIZE_MAX;
  for (char **line = lines; *line; line++) limit = least(limit, membership_limit(*line));
  return limit;
}

size_t machine_memory(void) {
  size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  return least(physical, least(control_group_memory(), machine_address_space()));
}

void machine_prefer_huge_pages(void *memory, size_t bytes) {
  uintptr_t start = ((uintptr_t)memory + HUGE_PAGE_BYTES - 1) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
  uintptr_t end = ((uintptr_t)memory + bytes) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
  if (start < end) madvise((void *)start, end - start, MADV_HUGEPAGE);
}
