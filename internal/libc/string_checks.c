/* Checks the calls that measure, copy and compare narrow and wide strings. */
#include "libc.h"

#include "../base/base.h"

#ifdef DBGMALLOC_POSIX
#include <wchar.h>
#endif

/* The search for the first difference starts with steps of this many characters. */
#define FIRST_MISMATCH_STEP 1024

DBG_INLINE size_t string_count_chars(size_t size, size_t char_size)
{
    DBG_ASSERT(char_size == 1 || char_size == sizeof(wchar_t));
    return char_size == 1 ? size : size / sizeof(wchar_t);
}

DBG_INLINE const u8 *string_locate_char(const void *text, size_t char_size, size_t index)
{
    return (const u8 *)text + index * char_size;
}

DBG_INLINE int string_has_terminator_at(const void *text, size_t char_size, size_t index)
{
    return char_size == 1 ? ((const char *)text)[index] == 0 : ((const wchar_t *)text)[index] == 0;
}

INTERNAL DBG_HOT size_t string_get_length(const void *text, size_t char_size, size_t limit)
{
#ifdef DBGMALLOC_POSIX
    /* Some versions of strnlen fail if `text + limit` wraps around. */
    if (limit > string_count_chars(DBG_SIZE_MAX / 2, char_size))
        return char_size == 1 ? strlen((const char *)text) : wcslen((const wchar_t *)text);
    limit &= DBG_SIZE_MAX / 2; /* no effect, but GCC at -O0 would warn about the bound */
    return char_size == 1 ? strnlen((const char *)text, limit)
                          : wcsnlen((const wchar_t *)text, limit);
#else
    size_t length = 0;

    while (length < limit && !string_has_terminator_at(text, char_size, length))
        length++;
    return length;
#endif
}

DBG_INLINE size_t string_get_length_fast(const char *text, size_t limit, size_t accessible_size)
{
    size_t length = ascii_get_prefix_length(text, MIN_OF(accessible_size, limit));

    return length == limit || (length < accessible_size && text[length] == '\0') ? length
                                                                                 : STRING_UNLIMITED;
}

#if PORT_RAM_SHADOW
INTERNAL size_t string_get_length_by_shadow(const char *text, size_t limit)
{
    const signed char *cursor = (const signed char *)text;
    uptr end = (uptr)text + limit;
    size_t length;

    while ((uptr)cursor != end && *cursor > 0)
        cursor++;
    length = (uptr)cursor - (uptr)text;
    if (length < limit && *cursor)
        return STRING_UNLIMITED;
    return range_is_initialised_fast(text, length + (length < limit)) ? length : STRING_UNLIMITED;
}
#endif

DBG_INLINE int string_is_valid_fast_inline(const char *text, size_t limit)
{
    size_t accessible_size;

    if (string_get_length_by_shadow(text, limit) != STRING_UNLIMITED)
        return 1;
    accessible_size = range_get_accessible_size(text);
    if (accessible_size == RANGE_UNBOUNDED)
        return !IS_UNINIT_MODE();
    return string_get_length_fast(text, limit, MIN_OF(accessible_size, STRING_LOOKAHEAD_SIZE)) !=
           STRING_UNLIMITED;
}

INTERNAL DBG_HOT int string_is_valid_fast(const char *text, size_t limit)
{
    return string_is_valid_fast_inline(text, limit);
}

/* Uninitialised bytes are the most common cause, since the fill pattern has no terminator. */
INTERNAL DBG_NOINLINE int string_check_overrun(const struct call *call, const void *text,
                                               size_t char_size, size_t accessible_length)
{
    size_t accessible_size = accessible_length * char_size;

    uninit_scan_operand(call, text, accessible_size, accessible_size);
    return range_check_string(call, text, accessible_size + char_size);
}

/* Implements string_check_prefix() for a wide, non-ASCII or unterminated `text` in the heap. */
LOCAL DBG_HOT int check_prefix_slow(const struct call *call, const void *text, size_t char_size,
                                    size_t limit, size_t accessible_size, size_t *length)
{
    size_t accessible_length = MIN_OF(limit, string_count_chars(accessible_size, char_size));

    *length = string_get_length(text, char_size, accessible_length);
    if (*length == accessible_length && accessible_length < limit) {
        if (!string_check_overrun(call, text, char_size, accessible_length))
            return 0;
        *length = string_get_length(text, char_size, limit);
    } else if (!ascii_covers_range(text, *length * char_size)) {
        uninit_scan_operand(call, text, *length * char_size, *length * char_size);
    }
    return 1;
}

