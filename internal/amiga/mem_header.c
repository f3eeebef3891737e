/*
 * Wraps Allocate and Deallocate. An arena is the memory that one MemHeader manages, and each arena
 * is a checked pool whose handle is the MemHeader.
 *
 * No call creates or destroys a MemHeader: the program initialises it with plain stores. Each
 * header is therefore saved after every call of exec, and an arena whose header has changed since
 * then is stale. A memset of a whole arena also unregisters its blocks, but is reported as an
 * overflow if the arena is then used without being reinitialised.
 */

/* dbgmalloc.h comes first, since it redirects the exec functions and amiga.h reverses that. */
#include "../../dbgmalloc.h"

#include "../../port/amiga/amiga.h"
#include "../../port/optional.h"
#include "../allocator/range_check.h"
#include "../base/base.h"
#include "../base/hooks.h"
#include "../base/options.h"
#include "../pool/pool.h"
#include "../redirect/amiga_wrappers.h"
#include "../verify/verify.h"
#include "amiga.h"

struct exec_arena {
    struct exec_arena *next;
    struct MemHeader *header;
    struct MemHeader saved_header;
    struct dbgmalloc_pool_type type;
    u8 is_header_on_stack;
    u8 has_added_region; /* outside the bounds in the header */
    u8 is_stale;
    u8 is_overwritten; /* entirely, by memset */
};

/* The most recently used arena is first. LOCK_WORLD protects the list. */
static struct exec_arena *exec_arenas;

/* Returns the link to the arena of `header`, or the null link at the end of the list. */
LOCAL struct exec_arena **find_arena_link(const void *header)
{
    struct exec_arena **link = &exec_arenas;

    while (*link && (*link)->header != header)
        link = &(*link)->next;
    return link;
}

/* Precedes a call of exec. AmigaOS ignores the bounds in `header`, and AROS rejects a region that
   was added outside them, so such an arena has no bounds during the call. */
LOCAL struct exec_arena *begin_arena_call(struct MemHeader *header)
{
    struct exec_arena *arena = exec_arenas;

    while (arena->header != header)
        arena = arena->next;
    if (arena->has_added_region) {
        header->mh_Lower = NULL;
        header->mh_Upper = (APTR)ROUND_DOWN(DBG_SIZE_MAX, MEM_BLOCKSIZE);
    }
    return arena;
}

LOCAL void end_arena_call(struct exec_arena *arena)
{
    arena->header->mh_Lower = arena->saved_header.mh_Lower;
    arena->header->mh_Upper = arena->saved_header.mh_Upper;
    arena->saved_header = *arena->header;
}

/* The `take` and `give` functions of an arena's pool. */
LOCAL void *take_from_arena(void *header, size_t size)
{
    struct exec_arena *arena = begin_arena_call((struct MemHeader *)header);
    void *chunk = Allocate(arena->header, size);

    end_arena_call(arena);
    return chunk;
}

LOCAL void give_to_arena(void *header, void *chunk, size_t size)
{
    struct exec_arena *arena = begin_arena_call((struct MemHeader *)header);

    Deallocate(arena->header, chunk, size);
    end_arena_call(arena);
}

/* Updates and returns `arena->is_stale`. At exit a header on the stack is out of scope, so its
   contents are ignored. */
LOCAL int check_arena_staleness(struct exec_arena *arena)
{
    const struct MemHeader *current = arena->header;
    const struct MemHeader *saved = &arena->saved_header;

    if ((current->mh_First != saved->mh_First || current->mh_Free != saved->mh_Free ||
         current->mh_Lower != saved->mh_Lower || current->mh_Upper != saved->mh_Upper) &&
        !(arena->is_header_on_stack && amiga_is_exiting()))
        arena->is_stale = 1;
    return arena->is_stale;
}

LOCAL int is_mem_header_stale(const void *header)
{
    struct exec_arena *arena = *find_arena_link(header);

    return arena && check_arena_staleness(arena);
}

/* Destroys the pool of each arena that a memset covers. Skips an arena with no free memory, since
   that may be a single block, which the program is allowed to set. */
LOCAL int destroy_arenas_on_memset(const struct event *event)
{
    uptr start = (uptr)event->block->user_begin;
    struct exec_arena *arena;

    port_lock(LOCK_WORLD);
    for (arena = PORT_IS_IN_INTERRUPT ? NULL : exec_arenas; arena; arena = arena->next) {
        const struct MemHeader *header = &arena->saved_header;

        if (start <= (uptr)header->mh_Lower && header->mh_Free &&
            (uptr)header->mh_Upper - start <= event->size && !check_arena_staleness(arena)) {
            pool_destroy(NULL, arena->header);
            arena->is_overwritten = 1;
        }
    }
    port_unlock(LOCK_WORLD);
    return 0;
}

