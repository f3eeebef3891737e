/*
 * The types of the heap for ports without pages. Each slot comes from port_take(), and its metadata
 * from port_take_private(). heap.h is the interface. A port's config.h may set these constants:
 *
 *   PORT_SLACK         the most padding that can be needed to align the address PORT_REDZONE bytes
 *                      after the start of a slot. Every slot is this much larger.
 *   PORT_CACHED_BYTES  how many bytes of released slots to cache, if port_take() is slow
 */
#ifndef DBGMALLOC_TREE_HEAP_H
#define DBGMALLOC_TREE_HEAP_H

#include "../base/base.h"

#ifndef PORT_SLACK
#define PORT_SLACK (PORT_ALIGNMENT - 4)
#endif
#ifndef PORT_CACHED_BYTES
#define PORT_CACHED_BYTES 0
#endif

/* A block's node in a tree. The metadata's `redzone_log2` and `alignment_log2` are relative to
   PORT_REDZONE and PORT_ALIGNMENT. */
struct tree_block {
    struct address_node node; /* `start` is the slot */
    size_t size;
    struct block_metadata metadata;
};

typedef struct tree_block *block_handle;

/* An element of a list of freed blocks. It is separate from `struct tree_block`, so that live blocks
   need no memory for it. */
struct block_link {
    struct block_link *next;
    block_handle handle;
};

/* A small block has the default redzones and alignment, no slack, and at most MAX_SMALL_SIZE bytes.
   Each multiple of PORT_ALIGNMENT is a size class. */
#define SIZE_CLASS_COUNT (MAX_SMALL_SIZE / PORT_ALIGNMENT + 1)
#define SMALL_SLOT_SIZE(size) ROUND_UP((size) + 2 * (size_t)PORT_REDZONE, PORT_ALIGNMENT)

/* Released small blocks, which stay in their trees until they are reused. */
struct thread_cache {
    size_t total_bytes;
    size_t trim_index; /* the size class that is trimmed next */
    struct block_link *unused_links;
    struct block_link *free_lists[SIZE_CLASS_COUNT];
};

/* The number of bytes by which the quarantine may still grow beyond options.quarantine. */
#if PORT_REGION
#define HEAP_SPARE_SIZE(cache) ((ptrdiff_t)(cache)->total_bytes + port_region.spare_size)
#else
#define HEAP_SPARE_SIZE(cache) ((void)(cache), 0)
#endif

#endif
