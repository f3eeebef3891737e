/* Allocates memory for the library's own tables. With PORT_PAGED, chunks are bump-allocated from
   mappings that have guard pages, and free chunks are kept in a list for each size. */
#include "base.h"

#if PORT_PAGED

/* Chunk sizes are multiples of 16 up to 128, and then four to each doubling. A request of
   MAX_CHUNK_SIZE or more gets a mapping of its own. */
#define MAX_CHUNK_SIZE ((size_t)512 << 10)
#define CHUNK_SIZE_COUNT 57

/* Chunks up to this size are allocated in clusters, so that they are not scattered between large
   chunks. A cluster is a fraction of the memory in use. */
#define MAX_CLUSTERED_CHUNK_SIZE 2048
#define CLUSTER_SIZE_DIVISOR 256
#define MAX_CLUSTER_SIZE ((size_t)32 << 10)

/* The first mappings are too small for a huge page, so a small program pays only for the pages that
   it touches, and for few others if it locks its memory. */
#define INITIAL_MAPPING_SIZE ((size_t)256 << 10)
#define DEFAULT_MAPPING_SIZE ((size_t)2 << 20)
#define MAX_MAPPING_GROWTH ((size_t)8 << 20)

/* The header of each mapping. It is padded to a cache line. */
struct metadata_mapping {
    struct metadata_mapping *next;
    size_t size;
};

#define MAPPING_HEADER_SIZE CACHE_LINE

struct free_metadata_chunk {
    struct free_metadata_chunk *next;
    size_t size;
};

/* Protected by LOCK_METADATA. */
static struct {
    struct metadata_mapping *mappings;
    struct free_metadata_chunk *free_lists[CHUNK_SIZE_COUNT];
    u8 *bump_pointer; /* to zeroed memory */
    size_t bump_size;
    size_t total_bump_allocated;
} metadata_heap;

/* Rounds `*size` up to a chunk size, and returns the free list for that size. */
LOCAL struct free_metadata_chunk **get_metadata_free_list(size_t *size)
{
    unsigned size_log2;

    *size = ROUND_UP(MAX_OF(*size, 1), 16);
    if (*size <= 128)
        return &metadata_heap.free_lists[*size / 16];
    size_log2 = find_highest_bit((u32)*size - 1);
    *size = ROUND_UP(*size, (size_t)1 << (size_log2 - 2));
    return &metadata_heap
                .free_lists[9 + (size_log2 - 7) * 4 + ((*size - 1) >> (size_log2 - 2)) % 4];
}

/* Returns `size` bytes in a new mapping, or NULL if out of memory. */
LOCAL u8 *map_metadata(size_t size)
{
    struct metadata_mapping *mapping;

    if (size > DBG_SIZE_MAX / 2)
        return NULL;
    size = ROUND_UP(MAPPING_HEADER_SIZE + size, PORT_MAP_GRANULARITY);
    mapping = port_map(size, PORT_FOR_METADATA);
    if (!mapping)
        return NULL;
    mapping->size = size;
    mapping->next = metadata_heap.mappings;
    metadata_heap.mappings = mapping;
    return (u8 *)mapping + MAPPING_HEADER_SIZE;
}

/* Undoes map_metadata(). If the port cannot unmap, the memory is used for bump allocation. */
LOCAL void unmap_metadata(u8 *start, size_t size)
{
    struct metadata_mapping **link = &metadata_heap.mappings;
    struct metadata_mapping *mapping;

    while ((u8 *)*link != start - MAPPING_HEADER_SIZE)
        link = &(*link)->next;
    mapping = *link;
    *link = mapping->next;
    if (port_unmap(mapping, mapping->size))
        return;
    *link = mapping;
    if (size > metadata_heap.bump_size) {
        metadata_heap.bump_pointer = memset(start, 0, size);
        metadata_heap.bump_size = size;
    }
}

/* Replaces the bump region by `size` newly mapped bytes. Returns 0 if out of memory. */
LOCAL int map_bump_region(size_t size)
{
    u8 *start = map_metadata(size);

    if (start) {
        metadata_heap.bump_pointer = start;
        metadata_heap.bump_size = size;
    }
    return start != NULL;
}

/* Replaces the bump region by the largest free chunk. Returns 0 if that is below `min_size`. */
LOCAL int reuse_largest_free_chunk(size_t min_size)
{
    struct free_metadata_chunk **list = &metadata_heap.free_lists[CHUNK_SIZE_COUNT - 1];
    struct free_metadata_chunk *chunk;

    while (!*list && list > metadata_heap.free_lists)
        list--;
    chunk = *list;
    if (!chunk || chunk->size < min_size)
        return 0;
    *list = chunk->next;
    metadata_heap.bump_size = chunk->size;
    metadata_heap.bump_pointer = memset(chunk, 0, chunk->size);
    return 1;
}