INTERNAL DBG_HOT int string_check_prefix(const struct call *call, const void *text,
                                         size_t char_size, size_t limit, size_t *length)
{
    size_t local_length =
        /* NOLINTNEXTLINE(bugprone-branch-clone): the branches differ on bare metal */
        char_size == 1 ? string_get_length_by_shadow((const char *)text, limit) : STRING_UNLIMITED;
    size_t accessible_size;

    if (PORT_RAM_SHADOW && local_length != STRING_UNLIMITED) {
        if (length)
            *length = local_length;
        return 1;
    }
    accessible_size = range_get_accessible_size(text);
    if (accessible_size == RANGE_UNBOUNDED) {
        if (IS_UNINIT_MODE())
            return check_prefix_slow(call, text, char_size, limit, accessible_size,
                                     length ? length : &local_length);
        if (length)
            *length = string_get_length(text, char_size, limit);
        return 1;
    }
    if (!length)
        length = &local_length;
    *length = char_size == 1 ? string_get_length_fast((const char *)text, limit, accessible_size)
                             : STRING_UNLIMITED;
    return *length != STRING_UNLIMITED ||
           check_prefix_slow(call, text, char_size, limit, accessible_size, length);
}

DBG_INLINE int string_check_read(const struct call *call, const void *text, size_t char_size)
{
    return string_check_prefix(call, text, char_size, STRING_UNLIMITED, NULL);
}

DBG_INLINE size_t string_get_length_checked(const struct call *call, const void *text,
                                            size_t char_size, size_t limit)
{
    size_t length;

    string_check_prefix(call, text, char_size, limit, &length);
    return length;
}

/* The extent of a copy, in characters. */
struct string_copy {
    size_t offset;         /* in the destination, of the first copied character */
    size_t copied_length;  /* without the terminator */
    size_t source_limit;   /* the terminator is read only if `copied_length` is below this limit */
    size_t written_length; /* the copied characters, and the zeros that follow them */
};

/* Checks the destination of `copy`, and performs the copy. `source` has already been checked.
   Returns the end of the copied characters. */
LOCAL DBG_HOT void *perform_string_copy(const struct call *call, void *destination,
                                        const void *source, size_t char_size,
                                        const struct string_copy *copy)
{
    u8 *start = (u8 *)destination + copy->offset * char_size;
    size_t copied_size = copy->copied_length * char_size;
    size_t written_size = multiply_saturating(copy->written_length, char_size);
    size_t read_size = copied_size + (copy->copied_length < copy->source_limit ? char_size : 0);

    DBG_ASSERT(copy->copied_length <= copy->written_length);
    if (!check_destination(call, start, written_size) ||
        !memory_check_no_overlap(call, destination, copy->offset * char_size + written_size, source,
                                 read_size))
        return start;
    memmove(start, source, copied_size);
    if (written_size == copied_size + 1)
        start[copied_size] = 0;
    else
        memset(start + copied_size, 0, written_size - copied_size);
    range_notify_written(start, written_size);
    return start + copied_size;
}

DBG_INLINE void *string_copy_checked(const struct call *call, void *destination, const void *source,
                                     size_t char_size)
{
    struct string_copy copy = {0, 0, STRING_UNLIMITED, 0};

    if (!string_check_prefix(call, source, char_size, STRING_UNLIMITED, &copy.copied_length))
        return destination;
    copy.written_length = copy.copied_length + 1;
    return perform_string_copy(call, destination, source, char_size, &copy);
}

INTERNAL void *string_copy_padded_checked(const struct call *call, void *destination,
                                          const void *source, size_t char_size, size_t count)
{
    struct string_copy copy = {0, 0, 0, 0};

    if (!string_check_prefix(call, source, char_size, count, &copy.copied_length))
        return destination;
    copy.source_limit = copy.written_length = count;
    return perform_string_copy(call, destination, source, char_size, &copy);
}

INTERNAL void *string_append_checked(const struct call *call, void *destination, const void *source,
                                     size_t char_size, size_t limit)
{
    struct string_copy copy;

    if (!string_check_prefix(call, destination, char_size, STRING_UNLIMITED, &copy.offset) ||
        !string_check_prefix(call, source, char_size, limit, &copy.copied_length))
        return destination;
    copy.source_limit = limit;
    copy.written_length = copy.copied_length + 1;
    return perform_string_copy(call, destination, source, char_size, &copy);
}

/* Copies as much of `source` as fits in `capacity`, and a terminator, to index `offset` of
   `destination`. Returns `offset` plus the length of `source`, or 0 if `source` is unreadable. */