static struct hook arena_memset_hook = {destroy_arenas_on_memset, 0, NULL};

/* Returns whether memset overwrote `arena` and the program did not reinitialise it. Reinitialising
   leaves a single free chunk, and may leave the header unchanged. */
LOCAL int is_arena_corrupted(struct exec_arena *arena)
{
    const struct MemChunk *first_chunk = arena->header->mh_First;

    return arena->is_overwritten && !check_arena_staleness(arena) &&
           (first_chunk->mc_Next || first_chunk->mc_Bytes != arena->header->mh_Free);
}

/* Returns a new arena, or NULL if out of memory. Also returns NULL for stack memory and for the
   system's own headers, whose memory can be reused without a call that is checked. */
LOCAL struct exec_arena *create_exec_arena(struct MemHeader *header)
{
    struct exec_arena *arena;

    if (amiga_is_on_stack(header->mh_Lower) || amiga_is_system_header(header))
        return NULL;
    arena = (struct exec_arena *)exec_allocate_metadata(sizeof *arena);
    if (!arena)
        return NULL;
    arena->header = header;
    arena->saved_header = *header;
    arena->is_header_on_stack = amiga_is_on_stack(header) != 0;
    arena->type.take = take_from_arena;
    arena->type.give = give_to_arena;
    if (options.allocate_redzones) {
        arena->type.redzone = options.redzone;
        arena->type.quarantine = options.quarantine;
    }
    pool_set_staleness_callback(is_mem_header_stale);
    hooks_register(&arena_memset_hook, EVENTS(RANGE_SETTING));
    return arena;
}

/* Destroys the stale or overwritten `arena`, and its pool. */
LOCAL void destroy_exec_arena(const struct call *call, struct exec_arena *arena)
{
    if (is_arena_corrupted(arena))
        exec_report_pointer(call, KIND_HEAP_OVERFLOW,
                            "%f in an arena that was entirely overwritten by memset, at %a",
                            arena->header->mh_Lower);
    pool_destroy(call, arena->header);
    *find_arena_link(arena->header) = arena->next;
    metadata_free(arena, sizeof *arena);
}

/* Returns the arena of `header`, or NULL if its calls are not checked. Requires LOCK_WORLD. */
LOCAL struct exec_arena *find_or_create_arena(const struct call *call, struct MemHeader *header)
{
    struct exec_arena **link = find_arena_link(header);
    struct exec_arena *arena = *link;

    if (exec_is_unchecked()) {
        if (arena)
            arena->is_stale = 1; /* later calls could restore the header, but not the free memory */
        return NULL;
    }
    if (arena && !arena->is_overwritten && !check_arena_staleness(arena)) {
        *link = arena->next;
    } else {
        if (arena)
            destroy_exec_arena(call, arena);
        arena = create_exec_arena(header);
    }
    if (arena) {
        arena->next = exec_arenas;
        exec_arenas = arena;
    }
    return arena;
}

INTERNAL void exec_destroy_arenas_within(const struct call *call, const void *start, size_t size)
{
    const struct exec_arena *arena;

    port_lock(LOCK_WORLD);
    for (arena = exec_arenas; arena; arena = arena->next)
        if ((uptr)arena->saved_header.mh_Lower - (uptr)start < size)
            pool_destroy(call, arena->header);
        else if (arena->has_added_region)
            pool_forget(call, arena->header, start, size);
    port_unlock(LOCK_WORLD);
}

PUBLIC APTR dbgmalloc_Allocate(struct MemHeader *header, ULONG size, const char *file, int line)
{
    struct exec_arena *arena;
    struct call call;
    APTR pointer;

    CALL_BEGIN_AT(call, "Allocate", file, line);
    port_lock(LOCK_WORLD);
    arena = find_or_create_arena(&call, header);
    if (arena && size)
        pointer = pool_allocate(&call, &arena->type, header, size, FAMILY_ALLOCATE);
    else
        pointer = Allocate(header, size);
    port_unlock(LOCK_WORLD);
    return pointer;
}

/* Passes `size` bytes at `start`, which are in no checked block, to Deallocate(). */
LOCAL void give_untracked_memory(const struct call *call, struct MemHeader *header, u8 *start,
                                 size_t size)
{
    if (!size)
        return;
    pool_open(call, header);
    give_to_arena(header, start, size);
    pool_close(header);
}

/* The address that take_block_part() returns. Guarded by LOCK_WORLD. */
static u8 *block_part_start;

LOCAL void *take_block_part(void *header, size_t size)
{
    (void)header;
    (void)size;
    return block_part_start;
}

