/*
 * Allocates a block in a span of its own, in one of three layouts:
 *
 *   NO_GUARD            | redzone | bytes | redzone | spare capacity |
 *   GUARD_PAGE_AFTER    | redzone ......... | bytes | alignment padding | guard pages |
 *   GUARD_PAGE_BEFORE   | guard pages | bytes | redzone ......... | unused |
 */
#include "slab_heap.h"
#include "../base/base.h"

/* No object can be larger than half the address space. Below this size no sum here overflows. */
#define MAX_REQUEST_SIZE (DBG_SIZE_MAX / 2 - 4 * PORT_MAP_GRANULARITY)

/* A zeroed block of this size or more is assumed to be touched sparsely. */
#define MIN_SPARSE_CALLOC_SIZE (16 * PORT_MAP_GRANULARITY)

/* A span is also sparse if its unused end exceeds this fraction of the block. */
#define MAX_DENSE_PADDING_DIVISOR 4

/* Protected by LOCK_HEAP. */
static size_t guarded_block_count;

LOCAL u8 *align_address_up(u8 *address, size_t alignment)
{
    return address + (ROUND_UP((uptr)address, alignment) - (uptr)address);
}

/* The next three functions set the slot and the user range of the block in `span`. The last two
   return 0 if the guard pages cannot be protected. */

LOCAL void lay_out_without_guard(struct span *span, const struct request *request, size_t redzone)
{
    struct block *block = &span->as.large.block;

    block->user_begin = align_address_up(span->start + redzone, request->alignment);
    block->slot = block->user_begin - redzone;
    block->slot_size = ROUND_UP(redzone + request->size + redzone, PORT_ALIGNMENT);
}

LOCAL int lay_out_with_guard_after(struct span *span, const struct request *request, size_t redzone)
{
    struct block *block = &span->as.large.block;
    size_t aligned_size = ROUND_UP(request->size, request->alignment);
    u8 *guard = align_address_up(span->start + redzone + aligned_size,
                                 MAX_OF(port_get_page_size(), request->alignment));

    block->user_begin = guard - aligned_size;
    block->slot_size = ROUND_UP(redzone + aligned_size, port_get_page_size());
    block->slot = guard - block->slot_size;
    return port_protect_pages(guard, (size_t)(span->start + span->size - guard));
}

LOCAL int lay_out_with_guard_before(struct span *span, const struct request *request,
                                    size_t redzone)
{
    struct block *block = &span->as.large.block;

    block->slot = align_address_up(span->start + port_get_page_size(), request->alignment);
    block->user_begin = block->slot;
    block->slot_size = ROUND_UP(request->size + redzone, port_get_page_size());
    return port_protect_pages(span->start, (size_t)(block->slot - span->start));
}

/* Returns a span size that holds the block for the worst case of each alignment. */
LOCAL size_t get_large_span_size(const struct request *request, size_t redzone,
                                 enum guard_side side)
{
    size_t size = request->size + 2 * redzone + request->alignment;

    return side == NO_GUARD ? size : size + request->alignment + 2 * port_get_page_size();
}

/* Returns a SPAN_LARGE span for `request`, or NULL. A resizable block gets half as much again. */
LOCAL struct span *allocate_large_span(const struct request *request, size_t redzone,
                                       enum guard_side side)
{
    size_t size = get_large_span_size(request, redzone, side);
    int is_dense = side == NO_GUARD && (!request->is_zeroed || size < MIN_SPARSE_CALLOC_SIZE) &&
                   ROUND_UP(size, PORT_MAP_GRANULARITY) - size < size / MAX_DENSE_PADDING_DIVISOR;
    int is_resizable = side == NO_GUARD && request->is_resizable;
    struct span *span = NULL;

    LOCK(LOCK_HEAP);
    if (is_resizable)
        span = span_allocate(size + size / 2, is_dense);
    if (!span && (side == NO_GUARD || guarded_block_count < port_get_protected_range_limit()))
        span = span_allocate(size, is_dense);
    if (span) {
        span->as.large.is_resizable = (u8)is_resizable;
        span->as.large.has_guard_page = side != NO_GUARD;
        span->as.large.block.metadata = &span->as.large.metadata;
        span->as.large.block.size = request->size;
        guarded_block_count += span->as.large.has_guard_page;
        ATOMIC_STORE_RELEASE(span->kind, (u8)SPAN_LARGE);
    }
    UNLOCK(LOCK_HEAP);
    return span;
}

INTERNAL DBG_NOINLINE struct span *large_allocate(const struct request *request, size_t redzone,
                                                  enum guard_side side)
{
    struct span *span;

    if (request->size > MAX_REQUEST_SIZE ||
        request->alignment > (MAX_REQUEST_SIZE - request->size) / 2)
        return NULL;
    span = allocate_large_span(request, redzone, side);
    if (!span)
        return NULL;
    if (side == NO_GUARD) {
        lay_out_without_guard(span, request, redzone);
    } else if (!(side == GUARD_PAGE_AFTER ? lay_out_with_guard_after(span, request, redzone)
                                          : lay_out_with_guard_before(span, request, redzone))) {
        large_release(span);
        return NULL;
    }
    return span;
}

/* A span whose pages cannot be made accessible again is never reused. */
INTERNAL void large_release(struct span *span)
{
    if ((span->as.large.has_guard_page || span->as.large.metadata.is_protected) &&
        !port_unprotect_pages(span->start, span->size))
        return;
    LOCK(LOCK_HEAP);
    guarded_block_count -= span->as.large.has_guard_page;
    span_free(span);
    UNLOCK(LOCK_HEAP);
}

/* A protected span joins the mappings around it, so it no longer counts toward their limit. */
INTERNAL int large_protect(struct span *span)
{
    if (!port_protect_pages(span->start, span->size))
        return 0;
    LOCK(LOCK_HEAP);
    guarded_block_count -= span->as.large.has_guard_page;
    span->as.large.has_guard_page = 0;
    UNLOCK(LOCK_HEAP);
    return 1;
}

/* A block that has shrunk to a fraction of its span moves, so that the memory is released. */
INTERNAL int large_resize(struct span *span, size_t size, size_t min_redzone)
{
    struct block *block = &span->as.large.block;
    size_t redzone = (size_t)(block->user_begin - block->slot);

    if (!span->as.large.is_resizable || redzone < min_redzone ||
        size < (span->size - PORT_MAP_GRANULARITY) / 3 ||
        size > (size_t)(span->start + span->size - block->user_begin) - redzone)
        return 0;
    block->size = size;
    block->slot_size = ROUND_UP(redzone + size + redzone, PORT_ALIGNMENT);
    return 1;
}
