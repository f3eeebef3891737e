/* Reads and writes the shadow values that describe variables and poisoned ranges, and ignores those
   that describe the heap. */
#include "variables.h"

#if VARIABLE_SHADOW

/* A value from 1 to 7 ends a variable only if a variable's redzone follows. */
DBG_INLINE size_t shadow_map_get_variable_limit(const u8 *shadow)
{
    if (*shadow >= SHADOW_ALLOCA_LEFT && *shadow < SHADOW_FREED)
        return *shadow >= SHADOW_USER_POISON && *shadow < SHADOW_CONTAINER + GRANULE_SIZE
                   ? *shadow % GRANULE_SIZE
                   : 0;
    if (*shadow - 1U < GRANULE_SIZE - 1 &&
        (shadow[1] == SHADOW_STACK_MIDDLE || shadow[1] == SHADOW_STACK_RIGHT ||
         shadow[1] == SHADOW_GLOBAL_REDZONE || shadow[1] == SHADOW_ALLOCA_RIGHT))
        return *shadow;
    return GRANULE_SIZE;
}

INTERNAL DBG_HOT size_t shadow_map_find_variable_poison(const void *start, size_t size)
{
    uptr end = (uptr)start + shadow_map_clamp_size(start, size);
    uptr granule = end == (uptr)start ? end : ROUND_DOWN((uptr)start, GRANULE_SIZE);

    while (granule < end) {
        const u8 *shadow = SHADOW_OF(granule);
        size_t word;

        memcpy(&word, shadow, sizeof word);
        if (*shadow && shadow_map_get_variable_limit(shadow) < GRANULE_SIZE) {
            uptr address = MAX_OF(granule + shadow_map_get_variable_limit(shadow), (uptr)start);

            return address < end ? address - (uptr)start : RANGE_UNBOUNDED;
        }
        granule += word ? GRANULE_SIZE : sizeof word * GRANULE_SIZE;
    }
    return RANGE_UNBOUNDED;
}

INTERNAL void shadow_map_poison_redzone(const u8 *begin, const u8 *end, enum shadow_value value)
{
    uptr aligned_begin = ROUND_UP((uptr)begin, GRANULE_SIZE);

    if (aligned_begin != (uptr)begin)
        *SHADOW_OF(begin) = (u8)((uptr)begin % GRANULE_SIZE);
    shadow_map_fill((const void *)aligned_begin, (uptr)end - aligned_begin, value);
}

INTERNAL void shadow_map_clear_stale_poison(const void *address)
{
    u8 *shadow = SHADOW_OF(address);
    u8 value = *shadow;

    for (; *shadow == value && shadow_map_get_variable_limit(shadow) < GRANULE_SIZE; shadow++)
        *shadow = SHADOW_ADDRESSABLE;
}

#endif
