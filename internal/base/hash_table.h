/* A 64-bit hash function, and an insert-only hash table with lock-free look-ups. */
#ifndef DBGMALLOC_HASH_TABLE_H
#define DBGMALLOC_HASH_TABLE_H

#include "../../port/port.h"

/* A hash serves as the whole key: two objects with equal hashes are treated as equal. */
EXTENSION typedef unsigned long long hash64;

/* Adds `value` to `hash`. The function is linear, and mixes best into the high bits. */
#define HASH_MULTIPLIER ((hash64)0x9e3779b9 << 32 | 0x7f4a7c15)
#define HASH_COMBINE(hash, value) (((hash) + (value)) * HASH_MULTIPLIER)

/* Returns the hash of the NUL-terminated string `text`. */
INTERNAL hash64 hash_string(const char *text);

/* Maps hashes to non-zero values. A zeroed table is empty. */
struct hash_table {
    struct hash_array *array;
};

/* Returns the value for `key`, or 0. Needs no lock, but may miss a concurrent insertion. */
DBG_INLINE uptr hash_table_find(const struct hash_table *table, hash64 key);

/* Maps `key` to `value`, which is not 0 and replaces any previous value. Returns 0 if out of memory.
   The caller serialises insertions with a lock. */
INTERNAL int hash_table_insert(struct hash_table *table, hash64 key, uptr value);

#endif
