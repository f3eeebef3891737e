/* Defines the hooks that code compiled with -fsanitize=kernel-memory calls. Their names and
   signatures are those of createKernelApi() in LLVM's MemorySanitizer.cpp. They are weak,
   so that the runtime of MSan overrides those that it has too. */
#include "uninit.h"

#include "../allocator/range_check.h"
#include "../libc/libc.h"
#include "../report/report.h"

#if PORT_UNINIT

#define HOOK_FRAME() ((const struct frame_link *)__builtin_frame_address(0))

#define REPEAT_IN_BYTES(type, byte) ((type)(DBG_SIZE_MAX / 0xff * (byte)))

/* For a structure that is passed by value, the compiler asks for the shadow of one byte, and then
   accesses up to CONTEXT_SHADOW_SIZE bytes. */
#define SCRATCH_SIZE 1024

struct access_metadata {
    u8 *bits;
    aliasing_u32 *origin;
};

/* The shadow of accesses that must neither receive nor change poison. The first is never written. */
static u8 scratch_bits[2][SCRATCH_SIZE] __attribute__((__aligned__(CACHE_LINE)));

/* Loads and stores */

DBG_INLINE struct access_metadata get_access_metadata(const void *address)
{
    struct access_metadata metadata;

    metadata.bits = BITS_OF(address);
    metadata.origin = ORIGIN_OF(address);
    return metadata;
}

/* Returns whether a byte of `bits` is BITS_INACCESSIBLE. */
DBG_INLINE int has_inaccessible_byte(uptr bits)
{
    bits ^= REPEAT_IN_BYTES(uptr, BITS_INACCESSIBLE);
    return ((bits - REPEAT_IN_BYTES(uptr, 1)) & ~bits & REPEAT_IN_BYTES(uptr, 0x80)) != 0;
}

/* Reports an invalid access by the function that has called the hook of `frame`. */
LOCAL DBG_NOINLINE int check_hook_access(const struct frame_link *frame, const u8 *address,
                                         size_t size, enum range_access access)
{
    struct call call;

    memset(&call, 0, sizeof call);
    call.frame.pc = (uptr)GET_RETURN_ADDRESS(frame);
#if PORT_CFI
    /* On AArch64 this is a lower bound, which suffices since Clang unwinds by frame pointer. */
    call.frame.sp = (uptr)(frame + 1);
    call.frame.fp = (uptr)frame->caller;
#endif
    return range_check(&call, address, size, access);
}

/* Returns the shadow for an aligned load that starts in a live block and ends past it, or NULL for
   any other load. Like Memcheck, treats the bytes past the block as uninitialised. */
LOCAL DBG_NOINLINE u8 *get_partial_load_bits(const u8 *address, size_t size)
{
    static THREAD_LOCAL vector16 partial_bits __attribute__((__aligned__(16)));
    struct block block;
    size_t valid_size, offset;

    if (size > sizeof partial_bits || ((uptr)address | size) & (size - 1) ||
        range_find_block(address, &block) != LOOKUP_BLOCK ||
        (valid_size = block_get_accessible_size(&block, address)) - 1 >= size - 1)
        return NULL;
    offset = overwrite_find_uninit(address, valid_size);
    if (offset == valid_size)
        *ORIGIN_OF(address) = block.metadata->allocation_stack;
    memset(&partial_bits, 0xff, size);
    memset(&partial_bits, 0, offset);
    memcpy((u8 *)&partial_bits + offset, BITS_OF(address) + offset, valid_size - offset);
    return (u8 *)&partial_bits;
}

