/* Finds zero and non-ASCII bytes: with SSE2 in short ranges, and with AVX2 in long ranges. Other
   processors scan short ranges bytewise, and give up on long ranges. */
#include "libc.h"

#include "../../port/simd.h"

#define FIRST_NON_ASCII 0x80

#if PORT_VECTORS && defined __SSE2__
#define HAS_SSE2_SCAN 1
#define SSE2_SIZE 16
#define MIN_PAGE_SIZE 4096

typedef char sse2_bytes __attribute__((__vector_size__(16), __aligned__(1), __may_alias__));

/* Returns whether `size` bytes from `start` lie in one page, and so are readable if `*start` is. */
DBG_INLINE int is_within_one_page(const u8 *start, size_t size)
{
    return (uptr)start % MIN_PAGE_SIZE <= MIN_PAGE_SIZE - size;
}

/* Returns a mask in which bit i is set if `start[i]` is not ASCII, or equals `stop_byte`. */
DBG_INLINE u32 get_stop_mask(const u8 *start, u8 stop_byte)
{
    sse2_bytes bytes = *(const sse2_bytes *)(const void *)start;

    return (u32)__builtin_ia32_pmovmskb128(bytes | (sse2_bytes)(bytes == (char)stop_byte));
}

/* Returns a mask in which bit i is set if `left[i]` is not ASCII, or differs from `right[i]`. */
DBG_INLINE u32 get_mismatch_mask(const u8 *left, const u8 *right)
{
    sse2_bytes bytes = *(const sse2_bytes *)(const void *)left;
    sse2_bytes equal = (sse2_bytes)(bytes == *(const sse2_bytes *)(const void *)right);

    __asm__("" : "+x"(equal), "+x"(bytes)); /* as KEEP_IN_REGISTER, for vector registers */
    return (u32)__builtin_ia32_pmovmskb128(equal & ~bytes) ^ 0xffff;
}

/* Returns the index of the lowest set bit of `mask`, or SSE2_SIZE if `mask` is 0. */
DBG_INLINE size_t find_first_stop(u32 mask)
{
    return (unsigned)__builtin_ctz(mask | 1U << SSE2_SIZE);
}
#else
#define HAS_SSE2_SCAN 0
#endif

#if PORT_VECTORS && defined __x86_64__
#define AVX2_STRIDE 64 /* two vectors */
#define USES_AVX2_SCAN(size) ((size) > AVX2_STRIDE && HAS_WIDE_VECTORS())

typedef char avx2_bytes __attribute__((__vector_size__(32), __aligned__(1), __may_alias__));
typedef signed char avx2_signed_bytes __attribute__((__vector_size__(32)));

#define AVX2_LOAD(address) (*(const avx2_bytes *)(const void *)(address))
#define AVX2_OR_STRIDE(address) (AVX2_LOAD(address) | AVX2_LOAD((address) + 32))
#define AVX2_SIGN_MASK(bytes) ((size_t)(u32)__builtin_ia32_pmovmskb256(bytes))

/* Has all bits set in each byte whose value at `address` is from 1 to 127. */
#define AVX2_IS_TEXT(address) ((avx2_bytes)((avx2_signed_bytes)AVX2_LOAD(address) > 0))

/* Has a bit set for each zero or non-ASCII byte in the stride at `address`. */
#define AVX2_STOP_MASK(address)                                                                    \
    (~(AVX2_SIGN_MASK(AVX2_IS_TEXT(address)) | AVX2_SIGN_MASK(AVX2_IS_TEXT((address) + 32)) << 32))

/* Implements ascii_get_prefix_length() for a `size` above AVX2_STRIDE. The loads are aligned, so
   they touch no page that strnlen() would not. */
LOCAL DBG_HOT WIDE_VECTORS size_t get_ascii_prefix_length_avx2(const u8 *start, size_t size)
{
    size_t misalignment = (uptr)start % AVX2_STRIDE;
    size_t mask = AVX2_STOP_MASK((const u8 *)((uptr)start - misalignment)) >> misalignment;
    size_t offset = 0;

    if (!mask) {
        for (offset = AVX2_STRIDE - misalignment; offset < size; offset += AVX2_STRIDE)
            if (AVX2_SIGN_MASK(AVX2_IS_TEXT(start + offset) & AVX2_IS_TEXT(start + offset + 32)) !=
                UINT_MAX)
                break;
        mask = offset < size ? AVX2_STOP_MASK(start + offset) : 1;
    }
    LEAVE_WIDE_VECTORS();
    return MIN_OF(offset + (size_t)__builtin_ctzl(mask), size);
}

