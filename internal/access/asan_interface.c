/* Defines the hooks that instrumented code calls for its loads and stores. */
#include "asan_interface.h"

#include "../../port/optional.h"
#include "../allocator/allocator.h"
#include "../allocator/range_check.h"
#include "../libc/libc.h"
#include "variables.h"

/* Whether Clang may have compiled some of the instrumented code. */
static int may_have_clang_checks = PORT_BUILT_BY_CLANG;

/* Checks a load, or tracks a store, for uninit=reads. The access is in bounds. */
LOCAL DBG_HOT void track_uninit_access(const struct call *call, const u8 *address, size_t size,
                                       enum range_access access)
{
    if (bitmap_find_first_set(address, size) == size)
        return;
    if (access == RANGE_READ)
        uninit_load_check(call, address, size);
    else if (!uninit_load_consume_copy(size))
        uninit_tracker_mark_initialised(address, size);
}

/* Checks an access against the block metadata, and reports it if it is invalid. */
LOCAL DBG_HOT void check_access(const struct call *call, const u8 *address, size_t size,
                                enum range_access access)
{
    enum range_operation operation = access == RANGE_READ ? OPERATION_LOAD : OPERATION_STORE;
#if PORT_PAGED
    /* range_check() does not look for frames within a block, such as a coroutine's stack. */
    int is_valid =
        range_check(call, address, size, access) &&
        (!shadow_map_is_enabled() || variables_check_range(call, address, size, operation));
#elif PORT_RAM_SHADOW
    int is_valid = !PORT_IS_LOCKING && shadow_map_is_enabled() &&
                   range_check_slow(call, address, size, access);

    (void)operation;
#else
    int is_valid = !PORT_IS_LOCKING && variables_check_range(call, address, size, operation) &&
                   heap_bounds_overlap(address, size) && range_check(call, address, size, access);
#endif

    if (is_valid && UNLIKELY(uninit_tracker_is_enabled()))
        track_uninit_access(call, address, size, access);
}

/* Calls check_access() from a hook. It is a macro because it captures the hook's frame. */
#define CHECK_ACCESS(address, size, access)                                                        \
    do {                                                                                           \
        struct call call;                                                                          \
                                                                                                   \
        CALL_BEGIN_AT(call, NULL, NULL, 0);                                                        \
        check_access(&call, address, (size_t)(size), access);                                      \
    } while (0)

/* Inline checks */

#if PORT_SHADOW

/* Handles a hit on a granule that has uninitialised bytes, if the access stores to such bytes or
   loads only other bytes. The access lies within the granule. Returns 0 for any other hit. */
LOCAL DBG_HOT int try_handle_uninit_hit(const u8 *address, size_t size, enum range_access access)
{
    u8 *shadow = SHADOW_OF(address);
    size_t offset = (uptr)address % GRANULE_SIZE;
    unsigned mask = BITMAP_MASK(offset, size);
    u8 *bits = uninit_tracker_is_enabled() ? bitmap_find_bits(address) : NULL;
    size_t valid_size = bits ? shadow_map_decode_size(shadow, *bits) : 0;

    if (!bits || offset + size > valid_size)
        return 0;
    if (access == RANGE_READ)
        return (*bits & mask) == 0;
    if (!uninit_load_consume_copy(size) && *bits & mask) {
        unsigned new_bits = *bits & ~mask;

        *bits = (u8)new_bits;
        *shadow = shadow_map_encode(shadow, valid_size, new_bits);
    }
    return 1;
}

/* Like try_handle_shadow_hit(), for a `size` of at most GRANULE_SIZE. */
DBG_INLINE int try_handle_granule_hit(const u8 *address, size_t size, enum range_access access)
{
    u8 *shadow = SHADOW_OF(address);

    if ((uptr)address % GRANULE_SIZE + size > GRANULE_SIZE)
        return 0;
    if (*shadow == SHADOW_LAST_GRANULE) {
        shadow_map_relax_last_granule(shadow);
        return 1;
    }
    return *shadow == SHADOW_ADDRESSABLE || try_handle_uninit_hit(address, size, access);
}

/* Handles the common hits of valid accesses, which need no metadata: those on a block's last
   granule or on a granule with uninitialised bytes. Returns 0 if the access needs
   check_access(). */
