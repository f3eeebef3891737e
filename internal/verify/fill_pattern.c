/* Writes and tests fill patterns. With PORT_VECTORS, a few overlapping vector accesses cover a short
   range without a loop. */
#include "verify.h"
#include "../../port/simd.h"

/* Each pattern is stored for more than one period, so that a load can start at any phase. */
#if PORT_VECTORS
#define PATTERN(a, b, c, d, e, f, g, h)                                                            \
    a, b, c, d, e, f, g, h, a, b, c, d, e, f, g, h, a, b, c, d, e, f, g, h
#define PATTERN_SIZE 32
#else
#define PATTERN(a, b, c, d, e, f, g, h) a, b, c, d, e, f, g, h, a, b, c, d
#define PATTERN_SIZE 12
#endif

/* Only the bytes of FILL_UNINITIALISED satisfy (byte & 0x87) == 0x85, which makes a search for them
   fast, and none of its words is valid UTF-8. FILL_REDZONE, read as a chunk header, makes glibc's
   free() abort at once. */
static const union {
    u8 bytes[PATTERN_SIZE];
    u16 halves[4];
    aliasing_u32 words[2];
} fill_patterns[FILL_COUNT] = {{{PATTERN(0xc5, 0xf5, 0x8d, 0xe5, 0xd5, 0xfd, 0x9d, 0xdd)}},
                               {{PATTERN(0xdf, 0x8b, 0xb7, 0xe9, 0xe1, 0xa7, 0x93, 0xdb)}},
                               {{PATTERN(0xd3, 0x9b, 0x8e, 0xe7, 0xcb, 0xb6, 0xa9, 0xd7)}},
                               {{PATTERN(0xc7, 0x99, 0xb1, 0xeb, 0xc9, 0x87, 0xa3, 0xd1)}}};

#undef PATTERN

DBG_INLINE ALWAYS_INLINE const u8 *fill_get_pattern(enum fill fill, const void *address)
{
    return fill_patterns[fill].bytes + (uptr)address % FILL_PERIOD;
}

DBG_INLINE u8 fill_get_byte(enum fill fill, const void *address)
{
    return *fill_get_pattern(fill, address);
}

DBG_INLINE int fill_matches_rotated(enum fill fill, const u8 *address, size_t rotation)
{
    return *address == fill_get_byte(fill, (const void *)((uptr)address + rotation));
}

INTERNAL size_t fill_find_rotation(enum fill fill, const u8 *address)
{
    size_t rotation = 0;

    while (rotation < FILL_PERIOD && !fill_matches_rotated(fill, address, rotation))
        rotation++;
    return rotation;
}

#define FILL_WORDS(address) ((aliasing_u32 *)(uptr)(address))
#define FILL_WORD(fill, index) (fill_patterns[fill].words[(index) % 2])

/* Writes [cursor, end) in whole periods where it is aligned, and in bytes elsewhere. */
LOCAL DBG_HOT void fill_write_scalar(enum fill fill, u8 *cursor, const u8 *end)
{
    const u8 *pattern = fill_get_pattern(fill, NULL);
    const u8 *aligned_end = (const u8 *)ROUND_DOWN((uptr)end, FILL_PERIOD);
    u32 first = FILL_WORDS(pattern)[0];
    u32 second = FILL_WORDS(pattern)[1];

    while (cursor < end) {
        size_t phase = (uptr)cursor % FILL_PERIOD;

        if (phase || cursor == aligned_end) {
            *cursor++ = pattern[phase];
            continue;
        }
        do {
            FILL_WORDS(cursor)[0] = first;
            FILL_WORDS(cursor)[1] = second;
        } while ((cursor += FILL_PERIOD) != aligned_end);
    }
}

/* Tests [cursor, end) with the access widths of fill_write_scalar(). */
LOCAL DBG_HOT int fill_matches_scalar(enum fill fill, const u8 *cursor, const u8 *end)
{
    const u8 *pattern = fill_get_pattern(fill, NULL);
    const u8 *aligned_end = (const u8 *)ROUND_DOWN((uptr)end, FILL_PERIOD);
    u32 first = FILL_WORDS(pattern)[0];
    u32 second = FILL_WORDS(pattern)[1];

    while (cursor < end) {
        size_t phase = (uptr)cursor % FILL_PERIOD;

        if (phase || cursor == aligned_end) {
            if (*cursor++ != pattern[phase])
                return 0;
            continue;
        }
        do {
            if (FILL_WORDS(cursor)[0] != first || FILL_WORDS(cursor)[1] != second)
                return 0;
        } while ((cursor += FILL_PERIOD) != aligned_end);
    }
    return 1;
}

