/* Checks the calls that access ranges of a given size: bounds, overlap and uninitialised bytes. */
#include "libc.h"

#include "../allocator/allocator.h"
#include "../report/report.h"

#ifdef DBGMALLOC_CHECKS_WIDE
#include <wchar.h>
#endif

/* The search for the first difference compares this many bytes at a time. */
#define LONG_COMPARE_STEP 1024
#define SHORT_COMPARE_STEP 32

DBG_INLINE size_t multiply_saturating(size_t count, size_t size)
{
    const size_t half_width_limit = (size_t)1 << (sizeof(size_t) * CHAR_BIT / 2);

    return (!PORT_COMPACT && (count | size) < half_width_limit) || size == 0 ||
                   count <= DBG_SIZE_MAX / size
               ? count * size
               : DBG_SIZE_MAX;
}

DBG_INLINE int memory_ranges_overlap(const void *left, size_t left_size, const void *right,
                                     size_t right_size)
{
    return left_size && right_size &&
           (uptr)left + left_size - 1 - (uptr)right < left_size + right_size - 1;
}

/* Reports the overlap [start, end). Returns 0 if it is suppressed. Only access mode reports an overlap
   outside the heap. */
LOCAL DBG_NOINLINE int report_overlap(const struct call *call, uptr start, uptr end)
{
    struct finding finding;
    struct block block;

    init_finding(&finding, KIND_OVERLAP, "%f source and destination overlap by %l, at %o of %b", 0);
    if (range_find_block((const void *)start, &block) == LOOKUP_BLOCK)
        finding.block = &block;
#if PORT_PAGED
    else if (hooks.variables)
        finding.message = "%f source and destination overlap by %l, at %a";
#endif
    else
        return 0;
    finding.address = (const u8 *)start;
    finding.length = end - start;
    return report_call_finding(call, &finding);
}

DBG_INLINE int memory_check_no_overlap(const struct call *call, const void *left, size_t left_size,
                                       const void *right, size_t right_size)
{
    return LIKELY(!memory_ranges_overlap(left, left_size, right, right_size)) ||
           !report_overlap(call, MAX_OF((uptr)left, (uptr)right),
                           MIN_OF((uptr)left + left_size, (uptr)right + right_size));
}

/* Identical ranges are allowed, since compilers use memcpy to assign a structure to itself. */
INTERNAL DBG_HOT void *memory_copy_checked(const struct call *call, void *destination,
                                           const void *source, size_t size, enum copy_mode mode)
{
    int is_initialised =
        range_is_initialised_fast(destination, size) && range_is_initialised_fast(source, size);

    if ((is_initialised || (range_check(call, source, size, RANGE_READ) &&
                            range_check(call, destination, size, RANGE_WRITE))) &&
        object_check_write(call, destination, size) &&
        (mode == COPY_MAY_OVERLAP || destination == source ||
         memory_check_no_overlap(call, destination, size, source, size))) {
        if (!is_initialised)
            range_notify_copying(destination, source, size);
#if PORT_UNINIT
        if (IS_UNINIT_MODE() && !is_initialised)
            hooks.uninit->track_copy(call, destination, source, size);
#endif
        memmove(destination, source, size);
    }
    return destination;
}

INTERNAL DBG_HOT void *memory_set_checked(const struct call *call, void *destination, int value,
                                          size_t size)
{
    if (range_is_initialised_fast(destination, size)) {
        if (object_check_write(call, destination, size))
            memset(destination, value, size);
    } else if (check_destination(call, destination, size)) {
        memset(destination, value, size);
        range_notify_written(destination, size);
    }
    return destination;
}

/* Returns `offset` advanced past whole steps in which `left` and `right` are equal. */
DBG_INLINE size_t skip_equal_bytes(const u8 *left, const u8 *right, size_t offset, size_t size,
                                   size_t step)
{
    while (size - offset >= step && memcmp(left + offset, right + offset, step) == 0)
        offset += step;
    return offset;
}

/* Returns the offset of the first difference between two unequal ranges. */
DBG_INLINE size_t find_byte_mismatch(const u8 *left, const u8 *right, size_t size)
{
    size_t offset;

    if (left[0] != right[0])
        return 0;
    offset = skip_equal_bytes(left, right, 0, size, LONG_COMPARE_STEP);
    offset = skip_equal_bytes(left, right, offset, size, SHORT_COMPARE_STEP);
    while (offset < size && left[offset] == right[offset])
        offset++;
    return offset;
}

INTERNAL DBG_HOT int memory_check_comparison(const struct call *call, const void *left,
                                             const void *right, size_t size, int *order)
{
    if (!range_check(call, left, size, RANGE_READ) || !range_check(call, right, size, RANGE_READ))
        return 0;
    *order = memcmp(left, right, size);
    if (*order) {
        size_t significant_size = find_byte_mismatch((const u8 *)left, (const u8 *)right, size) + 1;

        size = uninit_limit_lookahead(left, right, significant_size, size);
        uninit_scan_operand(call, left, significant_size, size);
        uninit_scan_operand(call, right, significant_size, size);
    } else if (!ascii_covers_range(left, size)) {
        /* The contents are equal, so it suffices to scan one operand that is in a block. */
        uninit_scan_operand(call, is_foreign_pointer(left) ? right : left, size, size);
    }
    return 1;
}

/* Calls memchr or wmemchr. */
DBG_INLINE void *find_char_unchecked(const void *start, size_t count, size_t char_size,
                                     wchar_t value)
{
#ifdef DBGMALLOC_CHECKS_WIDE
    if (char_size != 1)
        return (wmemchr)((const wchar_t *)start, value, count);
#endif
    (void)char_size;
    /* No object is larger, and GCC warns of a larger count. */
    return (memchr)(start, (int)value, PORT_PAGED ? MIN_OF(count, DBG_SIZE_MAX / 2) : count);
}

INTERNAL DBG_HOT void *memory_find_checked(const struct call *call, const void *start, size_t count,
                                           size_t char_size, wchar_t value)
{
    size_t accessible_size = range_get_accessible_size(start);
    size_t accessible_count = MIN_OF(count, string_count_chars(accessible_size, char_size));
    size_t skipped_size;
    void *match;

    if (accessible_size == RANGE_UNBOUNDED && !IS_UNINIT_MODE())
        return find_char_unchecked(start, count, char_size, value);
    match = find_char_unchecked(start, accessible_count, char_size, value);
    if (!match && accessible_count < count)
        return range_check_slow(call, start, multiply_saturating(count, char_size), RANGE_READ)
                   ? find_char_unchecked(start, count, char_size, value)
                   : NULL;
    skipped_size = match ? (uptr)match - (uptr)start : count * char_size;
    if (!ascii_covers_range(start, skipped_size))
        uninit_scan_operand(call, start, skipped_size, skipped_size);
    return match;
}

INTERNAL int memory_check_output(const struct call *call, const void *start, size_t size)
{
    if (!range_check(call, start, size, RANGE_READ))
        return 0;
    uninit_scan_output(call, start, size);
    return 1;
}

INTERNAL int memory_check_input(const struct call *call, void *start, size_t size)
{
    return check_destination(call, start, size);
}

INTERNAL void memory_record_input(void *start, size_t size)
{
    range_notify_written(start, size);
    uninit_scan_input(start, size);
}