DBG_INLINE int try_handle_shadow_hit(const u8 *address, size_t size, enum range_access access)
{
    if (!PORT_HAS_SHADOW(address))
        return 1;
    if (size <= GRANULE_SIZE)
        return try_handle_granule_hit(address, size, access);
    return *SHADOW_OF(address) != SHADOW_LAST_GRANULE &&
           try_handle_granule_hit(address, GRANULE_SIZE, access) &&
           try_handle_granule_hit(address + GRANULE_SIZE, GRANULE_SIZE, access);
}

#define DEFINE_REPORT_HOOKS(size)                                                                  \
    ASAN_INTERFACE DBG_HOT void __asan_report_load##size##_noabort(void *address)                  \
    {                                                                                              \
        if (!try_handle_shadow_hit(address, size, RANGE_READ))                                     \
            CHECK_ACCESS(address, size, RANGE_READ);                                               \
    }                                                                                              \
    ASAN_INTERFACE DBG_HOT void __asan_report_store##size##_noabort(void *address)                 \
    {                                                                                              \
        if (!try_handle_shadow_hit(address, size, RANGE_WRITE))                                    \
            CHECK_ACCESS(address, size, RANGE_WRITE);                                              \
    }
FOR_EACH_ACCESS_SIZE(DEFINE_REPORT_HOOKS)

/* Returns whether the byte at `address` is valid despite its poison, which is then cleared. */
LOCAL int is_poison_stale(const u8 *address)
{
    return range_get_heap_accessible_size(address) && variables_find_invalid_offset(address, 1);
}

/* Returns the start of an access of irregular size or alignment. GCC passes the first byte as
   `address`. Clang checks the first and the last byte, and passes whichever has a hit, so each end
   that is out of bounds gets its own call. Returns NULL if `address` could be either end. */
LOCAL const u8 *find_access_start(const u8 *address, size_t size)
{
    const u8 *start_if_last = (const u8 *)((uptr)address - (size - 1));
    struct block block;
    int is_valid_if_first;

    if (!PORT_HAS_SHADOW(address))
        return NULL;
    if (!may_have_clang_checks || shadow_map_is_accessible(address, 1))
        return address;
    if (range_get_accessible_size(address) == 0 && !is_poison_stale(address))
        return range_get_accessible_size(start_if_last) - 1 < size ? start_if_last : address;
    is_valid_if_first = range_is_valid(address, size);
    if (is_valid_if_first != range_is_valid(start_if_last, size))
        return is_valid_if_first ? address : start_if_last;
    if (uninit_tracker_is_enabled() && range_find_block(address, &block) == LOOKUP_BLOCK)
        uninit_tracker_sync_with_memory(&block, address, 1);
    return NULL;
}

ASAN_INTERFACE void __asan_report_load_n_noabort(void *address, ptrdiff_t size)
{
    const u8 *start = find_access_start(address, (size_t)size);

    if (start)
        CHECK_ACCESS(start, size, RANGE_READ);
}

ASAN_INTERFACE void __asan_report_store_n_noabort(void *address, ptrdiff_t size)
{
    const u8 *start = find_access_start(address, (size_t)size);

    if (start)
        CHECK_ACCESS(start, size, RANGE_WRITE);
}

PUBLIC void dbgmalloc_map_shadow(void)
{
    struct thread *thread = shadow_map_is_enabled() ? NULL : runtime_enter_exclusive();

    if (!thread)
        return;
    if (!shadow_map_is_enabled()) {
        shadow_map_enable();
        globals_update_shadow_map();
        variables_enable_checks();
        if (uninit_tracker_is_enabled())
            uninit_tracker_update_shadow_map();
    }
    runtime_leave_exclusive(thread);
}

#if PORT_RAM_SHADOW
/* Both forms of checks need the shadow, which holds any values after a reset. */
CONSTRUCTOR LOCAL void init_shadow_before_main(void)
{
    dbgmalloc_map_shadow();
}
#endif

#endif

/* Checks as calls */

