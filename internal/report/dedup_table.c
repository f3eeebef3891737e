/* A chained hash table of the findings seen so far. On a small target it is a single list. */
#include "report.h"
#include "../base/base.h"

#define DEDUP_BUCKET_COUNT (PORT_LARGE_TABLES ? 512 : 1)

struct dedup_entry {
    struct dedup_entry *next;
    struct dedup_key key;
    u8 value;
};

static struct dedup_entry *dedup_buckets[DEDUP_BUCKET_COUNT];

LOCAL int are_dedup_keys_equal(const struct dedup_key *left, const struct dedup_key *right)
{
    return left->tag == right->tag && left->stacks[0] == right->stacks[0] &&
           left->stacks[1] == right->stacks[1] && left->stacks[2] == right->stacks[2];
}

INTERNAL u8 *dedup_table_get_value(const struct dedup_key *key)
{
    u32 hash = key->stacks[0] + 31 * key->stacks[1] + 97 * key->stacks[2];
    struct dedup_entry **bucket = &dedup_buckets[hash % DEDUP_BUCKET_COUNT];
    struct dedup_entry *entry;

    for (entry = *bucket; entry; entry = entry->next)
        if (are_dedup_keys_equal(&entry->key, key))
            return &entry->value;
    entry = metadata_allocate(sizeof *entry);
    if (!entry)
        return NULL;
    entry->key = *key;
    entry->next = *bucket;
    *bucket = entry;
    return &entry->value;
}

INTERNAL void dedup_table_clear(void)
{
    size_t index;

    for (index = 0; index < DEDUP_BUCKET_COUNT; index++) {
        while (dedup_buckets[index]) {
            struct dedup_entry *entry = dedup_buckets[index];

            dedup_buckets[index] = entry->next;
            metadata_free(entry, sizeof *entry);
        }
    }
}
