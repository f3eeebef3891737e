/* Stores what stacks and frames refer to: one copy of each string, and tables from IDs to
   objects. */
#include "depot.h"

#include "../base/base.h"

#define ID_TABLE_MIN_CAPACITY 64

static struct hash_table interned_strings;

INTERNAL const char *intern_string(const char *text)
{
    static char *copy; /* the previous result, which the next call usually repeats */
    size_t size = strlen(text) + 1;
    hash64 key;

    if (copy && strcmp(copy, text) == 0)
        return copy;
    key = hash_string(text);
    copy = (char *)hash_table_find(&interned_strings, key);
    if (!copy && (copy = metadata_allocate(size)) != NULL)
        hash_table_insert(&interned_strings, key, (uptr)memcpy(copy, text, size));
    return copy;
}

/* Never frees an outgrown array, since a lock-free reader may still use it. */
INTERNAL u32 id_table_append(struct id_table *table, void *object)
{
    if (table->count == table->capacity) {
        u32 capacity = MAX_OF(2 * table->capacity, ID_TABLE_MIN_CAPACITY);
        void **objects = metadata_allocate(capacity * sizeof *objects);

        if (!objects)
            return 0;
        if (table->count)
            memcpy(objects, table->objects, table->count * sizeof *objects);
        ATOMIC_STORE_RELEASE(table->objects, objects);
        table->capacity = capacity;
    }
    table->objects[table->count] = object;
    ATOMIC_STORE_RELEASE(table->count, table->count + 1);
    return table->count;
}

DBG_INLINE void *id_table_get(const struct id_table *table, u32 id)
{
    return id - 1 < ATOMIC_LOAD_ACQUIRE(table->count) ? ATOMIC_LOAD_ACQUIRE(table->objects)[id - 1]
                                                      : NULL;
}
