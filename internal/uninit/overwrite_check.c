/*
 * Decides whether uninstrumented code has overwritten a poisoned byte. A byte is intact if it holds
 * FILL_UNINITIALISED, or the snapshot of the poisoned store that wrote it.
 *
 * One in 256 overwritten bytes looks intact by chance. So once an origin is known to have
 * overwritten bytes, its poison counts only in runs that chance is unlikely to produce.
 */
#include "uninit.h"

#include "../../port/unwind.h"
#include "../verify/verify.h"

#if PORT_UNINIT

/* A check covers this many bytes, and starts WINDOW_LEAD bytes before the access. */
#define WINDOW_SIZE 16
#define WINDOW_LEAD 4

/* A run of CONVINCING_RUN_SIZE bytes counts always. One of 4 bytes counts until its origin has
   MAX_OVERWRITTEN_COUNT overwritten bytes, which bounds the probability of a chance match. */
#define CONVINCING_RUN_SIZE 7
#define MAX_OVERWRITTEN_COUNT 0x10000

/* Every call that has an argument replaces this value in `argument_bits[0]`. */
#define NO_CALL_SENTINEL 0x96

typedef signed char byte_vector
    __attribute__((__vector_size__(WINDOW_SIZE), __aligned__(1), __may_alias__));

#define VECTOR_AT(address) (*(const byte_vector *)(const void *)(address))

/* Snapshots. The compiler calls no hook after a store, so the next hook takes the snapshot. */

INTERNAL void overwrite_begin_poisoned_store(struct call_context *context)
{
    u8 *snapshot = SNAPSHOT_OF(~store_state.address);

    store_state.poisoned_address = store_state.address;
    store_state.poisoned_size = store_state.size;
    store_state.context = context;
    store_state.needs_snapshot = 1;
    context->argument_bits[0] = NO_CALL_SENTINEL;
    memset(snapshot, 0, store_state.size);
}

/* A value such as 0, -1 or a small count gets no snapshot, since uninstrumented code is likely to
   write that very value. Its poison lasts until the next call or poisoned store. */
INTERNAL DBG_NOINLINE void overwrite_sync_last_store(const struct call_context *context)
{
    const u8 *start = (const u8 *)~store_state.poisoned_address;
    const u8 *bits = BITS_OF(start);
    size_t i;

    if (!context || context != store_state.context || context->argument_bits[0] != NO_CALL_SENTINEL)
        store_state.poisoned_size = 0;
    for (i = 0; store_state.needs_snapshot && i < store_state.poisoned_size; i++) {
        if (bits[i] && start[i] >= (bits[i] == 0xff ? 0x80 : 2) && start[i] <= 0xfd) {
            memcpy(SNAPSHOT_OF(start), start, store_state.poisoned_size);
            store_state.poisoned_size = 0;
        }
    }
    store_state.needs_snapshot = 0;
}

/* Checks */

LOCAL int is_overwritten(const u8 *byte)
{
    const u8 *word = byte - (uptr)byte % 4;
    u8 fill = fill_get_byte(FILL_UNINITIALISED, byte);
    u8 bits = *BITS_OF(byte);

    if (!bits || bits == BITS_INACCESSIBLE || *byte == fill ||
        (uptr)byte - ~store_state.poisoned_address < store_state.poisoned_size)
        return 0;
    /* An argument on the stack has no snapshot, and may hold the other half of the pattern. */
    if (*(const vector4 *)(const void *)word ==
        *(const vector4 *)(const void *)fill_get_pattern(FILL_UNINITIALISED, word + 4))
        return 0;
    if (!(*ORIGIN_OF(byte) & ORIGIN_IS_STORED))
        return 1;
    if (*SNAPSHOT_OF(byte))
        return *byte != *SNAPSHOT_OF(byte);
    /* Without a snapshot, a copy of the fill is recognisable, and so is a store to a bit-field. */
    return bits == 0xff ? fill_find_rotation(FILL_UNINITIALISED, byte) == FILL_PERIOD
                        : bits < 0xf0 || (*byte ^ fill) & bits;
}

/* Unpoisons the overwritten bytes in the window around `start`, and in a run that continues past
   the window. Stays on the pages of the access, since stale poison can cover unmapped memory. */
