/* Maps the shadow of uninit mode, and keeps it consistent with allocations, frees and copies. */
#include "uninit.h"

#include "../allocator/allocator.h"
#include "../base/hooks.h"
#include "../report/report.h"

#if PORT_UNINIT

/* The first size separates the executable, libc's heap and the mappings in a 47-bit address space.
   A smaller address space, as under qemu-user, or a limit on it gives smaller tables. */
#define MAX_TABLE_SIZE ((size_t)1 << 42)
#define MIN_TABLE_SIZE ((size_t)1 << 32)

/* Separates the tables, so that their entries for one address use different cache sets. */
#define TABLE_GAP (PORT_MAP_GRANULARITY + 5 * CACHE_LINE)

#define NODE_TABLE_SIZE ((ORIGIN_INDEX_MASK + 1) * sizeof(struct origin_node))

/* This many shadow bytes or more are cleared by returning their pages to the system. */
#define MIN_DISCARDED_BITS_SIZE ((size_t)1 << 20)

/* An acquired range is marked as inaccessible only this far. No slab is larger. */
#define MAX_MARKED_RANGE_SIZE ((size_t)1 << 20)

/* A block's right redzone is marked only this far, so that growth in place takes linear time. */
#define MAX_MARKED_REDZONE_SIZE 2048

/* Up to this size, a loop is faster than calls. */
#define MAX_LOOP_FILL_SIZE 256

#define WORD_AT(address) (*(vector8 *)(uptr)(address))

DEFINE_DATA struct bit_shadow bit_shadow;

INTERNAL DBG_HOT size_t bit_shadow_find(const void *start, size_t size)
{
    const u8 *bits = BITS_OF(start);
    size_t offset;

    for (offset = 0; offset < size; offset += sizeof(uptr)) {
        if (WORD_AT(bits + offset)) {
            offset += find_lowest_bit(WORD_AT(bits + offset)) / CHAR_BIT;
            break;
        }
    }
    return MIN_OF(offset, size);
}

LOCAL DBG_HOT void poison_bits(const u8 *start, size_t size, origin_id origin)
{
    aliasing_u32 *cursor = ORIGIN_OF(start);
    aliasing_u32 *end = cursor + ((uptr)start % 4 + size + 3) / 4;
    vector16 origins = {0, 0};

    origins += origin * 0x100000001UL;
    for (; end - cursor >= 4; cursor += 4)
        *(vector16 *)(void *)cursor = origins;
    while (cursor < end)
        *cursor++ = origin;
    memset(BITS_OF(start), 0xff, size);
}

LOCAL DBG_HOT void fill_and_poison(u8 *start, size_t size, origin_id origin)
{
    fill_write(FILL_UNINITIALISED, start, size);
    poison_bits(start, size, origin);
}

/* Handles the usual variable inline, which consists of aligned 4-byte words. */
DBG_INLINE void bit_shadow_fill(u8 *start, size_t size, origin_id origin)
{
    u8 *bits = BITS_OF(start);
    u8 *origins = (u8 *)ORIGIN_OF(start);
    uptr pattern = WORD_AT(fill_get_pattern(FILL_UNINITIALISED, start));
    size_t offset;

    if (UNLIKELY(((uptr)start | size) % 4 || size > MAX_LOOP_FILL_SIZE)) {
        fill_and_poison(start, size, origin);
        return;
    }
    for (offset = 0; offset + sizeof(uptr) <= size; offset += sizeof(uptr)) {
        KEEP_IN_REGISTER(offset); /* the loop is too short to gain from vectors or memset() */
        WORD_AT(start + offset) = pattern;
        WORD_AT(bits + offset) = DBG_SIZE_MAX;
        WORD_AT(origins + offset) = origin * 0x100000001UL;
    }
    if (offset < size) {
        *(vector4 *)(void *)(start + offset) = (u32)pattern;
        *(vector4 *)(void *)(bits + offset) = 0xffffffff;
        *(vector4 *)(void *)(origins + offset) = origin;
    }
}

