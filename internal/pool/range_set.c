/*
 * Implements range sets. Without PORT_PAGED a set is an address tree of its ranges. With PORT_PAGED
 * it is an address tree of range pages, which are also in one hash table for all sets. A range page
 * covers PORT_MAP_GRANULARITY bytes of the address space, divided into buckets:
 *
 *   buckets   |   a   |   a   |   d   | NULL  |   each points to the lowest range that overlaps it
 *   ranges      aaaaaaaa bb cc  dddd              `above` links the next range that starts in a
 *                                                 range's last bucket
 *
 * Pages are recycled but never freed, since a lock-free look-up may be reading them.
 */
#include "range_set.h"

#if PORT_PAGED

#define RANGE_PAGE_CHAIN_COUNT 8192
#define RANGE_BUCKET_SIZE 128
#define RANGE_BUCKET_COUNT (PORT_MAP_GRANULARITY / RANGE_BUCKET_SIZE)

#define RANGE_PAGE_START(address) ROUND_DOWN(address, PORT_MAP_GRANULARITY)
#define RANGE_PAGE_LAST(address) ((address) | (PORT_MAP_GRANULARITY - 1))

struct range_page {
    struct address_node node; /* `start` is the first address that the page covers */
    struct range_page *next;  /* in a hash chain, or in the free list */
    const struct range_set *set;
    size_t range_count;
    struct address_node *buckets[RANGE_BUCKET_COUNT];
};

static struct {
    unsigned version;
    struct range_page *free_list;
    struct range_page *chains[RANGE_PAGE_CHAIN_COUNT];
} range_pages;

DBG_INLINE struct range_page **get_range_page_chain(uptr address)
{
    return &range_pages.chains[address / PORT_MAP_GRANULARITY % RANGE_PAGE_CHAIN_COUNT];
}

DBG_INLINE struct range_page *find_range_page(const struct range_set *set, uptr address)
{
    struct range_page *page = ATOMIC_LOAD_ACQUIRE(*get_range_page_chain(address));

    while (page && (ATOMIC_LOAD_ACQUIRE(page->set) != set ||
                    (uptr)ATOMIC_LOAD_ACQUIRE(page->node.start) != RANGE_PAGE_START(address)))
        page = ATOMIC_LOAD_ACQUIRE(page->next);
    return page;
}

DBG_INLINE struct address_node **get_range_bucket(struct range_page *page, uptr address)
{
    return &page->buckets[address / RANGE_BUCKET_SIZE % RANGE_BUCKET_COUNT];
}

/* Adds an empty page that covers `address` to `set`. Returns NULL if out of memory. */
LOCAL DBG_NOINLINE struct range_page *create_range_page(struct range_set *set, uptr address)
{
    struct range_page **chain = get_range_page_chain(address);
    struct range_page *page = range_pages.free_list;

    if (!page)
        page = (struct range_page *)metadata_allocate(sizeof *page);
    if (!page)
        return NULL;
    range_pages.free_list = page->next;
    ATOMIC_STORE_RELEASE(page->set, set);
    ATOMIC_STORE_RELEASE(page->node.start, (u8 *)RANGE_PAGE_START(address));
    ATOMIC_STORE_RELEASE(page->next, *chain);
    ATOMIC_STORE_RELEASE(*chain, page);
    address_tree_insert(&set->root, &page->node);
    return page;
}

LOCAL DBG_NOINLINE void recycle_range_page(struct range_set *set, struct range_page *page)
{
    struct range_page **link = get_range_page_chain((uptr)page->node.start);

    while (*link != page)
        link = &(*link)->next;
    ATOMIC_STORE_RELEASE(*link, page->next);
    ATOMIC_STORE_RELEASE(page->next, range_pages.free_list);
    range_pages.free_list = page;
    address_tree_remove(&set->root, &page->node);
}

/* Follows a bucket's list from `link`. Returns the link to the first range that ends at or after
   `address`, or the null link at the end of the list. */
DBG_INLINE struct address_node **find_bucket_link(struct address_node **link, uptr address)
{
    while (*link && RANGE_LAST_ADDRESS((struct address_range *)*link) < address)
        link = &(*link)->above;
    return link;
}

/* Links the part [first, last] of `range` into `page`, which covers that part. */
DBG_INLINE void link_range_in_page(struct range_page *page, struct address_range *range, uptr first,
                                   uptr last)
{
    struct address_node **bucket = get_range_bucket(page, first);

    for (; bucket <= get_range_bucket(page, last); bucket++) {
        struct address_node **link = find_bucket_link(bucket, first);

        ATOMIC_STORE_RELEASE(range->node.above, *link);
        ATOMIC_STORE_RELEASE(*link, &range->node);
    }
    page->range_count++;
}

/* Reverses link_range_in_page(). `range` can have a successor only in its last bucket. */
DBG_INLINE void unlink_range_from_page(struct range_page *page, const struct address_range *range,
                                       uptr first, uptr last)
{
    struct address_node **bucket = get_range_bucket(page, first);
    uptr start = (uptr)range->node.start;

    for (; bucket < get_range_bucket(page, last); bucket++)
        ATOMIC_STORE_RELEASE(*find_bucket_link(bucket, start), (struct address_node *)NULL);
    ATOMIC_STORE_RELEASE(*find_bucket_link(bucket, start),
                         last == RANGE_LAST_ADDRESS(range) ? range->node.above : NULL);
    page->range_count--;
}

