/* What the operating system lets this process have. */
#ifndef SYMCSP_BASE_MACHINE_H
#define SYMCSP_BASE_MACHINE_H

#include <stddef.h>

/* In bytes; SIZE_MAX if there is no limit. */
size_t machine_address_space(void);
/* The least of physical memory, the limits of the control groups and the address space. */
size_t machine_memory(void);

enum { HUGE_PAGE_BYTES = 2 * 1024 * 1024 };

/* For the whole huge pages within. On small ones much of the time would go to faults, and to
 * finding the page. */
void machine_prefer_huge_pages(void *memory, size_t bytes);

#endif