#if PORT_RAM_SHADOW
/* These hooks test the shadow as an inline check does, but only for an address that has one. */
#define NEEDS_CHECK(address, size, access)                                                         \
    (PORT_HAS_SHADOW(address) &&                                                                   \
     (*SHADOW_OF(address) || ((size) > GRANULE_SIZE && SHADOW_OF(address)[1])) &&                  \
     !try_handle_shadow_hit(address, size, access))
#define NEEDS_RANGE_CHECK(address, size)                                                           \
    (PORT_HAS_SHADOW(address) && !shadow_map_is_accessible(address, (size_t)(size)))
#else
#define NEEDS_CHECK(address, size, access) 1
#define NEEDS_RANGE_CHECK(address, size) 1
#endif

#define DEFINE_CALL_HOOKS(size)                                                                    \
    ASAN_INTERFACE DBG_HOT void __asan_load##size##_noabort(void *address)                         \
    {                                                                                              \
        if (NEEDS_CHECK(address, size, RANGE_READ))                                                \
            CHECK_ACCESS(address, size, RANGE_READ);                                               \
    }                                                                                              \
    ASAN_INTERFACE DBG_HOT void __asan_store##size##_noabort(void *address)                        \
    {                                                                                              \
        if (NEEDS_CHECK(address, size, RANGE_WRITE))                                               \
            CHECK_ACCESS(address, size, RANGE_WRITE);                                              \
    }
FOR_EACH_ACCESS_SIZE(DEFINE_CALL_HOOKS)

ASAN_INTERFACE void __asan_loadN_noabort(void *address, ptrdiff_t size)
{
    if (NEEDS_RANGE_CHECK(address, size))
        CHECK_ACCESS(address, size, RANGE_READ);
}

ASAN_INTERFACE void __asan_storeN_noabort(void *address, ptrdiff_t size)
{
    if (NEEDS_RANGE_CHECK(address, size))
        CHECK_ACCESS(address, size, RANGE_WRITE);
}

/* Other hooks */

/* A structure may be assigned to itself, so an overlap is not reported, even for
   __asan_memcpy(). */
LOCAL void *copy_structure(const struct call *call, void *destination, const void *source,
                           size_t size)
{
    if (PORT_IS_LOCKING)
        return memmove(destination, source, size);
    return memory_copy_checked(call, destination, source, size, COPY_MAY_OVERLAP);
}

ASAN_INTERFACE void *__asan_memcpy(void *destination, const void *source, size_t size)
{
    struct call call;

    CALL_BEGIN_AT(call, NULL, NULL, 0);
    return copy_structure(&call, destination, source, size);
}

ASAN_INTERFACE void *__asan_memmove(void *destination, const void *source, size_t size)
{
    struct call call;

    CALL_BEGIN_AT(call, NULL, NULL, 0);
    return copy_structure(&call, destination, source, size);
}

ASAN_INTERFACE void *__asan_memset(void *destination, int value, size_t size)
{
    struct call call;

    CALL_BEGIN_AT(call, NULL, NULL, 0);
    return PORT_IS_LOCKING ? memset(destination, value, size)
                           : memory_set_checked(&call, destination, value, size);
}

DEFINE_HOOK(void __asan_init(void))
{
    may_have_clang_checks = 1;
    lsan_find_asan_functions();
    FORWARD_TO_ASAN(__asan_init, ());
}

/* Precedes each call of a function that does not return, such as longjmp() or exit(). */
DEFINE_HOOK(void __asan_handle_no_return(void))
{
    FORWARD_TO_ASAN(__asan_handle_no_return, ());
#if PORT_RAM_SHADOW
    frames_note_jump();
#else
    fake_stack_note_jump();
#endif
}

/* GCC calls these two around the dynamic initialisation of a C++ file's globals. */

DEFINE_HOOK(void __asan_before_dynamic_init(const void *module_name))
{
    FORWARD_TO_ASAN(__asan_before_dynamic_init, (module_name));
    (void)module_name;
}

DEFINE_HOOK(void __asan_after_dynamic_init(void))
{
    FORWARD_TO_ASAN(__asan_after_dynamic_init, ());
}

#if defined __riscv && defined __LP64__
/* From GCC 15, each function loads this variable if the shadow offset is 0, as with checks as
   calls. */
WEAK uptr __asan_shadow_memory_dynamic_address;
#endif
