/* The bare-metal port's constants. port.h, optional.h and tree_heap.h describe them. */
#ifndef DBGMALLOC_BARE_CONFIG_H
#define DBGMALLOC_BARE_CONFIG_H

#define PORT_PAGED 0
#define PORT_THREADS 0
#define PORT_HOSTED 0
#define PORT_COMPACT 1
#define PORT_PREEMPTIBLE 1
#define PORT_REGION 1

#if (defined __SIZEOF_POINTER__ && __SIZEOF_POINTER__ > 4) ||                                      \
    (defined __BIGGEST_ALIGNMENT__ && __BIGGEST_ALIGNMENT__ > 8)
#define PORT_ALIGNMENT 16
#define PORT_REDZONE 8
#else
#define PORT_ALIGNMENT 8
#define PORT_REDZONE 4
#endif

/* Sets the minimum quarantine size without linking the option parser. */
#ifndef DBGMALLOC_QUARANTINE
#define DBGMALLOC_QUARANTINE 1024
#endif
#define PORT_QUARANTINE ((size_t)(DBGMALLOC_QUARANTINE))

/* The number of locations in a stack, the call site included. It also enables task names. */
#ifdef DBGMALLOC_CALLERS
#if DBGMALLOC_CALLERS < 1 || DBGMALLOC_CALLERS > 8
#error "dbgmalloc: DBGMALLOC_CALLERS must be from 1 to 8"
#endif
#define PORT_SHORT_STACKS 1
#define PORT_STACK_DEPTH (DBGMALLOC_CALLERS)
#define PORT_TASKS 1
#endif

#if defined DBGMALLOC_UNWIND_TABLES && !defined __thumb__
#error "dbgmalloc: DBGMALLOC_UNWIND_TABLES is for Thumb code; use DBGMALLOC_FRAME_POINTERS"
#endif
#if defined DBGMALLOC_FRAME_POINTERS && defined __arm__ && !defined __clang__
#error "dbgmalloc: GCC's frame pointers form no chain on Arm; use DBGMALLOC_UNWIND_TABLES"
#endif

/* Access mode keeps a shadow of this RAM in the RAM's last eighth. */
#ifdef DBGMALLOC_RAM_SIZE
#if !defined DBGMALLOC_RAM_START || (DBGMALLOC_RAM_START | DBGMALLOC_RAM_SIZE) % 256
#error "dbgmalloc: DBGMALLOC_RAM_START and DBGMALLOC_RAM_SIZE must be multiples of 256"
#endif
#define PORT_RAM_SHADOW 1
#endif

/* The percentage of a region that the quarantine does not grow into. It keeps room for large
   blocks, and keeps the metadata apart from the blocks. */
#ifndef DBGMALLOC_REGION_RESERVE
#define DBGMALLOC_REGION_RESERVE 30
#endif

/* Enough that a burst of frees and allocations, as of a parse tree, does not go through the region's
   bitmap. The cache can take this much of the reserve. */
#define PORT_CACHED_BYTES (port_region.size / 8)

/* Returns 0 for a region, whose slots need no alignment padding. The slots of the project's own
   allocator are aligned only for pointers. */
INTERNAL size_t port_get_slack(void);
#define PORT_SLACK port_get_slack()

/* Returns whether a lock hook is running. Checking its loads and stores would call it
   recursively. */
INTERNAL int port_is_locking(void);
#define PORT_IS_LOCKING port_is_locking()

#endif