/* Makes [start, end) a block of `header`, with its present contents. Returns 0 on failure. */
LOCAL int register_block_part(const struct call *call, struct MemHeader *header, u8 *start,
                              const u8 *end)
{
    static const struct dbgmalloc_pool_type part_type = {take_block_part, NULL, 0, 0, 1};

    block_part_start = start;
    return start < end &&
           pool_allocate(call, &part_type, header, (size_t)(end - start), FAMILY_ALLOCATE);
}

/* Replaces the live `block` with up to three blocks without redzones, of which one is [start, end).
   Returns 0 if that one cannot be registered. */
LOCAL int split_arena_block(const struct call *call, struct MemHeader *header,
                            const struct block *block, u8 *start, u8 *end)
{
    u8 *right_redzone = block->user_begin + ROUND_UP(block->size, MEM_BLOCKSIZE);
    size_t redzone = (size_t)(block->user_begin - block->slot);

    pool_forget(call, header, block->slot, block->slot_size);
    give_untracked_memory(call, header, block->slot, redzone);
    give_untracked_memory(call, header, right_redzone, redzone);
    register_block_part(call, header, block->user_begin, start);
    register_block_part(call, header, end, BLOCK_END(block));
    return register_block_part(call, header, start, MIN_OF(end, BLOCK_END(block)));
}

enum deallocation_kind {
    DEALLOCATION_OF_BLOCK,
    DEALLOCATION_OF_UNTRACKED_MEMORY,
    DEALLOCATION_INVALID,
    DEALLOCATION_REPORTED
};

/* Classifies the freeing of [start, end), and splits a block of which that is a part. Untracked
   memory is a new region, or memory that unchecked code allocated. Not inlined, so that `block`
   takes no stack space during the free. */
LOCAL DBG_NOINLINE enum deallocation_kind
prepare_deallocation(const struct call *call, struct exec_arena *arena, u8 *start, u8 *end)
{
    struct MemHeader *header = arena->header;
    struct block block;
    u8 *block_end;

    if (end <= start)
        return DEALLOCATION_INVALID;
    if (!pool_find_block(header, start, &block)) {
        if (!start || amiga_overlaps_free_list(header, start, (size_t)(end - start)))
            return DEALLOCATION_INVALID;
        if (AMIGA_IS_WITHIN(start, header->mh_Lower, header->mh_Upper))
            return DEALLOCATION_OF_UNTRACKED_MEMORY;
        arena->has_added_region = 1;
        return range_check(call, start, (size_t)(end - start) - (MEM_BLOCKSIZE - 1), RANGE_WRITE)
                   ? DEALLOCATION_OF_UNTRACKED_MEMORY
                   : DEALLOCATION_REPORTED;
    }
    block_end = block.user_begin + ROUND_UP(block.size, MEM_BLOCKSIZE);
    if (block.metadata->state != BLOCK_LIVE || start < block.user_begin || end > block_end)
        return DEALLOCATION_INVALID;
    return (start == block.user_begin && end == block_end) ||
                   split_arena_block(call, header, &block, start, end)
               ? DEALLOCATION_OF_BLOCK
               : DEALLOCATION_OF_UNTRACKED_MEMORY;
}

/* Like exec, extends the range to multiples of MEM_BLOCKSIZE. */
LOCAL void deallocate_in_arena(const struct call *call, struct exec_arena *arena, u8 *pointer,
                               ULONG size)
{
    u8 *start = (u8 *)ROUND_DOWN((uptr)pointer, MEM_BLOCKSIZE);
    u8 *end = (u8 *)ROUND_UP((uptr)pointer + size, MEM_BLOCKSIZE);
    enum deallocation_kind kind = prepare_deallocation(call, arena, start, end);

    if (kind == DEALLOCATION_OF_BLOCK)
        pool_deallocate(call, &arena->type, arena->header, start, FAMILY_ALLOCATE, ANY_SIZE);
    else if (kind == DEALLOCATION_OF_UNTRACKED_MEMORY)
        give_untracked_memory(call, arena->header, start, (size_t)(end - start));
    else if (kind == DEALLOCATION_INVALID)
        pool_deallocate(call, &arena->type, arena->header, pointer, FAMILY_ALLOCATE,
                        EXEC_STATED_SIZE(size));
}

PUBLIC void dbgmalloc_Deallocate(struct MemHeader *header, APTR block, ULONG size, const char *file,
                                 int line)
{
    struct exec_arena *arena;
    struct call call;

    if (!size)
        return;
    CALL_BEGIN_AT(call, "Deallocate", file, line);
    port_lock(LOCK_WORLD);
    arena = find_or_create_arena(&call, header);
    if (arena)
        deallocate_in_arena(&call, arena, (u8 *)block, size);
    else
        Deallocate(header, block, size);
    port_unlock(LOCK_WORLD);
}
