/* What the operating system lets this process have. */
#ifndef SYMCSP_BASE_MACHINE_H
#define SYMCSP_BASE_MACHINE_H

#include <stddef.h>

/* In bytes; SIZE_MAX if there is no limit. */
size_t machine_address_space(void);
/* The least of physical memory, the limits of the control groups and the address space. */
size_t machine_memory(void);

#endif
