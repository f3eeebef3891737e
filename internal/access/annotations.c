/*
 * Implements the calls with which a program or a container poisons its own memory. They take effect
 * only while the shadow map is enabled. As in ASan, a granule can have only a valid prefix, so
 * poisoning may cover less than the requested range, and unpoisoning more.
 */
#include "variables.h"

#include "../base/hooks.h"
#include "asan_interface.h"

#if STACK_CHECKS

/* Of a larger range, only the last granules can need a value other than SHADOW_ADDRESSABLE. */
#define MIN_BULK_UNPOISON_SIZE 64

/* Returns the uninit bits of the granule at `granule`. */
DBG_INLINE unsigned get_granule_uninit_bits(uptr granule)
{
    const u8 *bits = uninit_tracker_is_enabled() ? bitmap_find_bits((const void *)granule) : NULL;

    return bits ? *bits : 0;
}

/* Poisons the bytes of [begin, end) in the granule of `begin`, unless valid bytes follow them. */
LOCAL void poison_granule_suffix(uptr begin, uptr end, enum shadow_value annotation)
{
    uptr granule = ROUND_DOWN(begin, GRANULE_SIZE);
    u8 *shadow = SHADOW_OF(granule);
    size_t valid_size = shadow_map_get_variable_limit(shadow);

    if (valid_size == GRANULE_SIZE)
        valid_size = shadow_map_decode_size(shadow, get_granule_uninit_bits(granule));
    if (begin < granule + valid_size && end >= granule + valid_size)
        *shadow = (u8)(annotation + begin % GRANULE_SIZE);
}

LOCAL void poison_range(uptr begin, uptr end, enum shadow_value annotation)
{
    uptr interior_begin = ROUND_UP(begin, GRANULE_SIZE);
    uptr interior_end = ROUND_DOWN(end, GRANULE_SIZE);

    if (begin >= end || !shadow_map_is_enabled())
        return;
    if (!ATOMIC_LOAD_RELAXED(hooks.has_poisoned_blocks)) {
        ATOMIC_STORE_RELEASE(hooks.has_poisoned_blocks, 1);
        range_disable_fast_checks();
    }
    if (begin < interior_begin)
        poison_granule_suffix(begin, end, annotation);
    if (interior_begin < interior_end)
        shadow_map_fill((const void *)interior_begin, interior_end - interior_begin, annotation);
    if (interior_begin <= interior_end && interior_end < end)
        poison_granule_suffix(interior_end, end, annotation);
}

/* Also unpoisons the redzones of variables, which lets a program scan its stack. */
LOCAL DBG_HOT void unpoison_range(uptr begin, uptr end, enum shadow_value annotation)
{
    uptr granule = ROUND_DOWN(begin, GRANULE_SIZE);

    if (begin >= end || !shadow_map_is_enabled())
        return;
    if (end - granule > MIN_BULK_UNPOISON_SIZE && !uninit_tracker_is_enabled()) {
        size_t interior_size = ROUND_DOWN(end - granule - 2 * GRANULE_SIZE, GRANULE_SIZE);

        shadow_map_fill((const void *)granule, interior_size, SHADOW_ADDRESSABLE);
        granule += interior_size;
    }
    for (; granule < end; granule += GRANULE_SIZE) {
        size_t offset = shadow_map_find_variable_poison((const void *)granule, end - granule);
        u8 *shadow;

        if (offset == RANGE_UNBOUNDED)
            break;
        granule += ROUND_DOWN(offset, GRANULE_SIZE);
        shadow = SHADOW_OF(granule);
        if (end - granule >= GRANULE_SIZE)
            *shadow = shadow_map_encode(shadow, GRANULE_SIZE, get_granule_uninit_bits(granule));
        else
            *shadow = (u8)(annotation + end - granule);
    }
}

INTERNAL DBG_NOINLINE void annotations_clear(const u8 *start, size_t size)
{
    if (hooks.has_poisoned_blocks)
        unpoison_range((uptr)start, ROUND_UP((uptr)start + size, GRANULE_SIZE), SHADOW_USER_POISON);
}

/* Moves the elements of a container from [old_begin, old_end) to [new_begin, new_end). */
LOCAL void annotate_container(uptr storage_begin, uptr old_begin, uptr old_end, uptr new_begin,
                              uptr new_end)
{
    uptr old_valid_begin = MAX_OF(storage_begin, ROUND_DOWN(old_begin, GRANULE_SIZE));

    if (new_begin == new_end)
        new_begin = new_end = old_valid_begin;
    poison_range(old_valid_begin, MIN_OF(new_begin, old_end), SHADOW_CONTAINER);
    poison_range(MAX_OF(new_end, old_valid_begin), old_end, SHADOW_CONTAINER);
    unpoison_range(new_begin, MIN_OF(new_end, old_begin), SHADOW_CONTAINER);
    unpoison_range(MAX_OF(new_begin, old_end), new_end, SHADOW_CONTAINER);
}

#else
#define poison_range(begin, end, annotation) ((void)(begin), (void)(end))
#define unpoison_range poison_range
#define annotate_container(storage_begin, old_begin, old_end, new_begin, new_end)                  \
    ((void)((storage_begin) | (old_begin) | (old_end) | (new_begin) | (new_end)))
#endif

DEFINE_HOOK(void __asan_poison_memory_region(const volatile void *start, size_t size))
{
    FORWARD_TO_ASAN(__asan_poison_memory_region, (start, size));
    poison_range((uptr)start, (uptr)start + size, SHADOW_USER_POISON);
}

