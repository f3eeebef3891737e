/*
 * A block and its metadata.
 *
 *   slot                    user_begin        user_begin + size   slot + slot_size
 *   | canary | left redzone | the user's bytes | right redzone    |
 *
 * The canary counts as part of the left redzone. Either redzone may be empty, as in a pool that
 * keeps its layout. The metadata is stored in other memory, which an overflow cannot reach.
 */
#ifndef DBGMALLOC_BLOCK_H
#define DBGMALLOC_BLOCK_H

#include "../../port/port.h"

/* A slot cycles through these states in order, and starts again when it is reused. */
enum block_state {
    BLOCK_UNUSED,   /* the slot has no block, or its fill patterns are being written */
    BLOCK_LIVE,     /* the redzones hold their fill patterns */
    BLOCK_FREED,    /* the whole slot is poisoned with FILL_FREED, or its pages are protected */
    BLOCK_RELEASED, /* freed and no longer verified; the metadata stays valid until reuse */
    /* Between BLOCK_LIVE and BLOCK_FREED. Other threads can see it only with PORT_THREADS. */
    BLOCK_FREEING = PORT_THREADS ? BLOCK_RELEASED + 1 : BLOCK_UNUSED
};

/* The API that allocated a block, and that must free it. */
enum block_family {
    FAMILY_MALLOC,
    FAMILY_NEW,
    FAMILY_NEW_ARRAY,
    FAMILY_POOL,
    FAMILY_ALLOC_MEM,
    FAMILY_ALLOC_VEC,
    FAMILY_ALLOC_POOLED,
    FAMILY_ALLOCATE,
    FAMILY_HANDLE = FAMILY_ALLOCATE /* on POSIX; the metadata is a struct handle_metadata */
};

/* When a fault was detected. */
enum detection_point {
    DETECTED_IMMEDIATELY, /* at the faulty call or access */
    DETECTED_ON_FREE,
    DETECTED_ON_REALLOC,
    DETECTED_ON_EVICTION, /* from the quarantine */
    DETECTED_ON_HEAP_CHECK,
    DETECTED_AT_EXIT,
    DETECTED_ON_CRASH /* the reporter must return, so that the signal is delivered */
};

/* Identifies a call site and its stack trace in the stack depot. 0 means unknown. */
typedef u32 stack_id;

#if PORT_COMPACT
#define ALLOCATION_ID_BITS 24
#define STACK_ID_BITS 12
#else
#define ALLOCATION_ID_BITS 32
#define STACK_ID_BITS 20
#endif
#define ALLOCATION_ID_MASK (0xffffffffU >> (32 - ALLOCATION_ID_BITS))
#define STACK_ID_MASK (0xffffffffU >> (32 - STACK_ID_BITS))

#if PORT_COMPACT
/* The members that small targets need, in 8 bytes. The full structure below describes them. */
struct block_metadata {
    unsigned allocation_id : ALLOCATION_ID_BITS;
    unsigned state : 2;
    unsigned leak_mark : 2;
    unsigned family : 3;
    unsigned is_ignored : 1;
    unsigned allocation_stack : STACK_ID_BITS;
    unsigned redzone_log2 : 4;
    unsigned alignment_log2 : 4;
    unsigned free_stack : STACK_ID_BITS;
};
#else
/* 16 bytes. The heap sets `redzone_log2`, `alignment_log2` and `small_size`. */
struct block_metadata {
    unsigned allocation_id : ALLOCATION_ID_BITS; /* counts allocations from 1, and wraps */
    unsigned redzone_log2 : 4;
    unsigned family : 3;
    unsigned alignment_log2 : 5; /* of the requested alignment, relative to PORT_ALIGNMENT */
    unsigned allocation_stack : STACK_ID_BITS;
#if PORT_THREADS
    u8 state; /* addressable, for a compare-and-swap */
#else
    unsigned state : 8;
#endif
    unsigned leak_mark : 2;              /* 0 except during a leak scan */
    unsigned is_ignored : 1;             /* live, and never reported as a leak */
    unsigned is_protected : 1;           /* freed, and any access to its pages traps */
    unsigned free_stack : STACK_ID_BITS; /* a live block has other uses for it; see below */
    u16 small_size;                      /* the size of a block in a slab */
    u16 thread; /* the allocating and the freeing thread; see thread_registry.c */
};

/* The low bits of a live block's `free_stack`, which start as 0. slab_heap.c uses the other bits. */
#define KNOWN_LEAK_BIT 1U   /* a signal has already reported the block as lost */
#define STEP_COUNT_MASK 14U /* counts consecutive small steps of realloc */
#endif

/* The metadata of a handle: an object in libc's heap, such as a FILE, that the program must release. */
struct handle_metadata {
    struct block_metadata base;
    const char *creator; /* the name of the function that returned the handle */
};