/* Tests the first and the last stride, and then the aligned strides between them. */
DBG_INLINE WIDE_VECTORS int are_strides_ascii(const u8 *start, size_t size)
{
    const u8 *last_stride = start + size - AVX2_STRIDE;
    const u8 *cursor = start + AVX2_STRIDE - (uptr)start % AVX2_STRIDE;

    if (AVX2_SIGN_MASK(AVX2_OR_STRIDE(start) | AVX2_OR_STRIDE(last_stride)))
        return 0;
    for (; last_stride - cursor > AVX2_STRIDE; cursor += 2 * AVX2_STRIDE)
        if (AVX2_SIGN_MASK(AVX2_OR_STRIDE(cursor) | AVX2_OR_STRIDE(cursor + AVX2_STRIDE)))
            return 0;
    return cursor >= last_stride || !AVX2_SIGN_MASK(AVX2_OR_STRIDE(cursor));
}

/* Implements ascii_covers_range() for a `size` above AVX2_STRIDE. */
LOCAL DBG_HOT WIDE_VECTORS int is_ascii_avx2(const u8 *start, size_t size)
{
    int is_ascii = are_strides_ascii(start, size);

    LEAVE_WIDE_VECTORS();
    return is_ascii;
}
#else
#define USES_AVX2_SCAN(size) 0
#define get_ascii_prefix_length_avx2(start, size) 0
#define is_ascii_avx2(start, size) 0
#endif

/* Returns how many bytes at `start` precede the first that is not ASCII or equals `stop_byte`. The
   result is at most `size`, and at most MAX_SHORT_SCAN_SIZE. */
DBG_INLINE size_t scan_short_prefix(const u8 *start, size_t size, u8 stop_byte)
{
    size_t offset = 0;

    size = MIN_OF(size, MAX_SHORT_SCAN_SIZE);
#if HAS_SSE2_SCAN
    if (LIKELY(size > 0 && is_within_one_page(start, MAX_SHORT_SCAN_SIZE))) {
        u32 mask;

        while ((mask = get_stop_mask(start + offset, stop_byte)) == 0 && offset + SSE2_SIZE < size)
            offset += SSE2_SIZE;
        return MIN_OF(offset + find_first_stop(mask), size);
    }
#endif
    while (offset < size && start[offset] < FIRST_NON_ASCII && start[offset] != stop_byte)
        offset++;
    return offset;
}

DBG_INLINE size_t ascii_get_prefix_length(const char *text, size_t size)
{
    return USES_AVX2_SCAN(size) ? get_ascii_prefix_length_avx2((const u8 *)text, size)
                                : scan_short_prefix((const u8 *)text, size, '\0');
}

DBG_INLINE int ascii_covers_short_range(const void *start, size_t size)
{
    const u8 *bytes = (const u8 *)start;

#if HAS_SSE2_SCAN
    if (LIKELY(size - 1 < SSE2_SIZE && is_within_one_page(bytes, SSE2_SIZE)))
        return find_first_stop(get_stop_mask(bytes, FIRST_NON_ASCII)) >= size;
#endif
    return size <= MAX_SHORT_SCAN_SIZE && scan_short_prefix(bytes, size, FIRST_NON_ASCII) == size;
}

DBG_INLINE int ascii_covers_range(const void *start, size_t size)
{
    return USES_AVX2_SCAN(size) ? is_ascii_avx2((const u8 *)start, size)
                                : ascii_covers_short_range(start, size);
}

DBG_INLINE int ascii_try_compare(const u8 *left, const u8 *right, size_t size, int is_padded,
                                 int *order)
{
#if HAS_SSE2_SCAN
    size_t offset = 0;
    u32 mask;

    if (!is_padded && UNLIKELY(!is_within_one_page(left, size + SSE2_SIZE) ||
                               !is_within_one_page(right, size + SSE2_SIZE)))
        return 0;
    *order = 0;
    while ((mask = get_mismatch_mask(left + offset, right + offset)) == 0) {
        if ((offset += SSE2_SIZE) >= size)
            return 1;
    }
    offset += find_lowest_bit(mask);
    if (offset >= size)
        return 1;
    *order = left[offset] - right[offset];
    return (left[offset] | right[offset]) < FIRST_NON_ASCII;
#else
    (void)is_padded;
    *order = memcmp(left, right, size);
    return ascii_covers_short_range(left, size) && ascii_covers_short_range(right, size);
#endif
}
