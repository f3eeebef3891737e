/* Stores a tool's data for each stack. Stack IDs are dense, so the ID is the array index. */
#include "tools.h"
#include "../base/base.h"

INTERNAL void *stack_array_get_entry(struct stack_array *array, stack_id stack, size_t entry_size)
{
    if (stack >= array->entry_count) {
        size_t new_count = 2 * (size_t)stack + 16;
        void *entries = metadata_reallocate(array->entries, array->entry_count * entry_size,
                                            new_count * entry_size);

        if (!entries)
            return NULL;
        array->entries = entries;
        array->entry_count = new_count;
    }
    return (u8 *)array->entries + stack * entry_size;
}

INTERNAL void stack_array_clear(struct stack_array *array, size_t entry_size)
{
    if (array->entries)
        metadata_free(array->entries, array->entry_count * entry_size);
    array->entries = NULL;
    array->entry_count = 0;
}