#if PORT_VECTORS

#define STORE_AT(type, address) (*(type *)(void *)(address))
#define LOAD_AT(type, address) (*(const type *)(const void *)(address))
#define LOAD_PATTERN(type, fill, address) LOAD_AT(type, fill_get_pattern(fill, address))

/* The hardware prefetcher stops at each page boundary. */
#define FILL_PREFETCH_DISTANCE 1024

/* The two loops below need more than 64 bytes, and are compiled once for each vector width. */
DBG_INLINE void fill_write_loop(enum fill fill, u8 *start, u8 *end)
{
    const vector32 zero = {0, 0, 0, 0};
    vector32 pattern = zero + LOAD_PATTERN(vector8, fill, NULL);
    u8 *cursor = start + 32 - (uptr)start % 32;

    STORE_AT(vector32, start) = zero + LOAD_PATTERN(vector8, fill, start);
    for (; cursor < end - 64; cursor += 64) {
        PREFETCH((void *)((uptr)cursor + FILL_PREFETCH_DISTANCE));
        STORE_AT(vector32, cursor) = STORE_AT(vector32, cursor + 32) = pattern;
    }
    pattern = zero + LOAD_PATTERN(vector8, fill, end);
    STORE_AT(vector32, end - 64) = STORE_AT(vector32, end - 32) = pattern;
}

DBG_INLINE int fill_matches_loop(enum fill fill, const u8 *start, const u8 *end)
{
    unsigned long word = LOAD_PATTERN(vector8, fill, NULL);
    vector32 mismatch = LOAD_AT(vector32, start) ^ LOAD_PATTERN(vector8, fill, start);
    const u8 *cursor = start + 32 - (uptr)start % 32;

    for (; cursor < end - 64; cursor += 64)
        mismatch |= (LOAD_AT(vector32, cursor) ^ word) | (LOAD_AT(vector32, cursor + 32) ^ word);
    word = LOAD_PATTERN(vector8, fill, end);
    mismatch |= (LOAD_AT(vector32, end - 64) ^ word) | (LOAD_AT(vector32, end - 32) ^ word);
    return !(mismatch[0] | mismatch[1] | mismatch[2] | mismatch[3]);
}

LOCAL DBG_HOTTEST WIDE_VECTORS void fill_write_wide(enum fill fill, u8 *start, u8 *end)
{
    fill_write_loop(fill, start, end);
    LEAVE_WIDE_VECTORS();
}

LOCAL DBG_HOT void fill_write_narrow(enum fill fill, u8 *start, u8 *end)
{
    fill_write_loop(fill, start, end);
}

LOCAL DBG_HOTTEST WIDE_VECTORS int fill_matches_wide(enum fill fill, const u8 *start, const u8 *end)
{
    int matches = fill_matches_loop(fill, start, end);

    LEAVE_WIDE_VECTORS();
    return matches;
}

LOCAL DBG_HOT int fill_matches_narrow(enum fill fill, const u8 *start, const u8 *end)
{
    return fill_matches_loop(fill, start, end);
}

DBG_INLINE void fill_write(enum fill fill, u8 *start, size_t size)
{
    u8 *end = start + size;

    if (size > 64) {
        if (HAS_WIDE_VECTORS())
            fill_write_wide(fill, start, end);
        else
            fill_write_narrow(fill, start, end);
    } else if (size >= 16) {
        vector16 head = LOAD_PATTERN(vector16, fill, start);
        vector16 tail = LOAD_PATTERN(vector16, fill, end);
        size_t step = size > 32 ? 16 : 0;

        STORE_AT(vector16, start) = head;
        STORE_AT(vector16, start + step) = head;
        STORE_AT(vector16, end - 16 - step) = tail;
        STORE_AT(vector16, end - 16) = tail;
    } else if (size >= 8) {
        STORE_AT(vector8, start) = LOAD_PATTERN(vector8, fill, start);
        STORE_AT(vector8, end - 8) = LOAD_PATTERN(vector8, fill, end);
    } else if (size) {
        fill_write_scalar(fill, start, end);
    }
}

