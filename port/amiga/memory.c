/* Implements port_take() and port_give(), and their forms for metadata, on puddles and AllocMem. */
#include "amiga.h"

#include "../optional.h"
#include "puddles.h"

#define CACHED_METADATA_SIZE_COUNT 16

static struct {
    struct puddle_set block_puddles;
    struct puddle_set metadata_puddles;
    /* One freed allocation of each size in units of MEM_BLOCKSIZE, which saves two calls of
       exec. */
    void *metadata_cache[CACHED_METADATA_SIZE_COUNT];
    void *result; /* of the latest request */
} amiga_memory = {{0, NULL, {NULL}}, {1, NULL, {NULL}}, {NULL}, NULL};

/* An allocation or a free. It runs on the alternate stack, since an allocation can run low-memory
   handlers, and since all memory functions of AROS use much stack. */
struct memory_request {
    struct puddle_set *set; /* NULL to allocate with AllocMem */
    void *start;            /* NULL for an allocation */
    size_t size;
    ULONG flags;
};

INTERNAL void amiga_trim_memory(void)
{
    size_t unit_count;

    for (unit_count = 0; unit_count < CACHED_METADATA_SIZE_COUNT; unit_count++) {
        void **cached = &amiga_memory.metadata_cache[unit_count];

        if (*cached)
            puddle_set_free(&amiga_memory.metadata_puddles, *cached, unit_count * MEM_BLOCKSIZE);
        *cached = NULL;
    }
    puddle_set_trim(&amiga_memory.block_puddles);
    puddle_set_trim(&amiga_memory.metadata_puddles);
}

LOCAL int try_allocation_request(const struct memory_request *request)
{
    amiga_memory.result = request->set ? puddle_set_allocate(request->set, request->size)
                                       : AllocMem(request->size, request->flags);
    return amiga_memory.result != NULL;
}

/* Memory to free that is in no puddle came from AllocMem. */
LOCAL int run_memory_request(const void *argument)
{
    const struct memory_request *request = (const struct memory_request *)argument;

    if (request->start) {
        if (!puddle_set_free(request->set, request->start, request->size))
            FreeMem(request->start, request->size);
    } else if (!try_allocation_request(request)) {
        amiga_trim_memory();
        try_allocation_request(request);
    }
    return 0;
}

/* Returns the memory, or NULL, if the request is an allocation. */
LOCAL void *submit_memory_request(struct puddle_set *set, void *start, size_t size, ULONG flags)
{
    struct memory_request request;

    request.set = set;
    request.start = start;
    request.size = size;
    request.flags = flags;
    port_call_on_alternate_stack(run_memory_request, &request);
    return amiga_memory.result;
}

/* Rejects a huge `size`, with which AllocVec would wrap around and succeed. */
LOCAL void *allocate_from_puddles(struct puddle_set *set, size_t size)
{
    return size > DBG_SIZE_MAX / 2 ? NULL : submit_memory_request(set, NULL, size, 0);
}

INTERNAL void *port_take(size_t size, u32 attributes)
{
    if (attributes)
        return submit_memory_request(NULL, NULL, size,
                                     (attributes & ~(ULONG)MEMF_CLEAR) | MEMF_NO_EXPUNGE);
    return allocate_from_puddles(&amiga_memory.block_puddles, size);
}

INTERNAL void port_give(void *start, size_t size, int family)
{
    (void)family;
    submit_memory_request(&amiga_memory.block_puddles, start, size, 0);
}

/* Returns the cache entry for `size` bytes, or NULL if that size is not cached. */
LOCAL void **get_metadata_cache_entry(size_t size)
{
    return size <= (CACHED_METADATA_SIZE_COUNT - 1) * MEM_BLOCKSIZE
               ? &amiga_memory.metadata_cache[PUDDLE_UNIT_COUNT(size)]
               : NULL;
}

INTERNAL void *port_take_private(size_t size)
{
    void **cached = get_metadata_cache_entry(size);
    void *start = cached ? *cached : NULL;

    if (!start)
        return allocate_from_puddles(&amiga_memory.metadata_puddles, size);
    *cached = NULL;
    return start;
}

INTERNAL void port_give_private(void *start, size_t size)
{
    void **cached = get_metadata_cache_entry(size);

    if (cached && !*cached)
        *cached = start;
    else
        submit_memory_request(&amiga_memory.metadata_puddles, start, size, 0);
}

INTERNAL void amiga_free_puddles(void)
{
    puddle_set_destroy(&amiga_memory.block_puddles);
    puddle_set_destroy(&amiga_memory.metadata_puddles);
}

INTERNAL int amiga_is_in_puddle(const void *address)
{
    int is_found;

    port_lock(LOCK_WORLD);
    is_found = puddle_set_contains(&amiga_memory.block_puddles, address) ||
               puddle_set_contains(&amiga_memory.metadata_puddles, address);
    port_unlock(LOCK_WORLD);
    return is_found;
}
