/* Stores the uninit bitmap in a hash table of pages. The table only grows, so that readers need no
   lock. */
#include "access.h"

#include "../../port/simd.h"
#include "../base/base.h"

#define BITMAP_BUCKET_COUNT (PORT_LARGE_TABLES ? 4096 : 16)

/* The key of the page that covers `address`: the page's last address, which is never 0. */
#define BITMAP_PAGE_KEY(address) ((uptr)(address) | (BITMAP_PAGE_SPAN - 1))

struct bitmap_page {
    uptr key; /* 0 if the entry is unused; published after `bits` */
    u8 *bits;
    struct bitmap_page *next;
};

/* Holds the first entry of each bucket. */
static struct bitmap_page *bitmap_buckets;

INTERNAL int bitmap_init(void)
{
    bitmap_buckets = metadata_allocate(BITMAP_BUCKET_COUNT * sizeof *bitmap_buckets);
    return bitmap_buckets != NULL;
}

DBG_INLINE struct bitmap_page *get_bitmap_bucket(const void *address)
{
    DBG_ASSERT(bitmap_buckets);
    return &bitmap_buckets[(uptr)address / BITMAP_PAGE_SPAN % BITMAP_BUCKET_COUNT];
}

DBG_INLINE u8 *bitmap_find_bits(const void *address)
{
    const struct bitmap_page *page = get_bitmap_bucket(address);

    while (UNLIKELY(ATOMIC_LOAD_ACQUIRE(page->key) != BITMAP_PAGE_KEY(address))) {
        page = ATOMIC_LOAD_ACQUIRE(page->next);
        if (!page)
            return NULL;
    }
    return page->bits + (uptr)address % BITMAP_PAGE_SPAN / GRANULE_SIZE;
}

/* Returns an unused entry at the end of the bucket that starts with `page`, or NULL if out of
   memory. Requires LOCK_HOOKS. */
LOCAL struct bitmap_page *append_bitmap_entry(struct bitmap_page *page)
{
    while (page && page->key) {
        if (!page->next)
            ATOMIC_STORE_RELEASE(page->next, (struct bitmap_page *)metadata_allocate(sizeof *page));
        page = page->next;
    }
    return page;
}

/* Allocates the page that covers `address`, unless another thread has done so. */
LOCAL DBG_NOINLINE void add_bitmap_page(const void *address)
{
    struct bitmap_page *page;

    LOCK(LOCK_HOOKS);
    page = bitmap_find_bits(address) ? NULL : append_bitmap_entry(get_bitmap_bucket(address));
    if (page)
        page->bits = metadata_allocate(BITMAP_PAGE_SPAN / GRANULE_SIZE);
    COMPILER_BARRIER();
    if (page && page->bits)
        ATOMIC_STORE_RELEASE(page->key, BITMAP_PAGE_KEY(address));
    UNLOCK(LOCK_HOOKS);
}

DBG_INLINE void bitmap_cover(const u8 *start, size_t size)
{
    uptr address;

    for (address = (uptr)start; address < (uptr)start + size;
         address = BITMAP_PAGE_KEY(address) + 1) {
        if (UNLIKELY(!bitmap_find_bits((const void *)address)))
            add_bitmap_page((const void *)address);
    }
}

/* Returns how many of `size` bytes at `start` the page of `start` covers. */
DBG_INLINE size_t clamp_to_bitmap_page(const u8 *start, size_t size)
{
    return MIN_OF(size, BITMAP_PAGE_SPAN - (uptr)start % BITMAP_PAGE_SPAN);
}

/* Applies `operation` to the bit indices [begin, end) of `bits`, where `begin` is less than 8. Does
   not load the byte of a whole granule, since a new block's bits are seldom in the cache. */