DBG_INLINE int fill_matches(enum fill fill, const u8 *start, size_t size)
{
    const u8 *end = start + size;

    if (size > 64)
        return HAS_WIDE_VECTORS() ? fill_matches_wide(fill, start, end)
                                  : fill_matches_narrow(fill, start, end);
    if (size >= 16) {
        vector16 head = LOAD_PATTERN(vector16, fill, start);
        vector16 tail = LOAD_PATTERN(vector16, fill, end);
        size_t step = size > 32 ? 16 : 0;
        vector16 mismatch =
            (LOAD_AT(vector16, start) ^ head) | (LOAD_AT(vector16, start + step) ^ head) |
            (LOAD_AT(vector16, end - 16 - step) ^ tail) | (LOAD_AT(vector16, end - 16) ^ tail);

        return !(mismatch[0] | mismatch[1]);
    }
    if (LIKELY(size >= 8))
        return !((LOAD_AT(vector8, start) ^ LOAD_PATTERN(vector8, fill, start)) |
                 (LOAD_AT(vector8, end - 8) ^ LOAD_PATTERN(vector8, fill, end)));
    return fill_matches_scalar(fill, start, end);
}

/* A small slot is covered by three vectors at each end, and a pair of vectors at this distance from
   each end. The vectors overlap in all but the largest slot. */
DBG_INLINE size_t get_inner_pair_offset(size_t slot_size)
{
    size_t offset = MIN_OF(slot_size - 32, 48);

    KEEP_IN_REGISTER(offset);
    return offset;
}

DBG_INLINE void write_vector_pair(u8 *start, vector16 pattern)
{
    STORE_AT(vector16, start) = STORE_AT(vector16, start + 16) = pattern;
}

DBG_INLINE vector16 compare_vector_pair(const u8 *start, vector16 pattern)
{
    return (LOAD_AT(vector16, start) ^ pattern) | (LOAD_AT(vector16, start + 16) ^ pattern);
}

DBG_INLINE void fill_write_small_slot(enum fill fill, u8 *slot, size_t slot_size)
{
    vector16 pattern = LOAD_PATTERN(vector16, fill, NULL);
    size_t offset = get_inner_pair_offset(slot_size);
    u8 *end = slot + slot_size;

    write_vector_pair(slot, pattern);
    STORE_AT(vector16, slot + 32) = pattern;
    write_vector_pair(slot + offset, pattern);
    write_vector_pair(end - offset - 32, pattern);
    STORE_AT(vector16, end - 48) = pattern;
    write_vector_pair(end - 32, pattern);
}

DBG_INLINE int fill_matches_small_slot(enum fill fill, const u8 *slot, size_t slot_size)
{
    vector16 pattern = LOAD_PATTERN(vector16, fill, NULL);
    size_t offset = get_inner_pair_offset(slot_size);
    const u8 *end = slot + slot_size;
    vector16 mismatch =
        compare_vector_pair(slot, pattern) | (LOAD_AT(vector16, slot + 32) ^ pattern) |
        compare_vector_pair(slot + offset, pattern) |
        compare_vector_pair(end - offset - 32, pattern) | (LOAD_AT(vector16, end - 48) ^ pattern) |
        compare_vector_pair(end - 32, pattern);

    return !(mismatch[0] | mismatch[1]);
}

#undef STORE_AT
#undef LOAD_AT

#else

DBG_INLINE void fill_write(enum fill fill, u8 *start, size_t size)
{
    fill_write_scalar(fill, start, start + size);
}

DBG_INLINE int fill_matches(enum fill fill, const u8 *start, size_t size)
{
    return fill_matches_scalar(fill, start, start + size);
}

/* A small slot is a whole number of periods, and starts this many words into a period. */
#define SLOT_PHASE (PORT_PAGED ? 0 : PORT_REDZONE % FILL_PERIOD / 4)

DBG_INLINE ALWAYS_INLINE void fill_write_small_slot(enum fill fill, u8 *slot, size_t slot_size)
{
    aliasing_u32 *cursor = FILL_WORDS(slot);
    const aliasing_u32 *end = FILL_WORDS(slot + slot_size);
    u32 first = FILL_WORD(fill, SLOT_PHASE);
    u32 second = FILL_WORD(fill, SLOT_PHASE + 1);

    do {
        cursor[0] = first;
        cursor[1] = second;
        cursor += 2;
    } while (cursor != end);
}

