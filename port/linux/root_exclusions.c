/* Keeps the address ranges that are not roots, and scans around them. */
#include "scan.h"

#define MIN_EXCLUSION_CAPACITY 256

INTERNAL void free_root_exclusions(struct port_scan *scan)
{
    if (scan->exclusions)
        scan->callbacks->free_memory(scan->exclusions,
                                     scan->exclusion_capacity * sizeof *scan->exclusions);
}

INTERNAL void exclude_root_range(struct port_scan *scan, uptr start, uptr end)
{
    if (scan->exclusion_count == scan->exclusion_capacity) {
        size_t capacity = MAX_OF(2 * scan->exclusion_capacity, MIN_EXCLUSION_CAPACITY);
        struct excluded_range *ranges = scan->callbacks->allocate_memory(capacity * sizeof *ranges);

        if (!ranges)
            return;
        if (scan->exclusions)
            memcpy(ranges, scan->exclusions, scan->exclusion_count * sizeof *ranges);
        free_root_exclusions(scan);
        scan->exclusions = ranges;
        scan->exclusion_capacity = capacity;
    }
    scan->exclusions[scan->exclusion_count].start = start;
    scan->exclusions[scan->exclusion_count++].end = end;
}

/* Uses Shell sort, since qsort() may call malloc, whose lock a suspended thread may hold. */
INTERNAL void sort_root_exclusions(struct port_scan *scan)
{
    struct excluded_range *ranges = scan->exclusions;
    size_t gap = scan->exclusion_count;

    while (gap > 1) {
        size_t next_index;

        gap = gap / 3 | 1;
        for (next_index = gap; next_index < scan->exclusion_count; next_index++) {
            struct excluded_range range = ranges[next_index];
            size_t index = next_index;

            for (; index >= gap && range.start < ranges[index - gap].start; index -= gap)
                ranges[index] = ranges[index - gap];
            ranges[index] = range;
        }
    }
}

/* Returns the index of the first exclusion that ends after `address`. */
LOCAL size_t find_next_exclusion(const struct port_scan *scan, uptr address)
{
    size_t low = 0;
    size_t high = scan->exclusion_count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (scan->exclusions[middle].end > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* A port_word_visitor that passes on the words which are not excluded. `context` is the scan. */
LOCAL void visit_included_words(void *context, uptr address, const uptr *words, size_t word_count)
{
    const struct port_scan *scan = context;
    size_t index = find_next_exclusion(scan, address);
    uptr end = address + word_count * sizeof(uptr);
    uptr start = address;

    for (; start < end; index++) {
        int is_last = index == scan->exclusion_count;
        size_t skipped_count = (start - address) / sizeof(uptr);
        uptr part_end = is_last ? end : MIN_OF(end, scan->exclusions[index].start);

        if (start < part_end)
            scan->callbacks->visit_words(scan->context, start, &words[skipped_count],
                                         (part_end - start) / sizeof(uptr));
        start =
            is_last ? end : MAX_OF(start, ROUND_DOWN(scan->exclusions[index].end, sizeof(uptr)));
    }
}

/* Small exclusions are filtered out after the read, which saves two system calls for each. */
INTERNAL void scan_root_range(struct port_scan *scan, uptr start, uptr end)
{
    size_t index = find_next_exclusion(scan, start);
    struct read_request request;

    request.visit_words = visit_included_words;
    request.context = scan;
    request.skips_runtime_memory = 1;
    for (; index < scan->exclusion_count && scan->exclusions[index].start < end; index++) {
        const struct excluded_range *range = &scan->exclusions[index];

        if (range->end - range->start >= PORT_MAP_GRANULARITY) {
            safe_read_range(scan, &request, start, MAX_OF(start, range->start));
            start = MIN_OF(end, MAX_OF(start, range->end));
        }
    }
    safe_read_range(scan, &request, start, end);
}
