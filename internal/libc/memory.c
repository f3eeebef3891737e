/* Wrappers of the functions on ranges of bytes. The most frequent functions initialise their
   `struct call` only if a fast check is inconclusive. */
#include "libc.h"

#include "../../port/simd.h"

#ifdef DBGMALLOC_POSIX
#include <strings.h>
#endif

#if PORT_VECTORS

/* Moves `size` bytes, from one to two times the size of `type`, as two words that may overlap. Both
   loads precede both stores. */
#define MOVE_HEAD_AND_TAIL(type, destination, source, size)                                        \
    do {                                                                                           \
        type head = *(const type *)(source);                                                       \
        type tail = *(const type *)((uptr)(source) + (size) - sizeof(type));                       \
                                                                                                   \
        *(type *)(destination) = head;                                                             \
        *(type *)((uptr)(destination) + (size) - sizeof(type)) = tail;                             \
    } while (0)

/* Implements memmove for a `size` that is not 0, and avoids the call to libc up to 32 bytes. */
DBG_INLINE void *move_bytes(void *destination, const void *source, size_t size)
{
    if (size > 32)
        return memmove(destination, source, size);
    if (size >= 16)
        MOVE_HEAD_AND_TAIL(vector16, destination, source, size);
    else if (size >= 8)
        MOVE_HEAD_AND_TAIL(vector8, destination, source, size);
    else if (size >= 4)
        MOVE_HEAD_AND_TAIL(vector4, destination, source, size);
    else if (size >= 2)
        MOVE_HEAD_AND_TAIL(vector2, destination, source, size);
    else
        *(u8 *)destination = *(const u8 *)source;
    return destination;
}

#else
#define move_bytes memmove
#endif

/* Returns 1 if both ranges of a copy are valid and no write event is needed, or 0 if that is not
   certain. */
DBG_INLINE int can_copy_unchecked(const void *destination, const void *source, size_t size,
                                  enum copy_mode mode)
{
    if (UNLIKELY(hooks_are_enabled(EVENT_RANGE_WRITTEN)))
        return 0;
    if (mode == COPY_MAY_OVERLAP)
        return range_is_move_valid_fast(destination, source, size);
    return range_is_valid_fast(destination, size) && range_is_valid_fast(source, size);
}

/* Compares two short ranges. Returns where they lie: FAST_CHECK_FOREIGN if both are foreign, and
   libc must compare them; FAST_CHECK_IN_BLOCK if `*order` holds memcmp's result; or else
   FAST_CHECK_INCONCLUSIVE. */
DBG_INLINE enum fast_check_result compare_bytes_fast(const void *left, const void *right,
                                                     size_t size, int *order)
{
    enum fast_check_result left_result;
    enum fast_check_result right_result;

    if (UNLIKELY(size - 1 >= MAX_SHORT_SCAN_SIZE ||
                 !(left_result = range_is_valid_fast(left, size)) ||
                 !(right_result = range_is_valid_fast(right, size))))
        return FAST_CHECK_INCONCLUSIVE;
    if (left_result == FAST_CHECK_FOREIGN && right_result == FAST_CHECK_FOREIGN)
        return IS_UNINIT_MODE() ? FAST_CHECK_INCONCLUSIVE : FAST_CHECK_FOREIGN;
    return ascii_try_compare(
               (const u8 *)left, (const u8 *)right, size,
               left_result == FAST_CHECK_IN_SLAB && right_result == FAST_CHECK_IN_SLAB, order)
               ? FAST_CHECK_IN_BLOCK
               : FAST_CHECK_INCONCLUSIVE;
}

LOCAL DBG_HOT int compare_bytes_checked(const struct call *call, const void *left,
                                        const void *right, size_t size)
{
    int order;

    return memory_check_comparison(call, left, right, size, &order) ? order : FAILED_COMPARISON;
}

DEFINE_WRAPPER(DBG_HOTTEST void *dbgmalloc_memcpy(void *destination, const void *source,
                                                  size_t size))
{
    if (CALL_HAS_BOUND(memcpy) ||
        (size && UNLIKELY(!can_copy_unchecked(destination, source, size, COPY_DISJOINT) ||
                          memory_ranges_overlap(destination, size, source, size)))) {
        struct call call;

        CALL_BEGIN(call, memcpy, destination);
        CALL_BOUND(call, memcpy, destination, size);
        return memory_copy_checked(&call, destination, source, size, COPY_DISJOINT);
    }
    CALL_SKIP(memcpy);
    return size ? move_bytes(destination, source, size) : destination;
}

DEFINE_WRAPPER(DBG_HOTTEST void *dbgmalloc_memmove(void *destination, const void *source,
                                                   size_t size))
{
    if (CALL_HAS_BOUND(memmove) ||
        (size && UNLIKELY(!can_copy_unchecked(destination, source, size, COPY_MAY_OVERLAP)))) {
        struct call call;

        CALL_BEGIN(call, memmove, destination);
        CALL_BOUND(call, memmove, destination, size);
        return memory_copy_checked(&call, destination, source, size, COPY_MAY_OVERLAP);
    }
    CALL_SKIP(memmove);
    return size ? move_bytes(destination, source, size) : destination;
}

DEFINE_WRAPPER(DBG_HOT void *dbgmalloc_memset(void *destination, int value, size_t size))
{
    range_notify_setting(destination, size);
    if (UNLIKELY(CALL_HAS_BOUND(memset) || hooks_are_enabled(EVENT_RANGE_WRITTEN) ||
                 !range_is_valid_fast(destination, size))) {
        struct call call;

        CALL_BEGIN(call, memset, destination);
        CALL_BOUND(call, memset, destination, size);
        return memory_set_checked(&call, destination, value, size);
    }
    CALL_SKIP(memset);
    return memset(destination, value, size);
}