DBG_INLINE ALWAYS_INLINE int fill_matches_small_slot(enum fill fill, const u8 *slot,
                                                     size_t slot_size)
{
    const aliasing_u32 *cursor = FILL_WORDS(slot);
    const aliasing_u32 *end = FILL_WORDS(slot + slot_size);
    u32 first = FILL_WORD(fill, SLOT_PHASE);
    u32 second = FILL_WORD(fill, SLOT_PHASE + 1);

    KEEP_IN_REGISTER(first);
    KEEP_IN_REGISTER(second);
    do {
        if (*cursor++ != first)
            return 0;
        KEEP_IN_REGISTER(cursor);
        if (*cursor++ != second)
            return 0;
    } while (cursor != end);
    return 1;
}

#endif

#if !PORT_PAGED

/* The layout of a small block is a constant, so its redzones are written and tested in words. The
   first three bytes of the right redzone cover any padding to a word. */
#define REDZONE_WORD_COUNT (PORT_REDZONE / 4)
#define CANARY_SIZE MIN_OF(PORT_REDZONE / 2, FILL_PERIOD)

/* The last word of a small block's slot, and the difference between adjacent words. */
#define LAST_REDZONE_WORD FILL_WORD(FILL_REDZONE, SLOT_PHASE + 1)
#define REDZONE_WORD_DIFFERENCE (FILL_WORD(FILL_REDZONE, 0) ^ FILL_WORD(FILL_REDZONE, 1))

#ifdef __ARM_FEATURE_UNALIGNED
#define COPY_PADDING(to, from) (*(vector4 *)(to) = *(const vector4 *)(from))
#define PADDING_MATCHES(left, right) (*(const vector4 *)(left) == *(const vector4 *)(right))
#else
#define COPY_PADDING(to, from) ((to)[0] = (from)[0], (to)[1] = (from)[1], (to)[2] = (from)[2])
#define PADDING_MATCHES(left, right)                                                               \
    ((left)[0] == (right)[0] && (left)[1] == (right)[1] && (left)[2] == (right)[2])
#endif

/* Returns word `index` of a small block's left redzone. */
DBG_INLINE ALWAYS_INLINE u32 get_left_redzone_word(size_t index)
{
#if CANARY_SIZE < 4
    union {
        u32 word;
        u16 halves[2];
    } mixed;

    mixed.halves[0] = fill_patterns[FILL_CANARY].halves[2 * SLOT_PHASE];
    mixed.halves[1] = fill_patterns[FILL_REDZONE].halves[2 * SLOT_PHASE + 1];
    (void)index;
    return mixed.word;
#else
    return FILL_WORD(index < CANARY_SIZE / 4 ? FILL_CANARY : FILL_REDZONE, SLOT_PHASE + index);
#endif
}

DBG_INLINE ALWAYS_INLINE void fill_write_small_redzones(const struct block *block)
{
    aliasing_u32 *left = FILL_WORDS(block->slot);
    aliasing_u32 *cursor = FILL_WORDS(SLOT_END(block));
    u8 *end = BLOCK_END(block);
    const u8 *pattern = fill_get_pattern(FILL_REDZONE, end);
    u32 word = LAST_REDZONE_WORD;
    size_t index;

    for (index = 0; index < REDZONE_WORD_COUNT; index++)
        left[index] = get_left_redzone_word(index);
    COPY_PADDING(end, pattern);
    do {
        *--cursor = word;
        word ^= REDZONE_WORD_DIFFERENCE;
    } while ((u8 *)cursor >= end + sizeof word);
}

DBG_INLINE int fill_matches_small_redzones(const struct block *block)
{
    const aliasing_u32 *left = FILL_WORDS(block->slot);
    const aliasing_u32 *cursor = FILL_WORDS(SLOT_END(block));
    const u8 *end = BLOCK_END(block);
    const u8 *pattern = fill_get_pattern(FILL_REDZONE, end);
    u32 word = LAST_REDZONE_WORD;
    size_t index;

    for (index = 0; index < REDZONE_WORD_COUNT; index++)
        if (left[index] != get_left_redzone_word(index))
            return 0;
    do {
        if (*--cursor != word)
            return 0;
        word ^= REDZONE_WORD_DIFFERENCE;
    } while ((const u8 *)cursor >= end + sizeof word);
    return PADDING_MATCHES(end, pattern);
}

#endif