LOCAL size_t copy_string_truncating(const struct call *call, void *destination, size_t offset,
                                    const void *source, size_t char_size, size_t capacity)
{
    struct string_copy copy = {0, 0, STRING_UNLIMITED, 0};
    size_t length;

    if (!object_check_capacity(call, capacity, char_size) ||
        !string_check_prefix(call, source, char_size, STRING_UNLIMITED, &length))
        return 0;
    if (offset < capacity) {
        copy.offset = offset;
        copy.copied_length = MIN_OF(length, capacity - offset - 1);
        copy.written_length = copy.copied_length + 1;
        perform_string_copy(call, destination, source, char_size, &copy);
    }
    return offset + length;
}

INTERNAL size_t string_copy_truncating_checked(const struct call *call, void *destination,
                                               const void *source, size_t char_size,
                                               size_t capacity)
{
    return copy_string_truncating(call, destination, 0, source, char_size, capacity);
}

INTERNAL size_t string_append_truncating_checked(const struct call *call, void *destination,
                                                 const void *source, size_t char_size,
                                                 size_t capacity)
{
    size_t length = 0;

    if (capacity > 0 && !string_check_prefix(call, destination, char_size, capacity, &length))
        return 0;
    return copy_string_truncating(call, destination, length, source, char_size, capacity);
}

INTERNAL size_t string_transform_checked(const struct call *call, void *destination,
                                         const void *source, size_t char_size, size_t capacity,
                                         string_transformer *transform)
{
    size_t source_length;
    size_t result_length;
    size_t written_size;

    if (!string_check_prefix(call, source, char_size, STRING_UNLIMITED, &source_length))
        return 0;
    if (capacity == 0 || range_get_accessible_size(destination) == RANGE_UNBOUNDED)
        return transform(destination, source, capacity);
    result_length = transform(NULL, source, 0);
    capacity = MIN_OF(result_length + 1, capacity);
    written_size = multiply_saturating(capacity, char_size);
    if (range_check(call, destination, written_size, RANGE_WRITE) &&
        memory_check_no_overlap(call, destination, written_size, source,
                                (source_length + 1) * char_size)) {
        transform(destination, source, capacity);
        range_notify_written(destination, written_size);
    }
    return result_length;
}

/* Returns the index of the first difference between two strings that differ within `limit`. */
DBG_INLINE size_t find_string_mismatch(const void *left, const void *right, size_t limit,
                                       const struct string_comparator *comparator)
{
    size_t char_size = comparator->char_size;
    size_t index = 0;
    size_t step;

    for (step = FIRST_MISMATCH_STEP; step > 0; step /= 4)
        while (limit - index >= step &&
               comparator->compare(string_locate_char(left, char_size, index),
                                   string_locate_char(right, char_size, index), step) == 0)
            index += step;
    return index;
}

INTERNAL DBG_HOT int string_compare_checked(const struct call *call, const void *left,
                                            const void *right, size_t limit,
                                            const struct string_comparator *comparator)
{
    size_t char_size = comparator->char_size;
    size_t left_size = range_get_accessible_size(left);
    size_t right_size = range_get_accessible_size(right);
    const void *bounding_operand = left_size <= right_size ? left : right;
    size_t accessible_length =
        MIN_OF(limit, string_count_chars(MIN_OF(left_size, right_size), char_size));
    size_t limit_size = multiply_saturating(limit, char_size);
    int order = comparator->compare(left, right, accessible_length);
    size_t stop_index;

    if (left_size == RANGE_UNBOUNDED && right_size == RANGE_UNBOUNDED && !IS_UNINIT_MODE())
        return order;
    stop_index = order ? find_string_mismatch(left, right, accessible_length, comparator)
                       : string_get_length(left, char_size, accessible_length);
    if (stop_index == accessible_length && accessible_length < limit)
        return string_check_overrun(call, bounding_operand, char_size, accessible_length)
                   ? comparator->compare(left, right, limit)
                   : FAILED_COMPARISON;
    if (order && !string_has_terminator_at(left, char_size, stop_index) &&
        !string_has_terminator_at(right, char_size, stop_index))
        limit_size = uninit_limit_lookahead(left, right, (stop_index + 1) * char_size, limit_size);
    uninit_scan_operand(call, bounding_operand, (stop_index + 1) * char_size, limit_size);
    if (order)
        uninit_scan_operand(call, bounding_operand == left ? right : left,
                            (stop_index + 1) * char_size, limit_size);
    return order;
}
