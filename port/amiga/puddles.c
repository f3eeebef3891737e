/* Implements puddle sets. Each puddle has a MemHeader, which is stored with the metadata. Puddles
   are small because Allocate and Deallocate search the free list linearly. */
#include "puddles.h"

#define PUDDLE_SIZE ((size_t)4 << 10)

/* An allocation of at least this size gets a puddle of exactly its size. */
#define MIN_DEDICATED_PUDDLE_SIZE (PUDDLE_SIZE / 4)

struct puddle {
    struct puddle *next_in_bucket;
    struct puddle *next;
    struct puddle *previous;
    size_t size;
    size_t max_free_size; /* an upper bound on the size of the largest free chunk */
    APTR allocation;      /* the result of AllocVec, before alignment */
    struct MemHeader header;
};

#define PUDDLE_CONTAINS(puddle, address)                                                           \
    ((uptr)(address) - (uptr)(puddle)->header.mh_Lower < (puddle)->size)
#define PUDDLE_BUCKET(set, address)                                                                \
    ((set)->buckets[(uptr)(address) / PUDDLE_SIZE % PUDDLE_BUCKET_COUNT])

/* All memory is public, since other tasks use the heap. MEMF_REVERSE is faulty before exec V39. */
LOCAL ULONG get_puddle_flags(int is_for_metadata)
{
    return is_for_metadata && SysBase->LibNode.lib_Version >= 39
               ? MEMF_PUBLIC | MEMF_NO_EXPUNGE | MEMF_REVERSE
               : MEMF_PUBLIC | MEMF_NO_EXPUNGE;
}

/* Makes `puddle` one free chunk of `size` bytes. */
LOCAL void init_puddle(struct puddle *puddle, size_t size)
{
    struct MemHeader *header = &puddle->header;
    u8 *start = (u8 *)ROUND_UP((uptr)puddle->allocation, MEM_BLOCKSIZE);

    puddle->size = puddle->max_free_size = header->mh_Free = size;
    header->mh_Node.ln_Type = NT_MEMORY;
    header->mh_Lower = start;
    header->mh_Upper = start + size;
    header->mh_First = (struct MemChunk *)header->mh_Lower;
    header->mh_First->mc_Next = NULL;
    header->mh_First->mc_Bytes = size;
}

LOCAL void insert_puddle(struct puddle_set *set, struct puddle *puddle)
{
    struct puddle **bucket = &PUDDLE_BUCKET(set, puddle->header.mh_Lower);

    if (!set->current)
        set->current = puddle->previous = puddle;
    puddle->next = set->current;
    puddle->previous = set->current->previous;
    puddle->previous->next = puddle->next->previous = puddle;
    puddle->next_in_bucket = *bucket;
    *bucket = puddle;
}

/* Adds an empty puddle of `size` bytes to `set`. Returns NULL if out of memory. */
LOCAL struct puddle *create_puddle(struct puddle_set *set, size_t size)
{
    APTR allocation = AllocVec(size + MEM_BLOCKSIZE, get_puddle_flags(set->is_for_metadata));
    struct puddle *puddle =
        allocation ? AllocVec(sizeof *puddle, get_puddle_flags(1) | MEMF_CLEAR) : NULL;

    if (!puddle) {
        FreeVec(allocation);
        return NULL;
    }
    puddle->allocation = allocation;
    init_puddle(puddle, size);
    insert_puddle(set, puddle);
    return puddle;
}

LOCAL void destroy_puddle(struct puddle_set *set, struct puddle *puddle)
{
    struct puddle **link = &PUDDLE_BUCKET(set, puddle->header.mh_Lower);

    while (*link != puddle)
        link = &(*link)->next_in_bucket;
    *link = puddle->next_in_bucket;
    puddle->previous->next = puddle->next;
    puddle->next->previous = puddle->previous;
    if (set->current == puddle)
        set->current = puddle->next == puddle ? NULL : puddle->next;
    FreeVec(puddle->allocation);
    FreeVec(puddle);
}

/* Empties the free list of `header` if it is corrupted. The list lies between the program's blocks,
   and exec would crash on it after an overflow, before the overflow could be reported. */
