/*
 * Implements heap.h without PORT_PAGED. Each block gets its slot from the port, and a node in an
 * address tree. A released small block keeps both, so the next allocation of its size class only
 * takes it from a free list.
 *
 * With PORT_REGION, each page of the region has its own tree for the small blocks that start in it,
 * so their look-up takes constant time. All other blocks are in the main tree.
 */
#include "heap.h"
#include "../base/hooks.h"
#include "../base/options.h"

#if !PORT_PAGED

/* The largest alignment that the 4 bits of `alignment_log2` can represent. */
#define MAX_TREE_ALIGNMENT ((size_t)PORT_ALIGNMENT << 15)

/* The `redzone_log2` that marks a small block. No value of the redzone option is that large. */
#define SMALL_LAYOUT 15

#define SIZE_CLASS_OF(size) (((size) + PORT_ALIGNMENT - 1) / PORT_ALIGNMENT)

static struct address_node *main_tree;

#if PORT_REGION
#define PAGE_TREES ((struct address_node **)port_region.page_table)
#define REGION_OFFSET(address) ((uptr)(address) - (uptr)port_region.base)
#endif

/* Returns the tree for `entry`, whose slot and layout are set. */
LOCAL DBG_NOINLINE struct address_node **get_block_tree(const struct tree_block *entry)
{
#if PORT_REGION
    if (entry->metadata.redzone_log2 == SMALL_LAYOUT)
        return &PAGE_TREES[REGION_OFFSET(entry->node.start) / PORT_REGION_PAGE_SIZE];
#endif
    (void)entry;
    return &main_tree;
}

/* The slot holds the block and both redzones at any slot address. */
LOCAL DBG_NOINLINE void resolve_general_layout(struct block *block)
{
    size_t redzone = (size_t)PORT_REDZONE << block->metadata->redzone_log2;
    size_t alignment = (size_t)PORT_ALIGNMENT << block->metadata->alignment_log2;
    size_t max_left_redzone = PORT_REDZONE + ROUND_UP(redzone - PORT_REDZONE, PORT_ALIGNMENT) +
                              PORT_SLACK + alignment - PORT_ALIGNMENT;

    block->user_begin = (u8 *)ROUND_UP((uptr)block->slot + redzone, alignment);
    block->slot_size = ROUND_UP(max_left_redzone + block->size + redzone, PORT_ALIGNMENT);
    block->is_small = 0;
}

DBG_INLINE ALWAYS_INLINE void heap_resolve_as_small(block_handle handle, struct block *block)
{
    u8 *slot = handle->node.start;
    size_t size = handle->size;

    block->slot = slot;
    block->slot_size = SMALL_SLOT_SIZE(size);
    block->user_begin = slot + PORT_REDZONE;
    block->size = size;
    block->metadata = &handle->metadata;
    block->is_small = 1;
}

DBG_INLINE void heap_resolve_handle(block_handle handle, struct block *block)
{
    heap_resolve_as_small(handle, block);
    if (UNLIKELY(handle->metadata.redzone_log2 != SMALL_LAYOUT))
        resolve_general_layout(block);
}

DBG_INLINE block_handle heap_get_handle(const struct block *block)
{
    return (block_handle)(void *)((u8 *)block->metadata - offsetof(struct tree_block, metadata));
}

#define PUSH_LINK(list, link) ((link)->next = *(list), *(list) = (link))

DBG_INLINE ALWAYS_INLINE struct block_link *heap_create_link(struct thread_cache *cache)
{
    struct block_link *link = cache->unused_links;

    if (UNLIKELY(!link))
        return (struct block_link *)port_take_private(sizeof *link);
    cache->unused_links = link->next;
    return link;
}

DBG_INLINE ALWAYS_INLINE void heap_destroy_link(struct thread_cache *cache, struct block_link *link)
{
    PUSH_LINK(&cache->unused_links, link);
}

/* Removes the first block from `list`, which is a non-empty free list of `cache`. */
DBG_INLINE ALWAYS_INLINE struct tree_block *pop_cached_block(struct thread_cache *cache,
                                                             struct block_link **list)
{
    struct block_link *link = *list;

    *list = link->next;
    heap_destroy_link(cache, link);
    return link->handle;
}

INTERNAL DBG_NOINLINE void heap_release(block_handle handle)
{
    struct block block;

    runtime_yield();
    heap_resolve_handle(handle, &block);
    hooks_dispatch(EVENT_RANGE_RELEASED, &block, NULL, 0, 0);
    address_tree_remove(get_block_tree(handle), &handle->node);
    port_give(block.slot, block.slot_size, (int)handle->metadata.family);
    port_give_private(handle, sizeof *handle);
}

/* Releases blocks of each size class in turn, until `cache` holds at most `max_bytes`. */
LOCAL DBG_NOINLINE void trim_cache(struct thread_cache *cache, size_t max_bytes)
{
    while (cache->total_bytes > max_bytes) {
        struct block_link **list;

        cache->trim_index = cache->trim_index ? cache->trim_index - 1 : SIZE_CLASS_COUNT - 1;
        list = &cache->free_lists[cache->trim_index];
        if (*list) {
            cache->total_bytes -= SMALL_SLOT_SIZE(cache->trim_index * PORT_ALIGNMENT);
            heap_release(pop_cached_block(cache, list));
        }
    }
}

INTERNAL void heap_flush_cache(struct thread_cache *cache)
{
    trim_cache(cache, 0);
    while (cache->unused_links)
        port_give_private(heap_create_link(cache), sizeof(struct block_link));
}

