/* Allocates metadata and blocks from one region of memory. Call these functions inside the runtime.
   Each can yield. */
#ifndef DBGMALLOC_REGION_H
#define DBGMALLOC_REGION_H

#include "../port.h"

/* Allocations from the two ends grow toward each other, and interleave only if the region is nearly
   full. */
enum region_end {
    REGION_LOW, /* for metadata, since overflows run toward higher addresses */
    REGION_HIGH
};

/* Makes [start, end) the region, and sets `port_region`. region_allocate() fails until then. */
INTERNAL void region_init(u8 *start, const u8 *end);

/* Returns `size` bytes that start PORT_REDZONE bytes before a multiple of PORT_ALIGNMENT, or NULL.
   `size` is above 0 and far below DBG_SIZE_MAX. Pass the same `end` and `size` to region_free(). */
INTERNAL void *region_allocate(enum region_end end, size_t size);
INTERNAL void region_free(enum region_end end, const void *start, size_t size);

#endif