/* Checks any access, and returns the shadow that the instrumented code is to use. */
LOCAL DBG_HOT struct access_metadata resolve_access(const u8 *address, size_t size,
                                                    enum range_access access,
                                                    const struct frame_link *frame)
{
    struct access_metadata metadata = get_access_metadata(address);
    int uses_scratch = 0;
    size_t offset;

    if (store_state.poisoned_size || store_state.needs_snapshot)
        overwrite_sync_last_store(context_get_current(frame));
    for (offset = 0; offset < size; offset += sizeof(uptr)) {
        size_t piece_size = MIN_OF(size - offset, sizeof(uptr));
        uptr word = *(const vector8 *)(const void *)(metadata.bits + offset)
                    << (sizeof(uptr) - piece_size) * CHAR_BIT;

        if (UNLIKELY(has_inaccessible_byte(word))) {
            if (access == RANGE_READ && (metadata.bits = get_partial_load_bits(address, size)))
                return metadata;
            metadata.bits = BITS_OF(address);
            uses_scratch = !check_hook_access(frame, address, size, access) || access == RANGE_READ;
            break;
        }
        if (word && access == RANGE_READ)
            uses_scratch |= !overwrite_confirm_poison(address + offset, piece_size);
    }
    if (UNLIKELY(uses_scratch) && size <= SCRATCH_SIZE)
        metadata.bits = scratch_bits[access];
    return metadata;
}

/* Returns from a hook. The barrier prevents a tail call, which would release the hook's frame. */
#define RETURN_METADATA(address, size, access, needs_check)                                        \
    do {                                                                                           \
        if (UNLIKELY(store_state.needs_snapshot || (needs_check))) {                               \
            struct access_metadata metadata = resolve_access(address, size, access, HOOK_FRAME()); \
                                                                                                   \
            COMPILER_BARRIER();                                                                    \
            return metadata;                                                                       \
        }                                                                                          \
        return get_access_metadata(address);                                                       \
    } while (0)

#define BITS_AT(type, address) (*(const type *)(const void *)BITS_OF(address))

DBG_INLINE void record_store(const u8 *address, size_t size)
{
    store_state.address = ~(uptr)address;
    store_state.size = size;
}

/* A store needs no check if its bytes are all initialised or all poisoned. */
#define DEFINE_ACCESS_HOOKS(size, type)                                                            \
    DEFINE_WRAPPER(                                                                                \
        DBG_HOTTEST struct access_metadata __msan_metadata_ptr_for_load_##size(const u8 *address)) \
    {                                                                                              \
        RETURN_METADATA(address, size, RANGE_READ, BITS_AT(type, address));                        \
    }                                                                                              \
    DEFINE_WRAPPER(DBG_HOTTEST struct access_metadata __msan_metadata_ptr_for_store_##size(        \
        const u8 *address))                                                                        \
    {                                                                                              \
        record_store(address, size);                                                               \
        RETURN_METADATA(address, size, RANGE_WRITE, (type)(BITS_AT(type, address) + 1) > 1);       \
    }
DEFINE_ACCESS_HOOKS(1, u8)
DEFINE_ACCESS_HOOKS(2, vector2)
DEFINE_ACCESS_HOOKS(4, vector4)
DEFINE_ACCESS_HOOKS(8, vector8)

/* Returns whether a range of 8 to 16 bytes has a zero shadow. Returns 0 for any other size. */
DBG_INLINE int is_short_range_clean(const u8 *start, size_t size)
{
    return size - 8 <= 8 && !(BITS_AT(vector8, start) | BITS_AT(vector8, start + size - 8));
}

DEFINE_WRAPPER(DBG_HOT struct access_metadata __msan_metadata_ptr_for_load_n(const u8 *address,
                                                                             size_t size))
{
    RETURN_METADATA(address, size, RANGE_READ, !is_short_range_clean(address, size));
}

DEFINE_WRAPPER(DBG_HOT struct access_metadata __msan_metadata_ptr_for_store_n(const u8 *address,
                                                                              size_t size))
{
    record_store(address, size);
    RETURN_METADATA(address, size, RANGE_WRITE, !is_short_range_clean(address, size));
}

/* Follows the hook of a store that has poisoned bits, and precedes the store itself. */
DEFINE_WRAPPER(origin_id __msan_chain_origin(origin_id origin))
{
    const struct frame_link *frame = HOOK_FRAME();

    overwrite_begin_poisoned_store(context_get_current(frame));
    return origin_add_store(origin, (uptr)GET_RETURN_ADDRESS(frame));
}