/* Returns `size` zeroed bytes, or NULL if out of memory. */
LOCAL void *bump_allocate(size_t size)
{
    size_t total = metadata_heap.total_bump_allocated;
    size_t preferred_size =
        (total >= DEFAULT_MAPPING_SIZE / 2 ? DEFAULT_MAPPING_SIZE : INITIAL_MAPPING_SIZE) +
        ROUND_DOWN(MIN_OF(total / 4, MAX_MAPPING_GROWTH), DEFAULT_MAPPING_SIZE);
    size_t min_size = ROUND_UP(MAPPING_HEADER_SIZE + size, PORT_MAP_GRANULARITY);

    if (size > metadata_heap.bump_size &&
        !map_bump_region(MAX_OF(preferred_size, min_size) - MAPPING_HEADER_SIZE) &&
        !map_bump_region(min_size - MAPPING_HEADER_SIZE) && !reuse_largest_free_chunk(size))
        return NULL;
    metadata_heap.total_bump_allocated += size;
    metadata_heap.bump_pointer += size;
    metadata_heap.bump_size -= size;
    return metadata_heap.bump_pointer - size;
}

LOCAL void push_free_chunk(struct free_metadata_chunk **list, void *start, size_t size)
{
    struct free_metadata_chunk *chunk = start;

    chunk->next = *list;
    chunk->size = size;
    *list = chunk;
}

/* Allocates a cluster of chunks of `size` bytes. Returns the first, and adds the rest to `list`. */
LOCAL void *allocate_chunk_cluster(struct free_metadata_chunk **list, size_t size)
{
    size_t cluster_size =
        MIN_OF(metadata_heap.total_bump_allocated / CLUSTER_SIZE_DIVISOR, MAX_CLUSTER_SIZE);
    size_t count = MIN_OF(cluster_size, metadata_heap.bump_size) / size;
    u8 *start = bump_allocate(MAX_OF(count, 1) * size);

    while (count-- > 1)
        push_free_chunk(list, start + count * size, size);
    return start;
}

/* A chunk that is too large for a cluster starts on a cache line. */
LOCAL void *allocate_metadata_chunk(size_t size)
{
    struct free_metadata_chunk **list = get_metadata_free_list(&size);
    struct free_metadata_chunk *chunk = *list;

    if (!chunk && size <= MAX_CLUSTERED_CHUNK_SIZE)
        return allocate_chunk_cluster(list, size);
    if (!chunk)
        return (void *)ROUND_UP((uptr)bump_allocate(size + CACHE_LINE), CACHE_LINE);
    *list = chunk->next;
    return memset(chunk, 0, size);
}

INTERNAL DBG_NOINLINE void *metadata_allocate(size_t size)
{
    void *start;

    LOCK(LOCK_METADATA);
    start = size >= MAX_CHUNK_SIZE ? map_metadata(size) : allocate_metadata_chunk(size);
    UNLOCK(LOCK_METADATA);
    return start;
}

INTERNAL DBG_NOINLINE void metadata_free(void *start, size_t size)
{
    LOCK(LOCK_METADATA);
    if (size >= MAX_CHUNK_SIZE) {
        unmap_metadata(start, size);
    } else {
        struct free_metadata_chunk **list = get_metadata_free_list(&size);

        push_free_chunk(list, start, size);
    }
    UNLOCK(LOCK_METADATA);
}

INTERNAL void metadata_for_each_mapping(void (*visit)(u8 *start, size_t size, void *context),
                                        void *context)
{
    struct metadata_mapping *mapping;

    for (mapping = metadata_heap.mappings; mapping; mapping = mapping->next)
        visit((u8 *)mapping, mapping->size, context);
}

#else

INTERNAL DBG_NOINLINE void *metadata_allocate(size_t size)
{
    void *start;

    runtime_disable_yield();
    start = port_take_private(size);
    runtime_enable_yield();
    return start ? memset(start, 0, size) : NULL;
}

INTERNAL DBG_NOINLINE void metadata_free(void *start, size_t size)
{
    runtime_disable_yield();
    port_give_private(start, size);
    runtime_enable_yield();
}

#endif

INTERNAL void *metadata_reallocate(void *start, size_t size, size_t new_size)
{
    void *new_start = metadata_allocate(new_size);

    if (new_start && start) {
        memcpy(new_start, start, size);
        metadata_free(start, size);
    }
    return new_start;
}