DEFINE_WRAPPER(DBG_HOTTEST int dbgmalloc_memcmp(const void *left, const void *right, size_t size))
{
    int order = 0;
    enum fast_check_result result = compare_bytes_fast(left, right, size, &order);

    if (UNLIKELY(result == FAST_CHECK_INCONCLUSIVE)) {
        struct call call;

        CALL_BEGIN(call, memcmp, left);
        return compare_bytes_checked(&call, left, right, size);
    }
    CALL_SKIP(memcmp);
    return result == FAST_CHECK_FOREIGN ? memcmp(left, right, size) : order;
}

DEFINE_WRAPPER(DBG_HOT void *dbgmalloc_memchr(const void *start, int value, size_t size))
{
    struct call call;

    CALL_BEGIN(call, memchr, start);
    return memory_find_checked(&call, start, size, 1, (u8)value);
}

#ifdef DBGMALLOC_POSIX

DEFINE_WRAPPER(void *dbgmalloc_memccpy(void *destination, const void *source, int value,
                                       size_t size))
{
    struct call call;
    const u8 *match;
    size_t copied_size;

    CALL_BEGIN(call, memccpy, destination);
    match = (const u8 *)memory_find_checked(&call, source, size, 1, (u8)value);
    if (match == NULL && size > range_get_accessible_size(source))
        return NULL;
    copied_size = match != NULL ? (size_t)(match - (const u8 *)source) + 1 : size;
    memory_copy_checked(&call, destination, source, copied_size, COPY_DISJOINT);
    return match != NULL ? (u8 *)destination + copied_size : NULL;
}

DEFINE_WRAPPER(int dbgmalloc_bcmp(const void *left, const void *right, size_t size))
{
    struct call call;

    CALL_BEGIN(call, bcmp, left);
    return compare_bytes_checked(&call, left, right, size);
}

DEFINE_WRAPPER(void dbgmalloc_bcopy(const void *source, void *destination, size_t size))
{
    struct call call;

    CALL_BEGIN(call, bcopy, source);
    memory_copy_checked(&call, destination, source, size, COPY_MAY_OVERLAP);
}

DEFINE_WRAPPER(void dbgmalloc_bzero(void *destination, size_t size))
{
    struct call call;

    CALL_BEGIN(call, bzero, destination);
    memory_set_checked(&call, destination, 0, size);
}

#endif

#if defined DBGMALLOC_LINUX || defined DBGMALLOC_HAS_MEMSET_EXPLICIT

/* Like memory_set_checked(), but not even a whole-program optimiser may remove the stores. */
LOCAL void *set_bytes_explicit(const struct call *call, void *destination, int value, size_t size)
{
    void *volatile opaque_destination = destination;

    memory_set_checked(call, opaque_destination, value, size);
    COMPILER_BARRIER();
    return destination;
}

#endif

#ifdef DBGMALLOC_HAS_MEMSET_EXPLICIT

DEFINE_WRAPPER(void *dbgmalloc_memset_explicit(void *destination, int value, size_t size))
{
    struct call call;

    CALL_BEGIN(call, memset_explicit, destination);
    CALL_BOUND(call, memset_explicit, destination, size);
    return set_bytes_explicit(&call, destination, value, size);
}

#endif

#ifdef DBGMALLOC_LINUX

DEFINE_WRAPPER(void dbgmalloc_explicit_bzero(void *destination, size_t size))
{
    struct call call;

    CALL_BEGIN(call, explicit_bzero, destination);
    CALL_BOUND(call, explicit_bzero, destination, size);
    set_bytes_explicit(&call, destination, 0, size);
}

DEFINE_WRAPPER(void *dbgmalloc_mempcpy(void *destination, const void *source, size_t size))
{
    struct call call;

    CALL_BEGIN(call, mempcpy, destination);
    CALL_BOUND(call, mempcpy, destination, size);
    return (u8 *)memory_copy_checked(&call, destination, source, size, COPY_DISJOINT) + size;
}

DEFINE_WRAPPER(void *dbgmalloc_memrchr(const void *start, int value, size_t size))
{
    struct call call;
    u8 *match;
    size_t skipped_size;

    CALL_BEGIN(call, memrchr, start);
    if (!range_check(&call, start, size, RANGE_READ))
        return NULL;
    match = (u8 *)memrchr(start, value, size);
    skipped_size = match != NULL ? (size_t)(match - (const u8 *)start) : 0;
    uninit_scan_operand(&call, (const u8 *)start + skipped_size, size - skipped_size,
                        size - skipped_size);
    return match;
}

DEFINE_WRAPPER(void *dbgmalloc_memmem(const void *start, size_t size, const void *needle,
                                      size_t needle_size))
{
    struct call call;
    u8 *match;
    size_t significant_size;

    CALL_BEGIN(call, memmem, start);
    if (!range_check(&call, start, size, RANGE_READ) ||
        !range_check(&call, needle, needle_size, RANGE_READ))
        return NULL;
    match = (u8 *)memmem(start, size, needle, needle_size);
    significant_size = match != NULL ? (size_t)(match - (const u8 *)start) + needle_size : size;
    uninit_scan_operand(&call, start, significant_size, significant_size);
    return match;
}

#endif