LOCAL DBG_NOINLINE void unpoison_overwritten_bytes(const u8 *start, size_t size, origin_id origin)
{
    const u8 *byte = start - MIN_OF((uptr)start % PORT_MIN_PAGE_SIZE, WINDOW_LEAD);
    const u8 *page_end = (const u8 *)ROUND_UP((uptr)start + size, PORT_MIN_PAGE_SIZE);
    const u8 *end = start + WINDOW_SIZE - WINDOW_LEAD;
    struct origin_node *root = origin_get_root(origin);
    u32 count = 0;

    for (; byte < end && byte < page_end; byte++) {
        if (is_overwritten(byte)) {
            *BITS_OF(byte) = 0;
            count += *ORIGIN_OF(byte) == origin;
            end = MAX_OF(end, byte + 1 + WINDOW_LEAD);
        }
    }
    if (count && ATOMIC_LOAD_RELAXED(root->overwritten_count) < MAX_OVERWRITTEN_COUNT)
        __sync_fetch_and_add(&root->overwritten_count, count);
}

/* Returns whether the range has 4 poisoned bytes that count, or the centre of a convincing run.
   Only bytes from `root` count, since an adjacent variable is no evidence. */
LOCAL DBG_NOINLINE int has_convincing_run(const u8 *start, size_t size,
                                          const struct origin_node *root)
{
    size_t poisoned_count = 0, run_size = 0;
    size_t i;

    for (i = 0 - (size_t)CONVINCING_RUN_SIZE / 2; i != size + CONVINCING_RUN_SIZE / 2; i++) {
        uptr address = (uptr)start + i;
        int is_poisoned = *BITS_OF(address) && *BITS_OF(address) != BITS_INACCESSIBLE &&
                          origin_get_root(*ORIGIN_OF(address)) == root;

        poisoned_count += is_poisoned && i < size;
        run_size = is_poisoned ? run_size + 1 : 0;
        if (run_size == CONVINCING_RUN_SIZE)
            return 1;
    }
    return poisoned_count >= 4 &&
           ATOMIC_LOAD_RELAXED(root->overwritten_count) < MAX_OVERWRITTEN_COUNT;
}

/* Returns 1 if no poisoned byte in the readable `window` is overwritten, or 0 if that is not
   certain. */
DBG_INLINE int is_window_intact(const u8 *window, origin_id origin)
{
    byte_vector bits = VECTOR_AT(BITS_OF(window));
    byte_vector is_intact =
        (bits == 0) | (bits == (signed char)BITS_INACCESSIBLE) |
        (VECTOR_AT(window) == VECTOR_AT(fill_get_pattern(FILL_UNINITIALISED, window)));

    if (origin & ORIGIN_IS_STORED)
        is_intact |=
            (VECTOR_AT(window) == VECTOR_AT(SNAPSHOT_OF(window))) & (VECTOR_AT(window) != 0);
    return (((vector16)is_intact)[0] & ((vector16)is_intact)[1]) == DBG_SIZE_MAX;
}

INTERNAL DBG_HOT int overwrite_confirm_poison(const u8 *start, size_t size)
{
    const u8 *bits = BITS_OF(start);
    uptr word = *(const vector8 *)(const void *)bits | (uptr)1 << 63;
    origin_id origin = *ORIGIN_OF(start + MIN_OF(find_lowest_bit(word) / CHAR_BIT, size - 1));
    const u8 *window = start - WINDOW_LEAD;
    const struct origin_node *root = origin_get_root(origin);

    if ((uptr)window % PORT_MIN_PAGE_SIZE > PORT_MIN_PAGE_SIZE - WINDOW_SIZE ||
        !is_window_intact(window, origin))
        unpoison_overwritten_bytes(start, size, origin);
    return !ATOMIC_LOAD_RELAXED(root->overwritten_count) || has_convincing_run(start, size, root);
}

INTERNAL DBG_NOINLINE size_t overwrite_find_uninit(const u8 *start, size_t size)
{
    size_t offset = 0;

    for (; (offset += bit_shadow_find(start + offset, size - offset)) < size; offset++) {
        u8 *bits = BITS_OF(start + offset);

        if (overwrite_confirm_poison(start + offset, MIN_OF(size - offset, 4)) && *bits &&
            *bits != BITS_INACCESSIBLE)
            break;
    }
    return offset;
}

#endif
