/* The size classes of slab slots. Up to 256 bytes they are SIZE_CLASS_STEP apart, and a class's
   index is its size in steps. Above that there are eight classes to each doubling. */
#ifndef DBGMALLOC_SIZE_CLASS_H
#define DBGMALLOC_SIZE_CLASS_H

#include "../../port/port.h"

#define SIZE_CLASS_STEP 16
#define SIZE_CLASS_COUNT 81 /* the first three are unused: no slot is smaller than 48 bytes */
#define MAX_SLOT_SIZE ((size_t)1 << 16)

/* Returns log2 of the distance between the classes around `size`. */
DBG_INLINE unsigned get_class_step_log2(size_t size)
{
    return find_highest_bit((u32)(size - 1) | 8 * SIZE_CLASS_STEP) - 3;
}

/* Returns the index of the smallest class that holds `size`, which is from 1 to MAX_SLOT_SIZE. */
DBG_INLINE unsigned get_size_class(size_t size)
{
    unsigned step_log2 = get_class_step_log2(size);

    return (unsigned)((size - 1) >> step_log2) + 1 + 8 * (step_log2 - 4);
}

/* Returns the slot size of that class. Every power of two is a slot size. */
DBG_INLINE size_t round_up_to_slot_size(size_t size)
{
    unsigned step_log2 = get_class_step_log2(size);

    return (((size - 1) >> step_log2) + 1) << step_log2;
}

#endif