INTERNAL void bit_shadow_poison(const u8 *start, size_t size, origin_id origin)
{
    poison_bits(start, size, origin | ORIGIN_IS_STORED);
    memcpy(SNAPSHOT_OF(start), start, size);
}

INTERNAL DBG_HOT void bit_shadow_unpoison(const void *start, size_t size)
{
    if (UNLIKELY(size >= MIN_DISCARDED_BITS_SIZE))
        port_discard_shadow(BITS_OF(start), size);
    else
        memset(BITS_OF(start), 0, size);
}

/* Copies the origins of the aligned words that have poisoned bits in the destination range. */
LOCAL void copy_origins(const u8 *destination, const u8 *source, size_t size, uptr pc)
{
    size_t word_count = ((uptr)destination % 4 + size + 3) / 4;
    uptr word = ROUND_DOWN((uptr)destination, 4);
    origin_id origin = 0, stored_origin = 0;
    uptr step = 4;

    if (destination > source) {
        word += (word_count - 1) * 4;
        step = 0 - step;
    }
    for (; word_count > 0; word_count--, word += step) {
        u32 bits = *(const vector4 *)(const void *)BITS_OF(word);
        size_t offset;

        if (word < (uptr)destination)
            bits &= 0xffffffff << (uptr)destination % 4 * CHAR_BIT;
        if (!bits)
            continue;
        offset = word + find_lowest_bit(bits) / CHAR_BIT - (uptr)destination;
        if (offset >= size)
            continue;
        if (!stored_origin || *ORIGIN_OF(source + offset) != origin) {
            origin = *ORIGIN_OF(source + offset);
            stored_origin = origin_add_store(origin, pc);
        }
        *ORIGIN_OF(word) = stored_origin;
    }
}

INTERNAL DBG_NOINLINE void bit_shadow_copy(const u8 *destination, const u8 *source, size_t size,
                                           uptr pc)
{
    size_t first = bit_shadow_find(source, size);
    size_t offset;

    if (first == size) {
        bit_shadow_unpoison(destination, size);
        return;
    }
    for (offset = first; offset < size; offset += bit_shadow_find(source + offset, size - offset)) {
        size_t piece_size = MIN_OF(size - offset, sizeof(uptr));

        overwrite_confirm_poison(source + offset, piece_size);
        offset += piece_size;
    }
    memmove(BITS_OF(destination), BITS_OF(source), size);
    memcpy(SNAPSHOT_OF(destination) + first, source + first, size - first);
    copy_origins(destination + first, source + first, size - first, pc);
}

/* Events */

DBG_INLINE void mark_inaccessible(const u8 *start, size_t size)
{
    memset(BITS_OF(start), BITS_INACCESSIBLE, size);
}

/* Sets the shadow of the live `block` from offset `begin` on, and of its redzones. The bytes from
   `initialised_size` on hold the fill, as far as it extends. */
LOCAL void track_live_block(const struct block *block, size_t begin, size_t initialised_size)
{
    size_t filled_size = MIN_OF(block->size - initialised_size, MAX_UNINIT_FILL_SIZE);
    const u8 *filled = block->user_begin + initialised_size;
    size_t redzone_size = (size_t)(SLOT_END(block) - BLOCK_END(block));

    mark_inaccessible(block->slot, (size_t)(block->user_begin - block->slot));
    mark_inaccessible(BLOCK_END(block), MIN_OF(redzone_size, MAX_MARKED_REDZONE_SIZE));
    if (begin + filled_size < block->size)
        bit_shadow_unpoison(block->user_begin + begin, block->size - begin);
    if (filled_size)
        poison_bits(filled, filled_size, block->metadata->allocation_stack);
}

/* The range of a pool can be released after the heap block that holds the pool was freed. */
LOCAL DBG_NOINLINE void track_released_range(const u8 *start, size_t size)
{
    struct block parent_block;

    if (heap_find(start, &parent_block) != LOOKUP_BLOCK ||
        parent_block.metadata->state == BLOCK_LIVE)
        bit_shadow_unpoison(start, size);
}

