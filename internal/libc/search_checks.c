/* Checks the calls that search a string. A search that stops within the block is valid even if the
   string has no terminator, so libc then searches a terminated copy to find the stop index. */
#include "libc.h"

#include "../allocator/allocator.h"
#include "../base/base.h"

/* Only a string longer than this many characters gets an end hint. */
#define MIN_HINTED_LENGTH 1024

/* The ends of long strings, so that successive searches along one string do not each measure it.
   An entry is the address of a terminator, or of the end of a block that had none, and may be
   stale. Its bits are inverted, so that the leak scan does not follow it. */
static uptr string_end_hints[PORT_LARGE_TABLES ? 16 : 1];

DBG_INLINE uptr *get_end_hint(const void *text, size_t char_size, size_t accessible_length)
{
    uptr block_end = (uptr)string_locate_char(text, char_size, accessible_length);

    return &string_end_hints[(block_end >> 4 ^ block_end >> 16) % COUNT_OF(string_end_hints)];
}

/* Returns 1 if `text` has a terminator within `accessible_length`, or 0 if that is not certain. */
DBG_INLINE int is_string_terminated(const void *text, size_t char_size, size_t accessible_length)
{
    uptr *hint = get_end_hint(text, char_size, accessible_length);
    size_t index = string_count_chars(~ATOMIC_LOAD_ACQUIRE(*hint) - (uptr)text, char_size);

    if (index > accessible_length ||
        (index < accessible_length && !string_has_terminator_at(text, char_size, index))) {
        index = string_get_length(text, char_size, accessible_length);
        if (index > MIN_HINTED_LENGTH)
            ATOMIC_STORE_RELEASE(*hint, ~(uptr)string_locate_char(text, char_size, index));
    }
    return index < accessible_length;
}

/* Returns the result of `scan` on a terminated copy of the first `length` characters of `text`, or
   STRING_UNLIMITED if out of memory. Call it inside the runtime. */
LOCAL size_t scan_prefix_copy(const void *text, size_t char_size, size_t length,
                              search_scanner *scan, const void *key)
{
    void *copy = metadata_allocate((length + 1) * char_size);
    size_t stop_index;

    if (!copy)
        return STRING_UNLIMITED;
    stop_index = scan(memcpy(copy, text, length * char_size), key);
    metadata_free(copy, (length + 1) * char_size);
    return stop_index;
}

/* Returns the stop index in a `text` that may have no terminator. The copied prefix doubles, so the
   time is linear in the result. If no copy can be made, scans `text` itself. */
LOCAL DBG_NOINLINE size_t scan_unterminated_string(const void *text, size_t char_size,
                                                   size_t accessible_length, search_scanner *scan,
                                                   const void *key)
{
    struct thread *thread = runtime_enter();
    size_t stop_index = thread ? 0 : STRING_UNLIMITED;
    size_t length = 0;

    while (stop_index == length && length < accessible_length) {
        length += MIN_OF(accessible_length - length, length + STRING_LOOKAHEAD_SIZE);
        stop_index = scan_prefix_copy(text, char_size, length, scan, key);
    }
    if (thread)
        runtime_leave(thread);
    if (stop_index == STRING_UNLIMITED)
        return scan(text, key);
    if (stop_index < accessible_length && string_has_terminator_at(text, char_size, stop_index))
        ATOMIC_STORE_RELEASE(*get_end_hint(text, char_size, accessible_length), (uptr)0);
    return stop_index;
}

/* Implements search_check() for a wide, long, non-ASCII or unterminated `text` in the heap. */
LOCAL DBG_HOT int check_search_slow(const struct call *call, const void *text, size_t char_size,
                                    search_scanner *scan, const void *key, size_t *stop_index)
{
    size_t accessible_size = range_get_accessible_size(text);
    size_t accessible_length = string_count_chars(accessible_size, char_size);
    size_t index = accessible_size == RANGE_UNBOUNDED ||
                           is_string_terminated(text, char_size, accessible_length)
                       ? scan(text, key)
                       : scan_unterminated_string(text, char_size, accessible_length, scan, key);

    if (index >= accessible_length) {
        if (!string_check_overrun(call, text, char_size, accessible_length))
            return 0;
        index = scan(text, key);
    } else if (!ascii_covers_range(text, (index + 1) * char_size)) {
        uninit_scan_operand(call, text, (index + 1) * char_size, (index + 1) * char_size);
    }
    if (stop_index)
        *stop_index = index;
    return 1;
}

INTERNAL DBG_HOT int search_check(const struct call *call, const void *text, size_t char_size,
                                  search_scanner *scan, const void *key, size_t *stop_index)
{
    if (char_size == 1 ? !string_is_valid_fast_inline((const char *)text, STRING_UNLIMITED)
                       : range_get_accessible_size(text) != RANGE_UNBOUNDED || IS_UNINIT_MODE())
        return check_search_slow(call, text, char_size, scan, key, stop_index);
    if (stop_index)
        *stop_index = scan(text, key);
    return 1;
}

DBG_INLINE int search_check_with_key(const struct call *call, const void *text, size_t char_size,
                                     search_scanner *scan, const void *key, size_t *stop_index)
{
    return string_check_read(call, key, char_size) &&
           search_check(call, text, char_size, scan, key, stop_index);
}