LOCAL void validate_free_list(struct MemHeader *header)
{
    const struct MemChunk *chunk = header->mh_First;
    uptr begin = (uptr)header->mh_Lower;
    uptr end = (uptr)header->mh_Upper;
    ULONG remaining_bytes = header->mh_Free;

    while ((uptr)chunk >= begin && (uptr)chunk < end && !((uptr)chunk & (MEM_BLOCKSIZE - 1))) {
        ULONG chunk_size = chunk->mc_Bytes;

        if (chunk_size - 1 >= remaining_bytes)
            break;
        remaining_bytes -= chunk_size;
        begin = (uptr)chunk + chunk_size;
        chunk = chunk->mc_Next;
    }
    if (chunk || remaining_bytes) {
        header->mh_First = NULL;
        header->mh_Free = 0;
    }
}

LOCAL void *allocate_in_puddle(const struct puddle_set *set, struct puddle *puddle, size_t size)
{
    void *start;

    if (!set->is_for_metadata)
        validate_free_list(&puddle->header);
    start = Allocate(&puddle->header, size);
    puddle->max_free_size =
        MIN_OF(start ? puddle->max_free_size : size - 1, puddle->header.mh_Free);
    return start;
}

/* Returns `size` bytes from the first puddle that has them, starting at the current one, or
   NULL. */
LOCAL void *allocate_in_existing_puddle(struct puddle_set *set, size_t size)
{
    struct puddle *first = set->current;
    struct puddle *puddle = first;

    while (puddle) {
        void *start = puddle->max_free_size >= size ? allocate_in_puddle(set, puddle, size) : NULL;

        if (start) {
            set->current = puddle;
            return start;
        }
        puddle = puddle->next == first ? NULL : puddle->next;
    }
    return NULL;
}

INTERNAL void *puddle_set_allocate(struct puddle_set *set, size_t size)
{
    struct puddle *puddle;

    size = PUDDLE_UNIT_COUNT(size) * MEM_BLOCKSIZE;
    if (size < MIN_DEDICATED_PUDDLE_SIZE) {
        void *start = allocate_in_existing_puddle(set, size);

        if (start)
            return start;
        puddle = create_puddle(set, PUDDLE_SIZE);
        if (puddle) {
            set->current = puddle;
            return allocate_in_puddle(set, puddle, size);
        }
    }
    puddle = create_puddle(set, size);
    return puddle ? allocate_in_puddle(set, puddle, size) : NULL;
}

/* Returns the first puddle from `puddle` on in its bucket that contains `address`, or NULL. */
LOCAL struct puddle *search_puddle_bucket(struct puddle *puddle, const void *address)
{
    while (puddle && !PUDDLE_CONTAINS(puddle, address))
        puddle = puddle->next_in_bucket;
    return puddle;
}

/* Returns the puddle of the allocation at `start`, or NULL. An allocation starts in the first
   PUDDLE_SIZE bytes of its puddle, so the puddle is in one of two buckets. */
LOCAL struct puddle *find_puddle(const struct puddle_set *set, const void *start)
{
    struct puddle *puddle = search_puddle_bucket(PUDDLE_BUCKET(set, start), start);

    return puddle ? puddle
                  : search_puddle_bucket(PUDDLE_BUCKET(set, (uptr)start - PUDDLE_SIZE), start);
}

INTERNAL int puddle_set_contains(const struct puddle_set *set, const void *address)
{
    const struct puddle *puddle = set->current;

    while (puddle && !PUDDLE_CONTAINS(puddle, address))
        puddle = puddle->next == set->current ? NULL : puddle->next;
    return puddle != NULL;
}

INTERNAL int puddle_set_free(struct puddle_set *set, void *start, size_t size)
{
    struct puddle *puddle = find_puddle(set, start);

    if (!puddle)
        return 0;
    if (!set->is_for_metadata)
        validate_free_list(&puddle->header);
    Deallocate(&puddle->header, start, PUDDLE_UNIT_COUNT(size) * MEM_BLOCKSIZE);
    puddle->max_free_size = puddle->header.mh_Free;
    if (puddle->header.mh_Free == puddle->size &&
        (puddle != set->current || puddle->size != PUDDLE_SIZE))
        destroy_puddle(set, puddle);
    return 1;
}

INTERNAL void puddle_set_trim(struct puddle_set *set)
{
    if (set->current && set->current->header.mh_Free == set->current->size)
        destroy_puddle(set, set->current);
}

INTERNAL void puddle_set_destroy(struct puddle_set *set)
{
    while (set->current)
        destroy_puddle(set, set->current);
}
