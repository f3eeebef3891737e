/* An insert-only hash table with linear probing. Growing a table never frees its old array, since a
   lock-free reader may still be probing that array. */
#include "hash_table.h"

#include "base.h"

#define HASH_TABLE_MIN_CAPACITY 64

/* A key's first index starts at this bit, since the low bits of a hash are poorly mixed. */
#define HASH_INDEX_SHIFT 36

struct hash_entry {
    hash64 key;
    uptr value; /* 0 if the entry is empty */
};

/* The header of an array of `index_mask + 1` entries, which is a power of two. */
struct hash_array {
    size_t index_mask;
    size_t used_count;
};

#define HASH_ENTRIES(array) ((struct hash_entry *)((array) + 1))

INTERNAL hash64 hash_string(const char *text)
{
    hash64 hash = 0;

    for (; *text; text++)
        hash = HASH_COMBINE(hash ^ hash >> 32, (u8)*text);
    return hash;
}

/* Returns the entry for `key`, or the empty entry where `key` belongs. Stores the entry's value in
   `*value`, since a second load could see another key's insertion. */
DBG_INLINE struct hash_entry *probe_hash_array(struct hash_array *array, hash64 key, uptr *value)
{
    size_t index = (size_t)(key >> HASH_INDEX_SHIFT);

    for (;; index++) {
        struct hash_entry *entry = &HASH_ENTRIES(array)[index & array->index_mask];

        *value = ATOMIC_LOAD_ACQUIRE(entry->value);
        if (UNLIKELY(!*value) || LIKELY(entry->key == key))
            return entry;
    }
}

DBG_INLINE uptr hash_table_find(const struct hash_table *table, hash64 key)
{
    struct hash_array *array = ATOMIC_LOAD_ACQUIRE(table->array);
    uptr value = 0;

    if (LIKELY(array))
        probe_hash_array(array, key, &value);
    return value;
}

LOCAL DBG_HOT void store_hash_entry(struct hash_array *array, hash64 key, uptr value)
{
    uptr old_value;
    struct hash_entry *entry = probe_hash_array(array, key, &old_value);

    DBG_ASSERT(value);
    if (!old_value) {
        entry->key = key;
        array->used_count++;
    }
    ATOMIC_STORE_RELEASE(entry->value, value);
}

/* Doubles the capacity of `table`. Returns 0 if out of memory. */
LOCAL int grow_hash_table(struct hash_table *table)
{
    struct hash_array *old_array = table->array;
    size_t old_capacity = old_array ? old_array->index_mask + 1 : 0;
    size_t capacity = MAX_OF(2 * old_capacity, HASH_TABLE_MIN_CAPACITY);
    struct hash_array *array =
        metadata_allocate(sizeof *array + capacity * sizeof(struct hash_entry));
    size_t i;

    if (!array)
        return 0;
    array->index_mask = capacity - 1;
    for (i = 0; i < old_capacity; i++) {
        const struct hash_entry *entry = &HASH_ENTRIES(old_array)[i];

        if (entry->value)
            store_hash_entry(array, entry->key, entry->value);
    }
    ATOMIC_STORE_RELEASE(table->array, array);
    return 1;
}

INTERNAL int hash_table_insert(struct hash_table *table, hash64 key, uptr value)
{
    const struct hash_array *array = table->array;

    /* The maximum load factor is 5/8. */
    if ((!array || array->used_count > array->index_mask / 8 * 5) && !grow_hash_table(table))
        return 0;
    store_hash_entry(table->array, key, value);
    return 1;
}
