/*
 * Finds the free slots of the malloc that musl has from 1.2.1.
 *
 * A group is a 16-byte header and up to 32 slots of one size. Its header points to its descriptor,
 * which points back. The descriptors are in pages of their own, each of which records their number.
 */
#include "scan.h"

#ifndef __GLIBC__

#define SLOT_UNIT ((uptr)16)

/* The last 4 bytes of a slot are the header of the next slot. */
#define SLOT_HEADER_SIZE 4

struct musl_group_descriptor {
    uptr links[2];
    uptr group;
    u32 available_mask;
    u32 freed_mask;
    uptr bits; /* last slot index: 5, freeable: 1, size class: 6, mapped pages: the others */
};

struct musl_descriptor_page {
    u32 secret[2];
    uptr next_page;
    int descriptor_count;
    struct musl_group_descriptor descriptors[1];
};

#define DESCRIPTORS_OFFSET offsetof(struct musl_descriptor_page, descriptors)
#define DESCRIPTORS_PER_PAGE                                                                       \
    ((PORT_MIN_PAGE_SIZE - DESCRIPTORS_OFFSET) / sizeof(struct musl_group_descriptor))

/* The slot size of each size class, in multiples of SLOT_UNIT. */
static const u16 musl_slot_unit_counts[] = {
    1,   2,   3,   4,    5,    6,    7,    8,    9,    10,   12,   15,   18,   20,   25,   31,
    36,  42,  50,  63,   72,   84,   102,  127,  146,  170,  204,  255,  292,  340,  409,  511,
    584, 682, 818, 1023, 1169, 1364, 1637, 2047, 2340, 2730, 3276, 4095, 4680, 5460, 6552, 8191};

LOCAL void exclude_free_slots(struct port_scan *scan, uptr descriptor_address,
                              const struct musl_group_descriptor *descriptor)
{
    u32 free_mask = descriptor->available_mask | descriptor->freed_mask;
    uptr last_index = descriptor->bits & 31;
    uptr size_class = descriptor->bits >> 6 & 63;
    uptr mapped_size = (descriptor->bits >> 12) * PORT_MIN_PAGE_SIZE;
    uptr slot = descriptor->group + SLOT_UNIT;
    uptr back_pointer;
    uptr slot_size;

    if (size_class >= COUNT_OF(musl_slot_unit_counts) || free_mask >> last_index > 1 ||
        !safe_read_words(scan, descriptor->group, &back_pointer, 1) ||
        back_pointer != descriptor_address)
        return;
    slot_size = mapped_size && !last_index ? mapped_size - SLOT_UNIT
                                           : SLOT_UNIT * musl_slot_unit_counts[size_class];
    for (; free_mask; free_mask >>= 1, slot += slot_size)
        if (free_mask & 1)
            exclude_root_range(scan, slot, slot + slot_size - SLOT_HEADER_SIZE);
}

/* A port_word_visitor that looks for pages of descriptors. `scan` is the port_scan. */
LOCAL void match_descriptor_pages(void *scan, uptr address, const uptr *words, size_t word_count)
{
    uptr page = ROUND_UP(address, PORT_MIN_PAGE_SIZE);

    for (; page + PORT_MIN_PAGE_SIZE <= address + word_count * sizeof(uptr);
         page += PORT_MIN_PAGE_SIZE) {
        const u8 *copy = (const u8 *)words + (page - address);
        struct musl_descriptor_page header;
        size_t i;

        memcpy(&header, copy, sizeof header);
        if (header.descriptor_count != DESCRIPTORS_PER_PAGE)
            continue;
        for (i = 0; i < DESCRIPTORS_PER_PAGE; i++) {
            size_t offset = DESCRIPTORS_OFFSET + i * sizeof header.descriptors;

            memcpy(header.descriptors, copy + offset, sizeof header.descriptors);
            exclude_free_slots(scan, page + offset, header.descriptors);
        }
    }
}

/* Skips huge mappings, such as the shadow, which cannot be full of descriptors. */
LOCAL void search_mapping_for_descriptors(const struct listed_mapping *mapping, void *scan)
{
    struct read_request request;

    request.visit_words = match_descriptor_pages;
    request.context = scan;
    request.skips_runtime_memory = 1;
    if (mapping->may_hold_pointers && mapping->end - mapping->start < ((uptr)1 << 30))
        safe_read_range(scan, &request, mapping->start, mapping->end);
}

/* The order of the bit fields is known only for little-endian processors. */
INTERNAL void exclude_libc_free_memory(struct port_scan *scan)
{
    static const u16 one = 1;

    if (*(const u8 *)&one)
        procfs_for_each_mapping(search_mapping_for_descriptors, scan);
}

#endif