DBG_INLINE void fill_bit_range(u8 *bits, size_t begin, size_t end, enum bitmap_operation operation)
{
    u8 *last = bits + (end - 1) / GRANULE_SIZE;
    u8 value = operation == BITMAP_CLEAR ? 0 : 0xff;
    unsigned tail_mask = 0xfeU << (end - 1) % GRANULE_SIZE & 0xff;
    unsigned head = begin ? *bits & BITMAP_MASK(0, begin) : 0;
    unsigned tail = tail_mask && operation != BITMAP_SET_AND_CLEAR_TAIL ? *last & tail_mask : 0;

    granules_set(bits, (size_t)(last - bits) + 1, value);
    *last = (u8)((value & ~tail_mask) | tail);
    if (begin)
        *bits = (u8)((*bits & ~BITMAP_MASK(0, begin)) | head);
}

INTERNAL DBG_HOT void bitmap_fill(const u8 *start, size_t size, enum bitmap_operation operation)
{
    while (size > 0) {
        size_t part_size = clamp_to_bitmap_page(start, size);
        size_t offset = (uptr)start % GRANULE_SIZE;
        u8 *bits = bitmap_find_bits(start);

        if (bits)
            fill_bit_range(bits, offset, offset + part_size, operation);
        start += part_size;
        size -= part_size;
    }
}

/* Returns the index of the first set bit of `bits` in [begin, end), where `begin` is less than 8.
   Returns at least `end` if there is none. */
DBG_INLINE size_t scan_bit_range(const u8 *bits, size_t begin, size_t end)
{
    unsigned set_bits = *bits & ~BITMAP_MASK(0, begin);
    size_t byte_count = (end + GRANULE_SIZE - 1) / GRANULE_SIZE;
    size_t i = 0;

    while (!set_bits) {
        i++;
        while ((uptr)(bits + i) % sizeof(aliasing_u32) == 0 &&
               byte_count - i >= sizeof(aliasing_u32) &&
               !*(const aliasing_u32 *)(const void *)(bits + i))
            i += sizeof(aliasing_u32);
        if (i == byte_count)
            return end;
        set_bits = bits[i];
    }
    return i * GRANULE_SIZE + find_lowest_bit(set_bits);
}

INTERNAL DBG_HOT size_t bitmap_find_first_set(const u8 *start, size_t size)
{
    size_t scanned_size = 0;

    while (scanned_size < size) {
        const u8 *part = start + scanned_size;
        size_t part_size = clamp_to_bitmap_page(part, size - scanned_size);
        size_t offset = (uptr)part % GRANULE_SIZE;
        const u8 *bits = bitmap_find_bits(part);
        size_t clear_count =
            bits ? scan_bit_range(bits, offset, offset + part_size) - offset : part_size;

        if (clear_count < part_size)
            return scanned_size + clear_count;
        scanned_size += part_size;
    }
    return size;
}

DBG_INLINE int bitmap_move(const u8 *destination, const u8 *source, size_t size)
{
    u8 *destination_bits = bitmap_find_bits(destination);
    const u8 *source_bits = bitmap_find_bits(source);

    DBG_ASSERT(((uptr)destination | (uptr)source | size) % GRANULE_SIZE == 0);
    if (!destination_bits || !source_bits || clamp_to_bitmap_page(destination, size) < size ||
        clamp_to_bitmap_page(source, size) < size)
        return 0;
    memmove(destination_bits, source_bits, size / GRANULE_SIZE);
    return 1;
}

INTERNAL DBG_HOT void bitmap_read(const u8 *start, u8 *bits, size_t count)
{
    unsigned shift = (unsigned)((uptr)start % GRANULE_SIZE);
    uptr granule = (uptr)start - shift;
    const u8 *source = bitmap_find_bits(start);
    unsigned window = source ? *source : 0; /* the bits of two adjacent granules */

    while (count-- > 0) {
        granule += GRANULE_SIZE;
        if (granule % BITMAP_PAGE_SPAN == 0)
            source = bitmap_find_bits((const void *)granule);
        else if (source)
            source++;
        window |= source ? (unsigned)*source << GRANULE_SIZE : 0;
        *bits++ = (u8)(window >> shift);
        window >>= GRANULE_SIZE;
    }
}