LOCAL int handle_bit_shadow_event(const struct event *event)
{
    const struct block *block = event->block;

    if (event->kind == EVENT_ALLOCATED) {
        track_live_block(block, 0, event->size);
    } else if (event->kind == EVENT_RESIZED) {
        mark_inaccessible(block->user_begin + event->size, event->source->size - event->size);
        track_live_block(block, event->size, event->size);
    } else if (event->kind == EVENT_FREEING) {
        mark_inaccessible(block->user_begin, MIN_OF(block->size, MAX_UNINIT_FILL_SIZE));
    } else if (event->kind == EVENT_RANGE_WRITTEN) {
        bit_shadow_unpoison(block->user_begin, event->size);
    } else if (event->kind == EVENT_COPIED) {
        store_state.poisoned_size = 0;
        bit_shadow_copy(block->user_begin, event->source->user_begin, event->size, 0);
    } else if (event->kind == EVENT_RANGE_ACQUIRED) {
        mark_inaccessible(block->slot, MIN_OF(block->slot_size, MAX_MARKED_RANGE_SIZE));
    } else {
        track_released_range(block->slot, block->slot_size);
    }
    return 0;
}

/* Implements hooks.is_range_initialised. A pool's blocks can be adjacent, and the shadow does not
   show their bounds. A long range is likely to be invalid, and a look-up is faster. */
LOCAL DBG_HOT int is_range_unpoisoned(const void *start, size_t size)
{
    return size <= MAX_LOOP_FILL_SIZE && !shadow_has_pools() &&
           bit_shadow_find(start, size) == size;
}

/* Start-up */

LOCAL void map_bit_shadow(void)
{
    size_t size = MIN_OF(port_get_shadow_size() / 4, MAX_TABLE_SIZE);
    u8 *start;

    while ((start = port_map_sparse(NODE_TABLE_SIZE + 4 * size + 8 * PORT_MAP_GRANULARITY)) == NULL)
        if ((size /= 2) < MIN_TABLE_SIZE)
            report_fatal_line("cannot map the shadow of uninit mode: %s",
                              "ulimit -v, ulimit -d or vm.overcommit_memory=2 limits mappings");
    bit_shadow.address_mask = size - 1;
    bit_shadow.nodes = (struct origin_node *)(void *)start;
    bit_shadow.bits = start + NODE_TABLE_SIZE + TABLE_GAP;
    bit_shadow.origins = bit_shadow.bits + size + TABLE_GAP;
    bit_shadow.snapshots = bit_shadow.origins + size + TABLE_GAP;
    bit_shadow.contexts = bit_shadow.snapshots + size + TABLE_GAP;
}

/* The blocks that already exist count as initialised. */
INTERNAL DBG_NOINLINE void bit_shadow_start(void)
{
    static struct hook hook = {handle_bit_shadow_event, 0, NULL};
    struct block_cursor cursor = {NULL, 0};
    struct thread *thread;
    struct block block;

    port_call_once(map_bit_shadow);
    if ((thread = runtime_enter_exclusive()) == NULL)
        return;
    while (!bit_shadow.is_started && shadow_find_next(&cursor, &block)) {
        track_live_block(&block, block.size, block.size);
        if (block.metadata->state != BLOCK_LIVE)
            mark_inaccessible(block.user_begin, MIN_OF(block.size, MAX_UNINIT_FILL_SIZE));
    }
    hooks_register(&hook, BLOCK_LIFETIME_EVENTS | EVENTS(COPIED) | EVENTS(RANGE_ACQUIRED) |
                              EVENTS(RANGE_RELEASED) | EVENTS(RANGE_WRITTEN));
    hooks.is_range_initialised = is_range_unpoisoned;
    hooks.uninit = get_call_check_hooks();
    ATOMIC_STORE_RELEASE(bit_shadow.is_started, 1);
    runtime_leave_exclusive(thread);
}

#endif