#define BLOCK_IS_HANDLE(block) (PORT_PAGED && (block)->metadata->family == FAMILY_HANDLE)

/* Describes one block. The heap computes a descriptor from the metadata at each look-up. */
struct block {
    u8 *slot;
    size_t slot_size;
    u8 *user_begin;
    size_t size;
    struct block_metadata *metadata;
    int is_small;
};

#define BLOCK_END(block) ((block)->user_begin + (block)->size)
#define SLOT_END(block) ((block)->slot + (block)->slot_size)

#if PORT_PAGED
/* Most blocks are small: they have a slab slot of 48 to 144 bytes, a left redzone of 16 bytes and a
   right redzone of 16 to 47. The allocator's code is specialised for that layout. */
#define SMALL_REDZONE_LOG2 4
#define SMALL_REDZONE ((size_t)1 << SMALL_REDZONE_LOG2)
#define MAX_SMALL_SIZE 96
#define MAX_SMALL_SLOT_SIZE (MAX_SMALL_SIZE + 3 * SMALL_REDZONE)
#define BLOCK_IS_PROTECTED(block) ((block)->metadata->is_protected)
#else
/* tree_heap.h describes the small blocks of these ports. */
#define MAX_SMALL_SIZE (PORT_COMPACT ? 128U : 256U)
#define BLOCK_IS_PROTECTED(block) 0
#endif

#define BLOCK_IS_SMALL(block) ((block)->is_small)

/* Evaluates to a pointer to the value `*original`, for passing from a hot path to a slow path. The
   value is copied to `*copy`, so that `original` does not escape and can stay in registers. Small
   targets have no hot paths, and save the stack space. */
#if PORT_PAGED
#define WITHOUT_ESCAPE(original, copy) (*(copy) = *(original), (copy))
#else
#define WITHOUT_ESCAPE(original, copy) ((void)(copy), (original))
#endif

/* Copies `*block` to `*copy`. With PORT_PREEMPTIBLE the copy refers to `*metadata_copy`, so that it
   stays valid if another task frees or reuses the block. */
#if PORT_PREEMPTIBLE
DBG_INLINE
DBG_NOINLINE void block_take_snapshot(struct block *copy, struct block_metadata *metadata_copy,
                                      const struct block *block)
{
    *copy = *block;
    *metadata_copy = *block->metadata;
    copy->metadata = metadata_copy;
}
#else
#define block_take_snapshot(copy, metadata_copy, block) ((void)(*(copy) = *(block)))
#endif

/* The parameters of an allocation. */
struct request {
    size_t size;
    size_t alignment; /* a power of two, at least PORT_ALIGNMENT */
    enum block_family family;
    int is_zeroed;
#if PORT_PAGED
    int is_resizable; /* the block should have spare capacity, for realloc to use in place */
#endif
#if PORT_HOSTED
    u32 attributes; /* for port_take() */
#endif
};

#if PORT_HOSTED
#define REQUEST_ATTRIBUTES(request) ((request)->attributes)
#else
#define REQUEST_ATTRIBUTES(request) 0U
#endif

/* Returns the metadata's `alignment_log2` for `alignment`, which is a power of two. */
DBG_INLINE unsigned encode_alignment(size_t alignment)
{
    return find_lowest_bit(MAX_OF(alignment / PORT_ALIGNMENT, 1)) & 31;
}

/* The result of looking up an address. */
enum lookup_result {
    LOOKUP_FOREIGN,     /* not memory of the checked heap */
    LOOKUP_UNALLOCATED, /* memory of the checked heap that has no block */
    LOOKUP_BLOCK        /* in the slot of a block that is not BLOCK_UNUSED */
};

/* An iterator over all blocks: first the heap's, then the pools'. It starts zeroed, and stays valid
   while blocks are allocated and freed. */
struct block_cursor {
    const u8 *address;
    int pool_position; /* 0 while in the heap; afterwards the pool code defines the value */
};

/* The position of an address in a live block. */
struct position {
    size_t offset; /* from `user_begin`; wraps around for an address in the left redzone */
    size_t size;   /* of the block */
};

/* Returns the number of bytes from `position` to the end of its block, or 0 in a redzone. */
DBG_INLINE size_t position_get_accessible_size(const struct position *position)
{
    return LIKELY(position->offset <= position->size) ? position->size - position->offset : 0;
}

/* Returns the number of bytes of `block` that the program may access from `address` on. */
DBG_INLINE size_t block_get_accessible_size(const struct block *block, const void *address)
{
    struct position position;

    position.offset = (uptr)address - (uptr)block->user_begin;
    position.size = block->size;
    return LIKELY(block->metadata->state == BLOCK_LIVE) ? position_get_accessible_size(&position)
                                                        : 0;
}

#endif