/* Unlinks `range` from the pages that cover it up to the address `last`. */
LOCAL DBG_HOT void unlink_range(struct range_set *set, const struct address_range *range, uptr last)
{
    uptr address;

    for (address = (uptr)range->node.start;; address = RANGE_PAGE_LAST(address) + 1) {
        struct range_page *page = find_range_page(set, address);

        DBG_ASSERT(page && page->range_count);
        unlink_range_from_page(page, range, address, MIN_OF(RANGE_PAGE_LAST(address), last));
        if (UNLIKELY(!page->range_count))
            recycle_range_page(set, page);
        if (LIKELY(RANGE_PAGE_LAST(address) >= last))
            return;
    }
}

/* Links `range` into every page that covers it. Returns 0, with `set` unchanged, if out of
   memory. */
DBG_INLINE int link_range(struct range_set *set, struct address_range *range)
{
    uptr last = RANGE_LAST_ADDRESS(range);
    uptr address;

    for (address = (uptr)range->node.start;; address = RANGE_PAGE_LAST(address) + 1) {
        struct range_page *page = find_range_page(set, address);

        if (UNLIKELY(!page) && (page = create_range_page(set, address)) == NULL)
            break;
        link_range_in_page(page, range, address, MIN_OF(RANGE_PAGE_LAST(address), last));
        if (LIKELY(RANGE_PAGE_LAST(address) >= last))
            return 1;
    }
    if (address != (uptr)range->node.start)
        unlink_range(set, range, address - 1);
    return 0;
}

DBG_INLINE void increment_range_set_version(void)
{
    ATOMIC_STORE_RELEASE(range_pages.version, range_pages.version + 1);
}

DBG_INLINE unsigned range_set_get_version(void)
{
    return ATOMIC_LOAD_ACQUIRE(range_pages.version);
}

DBG_INLINE int range_set_may_overlap(const void *start, size_t size)
{
    return size > PORT_MAP_GRANULARITY || ATOMIC_LOAD_ACQUIRE(*get_range_page_chain((uptr)start)) ||
           ATOMIC_LOAD_ACQUIRE(*get_range_page_chain((uptr)start + size - 1));
}

INTERNAL DBG_HOT int range_set_insert(struct range_set *set, struct address_range *range)
{
    int is_inserted;

    increment_range_set_version();
    is_inserted = link_range(set, range);
    increment_range_set_version();
    return is_inserted;
}

INTERNAL DBG_HOT void range_set_remove(struct range_set *set, const struct address_range *range)
{
    increment_range_set_version();
    unlink_range(set, range, RANGE_LAST_ADDRESS(range));
    increment_range_set_version();
}

/* Like range_set_find_first(), where `page` covers all of [first, last]. */
DBG_INLINE struct address_range *find_first_in_page(struct range_page *page, uptr first, uptr last)
{
    struct address_node **bucket = get_range_bucket(page, first);
    struct address_node *node = *find_bucket_link(bucket, first);

    while (!node && bucket < get_range_bucket(page, last))
        node = *++bucket;
    return node && (uptr)node->start <= last ? (struct address_range *)node : NULL;
}

INTERNAL DBG_HOT struct address_range *range_set_find_first(const struct range_set *set, uptr first,
                                                            uptr last)
{
    for (;;) {
        struct range_page *page = find_range_page(set, first);
        struct address_range *range =
            page ? find_first_in_page(page, first, MIN_OF(RANGE_PAGE_LAST(first), last)) : NULL;
        const struct address_node *next_page;

        if (LIKELY(range || RANGE_PAGE_LAST(first) >= last))
            return range;
        next_page = address_tree_find_ceiling(&set->root, (void *)(RANGE_PAGE_LAST(first) + 1));
        if (!next_page || (uptr)next_page->start > last)
            return NULL;
        first = (uptr)next_page->start;
    }
}

DBG_INLINE struct address_range *range_set_find(const struct range_set *set, const void *address)
{
    struct range_page *page = find_range_page(set, (uptr)address);
    struct address_node *node =
        page ? ATOMIC_LOAD_ACQUIRE(*get_range_bucket(page, (uptr)address)) : NULL;

    for (; node; node = ATOMIC_LOAD_ACQUIRE(node->above)) {
        uptr start = (uptr)ATOMIC_LOAD_ACQUIRE(node->start);
        size_t length = ATOMIC_LOAD_ACQUIRE(((struct address_range *)node)->length);

        if (start > (uptr)address)
            break;
        if ((uptr)address - start < OCCUPIED_SIZE(length))
            return (struct address_range *)node;
    }
    return NULL;
}

#else

DBG_INLINE unsigned range_set_get_version(void)
{
    return 0;
}

DBG_INLINE int range_set_may_overlap(const void *start, size_t size)
{
    (void)start;
    (void)size;
    return 1;
}

INTERNAL DBG_HOT int range_set_insert(struct range_set *set, struct address_range *range)
{
    address_tree_insert(&set->root, &range->node);
    return 1;
}

INTERNAL DBG_HOT void range_set_remove(struct range_set *set, const struct address_range *range)
{
    address_tree_remove(&set->root, &range->node);
}

INTERNAL DBG_HOT struct address_range *range_set_find_first(const struct range_set *set, uptr first,
                                                            uptr last)
{
    struct address_range *range = range_set_find(set, (const void *)first);

    if (range || first == last)
        return range;
    range = (struct address_range *)address_tree_find_ceiling(&set->root, (const void *)first);
    return range && (uptr)range->node.start <= last ? range : NULL;
}

DBG_INLINE struct address_range *range_set_find(const struct range_set *set, const void *address)
{
    struct address_range *range =
        (struct address_range *)address_tree_find_floor(&set->root, address);

    return range && RANGE_LAST_ADDRESS(range) >= (uptr)address ? range : NULL;
}

#endif

DBG_INLINE struct address_range *range_set_find_next(const struct range_set *set, uptr previous,
                                                     uptr last)
{
    return previous < last ? range_set_find_first(set, previous + 1, last) : NULL;
}