/* Functions and variables */

DEFINE_WRAPPER(DBG_HOTTEST struct call_context *__msan_get_context_state(void))
{
    return context_enter(HOOK_FRAME());
}

DEFINE_WRAPPER(DBG_HOT void __msan_poison_alloca(u8 *start, size_t size, const char *name))
{
    const struct frame_link *frame = HOOK_FRAME();

    context_update_stack_pointer(frame);
    bit_shadow_fill(start, size, origin_of_variable(name, (uptr)GET_RETURN_ADDRESS(frame)));
}

DEFINE_WRAPPER(void __msan_unpoison_alloca(const void *start, size_t size))
{
    bit_shadow_unpoison(start, size);
}

DEFINE_WRAPPER(void __msan_instrument_asm_store(const void *start, size_t size))
{
    bit_shadow_unpoison(start, size);
}

DEFINE_WRAPPER(void __msan_warning(origin_id origin))
{
    struct finding finding;
    struct call call;

    CALL_BEGIN_AT(call, NULL, NULL, 0);
    init_finding(&finding, KIND_UNINIT, "a branch or an address depends on an uninitialised value",
                 0);
    origin_report(&call, &finding, origin);
}

/* Copies */

/* Implements memmove for the function that has called the hook of `frame`. `is_valid` is set if both
   ranges are known to be accessible. */
LOCAL DBG_NOINLINE void move_with_shadow(u8 *destination, const u8 *source, size_t size,
                                         int is_valid, const struct frame_link *frame)
{
    if (store_state.poisoned_size || store_state.needs_snapshot)
        overwrite_sync_last_store(context_get_current(frame));
    if (is_valid ||
        ((range_is_valid(source, size) || check_hook_access(frame, source, size, RANGE_READ)) &&
         (range_is_valid(destination, size) ||
          check_hook_access(frame, destination, size, RANGE_WRITE)))) {
        bit_shadow_copy(destination, source, size, (uptr)GET_RETURN_ADDRESS(frame));
        memmove(destination, source, size);
    }
}

/* Returns whether a range of 8 to 16 bytes is certainly accessible. Returns 0 for any other size. */
DBG_INLINE int is_short_range_accessible(const u8 *start, size_t size)
{
    return size - 8 <= 8 && !has_inaccessible_byte(BITS_AT(vector8, start)) &&
           !has_inaccessible_byte(BITS_AT(vector8, start + size - 8));
}

/* A structure may be assigned to itself, so an overlap is not reported. */
DEFINE_WRAPPER(DBG_HOT void *__msan_memcpy(u8 *destination, const u8 *source, size_t size))
{
    int is_writable = is_short_range_accessible(destination, size);

    if (is_writable && is_short_range_clean(source, size)) {
        uptr head = *(const vector8 *)(const void *)source;
        uptr tail = *(const vector8 *)(const void *)(source + size - 8);
        u8 *bits = BITS_OF(destination);

        *(vector8 *)(void *)bits = *(vector8 *)(void *)(bits + size - 8) = 0;
        *(vector8 *)(void *)destination = head;
        *(vector8 *)(void *)(destination + size - 8) = tail;
    } else {
        move_with_shadow(destination, source, size,
                         is_writable && is_short_range_accessible(source, size), HOOK_FRAME());
        COMPILER_BARRIER();
    }
    return destination;
}

DEFINE_WRAPPER(void *__msan_memmove(u8 *destination, const u8 *source, size_t size))
{
    move_with_shadow(destination, source, size, 0, HOOK_FRAME());
    COMPILER_BARRIER();
    return destination;
}

DEFINE_WRAPPER(void *__msan_memset(u8 *destination, int value, size_t size))
{
    if (range_is_valid(destination, size) ||
        check_hook_access(HOOK_FRAME(), destination, size, RANGE_WRITE)) {
        memset(destination, value, size);
        bit_shadow_unpoison(destination, size);
    }
    return destination;
}

#endif