DEFINE_HOOK(void __asan_unpoison_memory_region(const volatile void *start, size_t size))
{
    FORWARD_TO_ASAN(__asan_unpoison_memory_region, (start, size));
    unpoison_range((uptr)start, (uptr)start + size, SHADOW_USER_POISON);
}

/* The containers of libc++ call these two, and libstdc++'s vector under _GLIBCXX_SANITIZE_VECTOR. */

DEFINE_HOOK(void __sanitizer_annotate_contiguous_container(
    const void *begin, const void *storage_end, const void *old_end, const void *new_end))
{
    FORWARD_TO_ASAN(__sanitizer_annotate_contiguous_container,
                    (begin, storage_end, old_end, new_end));
    (void)storage_end;
    annotate_container((uptr)begin, (uptr)begin, (uptr)old_end, (uptr)begin, (uptr)new_end);
}

DEFINE_HOOK(void __sanitizer_annotate_double_ended_contiguous_container(
    const void *storage_begin, const void *storage_end, const void *old_begin, const void *old_end,
    const void *new_begin, const void *new_end))
{
    FORWARD_TO_ASAN(__sanitizer_annotate_double_ended_contiguous_container,
                    (storage_begin, storage_end, old_begin, old_end, new_begin, new_end));
    (void)storage_end;
    annotate_container((uptr)storage_begin, (uptr)old_begin, (uptr)old_end, (uptr)new_begin,
                       (uptr)new_end);
}

#ifdef DBGMALLOC_POSIX

/* Returns whether the shadow, verified or not, makes the byte at `address` invalid. */
LOCAL int is_byte_annotated(uptr address)
{
#if STACK_CHECKS
    return shadow_map_is_enabled() &&
           shadow_map_find_variable_poison((const void *)address, 1) == 0;
#else
    return (void)address, 0;
#endif
}

/* Copies one granule of the destination at a time, in an order that suits overlapping ranges. */
DEFINE_HOOK(void __sanitizer_copy_contiguous_container_annotations(const void *source_begin,
                                                                   const void *source_end,
                                                                   const void *destination_begin,
                                                                   const void *destination_end))
{
    uptr source = (uptr)source_begin;
    uptr destination = (uptr)destination_begin;
    size_t size = (uptr)source_end - source;
    uptr first_granule = ROUND_DOWN(destination, GRANULE_SIZE);
    size_t count = (destination + size - first_granule + GRANULE_SIZE - 1) / GRANULE_SIZE;
    size_t i;

    FORWARD_TO_ASAN(__sanitizer_copy_contiguous_container_annotations,
                    (source_begin, source_end, destination_begin, destination_end));
    for (i = 0; i < count; i++) {
        uptr granule = first_granule + GRANULE_SIZE * (destination < source ? i : count - 1 - i);
        uptr begin = MAX_OF(granule, destination);
        uptr end = MIN_OF(granule + GRANULE_SIZE, destination + size);
        uptr valid_end = end;

        while (valid_end > begin && is_byte_annotated(valid_end - 1 - destination + source))
            valid_end--;
        unpoison_range(begin, valid_end, SHADOW_CONTAINER);
        poison_range(valid_end, end, SHADOW_CONTAINER);
    }
}

/* Returns the first address whose poison is wrong for the elements [begin, end), or NULL. */
DEFINE_HOOK(const void *__sanitizer_double_ended_contiguous_container_find_bad_address(
    const void *storage_begin, const void *begin, const void *end, const void *storage_end))
{
    uptr valid_begin = begin == end ? (uptr)end : ROUND_DOWN((uptr)begin, GRANULE_SIZE);
    uptr address = (uptr)storage_begin;

    RETURN_FROM_ASAN(__sanitizer_double_ended_contiguous_container_find_bad_address,
                     (storage_begin, begin, end, storage_end));
    for (; STACK_CHECKS && shadow_map_is_enabled() && address < (uptr)storage_end; address++) {
        /* The last granule stays valid if another object shares it. */
        int may_be_valid = address >= ROUND_DOWN((uptr)storage_end, GRANULE_SIZE) ||
                           (address >= valid_begin && address < (uptr)end);

        if (is_byte_annotated(address) ? address >= (uptr)begin && address < (uptr)end
                                       : !may_be_valid)
            return (const void *)address;
    }
    return NULL;
}

DEFINE_HOOK(const void *__sanitizer_contiguous_container_find_bad_address(const void *begin,
                                                                          const void *end,
                                                                          const void *storage_end))
{
    return __sanitizer_double_ended_contiguous_container_find_bad_address(begin, begin, end,
                                                                          storage_end);
}

DEFINE_HOOK(int __sanitizer_verify_double_ended_contiguous_container(
    const void *storage_begin, const void *begin, const void *end, const void *storage_end))
{
    return !__sanitizer_double_ended_contiguous_container_find_bad_address(storage_begin, begin,
                                                                           end, storage_end);
}

DEFINE_HOOK(int __sanitizer_verify_contiguous_container(const void *begin, const void *end,
                                                        const void *storage_end))
{
    return !__sanitizer_contiguous_container_find_bad_address(begin, end, storage_end);
}

/* Returns the first byte of the range to which an access would be reported, or NULL. */
DEFINE_HOOK(void *__asan_region_is_poisoned(void *start, size_t size))
{
    size_t valid_size;

    RETURN_FROM_ASAN(__asan_region_is_poisoned, (start, size));
    valid_size = range_get_heap_accessible_size(start);
    valid_size = variables_find_invalid_offset(start, MIN_OF(size, valid_size));
    return valid_size < size ? (u8 *)start + valid_size : NULL;
}

DEFINE_HOOK(int __asan_address_is_poisoned(const volatile void *address))
{
    return __asan_region_is_poisoned((void *)(uptr)address, 1) != NULL;
}

#endif