/* Sets `*block` to a new BLOCK_UNUSED block for `request`. Returns 0 if out of memory. */
LOCAL DBG_NOINLINE int create_tree_block(struct thread_cache *cache, const struct request *request,
                                         int is_small, struct block *block)
{
    struct tree_block *entry;

    if (request->size > DBG_SIZE_MAX / 2 || request->alignment > MAX_TREE_ALIGNMENT)
        return 0;
    trim_cache(cache, PORT_CACHED_BYTES);
    entry = (struct tree_block *)port_take_private(sizeof *entry);
    if (!entry)
        return 0;
    memset(entry, 0, sizeof *entry);
    entry->size = request->size;
    entry->metadata.redzone_log2 =
        (is_small && !PORT_SLACK ? SMALL_LAYOUT : find_lowest_bit(options.redzone / PORT_REDZONE)) &
        15;
    entry->metadata.alignment_log2 = find_lowest_bit(request->alignment / PORT_ALIGNMENT) & 15;
    heap_resolve_handle(entry, block); /* for the size of the slot */
    entry->node.start = (u8 *)port_take(block->slot_size, REQUEST_ATTRIBUTES(request));
    if (!entry->node.start) {
        port_give_private(entry, sizeof *entry);
        return 0;
    }
    runtime_yield();
    address_tree_insert(get_block_tree(entry), &entry->node);
    heap_resolve_handle(entry, block);
    hooks_dispatch(EVENT_RANGE_ACQUIRED, block, NULL, 0, 0);
    return 1;
}

DBG_INLINE enum alloc_result heap_allocate(struct thread_cache *cache,
                                           const struct request *request, int is_small,
                                           struct block *block)
{
    is_small = request->size <= MAX_SMALL_SIZE && request->alignment == PORT_ALIGNMENT &&
               options.redzone == PORT_REDZONE;
    if (LIKELY(is_small && !REQUEST_ATTRIBUTES(request))) {
        struct block_link **list = &cache->free_lists[SIZE_CLASS_OF(request->size)];

        if (LIKELY(*list)) {
            struct tree_block *entry = pop_cached_block(cache, list);

            entry->size = request->size;
            entry->metadata.state = BLOCK_UNUSED;
            entry->metadata.leak_mark = entry->metadata.is_ignored = 0;
            heap_resolve_as_small(entry, block);
            cache->total_bytes -= block->slot_size;
            return ALLOC_RESULT_DIRTY;
        }
    }
    return create_tree_block(cache, request, is_small, block) ? ALLOC_RESULT_DIRTY
                                                              : ALLOC_RESULT_FAILED;
}

DBG_INLINE ALWAYS_INLINE int heap_is_recyclable(block_handle handle)
{
    return handle->metadata.redzone_log2 == SMALL_LAYOUT &&
           (!PORT_HOSTED || handle->metadata.family <= FAMILY_NEW_ARRAY);
}

/* A region has no other user, so its cache is trimmed only when a new block needs memory. */
DBG_INLINE void heap_recycle(struct thread_cache *cache, const struct block *block,
                             struct block_link *link)
{
    PUSH_LINK(&cache->free_lists[SIZE_CLASS_OF(block->size)], link);
    cache->total_bytes += block->slot_size;
    if (!PORT_REGION && cache->total_bytes > PORT_CACHED_BYTES)
        trim_cache(cache, PORT_CACHED_BYTES);
}

INTERNAL DBG_HOT enum lookup_result heap_find(const void *address, struct block *block)
{
    struct address_node **tree = &main_tree;
    struct address_node *node;

#if PORT_REGION
    if (LIKELY(REGION_OFFSET(address) < port_region.size))
        tree = &PAGE_TREES[REGION_OFFSET(address) / PORT_REGION_PAGE_SIZE];
#endif
    for (;; tree = &main_tree) {
        node = address_tree_find_floor(tree, address);
        if (PORT_REGION && UNLIKELY(!node) && tree != &main_tree)
            node = address_tree_find_floor(tree - 1, address);
        if (LIKELY(node)) {
            heap_resolve_handle((struct tree_block *)node, block);
            if (LIKELY((uptr)address - (uptr)block->slot < block->slot_size))
                return block->metadata->state == BLOCK_UNUSED ? LOOKUP_UNALLOCATED : LOOKUP_BLOCK;
        }
        if (!PORT_REGION || tree == &main_tree)
            return LOOKUP_FOREIGN;
    }
}

/* Finds the first block whose slot starts in [start, last]. Returns 0 if there is none. */
DBG_INLINE ALWAYS_INLINE int find_first_block(const void *start, uptr last, struct block *block)
{
    struct address_node *node = NULL;
    struct address_node *main_node;

#if PORT_REGION
    size_t offset = (uptr)start < (uptr)port_region.base ? 0 : REGION_OFFSET(start);

    /* Each look-up follows the yield, since another task can change the trees during it. */
    for (offset = ROUND_DOWN(offset, PORT_REGION_PAGE_SIZE);
         !node && offset < port_region.size && (uptr)port_region.base + offset <= last;
         offset += PORT_REGION_PAGE_SIZE) {
        runtime_count_step();
        node = address_tree_find_ceiling(&PAGE_TREES[offset / PORT_REGION_PAGE_SIZE], start);
    }
#endif
    main_node = address_tree_find_ceiling(&main_tree, start);
    if (!node || (main_node && (uptr)main_node->start < (uptr)node->start))
        node = main_node;
    if (!node || (uptr)node->start > last)
        return 0;
    heap_resolve_handle((struct tree_block *)node, block);
    return 1;
}

DBG_INLINE int heap_find_next(const void *address, struct block *block)
{
    return find_first_block(address, DBG_SIZE_MAX, block);
}

INTERNAL int heap_has_slot_within(const void *start, size_t size)
{
    struct block block;

    return find_first_block(start, (uptr)start + MIN_OF(size - 1, ~(uptr)start), &block);
}

#endif
